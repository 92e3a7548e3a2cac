//! The distinct cells of a picture, each painted once, when it is first asked for.

use rustc_hash::FxHashMap;

use super::face::Face;
use super::{Icon, Picture};
use crate::content::Rgb;
use crate::grid::{Grid, Pos};

/// A painted cell's place in an [`Atlas`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(pub usize);

/// Belongs to one picture.
#[derive(Debug, Default)]
pub struct Atlas {
    slots: FxHashMap<(Face, Vec<Icon>), Slot>,
    cells: Vec<Grid<Rgb>>,
}

impl Atlas {
    pub fn slot(&mut self, picture: &Picture, pos: Pos) -> Slot {
        *self
            .slots
            .entry((picture.face(pos), picture.icons_at(pos).to_vec()))
            .or_insert_with_key(|(face, icons)| {
                self.cells.push(picture.look.paint(*face, icons));
                Slot(self.cells.len() - 1)
            })
    }

    /// The painted cells, in order of slot.
    pub fn cells(&self) -> &[Grid<Rgb>] {
        &self.cells
    }
}
