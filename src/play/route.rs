//! The walks that the play pane plans for the party, over what it knows, and what they would cost.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::view::{Mark, Seen, View};
use crate::grid::{Pos, find_path_by_steps};
use crate::level::ObjectKind;

/// How many steps the party would go out of its way to avoid a trap, an event, a hostile or a way out.
const DETOUR: i32 = 40;

/// How many cells are considered when the walk to a cell is planned.
const SEARCH_LIMIT: usize = 20_000;

/// What a walk would come to, if nothing met the party on the way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Forecast {
    pub turns: i32,
    /// What it adds to each bar.
    pub exhaustion: i32,
    pub temptation: i32,
}

impl View<'_> {
    /// The cells that nobody would step on without meaning to.
    fn avoided(self) -> FxHashSet<Pos> {
        let is_avoided = |mark: &Mark| match mark {
            Mark::Trap | Mark::Exit { locked: false } | Mark::Event(_) => true,
            Mark::Plain(kind, _) => {
                matches!(kind, ObjectKind::Trap | ObjectKind::Lever) || kind.is_way()
            }
            Mark::Barrier(barrier) => barrier.is_a_commitment(),
            Mark::Start | Mark::Treasure | Mark::Exit { locked: true } => false,
        };
        let marked = self
            .marks()
            .filter(|(_, mark)| is_avoided(mark))
            .map(|(at, _)| at);
        let hostiles = self
            .actors()
            .filter(|actor| actor.is_hostile())
            .map(|actor| actor.at());
        marked.chain(hostiles).collect()
    }

    fn seems_free(self, pos: Pos) -> bool {
        self.seems_walkable(pos) && !self.map.saved.floor.machine_at.contains_key(&pos)
    }

    /// The way to a cell over known ground, without the party's own. With none, the way to the
    /// nearest cell that can be reached.
    pub fn route_to(self, goal: Pos) -> Vec<Pos> {
        let avoided = self.avoided();
        let is_open = |pos| pos == goal || self.seems_free(pos);
        let is_barrier = |pos| self.map.terrain().is_held_shut(pos);
        let cost = |from: Pos, to: Pos| {
            // The last step is tried even if it is barred, so that the party is told why.
            let is_possible = self.seems_steppable(from, to, is_open)
                || (to == goal && from.sides().contains(&to) && is_barrier(to));
            let is_detour = to != goal && avoided.contains(&to);
            is_possible.then_some(if is_detour { DETOUR } else { 1 })
        };
        find_path_by_steps(self.party().at, goal, SEARCH_LIMIT, cost)
    }

    /// The way to the nearest cell that borders on the unknown, and that the party has not stood on.
    pub fn route_to_unknown(self, has_stood_on: impl Fn(Pos) -> bool) -> Option<Vec<Pos>> {
        let is_unknown = |pos: Pos| self.size().contains(pos) && self.seen(pos) == Seen::Never;
        let avoided = self.avoided();
        self.route_to_nearest(
            |pos| !avoided.contains(&pos),
            |pos| !has_stood_on(pos) && pos.around().into_iter().any(is_unknown),
        )
    }

    /// The nearest way out that the party knows of and can walk to.
    pub fn nearest_way_out(self) -> Option<Pos> {
        let ways = self.ways_out();
        if ways.is_empty() {
            return None;
        }
        self.route_to_nearest(|_| true, |pos| ways.contains(&pos))?
            .pop()
    }

    /// The known exits, portals and gates that are not locked. On a journey, those that lead to new
    /// places, if there are any.
    pub fn ways_out(self) -> Vec<Pos> {
        let Some(journey) = self.journey() else {
            let is_way = |mark: &Mark| {
                matches!(
                    mark,
                    Mark::Exit { locked: false } | Mark::Plain(ObjectKind::Portal, _)
                )
            };
            return self
                .marks()
                .filter(|(_, mark)| is_way(mark))
                .map(|(at, _)| at)
                .collect();
        };
        let visited = &journey.progress().visited;
        let (onward, back): (Vec<_>, Vec<_>) = journey
            .known_links()
            .filter(|link| !link.locked && link.lacks.is_empty())
            .partition(|link| link.to.is_none_or(|to| !visited.contains(&to.id)));
        let best = if onward.is_empty() { back } else { onward };
        best.iter().map(|link| link.at).collect()
    }

    fn route_to_nearest(
        self,
        may_enter: impl Fn(Pos) -> bool,
        is_goal: impl Fn(Pos) -> bool,
    ) -> Option<Vec<Pos>> {
        let party = self.party().at;
        let mut came_from = FxHashMap::from_iter([(party, party)]);
        let mut waiting = VecDeque::from([party]);
        while let Some(here) = waiting.pop_front() {
            if here != party && is_goal(here) {
                let back = |pos: &Pos| Some(came_from[pos]).filter(|&before| before != party);
                let mut route: Vec<Pos> = std::iter::successors(Some(here), back).collect();
                route.reverse();
                return Some(route);
            }
            // Sides first, so that of equal walks it takes the straightest.
            for next in here.sides().into_iter().chain(here.around()) {
                if !came_from.contains_key(&next)
                    && may_enter(next)
                    && self.seems_steppable(here, next, |pos| self.seems_free(pos))
                {
                    came_from.insert(next, here);
                    waiting.push_back(next);
                }
            }
        }
        None
    }

    /// The running total after each step of a route. No cap holds it down.
    pub fn forecast(self, route: &[Pos]) -> Vec<Forecast> {
        let mut total = Forecast::default();
        let step = |&pos: &Pos| {
            let Some(crawl) = self.crawl() else {
                total.turns += 1;
                return total;
            };
            total.exhaustion += crawl.rules.walk_cost;
            for _ in 0..crawl.rules.walk_turns {
                let turn = self.map.saved.turn + total.turns as u32;
                total.temptation += crawl.temptation_at(pos, turn, self.map).0;
                total.turns += 1;
            }
            total
        };
        route.iter().map(step).collect()
    }
}
