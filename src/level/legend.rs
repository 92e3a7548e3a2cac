//! The tiles that a map's cells refer to.

use std::array;
use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::Arc;

use crate::content::{FLOOR, Library, Prefab, Ref, Tile, WALL};
use crate::error::{Error, Result, fail, unknown};
use crate::grid::{BitGrid, Grid, Pos};

/// A tile's place in a [`Legend`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TileId(u8);

impl TileId {
    pub const WALL: Self = Self(0);
    pub const FLOOR: Self = Self(1);

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Up to 256 tiles, of which the first two are wall and floor.
#[derive(Clone, Debug, PartialEq)]
pub struct Legend {
    tiles: Vec<(String, Arc<Tile>)>,
    by_glyph: BTreeMap<char, TileId>,
    /// The same for ASCII, which is looked up for every cell of a painted prefab.
    by_ascii: [Option<TileId>; 128],
}

impl Legend {
    /// Every tile of a project.
    pub fn of(library: &Library) -> Result<Self> {
        for name in [WALL, FLOOR] {
            let tile = Ref::<Tile>::to(name);
            library.get(&tile).map_err(|error| match error.file() {
                Some(_) => error,
                None => Error::new(format!("every project needs the tile \"{name}\""))
                    .in_file(library.file(&tile.id())),
            })?;
        }
        let tiles = library
            .all::<Tile>()
            .map(|(name, tile)| (name.to_owned(), tile.clone()));
        Self::new(tiles.collect())
    }

    /// Takes tiles that include wall and floor. Where two share a glyph, it means the first.
    pub fn new(mut tiles: Vec<(String, Arc<Tile>)>) -> Result<Self> {
        if tiles.len() > 256 {
            fail!("there are {} tiles, and the limit is 256", tiles.len());
        }
        tiles.sort_by_key(|(name, _)| (name != WALL, name != FLOOR));
        let mut by_glyph = BTreeMap::new();
        for (index, (_, tile)) in tiles.iter().enumerate() {
            by_glyph.entry(tile.glyph).or_insert(TileId(index as u8));
        }
        let by_ascii = array::from_fn(|code| by_glyph.get(&char::from(code as u8)).copied());
        Ok(Self {
            tiles,
            by_glyph,
            by_ascii,
        })
    }

    pub fn ids(&self) -> impl Iterator<Item = TileId> + use<> {
        (0..self.tiles.len()).map(|index| TileId(index as u8))
    }

    pub fn name(&self, id: TileId) -> &str {
        &self.tiles[id.index()].0
    }

    pub fn by_glyph(&self, glyph: char) -> Option<TileId> {
        match self.by_ascii.get(glyph as usize) {
            Some(&id) => id,
            None => self.by_glyph.get(&glyph).copied(),
        }
    }

    /// The tile of a prefab's cell. Blanks, and glyphs that no tile has, count as wall.
    pub fn tile_in(&self, prefab: &Prefab, pos: Pos) -> TileId {
        self.by_glyph(prefab.terrain.at(pos))
            .unwrap_or(TileId::WALL)
    }

    pub fn id(&self, tile: &Ref<Tile>) -> Result<TileId> {
        let names = || self.ids().map(|id| self.name(id));
        self.ids()
            .find(|&id| self.name(id) == tile.name())
            .ok_or_else(|| unknown("tile", tile.name(), names()))
    }

    /// The cells of some terrain whose tile passes a test.
    pub fn mask(&self, terrain: &Grid<TileId>, test: impl Fn(&Tile) -> bool) -> BitGrid {
        let passes = self.table(test);
        terrain.mask(|id| passes[id.index()])
    }

    /// Something of each tile, by its index, for going through a whole map.
    pub fn table<T: Copy + Default>(&self, of: impl Fn(&Tile) -> T) -> [T; 256] {
        let mut table = [T::default(); 256];
        for id in self.ids() {
            table[id.index()] = of(&self[id]);
        }
        table
    }
}

impl Index<TileId> for Legend {
    type Output = Tile;
    fn index(&self, id: TileId) -> &Tile {
        &self.tiles[id.index()].1
    }
}
