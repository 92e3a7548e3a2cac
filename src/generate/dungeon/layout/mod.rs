//! Lays rooms out so that those which a graph links, and no others, are joined. It knows only their outlines.
//!
//! `planar` finds the graph's cycles, `sketch` draws them roughly, and `search` fits real rooms to that.

mod board;
pub mod outline;
mod plan;
pub mod planar;
mod search;
pub mod sketch;

use self::board::Passage;
use self::outline::Outline;
use self::plan::Plan;
use self::planar::{Block, Neighbours, Pair};
use self::search::Search;
use crate::error::Result;
use crate::grid::{Pos, Rect, Transform};
use crate::progress::Progress;
use crate::random::Rng;

/// Each search that fails is followed by one with longer corridors, and these in turn.
const SLACKS: [i32; 6] = [0, 2, 4, 6, 8, 10];

/// The first search allows none longer than this.
const SHORT_CORRIDOR: i32 = 10;

/// The share of later searches that sketch all the blocks as one. That is less compact, but blocks that were
/// sketched apart may leave each other no space.
const TOGETHER: f64 = 0.75;

/// What is to be laid out. Rooms and prefabs go by their indices.
pub struct Brief<'a> {
    /// For each prefab, the ways that it can lie.
    pub outlines: &'a [Vec<Outline>],
    /// For each room, the prefabs that it may have.
    pub pools: &'a [Vec<usize>],
    /// The one that each is dealt.
    pub prefabs: &'a [usize],
    pub links: &'a [Pair],
    /// At zero, rooms meet door to door.
    pub longest_corridor: i32,
}

pub struct FloorPlan {
    pub rooms: Vec<PlacedOutline>,
    /// For each link, from its first room to its second.
    pub passages: Vec<Passage>,
}

pub struct PlacedOutline {
    pub prefab: usize,
    pub transform: Transform,
    /// Its prefab's top left cell.
    pub origin: Pos,
    /// All that it takes up.
    pub bounds: Rect,
}

impl FloorPlan {
    pub fn move_by(&mut self, offset: Pos) {
        for room in &mut self.rooms {
            (room.origin, room.bounds) = (room.origin + offset, room.bounds.moved(offset));
        }
        self.passages
            .iter_mut()
            .flatten()
            .for_each(|cell| *cell = *cell + offset);
    }
}

/// Where the search had most trouble, when it gave up.
pub enum Stuck {
    Cycle(Vec<usize>),
    /// There was no space for the rooms next to this one.
    Around(usize),
}

impl Brief<'_> {
    /// The cells that the rooms take up between them.
    pub fn area(&self) -> usize {
        self.prefabs
            .iter()
            .map(|&prefab| self.outlines[prefab][0].area())
            .sum()
    }

    fn has_corridors(&self) -> bool {
        self.longest_corridor > 0
    }

    fn longest_side(&self) -> i32 {
        let sizes = self.outlines.iter().map(|ways| ways[0].bounds.size());
        sizes
            .map(|size| size.width.max(size.height))
            .max()
            .unwrap_or(0)
    }

    /// How many rooms may be placed, counting each time, before it gives up.
    fn most_steps(&self) -> usize {
        let rooms = self.prefabs.len();
        (1500 + 50 * rooms + 2 * rooms * rooms).min(100_000)
    }

    /// The outer error is for work that was cancelled.
    pub fn lay_out(
        &self,
        graph: &Neighbours,
        blocks: &[Block],
        rng: &mut Rng,
        progress: &Progress,
    ) -> Result<Result<FloorPlan, Stuck>> {
        let (mut steps, mut trouble) = (0, vec![0; self.prefabs.len()]);
        let core = [graph.core()];
        for slack in SLACKS.into_iter().cycle() {
            if steps >= self.most_steps() {
                break;
            }
            progress.report(steps, self.most_steps())?;
            let plan = if slack == 0 {
                Plan::new(graph, blocks, 0)
            } else if blocks.len() > 1 && rng.chance(TOGETHER) {
                Plan::new(graph, &core, 0)
            } else {
                Plan::new(graph, blocks, rng.below(blocks.len().min(3)))
            };
            let longest_corridor = if slack < SLACKS[2] {
                self.longest_corridor.min(SHORT_CORRIDOR + 4 * slack)
            } else {
                self.longest_corridor
            };
            let brief = Self {
                longest_corridor,
                ..*self
            };
            let mut search = Search::new(&brief, &plan, slack, rng);
            if let Some(floor_plan) = search.run(&mut steps) {
                return Ok(Ok(floor_plan));
            }
            trouble
                .iter_mut()
                .zip(search.trouble)
                .for_each(|(all, more)| *all += more);
        }
        Ok(Err(stuck(graph, &trouble)))
    }
}

fn stuck(graph: &Neighbours, trouble: &[u32]) -> Stuck {
    let (one, other) = graph
        .pairs()
        .max_by_key(|&(one, other)| trouble[one] + trouble[other])
        .unwrap_or_default();
    let busier = if graph.0[one].len() < graph.0[other].len() {
        other
    } else {
        one
    };
    graph
        .cycle_through((one, other))
        .map_or(Stuck::Around(busier), Stuck::Cycle)
}
