//! Maps typed as text: a bare grid, or the vault files of Crawl and Angband.

use std::collections::BTreeSet;
use std::mem;

use codepage_437::CP437_CONTROL;

use super::drawing::{Drawing, ImportLayer, SymbolKey};
use super::round_trip::checked_size;
use super::text::decode;
use crate::content::{Meaning, Prefab, WALL_GLYPH};
use crate::error::{Error, Result, TextPosition, fail};
use crate::grid::Pos;
use crate::limits::MAP_SIDE;

/// A line of the file, with its number.
type Line<'a> = (usize, &'a str);

/// Every map in a text, whichever of the three forms it has. There is at least one.
pub fn read(bytes: &[u8]) -> Result<Vec<Drawing>> {
    let (text, remark) = decode_or_guess(bytes)?;
    let text = text.replace('\u{a0}', " ");
    let lines = || (1..).zip(text.lines());
    let is_crawl = text.lines().any(|line| line.trim_end() == "MAP");
    let is_angband = text.lines().any(|line| line.starts_with("D:"))
        && text.lines().any(|line| angband_name(line).is_some());
    let mut drawings = if is_crawl {
        read_crawl(lines())?
    } else if is_angband {
        read_angband(lines())?
    } else {
        vec![read_bare(lines())?]
    };
    if drawings.is_empty() {
        fail!("there is no map in the file");
    }
    if let Some(remark) = remark {
        for drawing in &mut drawings {
            drawing.remarks.push(remark.to_owned());
        }
    }
    Ok(drawings)
}

/// The text, and a remark for the designer if its encoding had to be guessed.
fn decode_or_guess(bytes: &[u8]) -> Result<(String, Option<&'static str>)> {
    match decode(bytes) {
        Ok(text) => Ok((text, None)),
        Err(error) if bytes.contains(&0) => Err(error),
        Err(_) => {
            let text: String = bytes
                .iter()
                .map(|&byte| CP437_CONTROL.decode(byte))
                .collect();
            let remark = "this is not UTF-8, so it was read as code page 437";
            Ok((decode(text.as_bytes())?, Some(remark)))
        }
    }
}

/// Vaults between `MAP` and `ENDMAP`, each after its `NAME:`.
fn read_crawl<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Drawing>> {
    let mut drawings = Vec::new();
    let mut name = "";
    let mut directives: Vec<&str> = Vec::new();
    while let Some((number, line)) = lines.next() {
        if let Some(given) = line.strip_prefix("NAME:") {
            name = given.trim();
            directives.clear();
        } else if line.trim_end() == "MAP" {
            let mut is_closed = false;
            let rows = lines.by_ref().take_while(|(_, row)| {
                is_closed = row.trim() == "ENDMAP";
                !is_closed && row.trim_end() != "MAP"
            });
            let drawing = read_grid(rows);
            if !is_closed {
                return Err(error_at(number, 1, "this MAP has no ENDMAP"));
            }
            // Its other directives mean nothing here, but the designer will want them at hand.
            let details = (!directives.is_empty()).then(|| Prefab {
                notes: mem::take(&mut directives).join("\n"),
                ..Prefab::default()
            });
            drawings.push(Drawing {
                name: mem::take(&mut name).to_owned(),
                details,
                ..drawing?
            });
        } else if !line.trim().is_empty() && !name.is_empty() {
            directives.push(line.trim());
        }
    }
    Ok(drawings)
}

/// The name in a line that opens a vault: `name:NAME`, or the older `N:NUMBER:NAME`.
fn angband_name(line: &str) -> Option<&str> {
    line.strip_prefix("name:")
        .or_else(|| line.strip_prefix("N:")?.rsplit(':').next())
        .map(str::trim)
}

