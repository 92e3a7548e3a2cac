//! The controls that the path dialog gains when it is for an export.

use egui::{Button, DragValue, Ui};

use crate::content::field::Choice;
use crate::draw::OverlayKind;
use crate::export::{Format, PictureOptions};
use crate::gui::forms::choice_box;
use crate::gui::widgets::overlay_menu;

/// A button for each format. Gives the one that was clicked.
pub fn format_buttons(ui: &mut Ui, current: Option<Format>) -> Option<Format> {
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for format in Format::ALL {
            let button = Button::selectable(current == Some(format), format.label());
            if ui.add(button).clicked() {
                clicked = Some(format);
            }
        }
    });
    clicked
}

pub fn seed_count(ui: &mut Ui, seeds: &mut u64) {
    ui.horizontal(|ui| {
        let count = DragValue::new(seeds)
            .range(1..=100_000)
            .speed(0.2)
            .prefix("seeds: ");
        ui.add(count).accessible_name("Seeds to export");
        ui.weak(if *seeds > 1 {
            "From the open seed on, each with its seed added to the name."
        } else {
            "Only the open seed."
        });
    });
}

/// How the map is drawn. What a format has no use for is disabled.
pub fn picture_options(ui: &mut Ui, options: &mut PictureOptions, format: Option<Format>) {
    let has_art = matches!(
        format,
        Some(Format::Png | Format::Tmx | Format::Tmj | Format::Ldtk)
    );
    ui.add_enabled_ui(has_art, |ui| {
        ui.horizontal(|ui| {
            choice_box(ui, "Style", &mut options.style, 80.0);
            let tile_size = DragValue::new(&mut options.tile_size)
                .range(1..=256)
                .suffix(" px a tile");
            ui.add(tile_size).accessible_name("Tile size");
            if format != Some(Format::Png) {
                ui.disable();
            }
            ui.checkbox(&mut options.legend, "Legend");
            overlay_menu(ui, &mut options.overlays, &OverlayKind::all());
        });
        ui.weak(summary(&options.overlays, format));
    });
}

fn summary(overlays: &[OverlayKind], format: Option<Format>) -> String {
    match format {
        Some(Format::Tmx | Format::Tmj) => {
            "Its tile sheet is written beside it, as NAME-tiles.png.".to_owned()
        }
        Some(Format::Png) if !overlays.is_empty() => {
            let names: Vec<&str> = overlays
                .iter()
                .map(|overlay| overlay.variant().label)
                .collect();
            format!("With {}.", names.join(", ").to_lowercase())
        }
        _ => "The bare map.".to_owned(),
    }
}
