//! Turns a drawing into a prefab, by a legend and by the glyphs that the project already has.

mod decoration;
mod draft;
mod edits;
mod host;
mod meaning;
mod objects;
mod rolls;
mod values;
mod with_art;

use std::collections::{BTreeMap, BTreeSet};

pub use decoration::{KnownSheet, decoration};
pub use host::Host;
pub use objects::Placer;
pub use with_art::{add_level, import_with_art};

use super::drawing::{Drawing, SymbolKey};
use crate::content::{Library, Meaning, Prefab, Reading, Reference, Role};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::Pos;

/// How many unmapped symbols an error lists.
const MOST_LISTED: usize = 12;

/// A drawing, and all that can say what its symbols become.
#[derive(Clone, Copy)]
pub struct Importer<'a> {
    pub drawing: &'a Drawing,
    pub library: &'a Library,
    pub readings: &'a [Reading],
    /// What a symbol becomes that nothing else maps. Objects are not covered.
    pub otherwise: Option<&'a Meaning>,
}

/// A symbol of one layer that nothing maps, in all its colours.
struct Unmapped<'a> {
    layer: usize,
    key: &'a SymbolKey,
    count: usize,
    first_cell: Pos,
    /// Its layer holds objects, which may be left out.
    is_object: bool,
}

impl Importer<'_> {
    /// The prefab, if every symbol is mapped. With no role given, it has the one that the file
    /// carries, or is a Room.
    pub fn prefab(&self, role: Option<Role>) -> Result<Prefab> {
        let (prefab, _) = self.draft_with_remarks(role)?;
        let mut unmapped = self.unmapped();
        unmapped.retain(|symbol| !symbol.is_object);
        if unmapped.is_empty() {
            return Ok(prefab);
        }
        let mut lines = Vec::new();
        for symbol in unmapped.iter().take(MOST_LISTED) {
            lines.push(format!(
                "layer {}: {} × {}, first at {}",
                symbol.layer + 1,
                symbol.key.title(),
                symbol.count,
                symbol.first_cell
            ));
        }
        if unmapped.len() > MOST_LISTED {
            lines.push(format!("and {} more", unmapped.len() - MOST_LISTED));
        }
        let cause = format!(
            "nothing says what these symbols are:\n  {}",
            lines.join("\n  ")
        );
        Err(Error::of_kind(ErrorKind::UnmappedSymbols, cause))
    }

    /// What the designer should be told along with the prefab.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = self.drawing.remarks.clone();
        remarks.extend(
            self.draft_with_remarks(None)
                .into_iter()
                .flat_map(|(_, remarks)| remarks),
        );
        for symbol in self.unmapped() {
            if symbol.is_object {
                remarks.push(format!(
                    "{} is not mapped, and is left out: {} of them",
                    symbol.key.title(),
                    symbol.count
                ));
            }
        }
        if let Some(details) = &self.drawing.details {
            let markers = marker_notes(details);
            if !markers.is_empty() {
                remarks.push(format!(
                    "these are only marked, and place nothing; a plane or a world sets its own down afresh: {}",
                    markers.join(", ")
                ));
            }
        }
        remarks
    }

    /// The letters that the project's glyphs alone have mapped, each with its tile or machine.
    /// Elsewhere they are often monsters.
    #[cfg(feature = "cli")]
    pub fn letters_mapped_by_glyph(&self) -> BTreeSet<(char, String)> {
        let mut letters = BTreeSet::new();
        // Only our own exports carry references.
        if let Some(details) = &self.drawing.details
            && !details.refs.is_empty()
        {
            return letters;
        }
        for (layer, symbol) in self.symbols() {
            let Some(letter) = symbol.key.character() else {
                continue;
            };
            let has_reading = self
                .readings
                .iter()
                .any(|reading| reading.matches(self.drawing, layer, symbol));
            if has_reading
                || !letter.is_alphabetic()
                || self.drawing.meanings.contains_key(&symbol.key)
            {
                continue;
            }
            let name = match self.own_meaning(symbol) {
                Some(Meaning::Terrain(tile)) => tile.to_string(),
                Some(Meaning::Machine(machine)) => machine.to_string(),
                _ => continue,
            };
            letters.insert((letter, name));
        }
        letters
    }

    /// Whether any cell is one that a reading is for.
    #[cfg(feature = "cli")]
    pub fn has_use_for(&self, reading: &Reading) -> bool {
        self.symbols()
            .any(|(layer, symbol)| reading.matches(self.drawing, layer, symbol))
    }

    /// Every symbol, with the index of its layer.
    #[cfg(feature = "cli")]
    fn symbols(&self) -> impl Iterator<Item = (usize, &super::drawing::Symbol)> {
        let layers = self.drawing.layers.iter().enumerate();
        layers
            .flat_map(|(index, layer)| layer.symbols.iter().map(move |used| (index, &used.symbol)))
    }

    /// In order of layer, and then of key.
    fn unmapped(&self) -> Vec<Unmapped<'_>> {
        let mut unmapped = BTreeMap::new();
        for (index, layer) in self.drawing.layers.iter().enumerate() {
            for used in &layer.symbols {
                if self.meaning(index, &used.symbol).is_some() {
                    continue;
                }
                let key = &used.symbol.key;
                let entry = unmapped.entry((index, key)).or_insert(Unmapped {
                    layer: index,
                    key,
                    count: 0,
                    first_cell: used.first_cell,
                    is_object: layer.holds_objects(),
                });
                entry.count += used.count;
            }
        }
        unmapped.into_values().collect()
    }
}

/// The notes of the references that have nothing but notes, sorted and each given once.
fn marker_notes(prefab: &Prefab) -> Vec<&str> {
    let mut notes = BTreeSet::new();
    for reference in prefab.refs.values() {
        let only_notes = Reference {
            notes: reference.notes.clone(),
            ..Reference::default()
        };
        if *reference == only_notes && !reference.notes.is_empty() {
            notes.insert(reference.notes.as_str());
        }
    }
    notes.into_iter().collect()
}
