//! Stamps Room prefabs into a region.

use super::per_thousand;
use crate::content::passes::Stamps;
use crate::content::{Layer, Opening, Prefab, Ref, Response, Role};
use crate::error::Result;
use crate::generate::GeneratorContext;
use crate::generate::draft::{Draft, Stamped};
use crate::grid::{Areas, BitGrid, Pos, Rect, Size, Transform};
use crate::level::{Level, TileId};
use crate::random::Rng;

/// How many spots are tried for a room before it is given up.
const TRIES: usize = 30;

pub fn stamp(
    context: &GeneratorContext<'_>,
    stamps: &Stamps,
    draft: &mut Draft,
    rng: &mut Rng,
) -> Result<()> {
    let rooms: Vec<_> = context
        .library
        .tagged_prefabs(&stamps.tags)
        .filter(|(_, prefab)| prefab.role == Role::Room)
        .collect();
    let indices: Vec<usize> = (0..rooms.len()).collect();
    let full_weights: Vec<i32> = rooms.iter().map(|(_, prefab)| prefab.weight).collect();
    let mut weights = full_weights.clone();
    let mut validated = vec![false; rooms.len()];
    for _ in 0..per_thousand(stamps.density, draft.size().area(), rng) {
        // Every room is used once before any is used again.
        if weights.iter().all(|&weight| weight == 0) {
            weights.copy_from_slice(&full_weights);
        }
        let Some(&index) = rng.weighted(&indices, |&index| weights[index]) else {
            break;
        };
        weights[index] = 0;
        let (name, prefab) = rooms[index];
        if !validated[index] {
            context.validate_prefab(&Ref::to(name))?;
            validated[index] = true;
        }
        let mut transform = Transform {
            mirrored: rng.chance(0.5),
            turns: rng.below(4) as u8,
        };
        let allowed: Vec<Transform> = prefab.transforms().collect();
        if !allowed.contains(&transform) {
            transform = allowed[rng.below(allowed.len())];
        }
        if let Some(origin) = find_spot(draft, transform.size(prefab.size()), rng) {
            // Drawn only for a room that varies, so that the others keep their places.
            let stream = if prefab.varies() { rng.bits() } else { 0 };
            let room = Stamped {
                name: name.to_owned(),
                variant: context
                    .vary(name, &format!("room/{stream}"))?
                    .transformed(transform),
                origin,
            };
            stamp_room(context, &room.variant.prefab, origin, draft);
            draft.stamped.push(room);
        }
    }
    Ok(())
}

/// A random origin at which a room of this size keeps clear of other rooms, lakes and rivers.
fn find_spot(draft: &Draft, room: Size, rng: &mut Rng) -> Option<Pos> {
    let map = draft.size();
    let is_clear = |pos: Pos| draft.editable.get(pos) && !draft.is_pool(pos);
    for _ in 0..TRIES {
        let origin = Pos::new(
            rng.between(2, map.width - room.width - 2),
            rng.between(2, map.height - room.height - 2),
        );
        // The editable ring around a room is where a tunnel to its doors can always be dug.
        let area = Rect::at(origin, room).grown(1);
        if draft.editable.get(area.max) && area.cells().all(is_clear) {
            return Some(origin);
        }
    }
    None
}

/// Copies a room's terrain into the draft, where no later pass may change it.
pub(super) fn stamp_room(
    context: &GeneratorContext<'_>,
    prefab: &Prefab,
    origin: Pos,
    draft: &mut Draft,
) {
    for (cell, _) in prefab.terrain.marks() {
        draft.dress(cell + origin, context.legend.tile_in(prefab, cell));
        draft.editable.set(cell + origin, false);
        draft.protected.set(cell + origin, true);
    }
    // What only a key, a lever, a blow or a hostile opens is no part of the floor that passes join up.
    let room = Level::as_painted(prefab, context.library, &context.legend);
    let entrances = room.entrances(prefab);
    let barred = barred_cells(prefab);
    let on_foot = Areas::of(&(&room.party_floor() - &barred)).holding(entrances.iter().copied());
    for (cell, _) in prefab.terrain.marks() {
        draft.open.set(cell + origin, on_foot.get(cell));
    }

    for cell in entrances {
        let is_bare = context.legend.tile_in(prefab, cell) == TileId::FLOOR
            && prefab.machines.at(cell) == Layer::BLANK
            && prefab.script.at(cell) == Layer::BLANK;
        draft.protected.set(cell + origin, !is_bare);
    }

    // A doorstep outside every door and every machine in a doorway, so that none opens on rock.
    for (cell, _) in prefab.terrain.marks() {
        let tile = context.legend.tile_in(prefab, cell);
        if context.legend[tile].opening == Opening::Never
            && prefab.machines.at(cell) == Layer::BLANK
            && !barred.get(cell)
        {
            continue;
        }
        for side in cell.sides() {
            if prefab.terrain.at(side) == Layer::BLANK && draft.editable.get(side + origin) {
                draft.open.set(side + origin, true);
                // A barred door is not open floor, so it is the doorstep that has to be joined up.
                if barred.get(cell) {
                    draft.dress(side + origin, TileId::FLOOR);
                    draft.editable.set(side + origin, false);
                    draft.protected.set(side + origin, true);
                }
            }
        }
    }
}

/// The cells that may have a lock, a one-way door or a gate.
pub fn barred_cells(prefab: &Prefab) -> BitGrid {
    let mut letters = Vec::new();
    for (&letter, reference) in prefab.refs.iter() {
        if reference.is_barrier() {
            letters.push(letter);
        }
        let toggles = reference
            .triggers
            .iter()
            .filter(|trigger| trigger.effect == Response::Toggle);
        letters.extend(toggles.map(|trigger| trigger.target));
    }
    prefab.script.mask(|letter| letters.contains(&letter))
}
