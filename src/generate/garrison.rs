//! Assembles a garrison from four quarters, and places its guards and patrols.

use super::GeneratorContext;
use super::populate::remove_occupied;
use super::variation::Variant;
use crate::content::{Garrison, Member, Pool, Prefab, QUARTER_SIDES, Ref, Reference, Role, Stance};
use crate::error::{Result, fail};
use crate::grid::{Areas, BitGrid, Grid, Pos, Size, Transform};
use crate::level::{Level, LevelDetails, POSITIONS, PlacedQuarter, TileId, quarter_bounds};
use crate::random::Rng;

/// A garrison that is known to be sound: closed, with four access points that the party can walk between.
pub(super) fn generate(context: &GeneratorContext<'_>, garrison: &Garrison) -> Result<Level> {
    let level = assemble(context, garrison)?;
    let mut ground = context.ground(&level);
    // An exit either takes the party out or locks, and then it can be walked over.
    for &exit in &level.exits {
        ground.ways_out.set(exit, false);
    }
    let cut_off = ground.cut_off(level.start(), &level.exits);
    for (position, quarter) in level.quarters().iter().enumerate() {
        context.validate_prefab(&Ref::to(&quarter.prefab))?;
        if let Some(fault) = quarter_fault(&level, position, &cut_off) {
            fail!(
                "the {} quarter, \"{}\", {fault}; `undercroft check` says where",
                POSITIONS[position],
                quarter.prefab
            );
        }
    }
    Ok(level)
}

/// What is wrong with the quarter at a position, given the exits that the party cannot get to.
fn quarter_fault(level: &Level, position: usize, cut_off: &[Pos]) -> Option<&'static str> {
    let bounds = quarter_bounds(position, level.width() / 2);
    let mut access_points = level.exits.iter().chain(&level.start);
    let mut rim = level.size().rect().rim();
    if !access_points.any(|&pos| bounds.contains(pos)) {
        Some("has no access point")
    } else if cut_off.iter().any(|&pos| bounds.contains(pos)) {
        Some("is cut off from the entry")
    } else if rim.any(|pos| bounds.contains(pos) && level.is_walkable(pos)) {
        Some("has an open outer edge")
    } else {
        None
    }
}

/// The quarter that was chosen for one position.
struct Quarter {
    placed: PlacedQuarter,
    /// Already mirrored and turned.
    variant: Variant,
    origin: Pos,
    /// The name of the random stream that chose it, under which its script is rolled.
    stream: String,
}

/// Puts four quarters together, whatever state they are in.
pub(super) fn assemble(context: &GeneratorContext<'_>, garrison: &Garrison) -> Result<Level> {
    let pool = Pool::of(garrison, context.library);
    let quarters = choose_quarters(context, garrison, &pool)?;

    let mut terrain = Grid::new(Size::new(2 * pool.side, 2 * pool.side), TileId::WALL);
    for quarter in &quarters {
        for cell in quarter.variant.prefab.size().cells() {
            terrain[cell + quarter.origin] = context.legend.tile_in(&quarter.variant.prefab, cell);
        }
    }
    let mut level = context.level(terrain);
    let mut access_points = Vec::new();
    let mut placed = Vec::new();
    for quarter in quarters {
        let marks = context.furnish(
            &mut level,
            &quarter.variant,
            quarter.origin,
            &quarter.stream,
        )?;
        if let Some(access) = marks.access {
            access_points.push(access);
        }
        marks.list_prefab(&quarter.placed.prefab, &mut level);
        placed.push(quarter.placed);
    }
    level.details = LevelDetails::Garrison { quarters: placed };
    // The party enters by one access point, and the others are the first exits.
    let entry = match access_points.len() {
        0 => level.size().centre(),
        count => {
            let chosen = garrison.entry.and_then(|corner| {
                let bounds = quarter_bounds(corner as usize, pool.side);
                access_points.iter().position(|&at| bounds.contains(at))
            });
            access_points
                .remove(chosen.unwrap_or_else(|| Rng::new(context.seed, "entry").below(count)))
        }
    };
    level.start = Some(entry);
    level.exits.splice(0..0, access_points);

    let mut free = &level.party_floor() - &level.doors();
    remove_occupied(&mut free, &level);
    guard_checkpoints(context, garrison, &mut level, &mut free)?;
    send_patrols(context, garrison, &mut level, &free)?;
    Ok(level)
}

/// Which of the positions that are not pinned draw a quarter with the quota's tag.
fn quota_positions(context: &GeneratorContext<'_>, garrison: &Garrison) -> [bool; 4] {
    let mut positions = [0, 1, 2, 3];
    Rng::new(context.seed, "quota").shuffle(&mut positions);
    let free = positions
        .into_iter()
        .filter(|&position| garrison.slots()[position].pin.is_none());
    let mut chosen = [false; 4];
    for position in free.take(garrison.quota_left(context.library)) {
        chosen[position] = true;
    }
    chosen
}

