//! `undercroft tune`: searches for parameters that meet targets, and writes a preset.

use std::path::{Path, PathBuf};

use super::args::{BotArgs, PresetChanges};
use super::output::{Output, note_kept_copy, with_progress};
use crate::content::Kind;
use crate::error::{Result, fail};
use crate::project::{files, refuse_unless_same_kind, save_generated};
use crate::survey::{Tuning, ValueChange};

#[derive(clap::Args)]
pub struct Args {
    /// A preset's name, or its file
    preset: String,
    /// A range for a metric's mean
    #[arg(long, value_name = "METRIC=LO..HI", required = true)]
    target: Vec<String>,
    /// A parameter that may move; with none, the search chooses
    #[arg(long, value_name = "KEY")]
    vary: Vec<String>,
    #[command(flatten)]
    bots: BotArgs,
    /// The preset file to write, if the targets are met
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    changes: PresetChanges,
}

pub fn run(args: &Args, project: Option<&Path>, out: &mut Output) -> Result<()> {
    if files::extension(&args.output) != "ron" {
        fail!("{}: a preset is written as .ron", args.output.display());
    }
    // The search is slow, so a refusal comes before it.
    refuse_unless_same_kind(&args.output, Kind::Preset)?;
    let blueprint = args.changes.apply_to(&args.preset, project)?;
    let tuning = Tuning {
        survey: args.bots.survey(blueprint),
        targets: args.bots.parse_targets("--target", &args.target)?,
        vary: args.vary.clone(),
    };
    let tuned = args
        .bots
        .on_threads(|| with_progress(|progress| tuning.search(progress)))?;
    for ValueChange { key, old, new } in &tuned.changes {
        out.line(format_args!("{key}: {old} -> {new}"));
    }
    for finding in tuned.findings() {
        out.line(finding);
    }
    if !tuned.is_met() {
        fail!(
            "the targets could not be reached, so nothing was written; the nearest result is above"
        );
    }
    save_generated(&tuned.preset.into(), &args.output).map(note_kept_copy)
}
