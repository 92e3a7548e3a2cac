//! Walks a prefab in every way that it can roll, under every preset that uses it, and names the
//! rolls that fail.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::analysis::PrefabAnalysis;
use super::rolls::{Picks, Rolls, harm_of};
use super::ways::{Reached, Walk};
use super::{Example, Fault, Rule, Severity};

use crate::content::{Id, Kind, Library, Placement, Prefab, Preset, Role};
use crate::generate::{Blueprint, Roller};
use crate::grid::Pos;
use crate::level::Level;
use crate::reach::{Abilities, Effort};

/// The most rolls that are tried in one setting. A large prefab gets fewer, down to `FEWEST_ROLLS`.
const MOST_ROLLS: usize = 4096;
const FEWEST_ROLLS: usize = 4;
/// The cells that are walked in one setting, over all its rolls.
const MOST_CELLS: usize = 2_000_000;
/// How many seeds are tried for one that shows a fault.
const MOST_SEEDS: usize = 500;
const DEEPEST: i32 = 99;

/// What tells one fault from another.
type FaultKey = (Rule, Option<Pos>, String);

fn key(fault: &Fault) -> FaultKey {
    (fault.rule, fault.at(), fault.message.clone())
}

/// A preset, at one depth, that a prefab is checked under.
struct Setting {
    blueprint: Blueprint,
    abilities: Abilities,
    rolls: Rolls,
    /// Some preset places the prefab like this. The others are depths that none uses yet.
    is_used: bool,
}

/// A fault, and the rolls of one setting that have it.
struct Failure {
    fault: Fault,
    rolls: Vec<usize>,
    first: Arc<Level>,
}

pub(super) struct Coverage<'a> {
    prefab: &'a Prefab,
    analysis: &'a PrefabAnalysis,
    library: &'a Library,
    /// What shows the prefab on its own.
    own: &'a Blueprint,
    effort: Effort,
    known: BTreeSet<FaultKey>,
    faults: Vec<Fault>,
    reached: Option<Reached>,
}

impl<'a> Coverage<'a> {
    /// The faults of all rolls, and what is reached in every one that a preset can make.
    pub fn check(
        prefab: &'a Prefab,
        analysis: &'a PrefabAnalysis,
        own: &'a Blueprint,
    ) -> (Vec<Fault>, Option<Reached>) {
        let mut coverage = Self {
            prefab,
            analysis,
            library: &own.library,
            own,
            effort: Effort::default(),
            known: BTreeSet::new(),
            faults: Vec::new(),
            reached: None,
        };
        let settings = coverage.settings();
        let are_several_used = settings.iter().filter(|setting| setting.is_used).count() > 1;
        for setting in &settings {
            coverage.check_setting(setting, are_several_used || !setting.is_used);
        }
        coverage.find_seeds();
        coverage.furnish_runs();
        (coverage.faults, coverage.reached)
    }

    fn roller<'b>(&'b self, blueprint: &'b Blueprint) -> Roller<'b> {
        Roller::new(blueprint, self.prefab, &self.analysis.level.legend)
    }

    fn most_rolls(&self) -> usize {
        (MOST_CELLS / self.prefab.size().area()).clamp(FEWEST_ROLLS, MOST_ROLLS)
    }

