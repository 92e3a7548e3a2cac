//! Tiled's maps, as TMX and as JSON. The two readers gather the same parts, which become a drawing here.

mod json;

mod xml;

use std::collections::BTreeMap;
use std::io::Read;

use base64::Engine as _;

use super::drawing::{Drawing, ImportLayer, Limit, SymbolKey};
use super::round_trip::{OWN_PROPERTY, checked_size};
use crate::content::{Meaning, Ref};
use crate::error::{Error, Result, fail};
use crate::grid::Pos;

/// The bits of a tile id that are not flips.
const ID_BITS: u32 = 0x0fff_ffff;
/// Groups within groups, and elements within elements, go no deeper than this.
const DEEPEST: usize = 64;

pub fn read_xml(text: &str, limit: Limit) -> Result<Drawing> {
    xml::parts(text)?.into_drawing(limit)
}

pub fn read_json(text: &str, limit: Limit) -> Result<Drawing> {
    json::parts(text)?.into_drawing(limit)
}

#[derive(Default)]
struct Parts {
    orientation: String,
    tile_size: [f64; 2],
    layers: Vec<TileLayer>,
    /// Each object's class, and a point inside it in pixels.
    objects: Vec<(String, [f64; 2])>,
    /// The value of our own property on each tile that has one.
    tiles: BTreeMap<u32, String>,
    details: Option<String>,
    images: usize,
}

struct TileLayer {
    name: String,
    /// A finite layer is one chunk.
    chunks: Vec<Chunk>,
}

struct Chunk {
    /// Its left, top, width and height.
    bounds: [i64; 4],
    data: Data,
}

enum Data {
    Ids(Vec<u32>),
    Csv(String),
    Base64 { text: String, compression: String },
}

impl Data {
    /// Inflates no more than the cells need, so that a small file cannot take much memory.
    fn ids(self, cells: usize) -> Result<Vec<u32>> {
        let ids = match self {
            Self::Ids(ids) => ids,
            Self::Csv(text) => {
                let id = |word: &str| {
                    word.parse()
                        .map_err(|_| Error::new(format!("\"{word:.20}\" is not a tile id")))
                };
                text.split(',')
                    .map(str::trim)
                    .filter(|word| !word.is_empty())
                    .take(cells + 1)
                    .map(id)
                    .collect::<Result<_>>()?
            }
            Self::Base64 { text, compression } => {
                let damaged = |error: &dyn std::fmt::Display| {
                    Error::new(format!("the data is damaged: {error}"))
                };
                let packed = base64::prelude::BASE64_STANDARD
                    .decode(text.split_whitespace().collect::<String>())
                    .map_err(|error| damaged(&error))?;
                let stream: Box<dyn Read + '_> = match &compression[..] {
                    "" => Box::new(&packed[..]),
                    "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
                    "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
                    "zstd" => Box::new(
                        ruzstd::decoding::StreamingDecoder::new(&packed[..])
                            .map_err(|error| damaged(&error))?,
                    ),
                    other => {
                        return Err(crate::error::unknown(
                            "compression",
                            other,
                            ["zlib", "gzip", "zstd"],
                        ));
                    }
                };
                let mut bytes = Vec::new();
                stream
                    .take(4 * (cells as u64 + 1))
                    .read_to_end(&mut bytes)
                    .map_err(|error| damaged(&error))?;
                bytes
                    .as_chunks()
                    .0
                    .iter()
                    .copied()
                    .map(u32::from_le_bytes)
                    .collect()
            }
        };
        match ids.len() {
            count if count < cells => {
                fail!("there are {count} tiles, where its size needs {cells}")
            }
            count if count > cells => {
                fail!("there are more tiles than the {cells} that its size sets as the limit")
            }
            _ => Ok(ids),
        }
    }
}

