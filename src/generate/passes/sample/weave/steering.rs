//! Keeps a map's make-up near the sketch's. Left alone, a collapse drifts to whatever is easiest to
//! go on with: all floor, or corridors that all run one way.

use super::patterns::{Patterns, Symbol};

/// A symbol's weight doubles once the map is this many cells short of it.
const DOUBLING: f32 = 24.0;
/// No weight is multiplied or divided by more than these.
const STRONGEST_FOR_SYMBOL: f32 = 4.0;
const STRONGEST_FOR_PATTERN: f32 = 8.0;
/// How much of a pattern's uses still count after each patch.
const MEMORY: f32 = 0.8;
/// So few uses say nothing yet.
const FEW_USES: f32 = 4.0;

/// How far the map's count of each symbol is from what it should be.
#[derive(Clone)]
pub struct SymbolCounts {
    shares: Vec<f32>,
    counts: Vec<i32>,
    total: i32,
}

impl SymbolCounts {
    pub fn new(shares: Vec<f32>) -> Self {
        Self {
            counts: vec![0; shares.len()],
            shares,
            total: 0,
        }
    }

    pub fn add(&mut self, symbol: Symbol) {
        self.counts[usize::from(symbol)] += 1;
        self.total += 1;
    }

    pub fn remove(&mut self, symbol: Symbol) {
        self.counts[usize::from(symbol)] -= 1;
        self.total -= 1;
    }

    /// What a symbol's weight is multiplied by.
    pub fn favour(&self, symbol: usize) -> f32 {
        let short = self.shares[symbol] * self.total as f32 - self.counts[symbol] as f32;
        let strength = (1.0 + short.abs() / DOUBLING).min(STRONGEST_FOR_SYMBOL);
        if short > 0.0 {
            strength
        } else {
            strength.recip()
        }
    }
}

/// The weight of each pattern: its count in the sketch, lowered while the map has too many of it.
pub struct PatternWeights {
    pub weights: Vec<f32>,
    /// How often each has been used lately.
    uses: Vec<f32>,
}

impl PatternWeights {
    pub fn new(patterns: &Patterns) -> Self {
        let weights: Vec<f32> = patterns.all.iter().map(|pattern| pattern.count).collect();
        Self {
            uses: vec![0.0; weights.len()],
            weights,
        }
    }

    /// Takes in the patterns of some more windows.
    pub fn note(&mut self, used: &[usize], patterns: &Patterns) {
        self.uses.iter_mut().for_each(|uses| *uses *= MEMORY);
        used.iter().for_each(|&pattern| self.uses[pattern] += 1.0);
        let scale = self.uses.iter().sum::<f32>() / patterns.total_count();
        for ((weight, uses), pattern) in self.weights.iter_mut().zip(&self.uses).zip(&patterns.all)
        {
            let favour = (pattern.count * scale + FEW_USES) / (uses + FEW_USES);
            *weight = pattern.count
                * (favour * favour).clamp(STRONGEST_FOR_PATTERN.recip(), STRONGEST_FOR_PATTERN);
        }
    }
}
