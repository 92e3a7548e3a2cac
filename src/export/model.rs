//! The one model that every writer translates. It holds nothing of generators.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::content::{Layer, LayerId, Prefab, Rgb};
use crate::draw::Scene;
use crate::formats::map::MapFile;
use crate::grid::{Grid, Pos, Rect};
use crate::level::{Level, Object, TileId};

/// A level with its art and its typed objects.
pub struct ExportMap<'a> {
    /// Its size, terrain and triggers, and the preset and seed that it came from.
    pub level: &'a Level,
    /// What is exported, if that is as painted and not as rolled.
    pub painted: Option<&'a Prefab>,
    /// The start, the exits, and then all that stands on the map.
    pub objects: Vec<ExportObject<'a>>,
    /// What its art is chosen from.
    pub scene: Arc<Scene>,
}

/// Something on a map, as other editors list it.
pub struct ExportObject<'a> {
    /// `start`, `exit`, or the kind that the map file gives it.
    pub class: &'static str,
    pub name: &'a str,
    pub bounds: Rect,
    /// The size of a squad.
    pub count: Option<i32>,
    /// The level's own record of it, unless it is the start or an exit.
    pub object: Option<&'a Object>,
}

impl<'a> ExportObject<'a> {
    pub fn all_on(level: &'a Level) -> Vec<Self> {
        let mut objects = Vec::new();
        if let Some(start) = level.start {
            objects.push(Self::marker("start", start));
        }
        objects.extend(level.exits.iter().map(|&exit| Self::marker("exit", exit)));
        objects.extend(level.objects.iter().filter_map(Self::of));
        objects
    }

    fn marker(class: &'static str, at: Pos) -> Self {
        Self {
            class,
            name: class,
            bounds: Rect { min: at, max: at },
            count: None,
            object: None,
        }
    }

    fn of(object: &'a Object) -> Option<Self> {
        Some(Self {
            class: object.kind.name(),
            name: &object.name,
            bounds: Rect::bounding(object.cells.iter().copied())?,
            count: object.squad.as_ref().map(|squad| squad.count),
            object: Some(object),
        })
    }
}

impl ExportMap<'_> {
    /// The tile of a cell. A painted cell may be blank, and have none.
    pub fn tile(&self, pos: Pos) -> Option<TileId> {
        match &self.painted {
            Some(prefab) => self.level.legend.by_glyph(prefab.terrain.at(pos)),
            None => self.level.terrain.get(pos),
        }
    }

    /// How many of its objects are the start and the exits, which come before the level's own.
    pub fn marker_count(&self) -> usize {
        self.objects.len() - self.level.objects.len()
    }

    /// What the RON, JSON and text formats write.
    pub fn map_file(&self) -> MapFile {
        match &self.painted {
            Some(prefab) => MapFile::of_painted(self.level, prefab),
            None => MapFile::new(self.level),
        }
    }
}

/// A map as layers of characters that another painter can edit, and that import again as the same map.
pub struct EditableLayers {
    pub layers: [GlyphLayer; 3],
    /// What the characters mean, as text to be carried along unread.
    pub details: String,
}

pub struct GlyphLayer {
    pub id: LayerId,
    pub cells: Layer,
    /// The characters that it uses. The terrain lists every tile of the project, so that they can be painted with.
    pub glyphs: BTreeMap<char, GlyphArt>,
    /// The colour of any other character.
    pub default_colour: Rgb,
}

pub struct GlyphArt {
    /// The name of its tile or machine. A script character is its own name.
    pub name: String,
    pub colour: Rgb,
    pub picture: Grid<Rgb>,
}
