//! Runs every check that bears on some things of a project.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::plan::PrefabAnalysis;
use super::pool::{Outline, PoolReport, seam_faults};
use super::{Fault, Problem, Rule, Severity, prefab};
use crate::content::passes::{Pass, Step};
use crate::content::{
    Asset, Garrison, GarrisonRules, Id, Kind, Layout, Library, Machine, Member, Pool, Prefab,
    Preset, QUARTER_SIDES, Role, Tile,
};
use crate::level::Legend;

/// What checking found.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub pools: Vec<PoolReport>,
    /// Errors first.
    pub problems: Vec<Problem>,
}

impl Report {
    pub fn merge(&mut self, other: Self) {
        self.pools.extend(other.pools);
        self.problems.extend(other.problems);
        self.problems
            .sort_by_key(|problem| problem.fault.rule.severity());
    }

    /// Such as "1 error, 2 warnings".
    pub fn tally(&self) -> String {
        format!(
            "{}, {}",
            prefab::count(self.count(Severity::Error), "error"),
            prefab::count(self.count(Severity::Warning), "warning")
        )
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.problems
            .iter()
            .filter(|problem| problem.fault.rule.severity() == severity)
            .count()
    }
}

/// Whom a quarter is checked beside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CheckScope {
    /// The others of each pool that it is in, or itself if it is in none.
    Pools,
    /// Itself, as befits a file from outside the project.
    Alone,
}

/// Checks some things. A garrison preset brings in its quarters, and a quarter its pools.
pub fn check(library: &Library, subjects: &[Id], scope: CheckScope) -> Report {
    let legend = match Legend::of(library) {
        Ok(legend) => Arc::new(legend),
        Err(error) => {
            return Report {
                pools: Vec::new(),
                problems: vec![Problem::unreadable(&error)],
            };
        }
    };
    let mut checker = Checker {
        library,
        legend,
        subjects: subjects.iter().cloned().collect(),
        own: BTreeMap::new(),
        report: Report::default(),
    };
    let pools = checker.pools(scope);
    for id in checker.subjects.clone() {
        checker.check_asset(&id);
    }
    for pool in &pools {
        checker.check_pool(pool);
    }
    checker
        .report
        .problems
        .sort_by_key(|problem| problem.fault.rule.severity());
    checker.report
}

/// A pool to check: a preset's, or a lone quarter's.
struct NamedPool {
    name: String,
    garrison: Garrison,
    pool: Pool,
}

struct Checker<'a> {
    library: &'a Library,
    legend: Arc<Legend>,
    subjects: BTreeSet<Id>,
    /// What each prefab looked at so far gave on its own.
    own: BTreeMap<String, (Vec<Fault>, Outline)>,
    report: Report,
}

