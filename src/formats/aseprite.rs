//! Reads Aseprite's files.

use std::panic::catch_unwind;

use asefile::AsepriteFile;

use super::png::check_image_size;
use crate::content::Image;
use crate::error::{Error, Result};
use crate::grid::{Pos, Size};

/// The visible layers as one image, with the frames side by side.
pub fn read(bytes: &[u8]) -> Result<Image> {
    // The reader checks a file's structure, but panics at some values that are out of range.
    catch_unwind(|| read_frames(bytes)).unwrap_or_else(|_| Err(unreadable("it is damaged")))
}

fn read_frames(bytes: &[u8]) -> Result<Image> {
    let file = AsepriteFile::read(bytes).map_err(unreadable)?;
    let (width, height) = (file.width() as u64, file.height() as u64);
    check_image_size(width * u64::from(file.num_frames()), height)?;
    let frame_size = Size::new(width as i32, height as i32);
    let mut sheet = Image::new(
        Size::new(
            frame_size.width * file.num_frames() as i32,
            frame_size.height,
        ),
        [0; 4],
    );
    for index in 0..file.num_frames() {
        let pixels = file
            .frame(index)
            .image()
            .pixels()
            .map(|pixel| pixel.0)
            .collect();
        sheet.paste(
            &Image::from_cells(frame_size, pixels),
            Pos::new(index as i32 * frame_size.width, 0),
        );
    }
    Ok(sheet)
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::new(format!(
        "this is not an Aseprite file that can be read: {cause}"
    ))
}
