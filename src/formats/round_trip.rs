//! What the writers and the readers of other tools' maps agree on, so that an export imports as the same map.

use super::ron;
use crate::content::{Layer, Prefab, Rgb, WALL_GLYPH};
use crate::error::{Result, fail};
use crate::grid::Size;
use crate::limits::{FILE_BYTES, MAP_SIDE};

// REXPaint.

/// A glyph's number, its foreground and its background.
pub const CELL_BYTES: usize = 10;
/// The background of an empty cell.
pub const TRANSPARENT: Rgb = Rgb([255, 0, 255]);
/// Our exports tell their machines and script from terrain by these backgrounds, which outlast a save in REXPaint.
pub const MACHINE_BACKGROUND: Rgb = Rgb::hex(0x07303a);
pub const SCRIPT_BACKGROUND: Rgb = Rgb::hex(0x3a1d4f);
/// A prefab's references ride in the gzip comment, after this.
pub const COMMENT: &str = "undercroft:";

// Tiled.

/// The property of our exports, on a tile and on the map, that says what it is.
pub const OWN_PROPERTY: &str = "undercroft";

/// The size that a header claims, if so many layers of it are within the limits.
pub fn checked_size(width: i64, height: i64, layers: usize, cell_bytes: u64) -> Result<Size> {
    if !(1..=MAP_SIDE.into()).contains(&width) || !(1..=MAP_SIDE.into()).contains(&height) {
        fail!(
            "the size is {width}×{height}, and must be from 1×1 up to the limit of {MAP_SIDE}×{MAP_SIDE}"
        );
    }
    if (width * height) as u64 * cell_bytes * layers as u64 > FILE_BYTES {
        fail!(
            "{layers} layers of {width}×{height} are past the limit of {} MiB once inflated",
            FILE_BYTES >> 20
        );
    }
    Ok(Size::new(width as i32, height as i32))
}

/// All of a prefab but its terrain, machines and script, as text that an export can carry.
pub fn pack_details(prefab: &Prefab) -> Result<String> {
    // Decoration has to lie on terrain to be read again.
    let terrain = if prefab.decoration.is_empty() {
        Prefab::default().terrain
    } else {
        Layer::filled(prefab.size(), WALL_GLYPH)
    };
    let details = Prefab {
        terrain,
        machines: Layer::default(),
        script: Layer::default(),
        ..prefab.clone()
    };
    ron::write_asset(&details.into())
}
