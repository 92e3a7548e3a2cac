//! What a survey's bot made of it: wins and losses, and each quarter's danger against its reward.

use egui::{Align2, Grid, Ui};
use egui_plot::{PlotPoint, Points, Text};

use super::charts::{clicked, plot};
use super::tables::{cause_row, page};
use super::{Findings, replay_button, seed_link};
use crate::content::field::Choice;
use crate::content::{Id, Kind};
use crate::gui::context::{Intent, PaneContext};
use crate::gui::panes::section;
use crate::gui::theme;
use crate::survey::{Cause, Gauge, Verdict};

/// How many of the most dangerous quarters are named on the plot.
const NAMED: usize = 4;

pub fn report(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    findings: &Findings,
    baseline: Option<&Findings>,
) {
    let Some(runs) = &findings.report.runs else {
        return drop(ui.weak("Choose a bot and run the survey to have each seed played."));
    };
    page(ui, |ui| {
        ui.strong(format!("The bot {runs}."));
        baseline
            .and_then(|it| it.report.runs.as_ref())
            .inspect(|old| _ = ui.weak(format!("In the baseline it {old}.")));
        for spread in [Gauge::Turns, Gauge::Damage, Gauge::Waves]
            .into_iter()
            .filter_map(|gauge| findings.report.spread(gauge))
            .filter(|it| it.most > 0.0)
        {
            let [median, least, most] = [spread.median, spread.least, spread.most].map(Gauge::show);
            ui.label(format!(
                "{}: {median} at the median, from {least} to {most}.",
                spread.gauge.variant().label
            ));
        }
        let late = findings.rows.iter().filter(|row| {
            row.played
                .as_ref()
                .is_some_and(|it| it.verdict == Verdict::Timeout)
        });
        let timeouts = Cause {
            cause: "Timed out".to_owned(),
            count: runs.timeouts,
            seeds: late.map(|row| row.seed).take(5).collect(),
        };
        section(ui, "Runs not won, by cause");
        for cause in runs
            .losses
            .iter()
            .chain([&timeouts])
            .filter(|cause| cause.count > 0)
        {
            cause_row(ui, cause, |ui, seed| {
                seed_link(ui, cx, seed);
                replay_button(ui, cx, &findings.survey, seed);
            });
        }
    });
}

pub fn quarters(ui: &mut Ui, cx: &mut PaneContext<'_>, findings: &Findings) {
    let (quarters, mut opened) = (&findings.report.quarters, None);
    if findings.report.runs.is_none() {
        ui.weak(
            "Danger is the health that a bot loses to a quarter, so it takes a survey with a bot.",
        );
    }
    egui::Panel::left("quarters")
        .exact_size(330.0)
        .frame(egui::Frame::NONE)
        .show(ui, |ui| {
            page(ui, |ui| {
                Grid::new("quarters").striped(true).show(ui, |ui| {
                    ["Quarter", "Drawn", "Danger", "Deaths", "Reward"]
                        .into_iter()
                        .for_each(|title| _ = ui.strong(title));
                    for quarter in quarters {
                        ui.end_row();
                        opened =
                            opened.or(ui.link(&quarter.name).clicked().then_some(&quarter.name));
                        let figures = [
                            quarter.drawn.to_string(),
                            Gauge::show(quarter.danger),
                            format!("{:.0}%", quarter.deaths * 100.0),
                            Gauge::show(quarter.reward),
                        ];
                        figures.into_iter().for_each(|figure| _ = ui.label(figure));
                    }
                });
            })
        });
    let (places, colours) = (
        || quarters.iter().map(|it| (&it.name, [it.reward, it.danger])),
        (theme::colours(ui).accent, ui.visuals().text_color()),
    );
    let shown = plot("quarters")
        .x_axis_label("Reward: caches and relays")
        .y_axis_label("Danger")
        .show(ui, |plot| {
            places().for_each(|(name, at)| {
                plot.points(Points::new(name, at).color(colours.0).radius(3.5))
            });
            places().take(NAMED).for_each(|(name, [x, y])| {
                plot.text(
                    Text::new(name, PlotPoint::new(x, y), format!("  {name}"))
                        .anchor(Align2::LEFT_TOP)
                        .color(colours.1),
                )
            });
        });
    if let Some(name) = opened.or(clicked(&shown, places())) {
        cx.ask(Intent::Open(Id::new(Kind::Prefab, name), None));
    }
}
