//! What a bot has learnt of one map, and finding its way on that.

use std::collections::BTreeMap;
use std::{iter, mem};

use crate::content::Omen;
use crate::grid::{BitGrid, Direction, Grid, Pos};
use crate::level::ObjectKind;
use crate::play::{Mark, Seen, View};

/// Sides come before diagonals, so that a path is straight where it can be.
const SEARCH_ORDER: [Direction; 8] = [
    Direction::North,
    Direction::East,
    Direction::South,
    Direction::West,
    Direction::NorthEast,
    Direction::SouthEast,
    Direction::SouthWest,
    Direction::NorthWest,
];

/// A bot's memory of one map, and the path that it is following there.
#[derive(Clone, Debug)]
pub struct Notes {
    /// The turn at which it last came to this map.
    pub arrived: u32,
    /// How many times it has come.
    pub arrivals: u32,
    /// Where it first came in.
    pub entrance: Pos,
    /// The price of a key that was still on sale when it was last at the shop.
    pub key_price: Option<i32>,
    /// The cells that it has had in sight.
    looked: BitGrid,
    /// The cells that it has stood on, or has given up on reaching.
    pub stood: BitGrid,
    /// The cells that it has ever had in sight.
    ever_seen: BitGrid,
    /// The cells that it has stood on in its present search of the map.
    pub swept: BitGrid,
    /// The cell that its last action was to leave it on.
    pub heading_for: Pos,
    /// For each cell that it has left the map from, the turn when it last did.
    pub left_by: BTreeMap<Pos, u32>,
    /// The cells that it has scouted or scanned.
    pub searched: BitGrid,
    /// For each cell that it went to on purpose, the turn when it was last there.
    pub tried: BTreeMap<Pos, u32>,
    /// The steps still to take, the next one last.
    pub path: Vec<Pos>,
    /// What the path was planned on. When that changes, so does the plan.
    pub situation: Situation,
    /// The path leads to unexplored ground, and is dropped when that has been seen.
    pub exploring: bool,
    /// How many times it has set out for a lever.
    pub pulls: u32,
    /// Shared by all searches, so that none has to clear a grid.
    trail: Grid<TrailMark>,
    /// How many searches there have been, which is the number of the latest.
    searches: u32,
    last_at: Option<Pos>,
}

/// The facts whose change makes a bot choose its objective again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Situation {
    pub known_marks: usize,
    pub needs_rest: bool,
    pub is_tired: bool,
}

/// What a search leaves on a cell that it reaches.
#[derive(Clone, Copy, Debug)]
struct TrailMark {
    /// The number of that search.
    search: u32,
    /// The way back to where it began.
    back: Direction,
}

/// How far a search for a path goes.
#[derive(Clone, Copy)]
pub struct SearchLimits {
    /// The most steps that the path may have.
    pub reach: i32,
    /// Goals up to this many steps farther than the nearest are weighed too.
    pub slack: i32,
}

impl SearchLimits {
    pub const NEAREST: Self = Self::nearest_within(i32::MAX);

    pub const fn nearest_within(reach: i32) -> Self {
        Self { reach, slack: 0 }
    }
}

/// How much a walk may put up with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum RiskLevel {
    Safe,
    /// Known traps and doubtful events.
    Traps,
    /// Levers, one-way doors and locks that use up a key, too.
    Commitments,
    /// Ways off the map, too.
    Anything,
}

impl Notes {
    pub fn new(view: View<'_>) -> Self {
        let none = BitGrid::new(view.size());
        let unreached = TrailMark {
            search: 0,
            back: Direction::North,
        };
        Self {
            arrived: 0,
            arrivals: 0,
            entrance: view.party().at,
            key_price: None,
            looked: none.clone(),
            stood: none.clone(),
            ever_seen: none.clone(),
            swept: none.clone(),
            heading_for: view.party().at,
            left_by: BTreeMap::new(),
            searched: none,
            tried: BTreeMap::new(),
            path: Vec::new(),
            situation: Situation::default(),
            exploring: false,
            pulls: 0,
            trail: Grid::new(view.size(), unreached),
            searches: 0,
            last_at: None,
        }
    }

    pub fn arrive(&mut self, view: View<'_>) {
        self.arrived = view.turn();
        self.arrivals += 1;
        self.path.clear();
    }

    pub fn leave(&mut self, view: View<'_>) {
        self.left_by.insert(self.heading_for, view.turn());
    }

