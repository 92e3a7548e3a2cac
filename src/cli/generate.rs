//! `undercroft generate`: makes a preset's map or world, and writes or prints it.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::args::{PictureArgs, PresetChanges, parse_seeds};
use super::output::{Output, note_all, with_progress};
use crate::draw::check_picture_size;
use crate::error::Result;
use crate::export::{Art, ExportSource, Format};
use crate::formats::json;
use crate::formats::world::WorldFile;
use crate::generate::Blueprint;
use crate::progress::Progress;
use crate::project::{export, export_world, format_of, path_for_seed};

#[derive(clap::Args)]
pub struct Args {
    /// A preset's name or file; a prefab gives the map that shows it in use
    preset: String,
    /// The same seed always gives the same map
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// A .png, .ron, .json, .txt, .xp, .tmx, .tmj, .ldtk or .tscn file, or a world's .world, to write; with none, the map is printed
    #[arg(short, long = "output", value_name = "FILE")]
    outputs: Vec<PathBuf>,
    /// Prints the map file, or a world's file, in place of the rows
    #[arg(long, conflicts_with_all = ["outputs", "seeds"])]
    json: bool,
    /// Writes the map of this place, instead of the whole world
    #[arg(long, value_name = "NAME")]
    place: Option<String>,
    /// Writes a file for each of these seeds, with the seed in place of {seed} in its name, or before its extension
    #[arg(long, value_name = "A..B", value_parser = parse_seeds, conflicts_with = "seed", requires = "outputs")]
    seeds: Option<Range<u64>>,
    #[command(flatten)]
    changes: PresetChanges,
    #[command(flatten)]
    picture: PictureArgs,
}

pub fn run(args: &Args, project: Option<&Path>, out: &mut Output) -> Result<()> {
    let mut pictures = Vec::new();
    for path in &args.outputs {
        if format_of(path)? == Format::Png {
            pictures.push(path);
        }
    }
    let blueprint = args.changes.apply_to(&args.preset, project)?;
    // A picture that is too large is refused before the map is made.
    for path in pictures {
        let size = blueprint.preset.map.size().unwrap_or_default();
        check_picture_size(size, args.picture.options().tile_size)
            .map_err(|error| error.in_file(path))?;
    }
    if blueprint.preset.world().is_some() && args.place.is_none() {
        args.picture.warn_for_a_world(&args.outputs);
    }
    match &args.seeds {
        Some(seeds) => {
            with_progress(|progress| write_seeds(args, &blueprint, seeds, progress, out))
        }
        None => write_seed(args, &blueprint, args.seed, &args.outputs, out),
    }
}

fn write_seeds(
    args: &Args,
    blueprint: &Blueprint,
    seeds: &Range<u64>,
    progress: &Progress,
    out: &mut Output,
) -> Result<()> {
    let total = (seeds.end - seeds.start) as usize;
    for (done, seed) in seeds.clone().enumerate() {
        progress.report(done, total)?;
        let outputs: Vec<PathBuf> = args
            .outputs
            .iter()
            .map(|path| path_for_seed(path, seed))
            .collect();
        write_seed(args, blueprint, seed, &outputs, out)
            .map_err(|error| error.within(format!("seed {seed}")))?;
    }
    Ok(())
}

/// Writes one seed's map or world to each file; with none, as text.
fn write_seed(
    args: &Args,
    blueprint: &Blueprint,
    seed: u64,
    outputs: &[PathBuf],
    out: &mut Output,
) -> Result<()> {
    let progress = Progress::default();
    let (level, preset) = if let Some(name) = &args.place {
        let place = blueprint.find_place(name, seed)?;
        let world_map = blueprint.world_map(seed, &progress)?;
        let preset = world_map.graph[place].preset.clone();
        (world_map.map(place).clone(), preset)
    } else if blueprint.preset.world().is_some() {
        return write_world(args, blueprint, seed, outputs, out);
    } else {
        (blueprint.generate(seed)?.into(), blueprint.preset.clone())
    };
    if args.json {
        let options = args.picture.options();
        let art = options
            .art
            .then(|| Art::of(&level, &blueprint.library, &options))
            .transpose()?;
        out.text(level.to_json(art.as_ref())?);
    } else if outputs.is_empty() {
        for row in level.rows() {
            out.line(row);
        }
    }
    let map = ExportSource {
        level: &level,
        library: &blueprint.library,
        preset: &preset,
        prefab: None,
    };
    let is_first = args.seeds.as_ref().is_none_or(|seeds| seeds.start == seed);
    if is_first {
        args.picture.warn_of_missing_art(&map, outputs);
    }
    let notes = export(&map, &args.picture.options(), outputs, &progress)?;
    if is_first {
        note_all(notes);
    }
    Ok(())
}

fn write_world(
    args: &Args,
    blueprint: &Blueprint,
    seed: u64,
    outputs: &[PathBuf],
    out: &mut Output,
) -> Result<()> {
    let world_map = blueprint.world_map(seed, &Progress::default())?;
    if args.json {
        out.text(json::write(&WorldFile::new(&world_map))?);
    } else if outputs.is_empty() {
        out.text(&world_map.graph);
    }
    for path in outputs {
        note_all(export_world(
            &world_map,
            &blueprint.library,
            &args.picture.options(),
            path,
        )?);
    }
    Ok(())
}
