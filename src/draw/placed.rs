//! A picture as it is placed on a cell.

use std::hash::{Hash, Hasher};

use crate::grid::{Direction, Pos, Rect, Size, Transform};

/// Where a picture's pixels come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The built-in sprites and glyphs, as they have been baked for this map, by number.
    Baked(u32),
    /// A block of cells in one of the art set's sheets.
    Own { sheet: usize, block: Rect },
    /// The palette's backdrop.
    Backdrop,
    /// What stands in for a picture that cannot be had.
    Missing,
}

/// The layers of a map's art, from the bottom up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ArtLayer {
    /// The floor under a tile whose picture may have holes.
    Ground,
    Terrain,
    Decoration,
    Objects,
    Overhead,
    /// What tones down a remembered cell, objects and all.
    Fog,
}

/// One picture, as a cell shows it. A cell shows only the part that lies on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedPicture {
    pub layer: ArtLayer,
    pub source: Source,
    pub flips: Transform,
    /// The pixels that it covers, counted from the cell's top left corner.
    pub area: Rect,
    /// In percent.
    pub opacity: u8,
    /// Only its quarter at this corner shows.
    pub quarter: Option<Direction>,
}

/// Every picture on a map is hashed, so this takes only the fields that usually tell two apart.
impl Hash for PlacedPicture {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.source {
            Source::Baked(number) => number.hash(state),
            Source::Own { block, .. } => block.min.hash(state),
            Source::Backdrop | Source::Missing => {}
        }
        (self.area.min, self.flips).hash(state);
    }
}

impl PlacedPicture {
    /// A picture that fills a cell of this side.
    pub fn filling(layer: ArtLayer, source: Source, side: i32) -> Self {
        Self {
            layer,
            source,
            flips: Transform::default(),
            area: Size::new(side, side).rect(),
            opacity: 100,
            quarter: None,
        }
    }

    #[must_use]
    pub fn moved(self, by: Pos) -> Self {
        Self {
            area: self.area.moved(by),
            ..self
        }
    }

    /// Turned about the middle of its cell, which has this side.
    #[must_use]
    pub fn transformed(self, transform: Transform, side: i32) -> Self {
        let corner = |pos: Pos| transform.apply(pos, Size::new(side, side));
        Self {
            flips: self.flips.then(transform),
            area: Rect::spanning(corner(self.area.min), corner(self.area.max)),
            ..self
        }
    }

    /// The part of its area that shows.
    pub fn shown(&self) -> Rect {
        let Some(corner) = self.quarter else {
            return self.area;
        };
        let Rect { mut min, mut max } = self.area;
        let middle = min + Pos::new(self.area.size().width / 2, self.area.size().height / 2);
        if corner.offset().x < 0 {
            max.x = middle.x - 1
        } else {
            min.x = middle.x
        }
        if corner.offset().y < 0 {
            max.y = middle.y - 1
        } else {
            min.y = middle.y
        }
        Rect { min, max }
    }

    /// The cells that it lies on, counted from its own.
    #[inline]
    pub fn cells(&self, side: i32) -> Rect {
        let cell = |pixel: Pos| Pos::new(pixel.x.div_euclid(side), pixel.y.div_euclid(side));
        Rect {
            min: cell(self.area.min),
            max: cell(self.area.max),
        }
    }

    /// How many cells from its own it lies at the most.
    pub fn spread(&self, side: i32) -> i32 {
        let Rect { min, max } = self.cells(side);
        min.range(Pos::default()).max(max.range(Pos::default()))
    }
}