    /// The presets that use the prefab, and then its other depths. Those that would give the same
    /// results as an earlier one are left out.
    fn settings(&self) -> Vec<Setting> {
        let mut users: Vec<Blueprint> = self
            .library
            .all::<Preset>()
            .filter(|(_, preset)| preset.uses(&self.own.name, self.prefab))
            .filter_map(|(name, _)| Blueprint::of(self.library, &Id::new(Kind::Preset, name)).ok())
            .collect();
        if users.is_empty() || self.prefab.preset.is_some() {
            users.insert(0, self.own.clone());
        }
        let in_worlds: Vec<Blueprint> = users
            .iter()
            .flat_map(|user| {
                levels_in_worlds(self.library, &user.name).map(|depth| at_depth(user, depth))
            })
            .collect();
        users.extend(in_worlds);
        let at_other_depths: Vec<Blueprint> = self
            .telling_depths()
            .into_iter()
            .map(|depth| at_depth(&users[0], depth))
            .collect();

        let mut settings: Vec<Setting> = Vec::new();
        for (blueprints, is_used) in [(users, true), (at_other_depths, false)] {
            for blueprint in blueprints {
                let abilities = Abilities::of(&blueprint.preset, self.library);
                let rolls = Rolls::of(self.prefab, &self.roller(&blueprint), self.library);
                if !settings
                    .iter()
                    .any(|known| known.abilities == abilities && known.rolls == rolls)
                {
                    settings.push(Setting {
                        blueprint,
                        abilities,
                        rolls,
                        is_used,
                    });
                }
            }
        }
        settings
    }

    /// The depths at which something that bears on reach starts or stops being rolled.
    fn telling_depths(&self) -> BTreeSet<i32> {
        let roller = self.roller(self.own);
        let matters = |placed: &Placement| {
            matches!(
                placed,
                Placement::Start | Placement::Exit | Placement::Portal(_) | Placement::Key(_)
            ) || (self.prefab.role == Role::Level && harm_of(placed, self.library) != 0)
        };
        let mut depths = BTreeSet::new();
        for reference in self.prefab.refs.values() {
            let entries = roller.entries(reference);
            if reference.triggers.is_empty() && !entries.iter().any(|entry| matters(&entry.what)) {
                continue;
            }
            for entry in entries {
                if let Some(range) = &entry.depths {
                    depths.extend([1, range.least, range.most + 1]);
                }
                if let Placement::Creature(species) = &entry.what
                    && let Ok(species) = self.library.get(species)
                {
                    depths.extend([1, species.depth]);
                }
            }
        }
        depths.retain(|depth| (1..=DEEPEST).contains(depth));
        depths
    }

    fn walk(&mut self, level: &Level, blueprint: &Blueprint) -> (Vec<Fault>, Reached) {
        Walk::check(
            self.prefab,
            self.analysis,
            level,
            blueprint,
            &mut self.effort,
        )
    }

    fn check_setting(&mut self, setting: &Setting, is_one_of_many: bool) {
        let tried = setting.rolls.up_to(self.most_rolls());
        if tried.len() < setting.rolls.count() {
            let message = format!(
                "this can roll in too many ways to try them all, so {} were sampled",
                tried.len()
            );
            let fault = Fault::new(Rule::Unproved, [], message);
            if self.known.insert(key(&fault)) {
                self.faults.push(fault);
            }
        }
        for failure in self.failures(setting, &tried) {
            if self.known.insert(key(&failure.fault)) {
                let failing: Vec<&Picks> =
                    failure.rolls.iter().map(|&index| &tried[index]).collect();
                let roll = (failing.len() < tried.len()).then(|| setting.rolls.name(&failing));
                self.faults
                    .push(explained(failure, roll, setting, is_one_of_many));
            }
        }
    }

    /// Walks some rolls, and gives their faults in the order that they were found.
    fn failures(&mut self, setting: &Setting, tried: &[Picks]) -> Vec<Failure> {
        let roller = Roller::new(&setting.blueprint, self.prefab, &self.analysis.level.legend);
        let mut failures: Vec<Failure> = Vec::new();
        let mut indices: BTreeMap<FaultKey, usize> = BTreeMap::new();
        for (roll, picks) in tried.iter().enumerate() {
            // This fails only for a name that means nothing, which is reported on its own.
            let Ok(level) = roller.level(&setting.rolls.roll(picks)).map(Arc::new) else {
                continue;
            };
            let (faults, reached) = self.walk(&level, &setting.blueprint);
            if setting.is_used {
                self.reached = Some(reached.shared_with(self.reached.as_ref()));
            }
            for fault in faults {
                let index = *indices.entry(key(&fault)).or_insert_with(|| {
                    failures.push(Failure {
                        fault,
                        rolls: Vec::new(),
                        first: level.clone(),
                    });
                    failures.len() - 1
                });
                if failures[index].rolls.last() != Some(&roll) {
                    failures[index].rolls.push(roll);
                }
            }
        }
        failures
    }

