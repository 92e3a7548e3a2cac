//! Assembles a garrison from four quarters, and garrisons it.

use super::Job;
use crate::content::{Garrison, Pool, Prefab, QUARTER_SIDES, Ref, Reference, Role, Stance};
use crate::error::{Result, fail};
use crate::grid::{Areas, BitGrid, Grid, Pos, Size, Transform};
use crate::level::{Level, POSITIONS, PlacedQuarter, TileId, quarter_bounds};
use crate::random::Rng;

/// A garrison that is known to be sound: closed, with four access points that the party can walk between.
pub(super) fn generate(job: &Job<'_>, garrison: &Garrison) -> Result<Level> {
    let level = assemble(job, garrison)?;
    let reached = Areas::of(&level.party_floor()).holding([level.start]);
    let access_points = || level.exits.iter().chain([&level.start]);
    for (position, quarter) in level.quarters.iter().enumerate() {
        job.validate_glyphs(&Ref::to(&quarter.prefab))?;
        let bounds = quarter_bounds(position, level.width() / 2);
        let fault = if !access_points().any(|&pos| bounds.contains(pos)) {
            "has no access point"
        } else if access_points().any(|&pos| bounds.contains(pos) && !reached.get(pos)) {
            "is cut off from the entry"
        } else if level
            .size()
            .rect()
            .rim()
            .any(|pos| bounds.contains(pos) && level.is_walkable(pos))
        {
            "has an open outer edge"
        } else {
            continue;
        };
        fail!(
            "the {} quarter, \"{}\", {fault}; `undercroft check` says where",
            POSITIONS[position],
            quarter.prefab
        );
    }
    Ok(level)
}

/// Puts four quarters together, whatever state they are in.
pub(super) fn assemble(job: &Job<'_>, garrison: &Garrison) -> Result<Level> {
    let pool = Pool::of(garrison, job.library);
    let mut pieces = Vec::new();
    for (position, slot) in garrison.slots().into_iter().enumerate() {
        let stream = format!("quarter/{position}/{}", slot.roll);
        let mut rng = Rng::new(job.seed, &stream);
        let drawn = rng
            .weighted(&pool.members, |member| member.weight)
            .map(|member| Ref::to(&member.name));
        // A quarter with no peers of its size is shown with copies of itself.
        let any_pin = || {
            garrison
                .slots()
                .into_iter()
                .find_map(|slot| slot.pin.clone())
        };
        let Some(name) = slot.pin.clone().or(drawn).or_else(any_pin) else {
            fail!(
                "the pool is empty: no square quarter with a weight has any of the tags {:?}",
                garrison.tags
            );
        };
        let prefab = fitting(job, &name, pool.side)?;
        let mirrored = rng.chance(0.5) && garrison.mirror;
        let turned = prefab.transformed(Transform {
            mirrored,
            turns: position as u8,
        });
        pieces.push((
            PlacedQuarter {
                prefab: name.name().to_owned(),
                mirrored,
            },
            turned,
            stream,
        ));
    }

    let mut terrain = Grid::new(Size::new(2 * pool.side, 2 * pool.side), TileId::WALL);
    for (position, (_, prefab, _)) in pieces.iter().enumerate() {
        let origin = quarter_bounds(position, pool.side).min;
        prefab
            .size()
            .cells()
            .for_each(|cell| terrain[cell + origin] = job.legend.tile_in(prefab, cell));
    }
    let mut level = job.level(terrain);
    let mut access_points = Vec::new();
    for (position, (placed, prefab, stream)) in pieces.into_iter().enumerate() {
        access_points.extend(
            job.furnish(
                &mut level,
                &prefab,
                quarter_bounds(position, pool.side).min,
                &stream,
            )?
            .access,
        );
        level.quarters.push(placed);
    }
    level.start = match access_points.len() {
        0 => level.size().centre(),
        count => access_points.remove(Rng::new(job.seed, "entry").below(count)),
    };
    level.exits.splice(0..0, access_points);

    let mut free = &level.party_floor() - &level.doors();
    level
        .objects
        .iter()
        .map(|object| object.at())
        .chain(level.exits.clone())
        .for_each(|pos| free.set(pos, false));
    man_checkpoints(job, garrison, &mut level, &mut free)?;
    send_patrols(job, garrison, &mut level, &free)?;
    Ok(level)
}

fn fitting<'a>(job: &Job<'a>, name: &Ref<Prefab>, side: i32) -> Result<&'a Prefab> {
    let prefab = job.library.get(name)?;
    if prefab.role != Role::Quarter {
        fail!("\"{name}\" is pinned, but is not a quarter");
    }
    if !prefab.is_square_of(side) || !QUARTER_SIDES.contains(&side) {
        let (least, most) = QUARTER_SIDES.into_inner();
        fail!(
            "\"{name}\" is {}; a garrison's quarters are squares of one side, from {least} to {most}",
            prefab.size()
        );
    }
    Ok(prefab)
}

fn man_checkpoints(
    job: &Job<'_>,
    garrison: &Garrison,
    level: &mut Level,
    free: &mut BitGrid,
) -> Result<()> {
    let rules = job.blueprint.preset.garrison.clone().unwrap_or_default();
    let how = Reference {
        state: Stance::Guarding,
        ..Reference::default()
    };
    for checkpoint in level.checkpoints(rules.checkpoint_cells) {
        // A stream to a room, so that drawing one quarter again leaves the others' guards alone.
        let mut rng = Rng::new(job.seed, &format!("checkpoint/{}", checkpoint.cells[0]));
        let spots: Vec<Pos> = checkpoint
            .cells
            .iter()
            .copied()
            .filter(|&cell| free.get(cell))
            .collect();
        if let (Some(&at), Some(entry)) = (
            rng.pick(&spots),
            job.roll_table(&garrison.checkpoint_table, &mut rng)?,
        ) {
            job.place(level, &entry, at, &how, &mut rng)?;
        }
        checkpoint
            .cells
            .iter()
            .for_each(|&cell| free.set(cell, false));
    }
    Ok(())
}

/// Starts each patrol near an exit, and sends it through the hub to another and back.
fn send_patrols(
    job: &Job<'_>,
    garrison: &Garrison,
    level: &mut Level,
    free: &BitGrid,
) -> Result<()> {
    let mut rng = Rng::new(job.seed, "patrols");
    let mut free = free & &Areas::of(&level.party_floor()).holding([level.start]);
    free.set(level.start, false);
    let how = Reference {
        state: Stance::Patrolling,
        ..Reference::default()
    };
    let mut ends = level.exits.clone();
    rng.shuffle(&mut ends);
    for patrol in 0..garrison.patrols as usize {
        let nearest = |end: Option<&Pos>| {
            end.and_then(|end| free.iter().min_by_key(|pos| pos.distance_squared(*end)))
        };
        let mut ends = ends.iter().cycle().skip(patrol);
        let (Some(home), Some(far)) = (nearest(ends.next()), nearest(ends.next())) else {
            break;
        };
        if let Some(entry) = job.roll_table(&garrison.patrol_table, &mut rng)? {
            let first_new = level.objects.len();
            job.place(level, &entry, home, &how, &mut rng)?;
            let squads = level.objects[first_new..]
                .iter_mut()
                .filter_map(|object| object.squad.as_mut());
            squads.for_each(|squad| squad.route = vec![far, home]);
            free.set(home, false);
        }
    }
    Ok(())
}
