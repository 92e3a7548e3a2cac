//! What checking found: the problems, and a verdict on each pool.

use std::fmt;

use serde::Serialize;

use super::{Problem, Severity};
use crate::words::counted;

/// What checking found.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub pools: Vec<PoolReport>,
    /// Errors first.
    pub problems: Vec<Problem>,
}

impl Report {
    pub fn merge(&mut self, other: Self) {
        self.pools.extend(other.pools);
        self.problems.extend(other.problems);
        self.sort_errors_first();
    }

    pub(super) fn sort_errors_first(&mut self) {
        self.problems
            .sort_by_key(|problem| problem.fault.rule.severity());
    }

    /// Such as "1 error, 2 warnings".
    #[cfg(feature = "cli")]
    pub fn tally(&self) -> String {
        format!(
            "{}, {}",
            counted(self.count(Severity::Error), "error"),
            counted(self.count(Severity::Warning), "warning")
        )
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.problems
            .iter()
            .filter(|problem| problem.fault.rule.severity() == severity)
            .count()
    }
}

/// What a pool can make, and whether all of it is sound.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PoolReport {
    /// The preset, or the quarter that is in no pool.
    pub name: String,
    pub quarters: usize,
    pub side: i32,
    /// How many different arrangements of quarters it can make.
    pub garrisons: u64,
    /// Whether the party can walk between all four access points in every one.
    pub connected: bool,
    /// If not, the quarter or the pair of them that breaks.
    pub broken_by: Vec<String>,
}

impl fmt::Display for PoolReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quarters = counted(self.quarters, "quarter");
        let garrisons = counted(self.garrisons as usize, "garrison");
        write!(f, "{}: {quarters} can make {garrisons}; ", self.name)?;
        if self.connected {
            return write!(f, "all are connected");
        }
        match &self.broken_by[..] {
            [left, right] => write!(f, "the hub of \"{left}\" does not join that of \"{right}\""),
            [quarter] => write!(f, "those with \"{quarter}\" are not sound"),
            _ => write!(f, "the pool is empty"),
        }
    }
}
