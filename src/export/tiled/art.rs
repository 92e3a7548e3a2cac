//! The tile sets and the tile layers that show a map's art and its collisions.

use std::collections::BTreeMap;

use super::document::{
    Cells, Object, ObjectLayer, Property, PropertyValue, Tile, TileLayer, Tileset,
};
use crate::draw::{ArtTile, Figure};
use crate::export::engine::{Collision, EngineMap};
use crate::export::model::ExportMap;
use crate::export::opacity::Opacity;
use crate::formats::round_trip::{LayerRole, OWN_PROPERTY, flip_bits};
use crate::grid::{Pos, Size};
use crate::level::TileId;

/// The art's ids begin after a multiple of this, so that they stay put as the project gains tiles.
const ID_BLOCK: u32 = 4096;
const ONE_CELL: Size = Size::new(1, 1);
/// The clear tile after those of [`Collision`], for things that have no picture.
const NO_PICTURE: Pos = Pos::new(4, 0);

pub struct ArtTilesets<'a> {
    map: &'a ExportMap<'a>,
    engine: &'a EngineMap,
    /// Each with the index of its sheet, and the cells that one of its tiles spans.
    sets: Vec<(usize, Size, Tileset)>,
    /// For a sheet's index and a cell of it, the terrain that it most often shows.
    meanings: BTreeMap<(usize, Pos), TileId>,
}

impl<'a> ArtTilesets<'a> {
    /// Ids up to `taken` are another tile set's.
    pub fn new(map: &'a ExportMap<'a>, engine: &'a EngineMap, taken: u32) -> Self {
        let art = &engine.art;
        let mut grids: Vec<(usize, Size)> = (0..art.sheets.len())
            .map(|sheet| (sheet, ONE_CELL))
            .collect();
        for figure in &art.figures {
            if !grids.contains(&(figure.sheet, figure.bounds.size())) {
                grids.push((figure.sheet, figure.bounds.size()));
            }
        }
        let mut first_id = taken.next_multiple_of(ID_BLOCK) + 1;
        let mut tilesets = Self {
            map,
            engine,
            sets: Vec::new(),
            meanings: BTreeMap::new(),
        };
        tilesets.find_meanings();
        for (sheet, cells) in grids {
            let set = tilesets.tileset(sheet, cells, first_id);
            first_id += set.tilecount as u32;
            tilesets.sets.push((sheet, cells, set));
        }
        tilesets
    }

    /// The sheet and the cell of the topmost picture of a cell's terrain.
    fn top_picture(&self, pos: Pos) -> Option<(usize, Pos)> {
        let art = &self.engine.art;
        let mut layers = art.terrain_layers().rev();
        layers.find_map(|layer| Some((layer.sheet, art.tile(layer, pos)?.cell)))
    }

    fn find_meanings(&mut self) {
        let mut counts: BTreeMap<_, BTreeMap<TileId, usize>> = BTreeMap::new();
        for pos in self.map.level.size().cells() {
            if let (Some(picture), Some(tile)) = (self.top_picture(pos), self.map.tile(pos)) {
                *counts.entry(picture).or_default().entry(tile).or_default() += 1;
            }
        }
        for (picture, counts) in counts {
            let commonest = counts.into_iter().max_by_key(|&(_, count)| count);
            self.meanings
                .extend(commonest.map(|(tile, _)| (picture, tile)));
        }
    }

    /// Row by row, the terrain that each cell's art stands for, or an empty name.
    pub fn terrain_shown(&self) -> impl Iterator<Item = &str> {
        self.map.level.size().cells().map(|pos| {
            let tile = self
                .top_picture(pos)
                .and_then(|picture| self.meanings.get(&picture));
            tile.map_or("", |&tile| self.map.level.legend.name(tile))
        })
    }

