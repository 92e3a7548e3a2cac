//! What the party sees now, and what it remembers.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::floor::{Floor, Terrain};
use super::storage::by_cell;
use crate::grid::{BitGrid, Pos, Size, field_of_view};
use crate::level::{Barriers, Level, TileId};

/// The cells with a clear line to the party. Both sides read it, which makes sight symmetric.
#[derive(Clone, Debug, Default)]
pub struct Sight {
    /// Where it was worked out from; none once a door or a wall has changed.
    origin: Option<Pos>,
    /// The cell of the map at the top left of `lines`.
    corner: Pos,
    lines: BitGrid,
}

impl Sight {
    pub fn new(terrain: Terrain<'_>, origin: Pos, range: i32) -> Self {
        let corner = origin - Pos::new(range, range);
        let mut lines = BitGrid::new(Size::new(2 * range + 1, 2 * range + 1));
        field_of_view(
            origin,
            range,
            |pos| terrain.blocks_sight(pos),
            |pos| {
                lines.set(
                    pos - corner,
                    terrain.level.size().contains(pos) && !terrain.is_sealed(pos),
                )
            },
        );
        Self {
            origin: Some(origin),
            corner,
            lines,
        }
    }

    pub fn is_current(&self, origin: Pos) -> bool {
        self.origin == Some(origin)
    }

    pub fn mark_stale(&mut self) {
        self.origin = None;
    }

    #[inline]
    pub fn reaches(&self, pos: Pos) -> bool {
        self.lines.get(pos - self.corner)
    }
}

/// The map as the party last saw it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Memory {
    /// Seen, or mapped by a scan.
    pub known: BitGrid,
    pub seen: BitGrid,
    razed: BitGrid,
    pub open: BTreeSet<Pos>,
    /// The secret ways that have been seen open.
    unmasked: BTreeSet<Pos>,
    #[serde(default, with = "by_cell", skip_serializing_if = "Barriers::is_empty")]
    pub barriers: Barriers,
}

impl Memory {
    pub fn new(size: Size) -> Self {
        Self {
            known: BitGrid::new(size),
            seen: BitGrid::new(size),
            razed: BitGrid::new(size),
            open: BTreeSet::new(),
            unmasked: BTreeSet::new(),
            barriers: Barriers::new(),
        }
    }

    /// Takes in a cell that is in sight.
    pub fn see(&mut self, terrain: Terrain<'_>, pos: Pos) {
        self.seen.set(pos, true);
        self.learn(terrain.floor, pos);
        if terrain.tile(pos).is_secret() && !terrain.is_shut(pos) {
            self.unmasked.insert(pos);
        }
    }

    /// Takes in a cell's terrain without seeing it, so a secret way still passes for wall.
    pub fn learn(&mut self, floor: &Floor, pos: Pos) {
        self.known.set(pos, true);
        self.razed.set(pos, floor.is_cleared(pos));
        match floor.barriers.get(&pos) {
            Some(barrier) => _ = self.barriers.insert(pos, barrier.clone()),
            None => _ = self.barriers.remove(&pos),
        }
        if floor.open.contains(&pos) {
            self.open.insert(pos);
        } else {
            self.open.remove(&pos);
        }
    }

    /// Maps the terrain in range, through walls.
    pub fn learn_around(&mut self, floor: &Floor, centre: Pos, range: i32) {
        for pos in centre.within(range) {
            if !floor.sealed.get(pos) {
                self.learn(floor, pos);
            }
        }
    }

    /// The tile that the party takes a cell to be. What it has not seen, it takes for wall.
    #[inline]
    pub fn believed_tile(&self, level: &Level, pos: Pos) -> TileId {
        if !self.known.get(pos) {
            return TileId::WALL;
        }
        match level.terrain.get(pos) {
            Some(_) if self.razed.get(pos) => TileId::FLOOR,
            Some(tile) if !level.legend[tile].is_secret() || self.unmasked.contains(&pos) => tile,
            _ => TileId::WALL,
        }
    }
}
