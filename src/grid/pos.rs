//! Positions, directions, sizes, rectangles, and the eight ways to turn and flip them.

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
        let reach = Self::new(range, range);
        Rect {
            min: self - reach,
            max: self + reach,
        }
        .cells()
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
        const X: [i32; 8] = [0, 1, 1, 1, 0, -1, -1, -1];
        Pos::new(X[self as usize], X[(self as usize + 6) % 8])
    }

    pub(crate) fn short_name(self) -> &'static str {
        ["n", "ne", "e", "se", "s", "sw", "w", "nw"][self as usize]
    }

    /// Turns clockwise by eighths of a circle.
    pub(crate) fn turned(self, eighths: i32) -> Self {
        Self::ALL[(self as i32 + eighths).rem_euclid(8) as usize]
    }

    /// The direction of a single step, if the cells are neighbours.
    pub(crate) fn between(from: Pos, to: Pos) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|&direction| from.step(direction) == to)
    }
}

/// A width and a height, in cells or pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    pub fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub fn contains(self, pos: Pos) -> bool {
        (pos.x as u32) < self.width as u32 && (pos.y as u32) < self.height as u32
    }

    /// Whether a cell lies inside the outermost ring.
    pub fn is_inner(self, pos: Pos) -> bool {
        pos.x > 0 && pos.y > 0 && pos.x < self.width - 1 && pos.y < self.height - 1
    }

    pub fn rect(self) -> Rect {
        Rect::at(Pos::default(), self)
    }

    pub fn cells(self) -> impl Iterator<Item = Pos> {
        self.rect().cells()
    }

    pub fn centre(self) -> Pos {
        Pos::new(self.width / 2, self.height / 2)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)
    }
}

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub min: Pos,
    pub max: Pos,
}

impl Rect {
    pub fn at(min: Pos, size: Size) -> Self {
        Self {
            min,
            max: min + Pos::new(size.width - 1, size.height - 1),
        }
    }

    pub fn spanning(a: Pos, b: Pos) -> Self {
        Self {
            min: Pos::new(a.x.min(b.x), a.y.min(b.y)),
            max: Pos::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    /// The smallest rectangle that holds all the cells, if there are any.
    pub fn bounding(cells: impl IntoIterator<Item = Pos>) -> Option<Self> {
        let join = |a: Self, b: Self| Self {
            min: Self::spanning(a.min, b.min).min,
            max: Self::spanning(a.max, b.max).max,
        };
        cells
            .into_iter()
            .map(|pos| Self { min: pos, max: pos })
            .reduce(join)
    }

    pub fn size(self) -> Size {
        Size::new(
            (self.max.x - self.min.x + 1).max(0),
            (self.max.y - self.min.y + 1).max(0),
        )
    }

    pub fn centre(self) -> Pos {
        self.min + self.size().centre()
    }

    pub fn contains(self, pos: Pos) -> bool {
        (self.min.x..=self.max.x).contains(&pos.x) && (self.min.y..=self.max.y).contains(&pos.y)
    }

    #[must_use]
    pub fn grown(self, by: i32) -> Self {
        Self {
            min: self.min - Pos::new(by, by),
            max: self.max + Pos::new(by, by),
        }
    }

    /// The cells in both, which may be none.
    #[must_use]
    pub fn clipped(self, to: Self) -> Self {
        Self {
            min: Self::spanning(self.min, to.min).max,
            max: Self::spanning(self.max, to.max).min,
        }
    }

    /// Row by row.
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        (self.min.y..=self.max.y)
            .flat_map(move |y| (self.min.x..=self.max.x).map(move |x| Pos::new(x, y)))
    }

    /// The outermost ring of cells.
    pub fn rim(self) -> impl Iterator<Item = Pos> {
        (self.min.y..=self.max.y).flat_map(move |y| {
            let whole_row = y == self.min.y || y == self.max.y;
            let stride = if whole_row {
                1
            } else {
                (self.max.x - self.min.x).max(1)
            };
            (self.min.x..=self.max.x)
                .step_by(stride as usize)
                .map(move |x| Pos::new(x, y))
        })
    }
}

/// A mirroring on the main diagonal, or none, followed by quarter turns clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Transform {
    pub mirrored: bool,
    pub turns: u8,
}

impl Transform {
    pub const CLOCKWISE: Self = Self {
        mirrored: false,
        turns: 1,
    };
    pub const ANTICLOCKWISE: Self = Self {
        mirrored: false,
        turns: 3,
    };
    pub const FLIP_ACROSS: Self = Self {
        mirrored: true,
        turns: 1,
    };
    pub const FLIP_DOWN: Self = Self {
        mirrored: true,
        turns: 3,
    };

    pub fn size(self, size: Size) -> Size {
        if self.mirrored == (self.turns % 2 == 1) {
            size
        } else {
            Size::new(size.height, size.width)
        }
    }

    /// Where a cell of a grid of the given size ends up.
    pub fn apply(self, mut pos: Pos, mut size: Size) -> Pos {
        if self.mirrored {
            (pos, size) = (Pos::new(pos.y, pos.x), Size::new(size.height, size.width));
        }
        for _ in 0..self.turns {
            (pos, size) = (
                Pos::new(size.height - 1 - pos.y, pos.x),
                Size::new(size.height, size.width),
            );
        }
        pos
    }
}
