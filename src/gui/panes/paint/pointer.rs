//! Feeds the pointer to the painter.

use egui::{Event, PointerButton, Ui};

use crate::content::{Id, Prefab};
use crate::edit::Painter;
use crate::gui::canvas::CanvasFrame;
use crate::gui::context::PaneContext;

/// Goes through every event rather than the pointer's last place, so that nothing that happens
/// between two frames is lost. Says whether a stroke ended.
pub fn paint(
    ui: &Ui,
    cx: &mut PaneContext<'_>,
    id: &Id,
    prefab: &Prefab,
    painter: &mut Painter,
    frame: &CanvasFrame,
) -> bool {
    // Panels are resized by their edges, which overlap the canvas a little.
    let is_on_canvas = |point| {
        frame.response.rect.shrink(3.0).contains(point)
            && ui
                .ctx()
                .layer_id_at(point)
                .is_none_or(|layer| layer == ui.layer_id())
    };
    let may_start = !frame.panning
        && !ui.ctx().any_popup_open()
        && ui.memory(|memory| memory.allows_interaction(ui.layer_id()));
    // Commits are carried out after the frame, so a second stroke in it builds on this copy.
    let mut latest: Option<Prefab> = None;
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::PointerMoved(point) => painter.drag_to(frame.camera.cell_at(point)),
            Event::PointerButton {
                pos,
                button,
                pressed: true,
                modifiers,
            } if may_start && is_on_canvas(pos) => match button {
                PointerButton::Primary => painter.press(frame.camera.cell_at(pos), modifiers.shift),
                PointerButton::Secondary => painter.press_to_capture(frame.camera.cell_at(pos)),
                _ => {}
            },
            Event::PointerButton {
                pos,
                button: PointerButton::Primary | PointerButton::Secondary,
                pressed: false,
                ..
            } => {
                painter.drag_to(frame.camera.cell_at(pos));
                let current = latest.as_ref().unwrap_or(prefab);
                if let Some(change) = painter.release(current, cx.library()) {
                    cx.commit(id, change.label, change.prefab.clone());
                    latest = Some(change.prefab);
                }
            }
            _ => {}
        }
    }
    latest.is_some()
}
