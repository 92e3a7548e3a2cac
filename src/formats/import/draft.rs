//! Paints a drawing's cells on the three layers of a prefab.

use super::Importer;
use crate::content::{
    ACCESS, FLOOR, Layer, Meaning, Placement, Prefab, Ref, Reference, Role, Tile, WALL_GLYPH,
    script_letters,
};
use crate::error::Result;
use crate::formats::drawing::{ImportLayer, Limit, SymbolKey};
use crate::grid::BitGrid;
use crate::grid::Pos;

impl Importer<'_> {
    /// The prefab as far as its symbols are mapped.
    pub fn draft(&self, role: Option<Role>) -> Result<Prefab> {
        let size = self.drawing.size;
        Limit::Prefab.admit(size)?;
        let mut prefab = self.blank_prefab(role);
        let floor = self.library.get::<Tile>(&Ref::to(FLOOR))?.glyph;
        let meanings = self.meanings_by_layer();
        let reserved = reserved_letters(&meanings);
        let mut drawn = BitGrid::new(size);
        for (layer, meanings) in self.drawing.layers.iter().zip(&meanings) {
            let glyphs = self.glyphs(layer, meanings, &reserved, &mut prefab)?;
            for (at, index) in layer.marks() {
                drawn.set(at, true);
                let target = match meanings[index] {
                    None | Some(Meaning::Nothing) => continue,
                    Some(Meaning::Terrain(_)) => &mut prefab.terrain,
                    Some(Meaning::Machine(_)) => &mut prefab.machines,
                    Some(Meaning::Reference(_) | Meaning::Script(_)) => &mut prefab.script,
                };
                target.set(at, glyphs[index]);
                if prefab.terrain.at(at) == Layer::BLANK {
                    prefab.terrain.set(at, floor);
                }
            }
        }
        self.fill_gaps_with_wall(&mut prefab, &drawn);
        Ok(prefab)
    }

    /// The details that the file carries, with empty layers of the drawing's size.
    fn blank_prefab(&self, role: Option<Role>) -> Prefab {
        let details = self
            .drawing
            .details
            .clone()
            .unwrap_or_default()
            .reframed(self.drawing.size, Pos::default());
        let blank = Layer::filled(self.drawing.size, Layer::BLANK);
        Prefab {
            role: role.unwrap_or(details.role),
            terrain: blank.clone(),
            machines: blank.clone(),
            script: blank,
            ..details
        }
    }

    /// For each layer, the meaning of each of its symbols.
    fn meanings_by_layer(&self) -> Vec<Vec<Option<Meaning>>> {
        let mut meanings = Vec::new();
        for (index, layer) in self.drawing.layers.iter().enumerate() {
            let of_layer = layer
                .symbols
                .iter()
                .map(|used| self.meaning(index, &used.symbol));
            meanings.push(of_layer.collect());
        }
        meanings
    }

    /// The glyph for each symbol of a layer. The prefab gains the references that they need.
    fn glyphs(
        &self,
        layer: &ImportLayer,
        meanings: &[Option<Meaning>],
        reserved: &[char],
        prefab: &mut Prefab,
    ) -> Result<Vec<char>> {
        let mut glyphs = Vec::new();
        for (used, meaning) in layer.symbols.iter().zip(meanings) {
            glyphs.push(match meaning {
                Some(Meaning::Reference(what)) => {
                    add_reference(prefab, what, used.symbol.key.character(), reserved)
                }
                Some(meaning) => self.glyph_of(meaning)?,
                None => Layer::BLANK,
            });
        }
        Ok(glyphs)
    }

    /// A text's short rows are filled out with wall. Only a Room or a Stamp can have cells that are
    /// not part of it.
    fn fill_gaps_with_wall(&self, prefab: &mut Prefab, drawn: &BitGrid) {
        let is_text = self
            .symbols()
            .any(|(_, symbol)| matches!(symbol.key, SymbolKey::Character(_)));
        let must_be_whole = matches!(prefab.role, Role::Quarter | Role::Level);
        for at in self.drawing.size.cells() {
            let needs_terrain = must_be_whole || (is_text && !drawn.get(at));
            if needs_terrain && prefab.terrain.at(at) == Layer::BLANK {
                prefab.terrain.set(at, WALL_GLYPH);
            }
        }
    }
}

/// The script characters that symbols become as they are, which no new reference may take.
fn reserved_letters(meanings: &[Vec<Option<Meaning>>]) -> Vec<char> {
    let mut letters = Vec::new();
    for meaning in meanings.iter().flatten() {
        if let Some(Meaning::Script(letter)) = meaning {
            letters.push(*letter);
        }
    }
    letters
}

/// Gives the script character of the reference that places something, and adds it if need be. A new
/// one has the preferred character if that is free.
fn add_reference(
    prefab: &mut Prefab,
    what: &Placement,
    preferred: Option<char>,
    reserved: &[char],
) -> char {
    let reference = Reference::placing(what.clone());
    if let Some((&letter, _)) = prefab.refs.iter().find(|(_, other)| **other == reference) {
        return letter;
    }
    let is_free = |letter: &char| {
        let is_allowed = (letter.is_ascii_graphic() && *letter != ACCESS) || letter.is_alphabetic();
        is_allowed && !prefab.refs.contains_key(letter) && !reserved.contains(letter)
    };
    let letter = preferred
        .filter(is_free)
        .or_else(|| script_letters().find(is_free))
        .unwrap_or('?');
    prefab.refs.insert(letter, reference);
    letter
}
