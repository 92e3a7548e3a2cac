//! One variant of a prefab, and how it is put together from the outcomes of its choices.

use std::collections::{BTreeMap, BTreeSet};

use super::Variation;
use crate::content::{Entry, Exception, Layer, Prefab};
use crate::error::{Result, fail};
use crate::grid::{BitGrid, Pos, Rect, Transform};

/// A prefab with nothing left to roll but what stands on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    /// With the terrain, machines and script of its fillings painted in.
    pub prefab: Prefab,
    /// The cells on which their reference does not apply. They can still be pointed at.
    pub absent: BitGrid,
    /// Those within others too.
    pub fillings: Vec<Filling>,
}

/// A prefab in a slot, which is kept for its decoration, its mist and its fields.
#[derive(Clone, Debug, PartialEq)]
pub struct Filling {
    pub name: String,
    /// Its top left cell.
    pub at: Pos,
    /// Its values point at the letters of the whole variant.
    pub prefab: Prefab,
}

/// Cells of one script character that have one roll between them.
#[derive(Clone, Debug)]
pub struct Spot {
    pub letter: char,
    /// In order, and never empty.
    pub cells: Vec<Pos>,
}

/// One way that a choice comes out.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// The glyph that each of some cells takes.
    pub terrain: Vec<(Pos, char)>,
    /// The cells on which their reference does not apply.
    pub absent: Vec<Pos>,
    /// What a shared roll has each of its letters place.
    pub placed: BTreeMap<char, Entry>,
    pub filled: Vec<FilledSlot>,
}

#[derive(Clone, Debug)]
pub struct FilledSlot {
    pub cells: Vec<Pos>,
    pub name: String,
    /// Already turned.
    pub variant: Variant,
    /// Its top left cell.
    pub at: Pos,
}

impl Spot {
    /// A spot to each patch or, with `each`, to each cell. A letter with a count is one spot.
    pub(super) fn before_counting(prefab: &Prefab) -> Vec<Self> {
        let mut cells_of = prefab.script.cells_by_mark();
        let mut spots = Vec::new();
        for (letter, cells) in prefab.script.patches() {
            match prefab.refs.get(&letter) {
                Some(reference) if reference.count.is_some() => {
                    spots.extend(cells_of.remove(&letter).map(|cells| Self { letter, cells }));
                }
                Some(reference) if reference.each => spots.extend(Self::to_each(letter, cells)),
                _ => spots.push(Self { letter, cells }),
            }
        }
        spots
    }

    fn to_each(letter: char, cells: Vec<Pos>) -> impl Iterator<Item = Self> {
        cells.into_iter().map(move |cell| Self {
            letter,
            cells: vec![cell],
        })
    }
}

impl Variant {
    /// A prefab with none of its variation applied.
    pub fn as_painted(prefab: &Prefab) -> Self {
        Self {
            prefab: prefab.clone(),
            absent: BitGrid::new(prefab.size()),
            fillings: Vec::new(),
        }
    }

    /// The spots on which a reference may apply.
    pub fn spots(&self) -> Vec<Spot> {
        let mut spots = Vec::new();
        for mut spot in Spot::before_counting(&self.prefab) {
            spot.cells.retain(|&cell| !self.absent.get(cell));
            if self
                .prefab
                .refs
                .get(&spot.letter)
                .is_some_and(|reference| reference.each)
            {
                spots.extend(Spot::to_each(spot.letter, spot.cells));
            } else if !spot.cells.is_empty() {
                spots.push(spot);
            }
        }
        spots
    }

    #[must_use]
    pub fn transformed(&self, transform: Transform) -> Self {
        let size = self.prefab.size();
        let moved = |pos| transform.apply(pos, size);
        let turned = |filling: &Filling| {
            let bounds = Rect::at(filling.at, filling.prefab.size());
            Filling {
                name: filling.name.clone(),
                at: Rect::spanning(moved(bounds.min), moved(bounds.max)).min,
                prefab: filling.prefab.transformed(transform),
            }
        };
        Self {
            prefab: self.prefab.transformed(transform),
            absent: BitGrid::of(transform.size(size), self.absent.iter().map(moved)),
            fillings: self.fillings.iter().map(turned).collect(),
        }
    }

    /// Paints a slot's prefab in, under letters from `free`.
    fn paint_in(&mut self, slot: &FilledSlot, free: &mut impl Iterator<Item = char>) -> Result<()> {
        let (inner, host) = (&slot.variant.prefab, &mut self.prefab);
        let letters: BTreeMap<char, char> = inner.refs.keys().copied().zip(free).collect();
        if letters.len() < inner.refs.len() {
            fail!("the slots hold more references than there are characters to name them by");
        }
        let renamed = |letter| letters.get(&letter).copied();
        for (letter, reference) in inner.refs.iter() {
            let mut reference = reference.clone();
            reference.repoint(&renamed);
            if !reference.group.is_empty() {
                reference.group = format!("{} of {} at {}", reference.group, slot.name, slot.at);
            }
            host.refs.insert(letters[letter], reference);
        }

        for &cell in &slot.cells {
            host.script.set(cell, Layer::BLANK);
        }
        for (cell, glyph) in inner.terrain.marks() {
            let at = cell + slot.at;
            host.terrain.set(at, glyph);
            host.machines.set(at, inner.machines.at(cell));
            host.script
                .set(at, renamed(inner.script.at(cell)).unwrap_or(Layer::BLANK));
            self.absent.set(at, slot.variant.absent.get(cell));
            let covering = inner
                .allow
                .iter()
                .filter(|exception| exception.at.is_none_or(|only| only == cell));
            host.allow.extend(covering.map(|exception| Exception {
                at: Some(at),
                ..exception.clone()
            }));
        }

        let whole = Filling {
            name: slot.name.clone(),
            at: Pos::default(),
            prefab: inner.clone(),
        };
        for mut filling in [whole]
            .into_iter()
            .chain(slot.variant.fillings.iter().cloned())
        {
            filling.at = filling.at + slot.at;
            filling.prefab.values.repoint(&renamed);
            self.fillings.push(filling);
        }
        Ok(())
    }
}

impl Variation<'_> {
    /// The variant in which each choice has its outcome.
    ///
    /// # Errors
    /// If the script runs out of characters.
    pub fn variant<'o>(&self, outcomes: impl IntoIterator<Item = &'o Outcome>) -> Result<Variant> {
        let mut variant = Variant::as_painted(self.prefab);
        let mut free = self.prefab.free_letters();
        for outcome in outcomes {
            for &(cell, glyph) in &outcome.terrain {
                variant.prefab.terrain.set(cell, glyph);
            }
            for &cell in &outcome.absent {
                variant.absent.set(cell, true);
            }
            for (letter, entry) in &outcome.placed {
                let reference = variant.prefab.refs.entry(*letter).or_default();
                reference.place = vec![entry.clone()];
            }
            for slot in &outcome.filled {
                variant.paint_in(slot, &mut free)?;
            }
        }

        let spots = self.choices.iter().flat_map(|choice| &choice.spots);
        for letter in spots.map(|spot| spot.letter).collect::<BTreeSet<_>>() {
            let settled = variant.prefab.refs.entry(letter).or_default();
            settled.chance = 1.0;
            settled.group.clear();
            settled.shared.clear();
            settled.terrain.clear();
            settled.place.retain(|entry| entry.slot().is_none());
        }
        Ok(variant)
    }
}
