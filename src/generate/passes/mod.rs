//! The passes that make a region. Each is handed the draft and a random stream of its own.

pub(super) mod connect;
mod disjoint_sets;
mod dress;
pub(super) mod fill;
pub(super) mod kept;
pub(super) mod landscape;
mod refine;
mod sample;
mod seams;
pub(super) mod shape;
pub(super) mod stamps;

use super::GeneratorContext;
use super::draft::Draft;
use crate::content::passes::TerrainPass;
use crate::error::Result;
use crate::grid::{Pos, Size};
use crate::progress::Progress;
use crate::random::Rng;

/// Runs a pass that shapes, refines or dresses the terrain.
pub(super) fn apply(
    context: &GeneratorContext<'_>,
    pass: &TerrainPass,
    draft: &mut Draft,
    rng: &mut Rng,
    progress: &Progress,
) -> Result<()> {
    let size = draft.size();
    match pass {
        TerrainPass::Caves(caves) => draft.blend(&shape::caves(caves, size, rng), caves.blend),
        TerrainPass::Drunkard(walk) => draft.blend(&shape::drunkard(walk, size, rng), walk.blend),
        TerrainPass::Tunnels(tunnels) => {
            draft.blend(&shape::tunnels(tunnels, size, rng), tunnels.blend)
        }
        TerrainPass::Rooms(rooms) => draft.blend(&shape::rooms(rooms, size, rng), rooms.blend),
        TerrainPass::Maze(maze) => draft.blend(&shape::maze(maze, size, rng), maze.blend),
        TerrainPass::Noise(noise) => draft.blend(&shape::noise(noise, size, rng), noise.blend),
        TerrainPass::Sample(settings) => sample::sample(context, settings, draft, rng, progress)?,
        TerrainPass::Smooth(smooth) => {
            draft.reshape(&shape::settle(draft.open.clone(), smooth.steps))
        }
        TerrainPass::Widen(widen) => refine::widen(widen, draft, rng),
        TerrainPass::Loops(loops) => refine::add_loops(loops, draft, rng),
        TerrainPass::Trim(trim) => refine::trim(trim, draft),
        TerrainPass::Symmetry(symmetry) => refine::mirror(symmetry, draft),
        TerrainPass::Connect(connect) => connect::connect(connect, draft),
        TerrainPass::Lakes(lakes) => dress::lakes(lakes, draft, rng)?,
        TerrainPass::Rivers(rivers) => dress::rivers(rivers, draft, rng)?,
        TerrainPass::Vegetation(plants) => dress::vegetation(plants, draft, rng)?,
        TerrainPass::Doors(doors) => dress::doors(doors, draft, rng)?,
        TerrainPass::TidyDoors(tidy) => dress::tidy_doors(context, tidy, draft)?,
        TerrainPass::Stamps(stamps) => stamps::stamp(context, stamps, draft, rng)?,
    }
    match pass {
        TerrainPass::Caves(_) | TerrainPass::Drunkard(_) | TerrainPass::Noise(_) => {
            seams::round_off(draft, rng)
        }
        TerrainPass::Tunnels(_) | TerrainPass::Rooms(_) | TerrainPass::Maze(_) => {
            seams::carry_on_passages(draft)
        }
        _ => {}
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
