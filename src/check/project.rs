//! Runs every check that bears on some assets of a project.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::cache::{CheckCache, CheckedPrefab, CheckedPrefabs};
use super::coverage::Coverage;
use super::pool::NamedPool;
use super::report::{PoolReport, Report};
use super::seams::{Neighbours, Outline, seam_faults};
use super::values::unsure_links;
use super::{Fault, Problem, Rule, Severity, asset, prefab};
use crate::content::{
    Asset, GarrisonRules, Id, Kind, Library, Prefab, Preset, QUARTER_SIDES, Role,
};
use crate::generate::{Blueprint, Roller, Variant};
use crate::grid::Pos;
use crate::level::Legend;
use crate::progress::Progress;

/// Whom a quarter is checked beside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CheckScope {
    /// The others of each pool that it is in, or itself if it is in none.
    Pools,
    /// Itself, as befits a file from outside the project.
    Alone,
}

/// Checks some assets from scratch.
#[cfg(test)]
pub fn check(library: &Library, subjects: &[Id], scope: CheckScope) -> Report {
    check_again(
        library,
        subjects,
        scope,
        &CheckCache::default(),
        &Progress::default(),
    )
}

/// Checks some assets. A garrison preset brings in its quarters, and a quarter its pools.
///
/// If it is cancelled its report is worth nothing, but the cache keeps what it had found.
pub fn check_again(
    library: &Library,
    subjects: &[Id],
    scope: CheckScope,
    cache: &CheckCache,
    progress: &Progress,
) -> Report {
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
        checked: cache.still_true_in(library),
        seen: BTreeSet::new(),
        report: Report::default(),
    };
    let pools = checker.gather_pools(scope);
    let subjects = checker.subjects.clone();
    let members: Vec<_> = pools.iter().flat_map(|named| &named.pool.members).collect();
    let total = subjects.len() + members.len();
    let goes_on = |done: usize| progress.report(done, total).is_ok();
    for (_, id) in (0..).take_while(|&done| goes_on(done)).zip(&subjects) {
        checker.check_asset(id);
    }
    for (_, member) in (subjects.len()..)
        .take_while(|&done| goes_on(done))
        .zip(members)
    {
        checker.checked_prefab(&member.name, &member.prefab);
    }
    for pool in pools.iter().take_while(|_| goes_on(total)) {
        checker.check_pool(pool);
    }
    cache.keep(library, checker.checked);
    checker.report.sort_errors_first();
    checker.report
}

struct Checker<'a> {
    library: &'a Library,
    legend: Arc<Legend>,
    /// The assets whose faults are reported.
    subjects: BTreeSet<Id>,
    /// The prefabs looked at so far.
    checked: CheckedPrefabs,
    /// The subject, cells and message of each reported fault that another pool could find again.
    seen: BTreeSet<(Id, Vec<Pos>, String)>,
    report: Report,
}

