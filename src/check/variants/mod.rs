//! The variants of a prefab that have to be tried for all of them to be proved, and their names.
//!
//! Each choice is settled in every way that it can be. Of the outcomes that look alike to the party,
//! one is kept. So is one of those that only open more ways than it does.

mod joins;
mod looks;

use std::collections::{BTreeMap, BTreeSet};

use self::joins::Surroundings;
use self::looks::{Look, Viewer};
use super::picks::{Picks, Product, name_causes};
use super::rolls::placement_name;
use crate::content::{Library, Placement, Role};
use crate::error::Result;
use crate::generate::{Choice, Dice, Outcome, SeededDice, Spot, Variant, Variation};
use crate::grid::Pos;
use crate::level::Legend;

/// The most ways that one choice is settled in, and the most cells that those have between them.
const MOST_OUTCOMES: usize = 4096;
const MOST_CELLS: usize = 500_000;
/// How many ways are drawn at random for a choice that has more.
const SAMPLE: usize = 64;
/// The most variants that are tried of a prefab in a slot.
const MOST_NESTED: usize = 64;

/// The outcomes of one choice.
struct Sifted {
    /// Those that have to be tried, and then the most open of the rest, which is kept to show what a fault depends on.
    outcomes: Vec<Outcome>,
    tried: usize,
}

/// The outcomes of each choice that have to be tried.
pub(super) struct Variants<'a> {
    variation: Variation<'a>,
    legend: &'a Legend,
    choices: Vec<Sifted>,
    /// No choice had too many outcomes to go through.
    pub is_whole: bool,
}

impl<'a> Variants<'a> {
    /// # Errors
    /// If a name means nothing.
    pub fn of(variation: Variation<'a>, library: &'a Library, legend: &'a Legend) -> Result<Self> {
        let mut sifter = Sifter {
            library,
            legend,
            role: variation.prefab.role,
            is_intricate: false,
            nested: BTreeMap::new(),
            is_whole: true,
        };
        let choices = sifter.sift(&variation)?;
        Ok(Self {
            variation,
            legend,
            choices,
            is_whole: sifter.is_whole,
        })
    }

    pub fn product(&self) -> Product {
        product_of(&self.choices)
    }

    pub fn variant(&self, picks: &Picks) -> Result<Variant> {
        variant_of(&self.variation, &self.choices, picks)
    }

    /// Names the choices that a variant owes a fault to, if it owes it to any. `has_fault` says
    /// whether another variant has it, or `None` once it has been asked enough.
    pub fn blame(
        &self,
        failing: &Picks,
        mut has_fault: impl FnMut(&Picks) -> Option<bool>,
    ) -> Option<String> {
        const MOST_RIVALS: usize = 3;
        let mut picks = failing.clone();
        let mut clauses = Vec::new();
        for (choice, sifted) in self.choices.iter().enumerate() {
            let pick = failing[choice];
            let rivals = || {
                (0..sifted.outcomes.len())
                    .rev()
                    .filter(move |&rival| rival != pick)
            };
            let mut is_to_blame = false;
            for rival in rivals().take(MOST_RIVALS) {
                picks[choice] = rival;
                let Some(has_fault) = has_fault(&picks) else {
                    clauses.push("its other rolls fall badly".to_owned());
                    return Some(name_causes(clauses));
                };
                is_to_blame |= !has_fault;
            }
            // One that is not to blame is left at its most open, so that it hides no other.
            picks[choice] = rivals().next().filter(|_| !is_to_blame).unwrap_or(pick);
            clauses.extend(is_to_blame.then(|| self.describe_choice(choice, pick)));
        }
        (!clauses.is_empty()).then(|| name_causes(clauses))
    }

