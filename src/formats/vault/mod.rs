//! Maps typed as text: a bare grid, or the vault files of Crawl and Angband.

mod glyphs;
mod substitutions;

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use codepage_437::CP437_CONTROL;
use unicode_normalization::UnicodeNormalization as _;
use unicode_normalization::char::is_combining_mark;

use self::glyphs::Game;
use self::substitutions::Substitutions;
use super::allowance::Allowance;
use super::drawing::{Drawing, ImportLayer, SymbolKey};
use super::round_trip::checked_size;
use super::text::decode;
use crate::content::{Meaning, Prefab, WALL_GLYPH};
use crate::error::{Error, Result, TextPosition, fail};
use crate::grid::Pos;
use crate::limits::MAP_SIDE;

const SHORT_ROWS: &str = "rows shorter than the longest are filled out with wall";

/// A line of the file, with its number.
type Line<'a> = (usize, &'a str);

/// The vaults of one file, each with its name.
struct Vaults<'a> {
    all: Vec<(&'a str, Result<Drawing>)>,
    allowance: Allowance,
}

impl<'a> Vaults<'a> {
    fn new() -> Self {
        Self {
            all: Vec::new(),
            allowance: Allowance::new("its vaults"),
        }
    }

    /// Short rows are filled out, so a little text can make many cells.
    fn add(&mut self, name: &'a str, vault: Result<Drawing>) -> Result<()> {
        if let Ok(drawing) = &vault {
            let wider = drawing.with_margins.as_deref();
            let cells = drawing.size.area() + wider.map_or(0, |wider| wider.size.area());
            self.allowance.spend(cells * size_of::<u32>())?;
        }
        self.all.push((name, vault));
        Ok(())
    }
}

/// Every map in a text, whichever of the three forms it has. There is at least one.
pub fn read(bytes: &[u8]) -> Result<Vec<Drawing>> {
    let (text, remark) = decode_or_guess(bytes)?;
    // An accent that is typed apart from its letter is no cell of its own.
    let text: String = text.replace('\u{a0}', " ").nfc().collect();
    let has_stray_accents = text.contains(is_combining_mark);
    let text = text.replace(is_combining_mark, "");
    let lines = || (1..).zip(text.lines());
    let is_crawl = text.lines().any(|line| line.trim_end() == "MAP");
    let is_angband = text.lines().any(|line| line.starts_with("D:"))
        && text.lines().any(|line| angband_name(line).is_some());
    let vaults = if is_crawl {
        read_crawl(lines())?.all
    } else if is_angband {
        read_angband(lines())?.all
    } else {
        vec![("", read_bare(lines()))]
    };
    let (mut drawings, mut errors) = (Vec::new(), Vec::new());
    for (name, vault) in vaults {
        match vault {
            Ok(drawing) => drawings.push(Drawing {
                name: name.to_owned(),
                ..drawing
            }),
            Err(error) => errors.push((name, error)),
        }
    }
    let Some(first) = drawings.first_mut() else {
        return Err(errors
            .into_iter()
            .next()
            .map_or(Error::new("there is no map in the file"), |(_, error)| {
                error
            }));
    };
    first.remarks.extend(
        errors
            .iter()
            .map(|(name, error)| format!("the vault \"{name}\" is left out: {error}")),
    );
    first
        .remarks
        .extend(has_stray_accents.then(|| "accents that form no letter are left out".to_owned()));
    for drawing in &mut drawings {
        drawing.remarks.extend(remark.map(str::to_owned));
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
fn read_crawl<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vaults<'a>> {
    let mut lines = lines.peekable();
    let mut vaults = Vaults::new();
    let mut name = "";
    let mut directives: Vec<&str> = Vec::new();
    while let Some((number, line)) = lines.next() {
        if let Some(given) = line.strip_prefix("NAME:") {
            name = given.trim();
            directives.clear();
        } else if line.trim_end() == "MAP" {
            let is_row = |(_, row): &Line<'_>| {
                !matches!(row.trim(), "MAP" | "ENDMAP") && !row.starts_with("NAME:")
            };
            let rows: Vec<Line<'_>> = std::iter::from_fn(|| lines.next_if(is_row)).collect();
            let vault = match lines.next_if(|(_, row)| row.trim() == "ENDMAP") {
                Some(_) => read_crawl_vault(&rows, &mem::take(&mut directives)),
                None => Err(error_at(number, 1, "this MAP has no ENDMAP")),
            };
            vaults.add(mem::take(&mut name), vault)?;
        } else if !line.trim().is_empty() && !name.is_empty() {
            directives.push(line.trim());
        }
    }
    Ok(vaults)
}

