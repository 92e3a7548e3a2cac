//! Reads Aseprite's files.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read as _};
use std::panic::catch_unwind;

use asefile::AsepriteFile;
use flate2::bufread::ZlibDecoder;

use super::png::check_image_size;
use crate::content::Image;
use crate::error::{Error, Result, fail};
use crate::grid::{Pos, Size};
use crate::limits::FILE_BYTES;

const FILE_HEADER: usize = 128;
const FRAME_HEADER: usize = 16;
const MOST_PIXELS: usize = FILE_BYTES as usize / 4;
const MOST_LAYERS: usize = 4096;
/// The reader keeps room for a cel on every layer of every frame.
const MOST_CELS: usize = 1 << 20;
/// The most pixels that are laid one over another to make all the frames.
const MOST_MERGED: u64 = 1 << 28;

// The types of chunk that are looked into.
const LAYER: usize = 0x2004;
const CEL: usize = 0x2005;
const COLOUR_PROFILE: usize = 0x2007;
const EXTERNAL_FILES: usize = 0x2008;
const TILE_SET: usize = 0x2023;

/// The type of cel that has no pixels of its own.
const LINKED_CEL: usize = 1;
// The types of cel that are compressed.
const IMAGE_CEL: usize = 2;
const TILE_MAP_CEL: usize = 3;

// The flags of a tile set.
const NAMES_A_FILE: usize = 1;
const HOLDS_TILES: usize = 2;

/// The visible layers as one image, with the frames side by side.
pub fn read(bytes: &[u8]) -> Result<Image> {
    let mut bytes = bytes.to_vec();
    let flipped = prepare(&mut bytes)?;
    // The reader checks a file's structure, but panics at some values that are out of range.
    catch_unwind(|| read_frames(&bytes, &flipped)).unwrap_or_else(|_| Err(damaged()))
}

/// Does what the reader does not. It sets memory aside for any size that a file states, and inflates
/// past that size, so both are checked. It refuses a colour profile, so that is cleared: a PNG's is
/// not applied either. It ignores a tile's flips, so the layers that have any are returned.
fn prepare(bytes: &mut [u8]) -> Result<BTreeSet<usize>> {
    let mut flipped = BTreeSet::new();
    let mut frame = FILE_HEADER;
    let mut pixels = 0;
    let mut merging = Merging::default();
    let frames = number(bytes, 6, 2)?;
    for index in 0..frames {
        let end = frame + number(bytes, frame, 4)?;
        let mut start = frame + FRAME_HEADER;
        if end < start || end > bytes.len() {
            return Err(damaged());
        }
        for _ in 0..chunk_count(bytes, frame)? {
            let length = number(bytes, start, 4)?;
            let chunk = bytes[start..end].get_mut(..length).ok_or_else(damaged)?;
            merging.add(index, chunk)?;
            let word = |at| number(chunk, at, 2);
            let before = pixels;
            match word(4)? {
                CEL if word(13)? != LINKED_CEL => pixels += word(22)? * word(24)?,
                TILE_SET => {
                    let tile = word(18)? * word(20)?;
                    pixels += number(chunk, 14, 4)?
                        .saturating_mul(tile)
                        .min(MOST_PIXELS + 1);
                }
                EXTERNAL_FILES if number(chunk, 6, 4)? > length => return Err(damaged()),
                COLOUR_PROFILE => chunk[6..].fill(0),
                _ => {}
            }
            if pixels > MOST_PIXELS {
                fail!(
                    "its layers pass the limit of {} MiB once inflated",
                    FILE_BYTES >> 20
                );
            }
            if let Some(packed) = compressed_part(chunk)
                && inflates_past(packed, 4 * (pixels - before) as u64)
            {
                return Err(damaged());
            }
            if has_flipped_tile(chunk) {
                flipped.insert(number(chunk, 6, 2)?);
            }
            start += length;
        }
        // The reader looks for the next frame right after the last chunk.
        if start != end && index + 1 < frames {
            return Err(damaged());
        }
        frame = end;
    }
    merging.check(frames)?;
    Ok(flipped)
}

/// A frame states it in one of two places.
fn chunk_count(bytes: &[u8], frame: usize) -> Result<usize> {
    match number(bytes, frame + 12, 4)? {
        0 => number(bytes, frame + 6, 2),
        count => Ok(count),
    }
}

/// What it takes to merge a file's layers. A link or a tile is a few bytes, and is drawn in full.
#[derive(Default)]
struct Merging {
    layers: usize,
    /// The highest layer that a cel claims to be on.
    top_layer: usize,
    /// The pixels of each cel that has its own, by frame and layer.
    images: BTreeMap<(usize, usize), u64>,
    /// How often each of those is linked to.
    links: BTreeMap<(usize, usize), u64>,
    tile_maps: u64,
    /// In all the tile maps.
    tiles: u64,
    /// In pixels.
    largest_tile: u64,
    /// In pixels. The reader may copy a tile set for each tile map.
    largest_tile_set: u64,
}

