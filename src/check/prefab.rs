//! The checks that one prefab can fail on its own, whatever its role.

use std::collections::BTreeMap;

use super::analysis::PrefabAnalysis;
use super::{Fault, Rule, quarter};
use crate::content::{ACCESS, Entry, Layer, LayerId, Library, Opening, Prefab, Reference, Role};
use crate::generate::{Spot, Variant, variation_faults};
use crate::grid::{Direction, Pos};
use crate::level::{Legend, Level, undefined_marks};

/// All that is wrong with the characters and references of a prefab, waived or not.
pub(super) fn faults_as_painted(
    name: &str,
    prefab: &Prefab,
    library: &Library,
    legend: &Legend,
) -> Vec<Fault> {
    let mut faults = Vec::new();
    for mark in undefined_marks(prefab, library, legend) {
        let rule = match mark.layer {
            LayerId::Terrain | LayerId::Machines => Rule::UnknownGlyph,
            LayerId::Script => Rule::UndefinedReference,
            LayerId::Decoration(_) => Rule::NoSuchPicture,
        };
        let message = mark.message();
        faults.push(Fault::new(rule, mark.cells, message));
    }
    for (cells, error) in variation_faults(name, prefab, library) {
        faults.push(Fault::new(Rule::BadVariation, cells, error.to_string()));
    }
    if !prefab.is_material() {
        check_references_are_painted(prefab, &mut faults);
        check_ignored_variation(prefab, &mut faults);
    }
    faults
}

/// Finds the parts of a reference that its variation leaves nothing to do.
fn check_ignored_variation(prefab: &Prefab, faults: &mut Vec<Fault>) {
    for (letter, cells) in prefab.script.cells_by_mark() {
        let Some(reference) = prefab.refs.get(&letter) else {
            continue;
        };
        let does_more = |reference: &Reference| {
            reference.is_barrier() || reference.mist || reference.mentions().next().is_some()
        };
        let is_used = || does_more(reference) || prefab.mentions().any(|target| target == letter);
        let message = if reference.slots().next().is_some() && is_used() {
            format!(
                "the prefab in this slot replaces {letter:?}, with its triggers, route, lock and mist, and nothing can point at it"
            )
        } else if reference.each && !reference.shared.is_empty() {
            format!("`each` does nothing for {letter:?}, since all its cells share a roll")
        } else {
            continue;
        };
        faults.push(Fault::new(Rule::Ignored, cells, message));
    }
}

/// All that is wrong with the terrain of one variant, whatever is rolled on it.
pub(super) fn faults_of_variant(
    variant: &Variant,
    analysis: &PrefabAnalysis,
    library: &Library,
    checkpoint_cells: i32,
) -> Vec<Fault> {
    let prefab = &variant.prefab;
    let mut faults = Vec::new();
    check_script_is_on_floor(variant, analysis, &mut faults);
    check_machines_are_on_floor(analysis, &mut faults);
    check_doors(prefab, analysis, &mut faults);
    match prefab.role {
        Role::Quarter => {
            quarter::check_quarter(prefab, analysis, library, checkpoint_cells, &mut faults)
        }
        Role::Room if analysis.origins.is_empty() => {
            faults.push(Fault::new(
                Rule::NoEntrance,
                [],
                "the room has no door or floor on its outside, so nothing can enter it",
            ));
        }
        Role::Room | Role::Stamp | Role::Sketch => {}
        Role::Level => check_level_is_closed(prefab, analysis, &mut faults),
    }

    faults
}

fn check_script_is_on_floor(variant: &Variant, analysis: &PrefabAnalysis, faults: &mut Vec<Fault>) {
    for Spot { letter, mut cells } in variant.spots() {
        if !needs_floor(&variant.prefab, letter) {
            continue;
        }
        cells.retain(|&pos| !analysis.party_floor.get(pos));
        if let Some(&first) = cells.first() {
            let obstacle = obstacle_at(&analysis.level, first);
            let message = format!("script {letter:?} is on {obstacle}, where nothing can stand");
            faults.push(Fault::new(Rule::MisplacedReference, cells, message));
        }
    }
}

