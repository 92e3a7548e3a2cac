//! `undercroft generate`.

use std::path::{Path, PathBuf};

use super::Output;
use super::args::{Changes, PictureArgs};
use crate::draw::Poster;
use crate::error::Result;
use crate::formats::{Export, Format};
use crate::progress::Progress;
use crate::project::{export, format_of};

#[derive(clap::Args)]
pub struct Args {
    /// A preset's name or file; a prefab gives the map that shows it in use
    preset: String,
    /// The same seed always gives the same map
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// A .png, .ron, .json, .txt, .xp, .tmx, .tmj or .ldtk file to write; with none, the map is printed
    #[arg(short, long = "output", value_name = "FILE")]
    outputs: Vec<PathBuf>,
    /// Writes the map of this place, instead of the whole world
    #[arg(long, value_name = "NAME")]
    place: Option<String>,
    /// Writes a file for each of these seeds, with the seed in place of {seed} in its name, or before its extension
    #[arg(long, value_name = "A..B", value_parser = super::args::parse_seeds, conflicts_with = "seed", requires = "outputs")]
    seeds: Option<std::ops::Range<u64>>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    picture: PictureArgs,
}

pub fn run(args: &Args, project: Option<&Path>, out: &mut Output) -> Result<()> {
    args.outputs
        .iter()
        .try_for_each(|path| format_of(path).map(drop))?;
    let blueprint = args.changes.apply_to(&args.preset, project)?;
    // A picture that is too large is refused before the map is made.
    for path in args
        .outputs
        .iter()
        .filter(|path| format_of(path).is_ok_and(|format| format == Format::Png))
    {
        let size = blueprint.preset.map.size().unwrap_or_default();
        Poster::check_size(size, args.picture.options().tile_size)
            .map_err(|error| error.in_file(path))?;
    }
    if blueprint.preset.world().is_some() && args.place.is_none() {
        args.picture.warn_for_a_world();
    }
    let Some(seeds) = &args.seeds else {
        return write(args, &blueprint, args.seed, &args.outputs, out);
    };
    super::output::with_progress(|progress| {
        seeds.clone().try_for_each(|seed| {
            progress.report(
                (seed - seeds.start) as usize,
                (seeds.end - seeds.start) as usize,
            )?;
            let outputs: Vec<PathBuf> = args
                .outputs
                .iter()
                .map(|path| crate::project::path_for_seed(path, seed))
                .collect();
            write(args, &blueprint, seed, &outputs, out)
                .map_err(|error| error.within(format!("seed {seed}")))
        })
    })
}

/// Writes one seed's map or world to each file; with none, as text.
fn write(
    args: &Args,
    blueprint: &crate::Blueprint,
    seed: u64,
    outputs: &[PathBuf],
    out: &mut Output,
) -> Result<()> {
    let (library, progress) = (&blueprint.library, &Progress::default());
    let (level, preset) = match &args.place {
        Some(name) => {
            let (place, world_map) = (
                blueprint.find_place(name, seed)?,
                blueprint.world_map(seed, progress)?,
            );
            (
                world_map.map(place).clone(),
                world_map.graph[place].preset.clone(),
            )
        }
        None if blueprint.preset.world().is_some() => {
            let world_map = blueprint.world_map(seed, progress)?;
            if outputs.is_empty() {
                out.text(&world_map.graph);
            }
            return outputs
                .iter()
                .try_for_each(|path| crate::project::export_world(&world_map, library, path));
        }
        None => (blueprint.generate(seed)?.into(), blueprint.preset.clone()),
    };
    if outputs.is_empty() {
        level.rows().for_each(|row| out.line(row));
    }
    let what = Export {
        level: &level,
        library,
        preset: &preset,
        prefab: None,
    };
    outputs
        .iter()
        .try_for_each(|path| export(&what, &args.picture.options(), path, progress))
}
