//! A survey's histogram and scatter. A click on either opens the nearest seed.

use egui::{Color32, Role, Ui, WidgetInfo};
use egui_plot::{Bar, BarChart, Legend, Points};

use super::Findings;
use super::figures::Figures;
use super::widgets::{fixed_plot, metric_box, nearest_to_click};
use crate::content::Metric;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::theme;

const BINS: f64 = 30.0;

/// The metrics of the scatter. The histogram shares `x`.
#[derive(Clone, Copy)]
pub struct Axes {
    pub x: Metric,
    pub y: Metric,
}

/// One survey on a chart.
struct Series<'a> {
    name: &'static str,
    figures: &'a Figures,
    colour: Color32,
}

/// The baseline comes first, so that it is drawn underneath.
fn all_series<'a>(
    ui: &Ui,
    findings: &'a Findings,
    baseline: Option<&'a Figures>,
) -> Vec<Series<'a>> {
    let mut series = Vec::new();
    if let Some(baseline) = baseline {
        series.push(Series {
            name: "baseline",
            figures: baseline,
            colour: theme::SELECTION,
        });
    }
    series.push(Series {
        name: "this survey",
        figures: &findings.figures,
        colour: theme::colours(ui).accent,
    });
    series
}

/// How a histogram divides a metric's values.
struct Bins {
    metric: Metric,
    /// The middle of the first bin.
    least: f64,
    width: f64,
}

impl Bins {
    /// Bins that cover every series. They are of a whole width if the survey's values are whole.
    fn covering(series: &[Series<'_>], findings: &Findings, metric: Metric) -> Self {
        let mut least = f64::MAX;
        let mut most = f64::MIN;
        for series in series {
            if let Some(spread) = series.figures.spread(metric) {
                least = least.min(spread.least);
                most = most.max(spread.most);
            }
        }
        let exact_width = (most - least) / BINS;
        let is_whole = findings
            .figures
            .values(metric)
            .all(|(_, value)| value.fract() == 0.0);
        let width = if is_whole {
            exact_width.ceil().max(1.0)
        } else {
            exact_width.max(1e-6)
        };
        Self {
            metric,
            least,
            width,
        }
    }

    /// The percentage of a survey's seeds in each bin that has any.
    fn bars(&self, figures: &Figures) -> Vec<Bar> {
        let mut percentages = [0.0_f64; BINS as usize + 2];
        for (_, value) in figures.values(self.metric) {
            let bin = ((value - self.least) / self.width).round() as usize;
            percentages[bin] += 100.0 / figures.seeds.len() as f64;
        }
        percentages
            .into_iter()
            .enumerate()
            .filter(|&(_, percentage)| percentage > 0.0)
            .map(|(bin, percentage)| {
                let middle = self.least + bin as f64 * self.width;
                Bar::new(middle, percentage).width(self.width * 0.9)
            })
            .collect()
    }
}

pub fn histogram(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    findings: &Findings,
    baseline: Option<&Figures>,
    metric: &mut Metric,
) {
    ui.horizontal(|ui| {
        metric_box(ui, "Metric", metric, findings.survey.metrics());
        ui.weak("Percent of seeds at each value. Click to open a seed of that value.");
    });
    let all_series = all_series(ui, findings, baseline);
    let bins = Bins::covering(&all_series, findings, *metric);
    let shown = fixed_plot("histogram")
        .legend(Legend::default())
        .show(ui, |plot| {
            for series in &all_series {
                let bars = bins.bars(series.figures);
                plot.bar_chart(BarChart::new(series.name, bars).color(series.colour));
            }
        });
    shown
        .response
        .widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Histogram plot"));
    let along_axis = findings
        .figures
        .values(*metric)
        .map(|(seed, value)| (seed, [value, 0.0]));
    if let Some(seed) = nearest_to_click(&shown, along_axis) {
        cx.queue(Intent::SetSeed(seed));
    }
}

pub fn scatter(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    findings: &Findings,
    baseline: Option<&Figures>,
    axes: &mut Axes,
) {
    ui.horizontal(|ui| {
        metric_box(ui, "Up", &mut axes.y, findings.survey.metrics());
        ui.label("against");
        metric_box(ui, "Across", &mut axes.x, findings.survey.metrics());
        ui.weak("Click a point to open its seed.");
    });
    let all_series = all_series(ui, findings, baseline);
    let shown = fixed_plot("scatter")
        .legend(Legend::default())
        .x_axis_label(axes.x.variant().label)
        .show(ui, |plot| {
            for series in all_series {
                let points: Vec<_> = series
                    .figures
                    .points(axes.x, axes.y)
                    .map(|(_, point)| point)
                    .collect();
                let colour = series.colour.gamma_multiply(0.7);
                plot.points(Points::new(series.name, points).color(colour).radius(1.8));
            }
            let open_seed: Vec<_> = findings
                .figures
                .points(axes.x, axes.y)
                .filter(|&(seed, _)| seed == cx.seed)
                .map(|(_, point)| point)
                .collect();
            plot.points(
                Points::new("open seed", open_seed)
                    .color(theme::FAULT)
                    .radius(5.0)
                    .filled(false),
            );
        });
    shown
        .response
        .widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Scatter plot"));
    if let Some(seed) = nearest_to_click(&shown, findings.figures.points(axes.x, axes.y)) {
        cx.queue(Intent::SetSeed(seed));
    }
}
