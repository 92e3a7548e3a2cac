//! A bare map as rows of bytes, copied from its distinct cells. Most maps have few enough colours for a palette.

use rustc_hash::FxHashMap;

use super::{Atlas, Scene, resized};
use crate::content::Rgb;
use crate::error::Result;
use crate::grid::{Grid, Size};

pub struct Mosaic {
    side: usize,
    /// Which of `cells` each cell of the map is.
    layout: Grid<u32>,
    /// Each distinct cell's pixels: as indices into the palette if there is one, and else as red, green and blue.
    cells: Vec<Vec<u8>>,
    pub palette: Option<Vec<Rgb>>,
}

impl Mosaic {
    pub fn new(scene: &Scene, side: u32) -> Self {
        let mut atlas = Atlas::default();
        let layout = Grid::from_fn(scene.size(), |pos| atlas.slot(scene, pos).0 as u32);
        let pixels: Vec<Vec<Rgb>> = atlas
            .cells()
            .iter()
            .map(|cell| {
                resized(cell, side as i32)
                    .rows()
                    .flatten()
                    .copied()
                    .collect()
            })
            .collect();
        let (mut palette, mut indices) = (Vec::new(), FxHashMap::default());
        let mut index = |colour: &Rgb| {
            u8::try_from(*indices.entry(*colour).or_insert_with(|| {
                palette.push(*colour);
                palette.len() - 1
            }))
            .ok()
        };
        let indexed: Option<Vec<Vec<u8>>> = pixels
            .iter()
            .map(|cell| cell.iter().map(&mut index).collect())
            .collect();
        let palette = indexed.is_some().then_some(palette);
        let cells = indexed.unwrap_or_else(|| {
            pixels
                .iter()
                .map(|cell| cell.iter().flat_map(|pixel| pixel.0).collect())
                .collect()
        });
        Self {
            side: side as usize,
            layout,
            cells,
            palette,
        }
    }

    pub fn size(&self) -> Size {
        Size::new(
            self.layout.size().width * self.side as i32,
            self.layout.size().height * self.side as i32,
        )
    }

    /// Gives the rows from the top down, so that only one is held.
    pub fn render(&self, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let (stride, mut row) = (
            self.side * if self.palette.is_some() { 1 } else { 3 },
            Vec::new(),
        );
        for (cells, line) in self
            .layout
            .rows()
            .flat_map(|cells| (0..self.side).map(move |line| (cells, line)))
        {
            row.clear();
            cells.iter().for_each(|&cell| {
                row.extend_from_slice(&self.cells[cell as usize][line * stride..][..stride])
            });
            take(&row)?;
        }
        Ok(())
    }
}
