//! Turns a drawing into a prefab, by a legend and by the glyphs that the project already has.

use super::drawing::{Drawing, Symbol, SymbolKey};
use super::xp;
use crate::content::{
    ACCESS, FLOOR, Feature, Layer, Library, Machine, Meaning, Placement, Prefab, Reading, Ref,
    Reference, Rgb, Role, Species, Tile, WALL_GLYPH,
};
use crate::error::{Error, Result, unknown};
use crate::grid::Pos;
use std::collections::BTreeSet;

/// How many unmapped symbols an error lists.
const LISTED: usize = 12;

pub struct Importer<'a> {
    pub drawing: &'a Drawing,
    pub library: &'a Library,
    pub readings: &'a [Reading],
    /// What a symbol becomes that nothing else maps. Objects are not covered.
    pub otherwise: Option<&'a Meaning>,
}

impl Reading {
    /// If a symbol meets all that it asks: how much that is, and how near the colours are.
    fn matches(&self, layer: usize, Symbol { key, colours }: &Symbol) -> Option<(usize, i32)> {
        // REXPaint's glyphs go by number or by character, and 0 and 32 are both blank.
        let is_typed = matches!(key, SymbolKey::Glyph(_))
            && self.symbol.parse::<u32>().is_err()
            && key.character().map(String::from).as_ref() == Some(&self.symbol);
        let away = |wanted: Option<Rgb>, which: usize| {
            wanted.map(|wanted| colours.map_or(i32::MAX, |it| it[which].distance(wanted)))
        };
        let (away, tolerance) = (
            [away(self.foreground, 0), away(self.background, 1)],
            self.tolerance.unwrap_or(0),
        );
        let tests = [
            (!self.symbol.is_empty()).then(|| is_typed || self.symbol == key.to_string()),
            away[0].map(|away| away <= tolerance),
            away[1].map(|away| away <= tolerance),
            self.layer.map(|wanted| wanted as usize == layer + 1),
        ];
        let asked = tests
            .into_iter()
            .flatten()
            .try_fold(0, |asked, met| met.then_some(asked + 1))?;
        Some((asked, -away.into_iter().flatten().sum::<i32>()))
    }
}

impl Meaning {
    /// What a name on the command line stands for: a tile, a machine, a species, a feature, or one of a few words.
    pub fn named(name: &str, library: &Library) -> Result<Self> {
        let words = [
            ("nothing", Self::Nothing),
            ("start", Self::Reference(Placement::Start)),
            ("exit", Self::Reference(Placement::Exit)),
            ("cache", Self::Reference(Placement::Cache)),
            ("access", Self::Script(ACCESS)),
        ];
        let known = (library
            .all::<Tile>()
            .map(|(name, _)| (name, Self::Terrain(Ref::to(name)))))
        .chain(
            library
                .all::<Machine>()
                .map(|(name, _)| (name, Self::Machine(Ref::to(name)))),
        )
        .chain(
            library
                .all::<Species>()
                .map(|(name, _)| (name, Self::Reference(Placement::Creature(Ref::to(name))))),
        )
        .chain(
            library
                .all::<Feature>()
                .map(|(name, _)| (name, Self::Reference(Placement::Feature(Ref::to(name))))),
        );
        let known: Vec<(&str, Self)> = known.chain(words).collect();
        let by_glyph = || {
            library
                .all::<Tile>()
                .find(|(_, tile)| name.parse() == Ok(tile.glyph))
                .map(|(name, _)| Self::Terrain(Ref::to(name)))
        };
        let letter = || name.strip_prefix("script:")?.parse().ok().map(Self::Script);
        let found = known
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, meaning)| meaning.clone());
        found
            .or_else(by_glyph)
            .or_else(letter)
            .ok_or_else(|| unknown("tile", name, known.iter().map(|(name, _)| name)))
    }
}

