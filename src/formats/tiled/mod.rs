//! Tiled's maps, as TMX and as JSON. The two readers gather the same parts, which become a drawing here.

mod data;
mod json;
mod tile_set;
mod wang;
mod xml;

use std::collections::BTreeMap;

use super::drawing::{Drawing, ImportLayer, Limit, SymbolKey};
use super::round_trip::checked_size;
use crate::content::{Meaning, Ref};
use crate::error::{Result, fail};
use crate::grid::{Pos, Size};
use data::Data;
pub use tile_set::TileSet;
pub use wang::WangImport;

/// The bits of a tile id that are not flips.
const ID_BITS: u32 = 0x0fff_ffff;

pub fn read_xml(text: &str, limit: Limit) -> Result<Drawing> {
    xml::parts(text)?.into_drawing(limit)
}

pub fn read_json(text: &str, limit: Limit) -> Result<Drawing> {
    json::parts(text)?.into_drawing(limit)
}

/// What a reader gathers from a file, with the tile data still encoded.
#[derive(Default)]
struct Parts {
    orientation: String,
    tile_size: TileSize,
    layers: Vec<TileLayer>,
    objects: Vec<Object>,
    /// The value of our own property on each tile that has one.
    tiles: BTreeMap<u32, String>,
    /// The value of our own property on the map.
    details: Option<String>,
    image_layers: usize,
}

/// In pixels.
#[derive(Clone, Copy, Default)]
struct TileSize {
    width: f64,
    height: f64,
}

struct TileLayer {
    name: String,
    /// A finite layer is one chunk.
    chunks: Vec<Chunk>,
}

/// A rectangle of a layer's tiles.
struct Chunk {
    /// In cells.
    bounds: Bounds<i64>,
    data: Data,
}

struct Object {
    /// Its class, or else its name. It may have neither.
    class: String,
    /// In pixels.
    bounds: Bounds<f64>,
    /// If so, `bounds.y` is its bottom edge and not its top.
    shows_tile: bool,
}

/// A rectangle as the file gives it, not yet checked against any limit.
#[derive(Clone, Copy)]
struct Bounds<T> {
    x: T,
    y: T,
    width: T,
    height: T,
}

/// The cells of Tiled's map that the drawing covers.
#[derive(Clone, Copy)]
struct Extent {
    left: i64,
    top: i64,
    size: Size,
}

impl Parts {
    fn into_drawing(self, limit: Limit) -> Result<Drawing> {
        if self.orientation != "orthogonal" {
            fail!(
                "this map is {}, and only orthogonal maps can be imported",
                self.orientation
            );
        }
        let extent = self.checked_extent(limit)?;
        let mut drawing = Drawing {
            size: extent.size,
            ..Drawing::default()
        };
        for layer in self.layers {
            drawing.layers.push(layer.decode(extent)?);
        }
        for (&id, property) in &self.tiles {
            if let Some(meaning) = parse_meaning(property) {
                drawing.meanings.insert(SymbolKey::Tile(id), meaning);
            }
        }
        if let Some(details) = &self.details {
            drawing.unpack_details(details);
            drawing.remarks.push(
                "the Objects layer of our own exports is not read back; the Machines and Script layers are"
                    .to_owned(),
            );
        } else if !self.objects.is_empty() {
            let layer = object_layer(self.objects, self.tile_size, extent)?;
            // Every object may lie outside the map.
            if !layer.symbols.is_empty() {
                drawing.layers.push(layer);
            }
        }
        if self.image_layers > 0 {
            drawing.remarks.push(format!(
                "image layers are left out: {} of them",
                self.image_layers
            ));
        }
        Ok(drawing)
    }

    /// The rectangle around all the chunks, since an infinite map's declared size is unreliable.
    fn checked_extent(&self, limit: Limit) -> Result<Extent> {
        let left = self.chunk_bounds().map(|chunk| chunk.x).min();
        let top = self.chunk_bounds().map(|chunk| chunk.y).min();
        let (Some(left), Some(top)) = (left, top) else {
            fail!("the map has no tile layer with anything in it")
        };
        let mut width: i64 = 0;
        let mut height: i64 = 0;
        let mut tile_count: i64 = 0;
        for chunk in self.chunk_bounds() {
            checked_size(chunk.width, chunk.height, 1, 4)?;
            let right = chunk.x.saturating_add(chunk.width);
            let bottom = chunk.y.saturating_add(chunk.height);
            width = width.max(right.saturating_sub(left));
            height = height.max(bottom.saturating_sub(top));
            tile_count += chunk.width * chunk.height;
        }
        let size = checked_size(width, height, self.layers.len(), 4)?;
        limit.admit(size)?;
        if tile_count > (size.area() * self.layers.len()) as i64 {
            fail!("the map's chunks overlap, past the limit of one tile to a cell");
        }
        Ok(Extent { left, top, size })
    }

    fn chunk_bounds(&self) -> impl Iterator<Item = Bounds<i64>> {
        self.layers
            .iter()
            .flat_map(|layer| &layer.chunks)
            .map(|chunk| chunk.bounds)
    }
}

impl TileLayer {
    fn decode(self, extent: Extent) -> Result<ImportLayer> {
        let Self { name, chunks } = self;
        let mut layer = ImportLayer::new(&name, extent.size);
        for Chunk { bounds, data } in chunks {
            let ids = data
                .ids((bounds.width * bounds.height) as usize)
                .map_err(|error| error.within(format!("layer \"{name}\"")))?;
            for (index, id_with_flips) in (0_i64..).zip(ids) {
                let id = id_with_flips & ID_BITS;
                if id == 0 {
                    continue;
                }
                let x = bounds.x - extent.left + index % bounds.width;
                let y = bounds.y - extent.top + index / bounds.width;
                layer.put(Pos::new(x as i32, y as i32), SymbolKey::Tile(id).into())?;
            }
        }
        Ok(layer)
    }
}

impl Object {
    /// The cell of the drawing that its middle is in.
    fn cell(&self, tile_size: TileSize, extent: Extent) -> Pos {
        let bounds = self.bounds;
        let middle_x = bounds.x + bounds.width / 2.0;
        let middle_y = if self.shows_tile {
            bounds.y - bounds.height / 2.0
        } else {
            bounds.y + bounds.height / 2.0
        };
        let x = (middle_x / tile_size.width).floor() - extent.left as f64;
        let y = (middle_y / tile_size.height).floor() - extent.top as f64;
        Pos::new(x as i32, y as i32)
    }
}

/// The objects of every group, as one layer.
fn object_layer(objects: Vec<Object>, tile_size: TileSize, extent: Extent) -> Result<ImportLayer> {
    let mut layer = ImportLayer::new("Objects", extent.size);
    for object in objects {
        let at = object.cell(tile_size, extent);
        let class = if object.class.is_empty() {
            "unnamed".to_owned()
        } else {
            object.class
        };
        layer.put(at, SymbolKey::Object(class).into())?;
    }
    Ok(layer)
}

/// Reads our own property of a tile: `terrain:NAME`, `machine:NAME` or `script:CHARACTER`.
fn parse_meaning(property: &str) -> Option<Meaning> {
    match property.split_once(':')? {
        ("terrain", name) => Some(Meaning::Terrain(Ref::to(name))),
        ("machine", name) => Some(Meaning::Machine(Ref::to(name))),
        ("script", letter) => letter.parse().ok().map(Meaning::Script),
        _ => None,
    }
}
