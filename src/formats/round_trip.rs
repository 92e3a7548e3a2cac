//! What the writers and the readers of other tools' maps agree on, so that an export imports as the same map.

use std::collections::BTreeMap;
use std::io::Write as _;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};

use super::{ron, write_failed};
use crate::content::{Layer, Prefab, Rgb, WALL_GLYPH};
use crate::error::{Result, fail};
use crate::grid::{Pos, Size, Transform};
use crate::limits::{FILE_BYTES, MAP_SIDE};

// REXPaint.

/// A glyph's number, its foreground and its background.
pub const CELL_BYTES: usize = 10;
/// The background of an empty cell.
pub const TRANSPARENT: Rgb = Rgb([255, 0, 255]);
/// Our exports tell their machines and script from terrain by these backgrounds, which outlast a save in REXPaint.
pub const MACHINE_BACKGROUND: Rgb = Rgb::hex(0x07303a);
pub const SCRIPT_BACKGROUND: Rgb = Rgb::hex(0x3a1d4f);
/// A prefab's references ride in the gzip comment, after this.
pub const COMMENT: &str = "undercroft:";

// Tiled.

/// The property of our exports, on a tile and on the map, that says what it is.
pub const OWN_PROPERTY: &str = "undercroft";

/// The property of a map that holds its [`Record`].
pub const RECORD_PROPERTY: &str = "undercroft.exported";

/// The bits of a tile id that flip it, each with what it does, in the order that they are applied.
const FLIPS: [(u32, Transform); 3] = [
    (1 << 29, Transform::TRANSPOSE),
    (1 << 31, Transform::FLIP_ACROSS),
    (1 << 30, Transform::FLIP_DOWN),
];

/// How a tile id's top bits turn its picture.
pub fn flips_of(id: u32) -> Transform {
    let set = FLIPS.into_iter().filter(|(bit, _)| id & bit != 0);
    set.fold(Transform::default(), |all, (_, step)| all.then(step))
}

pub fn flip_bits(transform: Transform) -> u32 {
    let mut all = (0..8).map(|bits| bits << 29);
    all.find(|&bits| flips_of(bits) == transform).unwrap_or(0)
}

/// What one of the layers that we add to version 1's is for. Its own property says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayerRole {
    /// Pictures of terrain.
    Terrain,
    /// Other pictures.
    Decoration,
    Collision,
    Things,
    Routes,
}

impl LayerRole {
    pub fn name(self) -> &'static str {
        match self {
            Self::Terrain => "art",
            Self::Decoration => "decoration",
            Self::Collision => "collision",
            Self::Things => "things",
            Self::Routes => "routes",
        }
    }

    #[cfg(feature = "authoring")]
    pub fn named(name: &str) -> Option<Self> {
        let all = [
            Self::Terrain,
            Self::Decoration,
            Self::Collision,
            Self::Things,
            Self::Routes,
        ];
        all.into_iter().find(|role| role.name() == name)
    }
}

/// What a Tiled map showed when it was exported, so that an import can tell what has been edited since.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Record {
    /// Row by row, the terrain that the art stood for, as names with how often each repeats.
    pub terrain: Vec<(String, usize)>,
    pub things: Vec<ExportedThing>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExportedThing {
    pub id: u64,
    /// The id of its twin on the hidden layer of objects.
    pub rectangle: Option<u64>,
    pub class: String,
    pub name: String,
    /// The first and the last of the cells that it stands on.
    pub cells: [Pos; 2],
    /// The top left cell of its picture.
    pub drawn_at: Pos,
    /// As TMX spells them.
    pub properties: BTreeMap<String, String>,
}

impl Record {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>, things: Vec<ExportedThing>) -> Self {
        let mut terrain: Vec<(String, usize)> = Vec::new();
        for name in names {
            match terrain.last_mut() {
                Some((last, count)) if last == name => *count += 1,
                _ => terrain.push((name.to_owned(), 1)),
            }
        }
        Self { terrain, things }
    }

    /// As base64 of zlib of JSON.
    pub fn pack(&self) -> Result<String> {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
        encoder
            .write_all(&serde_json::to_vec(self).map_err(write_failed)?)
            .map_err(write_failed)?;
        Ok(BASE64_STANDARD.encode(encoder.finish().map_err(write_failed)?))
    }

    #[cfg(feature = "authoring")]
    pub fn unpack(text: &str) -> Option<Self> {
        use std::io::{BufReader, Read as _};

        let packed = BASE64_STANDARD.decode(text).ok()?;
        let json = flate2::read::ZlibDecoder::new(&packed[..]).take(FILE_BYTES);
        serde_json::from_reader(BufReader::new(json)).ok()
    }
}

/// The size that a header claims, if so many layers of it are within the limits.
pub fn checked_size(width: i64, height: i64, layers: usize, cell_bytes: u64) -> Result<Size> {
    if !(1..=MAP_SIDE.into()).contains(&width) || !(1..=MAP_SIDE.into()).contains(&height) {
        fail!(
            "the size is {width}×{height}, and must be from 1×1 up to the limit of {MAP_SIDE}×{MAP_SIDE}"
        );
    }
    if (width * height) as u64 * cell_bytes * layers as u64 > FILE_BYTES {
        fail!(
            "{layers} layers of {width}×{height} are past the limit of {} MiB once inflated",
            FILE_BYTES >> 20
        );
    }
    Ok(Size::new(width as i32, height as i32))
}

/// All of a prefab but its terrain, machines and script, as text that an export can carry.
pub fn pack_details(prefab: &Prefab) -> Result<String> {
    // Decoration has to lie on terrain to be read again.
    let terrain = if prefab.decoration.is_empty() {
        Prefab::default().terrain
    } else {
        Layer::filled(prefab.size(), WALL_GLYPH)
    };
    let details = Prefab {
        terrain,
        machines: Layer::default(),
        script: Layer::default(),
        ..prefab.clone()
    };
    ron::write_asset(&details.into())
}
