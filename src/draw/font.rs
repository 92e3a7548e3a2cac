//! The five-by-eight bitmap font of the ASCII style and of labels in exported pictures.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::grid::{Pos, Rect, Size};

pub const GLYPH: Size = Size::new(5, 8);
/// From the start of one character to the start of the next.
pub const ADVANCE: i32 = 6;

/// `font.txt` has, for each character, a line `= c` and then its rows.
static GLYPHS: LazyLock<BTreeMap<char, Vec<Pos>>> = LazyLock::new(|| {
    let lines: Vec<&str> = include_str!("font.txt").lines().collect();
    let mut glyphs = BTreeMap::new();
    for entry in lines.chunks_exact(1 + GLYPH.height as usize) {
        let Some(character) = entry[0].chars().nth(2) else {
            continue;
        };
        let rows = &entry[1..];
        let is_inked = |pos: &Pos| rows[pos.y as usize].as_bytes()[pos.x as usize] == b'#';
        glyphs.insert(character, GLYPH.cells().filter(is_inked).collect());
    }
    glyphs.insert(' ', Vec::new());
    glyphs
});

/// The inked pixels of one character. One that the font lacks is a box.
fn glyph_dots(character: char) -> Vec<Pos> {
    match GLYPHS.get(&character) {
        Some(dots) => dots.clone(),
        None => Size::new(5, 7).rect().rim().collect(),
    }
}

/// The inked pixels of a line of text at a scale.
pub fn ink(text: &str, scale: i32) -> impl Iterator<Item = Pos> {
    let dots = (0..).zip(text.chars()).flat_map(|(column, character)| {
        let corner = Pos::new(column * ADVANCE, 0);
        glyph_dots(character)
            .into_iter()
            .map(move |dot| dot + corner)
    });
    dots.flat_map(move |dot| Rect::at(dot * scale, Size::new(scale, scale)).cells())
}

/// The width in pixels of a line of text at a scale.
#[cfg(feature = "authoring")]
pub fn width(text: &str, scale: i32) -> i32 {
    (text.chars().count() as i32 * ADVANCE - 1) * scale
}
