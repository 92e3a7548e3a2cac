//! `inspect` and `import`: other tools' files.

use std::path::{Path, PathBuf};

use serde_json::{Map, json};

use super::args::open_project;
use super::output::{Output, note};
use crate::content::field::parse_choice;
use crate::content::{Asset, Kind, Library, Meaning, Reading, Rgb, Role};
use crate::error::{Error, Result, fail, unknown};
use crate::formats::drawing::{Drawing, Limit};
use crate::formats::import::Importer;
use crate::formats::map::to_json;
use crate::project::{Opened, files, read_drawings, save_made};

#[derive(clap::Args)]
pub struct InspectArgs {
    /// A REXPaint, Tiled or text file
    file: PathBuf,
    /// Prints JSON
    #[arg(long)]
    json: bool,
    /// In a file of several vaults, the one to list [default: the first]
    #[arg(long, value_name = "NAME")]
    vault: Option<String>,
}

#[derive(clap::Args)]
pub struct Args {
    /// A REXPaint, Tiled or text file
    file: PathBuf,
    /// The prefab to write, as .ron; or a folder, for every vault of the file
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// room, quarter, level or stamp [default: room, or what our own export carries]
    #[arg(long, value_parser = parse_choice::<Role>)]
    role: Option<Role>,
    /// A saved legend: its file, or its name in the project
    #[arg(long, value_name = "FILE")]
    legend: Option<PathBuf>,
    /// Maps a symbol, written [LAYER:]SYMBOL[#FOREGROUND][/#BACKGROUND][~TOLERANCE], to a tile, a machine, a species, a feature,
    /// start, exit, cache, access, script:CHARACTER or nothing
    #[arg(long = "as", value_name = "SYMBOL=TILE", allow_hyphen_values = true)]
    readings: Vec<String>,
    /// What every other symbol becomes
    #[arg(long, value_name = "TILE")]
    otherwise: Option<String>,
    /// In a file of several vaults, the one to import
    #[arg(long, value_name = "NAME")]
    vault: Option<String>,
    /// Writes the legend and the --as mappings to this file, for the next import
    #[arg(long, value_name = "FILE")]
    save_legend: Option<PathBuf>,
}

fn chosen<'a>(
    drawings: &'a [Drawing],
    vault: Option<&String>,
    file: &Path,
) -> Result<&'a [Drawing]> {
    let Some(name) = vault else {
        return Ok(drawings);
    };
    let found = drawings.iter().find(|drawing| drawing.name == *name);
    found
        .map(std::slice::from_ref)
        .ok_or_else(|| unknown("vault", name, drawings.iter().map(|it| &it.name)).in_file(file))
}

pub fn inspect(args: &InspectArgs, out: &mut Output) -> Result<()> {
    let drawings = read_drawings(&args.file, Limit::Map)?;
    let (drawing, names) = (
        &chosen(&drawings, args.vault.as_ref(), &args.file)?[0],
        drawings
            .iter()
            .map(|it| &it.name[..])
            .filter(|it| !it.is_empty()),
    );
    let describe = |objects: bool| {
        let layers = drawing
            .layers
            .iter()
            .filter(|layer| layer.holds_objects() == objects);
        let colours = |layer: &crate::formats::drawing::ImportLayer| -> Map<_, _> {
            layer
                .symbols
                .iter()
                .filter_map(|(it, count, _)| {
                    it.colours
                        .map(|[front, back]| (format!("{}{front}/{back}", it.key), json!(count)))
                })
                .collect()
        };
        layers.map(|layer| json!({"name": layer.name, "colours": colours(layer), "symbols": layer.counts().into_iter().map(|(key, count)| (key.to_string(), count.into())).collect::<Map<_, _>>()})).collect::<Vec<_>>()
    };
    if args.json {
        let (width, height, vaults) = (
            drawing.size.width,
            drawing.size.height,
            names.collect::<Vec<_>>(),
        );
        out.text(to_json(&json!({"width": width, "height": height, "layers": describe(false), "objects": describe(true), "vaults": vaults, "remarks": drawing.remarks}))?);
        return Ok(());
    }
    out.line(format!("{} {}", drawing.name, drawing.size).trim_start());
    for (number, layer) in (1..).zip(&drawing.layers) {
        out.line(format_args!("\n{number}: {}", layer.name));
        let row = |(key, count): (&crate::formats::drawing::SymbolKey, usize)| {
            let colours = layer.colours_of(key);
            let mut words: Vec<String> = colours
                .iter()
                .take(4)
                .map(|([front, back], _)| format!("{front}/{back}"))
                .collect();
            words.extend(
                (colours.len() > 4)
                    .then(|| format!("and {} rarer, which --json lists", colours.len() - 4)),
            );
            [
                format!("  {}", key.title()),
                format!("× {count}"),
                words.join(" "),
            ]
        };
        out.table(
            &layer
                .counts()
                .into_iter()
                .take(1000)
                .map(row)
                .collect::<Vec<_>>(),
        );
    }
    drawing
        .remarks
        .iter()
        .for_each(|remark| out.line(format_args!("\nNote: {remark}.")));
    if drawings.len() > 1 {
        out.line(format_args!(
            "\nThe file has {} vaults: {}",
            drawings.len(),
            names.collect::<Vec<_>>().join(", ")
        ));
    }
    Ok(())
}

