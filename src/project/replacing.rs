//! Which files an export may be written over: earlier exports, and nothing of the designer's.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use super::files;
use crate::content::{Library, Sheet};
use crate::error::{Error, Result};
use crate::export::{Format, is_export};
use crate::formats::{png, ron, text};
use crate::level::Level;

/// Refuses a path that holds anything but an earlier export in this format. `level` is the map to be written, if any.
///
/// It goes by the content, so neither a file's name nor a link to it makes a difference.
pub(crate) fn refuse_unless_export(
    path: &Path,
    format: Format,
    library: &Library,
    level: Option<&Level>,
) -> Result<()> {
    if !has_content(path) {
        return Ok(());
    }
    if !holds_export(path, format, library, level)? {
        return Err(refusal(path, &describe(path)));
    }
    if format == Format::Png && (lies_in_assets(path) || is_art_of(library, path)) {
        return Err(refusal(path, "is one of a project's pictures"));
    }
    Ok(())
}

/// Whether there is anything to lose. What is no plain file is refused when it is written.
pub(super) fn has_content(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
}

pub(super) fn holds_export(
    path: &Path,
    format: Format,
    library: &Library,
    level: Option<&Level>,
) -> Result<bool> {
    File::open(path)
        .and_then(|mut file| is_export(&mut file, format, library, level))
        .map_err(|error| Error::io("read", path, &error))
}

/// Whether one of the library's tile sheets is drawn from this picture.
pub(super) fn is_art_of(library: &Library, path: &Path) -> bool {
    // An export can be far larger than any sheet, so it is only decoded if it has the size of one.
    let size = File::open(path)
        .ok()
        .map(BufReader::new)
        .and_then(png::size);
    let mut images = library
        .all::<Sheet>()
        .filter_map(|(_, sheet)| library.image(&sheet.image).ok())
        .filter(|image| Some(image.size()) == size)
        .peekable();
    images.peek().is_some()
        && files::read(path)
            .and_then(|bytes| png::read(&bytes))
            .is_ok_and(|picture| images.any(|image| **image == picture))
}

/// Whether a file, or the one that it links to, is under a project's `assets`.
fn lies_in_assets(path: &Path) -> bool {
    // A game's folder of that name is a usual place to export to.
    let is_assets = |folder: &Path| {
        folder.ends_with("assets")
            && ["presets", "prefabs"]
                .iter()
                .any(|name| folder.with_file_name(name).is_dir())
    };
    [path, files::folder_of(path)]
        .into_iter()
        .any(|place| fs::canonicalize(place).is_ok_and(|real| real.ancestors().any(is_assets)))
}

/// What a file that is no export is, to follow "this file".
fn describe(path: &Path) -> String {
    let content = files::read_text(path).unwrap_or_default();
    if text::conflict_marker(&content, None).is_some() {
        "has Git conflict markers".to_owned()
    } else if let Some(kind) = ron::tagged_kind(&content) {
        format!("holds a {}", kind.noun())
    } else {
        "is not an earlier export in this format".to_owned()
    }
}

pub(super) fn refusal(path: &Path, reason: &str) -> Error {
    let cause = format!(
        "this file {reason}, so nothing was written over it; choose another name, or delete it first"
    );
    Error::new(cause).in_file(path)
}
