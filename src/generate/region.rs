//! Runs a region's passes, and rolls again until its constraints are met.

use std::collections::BTreeMap;
use std::ops::Range;

use super::draft::Draft;
use super::passes::connect::connect;
use super::passes::fill::Filler;
use super::{Blueprint, Job, passes};
use crate::content::field::{Choice, numbered};
use crate::content::passes::{Connect, Pass};
use crate::content::{Constraint, Layout, Region};
use crate::error::{Result, fail};
use crate::level::Level;
use crate::level::measure::{measure, show};
use crate::progress::Progress;
use crate::random::Rng;

/// A count of stages that stands for all of them.
const ALL_STAGES: usize = usize::MAX;

/// A pass that is not muted, with the name of its random stream.
#[derive(Clone, Debug)]
pub struct Stage {
    pub pass: Pass,
    pub key: String,
}

/// The passes in the order that they run: all that shape the map, then the start and exits, then
/// the rest. That order, and a stream to each, is why changing what fills a map moves no wall.
pub fn stages(region: &Region) -> Vec<Stage> {
    let mut counts = BTreeMap::new();
    let mut stages: Vec<Stage> = Vec::new();
    for step in &region.passes {
        // Muted passes are numbered too, so that muting one leaves the others their streams.
        let key = numbered(step.pass.variant().key(), &mut counts);
        if !step.muted {
            stages.push(Stage {
                pass: step.pass.clone(),
                key,
            });
        }
    }
    stages.sort_by_key(|stage| (stage.pass.fills(), !matches!(stage.pass, Pass::Ends(_))));
    stages
}

pub(super) fn generate(job: &Job<'_>, region: &Region, progress: &Progress) -> Result<Level> {
    first_accepted(job, region, progress).map(|(_, level)| level)
}

/// The first try that meets every constraint, and its number.
fn first_accepted(job: &Job<'_>, region: &Region, progress: &Progress) -> Result<(i32, Level)> {
    let mut misses = vec![Misses::NONE; region.constraints.len()];
    for attempt in 0..region.tries {
        let level = build(job, region, attempt, ALL_STAGES, progress)?;
        let mut meets_all = true;
        for (constraint, misses) in region.constraints.iter().zip(&mut misses) {
            let value = measure(&level, constraint.metric);
            let gap = gap(constraint, value);
            if gap > 0.0 {
                meets_all = false;
                misses.record(value, gap);
            }
        }
        if meets_all {
            return Ok((attempt, level));
        }
    }
    // Reversed, so that a tie goes to the constraint that is listed first.
    let most_missed = region
        .constraints
        .iter()
        .zip(misses)
        .rev()
        .max_by_key(|(_, misses)| misses.count);
    let Some((constraint, Misses { count, nearest, .. })) = most_missed else {
        fail!("no map was tried")
    };
    let bounds = match constraint.most {
        Some(most) => format!("from {} to {most}", constraint.least),
        None => format!("at least {}", constraint.least),
    };
    fail!(
        "{} must be {bounds}, but {count} of {} tries missed that; the nearest came to {}",
        constraint.metric.variant().label.to_lowercase(),
        region.tries,
        show(constraint.metric, nearest),
    )
}

/// The tries that missed one constraint.
#[derive(Clone, Copy)]
struct Misses {
    count: i32,
    /// The value that came nearest to meeting it.
    nearest: f64,
    /// How far outside it that value lay.
    gap: f64,
}

impl Misses {
    const NONE: Self = Self {
        count: 0,
        nearest: 0.0,
        gap: f64::INFINITY,
    };

    fn record(&mut self, value: f64, gap: f64) {
        self.count += 1;
        if gap < self.gap {
            self.nearest = value;
            self.gap = gap;
        }
    }
}

/// How far a value lies outside a constraint; zero or less if it is within.
fn gap(constraint: &Constraint, value: f64) -> f64 {
    (constraint.least - value).max(constraint.most.map_or(0.0, |most| value - most))
}

/// One try, stopped after `stop` stages.
fn build(
    job: &Job<'_>,
    region: &Region,
    attempt: i32,
    stop: usize,
    progress: &Progress,
) -> Result<Level> {
    let stages = stages(region);
    let stream = |stage: &Stage| Rng::new(job.seed, &format!("{attempt}/{}", stage.key));
    let shaping = stages
        .iter()
        .take_while(|stage| !stage.pass.fills())
        .count();
    let mut draft = Draft::new(region.size(), job.legend.clone());
    for (done, stage) in stages.iter().enumerate().take(shaping.min(stop)) {
        progress.report(done, stages.len())?;
        passes::apply(job, &stage.pass, &mut draft, &mut stream(stage))
            .map_err(|error| error.within(&stage.key))?;
    }
    if stop <= shaping && stop < stages.len() {
        return Ok(job.level(draft.terrain()));
    }
    // Whatever the passes left, the floor is one area before anything is placed on it.
    let join_every_pocket = Connect {
        smallest: 1,
        ..Connect::default()
    };
    connect(&join_every_pocket, &mut draft);
    let mut filler = Filler::new(job, &draft, attempt)?;
    for (done, stage) in stages.iter().enumerate().take(stop).skip(shaping) {
        progress.report(done, stages.len())?;
        filler
            .apply(&stage.pass, &mut stream(stage))
            .map_err(|error| error.within(&stage.key))?;
    }
    Ok(filler.finish())
}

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
        self.run(seed, |job| {
            let attempt = first_accepted(job, region, progress).map_or(0, |(attempt, _)| attempt);
            build(job, region, attempt, count, progress)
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
            let level = self.run(seed, |job| {
                build(job, region, 0, ALL_STAGES, &Progress::default())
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