/// Whether something has to stand on a script character. A reference that places nothing may mark
/// a wall or a machine for a trigger.
fn needs_floor(prefab: &Prefab, letter: char) -> bool {
    let on_route = prefab
        .refs
        .values()
        .any(|reference| reference.route.contains(letter));
    let places_something = prefab.refs.get(&letter).is_some_and(|reference| {
        let needs_floor = |entry: &Entry| entry.needs_floor() && !reference.places_anywhere(entry);
        reference.place.iter().any(needs_floor) || reference.is_barrier()
    });
    letter == ACCESS || on_route || places_something
}

fn check_machines_are_on_floor(analysis: &PrefabAnalysis, faults: &mut Vec<Fault>) {
    let level = &analysis.level;
    for machine in &level.objects {
        let cells = machine.cells.iter().copied();
        let buried: Vec<Pos> = cells.filter(|&pos| !level.is_walkable(pos)).collect();
        if let Some(&first) = buried.first() {
            let obstacle = obstacle_at(level, first);
            let message = format!("a machine is on {obstacle}; it needs floor");
            faults.push(Fault::new(Rule::MisplacedMachine, buried, message));
        }
    }
}

/// The name of what blocks a cell.
fn obstacle_at(level: &Level, pos: Pos) -> &str {
    match level.tile_name(pos) {
        Some(tile) if !level.is_walkable(pos) => tile,
        _ => "a machine",
    }
}

/// Finds references that are painted nowhere, and routes and triggers that point at such.
fn check_references_are_painted(prefab: &Prefab, faults: &mut Vec<Fault>) {
    let mut first_cells = BTreeMap::new();
    for (pos, letter) in prefab.script.marks() {
        first_cells.entry(letter).or_insert(pos);
    }
    for target in prefab
        .values
        .letters()
        .filter(|target| !first_cells.contains_key(target))
    {
        let message = format!("a value of the prefab names {target:?}, which is painted nowhere");
        faults.push(Fault::new(Rule::UndefinedReference, [], message));
    }
    for (letter, reference) in prefab.refs.iter() {
        let Some(&at) = first_cells.get(letter) else {
            faults.push(Fault::new(
                Rule::UnusedReference,
                [],
                format!("the reference {letter:?} is painted nowhere"),
            ));
            continue;
        };
        for target in reference
            .mentions()
            .filter(|target| !first_cells.contains_key(target))
        {
            let message = format!(
                "the route, a trigger or a value of {letter:?} names {target:?}, which is painted nowhere"
            );
            faults.push(Fault::new(Rule::UndefinedReference, [at], message));
        }
    }
}

/// Finds doors that do not have open cells on two opposite sides.
fn check_doors(prefab: &Prefab, analysis: &PrefabAnalysis, faults: &mut Vec<Fault>) {
    // What lies beyond a seam, or outside a Room, is not this prefab's to say.
    let beyond = |pos: Pos| match prefab.role {
        Role::Quarter => pos.x >= prefab.size().width || pos.y >= prefab.size().height,
        Role::Room | Role::Stamp | Role::Sketch => prefab.terrain.at(pos) == Layer::BLANK,
        Role::Level => false,
    };
    let floor = analysis.level.where_tile(|tile| tile.lets_hostiles_pass());
    let is_open = |pos: Pos| floor.get(pos) || beyond(pos);
    let doors = analysis
        .level
        .where_tile(|tile| matches!(tile.opening, Opening::Door | Opening::Hidden));
    for door in doors.iter() {
        let leads_through = |direction: Direction| {
            is_open(door.step(direction)) && is_open(door.step(direction.turned(4)))
        };
        if !Direction::SIDES.into_iter().any(leads_through) {
            faults.push(Fault::new(
                Rule::DoorIntoRock,
                [door],
                "this door opens on rock",
            ));
        }
    }
}

fn check_level_is_closed(prefab: &Prefab, analysis: &PrefabAnalysis, faults: &mut Vec<Fault>) {
    let open: Vec<Pos> = prefab
        .size()
        .rect()
        .rim()
        .filter(|&pos| analysis.hostile_floor.get(pos))
        .collect();
    if !open.is_empty() {
        faults.push(Fault::new(
            Rule::OpenEdge,
            open,
            "the edge of the map is open here",
        ));
    }
}
