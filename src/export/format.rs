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
}

impl Format {
    pub const ALL: [Self; 8] = [
        Self::Png,
        Self::Ron,
        Self::Json,
        Self::Text,
        Self::Xp,
        Self::Tmx,
        Self::Tmj,
        Self::Ldtk,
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
        }
    }

    #[cfg(feature = "gui")]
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
        }
    }

    /// Whether a map in this format needs a tile sheet beside it.
    pub fn has_sheet(self) -> bool {
        matches!(self, Self::Tmx | Self::Tmj)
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
            #[cfg(feature = "authoring")]
            overlays: Vec::new(),
            #[cfg(feature = "authoring")]
            legend: false,
        }
    }
}
