//! Decides what each symbol of a drawing becomes.

use super::Importer;
use crate::content::{
    ACCESS, Feature, Layer, Library, Machine, Meaning, Placement, Reading, Ref, Species, Tile,
};
use crate::error::{Result, unknown};
use crate::formats::drawing::{Drawing, Symbol, SymbolKey};
use crate::formats::drawn::DrawnObject;
use crate::formats::round_trip;

/// How well a reading fits a symbol that it matches. The greater fits better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// How many conditions the reading sets.
    conditions: usize,
    /// Zero for exact colours, and less for those that are further off.
    closeness: i32,
}

impl Reading {
    pub(super) fn matches(&self, drawing: &Drawing, layer: usize, symbol: &Symbol) -> bool {
        self.fit(drawing, layer, symbol).is_some()
    }

    /// `None` unless the symbol meets every condition.
    fn fit(&self, drawing: &Drawing, layer: usize, symbol: &Symbol) -> Option<Fit> {
        let mut fit = Fit::default();
        if !self.symbol.is_empty() {
            if !self.names_key(&symbol.key) && self.symbol != drawing.lasting_name(&symbol.key) {
                return None;
            }
            fit.conditions += 1;
        }
        if let Some(wanted) = self.layer {
            if wanted as usize != layer + 1 {
                return None;
            }
            fit.conditions += 1;
        }
        let foreground = symbol.colours.map(|[foreground, _]| foreground);
        let background = symbol.colours.map(|[_, background]| background);
        for (wanted, found) in [(self.foreground, foreground), (self.background, background)] {
            let Some(wanted) = wanted else {
                continue;
            };
            let distance = found.map_or(i32::MAX, |found| found.distance(wanted));
            if distance > self.tolerance.unwrap_or(0) {
                return None;
            }
            fit.conditions += 1;
            fit.closeness -= distance;
        }
        Some(fit)
    }

    fn names_key(&self, key: &SymbolKey) -> bool {
        // REXPaint's glyphs go by number or by character, and 0 and 32 are both blank.
        let names_character = matches!(key, SymbolKey::Glyph(_))
            && self.symbol.parse::<u32>().is_err()
            && key.character().map(String::from).as_ref() == Some(&self.symbol);
        names_character || self.symbol == key.to_string()
    }
}

impl Meaning {
    /// What a name on the command line stands for: a tile, a machine, a species, a feature, or one
    /// of a few words.
    pub fn named(name: &str, library: &Library) -> Result<Self> {
        let known = named_meanings(library);
        if let Some((_, meaning)) = known.iter().find(|(known, _)| *known == name) {
            return Ok(meaning.clone());
        }
        if let Ok(glyph) = name.parse::<char>()
            && let Some(terrain) = terrain_with_glyph(library, glyph)
        {
            return Ok(terrain);
        }
        if let Some(letter) = name.strip_prefix("script:")
            && let Ok(letter) = letter.parse::<char>()
        {
            return Ok(Self::Script(letter));
        }
        Err(unknown("tile", name, known.iter().map(|(name, _)| name)))
    }
}

/// Every meaning that has a name. Of two with the same name, the first counts.
fn named_meanings(library: &Library) -> Vec<(&str, Meaning)> {
    let mut known = Vec::new();
    for (name, _) in library.all::<Tile>() {
        known.push((name, Meaning::Terrain(Ref::to(name))));
    }
    for (name, _) in library.all::<Machine>() {
        known.push((name, Meaning::Machine(Ref::to(name))));
    }
    for (name, _) in library.all::<Species>() {
        known.push((name, Meaning::Reference(Placement::Creature(Ref::to(name)))));
    }
    for (name, _) in library.all::<Feature>() {
        known.push((name, Meaning::Reference(Placement::Feature(Ref::to(name)))));
    }
    known.extend([
        ("nothing", Meaning::Nothing),
        ("start", Meaning::Reference(Placement::Start)),
        ("exit", Meaning::Reference(Placement::Exit)),
        ("cache", Meaning::Reference(Placement::Cache)),
        ("access", Meaning::Script(ACCESS)),
    ]);
    known
}

