//! A level or a player's view as pixels. The canvas and PNG export share one [`Scene`].

mod art_set;
mod atlas;
mod diagram;
mod face;
mod font;
mod mosaic;
mod overlay;
mod overlays;
mod play_scene;
mod raster;
mod scene;

pub use art_set::{ArtSet, Icon, MapStyle, Marker};
pub use atlas::{Atlas, Slot};
pub use diagram::{Arrow, Diagram};
pub use face::cut_out;
pub use mosaic::Mosaic;
pub use overlay::{Label, Overlay};
pub use overlays::{ANCHOR_COLOURS, OverlayKind, Subject};
pub use raster::{Poster, resized, sheet_template};
pub use scene::{Light, Scene};
