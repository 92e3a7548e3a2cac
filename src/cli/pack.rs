//! `undercroft pack`: writes the project as one file, for the runtime.

use std::path::{Path, PathBuf};

use super::args::open_project;
use super::output::note;
use crate::error::Result;

#[derive(clap::Args)]
pub struct Args {
    /// The file to write, such as levels.ucpack
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Pack only this preset and what it needs; give it again for more [default: every preset]
    #[arg(long = "preset", value_name = "NAME")]
    presets: Vec<String>,
}

pub fn run(args: &Args, project: Option<&Path>) -> Result<()> {
    note(open_project(project, None)?.write_pack(&args.presets, &args.output)?);
    Ok(())
}
