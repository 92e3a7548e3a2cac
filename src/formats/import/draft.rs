//! Paints a drawing's cells on the three layers of a prefab.

use super::objects::Placer;
use super::{Importer, edits};
use crate::content::{
    ACCESS, FLOOR, Layer, Meaning, Placement, Prefab, Ref, Reference, Role, Tile, WALL_GLYPH,
    script_letters,
};
use crate::error::Result;
use crate::formats::drawing::{ImportLayer, Limit, SymbolKey, UsedSymbol};
use crate::formats::drawn::{GlyphRoll, ThingEdit};
use crate::grid::BitGrid;
use crate::grid::Pos;

impl Importer<'_> {
    /// The prefab as far as its symbols are mapped.
    #[cfg(feature = "gui")]
    pub fn draft(&self, role: Option<Role>) -> Result<Prefab> {
        Ok(self.draft_with_remarks(role)?.0)
    }

    pub(super) fn draft_with_remarks(&self, role: Option<Role>) -> Result<(Prefab, Vec<String>)> {
        let space = self.meaning(0, &SymbolKey::Character(Layer::BLANK).into());
        if let Some(drawing) = &self.drawing.with_margins
            && space != Some(Meaning::Nothing)
        {
            return Self { drawing, ..*self }.draft_with_remarks(role);
        }
        let (mut prefab, drawn, floor) = self.paint_layers(role)?;
        let mut remarks = Vec::new();
        for roll in self
            .drawing
            .rolls
            .iter()
            .filter(|roll| !self.is_overruled(roll))
        {
            remarks.extend(self.paint_roll(&mut prefab, roll)?);
        }
        remarks.extend(edits::rearrange(&mut prefab, &self.drawing.edits));
        for (name, given) in self
            .drawing
            .fields
            .iter()
            .filter(|(name, _)| !name.trim().is_empty())
        {
            if prefab.fields.iter().all(|field| field.name != *name) {
                prefab.fields.push(given.field(name));
            }
        }
        let mut placer = Placer::new(&mut prefab, self.library);
        edits::change(&mut placer, &self.drawing.edits);
        placer.place_all(
            &self.drawing.objects,
            |object| self.meaning_of_object(object),
            floor,
        );
        placer.give_prefab(&self.drawing.fields);
        remarks.extend(placer.finish());
        let is_edited =
            |edit: &ThingEdit| edit.moved_by != Some(Pos::default()) || !edit.changed.is_empty();
        if !self.drawing.rolls.is_empty() || self.drawing.edits.iter().any(is_edited) {
            edits::tidy(&mut prefab);
        }
        self.fill_gaps_with_wall(&mut prefab, &drawn);
        Ok((prefab, remarks))
    }

    /// Whether the designer has said what a glyph is that stands only for a roll.
    fn is_overruled(&self, roll: &GlyphRoll) -> bool {
        let symbol = SymbolKey::Character(roll.glyph).into();
        roll.glyphs().all(|glyph| glyph != roll.glyph)
            && self
                .readings
                .iter()
                .any(|reading| reading.matches(self.drawing, 0, &symbol))
    }

    /// Gives the prefab, the cells that hold any symbol, and the glyph of floor.
    fn paint_layers(&self, role: Option<Role>) -> Result<(Prefab, BitGrid, char)> {
        let size = self.drawing.size;
        Limit::Prefab.admit(size)?;
        let mut prefab = self.blank_prefab(role);
        let floor = self.library.get::<Tile>(&Ref::to(FLOOR))?.glyph;
        let meanings = self.meanings_by_layer();
        let reserved = reserved_letters(&meanings);
        let mut drawn = BitGrid::new(size);
        for (number, (layer, meanings)) in self.drawing.layers.iter().zip(&meanings).enumerate() {
            if layer.holds_objects() {
                continue;
            }
            let only_lays = |used: &UsedSymbol| {
                self.drawing.lays_floor && self.stated_meaning(number, &used.symbol).is_none()
            };
            let only_lays: Vec<bool> = layer.symbols.iter().map(only_lays).collect();
            let glyphs = self.glyphs(layer, meanings, &reserved, &mut prefab)?;
            for (at, index) in layer.marks() {
                drawn.set(at, true);
                let target = match meanings[index] {
                    None | Some(Meaning::Nothing) => continue,
                    Some(_) if only_lays[index] && prefab.terrain.at(at) != Layer::BLANK => {
                        continue;
                    }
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
        Ok((prefab, drawn, floor))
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
                    let character = used.symbol.key.character();
                    let mut reference = Reference::placing(what.clone());
                    if let (Placement::Nothing, Some(note)) = (
                        what,
                        character.and_then(|glyph| self.drawing.marker_notes.get(&glyph)),
                    ) {
                        reference = Reference {
                            notes: note.clone(),
                            ..Reference::default()
                        };
                    }
                    add_reference(prefab, reference, character, reserved)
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
        let must_be_whole = matches!(prefab.role, Role::Quarter | Role::Level);
        for at in self.drawing.size.cells() {
            let needs_terrain =
                must_be_whole || (self.drawing.short_rows_are_wall && !drawn.get(at));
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

/// Gives the script character of a reference, and adds it if need be. A new
/// one has the preferred character if that is free.
fn add_reference(
    prefab: &mut Prefab,
    reference: Reference,
    preferred: Option<char>,
    reserved: &[char],
) -> char {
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