impl Checker<'_> {
    fn add(&mut self, id: &Id, fault: Fault) {
        let waived = self
            .library
            .find::<Prefab>(&id.name)
            .filter(|_| id.kind == Kind::Prefab)
            .is_some_and(|prefab| is_waived(prefab, &fault));
        let problem = Problem {
            subject: Some(id.clone()),
            file: self.library.file(id),
            fault,
        };
        // Two pools that share a quarter can find the same fault in it.
        let is_repeat = matches!(
            problem.fault.rule,
            Rule::BlindSeam | Rule::HubNotJoined | Rule::SealedPocket
        ) && self
            .report
            .problems
            .iter()
            .rev()
            .take(1000)
            .any(|known| *known == problem);
        if self.subjects.contains(id) && !waived && !is_repeat {
            self.report.problems.push(problem);
        }
    }

    fn pools(&mut self, scope: CheckScope) -> Vec<NamedPool> {
        let (mut pools, mut pooled) = (Vec::new(), BTreeSet::new());
        let asked = self.subjects.clone();
        for (name, preset) in self.library.all::<Preset>() {
            let Some(garrison) = preset.map.garrison().filter(|_| {
                scope == CheckScope::Pools || asked.contains(&Id::new(Kind::Preset, name))
            }) else {
                continue;
            };
            let mut pool = Pool::of(garrison, self.library);
            for pin in garrison
                .slots()
                .into_iter()
                .filter_map(|slot| slot.pin.as_ref())
            {
                let is_new = pool
                    .members
                    .iter()
                    .chain(&pool.misfits)
                    .all(|member| member.name != pin.name());
                if let Some(prefab) = self.library.get(pin).ok().filter(|_| is_new) {
                    let list = if prefab.is_square_of(pool.side) {
                        &mut pool.members
                    } else {
                        &mut pool.misfits
                    };
                    list.push(Member {
                        name: pin.name().to_owned(),
                        prefab: prefab.clone(),
                        weight: 0,
                    });
                }
            }
            let quarters: Vec<Id> = pool
                .members
                .iter()
                .chain(&pool.misfits)
                .map(|member| Id::new(Kind::Prefab, &member.name))
                .collect();
            pooled.extend(quarters.iter().take(pool.members.len()).cloned());
            let is_asked = asked.contains(&Id::new(Kind::Preset, name));
            if is_asked || quarters.iter().any(|id| asked.contains(id)) {
                self.subjects
                    .extend(quarters.into_iter().filter(|_| is_asked));
                pools.push(NamedPool {
                    name: name.to_owned(),
                    garrison: garrison.clone(),
                    pool,
                });
            }
        }
        for id in asked
            .difference(&pooled)
            .filter(|id| id.kind == Kind::Prefab)
        {
            if let Some(prefab) = self
                .library
                .find::<Prefab>(&id.name)
                .filter(|prefab| prefab.role == Role::Quarter)
            {
                let members = vec![Member {
                    name: id.name.clone(),
                    prefab: prefab.clone(),
                    weight: 1,
                }];
                let pool = Pool {
                    side: prefab.size().width,
                    members,
                    misfits: Vec::new(),
                };
                pools.push(NamedPool {
                    name: id.name.clone(),
                    garrison: Garrison::default(),
                    pool,
                });
            }
        }
        pools
    }

    fn own(&mut self, name: &str, prefab: &Prefab) -> &(Vec<Fault>, Outline) {
        self.own.entry(name.to_owned()).or_insert_with(|| {
            let plan = PrefabAnalysis::new(prefab, self.library, &self.legend);
            let homes = self.library.all::<Preset>().filter(|(_, preset)| {
                preset
                    .map
                    .garrison()
                    .is_some_and(|garrison| prefab.matches(&garrison.tags))
            });
            let rules = homes
                .into_iter()
                .find_map(|(_, preset)| preset.garrison.clone())
                .unwrap_or_else(GarrisonRules::default);
            (
                prefab::faults(prefab, &plan, self.library, rules.checkpoint_cells),
                Outline::new(name, &plan),
            )
        })
    }

    fn check_asset(&mut self, id: &Id) {
        let Ok(asset) = self.library.asset(id) else {
            return;
        };
        for (key, named) in asset.references() {
            if let Err(error) = self.library.asset(&named) {
                self.add(
                    id,
                    Fault::of(Rule::UnknownName, &error, format!("{key}: {error}")),
                );
            }
        }
        for message in crate::content::field::inverted_ranges(asset.clone().fields()) {
            self.add(id, Fault::new(Rule::InvertedRange, [], message));
        }
        let library = self.library;
        let (glyph, twin) = match asset {
            Asset::Prefab(prefab) => {
                return self
                    .own(&id.name, prefab)
                    .0
                    .clone()
                    .into_iter()
                    .for_each(|fault| self.add(id, fault));
            }
            Asset::Preset(preset) => {
                return empty_stamps(preset, library)
                    .into_iter()
                    .chain(ignored(preset))
                    .for_each(|fault| self.add(id, fault));
            }
            Asset::Tile(tile) => (
                tile.glyph,
                library
                    .all::<Tile>()
                    .find(|(name, other)| *name != id.name && other.glyph == tile.glyph)
                    .map(|(name, _)| name),
            ),
            Asset::Machine(machine) => (
                machine.glyph,
                library
                    .all::<Machine>()
                    .find(|(name, other)| *name != id.name && other.glyph == machine.glyph)
                    .map(|(name, _)| name),
            ),
            _ => return,
        };
        if let Some(twin) = twin {
            self.add(
                id,
                Fault::new(
                    Rule::SharedGlyph,
                    [],
                    format!("the glyph {glyph:?} is also that of \"{twin}\""),
                ),
            );
        } else if glyph.is_whitespace() || glyph.is_control() {
            self.add(
                id,
                Fault::new(
                    Rule::SharedGlyph,
                    [],
                    format!("the glyph {glyph:?} cannot be told from an empty cell"),
                ),
            );
        }
    }

    fn check_pool(
        &mut self,
        NamedPool {
            name,
            garrison,
            pool,
        }: &NamedPool,
    ) {
        for misfit in pool
            .misfits
            .iter()
            .filter(|misfit| misfit.prefab.size().width == misfit.prefab.size().height)
        {
            let message = format!(
                "this is {}, so it is left out of \"{name}\", whose quarters have a side of {}",
                misfit.prefab.size(),
                pool.side
            );
            self.add(
                &Id::new(Kind::Prefab, &misfit.name),
                Fault::new(Rule::LeftOut, [], message),
            );
        }
        let (mut outlines, mut broken_by) = (Vec::new(), Vec::new());
        for member in &pool.members {
            let (faults, outline) = self.own(&member.name, &member.prefab);
            let is_sound = faults.iter().all(|fault| {
                fault.rule.severity() == Severity::Warning || is_waived(&member.prefab, fault)
            });
            outlines.extend(
                (member.prefab.is_square_of(pool.side) && QUARTER_SIDES.contains(&pool.side))
                    .then(|| outline.clone()),
            );
            if !is_sound && broken_by.is_empty() {
                broken_by.push(member.name.clone());
            }
        }
        for outline in &outlines {
            let (faults, missed) = seam_faults(outline, &outlines, garrison.mirror);
            let sealed = |fault: &Fault| {
                fault.rule == Rule::SealedPocket
                    && self
                        .library
                        .find(&outline.name)
                        .is_some_and(|prefab| !is_waived(prefab, fault))
            };
            if broken_by.is_empty() && (missed.is_some() || faults.iter().any(sealed)) {
                broken_by.extend([outline.name.clone()].into_iter().chain(missed));
            }
            faults
                .into_iter()
                .for_each(|fault| self.add(&Id::new(Kind::Prefab, &outline.name), fault));
        }
        let ways = |member: &Member| {
            let mirror = crate::grid::Transform {
                mirrored: true,
                turns: 0,
            };
            1 + u64::from(garrison.mirror && member.prefab.transformed(mirror) != *member.prefab)
        };
        let choices = |pin: Option<&str>| {
            pool.members
                .iter()
                .filter(|member| pin.map_or(member.weight > 0, |pin| member.name == pin))
                .map(ways)
                .sum::<u64>()
        };
        let garrisons = garrison
            .slots()
            .into_iter()
            .map(|slot| choices(slot.pin.as_ref().map(|pin| pin.name())))
            .fold(1, u64::saturating_mul);
        let connected = broken_by.is_empty() && !pool.members.is_empty();
        self.report.pools.push(PoolReport {
            name: name.clone(),
            quarters: pool.members.len(),
            side: pool.side,
            garrisons,
            connected,
            broken_by,
        });
    }
}

