//! The checks of a quarter that need no neighbour.

use super::analysis::{PrefabAnalysis, access_points};
use super::{Fault, Rule};
use crate::content::{Function, Library, Placement, Prefab, QUARTER_SIDES, Reference};
use crate::grid::{Areas, Distances, Moves, Pos, Size};

/// A checkpoint door or a guard this many steps from a relay, phase walls included, guards it.
const GUARD_STEPS: u32 = 8;

pub(super) fn check_quarter(
    prefab: &Prefab,
    analysis: &PrefabAnalysis,
    library: &Library,
    checkpoint_cells: i32,
    faults: &mut Vec<Fault>,
) {
    let size = prefab.size();
    check_size(size, faults);
    check_outer_edges(size, analysis, faults);
    if analysis.origins.is_empty() {
        let message = "there is no hub: the bottom right corner needs floor, \
                       or floor all round a centrepiece";
        faults.push(Fault::new(Rule::HubNotJoined, [size.rect().max], message));
    }
    if let Some(fault) = access_fault(prefab, analysis) {
        faults.push(fault);
    }
    check_relays(prefab, analysis, library, checkpoint_cells, faults);
}

fn check_size(size: Size, faults: &mut Vec<Fault>) {
    if size.width != size.height {
        let message = format!("a quarter is square, and this is {size}");
        faults.push(Fault::new(Rule::NotSquare, [], message));
    } else if !QUARTER_SIDES.contains(&size.width) {
        let (least, most) = QUARTER_SIDES.into_inner();
        let message = format!("a quarter's side is from {least} to {most}, and this is {size}");
        faults.push(Fault::new(Rule::WrongSide, [], message));
    }
}

fn check_outer_edges(size: Size, analysis: &PrefabAnalysis, faults: &mut Vec<Fault>) {
    let mut open_edge = analysis.level.where_tile(|tile| tile.lets_hostiles_pass());
    for pos in size.cells().filter(|pos| pos.x > 0 && pos.y > 0) {
        open_edge.set(pos, false);
    }
    for cells in Areas::of(&open_edge).lists() {
        let message = "the top and left edges are the outside of the garrison, and must be closed";
        faults.push(Fault::new(Rule::OpenEdge, cells, message));
    }
}

/// What is wrong with the access point, or with the arm that leads to it.
fn access_fault(prefab: &Prefab, analysis: &PrefabAnalysis) -> Option<Fault> {
    let points = access_points(prefab);
    let Some((_, extra)) = points.split_first() else {
        let message = "there is no access point; paint one '0' on the script layer";
        return Some(Fault::new(Rule::AccessPoint, [], message));
    };
    if !extra.is_empty() {
        let count = points.len();
        let message = format!("there are {count} access points; a quarter has one");
        return Some(Fault::new(
            Rule::AccessPoint,
            extra.iter().copied(),
            message,
        ));
    }

    wider_side_path(analysis)
}

/// A passage wider than the arm that leaves the hub and runs for more than twice its own width.
/// A hall is wide too, but it is not long for its width.
fn wider_side_path(analysis: &PrefabAnalysis) -> Option<Fault> {
    let arm = analysis.arm()?;
    let from_arm = Distances::new(
        &analysis.party_floor,
        arm.path.iter().copied(),
        Moves::Eight,
    );
    let near_hub = analysis.origins.iter().flat_map(|origin| origin.within(2));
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
    let cells = match narrowest {
        Some(narrowest) => vec![narrowest, side_path],
        None => vec![side_path],
    };
    Some(Fault::new(Rule::NarrowArm, cells, message))
}

/// A quarter has a relay, and each relay is guarded.
fn check_relays(
    prefab: &Prefab,
    analysis: &PrefabAnalysis,
    library: &Library,
    checkpoint_cells: i32,
    faults: &mut Vec<Fault>,
) {
    let relays: Vec<_> = analysis
        .level
        .machines(library)
        .filter(|(_, machine)| machine.function == Function::Relay)
        .collect();
    if relays.is_empty() {
        faults.push(Fault::new(Rule::NoRelay, [], "there is no relay"));
    }
    let mut guards = guard_cells(prefab, library);
    for checkpoint in analysis.level.checkpoints(checkpoint_cells) {
        guards.extend(checkpoint.doors);
    }
    for (relay, _) in relays {
        let cells = || relay.cells.iter().copied();
        let from_relay = Distances::new(&analysis.hostile_floor, cells(), Moves::Eight);
        let is_near = |&pos: &Pos| {
            from_relay
                .get(pos)
                .is_some_and(|steps| steps <= GUARD_STEPS)
        };
        if !guards.iter().any(is_near) {
            let message =
                format!("no checkpoint or guard is within {GUARD_STEPS} steps of this relay");
            faults.push(Fault::new(Rule::UnguardedRelay, cells(), message));
        }
    }
}

/// The cells where the script may place a hostile creature.
fn guard_cells(prefab: &Prefab, library: &Library) -> Vec<Pos> {
    let is_guard = |reference: &Reference| {
        let entries = library.entries_under(&reference.place);
        reference.state.can_threaten()
            && entries
                .iter()
                .any(|entry| matches!(entry.what, Placement::Creature(_)))
    };
    let mut guards = Vec::new();
    for (letter, cells) in prefab.script.cells_by_mark() {
        if prefab.refs.get(&letter).is_some_and(is_guard) {
            guards.extend(cells);
        }
    }
    guards
}
