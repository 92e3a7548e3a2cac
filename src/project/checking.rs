//! Every check of some assets, including that their presets make a map.

use std::path::Path;
use std::sync::Arc;

use super::{Project, files};
use crate::check::{
    CheckCache, CheckScope, Example, Fault, Problem, Report, Rule, Severity, check_again,
    soft_lock_of_map, unproved_places,
};
use crate::content::{Id, Kind, Library, Prefab, Role, Waiver};
use crate::error::{Error, Result, TextPosition};
use crate::generate::{Blueprint, Encounter};
use crate::play::Options;
use crate::progress::Progress;
use crate::random::Rng;
use crate::world_map::Flaw;

/// How many seeds of a preset are searched for soft locks.
const SOFT_LOCK_SEEDS: u64 = 20;

impl Project {
    /// Checks every file of the project.
    pub(crate) fn check(&self) -> Report {
        let subjects: Vec<Id> = self
            .files
            .keys()
            .filter(|id| self.library.contains(id))
            .cloned()
            .collect();
        let mut report = Report {
            pools: Vec::new(),
            problems: self.broken.iter().map(Problem::unreadable).collect(),
        };
        let mut checked = check_assets(&self.library, &subjects, CheckScope::Pools);
        checked
            .problems
            .retain(|problem| !report.problems.contains(problem));
        report.merge(checked);
        report
    }
}

pub fn check_assets(library: &Library, subjects: &[Id], scope: CheckScope) -> Report {
    check_assets_again(
        library,
        subjects,
        scope,
        &CheckCache::default(),
        &Progress::default(),
    )
}

/// Like a first check, but for what the `cache` already knows.
pub fn check_assets_again(
    library: &Library,
    subjects: &[Id],
    scope: CheckScope,
    cache: &CheckCache,
    progress: &Progress,
) -> Report {
    let mut report = check_again(library, subjects, scope, cache, progress);
    for id in subjects.iter().filter(|id| id.kind == Kind::Preset) {
        if progress.report(1, 1).is_ok()
            && let Ok(blueprint) = Blueprint::of(library, id)
        {
            check_preset(&blueprint, id, &mut report, &progress.part());
        }
    }
    for Problem { file, fault, .. } in &mut report.problems {
        if let Some(name) = &fault.wrong_name
            && let Some(TextPosition { line, column }) = position_of(name, file)
        {
            fault.message = format!("line {line}, column {column}: {}", fault.message);
        }
    }
    report
}

/// Adds what only making a preset's map can show. What stops it being made or won goes first.
fn check_preset(blueprint: &Blueprint, id: &Id, report: &mut Report, progress: &Progress) {
    let file = blueprint.library.file(id);
    let problem = |fault| Problem {
        subject: Some(id.clone()),
        file: file.clone(),
        fault,
    };

    let made = if blueprint.preset.is_journey() {
        let (faults, made) = check_world(blueprint, progress);
        report
            .problems
            .splice(0..0, faults.into_iter().map(problem));
        made
    } else {
        report
            .problems
            .extend(first_soft_lock(blueprint, progress).map(problem));
        blueprint
            .generate_with_progress(0, progress)
            .and_then(|_| blueprint.prove_dungeon(progress))
    };
    if let Some(fault) = site_levels_out_of_range(blueprint) {
        report.problems.push(problem(fault));
    }
    if let Err(error) = made
        && !is_explained(&error, id, report)
    {
        let message = if error.file() == Some(&file) {
            error.detail()
        } else {
            error.to_string()
        };
        report
            .problems
            .insert(0, problem(Fault::of(Rule::CannotGenerate, &error, message)));
    }
}

