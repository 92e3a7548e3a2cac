//! Walks a prefab in every variant and every roll of it, under every preset that uses it, and names
//! those that fail.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::analysis::PrefabAnalysis;
use super::picks::Picks;
use super::prefab::faults_of_variant;
use super::rolls::Rolls;
use super::seams::Outline;
use super::triggers::idle_triggers;
use super::variants::Variants;
use super::ways::{Reached, Walk};
use super::{Example, Fault, Rule, Severity, settings};
use crate::content::{Prefab, Role};
use crate::generate::{Blueprint, Roller, Variant};
use crate::grid::Pos;
use crate::level::{Legend, Level};
use crate::reach::{Abilities, Effort};

/// The most rolls that are tried in one setting. A large prefab gets fewer, down to `FEWEST_ROLLS`.
const MOST_ROLLS: usize = 4096;
const FEWEST_ROLLS: usize = 4;
/// The cells that are walked in one setting, over all its variants and rolls.
const MOST_CELLS: usize = 2_000_000;
/// How many seeds are tried for one that shows a fault.
const MOST_SEEDS: usize = 500;
/// The most faults of one rule that are listed, of those that only some variants have.
const MOST_ALIKE: usize = 8;
/// The most variants that are walked to find what faults depend on.
const MOST_PROBES: usize = 400;

/// What tells one fault from another.
type FaultKey = (Rule, Option<Pos>, String);

fn key(fault: &Fault) -> FaultKey {
    (fault.rule, fault.at(), fault.message.clone())
}

/// Whether the faults of two variants are one: a pocket may be larger in one of them.
fn is_like(a: &Fault, b: &Fault) -> bool {
    let overlaps = |a: &Fault, b: &Fault| a.at().is_some_and(|at| b.cells.contains(&at));
    a.rule == b.rule && (a.cells == b.cells || overlaps(a, b) || overlaps(b, a))
}

fn is_idle(failure: &Failure) -> bool {
    failure.is_in_terrain && failure.fault.rule == Rule::IdleTrigger
}

/// One variant, and the rolls of it that matter.
#[derive(PartialEq)]
struct Case {
    picks: Picks,
    variant: Variant,
    rolls: Rolls,
}

/// A preset, at one depth, that a prefab is checked under.
struct Setting<'a> {
    blueprint: &'a Blueprint,
    abilities: Abilities,
    variants: Variants<'a>,
    cases: Vec<Case>,
    /// Some preset places the prefab like this. The others are depths that none uses yet.
    is_used: bool,
}

/// A fault, and the cases of one setting that have it.
struct Failure {
    fault: Fault,
    cases: Vec<usize>,
    /// Names the roll of the first of them that has it, unless all do.
    roll: Option<String>,
    /// It is in the terrain, whatever the preset.
    is_in_terrain: bool,
    first: Arc<Level>,
}

/// What the variants and rolls of a prefab come to.
#[derive(Default)]
pub(super) struct Covered {
    pub faults: Vec<Fault>,
    /// Each way that a quarter looks to its neighbours, in what a preset can make.
    pub outlines: Vec<Outline>,
}

pub(super) struct Coverage<'a> {
    prefab: &'a Prefab,
    /// What shows the prefab on its own.
    own: &'a Blueprint,
    legend: &'a Arc<Legend>,
    checkpoint_cells: i32,
    effort: Effort,
    known: BTreeSet<FaultKey>,
    covered: Covered,
}

impl<'a> Coverage<'a> {
    pub fn check(
        prefab: &'a Prefab,
        own: &'a Blueprint,
        legend: &'a Arc<Legend>,
        checkpoint_cells: i32,
    ) -> Covered {
        let mut coverage = Self {
            prefab,
            own,
            legend,
            checkpoint_cells,
            effort: Effort::default(),
            known: BTreeSet::new(),
            covered: Covered::default(),
        };
        let painted = Variant::as_painted(prefab);
        let blueprints = settings::blueprints(prefab, own, &Roller::new(own, &painted, legend));
        // Those that would give the same results as an earlier one are left out.
        let mut settings: Vec<Setting<'_>> = Vec::new();
        for (blueprint, is_used) in &blueprints {
            if let Some(setting) = coverage.setting(blueprint, *is_used)
                && !(settings.iter()).any(|known| {
                    known.abilities == setting.abilities && known.cases == setting.cases
                })
            {
                settings.push(setting);
            }
        }
        let are_several_used = settings.iter().filter(|setting| setting.is_used).count() > 1;
        for setting in &settings {
            coverage.check_setting(setting, are_several_used || !setting.is_used);
        }
        coverage.find_seeds();
        coverage.furnish_runs();
        coverage.covered
    }

    fn most_rolls(&self) -> usize {
        (MOST_CELLS / self.prefab.size().area()).clamp(FEWEST_ROLLS, MOST_ROLLS)
    }

