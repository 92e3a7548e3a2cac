//! Writes a map as a PNG.

use std::io::Write;

use super::model::ExportMap;
use crate::draw::PlainImage;
use crate::error::Result;
use crate::formats::png;
use crate::progress::Progress;

/// `side` is that of a cell, in pixels.
pub fn write(
    map: &ExportMap<'_>,
    side: u32,
    out: &mut dyn Write,
    progress: &Progress,
) -> Result<()> {
    let mut image = PlainImage::new(&map.scene, side);
    let size = image.size();
    let mut rows_done = 0;
    png::write_bytes(size, image.palette().as_deref(), out, |write_row| {
        image.render(|row| {
            rows_done += 1;
            progress.report(rows_done, size.height as usize)?;
            write_row(row)
        })
    })
}
