//! What the editor shows of how a region comes about: its stages, and how often its constraints reject a try.

use std::ops::Range;

use super::constraints::Bounds;
use super::{Extent, build, first_accepted};
use crate::content::{Constraint, Layout};
use crate::error::{ErrorKind, Result};
use crate::generate::Blueprint;
use crate::grid::BitGrid;
use crate::level::Level;
use crate::level::measure::measure;
use crate::progress::Progress;

impl Blueprint {
    /// The map of a seed as it stood after some of its [`stages`]. If no try meets the
    /// constraints, it shows the first, so that the designer can see why.
    pub(crate) fn generate_stages(
        &self,
        seed: u64,
        count: usize,
        progress: &Progress,
    ) -> Result<Level> {
        let Layout::Region(region) = &self.preset.map else {
            return self.generate(seed);
        };
        self.run(seed, |context| {
            let attempt = match first_accepted(context, region, progress) {
                Ok((attempt, _)) => attempt,
                Err(error) if *error.kind() == ErrorKind::Cancelled => return Err(error),
                Err(_) => 0,
            };
            build(context, region, attempt, Extent::Stages(count), progress)
        })
    }

    /// The floor of one of its maps that the party cannot get to.
    pub(crate) fn cut_off_cells(&self, level: &Level) -> Result<BitGrid> {
        self.run(level.seed, |context| {
            Ok(&level.party_floor() - &context.reach_over_exits(level))
        })
    }

    /// A region's constraints, loosened just enough for each of some seeds to have a try that meets them.
    pub(crate) fn loosened_constraints(
        &self,
        seeds: &[u64],
        progress: &Progress,
    ) -> Result<Vec<Constraint>> {
        let Some(region) = self.preset.map.region() else {
            return Ok(Vec::new());
        };
        let mut loosened = region.constraints.clone();
        for &seed in seeds {
            let mut nearest = (f64::INFINITY, Vec::new());
            for attempt in 0..region.tries {
                let level = self.run(seed, |context| {
                    build(context, region, attempt, Extent::Whole, progress)
                })?;
                let values: Vec<f64> = loosened
                    .iter()
                    .map(|constraint| measure(&level, constraint.metric))
                    .collect();
                let relative_gap = |(constraint, &value): (&Constraint, &f64)| {
                    Bounds::new(constraint, region.size()).gap(value).max(0.0) / value.max(0.01)
                };
                let miss: f64 = loosened.iter().zip(&values).map(relative_gap).sum();
                if miss < nearest.0 {
                    nearest = (miss, values);
                }
                if miss == 0.0 {
                    break;
                }
            }
            for (constraint, value) in loosened.iter_mut().zip(nearest.1) {
                if !constraint.applies_to(region.size()) {
                    continue;
                }
                let value = value / constraint.scale(region.size());
                if value < constraint.least {
                    constraint.least = (value * 100.0).floor() / 100.0;
                }
                constraint.most = constraint.most.map(|most| {
                    if value > most {
                        (value * 100.0).ceil() / 100.0
                    } else {
                        most
                    }
                });
            }
        }
        Ok(loosened)
    }

    /// For each constraint, the share of these seeds whose first try misses it.
    pub(crate) fn rejection_rates(
        &self,
        seeds: Range<u64>,
        progress: &Progress,
    ) -> Result<Vec<f64>> {
        let Layout::Region(region) = &self.preset.map else {
            return Ok(Vec::new());
        };
        let mut rates = vec![0.0; region.constraints.len()];
        let total = seeds.clone().count();
        for (done, seed) in seeds.enumerate() {
            progress.report(done, total)?;
            let level = self.run(seed, |context| {
                build(context, region, 0, Extent::Whole, &Progress::default())
            })?;
            for (rate, constraint) in rates.iter_mut().zip(&region.constraints) {
                let bounds = Bounds::new(constraint, region.size());
                if bounds.gap(measure(&level, constraint.metric)) > 0.0 {
                    *rate += 1.0 / total as f64;
                }
            }
        }
        Ok(rates)
    }
}
