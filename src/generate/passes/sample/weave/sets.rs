//! Sets of patterns as bits, and the tables that say what follows from a set.

use super::patterns::{Pattern, Patterns, Symbol};
use crate::grid::Direction;

/// A bit for each pattern.
pub type Set = [u64];

/// The table of neighbours takes as many bits of a set at a time as keeps it to about this size.
const TABLE_BYTES: usize = 1 << 20;

/// What a cell has to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    Open,
    Closed,
    Symbol(Symbol),
}

impl Want {
    pub fn allows(self, symbol: Symbol, patterns: &Patterns) -> bool {
        match self {
            Self::Open => patterns.is_open[usize::from(symbol)],
            Self::Closed => !patterns.is_open[usize::from(symbol)],
            Self::Symbol(wanted) => symbol == wanted,
        }
    }

    fn index(self) -> usize {
        match self {
            Self::Open => 0,
            Self::Closed => 1,
            Self::Symbol(symbol) => 2 + usize::from(symbol),
        }
    }
}

pub struct Sets {
    pub all: Vec<u64>,
    /// The patterns that can go on for ever in every direction. The rest only fit near an edge.
    pub endless: Vec<u64>,
    /// By want, and then by the cell of a window.
    having: Vec<Vec<Vec<u64>>>,
    /// How many patterns make one digit of a set.
    digit_bits: usize,
    /// For each digit and each of its values, what [`Self::neighbours`] gives for those patterns.
    neighbours: Vec<u64>,
}

impl Sets {
    pub fn new(patterns: &Patterns) -> Self {
        let of_those = |test: &dyn Fn(&Pattern) -> bool| {
            let word = |some: &[Pattern]| {
                some.iter()
                    .rfold(0, |word, pattern| word << 1 | u64::from(test(pattern)))
            };
            patterns.all.chunks(64).map(word).collect::<Vec<u64>>()
        };
        let symbols = (0..=Symbol::MAX)
            .take(patterns.is_open.len())
            .map(Want::Symbol);
        let by_cell = |want: Want| {
            (0..patterns.window().area())
                .map(|cell| of_those(&|pattern| want.allows(pattern.symbols[cell], patterns)))
                .collect()
        };
        let mut sets = Self {
            all: of_those(&|_| true),
            endless: Vec::new(),
            having: [Want::Open, Want::Closed]
                .into_iter()
                .chain(symbols)
                .map(by_cell)
                .collect(),
            digit_bits: 1,
            neighbours: Vec::new(),
        };
        sets.tabulate_neighbours(patterns);
        sets.endless = sets.largest_endless_part(sets.all.clone());
        sets
    }

    /// How many words a set has.
    pub fn words(&self) -> usize {
        self.all.len()
    }

    fn tabulate_neighbours(&mut self, patterns: &Patterns) {
        let (words, row) = (self.words(), 4 * self.words());
        let rows = |bits: usize| patterns.all.len().div_ceil(bits) << bits;
        let bits = [8, 4]
            .into_iter()
            .find(|&bits| 8 * row * rows(bits) <= TABLE_BYTES)
            .unwrap_or(2);
        let mut table = vec![0; row * rows(bits)];
        for (index, pattern) in patterns.all.iter().enumerate() {
            // The values with this pattern as their highest bit are those below, with it added.
            let (zero, own) = ((index / bits) << bits, 1 << (index % bits));
            let (below, from_own) =
                table[zero * row..(zero + 2 * own) * row].split_at_mut(own * row);
            let (alone, above) = from_own.split_at_mut(row);
            for (side, set) in alone.chunks_mut(words).enumerate() {
                for &next in &patterns.next_to[side][pattern.strips[side]] {
                    set[next / 64] |= 1 << (next % 64);
                }
            }
            for (with, without) in above.chunks_mut(row).zip(below.chunks(row).skip(1)) {
                with.copy_from_slice(without);
                unite(with, alone);
            }
        }
        (self.digit_bits, self.neighbours) = (bits, table);
    }

    /// The members that have members on every side, which have in turn, and so on.
    fn largest_endless_part(&self, mut set: Vec<u64>) -> Vec<u64> {
        let mut sides = vec![0; Direction::SIDES.len() * self.words()];
        loop {
            self.neighbours(&set, &mut sides);
            if sides
                .chunks(self.words())
                .all(|allowed| is_within(&set, allowed))
            {
                return set;
            }
            sides
                .chunks(self.words())
                .for_each(|allowed| meet(&mut set, allowed));
        }
    }

    /// The patterns that have what is wanted on one of their cells.
    pub fn having(&self, want: Want, cell: usize) -> &Set {
        &self.having[want.index()][cell]
    }

    /// Writes a set for each of [`Direction::SIDES`]: the patterns that can lie that way from some member.
    pub fn neighbours(&self, set: &Set, sides: &mut [u64]) {
        let (bits, row) = (self.digit_bits, sides.len());
        let (mask, shift) = ((1 << bits) - 1, bits.trailing_zeros());
        sides.fill(0);
        for (index, &word) in set.iter().enumerate() {
            let mut rest = word;
            while rest != 0 {
                let lowest = rest.trailing_zeros() as usize & !(bits - 1);
                let digit = (index * 64 + lowest) >> shift;
                let first = ((digit << bits) + (rest >> lowest & mask) as usize) * row;
                unite(sides, &self.neighbours[first..first + row]);
                rest &= !(mask << lowest);
            }
        }
    }
}

/// The indices of its patterns.
pub fn members(set: &Set) -> impl Iterator<Item = usize> {
    set.iter().enumerate().flat_map(|(index, &word)| {
        let mut rest = word;
        std::iter::from_fn(move || {
            let bit = (rest != 0).then(|| rest.trailing_zeros())?;
            rest &= rest - 1;
            Some(index * 64 + bit as usize)
        })
    })
}

pub fn is_empty(set: &Set) -> bool {
    set.iter().all(|&word| word == 0)
}

pub fn is_within(set: &Set, other: &Set) -> bool {
    set.iter().zip(other).all(|(own, other)| own & !other == 0)
}

pub fn meet(set: &mut Set, other: &Set) {
    set.iter_mut()
        .zip(other)
        .for_each(|(own, other)| *own &= other);
}

fn unite(set: &mut Set, other: &Set) {
    set.iter_mut()
        .zip(other)
        .for_each(|(own, other)| *own |= other);
}
