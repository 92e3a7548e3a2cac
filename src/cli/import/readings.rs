//! What `--legend` and `--as` say that symbols become.

use std::path::Path;
use std::str::FromStr;

use super::Args;
use crate::content::{Asset, Id, Kind, Library, Meaning, Reading, Rgb};
use crate::error::{Error, Result, fail};
use crate::project::Opened;

/// The readings of `--legend`, and then those of `--as`.
pub(super) fn collect_readings(args: &Args, library: &Library) -> Result<Vec<Reading>> {
    let mut readings = match &args.legend {
        Some(legend) => read_legend(legend, library)?,
        None => Vec::new(),
    };
    for text in &args.readings {
        let reading =
            parse_reading(text, library).map_err(|error| error.within(format!("--as {text}")))?;
        readings.push(reading);
    }
    Ok(readings)
}

/// `path` is a file, or else the name of a legend in the project.
fn read_legend(path: &Path, library: &Library) -> Result<Vec<Reading>> {
    let id = Id::new(Kind::ImportLegend, path.to_string_lossy());
    let is_bare_name = path.extension().is_none() && path.components().count() == 1;
    let opened = if (is_bare_name || library.contains(&id)) && !path.is_file() {
        let asset = library.asset(&id)?.clone();
        Opened::Asset(id, asset)
    } else {
        Opened::read(path, library)?
    };
    let Opened::Asset(_, Asset::ImportLegend(legend)) = opened else {
        let cause =
            "this is not a legend; --save-legend and the editor's import dialog write those";
        return Err(Error::new(cause).in_file(path));
    };
    Ok(legend.readings.clone())
}

/// Reads `[LAYER:]SYMBOL[#FOREGROUND][/#BACKGROUND][~TOLERANCE]=TILE`.
/// The symbol may itself be `=`, `:`, `/` or `#`, so a part is split off only if it parses.
fn parse_reading(text: &str, library: &Library) -> Result<Reading> {
    let Some((key, name)) = text.rsplit_once('=').filter(|(key, _)| !key.is_empty()) else {
        fail!("write it as SYMBOL=TILE")
    };
    let (layer, rest) = split_layer(key);
    let (rest, tolerance) = split_suffix::<u8>(rest, "~");
    let (rest, background) = split_suffix::<Rgb>(rest, "/#");
    let (symbol, foreground) = split_suffix::<Rgb>(rest, "#");
    Ok(Reading {
        layer,
        symbol: symbol.to_owned(),
        foreground,
        background,
        tolerance: tolerance.map(i32::from),
        becomes: Meaning::named(name, library)?,
    })
}

fn split_layer(text: &str) -> (Option<i32>, &str) {
    if let Some((layer, rest)) = text.split_once(':')
        && let Ok(layer) = layer.parse()
        && !rest.is_empty()
    {
        (Some(layer), rest)
    } else {
        (None, text)
    }
}

/// Splits off what follows the last `mark`, if that is a `T`.
fn split_suffix<'a, T: FromStr>(text: &'a str, mark: &str) -> (&'a str, Option<T>) {
    if let Some((rest, suffix)) = text.rsplit_once(mark)
        && let Ok(value) = suffix.parse()
    {
        (rest, Some(value))
    } else {
        (text, None)
    }
}
