//! Checkpoints: small closed rooms beside a corridor, found from the terrain.

use serde::{Deserialize, Serialize};

use super::Level;
use crate::content::{Opening, Tile};
use crate::grid::{Areas, BitGrid, Pos};

/// A closed room and the doors into it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub cells: Vec<Pos>,
    pub doors: Vec<Pos>,
}

impl Level {
    /// The rooms of at most `most_cells` that only walls and plain doors enclose, that open on a
    /// larger area, and that hold no machine, start or exit.
    pub(crate) fn checkpoints(&self, most_cells: i32) -> Vec<Checkpoint> {
        let all_doors = self.doors();
        let blocked = self.blocked();
        // Secret ways count as floor here, so that a room with one is part of what lies behind it.
        let areas = Areas::of(&(&self.where_tile(Tile::lets_hostiles_pass) - &all_doors));
        let is_small = |area: usize| areas.sizes()[area] <= most_cells as usize;
        let is_plain = |&pos: &Pos| {
            self.size().is_inner(pos)
                && !blocked.get(pos)
                && self.start != Some(pos)
                && !self.exits.contains(&pos)
                && self
                    .tile(pos)
                    .is_some_and(|tile| tile.opening == Opening::Never)
        };
        let opens_on_corridor = |door: &Pos| {
            door.sides()
                .iter()
                .any(|&side| areas.at(side).is_some_and(|area| !is_small(area)))
        };
        let mut checkpoints = Vec::new();
        for cells in Areas::of(&areas.mask(is_small)).lists() {
            if !cells.iter().all(is_plain) {
                continue;
            }
            let doors = doors_beside(&cells, &all_doors);
            if doors.iter().any(opens_on_corridor) {
                checkpoints.push(Checkpoint { cells, doors });
            }
        }
        checkpoints
    }
}

/// The doors that share a side with a room, in reading order.
fn doors_beside(room: &[Pos], all_doors: &BitGrid) -> Vec<Pos> {
    let mut doors: Vec<Pos> = room
        .iter()
        .flat_map(|cell| cell.sides())
        .filter(|&pos| all_doors.get(pos))
        .collect();
    doors.sort();
    doors.dedup();
    doors
}
