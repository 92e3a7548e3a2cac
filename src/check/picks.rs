//! The ways that some independent choices can fall together.

use crate::random::Rng;

/// For each choice, the index of its outcome.
pub(super) type Picks = Vec<usize>;

/// How many outcomes each choice has, which is at least one. Its barest comes first.
pub(super) struct Product(Vec<usize>);

impl Product {
    pub fn of(sizes: impl IntoIterator<Item = usize>) -> Self {
        Self(sizes.into_iter().collect())
    }

    /// How many ways there are, or `usize::MAX` if that is fewer.
    pub fn count(&self) -> usize {
        self.0.iter().copied().fold(1, usize::saturating_mul)
    }

    /// All of them if there are at most so many. Otherwise the barest, the fullest, and a sample.
    pub fn up_to(&self, most: usize) -> Vec<Picks> {
        if self.count() <= most {
            return (0..self.count())
                .map(|number| self.numbered(number))
                .collect();
        }
        let mut rng = Rng::new(0, "rolls");
        let mut sample = vec![
            self.numbered(0),
            self.0.iter().map(|size| size - 1).collect(),
        ];
        sample.resize_with(most, || {
            self.0.iter().map(|&size| rng.below(size)).collect()
        });
        sample
    }

    fn numbered(&self, mut number: usize) -> Picks {
        let mut picks = Vec::new();
        for size in &self.0 {
            picks.push(number % size);
            number /= size;
        }
        picks
    }

    /// Names the first of some failing ways by the choices that make the difference. `describe` is
    /// given the index of a choice and of its outcome.
    pub fn name(&self, failing: &[&Picks], describe: impl Fn(usize, usize) -> String) -> String {
        let varying = || (0..self.0.len()).filter(|&index| self.0[index] > 1);
        let can_fail_with =
            |index: usize, pick: usize| failing.iter().any(|picks| picks[index] == pick);
        let matters = |&index: &usize| !(0..self.0[index]).all(|pick| can_fail_with(index, pick));
        let mut named: Vec<usize> = varying().filter(matters).collect();
        if named.is_empty() {
            named = varying().collect();
        }
        name_causes(
            named
                .into_iter()
                .map(|index| describe(index, failing[0][index]))
                .collect(),
        )
    }
}

/// The first few causes, and how many more there are.
pub(super) fn name_causes(mut clauses: Vec<String>) -> String {
    const MOST_NAMED: usize = 4;
    if clauses.len() > MOST_NAMED {
        let more = clauses.split_off(MOST_NAMED).len();
        clauses.push(format!("{more} more rolls fall badly"));
    }
    clauses.join(" and ")
}
