//! What a drawing holds besides its symbols: objects with their properties, rolls, and art.

use crate::content::{Rgb, Sheet};
use crate::formats::round_trip::ExportedThing;
use crate::grid::{Pos, Size, Transform};

/// A thing that another tool has placed. It goes by its class, as a symbol of the drawing's layer of objects.
#[derive(Clone, Debug, Default)]
pub struct DrawnObject {
    /// What the file's links call it.
    pub id: String,
    pub class: String,
    pub at: Pos,
    /// The cells that it passes through, if it is a line.
    pub path: Vec<Pos>,
    pub properties: Vec<(String, Given)>,
}

/// A property's value, before a field says what it means.
#[derive(Clone, Debug, PartialEq)]
pub enum Given {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    Colour(Rgb),
    Point(Pos),
    /// By the other object's id.
    Link(String),
    List(Vec<Given>),
}

/// What was done, in another tool, to a thing of one of our exports.
#[derive(Clone, Debug)]
pub struct ThingEdit {
    pub thing: ExportedThing,
    /// With none, it was deleted.
    pub moved_by: Option<Pos>,
    pub changed: Vec<(String, Given)>,
}

/// How chance decides which glyph stands on some of a vault's cells.
#[derive(Clone, Debug, PartialEq)]
pub struct GlyphRoll {
    /// The one that is drawn there.
    pub glyph: char,
    pub cells: Vec<Pos>,
    /// Glyphs, with their weights.
    pub outcomes: Vec<(char, f64)>,
    pub manner: Manner,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Manner {
    EachCell,
    /// Once, for all the rolls of this name.
    Shared(String),
    /// On so many cells, each for itself. The rest get this glyph.
    Counted(usize, char),
}

/// A map's own pictures.
#[derive(Clone, Debug, Default)]
pub struct DrawnArt {
    pub backdrop: Option<Rgb>,
    pub sheets: Vec<DrawnSheet>,
    /// From the bottom up.
    pub layers: Vec<DrawnLayer>,
    /// What of it cannot be had.
    pub remarks: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct DrawnSheet {
    pub name: String,
    /// Its `image` is a path from the map's folder.
    pub sheet: Sheet,
}

#[derive(Clone, Debug, Default)]
pub struct DrawnLayer {
    pub name: String,
    pub opacity: f64,
    pub overhead: bool,
    /// The layer of the palette's rules that lies next above it.
    pub under: Option<String>,
    /// From the back to the front. A cell may have several.
    pub pictures: Vec<DrawnPicture>,
}

#[derive(Clone, Copy, Debug)]
pub struct DrawnPicture {
    /// The cell that its bottom left corner stands on.
    pub at: Pos,
    /// How many pixels from there it lies.
    pub offset: Pos,
    /// An index into the sheets.
    pub sheet: usize,
    /// Its top left cell on that sheet, and how many it spans.
    pub cell: Pos,
    pub cells: Size,
    pub flips: Transform,
}
