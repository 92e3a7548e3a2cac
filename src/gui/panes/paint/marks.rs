//! The marks over a prefab's canvas: problems, the cursor, selections and warnings.

use egui::{Align2, CursorIcon, vec2};

use crate::check::{Problem, Severity};
use crate::content::{Id, Prefab};
use crate::edit::{Painter, Tool};
use crate::grid::{BitGrid, Pos};
use crate::gui::canvas::CanvasFrame;
use crate::gui::{icons, theme};

const MOST_PROBLEMS: usize = 200;
const MOST_WASHED_CELLS: usize = 2000;

/// Marks the cells of the problems that belong to the prefab `id`.
pub fn problems(frame: &CanvasFrame, id: &Id, problems: &[Problem]) {
    let own_problems = problems
        .iter()
        .filter(|problem| problem.subject.as_ref() == Some(id));
    for Problem { fault, .. } in own_problems.take(MOST_PROBLEMS) {
        let colour = match fault.rule.severity() {
            Severity::Error => theme::FAULT,
            Severity::Warning => theme::HIGHLIGHT,
        };
        let mut cells = fault.cells.clone();
        cells.sort();
        // A wash as well as an outline, which would be lost against a wall of its own colour.
        let wash = colour.gamma_multiply(0.22);
        for &cell in cells.iter().take(MOST_WASHED_CELLS) {
            frame
                .painter
                .rect_filled(frame.camera.cell(cell), 0.0, wash);
        }
        frame.outline_sorted(&cells, colour);
        if let Some(at) = fault.at() {
            let corner = frame.camera.cell(at).right_top();
            frame.caption(corner, Align2::CENTER_CENTER, "!", 11.0, colour);
        }
    }
}

/// Gives the pointer its tool's cursor, with the tool's icon beside it.
pub fn cursor(frame: &CanvasFrame, prefab: &Prefab, painter: &Painter) {
    let Some(point) = frame.response.hover_pos() else {
        return;
    };
    let is_pointing = frame.hover.is_some_and(|at| painter.points_at(prefab, at));
    let (cursor, icon) = match painter.tool {
        _ if frame.panning => (CursorIcon::Grabbing, None),
        _ if painter.aim.is_some() => (CursorIcon::Crosshair, None),
        _ if is_pointing => (icons::cursor_of(Tool::Point), None),
        tool => (icons::cursor_of(tool), Some(icons::of_tool(tool))),
    };
    frame.painter.ctx().set_cursor_icon(cursor);
    if let Some(icon) = icon {
        let centre = point + vec2(20.0, 20.0);
        frame.painter.circle_filled(centre, 10.0, theme::PLATE);
        frame.painter.text(
            centre,
            Align2::CENTER_CENTER,
            icon.unicode(),
            icons::font(13.0),
            theme::POINTER,
        );
    }
}

/// Rings a cell.
pub fn spotlight(frame: &CanvasFrame, at: Pos) {
    let centre = frame.camera.cell(at).center();
    let radius = frame.camera.zoom + 6.0;
    frame
        .painter
        .circle_stroke(centre, radius, (2.5, theme::POINTER));
}

/// Says so if the chosen layer takes no paint.
pub fn locked_layer_warning(frame: &CanvasFrame, painter: &Painter) {
    if painter.paintable()[painter.layer()] || painter.stamp().is_some() {
        return;
    }
    let layer = painter.layer().label().to_lowercase();
    let text = format!("The {layer} layer is hidden or locked, so it takes no paint.");
    let top = frame.response.rect.center_top() + vec2(0.0, 8.0);
    frame.caption(top, Align2::CENTER_TOP, &text, 13.0, theme::HIGHLIGHT);
}

pub fn selection(frame: &CanvasFrame, cells: &BitGrid) {
    frame.outline(cells.iter(), |pos| cells.get(pos), theme::SELECTION);
}
