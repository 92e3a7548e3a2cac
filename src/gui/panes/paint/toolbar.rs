//! The painter's tools, and the options of the one in hand.

use egui::{Button, DragValue, Ui, vec2};

use crate::draw::OverlayKind;
use crate::edit::{Painter, Tool};
use crate::gui::command::Command;
use crate::gui::context::PaneContext;
use crate::gui::forms::choice_box;
use crate::gui::icons::{self, Icon};
use crate::gui::panes::{overlay_menu, view_buttons};

/// In a narrower pane, the view's options and the tool's have a row each.
const NARROWEST_FOR_ONE_ROW: f32 = 560.0;

pub fn show(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    painter: &mut Painter,
    overlays: &mut Vec<OverlayKind>,
) {
    ui.horizontal_wrapped(|ui| tools(ui, cx, painter, &Tool::ALL));
    // The tool's options never wrap, or the map would move whenever the tool changed.
    let is_narrow = ui.available_width() < NARROWEST_FOR_ONE_ROW;
    let mut view_options = |ui: &mut Ui, cx: &mut PaneContext<'_>| {
        overlay_menu(ui, overlays, OverlayKind::PREFAB);
        view_buttons(ui, cx);
    };
    if is_narrow {
        ui.horizontal_wrapped(|ui| view_options(ui, cx));
    }
    ui.horizontal(|ui| {
        if !is_narrow {
            view_options(ui, cx);
        }
        ui.separator();
        tool_options(ui, painter);
        if cx.possible.contains(&Command::KeepStamp) {
            for (command, icon) in [
                (Command::FlipAcross, Icon::FlipHorizontal2),
                (Command::FlipDown, Icon::FlipVertical2),
                (Command::Rotate, Icon::RotateCw),
            ] {
                cx.tool_button(ui, command, Button::new(icons::text(icon).size(13.0)));
            }
            cx.tool_button(ui, Command::KeepStamp, Button::new("Keep"));
        }
    });
}

pub fn tools(ui: &mut Ui, cx: &mut PaneContext<'_>, painter: &Painter, tools: &[Tool]) {
    ui.spacing_mut().item_spacing.x = 3.0;
    for &tool in tools {
        let button = Button::new(icons::text(icons::of_tool(tool))).selected(painter.tool == tool);
        cx.tool_button(ui, Command::Tool(tool), button.min_size(vec2(28.0, 24.0)));
    }
}

pub fn tool_options(ui: &mut Ui, painter: &mut Painter) {
    let tool = painter.tool;
    if tool.paints() || tool == Tool::Erase {
        choice_box(ui, "Mirror", &mut painter.mirror, 96.0);
    }
    if matches!(tool, Tool::Brush | Tool::Erase | Tool::Line | Tool::Scatter) {
        let size = DragValue::new(&mut painter.size)
            .range(1..=16)
            .speed(0.05)
            .prefix("size ");
        ui.add(size).accessible_name("Brush size");
    }
    if matches!(tool, Tool::Rectangle | Tool::Ellipse) {
        ui.checkbox(&mut painter.solid, "Solid");
    }
    if tool == Tool::Scatter {
        let density = DragValue::new(&mut painter.density)
            .range(0.01..=1.0)
            .speed(0.005)
            .prefix("density ");
        ui.add(density).accessible_name("Scatter density");
    }
}