impl Parts {
    fn into_drawing(self, limit: Limit) -> Result<Drawing> {
        if self.orientation != "orthogonal" {
            fail!(
                "this map is {}, and only orthogonal maps can be imported",
                self.orientation
            );
        }
        // An infinite map's declared size is unreliable, so the chunks decide.
        let chunks = || {
            self.layers
                .iter()
                .flat_map(|layer| &layer.chunks)
                .map(|chunk| chunk.bounds)
        };
        let (Some(left), Some(top)) = (
            chunks().map(|it| it[0]).min(),
            chunks().map(|it| it[1]).min(),
        ) else {
            fail!("the map has no tile layer with anything in it")
        };
        chunks().try_for_each(|[.., width, height]| checked_size(width, height, 1, 4).map(drop))?;
        let extent = |axis: usize, first: i64| {
            chunks()
                .map(|it| it[axis].saturating_add(it[axis + 2]).saturating_sub(first))
                .max()
                .unwrap_or(0)
        };
        let size = checked_size(extent(0, left), extent(1, top), self.layers.len(), 4)?;
        limit.admit(size)?;
        if chunks().map(|it| it[2] * it[3]).sum::<i64>() > (size.area() * self.layers.len()) as i64
        {
            fail!("the map's chunks overlap, past the limit of one tile to a cell");
        }

        let mut drawing = Drawing {
            size,
            ..Drawing::default()
        };
        for TileLayer { name, chunks } in self.layers {
            let layer = drawing.layers.push_mut(ImportLayer::new(&name, size));
            for Chunk {
                bounds: [x, y, width, height],
                data,
            } in chunks
            {
                let ids = data
                    .ids((width * height) as usize)
                    .map_err(|error| error.within(format!("layer \"{name}\"")))?;
                for (index, id) in (0..).zip(ids).filter(|(_, id)| id & ID_BITS != 0) {
                    layer.put(
                        Pos::new(
                            (x - left + index % width) as i32,
                            (y - top + index / width) as i32,
                        ),
                        SymbolKey::Tile(id & ID_BITS).into(),
                    )?;
                }
            }
        }
        drawing.meanings = self
            .tiles
            .iter()
            .filter_map(|(&id, ours)| Some((SymbolKey::Tile(id), meaning(ours)?)))
            .collect();
        match &self.details {
            Some(details) => {
                drawing.unpack_details(details);
                drawing.remarks.push(
                    "the Objects layer of our own exports is not read back; the Machines and Script layers are"
                        .to_owned(),
                );
            }
            None if self.objects.is_empty() => {}
            None => {
                let layer = drawing.layers.push_mut(ImportLayer::new("Objects", size));
                for (class, point) in self.objects {
                    let cell = |axis: usize, first: i64| {
                        ((point[axis] / self.tile_size[axis]).floor() - first as f64) as i32
                    };
                    layer.put(
                        Pos::new(cell(0, left), cell(1, top)),
                        SymbolKey::Object(if class.is_empty() {
                            "unnamed".to_owned()
                        } else {
                            class
                        })
                        .into(),
                    )?;
                }
                drawing.layers.pop_if(|layer| layer.symbols.is_empty());
            }
        }
        drawing.remarks.extend(
            (self.images > 0)
                .then(|| format!("image layers are left out: {} of them", self.images)),
        );
        Ok(drawing)
    }
}

/// Reads our own property of a tile: `terrain:NAME`, `machine:NAME` or `script:CHARACTER`.
fn meaning(ours: &str) -> Option<Meaning> {
    match ours.split_once(':')? {
        ("terrain", name) => Some(Meaning::Terrain(Ref::to(name))),
        ("machine", name) => Some(Meaning::Machine(Ref::to(name))),
        ("script", letter) => letter.parse().ok().map(Meaning::Script),
        _ => None,
    }
}

/// A point inside an object. One that shows a tile hangs from its bottom edge.
fn inside([x, y, width, height]: [f64; 4], shows_tile: bool) -> [f64; 2] {
    [
        x + width / 2.0,
        y + height / if shows_tile { -2.0 } else { 2.0 },
    ]
}
