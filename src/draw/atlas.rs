//! Draws stacks of pictures. It only copies rectangles, and knows nothing of what they show.

use std::sync::Arc;

use super::art::{Art, CHUNK};
use super::own_art::placeholder;
use super::placed::{PlacedPicture, Source};
use super::scene::Scene;
use crate::content::{Image, Rgb};
use crate::grid::{Grid, Pos, Rect, Size};

/// The most pixels of drawn cells that an export keeps to use again.
const MOST_PIXELS_KEPT: usize = 1 << 24;
/// The most pictures in chosen stacks that it keeps.
const MOST_PICTURES_KEPT: usize = 1 << 18;

/// The pixels of each distinct stack of one [`Art`].
#[cfg(feature = "gui")]
#[derive(Debug, Default)]
pub struct Atlas {
    cells: Vec<Grid<Rgb>>,
}

#[cfg(feature = "gui")]
impl Atlas {
    /// Draws the stacks that have been chosen since the last call.
    pub fn update(&mut self, art: &Art) {
        for index in self.cells.len()..art.stacks().count() {
            self.cells.push(draw_stack(art, index));
        }
    }

    /// In order of stack.
    pub fn cells(&self) -> &[Grid<Rgb>] {
        &self.cells
    }
}

/// A scene's cells, row by row, each drawn at one size and turned into a `T`. Cells that look
/// alike are drawn once, but only so many are kept.
pub struct CellRows<T> {
    art: Art,
    side: i32,
    drawn: Vec<Option<T>>,
    drawn_count: usize,
}

impl<T> CellRows<T> {
    pub fn new(scene: &Arc<Scene>, side: i32) -> Self {
        Self {
            art: Art::new(scene.clone()),
            side,
            drawn: Vec::new(),
            drawn_count: 0,
        }
    }

    pub fn row(&mut self, y: i32, mut convert: impl FnMut(Grid<Rgb>) -> T) -> Vec<&T> {
        if y % CHUNK == 0 && self.art.stacks().weight() > MOST_PICTURES_KEPT {
            *self = Self::new(self.art.scene(), self.side);
        }
        if self.drawn_count * (self.side * self.side) as usize > MOST_PIXELS_KEPT {
            self.drawn.clear();
            self.drawn_count = 0;
        }
        let width = self.art.scene().size().width;
        let stacks: Vec<usize> = (0..width)
            .map(|x| self.art.stack_at(Pos::new(x, y)).index())
            .collect();
        self.drawn.resize_with(self.art.stacks().count(), || None);
        for &index in &stacks {
            self.drawn[index].get_or_insert_with(|| {
                self.drawn_count += 1;
                convert(resized(&draw_stack(&self.art, index), self.side))
            });
        }
        stacks
            .into_iter()
            .filter_map(|index| self.drawn[index].as_ref())
            .collect()
    }
}

/// Lays the pictures of the stack with an index over the backdrop.
pub(super) fn draw_stack(art: &Art, index: usize) -> Grid<Rgb> {
    let art_set = &art.scene().art_set;
    let mut cell = Grid::new(Size::new(art_set.side, art_set.side), art_set.backdrop);
    for placed in art.stacks().pictures(index) {
        draw_picture(art, placed, &mut cell);
    }
    cell
}

/// A designer's own pictures are blended as Tiled blends them, so that an export can refer to their sheet.
/// A preset that names its pictures on a tile sheet keeps the rounding of version 1.
#[inline]
pub(super) fn draw_picture(art: &Art, placed: PlacedPicture, cell: &mut Grid<Rgb>) {
    if matches!(placed.source, Source::Own { .. }) && !art.scene().art_set.own.has_names() {
        let solid = PlacedPicture {
            opacity: 100,
            ..placed
        };
        lay_picture(art, solid, |pos, pixel| {
            cell[pos] = cell[pos].blend(pixel, placed.opacity)
        });
    } else {
        lay_picture(art, placed, |pos, pixel| cell[pos] = cell[pos].under(pixel));
    }
}

/// Gives each pixel that one picture puts on a cell.
#[inline]
pub(super) fn lay_picture(art: &Art, placed: PlacedPicture, put: impl FnMut(Pos, [u8; 4])) {
    let art_set = &art.scene().art_set;
    let cell = Size::new(art_set.side, art_set.side);
    let lay_image = |image: &Image, put| lay(cell, placed, image.size(), |pos| image[pos], put);
    match placed.source {
        Source::Baked(number) => lay_image(art.stacks().baked(number, art_set), put),
        Source::Missing => lay_image(&placeholder(), put),
        Source::Backdrop => {
            let Rgb([red, green, blue]) = art_set.backdrop;
            lay(
                cell,
                placed,
                Size::new(1, 1),
                |_| [red, green, blue, u8::MAX],
                put,
            );
        }
        Source::Own { sheet, block } => {
            let sheet = art_set.own.sheet(sheet);
            lay(
                cell,
                placed,
                sheet.size_of(block),
                |pos| sheet.pixel_of(block, pos),
                put,
            );
        }
    }
}

/// Stretches a picture of a size to the area that it is placed on.
fn lay(
    cell: Size,
    placed: PlacedPicture,
    size: Size,
    pixel: impl Fn(Pos) -> [u8; 4],
    mut put: impl FnMut(Pos, [u8; 4]),
) {
    let area = placed.area.size();
    let unflip = placed.flips.inverse();
    let unflipped = unflip.size(area);
    for pos in placed.shown().clipped(cell.rect()).cells() {
        let within = unflip.apply(pos - placed.area.min, area);
        let [red, green, blue, alpha] = pixel(Pos::new(
            within.x * size.width / unflipped.width,
            within.y * size.height / unflipped.height,
        ));
        let alpha = (u32::from(alpha) * u32::from(placed.opacity) / 100) as u8;
        put(pos, [red, green, blue, alpha]);
    }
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