/// Each prefab is proved alone. Together on a map, one can still take the key that another needs.
fn first_soft_lock(blueprint: &Blueprint, progress: &Progress) -> Option<Fault> {
    let all = blueprint.library.all::<Prefab>();
    let parts: Vec<_> = all
        .filter(|(name, prefab)| prefab.role != Role::Level && blueprint.preset.uses(name, prefab))
        .collect();
    let mut references = parts.iter().flat_map(|(_, prefab)| prefab.refs.values());
    let spends_keys =
        references.any(|reference| reference.lock.as_ref().is_some_and(|lock| lock.uses_up));
    // A soft lock that is meant would be found again here.
    let is_meant = parts
        .iter()
        .flat_map(|(_, prefab)| &prefab.allow)
        .any(|exception| exception.rule == Waiver::SoftLock);
    if !spends_keys || is_meant {
        return None;
    }
    (0..SOFT_LOCK_SEEDS).find_map(|seed| {
        let level = Arc::new(blueprint.generate_with_progress(seed, progress).ok()?);
        let fault = soft_lock_of_map(&level, blueprint)?;
        Some(Fault {
            message: format!("{}; seed {seed} shows it", fault.message),
            example: Some(Example {
                level,
                seed: Some(seed),
            }),
            ..fault
        })
    })
}

/// Proves the world of the first seed, and says whether a game can be started in it.
fn check_world(blueprint: &Blueprint, progress: &Progress) -> (Vec<Fault>, Result<()>) {
    let faults = |rule: Rule, flaws: Vec<Flaw>| -> Vec<Fault> {
        flaws
            .into_iter()
            .map(|flaw| Fault::new(rule, [], flaw.message))
            .collect()
    };
    let graph = match blueprint.graph(0) {
        Ok(graph) => graph,
        Err(error) => return (Vec::new(), Err(error)),
    };
    let flaws = graph.flaws();
    if !flaws.is_empty() {
        return (faults(Rule::Unfinishable, flaws), Ok(()));
    }
    let world_map = match blueprint.world_map_of(graph, 0, progress) {
        Ok(world_map) => world_map,
        Err(error) => return (Vec::new(), Err(error)),
    };
    let (party, library) = (&blueprint.preset.party, &blueprint.library);
    let mut found = faults(Rule::Unfinishable, world_map.flaws_in_maps(party, library));
    if found.is_empty() {
        found = faults(Rule::OneWayBeforeKey, world_map.pitfalls(party, library));
        found.extend(unproved_places(&world_map, blueprint));
    }
    (
        found,
        blueprint
            .play_world(Arc::new(world_map), Options::default())
            .map(drop),
    )
}

/// Whether the report already lists the cause of a preset's error, and says it better.
fn is_explained(error: &Error, preset: &Id, report: &Report) -> bool {
    let is_cause = |problem: &Problem| {
        let is_related = problem.subject.as_ref() == Some(preset)
            || Some(problem.file.as_path()) == error.file();
        is_related && problem.fault.rule.severity() == Severity::Error
    };
    let has_unsound_pool = report
        .pools
        .iter()
        .any(|pool| pool.name == preset.name && !pool.broken_by.is_empty());
    has_unsound_pool || report.problems.iter().any(is_cause)
}

/// Where a file first has a name in quotes. Names are resolved after a file is read, when its text is gone.
fn position_of(name: &str, file: &Path) -> Option<TextPosition> {
    let text = files::read_text(file).ok()?;
    let quoted = format!("{name:?}");
    for (line, text) in (1..).zip(text.lines()) {
        if !text.trim_start().starts_with("//")
            && let Some(offset) = text.find(&quoted)
        {
            return Some(TextPosition {
                line,
                ..TextPosition::after(&text[..offset])
            });
        }
    }
    None
}

/// The same error with its line and column, if it is about a mistyped name in a file.
#[cfg(feature = "cli")]
pub fn located(error: Error) -> Error {
    if let Some(name) = error.wrong_name()
        && let Some(file) = error.file()
        && let Some(position) = position_of(name, file)
    {
        return error.at(position);
    }
    error
}

/// Warns of a plane whose sites ask for levels that its denizens cannot make.
fn site_levels_out_of_range(blueprint: &Blueprint) -> Option<Fault> {
    let plane = blueprint.preset.plane.as_ref()?;
    let rng = &mut Rng::new(0, "range");
    let range = Encounter::build(&blueprint.library, &plane.denizens, 1, plane.group, rng)
        .ok()?
        .range;
    if range.contains(&plane.least_level) && range.contains(&plane.most_level) {
        return None;
    }
    let message = format!(
        "these denizens make levels {} to {}, so sites are held to that",
        range.start(),
        range.end()
    );
    Some(Fault::new(Rule::Ignored, [], message))
}
