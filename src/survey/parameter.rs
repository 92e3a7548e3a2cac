//! The numbers of a preset that can be varied, and sweeping one of them over a range.

use std::ops::Range;

use super::{Distribution, Survey};
use crate::content::field::{self, Leaf, Span};
use crate::content::{Metric, Preset};
use crate::error::{Result, unknown};
use crate::progress::Progress;

/// A number of a preset that can be moved.
#[derive(Clone, Debug)]
pub struct Parameter {
    pub key: String,
    #[cfg_attr(not(feature = "gui"), expect(dead_code))]
    pub label: &'static str,
    pub value: f64,
    pub span: Span,
    is_whole: bool,
}

impl Parameter {
    pub fn all(preset: &Preset) -> Vec<Self> {
        let parameter = |leaf: Leaf| {
            Some(Self {
                value: leaf.value.parse().ok()?,
                span: leaf.field.span()?,
                label: leaf.field.label,
                is_whole: leaf.is_whole,
                key: leaf.key,
            })
        };
        field::leaves(&mut preset.clone())
            .into_iter()
            // Kept cells are painted, and not tuned.
            .filter(|leaf| !leaf.key.contains(".cells."))
            .filter_map(parameter)
            .collect()
    }

    pub fn named(preset: &Preset, key: &str) -> Result<Self> {
        let all = Self::all(preset);
        all.iter()
            .find(|parameter| parameter.key == key)
            .cloned()
            .ok_or_else(|| {
                unknown(
                    "number to vary",
                    key,
                    all.iter().map(|parameter| &parameter.key),
                )
            })
    }

    #[cfg(feature = "gui")]
    pub(super) fn is_share(&self) -> bool {
        field::Style::Number(self.span) == field::SHARE
    }

    /// The nearest value that it can take, and that reads well in a file.
    pub(super) fn snap(&self, value: f64) -> f64 {
        let rounded = if self.is_whole {
            value.round()
        } else {
            (value * 1000.0).round() / 1000.0
        };
        rounded.clamp(self.span.least, self.span.most)
    }

    /// The step, lengthened if need be so that it moves a whole number.
    pub(super) fn effective_step(&self, step: f64) -> f64 {
        if self.is_whole {
            step.abs().max(1.0).copysign(step)
        } else {
            step
        }
    }

    /// The step that a search starts with: a third of the value, unless that is tiny for the range.
    pub(super) fn first_step(&self) -> f64 {
        let shortest = (self.span.most - self.span.least).min(20.0) / 20.0;
        self.effective_step((self.value.abs() / 3.0).max(shortest))
    }

    /// A copy of a survey, with this parameter set to a value.
    pub(super) fn set_in(&self, survey: &Survey, value: f64) -> Result<Survey> {
        let mut survey = survey.clone();
        survey
            .blueprint
            .set(&self.key, &self.snap(value).to_string())?;
        Ok(survey)
    }
}

/// A metric at up to nine values of one parameter, evenly spaced over a range. A value at which every seed fails has none.
pub fn sweep(
    survey: &Survey,
    parameter: &Parameter,
    (least, most): (f64, f64),
    metric: Metric,
    seeds: Range<u64>,
    progress: &Progress,
) -> Result<Vec<(f64, Option<Distribution>)>> {
    let least = parameter.snap(least);
    let most = parameter.snap(most);
    let mut values: Vec<f64> = (0..9)
        .map(|step| parameter.snap(least + (most - least) * f64::from(step) / 8.0))
        .collect();
    values.dedup();
    let mut spreads = Vec::new();
    for (done, &value) in values.iter().enumerate() {
        progress.report(done, values.len())?;
        let varied = parameter.set_in(survey, value)?;
        let rows = varied.rows(seeds.clone(), &Progress::default())?;
        spreads.push((value, Distribution::of(&rows, metric)));
    }
    Ok(spreads)
}