    fn tileset(&self, sheet: usize, cells: Size, firstgid: u32) -> Tileset {
        let art = &self.engine.art;
        let (pictures, own_name) = (&art.sheets[sheet].pictures, &art.sheets[sheet].name);
        let columns = pictures.grid.cells.width / cells.width;
        let mut tiles = Vec::new();
        if (sheet, cells) == (0, ONE_CELL) {
            for collision in Collision::all() {
                let tile = Tile::new(collision.number() as usize, collision.name());
                tiles.push(tile.with_collision(collision, art.side));
            }
        }
        for (&(_, cell), &tile) in self
            .meanings
            .iter()
            .filter(|((of, _), _)| (*of, cells) == (sheet, ONE_CELL))
        {
            let (legend, number) = (&self.map.level.legend, pictures.grid.number(cell));
            let mut entry = Tile::new(number as usize, legend.name(tile));
            entry.properties.push(Property::text(
                OWN_PROPERTY,
                &format!("terrain:{}", legend.name(tile)),
            ));
            tiles.push(entry.with_collision(Collision::from(&legend[tile]), art.side));
        }
        tiles.sort_by_key(|tile| tile.id);
        Tileset {
            firstgid,
            name: match own_name {
                Some(name) => name.clone(),
                None if cells == ONE_CELL => "undercroft art".to_owned(),
                None => format!("undercroft art {}x{}", cells.width, cells.height),
            },
            tilewidth: cells.width * art.side,
            tileheight: cells.height * art.side,
            tilecount: (columns * (pictures.grid.cells.height / cells.height)) as usize,
            columns,
            margin: pictures.grid.margin,
            spacing: pictures.grid.spacing,
            image: self.engine.images[sheet].path.clone(),
            imagewidth: pictures.image.size().width,
            imageheight: pictures.image.size().height,
            tiles,
        }
    }

    fn id(&self, sheet: usize, cells: Size, cell: Pos) -> u32 {
        let found = self
            .sets
            .iter()
            .find(|(of, size, _)| (*of, *size) == (sheet, cells));
        found.map_or(0, |(_, _, set)| {
            set.firstgid + (cell.y / cells.height * set.columns + cell.x / cells.width) as u32
        })
    }

    pub fn id_of_figure(&self, figure: Option<&Figure>) -> u32 {
        match figure {
            Some(figure) => self.id(figure.sheet, figure.bounds.size(), figure.cell),
            None => self.id(0, ONE_CELL, NO_PICTURE),
        }
    }

    /// Those that are overhead, or the others.
    pub fn layers(&self, overhead: bool) -> impl Iterator<Item = TileLayer> {
        let art = &self.engine.art;
        let terrain = art.terrain_layers().count();
        let layers = art.layers.iter().enumerate();
        layers
            .filter(move |(_, layer)| layer.is_overhead() == overhead)
            .map(move |(index, layer)| {
                let id = |tile: ArtTile| {
                    self.id(layer.sheet, ONE_CELL, tile.cell) | flip_bits(tile.flips.transform())
                };
                let role = if index < terrain {
                    LayerRole::Terrain
                } else {
                    LayerRole::Decoration
                };
                let mut written =
                    self.layer(&layer.name, role, |pos| art.tile(layer, pos).map_or(0, id));
                written.opacity = Opacity(layer.opacity);
                written
            })
    }

    pub fn collision_layer(&self) -> TileLayer {
        let id = |pos| {
            self.id(
                0,
                ONE_CELL,
                Pos::new(self.engine.collision(pos).number(), 0),
            )
        };
        self.layer("Collision", LayerRole::Collision, id)
    }

    /// It is never compressed, since some engines skip a layer that is.
    fn layer(&self, name: &str, role: LayerRole, id: impl Fn(Pos) -> u32) -> TileLayer {
        let size = self.map.level.size();
        let data = size.cells().map(id).collect();
        let mut layer = TileLayer::new(name, size, Cells::Plain { data });
        layer
            .properties
            .push(Property::text(OWN_PROPERTY, role.name()));
        layer
    }

    pub fn into_tilesets(self) -> impl Iterator<Item = Tileset> + use<> {
        self.sets.into_iter().map(|(_, _, set)| set)
    }
}

impl Tile {
    #[must_use]
    pub fn with_collision(mut self, collision: Collision, side: i32) -> Self {
        self.properties.extend([
            Property::new("walkable", PropertyValue::Bool(collision.walkable)),
            Property::new("opaque", PropertyValue::Bool(collision.opaque)),
        ]);
        let square = || Object::rectangle(1, "", "", ONE_CELL.rect(), side);
        self.objectgroup = (!collision.walkable).then(|| ObjectLayer::new("", vec![square()]));
        self
    }
}
