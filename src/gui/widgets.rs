//! Small widgets that both panes and dialogs use.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::text::CCursorRange;
use egui::text_edit::TextEditOutput;
use egui::{Button, PopupCloseBehavior, RichText, Ui};

use super::command::Command;
use super::context::PaneContext;
use super::theme;
use crate::content::field::Choice;
use crate::draw::{MapStyle, OverlayKind};

/// The heading of a group of controls.
pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    let heading = RichText::new(title.to_uppercase())
        .size(11.0)
        .strong()
        .color(theme::colours(ui).accent);
    ui.label(heading);
}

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
            let mut is_on = chosen.contains(kind);
            let checkbox = ui
                .checkbox(&mut is_on, kind.variant().label)
                .on_hover_text(kind.variant().help);
            if checkbox.changed() {
                chosen.retain(|other| other != kind);
                if is_on {
                    chosen.push(*kind);
                }
            }
        }
    });
    button.accessible_name("Overlays");
}

/// The buttons that every canvas has.
pub fn view_buttons(ui: &mut Ui, cx: &mut PaneContext<'_>) {
    style_buttons(ui, cx);
    cx.tool_button(ui, Command::Fit, Button::new("Fit"));
}

pub fn style_buttons(ui: &mut Ui, cx: &mut PaneContext<'_>) {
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
}

/// Selects a box's text, so that typing replaces it.
pub fn select_all(ui: &Ui, mut shown: TextEditOutput) {
    let all = CCursorRange::select_all(&shown.galley);
    shown.state.cursor.set_char_range(Some(all));
    shown.state.store(ui.ctx(), shown.response.response.id);
}
