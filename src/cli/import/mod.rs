//! `undercroft import`: makes prefabs of another tool's file, a palette of its tile set, or both of its project.

mod names;
mod readings;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use self::names::{check_file_name, is_same_but_for_case, names_in, take_free_name};
use self::readings::collect_readings;
use super::args::open_project;
use super::inspect::choose_vault;
use super::output::{note, note_all, note_kept_copy};
use crate::content::field::parse_choice;
use crate::content::{Asset, ImportLegend, Meaning, Reading, Role};
use crate::error::{Error, ErrorKind, Result, fail};
use crate::formats::drawing::{Drawing, Limit, SymbolKey};
use crate::formats::import::Importer;
use crate::project::{
    Imported, Project, TILE_SET_EXTENSIONS, files, read_drawings, refuse_unless_same_kind,
    save_generated,
};

#[derive(clap::Args)]
pub struct Args {
    /// A REXPaint, Tiled or text file, a Tiled tile set, or an LDtk project
    file: PathBuf,
    /// The prefab to write, as .ron; or a folder, for every vault of the file; or for a tile set, LDtk or --art, the project
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// room, quarter, level, stamp or sketch [default: room, or what our own export carries]
    #[arg(long, value_parser = parse_choice::<Role>)]
    role: Option<Role>,
    /// A saved legend: its file, or its name in the project
    #[arg(long, value_name = "FILE")]
    legend: Option<PathBuf>,
    /// Maps a symbol, written [LAYER:]SYMBOL[#FOREGROUND][/#BACKGROUND][~TOLERANCE], to a tile, a machine, a species, a feature,
    /// start, exit, cache, access, script:CHARACTER or nothing. For a tile set, COLOUR=TILE says which tile a Wang colour draws. For LDtk, it maps a value or an entity
    #[arg(long = "as", value_name = "SYMBOL=TILE", allow_hyphen_values = true)]
    readings: Vec<String>,
    /// What every other symbol becomes
    #[arg(long, value_name = "TILE")]
    otherwise: Option<String>,
    /// Brings a Tiled map's pictures too, as decoration, and makes a prop of each class of object that is not mapped
    #[arg(long, conflicts_with_all = ["vault", "save_legend"])]
    art: bool,
    /// In a file of several vaults, the one to import
    #[arg(long, value_name = "NAME")]
    vault: Option<String>,
    /// Writes the legend and the --as mappings to this file, for the next import
    #[arg(long, value_name = "FILE")]
    save_legend: Option<PathBuf>,
}

pub fn run(args: &Args, project: Option<&Path>) -> Result<()> {
    if TILE_SET_EXTENSIONS.contains(&files::extension(&args.file).as_str()) {
        return import_tile_set(args);
    }
    if files::extension(&args.file) == "ldtk" {
        return import_ldtk(args);
    }
    let project = if args.art {
        Some(args.output.as_path())
    } else {
        project
    };
    if args.art {
        refuse_unless_project(args, "a map with its art")?;
    }
    let project = open_project(project, Some(&args.output))?;
    let library = &project.library;
    let drawings = read_drawings(&args.file, Limit::Prefab)?;
    let drawings = choose_vault(&drawings, args.vault.as_deref(), &args.file)?;
    let readings = collect_readings(args, library)?;
    let otherwise = match &args.otherwise {
        Some(name) => {
            Some(Meaning::named(name, library).map_err(|error| error.within("--otherwise"))?)
        }
        None => None,
    };
    note_all(by_global_id(args, &readings, drawings));
    if args.art {
        let role = args.role.unwrap_or(Role::Level);
        return project
            .import_with_art(
                &args.file,
                &drawings[0],
                &readings,
                otherwise.as_ref(),
                role,
            )
            .map(report);
    }
    let is_folder = args.output.is_dir();
    if !is_folder {
        check_single_output(args, drawings)?;
    }

    // All are made before any is written, so that an error leaves nothing half done.
    let mut made: Vec<(PathBuf, Asset)> = Vec::new();
    let mut failures = Vec::new();
    let mut taken: BTreeSet<String> = names_in(&args.output)
        .iter()
        .map(|name| name.to_lowercase())
        .collect();
    for drawing in drawings {
        let importer = Importer {
            drawing,
            library,
            readings: &readings,
            otherwise: otherwise.as_ref(),
        };
        let prefab = match importer.prefab(args.role) {
            Ok(prefab) => prefab,
            Err(error) => {
                failures.push(explain_failure(&error, drawing).in_file(&args.file));
                continue;
            }
        };
        print_notes(&importer);
        if drawings.len() == 1 {
            warn_of_unused_readings(args, &importer);
        }
        let path = if is_folder {
            args.output
                .join(take_free_name(&drawing.file_name(&args.file), &mut taken))
        } else {
            args.output.clone()
        };
        made.push((path, prefab.into()));
    }
    if made.is_empty()
        && let Some(error) = failures.first()
    {
        return Err(error.clone());
    }
    for error in failures {
        note(format_args!("warning: a vault is left out: {error}"));
    }
    if let Some(path) = &args.save_legend {
        if made
            .iter()
            .any(|(prefab, _)| is_same_but_for_case(prefab, path))
        {
            let cause = "the legend and a prefab need names that differ in more than case";
            return Err(Error::new(cause).in_file(path));
        }
        check_file_name(path)?;
        let lasting = |reading: &Reading| match reading.symbol.parse() {
            Ok(id) if !drawings[0].aliases.is_empty() => Reading {
                symbol: drawings[0].lasting_name(&SymbolKey::Tile(id)),
                ..reading.clone()
            },
            _ => reading.clone(),
        };
        let legend = ImportLegend {
            readings: readings.iter().map(lasting).collect(),
            ..ImportLegend::default()
        };
        made.push((path.clone(), legend.into()));
    }
    for (path, asset) in &made {
        refuse_unless_same_kind(path, asset.kind())?;
    }
    for (path, asset) in &made {
        note_kept_copy(save_generated(asset, path)?);
    }
    Ok(())
}

