//! Other files outside a project: recordings, worlds, ranges of seeds, and other tools' drawings.

use std::path::{Path, PathBuf};

use super::exporting::format_of;
use super::files;
use super::replacing::refuse_unless_export;
use crate::content::Library;
use crate::error::Result;
use crate::export::{Format, write_world};
use crate::formats::drawing::{Drawing, Limit};
use crate::formats::{self, recording, text};
use crate::play::Run;
use crate::world_map::WorldMap;

pub(crate) fn save_recording(run: &Run, path: &Path) -> Result<()> {
    refuse_unless_export(path, Format::Json, &Library::default(), None)?;
    files::write_bytes(path, recording::write(run)?.as_bytes())
}

pub(crate) fn export_world(world_map: &WorldMap, library: &Library, path: &Path) -> Result<()> {
    let format = format_of(path)?;
    refuse_unless_export(path, format, library, None)?;
    files::write(path, |out| write_world(world_map, library, format, out))
}

/// The file of one seed of a range: with the seed in place of `{seed}`, or else before the extension.
pub(crate) fn path_for_seed(path: &Path, seed: u64) -> PathBuf {
    let mut name = files::name(path);
    if !name.contains("{seed}") {
        name = format!("{}-{{seed}}.{}", files::stem(path), files::extension(path));
    }
    path.with_file_name(name.replace("{seed}", &seed.to_string()))
}

pub(crate) fn read_drawings(path: &Path, limit: Limit) -> Result<Vec<Drawing>> {
    let bytes = files::read(path)?;
    formats::read_drawings(&bytes, &files::extension(path), limit).map_err(|error| {
        let content = text::decode(&bytes).unwrap_or_default();
        text::conflict_marker(&content, None)
            .unwrap_or(error)
            .in_file(path)
    })
}
