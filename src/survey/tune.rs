//! Searching a preset's parameters for values that meet targets, and sweeping one of them.

use std::ops::Range;

use super::row::rounded;
use super::{Gauge, Spread, Survey, Target};
use crate::content::field::{self, Span};
use crate::content::{Layout, Preset};
use crate::error::{Result, fail, unknown};
use crate::progress::Progress;

/// The most settings that are tried in one round of the search.
const TRIALS: usize = 60;
/// When fresh seeds contradict a round, the next searches on more.
const ROUNDS: usize = 3;
/// The seeds of the first round, without a bot and with one. Confirming takes twice as many.
const SAMPLE: [u64; 2] = [60, 120];
/// How many parameters are moved when the designer names none.
const CHOSEN: usize = 4;
/// What makes play harder or easier, in the order in which it is tried.
const DIFFICULTY: [&str; 8] = [
    "squads.density",
    "plane.roaming",
    "patrols",
    "horde.heal",
    "horde.base",
    "traps.density",
    "depth",
    "rests.density",
];

/// A number of a preset that can be moved.
#[derive(Clone, Debug)]
pub struct Knob {
    pub key: String,
    pub label: &'static str,
    pub value: f64,
    pub span: Span,
    whole: bool,
}

impl Knob {
    pub fn all(preset: &Preset) -> Vec<Self> {
        let knob = |leaf: field::Leaf| {
            Some(Self {
                value: leaf.value.parse().ok()?,
                span: leaf.field.span()?,
                label: leaf.field.label,
                whole: leaf.is_whole,
                key: leaf.key,
            })
        };
        field::leaves(&mut preset.clone())
            .into_iter()
            .filter_map(knob)
            .collect()
    }

    pub fn named(preset: &Preset, key: &str) -> Result<Self> {
        let all = Self::all(preset);
        all.iter()
            .find(|knob| knob.key == key)
            .cloned()
            .ok_or_else(|| unknown("number to vary", key, all.iter().map(|knob| &knob.key)))
    }

    /// The nearest value that it can take, and that reads well in a file.
    fn settle(&self, value: f64) -> f64 {
        if self.whole {
            value.round()
        } else {
            (value * 1000.0).round() / 1000.0
        }
        .clamp(self.span.least, self.span.most)
    }

    fn at_least_a_notch(&self, step: f64) -> f64 {
        if self.whole {
            step.abs().max(1.0).copysign(step)
        } else {
            step
        }
    }

    fn first_step(&self) -> f64 {
        self.at_least_a_notch(
            (self.value.abs() / 3.0).max((self.span.most - self.span.least).min(20.0) / 20.0),
        )
    }

    fn turned(&self, survey: &Survey, value: f64) -> Result<Survey> {
        let mut survey = survey.clone();
        survey
            .blueprint
            .set(&self.key, &self.settle(value).to_string())?;
        Ok(survey)
    }
}

pub struct Tuning {
    pub survey: Survey,
    pub targets: Vec<Target>,
    /// The keys that may move. With none, the search chooses.
    pub vary: Vec<String>,
}

pub struct Tuned {
    pub preset: Preset,
    /// Each key that moved, with its old value and its new.
    pub changes: Vec<[String; 3]>,
    /// The mean of each target's metric on the confirming seeds, which the search never saw.
    pub means: Vec<(Target, Option<f64>)>,
    pub confirmed_on: Range<u64>,
    /// The share of those seeds that could not be generated.
    pub failed: f64,
}

impl Tuned {
    pub fn is_met(&self) -> bool {
        self.failed == 0.0
            && self
                .means
                .iter()
                .all(|(target, mean)| mean.is_some_and(|mean| target.holds(mean)))
    }

    /// What came of each target, a line to each.
    pub fn findings(&self) -> Vec<String> {
        let finding = |&(target, mean): &(Target, Option<f64>)| {
            let (goal, seeds) = (target.in_words(), &self.confirmed_on);
            let Some(mean) = mean else {
                return format!("{goal} is out of reach: no seed could be generated");
            };
            let verdict = if target.holds(mean) {
                "is met:"
            } else {
                "is out of reach: the nearest is"
            };
            format!(
                "{goal} {verdict} {}, on fresh seeds {seeds:?}",
                target.gauge.amount(mean)
            )
        };
        let failures = (self.failed > 0.0).then(|| {
            format!(
                "{:.1}% of those seeds fail to generate",
                self.failed * 100.0
            )
        });
        self.means.iter().map(finding).chain(failures).collect()
    }
}

/// How far a value is from the middle of a target, where 1 is its edge. An open target is met a little inside its one end.
fn miss(target: Target, value: f64) -> f64 {
    let (least, most) = (target.least, target.most);
    let margin = |end: f64| (end.abs() / 20.0).max(0.01);
    match (least.is_finite(), most.is_finite()) {
        (true, true) => (value - (least + most) / 2.0).abs() / ((most - least) / 2.0).max(1e-3),
        (true, false) => ((least - value) / margin(least) + 1.0).max(0.0),
        (false, true) => ((value - most) / margin(most) + 1.0).max(0.0),
        (false, false) => 0.0,
    }
}

