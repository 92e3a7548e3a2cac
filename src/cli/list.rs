//! `undercroft list`.

use std::path::Path;

use super::Output;
use super::args::{Changes, open_project, warn_of_broken_files};
use crate::content::field::{self, Choice};
use crate::content::{Prefab, Preset};
use crate::error::Result;

#[derive(clap::Args)]
pub struct Args {
    /// A preset's name or file
    preset: Option<String>,
    #[command(flatten)]
    changes: Changes,
}

pub fn run(args: &Args, project: Option<&Path>, out: &mut Output) -> Result<()> {
    if let Some(preset) = &args.preset {
        let leaves = field::leaves(args.changes.apply_to(preset, project)?.preset_mut());
        let rows = leaves.into_iter().map(|leaf| {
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
        crate::error::fail!(
            "--set and --size change a preset, so name one, as in `undercroft list cavern`"
        );
    }
    let project = open_project(project, None)?;
    warn_of_broken_files(&project);
    let row = |name: &str, kind: &dyn Choice, notes: &str| {
        [
            format!("  {name}"),
            kind.variant().key(),
            notes.lines().next().unwrap_or_default().to_owned(),
        ]
    };
    out.line("Presets");
    out.table(
        &project
            .library
            .all::<Preset>()
            .map(|(name, preset)| row(name, &preset.map, &preset.notes))
            .collect::<Vec<_>>(),
    );
    out.line("Prefabs");
    out.table(
        &project
            .library
            .all::<Prefab>()
            .map(|(name, prefab)| row(name, &prefab.role, &prefab.notes))
            .collect::<Vec<_>>(),
    );
    Ok(())
}
