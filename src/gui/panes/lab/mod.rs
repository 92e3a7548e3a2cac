//! The dock's Survey and Tune pages: a preset over many seeds.

mod charts;
mod figures;
mod heat;
mod runs;
mod search;
mod summary;
mod sweep;
mod table;
mod task;
mod tune;
mod widgets;

use std::sync::Arc;

use egui::{ComboBox, DragValue, Ui};

use self::charts::Axes;
use self::figures::{Figures, baseline_file};
use self::heat::HeatView;
use self::table::SeedTable;
use self::task::LabTask;
use self::tune::Tuner;
use crate::content::field::Choice;
use crate::content::{ContentMetric, Id, Metric, ShapeMetric};
use crate::generate::Blueprint;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::theme;
use crate::survey::{BotStyle, Distribution, Playtest, Report, Row, Survey};
use crate::words::counted;

/// A finished survey.
#[derive(Clone)]
struct Findings {
    survey: Survey,
    rows: Arc<Vec<Row>>,
    report: Report,
    figures: Arc<Figures>,
    /// The workspace's revision when it began.
    revision: u64,
}

impl Findings {
    /// Leaves out the metrics that are zero on every seed, and a lone map's count of places.
    fn informative_distributions(&self) -> impl Iterator<Item = &Distribution> {
        self.report.spreads.iter().filter(|spread| {
            let is_lone_map =
                spread.metric == Metric::Content(ContentMetric::Places) && spread.most == 1.0;
            spread.most > 0.0 && !is_lone_map
        })
    }

    fn failure_count(&self) -> usize {
        self.report.failures.iter().map(|cause| cause.count).sum()
    }
}

/// A way of looking at a survey. The name of each is the title of its button.
#[derive(Clone, Copy, Debug, PartialEq)]
enum SurveyView {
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

impl SurveyView {
    const ALL: [Self; 9] = [
        Self::Summary,
        Self::Histogram,
        Self::Scatter,
        Self::Table,
        Self::Outliers,
        Self::Failures,
        Self::Runs,
        Self::Quarters,
        Self::Heat,
    ];

    fn is_offered(self, blueprint: &Blueprint, findings: Option<&Findings>) -> bool {
        match self {
            Self::Quarters => findings.is_some_and(|findings| !findings.report.quarters.is_empty()),
            Self::Heat => blueprint.preset.world().is_none(),
            _ => true,
        }
    }

    fn title(self, findings: Option<&Findings>) -> String {
        let failed = findings.map_or(0, Findings::failure_count);
        if self == Self::Failures && failed > 0 {
            format!("Failures ({failed})")
        } else {
            format!("{self:?}")
        }
    }
}

/// One preset's surveys and tuning.
pub struct Lab {
    first_seed: u64,
    seed_count: u64,
    bot: Option<BotStyle>,
    findings: LabTask<Findings>,
    /// An earlier survey, which later ones are shown beside.
    baseline: Option<Arc<Figures>>,
    /// The baseline of an earlier start has been looked for.
    is_restored: bool,
    view: SurveyView,
    axes: Axes,
    table: SeedTable,
    heat: HeatView,
    tuner: Tuner,
}

impl Default for Lab {
    fn default() -> Self {
        Self {
            first_seed: 0,
            seed_count: 1000,
            bot: None,
            findings: LabTask::default(),
            baseline: None,
            is_restored: false,
            view: SurveyView::Summary,
            axes: Axes {
                x: Metric::Shape(ShapeMetric::Openness),
                y: Metric::Shape(ShapeMetric::PathLength),
            },
            table: SeedTable::default(),
            heat: HeatView::default(),
            tuner: Tuner::default(),
        }
    }
}

impl Lab {
    /// The dock's Tune page.
    pub fn tune(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id) {
        if let Ok(blueprint) = Blueprint::of(cx.library(), id) {
            self.tuner.show(ui, cx, id, &blueprint);
        }
    }

