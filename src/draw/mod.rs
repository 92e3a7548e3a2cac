//! A level or a player's view as pixels. The canvas and PNG export share one [`Picture`].

mod atlas;
mod diagram;
mod face;
mod font;
mod look;
mod mosaic;
mod overlay;
mod overlays;
mod picture;
mod raster;
mod scene;

pub use atlas::{Atlas, Slot};
pub use diagram::{Arrow, Diagram};
pub use face::cut_out;
pub use look::{Icon, Look, MapStyle, Marker};
pub use mosaic::Mosaic;
pub use overlay::{Label, Overlay};
pub use overlays::{ANCHOR_COLOURS, OverlayKind, Subject};
pub use picture::{Light, Picture};
pub use raster::{Poster, resized, sheet_template};
