//! Open fields of battle: the arena, with its pillars and spawn queue, and the siege's.

use super::GeneratorContext;
use super::passes::connect::join;
use crate::content::{Arena, Siege};
use crate::error::Result;
use crate::grid::{Areas, BitGrid, Direction, Grid, Pos, Size};
use crate::level::{Level, LevelDetails, SpawnSlot, TileId};
use crate::random::Rng;

/// The inner corners: top left, top right, bottom left, bottom right.
fn anchors(size: Size) -> [Pos; 4] {
    let right = size.width - 2;
    let bottom = size.height - 2;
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

pub(super) fn generate(context: &GeneratorContext<'_>, arena: &Arena) -> Result<Level> {
    let size = arena.size();
    let start = size.centre();
    let zones = clearance_zones(arena);
    let inner = BitGrid::inner(size);
    let mut rng = Rng::new(context.seed, "pillars");
    let mut open = &inner - &BitGrid::from_fn(size, |_| rng.chance(arena.pillar_chance));
    for &pos in zones.iter().flatten().chain(&arena.razed) {
        open.set(pos, inner.get(pos));
    }
    let unraised = &inner - &BitGrid::of(size, arena.raised.iter().copied());
    open = &open & &unraised;
    open.set(start, true);
    // Rolled pillars give way to the repair. What hand-placed ones seal off is filled in.
    join(&mut open, &unraised);
    let open = Areas::of(&open).holding([start]);

    let pillar = context.legend.id(&arena.pillar)?;
    let mut level = context.level(Grid::from_fn(size, |pos| {
        if open.get(pos) {
            TileId::FLOOR
        } else if inner.get(pos) {
            pillar
        } else {
            TileId::WALL
        }
    }));
    level.start = Some(start);
    level.anchors = anchors(size).to_vec();
    level.details = LevelDetails::Arena {
        spawn_queue: spawn_queue(zones, &open),
    };
    Ok(level)
}

/// The open cells of the zones, taking one from each zone in turn.
fn spawn_queue(mut zones: [Vec<Pos>; 4], open: &BitGrid) -> Vec<SpawnSlot> {
    for zone in &mut zones {
        zone.retain(|&pos| open.get(pos));
    }
    let rounds = zones.iter().map(Vec::len).max().unwrap_or(0);
    let mut queue = Vec::new();
    for round in 0..rounds {
        for (anchor, zone) in zones.iter().enumerate() {
            if let Some(&at) = zone.get(round) {
                queue.push(SpawnSlot { at, anchor });
            }
        }
    }
    queue
}

/// The siege's round field. Played by turns, its attackers come from eight anchors.
pub(super) fn siege_field(context: &GeneratorContext<'_>, siege: &Siege) -> Level {
    let size = Size::new(2 * siege.radius + 5, 2 * siege.radius + 5);
    let is_open = |pos: Pos| pos.distance_squared(size.centre()) < (siege.radius + 1).pow(2);
    let mut level = context.level(Grid::from_fn(size, |pos| {
        if is_open(pos) {
            TileId::FLOOR
        } else {
            TileId::WALL
        }
    }));
    level.start = Some(size.centre());
    let rim = |direction: Direction| {
        (0..)
            .map(|steps| size.centre() + direction.offset() * steps)
            .take_while(|&pos| is_open(pos))
            .last()
    };
    level.anchors = Direction::ALL.into_iter().filter_map(rim).collect();
    level
}
