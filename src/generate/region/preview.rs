//! What the editor shows of how a region comes about: its stages, and how often its constraints reject a try.

use std::ops::Range;

use super::{Extent, build, first_accepted, gap};
use crate::content::Layout;
use crate::error::{ErrorKind, Result};
use crate::generate::Blueprint;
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
                if gap(constraint, measure(&level, constraint.metric)) > 0.0 {
                    *rate += 1.0 / total as f64;
                }
            }
        }
        Ok(rates)
    }
}
