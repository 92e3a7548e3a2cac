//! What a search moves when the designer names nothing.

use std::ops::Range;

use super::Tuning;
use super::trial::Trial;
use crate::content::{Layout, Metric, Preset};
use crate::error::Result;
use crate::progress::Progress;
use crate::survey::row::rounded;
use crate::survey::{Parameter, Survey, Target};

/// The seeds on which a parameter is nudged, to see whether it matters.
const PROBE_SEEDS: Range<u64> = 0..8;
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

impl Tuning {
    /// Widens a region's own constraints where they would reject the very maps that are asked for.
    pub(super) fn widen_constraints(&self, preset: &mut Preset) {
        let Layout::Region(region) = &mut preset.map else {
            return;
        };
        let size = region.size();
        for constraint in &mut region.constraints {
            for target in &self.targets {
                if target.metric != Metric::Shape(constraint.metric) || !constraint.applies_to(size)
                {
                    continue;
                }
                // The constraint may be written for a map of another size.
                let scale = constraint.scale(size);
                let (least, most) = (target.least / scale, target.most / scale);
                if (least.is_finite() && least < constraint.least) || most < constraint.least {
                    constraint.least = rounded(least.max(0.0) * 0.8);
                }
                let reaches_above = constraint
                    .most
                    .is_some_and(|bound| (most.is_finite() && most > bound) || least > bound);
                if reaches_above {
                    let most = rounded(most * 1.2);
                    constraint.most = (0.0..1e7).contains(&most).then_some(most);
                }
            }
        }
    }

    /// For play, the usual levers of difficulty. For the map, the numbers that a nudge shows to matter most.
    pub(super) fn choose_knobs(
        &self,
        survey: &Survey,
        progress: &Progress,
    ) -> Result<Vec<Parameter>> {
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
        let before = Trial::of(&unplayed, &targets, PROBE_SEEDS)?;
        let mut effects = Vec::new();
        for parameter in parameters.iter().filter(|parameter| !is_fixed(parameter)) {
            progress.report(0, 1)?;
            let nudged = if parameter.value < parameter.span.most {
                parameter.value + parameter.first_step()
            } else {
                parameter.value - parameter.first_step()
            };
            let after = Trial::of(&parameter.set_in(&unplayed, nudged)?, &targets, PROBE_SEEDS)?;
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
}

/// Whether the search leaves a parameter alone when it chooses what to move for a map's sake.
fn is_fixed(parameter: &Parameter) -> bool {
    FIXED_PREFIXES
        .iter()
        .any(|prefix| parameter.key.starts_with(prefix))
        || parameter.key.ends_with("roll")
}

#[cfg(test)]
mod tests {
    use crate::content::Preset;
    use crate::survey::{Survey, Tuning};
    use crate::testing::preset;

    #[test]
    fn a_constraint_is_widened_as_it_stands_at_the_maps_size() {
        let least_loops = |changes: &str| {
            let changes = format!("width=96 height=60 {changes}");
            let blueprint = preset("grove", &changes);
            let mut widened = Preset::clone(&blueprint.preset);
            let tuning = Tuning {
                survey: Survey {
                    blueprint,
                    playtest: None,
                },
                targets: vec!["loops=10..14".parse().unwrap()],
                vary: Vec::new(),
            };
            tuning.widen_constraints(&mut widened);
            widened.map.region().unwrap().constraints[1].least
        };
        assert_eq!(
            least_loops("constraints.2.least=5 constraints.2.cells=1440"),
            2.0
        );
        assert_eq!(
            least_loops("constraints.2.least=50 constraints.2.up_to=1440"),
            50.0
        );
    }
}
