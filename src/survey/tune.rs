//! Searching a preset's parameters for values that meet targets.

use std::ops::Range;

use super::row::rounded;
use super::{Distribution, Parameter, Survey, Target};
use crate::content::{Layout, Metric, Preset, field};
use crate::error::{Result, fail};
use crate::progress::Progress;

/// The most settings that are tried in one round of the search.
const TRIALS: usize = 60;
/// When fresh seeds contradict a round, the next searches on more.
const ROUNDS: usize = 3;
/// The seeds of the first round, when no bot plays. Confirming takes twice as many.
const SEEDS_WITHOUT_BOT: u64 = 60;
/// The same, when a bot plays.
const SEEDS_WITH_BOT: u64 = 120;
/// The seeds on which a parameter is nudged, to see whether it matters.
const PROBE_SEEDS: Range<u64> = 0..8;
/// A loss at which the search stops: well inside the target, so that other seeds agree.
const GOOD_LOSS: f64 = 0.3;
/// How many parameters are moved when the designer names none.
const CHOSEN_KNOBS: usize = 4;
/// What makes play harder or easier, in the order in which it is tried.
const DIFFICULTY_KEYS: [&str; 8] = [
    "squads.density",
    "plane.roaming",
    "patrols",
    "horde.heal",
    "horde.base",
    "traps.density",
    "depth",
    "rests.density",
];
/// Keys that start with one of these are not moved for a map's sake, unless the designer names them.
const FIXED_PREFIXES: [&str; 9] = [
    "constraints",
    "crawl",
    "garrison",
    "horde",
    "waves",
    "tower",
    "tries",
    "width",
    "height",
];

/// What a search starts from and aims at.
pub struct Tuning {
    pub survey: Survey,
    pub targets: Vec<Target>,
    /// The keys that may move. With none, the search chooses.
    pub vary: Vec<String>,
}

/// A key that a search moved, with its values as they would be typed.
#[derive(Debug)]
pub struct ValueChange {
    pub key: String,
    pub old: String,
    pub new: String,
}

