//! Bakes the built-in art into pictures: sprites in their owners' colours, with joins, shores and shadows.

mod buffer;
mod icon;
pub mod sprite;
mod terrain;

pub use icon::{Badges, icon_image};

use super::appearance::TerrainAppearance;
use super::art_set::ArtSet;
use super::icon::Icon;
use crate::content::{Image, Rgb};
use buffer::{CellBuffer, translucent};

/// All that decides one baked picture.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Recipe {
    /// Bare floor, to lie under a picture of the designer's own.
    Floor {
        variant: u8,
    },
    /// A tile on its floor.
    Tile(TerrainAppearance),
    /// A tile without its floor, to lie on a floor of the designer's own.
    CutOut(TerrainAppearance),
    /// A tile in the ASCII style. One that an icon covers shows only its background.
    Glyph {
        terrain: TerrainAppearance,
        covered: bool,
    },
    /// One colour over the whole cell.
    Wash {
        colour: Rgb,
        percent: u8,
    },
    Icon(Icon),
    Badges(Badges),
}

impl Recipe {
    pub fn bake(&self, art_set: &ArtSet) -> Image {
        let mut buffer = CellBuffer::clear(art_set.side);
        match self {
            Self::Floor { variant } => terrain::paint_floor(&mut buffer, art_set, *variant),
            Self::Tile(terrain) => terrain::paint_tile(&mut buffer, art_set, *terrain),
            Self::CutOut(terrain) => terrain::paint_cut_out(&mut buffer, art_set, *terrain),
            Self::Glyph { terrain, covered } => {
                buffer.recolour(|_, _| art_set.backdrop);
                terrain::paint_glyph(&mut buffer, art_set, *terrain, *covered);
            }
            Self::Wash { colour, percent } => buffer.fill_with(|_| translucent(*colour, *percent)),
            Self::Icon(icon) => icon::paint_icon(&mut buffer, art_set, icon),
            Self::Badges(badges) => icon::paint_badges(&mut buffer, *badges),
        }
        buffer.into_image()
    }
}
