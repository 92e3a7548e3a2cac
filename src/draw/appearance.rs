//! All that decides how a cell's terrain looks. Cells that are alike in this share their pictures.

use crate::grid::{Direction, Pos};
use crate::level::TileId;

/// How well the player sees a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Light {
    #[default]
    Lit,
    /// Its terrain is toned down, but not what stands on it.
    Dimmed,
    Remembered,
    Dark,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TerrainAppearance {
    pub tile: TileId,
    /// It is a door or a phase wall that stands open.
    pub open: bool,
    /// It lies east and west.
    pub turned: bool,
    pub edges: Edges,
    /// Which of its sprite's frames it shows.
    pub variant: u8,
}

/// The directions in which something else begins: floor, for a wall; the bank, for a pool; a wall that casts
/// shadow, for anything else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Edges(u8);

impl Edges {
    pub const NONE: Self = Self(0);
    /// North, east, south and west.
    const SIDES: Self = Self(0b0101_0101);

    /// The neighbours of a cell that pass a test, without the corners that a side beside them already decides.
    #[inline]
    pub fn around(pos: Pos, test: impl Fn(Pos) -> bool) -> Self {
        let mut bits = 0u8;
        for (index, near) in pos.around().into_iter().enumerate() {
            bits |= u8::from(test(near)) << index;
        }
        let sides = bits & Self::SIDES.0;
        Self(bits & !(sides.rotate_left(1) | sides.rotate_right(1)))
    }

    /// The same for only the two sides that shadows fall from: north and west.
    #[inline]
    pub fn shadows(pos: Pos, test: impl Fn(Pos) -> bool) -> Self {
        let bit = |direction: Direction| u8::from(test(pos.step(direction))) << direction as u8;
        Self(bit(Direction::North) | bit(Direction::West))
    }

    pub fn has(self, direction: Direction) -> bool {
        self.0 & (1 << direction as u8) != 0
    }
}
