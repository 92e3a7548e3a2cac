//! The five-by-eight bitmap font of the ASCII style and of labels in exported pictures.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::grid::{Pos, Size};

pub const GLYPH: Size = Size::new(5, 8);
/// From the start of one character to the start of the next.
pub const ADVANCE: i32 = 6;

/// `font.txt` has, for each character, a line `= c` and then its rows.
static GLYPHS: LazyLock<BTreeMap<char, Vec<Pos>>> = LazyLock::new(|| {
    let lines: Vec<&str> = include_str!("font.txt").lines().collect();
    let read = |lines: &[&str]| {
        let inked = GLYPH
            .cells()
            .filter(|pos| lines[1 + pos.y as usize].as_bytes()[pos.x as usize] == b'#');
        Some((lines[0].chars().nth(2)?, inked.collect()))
    };
    let mut glyphs: BTreeMap<char, Vec<Pos>> = lines
        .chunks_exact(1 + GLYPH.height as usize)
        .filter_map(read)
        .collect();
    glyphs.insert(' ', Vec::new());
    glyphs
});

/// The inked pixels of a line of text at a scale. A character that the font lacks is a box.
pub fn ink(text: &str, scale: i32) -> impl Iterator<Item = Pos> {
    let dots = (0..).zip(text.chars()).flat_map(|(place, glyph)| {
        let dots = GLYPHS
            .get(&glyph)
            .cloned()
            .unwrap_or_else(|| Size::new(5, 7).rect().rim().collect());
        dots.into_iter()
            .map(move |dot| dot + Pos::new(place * ADVANCE, 0))
    });
    dots.flat_map(move |dot| {
        Size::new(scale, scale)
            .cells()
            .map(move |part| dot * scale + part)
    })
}

pub fn width(text: &str, scale: i32) -> i32 {
    (text.chars().count() as i32 * ADVANCE - 1) * scale
}
