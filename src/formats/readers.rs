//! Chooses the reader for another tool's file.

use super::drawing::{Drawing, Limit};
use super::{png, text, tiled, vault, xp};
use crate::error::{Result, fail};

/// Reads the drawings in a file, telling its format by its first bytes or its extension. There is at least one.
pub fn read_drawings(
    bytes: &[u8],
    extension: &str,
    limit: Limit,
    fetch: tiled::Fetch<'_>,
) -> Result<Vec<Drawing>> {
    if bytes.starts_with(xp::GZIP_SIGNATURE) || extension == "xp" {
        return Ok(vec![xp::read(bytes, limit)?]);
    }
    if bytes.starts_with(png::SIGNATURE) {
        fail!("this is a picture; only REXPaint, Tiled and text files can be imported");
    }
    match extension {
        "tmx" | "xml" => Ok(vec![tiled::read_xml(&text::decode(bytes)?, limit, fetch)?]),
        "tmj" | "json" => Ok(vec![tiled::read_json(&text::decode(bytes)?, limit, fetch)?]),
        "tsx" | "tsj" => {
            fail!("this is a tile set, and has no map in it; importing it makes a palette")
        }
        "ldtk" => {
            fail!("this is an LDtk project, which is imported whole, into a project's folder")
        }
        "ldtkl" => fail!("this is one level of an LDtk project; import its .ldtk file"),
        "lua" => fail!("this is Lua, which cannot be imported; if Tiled wrote it, import the .tmx"),
        "tx" | "tj" | "world" | "ron" | "tscn" | "tres" | "gd" | "js" | "py" | "cs" | "yaml"
        | "yml" | "toml" => {
            fail!("a .{extension} file cannot be imported; .xp, .tmx, .tmj, .ldtk and text can")
        }
        _ if is_json(bytes) => Ok(vec![tiled::read_json(&text::decode(bytes)?, limit, fetch)?]),
        _ => vault::read(bytes),
    }
}

/// Whatever its name, a whole JSON object is no grid of glyphs.
fn is_json(bytes: &[u8]) -> bool {
    bytes.trim_ascii_start().starts_with(b"{")
        && serde_json::from_slice::<serde::de::IgnoredAny>(bytes).is_ok()
}
