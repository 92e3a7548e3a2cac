//! Notes drawn over a picture: tinted cells, trails and labels, with a key to them.

use crate::content::Rgb;
use crate::grid::{Grid, Pos, Size};

/// What one colour of an overlay means.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    pub colour: Rgb,
    pub meaning: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub at: Pos,
    pub text: String,
    pub colour: Rgb,
    /// A number that fits its cell, rather than a caption on a plate above it.
    pub in_cell: bool,
}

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
        cells
            .into_iter()
            .for_each(|pos| self.tints.set(pos, self.keys.len() as u8));
    }

    /// Tints cells by value, in up to six bands that run from dark to light.
    pub fn heat(&mut self, unit: &str, values: impl Iterator<Item = (Pos, u32)>, most: u32) {
        const RAMP: [u32; 6] = [0x3b2f9e, 0x2a7fd0, 0x22b8a0, 0x8ad84a, 0xf8d030, 0xfff4d0];
        let (band, first) = (most / RAMP.len() as u32 + 1, self.keys.len() as u8 + 1);
        for (low, colour) in (0..=most).step_by(band as usize).zip(RAMP) {
            let range = if band == 1 {
                low.to_string()
            } else {
                format!("{low}-{}", low + band - 1)
            };
            self.tint(format!("{range} {unit}").trim_end(), Rgb::hex(colour), []);
        }
        values.for_each(|(pos, value)| self.tints.set(pos, first + (value.min(most) / band) as u8));
    }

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

    pub fn key_at(&self, pos: Pos) -> Option<&Key> {
        self.keys
            .get(usize::from(self.tints.get(pos)?).checked_sub(1)?)
    }
}
