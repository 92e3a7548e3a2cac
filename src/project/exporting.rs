//! Writes a map to files, with the images that they draw from.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::files;
use super::replacing::{has_content, holds_export, is_art_of, refuse_unless_export};
use crate::content::{Asset, Library, unused_name};
use crate::error::Result;
use crate::export::{Export, ExportSource, Format, ImageFile, PictureOptions, names_sheet};
use crate::formats::{ron, write_failed};
use crate::progress::Progress;

pub(crate) fn format_of(path: &Path) -> Result<Format> {
    Format::with_extension(&files::extension(path)).map_err(|error| error.in_file(path))
}

/// Writes a map or a prefab to each file, in the format that its extension names. If any of them holds something
/// other than an earlier export, none is written. Gives notes of what the formats cannot hold.
pub(crate) fn export(
    source: &ExportSource<'_>,
    options: &PictureOptions,
    paths: &[PathBuf],
    progress: &Progress,
) -> Result<Vec<String>> {
    for path in paths {
        let format = format_of(path)?;
        let is_unchanged = format == Format::Ron && holds_same_prefab(source, path)?;
        if !is_unchanged {
            refuse_unless_export(path, format, source.library, Some(source.level))?;
        }
    }
    let mut notes = Vec::new();
    for path in paths {
        let mut export =
            Export::new(*source, format_of(path)?, options).map_err(|error| error.in_file(path))?;
        let images = name_images(&mut export, path, &files::stem(path), paths)?;
        write_with_images(path, &images, |out| export.write(out, progress))?;
        notes.extend(
            export
                .omissions()
                .iter()
                .map(|note| format!("{}: {note}", files::name(path))),
        );
    }
    Ok(notes)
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

/// An image that has to be written, and where.
type NewImage = (PathBuf, Vec<u8>);

/// Gives each image of an export its path: the designer's own file if `map` can refer to that, or else
/// a file beside `map` whose name begins with `stem`. `outputs` is all that is being exported with it.
pub(super) fn name_images(
    export: &mut Export<'_>,
    map: &Path,
    stem: &str,
    outputs: &[PathBuf],
) -> Result<Vec<NewImage>> {
    let (library, format) = (export.library(), format_of(map)?);
    let mut written: Vec<NewImage> = Vec::new();
    for image in export.images() {
        if let Some(path) = path_to_original(image, map, format) {
            image.path = path;
            continue;
        }
        let png = image.png()?;
        let sheet_named = |stem: &str| map.with_file_name(format!("{stem}.png"));
        let is_taken = |stem: &str| {
            let sheet = sheet_named(stem);
            let is_usable = fs::symlink_metadata(&sheet).is_err()
                || holds(&sheet, &png)
                || is_own_sheet(&sheet, map, outputs, library);
            !is_usable || outputs.contains(&sheet) || written.iter().any(|(path, _)| *path == sheet)
        };
        // A sheet's name is that of a file, so it cannot lead out of the folder.
        let sheet = sheet_named(&unused_name(&format!("{stem}-{}", image.suffix), is_taken));
        image.path = files::name(&sheet);
        written.push((sheet, png));
    }
    Ok(written)
}

/// The way from a map's folder to the project's own file of an image. Godot sees only what is in its project.
fn path_to_original(image: &ImageFile, map: &Path, format: Format) -> Option<String> {
    let original = fs::canonicalize(image.original.as_ref()?).ok()?;
    let folder = fs::canonicalize(files::folder_of(map)).ok()?;
    if format == Format::Godot {
        let game = folder
            .ancestors()
            .find(|folder| folder.join("project.godot").is_file())?;
        original.strip_prefix(game).ok()?;
    }
    let path = pathdiff::diff_paths(original, folder).filter(|path| path.is_relative())?;
    let parts: Option<Vec<&str>> = path.iter().map(|part| part.to_str()).collect();
    Some(parts?.join("/"))
}

pub(super) fn write_with_images(
    path: &Path,
    images: &[NewImage],
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    files::write(path, |out| {
        fill(out)?;
        // A map that does not fit on the disk must fail before its old images are replaced.
        out.flush().map_err(write_failed)?;
        let mut changed = images.iter().filter(|(path, png)| !holds(path, png));
        changed.try_for_each(|(path, png)| files::write_bytes(path, png))
    })
}

/// Whether a picture is a sheet as we wrote it, for maps that are all being replaced.
fn is_own_sheet(sheet: &Path, map: &Path, outputs: &[PathBuf], library: &Library) -> bool {
    let name = files::name(sheet);
    let uses_it = |map: &PathBuf| {
        has_content(map) && files::read_text(map).is_ok_and(|text| names_sheet(&text, &name))
    };
    let mut users = vec![map.to_owned()];
    for extension in ["tmx", "tmj", "ldtk", "tscn", "json", "ron"] {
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
