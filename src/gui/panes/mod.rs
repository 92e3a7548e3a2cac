//! The panes of the window.

mod asset;
mod browser;
mod dock;
mod encounters;
mod gallery;
mod lab;
mod map;
mod paint;
mod palette;
mod play;
mod problems;
mod sample;
mod sheet;
mod sprite;
mod status;
mod swatches;
mod world;

use super::widgets::{overlay_menu, section, view_buttons};
pub use asset::AssetPane;
pub use browser::Browser;
pub use dock::{Dock, OpenTab, Page};
pub use lab::Lab;
pub use map::MapPane;
pub use paint::PaintPane;
pub use palette::PalettePane;
#[cfg(test)]
pub use play::Act;
pub use play::{Attention, PlayPane, PlayTools};
pub use sheet::SheetPane;
pub use sprite::SpritePane;
use status::{describe_cell, describe_tile, zoom_text};
pub use world::WorldPane;
