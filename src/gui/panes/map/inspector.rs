//! A preset's parameters, with live figures above them.

use std::ops::RangeInclusive;

use egui::{Button, RichText, ScrollArea, Ui};

use super::{MapPane, garrison};
use crate::content::field::Choice;
use crate::content::{Layout, Preset, Region, ShapeMetric};
use crate::edit::Painter;
use crate::generate::Blueprint;
use crate::gui::command::Command;
use crate::gui::context::PaneContext;
use crate::gui::forms::{Form, choice_row, preset_values};
use crate::gui::panes::section;
use crate::gui::source::Source;
use crate::gui::theme;
use crate::level::measure;

/// Rejection rates are taken over as many seeds as come to this many cells, within these bounds.
const SAMPLE_CELLS: usize = 400_000;
const SAMPLE_SEEDS: RangeInclusive<usize> = 2..=40;
/// The fields of a preset that come under "Rules".
const RULE_SET_KEYS: [&str; 7] = [
    "crawl", "garrison", "horde", "waves", "mist", "plane", "tower",
];
const FIGURES_PER_ROW: usize = 3;

impl MapPane {
    pub fn inspector(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        source: &Source,
        painter: &mut Painter,
    ) {
        let Ok(blueprint) = source.blueprint(cx.library()) else {
            return;
        };
        if self.is_steering
            && let Some(edited) = source.id().zip(blueprint.preset.map.region())
        {
            return self.inspect_kept(ui, cx, edited, painter);
        }
        self.figures(ui);
        let Some(id) = source.id() else {
            section(ui, "Exported map");
            ui.label(format!(
                "Made from \"{}\" with seed {}. It can be played and exported as it is.",
                blueprint.name, cx.seed
            ));
            cx.button(
                ui,
                Command::OpenAsLevel,
                Button::new("Touch it up as a Level"),
            );
            return;
        };
        let mut preset = Preset::clone(&blueprint.preset);
        let mut changed = None;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(ui.available_width() - 6.0);
            changed = self.layout_form(ui, cx, &blueprint, &mut preset.map);
            changed = rules_and_place_form(ui, cx, &mut preset).or(changed);
            if preset_values(ui, cx, id, &mut preset.values) {
                changed = Some("Values");
            }
            ui.add_space(6.0);
            cx.button(
                ui,
                Command::OpenAsLevel,
                Button::new("Touch this map up as a Level"),
            );
        });
        if let Some(label) = changed {
            cx.edit(id, label, preset);
        }
    }

    /// The parameters of this kind of map. Says what was changed, if anything was.
    fn layout_form(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        blueprint: &Blueprint,
        layout: &mut Layout,
    ) -> Option<&'static str> {
        let level = self.preview.value().map(|preview| &*preview.level);
        let mut changed = match layout {
            Layout::Garrison(garrison) => {
                let pool = self.pool.of(cx, garrison);
                garrison::positions(ui, cx, garrison, pool, level)
            }
            Layout::Dungeon(dungeon) => self.dungeon.form(ui, cx, dungeon, level),
            _ => None,
        };
        section(ui, layout.variant().label);
        if let Some(parameters) = layout.payload() {
            changed = Form::show(ui, cx, parameters, |_| true).or(changed);
        }
        match layout {
            Layout::Region(region) => self.rejection_rates(ui, cx, blueprint, region),
            Layout::Garrison(garrison) => {
                let pool = self.pool.of(cx, garrison);
                garrison::pool(ui, cx, garrison, pool);
            }
            Layout::Arena(arena) => {
                let is_edited = !arena.raised.is_empty() || !arena.razed.is_empty();
                if is_edited && ui.button("Forget the hand-edited pillars").clicked() {
                    arena.raised.clear();
                    arena.razed.clear();
                    changed = Some("Forget pillars");
                }
            }
            _ => {}
        }
        changed
    }

    /// Every metric of the map on show.
    fn figures(&self, ui: &mut Ui) {
        ui.add_space(4.0);
        let figures = self.preview.value().map(|preview| preview.figures);
        for (row, metrics) in ShapeMetric::ALL.chunks(FIGURES_PER_ROW).enumerate() {
            ui.columns(FIGURES_PER_ROW, |columns| {
                for (column, &metric) in metrics.iter().enumerate() {
                    let value = figures.map(|figures| figures[row * FIGURES_PER_ROW + column]);
                    figure(&mut columns[column], metric, value);
                }
            });
        }
        ui.separator();
    }

    /// How often each of a region's constraints rejects a first try.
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
        self.rejections
            .request(cx.jobs, cx.workspace.revision(), || {
                let blueprint = blueprint.clone();
                move |progress| blueprint.rejection_rates(0..seeds as u64, progress)
            });
        let Some(rates) = self.rejections.value() else {
            return;
        };
        for (constraint, &rate) in region.constraints.iter().zip(rates) {
            let text = format!(
                "{} rejects {:.0}% of {seeds} first tries.",
                constraint.metric.variant().label,
                rate * 100.0
            );
            if rate > 0.5 {
                ui.colored_label(theme::colours(ui).warning, text);
            } else {
                ui.weak(text);
            }
        }
    }
}

/// The parameters that every kind of map has. Says what was changed, if anything was.
fn rules_and_place_form(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    preset: &mut Preset,
) -> Option<&'static str> {
    section(ui, "Rules");
    let rules_change = Form::show(ui, cx, preset, |field| RULE_SET_KEYS.contains(&field.key));
    section(ui, "Place");
    let place_change = Form::show(ui, cx, preset, |field| {
        !RULE_SET_KEYS.contains(&field.key) && field.key != "map"
    });
    if choice_row(ui, "Made as", &mut preset.map) {
        return Some("Kind of map");
    }
    place_change.or(rules_change)
}

/// A metric's value, once it is known, over its name.
fn figure(ui: &mut Ui, metric: ShapeMetric, value: Option<f64>) {
    let text = match (metric, value) {
        (_, None) => "…".to_owned(),
        (ShapeMetric::Openness, Some(share)) => format!("{:.1}%", share * 100.0),
        (_, Some(value)) => measure::show(metric, value),
    };
    let name = metric.variant().label.to_lowercase();
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.label(RichText::new(text).size(16.0).strong())
        .on_hover_text(metric.variant().help);
    ui.label(RichText::new(name).size(11.0).weak())
        .on_hover_text(metric.variant().help);
}