fn terrain_with_glyph(library: &Library, glyph: char) -> Option<Meaning> {
    let (name, _) = library
        .all::<Tile>()
        .find(|(_, tile)| tile.glyph == glyph)?;
    Some(Meaning::Terrain(Ref::to(name)))
}

fn machine_with_glyph(library: &Library, glyph: char) -> Option<Meaning> {
    let (name, _) = library.machine_with_glyph(glyph)?;
    Some(Meaning::Machine(Ref::to(name)))
}

impl Importer<'_> {
    /// What a symbol on a layer becomes, if anything says.
    pub fn meaning(&self, layer: usize, symbol: &Symbol) -> Option<Meaning> {
        if let Some(meaning) = self.stated_meaning(layer, symbol) {
            return Some(meaning);
        }
        self.otherwise
            .filter(|_| !matches!(symbol.key, SymbolKey::Object(_)))
            .cloned()
    }

    /// The same, but for `otherwise`.
    pub(super) fn stated_meaning(&self, layer: usize, symbol: &Symbol) -> Option<Meaning> {
        let is_hidden = self
            .drawing
            .layers
            .get(layer)
            .is_some_and(|layer| layer.is_hidden);
        let readings = self
            .readings
            .iter()
            .filter(|reading| !is_hidden || reading.layer.is_some());
        let fitting = readings
            .filter_map(|reading| Some((reading.fit(self.drawing, layer, symbol)?, reading)));
        match fitting.max_by_key(|(fit, _)| *fit) {
            Some((_, reading)) => Some(reading.becomes.clone()),
            None if is_hidden => Some(Meaning::Nothing),
            None => self.own_meaning(symbol),
        }
    }

    pub(super) fn meaning_of_object(&self, object: &DrawnObject) -> Option<Meaning> {
        let symbol = SymbolKey::Object(object.class.clone()).into();
        self.meaning(self.drawing.layers.len().saturating_sub(1), &symbol)
    }

    /// What the file says that a symbol is, or what the project already uses its character or its name for.
    pub(super) fn own_meaning(&self, symbol: &Symbol) -> Option<Meaning> {
        if let Some(meanings) = self.drawing.meanings.get(&symbol.key) {
            let is_in_project = |meaning: &&Meaning| match meaning {
                Meaning::Reference(Placement::Table(table)) => self.library.get(table).is_ok(),
                _ => self.glyph_of(meaning).is_ok(),
            };
            return meanings.iter().find(is_in_project).cloned();
        }
        if let SymbolKey::Object(class) = &symbol.key {
            return Meaning::named(class, self.library)
                .ok()
                .filter(|_| self.drawing.objects_are_named);
        }
        let character = symbol.key.character()?;
        if character == Layer::BLANK {
            return None;
        }
        match symbol.colours.map(|[_, background]| background) {
            Some(round_trip::SCRIPT_BACKGROUND) => Some(Meaning::Script(character)),
            Some(round_trip::MACHINE_BACKGROUND) => machine_with_glyph(self.library, character),
            _ => terrain_with_glyph(self.library, character)
                .or_else(|| machine_with_glyph(self.library, character))
                .or((character == ACCESS).then_some(Meaning::Script(ACCESS))),
        }
    }

    /// Fails if the meaning names a tile or a machine that the project lacks.
    pub(super) fn glyph_of(&self, meaning: &Meaning) -> Result<char> {
        Ok(match meaning {
            Meaning::Terrain(tile) => self.library.get(tile)?.glyph,
            Meaning::Machine(machine) => self.library.get(machine)?.glyph,
            Meaning::Script(letter) => *letter,
            Meaning::Nothing | Meaning::Reference(_) => Layer::BLANK,
        })
    }
}
