//! A preset's parameters, with live figures above them.

use egui::{RichText, Ui};

use super::{MapPane, garrison};
use crate::content::field::Choice;
use crate::content::{Layout, Metric, Preset, Region};
use crate::generate::Blueprint;
use crate::gui::command::Command;
use crate::gui::context::PaneContext;
use crate::gui::forms::Form;
use crate::gui::panes::section;
use crate::gui::tab::Source;
use crate::gui::theme;
use crate::level::measure::show;

/// Rejection rates are taken over as many seeds as come to this many cells, within these bounds.
const SAMPLE_CELLS: usize = 400_000;
const SAMPLE_SEEDS: std::ops::RangeInclusive<usize> = 2..=40;

impl MapPane {
    pub fn inspector(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, source: &Source) {
        self.figures(ui);
        let Ok(blueprint) = source.blueprint(cx.library()) else {
            return;
        };
        let Some(id) = source.id() else {
            section(ui, "Exported map");
            ui.label(format!(
                "Made from \"{}\" with seed {}. It can be played and exported as it is.",
                blueprint.name, cx.seed
            ));
            cx.button(
                ui,
                Command::OpenAsLevel,
                egui::Button::new("Touch it up as a Level"),
            );
            return;
        };
        let mut preset = Preset::clone(&blueprint.preset);
        let mut changed = None;
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.set_max_width(ui.available_width() - 6.0);
                if let Layout::Garrison(layout) = &mut preset.map {
                    changed = garrison::positions(
                        ui,
                        cx,
                        layout,
                        self.preview.value().map(|preview| &*preview.level),
                    );
                }
                section(ui, preset.map.variant().label);
                changed = preset
                    .map
                    .payload()
                    .and_then(|layout| Form::show(ui, cx, layout, |_| true))
                    .or(changed);
                match &mut preset.map {
                    Layout::Region(region) => self.rejection_rates(ui, cx, &blueprint, region),
                    Layout::Garrison(layout) => garrison::pool(ui, cx, layout),
                    Layout::Arena(arena)
                        if arena.raised.len() + arena.razed.len() > 0
                            && ui.button("Forget the hand-edited pillars").clicked() =>
                    {
                        (arena.raised, arena.razed, changed) =
                            (Vec::new(), Vec::new(), Some("Forget pillars"));
                    }
                    _ => {}
                }
                let is_rule_set = |key: &str| {
                    [
                        "crawl", "garrison", "horde", "waves", "mist", "plane", "tower",
                    ]
                    .contains(&key)
                };
                section(ui, "Rules");
                changed =
                    Form::show(ui, cx, &mut preset, |field| is_rule_set(field.key)).or(changed);
                section(ui, "Place");
                changed = Form::show(ui, cx, &mut preset, |field| {
                    !is_rule_set(field.key) && field.key != "map"
                })
                .or(changed);
                crate::gui::forms::choice_row(ui, "Made as", &mut preset.map)
                    .then(|| changed = Some("Kind of map"));
                ui.add_space(6.0);
                cx.button(
                    ui,
                    Command::OpenAsLevel,
                    egui::Button::new("Touch this map up as a Level"),
                );
            });
        if let Some(label) = changed {
            cx.edit(id, label, preset);
        }
    }

    fn figures(&self, ui: &mut Ui) {
        ui.add_space(4.0);
        let figures = self.preview.value().map(|preview| preview.figures);
        for (row, metrics) in Metric::ALL.chunks(3).enumerate() {
            ui.columns(3, |columns| {
                for (column, (ui, &metric)) in columns.iter_mut().zip(metrics).enumerate() {
                    let value = figures.map(|figures| figures[row * 3 + column]);
                    let text = value.map_or("…".to_owned(), |value| {
                        if metric == Metric::Openness {
                            format!("{:.1}%", value * 100.0)
                        } else {
                            show(metric, value)
                        }
                    });
                    ui.spacing_mut().item_spacing.y = 0.0;
                    ui.label(RichText::new(text).size(16.0).strong())
                        .on_hover_text(metric.variant().help);
                    ui.label(
                        RichText::new(metric.variant().label.to_lowercase())
                            .size(11.0)
                            .weak(),
                    )
                    .on_hover_text(metric.variant().help);
                }
            });
        }
        ui.separator();
    }

    fn rejection_rates(
        &mut self,
        ui: &mut Ui,
        cx: &PaneContext<'_>,
        blueprint: &Blueprint,
        region: &Region,
    ) {
        if region.constraints.is_empty() {
            return;
        }
        let seeds =
            (SAMPLE_CELLS / region.size().area()).clamp(*SAMPLE_SEEDS.start(), *SAMPLE_SEEDS.end());
        self.rejections.want(cx.jobs, cx.workspace.revision(), || {
            let blueprint = blueprint.clone();
            move |progress| blueprint.rejection_rates(0..seeds as u64, progress)
        });
        for (constraint, rate) in region
            .constraints
            .iter()
            .zip(self.rejections.value().into_iter().flatten())
        {
            let text = format!(
                "{} rejects {:.0}% of {seeds} first tries.",
                constraint.metric.variant().label,
                rate * 100.0
            );
            if *rate > 0.5 {
                ui.colored_label(theme::colours(ui).warning, text)
            } else {
                ui.weak(text)
            };
        }
    }
}