/// A note if a legend names Tiled's tiles by ids that move when a tile set before them grows.
fn by_global_id(args: &Args, readings: &[Reading], drawings: &[Drawing]) -> Option<String> {
    let of_legend = &readings[..readings.len() - args.readings.len()];
    let has_ids = of_legend
        .iter()
        .any(|reading| reading.symbol.parse::<u32>().is_ok());
    (has_ids && !drawings[0].aliases.is_empty()).then(|| "the legend goes by global tile ids, which move when a map's tile sets change; --save-legend makes one by tile set and local id".to_owned())
}

fn report(imported: Imported) {
    note_all(imported.notes);
    note(imported.summary);
}

fn refuse_unless_project(args: &Args, what: &str) -> Result<()> {
    if Project::is_at(&args.output) {
        return Ok(());
    }
    let cause = format!(
        "{what} is imported into a project's folder; `undercroft new DIR --blank` makes one"
    );
    Err(Error::new(cause).in_file(&args.output))
}

fn import_ldtk(args: &Args) -> Result<()> {
    let pairs = pairs_for_project(args, "an LDtk project", "VALUE")?;
    let project = Project::open(&args.output)?;
    let mut chosen = Vec::new();
    for (name, tile) in pairs {
        let meaning = Meaning::named(&tile, &project.library)
            .map_err(|error| error.within(format!("--as {name}={tile}")))?;
        chosen.push((name, meaning));
    }
    project.import_ldtk(&args.file, &chosen).map(report)
}

/// The two sides of each `--as`, for `what` is imported into a project as a whole. `left` names the first side.
fn pairs_for_project(args: &Args, what: &str, left: &str) -> Result<Vec<(String, String)>> {
    let for_prefabs = [
        ("--role", args.role.is_some()),
        ("--legend", args.legend.is_some()),
        ("--otherwise", args.otherwise.is_some()),
        ("--vault", args.vault.is_some()),
        ("--save-legend", args.save_legend.is_some()),
    ];
    if let Some((flag, _)) = for_prefabs.iter().find(|(_, is_given)| *is_given) {
        fail!("{flag} is for importing a prefab, and this is {what}");
    }
    let mut chosen = Vec::new();
    for text in &args.readings {
        let Some((colour, tile)) = text.rsplit_once('=') else {
            fail!("--as {text}: write it as {left}=TILE")
        };
        chosen.push((colour.trim().to_owned(), tile.trim().to_owned()));
    }
    refuse_unless_project(args, what)?;
    Ok(chosen)
}

fn import_tile_set(args: &Args) -> Result<()> {
    let chosen = pairs_for_project(args, "a tile set", "COLOUR")?;
    let (palette, notes) = Project::open(&args.output)?.import_tile_set(&args.file, &chosen)?;
    note_all(notes);
    note(format_args!(
        "Made the palette \"{0}\". A preset draws in it with palette: \"{0}\", or --set palette={0}.",
        palette.name
    ));
    Ok(())
}

/// An output that is no folder has to be a `.ron` file, and takes only one drawing.
fn check_single_output(args: &Args, drawings: &[Drawing]) -> Result<()> {
    if files::extension(&args.output) != "ron" {
        fail!(
            "{}: a prefab is written as .ron, or into a folder that exists",
            args.output.display()
        );
    }
    if drawings.len() > 1 {
        let names: Vec<&str> = drawings
            .iter()
            .take(12)
            .map(|drawing| drawing.name.as_str())
            .collect();
        let cause = format!(
            "there are {} vaults ({}); choose one with --vault NAME, or give a folder as -o",
            drawings.len(),
            names.join(", ")
        );
        return Err(Error::new(cause).in_file(&args.file));
    }
    check_file_name(&args.output)
}

/// Adds the vault's name, and the flags that would help.
fn explain_failure(error: &Error, drawing: &Drawing) -> Error {
    let mut cause = error.detail();
    if *error.kind() == ErrorKind::UnmappedSymbols {
        cause.push_str("\nMap each with --as SYMBOL=TILE, or all with --otherwise TILE.");
    }
    if !drawing.name.is_empty() {
        cause = format!("{}: {cause}", drawing.name);
    }
    Error::new(cause)
}

fn print_notes(importer: &Importer<'_>) {
    let name = &importer.drawing.name;
    let named = |remark| {
        if name.is_empty() {
            remark
        } else {
            format!("{name}: {remark}")
        }
    };
    note_all(importer.remarks().into_iter().map(named));
    let letters: Vec<String> = importer
        .letters_mapped_by_glyph()
        .iter()
        .map(|(letter, name)| format!("{letter} is {name}"))
        .collect();
    if !letters.is_empty() {
        note(format_args!(
            "note: by the project's glyphs, {}; --as says otherwise",
            letters.join(", ")
        ));
    }
}

fn warn_of_unused_readings(args: &Args, importer: &Importer<'_>) {
    // The legend's readings come first, so the two lists line up from their ends.
    let texts = args.readings.iter().rev();
    for (text, reading) in texts.zip(importer.readings.iter().rev()) {
        if !importer.has_use_for(reading) {
            note(format_args!("warning: --as {text} matches no cell"));
        }
    }
}
