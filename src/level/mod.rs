//! A finished map: terrain, objects, start and exits, and what can be read off it.

mod barriers;
mod checkpoint;
mod details;
pub mod doorways;
mod fields;
mod legend;
pub mod measure;
mod object;
mod sound;
mod undefined;

use std::sync::Arc;

pub use barriers::{Barrier, Barriers, Gate};
pub use checkpoint::Checkpoint;
pub use details::*;
pub use fields::{FieldValue, Fields, NoPointers, Pointers, SpecialType};
pub use legend::{Legend, TileId};
pub use object::{Object, ObjectKind, PlacedTrigger, Squad};
use serde::{Deserialize, Serialize};

pub use sound::sound_spread;
pub use undefined::undefined_marks;

use crate::content::{
    Decoration, Function, Layer, Library, Machine, Opening, Palette, Prefab, Ref, Rgb, Sheet, Tile,
};
use crate::grid::{BitGrid, Grid, Pos, Rect, Size};

/// A finished map.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub(crate) preset: String,
    pub(crate) seed: u64,
    pub(crate) depth: i32,
    pub(crate) palette: Ref<Palette>,
    /// In place of the palette's.
    pub(crate) backdrop: Option<Rgb>,
    pub(crate) sheet: Option<Ref<Sheet>>,
    pub(crate) legend: Arc<Legend>,
    pub(crate) terrain: Arc<Grid<TileId>>,
    /// Only a prefab as it is painted, and a map that is still being made, have none.
    pub(crate) start: Option<Pos>,
    pub(crate) exits: Vec<Pos>,
    /// Those of the exits that are not there until a trigger spawns them.
    pub(crate) held_exits: Vec<Pos>,
    pub(crate) objects: Vec<Object>,
    pub(crate) triggers: Vec<PlacedTrigger>,
    /// The cells that start under hard mist.
    pub(crate) mist: BitGrid,
    /// Where shaped waves enter, such as an arena's inner corners.
    pub(crate) anchors: Vec<Pos>,
    /// The cells that are painted for troves and guardians, while the map is being made.
    pub(crate) sites: Vec<Pos>,
    pub(crate) decoration: Vec<PlacedDecoration>,
    pub(crate) details: LevelDetails,
    /// Those of its preset and, if it is painted, of its prefab.
    pub(crate) fields: Fields,
    /// The rooms and quarters on it that have fields.
    pub(crate) prefabs: Vec<PlacedPrefab>,
}

/// A prefab that has fields, where it stands on a map.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedPrefab {
    pub name: String,
    pub bounds: Rect,
    pub fields: Fields,
}

/// One of a prefab's layers of decoration, where the prefab stands on a map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlacedDecoration {
    /// Its top left cell.
    pub at: Pos,
    pub layer: Decoration,
}

/// How thick the mist on a cell is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mist {
    #[default]
    None,
    Soft,
    Hard,
}

impl Level {
    /// Terrain with nothing on it.
    pub(crate) fn bare(legend: Arc<Legend>, terrain: Grid<TileId>) -> Self {
        Self {
            preset: String::new(),
            seed: 0,
            depth: 1,
            palette: Ref::default(),
            sheet: None,
            backdrop: None,
            legend,
            mist: BitGrid::new(terrain.size()),
            terrain: Arc::new(terrain),
            start: None,
            exits: Vec::new(),
            held_exits: Vec::new(),
            objects: Vec::new(),
            triggers: Vec::new(),
            anchors: Vec::new(),
            sites: Vec::new(),
            decoration: Vec::new(),
            details: LevelDetails::Plain,
            fields: Fields::default(),
            prefabs: Vec::new(),
        }
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.size().width
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.size().height
    }

    /// Where the party starts.
    pub fn start(&self) -> Pos {
        // Every map that is generated or read from a file has one.
        self.start.unwrap_or_default()
    }

    /// The ways out. A garrison's entry is not one.
    pub fn exits(&self) -> &[Pos] {
        &self.exits
    }

    /// The creatures, machines, features, keys and locks on the map.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The value of one of the map's own fields: its preset's or, if it is painted, its prefab's.
    pub fn field(&self, name: &str) -> Option<&FieldValue> {
        self.fields.get(name)
    }

    /// The value of a field of the room or the quarter that a cell lies in.
    pub fn prefab_field(&self, pos: Pos, name: &str) -> Option<&FieldValue> {
        let placed = self
            .prefabs
            .iter()
            .filter(|placed| placed.bounds.contains(pos));
        // A prefab in a slot is listed after the one that holds it.
        placed.rev().find_map(|placed| placed.fields.get(name))
    }

    /// The value of a field of the tile at a cell: the cell's own, or else the tile's default.
    pub fn tile_field(&self, pos: Pos, name: &str) -> Option<FieldValue> {
        let is_own = |object: &&Object| object.kind == ObjectKind::Tile && object.at() == pos;
        match self.objects.iter().find(is_own) {
            Some(object) => object.field(name).cloned(),
            None => Fields::defaults(&self.tile(pos)?.fields).get(name).cloned(),
        }
    }

    /// Gives its defaults to each object that was given no values.
    pub(crate) fn fill_in_defaults(&mut self, library: &Library) {
        for object in &mut self.objects {
            if object.fields.is_empty() {
                object.fields = Fields::defaults(object.declared_fields(library));
            }
        }
    }

    /// Keeps the objects that pass a test, and the links to them.
    pub(crate) fn retain_objects(&mut self, mut keep: impl FnMut(&mut Object) -> bool) {
        let mut new_indices = Vec::new();
        let mut kept = 0..;
        self.objects.retain_mut(|object| {
            let is_kept = keep(object);
            new_indices.push(is_kept.then(|| kept.next()).flatten());
            is_kept
        });
        for value in self.field_values_mut() {
            if let FieldValue::Link(link) = value {
                *link = link.and_then(|index| new_indices[index]);
            }
        }
    }

