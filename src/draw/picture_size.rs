//! The limits of an exported picture.

use crate::error::{Result, fail};
use crate::grid::Size;
use crate::limits::PICTURE_SIDE;

/// Refuses a map that could not be drawn at so many pixels to a cell, which is known before it is generated.
pub fn check_picture_size(map: Size, tile: u32) -> Result<()> {
    if tile == 0 || tile > 256 {
        fail!(
            "the tile size is {tile} px, but must be from 1 to 256 \
             (and the limit for a picture is {PICTURE_SIDE} px a side)"
        );
    }
    check_pixels(
        Size::new(map.width * tile as i32, map.height * tile as i32),
        tile,
    )
}

pub fn check_pixels(picture: Size, tile: u32) -> Result<()> {
    if picture.width.max(picture.height) as u64 > PICTURE_SIDE {
        fail!(
            "at {tile} px a tile the picture would be {picture}, and the limit is {PICTURE_SIDE} px a side"
        );
    }
    Ok(())
}
