//! From what a map shows to pixels, in three steps that the canvas and every export share.
//!
//! 1. A [`Scene`] says what is on each cell: its tile, its icons, and how well it is seen.
//! 2. [`Art`] chooses pictures for each cell: a stack of them, in layers, by a palette's rules or
//!    by its tile. The built-in sprites are baked as they are needed, with their joins, shores and shadows.
//! 3. `atlas` draws each distinct stack once, by copying rectangles from the sheets.

mod appearance;
mod art;
mod art_set;
mod atlas;
mod bake;
mod choose;
mod decoration;
mod design_scene;
mod font;
mod icon;
mod layered;
mod own_art;
mod picture_size;
mod placed;
mod plain_image;
mod scene;
mod stacks;
mod swatch;
mod tiling;
mod turning;

#[cfg(feature = "authoring")]
mod annotated_image;
#[cfg(feature = "authoring")]
mod diagram;
#[cfg(feature = "gui")]
mod figure;
#[cfg(feature = "authoring")]
mod overlay;
#[cfg(feature = "authoring")]
mod overlays;
#[cfg(feature = "gui")]
mod play_scene;
#[cfg(feature = "gui")]
mod preset_art;

pub use art_set::{ArtSet, MapStyle};
pub use icon::Icon;
pub use layered::{ArtSheet, ArtTile, Figure, Flips, LayeredArt, TileLayer};
pub use picture_size::check_picture_size;
pub use plain_image::PlainImage;
pub use scene::{Owner, Scene};
pub use swatch::{SHEET_COLUMNS, contact_sheet};
#[cfg(feature = "authoring")]
pub use {
    annotated_image::AnnotatedImage,
    diagram::{Diagram, grid_positions},
    overlay::{Label, Overlay},
    overlays::{OverlayInput, OverlayKind},
};
#[cfg(feature = "gui")]
pub use {
    appearance::Light,
    art::{Art, CHUNK, chunks_touching},
    atlas::Atlas,
    bake::sprite::{cut_out, pixels as sprite_pixels},
    diagram::Arrow,
    overlays::ANCHOR_COLOURS,
    stacks::StackId,
    swatch::sheet_template,
    tiling::RuleId,
};

#[cfg(test)]
mod tests;
