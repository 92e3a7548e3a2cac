//! Draws stacks of pictures. It only copies rectangles, and knows nothing of what they show.

use super::art::Art;
use super::art_set::ArtSet;
use super::choose::Chooser;
use super::sheet::PlacedPicture;
use crate::content::Rgb;
use crate::grid::{Grid, Pos, Rect, Size};

/// The pixels of each distinct stack of one [`Art`].
#[derive(Debug, Default)]
pub struct Atlas {
    cells: Vec<Grid<Rgb>>,
}

impl Atlas {
    /// Draws the stacks that have been chosen since the last call.
    pub fn update(&mut self, art: &Art) {
        for stack in &art.chooser().stacks()[self.cells.len()..] {
            self.cells
                .push(draw_stack(stack, art.chooser(), art.art_set()));
        }
    }

    /// In order of stack.
    pub fn cells(&self) -> &[Grid<Rgb>] {
        &self.cells
    }
}

/// Lays pictures over the backdrop, each enlarged to fill the cell.
pub(super) fn draw_stack(
    stack: &[PlacedPicture],
    chooser: &Chooser,
    art_set: &ArtSet,
) -> Grid<Rgb> {
    let side = art_set.side;
    let size = Size::new(side, side);
    let mut cell = Grid::new(size, art_set.backdrop);
    for placed in stack {
        let Some(sheet) = chooser.sheet(art_set, placed.sheet) else {
            continue;
        };
        let picture = sheet.picture(placed.picture);
        for pos in size.cells() {
            let pixel = picture[Pos::new(pos.x * sheet.side() / side, pos.y * sheet.side() / side)];
            let to = placed.flips.apply(pos, size);
            cell[to] = cell[to].under(pixel);
        }
    }
    cell
}

/// Enlarges a square by repeating pixels, and shrinks it by averaging them.
pub fn resized(cell: &Grid<Rgb>, side: i32) -> Grid<Rgb> {
    let source = cell.size().width;
    if source == side {
        return cell.clone();
    }
    let first = |along: i32| along * source / side;
    let last = |along: i32| (first(along + 1) - 1).max(first(along));
    Grid::from_fn(Size::new(side, side), |pos| {
        let area = Rect {
            min: Pos::new(first(pos.x), first(pos.y)),
            max: Pos::new(last(pos.x), last(pos.y)),
        };
        let mean = |channel: usize| {
            let sum: usize = area
                .cells()
                .map(|dot| usize::from(cell[dot].0[channel]))
                .sum();
            (sum / area.size().area()) as u8
        };
        Rgb([mean(0), mean(1), mean(2)])
    })
}
