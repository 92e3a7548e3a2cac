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
use crate::grid::Pos;
use crate::level::Mist;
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
    Mist(Mist),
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
            Self::Mist(mist) => buffer
                .fill_with(|pixel| translucent(art_set.palette.mist, mist_percent(*mist, pixel))),
            Self::Icon(icon) => icon::paint_icon(&mut buffer, art_set, icon),
            Self::Badges(badges) => icon::paint_badges(&mut buffer, *badges),
        }
        buffer.into_image()
    }
}

/// Hard mist is hatched and soft mist is stippled, so that they differ in more than tone.
fn mist_percent(mist: Mist, pixel: Pos) -> u8 {
    let (veil, is_strand) = match mist {
        Mist::None => (0, false),
        Mist::Soft => (12, pixel.y % 4 == 1 && pixel.x % 4 == pixel.y % 8 / 4 * 2),
        Mist::Hard => (30, (pixel.x + pixel.y) % 8 < 2),
    };
    if is_strand { veil + 14 } else { veil }
}
