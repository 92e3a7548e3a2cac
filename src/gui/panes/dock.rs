//! The strip under the canvas: problems, the gallery, waves, history and the log.

use egui::{Button, RichText, ScrollArea, Ui};

use crate::check::{CheckScope, Problem, Report, Severity};
use crate::content::{Exception, Id, Kind, Prefab};
use crate::gui::context::{Intent, PaneContext};
use crate::gui::jobs::Job;
use crate::gui::tab::{Pane, Tab};
use crate::gui::theme;
use crate::project::check_assets;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Problems,
    Gallery,
    Survey,
    Tune,
    Encounters,
    Waves,
    Timeline,
    Sweep,
    History,
    Log,
}

#[derive(Default)]
pub struct Dock {
    page: Option<Page>,
    whole_project: bool,
    /// By revision, and by what is checked: one thing, or with none the whole project.
    report: Job<(u64, Option<Id>), Report>,
    log: Vec<String>,
    encounters: super::encounters::EncounterBuilder,
}

impl Dock {
    pub fn note(&mut self, text: String) {
        self.log.push(text);
    }

    pub fn turn_to(&mut self, page: Page) {
        self.page = Some(page);
    }

    /// Whether the page on show needs more room than a list does.
    pub fn is_tall(&self, open: Option<&Id>) -> bool {
        matches!(self.page, Some(Page::Survey | Page::Tune))
            && open.is_some_and(|id| id.kind == Kind::Preset)
    }

    pub fn latest(&self) -> &str {
        self.log.last().map_or("Press F1 for help.", String::as_str)
    }

    pub fn problems(&self) -> &[Problem] {
        self.report.value().map_or(&[], |report| &report.problems)
    }

    fn check(&mut self, cx: &PaneContext<'_>, open: Option<&Id>) {
        let only = open.filter(|_| !self.whole_project).cloned();
        self.report
            .want(cx.jobs, (cx.workspace.revision(), only.clone()), || {
                let (library, broken) = (
                    cx.library().clone(),
                    cx.workspace.project().broken_files().to_vec(),
                );
                move |_| {
                    let subjects: Vec<Id> = only.map_or_else(
                        || library.assets().map(|(id, _)| id).collect(),
                        |id| vec![id],
                    );
                    let mut report = Report {
                        pools: Vec::new(),
                        problems: broken.iter().map(Problem::unreadable).collect(),
                    };
                    report.merge(check_assets(&library, &subjects, CheckScope::Pools));
                    Ok(report)
                }
            });
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, tab: Option<&mut Tab>) {
        let id = tab.as_ref().and_then(|tab| tab.source.id().cloned());
        self.check(cx, id.as_ref());
        let (lab, map) = tab.map_or(
            (None, None),
            |Tab {
                 source, pane, lab, ..
             }| {
                (
                    Some(lab),
                    if let Pane::Map(pane) = pane {
                        Some((pane, &*source))
                    } else {
                        None
                    },
                )
            },
        );
        let is_preset = id.as_ref().is_some_and(|id| id.kind == Kind::Preset);
        let has_waves = map.as_ref().is_some_and(|(pane, _)| pane.has_waves());
        let case = map.as_ref().and_then(|(pane, _)| pane.siege_case());
        let plane = id
            .as_ref()
            .filter(|id| id.kind == Kind::Preset)
            .and_then(|id| {
                cx.library()
                    .find::<crate::content::Preset>(&id.name)?
                    .plane
                    .as_ref()
            });
        let pages = [
            (Page::Problems, true),
            (Page::Gallery, map.is_some() && id.is_some()),
            (Page::Survey, is_preset),
            (Page::Tune, is_preset),
            (Page::Encounters, plane.is_some()),
            (Page::Waves, has_waves),
            (
                Page::Timeline,
                map.as_ref().is_some_and(|(pane, _)| pane.has_timeline()),
            ),
            (Page::Sweep, case.is_some()),
            (Page::History, id.is_some()),
            (Page::Log, true),
        ];
        // Until the designer chooses, a map with shaped waves shows them.
        let wanted = self.page.unwrap_or(Page::Timeline);
        let page = if pages.contains(&(wanted, true)) {
            wanted
        } else {
            Page::Problems
        };
        ui.add_space(3.0);
        ui.horizontal(|ui| {
            for (other, _) in pages.into_iter().filter(|&(_, offered)| offered) {
                let title = match (other, self.report.value()) {
                    (Page::Problems, Some(report)) if !report.problems.is_empty() => {
                        let colours = theme::colours(ui);
                        RichText::new(format!("Problems ({})", report.problems.len())).color(
                            if report.count(Severity::Error) > 0 {
                                colours.error
                            } else {
                                colours.warning
                            },
                        )
                    }
                    _ => RichText::new(format!("{other:?}")),
                };
                if ui.selectable_label(page == other, title).clicked() {
                    self.page = Some(other);
                }
            }
            if page == Page::Problems {
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    ui.checkbox(&mut self.whole_project, "Whole project")
                });
            }
        });
        let list = ScrollArea::vertical()
            .id_salt(page as u8)
            .auto_shrink(false)
            .min_scrolled_height(0.0);
        match (page, map, id) {
            (Page::Gallery, Some((pane, source)), _) => pane.gallery(ui, cx, source),
            (Page::Waves, Some((pane, _)), _) => pane.waves(ui),
            (Page::Timeline, Some((pane, _)), _) => pane.timeline(ui),
            (Page::Sweep, Some((pane, _)), _) => {
                case.iter().for_each(|case| pane.siege.sweep(ui, cx, case))
            }
            (Page::History, _, Some(id)) => {
                _ = list
                    .stick_to_bottom(true)
                    .show(ui, |ui| history(ui, cx, &id))
            }
            (Page::Encounters, ..) => {
                _ = list.show(ui, |ui| {
                    plane.inspect(|plane| self.encounters.show(ui, cx, plane))
                })
            }
            (Page::Survey, _, Some(id)) => lab.into_iter().for_each(|lab| lab.survey(ui, cx, &id)),
            (Page::Tune, _, Some(id)) => lab.into_iter().for_each(|lab| lab.tune(ui, cx, &id)),
            (Page::Log, ..) => {
                _ = list
                    .stick_to_bottom(true)
                    .show(ui, |ui| self.log.iter().for_each(|line| _ = ui.label(line)))
            }
            (_, _, id) => _ = list.show(ui, |ui| self.list_problems(ui, cx, id.as_ref())),
        }
    }

    fn list_problems(&self, ui: &mut Ui, cx: &mut PaneContext<'_>, open: Option<&Id>) {
        const LISTED: usize = 200;
        let Some(report) = self.report.value() else {
            return;
        };
        if let Some(error) = self.report.error() {
            ui.colored_label(theme::colours(ui).error, error.to_string());
        } else if report.problems.is_empty() {
            ui.colored_label(theme::colours(ui).good, "No problems.");
        }
        report
            .problems
            .iter()
            .take(LISTED)
            .for_each(|problem| _ = ui.horizontal(|ui| problem_row(ui, cx, problem, open)));
        if report.problems.len() > LISTED {
            ui.weak(format!("And {} more.", report.problems.len() - LISTED));
        }
        report
            .pools
            .iter()
            .for_each(|pool| _ = ui.weak(format!("{pool}.")));
    }
}

