//! A range that a metric is wanted in, and judging rows by it.

use std::fmt;
use std::str::FromStr;

#[cfg(feature = "cli")]
use super::Row;
#[cfg(feature = "cli")]
use super::row::rounded;
use crate::content::Metric;
use crate::error::{Error, Result, fail};

/// The range that a metric should lie in. An open end is infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub metric: Metric,
    pub least: f64,
    pub most: f64,
}

impl Target {
    pub fn holds(self, value: f64) -> bool {
        (self.least..=self.most).contains(&value)
    }

    /// Such as "Win rate from 55% to 65%".
    pub fn in_words(self) -> String {
        let end = |word: &str, end: f64| {
            if end.is_finite() {
                format!(" {word} {}", self.metric.amount(end))
            } else {
                String::new()
            }
        };
        format!(
            "{}{}{}",
            self.metric.variant().label,
            end("from", self.least),
            end("to", self.most)
        )
    }

    /// Reads `LO..HI`. Either end may be left out, and `%` divides by a hundred.
    pub fn range(text: &str) -> Result<(f64, f64)> {
        let Some((least, most)) = text.split_once("..") else {
            fail!("write the range as LO..HI, such as 0.30..0.34")
        };
        let scale = if text.contains('%') { 100.0 } else { 1.0 };
        let least = parse_end(least, scale)?.unwrap_or(f64::NEG_INFINITY);
        let most = parse_end(most, scale)?.unwrap_or(f64::INFINITY);
        if least > most {
            fail!("{least} is above {most}");
        }
        Ok((least, most))
    }
}

/// One end of a range, divided by `scale`. None if it is left out.
fn parse_end(text: &str, scale: f64) -> Result<Option<f64>> {
    let number = text.trim().trim_end_matches('%');
    if number.is_empty() {
        return Ok(None);
    }
    match number.parse::<f64>() {
        Ok(value) if value.is_finite() => Ok(Some(value / scale)),
        _ => fail!("\"{number}\" is not a number"),
    }
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((name, range)) = text.split_once('=') else {
            fail!("write it as METRIC=LO..HI, such as openness=0.30..0.34")
        };
        let (least, most) = Self::range(range)?;
        let metric = Metric::named(name)?;
        if least > 1.0 && metric.is_rate() {
            fail!("a rate runs from 0 to 1; for a percentage, write it as 55..65%");
        }
        Ok(Self {
            metric,
            least,
            most,
        })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = |end: f64| {
            if end.is_finite() {
                end.to_string()
            } else {
                String::new()
            }
        };
        write!(
            f,
            "{}={}..{}",
            self.metric.key(),
            end(self.least),
            end(self.most)
        )
    }
}

/// Holds rows to a target as they go by: every seed has to meet it, or for a rate, their mean.
#[cfg(feature = "cli")]
pub struct TargetCheck {
    target: Target,
    sum: f64,
    rows: u64,
    misses: u64,
    first_miss: String,
}

#[cfg(feature = "cli")]
impl TargetCheck {
    pub fn new(target: Target) -> Self {
        Self {
            target,
            sum: 0.0,
            rows: 0,
            misses: 0,
            first_miss: String::new(),
        }
    }

    pub fn see(&mut self, row: &Row) {
        let value = row.get(self.target.metric);
        self.sum += value.unwrap_or(0.0);
        self.rows += 1;
        if value.is_some_and(|value| self.target.metric.is_rate() || self.target.holds(value)) {
            return;
        }
        self.misses += 1;
        if self.misses == 1 {
            let what = match value {
                Some(value) => format!("has {value}"),
                None => format!("failed: {}", row.failure.as_deref().unwrap_or_default()),
            };
            self.first_miss = format!("seed {}, which {what}", row.seed);
        }
    }

    /// Why the target is not met.
    pub fn complaint(&self) -> Option<String> {
        let target = self.target;
        if self.misses > 0 {
            return Some(format!(
                "{target} is not met by {} of {} seeds; the first is {}",
                self.misses, self.rows, self.first_miss
            ));
        }
        let mean = rounded(self.sum / self.rows as f64);
        if target.metric.is_rate() && !target.holds(mean) {
            return Some(format!("{target} is not met: it is {mean}"));
        }
        None
    }
}
