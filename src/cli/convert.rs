//! `undercroft convert`.

use std::path::{Path, PathBuf};

use super::args::{PictureArgs, open_project};
use crate::content::Asset;
use crate::error::{Error, Result};
use crate::formats::{Export, Format, ron, text};
use crate::generate::Blueprint;
use crate::progress::Progress;
use crate::project::{Opened, export, files, format_of};

#[derive(clap::Args)]
pub struct Args {
    /// An exported map (.ron or .json), or a prefab
    file: PathBuf,
    /// A .png, .ron, .json, .txt, .xp, .tmx, .tmj or .ldtk file to write
    #[arg(short, long = "output", value_name = "FILE", required = true)]
    outputs: Vec<PathBuf>,
    /// Of a world, writes the map of this place
    #[arg(long, value_name = "NAME")]
    place: Option<String>,
    #[command(flatten)]
    picture: PictureArgs,
}

pub fn run(args: &Args, project: Option<&Path>) -> Result<()> {
    let formats = args
        .outputs
        .iter()
        .map(|path| format_of(path))
        .collect::<Result<Vec<_>>>()?;
    let mut project = open_project(project, Some(&args.file))?;
    let write = |what: Export<'_>| {
        args.outputs
            .iter()
            .try_for_each(|path| export(&what, &args.picture.options(), path, &Progress::default()))
    };
    match Opened::read(&args.file, &project.library)? {
        Opened::Map(level) => {
            let preset = project
                .library
                .find(&level.preset)
                .cloned()
                .unwrap_or_default();
            write(Export {
                level: &level,
                library: &project.library,
                preset: &preset,
                prefab: None,
            })
        }
        Opened::World(world_map) if let Some(name) = &args.place => {
            let place = world_map.graph.find(name)?;
            write(Export {
                level: world_map.map(place),
                library: &project.library,
                preset: &world_map.graph[place].preset,
                prefab: None,
            })
        }
        Opened::World(world_map) => {
            args.picture.warn_for_a_world();
            args.outputs.iter().try_for_each(|path| {
                crate::project::export_world(&world_map, &project.library, path)
            })
        }
        Opened::Recording(_) => {
            Err(Error::new("this is a recording; `undercroft replay` plays it").in_file(&args.file))
        }
        Opened::Asset(_, asset) if formats.iter().all(|&format| format == Format::Ron) => {
            let source = text::decode(&files::read(&args.file)?)?;
            args.outputs.iter().try_for_each(|path| {
                crate::project::save_asset(&asset, ron::leading_comment(&source), path)
                    .map(super::output::note_kept_copy)
            })
        }
        Opened::Asset(id, Asset::Prefab(prefab)) => {
            project.adopt(&id, Asset::Prefab(prefab.clone()), &args.file);
            let blueprint = Blueprint::of(&project.library, &id)?;
            let level = blueprint.as_painted(&prefab)?;
            if let Some(fault) =
                crate::check::undefined_marks(&prefab, &project.library, &level.legend).first()
            {
                return Err(Error::new(fault.to_string()).in_file(&args.file));
            }
            write(Export {
                level: &level,
                library: &project.library,
                preset: &blueprint.preset,
                prefab: Some(&prefab),
            })
        }
        Opened::Asset(id, _) => {
            let cause = format!(
                "this is a {}, not a map or a prefab; `undercroft generate` makes a map of a preset",
                id.kind.noun()
            );
            Err(Error::new(cause).in_file(&args.file))
        }
    }
}