impl Merging {
    fn add(&mut self, frame: usize, chunk: &[u8]) -> Result<()> {
        let word = |at| number(chunk, at, 2);
        let area = |at| -> Result<u64> { Ok((word(at)?.max(1) * word(at + 2)?.max(1)) as u64) };
        match word(4)? {
            LAYER => self.layers += 1,
            CEL => {
                let layer = word(6)?;
                self.top_layer = self.top_layer.max(layer);
                match word(13)? {
                    LINKED_CEL => *self.links.entry((word(22)?, layer)).or_default() += 1,
                    TILE_MAP_CEL => {
                        self.tile_maps += 1;
                        self.tiles += area(22)?;
                    }
                    _ => *self.images.entry((frame, layer)).or_default() += area(22)?,
                }
            }
            TILE_SET => {
                let (tile, count) = (area(18)?, number(chunk, 14, 4)? as u64);
                self.largest_tile = self.largest_tile.max(tile);
                self.largest_tile_set = self.largest_tile_set.max(tile * count);
            }
            _ => {}
        }
        Ok(())
    }

    fn check(&self, frames: usize) -> Result<()> {
        let layers = self.layers.max(self.top_layer + 1);
        if layers > MOST_LAYERS {
            fail!("it has {layers} layers, and the limit is {MOST_LAYERS}");
        }
        if layers * frames > MOST_CELS {
            fail!("it has {frames} frames of {layers} layers, and the limit is {MOST_CELS} cels");
        }
        let of_images = self.images.iter().map(|(cel, pixels)| {
            pixels.saturating_mul(1 + self.links.get(cel).copied().unwrap_or(0))
        });
        let of_tiles = [
            self.tiles.saturating_mul(self.largest_tile),
            self.tile_maps.saturating_mul(self.largest_tile_set),
        ];
        if of_images.chain(of_tiles).fold(0, u64::saturating_add) > MOST_MERGED {
            fail!(
                "its layers pass the limit of {MOST_MERGED} pixels once links and tiles are drawn"
            );
        }
        Ok(())
    }
}

/// The compressed pixels or tiles that a chunk ends with, if it has any.
fn compressed_part(chunk: &[u8]) -> Option<&[u8]> {
    let word = |at| number(chunk, at, 2).ok();
    let start = match word(4)? {
        CEL if word(13)? == IMAGE_CEL => 26,
        CEL if word(13)? == TILE_MAP_CEL => 54,
        TILE_SET if (word(10)? & HOLDS_TILES) != 0 => {
            let (name, names_a_file) = (word(38)?, (word(10)? & NAMES_A_FILE) != 0);
            44 + name + 8 * usize::from(names_a_file)
        }
        _ => return None,
    };
    chunk.get(start..)
}

/// A stream that is damaged before that is left for the reader to refuse.
fn inflates_past(packed: &[u8], bytes: u64) -> bool {
    let mut stream = ZlibDecoder::new(packed).take(bytes + 1);
    io::copy(&mut stream, &mut io::sink()).is_ok_and(|length| length > bytes)
}

/// Whether a chunk is a tile map with a tile that is flipped or turned, and is not the empty one.
fn has_flipped_tile(chunk: &[u8]) -> bool {
    let field = |at, width| number(chunk, at, width).unwrap_or(0);
    if field(4, 2) != CEL || field(13, 2) != TILE_MAP_CEL {
        return false;
    }
    let (id_mask, flip_mask) = (field(28, 4), field(32, 4) | field(36, 4) | field(40, 4));
    let is_flipped = |tile: usize| (tile & id_mask) != 0 && (tile & flip_mask) != 0;
    let mut stream = ZlibDecoder::new(compressed_part(chunk).unwrap_or_default());
    let mut tiles = Vec::new();
    stream.read_to_end(&mut tiles).is_ok()
        && tiles
            .chunks(4)
            .any(|tile| number(tile, 0, 4).is_ok_and(is_flipped))
}

/// An unsigned number of so many bytes, lowest first.
fn number(bytes: &[u8], at: usize, width: usize) -> Result<usize> {
    let digits = bytes.get(at..at + width).ok_or_else(damaged)?;
    Ok(digits
        .iter()
        .rfold(0, |sum, &digit| sum << 8 | usize::from(digit)))
}

fn damaged() -> Error {
    unreadable("it is damaged")
}

/// `flipped` is the layers that would be drawn wrongly.
fn read_frames(bytes: &[u8], flipped: &BTreeSet<usize>) -> Result<Image> {
    let file = AsepriteFile::read(bytes).map_err(unreadable)?;
    for &index in flipped {
        let layer = file.layer(index as u32);
        if layer.is_visible() {
            fail!(
                "the tile map layer {:?} has flipped or turned tiles, which cannot be drawn; convert it to a plain layer, or export a PNG",
                layer.name()
            );
        }
    }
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
