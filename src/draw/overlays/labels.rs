//! The overlay that names the parts of a map.

use super::{GOOD, NOTE, OverlayInput, PLAIN};
use crate::content::field::Choice;
use crate::content::{Function, Rgb};
use crate::draw::Overlay;
use crate::grid::{Areas, BitGrid, Pos, Rect};
use crate::level::{Level, Object, ObjectKind, quarter_bounds};

const MACHINE: Rgb = Rgb::hex(0x60e8f8);
const CHECKPOINT: Rgb = Rgb::hex(0xff9a8a);

pub(super) fn draw(overlay: &mut Overlay, subject: OverlayInput<'_>) {
    let level = subject.level;
    let is_garrison = !level.quarters().is_empty();
    if is_garrison {
        label_quarters(overlay, level);
        overlay.caption(level.size().centre(), "hub", PLAIN);
    }
    if let Some(start) = level.start {
        caption_above(
            overlay,
            start,
            if is_garrison { "entry" } else { "start" },
            GOOD,
        );
    }
    label_exits_and_landmarks(overlay, level);
    label_machines(overlay, subject);
    label_caches(overlay, level);
    if subject.preset.garrison.is_some() {
        for checkpoint in subject.checkpoints() {
            caption_above(overlay, checkpoint.cells[0], "checkpoint", CHECKPOINT);
        }
    }
}

fn caption_above(overlay: &mut Overlay, cell: Pos, text: &str, colour: Rgb) {
    overlay.caption(cell - Pos::new(0, 1), text, colour);
}

/// Each name goes on the top or bottom edge of the map, where it hides nothing.
fn label_quarters(overlay: &mut Overlay, level: &Level) {
    for (position, quarter) in level.quarters().iter().enumerate() {
        let bounds = quarter_bounds(position, level.width() / 2);
        let is_northern = position < 2;
        let y = if is_northern { 0 } else { bounds.max.y };
        let suffix = if quarter.mirrored { " (mirrored)" } else { "" };
        let name = format!("{}{suffix}", quarter.prefab);
        overlay.caption(Pos::new(bounds.centre().x, y), name, PLAIN);
    }
}

/// An exit that is also a landmark has only the landmark's label.
fn label_exits_and_landmarks(overlay: &mut Overlay, level: &Level) {
    let landmarks: Vec<&Object> = level
        .objects
        .iter()
        .filter(|object| object.kind.is_landmark())
        .collect();
    for &exit in &level.exits {
        if landmarks.iter().all(|landmark| landmark.at() != exit) {
            caption_above(overlay, exit, "exit", GOOD);
        }
    }
    for landmark in landmarks {
        let colour = if landmark.kind.is_way() { GOOD } else { NOTE };
        caption_above(overlay, landmark.at(), &landmark_text(landmark), colour);
    }
}

fn landmark_text(landmark: &Object) -> String {
    let mut words = Vec::new();
    if landmark.kind.is_way() {
        words.push("to".to_owned());
    }
    words.push(landmark.name.clone());
    if let Some(level) = landmark.level {
        words.push(level.to_string());
    }
    for key in &landmark.keys {
        words.push(format!("({key})"));
    }
    words.join(" ")
}

fn label_machines(overlay: &mut Overlay, subject: OverlayInput<'_>) {
    for (object, machine) in subject.level.machines(subject.library) {
        if machine.function == Function::Scenery {
            continue;
        }
        let bounds = Rect::bounding(object.cells.iter().copied());
        let middle = bounds.map_or(0, |bounds| bounds.centre().x);
        let at = Pos::new(middle, object.at().y);
        caption_above(overlay, at, &machine.function.variant().key(), MACHINE);
    }
}

/// Caches that touch share one label.
fn label_caches(overlay: &mut Overlay, level: &Level) {
    let caches = level
        .objects
        .iter()
        .filter(|object| object.kind == ObjectKind::Cache)
        .map(|object| object.at());
    let groups = Areas::with_corners(&BitGrid::of(level.size(), caches));
    for cells in groups.lists() {
        caption_above(overlay, cells[0], "cache", NOTE);
    }
}
