//! Passes that put other tiles than wall and floor on a map.

use super::landscape::{lowlands, noise};
use crate::content::passes::{Doors, Habitat, Lakes, Rivers, Vegetation};
use crate::error::Result;
use crate::generate::draft::Draft;
use crate::grid::shapes::can_be_walked_round;
use crate::grid::{BitGrid, Direction, Pos};
use crate::random::Rng;

pub fn lakes(lakes: &Lakes, draft: &mut Draft, rng: &mut Rng) -> Result<()> {
    let tile = draft.legend.id(&lakes.tile)?;
    draft.set_crossing(tile, draft.legend.id(&lakes.crossing)?);
    let low = &lowlands(draft.size(), lakes.share, lakes.scale, 2, rng).crowded(5) & &draft.loose;
    if let Some(shore) = &lakes.shore {
        let shore = draft.legend.id(shore)?;
        (&low.grown() & &draft.open)
            .iter()
            .for_each(|pos| draft.dress(pos, shore));
    }
    low.iter().for_each(|pos| draft.dress(pos, tile));
    Ok(())
}

pub fn rivers(rivers: &Rivers, draft: &mut Draft, rng: &mut Rng) -> Result<()> {
    let (tile, crossing) = (
        draft.legend.id(&rivers.tile)?,
        draft.legend.id(&rivers.crossing)?,
    );
    draft.set_crossing(tile, crossing);
    for river in 0..rivers.count {
        let (size, southward) = (draft.size(), river % 2 == 0);
        let (length, breadth) = if southward {
            (size.height, size.width)
        } else {
            (size.width, size.height)
        };
        let cell = |along, across| {
            if southward {
                Pos::new(across, along)
            } else {
                Pos::new(along, across)
            }
        };
        // Rivers that run the same way each keep to a lane of their own.
        let lane = breadth / ((rivers.count + i32::from(southward)) / 2);
        let middle = river / 2 * lane + rng.between(lane * 3 / 10, lane * 7 / 10);
        let bends = noise(3 * rivers.meander + 12, 2, rng);
        let bank = |along: i32| {
            middle - rivers.width / 2
                + (bends.get_noise_2d(along as f32, 0.0) * rivers.meander as f32) as i32
        };
        let mut since_crossing = rng.between(0, rivers.spacing);
        for along in 0..length {
            // Reaching to the next row's bank leaves no diagonal gap on a sharp bend.
            let (first, last) = (
                bank(along).min(bank(along + 1)),
                bank(along).max(bank(along + 1)) + rivers.width - 1,
            );
            let has_banks =
                draft.open.get(cell(along, first - 1)) && draft.open.get(cell(along, last + 1));
            let crosses = has_banks && since_crossing >= rivers.spacing;
            since_crossing = if crosses { 0 } else { since_crossing + 1 };
            (first..=last).for_each(|across| {
                draft.dress(cell(along, across), if crosses { crossing } else { tile })
            });
        }
    }
    Ok(())
}

pub fn vegetation(plants: &Vegetation, draft: &mut Draft, rng: &mut Rng) -> Result<()> {
    let tile = draft.legend.id(&plants.tile)?;
    let ground = match plants.on {
        Habitat::Floor => draft.open.clone(),
        Habitat::Edges => &draft.open & &(!&draft.open).grown(),
        Habitat::Walls => &draft.open.grown() - &draft.open,
    };
    let clumps = lowlands(draft.size(), plants.cover, plants.scale, 1, rng);
    let taking = BitGrid::from_words(draft.size(), || rng.bits_with_chance(plants.thickness));
    for pos in (&(&ground & &draft.plain()) & &(&clumps & &taking)).iter() {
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
    let (open, plain) = (draft.open.clone(), draft.plain());
    let mut near_a_door = BitGrid::new(draft.size());
    for pos in (&open & &plain).iter() {
        let opens_on_room = |facing: Direction| {
            let is_open = |eighths| open.get(pos.step(facing.turned(eighths)));
            let is_wall =
                |eighths| !is_open(eighths) && plain.get(pos.step(facing.turned(eighths)));
            is_wall(2) && is_wall(-2) && is_open(4) && is_open(0) && is_open(1) && is_open(-1)
        };
        if !near_a_door.get(pos)
            && Direction::SIDES.into_iter().any(opens_on_room)
            && rng.chance(doors.chance)
        {
            draft.dress(pos, tile);
            pos.within(2).for_each(|near| near_a_door.set(near, true));
        }
    }
    Ok(())
}
