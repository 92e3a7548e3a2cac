//! The passes that make a region. Each is handed the draft and a random stream of its own.

pub(super) mod connect;
mod disjoint_sets;
mod dress;
pub(super) mod fill;
pub(super) mod landscape;
mod refine;
pub(super) mod shape;
mod stamps;

use super::Job;
use super::draft::Draft;
use crate::content::passes::Pass;
use crate::error::Result;
use crate::grid::{Pos, Size};
use crate::random::Rng;

/// Runs a pass that shapes, refines or dresses the terrain.
pub(super) fn apply(job: &Job<'_>, pass: &Pass, draft: &mut Draft, rng: &mut Rng) -> Result<()> {
    let size = draft.size();
    match pass {
        Pass::Caves(caves) => draft.blend(&shape::caves(caves, size, rng), caves.blend),
        Pass::Drunkard(walk) => draft.blend(&shape::drunkard(walk, size, rng), walk.blend),
        Pass::Tunnels(tunnels) => draft.blend(&shape::tunnels(tunnels, size, rng), tunnels.blend),
        Pass::Rooms(rooms) => draft.blend(&shape::rooms(rooms, size, rng), rooms.blend),
        Pass::Maze(maze) => draft.blend(&shape::maze(maze, size, rng), maze.blend),
        Pass::Noise(noise) => draft.blend(&shape::noise(noise, size, rng), noise.blend),
        Pass::Smooth(smooth) => draft.reshape(&shape::settle(draft.open.clone(), smooth.steps)),
        Pass::Widen(widen) => refine::widen(widen, draft, rng),
        Pass::Loops(loops) => refine::add_loops(loops, draft, rng),
        Pass::Trim(trim) => refine::trim(trim, draft),
        Pass::Symmetry(symmetry) => refine::mirror(symmetry, draft),
        Pass::Connect(connect) => connect::connect(connect, draft),
        Pass::Lakes(lakes) => dress::lakes(lakes, draft, rng)?,
        Pass::Rivers(rivers) => dress::rivers(rivers, draft, rng)?,
        Pass::Vegetation(plants) => dress::vegetation(plants, draft, rng)?,
        Pass::Doors(doors) => dress::doors(doors, draft, rng)?,
        Pass::Stamps(stamps) => stamps::stamp(job, stamps, draft, rng)?,
        _ => debug_assert!(pass.fills()),
    }
    Ok(())
}

fn random_inner_cell(size: Size, rng: &mut Rng) -> Pos {
    Pos::new(
        rng.between(1, size.width - 2),
        rng.between(1, size.height - 2),
    )
}

/// The count that a density "for every thousand cells" comes to, rounded at random.
fn per_thousand(density: f64, cells: usize, rng: &mut Rng) -> usize {
    rng.round(density * cells as f64 / 1000.0)
}