    /// Notes what is in sight, and drops the step that has just been taken. Says whether it saw anything new.
    pub fn look(&mut self, view: View<'_>) -> bool {
        let mut is_news = false;
        let at = view.party().at;
        if self.last_at != Some(at) {
            self.last_at = Some(at);
            self.stood.set(at, true);
            self.swept.set(at, true);
            for pos in at.within(view.sight()) {
                if !self.looked.get(pos) && view.seen(pos) == Seen::Now {
                    self.looked.set(pos, true);
                    is_news |= self.ever_seen.insert(pos);
                }
            }
        }
        let wares = view
            .journey()
            .map(|journey| journey.wares())
            .unwrap_or_default();
        if !wares.is_empty() {
            self.key_price = wares.iter().find(|ware| ware.is_key).map(|key| key.price);
        }
        self.path.pop_if(|next| *next == at);
        is_news
    }

    /// Starts exploring afresh, for when something must have been missed or has moved.
    pub fn forget(&mut self) {
        self.looked = BitGrid::new(self.looked.size());
        self.stood = self.looked.clone();
        self.tried.clear();
        self.pulls = 0;
        self.last_at = None;
    }

    /// Whether going to a cell may show something new.
    pub fn is_frontier(&self, view: View<'_>, pos: Pos) -> bool {
        let is_unknown = |side: Pos| view.size().contains(side) && view.seen(side) == Seen::Never;
        !self.stood.get(pos) && (!self.looked.get(pos) || pos.sides().into_iter().any(is_unknown))
    }

    /// Plans a path to the best of the nearest goals, and says whether there is one.
    /// `merit` scores the cells that are goals, and each step costs one point.
    pub fn plan_path(
        &mut self,
        view: View<'_>,
        avoided: &BitGrid,
        limits: SearchLimits,
        merit: impl Fn(&Self, Pos) -> Option<i32>,
    ) -> bool {
        let Some(goal) = self.find_goal(view, avoided, limits, merit) else {
            return false;
        };
        let from = view.party().at;
        self.path = iter::successors(Some(goal), |&at| Some(at.step(self.trail[at].back)))
            .take_while(|&at| at != from)
            .collect();
        self.exploring = false;
        true
    }

    /// Searches breadth first from the party, and leaves a trail back from every cell that it reaches.
    fn find_goal(
        &mut self,
        view: View<'_>,
        avoided: &BitGrid,
        limits: SearchLimits,
        merit: impl Fn(&Self, Pos) -> Option<i32>,
    ) -> Option<Pos> {
        let from = view.party().at;
        let machine_cells = view
            .machines()
            .flat_map(|machine| machine.cells.iter().copied());
        let machines = BitGrid::of(view.size(), machine_cells);
        let is_open = |pos: Pos| view.seems_walkable(pos) && !machines.get(pos);
        self.searches += 1;
        let search = self.searches;
        self.trail[from].search = search;

        let mut ring = Vec::new();
        let mut next_ring = vec![from];
        let mut best: Option<(i32, Pos)> = None;
        let mut last_step = limits.reach;
        for steps in 1..=limits.reach {
            mem::swap(&mut ring, &mut next_ring);
            for at in ring.drain(..) {
                for direction in SEARCH_ORDER {
                    let to = at.step(direction);
                    let is_new = self.trail.get(to).is_some_and(|mark| mark.search != search);
                    if !is_new || !view.seems_steppable(at, to, is_open) {
                        continue;
                    }
                    self.trail[to] = TrailMark {
                        search,
                        back: direction.turned(4),
                    };
                    if let Some(score) = merit(self, to) {
                        last_step = last_step.min(steps + limits.slack);
                        best = best.max(Some((score - steps, to)));
                    }
                    if !avoided.get(to) {
                        next_ring.push(to);
                    }
                }
            }
            if next_ring.is_empty() || steps >= last_step {
                break;
            }
        }
        best.map(|(_, goal)| goal)
    }
}

/// The cells that a walk keeps off, unless it ends there.
pub fn avoided_cells(view: View<'_>, accepted: RiskLevel) -> BitGrid {
    let too_risky = view
        .marks()
        .filter(|(_, mark)| risk_of(mark) > accepted)
        .map(|(at, _)| at);
    let fires = view.fires().filter(|_| accepted == RiskLevel::Safe);
    BitGrid::of(view.size(), too_risky.chain(fires))
}

/// What a walk has to put up with to cross a mark.
pub fn risk_of(mark: &Mark) -> RiskLevel {
    match mark {
        Mark::Trap | Mark::Event(None | Some(Omen::Bad)) | Mark::Plain(ObjectKind::Trap, _) => {
            RiskLevel::Traps
        }
        Mark::Plain(ObjectKind::Lever, _) => RiskLevel::Commitments,
        Mark::Barrier(barrier) if barrier.is_a_commitment() => RiskLevel::Commitments,
        Mark::Exit { locked: false } => RiskLevel::Anything,
        Mark::Plain(kind, _) if kind.is_way() => RiskLevel::Anything,
        _ => RiskLevel::Safe,
    }
}