impl Checker<'_> {
    /// Reports a fault, if it is a subject's and is neither waived nor reported already.
    fn add(&mut self, id: &Id, fault: Fault) {
        if !self.subjects.contains(id) {
            return;
        }
        if id.kind == Kind::Prefab
            && let Some(prefab) = self.library.find::<Prefab>(&id.name)
            && fault.is_waived_by(prefab)
        {
            return;
        }
        // Two pools that share a quarter can find the same fault in it.
        let is_of_pools = matches!(
            fault.rule,
            Rule::BlindSeam | Rule::HubNotJoined | Rule::SealedPocket
        );
        if is_of_pools
            && !self
                .seen
                .insert((id.clone(), fault.cells.clone(), fault.message.clone()))
        {
            return;
        }
        self.report.problems.push(Problem {
            subject: Some(id.clone()),
            file: self.library.file(id),
            fault,
        });
    }

    /// The pools that bear on the subjects. The quarters of a subject's pool become subjects too.
    fn gather_pools(&mut self, scope: CheckScope) -> Vec<NamedPool> {
        let asked = self.subjects.clone();
        let mut pools = Vec::new();
        let mut pooled = BTreeSet::new();
        for (name, preset) in self.library.all::<Preset>() {
            let Some(garrison) = preset.map.garrison() else {
                continue;
            };
            let is_asked = asked.contains(&Id::new(Kind::Preset, name));
            if scope == CheckScope::Alone && !is_asked {
                continue;
            }
            let named = NamedPool::of_preset(name, garrison, self.library);
            for member in &named.pool.members {
                pooled.insert(Id::new(Kind::Prefab, &member.name));
            }
            let quarters: Vec<Id> = named
                .quarters()
                .map(|quarter| Id::new(Kind::Prefab, &quarter.name))
                .collect();
            if is_asked {
                self.subjects.extend(quarters);
                pools.push(named);
            } else if quarters.iter().any(|id| asked.contains(id)) {
                pools.push(named);
            }
        }
        for id in asked.difference(&pooled) {
            if id.kind == Kind::Prefab
                && let Some(prefab) = self.library.find::<Prefab>(&id.name)
                && prefab.role == Role::Quarter
            {
                pools.push(NamedPool::of_lone_quarter(&id.name, prefab));
            }
        }
        pools
    }

    /// Checks a prefab on its own, unless that has been done.
    fn checked_prefab(&mut self, name: &str, prefab: &Prefab) -> &CheckedPrefab {
        self.checked.entry(name.to_owned()).or_insert_with(|| {
            let mut faults = prefab::faults_as_painted(name, prefab, self.library, &self.legend);
            let mut outlines = Vec::new();
            if !prefab.is_material()
                && faults.iter().all(|fault| fault.rule != Rule::BadVariation)
                && let Ok(own) = Blueprint::of(self.library, &Id::new(Kind::Prefab, name))
            {
                let painted = Variant::as_painted(prefab);
                let roller = Roller::new(&own, &painted, &self.legend);
                faults.extend(unsure_links(prefab, &roller, self.library));
                let rules = garrison_rules_for(prefab, self.library);
                let covered = Coverage::check(prefab, &own, &self.legend, rules.checkpoint_cells);
                faults.extend(covered.faults);
                outlines = covered.outlines;
            }
            Arc::new(CheckedPrefab { faults, outlines })
        })
    }

    fn check_asset(&mut self, id: &Id) {
        let Ok(asset) = self.library.asset(id) else {
            return;
        };
        let mut faults = asset::faults(&id.name, asset, self.library);
        if let Asset::Prefab(prefab) = asset {
            faults.extend_from_slice(&self.checked_prefab(&id.name, prefab).faults);
        }
        for fault in faults {
            self.add(id, fault);
        }
    }

    fn check_pool(&mut self, named: &NamedPool) {
        self.check_misfits(named);
        let pool = &named.pool;
        let mut outlines = Vec::new();
        let mut unsound = None;
        for member in &pool.members {
            let checked = self.checked_prefab(&member.name, &member.prefab);
            if member.prefab.is_square_of(pool.side) && QUARTER_SIDES.contains(&pool.side) {
                outlines.extend(checked.outlines.iter().cloned());
            }
            let is_sound = checked.faults.iter().all(|fault| {
                fault.rule.severity() == Severity::Warning || fault.is_waived_by(&member.prefab)
            });
            if !is_sound && unsound.is_none() {
                unsound = Some(member.name.clone());
            }
        }
        let broken_at_seams = self.check_seams(&outlines, named.garrison.mirror);
        let broken_by = match unsound {
            Some(quarter) => vec![quarter],
            None => broken_at_seams,
        };
        self.report.pools.push(PoolReport {
            name: named.name.clone(),
            quarters: pool.members.len(),
            side: pool.side,
            garrisons: named.count_garrisons(self.library),
            connected: broken_by.is_empty() && !pool.members.is_empty(),
            broken_by,
        });
    }

    /// Reports the squares of another side. What is not square has an error of its own.
    fn check_misfits(&mut self, named: &NamedPool) {
        for misfit in &named.pool.misfits {
            let size = misfit.prefab.size();
            if size.width != size.height {
                continue;
            }
            let message = format!(
                "this is {size}, so it is left out of \"{}\", whose quarters have a side of {}",
                named.name, named.pool.side
            );
            let id = Id::new(Kind::Prefab, &misfit.name);
            self.add(&id, Fault::new(Rule::LeftOut, [], message));
        }
    }

    /// Tries each quarter beside every other. Returns the names of the first pair whose hubs do
    /// not join, or of the first quarter with a sealed pocket, whichever comes first.
    fn check_seams(&mut self, outlines: &[Outline], mirror: bool) -> Vec<String> {
        let neighbours = Neighbours::of(outlines, mirror);
        let mut broken_by = Vec::new();
        for outline in outlines {
            let (faults, missed) = seam_faults(outline, &neighbours);
            if broken_by.is_empty() {
                if let Some(other) = missed {
                    broken_by = vec![outline.name.clone(), other];
                } else if self.has_sealed_pocket(&outline.name, &faults) {
                    broken_by = vec![outline.name.clone()];
                }
            }
            let id = Id::new(Kind::Prefab, &outline.name);
            for fault in faults {
                self.add(&id, fault);
            }
        }
        broken_by
    }

    /// Whether a quarter's faults include a sealed pocket that is not meant as a vault.
    fn has_sealed_pocket(&self, name: &str, faults: &[Fault]) -> bool {
        let Some(prefab) = self.library.find::<Prefab>(name) else {
            return false;
        };
        faults
            .iter()
            .any(|fault| fault.rule == Rule::SealedPocket && !fault.is_waived_by(prefab))
    }
}

/// The garrison rules of the first preset that has some, and whose tags admit a prefab.
fn garrison_rules_for(prefab: &Prefab, library: &Library) -> GarrisonRules {
    for (_, preset) in library.all::<Preset>() {
        if let Some(garrison) = preset.map.garrison()
            && prefab.matches(&garrison.tags)
            && let Some(rules) = &preset.garrison
        {
            return rules.clone();
        }
    }
    GarrisonRules::default()
}
