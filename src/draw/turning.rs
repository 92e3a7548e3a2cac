//! Which way a door or a bridge lies.

use crate::grid::{Direction, Grid, Pos};
use crate::level::{Legend, TileId};

/// How many cells of a long bridge are looked along.
pub const REACH: i32 = 4;

/// Whether the way through a cell runs east and west: more of its ends are open that way than
/// north and south. An end is the first cell of another tile.
pub fn runs_east_west(terrain: &Grid<TileId>, legend: &Legend, pos: Pos) -> bool {
    let tile = terrain[pos];
    let is_open = |direction: Direction| {
        let mut ahead = (1..=REACH).map(|steps| terrain.get(pos + direction.offset() * steps));
        match ahead.find(|&other| other != Some(tile)) {
            Some(end) => end.is_some_and(|end| legend[end].walkable),
            None => true,
        }
    };
    let open_ends = |ends: [Direction; 2]| ends.into_iter().filter(|&end| is_open(end)).count();
    open_ends([Direction::East, Direction::West]) > open_ends([Direction::North, Direction::South])
}
