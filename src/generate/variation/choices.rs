//! The things that chance decides in a prefab, and how one of them comes out.

use std::collections::{BTreeMap, BTreeSet};

use super::Variation;
use super::dice::{Dice, at_fraction, marks};
use super::slots;
use super::variant::{Outcome, Spot};
use crate::content::{Entry, Prefab, PrefabSlot, Reference};
use crate::error::Result;
use crate::generate::tables::{DEEPEST_TABLE, table_loop};
use crate::grid::Pos;

/// Spots that are settled together: one, or all that groups and shared rolls tie to one another.
pub struct Choice {
    /// Never empty.
    pub spots: Vec<Spot>,
}

/// What the references that share a name have rolled.
struct SharedRoll {
    /// A reference appears if its chance is above this.
    luck: f64,
    /// How far along its lists each one's pick lies.
    fraction: f64,
    /// The prefab that its slots hold, where that fits.
    filler: Option<String>,
}

/// The choices of a prefab, in the reading order of their first cells.
pub(super) fn of(prefab: &Prefab) -> Vec<Choice> {
    let ties = tied_letters(prefab);
    let mut choices: Vec<Choice> = Vec::new();
    let mut index_of_tie: BTreeMap<usize, usize> = BTreeMap::new();
    for spot in Spot::before_counting(prefab) {
        if let Some(&tie) = ties.get(&spot.letter) {
            let index = *index_of_tie.entry(tie).or_insert(choices.len());
            match choices.get_mut(index) {
                Some(choice) => choice.spots.push(spot),
                None => choices.push(Choice { spots: vec![spot] }),
            }
        } else if prefab.refs.get(&spot.letter).is_some_and(Reference::varies) {
            choices.push(Choice { spots: vec![spot] });
        }
    }
    choices
}

/// A number for each letter that a group or a shared roll ties to one that varies, itself included.
fn tied_letters(prefab: &Prefab) -> BTreeMap<char, usize> {
    let names = |letter: &char| {
        let reference = &prefab.refs[letter];
        let names = [("group", &reference.group), ("roll", &reference.shared)];
        names.into_iter().filter(|(_, name)| !name.is_empty())
    };
    let mut members: BTreeMap<_, Vec<char>> = BTreeMap::new();
    for letter in prefab.refs.keys() {
        for name in names(letter) {
            members.entry(name).or_default().push(*letter);
        }
    }
    let mut ties = BTreeMap::new();
    let varying = prefab
        .refs
        .iter()
        .filter(|(_, reference)| reference.varies());
    for (tie, (letter, _)) in varying.enumerate() {
        let mut waiting: Vec<_> = names(letter).collect();
        while let Some(name) = waiting.pop() {
            for member in members.remove(&name).unwrap_or_default() {
                ties.insert(member, tie);
                waiting.extend(names(&member));
            }
        }
    }
    ties
}

fn terrain_weights(reference: &Reference) -> Vec<f64> {
    let tiles = reference.terrain.iter();
    tiles.map(|tile| f64::from(tile.weight)).collect()
}

/// Parts a spot's cells into exactly `count` of them, and the rest.
fn take_some(cells: &[Pos], count: usize, dice: &mut impl Dice) -> (Vec<Pos>, Vec<Pos>) {
    let (mut taken, mut rest) = (Vec::new(), Vec::new());
    for (index, &cell) in cells.iter().enumerate() {
        let wanted = (count - taken.len()) as f64;
        if dice.chance(wanted / (cells.len() - index) as f64) {
            taken.push(cell);
        } else {
            rest.push(cell);
        }
    }
    (taken, rest)
}

