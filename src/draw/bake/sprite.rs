//! A sprite's rows of characters as pixels, in the colour of its owner.

use super::buffer::shade;
use crate::content::{Image, Rgb, SPRITE_SIDE, Sprite};
use crate::grid::Size;

const LARGEST: usize = SPRITE_SIDE as usize;
const SHADOW: [u8; 4] = [0, 0, 0, 90];
const CLEAR: [u8; 4] = [0; 4];

/// A sprite on nothing.
pub fn cut_out(sprite: &Sprite, colour: Rgb) -> Image {
    frame(sprite, 0, colour)
}

pub(super) fn frame(sprite: &Sprite, variant: u8, colour: Rgb) -> Image {
    let rows = sprite
        .frames
        .get(usize::from(variant) % sprite.frames.len().max(1));
    pixels(sprite, rows.map_or(&[], Vec::as_slice), colour)
}

/// The upright face of a wall.
pub(super) fn front(sprite: &Sprite, colour: Rgb) -> Image {
    pixels(sprite, &sprite.front, colour)
}

/// Some rows of characters, in a sprite's inks.
pub fn pixels(sprite: &Sprite, rows: &[String], colour: Rgb) -> Image {
    let rows: Vec<Vec<char>> = rows
        .iter()
        .take(LARGEST)
        .map(|row| row.chars().take(LARGEST).collect())
        .collect();
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    Image::from_fn(
        Size::new(width as i32, rows.len() as i32),
        |pos| match rows[pos.y as usize]
            .get(pos.x as usize)
            .copied()
            .unwrap_or(Sprite::CLEAR)
        {
            Sprite::SHADOW => SHADOW,
            digit if Sprite::SHADES.contains(&digit) => {
                shade(colour, digit as u32 - *Sprite::SHADES.start() as u32).opaque()
            }
            glyph => sprite
                .inks
                .iter()
                .find(|ink| ink.glyph == glyph)
                .map_or(CLEAR, |ink| ink.colour.opaque()),
        },
    )
}
