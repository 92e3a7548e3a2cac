//! Which art each tile and object has, once the palette and any tile sheet have had their say.

use crate::content::LayerId;
use std::sync::Arc;

use crate::content::field::choice;
use crate::content::{
    Feature, Fit, Image, Library, Machine, Palette, Party, Ref, Rgb, Sheet, Species, Sprite, Stance,
};
use crate::grid::{Pos, Size};
use crate::level::{Legend, Level, ObjectKind, TileId};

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

/// Something that is drawn over the terrain of one cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Icon {
    /// What a tile sheet and a legend call it.
    pub name: String,
    pub sprite: Option<String>,
    pub glyph: char,
    pub colour: Rgb,
    /// The size of the whole piece, and which cell of it this is.
    pub piece: (Size, Pos),
    /// A small character in the bottom right corner, such as a squad's number.
    pub badge: Option<char>,
    /// A star in the top right corner.
    pub elite: bool,
    /// The eighths of a health bar that are full, if it shows one.
    pub health: Option<u8>,
    /// Drawn drained of colour.
    pub inert: bool,
}

/// The icons that no file defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    Start,
    Exit,
    Access,
    LockedAccess,
    Portal,
    Shop,
    Inn,
    Trove,
    Guardian,
    Key,
    Gate,
    AccessMachine,
    Tower,
    Trap,
    Treasure,
    Cache,
    Event,
    GoodEvent,
    BadEvent,
    NeutralEvent,
    Blip,
    Waypoint,
    Unknown,
}

impl Icon {
    pub fn new(name: &str, sprite: Option<&Ref<Sprite>>, glyph: char, colour: Rgb) -> Self {
        let (sprite, piece) = (
            sprite.map(|sprite| sprite.name().to_owned()),
            (Size::new(1, 1), Pos::default()),
        );
        Self {
            name: name.to_owned(),
            sprite,
            glyph,
            colour,
            piece,
            badge: None,
            elite: false,
            health: None,
            inert: false,
        }
    }

    pub fn marker(marker: Marker) -> Self {
        let (name, glyph, colour) = match marker {
            Marker::Start => ("start", '<', 0x70e0a0),
            Marker::Exit => ("exit", '>', 0xf0e080),
            Marker::Access => ("access", '>', 0x70f0d0),
            Marker::LockedAccess => ("access-locked", '<', 0xf05050),
            Marker::Portal => ("portal", 'Ω', 0xb070f8),
            Marker::Shop => ("shop", '$', 0xe8b060),
            Marker::Inn => ("inn", '&', 0xf09868),
            Marker::Trove => ("trove", '*', 0xf0d050),
            Marker::Guardian => ("guardian", '!', 0xe86868),
            Marker::Key => ("key", '(', 0xf8e070),
            Marker::Gate => ("gate", '>', 0xc8c0a8),
            Marker::AccessMachine => ("access-machine", '=', 0x48d8e0),
            Marker::Tower => ("tower", 'I', 0xa8b0f8),
            Marker::Trap => ("trap", '^', 0xe05050),
            Marker::Treasure => ("treasure", '$', 0xf0c040),
            Marker::Cache => ("cache", '$', 0xf0b040),
            Marker::Event => ("event", '?', 0xe8d070),
            Marker::GoodEvent => ("event-good", '+', 0x70e090),
            Marker::BadEvent => ("event-bad", '!', 0xe05070),
            Marker::NeutralEvent => ("event-neutral", '=', 0xb0b8d0),
            Marker::Blip => ("blip", '?', 0xf07060),
            Marker::Waypoint => ("waypoint", '*', 0x80c0f0),
            Marker::Unknown => ("unknown", '?', 0xc0c0c0),
        };
        Self::new(name, Some(&Ref::to(name)), glyph, Rgb::hex(colour))
    }

    /// The icon in a template's tint, with its badge where no other is needed.
    pub fn templated(
        self,
        library: &Library,
        template: Option<&Ref<crate::content::Template>>,
    ) -> Self {
        let Some(template) = template.and_then(|template| library.get(template).ok()) else {
            return self;
        };
        Self {
            colour: self.colour.mix(template.tint, 75),
            badge: self.badge.or(Some(template.badge)),
            ..self
        }
    }

    pub fn party(party: &Party) -> Self {
        Self::new("party", party.sprite.as_ref(), '@', party.colour)
    }

    /// The icon of a species, machine or feature; a question mark if the project has no such thing.
    pub fn of(library: &Library, kind: ObjectKind, name: &str) -> Self {
        let icon = match kind {
            ObjectKind::Creature => library
                .find::<Species>(name)
                .map(|it| Self::new(name, it.sprite.as_ref(), it.glyph, it.colour)),
            ObjectKind::Machine => library
                .find::<Machine>(name)
                .map(|it| Self::new(name, it.sprite.as_ref(), it.glyph, it.colour)),
            ObjectKind::Portal => Some(Self::marker(Marker::Portal)),
            ObjectKind::Shop => Some(Self::marker(Marker::Shop)),
            ObjectKind::Inn => Some(Self::marker(Marker::Inn)),
            ObjectKind::Trove => Some(Self::marker(Marker::Trove)),
            ObjectKind::Guardian => Some(Self::marker(Marker::Guardian)),
            ObjectKind::Chest => Some(Self::marker(Marker::Key)),
            ObjectKind::Gate => Some(Self::marker(Marker::Gate)),
            ObjectKind::Access => Some(Self::marker(Marker::AccessMachine)),
            ObjectKind::Tower => Some(Self::marker(Marker::Tower)),

            _ => library
                .find::<Feature>(name)
                .map(|it| Self::new(name, it.sprite.as_ref(), it.glyph, it.colour)),
        };
        icon.unwrap_or_else(|| Self {
            name: name.to_owned(),
            ..Self::marker(Marker::Unknown)
        })
    }

