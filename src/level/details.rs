//! The parts of a garrison, an arena or a dungeon, where they stand on its map.

use serde::{Deserialize, Serialize};

use super::Level;
use crate::grid::{Pos, Rect, Size};

/// What only one kind of map has.
#[derive(Clone, Debug, PartialEq)]
pub enum LevelDetails {
    Plain,
    Garrison {
        /// North-west first, and then clockwise.
        quarters: Vec<PlacedQuarter>,
    },
    Arena {
        /// Where the members of a wave stand, in order.
        spawn_queue: Vec<SpawnSlot>,
    },
    Dungeon {
        rooms: Vec<PlacedRoom>,
        passages: Vec<PlacedPassage>,
    },
}

/// A room of a dungeon's graph, where it stands on the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlacedRoom {
    pub(crate) name: String,
    pub(crate) prefab: String,
    /// Its walls included.
    pub(crate) bounds: Rect,
    /// How often it is entered by a party that knows the way, and fetches only what it needs.
    pub(crate) visits: u32,
}

impl PlacedRoom {
    /// What the graph calls it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The Room prefab that it is.
    pub fn prefab(&self) -> &str {
        &self.prefab
    }

    /// Its top left and bottom right cells, walls included.
    pub fn corners(&self) -> (Pos, Pos) {
        (self.bounds.min, self.bounds.max)
    }
}

/// A link of that graph.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlacedPassage {
    pub from: String,
    pub to: String,
    /// A doorway, any corridor, and the other doorway.
    pub cells: Vec<Pos>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpawnSlot {
    pub at: Pos,
    /// The index of the anchor that listed it.
    pub anchor: usize,
}

/// Which prefab stands at one of a garrison's four positions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlacedQuarter {
    pub prefab: String,
    #[serde(default)]
    pub mirrored: bool,
}

/// The four positions of a garrison, in the order of its quarters.
pub const POSITIONS: [&str; 4] = ["north-west", "north-east", "south-east", "south-west"];

/// The cells of one of the four positions in a garrison whose quarters have this side.
pub fn quarter_bounds(position: usize, side: i32) -> Rect {
    let corner = [
        Pos::new(0, 0),
        Pos::new(1, 0),
        Pos::new(1, 1),
        Pos::new(0, 1),
    ][position];
    Rect::at(corner * side, Size::new(side, side))
}

impl Level {
    /// A garrison's quarters. Other maps have none.
    pub(crate) fn quarters(&self) -> &[PlacedQuarter] {
        match &self.details {
            LevelDetails::Garrison { quarters } => quarters,
            _ => &[],
        }
    }

    /// An arena's spawn queue. Other maps have none.
    pub(crate) fn spawn_queue(&self) -> &[SpawnSlot] {
        match &self.details {
            LevelDetails::Arena { spawn_queue } => spawn_queue,
            _ => &[],
        }
    }

    /// A dungeon's rooms. Other maps have none.
    pub fn rooms(&self) -> &[PlacedRoom] {
        match &self.details {
            LevelDetails::Dungeon { rooms, .. } => rooms,
            _ => &[],
        }
    }

    /// The ways between those.
    pub(crate) fn passages(&self) -> &[PlacedPassage] {
        match &self.details {
            LevelDetails::Dungeon { passages, .. } => passages,
            _ => &[],
        }
    }
}
