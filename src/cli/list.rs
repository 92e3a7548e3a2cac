//! `undercroft list`: a project's presets and prefabs, or one preset's parameters.

use std::path::Path;

use super::args::{PresetChanges, open_project, warn_of_broken_files};
use super::output::Output;
use crate::content::field::{self, Choice};
use crate::content::{Library, Prefab, Preset};
use crate::error::{Result, fail};

#[derive(clap::Args)]
pub struct Args {
    /// A preset's name or file
    preset: Option<String>,
    #[command(flatten)]
    changes: PresetChanges,
}

pub fn run(args: &Args, project: Option<&Path>, out: &mut Output) -> Result<()> {
    if let Some(preset) = &args.preset {
        let mut blueprint = args.changes.apply_to(preset, project)?;
        let rows = field::leaves(blueprint.preset_mut())
            .into_iter()
            .map(|leaf| {
                [
                    leaf.key,
                    leaf.value,
                    leaf.allowed,
                    leaf.field.label.to_owned(),
                ]
            });
        out.headed_table(["KEY", "VALUE", "RANGE", "MEANING"], rows);
        return Ok(());
    }
    if !args.changes.is_empty() {
        fail!("--set and --size change a preset, so name one, as in `undercroft list cavern`");
    }
    let project = open_project(project, None)?;
    warn_of_broken_files(&project);
    print_library(&project.library, out);
    Ok(())
}

fn print_library(library: &Library, out: &mut Output) {
    let presets: Vec<_> = library
        .all::<Preset>()
        .map(|(name, preset)| asset_row(name, &preset.map, &preset.notes))
        .collect();
    out.line("Presets");
    out.table(&presets);

    let prefabs: Vec<_> = library
        .all::<Prefab>()
        .map(|(name, prefab)| asset_row(name, &prefab.role, &prefab.notes))
        .collect();
    out.line("Prefabs");
    out.table(&prefabs);
}

fn asset_row(name: &str, kind: &dyn Choice, notes: &str) -> [String; 3] {
    let summary = notes.lines().next().unwrap_or_default();
    [
        format!("  {name}"),
        kind.variant().key(),
        summary.to_owned(),
    ]
}
