//! Pixel art that is kept as text, and takes the colour of whatever wears it.

use std::ops::RangeInclusive;

use super::Rgb;
use super::field::{Style, choice, record};

/// Rows and columns of a sprite past this many are not drawn.
pub const SPRITE_SIDE: i32 = 256;

record! {
    /// Pixel art, as rows of characters: `.` is clear, `,` is shadow, `0` to `6` are shades of the
    /// owner's colour from dark to light, and anything else is an ink.
    pub struct Sprite stored [frames] {
        /// How it meets its neighbours.
        shape: Fit = Fit::Icon, "Shape";
        /// Colours that do not change with the owner's.
        inks: Vec<Ink> = Vec::new(), "Inks";
        /// Variants, of which each cell shows one. `.` is clear, `,` is shadow, `0` to `6` are
        /// shades of the owner's colour, and other characters are inks.
        frames: Vec<Vec<String>> = vec![vec![".".repeat(16); 16]], "Frames", Style::Hidden;
        /// For a wall, the upright face that shows where the cell to the south is open.
        front: Vec<String> = Vec::new(), "Front", Style::Hidden;
    }

    pub struct Ink {
        /// The character that stands for it in the rows.
        glyph: char = 'a', "Character";
        /// The colour that it paints.
        colour: Rgb = Rgb::hex(0xffffff), "Colour";
    }
}

impl Sprite {
    /// The character of a pixel that has nothing.
    pub const CLEAR: char = '.';
    /// The character of a pixel that darkens what is under it.
    pub const SHADOW: char = ',';
    /// The characters of the shades of the owner's colour, from dark to light.
    pub const SHADES: RangeInclusive<char> = '0'..='6';

    /// Whether a character means the same in every sprite. A space is clear too.
    #[cfg(feature = "authoring")]
    pub fn is_built_in(glyph: char) -> bool {
        [' ', Self::CLEAR, Self::SHADOW].contains(&glyph) || Self::SHADES.contains(&glyph)
    }

    /// Whether a character is built in, or is one of its inks.
    #[cfg(feature = "authoring")]
    pub fn defines(&self, glyph: char) -> bool {
        Self::is_built_in(glyph) || self.inks.iter().any(|ink| ink.glyph == glyph)
    }
}

choice! {
    #[derive(Copy, Eq)]
    pub enum Fit {
        /// Drawn over the floor.
        Icon = "Icon",
        /// Fills the cell, and takes the shadow of walls.
        Ground = "Ground",
        /// Joins up with other walls, and shows its front to the south.
        Wall = "Wall",
        /// Joins up with its own kind, and has a shore elsewhere.
        Pool = "Pool",
    }
}
