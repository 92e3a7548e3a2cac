//! What a bot has learnt of one map, and finding its way on that.

use std::collections::BTreeMap;

use crate::content::Omen;
use crate::grid::{BitGrid, Direction, Grid, Pos, can_step};
use crate::level::ObjectKind;
use crate::play::{Mark, Seen, View};

#[derive(Clone, Debug)]
pub struct Notes {
    /// The turn at which it last came to this map.
    pub arrived: u32,
    /// How many times it has come.
    pub arrivals: u32,
    /// Where it first came in.
    pub entrance: Pos,
    /// The cells that it has had in sight.
    looked: BitGrid,
    pub stood: BitGrid,
    /// The cells that it has scouted or scanned.
    pub searched: BitGrid,
    /// For each cell that it went to on purpose, the turn when it was last there.
    pub tried: BTreeMap<Pos, u32>,
    /// The steps still to take, the next one last.
    pub path: Vec<Pos>,
    /// What the path was planned on. When that changes, so does the plan.
    pub premise: (usize, bool),
    /// The path leads to unexplored ground, and is dropped when that has been seen.
    pub exploring: bool,
    /// For each cell that the last search reached, the way back; and which search that was.
    trail: Grid<(u32, Direction)>,
    searches: u32,
    last_at: Option<Pos>,
}

/// How much a walk may put up with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum RiskLevel {
    Safe,
    /// Known traps and doubtful events.
    Traps,
    /// Ways off the map, too.
    Anything,
}

impl Notes {
    pub fn new(view: View<'_>) -> Self {
        let none = BitGrid::new(view.size());
        Self {
            arrived: 0,
            arrivals: 0,
            entrance: view.party().at,
            looked: none.clone(),
            stood: none.clone(),
            searched: none,
            tried: BTreeMap::new(),
            path: Vec::new(),
            premise: (0, false),
            exploring: false,
            trail: Grid::new(view.size(), (0, Direction::North)),
            searches: 0,
            last_at: None,
        }
    }

    pub fn arrive(&mut self, view: View<'_>) {
        (self.arrived, self.arrivals) = (view.turn(), self.arrivals + 1);
        self.path.clear();
    }

    pub fn look(&mut self, view: View<'_>) {
        let at = view.party().at;
        if self.last_at.replace(at) != Some(at) {
            self.stood.set(at, true);
            for pos in at.within(view.sight()) {
                if !self.looked.get(pos) && view.seen(pos) == Seen::Now {
                    self.looked.set(pos, true);
                }
            }
        }
        self.path.pop_if(|next| *next == at);
    }

    /// Starts exploring afresh, for when something must have been missed or has moved.
    pub fn forget(&mut self) {
        self.looked = BitGrid::new(self.looked.size());
        self.stood = self.looked.clone();
        self.tried.clear();
        self.last_at = None;
    }

    /// Whether going to a cell may show something new.
    pub fn is_frontier(&self, view: View<'_>, pos: Pos) -> bool {
        let is_unknown = |side: Pos| view.size().contains(side) && view.seen(side) == Seen::Never;
        !self.stood.get(pos) && (!self.looked.get(pos) || pos.sides().into_iter().any(is_unknown))
    }

    /// The cells that a walk keeps off, unless it ends there.
    pub fn shunned(view: View<'_>, risk: RiskLevel) -> BitGrid {
        let limit = |mark: &Mark| match mark {
            Mark::Trap | Mark::Event(None | Some(Omen::Bad)) | Mark::Plain(ObjectKind::Trap, _) => {
                Some(RiskLevel::Traps)
            }
            Mark::Exit { locked: false } => Some(RiskLevel::Anything),
            Mark::Plain(kind, _) => kind.is_way().then_some(RiskLevel::Anything),
            _ => None,
        };
        BitGrid::of(
            view.size(),
            view.marks()
                .filter(|(_, mark)| limit(mark).is_some_and(|limit| risk < limit))
                .map(|(at, _)| at),
        )
    }

    /// Plans a walk of at most `reach` steps, to the best of the nearest goals. `merit` says which cells are goals.
    /// Goals up to `slack` steps farther than the nearest are weighed too.
    pub fn plan(
        &mut self,
        view: View<'_>,
        shunned: &BitGrid,
        (reach, slack): (i32, i32),
        merit: impl Fn(&Self, Pos) -> Option<i32>,
    ) -> bool {
        let from = view.party().at;
        let machines = BitGrid::of(
            view.size(),
            view.machines()
                .flat_map(|machine| machine.cells.iter().copied()),
        );
        let is_open = |pos: Pos| view.seems_walkable(pos) && !machines.get(pos);
        self.searches += 1;
        self.trail[from].0 = self.searches;
        let (mut ring, mut front, mut best, mut last) = (Vec::new(), vec![from], None, reach);
        for steps in (1..).take_while(|&steps| steps <= reach) {
            std::mem::swap(&mut ring, &mut front);
            for at in ring.drain(..) {
                for direction in [0, 2, 4, 6, 1, 3, 5, 7].map(|index| Direction::ALL[index]) {
                    let to = at.step(direction);
                    if self
                        .trail
                        .get(to)
                        .is_none_or(|(search, _)| search == self.searches)
                        || !can_step(at, to, is_open)
                    {
                        continue;
                    }
                    self.trail[to] = (self.searches, direction.turned(4));
                    if let Some(merit) = merit(self, to) {
                        last = last.min(steps + slack);
                        best = best.max(Some((merit - steps, to)));
                    }
                    front.extend((!shunned.get(to)).then_some(to));
                }
            }
            if front.is_empty() || steps >= last {
                break;
            }
        }
        let Some((_, goal)) = best else { return false };
        self.path = std::iter::successors(Some(goal), |&at| Some(at.step(self.trail[at].1)))
            .take_while(|&at| at != from)
            .collect();
        self.exploring = false;
        true
    }
}
