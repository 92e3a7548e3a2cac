//! Writes maps, prefabs and worlds for other programs. Nothing here touches a path.
//!
//! An [`ExportSource`] is made into one [`ExportMap`](model::ExportMap), and each format's writer translates that.

#[cfg(feature = "authoring")]
mod annotated;
mod format;
mod ldtk;
mod model;
mod picture;
mod recognise;
mod source;
mod tiled;
#[cfg(feature = "authoring")]
mod world;
mod xp;

pub use format::{Format, PictureOptions};
pub use recognise::{is_export, names_sheet};
pub use source::ExportSource;
#[cfg(feature = "authoring")]
pub use world::write_world;
