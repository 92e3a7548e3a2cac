//! Which art each tile has, once the palette and any tile sheet have had their say.

use std::sync::Arc;

use super::icon::Icon;
use super::sheet::PictureSheet;
use crate::content::field::choice;
use crate::content::{
    Fit, Image, LayerId, Library, Palette, Prefab, Ref, Rgb, Sheet, Sprite, Tile,
};

use crate::level::{Legend, Level, TileId};

/// The side of a cell in the built-in art, in pixels.
pub const ART_SIDE: i32 = 16;

choice! {
    #[derive(Copy, Eq)]
    pub enum MapStyle {
        /// Pixel art.
        Tiles = "Tiles",
        /// Coloured glyphs.
        Ascii = "ASCII",
    }
}

/// How one tile is drawn.
#[derive(Clone, Debug)]
pub(super) struct TileArt {
    pub sprite: Option<Arc<Sprite>>,
    pub open_sprite: Option<Arc<Sprite>>,
    pub colour: Rgb,
    pub fit: Fit,
    /// Nothing behind it is lit.
    pub solid: bool,
}

impl TileArt {
    fn new(name: &str, tile: &Tile, palette: &Palette, library: &Library) -> Self {
        let swatch = palette
            .tiles
            .iter()
            .find(|swatch| swatch.tile.name() == name);
        let find = |sprite: Option<&Ref<Sprite>>| library.get(sprite?).ok().cloned();
        let sprite = find(
            swatch
                .and_then(|swatch| swatch.sprite.as_ref())
                .or(tile.sprite.as_ref()),
        );
        Self {
            fit: sprite.as_ref().map_or(Fit::Icon, |sprite| sprite.shape),
            sprite,
            open_sprite: find(
                swatch
                    .and_then(|swatch| swatch.open_sprite.as_ref())
                    .or(tile.open_sprite.as_ref()),
            ),
            colour: swatch.map_or(tile.colour, |swatch| swatch.colour),
            solid: tile.opaque && (!tile.walkable || tile.is_secret()),
        }
    }
}

/// A designer's own tile sheet.
#[derive(Clone, Debug)]
pub(super) struct OwnSheet {
    pub pictures: PictureSheet,
    definition: Arc<Sheet>,
}

impl OwnSheet {
    fn of(level: &Level, library: &Library) -> Option<Self> {
        let definition = library.get(level.sheet.as_ref()?).ok()?.clone();
        let image = library.image(&definition.image).ok()?.clone();
        Some(Self {
            pictures: PictureSheet::new(image, definition.cell),
            definition,
        })
    }
}

/// Everything about a map's art that does not depend on its cells.
#[derive(Clone, Debug)]
pub struct ArtSet {
    pub style: MapStyle,
    pub backdrop: Rgb,
    /// The side of a cell's art, in pixels.
    pub side: i32,
    pub legend: Arc<Legend>,
    pub(super) mist: Rgb,
    pub(super) library: Library,
    pub(super) own_sheet: Option<OwnSheet>,
    tiles: Vec<TileArt>,
}

impl ArtSet {
    /// Art that is missing is drawn as its glyph, so this cannot fail.
    pub fn of(level: &Level, library: &Library, style: MapStyle) -> Self {
        let palette = library.get(&level.palette).cloned().unwrap_or_default();
        let legend = level.legend.clone();
        let own_sheet = match style {
            MapStyle::Tiles => OwnSheet::of(level, library),
            MapStyle::Ascii => None,
        };
        Self {
            style,
            backdrop: palette.backdrop,
            side: own_sheet
                .as_ref()
                .map_or(ART_SIDE, |sheet| sheet.pictures.side().max(ART_SIDE)),
            mist: palette.mist,
            library: library.clone(),
            own_sheet,
            tiles: legend
                .ids()
                .map(|id| TileArt::new(legend.name(id), &legend[id], &palette, library))
                .collect(),
            legend,
        }
    }

    #[inline]
    pub(super) fn tile(&self, id: TileId) -> &TileArt {
        &self.tiles[id.index()]
    }

    pub fn tile_colour(&self, id: TileId) -> Rgb {
        self.tile(id).colour
    }

    /// The number of the picture that the designer's own sheet has for a name.
    pub(super) fn own_picture(&self, name: &str) -> Option<u32> {
        let sheet = self.own_sheet.as_ref()?;
        let picture = sheet
            .definition
            .names
            .iter()
            .position(|listed| listed.trim() == name)? as u32;
        sheet.pictures.has(picture).then_some(picture)
    }

    /// A copy of that picture, to bake with.
    pub(super) fn own_image(&self, name: &str) -> Option<Image> {
        Some(
            self.own_sheet
                .as_ref()?
                .pictures
                .picture(self.own_picture(name)?),
        )
    }

    /// The colour of a character on one of a prefab's layers.
    pub fn colour_of(&self, prefab: &Prefab, layer: LayerId, glyph: char) -> Rgb {
        let colour = match layer {
            LayerId::Terrain => self.legend.by_glyph(glyph).map(|id| self.tile_colour(id)),
            LayerId::Machines => self
                .library
                .machine_with_glyph(glyph)
                .map(|(_, machine)| machine.colour),
            LayerId::Script => {
                Some(Icon::of_script(&self.library, glyph, prefab.refs.get(&glyph)).colour)
            }
        };
        colour.unwrap_or(self.backdrop)
    }
}
