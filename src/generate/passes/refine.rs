//! Passes that rework floor that is already there.

use std::ops::Range;

use super::{per_thousand, random_inner_cell};
use crate::content::passes::{Axis, Loops, Symmetry, Trim, Widen};
use crate::generate::draft::Draft;
use crate::grid::{Areas, BitGrid, Direction, Distances, Moves, Pos};
use crate::level::measure::dead_ends;
use crate::random::Rng;

pub fn widen(widen: &Widen, draft: &mut Draft, rng: &mut Rng) {
    for _ in 0..widen.by.abs() {
        let moving = BitGrid::from_words(draft.size(), || rng.bits_with_chance(widen.share));
        let open = &draft.open;
        let reshaped = if widen.by > 0 {
            open | &(&open.grown() & &moving)
        } else {
            open - &(&(!open).grown() & &moving)
        };
        draft.reshape(&reshaped);
    }
}

/// Digs short cuts through thin walls, where the way round is long.
///
/// Two cells whose distances from a third differ by n are at least n apart, so one distance map
/// serves for many short cuts. It is drawn again from elsewhere a few times, to find those it hides.
pub fn add_loops(loops: &Loops, draft: &mut Draft, rng: &mut Rng) {
    const SURVEYS: usize = 4;
    let wanted = per_thousand(loops.density, draft.open.count(), rng);
    let mut near_a_cut = BitGrid::new(draft.size());
    let mut cuts = 0;
    let mut is_one_area = false;
    for survey in 1..=SURVEYS {
        // Cuts never part the floor, so once it is one area it need not be looked at again.
        let largest = if is_one_area {
            draft.open.clone()
        } else {
            let areas = Areas::of(&draft.open);
            let largest = areas.largest();
            is_one_area = areas.count() == 1;
            areas.mask(|area| Some(area) == largest)
        };
        let probe = random_inner_cell(draft.size(), rng);
        let nearest_in_row = |y| {
            let nearest = move |run: Range<i32>| Pos::new(probe.x.clamp(run.start, run.end - 1), y);
            largest.runs(y).map(nearest)
        };
        let nearest = (0..draft.size().height)
            .flat_map(nearest_in_row)
            .min_by_key(|pos| pos.distance_squared(probe));
        let Some(source) = nearest else {
            continue;
        };
        let distances = Distances::new(&draft.open, [source], Moves::Four);
        let mut rock = &draft.editable - &draft.open;
        let mut beside_rock = (&rock.grown() & &draft.open).to_vec();
        rng.shuffle(&mut beside_rock);
        for from in beside_rock {
            if cuts >= wanted * survey / SURVEYS {
                break;
            }
            if near_a_cut.get(from) {
                continue;
            }
            let cut = Direction::SIDES
                .into_iter()
                .filter_map(|direction| Cut::through_wall(&rock, from, direction, loops.reach))
                .find(|cut| cut.saving(&distances) >= loops.detour && !near_a_cut.get(cut.end()));
            let Some(cut) = cut else {
                continue;
            };
            for step in 1..cut.length {
                draft.open.set(cut.cell(step), true);
                rock.set(cut.cell(step), false);
            }
            for pos in from.within((loops.detour / 4).min(12)) {
                near_a_cut.set(pos, true);
            }
            cuts += 1;
        }
    }
}

/// A straight way that could be dug from a cell of floor.
struct Cut {
    from: Pos,
    direction: Direction,
    /// The steps to the first cell beyond the rock.
    length: i32,
}

impl Cut {
    /// The cut that goes this way, if rock begins there and ends within `reach` cells.
    fn through_wall(rock: &BitGrid, from: Pos, direction: Direction, reach: i32) -> Option<Self> {
        let (step, mut end, mut length) = (direction.offset(), from + direction.offset(), 1);
        while rock.get(end) {
            if length > reach {
                return None;
            }
            (end, length) = (end + step, length + 1);
        }
        (length > 1).then_some(Self {
            from,
            direction,
            length,
        })
    }

    fn cell(&self, step: i32) -> Pos {
        self.from + self.direction.offset() * step
    }

    fn end(&self) -> Pos {
        self.cell(self.length)
    }

    /// The fewest steps that it saves between its ends.
    fn saving(&self, distances: &Distances) -> i32 {
        let apart = match (distances.get(self.from), distances.get(self.end())) {
            (Some(a), Some(b)) => a.abs_diff(b),
            _ => 0,
        };
        apart as i32 - self.length
    }
}

pub fn trim(trim: &Trim, draft: &mut Draft) {
    for _ in 0..trim.steps {
        let tips = &dead_ends(&draft.open) & &draft.editable;
        // A map that is one bare passage keeps its last cells.
        if tips.is_empty() || draft.open.count() < tips.count() + 2 {
            break;
        }
        draft.reshape(&(&draft.open - &tips));
    }
}

pub fn mirror(symmetry: &Symmetry, draft: &mut Draft) {
    let size = draft.size();
    for to in size.cells() {
        let opposite = Pos::new(size.width - 1 - to.x, size.height - 1 - to.y);
        let from = match symmetry.axis {
            Axis::Across => Pos::new(to.x.min(opposite.x), to.y),
            Axis::Down => Pos::new(to.x, to.y.min(opposite.y)),
            Axis::Both => Pos::new(to.x.min(opposite.x), to.y.min(opposite.y)),
            Axis::Turn => to.min(opposite),
        };
        if from != to {
            draft.copy_cell(from, to);
        }
    }
}
