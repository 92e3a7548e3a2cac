//! Sizes and rectangles.

use std::fmt;

use super::Pos;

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
        // A negative coordinate wraps to a huge one, so one comparison tests both ends.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

    /// The rectangle with these opposite corners, in either order.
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

    #[must_use]
    pub fn moved(self, by: Pos) -> Self {
        Self {
            min: self.min + by,
            max: self.max + by,
        }
    }

    /// The shortest offset from one of its cells to one of another's.
    pub fn way_to(self, other: Self) -> Pos {
        let (ahead, behind) = (other.min - self.max, other.max - self.min);
        Pos::new(
            ahead.x.max(0) + behind.x.min(0),
            ahead.y.max(0) + behind.y.min(0),
        )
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
