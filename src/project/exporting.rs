//! Writes a map to files, with a tile sheet beside each Tiled map.

use std::fs;
use std::path::{Path, PathBuf};

use super::files;
use super::replacing::{has_content, holds_export, is_art_of, refuse_unless_export};
use crate::content::{Asset, Library, unused_name};
use crate::error::Result;
use crate::export::{ExportSource, Format, PictureOptions, names_sheet};
use crate::formats::{ron, write_failed};
use crate::progress::Progress;

pub(crate) fn format_of(path: &Path) -> Result<Format> {
    Format::with_extension(&files::extension(path)).map_err(|error| error.in_file(path))
}

/// Writes a map or a prefab to each file, in the format that its extension names. If any of them holds something
/// other than an earlier export, none is written.
pub(crate) fn export(
    source: &ExportSource<'_>,
    options: &PictureOptions,
    paths: &[PathBuf],
    progress: &Progress,
) -> Result<()> {
    for path in paths {
        let format = format_of(path)?;
        let is_unchanged = format == Format::Ron && holds_same_prefab(source, path)?;
        if !is_unchanged {
            refuse_unless_export(path, format, source.library, Some(source.level))?;
        }
    }
    for path in paths {
        let format = format_of(path)?;
        if format.has_sheet() {
            export_with_sheet(source, options, path, paths, progress)?;
        } else {
            files::write(path, |out| source.write(format, options, "", out, progress))?;
        }
    }
    Ok(())
}

/// A prefab's RON cannot be told from a designer's file, so it goes only over one that is the same.
fn holds_same_prefab(source: &ExportSource<'_>, path: &Path) -> Result<bool> {
    let Some(prefab) = source.prefab else {
        return Ok(false);
    };
    let text = ron::write_asset(&Asset::Prefab(prefab.clone()))?;
    Ok(holds(path, text.as_bytes()))
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    has_content(path) && files::read(path).is_ok_and(|old| old == bytes)
}

/// `outputs` is all that is being exported together with `map`.
fn export_with_sheet(
    source: &ExportSource<'_>,
    options: &PictureOptions,
    map: &Path,
    outputs: &[PathBuf],
    progress: &Progress,
) -> Result<()> {
    let mut picture = Vec::new();
    source
        .write_sheet(options, &mut picture)
        .map_err(|error| error.in_file(map))?;

    // The sheet's name comes from the map's path alone, and never from a name inside the map.
    let sheet_named = |stem: &str| map.with_file_name(format!("{stem}.png"));
    let is_taken = |stem: &str| {
        let sheet = sheet_named(stem);
        let is_usable = fs::symlink_metadata(&sheet).is_err()
            || holds(&sheet, &picture)
            || is_own_sheet(&sheet, map, outputs, source.library);
        !is_usable || outputs.contains(&sheet)
    };
    let usual = format!("{}-tiles", files::stem(map));
    let sheet = sheet_named(&unused_name(&usual, is_taken));

    files::write(map, |out| {
        let name = files::name(&sheet);
        source.write(format_of(map)?, options, &name, out, progress)?;
        // A map that does not fit on the disk must fail before its old sheet is replaced.
        out.flush().map_err(write_failed)?;
        if holds(&sheet, &picture) {
            return Ok(());
        }
        files::write_bytes(&sheet, &picture)
    })
}

/// Whether a picture is a sheet as we wrote it, for maps that are all being replaced.
fn is_own_sheet(sheet: &Path, map: &Path, outputs: &[PathBuf], library: &Library) -> bool {
    let name = files::name(sheet);
    let uses_it = |map: &PathBuf| {
        has_content(map) && files::read_text(map).is_ok_and(|text| names_sheet(&text, &name))
    };
    let mut users = vec![map.to_owned()];
    for extension in ["tmx", "tmj"] {
        if extension != files::extension(map) {
            users.push(map.with_extension(extension));
        }
    }
    users.retain(uses_it);
    !users.is_empty()
        && users.iter().all(|user| outputs.contains(user))
        && fs::symlink_metadata(sheet).is_ok_and(|file| file.is_file())
        && holds_export(sheet, Format::Png, library, None).unwrap_or(false)
        && !is_art_of(library, sheet)
}
