//! Ways out for a region that misses its constraints on every try.

use super::parameter::Parameter;
use crate::content::field::Choice;
use crate::content::{Layout, Metric, Preset};
use crate::error::{ErrorKind, Result};
use crate::generate::Blueprint;
use crate::progress::Progress;

/// A remedy has to work on as many seeds as come to this many cells, up to [`MOST_SEEDS`].
const CELLS: usize = 30_000;
const MOST_SEEDS: usize = 12;
/// The farthest that a value is moved is this many doublings of its smallest step.
const DOUBLINGS: u32 = 8;

/// A preset that works.
pub struct Remedy {
    /// What is changed, as an order.
    pub label: String,
    pub preset: Preset,
}

/// The nearest value that works for the number that was last changed, and looser constraints.
/// `earlier` has the preset's states before, the latest first.
pub fn remedies(
    blueprint: &Blueprint,
    earlier: &[Preset],
    seed: u64,
    progress: &Progress,
) -> Result<Vec<Remedy>> {
    let area = blueprint
        .preset
        .map
        .size()
        .map_or(CELLS, |size| size.area());
    let count = (CELLS / area).clamp(1, MOST_SEEDS) as u64;
    let seeds: Vec<u64> = (0..count).map(|step| seed.wrapping_add(step)).collect();
    let mut remedies = Vec::new();
    if let Some((parameter, before)) = last_changed(&blueprint.preset, earlier) {
        remedies.extend(nearest_value(
            blueprint, &parameter, before, &seeds, progress,
        )?);
    }
    remedies.extend(looser_constraints(blueprint, &seeds, progress)?);
    Ok(remedies)
}

/// A number of the map that differs from an earlier state's, and what it was then.
fn last_changed(preset: &Preset, earlier: &[Preset]) -> Option<(Parameter, f64)> {
    let now = Parameter::all(preset);
    earlier
        .iter()
        .filter(|old| old.map != preset.map)
        .find_map(|old| {
            Parameter::all(old).into_iter().find_map(|old| {
                let changed = now
                    .iter()
                    .find(|new| new.key == old.key && new.value != old.value)?;
                Some((changed.clone(), old.value))
            })
        })
}

fn nearest_value(
    blueprint: &Blueprint,
    parameter: &Parameter,
    before: f64,
    seeds: &[u64],
    progress: &Progress,
) -> Result<Option<Remedy>> {
    let unit = parameter.effective_step(if parameter.value.abs() <= 2.0 {
        0.01
    } else {
        0.1
    });
    let value_at =
        |steps: i32| parameter.snap(((parameter.value / unit).round() + f64::from(steps)) * unit);
    let working = |steps: i32| -> Result<Option<Blueprint>> {
        let mut changed = blueprint.clone();
        changed.set(&parameter.key, &value_at(steps).to_string())?;
        for &seed in seeds {
            match changed.generate_with_progress(seed, progress) {
                Ok(_) => {}
                Err(error) if *error.kind() == ErrorKind::Cancelled => return Err(error),
                Err(_) => return Ok(None),
            }
        }
        Ok(Some(changed))
    };
    let back = if before > parameter.value { 1 } else { -1 };
    for mut good in (0..=DOUBLINGS).flat_map(|doublings| [back << doublings, -back << doublings]) {
        let Some(mut best) = working(good)? else {
            continue;
        };
        let mut bad = good / 2;
        while (good - bad).abs() > 1 {
            let between = (good + bad) / 2;
            match working(between)? {
                Some(nearer) => (good, best) = (between, nearer),
                None => bad = between,
            }
        }
        let shown = if parameter.is_share() {
            format!("{:.0}%", value_at(good) * 100.0)
        } else {
            value_at(good).to_string()
        };
        return Ok(Some(Remedy {
            label: format!("Set {} to {shown}", parameter.label),
            preset: Preset::clone(&best.preset),
        }));
    }
    Ok(None)
}

fn looser_constraints(
    blueprint: &Blueprint,
    seeds: &[u64],
    progress: &Progress,
) -> Result<Option<Remedy>> {
    let mut preset = Preset::clone(&blueprint.preset);
    let Layout::Region(region) = &mut preset.map else {
        return Ok(None);
    };
    let loosened = blueprint.loosened_constraints(seeds, progress)?;
    let mut changes = Vec::new();
    for (old, new) in region.constraints.iter().zip(&loosened) {
        let name = new.metric.variant().label.to_lowercase();
        if new.least != old.least {
            changes.push(format!("{name} to at least {}", Metric::show(new.least)));
        }
        if let Some(most) = new.most.filter(|_| new.most != old.most) {
            changes.push(format!("{name} to at most {}", Metric::show(most)));
        }
    }
    region.constraints = loosened;
    Ok((!changes.is_empty()).then(|| Remedy {
        label: format!("Relax {}", changes.join(", and ")),
        preset,
    }))
}
