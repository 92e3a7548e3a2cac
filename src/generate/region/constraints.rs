//! Holds a region's tries to its constraints, and says when and why to give up.

use crate::content::field::Choice;
use crate::content::{Constraint, Region, ShapeMetric};
use crate::error::{Error, ErrorKind};
use crate::grid::Size;
use crate::level::Level;
use crate::level::measure::{measure, show};

/// A region gives up early only after this many tries,
const FEWEST_TRIES: usize = 5;
/// with this many cells in all. Smaller maps are quick to try, and differ too much for a few to speak for the rest.
const FEWEST_CELLS: usize = 1_000_000;
/// It does so when the nearest try misses a constraint by this many times what tries differ by.
const HOPELESS_GAP: f64 = 6.0;

/// A constraint on a map of one size.
#[derive(Clone, Copy)]
pub struct Bounds {
    metric: ShapeMetric,
    least: f64,
    most: Option<f64>,
}

impl Bounds {
    pub fn new(constraint: &Constraint, size: Size) -> Self {
        let (metric, scale) = (constraint.metric, constraint.scale(size));
        let (least, most) = if constraint.applies_to(size) {
            (
                constraint.least * scale,
                constraint.most.map(|most| most * scale),
            )
        } else {
            (0.0, None)
        };
        Self {
            metric,
            least,
            most,
        }
    }

    /// How far a value lies outside them; zero or less if it is within.
    pub fn gap(self, value: f64) -> f64 {
        (self.least - value).max(self.most.map_or(0.0, |most| value - most))
    }

    fn in_words(self) -> String {
        let rounded = |bound: f64| (bound * 1e4).round() / 1e4;
        match self.most {
            Some(most) => format!("from {} to {}", rounded(self.least), rounded(most)),
            None => format!("at least {}", rounded(self.least)),
        }
    }
}

/// What each try came to by one constraint.
struct Results {
    bounds: Bounds,
    values: Vec<f64>,
}

impl Results {
    fn misses(&self) -> impl Iterator<Item = f64> {
        let values = self.values.iter().copied();
        values.filter(|&value| self.bounds.gap(value) > 0.0)
    }

    fn nearest_miss(&self) -> f64 {
        let gap = |value: &f64| self.bounds.gap(*value);
        let nearest = self.misses().min_by(|a, b| gap(a).total_cmp(&gap(b)));
        nearest.unwrap_or_default()
    }

    fn is_hopeless(&self) -> bool {
        let values = || self.values.iter().copied();
        let highest = values().fold(0.0, f64::max);
        let lowest = values().fold(highest, f64::min);
        // Tries can agree by chance, so each kind of figure is taken to vary by at least its usual amount.
        let usual = match self.bounds.metric {
            ShapeMetric::Openness => 0.005,
            ShapeMetric::CorridorWidth => 0.05,
            ShapeMetric::PathLength => highest / 10.0,
            ShapeMetric::Loops | ShapeMetric::DeadEnds | ShapeMetric::ChokePoints => {
                highest.max(1.0).sqrt()
            }
        };
        let spread = usual.max(highest - lowest);
        values().all(|value| self.bounds.gap(value) > HOPELESS_GAP * spread)
    }
}

/// How the tries for one seed have done so far.
pub struct Record {
    by_constraint: Vec<Results>,
    tries: usize,
    cells: usize,
}

impl Record {
    pub fn new(region: &Region) -> Self {
        let results = |constraint| Results {
            bounds: Bounds::new(constraint, region.size()),
            values: Vec::new(),
        };
        let constraints = region.constraints.iter();
        let applying = constraints.filter(|constraint| constraint.applies_to(region.size()));
        Self {
            by_constraint: applying.map(results).collect(),
            tries: 0,
            cells: 0,
        }
    }

    /// Takes in a try, and says whether it meets every constraint.
    pub fn judge(&mut self, level: &Level) -> bool {
        self.tries += 1;
        self.cells += level.size().area();
        let mut meets_all = true;
        for Results { bounds, values } in &mut self.by_constraint {
            let value = measure(level, bounds.metric);
            values.push(value);
            meets_all &= bounds.gap(value) <= 0.0;
        }
        meets_all
    }

    /// Whether the tries have fallen so far short that more would only take time.
    pub fn is_hopeless(&self) -> bool {
        self.tries >= FEWEST_TRIES
            && self.cells >= FEWEST_CELLS
            && self.by_constraint.iter().any(Results::is_hopeless)
    }

    /// Names the constraint that was missed most often.
    pub fn failure(&self) -> Error {
        // Reversed, so that a tie goes to the constraint that is listed first.
        let all = self.by_constraint.iter().rev();
        let Some(results) = all.max_by_key(|results| results.misses().count()) else {
            return Error::new("no map was tried");
        };
        let metric = results.bounds.metric;
        let mut cause = format!(
            "{} must be {}, but {} of {} tries missed that; the nearest came to {}",
            metric.variant().label.to_lowercase(),
            results.bounds.in_words(),
            results.misses().count(),
            self.tries,
            show(metric, results.nearest_miss()),
        );
        if self.is_hopeless() {
            cause += ", which is too far for more tries to help";
        }
        Error::of_kind(ErrorKind::MissedConstraint, cause)
    }
}
