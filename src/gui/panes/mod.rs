//! The panes of the window.

mod asset;
mod browser;
mod dock;
mod encounters;
mod lab;
mod map;
mod paint;
mod play;
mod world;

pub use asset::AssetPane;
pub use browser::Browser;
pub use dock::{Dock, Page};
use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, PopupCloseBehavior, RichText, Ui};
pub use lab::Lab;
pub use map::MapPane;
pub use paint::PaintPane;
pub use play::{PlayPane, PlayTools};
pub use world::WorldPane;

use super::canvas::Canvas;
use super::command::Command;
use super::context::PaneContext;
use crate::content::Tile;
use crate::content::field::Choice;
use crate::draw::{MapStyle, OverlayKind};

/// A menu that switches overlays on and off, and stays open while it does.
pub fn overlay_menu(ui: &mut Ui, chosen: &mut Vec<OverlayKind>, offered: &[OverlayKind]) {
    let title = if chosen.is_empty() {
        "Overlays ⏷".to_owned()
    } else {
        format!("Overlays ({}) ⏷", chosen.len())
    };
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (button, _) = MenuButton::new(title).config(config).ui(ui, |ui| {
        for kind in offered {
            let mut on = chosen.contains(kind);
            if ui
                .checkbox(&mut on, kind.variant().label)
                .on_hover_text(kind.variant().help)
                .changed()
            {
                chosen.retain(|other| other != kind);
                chosen.extend(on.then_some(*kind));
            }
        }
    });
    button.accessible_name("Overlays");
}

/// The buttons that every canvas has.
fn view_buttons(ui: &mut Ui, cx: &mut PaneContext<'_>) {
    cx.tool_button(
        ui,
        Command::ToggleAscii,
        Button::new("ASCII").selected(cx.settings.style == MapStyle::Ascii),
    );
    cx.tool_button(
        ui,
        Command::ToggleGrid,
        Button::new("Grid").selected(cx.settings.grid),
    );
    if cx.possible.contains(&Command::Fit) {
        cx.tool_button(ui, Command::Fit, Button::new("Fit"));
    }
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(
        RichText::new(title.to_uppercase())
            .size(11.0)
            .strong()
            .color(super::theme::colours(ui).accent),
    );
}

/// A tile as the status bar describes it.
fn describe_tile(name: &str, tile: &Tile) -> String {
    format!(
        "{}: {}",
        name.replace('-', " "),
        tile.notes.lines().next().unwrap_or_default()
    )
    .trim_end_matches([':', ' '])
    .to_owned()
}

fn zoom_text(canvas: &Canvas) -> String {
    format!("{:.0}%", canvas.camera.zoom / 16.0 * 100.0)
}

/// What is on a cell of a finished map, topmost first.
fn describe_cell(level: &crate::Level, at: crate::Pos) -> Vec<String> {
    let mut parts = Vec::new();
    for object in level
        .objects
        .iter()
        .filter(|object| object.cells.contains(&at))
    {
        parts.push(match &object.squad {
            Some(squad) => {
                let affix = squad
                    .elite
                    .map(|affix| affix.variant().key() + " ")
                    .unwrap_or_default();
                let template = squad
                    .template
                    .as_ref()
                    .map(|template| format!("{template} "))
                    .unwrap_or_default();
                format!(
                    "{} × {affix}{template}{}, {}",
                    squad.count,
                    object.name,
                    squad.stance.variant().label.to_lowercase()
                )
            }
            None if object.kind.is_way() => format!("a way to {}", object.name),
            None => object.name.clone(),
        });
        parts.extend(object.level.map(|level| format!("level {level}")));
        parts.extend(object.keys.iter().map(|key| format!("holds the {key}")));
    }
    parts.extend((at == level.start).then(|| "the start".to_owned()));
    parts.extend(level.exits.contains(&at).then(|| "an exit".to_owned()));
    parts.extend(
        level
            .spawn_queue
            .iter()
            .position(|&slot| slot == at)
            .map(|slot| format!("spawn slot {}", slot + 1)),
    );
    parts.extend(
        level
            .tile_name(at)
            .zip(level.tile(at))
            .map(|(name, tile)| describe_tile(name, tile)),
    );
    parts
}
