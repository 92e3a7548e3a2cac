//! The arena's floor, pillars and spawn queue.

use super::Job;
use super::passes::connect::join;
use crate::content::Arena;
use crate::content::Siege;
use crate::error::Result;
use crate::grid::Direction;
use crate::grid::{Areas, BitGrid, Grid, Pos, Size};
use crate::level::{Level, TileId};
use crate::random::Rng;

/// The inner corners: top left, top right, bottom left, bottom right.
fn anchors(size: Size) -> [Pos; 4] {
    let (right, bottom) = (size.width - 2, size.height - 2);
    [
        Pos::new(1, 1),
        Pos::new(right, 1),
        Pos::new(1, bottom),
        Pos::new(right, bottom),
    ]
}

/// For each anchor, row by row, the inner cells within the clearance that no earlier anchor took.
pub fn clearance_zones(arena: &Arena) -> [Vec<Pos>; 4] {
    let mut taken = BitGrid::new(arena.size());
    anchors(arena.size()).map(|anchor| {
        anchor
            .within(arena.clearance)
            .filter(|&pos| arena.size().is_inner(pos) && taken.insert(pos))
            .collect()
    })
}

pub(super) fn generate(job: &Job<'_>, arena: &Arena) -> Result<Level> {
    let (size, start, zones) = (arena.size(), arena.size().centre(), clearance_zones(arena));
    let inner = BitGrid::inner(size);
    let mut rng = Rng::new(job.seed, "pillars");
    let mut open = &inner - &BitGrid::from_fn(size, |_| rng.chance(arena.pillar_chance));
    zones
        .iter()
        .flatten()
        .chain(&arena.razed)
        .for_each(|&pos| open.set(pos, inner.get(pos)));
    let unraised = &inner - &BitGrid::of(size, arena.raised.iter().copied());
    open = &open & &unraised;
    open.set(start, true);
    // Rolled pillars give way to the repair. What hand-placed ones seal off is filled in.
    join(&mut open, &unraised);
    let open = Areas::of(&open).holding([start]);

    let pillar = job.legend.id(&arena.pillar)?;
    let mut level = job.level(Grid::from_fn(size, |pos| {
        match (open.get(pos), inner.get(pos)) {
            (true, _) => TileId::FLOOR,
            (false, true) => pillar,
            (false, false) => TileId::WALL,
        }
    }));
    level.start = start;
    level.anchors = anchors(size).to_vec();
    let lists = zones.map(|zone| {
        zone.into_iter()
            .filter(|&pos| open.get(pos))
            .collect::<Vec<_>>()
    });
    for round in 0..lists.iter().map(Vec::len).max().unwrap_or(0) {
        for (anchor, &slot) in lists
            .iter()
            .enumerate()
            .filter_map(|(anchor, list)| Some((anchor, list.get(round)?)))
        {
            level.spawn_queue.push(slot);
            level.spawn_anchors.push(anchor);
        }
    }
    Ok(level)
}

/// The siege's round field. Played by turns, its attackers come from eight anchors.
pub(super) fn field(job: &Job<'_>, siege: &Siege) -> Level {
    let size = Size::new(2 * siege.radius + 5, 2 * siege.radius + 5);
    let is_open = |pos: Pos| pos.distance_squared(size.centre()) < (siege.radius + 1).pow(2);
    let mut level = job.level(Grid::from_fn(size, |pos| {
        if is_open(pos) {
            TileId::FLOOR
        } else {
            TileId::WALL
        }
    }));
    level.start = size.centre();
    let rim = |direction: Direction| {
        (0..)
            .map(|steps| size.centre() + direction.offset() * steps)
            .take_while(|&pos| is_open(pos))
            .last()
    };
    level.anchors = Direction::ALL.into_iter().filter_map(rim).collect();
    level
}