    fn describe_choice(&self, choice: usize, pick: usize) -> String {
        const MOST_SPOTS: usize = 3;
        let spots = &self.variation.choices[choice].spots;
        let outcome = &self.choices[choice].outcomes[pick];
        let absent: BTreeSet<Pos> = outcome.absent.iter().copied().collect();
        let clauses = spots
            .iter()
            .filter_map(|spot| self.describe(spot, outcome, &absent));
        let clauses: Vec<String> = clauses.take(MOST_SPOTS).collect();
        if clauses.is_empty() {
            format!(
                "{:?} at {} does not appear",
                spots[0].letter, spots[0].cells[0]
            )
        } else {
            clauses.join(" and ")
        }
    }

    /// What became of a spot, if it appeared.
    fn describe(&self, spot: &Spot, outcome: &Outcome, absent: &BTreeSet<Pos>) -> Option<String> {
        const MOST_CELLS_NAMED: usize = 4;
        let present: Vec<Pos> = spot
            .cells
            .iter()
            .copied()
            .filter(|cell| !absent.contains(cell))
            .collect();
        let (letter, first) = (spot.letter, *present.first()?);
        if let Some(slot) = outcome.filled.iter().find(|slot| slot.cells[0] == first) {
            return Some(format!("the slot at {first} holds \"{}\"", slot.name));
        }
        let named = if present.len() < spot.cells.len() {
            MOST_CELLS_NAMED
        } else {
            1
        };
        let cells: Vec<String> = present.iter().take(named).map(Pos::to_string).collect();
        let rolled = outcome.terrain.iter().find(|&&(cell, _)| cell == first);
        let tile = rolled.and_then(|&(_, glyph)| self.legend.by_glyph(glyph));
        let placed = outcome
            .placed
            .get(&letter)
            .filter(|entry| entry.what != Placement::Nothing);
        let became = match (tile, placed) {
            (Some(tile), _) => format!("is {}", self.legend.name(tile)),
            (None, Some(entry)) => format!("places {}", placement_name(&entry.what)),
            (None, None) => "appears".to_owned(),
        };
        Some(format!("{letter:?} at {} {became}", cells.join(", ")))
    }
}

fn product_of(choices: &[Sifted]) -> Product {
    Product::of(choices.iter().map(|choice| choice.tried))
}

fn variant_of(variation: &Variation<'_>, choices: &[Sifted], picks: &Picks) -> Result<Variant> {
    variation.variant(
        choices
            .iter()
            .zip(picks)
            .map(|(choice, &pick)| &choice.outcomes[pick]),
    )
}

/// Finds the outcomes that have to be tried, in a prefab and in all that its slots can hold.
struct Sifter<'a> {
    library: &'a Library,
    legend: &'a Legend,
    /// That of the outermost prefab.
    role: Role,
    /// The prefab in hand, or one around it, can be made worse by opening a way.
    is_intricate: bool,
    /// By name, and by whether they lie in an intricate prefab.
    nested: BTreeMap<(String, bool), Vec<Variant>>,
    is_whole: bool,
}

