//! Where the sketches of the blocks want their rooms.

use super::super::board::Board;
use super::super::plan::Plan;
use super::super::sketch::{self, mean};
use crate::grid::{Point, Pos};
use crate::random::Rng;

/// How many ways round a sketch is tried.
const TURNS: u8 = 12;

pub struct Guide {
    /// For each block, a point for each of its rooms.
    sketches: Vec<Vec<Point>>,
    /// The cells to a link of those.
    spacing: f64,
}

impl Guide {
    pub fn new(plan: &Plan<'_>, spacing: f64, rng: &mut Rng) -> Self {
        let blocks = plan.blocks.iter().enumerate();
        let sketches =
            blocks.map(|(index, block)| sketch::of_block(block, &plan.loads(index), rng));
        Self {
            sketches: sketches.collect(),
            spacing,
        }
    }

    /// About how many cells across the largest sketch is.
    pub fn extent(&self) -> f64 {
        let spans = self
            .sketches
            .iter()
            .flat_map(|sketch| sketch.iter().map(|&point| (point - sketch[0]).length()));
        spans.fold(0.0, f64::max) * self.spacing
    }

    /// Where a block's room should be, going by the middles of those that are placed, and most by the nearest.
    pub fn target(&self, block: usize, room: usize, placed: &[(usize, Point)]) -> Point {
        let sketch = &self.sketches[block];
        mean(placed.iter().map(|&(other, at)| {
            let way = sketch[room] - sketch[other];
            (at + way * self.spacing, 1.0 / (10.0 + way.dot(way)))
        }))
    }

    /// Turns a block's sketch about the one room of it that is placed, to where the least is in its way.
    pub fn turn_to_open_ground(
        &mut self,
        block: usize,
        (pivot, at): (usize, Point),
        board: &Board,
        rng: &mut Rng,
    ) {
        let (sketch, first) = (&self.sketches[block], rng.unit());
        let crowding = |turn: &Point| -> u32 {
            let middles = sketch
                .iter()
                .map(|&point| at + (point - sketch[pivot]).turned(*turn) * self.spacing);
            middles
                .map(|at| board.crowding(Pos::new(at.x as i32, at.y as i32)))
                .sum()
        };
        let turns = (0..TURNS).map(|step| Point::round(first + f64::from(step) / f64::from(TURNS)));
        if let Some(turn) = turns.min_by_key(crowding) {
            self.sketches[block]
                .iter_mut()
                .for_each(|point| *point = point.turned(turn));
        }
    }
}
