//! The terrain in play: what has been opened, razed or wrecked, and who can stand where.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Setup;
use super::event::Signal;
use super::map::{MapState, by_cell};
use crate::content::{Machine, Opening, Tile};
use crate::grid::{BitGrid, Pos};
use crate::level::TileId;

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
}

impl Floor {
    pub fn new(setup: &Setup) -> Self {
        let empty = BitGrid::new(setup.level.size());
        let mut floor = Self {
            razed: empty.clone(),
            open: BTreeSet::new(),
            machine_at: BTreeMap::new(),
            machine_hp: BTreeMap::new(),
            sealed: empty,
        };
        for (index, object) in setup
            .level
            .objects
            .iter()
            .enumerate()
            .filter(|(_, object)| object.blocks())
        {
            floor
                .machine_at
                .extend(object.cells.iter().map(|&cell| (cell, index)));
            floor.machine_hp.insert(
                index,
                setup
                    .library()
                    .find::<Machine>(&object.name)
                    .map_or(1, |machine| machine.hp),
            );
        }
        floor
    }
}

impl MapState {
    /// Outside the map is wall.
    #[inline]
    pub fn tile(&self, pos: Pos) -> &Tile {
        let level = &self.setup.level;
        &level.legend[if self.core.floor.razed.get(pos) {
            TileId::FLOOR
        } else {
            level.terrain.get(pos).unwrap_or(TileId::WALL)
        }]
    }

    fn has_room(&self, pos: Pos) -> bool {
        self.setup.level.size().contains(pos) && !self.core.floor.machine_at.contains_key(&pos)
    }

    pub fn party_can_stand(&self, pos: Pos) -> bool {
        self.tile(pos).walkable && self.has_room(pos)
    }

    #[inline]
    pub fn hostile_can_stand(&self, pos: Pos) -> bool {
        self.tile(pos).lets_hostiles_pass() && self.has_room(pos)
    }

    #[inline]
    pub fn is_shut(&self, pos: Pos) -> bool {
        self.tile(pos).opening != Opening::Never && !self.core.floor.open.contains(&pos)
    }

    #[inline]
    pub fn blocks_sight(&self, pos: Pos) -> bool {
        let tile = self.tile(pos);
        tile.opaque && (tile.opening == Opening::Never || self.is_shut(pos))
    }

    pub fn carries_sound(&self, pos: Pos) -> bool {
        self.setup.level.size().contains(pos) && self.tile(pos).carries_sound()
    }

    /// Opens what a token has stepped into, and any hidden door beside it.
    pub fn open_ways_around(&mut self, at: Pos) {
        for pos in at.within(1) {
            let opening = self.tile(pos).opening;
            if (pos == at || opening == Opening::Hidden) && self.is_shut(pos) {
                self.core.floor.open.insert(pos);
                self.sight.mark_stale();
                if opening == Opening::Phase {
                    self.signals.push(Signal::PhaseWall {
                        at: pos,
                        opened: true,
                    });
                }
            }
        }
    }

    /// Shuts the phase walls that nobody stands in and the hidden doors that nobody stands by.
    pub fn close_secret_ways(&mut self) {
        for pos in self.core.floor.open.clone() {
            let opening = self.tile(pos).opening;
            let reach = i32::from(opening == Opening::Hidden);
            if self.tile(pos).is_secret() && !pos.within(reach).any(|near| self.is_occupied(near)) {
                self.core.floor.open.remove(&pos);
                self.sight.mark_stale();
                if opening == Opening::Phase {
                    self.signals.push(Signal::PhaseWall {
                        at: pos,
                        opened: false,
                    });
                }
            }
        }
    }

    /// Turns a wall or a door into floor for good. The map's border always holds.
    pub fn raze(&mut self, pos: Pos) {
        let tile = self.tile(pos);
        if self.setup.level.size().is_inner(pos)
            && (!tile.walkable || tile.opening != Opening::Never)
        {
            self.core.floor.razed.set(pos, true);
            self.core.floor.open.remove(&pos);
            self.sight.mark_stale();
            self.signals.push(Signal::Razed(pos));
        }
    }
}
