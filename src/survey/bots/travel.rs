//! Choosing among a bot's objectives, and walking to the one chosen.

use super::Decision;
use super::notes::{Notes, RiskLevel, SearchLimits, Situation, avoided_cells, risk_of};
use super::objectives::Objective;
use crate::grid::{BitGrid, Direction, Pos};
use crate::play::{Action, KnownLink, Mark};

/// How far out of its way a bot goes for loot, or for a rest tile when it is only tired.
const DETOUR: i32 = 8;

/// One try at the bot's objectives: either at its last resorts, or at all the others.
struct Attempt {
    risk: RiskLevel,
    last_resorts: bool,
}

/// Links that it has not tried and ground that it has not seen come before going back, even over traps.
const ATTEMPTS: [Attempt; 6] = [
    Attempt {
        risk: RiskLevel::Safe,
        last_resorts: false,
    },
    Attempt {
        risk: RiskLevel::Traps,
        last_resorts: false,
    },
    Attempt {
        risk: RiskLevel::Commitments,
        last_resorts: false,
    },
    Attempt {
        risk: RiskLevel::Traps,
        last_resorts: true,
    },
    Attempt {
        risk: RiskLevel::Commitments,
        last_resorts: true,
    },
    Attempt {
        risk: RiskLevel::Anything,
        last_resorts: false,
    },
];