    /// Badges a creature with its number, or else with what it is doing if that is worth knowing.
    #[must_use]
    pub fn doing(self, stance: Stance, count: Option<usize>) -> Self {
        let number = count
            .filter(|&count| count > 1)
            .map(|count| char::from_digit(count as u32, 10).unwrap_or('+'));
        let state = match stance {
            Stance::Asleep | Stance::Dormant => Some('z'),
            Stance::Unpowered => Some('x'),
            Stance::Disabled => Some('/'),
            Stance::Allied => Some('+'),
            _ => None,
        };
        Self {
            badge: number.or(state),
            inert: matches!(stance, Stance::Unpowered | Stance::Disabled),
            ..self
        }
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

/// Everything about a picture that does not depend on the map's cells.
#[derive(Clone, Debug)]
pub struct ArtSet {
    pub style: MapStyle,
    pub backdrop: Rgb,
    /// The side of a cell's art, in pixels.
    pub side: i32,
    pub(super) mist: Rgb,
    pub(super) library: Library,
    pub legend: Arc<Legend>,
    pub(super) tiles: Vec<TileArt>,
    sheet: Option<(Arc<Sheet>, Arc<Image>)>,
}

impl ArtSet {
    /// Art that is missing is drawn as its glyph, so this cannot fail.
    pub fn of(level: &Level, library: &Library, style: MapStyle) -> Self {
        let palette = library
            .get(&level.palette)
            .cloned()
            .unwrap_or_else(|_| Arc::new(Palette::default()));
        let sprite = |name: Option<&Ref<Sprite>>| library.get(name?).ok().cloned();
        let art = |id: TileId| {
            let tile = &level.legend[id];
            let swatch = palette
                .tiles
                .iter()
                .find(|swatch| swatch.tile.name() == level.legend.name(id));
            let own = sprite(
                swatch
                    .and_then(|swatch| swatch.sprite.as_ref())
                    .or(tile.sprite.as_ref()),
            );
            TileArt {
                fit: own.as_ref().map_or(Fit::Icon, |sprite| sprite.shape),
                sprite: own,
                open_sprite: sprite(
                    swatch
                        .and_then(|swatch| swatch.open_sprite.as_ref())
                        .or(tile.open_sprite.as_ref()),
                ),
                colour: swatch.map_or(tile.colour, |swatch| swatch.colour),
                solid: tile.opaque && (!tile.walkable || tile.is_secret()),
            }
        };
        let sheet = level
            .sheet
            .as_ref()
            .filter(|_| style == MapStyle::Tiles)
            .and_then(|sheet| {
                let sheet = library.get(sheet).ok()?;
                Some((sheet.clone(), library.image(&sheet.image).ok()?.clone()))
            });
        Self {
            style,
            backdrop: palette.backdrop,
            side: sheet
                .as_ref()
                .map_or(ART_SIDE, |(sheet, _)| sheet.cell.max(ART_SIDE)),
            mist: palette.mist,
            library: library.clone(),
            legend: level.legend.clone(),
            tiles: level.legend.ids().map(art).collect(),
            sheet,
        }
    }

    /// The picture that the tile sheet has for a name.
    pub(super) fn on_sheet(&self, name: &str) -> Option<Image> {
        let (sheet, image) = self.sheet.as_ref()?;
        let index = sheet
            .names
            .iter()
            .position(|listed| listed.trim() == name)? as i32;
        let columns = (image.size().width / sheet.cell).max(1);
        let corner = Pos::new(index % columns, index / columns) * sheet.cell;
        let cell = |pos| image.get(corner + pos).unwrap_or_default();
        image
            .size()
            .contains(corner)
            .then(|| Image::from_fn(Size::new(sheet.cell, sheet.cell), cell))
    }
}

impl crate::generate::Blueprint {
    /// How this blueprint's maps look.
    pub(crate) fn art_set(&self, style: MapStyle) -> crate::error::Result<ArtSet> {
        Ok(ArtSet::of(
            &self.as_painted(&crate::content::Prefab::default())?,
            &self.library,
            style,
        ))
    }
}

impl ArtSet {
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// The colour of a character on one of a prefab's layers.
    pub fn colour_of(&self, prefab: &crate::content::Prefab, layer: LayerId, glyph: char) -> Rgb {
        let colour = match layer {
            LayerId::Terrain => self
                .legend
                .by_glyph(glyph)
                .map(|id| self.tiles[id.index()].colour),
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
