//! Which art each tile has, once the palette and any tile sheet have had their say.

use std::sync::Arc;

use super::icon::Icon;
use super::own_art::{OwnArt, Pivot};
use super::placed::{ArtLayer, PlacedPicture, Source};
use super::tiling::Tiling;
use crate::content::field::choice;
use crate::content::{Fit, LayerId, Library, Palette, Picture, Prefab, Ref, Rgb, Sprite, Tile};
use crate::grid::{Pos, Rect, Size, Transform};
use crate::level::{Legend, Level, TileId};

choice! {
    #[derive(Copy, Eq)]
    pub enum MapStyle {
        /// Pixel art.
        Tiles = "Tiles",
        /// Coloured glyphs.
        Ascii = "ASCII",
    }
}

/// What draws a tile, besides the palette's rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Look {
    /// Its sprite or glyph, baked together with its floor.
    Baked,
    /// Its sprite or glyph alone, over the floor that the rules draw.
    CutOut,
    Picture(PlacedPicture),
    Nothing,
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
    /// A picture from a preset's tile sheet never does, since it was not drawn to.
    pub turns: bool,
    shut: Look,
    open: Look,
    /// The rules draw over it, as they do over wall, floor and any tile that they name.
    pub is_under_rules: bool,
    /// The colour of its dot, worked out when it is first asked for.
    #[cfg(feature = "authoring")]
    pub dot: std::sync::OnceLock<Rgb>,
}

impl TileArt {
    pub fn look(&self, open: bool) -> Look {
        if open { self.open } else { self.shut }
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
    pub(super) palette: Arc<Palette>,
    pub library: Library,
    pub(super) own: Arc<OwnArt>,
    pub(super) tiling: Arc<Tiling>,
    /// How many cells from its own a tile's picture lies at the most.
    pub(super) tile_spread: i32,
    tiles: Vec<TileArt>,
}

impl ArtSet {
    /// Art that is missing is drawn as its glyph or as a placeholder, so this cannot fail.
    pub fn of(level: &Level, library: &Library, style: MapStyle) -> Self {
        let palette = library.get(&level.palette).cloned().unwrap_or_default();
        let (own, tiling) = match style {
            MapStyle::Tiles => {
                let own = OwnArt::of(level, &palette, library);
                let tiling = Tiling::new(&palette, &level.legend, &own, level.seed);
                (own, tiling)
            }
            MapStyle::Ascii => (OwnArt::none(), Tiling::default()),
        };
        let mut art_set = Self {
            style,
            backdrop: level.backdrop.unwrap_or(palette.backdrop),
            side: own.side,
            legend: level.legend.clone(),
            palette,
            library: library.clone(),
            own: Arc::new(own),
            tiling: Arc::new(tiling),
            tile_spread: 0,
            tiles: Vec::new(),
        };
        art_set.tiles = level.legend.ids().map(|id| art_set.tile_art(id)).collect();
        for look in art_set.tiles.iter().flat_map(|art| [art.shut, art.open]) {
            if let Look::Picture(picture) = look {
                art_set.tile_spread = art_set.tile_spread.max(picture.spread(art_set.side));
            }
        }
        art_set
    }

    fn tile_art(&self, id: TileId) -> TileArt {
        let (name, tile) = (self.legend.name(id), &self.legend[id]);
        let swatch = self
            .palette
            .tiles
            .iter()
            .find(|swatch| swatch.tile.name() == name);
        let restyled = swatch.and_then(|swatch| swatch.sprite.as_ref());
        let restyled_open = swatch.and_then(|swatch| swatch.open_sprite.as_ref());
        let find = |sprite: Option<&Ref<Sprite>>| self.library.get(sprite?).ok().cloned();
        let sprite = find(restyled.or(tile.sprite.as_ref()));
        let is_under_rules = id <= TileId::FLOOR || self.tiling.names(id);
        let (shut, open) = self.looks(id, tile, restyled.is_some());
        TileArt {
            fit: sprite.as_ref().map_or(Fit::Icon, |sprite| sprite.shape),
            sprite,
            open_sprite: find(restyled_open.or(tile.open_sprite.as_ref())),
            colour: swatch.map_or(tile.colour, |swatch| swatch.colour),
            solid: tile.opaque && (!tile.walkable || tile.is_secret()),
            turns: tile.turns && self.own.named(name).is_none(),
            shut,
            open,
            is_under_rules,
            #[cfg(feature = "authoring")]
            dot: Default::default(),
        }
    }

