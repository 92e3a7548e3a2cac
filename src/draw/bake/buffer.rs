//! A cell's pixels while they are being baked.

use crate::content::{Image, Rgb};
use crate::draw::font;
use crate::draw::icon::Part;
use crate::draw::own_art::ART_SIDE;
use crate::grid::{BitGrid, Pos, Size};

pub const DARKEST: Rgb = Rgb::hex(0x0c0a14);
pub const LIGHTEST: Rgb = Rgb::hex(0xfff8e6);
/// The size of a cell in the built-in art.
pub const CELL: Size = Size::new(ART_SIDE, ART_SIDE);

/// One of the seven shades of a colour; 3 is the colour itself.
pub fn shade(colour: Rgb, step: u32) -> Rgb {
    const PERCENTS: [u8; 7] = [74, 52, 28, 0, 20, 42, 70];
    let towards = if step < 3 { DARKEST } else { LIGHTEST };
    colour.mix(towards, PERCENTS[step as usize])
}

/// The pixel that takes what is under it so many percent of the way to a colour.
pub fn translucent(Rgb([red, green, blue]): Rgb, percent: u8) -> [u8; 4] {
    [
        red,
        green,
        blue,
        (u32::from(percent) * 255).div_ceil(100) as u8,
    ]
}

pub fn colour_of([red, green, blue, _]: [u8; 4]) -> Rgb {
    Rgb([red, green, blue])
}

/// It may be larger than the built-in art, to match a designer's own sheet. Its methods take positions in that art.
pub struct CellBuffer(Image);

impl CellBuffer {
    pub fn clear(side: i32) -> Self {
        Self(Image::new(Size::new(side, side), [0; 4]))
    }

    pub fn into_image(self) -> Image {
        self.0
    }

    /// Replaces every pixel, given its place in the built-in art and what it was.
    fn map(&mut self, paint: impl Fn(Pos, [u8; 4]) -> [u8; 4]) {
        let side = self.0.size().width;
        self.0 = Image::from_fn(self.0.size(), |pos| {
            paint(
                Pos::new(pos.x * ART_SIDE / side, pos.y * ART_SIDE / side),
                self.0[pos],
            )
        });
    }

    pub fn fill_with(&mut self, paint: impl Fn(Pos) -> [u8; 4]) {
        self.map(|pos, _| paint(pos));
    }

    pub fn erase(&mut self, test: impl Fn(Pos) -> bool) {
        self.map(|pos, pixel| if test(pos) { [0; 4] } else { pixel });
    }

    /// Changes the colour of every pixel, and leaves it opaque.
    pub fn recolour(&mut self, paint: impl Fn(Pos, Rgb) -> Rgb) {
        self.map(|pos, pixel| paint(pos, colour_of(pixel)).opaque());
    }

    /// Lays an image over the whole of a buffer that is already opaque.
    pub fn overlay(&mut self, image: &Image) {
        let above = self.stretched(image, Part::WHOLE);
        self.0 = Image::from_fn(self.0.size(), |pos| {
            colour_of(self.0[pos]).under(above[pos]).opaque()
        });
    }

    /// Becomes this cell's part of an image that is stretched over a piece.
    pub fn copy_part(&mut self, image: &Image, part: Part) {
        self.0 = self.stretched(image, part);
    }

    fn stretched(&self, image: &Image, part: Part) -> Image {
        let side = self.0.size().width;
        let source = image.size();
        let scale = |along: i32, pixels: i32, cells: i32| {
            (i64::from(along) * i64::from(pixels) / i64::from(cells * side)) as i32
        };
        Image::from_fn(self.0.size(), |pos| {
            let in_piece = part.cell * side + pos;
            let x = scale(in_piece.x, source.width, part.of.width);
            let y = scale(in_piece.y, source.height, part.of.height);
            image.get(Pos::new(x, y)).unwrap_or_default()
        })
    }

    pub fn plot(&mut self, dots: impl IntoIterator<Item = Pos>, colour: Rgb) {
        let inked = BitGrid::of(CELL, dots);
        self.map(|pos, pixel| {
            if inked.get(pos) {
                colour.opaque()
            } else {
                pixel
            }
        });
    }

    pub fn write_glyph(&mut self, glyph: char, colour: Rgb) {
        self.plot(
            font::ink(&glyph.to_string(), 2).map(|dot| dot + Pos::new(3, 1)),
            colour,
        );
    }
}
