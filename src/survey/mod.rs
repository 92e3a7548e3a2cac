//! Many seeds at once: bots, measurements, reports and tuning.

mod bots;

#[cfg(feature = "gui")]
mod heat;
mod parameter;
mod playtest;
#[cfg(feature = "gui")]
pub mod remedy;
mod report;
mod row;
mod target;
#[cfg(test)]
mod tests;
mod tune;

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use crate::content::Metric;
use crate::error::Result;
use crate::generate::Blueprint;
use crate::progress::Progress;

pub use bots::{Bot, BotStyle};

#[cfg(feature = "gui")]
pub use heat::Heat;
pub use parameter::{Parameter, sweep};
pub use playtest::{Playtest, Verdict};
pub use report::{Cause, Distribution, QuarterReport, Report};
pub use row::Row;
pub use target::Target;
#[cfg(feature = "cli")]
pub use target::TargetCheck;
#[cfg(feature = "gui")]
pub use tune::Tuned;
pub use tune::{Tuning, ValueChange};

/// How many seeds each thread is given at a time. Only one batch of rows is ever held.
const BATCH: usize = 128;

/// What is done with each seed.
#[derive(Clone, Debug)]
pub struct Survey {
    pub blueprint: Blueprint,
    pub playtest: Option<Playtest>,
}

impl Survey {
    /// Measures the seeds on every thread of the current pool, and hands over their rows in order.
    pub fn run(
        &self,
        seeds: Range<u64>,
        progress: &Progress,
        mut take: impl FnMut(Row) -> Result<()>,
    ) -> Result<()> {
        let done = AtomicUsize::new(0);
        let total = usize::try_from(seeds.end.saturating_sub(seeds.start)).unwrap_or(usize::MAX);
        let measure = |&seed: &u64| -> Result<Row> {
            progress.report(done.fetch_add(1, Relaxed), total)?;
            Ok(Row::of(self, seed))
        };
        let batch_size = BATCH * rayon::current_num_threads();
        for first in seeds.clone().step_by(batch_size) {
            let batch: Vec<u64> = (first..seeds.end).take(batch_size).collect();
            let rows: Vec<Row> = batch
                .par_iter()
                .with_max_len(1)
                .map(measure)
                .collect::<Result<_>>()?;
            for row in rows {
                take(row)?;
            }
        }
        Ok(())
    }

    pub fn rows(&self, seeds: Range<u64>, progress: &Progress) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        self.run(seeds, progress, |row| {
            rows.push(row);
            Ok(())
        })?;
        Ok(rows)
    }

    /// The metrics that its rows have.
    pub fn metrics(&self) -> Vec<Metric> {
        Metric::all()
            .filter(|metric| self.playtest.is_some() || !metric.needs_bot())
            .collect()
    }
}
