//! The row of controls above the map.

use egui::{Button, DragValue, Slider, Ui};

use super::{MapPane, comparison};
use crate::content::{Horde, Layout, Preset, Region};
use crate::draw::OverlayKind;
use crate::generate::stages;
use crate::gui::command::Command;
use crate::gui::context::PaneContext;
use crate::gui::panes::{overlay_menu, view_buttons};
use crate::gui::source::Source;

impl MapPane {
    pub(super) fn toolbar(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        source: &Source,
        preset: &Preset,
    ) {
        let offered = match preset.map {
            Layout::Arena(_) => OverlayKind::ARENA,
            Layout::Garrison(_) => OverlayKind::GARRISON,
            Layout::Region(_) | Layout::Dungeon(_) | Layout::Level(_) | Layout::World(_) => {
                OverlayKind::REGION
            }
            Layout::Siege(_) => {
                view_buttons(ui, cx);
                return;
            }
        };
        overlay_menu(ui, &mut self.overlays, offered);
        view_buttons(ui, cx);
        ui.toggle_value(&mut self.players_view, "Player's view")
            .on_hover_text("The map as the player would first see it");
        let is_region = preset.map.region().is_some() && source.id().is_some();
        let title = if is_region {
            "Paint and keep"
        } else {
            "Select"
        };
        cx.tool_button(
            ui,
            Command::Steer,
            Button::selectable(self.is_steering, title),
        );
        if let Some(horde) = &preset.horde {
            self.wave_spinner(ui, horde);
        }
        if source.id().is_none() {
            return;
        }
        comparison::menu(ui, cx.library(), &mut self.comparison);
        match &preset.map {
            Layout::Arena(_) => {
                ui.toggle_value(&mut self.editing_pillars, "Edit pillars")
                    .on_hover_text("Click a cell to raise or raze a pillar");
            }
            Layout::Region(region) => self.pass_slider(ui, region),
            _ => {}
        }
    }

    fn wave_spinner(&mut self, ui: &mut Ui, horde: &Horde) {
        let label = ui.label("Wave");
        let mut wave = self.wave.unwrap_or(horde.first_wave);
        let spinner = ui
            .add(DragValue::new(&mut wave).range(1..=999).speed(0.05))
            .labelled_by(label.id)
            .on_hover_text("The wave that is shown, and that play starts at");
        if spinner.changed() {
            self.wave = Some(wave);
        }
    }

    fn pass_slider(&mut self, ui: &mut Ui, region: &Region) {
        let stages = stages(&region.passes);
        let mut shown = self.passes_shown.unwrap_or(stages.len()).min(stages.len());
        ui.spacing_mut().slider_width = 110.0;
        // A slider does not wrap by itself.
        if ui.available_size_before_wrap().x < ui.spacing().slider_width {
            ui.end_row();
        }
        ui.add(Slider::new(&mut shown, 0..=stages.len()).show_value(false))
            .accessible_name("Passes shown")
            .on_hover_text("Scrub through the passes");
        self.passes_shown = (shown < stages.len()).then_some(shown);
        ui.label(match self.passes_shown {
            None => "all passes".to_owned(),
            Some(0) => "before any pass".to_owned(),
            Some(shown) => format!("{shown}: {}", stages[shown - 1].label),
        });
    }
}