    /// The dock's Survey page.
    pub fn survey(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id) {
        let Ok(blueprint) = Blueprint::of(cx.library(), id) else {
            return;
        };
        ui.horizontal_wrapped(|ui| {
            self.survey_controls(ui, cx, &blueprint);
            self.baseline_controls(ui, cx, id);
        });
        let findings = self.findings.value();
        ui.horizontal_wrapped(|ui| {
            for view in SurveyView::ALL {
                if view.is_offered(&blueprint, findings) {
                    ui.selectable_value(&mut self.view, view, view.title(findings));
                }
            }
        });
        let baseline = self.baseline.as_deref();
        match (self.view, findings) {
            (SurveyView::Heat, _) => {
                self.heat
                    .show(ui, cx, &blueprint, self.bot.unwrap_or_default())
            }
            (_, None) => {
                ui.weak(
                    "Run a survey to see what this preset makes over many seeds. \
                     With a bot, each seed is played too.",
                );
            }
            (SurveyView::Summary, Some(findings)) => summary::metrics(ui, findings, baseline),
            (SurveyView::Histogram, Some(findings)) => {
                charts::histogram(ui, cx, findings, baseline, &mut self.axes.x)
            }
            (SurveyView::Scatter, Some(findings)) => {
                charts::scatter(ui, cx, findings, baseline, &mut self.axes)
            }
            (SurveyView::Table, Some(findings)) => self.table.show(ui, cx, findings),
            (SurveyView::Outliers, Some(findings)) => summary::outliers(ui, cx, findings),
            (SurveyView::Failures, Some(findings)) => summary::failures(ui, cx, findings),
            (SurveyView::Runs, Some(findings)) => runs::report(ui, cx, findings, baseline),
            (SurveyView::Quarters, Some(findings)) => runs::quarters(ui, cx, findings),
        }
    }

    fn survey_controls(&mut self, ui: &mut Ui, cx: &PaneContext<'_>, blueprint: &Blueprint) {
        let count = DragValue::new(&mut self.seed_count)
            .range(1..=100_000)
            .speed(5)
            .suffix(" seeds");
        ui.add(count).accessible_name("How many seeds");
        let first = DragValue::new(&mut self.first_seed)
            .range(0..=u32::MAX)
            .prefix("from ");
        ui.add(first).accessible_name("First seed");
        bot_box(ui, &mut self.bot);
        let seeds = self.first_seed..self.first_seed + self.seed_count;
        let revision = cx.workspace.revision();
        self.findings.controls(ui, cx, "Run the survey", || {
            let survey = survey_of(blueprint, self.bot);
            move |progress| {
                survey.rows(seeds, progress).map(|rows| {
                    let report = Report::of(&rows);
                    Findings {
                        figures: Figures::of(&rows, &report).into(),
                        report,
                        survey,
                        rows: rows.into(),
                        revision,
                    }
                })
            }
        });
    }

    fn baseline_controls(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id) {
        if !std::mem::replace(&mut self.is_restored, true)
            && let Some(file) = baseline_file(cx, id)
        {
            match figures::load(&file) {
                Ok(stored) => self.baseline = stored.map(Arc::new),
                Err(error) => cx.queue(Intent::Note(error.to_string())),
            }
        }
        let (findings, mut chosen) = (self.findings.value(), None);
        if let Some(findings) = findings
            && ui
                .button("Keep as baseline")
                .on_hover_text("Later surveys are shown beside this one")
                .clicked()
        {
            chosen = Some(Some(findings.figures.clone()));
        }
        if let Some(baseline) = &self.baseline
            && ui
                .button("Drop the baseline")
                .on_hover_text(format!("It has {}", counted(baseline.seeds.len(), "seed")))
                .clicked()
        {
            chosen = Some(None);
        }
        if let Some(baseline) = chosen {
            if let Some(file) = baseline_file(cx, id)
                && let Err(error) = figures::store(&file, baseline.as_deref())
            {
                cx.queue(Intent::Fail(error));
            }
            self.baseline = baseline;
        }
        if findings.is_some_and(|findings| findings.revision != cx.workspace.revision()) {
            ui.colored_label(theme::colours(ui).warning, "Edited since this survey.");
        }
    }
}

fn survey_of(blueprint: &Blueprint, bot: Option<BotStyle>) -> Survey {
    Survey {
        blueprint: blueprint.clone(),
        playtest: bot.map(|style| Playtest::new(style, None, &blueprint.preset)),
    }
}

/// A drop-down list of the bots that can play each seed.
fn bot_box(ui: &mut Ui, chosen: &mut Option<BotStyle>) {
    let offered = [
        None,
        Some(BotStyle::Careful),
        Some(BotStyle::Explorer),
        Some(BotStyle::Rusher),
    ];
    let title = |bot: Option<BotStyle>| bot.map_or("No bot", |style| style.variant().label);
    let menu = ComboBox::from_id_salt("bot")
        .selected_text(title(*chosen))
        .width(84.0)
        .show_ui(ui, |ui| {
            for bot in offered {
                let help = bot.map_or("Only measures the maps.", |style| style.variant().help);
                ui.selectable_value(chosen, bot, title(bot))
                    .on_hover_text(help);
            }
        });
    menu.response.accessible_name("Bot");
}