impl Tuning {
    pub fn search(&self, progress: &Progress) -> Result<Tuned> {
        if let Some(target) = self
            .targets
            .iter()
            .find(|target| target.gauge.needs_bot() && self.survey.playtest.is_none())
        {
            fail!("{} needs a bot", target.gauge.key());
        }
        let needs_bot = self.targets.iter().any(|target| target.gauge.needs_bot());
        let mut best = Survey {
            playtest: self.survey.playtest.filter(|_| needs_bot),
            ..self.survey.clone()
        };
        let mut knobs = self
            .vary
            .iter()
            .map(|key| Knob::named(&best.blueprint.preset, key))
            .collect::<Result<Vec<_>>>()?;
        if knobs.is_empty() {
            self.make_room(best.blueprint.preset_mut());
            knobs = self.choose_knobs(&best, progress)?;
        }
        let mut searched = SAMPLE[usize::from(needs_bot)];
        let mut rounds = 1..ROUNDS;
        loop {
            let left = self.descend(&mut best, &mut knobs, 0..searched, progress)?;
            let tuned = self.confirm(&best, searched..3 * searched)?;
            if tuned.is_met() || left > 1.0 || rounds.next().is_none() {
                return Ok(tuned);
            }
            searched *= 3;
        }
    }

    /// Widens a region's own constraints where they would reject the very maps that are asked for.
    fn make_room(&self, preset: &mut Preset) {
        let Layout::Region(region) = &mut preset.map else {
            return;
        };
        for constraint in &mut region.constraints {
            for target in self
                .targets
                .iter()
                .filter(|target| target.gauge.shape() == Some(constraint.metric))
            {
                if target.least.is_finite() && target.least < constraint.least
                    || target.most < constraint.least
                {
                    constraint.least = rounded(target.least.max(0.0) * 0.8);
                }
                if constraint.most.is_some_and(|most| {
                    target.most.is_finite() && target.most > most || target.least > most
                }) {
                    constraint.most =
                        Some(rounded(target.most * 1.2)).filter(|most| (0.0..1e7).contains(most));
                }
            }
        }
    }

    /// For play, the usual levers of difficulty. For the map, the numbers that a nudge shows to matter most.
    fn choose_knobs(&self, survey: &Survey, progress: &Progress) -> Result<Vec<Knob>> {
        const PROBE: Range<u64> = 0..8;
        let all = Knob::all(&survey.blueprint.preset);
        let of_maps: Vec<Target> = self
            .targets
            .iter()
            .copied()
            .filter(|target| !target.gauge.needs_bot())
            .collect();
        let unplayed = Survey {
            playtest: None,
            ..survey.clone()
        };
        let is_free = |knob: &&Knob| {
            ![
                "constraints",
                "crawl",
                "garrison",
                "horde",
                "waves",
                "tower",
                "tries",
                "width",
                "height",
            ]
            .iter()
            .any(|part| knob.key.starts_with(part))
                && !knob.key.ends_with("roll")
        };
        let (base, mut weighed) = (means(&unplayed, &of_maps, PROBE)?.0, Vec::new());
        for knob in all.iter().filter(is_free).filter(|_| !of_maps.is_empty()) {
            progress.report(0, 1)?;
            let nudged = knob.value
                + knob.first_step()
                    * if knob.value < knob.span.most {
                        1.0
                    } else {
                        -1.0
                    };
            let after = means(&knob.turned(&unplayed, nudged)?, &of_maps, PROBE)?.0;
            let shift = |(a, b): (&Option<f64>, Option<f64>)| {
                a.zip(b)
                    .map_or(0.0, |(a, b)| (a - b).abs() / a.abs().max(b.abs()).max(1e-9))
            };
            weighed.push((base.iter().zip(after).map(shift).sum::<f64>(), knob));
        }
        weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
        let for_maps = weighed
            .into_iter()
            .filter(|&(effect, _)| effect > 0.0)
            .map(|(_, knob)| knob)
            .take(CHOSEN);
        let for_play = DIFFICULTY
            .iter()
            .filter(|_| survey.playtest.is_some())
            .filter_map(|key| all.iter().find(|knob| knob.key == *key));
        let mut knobs: Vec<Knob> = Vec::new();
        for knob in for_maps.chain(for_play.take(CHOSEN)) {
            knobs.extend(
                knobs
                    .iter()
                    .all(|other| other.key != knob.key)
                    .then(|| knob.clone()),
            );
        }
        Ok(knobs)
    }

