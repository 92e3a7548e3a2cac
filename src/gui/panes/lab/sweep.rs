//! A plot of one metric against one parameter.

use std::ops::Range;

use egui::{DragValue, Ui};
use egui_plot::{Line, LineStyle, Points};

use super::survey_of;
use super::task::LabTask;
use super::widgets::{fixed_plot, metric_box};
use crate::content::Metric;
use crate::generate::Blueprint;
use crate::gui::context::PaneContext;
use crate::gui::picker::name_box;
use crate::gui::theme;
use crate::survey::{BotStyle, Distribution, Parameter, sweep};

const SEEDS: Range<u64> = 0..60;

#[derive(Default)]
pub struct ParameterSweep {
    /// None until the page is first shown.
    range: Option<ParameterRange>,
    metric: Metric,
    curve: LabTask<Curve>,
}

impl ParameterSweep {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &PaneContext<'_>,
        blueprint: &Blueprint,
        bot: BotStyle,
        parameters: &[Parameter],
    ) {
        let chosen = match &self.range {
            Some(range) => parameters
                .iter()
                .find(|parameter| parameter.key == range.key),
            None => parameters
                .iter()
                .find(|parameter| parameter.key.contains('.')),
        };
        let Some(parameter) = chosen.or(parameters.first()) else {
            return;
        };
        // An edit may have taken the chosen parameter away.
        self.range.take_if(|range| range.key != parameter.key);
        let range = self
            .range
            .get_or_insert_with(|| ParameterRange::around(parameter));
        ui.horizontal_wrapped(|ui| {
            metric_box(ui, "Metric", &mut self.metric, Metric::all());
            ui.label("against");
            range.edit(ui, parameters);
            self.curve.controls(ui, cx, "Run the sweep", || {
                let parameter = parameter.clone();
                let ends = (range.least, range.most);
                let metric = self.metric;
                let survey = survey_of(blueprint, metric.needs_bot().then_some(bot));
                move |progress| {
                    let samples = sweep(&survey, &parameter, ends, metric, SEEDS, progress)?;
                    Ok(Curve {
                        key: parameter.key,
                        metric,
                        samples,
                    })
                }
            });
        });
        if let Some(curve) = self.curve.value() {
            ui.weak(curve.caption());
            curve.plot(ui);
        }
    }
}

/// The parameter that is swept, and between which values.
struct ParameterRange {
    key: String,
    least: f64,
    most: f64,
}

impl ParameterRange {
    /// From half of a parameter's value to half as much again, as far as its span allows.
    fn around(parameter: &Parameter) -> Self {
        Self {
            key: parameter.key.clone(),
            least: parameter
                .span
                .least
                .max(parameter.value / 2.0)
                .min(parameter.value),
            most: (parameter.value.abs() * 1.5)
                .max(parameter.span.least + 1.0)
                .min(parameter.span.most),
        }
    }

    fn edit(&mut self, ui: &mut Ui, parameters: &[Parameter]) {
        let keys = parameters.iter().map(|parameter| parameter.key.as_str());
        if name_box(ui, "Parameter", &mut self.key, keys, 170.0)
            && let Some(parameter) = parameters
                .iter()
                .find(|parameter| parameter.key == self.key)
        {
            *self = Self::around(parameter);
        }
        for (prefix, end) in [("from ", &mut self.least), ("to ", &mut self.most)] {
            ui.add(
                DragValue::new(end)
                    .speed(0.01)
                    .max_decimals(3)
                    .prefix(prefix),
            )
            .accessible_name(format!("Sweep {}", prefix.trim()));
        }
    }
}

/// A finished sweep.
struct Curve {
    key: String,
    metric: Metric,
    /// Each value of the parameter, with the metric's spread there unless every seed failed.
    samples: Vec<(f64, Option<Distribution>)>,
}

impl Curve {
    fn caption(&self) -> String {
        let failing: Vec<String> = self
            .samples
            .iter()
            .filter(|(_, spread)| spread.is_none())
            .map(|(value, _)| value.to_string())
            .collect();
        let mut caption = format!("The mean of {} seeds at each value.", SEEDS.end);
        if !failing.is_empty() {
            caption += &format!(" Every seed fails at {}.", failing.join(", "));
        }
        caption
    }

    fn points(&self, statistic: fn(&Distribution) -> f64) -> Vec<[f64; 2]> {
        self.samples
            .iter()
            .filter_map(|(value, spread)| Some([*value, statistic(spread.as_ref()?)]))
            .collect()
    }

    fn plot(&self, ui: &mut Ui) {
        let colour = theme::colours(ui).accent;
        fixed_plot("sweep")
            .x_axis_label(&self.key)
            .y_axis_label(self.metric.variant().label)
            .show(ui, |plot| {
                if !self.metric.is_rate() {
                    let least = Line::new("least", self.points(|spread| spread.least));
                    let most = Line::new("most", self.points(|spread| spread.most));
                    for line in [least, most] {
                        let faint = line.color(colour.gamma_multiply(0.5));
                        plot.line(faint.style(LineStyle::dashed_loose()));
                    }
                }
                let means = self.points(|spread| spread.mean);
                plot.line(Line::new("mean", means.clone()).color(colour).width(2.0));
                plot.points(Points::new("mean", means).color(colour).radius(3.0));
            });
    }
}
