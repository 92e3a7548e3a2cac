//! `undercroft generate`.

use std::path::{Path, PathBuf};

use super::Output;
use super::args::{Changes, PictureArgs};
use crate::draw::Poster;
use crate::error::Result;
use crate::formats::{Export, Format};
use crate::project::{export, format_of};
use crate::watch::Watch;

#[derive(clap::Args)]
pub struct Args {
    /// A preset's name or file; a prefab gives the map that shows it in use
    preset: String,
    /// The same seed always gives the same map
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// A .png, .ron, .json or .txt file to write; with none, the map is printed
    #[arg(short, long = "output", value_name = "FILE")]
    outputs: Vec<PathBuf>,
    /// Writes the map of this place, instead of the whole world
    #[arg(long, value_name = "NAME")]
    place: Option<String>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    picture: PictureArgs,
}

pub fn run(args: &Args, project: Option<&Path>, out: &mut Output) -> Result<()> {
    args.outputs.iter().try_for_each(|path| format_of(path).map(drop))?;
    let blueprint = args.changes.apply_to(&args.preset, project)?;
    if blueprint.preset.world().is_some() && args.place.is_none() {
        args.picture.warn_for_a_world();
        let chart = blueprint.chart(args.seed, &Watch::default())?;
        if args.outputs.is_empty() {
            out.text(&chart.graph);
        }
        return args.outputs.iter().try_for_each(|path| crate::project::export_world(&chart, &blueprint.library, path));
    }
    for path in args.outputs.iter().filter(|path| format_of(path).is_ok_and(|format| format == Format::Png)) {
        let size = blueprint.preset.map.size().unwrap_or_default();
        Poster::check_size(size, args.picture.options().tile_size).map_err(|error| error.in_file(path))?;
    }
    let level = match &args.place {
        Some(name) => {
            let place = blueprint.find_place(name, args.seed)?;
            blueprint.chart(args.seed, &Watch::default())?.map(place).clone()
        }
        None => blueprint.generate(args.seed)?.into(),
    };
    if args.outputs.is_empty() {
        level.rows().for_each(|row| out.line(row));
    }
    let what = Export { level: &level, library: &blueprint.library, preset: &blueprint.preset, prefab: None };
    args.outputs.iter().try_for_each(|path| export(&what, &args.picture.options(), path, &Watch::default()))
}