fn read_crawl_vault(rows: &[Line<'_>], directives: &[&str]) -> Result<Drawing> {
    let mut drawing = read_grid(rows.iter().copied())?;
    // The designer will want them at hand.
    let notes = directives.join("\n");
    drawing.details = (!notes.is_empty()).then(|| Prefab {
        notes: notes.clone(),
        ..Prefab::default()
    });
    let mut cells_of: BTreeMap<char, Vec<Pos>> = BTreeMap::new();
    for (at, index) in drawing.layers[0].marks() {
        if let SymbolKey::Character(glyph) = drawing.layers[0].symbols[index].symbol.key {
            cells_of.entry(glyph).or_default().push(at);
        }
    }
    // One that has our walls and none of Crawl's only borrows its MAP and ENDMAP.
    let is_ours = cells_of.contains_key(&WALL_GLYPH)
        && !"xXcvb".chars().any(|wall| cells_of.contains_key(&wall));
    let mut substitutions = Substitutions::new(cells_of);
    for line in notes.replace("\\\n", " ").lines() {
        drawing.remarks.extend(substitutions.follow(line));
    }
    drawing.rolls = substitutions.finish();
    if directives
        .iter()
        .any(|line| line.starts_with(':') || line.contains("{{"))
    {
        drawing.remarks.push(
            "its Lua is not run, so each substitution is made whatever its conditions".to_owned(),
        );
    }
    if !is_ours {
        drawing.with_margins = None;
        let monsters = directives
            .iter()
            .filter_map(|line| line.strip_prefix("KMONS:")?.split_once(['=', ':']));
        let redefined: String = monsters.map(|(glyphs, _)| glyphs).collect();
        Game::Crawl.explain(&mut drawing, &redefined);
    }
    Ok(drawing)
}

/// The name in a line that opens a vault: `name:NAME`, or the older `N:NUMBER:NAME`.
fn angband_name(line: &str) -> Option<&str> {
    line.strip_prefix("name:")
        .or_else(|| line.strip_prefix("N:")?.rsplit(':').next())
        .map(str::trim)
}

/// Vaults whose rows open with `D:`.
fn read_angband<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vaults<'a>> {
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
    let read = |rows: Vec<Line<'_>>| -> Result<Drawing> {
        let mut drawing = read_grid(rows.into_iter())?;
        drawing.with_margins = None;
        Game::Angband.explain(&mut drawing, "");
        Ok(drawing)
    };
    vaults.retain(|(_, rows)| !rows.is_empty());
    let mut drawn = Vaults::new();
    for (name, rows) in vaults {
        drawn.add(name, read(rows))?;
    }
    Ok(drawn)
}

/// One grid, perhaps under a title.
fn read_bare<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Result<Drawing> {
    let all = lines.clone();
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
    let mut drawing = if title.is_some() {
        read_grid(rows)?
    } else {
        read_grid(all)?
    };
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

/// A drawing of one layer, without the blank lines before and after it or the columns of spaces to its right.
fn read_grid<'a>(rows: impl Iterator<Item = Line<'a>>) -> Result<Drawing> {
    let rows: Vec<Line<'_>> = rows
        .skip_while(|(_, row)| row.is_empty())
        .take(2 * MAP_SIDE as usize)
        .collect();
    let has_glyphs = |(_, row): &Line<'_>| !row.trim().is_empty();
    let (Some(first), Some(last)) = (
        rows.iter().position(has_glyphs),
        rows.iter().rposition(has_glyphs),
    ) else {
        fail!("there is no map in it")
    };
    let width = rows
        .iter()
        .map(|(_, row)| row.trim_end_matches(' ').chars().count())
        .max()
        .unwrap_or(0);
    let cut = |&(number, row): &Line<'a>| {
        (
            number,
            row.char_indices()
                .nth(width)
                .map_or(row, |(end, _)| &row[..end]),
        )
    };
    let trimmed: Vec<Line<'_>> = rows[first..=last].iter().map(cut).collect();
    let mut drawing = read_rows(&trimmed)?;

    let is_margin = |(_, row): &&Line<'_>| !row.is_empty() && row.chars().all(|glyph| glyph == ' ');
    let above = rows[..first].iter().rev().take_while(is_margin).count();
    let whole = &rows[first - above..=last + rows[last + 1..].iter().take_while(is_margin).count()];
    if whole != trimmed {
        drawing.with_margins = read_rows(whole).ok().map(Box::new);
    }
    Ok(drawing)
}

fn read_rows(rows: &[Line<'_>]) -> Result<Drawing> {
    let lengths: Vec<usize> = rows.iter().map(|(_, row)| row.chars().count()).collect();
    let width = lengths.iter().copied().max().unwrap_or(0);
    let size = checked_size(width as i64, rows.len() as i64, 1, 4)?;
    let mut layer = ImportLayer::new("Text", size);
    for (y, &row) in (0..).zip(rows) {
        put_row(&mut layer, y, row)?;
    }
    let mut remarks = Vec::new();
    let short_rows = lengths.iter().filter(|&&length| length < width).count();
    if short_rows > 0 {
        remarks.push(format!("{SHORT_ROWS}: {short_rows} of them"));
    }
    Ok(Drawing {
        size,
        layers: vec![layer],
        meanings: [(SymbolKey::Character(' '), vec![Meaning::Nothing])].into(),
        short_rows_are_wall: true,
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
