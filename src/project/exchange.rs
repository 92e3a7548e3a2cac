//! Files outside a project: exports, recordings, and other tools' drawings.

use std::path::{Path, PathBuf};

use super::files;
use crate::content::{Asset, Kind, Library};
use crate::error::{Error, Result};
use crate::formats::drawing::{Drawing, Limit};
use crate::formats::{self, Export, Format, PictureOptions};
use crate::progress::Progress;

pub(crate) fn format_of(path: &Path) -> Result<Format> {
    Format::with_extension(&files::extension(path)).map_err(|error| error.in_file(path))
}

/// Writes a map or a prefab to a file, in the format that its extension names.
pub(crate) fn export(
    export: &Export<'_>,
    options: &PictureOptions,
    path: &Path,
    progress: &Progress,
) -> Result<()> {
    let format = format_of(path)?;
    refuse_overwrite(path, export.prefab.map(|_| Kind::Prefab))?;
    // The sheet's name comes from the map's path alone, and never from a name inside the map.
    let sheet = format!("{}-tiles.png", files::stem(path));
    files::write(path, |out| {
        export.write(format, options, &sheet, out, progress)?;
        if matches!(format, Format::Tmx | Format::Tmj) {
            files::write(&path.with_file_name(&sheet), |out| {
                export.write_sheet(options, out)
            })
        } else {
            Ok(())
        }
    })
}

/// Refuses a path that holds a preset, a prefab or an asset, unless one of the same kind is to replace it.
pub(crate) fn refuse_overwrite(path: &Path, replacement: Option<Kind>) -> Result<()> {
    let old = Some(path).filter(|path| files::extension(path) == "ron" && path.is_file());
    let text = old
        .and_then(|path| formats::text::decode(&files::read(path).ok()?).ok())
        .unwrap_or_default();
    match Kind::ALL
        .iter()
        .find(|kind| kind.tag() == formats::ron::tag(&text))
    {
        Some(&kind) if Some(kind) != replacement || formats::ron::is_newer(&text) => {
            Err(Error::new(format!(
                "this file holds a {}, so nothing was written over it",
                kind.noun()
            ))
            .in_file(path))
        }
        _ => Ok(()),
    }
}

pub(crate) fn save_recording(run: &crate::play::Run, path: &Path) -> Result<()> {
    refuse_overwrite(path, None)?;
    files::write_bytes(path, formats::recording::write(run)?.as_bytes())
}

pub(crate) fn export_world(
    world_map: &crate::world_map::WorldMap,
    library: &Library,
    path: &Path,
) -> Result<()> {
    let format = format_of(path)?;
    refuse_overwrite(path, None)?;
    files::write(path, |out| {
        formats::write_world(world_map, library, format, out)
    })
}

/// Writes a thing to a file. With no comment given, the file keeps the one that it opens with.
/// If it has other comments, it is copied first, and the copy is given.
pub(crate) fn save_asset(asset: &Asset, comment: &str, path: &Path) -> Result<Option<PathBuf>> {
    refuse_overwrite(path, Some(asset.kind()))?;
    let old = files::read(path)
        .and_then(|bytes| formats::text::decode(&bytes))
        .unwrap_or_default();
    let comment = if comment.is_empty() {
        formats::ron::leading_comment(&old)
    } else {
        comment
    };
    let text = format!("{comment}{}", formats::ron::write_asset(asset)?);
    let copy = formats::ron::has_inner_comments(&old)
        .then(|| files::keep_copy(path))
        .transpose()?;
    files::write_bytes(path, text.as_bytes()).map(|()| copy)
}

/// The file of one seed of a range: with the seed in place of `{seed}`, or else before the extension.
pub(crate) fn path_for_seed(path: &Path, seed: u64) -> PathBuf {
    let name = files::name(path);
    let name = if name.contains("{seed}") {
        name
    } else {
        format!("{}-{{seed}}.{}", files::stem(path), files::extension(path))
    };
    path.with_file_name(name.replace("{seed}", &seed.to_string()))
}

pub(crate) fn read_drawings(path: &Path, limit: Limit) -> Result<Vec<Drawing>> {
    Drawing::read(&files::read(path)?, &files::extension(path), limit)
        .map_err(|error| error.in_file(path))
}

/// Writes a thing that a command has made. A file with other content that is in the way is copied first, and the copy is given.
pub(crate) fn save_made(asset: &Asset, path: &Path) -> Result<Option<PathBuf>> {
    refuse_overwrite(path, Some(asset.kind()))?;
    let text = formats::ron::write_asset(asset)?;
    let copy = files::read(path)
        .is_ok_and(|old| !old.is_empty() && old != text.as_bytes())
        .then(|| files::keep_copy(path))
        .transpose()?;
    files::make_room_for(path)?;
    files::write_bytes(path, text.as_bytes()).map(|()| copy)
}