fn problem_row(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    Problem {
        subject,
        file,
        fault,
    }: &Problem,
    open: Option<&Id>,
) {
    let colours = theme::colours(ui);
    match fault.rule.severity() {
        Severity::Error => ui.colored_label(colours.error, "✖ error"),
        Severity::Warning => ui.colored_label(colours.warning, "⚠ warning"),
    };
    let prefab = subject
        .as_ref()
        .filter(|id| id.kind == Kind::Prefab)
        .and_then(|id| Some((id, cx.library().find::<Prefab>(&id.name)?)));
    if let (Some(rule), Some((id, prefab))) = (fault.rule.waiver(), prefab) {
        let meant = ui
            .small_button("It is meant")
            .accessible_name(format!("Allow: {}", fault.message));
        if meant
            .on_hover_text("Mark this as a deliberate exception in the file")
            .clicked()
        {
            let mut prefab = Prefab::clone(prefab);
            prefab.allow.push(Exception {
                rule,
                at: fault.at(),
                reason: String::new(),
            });
            cx.commit(id, "Mark as deliberate", prefab);
        }
    }
    let text = if subject.is_some() && subject.as_ref() == open {
        fault.to_string()
    } else {
        format!("{}: {fault}", file.display())
    };
    match subject {
        Some(id) if ui.add(Button::selectable(false, &text).wrap()).clicked() => {
            cx.ask(Intent::Open(id.clone(), fault.at()))
        }
        Some(_) => {}
        None => _ = ui.add(egui::Label::new(text).wrap().selectable(true)),
    }
}

fn history(ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id) {
    let Some(history) = cx.workspace.history(id) else {
        ui.weak("No edits yet.");
        return;
    };
    ui.horizontal_wrapped(|ui| {
        for (step, label) in history.labels().enumerate() {
            let text = RichText::new(format!("{step}. {label}"));
            if ui
                .selectable_label(
                    step == history.cursor(),
                    if step > history.cursor() {
                        text.weak()
                    } else {
                        text
                    },
                )
                .clicked()
            {
                cx.ask(Intent::Seek(id.clone(), step));
            }
        }
    });
}
