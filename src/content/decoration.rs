//! Pictures that are painted on a prefab by hand, and change nothing in play.

use super::field::{SHARE, Style, record, span};
use super::{Layer, Picture};
use crate::grid::{Pos, Size, Transform};

record! {
    pub struct Decoration terse [name] {
        /// What the painter calls it.
        name: String = "decoration".to_owned(), "Layer's name";
        /// It is drawn over creatures and things, as a tree top is.
        overhead: bool = false, "Overhead";
        /// How much it hides what is under it.
        opacity: f64 = 1.0, "Opacity", SHARE;
        /// The name of a layer of the palette's rules that is drawn over it. With none, it is over them all.
        under: String = String::new(), "Under";
        /// The character of one of its pictures, or a space.
        cells: Layer = Layer::default(), "Cells", Style::Hidden;
        /// What each character shows.
        decals: Vec<Decal> = Vec::new(), "Pictures", Style::Hidden;
    }

    pub struct Decal terse [glyph, picture] {
        /// The character that stands for it in the cells.
        glyph: char = 'a', "Character";
        /// What it shows. The middle of its bottom row stands on the cell.
        picture: Picture = Picture::default(), "Picture";
        /// It is mirrored on the diagonal from its top left corner, before it is turned.
        mirrored: bool = false, "Mirrored";
        /// How often it is turned clockwise.
        turns: i32 = 0, "Quarter turns", span(0, 3, "");
        /// How far it is moved right before it is turned, in its sheet's pixels.
        x: i32 = 0, "Offset across", span(-256, 256, "px");
        /// How far it is moved down.
        y: i32 = 0, "Offset down", span(-256, 256, "px");
        /// It stays as it is when its prefab is turned or mirrored, as a barrel seen from the side should.
        upright: bool = false, "Stays upright";
    }
}

impl Decal {
    pub fn transform(&self) -> Transform {
        Transform {
            mirrored: self.mirrored,
            turns: self.turns as u8,
        }
    }

    /// As it lies once its prefab has been turned.
    #[must_use]
    pub fn transformed(&self, transform: Transform) -> Self {
        let Transform { mirrored, turns } = if self.upright {
            self.transform()
        } else {
            self.transform().then(transform)
        };
        Self {
            mirrored,
            turns: turns.into(),
            ..self.clone()
        }
    }
}

impl Decoration {
    pub fn decal(&self, glyph: char) -> Option<&Decal> {
        self.decals.iter().find(|decal| decal.glyph == glyph)
    }

    /// The character that shows a decal here, whatever its own is. It is given one if it has none.
    pub fn glyph_for(&mut self, decal: &Decal) -> char {
        let with_glyph = |glyph| Decal {
            glyph,
            ..decal.clone()
        };
        if let Some(same) = self
            .decals
            .iter()
            .find(|known| **known == with_glyph(known.glyph))
        {
            return same.glyph;
        }
        let taken: std::collections::BTreeSet<char> =
            self.decals.iter().map(|known| known.glyph).collect();
        let glyph = super::script_letters()
            .find(|glyph| !taken.contains(glyph))
            .unwrap_or(Layer::BLANK);
        self.decals.push(with_glyph(glyph));
        glyph
    }

    /// Paints another layer's decals over this one, with its top left corner at a cell.
    pub fn paste(&mut self, other: &Self, corner: Pos, allows: impl Fn(Pos) -> bool) {
        let mut glyphs = std::collections::BTreeMap::new();
        for (cell, theirs) in other.cells.marks() {
            if let Some(decal) = other.decal(theirs)
                && allows(cell + corner)
            {
                let ours = *glyphs
                    .entry(theirs)
                    .or_insert_with(|| self.glyph_for(decal));
                self.cells.set(cell + corner, ours);
            }
        }
    }

    /// A layer with this one's settings, and nothing painted.
    #[must_use]
    pub fn emptied(&self, size: Size) -> Self {
        Self {
            name: self.name.clone(),
            overhead: self.overhead,
            opacity: self.opacity,
            under: self.under.clone(),
            cells: Layer::filled(size, Layer::BLANK),
            decals: Vec::new(),
        }
    }

    /// Drops the decals that are painted nowhere.
    #[cfg(feature = "gui")]
    pub fn drop_unused(&mut self) {
        let used: rustc_hash::FxHashSet<char> =
            self.cells.marks().map(|(_, glyph)| glyph).collect();
        self.decals.retain(|decal| used.contains(&decal.glyph));
    }
}
