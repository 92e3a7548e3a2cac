//! Runs a region's passes, and rolls again until its constraints are met.

use std::collections::BTreeMap;

use super::draft::Draft;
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
    let named = region
        .passes
        .iter()
        .map(|step| (step, numbered(step.pass.variant().key(), &mut counts)));
    let mut stages: Vec<Stage> = named
        .filter(|(step, _)| !step.muted)
        .map(|(step, key)| Stage {
            pass: step.pass.clone(),
            key,
        })
        .collect();
    stages.sort_by_key(|stage| (stage.pass.fills(), !matches!(stage.pass, Pass::Ends(_))));
    stages
}

pub(super) fn generate(job: &Job<'_>, region: &Region, progress: &Progress) -> Result<Level> {
    accepted(job, region, progress).map(|(_, level)| level)
}

/// The first try that meets every constraint, and its number.
fn accepted(job: &Job<'_>, region: &Region, progress: &Progress) -> Result<(i32, Level)> {
    let mut misses = vec![
        Misses {
            count: 0,
            gap: f64::INFINITY,
            nearest: 0.0
        };
        region.constraints.len()
    ];
    for attempt in 0..region.tries {
        let level = build(job, region, attempt, usize::MAX, progress)?;
        let mut sound = true;
        for (constraint, misses) in region.constraints.iter().zip(&mut misses) {
            let value = measure(&level, constraint.metric);
            let gap = gap(constraint, value);
            if gap > 0.0 {
                sound = false;
                let (gap, nearest) = if gap < misses.gap {
                    (gap, value)
                } else {
                    (misses.gap, misses.nearest)
                };
                *misses = Misses {
                    count: misses.count + 1,
                    gap,
                    nearest,
                };
            }
        }
        if sound {
            return Ok((attempt, level));
        }
    }
    let worst = region
        .constraints
        .iter()
        .zip(misses)
        .rev()
        .max_by_key(|(_, misses)| misses.count);
    let Some((constraint, Misses { count, nearest, .. })) = worst else {
        fail!("no map was tried")
    };
    let bounds = constraint
        .most
        .map_or(format!("at least {}", constraint.least), |most| {
            format!("from {} to {most}", constraint.least)
        });
    fail!(
        "{} must be {bounds}, but {count} of {} tries missed that; the nearest came to {}",
        constraint.metric.variant().label.to_lowercase(),
        region.tries,
        show(constraint.metric, nearest),
    )
}

#[derive(Clone, Copy)]
struct Misses {
    count: i32,
    gap: f64,
    nearest: f64,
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
    passes::connect::connect(
        &Connect {
            smallest: 1,
            ..Connect::default()
        },
        &mut draft,
    );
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
            let attempt = accepted(job, region, progress).map_or(0, |(attempt, _)| attempt);
            build(job, region, attempt, count, progress)
        })
    }

    /// For each constraint, the share of these seeds whose first try misses it.
    pub(crate) fn rejection_rates(
        &self,
        seeds: std::ops::Range<u64>,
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
                build(job, region, 0, usize::MAX, &Progress::default())
            })?;
            for (rate, constraint) in rates.iter_mut().zip(&region.constraints) {
                *rate += f64::from(gap(constraint, measure(&level, constraint.metric)) > 0.0)
                    / total as f64;
            }
        }
        Ok(rates)
    }
}
