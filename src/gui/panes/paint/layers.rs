//! A prefab's layers.

use egui::{Button, Ui, vec2};

use crate::content::{LayerId, Prefab};
use crate::edit::Painter;
use crate::gui::command::Command;
use crate::gui::context::PaneContext;

/// A row for each layer, to choose, hide, lock or dim it.
pub fn show(ui: &mut Ui, cx: &mut PaneContext<'_>, prefab: &Prefab, painter: &mut Painter) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for layer in prefab.layers() {
        ui.horizontal(|ui| {
            let is_chosen = painter.layer() == layer && painter.stamp().is_none();
            let name = match layer {
                LayerId::Decoration(index) => &prefab.decoration[usize::from(index)].name,
                _ => layer.label(),
            };
            let title = Button::selectable(is_chosen, name).truncate();
            let command = Command::Layer(layer);
            ui.allocate_ui(vec2(120.0, 18.0), |ui| {
                let title = title.min_size(vec2(120.0, 0.0));
                if cx.possible.contains(&command) {
                    cx.button(ui, command, title.shortcut_text(command.key_text(ui.ctx())));
                } else if ui.add(title.right_text("")).clicked() {
                    painter.choose_layer(layer);
                }
            });
            let state = &mut painter.layers[layer];
            for (switch, verb) in [
                (&mut state.shown, "Show"),
                (&mut state.locked, "Lock"),
                (&mut state.dimmed, "Dim"),
            ] {
                ui.checkbox(switch, verb)
                    .accessible_name(format!("{verb} {name}"));
            }
        });
    }
}
