//! A scene with nothing over it as rows of bytes. Most maps have few enough colours for a palette.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::atlas::CellRows;
use super::scene::Scene;
use crate::content::Rgb;
use crate::error::Result;
use crate::grid::{Grid, Size};

pub struct PlainImage {
    /// Each cell's pixels: as indices if there are colours, and else as red, green and blue.
    rows: CellRows<Vec<u8>>,
    /// The map's size, in cells.
    cells: Size,
    /// The side of a cell, in pixels.
    side: i32,
    colours: Option<Colours>,
}

impl PlainImage {
    pub fn new(scene: &Arc<Scene>, side: u32) -> Self {
        let side = side as i32;
        let mut rows = CellRows::new(scene, side);
        let mut colours = Colours::default();
        let fit_a_palette = (0..scene.size().height).all(|y| {
            rows.row(y, |cell| colours.indices(&cell));
            colours.list.len() <= 256
        });
        if !fit_a_palette {
            rows = CellRows::new(scene, side);
        }
        Self {
            rows,
            cells: scene.size(),
            side,
            colours: fit_a_palette.then_some(colours),
        }
    }

    pub fn size(&self) -> Size {
        Size::new(self.cells.width * self.side, self.cells.height * self.side)
    }

    /// What the bytes of its rows are indices into. With none, they are red, green and blue.
    pub fn palette(&self) -> Option<Vec<Rgb>> {
        Some(self.colours.as_ref()?.list.clone())
    }

    /// Gives the rows from the top down, so that only one is held.
    pub fn render(&mut self, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let stride = self.side as usize * if self.colours.is_some() { 1 } else { 3 };
        let mut row = Vec::new();
        for y in 0..self.cells.height {
            let cells = self.rows.row(y, |cell| match &mut self.colours {
                Some(colours) => colours.indices(&cell),
                None => cell.rows().flatten().flat_map(|pixel| pixel.0).collect(),
            });
            for line in 0..self.side as usize {
                row.clear();
                for cell in &cells {
                    row.extend_from_slice(&cell[line * stride..][..stride]);
                }
                take(&row)?;
            }
        }
        Ok(())
    }
}

/// The colours that have been met, in order.
#[derive(Default)]
struct Colours {
    list: Vec<Rgb>,
    indices: FxHashMap<Rgb, u8>,
}

impl Colours {
    /// They mean nothing once there are more than 256 colours.
    fn indices(&mut self, cell: &Grid<Rgb>) -> Vec<u8> {
        let index = |&colour: &Rgb| {
            *self.indices.entry(colour).or_insert_with(|| {
                self.list.push(colour);
                (self.list.len() - 1) as u8
            })
        };
        cell.rows().flatten().map(index).collect()
    }
}
