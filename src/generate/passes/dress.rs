//! Passes that put other tiles than wall and floor on a map.

use super::connect::join_every_pocket;
use super::landscape::lowlands;
use super::seams;
use crate::content::passes::{Doors, Habitat, Lakes, Rivers, TidyDoors, Vegetation};
use crate::error::Result;
use crate::generate::GeneratorContext;
use crate::generate::draft::Draft;
use crate::grid::shapes::can_be_walked_round;
use crate::grid::{BitGrid, Direction, Pos};
use crate::level::TileId;
use crate::level::doorways::DoorFault;
use crate::noise::Noise;
use crate::random::Rng;

pub fn lakes(lakes: &Lakes, draft: &mut Draft, rng: &mut Rng) -> Result<()> {
    let tile = draft.legend.id(&lakes.tile)?;
    draft.set_crossing(tile, draft.legend.id(&lakes.crossing)?);
    let low =
        &lowlands(draft.size(), lakes.share, lakes.scale, 2, rng).crowded(5) & &draft.editable;
    let low = seams::fit_pool(low, tile, draft, rng);
    if let Some(shore) = &lakes.shore {
        let shore = draft.legend.id(shore)?;
        let all = &low | &seams::kept_where(draft, |kept| kept == tile);
        for pos in (&all.grown() & &draft.open).iter() {
            draft.dress(pos, shore);
        }
    }
    for pos in low.iter() {
        draft.dress(pos, tile);
    }
    Ok(())
}

pub fn rivers(rivers: &Rivers, draft: &mut Draft, rng: &mut Rng) -> Result<()> {
    let tile = draft.legend.id(&rivers.tile)?;
    let crossing = draft.legend.id(&rivers.crossing)?;
    draft.set_crossing(tile, crossing);
    for index in 0..rivers.count {
        river(rivers, index, tile, crossing, draft, rng);
    }
    seams::carry_on_rivers(tile, rivers.width, draft, rng);
    Ok(())
}

/// Lays one river across the map. Those of even index run south, and the others east.
fn river(
    rivers: &Rivers,
    index: i32,
    tile: TileId,
    crossing: TileId,
    draft: &mut Draft,
    rng: &mut Rng,
) {
    let size = draft.size();
    let southward = index % 2 == 0;
    let length = if southward { size.height } else { size.width };
    let cell = |along, across| {
        if southward {
            Pos::new(across, along)
        } else {
            Pos::new(along, across)
        }
    };
    // Rivers that run the same way each keep to a lane of their own.
    let lane = if southward {
        size.width / ((rivers.count + 1) / 2)
    } else {
        size.height / (rivers.count / 2)
    };
    let middle = index / 2 * lane + rng.between(lane * 3 / 10, lane * 7 / 10);
    let mut bends = vec![0.0; length as usize + 1];
    Noise::new(3 * rivers.meander + 12, 2, rng).fill_row(Pos::new(0, 0), &mut bends);
    let bank = |along: i32| {
        let bend = bends[along as usize] * rivers.meander as f32;
        middle - rivers.width / 2 + bend as i32
    };
    let mut since_crossing = rng.between(0, rivers.spacing);
    for along in 0..length {
        // Reaching to the next row's bank leaves no diagonal gap on a sharp bend.
        let this_bank = bank(along);
        let next_bank = bank(along + 1);
        let first = this_bank.min(next_bank);
        let last = this_bank.max(next_bank) + rivers.width - 1;
        let has_banks =
            draft.open.get(cell(along, first - 1)) && draft.open.get(cell(along, last + 1));
        let crosses = has_banks && since_crossing >= rivers.spacing;
        since_crossing = if crosses { 0 } else { since_crossing + 1 };
        for across in first..=last {
            draft.dress(cell(along, across), if crosses { crossing } else { tile });
        }
    }
}

pub fn vegetation(plants: &Vegetation, draft: &mut Draft, rng: &mut Rng) -> Result<()> {
    let tile = draft.legend.id(&plants.tile)?;
    let ground = match plants.on {
        Habitat::Floor => draft.open.clone(),
        Habitat::Edges => &draft.open & &(!&draft.open).grown(),
        Habitat::Walls => &draft.open.grown() - &draft.open,
    };
    let clumps = lowlands(draft.size(), plants.cover, plants.scale, 1, rng);
    let thinning = BitGrid::from_words(draft.size(), || rng.bits_with_chance(plants.thickness));
    let bare_ground = &ground & &draft.plain();
    let growth = &clumps & &thinning;
    for pos in (&bare_ground & &growth).iter() {
        // A plant that blocks the way grows only where it cuts nothing off.
        if draft.legend[tile].walkable
            || !draft.open.get(pos)
            || can_be_walked_round(&draft.open, pos)
        {
            draft.dress(pos, tile);
        }
    }
    Ok(())
}

pub fn doors(doors: &Doors, draft: &mut Draft, rng: &mut Rng) -> Result<()> {
    let tile = draft.legend.id(&doors.tile)?;
    let open = draft.open.clone();
    let plain = draft.plain();
    let mut near_a_door = BitGrid::new(draft.size());
    for pos in (&open & &plain).iter() {
        let opens_on_room = |facing: Direction| {
            let is_open = |eighths| open.get(pos.step(facing.turned(eighths)));
            let is_wall =
                |eighths| !is_open(eighths) && plain.get(pos.step(facing.turned(eighths)));
            // Wall to either side, floor behind, and three cells of floor ahead.
            is_wall(2) && is_wall(-2) && is_open(4) && is_open(0) && is_open(1) && is_open(-1)
        };
        if !near_a_door.get(pos)
            && Direction::SIDES.into_iter().any(opens_on_room)
            && rng.chance(doors.chance)
        {
            draft.dress(pos, tile);
            for near in pos.within(2) {
                near_a_door.set(near, true);
            }
        }
    }
    Ok(())
}

/// A stamped room keeps its inner doors and those that its script marks. Of two doors in a row,
/// the room's is the one that stays.
pub fn tidy_doors(
    context: &GeneratorContext<'_>,
    tidy: &TidyDoors,
    draft: &mut Draft,
) -> Result<()> {
    let tile = draft.legend.id(&tidy.tile)?;
    // This is done after the last pass in any case, and might then dig past a door.
    join_every_pocket(draft);
    let mut doorways = context.level(draft.terrain()).doorways();
    let mut of_rooms =
        &(&(&doorways.doors - &draft.editable) - &draft.kept) & &draft.editable.grown();
    for room in &draft.stamped {
        for (at, _) in room.variant.prefab.script.marks() {
            of_rooms.set(at + room.origin, false);
        }
    }
    let hung = &doorways.doors & &draft.editable;
    // Taking one down can leave another standing free, so they are looked at until none changes.
    let mut doors: Vec<Pos> = hung.iter().chain(of_rooms.iter()).collect();
    loop {
        let before = doors.len();
        doors.retain(|&door| {
            let Some(fault) = doorways.fault(door) else {
                return true;
            };
            let ways_in = door
                .sides()
                .into_iter()
                .filter(|&side| doorways.walkable.get(side));
            let is_dead_end = fault == DoorFault::Blocked && ways_in.count() <= 1;
            draft.replace(door, if is_dead_end { TileId::WALL } else { tile });
            doorways.doors.set(door, false);
            doorways.walkable.set(door, !is_dead_end);
            doorways.walls.set(door, is_dead_end);
            false
        });
        if doors.len() == before {
            return Ok(());
        }
    }
}
