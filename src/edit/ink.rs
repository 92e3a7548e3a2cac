//! What the painter paints with, and how a stroke is mirrored.

use super::Clip;
use super::pointing::door_glyphs;
use crate::content::field::choice;
use crate::content::{Decal, LayerId, Library, Reference};
use crate::grid::{Size, Transform};

/// What a stroke lays down: a glyph of one layer, or a stamp.
#[derive(Clone, Debug, PartialEq)]
pub enum Ink {
    Tile(char),
    /// Always placed whole.
    Machine(char, Size),
    /// A character that the prefab has already.
    Script(char),
    /// Something for the script layer, under whatever character suits.
    Thing(Box<Thing>),
    /// On the layer of decoration with this index. With no decal, it paints nothing.
    Decal(u8, Option<Decal>),
    Stamp(Clip),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Thing {
    pub reference: Reference,
    /// A lock or a one-way door brings the first of these tiles, unless it is put on one of them.
    pub(super) doors: Vec<char>,
}

impl Ink {
    pub fn thing(reference: Reference, library: &Library) -> Self {
        let doors = if reference.is_barrier() {
            door_glyphs(library)
        } else {
            Vec::new()
        };
        Self::Thing(Box::new(Thing { reference, doors }))
    }

    /// The layer that it paints. A stamp paints all of them.
    pub fn layer(&self) -> Option<LayerId> {
        match self {
            Self::Tile(_) => Some(LayerId::Terrain),
            Self::Machine(..) => Some(LayerId::Machines),
            Self::Script(_) | Self::Thing(_) => Some(LayerId::Script),
            Self::Decal(index, _) => Some(LayerId::Decoration(*index)),
            Self::Stamp(_) => None,
        }
    }
}

choice! {
    #[derive(Copy, Eq)]
    pub enum Mirror {
        /// Paints only where you paint.
        Off = "No mirror",
        /// Repeats each stroke from left to right.
        Across = "Mirror left-right",
        /// Repeats each stroke from top to bottom.
        Down = "Mirror top-bottom",
        /// Repeats each stroke in all four corners.
        Both = "Mirror four ways",
        /// Repeats each stroke across the diagonal through the hub, in a square prefab.
        Diagonal = "Mirror diagonally",
    }
}

impl Mirror {
    /// Every copy of a stroke, the stroke itself first.
    pub fn copies(self, size: Size) -> Vec<Transform> {
        let original = Transform::default();
        let half_turn = Transform {
            mirrored: false,
            turns: 2,
        };

        match self {
            Self::Across => vec![original, Transform::FLIP_ACROSS],
            Self::Down => vec![original, Transform::FLIP_DOWN],
            Self::Both => vec![
                original,
                Transform::FLIP_ACROSS,
                Transform::FLIP_DOWN,
                half_turn,
            ],
            Self::Diagonal if size.width == size.height => vec![original, Transform::TRANSPOSE],
            Self::Diagonal | Self::Off => vec![original],
        }
    }
}
