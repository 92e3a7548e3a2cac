//! Fits what passes make to the cells that are kept, so that no straight line shows where those were cut out.

use crate::generate::draft::Draft;
use crate::grid::{Areas, BitGrid, Direction, Pos};
use crate::level::TileId;
use crate::random::Rng;

/// What is kept is carried on only where it is this thick. A brush stroke stays as it was painted.
const THICK: usize = 4;
/// A shorter straight edge is no seam.
const SHORTEST_SEAM: usize = 3;
/// How far a shape is carried on.
const DEEPEST_CAP: i32 = 4;
/// How far a passage is dug on to meet other floor.
const LONGEST_PASSAGE: i32 = 12;

/// A straight stretch of kept cells, and the side on which something else begins.
struct Seam {
    cells: Vec<Pos>,
    outwards: Direction,
}

/// Where kept cells of one kind meet editable cells that are not `alike`.
fn seams(kind: &BitGrid, alike: &BitGrid, draft: &Draft) -> Vec<Seam> {
    let unlike = &draft.editable - alike;
    let mut seams = Vec::new();
    for outwards in Direction::SIDES {
        let thick = (1..THICK).fold(draft.kept.clone(), |thick, _| {
            &thick & &thick.beside(outwards.turned(4))
        });
        let edge = &(kind & &thick) & &unlike.beside(outwards);
        seams.extend(
            Areas::of(&edge)
                .lists()
                .into_iter()
                .map(|cells| Seam { cells, outwards }),
        );
    }
    seams
}

/// A ragged cap on the outside of each seam.
fn caps(seams: Vec<Seam>, draft: &Draft, rng: &mut Rng) -> BitGrid {
    let mut caps = BitGrid::new(draft.size());
    for Seam { cells, outwards } in seams
        .into_iter()
        .filter(|seam| seam.cells.len() >= SHORTEST_SEAM)
    {
        let (mut depth, mut slope) = (0, 1);
        for (index, &cell) in cells.iter().enumerate() {
            depth = (depth + slope).clamp(0, DEEPEST_CAP.min((cells.len() - index) as i32));
            slope = match depth {
                0 => 1,
                DEEPEST_CAP => -rng.between(0, 1),
                _ if slope == 0 => 2 * rng.between(0, 1) - 1,
                _ => slope * rng.between(0, 1),
            };
            for step in 1..=depth {
                caps.set(cell + outwards.offset() * step, true);
            }
        }
    }
    &caps & &draft.editable
}

fn kept_where(draft: &Draft, test: impl Fn(TileId) -> bool) -> BitGrid {
    BitGrid::of(
        draft.size(),
        draft.kept.iter().filter(|&cell| test(draft.tile(cell))),
    )
}

/// After a pass that makes natural shapes: rounds off the kept rock and the kept open ground.
pub fn round_off(draft: &mut Draft, rng: &mut Rng) {
    if draft.kept.is_empty() {
        return;
    }
    let rock = kept_where(draft, |tile| {
        draft.legend[tile].opaque && !draft.legend[tile].walkable
    });
    let dug = caps(
        seams(&(&draft.kept - &rock), &draft.open, draft),
        draft,
        rng,
    );
    let built = caps(seams(&rock, &!&draft.open, draft), draft, rng);
    draft.reshape(&(&(&draft.open - &built) | &dug));
}

/// After a pass that builds with straight lines: digs each kept passage on, if it soon meets floor.
pub fn carry_on_passages(draft: &mut Draft) {
    if draft.kept.is_empty() {
        return;
    }
    for Seam { cells, outwards } in seams(&(&draft.kept & &draft.open), &draft.open, draft) {
        let ahead = |steps| cells[cells.len() / 2] + outwards.offset() * steps;
        let end = (1..=LONGEST_PASSAGE)
            .find(|&steps| draft.open.get(ahead(steps)) || !draft.editable.get(ahead(steps)));
        if let Some(end) =
            end.filter(|&end| cells.len() < SHORTEST_SEAM && draft.open.get(ahead(end)))
        {
            (1..end).for_each(|steps| draft.open.set(ahead(steps), true));
        }
    }
}

/// The cells of a new pool, with the kept pool carried on where it was cut through, and none lying straight along kept land.
pub fn fit_pool(pool: BitGrid, tile: TileId, draft: &Draft, rng: &mut Rng) -> BitGrid {
    if draft.kept.is_empty() {
        return pool;
    }
    let kept_pool = kept_where(draft, |kept| kept == tile);
    let land = &draft.kept - &kept_pool;
    let mut cuts = seams(&kept_pool, &pool, draft);
    // A pool that was kept by its own outline has no kept land beside it.
    cuts.retain(|seam| {
        let beside = |&cell: &Pos| [2, -2].map(|eighths| cell.step(seam.outwards.turned(eighths)));
        seam.cells
            .iter()
            .flat_map(beside)
            .any(|cell| land.get(cell))
    });
    let dried = caps(seams(&land, &!&pool, draft), draft, rng);
    &(&pool - &dried) | &caps(cuts, draft, rng)
}

/// Carries a kept pool on where it was cut through, and still meets no more of its tile.
pub fn round_off_pool(tile: TileId, draft: &mut Draft, rng: &mut Rng) {
    if draft.kept.is_empty() {
        return;
    }
    let pool = BitGrid::from_fn(draft.size(), |cell| draft.tile(cell) == tile);
    for cell in (&fit_pool(pool.clone(), tile, draft, rng) - &pool).iter() {
        draft.dress(cell, tile);
    }
}
