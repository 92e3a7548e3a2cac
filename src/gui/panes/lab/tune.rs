//! The Tune page: targets in and proposed values out, and a sweep of one parameter.

use std::rc::Rc;

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, DragValue, PopupCloseBehavior, Ui};
use egui_plot::{Line, LineStyle, Points};

use super::charts::plot;
use super::tables::page;
use super::{LabTask, gauge_box, survey_of};
use crate::content::field::{self, Choice};
use crate::content::{Id, Preset};
use crate::generate::Blueprint;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::forms::{choice_box, name_box};
use crate::gui::jobs::{Memo, Same};
use crate::gui::theme;
use crate::survey::{Gauge, Knob, Spread, Style, Target, Tuned, Tuning, sweep};

const SWEEP_SEEDS: std::ops::Range<u64> = 0..60;

/// The key and the metric of a sweep, and its points.
type Swept = (String, Gauge, Vec<(f64, Option<Spread>)>);

pub struct Tuner {
    knobs: Memo<Same<Preset>, Rc<[Knob]>>,
    sweeping: bool,
    bot: Style,
    targets: Vec<Target>,
    vary: Vec<String>,
    tuned: LabTask<Tuned>,
    /// The key that is swept, and its range.
    along: Option<(String, f64, f64)>,
    gauge: Gauge,
    swept: LabTask<Swept>,
}

impl Default for Tuner {
    fn default() -> Self {
        let (bot, vary, tuned, gauge, swept) = Default::default();
        Self {
            knobs: Memo::default(),
            sweeping: false,
            bot,
            targets: vec![usual_target(Gauge::WinRate)],
            vary,
            tuned,
            along: None,
            gauge,
            swept,
        }
    }
}

fn usual_target(gauge: Gauge) -> Target {
    let (least, most) = match gauge {
        Gauge::WinRate => (0.55, 0.65),
        Gauge::Openness => (0.30, 0.34),
        Gauge::TimeoutRate => (0.0, 0.01),
        _ => (10.0, 20.0),
    };
    Target { gauge, least, most }
}

