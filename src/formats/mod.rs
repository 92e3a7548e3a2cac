//! Bytes to values and back: the project's own files, and other tools' maps coming in. Nothing here touches a path.

mod allowance;
mod as_text;
mod aseprite;
pub mod code_page;
#[cfg(feature = "authoring")]
pub mod drawing;
#[cfg(feature = "authoring")]
pub mod drawn;
#[cfg(feature = "authoring")]
pub mod file_kind;
#[cfg(feature = "authoring")]
pub mod import;
pub mod json;
#[cfg(feature = "authoring")]
pub mod ldtk;
pub mod map;
pub mod pack;
pub mod png;
#[cfg(feature = "authoring")]
mod readers;
#[cfg(feature = "authoring")]
pub mod recording;
pub mod ron;
mod ron_tokens;
pub mod round_trip;
pub mod text;
#[cfg(feature = "authoring")]
pub mod tiled;
#[cfg(feature = "authoring")]
mod vault;
pub mod world;
pub mod xml_limits;
#[cfg(feature = "authoring")]
mod xp;

use std::fmt::Display;
use std::io::Write;

#[cfg(feature = "authoring")]
pub use readers::read_drawings;

use crate::error::{Error, Result};

pub fn write_failed(error: impl Display) -> Error {
    Error::new(format!("cannot write it: {error}"))
}

pub fn write_text(out: &mut dyn Write, text: &str) -> Result<()> {
    out.write_all(text.as_bytes()).map_err(write_failed)
}

/// The extensions of the images that a sheet can be made of.
pub const IMAGE_EXTENSIONS: [&str; 3] = ["png", "aseprite", "ase"];

/// Reads an image by its extension, which is in lower case.
pub fn read_image(bytes: &[u8], extension: &str) -> Result<crate::content::Image> {
    match extension {
        "aseprite" | "ase" => aseprite::read(bytes),
        _ => png::read(bytes),
    }
}

#[cfg(test)]
mod tests;
