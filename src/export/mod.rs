//! Writes maps, prefabs and worlds for other programs. Nothing here touches a path.
//!
//! An [`ExportSource`] is made into one [`ExportMap`](model::ExportMap), and each format's writer translates that.

#[cfg(feature = "authoring")]
mod annotated;
mod engine;
mod format;
mod godot;
mod identifiers;
mod json;
mod ldtk;
mod map_art;
mod model;
mod omissions;
mod opacity;
mod picture;
mod prepared;
mod recognise;
mod source;
mod things;
mod tiled;
#[cfg(feature = "authoring")]
mod world;
mod xp;

pub use engine::ImageFile;
pub use format::{Format, PictureOptions};
pub use map_art::{Art, ArtFigure, ArtLayer, ArtSheet, sheet_png};
pub use prepared::Export;
pub use recognise::{is_export, names_sheet};
pub use source::ExportSource;
#[cfg(feature = "authoring")]
pub use world::{LinkedMaps, write_world};
