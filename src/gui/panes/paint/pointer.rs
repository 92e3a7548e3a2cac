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
    stage: &CanvasFrame,
) -> bool {
    // Panels are resized by their edges, which overlap the canvas a little.
    let is_ours = |point| {
        stage.response.rect.shrink(3.0).contains(point)
            && ui
                .ctx()
                .layer_id_at(point)
                .is_none_or(|layer| layer == ui.layer_id())
    };
    let may_start = !stage.panning
        && !ui.ctx().any_popup_open()
        && ui.memory(|memory| memory.allows_interaction(ui.layer_id()));
    let mut latest: Option<Prefab> = None;
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::PointerMoved(point) => painter.drag_to(stage.camera.cell_at(point)),
            Event::PointerButton {
                pos,
                button,
                pressed: true,
                modifiers,
            } if may_start && is_ours(pos) => match button {
                PointerButton::Primary => painter.press(stage.camera.cell_at(pos), modifiers.shift),
                PointerButton::Secondary => painter.press_to_capture(stage.camera.cell_at(pos)),
                _ => {}
            },
            Event::PointerButton {
                pos,
                button: PointerButton::Primary | PointerButton::Secondary,
                pressed: false,
                ..
            } => {
                painter.drag_to(stage.camera.cell_at(pos));
                if let Some(change) =
                    painter.release(latest.as_ref().unwrap_or(prefab), cx.library())
                {
                    cx.commit(id, change.label, change.prefab.clone());
                    latest = Some(change.prefab);
                }
            }
            _ => {}
        }
    }
    latest.is_some()
}
