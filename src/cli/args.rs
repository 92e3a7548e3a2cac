//! The arguments that several subcommands share.

use std::ops::Range;
use std::path::{Path, PathBuf};

use rayon::ThreadPoolBuilder;

use super::output::note;
use crate::check::check_art_of;
use crate::content::field::parse_choice;
use crate::draw::{MapStyle, OverlayKind};
use crate::error::{Error, Result, fail};
use crate::export::{ExportSource, Format, PictureOptions};
use crate::generate::Blueprint;
use crate::project::{Opened, Project, format_of};
use crate::survey::{BotStyle, Playtest, Survey, Target};

/// The project that was asked for, else the current folder, else the one that `file` lies in,
/// else the starter.
pub fn open_project(asked: Option<&Path>, file: Option<&Path>) -> Result<Project> {
    if let Some(root) = asked {
        return Project::open(root);
    }
    let here = Path::new(".");
    if Project::is_at(here) {
        return Project::open(here);
    }
    match file.and_then(Project::root_of) {
        Some(root) => Project::open(root),
        None => Ok(Project::starter()),
    }
}

/// Refuses an output that is the command's input, under whatever name.
pub fn refuse_input_as_output(input: &Path, output: &Path) -> Result<()> {
    // Comparing opens both, and opening a pipe may wait for ever.
    if input.is_file()
        && output.is_file()
        && same_file::is_same_file(input, output).unwrap_or(false)
    {
        let cause = "this file is the input, so nothing was written over it; choose another name";
        return Err(Error::new(cause).in_file(output));
    }
    Ok(())
}

pub fn warn_of_broken_files(project: &Project) {
    for error in project.broken_files() {
        note(format_args!("warning: {error}"));
    }
}

#[derive(clap::Args)]
pub struct PresetChanges {
    /// Change a parameter; `undercroft list PRESET` shows the keys
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_setting)]
    set: Vec<(String, String)>,
    /// The size of a region or an arena, such as 80x50
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<(u64, u64)>,
}

/// Reads `KEY=VALUE`.
fn parse_setting(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}

/// Reads `WIDTHxHEIGHT`.
fn parse_size(text: &str) -> Result<(u64, u64), &'static str> {
    if let Some((width, height)) = text.split_once(['x', 'X', '×'])
        && let Ok(width) = width.trim().parse()
        && let Ok(height) = height.trim().parse()
    {
        Ok((width, height))
    } else {
        Err("write it as WIDTHxHEIGHT, such as 80x50")
    }
}

impl PresetChanges {
    pub fn is_empty(&self) -> bool {
        self.set.is_empty() && self.size.is_none()
    }

    /// The blueprint of a name or a file, with these changes made.
    pub fn apply_to(&self, preset: &str, project: Option<&Path>) -> Result<Blueprint> {
        let mut blueprint = load_blueprint(preset, project)?;
        if let Some((width, height)) = self.size {
            blueprint
                .resize(width, height)
                .map_err(|error| error.within(format!("--size {width}x{height}")))?;
        }
        for (key, value) in &self.set {
            blueprint
                .set(key, value)
                .map_err(|error| error.within("--set"))?;
        }
        blueprint.check_ranges()?;
        Ok(blueprint)
    }
}

/// `preset` is a name in the project, or the path of a file.
fn load_blueprint(preset: &str, project: Option<&Path>) -> Result<Blueprint> {
    let path = Path::new(preset);
    let is_file = preset.contains(['/', '\\']) || preset.to_lowercase().ends_with(".ron");
    let mut project = open_project(project, is_file.then_some(path))?;
    let id = if is_file || (path.is_file() && project.find(preset).is_err()) {
        let Opened::Asset(id, asset) = Opened::read(path, &project.library)? else {
            fail!(
                "{preset} is a finished map, not a preset; `undercroft convert` writes it in another format"
            );
        };
        project.adopt(&id, asset, path);
        id
    } else {
        project.find(preset)?
    };
    let blueprint = Blueprint::of(&project.library, &id)?;
    warn_of_broken_files(&project);
    Ok(blueprint)
}

