//! What the painter paints with, and how a stroke is mirrored.

use super::Clip;
use crate::content::field::choice;
use crate::content::{Decal, LayerId};
use crate::grid::{Size, Transform};

/// What a stroke lays down: a glyph of one layer, or a stamp.
#[derive(Clone, Debug, PartialEq)]
pub enum Ink {
    Tile(char),
    /// Always placed whole.
    Machine(char, Size),
    Script(char),
    /// On the layer of decoration with this index. With no decal, it paints nothing.
    Decal(u8, Option<Decal>),
    Stamp(Clip),
}

impl Ink {
    /// The layer that it paints. A stamp paints all of them.
    pub fn layer(&self) -> Option<LayerId> {
        match self {
            Self::Tile(_) => Some(LayerId::Terrain),
            Self::Machine(..) => Some(LayerId::Machines),
            Self::Script(_) => Some(LayerId::Script),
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