/// Reads `[LAYER:]SYMBOL[#FOREGROUND][/#BACKGROUND][~TOLERANCE]=TILE`. The symbol may itself be `=`, `:`, `/` or `#`.
fn reading(text: &str, library: &Library) -> Result<Reading> {
    let Some((key, name)) = text.rsplit_once('=').filter(|(key, _)| !key.is_empty()) else {
        fail!("write it as SYMBOL=TILE")
    };
    let layered = key
        .split_once(':')
        .and_then(|(layer, rest)| Some((Some(layer.parse().ok()?), rest)))
        .filter(|(_, rest)| !rest.is_empty());
    let (layer, symbol) = layered.unwrap_or((None, key));
    let tolerant = symbol
        .rsplit_once('~')
        .and_then(|(rest, number)| Some((rest, Some(number.parse::<u8>().ok()?.into()))));
    let (mut symbol, tolerance) = tolerant.unwrap_or((symbol, None));
    let mut colour = |mark: &str| {
        let (rest, digits) = symbol.rsplit_once(mark)?;
        digits.parse::<Rgb>().ok().inspect(|_| symbol = rest)
    };
    let (background, foreground) = (colour("/#"), colour("#"));
    Ok(Reading {
        layer,
        symbol: symbol.to_owned(),
        foreground,
        background,
        tolerance,
        becomes: Meaning::named(name, library)?,
    })
}

fn read_legend(path: &Path, library: &Library) -> Result<Vec<Reading>> {
    let named = crate::content::Id::new(Kind::ImportLegend, path.to_string_lossy());
    match if library.contains(&named) && !path.is_file() {
        Opened::Asset(named.clone(), library.asset(&named)?.clone())
    } else {
        Opened::read(path, library)?
    } {
        Opened::Asset(_, Asset::ImportLegend(legend)) => Ok(legend.readings.clone()),
        _ => Err(Error::new(
            "this is not a legend; --save-legend and the editor's import dialog write those",
        )
        .in_file(path)),
    }
}

pub fn run(args: &Args, project: Option<&Path>) -> Result<()> {
    let (library, drawings) = (
        open_project(project, Some(&args.output))?.library,
        read_drawings(&args.file, Limit::Prefab)?,
    );
    let drawings = chosen(&drawings, args.vault.as_ref(), &args.file)?;
    let mut readings = args
        .legend
        .as_ref()
        .map_or(Ok(Vec::new()), |legend| read_legend(legend, &library))?;
    for text in &args.readings {
        readings
            .push(reading(text, &library).map_err(|error| error.within(format!("--as {text}")))?);
    }
    let otherwise = args
        .otherwise
        .as_ref()
        .map(|name| Meaning::named(name, &library))
        .transpose()
        .map_err(|error| error.within("--otherwise"))?;
    let is_folder = args.output.is_dir();
    if !is_folder && files::extension(&args.output) != "ron" {
        fail!(
            "{}: a prefab is written as .ron, or into a folder that exists",
            args.output.display()
        );
    }
    if !is_folder && drawings.len() > 1 {
        let names: Vec<&str> = drawings.iter().take(12).map(|it| &it.name[..]).collect();
        let cause = format!(
            "there are {} vaults ({}); choose one with --vault NAME, or give a folder as -o",
            drawings.len(),
            names.join(", ")
        );
        return Err(Error::new(cause).in_file(&args.file));
    }
    // All are made before any is written, so that an error leaves nothing half done.
    let mut made: Vec<(PathBuf, Asset)> = Vec::new();
    for drawing in drawings {
        let importer = Importer {
            drawing,
            library: &library,
            readings: &readings,
            otherwise: otherwise.as_ref(),
        };
        let explain = |error: Error| {
            let hint = if error.detail().contains("these symbols") {
                "\nMap each with --as SYMBOL=TILE, or all with --otherwise TILE."
            } else {
                ""
            };
            Error::new(format!(
                "{}{}{hint}",
                if drawing.name.is_empty() {
                    String::new()
                } else {
                    format!("{}: ", drawing.name)
                },
                error.detail()
            ))
            .in_file(&args.file)
        };
        let prefab = importer.prefab(args.role).map_err(explain)?;
        importer
            .remarks()
            .iter()
            .for_each(|remark| note(format_args!("note: {remark}")));
        let letters: Vec<String> = importer
            .letters_taken_as_ours()
            .iter()
            .map(|(letter, name)| format!("{letter} is {name}"))
            .collect();
        letters.first().inspect(|_| {
            note(format_args!(
                "note: by the project's glyphs, {}; --as says otherwise",
                letters.join(", ")
            ))
        });
        for (text, _) in args
            .readings
            .iter()
            .rev()
            .zip(readings.iter().rev())
            .filter(|(_, it)| drawings.len() == 1 && !importer.has_use_for(it))
        {
            note(format_args!("warning: --as {text} matches no cell"));
        }
        let in_folder = |name: &str| args.output.join(format!("{name}.ron"));
        let is_taken = |name: &str| {
            in_folder(name).exists() || made.iter().any(|(path, _)| *path == in_folder(name))
        };
        let name = crate::content::unused_name(&drawing.file_name(&args.file), is_taken);
        made.push((
            if is_folder {
                in_folder(&name)
            } else {
                args.output.clone()
            },
            prefab.into(),
        ));
    }
    made.extend(args.save_legend.clone().map(|path| {
        (
            path,
            crate::content::ImportLegend {
                readings,
                ..<_>::default()
            }
            .into(),
        )
    }));
    made.iter()
        .try_for_each(|(path, asset)| save_made(asset, path).map(super::output::note_kept_copy))
}
