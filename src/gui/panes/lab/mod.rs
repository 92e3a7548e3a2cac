//! The dock's Survey and Tune pages: a preset over many seeds.

mod charts;
mod heat;
mod runs;
mod tables;
mod tune;

use egui::{Button, ComboBox, DragValue, ProgressBar, Ui};

use crate::content::Id;
use crate::content::field::Choice;
use crate::error::Result;
use crate::generate::Blueprint;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::jobs::Task;
use crate::gui::theme;
use crate::progress::Progress;
use crate::survey::{Gauge, Playtest, Report, Row, Style, Survey};

/// Slow work that the designer starts and may cancel, and its last result.
struct LabTask<T> {
    task: Option<Task<T>>,
    result: Option<Result<T>>,
}

impl<T> Default for LabTask<T> {
    fn default() -> Self {
        Self {
            task: None,
            result: None,
        }
    }
}

impl<T: Send + 'static> LabTask<T> {
    /// Shows the button that starts it, or else its progress and the button that cancels it.
    fn control<W>(
        &mut self,
        ui: &mut Ui,
        cx: &PaneContext<'_>,
        verb: &str,
        prepare: impl FnOnce() -> W,
    ) where
        W: FnOnce(&Progress) -> Result<T> + Send + 'static,
    {
        if let Some(result) = self.task.as_ref().and_then(Task::finished) {
            (self.task, self.result) = (None, Some(result));
        }
        if let Some(progress) = self.task.as_ref().map(Task::progress) {
            self.task.take_if(|_| ui.button("Cancel").clicked());
            ui.add(
                ProgressBar::new(progress)
                    .desired_width(120.0)
                    .show_percentage(),
            );
            ui.ctx().request_repaint_after_secs(0.1);
        } else if ui.add(Button::new(verb).selected(true)).clicked() {
            self.task = Some(cx.jobs.spawn(prepare()));
        }
        if let Some(Err(error)) = &self.result {
            ui.colored_label(theme::colours(ui).error, error.to_string());
        }
    }

    fn value(&self) -> Option<&T> {
        self.result.as_ref()?.as_ref().ok()
    }
}

/// A finished survey.
#[derive(Clone)]
struct Findings {
    survey: Survey,
    rows: std::sync::Arc<Vec<Row>>,
    report: Report,
    /// The workspace's revision when it began.
    revision: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Sheet {
    Summary,
    Histogram,
    Scatter,
    Table,
    Outliers,
    Failures,
    Runs,
    Quarters,
    Heat,
}

/// One preset's surveys and tuning.
pub struct Lab {
    seeds: (u64, u64),
    bot: Option<Style>,
    findings: LabTask<Findings>,
    baseline: Option<Findings>,
    sheet: Sheet,
    axes: [Gauge; 2],
    table: tables::Table,
    heat: heat::HeatSheet,
    tuner: tune::Tuner,
}

impl Default for Lab {
    fn default() -> Self {
        let (findings, table, heat, tuner) = Default::default();
        Self {
            seeds: (0, 1000),
            bot: None,
            findings,
            baseline: None,
            sheet: Sheet::Summary,
            axes: [Gauge::Openness, Gauge::PathLength],
            table,
            heat,
            tuner,
        }
    }
}

fn survey_of(blueprint: &Blueprint, bot: Option<Style>) -> Survey {
    Survey {
        blueprint: blueprint.clone(),
        playtest: bot.map(|style| Playtest::new(style, None, &blueprint.preset)),
    }
}

impl Lab {
    pub fn tune(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id) {
        Blueprint::of(cx.library(), id)
            .into_iter()
            .for_each(|blueprint| self.tuner.show(ui, cx, id, &blueprint));
    }