/// The passes that stamp rooms from a choice of none.
fn empty_stamps(preset: &Preset, library: &Library) -> Vec<Fault> {
    let Layout::Region(region) = &preset.map else {
        return Vec::new();
    };
    let has_rooms = |tags: &[String]| {
        library
            .all::<Prefab>()
            .any(|(_, prefab)| prefab.role == Role::Room && prefab.matches(tags))
    };
    let fault = |step: &Step| match &step.pass {
        Pass::Stamps(stamps) if !step.muted && !has_rooms(&stamps.tags) => Some(Fault::new(
            Rule::NoRooms,
            [],
            format!(
                "nothing is stamped: no Room has any of the tags {:?}",
                stamps.tags
            ),
        )),
        _ => None,
    };
    region.passes.iter().filter_map(fault).collect()
}

fn is_waived(prefab: &Prefab, fault: &Fault) -> bool {
    let covers = |exception: &crate::content::Exception| {
        Some(exception.rule) == fault.rule.waiver()
            && exception.at.is_none_or(|at| fault.cells.contains(&at))
    };
    prefab.allow.iter().any(covers)
}

/// Settings that are switched on where they do nothing.
fn ignored(preset: &Preset) -> Option<Fault> {
    let of_maps = [
        preset.crawl.is_some(),
        preset.garrison.is_some(),
        preset.horde.is_some(),
        preset.waves.is_some(),
        preset.mist.is_some(),
        preset.plane.is_some(),
    ];
    let message = match () {
        () if preset.world().is_some() && of_maps.contains(&true) => {
            "a world's own rule sets and mist do nothing; switch them on in the presets of its places"
        }
        () if preset.tower.is_some() && !preset.is_journey() => {
            "the tower stands only in a world or a plane"
        }
        () => return None,
    };
    Some(Fault::new(Rule::Ignored, [], message))
}
