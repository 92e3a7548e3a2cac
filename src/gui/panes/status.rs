//! What the panes say in the status bar.

use crate::content::Tile;
use crate::content::field::Choice;
use crate::grid::Pos;
use crate::gui::canvas::Canvas;
use crate::level::{Level, Object};

/// A tile's name and the first line of its notes.
pub fn describe_tile(name: &str, tile: &Tile) -> String {
    let name = name.replace('-', " ");
    let note = tile.notes.lines().next().unwrap_or_default();
    format!("{name}: {note}")
        .trim_end_matches([':', ' '])
        .to_owned()
}

/// The zoom as a percentage, where 16 points to a cell is 100%.
pub fn zoom_text(canvas: &Canvas) -> String {
    format!("{:.0}%", canvas.camera.zoom / 16.0 * 100.0)
}

/// What is on a cell of a finished map, topmost first.
pub fn describe_cell(level: &Level, at: Pos) -> Vec<String> {
    let mut parts = Vec::new();
    for object in &level.objects {
        if !object.cells.contains(&at) {
            continue;
        }
        parts.push(describe_object(object));
        if let Some(object_level) = object.level {
            parts.push(format!("level {object_level}"));
        }
        parts.extend(object.keys.iter().map(|key| format!("holds the {key}")));
    }
    if level.start == Some(at) {
        parts.push("the start".to_owned());
    }
    if level.exits.contains(&at) {
        parts.push("an exit".to_owned());
    }
    if let Some(slot) = level.spawn_queue().iter().position(|slot| slot.at == at) {
        parts.push(format!("spawn slot {}", slot + 1));
    }
    if let Some(name) = level.tile_name(at)
        && let Some(tile) = level.tile(at)
    {
        parts.push(describe_tile(name, tile));
    }
    parts
}

fn describe_object(object: &Object) -> String {
    let Some(squad) = &object.squad else {
        return if object.kind.is_way() {
            format!("a way to {}", object.name)
        } else {
            object.name.clone()
        };
    };
    let affix = squad
        .elite
        .map(|affix| affix.variant().key() + " ")
        .unwrap_or_default();
    let template = squad
        .template
        .as_ref()
        .map(|template| format!("{template} "))
        .unwrap_or_default();
    let stance = squad.stance.variant().label.to_lowercase();
    format!(
        "{} × {affix}{template}{}, {stance}",
        squad.count, object.name
    )
}
