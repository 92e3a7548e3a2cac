//! Chooses the reader for another tool's file.

use super::drawing::{Drawing, Limit};
use super::{png, text, tiled, vault, xp};
use crate::error::{Result, fail};

/// Reads the drawings in a file, telling its format by its first bytes or its extension. There is at least one.
pub fn read_drawings(bytes: &[u8], extension: &str, limit: Limit) -> Result<Vec<Drawing>> {
    if bytes.starts_with(xp::GZIP_SIGNATURE) || extension == "xp" {
        return Ok(vec![xp::read(bytes, limit)?]);
    }
    if bytes.starts_with(png::SIGNATURE) {
        fail!("this is a picture; only REXPaint, Tiled and text files can be imported");
    }
    match extension {
        "tmx" | "xml" => Ok(vec![tiled::read_xml(&text::decode(bytes)?, limit)?]),
        "tmj" | "json" => Ok(vec![tiled::read_json(&text::decode(bytes)?, limit)?]),
        "tsx" | "tsj" => {
            fail!("this is a tile set, and has no map in it; importing it makes a palette")
        }
        "tx" | "ldtk" | "ron" => {
            fail!("a .{extension} file cannot be imported; .xp, .tmx, .tmj, .json and text can")
        }
        _ => vault::read(bytes),
    }
}
