//! A painted layer of characters, and those that make a prefab.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::field::{Reflect, Shape};
use crate::grid::{BitGrid, Grid, Pos, Size, Transform};

/// The most layers of decoration that a prefab has.
pub const DECORATION_LAYERS: usize = 8;

/// Rows of characters. A clone shares every row until it is painted, which keeps undo cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<String>", into = "Vec<String>")]
pub struct Layer {
    rows: Vec<Arc<Vec<char>>>,
}

impl Layer {
    pub const EMPTY: Self = Self { rows: Vec::new() };
    /// What an empty cell holds.
    pub const BLANK: char = ' ';

    pub fn filled(size: Size, fill: char) -> Self {
        let row = Arc::new(vec![fill; size.width as usize]);
        Self {
            rows: std::iter::repeat_n(row, size.height as usize).collect(),
        }
    }

    pub fn from_fn(size: Size, mut cell: impl FnMut(Pos) -> char) -> Self {
        let row = |y| Arc::new((0..size.width).map(|x| cell(Pos::new(x, y))).collect());
        Self {
            rows: (0..size.height).map(row).collect(),
        }
    }

    /// The size of the longest row by the number of rows.
    pub fn size(&self) -> Size {
        let width = self.rows.iter().map(|row| row.len()).max().unwrap_or(0);
        Size::new(width as i32, self.rows.len() as i32)
    }

    pub fn get(&self, pos: Pos) -> Option<char> {
        self.rows.get(pos.y as usize)?.get(pos.x as usize).copied()
    }

    /// The character at a cell, or blank outside.
    pub fn at(&self, pos: Pos) -> char {
        self.get(pos).unwrap_or(Self::BLANK)
    }

    /// Does nothing outside the layer.
    pub fn set(&mut self, pos: Pos, glyph: char) {
        if self.get(pos).is_some_and(|old| old != glyph) {
            Arc::make_mut(&mut self.rows[pos.y as usize])[pos.x as usize] = glyph;
        }
    }

    /// Paints over every cell of one character with another.
    #[cfg(feature = "gui")]
    pub fn replace(&mut self, old: char, new: char) {
        for row in self.rows.iter_mut().filter(|row| row.contains(&old)) {
            for glyph in Arc::make_mut(row).iter_mut() {
                if *glyph == old {
                    *glyph = new;
                }
            }
        }
    }

    /// The cells that are not blank, in reading order.
    pub fn marks(&self) -> impl Iterator<Item = (Pos, char)> {
        let cells = (0..).zip(&self.rows).flat_map(|(y, row)| {
            let columns = (0..).zip(row.iter());
            columns.map(move |(x, &glyph)| (Pos::new(x, y), glyph))
        });
        cells.filter(|&(_, glyph)| glyph != Self::BLANK)
    }

    /// The cells of each character, in reading order.
    pub fn cells_by_mark(&self) -> BTreeMap<char, Vec<Pos>> {
        let mut cells: BTreeMap<char, Vec<Pos>> = BTreeMap::new();
        for (pos, glyph) in self.marks() {
            cells.entry(glyph).or_default().push(pos);
        }
        cells
    }

    /// The cells where two layers of one size differ. Rows that they share are skipped.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Pos> + 'a {
        let changed = (0..)
            .zip(self.rows.iter().zip(&other.rows))
            .filter(|(_, (ours, theirs))| !Arc::ptr_eq(ours, theirs));
        changed.flat_map(|(y, (ours, theirs))| {
            (0..)
                .zip(ours.iter().zip(theirs.iter()))
                .filter(|(_, (a, b))| a != b)
                .map(move |(x, _)| Pos::new(x, y))
        })
    }

    /// The cells whose character passes a test.
    pub fn mask(&self, test: impl Fn(char) -> bool) -> BitGrid {
        BitGrid::from_fn(self.size(), |pos| test(self.at(pos)))
    }

    /// Each set of touching equal characters, blanks apart, in the reading order of its first cell.
    pub fn patches(&self) -> Vec<(char, Vec<Pos>)> {
        let mut seen = BitGrid::new(self.size());
        let mut patches = Vec::new();
        for (first, glyph) in self.marks() {
            if seen.insert(first) {
                patches.push((glyph, flood(first, &mut seen, |pos| self.get(pos))));
            }
        }
        patches
    }

    /// The touching cells that hold the same character as this one.
    pub fn patch_at(&self, pos: Pos) -> Vec<Pos> {
        patch_in(self.size(), pos, |cell| self.get(cell))
    }

    /// Like [`Self::get`], but another layer shows through its blanks.
    #[cfg(feature = "gui")]
    pub fn get_over(&self, below: &Self, pos: Pos) -> Option<char> {
        self.get(pos).map(|glyph| match glyph {
            Self::BLANK => below.at(pos),
            _ => glyph,
        })
    }

    /// Like [`Self::patch_at`], but another layer shows through its blanks.
    #[cfg(feature = "gui")]
    pub fn patch_over(&self, below: &Self, pos: Pos) -> Vec<Pos> {
        patch_in(self.size(), pos, |cell| self.get_over(below, cell))
    }

    #[must_use]
    pub fn transformed(&self, transform: Transform) -> Self {
        let size = self.size();
        let mut turned = Grid::new(transform.size(size), Self::BLANK);
        for (pos, glyph) in self.marks() {
            turned[transform.apply(pos, size)] = glyph;
        }
        Self::from_fn(turned.size(), |pos| turned[pos])
    }

    /// With its blanks filled from another layer, on which its corner lies at a cell.
    #[cfg(feature = "gui")]
    #[must_use]
    pub fn over(&self, below: &Self, corner: Pos) -> Self {
        Self::from_fn(self.size(), |pos| match self.at(pos) {
            Self::BLANK => below.at(pos + corner),
            glyph => glyph,
        })
    }

    /// The same painting moved by `offset` on a layer of another size.
    #[must_use]
    pub fn reframed(&self, size: Size, offset: Pos, fill: char) -> Self {
        Self::from_fn(size, |pos| self.get(pos - offset).unwrap_or(fill))
    }
}

