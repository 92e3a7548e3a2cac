//! Writes a map to a file, and never over one of the designer's own.

use std::path::Path;

use super::files;
use crate::content::Kind;
use crate::error::{Error, Result};
use crate::export::{ExportSource, Format, PictureOptions};
use crate::formats::ron;
use crate::progress::Progress;

pub(crate) fn format_of(path: &Path) -> Result<Format> {
    Format::with_extension(&files::extension(path)).map_err(|error| error.in_file(path))
}

/// Writes a map or a prefab to a file, in the format that its extension names.
pub(crate) fn export(
    source: &ExportSource<'_>,
    options: &PictureOptions,
    path: &Path,
    progress: &Progress,
) -> Result<()> {
    let format = format_of(path)?;
    refuse_overwrite(path, source.prefab.is_some().then_some(Kind::Prefab))?;
    // The sheet's name comes from the map's path alone, and never from a name inside the map.
    let sheet = format!("{}-tiles.png", files::stem(path));
    files::write(path, |out| {
        source.write(format, options, &sheet, out, progress)?;
        if format.has_sheet() {
            files::write(&path.with_file_name(&sheet), |out| {
                source.write_sheet(options, out)
            })?;
        }
        Ok(())
    })
}

/// Refuses a path that holds a preset, a prefab or an asset, unless one of the same kind is to replace it.
pub(crate) fn refuse_overwrite(path: &Path, replacement: Option<Kind>) -> Result<()> {
    if files::extension(path) != "ron" || !path.is_file() {
        return Ok(());
    }
    let text = files::read_text(path).unwrap_or_default();
    match ron::tagged_kind(&text) {
        Some(kind) if Some(kind) != replacement || ron::newer_version(&text).is_some() => {
            let cause = format!(
                "this file holds a {}, so nothing was written over it",
                kind.noun()
            );
            Err(Error::new(cause).in_file(path))
        }
        _ => Ok(()),
    }
}
