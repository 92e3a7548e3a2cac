//! `undercroft convert`: writes a saved map, world or prefab in another format.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::args::{PictureArgs, open_project, refuse_input_as_output};
use super::output::{note_all, note_kept_copy};
use crate::content::{Asset, Id, Library, Prefab};
use crate::error::{Error, Result};
use crate::export::{ExportSource, Format};
use crate::formats::ron;
use crate::generate::Blueprint;
use crate::level::undefined_marks;
use crate::progress::Progress;
use crate::project::{
    Opened, Project, export, export_world, files, format_of, refuse_unless_same_kind, save_asset,
};
use crate::world_map::WorldMap;

#[derive(clap::Args)]
pub struct Args {
    /// An exported map (.ron or .json), or a prefab
    file: PathBuf,
    /// A .png, .ron, .json, .txt, .xp, .tmx, .tmj, .ldtk or .tscn file, or a world's .world, to write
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
    let is_all_ron = formats.iter().all(|&format| format == Format::Ron);
    let mut project = open_project(project, Some(&args.file))?;
    let opened = Opened::read(&args.file, &project.library)?;
    for (path, &format) in args.outputs.iter().zip(&formats) {
        match &opened {
            // An asset may be saved again over itself.
            Opened::Asset(id, _) if format == Format::Ron => {
                refuse_unless_same_kind(path, id.kind)?
            }
            _ => refuse_input_as_output(&args.file, path)?,
        }
    }
    match opened {
        Opened::Map(level) => {
            let preset = project
                .library
                .find(&level.preset)
                .cloned()
                .unwrap_or_default();
            let map = ExportSource {
                level: &level,
                library: &project.library,
                preset: &preset,
                prefab: None,
            };
            write_map(args, &map, &args.outputs)
        }
        Opened::World(world_map) => write_world(args, &world_map, &project.library),
        Opened::Recording(_) => {
            Err(Error::new("this is a recording; `undercroft replay` plays it").in_file(&args.file))
        }
        Opened::Asset(_, asset) if is_all_ron => write_asset(&args.file, &asset, &args.outputs),
        Opened::Asset(id, Asset::Prefab(prefab)) => write_prefab(args, &id, &prefab, &mut project),
        Opened::Asset(id, _) => {
            let cause = format!(
                "this is a {}, not a map or a prefab; `undercroft generate` makes a map of a preset",
                id.kind.noun()
            );
            Err(Error::new(cause).in_file(&args.file))
        }
    }
}

fn write_map(args: &Args, map: &ExportSource<'_>, outputs: &[PathBuf]) -> Result<()> {
    args.picture.warn_of_missing_art(map, outputs);
    export(map, &args.picture.options(), outputs, &Progress::default()).map(note_all)
}

/// Writes the whole world, or the map of the place that was asked for.
fn write_world(args: &Args, world_map: &WorldMap, library: &Library) -> Result<()> {
    if let Some(name) = &args.place {
        let place = world_map.graph.find(name)?;
        let map = ExportSource {
            level: world_map.map(place),
            library,
            preset: &world_map.graph[place].preset,
            prefab: None,
        };
        return write_map(args, &map, &args.outputs);
    }
    args.picture.warn_for_a_world(&args.outputs);
    for path in &args.outputs {
        note_all(export_world(
            world_map,
            library,
            &args.picture.options(),
            path,
        )?);
    }
    Ok(())
}

/// Saves an asset again as RON, with the comment that its file opens with.
fn write_asset(input: &Path, asset: &Asset, outputs: &[PathBuf]) -> Result<()> {
    let source = files::read_text(input)?;
    for path in outputs {
        note_kept_copy(save_asset(asset, ron::leading_comment(&source), path)?);
    }
    Ok(())
}

/// Writes a prefab as the map that is painted in it, or in RON as itself.
fn write_prefab(args: &Args, id: &Id, prefab: &Arc<Prefab>, project: &mut Project) -> Result<()> {
    project.adopt(id, Asset::Prefab(prefab.clone()), &args.file);
    let blueprint = Blueprint::of(&project.library, id)?;
    let level = blueprint.as_painted(prefab)?;
    if let Some(mark) = undefined_marks(prefab, &project.library, &level.legend).first() {
        return Err(Error::new(mark.to_string()).in_file(&args.file));
    }
    let map = ExportSource {
        level: &level,
        library: &project.library,
        preset: &blueprint.preset,
        prefab: Some(prefab),
    };
    let (copies, exports): (Vec<PathBuf>, Vec<PathBuf>) = args
        .outputs
        .iter()
        .cloned()
        .partition(|path| files::extension(path) == "ron");
    write_map(args, &map, &exports)?;
    write_asset(&args.file, &Asset::Prefab(prefab.clone()), &copies)
}