/// For each position, its pinned quarter or else one drawn from the pool.
fn choose_quarters(
    context: &GeneratorContext<'_>,
    garrison: &Garrison,
    pool: &Pool,
) -> Result<Vec<Quarter>> {
    // A quarter with no peers of its size, or none that suit the quota, is shown with copies of itself.
    let any_pin = || {
        garrison
            .slots()
            .into_iter()
            .find_map(|slot| slot.pin.clone())
    };
    let by_quota = quota_positions(context, garrison);
    let mut quarters = Vec::new();
    for (position, slot) in garrison.slots().into_iter().enumerate() {
        let stream = format!("quarter/{position}/{}", slot.roll);
        let mut rng = Rng::new(context.seed, &stream);
        // Drawn even for a pinned slot, so that pinning does not change whether it is mirrored.
        let weight = |member: &Member| {
            let suits = garrison.is_in_quota(&member.prefab) == by_quota[position];
            if suits { member.weight } else { 0 }
        };
        let drawn = rng
            .weighted(&pool.members, weight)
            .map(|member| Ref::to(&member.name));
        if let Some(quota) = &garrison.quota
            && drawn.is_none()
            && any_pin().is_none()
            && !pool.members.is_empty()
        {
            let which = if by_quota[position] { "no" } else { "every" };
            fail!(
                "the quota cannot be met: {which} quarter of the pool has the tag \"{}\"",
                quota.tag
            );
        }
        let Some(name) = slot.pin.clone().or(drawn).or_else(any_pin) else {
            fail!(
                "the pool is empty: no square quarter with a weight has any of the tags {:?}",
                garrison.tags
            );
        };
        check_fit(context, &name, pool.side)?;
        let mirrored = rng.chance(0.5) && garrison.mirror;
        let transform = Transform {
            mirrored,
            turns: position as u8,
        };
        quarters.push(Quarter {
            placed: PlacedQuarter {
                prefab: name.name().to_owned(),
                mirrored,
            },
            variant: context.vary(name.name(), &stream)?.transformed(transform),
            origin: quarter_bounds(position, pool.side).min,
            stream,
        });
    }
    Ok(quarters)
}

/// The random stream of the north-west quarter's script, unless that quarter is mirrored.
#[cfg(feature = "authoring")]
pub(super) fn first_stream(
    context: &GeneratorContext<'_>,
    garrison: &Garrison,
) -> Result<Option<String>> {
    let pool = Pool::of(garrison, context.library);
    let first = choose_quarters(context, garrison, &pool)?.swap_remove(0);
    Ok((!first.placed.mirrored).then_some(first.stream))
}

/// Refuses a prefab that is not a quarter with this side.
fn check_fit(context: &GeneratorContext<'_>, name: &Ref<Prefab>, side: i32) -> Result<()> {
    let prefab = context.library.get(name)?;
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
    Ok(())
}

/// Puts a guard in each checkpoint, and takes the checkpoints out of `free`.
fn guard_checkpoints(
    context: &GeneratorContext<'_>,
    garrison: &Garrison,
    level: &mut Level,
    free: &mut BitGrid,
) -> Result<()> {
    let rules = context
        .blueprint
        .preset
        .garrison
        .clone()
        .unwrap_or_default();
    let how = Reference {
        state: Stance::Guarding,
        ..Reference::default()
    };
    for checkpoint in level.checkpoints(rules.checkpoint_cells) {
        // A stream to a room, so that drawing one quarter again leaves the others' guards alone.
        let mut rng = Rng::new(context.seed, &format!("checkpoint/{}", checkpoint.cells[0]));
        let spots: Vec<Pos> = checkpoint
            .cells
            .iter()
            .copied()
            .filter(|&cell| free.get(cell))
            .collect();
        let spot = rng.pick(&spots);
        let entry = context.roll_table(&garrison.checkpoint_table, &mut rng)?;
        if let (Some(&at), Some(entry)) = (spot, entry) {
            context.place(level, &entry, at, &how, &mut rng)?;
        }
        for &cell in &checkpoint.cells {
            free.set(cell, false);
        }
    }
    Ok(())
}

/// Starts each patrol near an exit, and sends it through the hub to another and back.
fn send_patrols(
    context: &GeneratorContext<'_>,
    garrison: &Garrison,
    level: &mut Level,
    free: &BitGrid,
) -> Result<()> {
    let mut rng = Rng::new(context.seed, "patrols");
    let mut free = free & &Areas::of(&level.party_floor()).holding([level.start()]);
    free.set(level.start(), false);
    let how = Reference {
        state: Stance::Patrolling,
        ..Reference::default()
    };
    let mut exits = level.exits.clone();
    if exits.is_empty() {
        return Ok(());
    }
    rng.shuffle(&mut exits);
    for patrol in 0..garrison.patrols as usize {
        let near_exit = |index: usize| {
            let exit = exits[index % exits.len()];
            free.iter().min_by_key(|pos| pos.distance_squared(exit))
        };
        let (Some(home), Some(far)) = (near_exit(patrol), near_exit(patrol + 1)) else {
            break;
        };
        if let Some(entry) = context.roll_table(&garrison.patrol_table, &mut rng)? {
            let first_new = level.objects.len();
            context.place(level, &entry, home, &how, &mut rng)?;
            for object in &mut level.objects[first_new..] {
                if let Some(squad) = &mut object.squad {
                    squad.route = vec![far, home];
                }
            }
            free.set(home, false);
        }
    }
    Ok(())
}
