//! The marks over a prefab's canvas: problems, the chosen reference, selections and warnings.

use egui::{Align2, vec2};

use crate::check::{Problem, Severity};
use crate::content::{Id, Prefab};
use crate::edit::{Ink, Painter};
use crate::grid::{BitGrid, Pos};
use crate::gui::canvas::CanvasFrame;
use crate::gui::theme;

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

/// Marks the cells of the reference on the brush, and of those that it points to.
pub fn chosen_reference(frame: &CanvasFrame, prefab: &Prefab, painter: &Painter) {
    let Ink::Script(chosen) = painter.ink() else {
        return;
    };
    let pointed_to: Vec<char> = prefab
        .refs
        .get(&chosen)
        .map(|reference| reference.mentions().collect())
        .unwrap_or_default();
    let wash = theme::HIGHLIGHT.gamma_multiply(0.3);
    for (pos, letter) in prefab.script.marks() {
        if letter == chosen {
            frame.painter.rect_filled(frame.camera.cell(pos), 0.0, wash);
            frame.outline_cell(pos, theme::HIGHLIGHT);
        } else if pointed_to.contains(&letter) {
            frame.outline_cell(pos, theme::SELECTION);
        }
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
