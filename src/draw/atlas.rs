//! The distinct cells of a picture, each painted once, when it is first asked for.

use rustc_hash::FxHashMap;

use super::face::CellAppearance;
use super::{Icon, Scene};
use crate::content::Rgb;
use crate::grid::{Grid, Pos};

/// A painted cell's place in an [`Atlas`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(pub usize);

/// Belongs to one picture.
#[derive(Debug, Default)]
pub struct Atlas {
    slots: FxHashMap<(CellAppearance, Vec<Icon>), Slot>,
    cells: Vec<Grid<Rgb>>,
}

impl Atlas {
    pub fn slot(&mut self, scene: &Scene, pos: Pos) -> Slot {
        *self
            .slots
            .entry((scene.face(pos), scene.icons_at(pos).to_vec()))
            .or_insert_with_key(|(face, icons)| {
                self.cells.push(scene.art_set.paint(*face, icons));
                Slot(self.cells.len() - 1)
            })
    }

    /// The painted cells, in order of slot.
    pub fn cells(&self) -> &[Grid<Rgb>] {
        &self.cells
    }
}
