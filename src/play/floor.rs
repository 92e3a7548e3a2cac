//! The terrain in play: what has been opened, razed or wrecked, and who can stand where.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::storage::by_cell;
use crate::content::{Library, Machine, Opening, Ref, Tile};
use crate::grid::{BitGrid, Pos, can_step, shapes};
use crate::level::{Barrier, Barriers, Gate, Level, TileId};

/// How the terrain differs from the level's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Floor {
    /// The cells that have turned to floor.
    pub razed: BitGrid,
    /// The doors and phase walls that stand open.
    pub open: BTreeSet<Pos>,
    /// For each cell of a standing machine, its index among the level's objects.
    #[serde(with = "by_cell")]
    pub machine_at: BTreeMap<Pos, usize>,
    /// The health of each standing machine, by that index.
    pub machine_hp: BTreeMap<usize, i32>,
    /// Cells that nothing sees into or out of.
    pub sealed: BitGrid,
    /// The locks, one-way doors and gates, as they are now.
    #[serde(default, with = "by_cell", skip_serializing_if = "Barriers::is_empty")]
    pub barriers: Barriers,
    /// The walls that a lever holds open.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub lifted: BTreeSet<Pos>,
}

impl Floor {
    pub fn new(level: &Level, library: &Library) -> Self {
        let mut floor = Self {
            razed: BitGrid::new(level.size()),
            open: BTreeSet::new(),
            machine_at: BTreeMap::new(),
            machine_hp: BTreeMap::new(),
            sealed: BitGrid::new(level.size()),
            barriers: level.barriers(),
            lifted: BTreeSet::new(),
        };
        for (index, object) in level.objects.iter().enumerate() {
            if object.blocks() {
                let hp = library
                    .find::<Machine>(&object.name)
                    .map_or(1, |machine| machine.hp);
                floor.add_machine(index, &object.cells, hp);
            }
        }
        floor
    }

    /// Whether a cell shows as floor, whatever it was.
    #[inline]
    pub fn is_cleared(&self, pos: Pos) -> bool {
        self.razed.get(pos) || self.lifted.contains(&pos)
    }

    pub fn add_machine(&mut self, index: usize, cells: &[Pos], hp: i32) {
        self.machine_at
            .extend(cells.iter().map(|&cell| (cell, index)));
        self.machine_hp.insert(index, hp);
    }

    pub fn remove_machine(&mut self, index: usize, cells: &[Pos]) {
        self.machine_hp.remove(&index);
        for cell in cells {
            self.machine_at.remove(cell);
        }
    }
}

/// A level as play has left it, to ask questions of.
#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    pub level: &'a Level,
    pub floor: &'a Floor,
}

impl<'a> Terrain<'a> {
    /// Outside the map is wall.
    #[inline]
    pub fn tile_id(self, pos: Pos) -> TileId {
        if self.floor.is_cleared(pos) {
            TileId::FLOOR
        } else {
            self.level.terrain.get(pos).unwrap_or(TileId::WALL)
        }
    }

    #[inline]
    pub fn tile(self, pos: Pos) -> &'a Tile {
        &self.level.legend[self.tile_id(pos)]
    }

    pub fn is_of(self, pos: Pos, tile: &Ref<Tile>) -> bool {
        self.level.legend.name(self.tile_id(pos)) == tile.name()
    }

    #[inline]
    fn has_room(self, pos: Pos) -> bool {
        self.level.size().contains(pos)
            && !self.floor.machine_at.contains_key(&pos)
            && self.barrier(pos).is_none_or(Barrier::is_clear)
    }

    #[inline]
    pub fn barrier(self, pos: Pos) -> Option<&'a Barrier> {
        self.floor.barriers.get(&pos)
    }

    /// Whether a lock or a lever keeps a door from opening.
    pub fn is_held_shut(self, pos: Pos) -> bool {
        self.barrier(pos)
            .is_some_and(|barrier| barrier.lock.is_some() || barrier.gate == Some(Gate::Shut))
    }

    /// A lock, a one-way door or a shut gate is no place to stand, though the party may get through.
    #[inline]
    pub fn party_can_stand(self, pos: Pos) -> bool {
        self.tile(pos).walkable && self.has_room(pos)
    }

    #[inline]
    pub fn hostile_can_stand(self, pos: Pos) -> bool {
        self.tile(pos).lets_hostiles_pass() && self.has_room(pos)
    }

    #[inline]
    pub fn is_shut(self, pos: Pos) -> bool {
        self.tile(pos).opening != Opening::Never && !self.floor.open.contains(&pos)
    }

    #[inline]
    pub fn is_sealed(self, pos: Pos) -> bool {
        self.floor.sealed.get(pos)
    }

    #[inline]
    pub fn blocks_sight(self, pos: Pos) -> bool {
        let tile = self.tile(pos);
        tile.opaque && (tile.opening == Opening::Never || !self.floor.open.contains(&pos))
    }

    pub fn carries_sound(self, pos: Pos) -> bool {
        self.level.size().contains(pos) && self.tile(pos).carries_sound()
    }

    /// Whether two cells are neighbours that no pair of corners parts.
    pub fn can_touch(self, a: Pos, b: Pos) -> bool {
        a.range(b) == 1 && can_step(a, b, |pos| pos == b || self.party_can_stand(pos))
    }

    /// Whether two tokens other than the party have a clear line to one another.
    pub fn has_line(self, a: Pos, b: Pos) -> bool {
        shapes::line(a.min(b), a.max(b)).all(|pos| {
            let is_end = pos == a || pos == b;
            (is_end || !self.blocks_sight(pos)) && !self.is_sealed(pos)
        })
    }
}
