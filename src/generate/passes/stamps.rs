//! Stamps Room prefabs into a region.

use super::per_thousand;
use crate::content::passes::Stamps;
use crate::content::{Layer, Prefab, Ref, Role};
use crate::error::Result;
use crate::generate::Job;
use crate::generate::draft::{Draft, Stamped};
use crate::grid::{Pos, Rect, Transform};
use crate::random::Rng;

/// How many spots a room is offered before it is given up.
const OFFERS: usize = 30;

pub fn stamp(job: &Job<'_>, stamps: &Stamps, draft: &mut Draft, rng: &mut Rng) -> Result<()> {
    let is_offered = |(_, prefab): &(&str, &std::sync::Arc<Prefab>)| {
        prefab.role == Role::Room && prefab.matches(&stamps.tags)
    };
    let rooms: Vec<_> = job.library.all::<Prefab>().filter(is_offered).collect();
    let mut weights: Vec<(usize, i32)> = rooms
        .iter()
        .map(|(_, prefab)| prefab.weight)
        .enumerate()
        .collect();
    let mut checked = vec![false; rooms.len()];
    for _ in 0..per_thousand(stamps.density, draft.size().area(), rng) {
        // Every room is used once before any is used again.
        if weights.iter().all(|&(_, weight)| weight == 0) {
            weights
                .iter_mut()
                .for_each(|(index, weight)| *weight = rooms[*index].1.weight);
        }
        let Some(&(index, _)) = rng.weighted(&weights, |&(_, weight)| weight) else {
            break;
        };
        weights[index].1 = 0;
        let (name, prefab) = rooms[index];
        if !std::mem::replace(&mut checked[index], true) {
            job.validate_glyphs(&Ref::to(name))?;
        }
        let transform = Transform {
            mirrored: rng.chance(0.5),
            turns: rng.below(4) as u8,
        };
        let (map, room) = (draft.size(), transform.size(prefab.size()));
        let mut offers = (0..OFFERS).map(|_| {
            Pos::new(
                rng.between(2, map.width - room.width - 2),
                rng.between(2, map.height - room.height - 2),
            )
        });
        // The loose ring around a room is where a tunnel to its doors can always be dug.
        let is_clear = |area: Rect| {
            draft.loose.get(area.max)
                && area
                    .cells()
                    .all(|pos| draft.loose.get(pos) && !draft.is_pool(pos))
        };
        if let Some(origin) = offers.find(|&origin| is_clear(Rect::at(origin, room).grown(1))) {
            press(job, prefab.transformed(transform), origin, draft);
        }
    }
    Ok(())
}

fn press(job: &Job<'_>, prefab: Prefab, origin: Pos, draft: &mut Draft) {
    for (cell, _) in prefab.terrain.marks() {
        draft.dress(cell + origin, job.legend.tile_in(&prefab, cell));
        draft.loose.set(cell + origin, false);
        if prefab.machines.at(cell) != Layer::BLANK {
            draft.open.set(cell + origin, false);
        }
    }
    // A doorstep outside every door, so that none opens on rock.
    for (cell, _) in prefab.terrain.marks().filter(|&(cell, _)| {
        job.legend[job.legend.tile_in(&prefab, cell)].opening != crate::content::Opening::Never
    }) {
        let outside = cell
            .sides()
            .into_iter()
            .filter(|&side| prefab.terrain.at(side) == Layer::BLANK);
        outside.for_each(|side| draft.open.set(side + origin, true));
    }
    draft.stamped.push(Stamped { prefab, origin });
}
