//! Walking distances and shortest paths.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::{BitGrid, Direction, Grid, Pos, Size};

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

/// Whether a step between neighbours ends on an open cell without squeezing between two closed ones.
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
        // A frame of closed cells spares the inner loop from minding the map's edges.
        let framed = Size::new(open.size().width + 2, open.size().height + 2);
        let (stride, mut steps) = (framed.width as usize, vec![Self::CLOSED; framed.area()]);
        let index = |pos: Pos| (pos.y + 1) as usize * stride + (pos.x + 1) as usize;
        for y in 0..open.size().height {
            open.runs(y).for_each(|run| {
                steps[index(Pos::new(run.start, y))..][..run.len()].fill(Self::UNREACHED)
            });
        }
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
        let (mut ring, mut next, mut step) = (sources.clone(), Vec::new(), 0);
        while !ring.is_empty() {
            step += 1;
            for at in ring.drain(..) {
                let [north, east, south, west] = [at - stride, at + 1, at + stride, at - 1];
                let mut visit = |to: usize, past: [usize; 2]| {
                    if steps[to] == Self::UNREACHED
                        && past.iter().any(|&side| steps[side] != Self::CLOSED)
                    {
                        steps[to] = step;
                        next.push(to);
                    }
                };
                [north, east, south, west]
                    .into_iter()
                    .for_each(|side| visit(side, [side, side]));
                if moves == Moves::Eight {
                    visit(north + 1, [north, east]);
                    visit(south + 1, [south, east]);
                    visit(south - 1, [south, west]);
                    visit(north - 1, [north, west]);
                }
            }
            std::mem::swap(&mut ring, &mut next);
        }
        sources.into_iter().for_each(|source| steps[source] = 0);
        Self {
            steps: Grid::from_cells(framed, steps),
            moves,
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
        let downhill = |&from: &Pos| {
            let wanted = self.get(from)?.checked_sub(1)?;
            let mut steps = self
                .moves
                .directions()
                .iter()
                .map(|&direction| from.step(direction));
            steps.find(|&to| {
                self.get(to) == Some(wanted) && can_step(from, to, |pos| self.get(pos).is_some())
            })
        };
        std::iter::successors(self.get(start).map(|_| start), downhill).collect()
    }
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
    let mut best = FxHashMap::from_iter([(from, (0, from))]);
    let mut frontier = BinaryHeap::from([Reverse((0, 0, from))]);
    let mut nearest = from;
    for _ in 0..budget {
        let Some(Reverse((_, _, here))) = frontier.pop() else {
            break;
        };
        if here.distance_squared(goal) < nearest.distance_squared(goal) {
            nearest = here;
        }
        if here == goal {
            break;
        }
        let so_far = best[&here].0;
        for next in here.around() {
            let Some(total) = cost(next).map(|step| so_far + step) else {
                continue;
            };
            let better = best.get(&next).is_none_or(|&(known, _)| total < known);
            if better && can_step(here, next, |pos| cost(pos).is_some()) {
                best.insert(next, (total, here));
                frontier.push(Reverse((
                    total + next.range(goal),
                    next.distance_squared(goal),
                    next,
                )));
            }
        }
    }
    let back = std::iter::successors(Some(nearest), |pos| Some(best[pos].1));
    let mut path: Vec<Pos> = back.take_while(|&pos| pos != from).collect();
    path.reverse();
    path
}
