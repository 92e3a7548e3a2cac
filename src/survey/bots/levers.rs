//! Which lever a bot pulls, once it has nothing better to do.

use super::Decision;
use super::notes::{RiskLevel, SearchLimits, avoided_cells};
use crate::grid::{BitGrid, Pos};
use crate::level::ObjectKind;
use crate::play::Mark;

/// It tries each setting of its levers this many times before it looks for hidden doors.
const ROUNDS: u32 = 2;
/// With more levers than this, there are too many settings to try them all.
const MOST_LEVERS: usize = 8;

impl Decision<'_> {
    /// Plans a path to a lever that it has never stood on, and says whether there is one.
    pub(super) fn plan_new_lever(&mut self, marks: &[(Pos, Mark)]) -> bool {
        let mut new = levers(marks);
        new.retain(|&at| !self.notes.stood.get(at));
        let avoided = avoided_cells(self.view, RiskLevel::Traps);
        self.plan_walk_to(&new, &avoided, SearchLimits::NEAREST)
    }

    /// Plans a path to the next lever of a Gray code, which goes through every setting of them.
    pub(super) fn plan_lever_again(&mut self, marks: &[(Pos, Mark)], avoided: &BitGrid) -> bool {
        let levers = levers(marks);
        let careful = avoided_cells(self.view, RiskLevel::Traps);
        while !levers.is_empty() && self.notes.pulls < ROUNDS << levers.len().min(MOST_LEVERS) {
            self.notes.pulls += 1;
            let lever = levers[(self.notes.pulls.trailing_zeros() as usize).min(levers.len() - 1)];
            // To pull the lever that it stands on, it has to step off it first.
            let goals = if lever == self.position() {
                &lever.around()[..]
            } else {
                &[lever]
            };
            if [&careful, avoided]
                .into_iter()
                .any(|avoided| self.plan_walk_to(goals, avoided, SearchLimits::NEAREST))
            {
                self.notes.pulls -= u32::from(lever == self.position());
                return true;
            }
        }
        false
    }
}

fn levers(marks: &[(Pos, Mark)]) -> Vec<Pos> {
    let levers = marks
        .iter()
        .filter(|(_, mark)| matches!(mark, Mark::Plain(ObjectKind::Lever, _)));
    levers.map(|&(at, _)| at).collect()
}
