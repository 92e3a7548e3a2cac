//! Positions, and the eight directions between them.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

/// A cell, counted from zero at the top left. It is stored as `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<i16>", into = "Vec<i32>")]
pub struct Pos {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Pos {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The larger of the x and y distances.
    pub(crate) fn range(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    pub(crate) fn distance_squared(self, other: Self) -> i32 {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2)
    }

    /// The nearest of some cells, and of equals the first.
    #[cfg(feature = "gui")]
    pub(crate) fn nearest(self, cells: impl IntoIterator<Item = Self>) -> Option<Self> {
        cells
            .into_iter()
            .min_by_key(|cell| cell.distance_squared(self))
    }

    /// The nearest of some cells in reading order that passes a test, and of equals the first.
    /// It looks at only the rows that it has to.
    pub(crate) fn nearest_sorted(
        self,
        cells: &[Self],
        test: impl Fn(Self) -> bool,
    ) -> Option<Self> {
        let (above, below) = cells.split_at(cells.partition_point(|&cell| cell < self));
        let mut best: Option<(i32, Self)> = None;
        for side in [
            &mut below.iter() as &mut dyn Iterator<Item = &Self>,
            &mut above.iter().rev(),
        ] {
            for &cell in side {
                if best.is_some_and(|(least, _)| (cell.y - self.y).pow(2) > least) {
                    break;
                }
                let found = (cell.distance_squared(self), cell);
                if best.is_none_or(|best| found < best) && test(cell) {
                    best = Some(found);
                }
            }
        }
        best.map(|(_, cell)| cell)
    }

    pub(crate) fn step(self, direction: Direction) -> Self {
        self + direction.offset()
    }

    /// The four cells that share a side with this one.
    pub(crate) fn sides(self) -> [Self; 4] {
        Direction::SIDES.map(|direction| self.step(direction))
    }

    /// The eight cells around this one, clockwise from north.
    pub(crate) fn around(self) -> [Self; 8] {
        Direction::ALL.map(|direction| self.step(direction))
    }

    /// Every cell within a range, row by row.
    pub(crate) fn within(self, range: i32) -> impl Iterator<Item = Self> {
        let row = move |y| (self.x - range..=self.x + range).map(move |x| Self::new(x, y));
        (self.y - range..=self.y + range).flat_map(row)
    }
}

/// Cells sort in reading order.
impl Ord for Pos {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Pos {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for Pos {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Pos {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i32> for Pos {
    type Output = Self;
    fn mul(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

// Reading through `i16` keeps every later sum and square of coordinates from overflowing.
impl TryFrom<Vec<i16>> for Pos {
    type Error = &'static str;
    fn try_from(pair: Vec<i16>) -> Result<Self, Self::Error> {
        match pair[..] {
            [x @ -8192..=8192, y @ -8192..=8192] => Ok(Self::new(x.into(), y.into())),
            _ => Err("a position is [x, y], within the largest map"),
        }
    }
}

impl From<Pos> for Vec<i32> {
    fn from(pos: Pos) -> Self {
        vec![pos.x, pos.y]
    }
}

/// One of the eight ways to move. North is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the compass points need no gloss")]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Direction {
    /// Clockwise from north.
    pub const ALL: [Self; 8] = {
        use Direction::*;
        [
            North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest,
        ]
    };
    pub(crate) const SIDES: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub(crate) const fn offset(self) -> Pos {
        match self {
            Self::North => Pos::new(0, -1),
            Self::NorthEast => Pos::new(1, -1),
            Self::East => Pos::new(1, 0),
            Self::SouthEast => Pos::new(1, 1),
            Self::South => Pos::new(0, 1),
            Self::SouthWest => Pos::new(-1, 1),
            Self::West => Pos::new(-1, 0),
            Self::NorthWest => Pos::new(-1, -1),
        }
    }

    pub(crate) fn short_name(self) -> &'static str {
        match self {
            Self::North => "n",
            Self::NorthEast => "ne",
            Self::East => "e",
            Self::SouthEast => "se",
            Self::South => "s",
            Self::SouthWest => "sw",
            Self::West => "w",
            Self::NorthWest => "nw",
        }
    }

    /// Turns clockwise by eighths of a circle.
    pub(crate) fn turned(self, eighths: i32) -> Self {
        Self::ALL[(self as i32 + eighths).rem_euclid(8) as usize]
    }

    /// The direction of a single step, if the cells are neighbours.
    #[cfg(feature = "authoring")]
    pub(crate) fn between(from: Pos, to: Pos) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|&direction| from.step(direction) == to)
    }
}