    /// A tile's look while it is shut, and while it is open.
    fn looks(&self, id: TileId, tile: &Tile, is_restyled: bool) -> (Look, Look) {
        let built_in = if !self.is_tiled() {
            Look::Baked
        } else if !self.palette.sprites_for_rest || self.tiling.names(id) {
            Look::Nothing
        } else if id <= TileId::FLOOR {
            Look::Baked
        } else {
            Look::CutOut
        };
        let placed = |source| Look::Picture(self.own.place(ArtLayer::Terrain, source, Pivot::FOOT));
        let own = |picture: &Picture| placed(self.own.source(picture));
        if let Some(source) = self.own.named(self.legend.name(id)) {
            return (placed(source), built_in);
        }
        match &tile.picture {
            Some(picture) if self.style == MapStyle::Tiles && !is_restyled => (
                own(picture),
                tile.open_picture.as_ref().map_or(Look::Nothing, own),
            ),
            _ => (built_in, built_in),
        }
    }

    /// Whether its terrain is drawn by a palette's rules.
    pub(super) fn is_tiled(&self) -> bool {
        self.style == MapStyle::Tiles && self.palette.is_tiled()
    }

    /// Whether any tile has a picture of the designer's own.
    pub(super) fn has_tile_pictures(&self) -> bool {
        let mut looks = self.tiles.iter().flat_map(|art| [art.shut, art.open]);
        looks.any(|look| matches!(look, Look::Picture(_)))
    }

    /// How far a change to one cell's terrain can show.
    #[cfg(feature = "gui")]
    pub fn influence(&self) -> i32 {
        let turning = self.legend.ids().any(|id| self.legend[id].turns);
        let of_tiles = if turning { super::turning::REACH } else { 1 };
        self.tiling.influence().max(of_tiles + self.tile_spread)
    }

    /// How many cells from its own a picture of terrain lies at the most.
    #[cfg(feature = "gui")]
    pub(super) fn spread(&self) -> i32 {
        self.tiling.spread.max(self.tile_spread)
    }

    /// The names of the tiles that nothing at all is drawn for, unless it is the floor under them.
    #[cfg(feature = "gui")]
    pub fn tiles_without_art(&self) -> impl Iterator<Item = &str> {
        let lacks_art = |&id: &TileId| {
            id > TileId::FLOOR
                && self.tile(id).shut == Look::Nothing
                && !self.tiling.names(id)
                && !self.legend[id].is_secret()
        };
        self.legend
            .ids()
            .filter(lacks_art)
            .map(|id| self.legend.name(id))
    }

    #[inline]
    pub(super) fn tile(&self, id: TileId) -> &TileArt {
        &self.tiles[id.index()]
    }

    #[cfg(feature = "gui")]
    pub fn mist_colour(&self) -> Rgb {
        self.palette.mist
    }

    /// The tile size at which an export can refer to the designer's sheets as they are.
    #[cfg(feature = "gui")]
    pub fn own_cell_side(&self) -> Option<i32> {
        self.own.smallest_cell.filter(|_| self.is_tiled())
    }

    pub fn tile_colour(&self, id: TileId) -> Rgb {
        self.tile(id).colour
    }

    /// The designer's own picture of an icon.
    pub(super) fn own_icon(&self, icon: &Icon) -> Option<Source> {
        if self.style == MapStyle::Ascii {
            return None;
        }
        let of_marker = || {
            let listed = self
                .palette
                .markers
                .iter()
                .find(|listed| Some(listed.marker) == icon.marker)?;
            listed.picture.as_ref()
        };
        self.own
            .named(&icon.name)
            .or_else(|| Some(self.own.source(icon.picture.as_ref().or_else(of_marker)?)))
    }

    /// The small character in the corner of an icon.
    pub(super) fn badge(&self, icon: &Icon) -> Option<char> {
        let initial = icon.initial.filter(|_| !self.palette.plain_keys);
        icon.badge.or(initial)
    }

    /// The cells that an icon's own picture lies on, if it is too large for the piece that it stands for.
    pub(super) fn overhang(&self, icon: &Icon, piece: Rect) -> Option<Rect> {
        let side = self.side;
        let picture = self.own.size(self.own_icon(icon)?);
        let fits = |cells: Size| {
            picture.width <= cells.width * side && picture.height <= cells.height * side
        };
        if fits(piece.size()) || fits(Transform::TRANSPOSE.size(piece.size())) {
            return None;
        }
        let beyond = |pixels: i32, cells: i32| ((pixels + side - 1) / side - cells).max(0);
        let across = (beyond(picture.width, piece.size().width) + 1) / 2;
        let above = beyond(picture.height, piece.size().height);
        Some(Rect {
            min: piece.min - Pos::new(across, above),
            max: piece.max + Pos::new(across, 0),
        })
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
            LayerId::Decoration(_) => None,
        };
        colour.unwrap_or(self.backdrop)
    }
}