#[derive(clap::Args)]
pub struct PictureArgs {
    /// The side of a cell in a picture
    #[arg(long, value_name = "PX", default_value_t = 16)]
    tile_size: u32,
    /// How a picture is drawn: tiles or ascii
    #[arg(long, default_value = "tiles", value_parser = parse_choice::<MapStyle>)]
    style: MapStyle,
    /// Draw over a picture: distance, main-path, choke-points, seclusion, threat, mist, party-reach,
    /// hostile-reach, arm, checkpoints, sound, routes, labels, queue, clearance or opening
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = parse_choice::<OverlayKind>)]
    overlay: Vec<OverlayKind>,
    /// Put the art's layers in a .json or .ron map file, with its images beside it
    #[arg(long)]
    art: bool,
    /// Put a legend under a picture
    #[arg(long)]
    legend: bool,
}

impl PictureArgs {
    /// Says so if they were given for a world, whose picture is a diagram.
    pub fn warn_for_a_world(&self, outputs: &[PathBuf]) {
        let has_maps = |path: &PathBuf| format_of(path).is_ok_and(Format::is_for_engines);
        if self.options() != PictureOptions::default() && !outputs.iter().any(has_maps) {
            note(
                "warning: picture options do not apply to a world's diagram; --place writes one of its maps",
            );
        }
    }

    /// Says so if any of these files will show a map without some of its art.
    pub fn warn_of_missing_art(&self, map: &ExportSource<'_>, outputs: &[PathBuf]) {
        let has_art = |path: &PathBuf| {
            format_of(path).is_ok_and(|format| format == Format::Png || format.is_for_engines())
        };
        if self.style == MapStyle::Tiles
            && outputs.iter().any(has_art)
            && let Err(error) = check_art_of(map.level, map.library)
        {
            note(format_args!("warning: some art is missing: {error}"));
        }
    }

    pub fn options(&self) -> PictureOptions {
        PictureOptions {
            tile_size: self.tile_size,
            style: self.style,
            art: self.art,
            overlays: self.overlay.clone(),
            legend: self.legend,
        }
    }
}

/// Reads `A..B`.
pub fn parse_seeds(text: &str) -> Result<Range<u64>, &'static str> {
    const HINT: &str = "write it as A..B, such as 0..1000";
    let (start, end) = text.split_once("..").ok_or(HINT)?;
    let start: u64 = start.trim().parse().map_err(|_| HINT)?;
    let end: u64 = end.trim().parse().map_err(|_| HINT)?;
    let seeds = start..end;
    if seeds.is_empty() {
        Err("B is left out, so it has to be above A")
    } else {
        Ok(seeds)
    }
}

#[derive(clap::Args)]
pub struct BotArgs {
    /// Plays each seed with this bot: careful, rusher or explorer
    #[arg(long, value_name = "NAME", value_parser = parse_choice::<BotStyle>)]
    bot: Option<BotStyle>,
    /// The turn at which a bot times out [default: 10000, or 50000 in a world]
    #[arg(long, value_name = "N", requires = "bot")]
    turns: Option<u32>,
    /// How many threads to use [default: one to a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl BotArgs {
    pub fn survey(&self, blueprint: Blueprint) -> Survey {
        let playtest = self
            .bot
            .map(|style| Playtest::new(style, self.turns, &blueprint.preset));
        Survey {
            blueprint,
            playtest,
        }
    }

    /// Reads the targets that were given with `flag`, which an error names.
    pub fn parse_targets(&self, flag: &str, texts: &[String]) -> Result<Vec<Target>> {
        texts
            .iter()
            .map(|text| {
                self.parse_target(text)
                    .map_err(|error| error.within(format!("{flag} {text}")))
            })
            .collect()
    }

    fn parse_target(&self, text: &str) -> Result<Target> {
        let target = text.parse::<Target>()?;
        if target.metric.needs_bot() && self.bot.is_none() {
            fail!("this needs a bot; add --bot careful");
        }
        Ok(target)
    }

    /// Does some work with as many threads as were asked for.
    pub fn on_threads<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let pool = ThreadPoolBuilder::new()
            .num_threads(self.jobs.unwrap_or(0).into())
            .build()
            .map_err(|error| Error::new(format!("the threads could not be started: {error}")))?;
        pool.install(work)
    }
}
