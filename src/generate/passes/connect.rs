//! Makes the floor one area, by digging to pockets or by filling them in.

use crate::content::passes::{Connect, Pockets};
use crate::generate::draft::Draft;
use crate::grid::{Areas, BitGrid, Pos};

/// Disjoint sets of the numbers below a count.
pub struct Sets(Vec<u32>);

impl Sets {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] as usize != member {
            self.0[member] = self.0[self.0[member] as usize];
            member = self.0[member] as usize;
        }
        member
    }

    /// Merges two sets, and says whether they were apart.
    pub fn unite(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b) as u32;
        a != b
    }
}

pub fn connect(connect: &Connect, draft: &mut Draft) {
    let mut areas = Areas::of(&draft.open);
    if areas.count() > 1 && connect.pockets == Pockets::Join {
        let largest = areas.largest();
        draft.keep_only(areas.mask(|area| {
            areas.sizes()[area] >= connect.smallest as usize || Some(area) == largest
        }));
        join(&mut draft.open, &draft.loose);
        areas = Areas::of(&draft.open);
    }
    if areas.count() > 1 {
        let largest = areas.largest();
        draft.keep_only(areas.mask(|area| Some(area) == largest));
    }
}

/// Digs short tunnels through `diggable` cells until every area that can be joined is.
///
/// All areas spread into the rock at once, and a tunnel is dug wherever two that are still apart
/// meet. So each cell is visited once, however many areas there are.
pub fn join(open: &mut BitGrid, diggable: &BitGrid) {
    /// Owners that are no area: rock that may be dug, and all else. A frame of the latter spares the bounds checks.
    const ROCK: u32 = u32::MAX - 1;
    const FIXED: u32 = u32::MAX;
    let areas = Areas::of(open);
    let mut apart = areas.count().saturating_sub(1);
    if apart == 0 {
        return;
    }
    let (rock, stride) = (diggable - open, open.size().width as usize + 2);
    let index = |x: i32, y: i32| (y + 1) as usize * stride + (x + 1) as usize;
    let mut owner = vec![FIXED; stride * (open.size().height as usize + 2)];
    let rock_runs =
        (0..open.size().height).flat_map(|y| rock.runs(y).map(move |run| (y, run, ROCK)));
    rock_runs
        .chain(areas.runs())
        .for_each(|(y, run, area)| owner[index(run.start, y)..][..run.len()].fill(area));
    // North, east, south and west, as steps that wrap. A dug cell notes the step that came to it, plus one.
    let sides = [stride.wrapping_neg(), 1, stride, usize::MAX];
    let (mut came_by, mut sets) = (vec![0u8; owner.len()], Sets::new(areas.count()));
    let mut front: Vec<u32> = (&rock.grown() & open)
        .iter()
        .map(|pos| index(pos.x, pos.y) as u32)
        .collect();
    let (mut head, mut tail) = (0, front.len());
    front.resize(tail + rock.count() + 1, 0);
    while head < tail && apart > 0 {
        let from = front[head] as usize;
        let own = owner[from];
        head += 1;
        for (number, side) in (1..).zip(sides) {
            let to = from.wrapping_add(side);
            let (other, is_rock) = (owner[to], owner[to] == ROCK);
            // Rock is met too irregularly for a branch to be guessed.
            owner[to] = std::hint::select_unpredictable(is_rock, own, other);
            came_by[to] |= number * u8::from(is_rock);
            front[tail] = to as u32;
            tail += usize::from(is_rock);
            if (other < ROCK) & (other != own) && sets.unite(other as usize, own as usize) {
                apart -= 1;
                let back = |&at: &usize| {
                    came_by[at]
                        .checked_sub(1)
                        .map(|side| at.wrapping_sub(sides[usize::from(side)]))
                };
                let cells = [from, to]
                    .into_iter()
                    .flat_map(|start| std::iter::successors(Some(start), back));
                cells.for_each(|at| {
                    open.set(
                        Pos::new((at % stride) as i32 - 1, (at / stride) as i32 - 1),
                        true,
                    )
                });
            }
        }
    }
}
