//! The checks of a quarter that need no neighbour.

use super::plan::{PrefabAnalysis, access_points};
use super::{Fault, Rule};
use crate::content::{Function, Library, Placement, Prefab, QUARTER_SIDES};
use crate::grid::{Areas, Distances, Moves, Pos};

/// A checkpoint door or a guard this many steps from a relay, phase walls included, guards it.
const GUARD_STEPS: u32 = 8;

pub(super) fn faults(
    prefab: &Prefab,
    plan: &PrefabAnalysis,
    library: &Library,
    checkpoint_cells: i32,
    faults: &mut Vec<Fault>,
) {
    let size = prefab.size();
    if size.width != size.height {
        faults.push(Fault::new(
            Rule::NotSquare,
            [],
            format!("a quarter is square, and this is {size}"),
        ));
    } else if !QUARTER_SIDES.contains(&size.width) {
        let (least, most) = QUARTER_SIDES.into_inner();
        faults.push(Fault::new(
            Rule::WrongSide,
            [],
            format!("a quarter's side is from {least} to {most}, and this is {size}"),
        ));
    }
    let mut open_edge = plan.level.where_tile(|tile| tile.lets_hostiles_pass());
    size.cells()
        .filter(|pos| pos.x > 0 && pos.y > 0)
        .for_each(|pos| open_edge.set(pos, false));
    for cells in Areas::of(&open_edge).lists() {
        faults.push(Fault::new(
            Rule::OpenEdge,
            cells,
            "the top and left edges are the outside of the garrison, and must be closed",
        ));
    }
    if plan.origins.is_empty() {
        faults.push(Fault::new(
            Rule::HubNotJoined,
            [size.rect().max],
            "there is no hub: the bottom right corner needs floor, or floor all round a centrepiece",
        ));
    }
    match access_points(prefab)[..] {
        [] => faults.push(Fault::new(
            Rule::AccessPoint,
            [],
            "there is no access point; paint one '0' on the script layer",
        )),
        [access]
            if !plan.origins.is_empty()
                && plan.party_floor.get(access)
                && !plan.party_reach.get(access) =>
        {
            let cause = if plan.hostile_reach.get(access) {
                " without passing a phase wall"
            } else {
                ""
            };
            faults.push(Fault::new(
                Rule::AccessCutOff,
                [access],
                format!("the party cannot walk from the hub to the access point{cause}"),
            ));
        }
        [_] => faults.extend(wider_side_path(plan)),
        [_, ref extra @ ..] => {
            faults.push(Fault::new(
                Rule::AccessPoint,
                extra.iter().copied(),
                format!(
                    "there are {} access points; a quarter has one",
                    extra.len() + 1
                ),
            ));
        }
    }
    relays(prefab, plan, library, checkpoint_cells, faults);
}

/// A passage wider than the arm that leaves the hub and runs for more than twice its own width.
/// A hall is wide too, but it is not long for its width.
fn wider_side_path(plan: &PrefabAnalysis) -> Option<Fault> {
    let arm = plan.arm()?;
    let from_arm = Distances::new(&plan.party_floor, arm.path.iter().copied(), Moves::Eight);
    let near_hub = plan.origins.iter().flat_map(|origin| origin.within(2));
    let wider = Areas::of(&arm.widths.mask(|width| width > arm.width)).holding(near_hub);
    let side_path = wider.iter().find(|&pos| {
        from_arm
            .get(pos)
            .is_some_and(|steps| steps > 2 * u32::from(arm.widths[pos]))
    })?;
    let narrowest = arm
        .path
        .iter()
        .rev()
        .skip(2)
        .copied()
        .find(|&pos| arm.widths[pos] == arm.width);
    let message = format!(
        "the arm is {} wide here, and the side path at {side_path} is {} wide",
        arm.width, arm.widths[side_path]
    );
    Some(Fault::new(
        Rule::NarrowArm,
        narrowest.into_iter().chain([side_path]),
        message,
    ))
}

fn relays(
    prefab: &Prefab,
    plan: &PrefabAnalysis,
    library: &Library,
    checkpoint_cells: i32,
    faults: &mut Vec<Fault>,
) {
    let relays: Vec<_> = plan
        .level
        .machines(library)
        .filter(|(_, machine)| machine.function == Function::Relay)
        .collect();
    if relays.is_empty() {
        faults.push(Fault::new(Rule::NoRelay, [], "there is no relay"));
    }
    let mut guards: Vec<Pos> = plan
        .level
        .checkpoints(checkpoint_cells)
        .into_iter()
        .flat_map(|checkpoint| checkpoint.doors)
        .collect();
    let is_guard = |letter| {
        prefab.refs.get(&letter).is_some_and(|reference| {
            reference.state.can_threaten()
                && reference.may_place(|placed| may_be_creature(placed, library, 8))
        })
    };
    guards.extend(
        prefab
            .script
            .marks()
            .filter(|&(_, letter)| is_guard(letter))
            .map(|(pos, _)| pos),
    );
    for (relay, _) in relays {
        let steps = Distances::new(
            &plan.hostile_floor,
            relay.cells.iter().copied(),
            Moves::Eight,
        );
        if !guards
            .iter()
            .any(|&guard| steps.get(guard).is_some_and(|steps| steps <= GUARD_STEPS))
        {
            let message =
                format!("no checkpoint or guard is within {GUARD_STEPS} steps of this relay");
            faults.push(Fault::new(
                Rule::UnguardedRelay,
                relay.cells.iter().copied(),
                message,
            ));
        }
    }
}

fn may_be_creature(placed: &Placement, library: &Library, tables_left: usize) -> bool {
    match placed {
        Placement::Creature(_) => true,
        Placement::Table(table) if tables_left > 0 => library.get(table).is_ok_and(|table| {
            table
                .entries
                .iter()
                .any(|entry| may_be_creature(&entry.what, library, tables_left - 1))
        }),
        _ => false,
    }
}
