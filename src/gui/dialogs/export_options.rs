//! The controls that the path dialog gains when it is for an export.

use egui::{Button, DragValue, Ui};

use crate::content::field::Choice;
use crate::draw::OverlayKind;
use crate::export::{Format, PictureOptions};
use crate::gui::forms::choice_box;
use crate::gui::intent::ExportChoices;
use crate::gui::widgets::overlay_menu;

/// A button for each format that suits the document. Gives the one that was clicked.
pub fn format_buttons(ui: &mut Ui, current: Option<Format>, is_world: bool) -> Option<Format> {
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for format in Format::ALL
            .into_iter()
            .filter(|format| format.suits(is_world))
        {
            let button = Button::selectable(current == Some(format), format.label());
            if ui.add(button).clicked() {
                clicked = Some(format);
            }
        }
    });
    clicked
}

pub fn show_choices(ui: &mut Ui, choices: &mut ExportChoices, format: Option<Format>) {
    if let Some(seeds) = &mut choices.seeds {
        seed_count(ui, seeds);
    }
    picture_options(ui, &mut choices.options, format, choices.is_world);
    ui.weak(summary(choices, format));
    if choices.seeds.is_some() {
        ui.checkbox(
            &mut choices.remember,
            "Remember it in the preset, for Export again",
        );
    }
}

fn seed_count(ui: &mut Ui, seeds: &mut u64) {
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
fn picture_options(
    ui: &mut Ui,
    options: &mut PictureOptions,
    format: Option<Format>,
    is_world: bool,
) {
    let is_picture = format == Some(Format::Png) && !is_world;
    let is_map_file = matches!(format, Some(Format::Json | Format::Ron)) && !is_world;
    ui.horizontal(|ui| {
        let has_art = is_picture
            || format.is_some_and(Format::is_for_engines)
            || (is_map_file && options.art);
        ui.add_enabled_ui(has_art, |ui| {
            choice_box(ui, "Style", &mut options.style, 80.0);
            let tile_size = DragValue::new(&mut options.tile_size)
                .range(1..=256)
                .suffix(" px a tile");
            ui.add(tile_size).accessible_name("Tile size");
        });
        if is_map_file {
            ui.checkbox(&mut options.art, "With the art's layers");
            return;
        }
        ui.add_enabled_ui(is_picture, |ui| {
            ui.checkbox(&mut options.legend, "Legend");
            overlay_menu(ui, &mut options.overlays, &OverlayKind::all());
        });
    });
}

/// What the format holds, and what it cannot.
fn summary(choices: &ExportChoices, format: Option<Format>) -> String {
    let Some(format) = format else {
        return String::new();
    };
    let overlays = &choices.options.overlays;
    let text = match (format, choices.is_world) {
        (Format::Png, true) => "The diagram of its places.",
        (Format::Png, false) if overlays.is_empty() => "The bare map.",
        (Format::Png, false) => {
            let names: Vec<&str> = overlays
                .iter()
                .map(|overlay| overlay.variant().label)
                .collect();
            return format!("With {}.", names.join(", ").to_lowercase());
        }
        (Format::Text, true) => "A list of its places and links.",
        (Format::Text, false) => "The terrain's glyphs. No things, fields or art.",
        (Format::Xp, _) => "Terrain, machines and script as glyphs. No art.",
        (Format::Json | Format::Ron, _) => {
            "Terrain, things, triggers, mist and fields, for your own code."
        }
        (Format::Ldtk, true) => "One project, with a level for each place. No mist.",
        (_, true) => "A map for each place, beside one file that lays them out. No mist.",
        (_, false) => "Art, collisions, things and fields, with images beside it. No mist.",
    };
    text.to_owned()
}

/// A box for each preset that a pack may have.
pub fn choose_presets(ui: &mut Ui, presets: &mut [(String, bool)]) {
    ui.label("The pack has these presets and all that they need. The project is checked first.");
    let mut all = presets.iter().all(|&(_, is_chosen)| is_chosen);
    if ui.checkbox(&mut all, "Every preset").changed() {
        presets
            .iter_mut()
            .for_each(|(_, is_chosen)| *is_chosen = all);
    }
    egui::ScrollArea::vertical()
        .id_salt("presets")
        .max_height(130.0)
        .auto_shrink([false, true])
        .show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                for (name, is_chosen) in presets {
                    ui.checkbox(is_chosen, name.as_str())
                        .accessible_name(format!("Pack {name}"));
                }
            });
        });
    ui.separator();
}
