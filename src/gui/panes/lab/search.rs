//! Tuning to targets: ranges of metrics in, and proposed values out.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, DragValue, PopupCloseBehavior, ScrollArea, Ui};

use super::survey_of;
use super::task::LabTask;
use super::widgets::metric_box;
use crate::content::{Id, Metric, PlayMetric, Preset, ShapeMetric, field};
use crate::error::Result;
use crate::generate::Blueprint;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::theme;
use crate::survey::{BotStyle, Parameter, Target, Tuned, Tuning, ValueChange};

pub struct TargetSearch {
    targets: Vec<Target>,
    /// The keys of the parameters that may move. With none, any may.
    vary: Vec<String>,
    tuned: LabTask<Tuned>,
}

impl Default for TargetSearch {
    fn default() -> Self {
        Self {
            targets: vec![default_target(Metric::Play(PlayMetric::WinRate))],
            vary: Vec::new(),
            tuned: LabTask::default(),
        }
    }
}

impl TargetSearch {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        id: &Id,
        blueprint: &Blueprint,
        bot: BotStyle,
        parameters: &[Parameter],
    ) {
        self.target_rows(ui);
        self.vary
            .retain(|key| parameters.iter().any(|parameter| parameter.key == *key));
        ui.horizontal_wrapped(|ui| {
            if ui.button("+ Add a target").clicked() {
                self.targets
                    .push(default_target(Metric::Shape(ShapeMetric::Openness)));
            }
            self.parameter_menu(ui, parameters);
            self.tuned.controls(ui, cx, "Search for values", || {
                let tuning = Tuning {
                    survey: survey_of(blueprint, Some(bot)),
                    targets: self.targets.clone(),
                    vary: self.vary.clone(),
                };
                move |progress| tuning.search(progress)
            });
        });
        if let Some(tuned) = self.tuned.value() {
            show_proposal(ui, cx, id, &blueprint.preset, parameters, tuned);
        }
    }

    fn target_rows(&mut self, ui: &mut Ui) {
        let can_remove = self.targets.len() > 1;
        let mut number = 0;
        self.targets.retain_mut(|target| {
            number += 1;
            let mut removed = false;
            ui.push_id(number, |ui| {
                ui.horizontal(|ui| {
                    edit_target(ui, target);
                    removed = ui
                        .add_enabled(can_remove, Button::new("✖").frame(false))
                        .accessible_name("Remove the target")
                        .clicked();
                });
            });
            !removed
        });
    }

    fn parameter_menu(&mut self, ui: &mut Ui, parameters: &[Parameter]) {
        let title = if self.vary.is_empty() {
            "Parameters that may move: any ⏷".to_owned()
        } else {
            format!("Parameters that may move: {} ⏷", self.vary.len())
        };
        let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        MenuButton::new(title).config(config).ui(ui, |ui| {
            ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                for parameter in parameters {
                    let mut may_move = self.vary.contains(&parameter.key);
                    let checkbox = ui
                        .checkbox(&mut may_move, &parameter.key)
                        .on_hover_text(parameter.label);
                    if checkbox.changed() {
                        self.vary.retain(|key| *key != parameter.key);
                        if may_move {
                            self.vary.push(parameter.key.clone());
                        }
                    }
                }
            });
        });
    }
}

fn default_target(metric: Metric) -> Target {
    let (least, most) = match metric {
        Metric::Play(PlayMetric::WinRate) => (0.55, 0.65),
        Metric::Shape(ShapeMetric::Openness) => (0.30, 0.34),
        Metric::Play(PlayMetric::TimeoutRate) => (0.0, 0.01),
        _ => (10.0, 20.0),
    };
    Target {
        metric,
        least,
        most,
    }
}

/// A target's metric and the two ends of its range.
fn edit_target(ui: &mut Ui, target: &mut Target) {
    let mut metric = target.metric;
    metric_box(ui, "Target metric", &mut metric, Metric::all());
    if metric != target.metric {
        *target = default_target(metric);
    }
    let (scale, unit) = if metric.is_rate() {
        (100.0, "%")
    } else {
        (1.0, "")
    };
    for (prefix, end) in [("from ", &mut target.least), ("to ", &mut target.most)] {
        let mut shown = *end * scale;
        let value = DragValue::new(&mut shown)
            .range(0.0..=1e7)
            .speed(if metric == Metric::Shape(ShapeMetric::Openness) {
                0.002
            } else {
                0.2
            })
            .max_decimals(3)
            .prefix(prefix)
            .suffix(unit);
        let name = format!("Target {}", prefix.trim());
        if ui.add(value).accessible_name(name).changed() {
            *end = (shown * 1000.0).round() / 1000.0 / scale;
        }
    }
    target.most = target.most.max(target.least);
}

/// What the search found, and the button that applies it.
fn show_proposal(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    id: &Id,
    preset: &Preset,
    parameters: &[Parameter],
    tuned: &Tuned,
) {
    let (colour, apply_label) = if tuned.is_met() {
        (theme::colours(ui).good, "Apply these values")
    } else {
        (theme::colours(ui).warning, "Apply the nearest values")
    };
    for finding in tuned.findings() {
        ui.colored_label(colour, finding);
    }
    for ValueChange { key, old, new } in &tuned.changes {
        ui.label(format!("{key}: from {old} to {new}"));
    }
    let is_applied = |change: &ValueChange| {
        parameters.iter().any(|parameter| {
            parameter.key == change.key && change.new.parse() == Ok(parameter.value)
        })
    };
    if tuned.changes.iter().all(is_applied) {
        ui.weak("The preset has these values.");
        return;
    }
    let apply = ui.button(apply_label).on_hover_text("As one undo step");
    if apply.clicked() {
        match with_tuned_values(preset.clone(), tuned) {
            Ok(preset) => cx.commit(id, "Tune", preset),
            Err(error) => cx.queue(Intent::Fail(error)),
        }
    }
}

/// Sets the values by key, so that other edits made during the search are kept.
fn with_tuned_values(mut preset: Preset, tuned: &Tuned) -> Result<Preset> {
    for change in &tuned.changes {
        field::set(&mut preset, &change.key, &change.new)?;
    }
    Ok(preset)
}
