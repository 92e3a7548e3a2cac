//! Passes that rework floor that is already there.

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

/// Two cells whose distances from a third differ by n are at least n apart, so one distance map
/// serves for many short cuts. It is drawn again from elsewhere a few times, to find those it hides.
pub fn add_loops(loops: &Loops, draft: &mut Draft, rng: &mut Rng) {
    const SURVEYS: usize = 4;
    let wanted = per_thousand(loops.density, draft.open.count(), rng);
    let mut near_a_cut = BitGrid::new(draft.size());
    let mut cuts = 0;
    for survey in 1..=SURVEYS {
        let areas = Areas::of(&draft.open);
        let largest = areas.largest();
        let probe = random_inner_cell(draft.size(), rng);
        let source = areas
            .mask(|area| Some(area) == largest)
            .iter()
            .min_by_key(|pos| pos.distance_squared(probe));
        let distances = Distances::new(&draft.open, source, Moves::Four);
        let mut faces: Vec<Pos> = (&(&draft.loose - &draft.open).grown() & &draft.open)
            .iter()
            .collect();
        rng.shuffle(&mut faces);
        for from in faces {
            if cuts >= wanted * survey / SURVEYS {
                break;
            }
            let saves_enough = |&(_, length, to): &(Direction, i32, Pos)| {
                let apart = distances
                    .get(from)
                    .zip(distances.get(to))
                    .map_or(0, |(a, b)| a.abs_diff(b));
                apart as i32 - length >= loops.detour
                    && !near_a_cut.get(from)
                    && !near_a_cut.get(to)
            };
            let mut bores = Direction::SIDES.into_iter().filter_map(|direction| {
                let step = |length: i32| from + direction.offset() * length;
                let length = (1..=loops.reach + 1).find(|&length| {
                    draft.open.get(step(length)) || !draft.loose.get(step(length))
                })?;
                Some((direction, length, step(length)))
            });
            if let Some((direction, length, _)) = bores.find(saves_enough) {
                (1..length).for_each(|step| draft.open.set(from + direction.offset() * step, true));
                from.within((loops.detour / 4).min(12))
                    .for_each(|pos| near_a_cut.set(pos, true));
                cuts += 1;
            }
        }
    }
}

pub fn trim(trim: &Trim, draft: &mut Draft) {
    for _ in 0..trim.steps {
        let tips = &dead_ends(&draft.open) & &draft.loose;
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
