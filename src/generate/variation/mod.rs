//! A prefab's variants: its terrain rolled, its counts and shared rolls settled, and its slots filled.
//!
//! A variant is a plain prefab, so nothing that comes after knows of variation. Generators and the
//! checks settle it with the same code, and differ only in their [`Dice`].

mod choices;
mod dice;
mod slots;
mod variant;

use std::collections::BTreeMap;

pub use choices::Choice;
pub use dice::Dice;
#[cfg(feature = "authoring")]
pub use variant::Outcome;
pub use variant::{Spot, Variant};

pub use self::dice::SeededDice;
use super::GeneratorContext;
use crate::content::{Library, Prefab, Ref};
use crate::error::{Error, Result};
use crate::grid::Pos;
use crate::words::counted;

/// All that chance decides about one prefab's variant.
pub struct Variation<'a> {
    context: GeneratorContext<'a>,
    pub prefab: &'a Prefab,
    /// None depends on another.
    pub choices: Vec<Choice>,
    fillers: slots::KnownFillers,
}

impl<'a> Variation<'a> {
    pub(super) fn new(context: GeneratorContext<'a>, prefab: &'a Prefab) -> Self {
        Self {
            context,
            prefab,
            choices: choices::of(prefab),
            fillers: slots::KnownFillers::default(),
        }
    }

    /// The variation of a prefab that fills one of this one's slots.
    pub fn nested(&self, name: &str) -> Result<Self> {
        let prefab = self.context.library.get(&Ref::<Prefab>::to(name))?;
        Ok(Self::new(self.context.clone(), prefab))
    }

    /// The variant of the context's seed, from the streams under `stream`.
    fn roll(&self, stream: &str) -> Result<Variant> {
        // A stream to a letter, so that painting one letter does not reshuffle the others.
        let mut dice: BTreeMap<char, SeededDice> = BTreeMap::new();
        let mut outcomes = Vec::new();
        for choice in &self.choices {
            let letter = choice.spots[0].letter;
            let dice = dice.entry(letter).or_insert_with(|| {
                SeededDice::new(self.context.seed, &format!("{stream}/variant/{letter}"))
            });
            outcomes.push(self.settle(choice, dice)?);
        }
        self.variant(&outcomes)
    }
}

impl GeneratorContext<'_> {
    /// Rolls the variant of a prefab, as it lies when it is painted.
    pub(super) fn vary(&self, name: &str, stream: &str) -> Result<Variant> {
        let named = Ref::<Prefab>::to(name);
        let prefab = self.library.get(&named)?;
        self.vary_own(name, prefab, stream)
            .map_err(|error| error.in_file(self.library.file(&named.id())))
    }

    /// The same, of a prefab that has no file of its own.
    pub(super) fn vary_own(&self, name: &str, prefab: &Prefab, stream: &str) -> Result<Variant> {
        if !prefab.varies() {
            return Ok(Variant::as_painted(prefab));
        }
        if let Some((cells, error)) = faults(name, prefab, self.library).into_iter().next() {
            return Err(error.within(format!("cell {}", cells[0])));
        }
        let variant = Variation::new(self.clone(), prefab).roll(stream)?;
        for filling in &variant.fillings {
            self.validate_prefab(&Ref::to(&filling.name))?;
        }
        Ok(variant)
    }
}

/// What keeps a prefab from having variants, and the cells of each.
pub fn faults(name: &str, prefab: &Prefab, library: &Library) -> Vec<(Vec<Pos>, Error)> {
    let mut faults = Vec::new();
    for (letter, cells) in prefab.script.cells_by_mark() {
        let Some(reference) = prefab.refs.get(&letter) else {
            continue;
        };
        if let Some(count) = reference
            .count
            .filter(|&count| count as usize > cells.len())
        {
            let painted = counted(cells.len(), "cell");
            let cause = format!("{letter:?} has a count of {count}, and is painted on {painted}");
            faults.push((cells, Error::new(cause)));
        } else if let Err(error) = slots::check_reference(name, reference, library) {
            faults.push((cells, error));
        }
    }
    if faults.is_empty() {
        faults = slots::unfillable(prefab, library);
    }
    faults
}