    /// `None` if the prefab has no variants there. The cause is a fault of its own.
    fn setting<'s>(&self, blueprint: &'s Blueprint, is_used: bool) -> Option<Setting<'s>>
    where
        'a: 's,
    {
        let library = &blueprint.library;
        let variants = Variants::of(
            blueprint.variation(self.prefab, self.legend),
            library,
            self.legend,
        )
        .ok()?;
        let mut cases = Vec::new();
        for picks in variants.product().up_to(self.most_rolls()) {
            cases.push(self.case(&variants, blueprint, picks)?);
        }
        Some(Setting {
            blueprint,
            abilities: Abilities::of(&blueprint.preset, library),
            variants,
            cases,
            is_used,
        })
    }

    fn case(&self, variants: &Variants<'_>, blueprint: &Blueprint, picks: Picks) -> Option<Case> {
        let variant = variants.variant(&picks).ok()?;
        let roller = Roller::new(blueprint, &variant, self.legend);
        let rolls = Rolls::of(&variant.prefab, &roller, &blueprint.library);
        Some(Case {
            picks,
            variant,
            rolls,
        })
    }

    fn add(&mut self, key: FaultKey, fault: Fault) {
        if self.known.insert(key) {
            self.covered.faults.push(fault);
        }
    }

    fn check_setting(&mut self, setting: &Setting<'_>, is_one_of_many: bool) {
        let cases = &setting.cases;
        let rolls_each = (self.most_rolls() / cases.len()).max(FEWEST_ROLLS);
        let counts = || cases.iter().map(|case| case.rolls.product().count());
        if !setting.variants.is_whole
            || cases.len() < setting.variants.product().count()
            || counts().any(|count| count > rolls_each)
        {
            let tried: usize = counts().map(|count| count.min(rolls_each)).sum();
            let message =
                format!("this can roll in too many ways to try them all, so {tried} were sampled");
            let fault = Fault::new(Rule::Unproved, [], message);
            self.add(key(&fault), fault);
        }

        let mut failures: Vec<Failure> = Vec::new();
        let mut indices: BTreeMap<FaultKey, usize> = BTreeMap::new();
        for (index, case) in cases.iter().enumerate() {
            for failure in self.failures(setting, case, rolls_each) {
                let known = *indices.entry(key(&failure.fault)).or_insert_with(|| {
                    failures.push(failure);
                    failures.len() - 1
                });
                failures[known].cases.push(index);
            }
        }

        // A trigger that does something in one variant is not idle.
        failures.retain(|failure| !is_idle(failure) || failure.cases.len() >= cases.len());
        let mut probes = BTreeMap::new();
        let mut listed: Vec<Fault> = Vec::new();
        for failure in failures {
            let fault = &failure.fault;
            let mut cause = None;
            if self.prefab.varies() && !is_idle(&failure) && !fault.is_waived_by(self.prefab) {
                let alike = || listed.iter().filter(|other| other.rule == fault.rule);
                let is_in_some = failure.cases.len() < cases.len();
                if is_in_some
                    && (alike().count() >= MOST_ALIKE || alike().any(|other| is_like(other, fault)))
                {
                    continue;
                }
                listed.push(fault.clone());
                cause = setting
                    .variants
                    .blame(&cases[failure.cases[0]].picks, |picks| {
                        let faults = self.probe(setting, picks, &mut probes)?;
                        Some(faults.iter().any(|other| is_like(other, fault)))
                    });
            }
            self.add(
                key(&failure.fault),
                explained(failure, cause, setting, is_one_of_many),
            );
        }
    }

    /// The faults of one more variant, or `None` if enough have been `probed`.
    fn probe<'p>(
        &mut self,
        setting: &Setting<'_>,
        picks: &Picks,
        probed: &'p mut BTreeMap<Picks, Vec<Fault>>,
    ) -> Option<&'p [Fault]> {
        if !probed.contains_key(picks) && probed.len() < self.most_rolls().min(MOST_PROBES) {
            let case = self.case(&setting.variants, setting.blueprint, picks.clone())?;
            let failures = self.failures(setting, &case, 4 * FEWEST_ROLLS);
            probed.insert(
                picks.clone(),
                failures.into_iter().map(|failure| failure.fault).collect(),
            );
        }
        probed.get(picks).map(Vec::as_slice)
    }

    /// The faults of one variant: those of its terrain, and then those of its rolls as they are found.
    fn failures(&mut self, setting: &Setting<'_>, case: &Case, most_rolls: usize) -> Vec<Failure> {
        let (blueprint, variant) = (setting.blueprint, &case.variant);
        let analysis = PrefabAnalysis::new(&variant.prefab, &blueprint.library, self.legend);
        let roller = Roller::new(blueprint, variant, self.legend);
        let tried = case.rolls.product().up_to(most_rolls);
        let mut found: Vec<(Fault, Vec<&Picks>, Arc<Level>)> = Vec::new();
        let mut indices: BTreeMap<FaultKey, usize> = BTreeMap::new();
        let mut reached: Option<Reached> = None;
        for picks in &tried {
            // This fails only for a name that means nothing, which is reported on its own.
            let Ok(level) = roller.level(&case.rolls.roll(picks)).map(Arc::new) else {
                continue;
            };
            let (faults, here) = Walk::check(
                &variant.prefab,
                &analysis,
                &level,
                blueprint,
                &mut self.effort,
            );
            reached = Some(here.shared_with(reached.as_ref()));
            for fault in faults {
                let index = *indices.entry(key(&fault)).or_insert_with(|| {
                    found.push((fault, Vec::new(), level.clone()));
                    found.len() - 1
                });
                if found[index].1.last() != Some(&picks) {
                    found[index].1.push(picks);
                }
            }
        }
        if setting.is_used
            && self.prefab.role == Role::Quarter
            && let Some(reached) = reached
        {
            let outline = Outline::new(&self.own.name, &analysis, &reached);
            if !self.covered.outlines.contains(&outline) {
                self.covered.outlines.push(outline);
            }
        }

        let mut in_terrain = self.faults_in_terrain(variant, &analysis);
        in_terrain.extend(idle_triggers(variant, &analysis, self.own));
        let bare = Arc::new(analysis.level);
        let in_terrain = in_terrain.into_iter().map(|fault| Failure {
            fault,
            cases: Vec::new(),
            roll: None,
            is_in_terrain: true,
            first: bare.clone(),
        });
        let in_rolls = found.into_iter().map(|(fault, failing, first)| Failure {
            fault,
            cases: Vec::new(),
            roll: (failing.len() < tried.len()).then(|| case.rolls.name(&failing)),
            is_in_terrain: false,
            first,
        });
        // What a prefab in a slot says is deliberate is so here too.
        let is_meant =
            |fault: &Fault| fault.is_waived_by(&variant.prefab) && !fault.is_waived_by(self.prefab);
        in_terrain
            .chain(in_rolls)
            .filter(|failure| !is_meant(&failure.fault))
            .collect()
    }

    fn faults_in_terrain(&self, variant: &Variant, analysis: &PrefabAnalysis) -> Vec<Fault> {
        faults_of_variant(variant, analysis, &self.own.library, self.checkpoint_cells)
    }

    /// The prefab as it is on its own map of a seed, and the faults that it has there.
    fn shown_by(&mut self, seed: u64) -> Option<(Level, Vec<Fault>)> {
        let (variant, level) = self.own.prefab_of_seed(self.legend, seed).ok()??;
        let analysis = PrefabAnalysis::new(&variant.prefab, &self.own.library, self.legend);
        let (mut faults, _) = Walk::check(
            &variant.prefab,
            &analysis,
            &level,
            self.own,
            &mut self.effort,
        );
        faults.extend(self.faults_in_terrain(&variant, &analysis));
        Some((level, faults))
    }

    /// The rolls that are walked lack all that has no bearing on reach. A soft lock that is in
    /// every roll is better watched on a whole one.
    fn furnish_runs(&mut self) {
        let is_bare = |fault: &Fault| fault.run.is_some() && fault.example.is_none();
        if self.covered.faults.iter().any(is_bare)
            && let Some((_, shown)) = self.shown_by(0)
        {
            for fault in self
                .covered
                .faults
                .iter_mut()
                .filter(|fault| is_bare(fault))
            {
                if let Some(shown) = shown.iter().find(|shown| key(shown) == key(fault)) {
                    fault.run.clone_from(&shown.run);
                }
            }
        }
    }

    /// Looks, for each fault of only some rolls, for a seed on which the prefab's own map has it.
    fn find_seeds(&mut self) {
        let prefab = self.prefab;
        let lacks_seed = |fault: &Fault| {
            let example = fault.example.as_ref();
            example.is_some_and(|example| example.seed.is_none()) && !fault.is_waived_by(prefab)
        };
        for seed in 0..self.most_rolls().min(MOST_SEEDS) as u64 {
            if !self.covered.faults.iter().any(lacks_seed) {
                return;
            }
            let Some((level, shown)) = self.shown_by(seed) else {
                continue;
            };
            let level = Arc::new(level);
            for fault in self
                .covered
                .faults
                .iter_mut()
                .filter(|fault| lacks_seed(fault))
            {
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

/// A fault with the variant, the roll, the preset and the depth that it depends on.
fn explained(
    failure: Failure,
    variant: Option<String>,
    setting: &Setting<'_>,
    is_one_of_many: bool,
) -> Fault {
    let mut fault = failure.fault;
    let Blueprint { name, preset, .. } = setting.blueprint;
    let causes: Vec<String> = variant.into_iter().chain(failure.roll).collect();
    let names_setting = is_one_of_many && !(failure.is_in_terrain && setting.is_used);
    if !causes.is_empty() || names_setting {
        fault.example = Some(Example {
            level: failure.first,
            seed: None,
        });
    }
    if !causes.is_empty() {
        fault.message += &format!(", when {}", causes.join(" and "));
        if fault.rule == Rule::NoExit {
            fault.rule = Rule::ExitByChance;
        }
    }
    if !setting.is_used {
        fault.message += &format!(", at depth {}", preset.depth);
        if fault.rule.severity() == Severity::Error {
            fault.rule = Rule::OtherDepth;
        }
    } else if names_setting {
        fault.message += &format!(", in \"{name}\" at depth {}", preset.depth);
    }
    fault
}