impl Importer<'_> {
    /// What a symbol on a layer becomes, if anything says.
    pub fn meaning(&self, layer: usize, symbol: &Symbol) -> Option<Meaning> {
        let readings = self
            .readings
            .iter()
            .filter_map(|reading| Some((reading.matches(layer, symbol)?, reading)));
        let read = readings
            .max_by_key(|(asked, _)| *asked)
            .map(|(_, reading)| reading.becomes.clone());
        let otherwise = self
            .otherwise
            .filter(|_| !matches!(symbol.key, SymbolKey::Object(_)));
        read.or_else(|| self.own_meaning(symbol))
            .or(otherwise.cloned())
    }

    /// What the file says that a symbol is, or what the project already uses its character for.
    fn own_meaning(&self, symbol: &Symbol) -> Option<Meaning> {
        let is_known = |meaning: &&Meaning| self.glyph_of(meaning).is_ok();
        if let Some(meaning) = self.drawing.meanings.get(&symbol.key) {
            return Some(meaning).filter(is_known).cloned();
        }
        let character = symbol
            .key
            .character()
            .filter(|character| *character != Layer::BLANK)?;
        let tile = || {
            self.library
                .all::<Tile>()
                .find(|(_, tile)| tile.glyph == character)
                .map(|(name, _)| Meaning::Terrain(Ref::to(name)))
        };
        let machine = || {
            self.library
                .machine_with_glyph(character)
                .map(|(name, _)| Meaning::Machine(Ref::to(name)))
        };
        match symbol.colours.map(|colours| colours[1]) {
            Some(xp::SCRIPT_BACKGROUND) => Some(Meaning::Script(character)),
            Some(xp::MACHINE_BACKGROUND) => machine(),
            _ => tile()
                .or_else(machine)
                .or((character == ACCESS).then_some(Meaning::Script(ACCESS))),
        }
    }

    fn glyph_of(&self, meaning: &Meaning) -> Result<char> {
        Ok(match meaning {
            Meaning::Terrain(tile) => self.library.get(tile)?.glyph,
            Meaning::Machine(machine) => self.library.get(machine)?.glyph,
            Meaning::Script(letter) => *letter,
            Meaning::Nothing | Meaning::Reference(_) => Layer::BLANK,
        })
    }

    /// The signs that nothing maps, each with its layer, its count and its first cell. Objects are listed apart.
    fn unmapped(&self, objects: bool) -> Vec<(usize, &SymbolKey, usize, Pos)> {
        let mut signs: std::collections::BTreeMap<(usize, &SymbolKey), (usize, Pos)> =
            <_>::default();
        for (index, layer) in self
            .drawing
            .layers
            .iter()
            .enumerate()
            .filter(|(_, layer)| layer.holds_objects() == objects)
        {
            for (symbol, count, first) in layer
                .symbols
                .iter()
                .filter(|(symbol, ..)| self.meaning(index, symbol).is_none())
            {
                signs.entry((index, &symbol.key)).or_insert((0, *first)).0 += count;
            }
        }
        signs
            .into_iter()
            .map(|((layer, key), (count, first))| (layer, key, count, first))
            .collect()
    }

    /// What the designer should be told along with the prefab.
    pub fn remarks(&self) -> Vec<String> {
        let left_out = self.unmapped(true).into_iter().map(|(_, key, count, _)| {
            format!(
                "{} is not mapped, and is left out: {count} of them",
                key.title()
            )
        });
        let references = self
            .drawing
            .details
            .iter()
            .flat_map(|details| details.refs.values());
        let markers: BTreeSet<&str> = references
            .filter(|it| {
                **it == Reference {
                    notes: it.notes.clone(),
                    ..Reference::default()
                } && !it.notes.is_empty()
            })
            .map(|it| &it.notes[..])
            .collect();
        let markers = markers.first().map(|_| {
            format!(
                "these are only marked, and place nothing; a plane or a world sets its own down afresh: {}",
                Vec::from_iter(markers.iter().copied()).join(", ")
            )
        });
        self.drawing
            .remarks
            .iter()
            .cloned()
            .chain(left_out)
            .chain(markers)
            .collect()
    }

    /// The letters that the project's glyphs alone have mapped, each with its tile or machine. Elsewhere they are often monsters.
    pub fn letters_taken_as_ours(&self) -> BTreeSet<(char, String)> {
        let is_foreign = self
            .drawing
            .details
            .as_ref()
            .is_none_or(|details| details.refs.is_empty());
        let own = self.symbols().filter(|&(layer, symbol)| {
            is_foreign
                && self
                    .readings
                    .iter()
                    .all(|it| it.matches(layer, symbol).is_none())
        });
        let named = |(_, symbol): (usize, &Symbol)| match (
            symbol.key.character().filter(|it| it.is_alphabetic())?,
            self.own_meaning(symbol)?,
        ) {
            (letter, Meaning::Terrain(tile)) => Some((letter, tile.to_string())),
            (letter, Meaning::Machine(machine)) => Some((letter, machine.to_string())),
            _ => None,
        };
        own.filter_map(named).collect()
    }

    /// Whether any cell is one that a reading is for.
    pub fn has_use_for(&self, reading: &Reading) -> bool {
        self.symbols()
            .any(|(layer, symbol)| reading.matches(layer, symbol).is_some())
    }

    fn symbols(&self) -> impl Iterator<Item = (usize, &Symbol)> {
        self.drawing
            .layers
            .iter()
            .enumerate()
            .flat_map(|(index, layer)| {
                layer
                    .symbols
                    .iter()
                    .map(move |(symbol, ..)| (index, symbol))
            })
    }

    /// The prefab, if every symbol is mapped. With no role given, it has the one that the file carries, or is a Room.
    pub fn prefab(&self, role: Option<Role>) -> Result<Prefab> {
        let (prefab, unmapped) = (self.draft(role)?, self.unmapped(false));
        let describe = |&(layer, key, count, first): &(usize, &SymbolKey, usize, Pos)| {
            format!(
                "\n  layer {}: {} × {count}, first at {first}",
                layer + 1,
                key.title()
            )
        };
        let more = if unmapped.len() > LISTED {
            format!("\n  and {} more", unmapped.len() - LISTED)
        } else {
            String::new()
        };
        match unmapped
            .iter()
            .take(LISTED)
            .map(describe)
            .collect::<String>()
        {
            list if list.is_empty() => Ok(prefab),
            list => Err(Error::new(format!(
                "nothing says what these symbols are:{list}{more}"
            ))),
        }
    }

    /// The prefab as far as its symbols are mapped.
    pub fn draft(&self, role: Option<Role>) -> Result<Prefab> {
        let Drawing {
            size,
            layers,
            details,
            ..
        } = self.drawing;
        super::drawing::Limit::Prefab.admit(*size)?;
        let (details, blank) = (
            details.clone().unwrap_or_default(),
            Layer::filled(*size, Layer::BLANK),
        );
        let mut prefab = Prefab {
            role: role.unwrap_or(details.role),
            terrain: blank.clone(),
            machines: blank.clone(),
            script: blank,
            ..details
        };
        let (floor, mut drawn) = (
            self.library.get::<Tile>(&Ref::to(FLOOR))?.glyph,
            crate::grid::BitGrid::new(*size),
        );
        let meanings = |(index, layer): (usize, &super::drawing::ImportLayer)| {
            layer
                .symbols
                .iter()
                .map(|(symbol, ..)| self.meaning(index, symbol))
                .collect::<Vec<_>>()
        };
        let meanings: Vec<_> = layers.iter().enumerate().map(meanings).collect();
        let taken: Vec<char> = meanings
            .iter()
            .flatten()
            .filter_map(|it| {
                if let Some(Meaning::Script(letter)) = it {
                    Some(*letter)
                } else {
                    None
                }
            })
            .collect();
        for (layer, meanings) in layers.iter().zip(&meanings) {
            let glyph = |((symbol, ..), meaning): (&(Symbol, usize, Pos), &Option<Meaning>)| {
                match meaning {
                    Some(Meaning::Reference(what)) => Ok(letter_for(
                        &mut prefab,
                        what,
                        symbol.key.character(),
                        &taken,
                    )),
                    Some(meaning) => self.glyph_of(meaning),
                    None => Ok(Layer::BLANK),
                }
            };
            let glyphs = layer
                .symbols
                .iter()
                .zip(meanings)
                .map(glyph)
                .collect::<Result<Vec<char>>>()?;
            for (at, index) in layer.marks() {
                drawn.set(at, true);
                match meanings[index] {
                    None | Some(Meaning::Nothing) => continue,
                    Some(Meaning::Terrain(_)) => prefab.terrain.set(at, glyphs[index]),
                    Some(Meaning::Machine(_)) => prefab.machines.set(at, glyphs[index]),
                    Some(Meaning::Reference(_) | Meaning::Script(_)) => {
                        prefab.script.set(at, glyphs[index])
                    }
                }
                if prefab.terrain.at(at) == Layer::BLANK {
                    prefab.terrain.set(at, floor);
                }
            }
        }
        // A text's short rows are filled out with wall. Only a Room or a Stamp can have cells that are not part of it.
        let is_text = layers
            .iter()
            .flat_map(|layer| &layer.symbols)
            .any(|(symbol, ..)| matches!(symbol.key, SymbolKey::Character(_)));
        let is_whole = matches!(prefab.role, Role::Quarter | Role::Level);
        for at in size
            .cells()
            .filter(|&at| is_whole || is_text && !drawn.get(at))
        {
            if prefab.terrain.at(at) == Layer::BLANK {
                prefab.terrain.set(at, WALL_GLYPH);
            }
        }
        Ok(prefab)
    }
}

/// The script character of the reference that places something, which is added if need be: its own character if that is free.
fn letter_for(prefab: &mut Prefab, what: &Placement, own: Option<char>, taken: &[char]) -> char {
    let reference = Reference::placing(what.clone());
    let known = prefab
        .refs
        .iter()
        .find(|(_, other)| **other == reference)
        .map(|(&letter, _)| letter);
    let is_free =
        |letter: &char| letter.is_ascii_graphic() && *letter != ACCESS || letter.is_alphabetic();
    let mut free = own
        .into_iter()
        .chain(crate::content::script_letters())
        .filter(is_free);
    let letter = known
        .or_else(|| {
            free.find(|letter| !prefab.refs.contains_key(letter) && !taken.contains(letter))
        })
        .unwrap_or('?');
    prefab.refs.insert(letter, reference);
    letter
}