/// The patch of a cell in reading order, or nothing if the cell lies outside this size.
fn patch_in(size: Size, pos: Pos, glyph_at: impl Fn(Pos) -> Option<char>) -> Vec<Pos> {
    let mut seen = BitGrid::new(size);
    if seen.insert(pos) {
        flood(pos, &mut seen, glyph_at)
    } else {
        Vec::new()
    }
}

/// The patch of `first` in reading order. Its other cells are added to `seen`.
fn flood(first: Pos, seen: &mut BitGrid, glyph_at: impl Fn(Pos) -> Option<char>) -> Vec<Pos> {
    let glyph = glyph_at(first);
    let mut cells = vec![first];
    let mut next = 0;
    while let Some(&cell) = cells.get(next) {
        for side in cell.sides() {
            if glyph_at(side) == glyph && seen.insert(side) {
                cells.push(side);
            }
        }
        next += 1;
    }
    cells.sort();
    cells
}

impl From<Vec<String>> for Layer {
    fn from(rows: Vec<String>) -> Self {
        // Text copied from web pages and word processors has non-breaking spaces for spaces.
        let plain = |glyph| if glyph == '\u{a0}' { ' ' } else { glyph };
        Self {
            rows: rows
                .iter()
                .map(|row| Arc::new(row.chars().map(plain).collect()))
                .collect(),
        }
    }
}

impl From<Layer> for Vec<String> {
    fn from(layer: Layer) -> Self {
        layer.rows.iter().map(|row| row.iter().collect()).collect()
    }
}

impl Reflect for Layer {
    fn shape(&mut self) -> Shape<'_> {
        Shape::Opaque { is_empty: false }
    }
}

/// One of a prefab's layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum LayerId {
    #[default]
    Terrain,
    Machines,
    Script,
    /// By its index in the prefab.
    Decoration(u8),
}

impl LayerId {
    /// The layers that every prefab has, and that play reads.
    pub const ALL: [Self; 3] = [Self::Terrain, Self::Machines, Self::Script];

    pub fn label(self) -> &'static str {
        match self {
            Self::Terrain => "Terrain",
            Self::Machines => "Machines",
            Self::Script => "Script",
            Self::Decoration(_) => "Decoration",
        }
    }

    /// Every layer that a prefab can have.
    pub fn possible() -> impl Iterator<Item = Self> {
        Self::ALL
            .into_iter()
            .chain((0..DECORATION_LAYERS as u8).map(Self::Decoration))
    }

    fn index(self) -> usize {
        match self {
            Self::Terrain => 0,
            Self::Machines => 1,
            Self::Script => 2,
            Self::Decoration(index) => Self::ALL.len() + usize::from(index),
        }
    }
}

/// A value for each layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layers<T>([T; LayerId::ALL.len() + DECORATION_LAYERS]);

impl<T> Layers<T> {
    #[cfg(feature = "gui")]
    pub fn from_fn(mut value: impl FnMut(LayerId) -> T) -> Self {
        let mut layers = LayerId::possible();
        Self(std::array::from_fn(|_| {
            value(layers.next().unwrap_or_default())
        }))
    }
}

impl<T> Index<LayerId> for Layers<T> {
    type Output = T;
    fn index(&self, layer: LayerId) -> &T {
        &self.0[layer.index()]
    }
}

impl<T> IndexMut<LayerId> for Layers<T> {
    fn index_mut(&mut self, layer: LayerId) -> &mut T {
        &mut self.0[layer.index()]
    }
}

/// The characters that new references are given, in order.
pub fn script_letters() -> impl Iterator<Item = char> {
    ('a'..='z')
        .chain('A'..='Z')
        .chain('1'..='9')
        .chain(('À'..=char::MAX).filter(|c| c.is_alphabetic()))
}
