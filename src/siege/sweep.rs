//! The sweep: one wave design against each stand and ten sets of powers.

use rayon::prelude::*;

use super::{Case, Defence};
use crate::content::Stand;
use crate::schedule::ticks;

const MASKS: [&str; 10] = [
    "111111", "100000", "010000", "001000", "000100", "000010", "000001", "000011", "100001",
    "000000",
];

/// One case, and how it went.
pub struct Swept {
    pub case: Case,
    pub reached: usize,
    pub groups: usize,
}

pub fn sweep(base: &Case) -> Vec<Swept> {
    let masks = || MASKS.into_iter().filter_map(|mask| mask.parse().ok());
    let cases: Vec<_> = [Stand::Near, Stand::Far]
        .into_iter()
        .flat_map(|stand| masks().map(move |held| (stand, held)))
        .collect();
    let run = |(stand, held)| {
        let mut case = Case {
            held,
            settle: ticks(base.rules.sweep.settle),
            ..base.clone()
        };
        case.rules.defender.stand = stand;
        let mut defence = Defence::new(case);
        defence.run_to(defence.case.settle + ticks(base.rules.sweep.seconds), &[]);
        Swept {
            reached: defence.fallen(None),
            groups: defence.group_casts.len(),
            case: defence.case,
        }
    };
    cases.into_par_iter().map(run).collect()
}
