//! How things look: sprites, the palettes of regions, and a designer's own tile sheets.

use super::field::{Style, choice, record, span};
use super::{FLOOR, Ref, Rgb, Tile};
use crate::grid::Grid;

/// A picture with transparency.
pub type Image = Grid<[u8; 4]>;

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
        frames: Vec<Vec<String>> = vec![vec![".".repeat(16); 16]], "Frames", Style::Rows;
        /// For a wall, the upright face that shows where the cell to the south is open.
        front: Vec<String> = Vec::new(), "Front", Style::Rows;
    }

    pub struct Ink {
        /// The character that stands for it in the rows.
        glyph: char = 'a', "Character";
        /// The colour that it paints.
        colour: Rgb = Rgb::hex(0xffffff), "Colour";
    }

    /// The look of a place: which sprite and colour each tile has there.
    pub struct Palette stored [] {
        /// What lies beyond the walls.
        backdrop: Rgb = Rgb::hex(0x0e0c14), "Backdrop";
        /// The colour of mist.
        mist: Rgb = Rgb::hex(0xc9b8e8), "Mist";
        /// The tiles that look different here.
        tiles: Vec<Swatch> = Vec::new(), "Tiles";
    }

    pub struct Swatch {
        /// The tile to restyle.
        tile: Ref<Tile> = Ref::to(FLOOR), "Tile";
        /// Its sprite here. With none, it keeps its own.
        sprite: Option<Ref<Sprite>> = None, "Sprite";
        /// Its sprite here while it stands open. With none, it keeps its own.
        open_sprite: Option<Ref<Sprite>> = None, "Sprite when open";
        /// Its colour here.
        colour: Rgb = Rgb::hex(0x808080), "Colour";
    }

    /// A PNG of square pictures that replace the built-in art.
    pub struct Sheet stored [image] {
        /// The file name of a PNG anywhere in the project's assets.
        image: String = String::new(), "Image";
        /// The side of one picture in it.
        cell: i32 = 16, "Cell size", span(4, 64, "px");
        /// The tile, machine, species or feature that each picture shows, left to right and row
        /// by row, one to a line. An empty line skips a picture.
        names: Vec<String> = Vec::new(), "Names", Style::Rows;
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
