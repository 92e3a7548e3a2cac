//! Fits what passes make to the cells that are kept, so that no straight line shows where those were cut out.

use crate::generate::draft::Draft;
use crate::grid::shapes::line;
use crate::grid::{Areas, BitGrid, Direction, Pos, Rect, Size};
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
/// How far a river is led on to meet other water.
const LONGEST_RIVER: i32 = 24;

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

pub fn kept_where(draft: &Draft, test: impl Fn(TileId) -> bool) -> BitGrid {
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

/// Where a kept pool was cut through, and meets no more of itself. One that was kept by its own
/// outline has no kept land beside its edge.
fn cuts(kept_pool: &BitGrid, pool: &BitGrid, draft: &Draft) -> Vec<Seam> {
    let mut cuts = seams(kept_pool, pool, draft);
    cuts.retain(|seam| {
        let beside = |&cell: &Pos| [2, -2].map(|eighths| cell.step(seam.outwards.turned(eighths)));
        seam.cells
            .iter()
            .flat_map(beside)
            .any(|cell| draft.kept.get(cell) && !kept_pool.get(cell))
    });
    cuts
}

/// The cells of a new pool, with the kept pool rounded off, and none lying straight along kept land.
pub fn fit_pool(pool: BitGrid, tile: TileId, draft: &Draft, rng: &mut Rng) -> BitGrid {
    if draft.kept.is_empty() {
        return pool;
    }
    let kept_pool = kept_where(draft, |kept| kept == tile);
    let dried = caps(
        seams(&(&draft.kept - &kept_pool), &!&pool, draft),
        draft,
        rng,
    );
    &(&pool - &dried) | &caps(cuts(&kept_pool, &pool, draft), draft, rng)
}

/// Leads each kept river on from where it was cut: to the nearest river, other cut or border that lies ahead.
pub fn carry_on_rivers(tile: TileId, width: i32, draft: &mut Draft, rng: &mut Rng) {
    if draft.kept.is_empty() {
        return;
    }
    let kept_rivers = kept_where(draft, |kept| kept == tile);
    let mut rivers =
        &BitGrid::from_fn(draft.size(), |cell| draft.tile(cell) == tile) - &kept_rivers;
    let cuts = cuts(&kept_rivers, &rivers, draft);
    let mouth = |cut: &Seam| cut.cells[(cut.cells.len() - 1) / 2].step(cut.outwards);
    let mouths = BitGrid::of(draft.size(), cuts.iter().map(mouth));
    for cut in &cuts {
        let (from, ahead) = (mouth(cut), cut.outwards.offset());
        let is_end = |&to: &Pos| {
            let (way, is_border) = (
                to - from,
                draft.size().contains(to) && !draft.size().is_inner(to),
            );
            (rivers.get(to) || mouths.get(to) || is_border)
                && way.x * ahead.x + way.y * ahead.y > 0
                && !line(from, to).any(|cell| draft.kept.get(cell))
        };
        let end = from
            .within(LONGEST_RIVER)
            .filter(is_end)
            .min_by_key(|to| to.distance_squared(from));
        let Some(to) = end.filter(|_| !rivers.get(from)) else {
            continue;
        };
        let sway = (from.range(to) / 4).min(DEEPEST_CAP);
        let bend = Rect::spanning(from, to).centre()
            + cut.outwards.turned(2).offset() * rng.between(-sway, sway);
        for cell in line(from, bend).chain(line(bend, to)) {
            for near in Rect::at(
                cell - Pos::new(1, 1) * ((width - 1) / 2),
                Size::new(width, width),
            )
            .cells()
            {
                rivers.set(near, true);
                draft.dress(near, tile);
            }
        }
    }
}
