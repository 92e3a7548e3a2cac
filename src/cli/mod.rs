//! The command line: one thin file to a subcommand.

mod args;
mod check;
mod convert;
mod generate;
mod import;
mod inspect;
#[cfg(unix)]
mod interrupt;
mod list;
mod output;
mod pack;
mod play;
mod siege;
mod survey;
mod tune;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::output::{Output, note};
use crate::error::Result;
#[cfg(not(feature = "gui"))]
use crate::error::fail;
#[cfg(feature = "gui")]
use crate::gui::open as open_editor;
use crate::project::{Project, located};

/// A level-design editor for roguelikes that also proves a level sound and plays it.
///
/// With no command, it opens the editor.
#[derive(Parser)]
#[command(name = "undercroft", version)]
struct Cli {
    /// A project folder or a file to open in the editor
    path: Option<PathBuf>,
    /// The project to use [default: the current folder if it is one, else the built-in starter]
    #[arg(long, global = true, value_name = "DIR")]
    project: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Write a copy of the starter project, or a blank one; nothing is overwritten
    New {
        /// The folder to write it in
        dir: PathBuf,
        /// Inherit nothing from the starter: only wall, floor, door and a cave
        #[arg(long)]
        blank: bool,
    },
    /// List the presets and prefabs, or a preset's keys, values and ranges
    List(list::Args),
    /// Generate a map, and write it to files or print it
    Generate(generate::Args),
    /// Write a saved map, world or prefab in another format
    Convert(convert::Args),
    /// Check some files, or the whole project
    Check(check::Args),
    /// Check the project, and write it as one file for a game to generate levels from
    Pack(pack::Args),
    /// Play a map or a world with no window
    Play(play::Args),
    /// Play a recording again and verify it, or resume it
    Replay(play::ReplayArgs),
    /// Run a wave design against the automatic defender
    Siege(siege::Args),
    /// Measure many seeds, and with a bot play them
    Survey(survey::Args),
    /// Search for parameters that meet targets, and write a preset
    Tune(tune::Args),
    /// List a REXPaint, Tiled or text file: its size, layers and symbols
    Inspect(inspect::Args),
    /// Make a prefab of a REXPaint, Tiled or text file, or a palette of a Tiled tile set
    Import(import::Args),
    /// Print a script that completes commands in a shell
    Completions {
        /// Which shell
        shell: clap_complete::Shell,
    },
}

/// Runs the `undercroft` program with the arguments of this process.
pub fn run_command_line() -> ExitCode {
    let cli = Cli::parse();
    #[cfg(unix)]
    interrupt::clean_up_on_interrupt();
    let project = cli.project.as_deref();
    let mut out = Output::new();
    let outcome = match cli.command {
        Some(command) => run_subcommand(command, project, &mut out),
        None => open_editor(project, cli.path.as_deref()),
    };
    match out.finish(outcome).map_err(located) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            note(format_args!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}

fn run_subcommand(command: Command, project: Option<&Path>, out: &mut Output) -> Result<()> {
    match command {
        Command::New { dir, blank } => new_project(&dir, blank),
        Command::List(args) => list::run(&args, project, out),
        Command::Generate(args) => generate::run(&args, project, out),
        Command::Convert(args) => convert::run(&args, project),
        Command::Check(args) => check::run(&args, project, out),
        Command::Pack(args) => pack::run(&args, project),
        Command::Play(args) => play::run(&args, project, out),
        Command::Replay(args) => play::replay(&args, project, out),
        Command::Siege(args) => siege::run(&args, project, out),
        Command::Survey(args) => survey::run(&args, project, out),
        Command::Tune(args) => tune::run(&args, project, out),
        Command::Inspect(args) => inspect::run(&args, out),
        Command::Import(args) => import::run(&args, project),
        Command::Completions { shell } => {
            print_completions(shell, out);
            Ok(())
        }
    }
}

fn new_project(dir: &Path, blank: bool) -> Result<()> {
    let what = if blank {
        Project::create_blank(dir)?;
        "a blank project"
    } else {
        Project::create(dir)?;
        "the starter project"
    };
    note(format_args!("Wrote {what} to {}", dir.display()));
    Ok(())
}

fn print_completions(shell: clap_complete::Shell, out: &mut Output) {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "undercroft", &mut script);
    out.text(String::from_utf8_lossy(&script));
}

#[cfg(not(feature = "gui"))]
fn open_editor(_project: Option<&Path>, _path: Option<&Path>) -> Result<()> {
    fail!("this build has no editor; `undercroft --help` lists what it can do")
}
