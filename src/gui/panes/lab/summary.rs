//! A survey as text: its metrics, its outliers and its failures.

use egui::{Grid, Ui};

use super::Findings;
use super::figures::Figures;
use super::widgets::{cause_row, scrolling_page, seed_link};
use crate::content::Metric;
use crate::gui::context::PaneContext;
use crate::gui::theme;
use crate::survey::Distribution;

/// The spread of each metric, and how it has moved since the baseline.
pub fn metrics(ui: &mut Ui, findings: &Findings, baseline: Option<&Figures>) {
    scrolling_page(ui, |ui| {
        if let Some(runs) = &findings.report.runs {
            ui.strong(format!("The bot {runs}."));
        }
        Grid::new("summary")
            .striped(true)
            .min_col_width(64.0)
            .show(ui, |ui| metric_rows(ui, findings, baseline));
    });
}

fn metric_rows(ui: &mut Ui, findings: &Findings, baseline: Option<&Figures>) {
    for title in ["Metric", "Mean", "Least", "Median", "Most"] {
        ui.strong(title);
    }
    if baseline.is_some() {
        ui.strong("Since the baseline");
    }
    for spread in findings.informative_distributions() {
        ui.end_row();
        ui.label(spread.metric.variant().label)
            .on_hover_text(spread.metric.variant().help);
        for value in [spread.mean, spread.least, spread.median, spread.most] {
            ui.label(Metric::show(value));
        }
        if let Some(old) = baseline.and_then(|baseline| baseline.spread(spread.metric)) {
            change_label(ui, old, spread);
        }
    }
}

fn change_label(ui: &mut Ui, old: &Distribution, new: &Distribution) {
    if old.differs_from(new) {
        let direction = if new.mean > old.mean { "up" } else { "down" };
        let text = format!("{direction} from {}", Metric::show(old.mean));
        ui.colored_label(theme::colours(ui).accent, text);
    } else if old.mean == new.mean {
        ui.weak("the same");
    } else {
        ui.weak("within chance");
    }
}

pub fn outliers(ui: &mut Ui, cx: &mut PaneContext<'_>, findings: &Findings) {
    scrolling_page(ui, |ui| {
        ui.weak("Seeds more than three standard deviations from the mean, the farthest first.");
        for spread in findings.informative_distributions() {
            if spread.outliers.is_empty() {
                continue;
            }
            ui.horizontal_wrapped(|ui| {
                ui.strong(format!(
                    "{} (mean {})",
                    spread.metric.variant().label,
                    Metric::show(spread.mean)
                ));
                for &(seed, value) in &spread.outliers {
                    seed_link(ui, cx, seed);
                    ui.weak(format!("has {}", Metric::show(value)));
                }
            });
        }
    });
}

pub fn failures(ui: &mut Ui, cx: &mut PaneContext<'_>, findings: &Findings) {
    if findings.report.failures.is_empty() {
        let text = format!("None of the {} seeds failed.", findings.rows.len());
        ui.colored_label(theme::colours(ui).good, text);
    }
    scrolling_page(ui, |ui| {
        for cause in &findings.report.failures {
            cause_row(ui, cause, |ui, seed| seed_link(ui, cx, seed));
        }
    });
}
