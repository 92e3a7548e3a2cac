//! Walking distances and shortest paths.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{BitGrid, Direction, Grid, Pos, Size};

/// A search for a path has room for this many cells from the start, since growing its table is slow.
const USUAL_SEARCH: usize = 200;

/// Which steps a walker may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moves {
    Four,
    /// Diagonals too, but never between two blocking cells.
    Eight,
}

impl Moves {
    /// Straight steps come first, so that paths prefer them.
    fn directions(self) -> &'static [Direction] {
        use Direction::*;
        let all = &[
            North, East, South, West, NorthEast, SouthEast, SouthWest, NorthWest,
        ];
        if self == Self::Four { &all[..4] } else { all }
    }
}

/// Whether a step between neighbours ends on an open cell without squeezing between two closed
/// ones.
#[inline]
pub fn can_step(from: Pos, to: Pos, open: impl Fn(Pos) -> bool) -> bool {
    open(to)
        && (from.x == to.x
            || from.y == to.y
            || open(Pos::new(from.x, to.y))
            || open(Pos::new(to.x, from.y)))
}

/// The number of steps from the nearest source to every cell.
#[derive(Clone, Debug)]
pub struct Distances {
    steps: Grid<u32>,
    moves: Moves,
}

impl Distances {
    const CLOSED: u32 = u32::MAX;
    const UNREACHED: u32 = u32::MAX - 1;
    /// Where the map's first cell is in `steps`.
    const FRAME: Pos = Pos::new(1, 1);

    /// Spreads over the open cells. The sources need not be open themselves.
    pub fn new(open: &BitGrid, sources: impl IntoIterator<Item = Pos>, moves: Moves) -> Self {
        let framed = Size::new(open.size().width + 2, open.size().height + 2);
        let stride = framed.width as usize;
        let index = |pos: Pos| (pos.y + 1) as usize * stride + (pos.x + 1) as usize;
        let mut steps = open.framed(Self::UNREACHED, Self::CLOSED);
        let sources: Vec<usize> = sources
            .into_iter()
            .filter(|&pos| open.size().contains(pos))
            .map(index)
            .collect();
        // A closed source stays closed until the end, so that no diagonal squeezes past it.
        for &source in &sources {
            if steps[source] == Self::UNREACHED {
                steps[source] = 0;
            }
        }
        Self::flood(&mut steps, stride, sources.clone(), moves);
        for source in sources {
            steps[source] = 0;
        }
        Self {
            steps: Grid::from_cells(framed, steps),
            moves,
        }
    }

    /// Searches breadth first from the cells of `ring`, in a framed grid that is `stride` wide.
    fn flood(steps: &mut [u32], stride: usize, mut ring: Vec<usize>, moves: Moves) {
        let mut next_ring = Vec::new();
        let mut step = 0;
        while !ring.is_empty() {
            step += 1;
            for at in ring.drain(..) {
                let [north, east, south, west] = [at - stride, at + 1, at + stride, at - 1];
                // A step needs one of the two cells that it goes past to be open.
                let mut visit = |to: usize, past: [usize; 2]| {
                    if steps[to] == Self::UNREACHED
                        && past.iter().any(|&side| steps[side] != Self::CLOSED)
                    {
                        steps[to] = step;
                        next_ring.push(to);
                    }
                };
                for side in [north, east, south, west] {
                    visit(side, [side, side]);
                }
                if moves == Moves::Eight {
                    visit(north + 1, [north, east]);
                    visit(south + 1, [south, east]);
                    visit(south - 1, [south, west]);
                    visit(north - 1, [north, west]);
                }
            }
            std::mem::swap(&mut ring, &mut next_ring);
        }
    }

    pub fn get(&self, pos: Pos) -> Option<u32> {
        self.steps
            .get(pos + Self::FRAME)
            .filter(|&steps| steps < Self::UNREACHED)
    }

    /// The reached cells and their distances, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, u32)> {
        self.steps
            .iter()
            .filter(|&(_, steps)| steps < Self::UNREACHED)
            .map(|(pos, steps)| (pos - Self::FRAME, steps))
    }

    pub fn farthest(&self) -> Option<(Pos, u32)> {
        self.iter().max_by_key(|&(_, steps)| steps)
    }

    /// A shortest walk from a cell to its nearest source, both included; empty if there is none.
    pub fn path_from(&self, start: Pos) -> Vec<Pos> {
        if self.get(start).is_none() {
            return Vec::new();
        }
        std::iter::successors(Some(start), |&from| self.step_nearer(from)).collect()
    }

    /// A neighbour that is one step nearer to a source.
    fn step_nearer(&self, from: Pos) -> Option<Pos> {
        let wanted = self.get(from)?.checked_sub(1)?;
        let is_reached = |pos: Pos| self.get(pos).is_some();
        self.moves
            .directions()
            .iter()
            .map(|&direction| from.step(direction))
            .find(|&to| self.get(to) == Some(wanted) && can_step(from, to, is_reached))
    }
}

/// A cell that the search has yet to look at. The least goes first, by the fields in their order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// The cost so far, plus the fewest steps that are left.
    estimate: i32,
    distance_squared: i32,
    pos: Pos,
}

/// Finds a cheap eight-way walk, leaving out `from`. `cost` is `None` for a closed cell.
///
/// It looks at no more than `budget` cells. If that does not reach the goal, the walk ends on the
/// cell that came nearest to it.
pub fn find_path(
    from: Pos,
    goal: Pos,
    budget: usize,
    cost: impl Fn(Pos) -> Option<i32>,
) -> Vec<Pos> {
    let cost_of_step = |here, next| {
        cost(next).filter(|_| can_step(here, next, |pos| pos == next || cost(pos).is_some()))
    };
    find_path_by_steps(from, goal, budget, cost_of_step)
}

/// Like [`find_path`], where `cost` is that of a step from one cell to the next.
pub fn find_path_by_steps(
    from: Pos,
    goal: Pos,
    budget: usize,
    cost: impl Fn(Pos, Pos) -> Option<i32>,
) -> Vec<Pos> {
    // For each cell, the cost of the cheapest walk to it, and the cell before it on that walk.
    let mut best = FxHashMap::with_capacity_and_hasher(budget.min(USUAL_SEARCH), FxBuildHasher);
    best.insert(from, (0, from));
    let mut frontier = BinaryHeap::from([Reverse(Candidate {
        estimate: 0,
        distance_squared: 0,
        pos: from,
    })]);
    let mut nearest = from;
    for _ in 0..budget {
        let Some(Reverse(Candidate { pos: here, .. })) = frontier.pop() else {
            break;
        };
        if here.distance_squared(goal) < nearest.distance_squared(goal) {
            nearest = here;
        }
        if here == goal {
            break;
        }
        let (so_far, _) = best[&here];
        for next in here.around() {
            let known = best.get(&next).map_or(i32::MAX, |&(known, _)| known);
            // Every step costs at least one, and its cost may be slow to work out.
            if known <= so_far + 1 {
                continue;
            }
            let Some(total) = cost(here, next).map(|step| so_far + step) else {
                continue;
            };
            if total < known {
                best.insert(next, (total, here));
                frontier.push(Reverse(Candidate {
                    estimate: total + next.range(goal),
                    distance_squared: next.distance_squared(goal),
                    pos: next,
                }));
            }
        }
    }
    let mut path = Vec::new();
    let mut pos = nearest;
    while pos != from {
        path.push(pos);
        let (_, previous) = best[&pos];
        pos = previous;
    }
    path.reverse();
    path
}
