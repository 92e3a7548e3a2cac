//! One portable random stream, split by name.
//!
//! Ranges, weighted picks and shuffles are written here rather than taken from `rand`, which
//! changes them between versions: a seed has to give the same map in every release.

use std::io;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};
use serde::{Deserialize, Serialize};

/// FNV-1a, which is the same on every platform and compiler, unlike the standard hasher.
#[derive(Clone, Copy, Debug)]
pub struct Digest(pub u64);

impl Default for Digest {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl io::Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        *self = self.with(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Digest {
    /// Takes in a value as its JSON.
    pub fn of(mut self, value: &impl Serialize) -> Self {
        // Writing to a digest cannot fail, and no state has a map that JSON could not key.
        _ = serde_json::to_writer(&mut self, value);
        self
    }

    /// Takes in some bytes.
    #[must_use]
    pub fn with(self, bytes: &[u8]) -> Self {
        let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self(bytes.iter().fold(self.0, step))
    }
}

/// A stream of random numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// The stream called `name` of a seed. Drawing from one stream never disturbs another.
    pub fn new(seed: u64, name: &str) -> Self {
        let key = Digest::default()
            .with(&seed.to_le_bytes())
            .with(name.as_bytes());
        Self(Xoshiro256PlusPlus::seed_from_u64(key.0))
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..count`, or 0 if that is empty.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.bits()) * count as u128) >> 64) as usize
    }

    /// A number from `low` to `high`, both included; `low` if `high` is smaller.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below((high - low + 1).max(1) as usize) as i32
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    #[inline]
    pub fn chance(&mut self, chance: f64) -> bool {
        self.unit() < chance
    }

    /// Sixty-four bits, each set with the given chance to within 1/1024.
    pub fn bits_with_chance(&mut self, chance: f64) -> u64 {
        let fraction = (chance * 1024.0).round() as u32;
        // Each binary digit of the chance, lowest first, halves the odds of a one or of a zero.
        let mut word = 0;
        for digit in 0..10 {
            if (fraction >> digit) & 1 == 1 {
                word |= self.bits();
            } else {
                word &= self.bits();
            }
        }
        if fraction >= 1024 { u64::MAX } else { word }
    }

    /// Rounds up with a chance equal to the fraction, so that the mean is exact.
    pub fn round(&mut self, amount: f64) -> usize {
        let whole = amount as usize;
        if self.chance(amount.fract()) {
            whole + 1
        } else {
            whole
        }
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// Picks in proportion to weight. Items of weight zero are never picked.
    pub fn weighted<'a, T>(&mut self, items: &'a [T], weight: impl Fn(&T) -> i32) -> Option<&'a T> {
        let weight = |item: &T| weight(item).max(0) as usize;
        let mut roll = self.below(items.iter().map(weight).sum());
        for item in items {
            let share = weight(item);
            if roll < share {
                return Some(item);
            }
            roll -= share;
        }
        None
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn streams_differ_by_name_and_by_seed() {
        let first = |seed, name| Rng::new(seed, name).bits();
        assert_eq!(first(1, "walls"), first(1, "walls"));
        assert_ne!(first(1, "walls"), first(1, "loot"));
        assert_ne!(first(1, "walls"), first(2, "walls"));
    }

    #[test]
    fn picks_follow_weights() {
        let mut rng = Rng::new(7, "test");
        let weights = [1, 0, 3];
        let mut counts = [0; 3];
        for _ in 0..8000 {
            let picked = rng
                .weighted(&[0_usize, 1, 2], |&item| weights[item])
                .unwrap();
            counts[*picked] += 1;
        }
        assert!((1850..2150).contains(&counts[0]), "{counts:?}");
        assert_eq!(counts[1], 0);
        assert_eq!(rng.weighted(&[1, 2], |_| 0), None);
    }

    #[test]
    fn words_have_the_share_of_bits_asked_for() {
        let mut rng = Rng::new(7, "test");
        let ones: u32 = (0..1000)
            .map(|_| rng.bits_with_chance(0.45).count_ones())
            .sum();
        assert!((28_300..29_300).contains(&ones), "{ones}");
        assert_eq!(
            [rng.bits_with_chance(0.0), rng.bits_with_chance(1.0)],
            [0, u64::MAX]
        );
    }
}
