//! A map as three hidden layers of glyphs, which an import reads back. Their ids are as version 1 gave them.

use std::collections::BTreeMap;
use std::io::Write;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::document::{Cells, Property, Tile, TileLayer, Tileset};
use crate::content::{LayerId, Ref, Rgb};
use crate::draw::{SHEET_COLUMNS, contact_sheet};
use crate::error::Result;
use crate::export::model::{EditableLayers, GlyphArt, GlyphLayer};
use crate::formats::round_trip::OWN_PROPERTY;
use crate::formats::write_failed;
use crate::grid::{Grid, Size};
use crate::level::Legend;

/// Layers with more cells are compressed. Smaller ones are plain numbers, which people can read and compare.
const PLAIN_CELLS: usize = 256 * 256;
const FIRST_ID: u32 = 1;

/// The glyphs of every layer, in the order of the sheet.
fn glyphs(editable: &EditableLayers) -> impl Iterator<Item = (LayerId, &GlyphArt)> {
    editable
        .layers
        .iter()
        .flat_map(|layer| layer.glyphs.values().map(|art| (layer.id, art)))
}

pub fn sheet(editable: &EditableLayers, side: i32, backdrop: Rgb) -> Grid<Rgb> {
    let pictures: Vec<&Grid<Rgb>> = glyphs(editable).map(|(_, art)| &art.picture).collect();
    contact_sheet(&pictures, side, backdrop)
}

pub fn layers(editable: &EditableLayers, size: Size) -> Result<Vec<TileLayer>> {
    let mut layers = Vec::new();
    let mut first_id = FIRST_ID;
    for layer in &editable.layers {
        let written = layers.push_mut(TileLayer::new(
            layer.id.label(),
            size,
            cells(layer, first_id, size)?,
        ));
        written.visible = false;
        first_id += layer.glyphs.len() as u32;
    }
    Ok(layers)
}

pub fn tileset(editable: &EditableLayers, legend: &Legend, side: i32, sheet: &str) -> Tileset {
    let mut tiles = Vec::new();
    for (id, (layer, art)) in glyphs(editable).enumerate() {
        let prefix = match layer {
            LayerId::Terrain => "terrain",
            LayerId::Machines => "machine",
            LayerId::Script => "script",
            LayerId::Decoration(_) => "decoration",
        };
        let meaning = Property::text(OWN_PROPERTY, &format!("{prefix}:{}", art.name));
        let mut tile = Tile::new(id, &art.name);
        tile.properties.push(meaning);
        if let (LayerId::Terrain, Ok(terrain)) = (layer, legend.id(&Ref::to(&art.name))) {
            tile = tile.with_collision((&legend[terrain]).into(), side);
        }
        tiles.push(tile);
    }
    Tileset {
        firstgid: FIRST_ID,
        name: "undercroft".to_owned(),
        tilewidth: side,
        tileheight: side,
        tilecount: tiles.len(),
        columns: SHEET_COLUMNS,
        margin: 0,
        spacing: 0,
        image: sheet.to_owned(),
        imagewidth: SHEET_COLUMNS * side,
        imageheight: tiles.len().div_ceil(SHEET_COLUMNS as usize) as i32 * side,
        tiles,
    }
}

/// A layer's global tile ids, where its first glyph has `first_id` and an empty cell 0.
fn cells(layer: &GlyphLayer, first_id: u32, size: Size) -> Result<Cells> {
    let id_of: BTreeMap<char, u32> = layer.glyphs.keys().copied().zip(first_id..).collect();
    let ids = size
        .cells()
        .map(|pos| id_of.get(&layer.cells.at(pos)).copied().unwrap_or(0));
    if size.area() <= PLAIN_CELLS {
        return Ok(Cells::Plain {
            data: ids.collect(),
        });
    }
    let bytes: Vec<u8> = ids.flat_map(u32::to_le_bytes).collect();
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&bytes).map_err(write_failed)?;
    let data = BASE64_STANDARD.encode(encoder.finish().map_err(write_failed)?);
    Ok(Cells::Compressed {
        data,
        encoding: "base64",
        compression: "zlib",
    })
}
