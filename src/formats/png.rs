//! PNG, written a row at a time.

use std::io::{Cursor, Write};

use png::{BitDepth, ColorType, Decoder, Encoder, Filter, Transformations};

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
    let mut bytes = Vec::new();
    write_bytes(size, None, out, |write_row| {
        render(&mut |row| {
            bytes.clear();
            row.iter()
                .for_each(|pixel| bytes.extend_from_slice(&pixel.0));
            write_row(&bytes)
        })
    })
}

/// Like [`write`], for rows of indices into a palette, or with none, of red, green and blue.
pub fn write_bytes(
    size: Size,
    palette: Option<&[Rgb]>,
    out: &mut dyn Write,
    render: impl FnOnce(&mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()>,
) -> Result<()> {
    let mut encoder = Encoder::new(out, size.width as u32, size.height as u32);
    encoder.set_color(if palette.is_some() {
        ColorType::Indexed
    } else {
        ColorType::Rgb
    });
    palette.into_iter().for_each(|palette| {
        encoder.set_palette(
            palette
                .iter()
                .flat_map(|colour| colour.0)
                .collect::<Vec<_>>(),
        )
    });
    encoder.set_depth(BitDepth::Eight);
    // Higher levels take twice the time to save a sixth of the bytes.
    encoder.set_deflate_compression(png::DeflateCompression::Level(4));
    // Tiles repeat byte for byte, and a filter would hide that from the compressor.
    encoder.set_filter(Filter::NoFilter);
    let mut writer = encoder.write_header().map_err(write_failed)?;
    let mut stream = writer
        .stream_writer_with_size(1 << 16)
        .map_err(write_failed)?;
    render(&mut |row| stream.write_all(row).map_err(write_failed))?;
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
        fail!(
            "the image is {width}×{height}, and the limit is {} MiB once inflated",
            FILE_BYTES >> 20
        );
    }
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let channels = reader
        .next_frame(&mut pixels)
        .map_err(unreadable)?
        .color_type
        .samples();
    let mut pixels = pixels.chunks_exact(channels);
    Ok(Image::from_fn(
        Size::new(width as i32, height as i32),
        |_| match *pixels.next().unwrap_or_default() {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [grey, alpha] => [grey, grey, grey, alpha],
            _ => [0; 4],
        },
    ))
}
