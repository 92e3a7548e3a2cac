//! A vault's rolled glyphs as references that vary.

use super::Importer;
use crate::content::{
    Entry, FLOOR, Layer, Meaning, Placement, Prefab, Ref, Reference, RolledTile, Tile,
};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::drawing::SymbolKey;
use crate::formats::drawn::{GlyphRoll, Manner};

/// What the weights of a roll are made to add up to, near enough, unless they are whole already.
const TOTAL_WEIGHT: f64 = 1000.0;

/// What one glyph puts on a cell.
struct Outcome {
    tile: Ref<Tile>,
    what: Placement,
    weight: i32,
}

impl Importer<'_> {
    /// Paints one roll in, and gives a remark if some of it is lost.
    pub(super) fn paint_roll(
        &self,
        prefab: &mut Prefab,
        roll: &GlyphRoll,
    ) -> Result<Option<String>> {
        let is_whole = |&(_, weight): &(char, f64)| weight.fract() == 0.0 && weight <= TOTAL_WEIGHT;
        let total: f64 = roll.outcomes.iter().map(|(_, weight)| weight).sum();
        let scale = if roll.outcomes.iter().all(is_whole) {
            1.0
        } else {
            TOTAL_WEIGHT / total
        };
        let outcomes = roll
            .outcomes
            .iter()
            .map(|&(glyph, weight)| self.outcome(glyph, (weight * scale).round().max(1.0) as i32));
        let outcomes: Vec<Outcome> = outcomes.collect::<Result<_>>()?;
        let Some(first) = outcomes.first() else {
            return Ok(None);
        };

        let mut reference = Reference::default();
        let mut painted = first.tile.clone();
        match &roll.manner {
            Manner::EachCell => reference.each = true,
            Manner::Shared(name) => reference.shared.clone_from(name),
            &Manner::Counted(count, rest) => {
                (reference.each, reference.count) =
                    (outcomes.len() > 1, Some(count.min(roll.cells.len()) as i32));
                painted = self.outcome(rest, 1)?.tile;
            }
        }
        if outcomes.iter().any(|outcome| outcome.tile != painted) {
            let tiles = outcomes.iter().map(|outcome| RolledTile {
                tile: outcome.tile.clone(),
                weight: outcome.weight,
            });
            reference.terrain = tiles.collect();
        }
        let has_things = outcomes
            .iter()
            .any(|outcome| outcome.what != Placement::Nothing);
        // With a roll to each cell, the terrain and the things fall apart, and one could bury the other.
        let is_floor = |outcome: &Outcome| {
            self.library
                .get(&outcome.tile)
                .is_ok_and(|tile| tile.walkable)
        };
        let loses_things = has_things && reference.each && !outcomes.iter().all(is_floor);
        if has_things && !loses_things {
            let entries = outcomes.iter().map(|outcome| Entry {
                what: outcome.what.clone(),
                weight: outcome.weight,
                ..Entry::default()
            });
            reference.place = entries.collect();
        }
        let glyphs: String = roll.outcomes.iter().map(|&(glyph, _)| glyph).collect();
        reference.notes = format!("{:?} becomes one of {glyphs}", roll.glyph);

        let glyph = self.library.get(&painted)?.glyph;
        let letter = prefab.free_letters().next().unwrap_or('?');
        prefab.refs.insert(letter, reference);
        for &at in &roll.cells {
            prefab.terrain.set(at, glyph);
            prefab.machines.set(at, Layer::BLANK);
            prefab.script.set(at, letter);
        }
        Ok(loses_things.then(|| {
            format!(
                "{:?} rolls its terrain cell by cell, and the things among {glyphs} are left out",
                roll.glyph
            )
        }))
    }

    fn outcome(&self, glyph: char, weight: i32) -> Result<Outcome> {
        let (tile, what) = match self.meaning(0, &SymbolKey::Character(glyph).into()) {
            Some(Meaning::Terrain(tile)) => (tile, Placement::Nothing),
            Some(Meaning::Reference(what)) => (Ref::to(FLOOR), what),
            Some(_) => (Ref::to(FLOOR), Placement::Nothing),
            None => {
                let cause = format!("nothing says what {glyph:?} is, which a roll can give");
                return Err(Error::of_kind(ErrorKind::UnmappedSymbols, cause));
            }
        };
        Ok(Outcome { tile, what, weight })
    }
}
