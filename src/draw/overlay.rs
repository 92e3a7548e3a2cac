//! Notes drawn over a scene: tinted cells, trails and labels, with a key to them.

use crate::content::Rgb;
use crate::grid::{Grid, Pos, Size};

/// What one colour of an overlay means.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    pub colour: Rgb,
    pub meaning: String,
}

/// Text at a cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub at: Pos,
    pub text: String,
    pub colour: Rgb,
    /// A number that fits its cell, rather than a caption on a plate above it.
    pub in_cell: bool,
}

/// One set of notes on a map, which the canvas and PNG export both draw.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overlay {
    pub title: String,
    pub keys: Vec<Key>,
    pub trails: Vec<(Vec<Pos>, Rgb)>,
    pub labels: Vec<Label>,
    /// How much of a tinted cell is its tint, in percent.
    pub strength: u8,
    /// For each cell, one more than the index of its key; zero for none.
    tints: Grid<u8>,
}

impl Overlay {
    pub fn new(title: &str, size: Size) -> Self {
        Self {
            title: title.to_owned(),
            strength: 48,
            tints: Grid::new(size, 0),
            ..Self::default()
        }
    }

    /// Adds a key, and tints these cells with it.
    pub fn tint(&mut self, meaning: &str, colour: Rgb, cells: impl IntoIterator<Item = Pos>) {
        self.keys.push(Key {
            colour,
            meaning: meaning.to_owned(),
        });
        let tint = self.keys.len() as u8;
        for pos in cells {
            self.tints.set(pos, tint);
        }
    }

    /// Tints cells by value, in up to six bands that run from dark to light.
    pub fn heat(&mut self, unit: &str, values: impl Iterator<Item = (Pos, u32)>, most: u32) {
        const RAMP: [u32; 6] = [0x3b2f9e, 0x2a7fd0, 0x22b8a0, 0x8ad84a, 0xf8d030, 0xfff4d0];
        let band_width = most / RAMP.len() as u32 + 1;
        let first_tint = self.keys.len() as u8 + 1;
        for (low, colour) in (0..=most).step_by(band_width as usize).zip(RAMP) {
            let range = if band_width == 1 {
                low.to_string()
            } else {
                format!("{low}-{}", low + band_width - 1)
            };
            self.tint(format!("{range} {unit}").trim_end(), Rgb::hex(colour), []);
        }
        for (pos, value) in values {
            let band = value.min(most) / band_width;
            self.tints.set(pos, first_tint + band as u8);
        }
    }

    /// Adds a line through these cells. Trails of one meaning share a key.
    pub fn trail(&mut self, meaning: &str, colour: Rgb, cells: Vec<Pos>) {
        if self.keys.iter().all(|key| key.meaning != meaning) {
            self.tint(meaning, colour, []);
        }
        self.trails.push((cells, colour));
    }

    pub fn caption(&mut self, at: Pos, text: impl Into<String>, colour: Rgb) {
        self.labels.push(Label {
            at,
            text: text.into(),
            colour,
            in_cell: false,
        });
    }

    /// The key that a cell is tinted with.
    pub fn key_at(&self, pos: Pos) -> Option<&Key> {
        let index = usize::from(self.tints.get(pos)?).checked_sub(1)?;
        self.keys.get(index)
    }
}
