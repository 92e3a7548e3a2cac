//! REXPaint's .xp: gzipped layers of coloured glyphs, stored down the columns.

use std::io::{self, BufReader, Read};

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use flate2::read::GzDecoder;

use super::drawing::{Drawing, ImportLayer, Limit, Symbol, SymbolKey};
use super::round_trip::{CELL_BYTES, COMMENT, TRANSPARENT, checked_size};
use crate::content::Rgb;
use crate::error::{Error, Result, fail};
use crate::grid::{Pos, Size};

pub const GZIP_SIGNATURE: &[u8] = &[0x1f, 0x8b];

pub fn read(bytes: &[u8], limit: Limit) -> Result<Drawing> {
    if !bytes.starts_with(GZIP_SIGNATURE) {
        fail!("this is not a REXPaint file: those are compressed with gzip");
    }
    let mut stream = BufReader::new(GzDecoder::new(bytes));
    // Old files have no version, which is negative, and open with their count of layers.
    let layers = match read_number(&mut stream)? {
        ..0 => read_number(&mut stream)?,
        layers => layers,
    };
    if !(1..=9).contains(&layers) {
        fail!("the file claims {layers} layers, and REXPaint has from 1 up to a limit of 9");
    }

    let mut drawing = Drawing::default();
    for number in 1..=layers {
        let width = read_number(&mut stream)?;
        let height = read_number(&mut stream)?;
        let size = checked_size(
            width.into(),
            height.into(),
            layers as usize,
            CELL_BYTES as u64,
        )?;
        limit.admit(size)?;
        drawing.size = Size::new(
            width.max(drawing.size.width),
            height.max(drawing.size.height),
        );
        drawing.layers.push(read_layer(&mut stream, number, size)?);
    }
    // Reading on to the end is what has the checksum checked.
    if stream.read(&mut [0]).map_err(damaged)? > 0 {
        fail!(
            "there is more data than the header's {layers} layers of {} have room for, and that is the limit",
            drawing.size
        );
    }

    if let Some(header) = stream.get_ref().header()
        && let Some(comment) = header.comment()
        && let Some(encoded) = comment.strip_prefix(COMMENT.as_bytes())
        && let Ok(details) = BASE64_STANDARD.decode(encoded)
    {
        drawing.unpack_details(&String::from_utf8_lossy(&details));
    }
    Ok(drawing)
}

fn read_layer(stream: &mut impl Read, number: i32, size: Size) -> Result<ImportLayer> {
    let mut layer = ImportLayer::new(format!("Layer {number}"), size);
    let mut column = vec![[0; CELL_BYTES]; size.height as usize];
    for x in 0..size.width {
        stream
            .read_exact(column.as_flattened_mut())
            .map_err(|error| damaged(error).within(format!("layer {number}")))?;
        for (y, &[a, b, c, d, red, green, blue, background @ ..]) in (0..).zip(&column) {
            if Rgb(background) != TRANSPARENT {
                let key = SymbolKey::Glyph(u32::from_le_bytes([a, b, c, d]));
                let colours = Some([Rgb([red, green, blue]), Rgb(background)]);
                layer.put(Pos::new(x, y), Symbol { key, colours })?;
            }
        }
    }
    Ok(layer)
}

fn read_number(stream: &mut impl Read) -> Result<i32> {
    let mut bytes = [0; 4];
    stream.read_exact(&mut bytes).map_err(damaged)?;
    Ok(i32::from_le_bytes(bytes))
}

fn damaged(error: io::Error) -> Error {
    Error::new(format!("the file is cut short or damaged: {error}"))
}
