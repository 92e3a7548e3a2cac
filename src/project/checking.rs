//! Every check of some things, including that their presets make a map.

use super::Project;
use crate::check::{CheckScope, Fault, Problem, Report, Rule, Severity, check};
use crate::content::{Id, Kind, Library};
use crate::error::TextPosition;
use crate::generate::Blueprint;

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
        report.merge(check_assets(&self.library, &subjects, CheckScope::Pools));
        report
    }
}

pub fn check_assets(library: &Library, subjects: &[Id], scope: CheckScope) -> Report {
    let mut report = check(library, subjects, scope);
    for id in subjects.iter().filter(|id| id.kind == Kind::Preset) {
        let Ok(blueprint) = Blueprint::of(library, id) else {
            continue;
        };
        let flaws = blueprint
            .preset
            .is_journey()
            .then(|| blueprint.graph(0))
            .into_iter()
            .flatten()
            .flat_map(|graph| graph.flaws());
        let faults = flaws.map(|flaw| Fault::new(Rule::Unfinishable, [], flaw.message));
        report.problems.splice(
            0..0,
            faults.map(|fault| Problem {
                subject: Some(id.clone()),
                file: library.file(id),
                fault,
            }),
        );
        if let Some(fault) = out_of_range(&blueprint) {
            report.problems.push(Problem {
                subject: Some(id.clone()),
                file: library.file(id),
                fault,
            });
        }
        let made = if blueprint.preset.is_journey() {
            blueprint.play(0).map(drop)
        } else {
            blueprint.generate(0).map(drop)
        };
        let Err(error) = made else { continue };
        // An error that is already listed is the cause, and says it better.
        let is_explained = |problem: &Problem| {
            problem.fault.rule.severity() == Severity::Error
                && (problem.subject.as_ref() == Some(id)
                    || Some(problem.file.as_path()) == error.file())
        };
        let is_unsound_pool = report
            .pools
            .iter()
            .any(|pool| pool.name == id.name && !pool.broken_by.is_empty());
        if !is_unsound_pool && !report.problems.iter().any(is_explained) {
            let file = library.file(id);
            let message = if error.file() == Some(&file) {
                error.detail()
            } else {
                error.to_string()
            };
            report.problems.insert(
                0,
                Problem {
                    subject: Some(id.clone()),
                    file,
                    fault: Fault::of(Rule::CannotGenerate, &error, message),
                },
            );
        }
    }
    for Problem { file, fault, .. } in &mut report.problems {
        if let Some(TextPosition { line, column }) = fault
            .wrong_name
            .as_ref()
            .and_then(|name| position_of(name, file))
        {
            fault.message = format!("line {line}, column {column}: {}", fault.message);
        }
    }
    report
}

/// Where a file first has a name in quotes. Names are resolved after a file is read, when its text is gone.
fn position_of(name: &str, file: &std::path::Path) -> Option<TextPosition> {
    let text = crate::formats::text::decode(&super::files::read(file).ok()?).ok()?;
    let mut lines = (1..)
        .zip(text.lines())
        .filter(|(_, text)| !text.trim_start().starts_with("//"));
    lines.find_map(|(line, text)| {
        Some(TextPosition {
            line,
            column: text[..text.find(&format!("{name:?}"))?].chars().count() + 1,
        })
    })
}

/// The same error with its line and column, if it is about a mistyped name in a file.
pub fn located(error: crate::Error) -> crate::Error {
    match error
        .wrong_name()
        .zip(error.file())
        .and_then(|(name, file)| position_of(name, file))
    {
        Some(position) => error.at(position),
        None => error,
    }
}

/// Warns of a plane whose sites ask for levels that its denizens cannot make.
fn out_of_range(blueprint: &Blueprint) -> Option<Fault> {
    let plane = blueprint.preset.plane.as_ref()?;
    let rng = &mut crate::random::Rng::new(0, "range");
    let range =
        crate::generate::Encounter::build(&blueprint.library, &plane.denizens, 1, plane.group, rng)
            .ok()?
            .range;
    let message = format!(
        "these denizens make levels {} to {}, so sites are held to that",
        range.start(),
        range.end()
    );
    (!range.contains(&plane.least_level) || !range.contains(&plane.most_level))
        .then(|| Fault::new(Rule::Ignored, [], message))
}
