//! Makes the floor one area, by digging to pockets or by filling them in.

use std::collections::VecDeque;

use crate::content::passes::{Connect, Pockets};
use crate::generate::draft::Draft;
use crate::grid::{Areas, BitGrid, Direction, Grid, Pos};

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
        draft.keep_only(areas.mask(|area| areas.sizes()[area] >= connect.smallest as usize || Some(area) == largest));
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
    const NOBODY: u32 = u32::MAX;
    let areas = Areas::of(open);
    let mut apart = areas.count().saturating_sub(1);
    if apart == 0 {
        return;
    }
    let rock = diggable - open;
    let mut owner = Grid::new(open.size(), NOBODY);
    areas.iter().for_each(|(pos, area)| owner[pos] = area as u32);
    let mut way_home: Grid<Option<Direction>> = Grid::new(open.size(), None);
    let mut sets = Sets::new(areas.count());
    let mut front: VecDeque<Pos> = (&rock.grown() & open).iter().collect();
    while let Some(from) = front.pop_front().filter(|_| apart > 0) {
        for direction in Direction::SIDES {
            let to = from.step(direction);
            match owner.get(to) {
                Some(NOBODY) if rock.get(to) => {
                    owner[to] = owner[from];
                    way_home[to] = Some(direction.turned(4));
                    front.push_back(to);
                }
                Some(other)
                    if other != NOBODY && other != owner[from] && sets.unite(other as usize, owner[from] as usize) =>
                {
                    apart -= 1;
                    let home = |start| {
                        std::iter::successors(Some(start), |&pos: &Pos| way_home[pos].map(|back| pos.step(back)))
                    };
                    home(from).chain(home(to)).for_each(|pos| open.set(pos, true));
                }
                _ => {}
            }
        }
    }
}
