//! `undercroft inspect`: lists the size, layers and symbols of another tool's file.

use std::path::{Path, PathBuf};
use std::slice;

use serde_json::{Map, Value, json};

use super::output::Output;
use crate::error::{Result, unknown};
use crate::formats::drawing::{Drawing, ImportLayer, Limit, SymbolKey, UsedSymbol};
use crate::formats::json;
use crate::project::read_drawings;

/// How many of a layer's symbols the table shows.
const MAX_SYMBOLS: usize = 1000;
/// How many of a symbol's pairs of colours the table shows.
const MAX_COLOURS: usize = 4;

#[derive(clap::Args)]
pub struct Args {
    /// A REXPaint, Tiled or text file
    file: PathBuf,
    /// Prints JSON
    #[arg(long)]
    json: bool,
    /// In a file of several vaults, the one to list [default: the first]
    #[arg(long, value_name = "NAME")]
    vault: Option<String>,
}

pub fn run(args: &Args, out: &mut Output) -> Result<()> {
    let drawings = read_drawings(&args.file, Limit::Map)?;
    let drawing = &choose_vault(&drawings, args.vault.as_deref(), &args.file)?[0];
    let vaults: Vec<&str> = drawings
        .iter()
        .map(|drawing| drawing.name.as_str())
        .filter(|name| !name.is_empty())
        .collect();
    if args.json {
        out.text(json::write(&drawing_json(drawing, &vaults))?);
        return Ok(());
    }
    print_drawing(drawing, out);
    if drawings.len() > 1 {
        out.line(format_args!(
            "\nThe file has {} vaults: {}",
            drawings.len(),
            vaults.join(", ")
        ));
    }
    Ok(())
}

/// The drawing that `--vault` names, or with no name all of them.
pub fn choose_vault<'a>(
    drawings: &'a [Drawing],
    vault: Option<&str>,
    file: &Path,
) -> Result<&'a [Drawing]> {
    let Some(name) = vault else {
        return Ok(drawings);
    };
    match drawings.iter().find(|drawing| drawing.name == name) {
        Some(drawing) => Ok(slice::from_ref(drawing)),
        None => {
            let names = drawings.iter().map(|drawing| &drawing.name);
            Err(unknown("vault", name, names).in_file(file))
        }
    }
}

fn drawing_json(drawing: &Drawing, vaults: &[&str]) -> Value {
    let mut layers = Vec::new();
    let mut objects = Vec::new();
    for layer in &drawing.layers {
        if layer.holds_objects() {
            objects.push(layer_json(layer));
        } else {
            layers.push(layer_json(layer));
        }
    }
    json!({
        "width": drawing.size.width,
        "height": drawing.size.height,
        "layers": layers,
        "objects": objects,
        "vaults": vaults,
        "remarks": drawing.remarks,
    })
}

fn layer_json(layer: &ImportLayer) -> Value {
    let mut colours = Map::new();
    for UsedSymbol { symbol, count, .. } in &layer.symbols {
        if let Some([front, back]) = symbol.colours {
            colours.insert(format!("{}{front}/{back}", symbol.key), json!(count));
        }
    }
    let mut symbols = Map::new();
    for (key, count) in layer.counts() {
        symbols.insert(key.to_string(), json!(count));
    }
    json!({"name": layer.name, "colours": colours, "symbols": symbols})
}

fn print_drawing(drawing: &Drawing, out: &mut Output) {
    out.line(format!("{} {}", drawing.name, drawing.size).trim_start());
    for (number, layer) in (1..).zip(&drawing.layers) {
        out.line(format_args!("\n{number}: {}", layer.name));
        let rows: Vec<_> = layer
            .counts()
            .into_iter()
            .take(MAX_SYMBOLS)
            .map(|(key, count)| symbol_row(layer, key, count))
            .collect();
        out.table(&rows);
    }
    for remark in &drawing.remarks {
        out.line(format_args!("\nNote: {remark}."));
    }
}

fn symbol_row(layer: &ImportLayer, key: &SymbolKey, count: usize) -> [String; 3] {
    let colours = layer.colours_of(key);
    let mut words: Vec<String> = colours
        .iter()
        .take(MAX_COLOURS)
        .map(|([front, back], _)| format!("{front}/{back}"))
        .collect();
    if colours.len() > MAX_COLOURS {
        let rarer = colours.len() - MAX_COLOURS;
        words.push(format!("and {rarer} rarer, which --json lists"));
    }
    [
        format!("  {}", key.title()),
        format!("× {count}"),
        words.join(" "),
    ]
}