impl Sifter<'_> {
    fn sift(&mut self, variation: &Variation<'_>) -> Result<Vec<Sifted>> {
        if variation.choices.is_empty() {
            return Ok(Vec::new());
        }
        let viewer = Viewer::new(variation.prefab, self.role, self.library, self.legend);
        let was_intricate = self.is_intricate;
        self.is_intricate |= looks::is_intricate(variation.prefab);
        let mut seen: Vec<Vec<(BTreeMap<Pos, Look>, Outcome)>> = Vec::new();
        for choice in &variation.choices {
            let outcomes = if viewer.is_indifferent_to(choice, self.is_intricate) {
                vec![variation.settle(choice, &mut SeededDice::new(0, "any"))?]
            } else {
                self.all_outcomes(variation, choice)?
            };
            let mut distinct = BTreeMap::new();
            for outcome in outcomes {
                distinct
                    .entry(viewer.looks(choice, &outcome))
                    .or_insert(outcome);
            }
            let mut distinct: Vec<_> = distinct.into_iter().collect();
            distinct.sort_by_key(|(looks, _)| {
                looks.values().filter(|look| look.lets_party_pass()).count()
            });
            seen.push(distinct);
        }

        let fills_intricately = |outcome: &Outcome| {
            outcome
                .filled
                .iter()
                .any(|slot| looks::is_intricate(&slot.variant.prefab))
        };
        let is_plain = !self.is_intricate
            && !seen
                .iter()
                .flatten()
                .any(|(_, outcome)| fills_intricately(outcome));
        self.is_intricate = was_intricate;
        let surroundings = is_plain.then(|| Surroundings::new(&viewer, &seen));
        let sifted = seen.into_iter().map(|outcomes| {
            let needed = match &surroundings {
                Some(surroundings) => surroundings.tightest(&outcomes),
                None => (0..outcomes.len()).collect(),
            };
            let spare = (0..outcomes.len()).rfind(|index| !needed.contains(index));
            Sifted {
                tried: needed.len(),
                outcomes: needed
                    .into_iter()
                    .chain(spare)
                    .map(|index| outcomes[index].1.clone())
                    .collect(),
            }
        });
        Ok(sifted.collect())
    }

    /// Every way that a choice can come out or, if there are too many, a sample.
    fn all_outcomes(&mut self, variation: &Variation<'_>, choice: &Choice) -> Result<Vec<Outcome>> {
        let cells: usize = choice.spots.iter().map(|spot| spot.cells.len()).sum();
        let most = (MOST_CELLS / cells).clamp(SAMPLE / 8, MOST_OUTCOMES);
        let mut dice = EveryWay {
            sifter: self,
            throws: Vec::new(),
            thrown: 0,
        };
        let mut outcomes = Vec::new();
        while outcomes.len() < most {
            outcomes.push(variation.settle(choice, &mut dice)?);
            if !dice.advance() {
                return Ok(outcomes);
            }
        }
        self.is_whole = false;
        let mut dice = SeededDice::new(0, "sample");
        (0..SAMPLE.min(most))
            .map(|_| variation.settle(choice, &mut dice))
            .collect()
    }

    fn variants_of(&mut self, name: &str, variation: &Variation<'_>) -> Result<&[Variant]> {
        let key = (name.to_owned(), self.is_intricate);
        if !self.nested.contains_key(&key) {
            let choices = self.sift(variation)?;
            let product = product_of(&choices);
            self.is_whole &= product.count() <= MOST_NESTED;
            let tried = product.up_to(MOST_NESTED);
            let variants = tried
                .iter()
                .map(|picks| variant_of(variation, &choices, picks));
            self.nested
                .insert(key.clone(), variants.collect::<Result<_>>()?);
        }
        Ok(&self.nested[&key])
    }
}

/// Dice that fall in every way in turn, as an odometer does.
struct EveryWay<'s, 'a> {
    sifter: &'s mut Sifter<'a>,
    /// For each throw, the faces that it has yet to be done with. The last is the one that it shows.
    throws: Vec<Vec<usize>>,
    thrown: usize,
}

impl EveryWay<'_, '_> {
    /// Moves on to the next way, and says whether there is one.
    fn advance(&mut self) -> bool {
        self.thrown = 0;
        while self.throws.pop_if(|faces| faces.len() == 1).is_some() {}
        self.throws.last_mut().and_then(Vec::pop).is_some()
    }
}

impl Dice for EveryWay<'_, '_> {
    fn throw(&mut self, weights: &[f64]) -> usize {
        if self.thrown == self.throws.len() {
            let faces = (0..weights.len()).rev().filter(|&face| weights[face] > 0.0);
            self.throws.push(faces.collect());
        }
        self.thrown += 1;
        self.throws[self.thrown - 1].last().copied().unwrap_or(0)
    }

    fn variant(&mut self, name: &str, of: &Variation<'_>) -> Result<Variant> {
        let count = self.sifter.variants_of(name, of)?.len();
        let index = self.pick(&vec![1.0; count]).unwrap_or(0);
        Ok(self.sifter.variants_of(name, of)?[index].clone())
    }
}
