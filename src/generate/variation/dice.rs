//! What decides a choice.

use super::{Variant, Variation};
use crate::error::Result;
use crate::random::Rng;

/// A generator's dice are random. The checks' fall every way in turn.
pub trait Dice {
    /// The index of one of some weights, of which at least two are above zero.
    fn throw(&mut self, weights: &[f64]) -> usize;

    /// A variant of the prefab that fills a slot.
    fn variant(&mut self, name: &str, of: &Variation<'_>) -> Result<Variant>;

    /// The index of one of the weights that are above zero, if any is.
    fn pick(&mut self, weights: &[f64]) -> Option<usize> {
        let mut possible = (0..weights.len()).filter(|&index| weights[index] > 0.0);
        let first = possible.next()?;
        Some(possible.next().map_or(first, |_| self.throw(weights)))
    }

    fn chance(&mut self, chance: f64) -> bool {
        self.pick(&[1.0 - chance, chance]) == Some(1)
    }

    /// A fraction that lies in one of the stretches into which some marks cut 0 to 1.
    fn fraction(&mut self, mut marks: Vec<f64>) -> f64 {
        marks.extend([0.0, 1.0]);
        marks.sort_by(f64::total_cmp);
        marks.dedup();
        let lengths: Vec<f64> = marks.windows(2).map(|ends| ends[1] - ends[0]).collect();
        let stretch = self.pick(&lengths).unwrap_or(0);
        marks[stretch].midpoint(marks[stretch + 1])
    }
}

/// Where each of some weights ends, when they are laid end to end from 0 to 1.
pub(super) fn marks(weights: &[f64]) -> impl Iterator<Item = f64> {
    let total: f64 = weights.iter().sum();
    let ends = weights.iter().scan(0.0, move |sum, weight| {
        *sum += weight;
        Some(*sum / total)
    });
    ends.filter(|end| !end.is_nan())
}

/// The index of the weight that covers a fraction, when they are laid so.
pub(super) fn at_fraction(weights: &[f64], fraction: f64) -> Option<usize> {
    marks(weights).position(|end| fraction < end)
}

pub struct SeededDice(Rng);

impl SeededDice {
    pub fn new(seed: u64, stream: &str) -> Self {
        Self(Rng::new(seed, stream))
    }
}

impl Dice for SeededDice {
    fn throw(&mut self, weights: &[f64]) -> usize {
        at_fraction(weights, self.0.unit()).unwrap_or(0)
    }

    fn variant(&mut self, _: &str, of: &Variation<'_>) -> Result<Variant> {
        of.roll(&self.0.bits().to_string())
    }
}
