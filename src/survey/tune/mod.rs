//! Searching a preset's parameters for values that meet targets.

mod knobs;
mod trial;

use std::ops::Range;

use self::trial::Trial;
use super::{Parameter, Survey, Target};
use crate::content::{Preset, field};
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
        let mut trial = Trial::of(&best, &self.targets, 0..seed_count)?;
        let mut round = 1;
        loop {
            descend(&mut best, &mut trial, &mut parameters, progress)?;
            let fresh_seeds = seed_count..3 * seed_count;
            let confirming = Trial::of(&best, &self.targets, fresh_seeds.clone())?;
            let tuned = self.outcome(&best, &confirming, fresh_seeds);
            let is_out_of_reach = trial.loss() > 1.0;
            if tuned.is_met() || is_out_of_reach || round == ROUNDS {
                return Ok(tuned);
            }
            trial.join(confirming);
            round += 1;
            seed_count *= 3;
        }
    }

    /// What a search came to, with how that did on seeds that it had not seen.
    fn outcome(&self, survey: &Survey, confirming: &Trial, seeds: Range<u64>) -> Tuned {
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
        Tuned {
            preset,
            changes,
            means: confirming.means().collect(),
            confirmed_on: seeds,
            failed: confirming.failed(),
        }
    }
}

/// Moves one parameter at a time, with longer steps while that helps and shorter ones when it does not.
fn descend(
    best: &mut Survey,
    trial: &mut Trial,
    parameters: &mut [Parameter],
    progress: &Progress,
) -> Result<()> {
    let mut trials = 0;
    let mut steps: Vec<f64> = parameters.iter().map(Parameter::first_step).collect();
    for _ in 0..TRIALS {
        for (parameter, step) in parameters.iter_mut().zip(&mut steps) {
            let mut strides_tried = 0;
            while !trial.is_good() && trials < TRIALS {
                let Some(&stride) = strides(trial.loss()).get(strides_tried) else {
                    *step *= 0.2;
                    break;
                };
                strides_tried += 1;
                let value =
                    parameter.snap(parameter.value + stride * parameter.effective_step(*step));
                let candidate = parameter.set_in(best, value)?;
                if value == parameter.value || candidate.blueprint.check_ranges().is_err() {
                    continue;
                }
                progress.report(trials, TRIALS)?;
                trials += 1;
                if let Some(better) = Trial::beating(trial, &candidate)? {
                    let growth = if better.loss() > 3.0 { 2.0 } else { 0.5 };
                    *step = (value - parameter.value) * growth;
                    (*best, *trial) = (candidate, better);
                    parameter.value = value;
                    strides_tried = 0;
                }
            }
        }
    }
    Ok(())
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
