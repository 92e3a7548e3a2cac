//! The formats that can be written, and their options.

use crate::draw::MapStyle;
#[cfg(feature = "authoring")]
use crate::draw::OverlayKind;
use crate::error::{Result, fail};

/// A format that maps are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Ron,
    Json,
    Text,
    Xp,
    Tmx,
    Tmj,
    Ldtk,
    Godot,
    /// Tiled's list of the maps of a world.
    TiledWorld,
}

impl Format {
    pub const ALL: [Self; 10] = [
        Self::Png,
        Self::Ron,
        Self::Json,
        Self::Text,
        Self::Xp,
        Self::Tmx,
        Self::Tmj,
        Self::Ldtk,
        Self::Godot,
        Self::TiledWorld,
    ];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Ron => "ron",
            Self::Json => "json",
            Self::Text => "txt",
            Self::Xp => "xp",
            Self::Tmx => "tmx",
            Self::Tmj => "tmj",
            Self::Ldtk => "ldtk",
            Self::Godot => "tscn",
            Self::TiledWorld => "world",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Png => "PNG",
            Self::Ron => "RON",
            Self::Json => "JSON",
            Self::Text => "Text",
            Self::Xp => "REXPaint",
            Self::Tmx => "Tiled",
            Self::Tmj => "Tiled JSON",
            Self::Ldtk => "LDtk",
            Self::Godot => "Godot",
            Self::TiledWorld => "Tiled world",
        }
    }

    /// Whether it is for an engine: it has art in layers, with images beside it, and a world is linked maps.
    pub fn is_for_engines(self) -> bool {
        matches!(
            self,
            Self::Tmx | Self::Tmj | Self::Ldtk | Self::Godot | Self::TiledWorld
        )
    }

    /// Whether a world, or else a map, can be written in it.
    #[cfg(feature = "gui")]
    pub fn suits(self, is_world: bool) -> bool {
        self != if is_world { Self::Xp } else { Self::TiledWorld }
    }

    pub fn with_extension(extension: &str) -> Result<Self> {
        match Self::ALL
            .into_iter()
            .find(|format| format.extension().eq_ignore_ascii_case(extension))
        {
            Some(format) => Ok(format),
            None => {
                let names = Self::ALL.map(Self::extension).join(", ");
                fail!("the extension chooses the format, and \"{extension}\" is not one of {names}")
            }
        }
    }
}

/// How a map is drawn when it is exported.
#[derive(Clone, Debug, PartialEq)]
pub struct PictureOptions {
    pub tile_size: u32,
    pub style: MapStyle,
    /// A map file has the art too.
    pub art: bool,
    #[cfg(feature = "authoring")]
    pub overlays: Vec<OverlayKind>,
    #[cfg(feature = "authoring")]
    pub legend: bool,
}

impl Default for PictureOptions {
    fn default() -> Self {
        Self {
            tile_size: 16,
            style: MapStyle::Tiles,
            art: false,
            #[cfg(feature = "authoring")]
            overlays: Vec::new(),
            #[cfg(feature = "authoring")]
            legend: false,
        }
    }
}