    /// The worst miss among the targets, made worse by seeds that fail.
    fn loss(&self, survey: &Survey, seeds: Range<u64>) -> Result<f64> {
        if !field::inverted_ranges(&mut Preset::clone(&survey.blueprint.preset)).is_empty() {
            return Ok(f64::INFINITY);
        }
        let (means, failed) = means(survey, &self.targets, seeds)?;
        let misses = self
            .targets
            .iter()
            .zip(means)
            .map(|(&target, mean)| mean.map_or(f64::INFINITY, |mean| miss(target, mean)));
        let misses: Vec<f64> = misses.collect();
        let worst = misses.iter().copied().fold(0.0, f64::max);
        Ok(
            (worst + (misses.iter().sum::<f64>() - worst) / 10.0 + failed * 100.0)
                * (1.0 + failed * 10.0),
        )
    }

    /// Moves one knob at a time, with longer steps while that helps and shorter ones when it does not.
    fn descend(
        &self,
        best: &mut Survey,
        knobs: &mut [Knob],
        seeds: Range<u64>,
        progress: &Progress,
    ) -> Result<f64> {
        // Well inside the target, so that other seeds agree.
        const NEAR: f64 = 0.3;
        let (mut loss, mut trials) = (self.loss(best, seeds.clone())?, 0);
        let mut steps: Vec<f64> = knobs.iter().map(Knob::first_step).collect();
        for _ in 0..TRIALS {
            for (knob, step) in knobs.iter_mut().zip(&mut steps) {
                let mut setbacks = 0;
                while loss > NEAR && trials < TRIALS {
                    // Far from the target the metric may be flat, as a win rate is at 100%, so long leaps are tried too.
                    let strides: &[f64] = if loss > 1.0 {
                        &[1.0, -1.0, 3.0, -3.0, 9.0, -9.0, 0.4, -0.4]
                    } else {
                        &[1.0, -1.0, 0.4, -0.4]
                    };
                    let Some(stride) = strides.get(setbacks) else {
                        *step *= 0.2;
                        break;
                    };
                    let (value, mut tried) = (
                        knob.settle(knob.value + stride * knob.at_least_a_notch(*step)),
                        f64::INFINITY,
                    );
                    let turned = knob.turned(best, value)?;
                    if value != knob.value {
                        progress.report(trials, TRIALS)?;
                        (tried, trials) = (self.loss(&turned, seeds.clone())?, trials + 1);
                    }
                    setbacks += 1;
                    if tried < loss {
                        *step = (value - knob.value) * if tried > 3.0 { 2.0 } else { 0.5 };
                        (*best, loss, knob.value, setbacks) = (turned, tried, value, 0);
                    }
                }
            }
        }
        Ok(loss)
    }

    fn confirm(&self, survey: &Survey, seeds: Range<u64>) -> Result<Tuned> {
        let (means, failed) = means(survey, &self.targets, seeds.clone())?;
        let mut preset = Preset::clone(&survey.blueprint.preset);
        let before = field::leaves(&mut Preset::clone(&self.survey.blueprint.preset));
        let moved = before
            .into_iter()
            .zip(field::leaves(&mut preset))
            .filter(|(old, new)| old.value != new.value);
        let changes = moved
            .map(|(old, new)| [old.key, old.value, new.value])
            .collect();
        Ok(Tuned {
            preset,
            changes,
            means: self.targets.iter().copied().zip(means).collect(),
            confirmed_on: seeds,
            failed,
        })
    }
}

/// The mean of each target's metric, and the share of seeds that failed.
fn means(
    survey: &Survey,
    targets: &[Target],
    seeds: Range<u64>,
) -> Result<(Vec<Option<f64>>, f64)> {
    let rows = survey.rows(seeds, &Progress::default())?;
    let failed = rows.iter().filter(|row| row.failure.is_some()).count() as f64 / rows.len() as f64;
    Ok((
        targets
            .iter()
            .map(|target| Spread::of(&rows, target.gauge).map(|it| it.mean))
            .collect(),
        failed,
    ))
}

/// A metric at up to nine values of one knob, evenly spaced over a range. A value at which every seed fails has none.
pub fn sweep(
    survey: &Survey,
    knob: &Knob,
    (least, most): (f64, f64),
    gauge: Gauge,
    seeds: Range<u64>,
    progress: &Progress,
) -> Result<Vec<(f64, Option<Spread>)>> {
    let (least, most) = (knob.settle(least), knob.settle(most));
    let mut values: Vec<f64> = (0..9)
        .map(|step| knob.settle(least + (most - least) * f64::from(step) / 8.0))
        .collect();
    values.dedup();
    let at = |(done, &value): (usize, &f64)| {
        progress.report(done, values.len())?;
        Ok((
            value,
            Spread::of(
                &knob
                    .turned(survey, value)?
                    .rows(seeds.clone(), &Progress::default())?,
                gauge,
            ),
        ))
    };
    values.iter().enumerate().map(at).collect()
}