impl Variation<'_> {
    /// # Errors
    /// If a name means nothing.
    pub fn settle(&self, choice: &Choice, dice: &mut impl Dice) -> Result<Outcome> {
        let mut outcome = Outcome::default();
        let mut groups: BTreeMap<&str, Vec<&Spot>> = BTreeMap::new();
        let mut sharers: BTreeMap<&str, BTreeSet<char>> = BTreeMap::new();
        for spot in &choice.spots {
            let reference = &self.prefab.refs[&spot.letter];
            groups.entry(&reference.group).or_default().push(spot);
            if !reference.shared.is_empty() {
                sharers
                    .entry(&reference.shared)
                    .or_default()
                    .insert(spot.letter);
            }
        }
        let mut shared = BTreeMap::new();
        for (name, letters) in sharers {
            shared.insert(name, self.roll_shared(&letters, &mut outcome, dice)?);
        }

        for (group, members) in groups {
            let winner = (!group.is_empty()).then(|| dice.pick(&vec![1.0; members.len()]));
            for (index, spot) in members.into_iter().enumerate() {
                if winner.is_some_and(|winner| winner != Some(index)) {
                    outcome.absent.extend(&spot.cells);
                    continue;
                }
                let reference = &self.prefab.refs[&spot.letter];
                let count = reference
                    .count
                    .map_or(spot.cells.len(), |count| count as usize);
                let (cells, rest) = take_some(&spot.cells, count, dice);
                outcome.absent.extend(rest);
                for part in cells.chunks(if reference.each { 1 } else { count.max(1) }) {
                    let shared = shared.get_mut(reference.shared.as_str());
                    self.settle_cells(spot.letter, part, shared, &mut outcome, dice)?;
                }
            }
        }
        Ok(outcome)
    }

    fn entry_weights(&self, entries: &[Entry], in_table: bool) -> Vec<f64> {
        let weight = |entry| f64::from(self.context.weight(entry, in_table));
        entries.iter().map(weight).collect()
    }

    /// Rolls once for some letters, and once more for each level of tables that they come to.
    fn roll_shared(
        &self,
        letters: &BTreeSet<char>,
        outcome: &mut Outcome,
        dice: &mut impl Dice,
    ) -> Result<SharedRoll> {
        let references = || {
            letters
                .iter()
                .map(|letter| (*letter, &self.prefab.refs[letter]))
        };
        let luck = dice.fraction(
            references()
                .map(|(_, reference)| reference.chance)
                .collect(),
        );
        let mut lists: Vec<(char, &[Entry])> = references()
            .map(|(letter, reference)| (letter, &reference.place[..]))
            .collect();
        let mut cuts = Vec::new();
        for (_, reference) in references() {
            cuts.extend(marks(&terrain_weights(reference)));
        }

        let mut first_fraction = None;
        let mut last_table = None;
        for _ in 0..DEEPEST_TABLE {
            let in_table = last_table.is_some();
            for (_, entries) in &lists {
                cuts.extend(marks(&self.entry_weights(entries, in_table)));
            }
            let fraction = dice.fraction(std::mem::take(&mut cuts));
            for (letter, entries) in std::mem::take(&mut lists) {
                let picked = at_fraction(&self.entry_weights(entries, in_table), fraction);
                let entry = picked.map_or_else(Entry::default, |index| entries[index].clone());
                if let Some(table) = self.context.table_named_by(&entry.what) {
                    lists.push((letter, self.context.entries_of(&table)?));
                    last_table = Some(table);
                }
                outcome.placed.insert(letter, entry);
            }
            let fraction = *first_fraction.get_or_insert(fraction);
            if lists.is_empty() {
                return Ok(SharedRoll {
                    luck,
                    fraction,
                    filler: None,
                });
            }
        }
        Err(table_loop(&last_table.unwrap_or_default()))
    }

    /// Settles cells that have one roll between them.
    fn settle_cells(
        &self,
        letter: char,
        cells: &[Pos],
        shared: Option<&mut SharedRoll>,
        outcome: &mut Outcome,
        dice: &mut impl Dice,
    ) -> Result<()> {
        let reference = &self.prefab.refs[&letter];
        let appears = match &shared {
            Some(shared) => shared.luck < reference.chance,
            None => dice.chance(reference.chance),
        };
        if !appears {
            outcome.absent.extend(cells);
            return Ok(());
        }

        let weights = terrain_weights(reference);
        let picked = match &shared {
            Some(shared) => at_fraction(&weights, shared.fraction),
            None => dice.pick(&weights),
        };
        if let Some(index) = picked {
            let tile = self.context.library.get(&reference.terrain[index].tile)?;
            outcome
                .terrain
                .extend(cells.iter().map(|&cell| (cell, tile.glyph)));
        }

        let slot = match outcome.placed.get(&letter) {
            Some(entry) => entry.slot(),
            None => self.roll_slot(reference, dice),
        };
        if let Some(slot) = slot {
            let preferred = shared.as_ref().and_then(|shared| shared.filler.as_deref());
            let filled = slots::fill(self, slot, cells, preferred, dice)?;
            if let Some(shared) = shared {
                shared.filler.get_or_insert_with(|| filled.name.clone());
            }
            outcome.filled.push(filled);
        }
        Ok(())
    }

    /// One of a reference's slots, or `None` if it is to place one of its other alternatives.
    fn roll_slot<'r>(
        &self,
        reference: &'r Reference,
        dice: &mut impl Dice,
    ) -> Option<&'r PrefabSlot> {
        let mut weights = Vec::new();
        let mut others = 0.0;
        for (entry, weight) in reference
            .place
            .iter()
            .zip(self.entry_weights(&reference.place, false))
        {
            match entry.slot() {
                Some(_) => weights.push(weight),
                None => others += weight,
            }
        }
        weights.push(others);
        reference.slots().nth(dice.pick(&weights)?)
    }
}
