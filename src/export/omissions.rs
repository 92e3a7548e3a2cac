//! What a map has that a format cannot hold, as notes for the designer.

use super::engine::EngineMap;
use super::format::Format;
use super::model::{EditableLayers, ExportMap};
use super::{godot, ldtk, xp};
use crate::formats::code_page::is_in_font;

pub fn of(
    map: &ExportMap<'_>,
    format: Format,
    engine: Option<&EngineMap>,
    editable: Option<&EditableLayers>,
) -> Vec<String> {
    let level = map.level;
    let has_art = !level.decoration.is_empty();
    let left_out = match format {
        Format::Text => vec![
            (!level.objects.is_empty(), "the things on the map"),
            (has_art, "decoration"),
        ],
        Format::Xp => vec![(has_art, "the pictures of decoration")],
        _ if format.is_for_engines() => vec![
            (!level.mist.is_empty(), "mist"),
            (!level.spawn_queue().is_empty(), "the spawn queue"),
            (
                !level.prefabs.is_empty(),
                "the fields of rooms and quarters",
            ),
            (
                level
                    .legend
                    .ids()
                    .any(|tile| !level.legend[tile].fields.is_empty()),
                "the defaults of tiles' fields",
            ),
        ],
        _ => Vec::new(),
    };
    let left_out: Vec<&str> = left_out
        .into_iter()
        .filter_map(|(has, what)| has.then_some(what))
        .collect();
    let mut notes = Vec::new();
    if !left_out.is_empty() {
        notes.push(format!(
            "this format has no place for {}; a .json map file has",
            left_out.join(", or ")
        ));
    }
    if let Some(engine) = engine {
        notes.extend(of_engine(map, format, engine));
    }
    if let (Format::Xp, Some(editable)) = (format, editable) {
        notes.extend(of_rexpaint(editable));
    }
    notes
}

fn of_engine(map: &ExportMap<'_>, format: Format, engine: &EngineMap) -> Vec<String> {
    let mut notes = Vec::new();
    for (sheet, cell) in &engine.art.copied {
        notes.push(if cell.width == cell.height && cell.width != engine.art.side {
            format!("the sheet \"{sheet}\" is copied at another size; a tile size of {} refers to it as it is", cell.width)
        } else {
            format!("some pictures of the sheet \"{sheet}\" are copied, since they lie off the grid or are drawn otherwise than it has them")
        });
    }
    let misspelt = match format {
        Format::Ldtk => ldtk::misspelt(&[(map, engine)]),
        Format::Godot => godot::misspelt(engine),
        _ => Vec::new(),
    };
    if !misspelt.is_empty() {
        notes.push(format!(
            "{} cannot spell every name, so {}",
            format.label(),
            misspelt.join(", ")
        ));
    }
    notes
}

fn of_rexpaint(editable: &EditableLayers) -> Vec<String> {
    let mut notes = Vec::new();
    for layer in &editable.layers {
        let mut strangers = layer.cells.cells_by_mark();
        strangers.retain(|&glyph, _| !is_in_font(glyph));
        if let Some(cells) = strangers.values().next() {
            let glyphs: String = strangers.keys().take(20).collect();
            notes.push(format!(
                "REXPaint's font lacks the glyphs {glyphs}, as at {}; an import still reads them",
                cells[0]
            ));
        }
    }
    if xp::comment(editable).is_none() {
        notes.push(
            "the references are too many to carry, so an import gets only the three layers"
                .to_owned(),
        );
    }
    notes
}
