//! The sweep: one wave design against each stand and ten sets of powers.

use rayon::prelude::*;

use super::{PowerSet, SiegeRun, SiegeSetup};
use crate::content::Stand;
use crate::schedule::ticks;

/// The sets of powers that are tried.
const MASKS: [&str; 10] = [
    "111111", "100000", "010000", "001000", "000100", "000010", "000001", "000011", "100001",
    "000000",
];

/// One case, and how it went.
pub struct SweepResult {
    pub case: SiegeSetup,
    /// How many snakes reached the egg.
    pub reached: usize,
    /// How many casts were at a group.
    pub groups: usize,
}

/// Runs a case from each stand with each set of powers, in parallel.
pub fn sweep(base: &SiegeSetup) -> Vec<SweepResult> {
    let mut cases = Vec::new();
    for stand in [Stand::Near, Stand::Far] {
        for held in MASKS
            .iter()
            .filter_map(|mask| mask.parse::<PowerSet>().ok())
        {
            let mut case = base.clone();
            case.held = held;
            case.settle = ticks(base.rules.sweep.settle);
            case.rules.defender.stand = stand;
            cases.push(case);
        }
    }
    cases.into_par_iter().map(run).collect()
}

fn run(case: SiegeSetup) -> SweepResult {
    let end = case.settle + ticks(case.rules.sweep.seconds);
    let mut defence = SiegeRun::new(case);
    defence.run_to(end, &[]);
    SweepResult {
        reached: defence.fallen(None),
        groups: defence.group_casts.len(),
        case: defence.case,
    }
}
