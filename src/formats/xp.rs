//! REXPaint's .xp: gzipped layers of coloured glyphs, stored down the columns.

use std::io::{BufReader, BufWriter, Read, Write};

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD as BASE64;
use codepage_437::CP437_WINGDINGS;
use flate2::read::GzDecoder;

use super::drawing::{Drawing, ImportLayer, Limit, Symbol, SymbolKey, checked_size, pack_details};
use super::write_failed;
use crate::content::{Layer, LayerId, Prefab, Rgb};
use crate::draw::ArtSet;
use crate::error::{Error, Result, fail};
use crate::grid::{Pos, Size};

const CELL_BYTES: usize = 10;
const TRANSPARENT: Rgb = Rgb([255, 0, 255]);
/// Our exports tell their machines and script from terrain by these backgrounds, which outlast a save in REXPaint.
pub const MACHINE_BACKGROUND: Rgb = Rgb::hex(0x07303a);
pub const SCRIPT_BACKGROUND: Rgb = Rgb::hex(0x3a1d4f);
/// A character that code page 437 lacks is stored as its code point, plus this.
const BEYOND_THE_FONT: u32 = 0x1_0000;
/// A prefab's references ride in the gzip comment, after this.
const COMMENT: &str = "undercroft:";
const LONGEST_COMMENT: usize = 60_000;

pub fn character(glyph: u32) -> Option<char> {
    match u8::try_from(glyph) {
        Ok(0) => Some(' '),
        Ok(byte) => Some(CP437_WINGDINGS.decode(byte)),
        Err(_) => char::from_u32(glyph.checked_sub(BEYOND_THE_FONT)?),
    }
}

fn glyph(character: char) -> u32 {
    let byte = CP437_WINGDINGS
        .encode(character)
        .filter(|&byte| self::character(byte.into()) == Some(character));
    byte.map_or(BEYOND_THE_FONT + u32::from(character), u32::from)
}

pub fn read(bytes: &[u8], limit: Limit) -> Result<Drawing> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        fail!("this is not a REXPaint file: those are compressed with gzip");
    }
    let mut stream = BufReader::new(GzDecoder::new(bytes));
    let mut fill = |buffer: &mut [u8]| {
        stream
            .read_exact(buffer)
            .map_err(|error| Error::new(format!("the file is cut short or damaged: {error}")))
    };
    let number = |fill: &mut dyn FnMut(&mut [u8]) -> Result<()>| {
        let mut bytes = [0; 4];
        fill(&mut bytes).map(|()| i32::from_le_bytes(bytes))
    };
    // Old files have no version, and open with their count of layers.
    let layers = match number(&mut fill)? {
        ..0 => number(&mut fill)?,
        layers => layers,
    };
    if !(1..=9).contains(&layers) {
        fail!("the file claims {layers} layers, and REXPaint has from 1 up to a limit of 9");
    }
    let mut drawing = Drawing::default();
    for layer in 1..=layers {
        let size = checked_size(
            number(&mut fill)?.into(),
            number(&mut fill)?.into(),
            layers as usize,
            CELL_BYTES as u64,
        )?;
        limit.admit(size)?;
        drawing.size = Size::new(
            size.width.max(drawing.size.width),
            size.height.max(drawing.size.height),
        );
        let (import_layer, mut column) = (
            drawing
                .layers
                .push_mut(ImportLayer::new(format!("Layer {layer}"), size)),
            vec![0; size.height as usize * CELL_BYTES],
        );
        for x in 0..size.width {
            fill(&mut column).map_err(|error| error.within(format!("layer {layer}")))?;
            for (y, &[a, b, c, d, red, green, blue, back @ ..]) in
                (0..).zip(column.as_chunks::<CELL_BYTES>().0)
            {
                if Rgb(back) != TRANSPARENT {
                    let key = SymbolKey::Glyph(u32::from_le_bytes([a, b, c, d]));
                    import_layer.put(
                        Pos::new(x, y),
                        Symbol {
                            key,
                            colours: Some([Rgb([red, green, blue]), Rgb(back)]),
                        },
                    )?;
                }
            }
        }
    }
    // Reading on to the end is what has the checksum checked.
    match stream.read(&mut [0]) {
        Ok(0) => {}
        Ok(_) => fail!(
            "there is more data than the header's {layers} layers of {} have room for, and that is the limit",
            drawing.size
        ),
        Err(error) => fail!("the file is cut short or damaged: {error}"),
    }
    let comment = stream
        .get_ref()
        .header()
        .and_then(|header| header.comment()?.strip_prefix(COMMENT.as_bytes()));
    if let Some(details) = comment.and_then(|comment| BASE64.decode(comment).ok()) {
        drawing.unpack_details(&String::from_utf8_lossy(&details));
    }
    Ok(drawing)
}

/// Writes three layers: terrain, machines and script.
pub fn write(prefab: &Prefab, art_set: &ArtSet, out: &mut dyn Write) -> Result<()> {
    let (size, comment) = (
        prefab.size(),
        format!("{COMMENT}{}", BASE64.encode(pack_details(prefab)?)),
    );
    checked_size(
        size.width.into(),
        size.height.into(),
        LayerId::ALL.len(),
        CELL_BYTES as u64,
    )?;
    let header = if comment.len() <= LONGEST_COMMENT {
        flate2::GzBuilder::new().comment(comment)
    } else {
        flate2::GzBuilder::new()
    };
    let mut stream = BufWriter::new(header.write(out, flate2::Compression::default()));
    let mut put = |bytes: &[u8]| stream.write_all(bytes).map_err(write_failed);
    put([-1, 3].map(i32::to_le_bytes).as_flattened())?;
    for layer in LayerId::ALL {
        put([size.width, size.height]
            .map(i32::to_le_bytes)
            .as_flattened())?;
        let mut cells = std::collections::HashMap::new();
        for pos in (0..size.width).flat_map(|x| (0..size.height).map(move |y| Pos::new(x, y))) {
            put(cells
                .entry(prefab[layer].at(pos))
                .or_insert_with_key(|&character| {
                    let colour = art_set.colour_of(prefab, layer, character);
                    let back = match layer {
                        _ if character == Layer::BLANK => TRANSPARENT,
                        LayerId::Terrain => Some(art_set.backdrop.mix(colour, 25))
                            .filter(|it| {
                                ![TRANSPARENT, MACHINE_BACKGROUND, SCRIPT_BACKGROUND].contains(it)
                            })
                            .unwrap_or(Rgb([0; 3])),
                        LayerId::Machines => MACHINE_BACKGROUND,
                        LayerId::Script => SCRIPT_BACKGROUND,
                    };
                    [
                        &glyph(character).to_le_bytes()[..],
                        &colour.mix(Rgb([255; 3]), 25).0,
                        &back.0,
                    ]
                    .concat()
                }))?;
        }
    }
    stream
        .into_inner()
        .map_err(|error| write_failed(error.error()))?
        .finish()
        .map(drop)
        .map_err(write_failed)
}
