//! PNG, written a row at a time.

use std::io::{Cursor, Write};

use png::{BitDepth, ColorType, Compression, Decoder, Encoder, Filter, Transformations};

use super::write_failed;
use crate::content::{Image, Rgb};
use crate::error::{Error, Result, fail};
use crate::grid::Size;
use crate::limits::FILE_BYTES;

/// Writes the rows that `render` hands to its argument.
pub fn write(
    size: Size,
    out: &mut dyn Write,
    render: impl FnOnce(&mut dyn FnMut(&[Rgb]) -> Result<()>) -> Result<()>,
) -> Result<()> {
    let mut encoder = Encoder::new(out, size.width as u32, size.height as u32);
    encoder.set_color(ColorType::Rgb);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_compression(Compression::Balanced);
    // Tiles repeat exactly, and filtering only hides that from the compressor.
    encoder.set_filter(Filter::NoFilter);
    let mut writer = encoder.write_header().map_err(write_failed)?;
    let mut stream = writer.stream_writer().map_err(write_failed)?;
    let mut bytes = Vec::new();
    render(&mut |row| {
        bytes.clear();
        bytes.extend(row.iter().flat_map(|pixel| pixel.0));
        stream.write_all(&bytes).map_err(write_failed)
    })?;
    stream.finish().map_err(write_failed)?;
    writer.finish().map_err(write_failed)
}

pub fn read(bytes: &[u8]) -> Result<Image> {
    let unreadable = |error| Error::new(format!("this is not a PNG that can be read: {error}"));
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let (width, height) = reader.info().size();
    if u64::from(width) * u64::from(height) > FILE_BYTES / 4 {
        fail!("the image is {width}×{height}, and the limit is {} MiB once inflated", FILE_BYTES >> 20);
    }
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let channels = reader.next_frame(&mut pixels).map_err(unreadable)?.color_type.samples();
    let mut pixels = pixels.chunks_exact(channels);
    Ok(Image::from_fn(Size::new(width as i32, height as i32), |_| match *pixels.next().unwrap_or_default() {
        [red, green, blue, alpha] => [red, green, blue, alpha],
        [grey, alpha] => [grey, grey, grey, alpha],
        _ => [0; 4],
    }))
}
