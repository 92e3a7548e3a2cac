//! Tells a file that one of our writers made, in any release, from a designer's own file in the same format.
//!
//! The signs are those that a save in another tool does not keep, since a map that was edited there is no longer ours.

use std::collections::BTreeSet;
use std::io::{self, Read, Seek, SeekFrom};

use flate2::read::GzDecoder;

use super::format::Format;
use super::godot;
use super::tiled::OUR_VERSION;
use crate::content::{Layer, Library, Tile};
use crate::formats::round_trip::{COMMENT, OWN_PROPERTY, SCRIPT_BACKGROUND};
use crate::formats::xml_limits::refuse_excess;
use crate::level::Level;
use crate::limits::FILE_BYTES;

/// Most formats show who wrote them within this many bytes, and an export can be too large to read whole.
const OPENING_BYTES: u64 = 4096;

/// Whether a file is an export in this format. `level` is the map that is about to be written, if it is a map.
pub fn is_export(
    file: &mut (impl Read + Seek),
    format: Format,
    library: &Library,
    level: Option<&Level>,
) -> io::Result<bool> {
    let opening = read_up_to(&mut *file, OPENING_BYTES)?;
    file.rewind()?;
    // Version control and formatters change the spacing.
    let text = String::from_utf8_lossy(&opening).replace(char::is_whitespace, "");
    Ok(match format {
        Format::Png => is_our_png(&opening, file)?,
        Format::Xp => is_our_xp(&opening, file),
        Format::Text => String::from_utf8(read_up_to(file, FILE_BYTES)?)
            .map(|text| text.replace("\r\n", "\n"))
            .is_ok_and(|text| is_list_of_places(&text) || is_terrain(&text, library, level)),
        Format::Ron => ["map", "world"]
            .iter()
            .any(|kind| text.starts_with(&format!(r#"(kind:"{kind}",version:"#))),
        Format::Json => ["map", "prefab", "world", "recording"]
            .iter()
            .any(|kind| text.starts_with(&format!(r#"{{"kind":"{kind}","version":"#))),
        Format::Tmx => {
            text.starts_with("<?xml")
                && text.contains(&format!(r#"<propertyname="{OWN_PROPERTY}""#))
                && !names_a_tiled_version(&text)
        }
        Format::Tmj => {
            text.starts_with(r#"{"type":"map","#)
                && text.contains(&format!(r#"{{"name":"{OWN_PROPERTY}""#))
                && !names_a_tiled_version(&text)
        }
        Format::Godot => opening.starts_with(godot::OPENING.as_bytes()),
        Format::TiledWorld => text.starts_with(&format!(r#"{{"type":"world","{OWN_PROPERTY}":"#)),
        // LDtk puts the number of its own build there.
        Format::Ldtk => {
            text.starts_with(r#"{"__header__":"#) && text.contains(r#""appBuildId":0,"#)
        }
    })
}

/// Tiled signs what it saves. Version 1 wrote no `tiledversion`, and later ones write their own.
fn names_a_tiled_version(opening: &str) -> bool {
    opening.matches("tiledversion").count() > opening.matches(OUR_VERSION).count()
}

/// Whether a map, as XML, JSON or a Godot scene, draws from the picture of this name.
pub fn names_sheet(map: &str, sheet: &str) -> bool {
    if refuse_excess(map).is_ok()
        && let Ok(xml) = roxmltree::Document::parse(map)
    {
        return xml
            .descendants()
            .any(|node| node.attribute("source") == Some(sheet));
    }
    map.contains(&serde_json::Value::from(sheet).to_string())
}

fn read_up_to(from: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    from.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Our encoder writes no metadata, and ends the compressed pixels in a chunk of their own that holds only an empty
/// block and the checksum. A text chunk would be a worse sign: paint programs keep it, and release 0.1 wrote none.
fn is_our_png(opening: &[u8], file: &mut (impl Read + Seek)) -> io::Result<bool> {
    const DEPTH_AND_COLOUR: std::ops::Range<usize> = 24..26;
    const SECOND_CHUNK_TYPE: std::ops::Range<usize> = 37..41;
    const LAST_PIXELS: &[u8] = b"\0\0\0\x06IDAT\x03\0";
    /// That chunk and the `IEND` after it.
    const ENDING_BYTES: usize = 30;

    let opens_like_ours = opening.starts_with(b"\x89PNG")
        && matches!(opening.get(DEPTH_AND_COLOUR), Some([8, 2 | 3 | 6]))
        && matches!(opening.get(SECOND_CHUNK_TYPE), Some(b"IDAT" | b"PLTE"));
    if !opens_like_ours {
        return Ok(false);
    }
    let mut ending = [0; ENDING_BYTES];
    file.seek(SeekFrom::End(-(ENDING_BYTES as i64)))?;
    file.read_exact(&mut ending)?;
    Ok(ending.starts_with(LAST_PIXELS))
}

fn is_our_xp(opening: &[u8], file: impl Read) -> bool {
    /// With no name, time or system. REXPaint names its system.
    const BARE_HEADER: &[u8] = b"\x1f\x8b\x08\0\0\0\0\0\0\xff";

    let stream = GzDecoder::new(file);
    if let Some(header) = stream.header()
        && let Some(comment) = header.comment()
    {
        return comment.starts_with(COMMENT.as_bytes());
    }
    // We leave the comment out only when there are too many references for it, and those are on the script layer.
    opening.starts_with(BARE_HEADER)
        && read_up_to(stream, FILE_BYTES)
            .is_ok_and(|cells| cells.windows(3).any(|colour| colour == SCRIPT_BACKGROUND.0))
}

fn is_list_of_places(text: &str) -> bool {
    let is_place = |line: &str| {
        line.starts_with(|first: char| first.is_ascii_digit()) && line.contains(" of level ")
    };
    text.starts_with("0. ")
        && text
            .lines()
            .all(|line| is_place(line) || line.starts_with("   "))
}

/// Text has no room for a sign, so this goes by its shape: a full rectangle of the glyphs of tiles.
fn is_terrain(text: &str, library: &Library, level: Option<&Level>) -> bool {
    let mut glyphs: BTreeSet<char> = library.all::<Tile>().map(|(_, tile)| tile.glyph).collect();
    glyphs.insert(Layer::BLANK);
    if let Some(level) = level {
        glyphs.extend(level.legend.ids().map(|tile| level.legend[tile].glyph));
    }
    let Some(text) = text.strip_suffix('\n') else {
        return false;
    };
    let rows: Vec<&str> = text.split('\n').collect();
    let width = rows[0].chars().count();
    let is_row = |row: &&str| {
        row.chars().count() == width && row.chars().all(|glyph| glyphs.contains(&glyph))
    };
    // Most letters are glyphs, so one line is more likely a few words than a map.
    let has_likely_height = rows.len() > 1 || level.is_some_and(|level| level.size().height == 1);
    has_likely_height && rows.iter().all(is_row)
}
