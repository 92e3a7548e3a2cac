//! How one setting does on some seeds, and giving up on it as soon as it is plainly no better than another.

use std::ops::Range;

use crate::error::Result;
use crate::progress::Progress;
use crate::survey::row::rounded;
use crate::survey::{Survey, Target};

/// A setting that races another is judged this many times, after equal shares of its seeds.
const LAPS: u64 = 8;
/// It goes on if it would win with each mean this many standard errors nearer to its target.
const BENEFIT_OF_DOUBT: f64 = 1.0;
/// A miss that is always good enough: well inside the target, so that other seeds agree.
const GOOD_MISS: f64 = 0.3;
/// One that is never good enough, however uncertain the mean.
const POOR_MISS: f64 = 0.6;

/// What the seeds came to by one target's metric.
struct Tally {
    target: Target,
    values: Vec<f64>,
}

impl Tally {
    fn mean(&self) -> Option<f64> {
        let count = self.values.len();
        (count > 0).then(|| self.values.iter().sum::<f64>() / count as f64)
    }

    fn standard_error(&self) -> f64 {
        let (mean, count) = (self.mean().unwrap_or_default(), self.values.len() as f64);
        let squares: f64 = self.values.iter().map(|value| (value - mean).powi(2)).sum();
        squares.sqrt() / count.max(1.0)
    }

    /// The mean's miss, if it were up to `slack` nearer to the target.
    fn miss(&self, slack: f64) -> f64 {
        let Some(mean) = self.mean() else {
            return f64::INFINITY;
        };
        let middle = self.target.least / 2.0 + self.target.most / 2.0;
        miss(self.target, middle.max(mean - slack).min(mean + slack))
    }
}

/// How far a value is from the middle of a target, where 1 is its edge. An open target is met a little inside its one end.
fn miss(target: Target, value: f64) -> f64 {
    let Target { least, most, .. } = target;
    let margin = |end: f64| (end.abs() / 20.0).max(0.01);
    match (least.is_finite(), most.is_finite()) {
        (true, true) => (value - (least + most) / 2.0).abs() / ((most - least) / 2.0).max(1e-3),
        (true, false) => ((least - value) / margin(least) + 1.0).max(0.0),
        (false, true) => ((value - most) / margin(most) + 1.0).max(0.0),
        (false, false) => 0.0,
    }
}

/// How one setting has done so far.
pub struct Trial {
    tallies: Vec<Tally>,
    seeds: usize,
    failures: usize,
}

impl Trial {
    pub fn of(survey: &Survey, targets: &[Target], seeds: Range<u64>) -> Result<Self> {
        let tally = |&target| Tally {
            target,
            values: Vec::new(),
        };
        let mut trial = Self {
            tallies: targets.iter().map(tally).collect(),
            seeds: 0,
            failures: 0,
        };
        trial.run(survey, seeds)?;
        Ok(trial)
    }

    /// Tries a setting on the seeds from zero that a rival has had, if it does better on them.
    pub fn beating(rival: &Self, survey: &Survey) -> Result<Option<Self>> {
        let targets: Vec<Target> = rival.means().map(|(target, _)| target).collect();
        let mut trial = Self::of(survey, &targets, 0..0)?;
        let all = rival.seeds as u64;
        for lap in 0..LAPS {
            trial.run(survey, all * lap / LAPS..all * (lap + 1) / LAPS)?;
            if trial.hoped_loss(rival.seeds) > rival.loss() {
                return Ok(None);
            }
        }
        Ok((trial.loss() < rival.loss()).then_some(trial))
    }

    fn run(&mut self, survey: &Survey, seeds: Range<u64>) -> Result<()> {
        survey.run(seeds, &Progress::default(), |row| {
            self.seeds += 1;
            self.failures += usize::from(row.failure.is_some());
            for tally in &mut self.tallies {
                tally.values.extend(row.get(tally.target.metric));
            }
            Ok(())
        })
    }

    /// Takes in a trial of the same setting on other seeds.
    pub fn join(&mut self, other: Self) {
        self.seeds += other.seeds;
        self.failures += other.failures;
        for (ours, theirs) in self.tallies.iter_mut().zip(other.tallies) {
            ours.values.extend(theirs.values);
        }
    }

    pub fn means(&self) -> impl Iterator<Item = (Target, Option<f64>)> {
        self.tallies
            .iter()
            .map(|tally| (tally.target, tally.mean().map(rounded)))
    }

    /// The share of the seeds that failed.
    pub fn failed(&self) -> f64 {
        self.failures as f64 / self.seeds as f64
    }

    /// The worst miss among the targets and a tenth of the others, made worse by seeds that fail.
    pub fn loss(&self) -> f64 {
        self.hoped_loss(self.seeds)
    }

    /// The least loss that it can fairly hope for by the time that it has had so many seeds.
    fn hoped_loss(&self, all_seeds: usize) -> f64 {
        // The fewer seeds are left, the less they can move a mean.
        let doubt = BENEFIT_OF_DOUBT * (1.0 - self.seeds as f64 / all_seeds as f64).sqrt();
        let misses = || {
            let tallies = self.tallies.iter();
            tallies.map(|tally| tally.miss(doubt * tally.standard_error()))
        };
        let worst = misses().fold(0.0, f64::max);
        let failed = self.failures as f64 / all_seeds as f64;
        (worst * 0.9 + misses().sum::<f64>() / 10.0 + failed * 100.0) * (1.0 + failed * 10.0)
    }

    /// Whether every mean is as near the middle of its target as these seeds can tell. A nearer one would only be luckier.
    pub fn is_good(&self) -> bool {
        let is_good = |tally: &Tally| {
            tally.miss(0.0) <= POOR_MISS && tally.miss(tally.standard_error() / 2.0) <= GOOD_MISS
        };
        self.failures == 0 && self.tallies.iter().all(is_good)
    }

    /// The sum of the relative differences between the means that both trials have.
    pub fn distance_to(&self, other: &Self) -> f64 {
        let mut distance = 0.0;
        for ((_, ours), (_, theirs)) in self.means().zip(other.means()) {
            if let (Some(ours), Some(theirs)) = (ours, theirs) {
                distance += (ours - theirs).abs() / ours.abs().max(theirs.abs()).max(1e-9);
            }
        }
        distance
    }
}

#[cfg(test)]
mod tests {
    use super::{Tally, Trial};

    /// A trial for a win rate from 55% to 65%.
    fn trial(wins: usize, seeds: usize) -> Trial {
        let values = (0..seeds).map(|seed| f64::from(seed < wins)).collect();
        Trial {
            tallies: vec![Tally {
                target: "win_rate=55..65%".parse().unwrap(),
                values,
            }],
            seeds,
            failures: 0,
        }
    }

    #[test]
    fn a_plainly_worse_setting_is_dropped_after_a_lap_and_a_doubtful_one_runs_on() {
        let rival = trial(84, 120).loss();
        assert!(trial(14, 15).hoped_loss(120) > rival);
        assert!(trial(3, 15).hoped_loss(120) > rival);
        assert!(trial(11, 15).loss() > rival);
        assert!(trial(11, 15).hoped_loss(120) < rival);
    }
}