impl Decision<'_> {
    /// The next step towards what it wants most.
    pub(super) fn travel(&mut self) -> Option<Action> {
        let situation = Situation {
            known_marks: self.view.marks().count(),
            needs_rest: self.needs_rest(),
            is_tired: self.is_tired(),
        };
        let is_path_current = self.notes.situation == situation && !self.has_seen_path_end();
        self.notes.situation = situation;
        if is_path_current && let Some(step) = self.next_step() {
            return Some(step);
        }
        self.choose_objective()
    }

    /// Whether it set out to explore, and the end of its path has nothing more to show.
    fn has_seen_path_end(&self) -> bool {
        let notes = &*self.notes;
        notes.exploring
            && notes
                .path
                .first()
                .is_some_and(|&end| !notes.is_frontier(self.view, end))
    }

    /// Plans a path to the best objective that it can reach, and gives the first action towards it.
    fn choose_objective(&mut self) -> Option<Action> {
        let view = self.view;
        let at = self.position();
        self.notes.tried.insert(at, view.turn());
        let marks: Vec<(Pos, Mark)> = view.marks().collect();
        let links: Vec<KnownLink> = match view.journey() {
            Some(journey) => journey.known_links().collect(),
            None => Vec::new(),
        };
        if self.is_stuck
            && let Some(action) = self.search_everywhere(&marks, &links)
        {
            return Some(action);
        }
        let feared = links
            .iter()
            .filter(|link| link.lacks.is_empty() && self.fears(link.id));
        let feared = BitGrid::of(view.size(), feared.map(|link| link.at));
        let has_commitments = marks
            .iter()
            .any(|(_, mark)| risk_of(mark) == RiskLevel::Commitments);
        for attempt in ATTEMPTS {
            if attempt.risk == RiskLevel::Commitments && !has_commitments {
                continue;
            }
            let avoided = &avoided_cells(view, attempt.risk) | &feared;
            // A lever that it has not tried may open a way that costs nothing.
            let is_first_commitment =
                attempt.risk == RiskLevel::Commitments && !attempt.last_resorts;
            if is_first_commitment && self.plan_new_lever(&marks) {
                return self.next_step();
            }
            for &objective in self.style.objectives() {
                if objective.is_last_resort() != attempt.last_resorts {
                    continue;
                }
                let cells = self.cells_for(objective, &marks, &links);
                if cells.contains(&at)
                    && let Some(action) = self.enter_or_hack()
                {
                    return Some(action);
                }
                if self.plan_objective(objective, &cells, &avoided) {
                    return self.next_step();
                }
            }
            if is_first_commitment && self.plan_lever_again(&marks, &avoided) {
                return self.next_step();
            }
        }
        if self.is_stuck {
            self.notes.swept = BitGrid::new(view.size());
        }
        self.notes.forget();
        None
    }

    pub(super) fn enter_or_hack(&self) -> Option<Action> {
        self.allowed(Action::Enter)
            .or_else(|| self.allowed(Action::Hack(Some(self.position()))))
    }

    /// The next step of the planned path, if that still seems open.
    pub(super) fn next_step(&self) -> Option<Action> {
        let next = *self.notes.path.last()?;
        let direction = Direction::between(self.position(), next)?;
        // Being too tired to walk is no reason to plan again.
        self.view
            .seems_steppable(self.position(), next, |pos| {
                pos != next || self.view.seems_walkable(pos)
            })
            .then_some(Action::Walk(direction))
    }

    /// Plans a path to an objective, and says whether there is one.
    fn plan_objective(&mut self, objective: Objective, cells: &[Pos], avoided: &BitGrid) -> bool {
        match objective {
            Objective::Frontier => self.plan_exploring(avoided),
            Objective::HiddenDoors => self.plan_door_search(avoided),
            Objective::NearbyLoot | Objective::NearbyRest => {
                self.plan_walk_to(cells, avoided, SearchLimits::nearest_within(DETOUR))
            }
            _ => self.plan_walk_to(cells, avoided, SearchLimits::NEAREST),
        }
    }

    fn plan_exploring(&mut self, avoided: &BitGrid) -> bool {
        let view = self.view;
        // Exits are seldom near the way in, so it leans away from there.
        let merit = |notes: &Notes, pos: Pos| {
            let is_goal = !avoided.get(pos) && notes.is_frontier(view, pos);
            is_goal.then(|| pos.range(notes.entrance))
        };
        let limits = SearchLimits {
            reach: i32::MAX,
            slack: 2,
        };
        let found = self.notes.plan_path(view, avoided, limits, merit);
        self.notes.exploring = found;
        found
    }

    fn plan_door_search(&mut self, avoided: &BitGrid) -> bool {
        let view = self.view;
        let is_by_wall = |pos: Pos| {
            pos.sides()
                .into_iter()
                .any(|side| !view.seems_walkable(side))
        };
        let merit = |notes: &Notes, pos: Pos| {
            let is_goal = !notes.stood.get(pos) && !avoided.get(pos) && is_by_wall(pos);
            is_goal.then_some(0)
        };
        self.notes
            .plan_path(view, avoided, SearchLimits::NEAREST, merit)
    }

    /// Plans a path to the nearest of some cells, and says whether there is one.
    pub(super) fn plan_walk_to(
        &mut self,
        cells: &[Pos],
        avoided: &BitGrid,
        limits: SearchLimits,
    ) -> bool {
        if cells.is_empty() {
            return false;
        }
        let merit = |_: &Notes, pos: Pos| cells.contains(&pos).then_some(0);
        self.notes.plan_path(self.view, avoided, limits, merit)
    }

    /// The next step out, for a bot that has had enough of a horde. Having had to come again, it does not go back.
    pub(super) fn retreat(&mut self) -> Option<Action> {
        let links: Vec<KnownLink> = self.view.journey()?.known_links().collect();
        let objectives: &[Objective] = if self.notes.arrivals > 1 && links.len() < 2 {
            &[Objective::Win, Objective::NewLink]
        } else {
            &[Objective::Win, Objective::NewLink, Objective::OldLink]
        };
        let cells = objectives
            .iter()
            .map(|&objective| self.cells_for(objective, &[], &links))
            .find(|cells| !cells.is_empty())?;
        if cells.contains(&self.position()) {
            return self.allowed(Action::Enter);
        }
        let avoided = avoided_cells(self.view, RiskLevel::Traps);
        if !self.plan_walk_to(&cells, &avoided, SearchLimits::NEAREST) {
            return None;
        }
        self.next_step()
    }
}
