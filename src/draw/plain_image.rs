//! A scene with nothing over it as rows of bytes. Most maps have few enough colours for a palette.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::art::Art;
use super::atlas::{Atlas, resized};
use super::scene::Scene;
use crate::content::Rgb;
use crate::error::Result;
use crate::grid::{Grid, Pos, Size};

pub struct PlainImage {
    art: Art,
    /// The map's size, in cells.
    cells: Size,
    /// The side of a cell, in pixels.
    side: usize,
    /// Each distinct stack's pixels: as indices into the palette if there is one, and else as red, green and blue.
    stacks: Vec<Vec<u8>>,
    pub palette: Option<Vec<Rgb>>,
}

impl PlainImage {
    pub fn new(scene: &Arc<Scene>, side: u32) -> Self {
        let mut art = Art::new(scene.clone());
        for y in 0..scene.size().height {
            for x in 0..scene.size().width {
                art.stack_at(Pos::new(x, y));
            }
        }
        let mut atlas = Atlas::default();
        atlas.update(&art);

        let pixels: Vec<Grid<Rgb>> = atlas
            .cells()
            .iter()
            .map(|cell| resized(cell, side as i32))
            .collect();
        let (palette, stacks) = match indexed(&pixels) {
            Some((palette, stacks)) => (Some(palette), stacks),
            None => (None, pixels.iter().map(channels).collect()),
        };
        Self {
            art,
            cells: scene.size(),
            side: side as usize,
            stacks,
            palette,
        }
    }

    pub fn size(&self) -> Size {
        Size::new(
            self.cells.width * self.side as i32,
            self.cells.height * self.side as i32,
        )
    }

    /// Gives the rows from the top down, so that only one is held.
    pub fn render(&mut self, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let stride = if self.palette.is_some() {
            self.side
        } else {
            3 * self.side
        };
        let mut row = Vec::new();
        for y in 0..self.cells.height {
            let cells: Vec<&[u8]> = (0..self.cells.width)
                .map(|x| &self.stacks[self.art.stack_at(Pos::new(x, y)).index()][..])
                .collect();
            for line in 0..self.side {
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

fn channels(cell: &Grid<Rgb>) -> Vec<u8> {
    cell.rows().flatten().flat_map(|pixel| pixel.0).collect()
}

/// A palette, and each cell as indices into it; or none if there are more than 256 colours.
fn indexed(cells: &[Grid<Rgb>]) -> Option<(Vec<Rgb>, Vec<Vec<u8>>)> {
    let mut palette = Vec::new();
    let mut indices = FxHashMap::default();
    let mut indexed_cells = Vec::new();
    for cell in cells {
        let mut bytes = Vec::with_capacity(cell.size().area());
        for &colour in cell.rows().flatten() {
            let index = *indices.entry(colour).or_insert_with(|| {
                palette.push(colour);
                palette.len() - 1
            });
            bytes.push(u8::try_from(index).ok()?);
        }
        indexed_cells.push(bytes);
    }
    Some((palette, indexed_cells))
}
