//! Decodes the tile ids of a layer or a chunk, in each of Tiled's encodings.

use std::fmt::Display;
use std::io::Read;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use crate::error::{Error, Result, fail, unknown};

/// Tile ids, as the file holds them.
#[derive(Clone)]
pub(super) enum Data {
    Ids(Vec<u32>),
    Csv(String),
    Base64(String),
}

impl Data {
    /// One id for each cell, row by row.
    ///
    /// Inflates no more than the cells need, so that a small file cannot take much memory.
    pub(super) fn ids(self, cells: usize, compression: &str) -> Result<Vec<u32>> {
        // One more is enough to tell that there are too many.
        let most = cells + 1;
        let ids = match self {
            Self::Ids(ids) => ids,
            Self::Csv(text) => read_csv(&text, most)?,
            Self::Base64(text) => read_base64(&text, compression, most)?,
        };
        let count = ids.len();
        if count < cells {
            fail!("there are {count} tiles, where its size needs {cells}");
        }
        if count > cells {
            fail!("there are more tiles than the {cells} that its size sets as the limit");
        }
        Ok(ids)
    }
}

fn read_csv(text: &str, most: usize) -> Result<Vec<u32>> {
    text.split(',')
        .map(str::trim)
        .filter(|word| !word.is_empty())
        .take(most)
        .map(parse_id)
        .collect()
}

fn parse_id(word: &str) -> Result<u32> {
    word.parse()
        .map_err(|_| Error::new(format!("\"{word:.20}\" is not a tile id")))
}

fn read_base64(text: &str, compression: &str, most: usize) -> Result<Vec<u32>> {
    let digits: String = text.split_whitespace().collect();
    let packed = BASE64_STANDARD.decode(digits).map_err(damaged)?;
    let mut bytes = Vec::new();
    decompressor(&packed, compression)?
        .take(4 * most as u64)
        .read_to_end(&mut bytes)
        .map_err(damaged)?;
    let (ids, _) = bytes.as_chunks::<4>();
    Ok(ids.iter().copied().map(u32::from_le_bytes).collect())
}

fn decompressor<'a>(packed: &'a [u8], compression: &str) -> Result<Box<dyn Read + 'a>> {
    let stream: Box<dyn Read + 'a> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).map_err(damaged)?),
        other => return Err(unknown("compression", other, ["zlib", "gzip", "zstd"])),
    };
    Ok(stream)
}

fn damaged(error: impl Display) -> Error {
    Error::new(format!("the data is damaged: {error}"))
}