    /// Every single value of every field on the map.
    pub(crate) fn field_values_mut(&mut self) -> impl Iterator<Item = &mut FieldValue> {
        let of_objects = self.objects.iter_mut().map(|object| &mut object.fields);
        let of_prefabs = self.prefabs.iter_mut().map(|placed| &mut placed.fields);
        of_objects
            .chain(of_prefabs)
            .chain([&mut self.fields])
            .flat_map(Fields::items_mut)
    }

    /// The name of the tile at a cell, or `None` outside the map.
    pub fn tile_name(&self, pos: Pos) -> Option<&str> {
        self.terrain.get(pos).map(|id| self.legend.name(id))
    }

    /// Whether the party can pass the terrain of a cell without destroying anything.
    pub fn is_walkable(&self, pos: Pos) -> bool {
        self.tile(pos).is_some_and(|tile| tile.walkable)
    }

    /// Whether the terrain of a cell blocks sight while it is shut. Outside the map it does.
    pub fn is_opaque(&self, pos: Pos) -> bool {
        self.tile(pos).is_none_or(|tile| tile.opaque)
    }

    /// A prefab's terrain, machines and decoration as they are painted, with nothing rolled.
    pub(crate) fn as_painted(prefab: &Prefab, library: &Library, legend: &Arc<Legend>) -> Self {
        let mut level = Self::bare(
            legend.clone(),
            Grid::from_fn(prefab.size(), |pos| legend.tile_in(prefab, pos)),
        );
        level.install_machines(prefab, Pos::default(), library);
        level.decorate(prefab, Pos::default());
        level
    }

    /// The floor of a Room, painted as this level, that borders on the outside.
    pub(crate) fn entrances(&self, room: &Prefab) -> Vec<Pos> {
        let is_outside = |pos: Pos| room.terrain.at(pos) == Layer::BLANK;
        let floor = self.where_tile(|tile| tile.walkable);
        floor
            .iter()
            .filter(|pos| pos.sides().into_iter().any(is_outside))
            .collect()
    }

    /// Places a prefab's machines with its top left corner at `origin`.
    pub(crate) fn install_machines(&mut self, prefab: &Prefab, origin: Pos, library: &Library) {
        for (glyph, cells) in prefab.machines.patches() {
            let name = library
                .machine_with_glyph(glyph)
                .map_or("", |(name, _)| name);
            let cells = cells.into_iter().map(|cell| cell + origin).collect();
            self.objects
                .push(Object::new(ObjectKind::Machine, name, cells));
        }
    }

    /// Lays a prefab's decoration with its top left corner at `origin`.
    pub(crate) fn decorate(&mut self, prefab: &Prefab, origin: Pos) {
        for layer in &prefab.decoration {
            self.decoration.push(PlacedDecoration {
                at: origin,
                layer: layer.clone(),
            });
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.terrain.size()
    }

    pub(crate) fn tile(&self, pos: Pos) -> Option<&Tile> {
        self.terrain.get(pos).map(|id| &self.legend[id])
    }

    /// The terrain as glyphs, a string to a row.
    pub(crate) fn rows(&self) -> impl Iterator<Item = String> {
        let glyphs = self.legend.table(|tile| tile.glyph);
        self.terrain.rows().map(move |row| {
            let mut text = String::with_capacity(row.len());
            for id in row {
                text.push(glyphs[id.index()]);
            }
            text
        })
    }

    /// The cells whose tile passes a test.
    pub(crate) fn where_tile(&self, test: impl Fn(&Tile) -> bool) -> BitGrid {
        self.legend.mask(&self.terrain, test)
    }

    /// The cells of its exits and portals.
    pub(crate) fn ways_out(&self) -> impl Iterator<Item = Pos> {
        let portals = self
            .objects
            .iter()
            .filter(|object| object.kind == ObjectKind::Portal);
        self.exits.iter().copied().chain(portals.map(Object::at))
    }

    /// The cells of its start, its exits and its objects.
    pub(crate) fn taken(&self) -> BitGrid {
        let ends = self.exits.iter().copied().chain(self.start);
        BitGrid::of(self.size(), self.objects.iter().map(Object::at).chain(ends))
    }

    /// The cells that machines stand on.
    pub(crate) fn blocked(&self) -> BitGrid {
        let cells = self
            .objects
            .iter()
            .filter(|object| object.blocks())
            .flat_map(|object| &object.cells);
        BitGrid::of(self.size(), cells.copied())
    }

    /// Where the party can stand.
    pub(crate) fn party_floor(&self) -> BitGrid {
        &self.where_tile(|tile| tile.walkable) - &self.blocked()
    }

    /// Where hostiles can stand.
    #[cfg(feature = "authoring")]
    pub(crate) fn hostile_floor(&self) -> BitGrid {
        &self.where_tile(Tile::lets_hostiles_pass) - &self.blocked()
    }

    pub(crate) fn doors(&self) -> BitGrid {
        self.where_tile(|tile| tile.opening == Opening::Door)
    }

    pub(crate) fn has_generator(&self, library: &Library) -> bool {
        self.machines(library)
            .any(|(_, machine)| machine.function == Function::Generator)
    }

    /// The machines that the library knows, with what they are.
    pub(crate) fn machines<'a>(
        &'a self,
        library: &'a Library,
    ) -> impl Iterator<Item = (&'a Object, &'a Machine)> {
        let machines = self
            .objects
            .iter()
            .filter(|object| object.kind == ObjectKind::Machine);
        machines.filter_map(|object| Some((object, &**library.find(&object.name)?)))
    }
}
