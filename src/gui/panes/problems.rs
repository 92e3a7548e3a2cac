//! The dock's list of problems, which is checked again after each edit.

use egui::{Button, Label, RichText, Ui};

use crate::check::{CheckCache, CheckScope, Fault, Problem, Report, Severity};
use crate::content::{Exception, Id, Kind, Prefab};
use crate::gui::context::{Intent, PaneContext};
use crate::gui::jobs::Job;
use crate::gui::theme;
use crate::project::check_assets_again;

const MOST_LISTED: usize = 200;

#[derive(Default)]
pub struct ProblemList {
    pub whole_project: bool,
    /// By revision, and by what is checked: one asset, or with none the whole project.
    report: Job<(u64, Option<Id>), Report>,
    /// Whichever of an asset's and the whole project's is not on show, so that going back to it is free.
    set_aside: Job<(u64, Option<Id>), Report>,
    shows_project: bool,
    cache: CheckCache,
}

impl ProblemList {
    pub fn found(&self) -> &[Problem] {
        self.report.value().map_or(&[], |report| &report.problems)
    }

    /// Starts a check if the report is out of date.
    pub fn update(&mut self, cx: &PaneContext<'_>, open: Option<&Id>) {
        let only = if self.whole_project {
            None
        } else {
            open.cloned()
        };
        if self.shows_project != only.is_none() {
            self.shows_project = only.is_none();
            std::mem::swap(&mut self.report, &mut self.set_aside);
        }
        let key = (cx.workspace.revision(), only.clone());
        self.report.request(cx.jobs, key, || {
            let (library, cache) = (cx.library().clone(), self.cache.clone());
            let broken = cx.workspace.project().broken_files().to_vec();
            move |progress| {
                let subjects: Vec<Id> = match only {
                    Some(id) => vec![id],
                    None => library.assets().map(|(id, _)| id).collect(),
                };
                let mut report = Report {
                    pools: Vec::new(),
                    problems: broken.iter().map(Problem::unreadable).collect(),
                };
                report.merge(check_assets_again(
                    &library,
                    &subjects,
                    CheckScope::Pools,
                    &cache,
                    progress,
                ));
                Ok(report)
            }
        });
    }

    /// The page's title, with the number of problems, in the colour of the worst.
    pub fn title(&self, ui: &Ui) -> RichText {
        let report = self.report.value();
        let Some(report) = report.filter(|report| !report.problems.is_empty()) else {
            return RichText::new("Problems");
        };
        let colours = theme::colours(ui);
        let colour = if report.count(Severity::Error) > 0 {
            colours.error
        } else {
            colours.warning
        };
        RichText::new(format!("Problems ({})", report.problems.len())).color(colour)
    }

    pub fn show(&self, ui: &mut Ui, cx: &mut PaneContext<'_>, open: Option<&Id>) {
        if let Some(progress) = self.report.progress() {
            ui.weak(format!("Checking… {:.0}%", progress * 100.0));
        }
        let Some(report) = self.report.value() else {
            return;
        };
        if let Some(error) = self.report.error() {
            ui.colored_label(theme::colours(ui).error, error.to_string());
        } else if report.problems.is_empty() {
            ui.colored_label(theme::colours(ui).good, "No problems.");
        }
        for problem in report.problems.iter().take(MOST_LISTED) {
            ui.horizontal(|ui| problem_row(ui, cx, problem, open));
        }
        if report.problems.len() > MOST_LISTED {
            ui.weak(format!("And {} more.", report.problems.len() - MOST_LISTED));
        }
        for pool in &report.pools {
            ui.weak(format!("{pool}."));
        }
    }
}

fn problem_row(ui: &mut Ui, cx: &mut PaneContext<'_>, problem: &Problem, open: Option<&Id>) {
    let Problem {
        subject,
        file,
        fault,
    } = problem;
    let colours = theme::colours(ui);
    match fault.rule.severity() {
        Severity::Error => ui.colored_label(colours.error, "✖ error"),
        Severity::Warning => ui.colored_label(colours.warning, "⚠ warning"),
    };
    let text = if subject.is_some() && subject.as_ref() == open {
        fault.to_string()
    } else {
        format!("{}: {fault}", file.display())
    };
    let Some(id) = subject else {
        ui.add(Label::new(text).wrap().selectable(true));
        return;
    };
    waiver_button(ui, cx, id, fault);
    if let Some(run) = &fault.run {
        let response = ui
            .small_button("▶ Watch")
            .accessible_name(format!("Watch: {}", fault.message))
            .on_hover_text("Play back the run that gets stuck");
        if response.clicked() {
            cx.queue(Intent::Watch(run.clone()));
        }
    }
    if let Some(example) = &fault.example {
        let response = ui
            .small_button("Show")
            .accessible_name(format!("Show: {}", fault.message))
            .on_hover_text("Open this roll as a map, to look at or play");
        if response.clicked() {
            cx.queue(Intent::OpenMap(
                format!("{}, as rolled", id.name),
                example.level.clone(),
            ));
        }
    }
    if ui.add(Button::selectable(false, &text).wrap()).clicked() {
        cx.queue(Intent::Open(id.clone(), fault.at()));
    }
}

/// Offers to mark a fault as deliberate, if it is one that a prefab may waive.
fn waiver_button(ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id, fault: &Fault) {
    if id.kind == Kind::Prefab
        && let Some(rule) = fault.rule.waiver()
        && let Some(prefab) = cx.library().find::<Prefab>(&id.name)
    {
        let response = ui
            .small_button("It is meant")
            .accessible_name(format!("Allow: {}", fault.message))
            .on_hover_text("Mark this as a deliberate exception in the file");
        if response.clicked() {
            let mut prefab = Prefab::clone(prefab);
            prefab.allow.push(Exception {
                rule,
                at: fault.at(),
                reason: String::new(),
            });
            cx.commit(id, "Mark as deliberate", prefab);
        }
    }
}
