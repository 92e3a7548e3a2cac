//! PNG: read whole, and written a row at a time.

use std::io::{BufRead, Cursor, Seek, Write};

use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder as _};
use png::{BitDepth, ColorType, DeflateCompression, Encoder, Filter};

use super::write_failed;
use crate::content::{Image, Rgb};
use crate::error::{Error, Result, fail};
use crate::grid::{Grid, Size};
use crate::limits::FILE_BYTES;

/// The bytes that every PNG starts with.
#[cfg(feature = "authoring")]
pub const SIGNATURE: &[u8] = b"\x89PNG";

/// Levels of compression. A higher one takes twice the time to save a sixth of the bytes.
const TIGHT: u8 = 4;
const QUICK: u8 = 2;

pub fn write_grid(pixels: &Grid<Rgb>, out: &mut dyn Write) -> Result<()> {
    write(pixels.size(), out, |write_row| {
        pixels.rows().try_for_each(write_row)
    })
}

/// A picture with its transparency.
pub fn encode(image: &Image) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(
        &mut bytes,
        image.size().width as u32,
        image.size().height as u32,
    );
    encoder.set_color(ColorType::Rgba);
    finish(encoder, TIGHT, |write_row| {
        image
            .rows()
            .try_for_each(|row| write_row(row.as_flattened()))
    })?;
    Ok(bytes)
}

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
            for pixel in row {
                bytes.extend_from_slice(&pixel.0);
            }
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
    if let Some(palette) = palette {
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(
            palette
                .iter()
                .flat_map(|colour| colour.0)
                .collect::<Vec<u8>>(),
        );
    } else {
        encoder.set_color(ColorType::Rgb);
    }
    // Without a palette there are three times the bytes, and compressing them is most of the work.
    finish(
        encoder,
        if palette.is_some() { TIGHT } else { QUICK },
        render,
    )
}

fn finish(
    mut encoder: Encoder<'_, impl Write>,
    level: u8,
    render: impl FnOnce(&mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()>,
) -> Result<()> {
    encoder.set_depth(BitDepth::Eight);
    encoder.set_deflate_compression(DeflateCompression::Level(level));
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

/// The size of a PNG, from its header alone.
pub fn size(png: impl BufRead + Seek) -> Option<Size> {
    let (width, height) = PngDecoder::new(png).ok()?.dimensions();
    Some(Size::new(width.try_into().ok()?, height.try_into().ok()?))
}

pub fn read(bytes: &[u8]) -> Result<Image> {
    let unreadable = |error| Error::new(format!("this is not a PNG that can be read: {error}"));
    let decoder = PngDecoder::with_limits(Cursor::new(bytes), image::Limits::default())
        .map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    check_image_size(width.into(), height.into())?;
    let image = DynamicImage::from_decoder(decoder)
        .map_err(unreadable)?
        .into_rgba8();
    let pixels = image.pixels().map(|pixel| pixel.0).collect();
    Ok(Image::from_cells(
        Size::new(width as i32, height as i32),
        pixels,
    ))
}

pub(super) fn check_image_size(width: u64, height: u64) -> Result<()> {
    if width * height > FILE_BYTES / 4 {
        fail!(
            "the image is {width}×{height}, and the limit is {} MiB once inflated",
            FILE_BYTES >> 20
        );
    }
    if width * height == 0 {
        fail!("the image has no pixels");
    }
    Ok(())
}