impl Tuner {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id, blueprint: &Blueprint) {
        let knobs = self
            .knobs
            .get(Same(blueprint.preset.clone()), || {
                Knob::all(&blueprint.preset).into()
            })
            .clone();
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.sweeping, false, "Meet targets");
            ui.selectable_value(&mut self.sweeping, true, "Sweep a parameter");
            ui.separator();
            ui.weak("Metrics of play are measured by");
            choice_box(ui, "Bot", &mut self.bot, 84.0);
        });
        if self.sweeping {
            self.sweep(ui, cx, blueprint, &knobs)
        } else {
            page(ui, |ui| self.search(ui, cx, id, blueprint, &knobs))
        }
    }

    fn search(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        id: &Id,
        blueprint: &Blueprint,
        knobs: &[Knob],
    ) {
        let (count, mut number) = (self.targets.len(), 0);
        self.targets.retain_mut(|target| {
            number += 1;
            ui.push_id(number, |ui| {
                ui.horizontal(|ui| target_row(ui, target, count > 1)).inner
            })
            .inner
        });
        self.vary
            .retain(|key| knobs.iter().any(|knob| knob.key == *key));
        ui.horizontal_wrapped(|ui| {
            self.targets.extend(
                ui.button("+ Add a target")
                    .clicked()
                    .then(|| usual_target(Gauge::Openness)),
            );
            let title = if self.vary.is_empty() {
                "Parameters that may move: any ⏷".to_owned()
            } else {
                format!("Parameters that may move: {} ⏷", self.vary.len())
            };
            let menu = MenuButton::new(title)
                .config(MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside));
            menu.ui(ui, |ui| {
                egui::ScrollArea::vertical()
                    .max_height(320.0)
                    .show(ui, |ui| {
                        for knob in knobs {
                            let mut on = self.vary.contains(&knob.key);
                            if ui
                                .checkbox(&mut on, &knob.key)
                                .on_hover_text(knob.label)
                                .changed()
                            {
                                self.vary.retain(|key| *key != knob.key);
                                self.vary.extend(on.then(|| knob.key.clone()));
                            }
                        }
                    })
            });
            self.tuned.control(ui, cx, "Search for values", || {
                let tuning = Tuning {
                    survey: survey_of(blueprint, Some(self.bot)),
                    targets: self.targets.clone(),
                    vary: self.vary.clone(),
                };
                move |progress| tuning.search(progress)
            });
        });
        let Some(tuned) = self.tuned.value() else {
            return;
        };
        let colour = if tuned.is_met() {
            theme::colours(ui).good
        } else {
            theme::colours(ui).warning
        };
        tuned
            .findings()
            .into_iter()
            .for_each(|finding| _ = ui.colored_label(colour, finding));
        tuned
            .changes
            .iter()
            .for_each(|[key, old, new]| _ = ui.label(format!("{key}: from {old} to {new}")));
        let verb = if tuned.is_met() {
            "Apply these values"
        } else {
            "Apply the nearest values"
        };
        let is_applied = |[key, _, new]: &[String; 3]| {
            knobs
                .iter()
                .any(|knob| knob.key == *key && new.parse() == Ok(knob.value))
        };
        if tuned.changes.iter().all(is_applied) {
            ui.weak("The preset has these values.");
        } else if ui.button(verb).on_hover_text("As one undo step").clicked() {
            // By key, so that other edits made during the search are kept.
            let mut preset = Preset::clone(&blueprint.preset);
            match tuned
                .changes
                .iter()
                .try_for_each(|[key, _, new]| field::set(&mut preset, key, new))
            {
                Ok(()) => cx.commit(id, "Tune", preset),
                Err(error) => cx.ask(Intent::Fail(error)),
            }
        }
    }

    fn sweep(&mut self, ui: &mut Ui, cx: &PaneContext<'_>, blueprint: &Blueprint, knobs: &[Knob]) {
        let around = |knob: &Knob| {
            (
                knob.key.clone(),
                knob.span.least.max(knob.value / 2.0).min(knob.value),
                (knob.value.abs() * 1.5)
                    .max(knob.span.least + 1.0)
                    .min(knob.span.most),
            )
        };
        let chosen = knobs.iter().find(|knob| {
            self.along
                .as_ref()
                .map_or(knob.key.contains('.'), |along| along.0 == knob.key)
        });
        let Some(knob) = chosen.or(knobs.first()) else {
            return;
        };
        let (key, least, most) = self.along.get_or_insert_with(|| around(knob));
        ui.horizontal_wrapped(|ui| {
            gauge_box(ui, "Metric", &mut self.gauge, Gauge::all());
            ui.label("against");
            if name_box(
                ui,
                "Parameter",
                key,
                knobs.iter().map(|knob| &knob.key[..]),
                170.0,
            ) {
                knobs
                    .iter()
                    .find(|knob| knob.key == *key)
                    .map(around)
                    .into_iter()
                    .for_each(|range| (_, *least, *most) = range);
            }
            for (name, end) in [("from ", &mut *least), ("to ", &mut *most)] {
                ui.add(DragValue::new(end).speed(0.01).max_decimals(3).prefix(name))
                    .accessible_name(format!("Sweep {}", name.trim()));
            }
            self.swept.control(ui, cx, "Run the sweep", || {
                let (knob, range, gauge) = (knob.clone(), (*least, *most), self.gauge);
                let survey = survey_of(blueprint, gauge.needs_bot().then_some(self.bot));
                move |progress| {
                    Ok((
                        knob.key.clone(),
                        gauge,
                        sweep(&survey, &knob, range, gauge, SWEEP_SEEDS, progress)?,
                    ))
                }
            });
        });
        let Some((key, gauge, points)) = self.swept.value() else {
            return;
        };
        let line = |of: fn(&Spread) -> f64| {
            points
                .iter()
                .filter_map(|(value, spread)| Some([*value, of(spread.as_ref()?)]))
                .collect::<Vec<_>>()
        };
        let (colour, failing) = (
            theme::colours(ui).accent,
            points
                .iter()
                .filter(|point| point.1.is_none())
                .map(|point| point.0.to_string())
                .collect::<Vec<_>>(),
        );
        ui.weak(format!(
            "The mean of {} seeds at each value.{}",
            SWEEP_SEEDS.end,
            failing
                .first()
                .map(|_| format!(" Every seed fails at {}.", failing.join(", ")))
                .unwrap_or_default()
        ));
        plot("sweep")
            .x_axis_label(key)
            .y_axis_label(gauge.variant().label)
            .show(ui, |plot| {
                for (name, ends) in [("least", line(|it| it.least)), ("most", line(|it| it.most))]
                    .into_iter()
                    .filter(|_| !gauge.is_rate())
                {
                    plot.line(
                        Line::new(name, ends)
                            .color(colour.gamma_multiply(0.5))
                            .style(LineStyle::dashed_loose()),
                    );
                }
                plot.line(
                    Line::new("mean", line(|it| it.mean))
                        .color(colour)
                        .width(2.0),
                );
                plot.points(
                    Points::new("mean", line(|it| it.mean))
                        .color(colour)
                        .radius(3.0),
                );
            });
    }
}

/// Edits a target, and says whether it is kept.
fn target_row(ui: &mut Ui, target: &mut Target, may_go: bool) -> bool {
    let mut gauge = target.gauge;
    gauge_box(ui, "Target metric", &mut gauge, Gauge::all());
    if gauge != target.gauge {
        *target = usual_target(gauge);
    }
    let (scale, unit) = if gauge.is_rate() {
        (100.0, "%")
    } else {
        (1.0, "")
    };
    for (name, end) in [("from ", &mut target.least), ("to ", &mut target.most)] {
        let mut shown = *end * scale;
        let value = DragValue::new(&mut shown)
            .range(0.0..=1e7)
            .speed(if gauge == Gauge::Openness { 0.002 } else { 0.2 })
            .max_decimals(3)
            .prefix(name)
            .suffix(unit);
        if ui
            .add(value)
            .accessible_name(format!("Target {}", name.trim()))
            .changed()
        {
            *end = (shown * 1000.0).round() / 1000.0 / scale;
        }
    }
    target.most = target.most.max(target.least);
    !ui.add_enabled(may_go, Button::new("✖").frame(false))
        .accessible_name("Remove the target")
        .clicked()
}
