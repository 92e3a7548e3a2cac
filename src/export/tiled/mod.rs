//! Writes TMX or Tiled's JSON, and the tile sheet that both need beside them.

mod document;
mod properties;
mod xml;

use std::collections::BTreeMap;
use std::io::Write;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;

pub use document::TiledMap;
use document::{Cells, Layer, Object, ObjectLayer, Property, Tile, TileLayer, Tileset};

use super::model::{EditableLayers, ExportMap, ExportObject, GlyphArt, GlyphLayer};
use crate::content::{LayerId, Rgb};
use crate::draw::{SHEET_COLUMNS, contact_sheet};
use crate::error::Result;
use crate::formats::round_trip::OWN_PROPERTY;
use crate::formats::{json, write_failed, write_text};
use crate::grid::{Grid, Size};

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

impl TiledMap {
    /// `side` is that of a cell in pixels, and `sheet` the file name of the tile sheet.
    pub fn new(
        map: &ExportMap<'_>,
        editable: &EditableLayers,
        side: i32,
        sheet: &str,
    ) -> Result<Self> {
        let size = map.level.size();
        let mut layers = Vec::new();
        let mut first_id = FIRST_ID;
        for (id, layer) in (1..).zip(&editable.layers) {
            layers.push(Layer::Tiles(TileLayer::new(
                id,
                layer.id.label(),
                size,
                cells(layer, first_id, size)?,
            )));
            first_id += layer.glyphs.len() as u32;
        }
        let first_object_id = (map.objects.len() - map.level.objects.len() + 1) as u64;
        let objects = (1..)
            .zip(&map.objects)
            .map(|(id, placed)| object(id, placed, side, first_object_id))
            .collect();
        layers.push(Layer::Objects(ObjectLayer::new(
            layers.len() + 1,
            "Objects",
            objects,
        )));

        let mut properties = vec![
            Property::text("preset", &map.level.preset),
            Property::text("seed", &map.level.seed.to_string()),
            Property::text(OWN_PROPERTY, &editable.details),
        ];
        properties::add_fields(&mut properties, &map.level.fields, first_object_id);
        Ok(Self {
            kind: "map",
            version: "1.8",
            orientation: "orthogonal",
            renderorder: "right-down",
            infinite: false,
            width: size.width,
            height: size.height,
            tilewidth: side,
            tileheight: side,
            nextlayerid: layers.len() + 1,
            nextobjectid: map.objects.len() + 1,
            properties,
            tilesets: vec![tileset(editable, side, sheet)],
            layers,
        })
    }

    pub fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        write_text(out, &json::write(self)?)
    }

    pub fn write_xml(&self, out: &mut dyn Write) -> Result<()> {
        xml::write(self, out).map_err(write_failed)
    }
}

fn tileset(editable: &EditableLayers, side: i32, sheet: &str) -> Tileset {
    let mut tiles = Vec::new();
    for (id, (layer, art)) in glyphs(editable).enumerate() {
        let prefix = match layer {
            LayerId::Terrain => "terrain",
            LayerId::Machines => "machine",
            LayerId::Script => "script",
            LayerId::Decoration(_) => "decoration",
        };
        let meaning = Property::text(OWN_PROPERTY, &format!("{prefix}:{}", art.name));
        tiles.push(Tile {
            id,
            class: art.name.clone(),
            properties: vec![meaning],
        });
    }
    Tileset {
        firstgid: FIRST_ID,
        name: "undercroft",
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

fn object(id: usize, placed: &ExportObject<'_>, side: i32, first_object_id: u64) -> Object {
    let corner = placed.bounds.min * side;
    Object {
        id,
        name: placed.name.to_owned(),
        class: placed.class,
        x: corner.x,
        y: corner.y,
        width: placed.bounds.size().width * side,
        height: placed.bounds.size().height * side,
        rotation: 0,
        visible: true,
        properties: properties::of_object(placed, first_object_id),
    }
}
