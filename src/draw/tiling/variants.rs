//! Random choices that depend on nothing but the seed, the rule and the cell.

use crate::draw::placed::PlacedPicture;
use crate::grid::Pos;

/// The random numbers of one rule on one cell.
#[derive(Clone, Copy)]
pub struct Dice(u64);

impl Dice {
    #[inline]
    pub fn new(rule_seed: u64, pos: Pos) -> Self {
        let cell = u64::from(pos.x as u32) << 32 | u64::from(pos.y as u32);
        Self(rule_seed ^ cell.wrapping_mul(0xd6e8_feb8_6659_fd93))
    }

    /// Passes over a number without working it out.
    #[inline]
    fn advance(&mut self) {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
    }

    /// SplitMix64.
    #[inline]
    fn next(&mut self) -> u64 {
        self.advance();
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    #[inline]
    pub fn chance(&mut self, chance: f64) -> bool {
        ((self.next() >> 11) as f64) < chance * (1u64 << 53) as f64
    }

    #[inline]
    pub fn below(&mut self, count: u64) -> u64 {
        ((u128::from(self.next()) * u128::from(count)) >> 64) as u64
    }

    /// From minus `most` to `most`.
    #[inline]
    pub fn within(&mut self, most: i32) -> i32 {
        if most == 0 {
            self.advance();
            return 0;
        }
        self.below(2 * most as u64 + 1) as i32 - most
    }
}

/// Pictures, each with the sum of the weights up to and including its own.
#[derive(Clone, Debug)]
pub struct Variants(Vec<(PlacedPicture, u64)>);

impl Variants {
    pub fn new(weighted: impl Iterator<Item = (PlacedPicture, i32)>) -> Self {
        let mut sum = 0;
        Self(
            weighted
                .map(|(picture, weight)| {
                    sum += weight as u64;
                    (picture, sum)
                })
                .collect(),
        )
    }

    #[inline]
    pub fn pick(&self, dice: &mut Dice) -> Option<PlacedPicture> {
        let roll = dice.below(self.0.last()?.1);
        let (picture, _) = self
            .0
            .get(self.0.partition_point(|&(_, sum)| sum <= roll))?;
        Some(*picture)
    }

    pub fn pictures(&self) -> impl Iterator<Item = &PlacedPicture> {
        self.0.iter().map(|(picture, _)| picture)
    }
}
