//! Maps typed as text: a bare grid, or the vault files of Crawl and Angband.

use std::collections::BTreeSet;

use codepage_437::CP437_CONTROL;

use super::drawing::{Drawing, ImportLayer, SymbolKey, checked_size};
use crate::content::{Meaning, Prefab, WALL_GLYPH};
use crate::error::{Error, Result, TextPosition, fail};
use crate::grid::Pos;

/// A line of the file, with its number.
type Line<'a> = (usize, &'a str);

pub fn read(bytes: &[u8]) -> Result<Vec<Drawing>> {
    let (text, remark) = match super::text::decode(bytes) {
        Ok(text) => (text, None),
        Err(error) if bytes.contains(&0) => return Err(error),
        Err(_) => {
            let text: String = bytes
                .iter()
                .map(|&byte| CP437_CONTROL.decode(byte))
                .collect();
            (
                super::text::decode(text.as_bytes())?,
                Some("this is not UTF-8, so it was read as code page 437".to_owned()),
            )
        }
    };
    let text = text.replace('\u{a0}', " ");
    let lines = || (1..).zip(text.lines());
    let mut drawings = if lines().any(|(_, line)| line.trim_end() == "MAP") {
        crawl(lines())?
    } else if lines().any(|(_, line)| line.starts_with("D:"))
        && lines().any(|(_, line)| angband_name(line).is_some())
    {
        angband(lines())?
    } else {
        vec![bare(lines())?]
    };
    if drawings.is_empty() {
        fail!("there is no map in the file");
    }
    drawings
        .iter_mut()
        .for_each(|drawing| drawing.remarks.extend(remark.clone()));
    Ok(drawings)
}

/// Vaults between `MAP` and `ENDMAP`, each after its `NAME:`.
fn crawl<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Drawing>> {
    let (mut drawings, mut name, mut directives) = (Vec::new(), "", Vec::new());
    while let Some((number, line)) = lines.next() {
        if let Some(given) = line.strip_prefix("NAME:") {
            (name, directives) = (given.trim(), Vec::new());
        } else if line.trim_end() == "MAP" {
            let mut is_closed = false;
            let rows = lines.by_ref().take_while(|(_, row)| {
                is_closed = row.trim() == "ENDMAP";
                !is_closed && row.trim_end() != "MAP"
            });
            let drawing = grid(rows);
            if !is_closed {
                return Err(Error::new("this MAP has no ENDMAP").at(TextPosition {
                    line: number,
                    column: 1,
                }));
            }
            // Its other directives mean nothing here, but the designer will want them at hand.
            let details = (!directives.is_empty()).then(|| Prefab {
                notes: std::mem::take(&mut directives).join("\n"),
                ..Prefab::default()
            });
            drawings.push(Drawing {
                name: std::mem::take(&mut name).to_owned(),
                details,
                ..drawing?
            });
        } else if !line.trim().is_empty() && !name.is_empty() {
            directives.push(line.trim());
        }
    }
    Ok(drawings)
}

fn angband_name(line: &str) -> Option<&str> {
    line.strip_prefix("name:")
        .or_else(|| line.strip_prefix("N:")?.rsplit(':').next())
        .map(str::trim)
}

/// Vaults whose rows open with `D:`.
fn angband<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Drawing>> {
    let mut vaults: Vec<(&str, Vec<Line<'_>>)> = Vec::new();
    for (number, line) in lines {
        vaults.extend(angband_name(line).map(|name| (name, Vec::new())));
        if let (Some(row), Some((_, rows))) = (line.strip_prefix("D:"), vaults.last_mut()) {
            rows.push((number, row));
        }
    }
    let drawn = vaults.into_iter().filter(|(_, rows)| !rows.is_empty());
    drawn
        .map(|(name, rows)| {
            Ok(Drawing {
                name: name.to_owned(),
                ..grid(rows.into_iter())?
            })
        })
        .collect()
}

/// One grid, perhaps under a title.
fn bare<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Result<Drawing> {
    let mut rows = lines
        .skip_while(|(_, line)| line.trim().is_empty())
        .peekable();
    // A title has a word in it and no wall, where what follows has walls. `#` is never a comment.
    let has_word = |line: &str| {
        line.split(|c: char| !c.is_alphabetic())
            .any(|word| word.chars().collect::<BTreeSet<_>>().len() >= 3)
    };
    let is_walled = rows
        .clone()
        .skip(1)
        .any(|(_, row)| row.contains(WALL_GLYPH));
    let is_set_apart = rows.clone().nth(1).is_some_and(|(_, line)| line.is_empty())
        && rows.clone().skip(2).any(|(_, line)| !line.is_empty());
    let title = rows.next_if(|(_, line)| {
        has_word(line) && !line.contains(WALL_GLYPH) && (is_walled || is_set_apart)
    });
    let mut drawing = grid(rows)?;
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

fn grid<'a>(rows: impl Iterator<Item = Line<'a>>) -> Result<Drawing> {
    let mut rows: Vec<Line<'_>> = rows
        .skip_while(|(_, row)| row.trim().is_empty())
        .take(2 * crate::limits::MAP_SIDE as usize)
        .collect();
    rows.truncate(
        rows.iter()
            .rposition(|(_, row)| !row.trim().is_empty())
            .map_or(0, |last| last + 1),
    );
    if rows.is_empty() {
        fail!("there is no map in the file");
    }
    let width = rows
        .iter()
        .map(|(_, row)| row.chars().count())
        .max()
        .unwrap_or(0);
    let size = checked_size(width as i64, rows.len() as i64, 1, 4)?;
    let (mut layer, mut short) = (ImportLayer::new("Text", size), 0);
    for (y, &(line, row)) in (0..).zip(&rows) {
        let at = |x: i32, cause: &str| {
            Error::new(cause).at(TextPosition {
                line,
                column: x as usize + 1,
            })
        };
        if row.is_empty() {
            return Err(at(
                0,
                "an empty line splits the grid; remove it, or put each map between MAP and ENDMAP lines",
            ));
        }
        for (x, character) in (0..).zip(row.chars()) {
            match character {
                '\t' => {
                    return Err(at(
                        x,
                        "there is a tab here, which could be any number of cells; use spaces",
                    ));
                }
                _ if character.is_control() => {
                    return Err(at(
                        x,
                        "there is a control character here, so this is not a text map",
                    ));
                }
                _ => layer.put(Pos::new(x, y), SymbolKey::Character(character).into())?,
            }
        }
        short += usize::from(row.chars().count() < width);
    }
    let remarks = (short > 0).then(|| {
        format!("rows shorter than the longest are filled out with wall: {short} of them")
    });
    let meanings = [(SymbolKey::Character(' '), Meaning::Nothing)].into();
    Ok(Drawing {
        size,
        layers: vec![layer],
        meanings,
        remarks: remarks.into_iter().collect(),
        ..Drawing::default()
    })
}