/// The best preset that a search found, and how near it came.
pub struct Tuned {
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub preset: Preset,
    pub changes: Vec<ValueChange>,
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
        let mut lines: Vec<String> = self
            .means
            .iter()
            .map(|&(target, mean)| self.finding(target, mean))
            .collect();
        if self.failed > 0.0 {
            let percent = self.failed * 100.0;
            lines.push(format!("{percent:.1}% of those seeds fail to generate"));
        }
        lines
    }

    fn finding(&self, target: Target, mean: Option<f64>) -> String {
        let goal = target.in_words();
        let Some(mean) = mean else {
            return format!("{goal} is out of reach: no seed could be generated");
        };
        let verdict = if target.holds(mean) {
            "is met:"
        } else {
            "is out of reach: the nearest is"
        };
        let amount = target.metric.amount(mean);
        let seeds = &self.confirmed_on;
        format!("{goal} {verdict} {amount}, on fresh seeds {seeds:?}")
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

impl Tuning {
    /// Searches on some seeds and confirms on others, and tries again on more if the two disagree.
    pub fn search(&self, progress: &Progress) -> Result<Tuned> {
        let play_target = self.targets.iter().find(|target| target.metric.needs_bot());
        if let Some(target) = play_target
            && self.survey.playtest.is_none()
        {
            fail!("{} needs a bot", target.metric.key());
        }
        let needs_bot = play_target.is_some();
        let mut best = self.survey.clone();
        if !needs_bot {
            best.playtest = None;
        }
        let mut parameters = self
            .vary
            .iter()
            .map(|key| Parameter::named(&best.blueprint.preset, key))
            .collect::<Result<Vec<_>>>()?;
        if parameters.is_empty() {
            self.widen_constraints(best.blueprint.preset_mut());
            parameters = self.choose_knobs(&best, progress)?;
        }
        let mut seed_count = if needs_bot {
            SEEDS_WITH_BOT
        } else {
            SEEDS_WITHOUT_BOT
        };
        let mut round = 1;
        loop {
            let loss = self.descend(&mut best, &mut parameters, 0..seed_count, progress)?;
            let tuned = self.confirm(&best, seed_count..3 * seed_count)?;
            let is_out_of_reach = loss > 1.0;
            if tuned.is_met() || is_out_of_reach || round == ROUNDS {
                return Ok(tuned);
            }
            round += 1;
            seed_count *= 3;
        }
    }

    /// Widens a region's own constraints where they would reject the very maps that are asked for.
    fn widen_constraints(&self, preset: &mut Preset) {
        let Layout::Region(region) = &mut preset.map else {
            return;
        };
        for constraint in &mut region.constraints {
            for target in &self.targets {
                if target.metric != Metric::Shape(constraint.metric) {
                    continue;
                }
                let reaches_below = (target.least.is_finite() && target.least < constraint.least)
                    || target.most < constraint.least;
                if reaches_below {
                    constraint.least = rounded(target.least.max(0.0) * 0.8);
                }
                let reaches_above = constraint.most.is_some_and(|most| {
                    (target.most.is_finite() && target.most > most) || target.least > most
                });
                if reaches_above {
                    let most = rounded(target.most * 1.2);
                    constraint.most = (0.0..1e7).contains(&most).then_some(most);
                }
            }
        }
    }

    /// For play, the usual levers of difficulty. For the map, the numbers that a nudge shows to matter most.
    fn choose_knobs(&self, survey: &Survey, progress: &Progress) -> Result<Vec<Parameter>> {
        let all = Parameter::all(&survey.blueprint.preset);
        let mut candidates = self.knobs_by_effect_on_maps(&all, survey, progress)?;
        candidates.truncate(CHOSEN_KNOBS);
        if survey.playtest.is_some() {
            let for_play = DIFFICULTY_KEYS
                .iter()
                .filter_map(|key| all.iter().find(|parameter| parameter.key == *key));
            candidates.extend(for_play.take(CHOSEN_KNOBS));
        }
        let mut parameters: Vec<Parameter> = Vec::new();
        for parameter in candidates {
            if parameters.iter().all(|other| other.key != parameter.key) {
                parameters.push(parameter.clone());
            }
        }
        Ok(parameters)
    }

    /// The parameters whose nudge moves a metric of the map that has a target, the strongest first.
    fn knobs_by_effect_on_maps<'a>(
        &self,
        parameters: &'a [Parameter],
        survey: &Survey,
        progress: &Progress,
    ) -> Result<Vec<&'a Parameter>> {
        let targets: Vec<Target> = self
            .targets
            .iter()
            .copied()
            .filter(|target| !target.metric.needs_bot())
            .collect();
        if targets.is_empty() {
            return Ok(Vec::new());
        }
        let unplayed = Survey {
            playtest: None,
            ..survey.clone()
        };
        let before = Sample::of(&unplayed, &targets, PROBE_SEEDS)?;
        let mut effects = Vec::new();
        for parameter in parameters.iter().filter(|parameter| !is_fixed(parameter)) {
            progress.report(0, 1)?;
            let nudged = if parameter.value < parameter.span.most {
                parameter.value + parameter.first_step()
            } else {
                parameter.value - parameter.first_step()
            };
            let after = Sample::of(&parameter.set_in(&unplayed, nudged)?, &targets, PROBE_SEEDS)?;
            let effect = before.distance_to(&after);
            if effect > 0.0 {
                effects.push((effect, parameter));
            }
        }
        effects.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(effects
            .into_iter()
            .map(|(_, parameter)| parameter)
            .collect())
    }

    /// The worst miss among the targets and a tenth of the others, made worse by seeds that fail.
    fn loss(&self, survey: &Survey, seeds: Range<u64>) -> Result<f64> {
        let mut preset = Preset::clone(&survey.blueprint.preset);
        if !field::inverted_ranges(&mut preset).is_empty() {
            return Ok(f64::INFINITY);
        }
        let Sample { means, failed } = Sample::of(survey, &self.targets, seeds)?;
        let misses: Vec<f64> = self
            .targets
            .iter()
            .zip(means)
            .map(|(&target, mean)| mean.map_or(f64::INFINITY, |mean| miss(target, mean)))
            .collect();
        let worst = misses.iter().copied().fold(0.0, f64::max);
        let others = misses.iter().sum::<f64>() - worst;
        Ok((worst + others / 10.0 + failed * 100.0) * (1.0 + failed * 10.0))
    }

    /// Moves one parameter at a time, with longer steps while that helps and shorter ones when it does not.
    /// Gives the loss that is left.
    fn descend(
        &self,
        best: &mut Survey,
        parameters: &mut [Parameter],
        seeds: Range<u64>,
        progress: &Progress,
    ) -> Result<f64> {
        let mut loss = self.loss(best, seeds.clone())?;
        let mut trials = 0;
        let mut steps: Vec<f64> = parameters.iter().map(Parameter::first_step).collect();
        for _ in 0..TRIALS {
            for (parameter, step) in parameters.iter_mut().zip(&mut steps) {
                let mut strides_tried = 0;
                while loss > GOOD_LOSS && trials < TRIALS {
                    let Some(&stride) = strides(loss).get(strides_tried) else {
                        *step *= 0.2;
                        break;
                    };
                    strides_tried += 1;
                    let value =
                        parameter.snap(parameter.value + stride * parameter.effective_step(*step));
                    let candidate = parameter.set_in(best, value)?;
                    if value == parameter.value {
                        continue;
                    }
                    progress.report(trials, TRIALS)?;
                    trials += 1;
                    let candidate_loss = self.loss(&candidate, seeds.clone())?;
                    if candidate_loss < loss {
                        let growth = if candidate_loss > 3.0 { 2.0 } else { 0.5 };
                        *step = (value - parameter.value) * growth;
                        *best = candidate;
                        loss = candidate_loss;
                        parameter.value = value;
                        strides_tried = 0;
                    }
                }
            }
        }
        Ok(loss)
    }

    /// Measures the result on seeds that the search has not seen.
    fn confirm(&self, survey: &Survey, seeds: Range<u64>) -> Result<Tuned> {
        let Sample { means, failed } = Sample::of(survey, &self.targets, seeds.clone())?;
        let mut preset = Preset::clone(&survey.blueprint.preset);
        let before = field::leaves(&mut Preset::clone(&self.survey.blueprint.preset));
        let changes = before
            .into_iter()
            .zip(field::leaves(&mut preset))
            .filter(|(old, new)| old.value != new.value)
            .map(|(old, new)| ValueChange {
                key: old.key,
                old: old.value,
                new: new.value,
            })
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

/// Whether the search leaves a parameter alone when it chooses what to move for a map's sake.
fn is_fixed(parameter: &Parameter) -> bool {
    FIXED_PREFIXES
        .iter()
        .any(|prefix| parameter.key.starts_with(prefix))
        || parameter.key.ends_with("roll")
}

/// The multiples of a parameter's step to try, in order.
fn strides(loss: f64) -> &'static [f64] {
    if loss > 1.0 {
        // Far from the target the metric may be flat, as a win rate is at 100%, so long leaps are tried too.
        &[1.0, -1.0, 3.0, -3.0, 9.0, -9.0, 0.4, -0.4]
    } else {
        &[1.0, -1.0, 0.4, -0.4]
    }
}

/// How one setting did on some seeds.
struct Sample {
    /// The mean of each target's metric.
    means: Vec<Option<f64>>,
    /// The share of the seeds that failed.
    failed: f64,
}

impl Sample {
    fn of(survey: &Survey, targets: &[Target], seeds: Range<u64>) -> Result<Self> {
        let rows = survey.rows(seeds, &Progress::default())?;
        let failures = rows.iter().filter(|row| row.failure.is_some()).count();
        let mean =
            |target: &Target| Distribution::of(&rows, target.metric).map(|spread| spread.mean);
        Ok(Self {
            means: targets.iter().map(mean).collect(),
            failed: failures as f64 / rows.len() as f64,
        })
    }

    /// The sum of the relative differences between the means that both samples have.
    fn distance_to(&self, other: &Self) -> f64 {
        let mut distance = 0.0;
        for (&ours, &theirs) in self.means.iter().zip(&other.means) {
            if let (Some(ours), Some(theirs)) = (ours, theirs) {
                distance += (ours - theirs).abs() / ours.abs().max(theirs.abs()).max(1e-9);
            }
        }
        distance
    }
}
