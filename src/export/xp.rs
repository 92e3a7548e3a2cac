//! Writes REXPaint's .xp, with three layers: terrain, machines and script.

use std::io::{self, BufWriter, Write};

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use flate2::{Compression, GzBuilder};
use rustc_hash::FxHashMap;

use super::model::{EditableLayers, ExportMap, GlyphLayer};
use crate::content::{Layer, LayerId, Rgb};
use crate::error::Result;
use crate::formats::code_page::glyph_number;

use crate::formats::round_trip::{
    CELL_BYTES, COMMENT, MACHINE_BACKGROUND, SCRIPT_BACKGROUND, TRANSPARENT, checked_size,
};
use crate::formats::write_failed;
use crate::grid::{Pos, Size};

/// The version that REXPaint writes.
const VERSION: i32 = -1;
/// Readers of gzip refuse a comment much longer than this.
const LONGEST_COMMENT: usize = 60_000;

pub fn write(map: &ExportMap<'_>, editable: &EditableLayers, out: &mut dyn Write) -> Result<()> {
    let size = map.level.size();
    checked_size(
        size.width.into(),
        size.height.into(),
        editable.layers.len(),
        CELL_BYTES as u64,
    )?;
    write_gzip(editable, size, map.scene.art_set.backdrop, out).map_err(write_failed)
}

/// The details as a gzip comment, unless they are too long for one.
pub fn comment(editable: &EditableLayers) -> Option<String> {
    let comment = format!("{COMMENT}{}", BASE64_STANDARD.encode(&editable.details));
    (comment.len() <= LONGEST_COMMENT).then_some(comment)
}

fn write_gzip(
    editable: &EditableLayers,
    size: Size,
    backdrop: Rgb,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut header = GzBuilder::new();
    if let Some(comment) = comment(editable) {
        header = header.comment(comment);
    }
    let mut stream = BufWriter::new(header.write(out, Compression::default()));
    stream.write_all(&VERSION.to_le_bytes())?;
    stream.write_all(&(editable.layers.len() as i32).to_le_bytes())?;
    for layer in &editable.layers {
        stream.write_all(&size.width.to_le_bytes())?;
        stream.write_all(&size.height.to_le_bytes())?;
        let mut encoded = FxHashMap::default();
        for x in 0..size.width {
            for y in 0..size.height {
                let glyph = layer.cells.at(Pos::new(x, y));
                stream.write_all(
                    encoded
                        .entry(glyph)
                        .or_insert_with(|| cell_bytes(layer, glyph, backdrop)),
                )?;
            }
        }
    }
    stream.into_inner()?.finish()?;
    Ok(())
}

/// A cell's glyph, foreground and background.
fn cell_bytes(layer: &GlyphLayer, glyph: char, backdrop: Rgb) -> Vec<u8> {
    let colour = layer
        .glyphs
        .get(&glyph)
        .map_or(layer.default_colour, |art| art.colour);
    let foreground = colour.mix(Rgb([255; 3]), 25);
    let background = if glyph == Layer::BLANK {
        TRANSPARENT
    } else {
        match layer.id {
            LayerId::Terrain => match backdrop.mix(colour, 25) {
                // These would be read back as something else.
                TRANSPARENT | MACHINE_BACKGROUND | SCRIPT_BACKGROUND => Rgb([0; 3]),
                tint => tint,
            },
            LayerId::Machines => MACHINE_BACKGROUND,
            LayerId::Script => SCRIPT_BACKGROUND,
            LayerId::Decoration(_) => TRANSPARENT,
        }
    };
    [
        &glyph_number(glyph).to_le_bytes()[..],
        &foreground.0,
        &background.0,
    ]
    .concat()
}
