//! A layer of decoration, ready to be drawn.

use rustc_hash::FxHashMap;

use super::own_art::{OwnArt, Pivot};
use super::placed::{ArtLayer, PlacedPicture};
use crate::content::{Decal, Layer, Palette};
use crate::grid::{Pos, Rect};
use crate::level::PlacedDecoration;

#[derive(Clone, Debug, PartialEq)]
pub struct ShownDecoration {
    /// The cells of the map that it is painted on.
    pub bounds: Rect,
    pub cells: Layer,
    pub overhead: bool,
    /// The index of the palette's layer that is drawn over it.
    pub under: Option<usize>,
    pub pictures: FxHashMap<char, PlacedPicture>,
    /// How many cells from its own a picture lies at the most.
    pub spread: i32,
}

impl ShownDecoration {
    /// `opacity` is in percent.
    pub fn new(placed: &PlacedDecoration, own: &OwnArt, palette: &Palette, opacity: u8) -> Self {
        let layer = &placed.layer;
        let opacity = (f64::from(opacity) * layer.opacity).round() as u8;
        // Reversed, so that the first of two with one character counts.
        let pictures: FxHashMap<char, PlacedPicture> = layer
            .decals
            .iter()
            .rev()
            .map(|decal| {
                (
                    decal.glyph,
                    PlacedPicture {
                        opacity,
                        ..place(decal, own)
                    },
                )
            })
            .collect();
        Self {
            bounds: Rect::at(placed.at, layer.cells.size()),
            cells: layer.cells.clone(),
            overhead: layer.overhead,
            under: palette.layers.iter().position(|rules| {
                !layer.overhead && !layer.under.is_empty() && rules.name == layer.under
            }),
            spread: pictures
                .values()
                .map(|picture| picture.spread(own.side))
                .max()
                .unwrap_or(0),
            pictures,
        }
    }

    /// The cells that it may show on.
    pub fn extent(&self) -> Rect {
        self.bounds.grown(self.spread)
    }

    /// The areas that may look different in a later state of the same layer.
    #[cfg(feature = "gui")]
    pub fn changes(&self, other: &Self) -> Vec<Rect> {
        let is_redefined = |(glyph, picture)| {
            other
                .pictures
                .get(glyph)
                .is_some_and(|theirs| theirs != picture)
        };
        if self.bounds != other.bounds
            || (self.overhead, self.under) != (other.overhead, other.under)
            || self.pictures.iter().any(is_redefined)
        {
            return vec![self.extent(), other.extent()];
        }
        let around = |cell: Pos| {
            Rect::spanning(cell + self.bounds.min, cell + self.bounds.min)
                .grown(self.spread.max(other.spread))
        };
        let mut changes: Vec<Rect> = self.cells.differences(&other.cells).map(around).collect();
        // A character may gain or lose its picture while it stays painted.
        let is_in_one =
            |glyph: &char| self.pictures.contains_key(glyph) != other.pictures.contains_key(glyph);
        if self
            .pictures
            .keys()
            .chain(other.pictures.keys())
            .any(is_in_one)
        {
            let marks = self.cells.marks().filter(|(_, glyph)| is_in_one(glyph));
            changes.extend(marks.map(|(cell, _)| around(cell)));
        }
        changes
    }
}

/// A decal keeps to the grid, so one of an even width stands a little to the right.
fn place(decal: &Decal, own: &OwnArt) -> PlacedPicture {
    let picture = own.place(
        ArtLayer::Decoration,
        own.source(&decal.picture),
        Pivot(0.0, 1.0),
    );
    let left = (picture.area.size().width / own.side - 1) / 2;
    own.moved(picture, Pos::new(decal.x, decal.y))
        .moved(Pos::new(-left * own.side, 0))
        .transformed(decal.transform(), own.side)
}
