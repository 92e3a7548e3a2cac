//! What a survey's bot made of it: wins and losses, and each quarter's danger against its reward.

use egui::{Align2, Frame, Grid, Panel, Ui};
use egui_plot::{PlotPoint, Points, Text};

use super::Findings;
use super::figures::Figures;
use super::widgets::{
    cause_row, fixed_plot, nearest_to_click, replay_button, scrolling_page, seed_link,
};
use crate::content::{Id, Kind, Metric, PlayMetric};
use crate::gui::context::{Intent, PaneContext};
use crate::gui::panes::section;
use crate::gui::theme;
use crate::survey::{Cause, Distribution, QuarterReport, Row, Verdict};

/// How many of the most dangerous quarters are named on the plot.
const NAMED_QUARTERS: usize = 4;

/// How often the bot won, and what it lost to.
pub fn report(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    findings: &Findings,
    baseline: Option<&Figures>,
) {
    let Some(runs) = &findings.report.runs else {
        ui.weak("Choose a bot and run the survey to have each seed played.");
        return;
    };
    scrolling_page(ui, |ui| {
        ui.strong(format!("The bot {runs}."));
        if let Some(old) = baseline.and_then(|baseline| baseline.runs.as_ref()) {
            ui.weak(format!("In the baseline it {old}."));
        }
        for metric in [
            Metric::Play(PlayMetric::Turns),
            Metric::Play(PlayMetric::Damage),
            Metric::Play(PlayMetric::Waves),
        ] {
            if let Some(spread) = findings.report.spread(metric)
                && spread.most > 0.0
            {
                ui.label(describe_spread(spread));
            }
        }
        let timeouts = Cause {
            cause: "Timed out".to_owned(),
            count: runs.timeouts,
            seeds: timed_out_seeds(&findings.rows).take(5).collect(),
        };
        section(ui, "Runs not won, by cause");
        let causes = runs.losses.iter().chain([&timeouts]);
        for cause in causes.filter(|cause| cause.count > 0) {
            cause_row(ui, cause, |ui, seed| {
                seed_link(ui, cx, seed);
                replay_button(ui, cx, &findings.survey, seed);
            });
        }
    });
}

fn describe_spread(spread: &Distribution) -> String {
    format!(
        "{}: {} at the median, from {} to {}.",
        spread.metric.variant().label,
        Metric::show(spread.median),
        Metric::show(spread.least),
        Metric::show(spread.most)
    )
}

fn timed_out_seeds(rows: &[Row]) -> impl Iterator<Item = u64> {
    rows.iter()
        .filter(|row| {
            row.played
                .as_ref()
                .is_some_and(|played| played.verdict == Verdict::Timeout)
        })
        .map(|row| row.seed)
}

/// A garrison's quarters as a table and a plot. A click on either opens that quarter.
pub fn quarters(ui: &mut Ui, cx: &mut PaneContext<'_>, findings: &Findings) {
    let quarters = &findings.report.quarters;
    if findings.report.runs.is_none() {
        ui.weak(
            "Danger is the health that a bot loses to a quarter, so it takes a survey with a bot.",
        );
    }
    let mut clicked_in_table = None;
    Panel::left("quarters")
        .exact_size(330.0)
        .frame(Frame::NONE)
        .show(ui, |ui| {
            scrolling_page(ui, |ui| clicked_in_table = quarter_table(ui, quarters));
        });
    let clicked_in_plot = quarter_plot(ui, quarters);
    if let Some(quarter) = clicked_in_table.or(clicked_in_plot) {
        cx.queue(Intent::Open(Id::new(Kind::Prefab, &quarter.name), None));
    }
}

/// Gives the quarter that was clicked.
fn quarter_table<'a>(ui: &mut Ui, quarters: &'a [QuarterReport]) -> Option<&'a QuarterReport> {
    let mut clicked = None;
    Grid::new("quarters").striped(true).show(ui, |ui| {
        for title in ["Quarter", "Drawn", "Danger", "Deaths", "Reward"] {
            ui.strong(title);
        }
        for quarter in quarters {
            ui.end_row();
            if ui.link(&quarter.name).clicked() {
                clicked.get_or_insert(quarter);
            }
            ui.label(quarter.drawn.to_string());
            ui.label(Metric::show(quarter.danger));
            ui.label(format!("{:.0}%", quarter.deaths * 100.0));
            ui.label(Metric::show(quarter.reward));
        }
    });
    clicked
}

/// Gives the quarter nearest to a click.
fn quarter_plot<'a>(ui: &mut Ui, quarters: &'a [QuarterReport]) -> Option<&'a QuarterReport> {
    let point_colour = theme::colours(ui).accent;
    let text_colour = ui.visuals().text_color();
    let shown = fixed_plot("quarters")
        .x_axis_label("Reward: caches and relays")
        .y_axis_label("Danger")
        .show(ui, |plot| {
            for quarter in quarters {
                let point = Points::new(&quarter.name, [quarter.reward, quarter.danger]);
                plot.points(point.color(point_colour).radius(3.5));
            }
            for quarter in quarters.iter().take(NAMED_QUARTERS) {
                let at = PlotPoint::new(quarter.reward, quarter.danger);
                let text = Text::new(&quarter.name, at, format!("  {}", quarter.name));
                plot.text(text.anchor(Align2::LEFT_TOP).color(text_colour));
            }
        });
    let points = quarters
        .iter()
        .map(|quarter| (quarter, [quarter.reward, quarter.danger]));
    nearest_to_click(&shown, points)
}