    pub fn survey(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id) {
        let Ok(blueprint) = Blueprint::of(cx.library(), id) else {
            return;
        };
        ui.horizontal_wrapped(|ui| self.controls(ui, cx, &blueprint));
        let findings = self.findings.value();
        let offered = [
            (Sheet::Summary, true),
            (Sheet::Histogram, true),
            (Sheet::Scatter, true),
            (Sheet::Table, true),
            (Sheet::Outliers, true),
            (Sheet::Failures, true),
            (Sheet::Runs, true),
            (
                Sheet::Quarters,
                findings.is_some_and(|it| !it.report.quarters.is_empty()),
            ),
            (Sheet::Heat, blueprint.preset.world().is_none()),
        ];
        ui.horizontal_wrapped(|ui| {
            for (sheet, _) in offered.into_iter().filter(|&(_, offered)| offered) {
                let failed = findings.map_or(0, |it| {
                    it.report.failures.iter().map(|cause| cause.count).sum()
                });
                let title = if sheet == Sheet::Failures && failed > 0 {
                    format!("Failures ({failed})")
                } else {
                    format!("{sheet:?}")
                };
                ui.selectable_value(&mut self.sheet, sheet, title);
            }
        });
        let baseline = self.baseline.as_ref();
        match (self.sheet, findings) {
            (Sheet::Heat, _) => self.heat.show(ui, cx, &blueprint, self.bot.unwrap_or_default()),
            (_, None) => {
                _ = ui.weak(
                    "Run a survey to see what this preset makes over many seeds. With a bot, each seed is played too.",
                )
            }
            (Sheet::Summary, Some(findings)) => tables::summary(ui, findings, baseline),
            (Sheet::Histogram, Some(findings)) => charts::histogram(ui, cx, findings, baseline, &mut self.axes[0]),
            (Sheet::Scatter, Some(findings)) => charts::scatter(ui, cx, findings, baseline, &mut self.axes),
            (Sheet::Table, Some(findings)) => self.table.show(ui, cx, findings),
            (Sheet::Outliers, Some(findings)) => tables::outliers(ui, cx, findings),
            (Sheet::Failures, Some(findings)) => tables::failures(ui, cx, findings),
            (Sheet::Runs, Some(findings)) => runs::report(ui, cx, findings, baseline),
            (Sheet::Quarters, Some(findings)) => runs::quarters(ui, cx, findings),
        }
    }

    fn controls(&mut self, ui: &mut Ui, cx: &PaneContext<'_>, blueprint: &Blueprint) {
        ui.add(
            DragValue::new(&mut self.seeds.1)
                .range(1..=100_000)
                .speed(5)
                .suffix(" seeds"),
        )
        .accessible_name("How many seeds");
        ui.add(
            DragValue::new(&mut self.seeds.0)
                .range(0..=u32::MAX)
                .prefix("from "),
        )
        .accessible_name("First seed");
        let title = |bot: Option<Style>| bot.map_or("No bot", |style| style.variant().label);
        let menu = ComboBox::from_id_salt("bot")
            .selected_text(title(self.bot))
            .width(84.0)
            .show_ui(ui, |ui| {
                for bot in [
                    None,
                    Some(Style::Careful),
                    Some(Style::Explorer),
                    Some(Style::Rusher),
                ] {
                    ui.selectable_value(&mut self.bot, bot, title(bot))
                        .on_hover_text(
                            bot.map_or("Only measures the maps.", |it| it.variant().help),
                        );
                }
            });
        menu.response.accessible_name("Bot");
        let (seeds, revision) = (
            self.seeds.0..self.seeds.0 + self.seeds.1,
            cx.workspace.revision(),
        );
        self.findings.control(ui, cx, "Run the survey", || {
            let survey = survey_of(blueprint, self.bot);
            move |progress| {
                survey.rows(seeds, progress).map(|rows| Findings {
                    report: Report::of(&rows),
                    survey,
                    rows: rows.into(),
                    revision,
                })
            }
        });
        let Some(findings) = self.findings.value() else {
            return;
        };
        if ui
            .button("Keep as baseline")
            .on_hover_text("Later surveys are shown beside this one")
            .clicked()
        {
            self.baseline = Some(findings.clone());
        }
        self.baseline
            .take_if(|_| ui.button("Drop the baseline").clicked());
        if findings.revision != revision {
            ui.colored_label(theme::colours(ui).warning, "Edited since this survey.");
        }
    }
}

/// A seed that opens when it is clicked.
fn seed_link(ui: &mut Ui, cx: &mut PaneContext<'_>, seed: u64) {
    if ui
        .add(Button::selectable(cx.seed == seed, seed.to_string()).small())
        .accessible_name(format!("Open seed {seed}"))
        .clicked()
    {
        cx.ask(Intent::SetSeed(seed));
    }
}

/// Opens a bot's run on a seed as it was surveyed, whatever has been edited since.
fn replay_button(ui: &mut Ui, cx: &mut PaneContext<'_>, survey: &Survey, seed: u64) {
    if survey.playtest.is_some()
        && ui
            .small_button("▶")
            .accessible_name(format!("Replay seed {seed}"))
            .on_hover_text("Open this run as a replay")
            .clicked()
    {
        cx.ask(Intent::Replay(Box::new(survey.clone()), seed));
    }
}

fn gauge_box(ui: &mut Ui, name: &str, gauge: &mut Gauge, offered: impl IntoIterator<Item = Gauge>) {
    let menu = ComboBox::from_id_salt(name)
        .selected_text(gauge.variant().label)
        .height(420.0)
        .show_ui(ui, |ui| {
            offered.into_iter().for_each(|it| {
                _ = ui
                    .selectable_value(gauge, it, it.variant().label)
                    .on_hover_text(it.variant().help)
            });
        });
    menu.response
        .accessible_name(name)
        .on_hover_text(gauge.variant().help);
}
