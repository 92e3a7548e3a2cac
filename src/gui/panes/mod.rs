//! The panes of the window.

mod asset;
mod browser;
mod dock;
mod map;
mod paint;
mod play;

pub use asset::AssetPane;
pub use browser::Browser;
pub use dock::Dock;
use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, PopupCloseBehavior, RichText, Ui};
pub use map::MapPane;
pub use paint::PaintPane;
pub use play::{PlayPane, PlayTools};

use super::canvas::Canvas;
use super::command::Command;
use super::context::Cx;
use crate::content::Tile;
use crate::content::field::Choice;
use crate::draw::{MapStyle, OverlayKind};

/// A menu that switches overlays on and off, and stays open while it does.
pub fn overlay_menu(ui: &mut Ui, chosen: &mut Vec<OverlayKind>, offered: &[OverlayKind]) {
    let title = if chosen.is_empty() { "Overlays ⏷".to_owned() } else { format!("Overlays ({}) ⏷", chosen.len()) };
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (button, _) = MenuButton::new(title).config(config).ui(ui, |ui| {
        for kind in offered {
            let mut on = chosen.contains(kind);
            if ui.checkbox(&mut on, kind.variant().label).on_hover_text(kind.variant().help).changed() {
                chosen.retain(|other| other != kind);
                chosen.extend(on.then_some(*kind));
            }
        }
    });
    button.accessible_name("Overlays");
}

/// The buttons that every canvas has.
fn view_buttons(ui: &mut Ui, cx: &mut Cx<'_>) {
    cx.tool_button(ui, Command::ToggleAscii, Button::new("ASCII").selected(cx.settings.style == MapStyle::Ascii));
    cx.tool_button(ui, Command::ToggleGrid, Button::new("Grid").selected(cx.settings.grid));
    if cx.possible.contains(&Command::Fit) {
        cx.tool_button(ui, Command::Fit, Button::new("Fit"));
    }
}

fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title.to_uppercase()).size(11.0).strong().color(super::theme::colours(ui).accent));
}

/// A tile as the status bar describes it.
fn describe_tile(name: &str, tile: &Tile) -> String {
    format!("{}: {}", name.replace('-', " "), tile.notes.lines().next().unwrap_or_default())
        .trim_end_matches([':', ' '])
        .to_owned()
}

fn zoom_text(canvas: &Canvas) -> String {
    format!("{:.0}%", canvas.camera.zoom / 16.0 * 100.0)
}
