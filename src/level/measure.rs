//! Figures that describe the shape of a map.

use super::Level;
use crate::content::ShapeMetric;
use crate::grid::{Areas, BitGrid, Direction, Distances, Grid, Moves, Pos, shapes};

/// Smaller obstacles are stepped round, and give the player no choice of route.
const LOOP_CELLS: usize = 4;
/// A cell that guards fewer cells than this guards an alcove, not an area.
const CHOKE_CELLS: u32 = 10;
/// Passages are measured up to this width.
pub const WIDEST: u8 = 8;

pub fn measure(level: &Level, metric: ShapeMetric) -> f64 {
    let floor = || level.party_floor();
    match metric {
        ShapeMetric::Openness => {
            level.where_tile(|tile| tile.walkable).count() as f64 / level.size().area() as f64
        }
        ShapeMetric::PathLength => main_path(level).len().saturating_sub(1) as f64,
        ShapeMetric::Loops => count_loops(&floor()) as f64,
        ShapeMetric::DeadEnds => dead_ends(&floor()).count() as f64,
        ShapeMetric::CorridorWidth => mean_width(&floor()),
        ShapeMetric::ChokePoints => choke_points(&floor(), level.start).count() as f64,
    }
}

/// The sizeable obstacles that stand clear of the map's edge, each of which can be walked round.
fn count_loops(floor: &BitGrid) -> usize {
    let obstacles = Areas::with_corners(&!floor);
    let mut sizes = obstacles.sizes().to_vec();
    for pos in floor.size().rect().rim() {
        if let Some(outer) = obstacles.at(pos) {
            sizes[outer] = 0;
        }
    }
    sizes.iter().filter(|&&size| size >= LOOP_CELLS).count()
}

fn mean_width(floor: &BitGrid) -> f64 {
    let widths = shapes::widths(floor, WIDEST);
    let total: u64 = widths.rows().flatten().map(|&width| u64::from(width)).sum();
    total as f64 / floor.count().max(1) as f64
}

/// A figure as the editor and messages show it.
pub fn show(metric: ShapeMetric, value: f64) -> String {
    match metric {
        ShapeMetric::Openness => format!("{value:.3}"),
        ShapeMetric::CorridorWidth => format!("{value:.2}"),
        _ => format!("{value:.0}"),
    }
}

/// How far each cell is from the start.
pub fn from_start(level: &Level) -> Distances {
    Distances::new(&level.party_floor(), level.start, Moves::Eight)
}

/// A shortest walk from the nearest exit to the start; empty if there is none.
pub fn main_path(level: &Level) -> Vec<Pos> {
    path_to_exit(level, &from_start(level))
}

/// The [`main_path`], for a caller that already has the distances.
pub fn path_to_exit(level: &Level, from_start: &Distances) -> Vec<Pos> {
    let nearest = level
        .exits
        .iter()
        .filter_map(|&exit| Some((from_start.get(exit)?, exit)))
        .min();
    nearest
        .map(|(_, exit)| from_start.path_from(exit))
        .unwrap_or_default()
}

/// How far each cell is from the main path.
pub fn seclusion(level: &Level, main_path: &[Pos]) -> Distances {
    Distances::new(
        &level.party_floor(),
        main_path.iter().copied().chain(level.start),
        Moves::Eight,
    )
}

/// The cells with exactly one open side.
pub fn dead_ends(floor: &BitGrid) -> BitGrid {
    let mut at_least_one = BitGrid::new(floor.size());
    let mut several = BitGrid::new(floor.size());
    for side in Direction::SIDES.map(|direction| floor.beside(direction)) {
        several = &several | &(&at_least_one & &side);
        at_least_one = &at_least_one | &side;
    }
    &(floor & &at_least_one) - &several
}

/// The cells whose loss would part the floor, by four-way moves, into two sizeable areas.
///
/// These are articulation points, found by Tarjan's depth-first search with an explicit stack.
pub fn choke_points(floor: &BitGrid, start: Option<Pos>) -> BitGrid {
    /// A cell on the depth-first trail.
    struct Visit {
        at: Pos,
        next_side: u8,
        /// The earliest cell that anything found from here touches.
        earliest: u32,
    }
    let mut chokes = BitGrid::new(floor.size());
    let Some(start) = start.filter(|&start| floor.get(start)) else {
        return chokes;
    };
    let total = floor.count() as u32;
    // The order in which the search finds each cell, from 1. Zero is not yet found.
    let mut order = Grid::new(floor.size(), 0u32);
    let mut found = 1;
    order[start] = found;
    let mut trail = vec![Visit {
        at: start,
        next_side: 0,
        earliest: found,
    }];
    while let Some(visit) = trail.last_mut() {
        if let Some(&side) = visit.at.sides().get(usize::from(visit.next_side)) {
            visit.next_side += 1;
            if !floor.get(side) {
                continue;
            }
            if order[side] > 0 {
                visit.earliest = visit.earliest.min(order[side]);
            } else {
                found += 1;
                order[side] = found;
                trail.push(Visit {
                    at: side,
                    next_side: 0,
                    earliest: found,
                });
            }
        } else if let Some(done) = trail.pop()
            && let Some(parent) = trail.last_mut()
        {
            parent.earliest = parent.earliest.min(done.earliest);
            let beyond = found - order[done.at] + 1;
            let is_cut_off = done.earliest >= order[parent.at];
            if is_cut_off && beyond.min(total - beyond - 1) >= CHOKE_CELLS {
                chokes.set(parent.at, true);
            }
        }
    }
    chokes
}