/// Vaults whose rows open with `D:`.
fn read_angband<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Drawing>> {
    let mut vaults: Vec<(&str, Vec<Line<'_>>)> = Vec::new();
    for (number, line) in lines {
        if let Some(name) = angband_name(line) {
            vaults.push((name, Vec::new()));
        }
        if let Some(row) = line.strip_prefix("D:")
            && let Some((_, rows)) = vaults.last_mut()
        {
            rows.push((number, row));
        }
    }
    let mut drawings = Vec::new();
    for (name, rows) in vaults {
        if !rows.is_empty() {
            drawings.push(Drawing {
                name: name.to_owned(),
                ..read_grid(rows.into_iter())?
            });
        }
    }
    Ok(drawings)
}

/// One grid, perhaps under a title.
fn read_bare<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Result<Drawing> {
    let mut rows = lines
        .skip_while(|(_, line)| line.trim().is_empty())
        .peekable();
    // A title has a word in it and no wall, where what follows has walls. `#` is never a comment.
    let is_walled = rows
        .clone()
        .skip(1)
        .any(|(_, row)| row.contains(WALL_GLYPH));
    let is_set_apart = rows.clone().nth(1).is_some_and(|(_, line)| line.is_empty())
        && rows.clone().skip(2).any(|(_, line)| !line.is_empty());
    let title = rows.next_if(|(_, line)| {
        has_word(line) && !line.contains(WALL_GLYPH) && (is_walled || is_set_apart)
    });
    let mut drawing = read_grid(rows)?;
    if let Some((number, title)) = title {
        drawing.details = Some(Prefab {
            notes: title.trim().to_owned(),
            ..Prefab::default()
        });
        drawing.remarks.push(format!(
            "line {number} was taken as a title, and put in the notes"
        ));
    }
    Ok(drawing)
}

/// Whether a line has a run of letters that is too varied to be a row of one or two glyphs.
fn has_word(line: &str) -> bool {
    line.split(|c: char| !c.is_alphabetic())
        .any(|word| word.chars().collect::<BTreeSet<_>>().len() >= 3)
}

/// A drawing of one layer. Blank lines before and after the rows are dropped.
fn read_grid<'a>(rows: impl Iterator<Item = Line<'a>>) -> Result<Drawing> {
    let mut rows: Vec<Line<'_>> = rows
        .skip_while(|(_, row)| row.trim().is_empty())
        .take(2 * MAP_SIDE as usize)
        .collect();
    let Some(last) = rows.iter().rposition(|(_, row)| !row.trim().is_empty()) else {
        fail!("there is no map in the file")
    };
    rows.truncate(last + 1);
    let lengths: Vec<usize> = rows.iter().map(|(_, row)| row.chars().count()).collect();
    let width = lengths.iter().copied().max().unwrap_or(0);
    let size = checked_size(width as i64, rows.len() as i64, 1, 4)?;
    let mut layer = ImportLayer::new("Text", size);
    for (y, &row) in (0..).zip(&rows) {
        put_row(&mut layer, y, row)?;
    }
    let mut remarks = Vec::new();
    let short_rows = lengths.iter().filter(|&&length| length < width).count();
    if short_rows > 0 {
        remarks.push(format!(
            "rows shorter than the longest are filled out with wall: {short_rows} of them"
        ));
    }
    Ok(Drawing {
        size,
        layers: vec![layer],
        meanings: [(SymbolKey::Character(' '), Meaning::Nothing)].into(),
        remarks,
        ..Drawing::default()
    })
}

fn put_row(layer: &mut ImportLayer, y: i32, (line, row): Line<'_>) -> Result<()> {
    if row.is_empty() {
        let cause = "an empty line splits the grid; remove it, or put each map between MAP and ENDMAP lines";
        return Err(error_at(line, 1, cause));
    }
    for (x, character) in row.chars().enumerate() {
        if character.is_control() {
            let cause = if character == '\t' {
                "there is a tab here, which could be any number of cells; use spaces"
            } else {
                "there is a control character here, so this is not a text map"
            };
            return Err(error_at(line, x + 1, cause));
        }
        layer.put(
            Pos::new(x as i32, y),
            SymbolKey::Character(character).into(),
        )?;
    }
    Ok(())
}

fn error_at(line: usize, column: usize, cause: &str) -> Error {
    Error::new(cause).at(TextPosition { line, column })
}
