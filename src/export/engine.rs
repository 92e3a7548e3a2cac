//! What the formats for engines read of a map: its art in layers, its things and its collisions.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::format::Format;
use super::model::ExportMap;
use super::things::{self, Property, Thing};
use crate::content::{Library, PictureSheet, Preset, Sheet, Tile};
use crate::draw::{ArtSheet, Figure, LayeredArt, Owner};
use crate::error::Result;
use crate::formats::png;
use crate::grid::{BitGrid, Pos};

pub struct EngineMap {
    /// Its preset's name, or its place's in a world.
    pub name: String,
    /// Its top left cell among the maps of a world.
    pub at: Pos,
    pub art: LayeredArt,
    /// For each of the art's sheets.
    pub images: Vec<ImageFile>,
    /// The first are the map's [objects](ExportMap::objects), in their order.
    pub things: Vec<Thing>,
    /// The map's own.
    pub fields: Vec<Property>,
    /// The cells that the party cannot walk on, machines included.
    blocked: BitGrid,
    opaque: BitGrid,
}

/// A PNG that an export draws from.
pub struct ImageFile {
    /// What follows the export's own name in that of a file which is written for it.
    pub suffix: String,
    content: Content,
    /// The project's file, if that will do as it is.
    pub original: Option<PathBuf>,
    /// From the export's folder. Whoever writes the files sets it.
    pub path: String,
}

enum Content {
    Png(Vec<u8>),
    /// Encoded only if it has to be written.
    Pictures(PictureSheet),
}

/// What a cell does to whoever comes to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Collision {
    pub walkable: bool,
    pub opaque: bool,
}

impl From<&Tile> for Collision {
    fn from(tile: &Tile) -> Self {
        Self {
            walkable: tile.walkable,
            opaque: tile.opaque,
        }
    }
}

impl Collision {
    /// In order of [`Self::number`].
    pub fn all() -> impl Iterator<Item = Self> {
        (0..4).map(|number| Self {
            walkable: number & 1 == 0,
            opaque: number & 2 != 0,
        })
    }

    /// From 0 to 3, and the same on every map.
    pub fn number(self) -> i32 {
        i32::from(!self.walkable) + 2 * i32::from(self.opaque)
    }

    pub fn name(self) -> &'static str {
        ["open", "solid", "opaque", "solid_opaque"][self.number() as usize]
    }
}

impl EngineMap {
    pub fn new(map: &ExportMap<'_>, format: Format, side: i32, library: &Library) -> Result<Self> {
        let level = map.level;
        let art = LayeredArt::of(&map.scene, side, format != Format::Ldtk)?;
        let mut things = things::of_level(map, library);
        if let Some(prefab) = map.painted {
            things::add_script(&mut things, prefab, library);
        }
        let mut fields = Vec::new();
        let preset = library.find::<Preset>(&level.preset);
        let declared = preset.map_or(&[][..], |preset| &preset.fields);
        things::add_fields(&mut fields, &level.fields, declared, map.marker_count());
        let images = art
            .sheets
            .iter()
            .map(|sheet| ImageFile::of(sheet, format, library));
        Ok(Self {
            name: level.preset.clone(),
            at: Pos::default(),
            images: images.collect(),
            art,
            things,
            fields,
            blocked: !&level.party_floor(),
            opaque: level.where_tile(|tile| tile.opaque),
        })
    }

    pub fn collision(&self, pos: Pos) -> Collision {
        Collision {
            walkable: !self.blocked.get(pos),
            opaque: self.opaque.get(pos),
        }
    }

    /// The index of each thing with its pictures, in the order that they are drawn. Most have one.
    pub fn drawn_things(&self) -> Vec<(usize, &[Figure])> {
        let owners = self.things.iter().enumerate();
        let index_of: BTreeMap<Owner, usize> = owners
            .filter_map(|(index, thing)| Some((thing.owner?, index)))
            .collect();
        let mut is_drawn = vec![false; self.things.len()];
        let mut drawn = Vec::new();
        for figures in self
            .art
            .figures
            .chunk_by(|one, next| one.owner == next.owner)
        {
            if let Some(&index) = index_of.get(&figures[0].owner) {
                is_drawn[index] = true;
                drawn.push((index, figures));
            }
        }
        let unseen = (0..self.things.len()).filter(|&index| !is_drawn[index]);
        unseen.map(|index| (index, &[][..])).chain(drawn).collect()
    }
}

impl ImageFile {
    pub fn new(suffix: &str, png: Vec<u8>) -> Self {
        Self {
            suffix: suffix.to_owned(),
            content: Content::Png(png),
            original: None,
            path: String::new(),
        }
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        match &self.content {
            Content::Png(png) => Ok(png.clone()),
            Content::Pictures(pictures) => png::encode(&pictures.pixels()),
        }
    }

    /// A copy has its pictures where the original has them, and is clear where that has its transparent colour.
    fn of(sheet: &ArtSheet, format: Format, library: &Library) -> Self {
        // The sheet that is made for LDtk has turned pictures too, so no other format can share it.
        let made = if format == Format::Ldtk {
            "ldtk-art"
        } else {
            "art"
        };
        let mut image = Self {
            content: Content::Pictures(sheet.pictures.clone()),
            ..Self::new(sheet.name.as_deref().unwrap_or(made), Vec::new())
        };
        if let Some(own) = sheet
            .name
            .as_ref()
            .and_then(|name| library.find::<Sheet>(name))
            && own.transparent.is_none()
            && own.image.to_lowercase().ends_with(".png")
        {
            image.original = library.image_files(&own.image).last().cloned();
        }
        image
    }
}
