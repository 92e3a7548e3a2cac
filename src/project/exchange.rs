//! Other files outside a project: recordings, worlds, ranges of seeds, and other tools' drawings.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::exporting::{format_of, name_images, write_with_images};
use super::files;
use super::replacing::refuse_unless_export;
use crate::content::{Library, unused_name};
use crate::error::Result;
use crate::export::{Format, LinkedMaps, PictureOptions, write_world};
use crate::formats::drawing::{Drawing, Limit};
use crate::formats::{self, recording, text};
use crate::play::Run;
use crate::progress::Progress;
use crate::world_map::{Place, WorldMap};

pub(crate) fn save_recording(run: &Run, path: &Path) -> Result<()> {
    refuse_unless_export(path, Format::Json, &Library::default(), None)?;
    files::write_bytes(path, recording::write(run)?.as_bytes())
}

/// Gives notes of what the format cannot hold. In a format for engines, each place may get a file
/// of its own beside `path`, and Tiled's list of them is a `.world`.
pub(crate) fn export_world(
    world_map: &WorldMap,
    library: &Library,
    options: &PictureOptions,
    path: &Path,
) -> Result<Vec<String>> {
    let format = format_of(path)?;
    if !format.is_for_engines() {
        refuse_unless_export(path, format, library, None)?;
        files::write(path, |out| write_world(world_map, library, format, out))?;
        return Ok(Vec::new());
    }
    let (of_world, of_places) = match format {
        Format::Tmx | Format::Tmj => (Format::TiledWorld, format),
        Format::TiledWorld => (format, Format::Tmx),
        _ => (format, format),
    };
    let path = if format == of_world {
        path.to_owned()
    } else {
        path.with_extension(of_world.extension())
    };
    let stems = place_stems(world_map, &files::stem(&path));
    let names: Vec<String> = stems
        .iter()
        .map(|stem| format!("{stem}.{}", of_places.extension()))
        .collect();
    let names = (format != Format::Ldtk).then_some(&names[..]);
    let place_paths: Vec<PathBuf> = names
        .unwrap_or_default()
        .iter()
        .map(|name| path.with_file_name(name))
        .collect();
    refuse_unless_export(&path, of_world, library, None)?;
    for path in &place_paths {
        refuse_unless_export(path, of_places, library, None)?;
    }

    let mut linked = LinkedMaps::new(world_map, library, of_places, options, names)
        .map_err(|error| error.in_file(&path))?;
    let outputs = [&place_paths[..], std::slice::from_ref(&path)].concat();
    let (mut notes, mut images) = (Vec::new(), Vec::new());
    for (index, (export, stem)) in linked.places.iter_mut().zip(&stems).enumerate() {
        let user = place_paths.get(index).unwrap_or(&path);
        images.extend(name_images(export, user, stem, &outputs)?);
        notes.extend(export.omissions());
    }
    for (export, path) in linked.places.iter().zip(&place_paths) {
        files::write(path, |out| export.write(out, &Progress::default()))?;
    }
    write_with_images(&path, &images, |out| linked.write(of_world, out))?;
    notes.sort();
    notes.dedup();
    Ok(notes)
}

/// For each place, a name for its files that has nothing in it to steer a path, and that differs in more than case.
fn place_stems(world_map: &WorldMap, world: &str) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let stem = |place: &Place| {
        let safe = place
            .name
            .replace(|character: char| !character.is_alphanumeric(), "-");
        let usual = format!("{world}-{}", &safe[..safe.floor_char_boundary(80)]);
        let stem = unused_name(&usual, |stem| taken.contains(&stem.to_lowercase()));
        taken.insert(stem.to_lowercase());
        stem
    };
    world_map.graph.places.iter().map(stem).collect()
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
    let fetch = |other: &str| files::read_text(&files::folder_of(path).join(other));
    formats::read_drawings(&bytes, &files::extension(path), limit, &fetch).map_err(|error| {
        let content = text::decode(&bytes).unwrap_or_default();
        text::conflict_marker(&content, None)
            .unwrap_or(error)
            .in_file(path)
    })
}
