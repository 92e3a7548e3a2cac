//! The lines between things, the selected thing, and the line that follows the pointer.

use egui::{Align2, Color32, Pos2, Shape, Stroke, vec2};

use crate::content::Prefab;
use crate::content::field::Choice as _;
use crate::edit::{Aim, Connection, ConnectionKind, Painter};
use crate::grid::Pos;
use crate::gui::canvas::CanvasFrame;
use crate::gui::theme;

/// The most lines that are drawn.
pub const MOST: usize = 2000;
/// Below this zoom, lines would hide the map.
const LEAST_ZOOM: f32 = 4.0;

/// Those of the selected thing are bright and named. The way from a key to its lock shows only then.
pub fn connections(frame: &CanvasFrame, connections: &[Connection], selected: &[Pos]) {
    if frame.camera.zoom < LEAST_ZOOM {
        return;
    }
    for Connection { kind, cells } in connections {
        let is_selected = cells
            .iter()
            .any(|cell| selected.binary_search(cell).is_ok());
        let (colour, name) = match kind {
            ConnectionKind::Route => (theme::ROUTE, "route".to_owned()),
            ConnectionKind::Trigger(effect) => (theme::TRIGGER, effect.variant().key()),
            ConnectionKind::Field(name) => (theme::FIELD, name.clone()),
            ConnectionKind::Key if is_selected => (theme::HIGHLIGHT, "opens".to_owned()),
            ConnectionKind::Key => continue,
        };
        let tint = if is_selected {
            colour
        } else {
            colour.gamma_multiply(0.7)
        };
        for leg in cells.windows(2) {
            arrow(frame, leg[0], leg[1], tint, *kind == ConnectionKind::Route);
        }
        if is_selected {
            let middle = centre(frame, cells[0]).lerp(centre(frame, cells[1]), 0.5);
            frame.caption(middle, Align2::CENTER_CENTER, &name, 11.0, colour);
        }
    }
}

fn centre(frame: &CanvasFrame, cell: Pos) -> Pos2 {
    frame.camera.cell(cell).center()
}

/// It stops short of both cells, so that it hides neither.
fn arrow(frame: &CanvasFrame, from: Pos, to: Pos, colour: Color32, is_dashed: bool) {
    let (from, to) = (centre(frame, from), centre(frame, to));
    if from == to
        || !frame
            .response
            .rect
            .intersects(egui::Rect::from_two_pos(from, to))
    {
        return;
    }
    let zoom = frame.camera.zoom;
    let along = (to - from).normalized();
    let (tail, tip) = (from + along * zoom * 0.3, to - along * zoom * 0.3);
    let stroke = Stroke::new((zoom / 14.0).clamp(1.2, 2.5), colour);
    if is_dashed {
        frame.painter.extend(Shape::dashed_line(
            &[tail, tip],
            stroke,
            zoom * 0.3,
            zoom * 0.2,
        ));
    } else {
        frame.painter.line_segment([tail, tip], stroke);
    }
    let head = (zoom * 0.3).clamp(4.0, 10.0);
    let wings = [-0.5, 0.5].map(|side| tip - along * head + along.rot90() * head * side);
    frame.painter.add(Shape::convex_polygon(
        vec![tip, wings[0], wings[1]],
        colour,
        Stroke::NONE,
    ));
}

/// The line of a drag from a thing, or of a target that is being picked, with a word on what to do.
pub fn gesture(
    frame: &CanvasFrame,
    prefab: &Prefab,
    painter: &Painter,
    connections: &[Connection],
) {
    if let Some([from, to]) = painter.rubber_band(prefab) {
        arrow(frame, from, to, theme::POINTER, false);
    }
    let Some(aim) = &painter.aim else { return };
    if let Some((thing, to)) = painter.thing(prefab).zip(frame.hover) {
        let is_own_route = |route: &&Connection| {
            *aim == Aim::Route && route.kind == ConnectionKind::Route && route.cells[0] == thing
        };
        let last_stop = connections
            .iter()
            .find(is_own_route)
            .and_then(|route| route.cells.iter().rfind(|&&stop| stop != thing));
        arrow(
            frame,
            last_stop.copied().unwrap_or(thing),
            to,
            theme::POINTER,
            true,
        );
    }
    let advice = match aim {
        Aim::Route => "Click each stop of the route. Esc ends it.".to_owned(),
        Aim::Field(field) | Aim::PrefabField(field) if field.list => {
            format!("Click each cell for {}. Esc ends it.", field.name)
        }
        Aim::Field(field) | Aim::PrefabField(field) => {
            format!("Click the cell for {}.", field.name)
        }
        Aim::NewTrigger | Aim::Trigger(_) | Aim::Lock(_) => "Click what it acts on.".to_owned(),
    };
    let top = frame.response.rect.center_top() + vec2(0.0, 8.0);
    frame.caption(top, Align2::CENTER_TOP, &advice, 13.0, theme::POINTER);
}