    /// The rolls that are walked lack all that has no bearing on reach. A soft lock that is in
    /// every roll is better watched on a whole one.
    fn furnish_runs(&mut self) {
        let is_bare = |fault: &Fault| fault.run.is_some() && fault.example.is_none();
        if self.faults.iter().any(is_bare)
            && let Some(level) = self.roller(self.own).level_of_seed(0)
        {
            let (shown, _) = self.walk(&level, self.own);
            for fault in self.faults.iter_mut().filter(|fault| is_bare(fault)) {
                if let Some(shown) = shown.iter().find(|shown| key(shown) == key(fault)) {
                    fault.run.clone_from(&shown.run);
                }
            }
        }
    }

    /// Looks, for each fault of only some rolls, for a seed on which the prefab's own map has it.
    fn find_seeds(&mut self) {
        let roller = Roller::new(self.own, self.prefab, &self.analysis.level.legend);
        let lacks_seed = |fault: &Fault| {
            fault
                .example
                .as_ref()
                .is_some_and(|example| example.seed.is_none())
        };
        for seed in 0..self.most_rolls().min(MOST_SEEDS) as u64 {
            if !self.faults.iter().any(lacks_seed) {
                return;
            }
            let Some(level) = roller.level_of_seed(seed).map(Arc::new) else {
                continue;
            };
            let (shown, _) = self.walk(&level, self.own);
            for fault in self.faults.iter_mut().filter(|fault| lacks_seed(fault)) {
                if let Some(shown) = shown.iter().find(|shown| {
                    shown.at() == fault.at() && fault.message.starts_with(&shown.message)
                }) {
                    fault.message += &format!("; seed {seed} shows it");
                    fault.run.clone_from(&shown.run);
                    fault.example = Some(Example {
                        level: level.clone(),
                        seed: Some(seed),
                    });
                }
            }
        }
    }
}

fn at_depth(blueprint: &Blueprint, depth: i32) -> Blueprint {
    let mut blueprint = blueprint.clone();
    blueprint.preset_mut().depth = depth;
    blueprint
}

/// The levels that worlds give to places made from a preset.
fn levels_in_worlds(library: &Library, preset: &str) -> impl Iterator<Item = i32> {
    library
        .all::<Preset>()
        .filter_map(|(_, preset)| preset.world())
        .flat_map(|world| &world.places)
        .filter(move |place| place.preset.name() == preset)
        .filter_map(|place| place.level)
}

/// A fault with the roll, the preset and the depth that it depends on. With no `roll`, it is in all.
fn explained(
    failure: Failure,
    roll: Option<String>,
    setting: &Setting,
    is_one_of_many: bool,
) -> Fault {
    let mut fault = failure.fault;
    let Blueprint { name, preset, .. } = &setting.blueprint;
    if roll.is_some() || is_one_of_many {
        fault.example = Some(Example {
            level: failure.first,
            seed: None,
        });
    }
    if let Some(roll) = roll {
        fault.message += &format!(", when {roll}");
        if fault.rule == Rule::NoExit {
            fault.rule = Rule::ExitByChance;
        }
    }
    if !setting.is_used {
        fault.message += &format!(", at depth {}", preset.depth);
        if fault.rule.severity() == Severity::Error {
            fault.rule = Rule::OtherDepth;
        }
    } else if is_one_of_many {
        fault.message += &format!(", in \"{name}\" at depth {}", preset.depth);
    }
    fault
}
