//! The checks that one prefab can fail on its own, whatever its role.

use std::collections::BTreeMap;

use super::plan::{PrefabAnalysis, marked};
use super::{Fault, Rule, quarter};
use crate::content::{ACCESS, Layer, Library, Opening, Placement, Prefab, Response, Role};
use crate::grid::{Areas, Direction, Pos};
use crate::level::Legend;

pub(super) fn faults(
    prefab: &Prefab,
    plan: &PrefabAnalysis,
    library: &Library,
    checkpoint_cells: i32,
) -> Vec<Fault> {
    let mut faults = undefined_marks(prefab, library, &plan.level.legend);
    if prefab.role == Role::Stamp {
        return faults;
    }
    misplaced(prefab, plan, &mut faults);
    dangling(prefab, &mut faults);
    blind_doors(prefab, plan, &mut faults);
    match prefab.role {
        Role::Quarter => quarter::faults(prefab, plan, library, checkpoint_cells, &mut faults),
        Role::Room if plan.origins.is_empty() => {
            faults.push(Fault::new(
                Rule::NoEntrance,
                [],
                "the room has no door or floor on its outside, so nothing can enter it",
            ));
        }
        Role::Room | Role::Stamp => {}
        Role::Level => level_ends(prefab, plan, &mut faults),
    }
    pockets(prefab, plan, &mut faults);
    faults
}

/// The characters on each layer that mean nothing.
pub fn undefined_marks(prefab: &Prefab, library: &Library, legend: &Legend) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut report =
        |layer: &Layer, rule, known: &dyn Fn(char) -> bool, message: &dyn Fn(char) -> String| {
            let mut strays: BTreeMap<char, Vec<Pos>> = BTreeMap::new();
            layer
                .marks()
                .filter(|&(_, glyph)| !known(glyph))
                .for_each(|(pos, glyph)| strays.entry(glyph).or_default().push(pos));
            faults.extend(
                strays
                    .into_iter()
                    .map(|(glyph, cells)| Fault::new(rule, cells, message(glyph))),
            );
        };
    let is_machine = |glyph| library.machine_with_glyph(glyph).is_some();
    let is_defined = |letter| letter == ACCESS || prefab.refs.contains_key(&letter);
    report(
        &prefab.terrain,
        Rule::UnknownGlyph,
        &|glyph| legend.by_glyph(glyph).is_some(),
        &|glyph| format!("no tile has the glyph {glyph:?}"),
    );
    report(
        &prefab.machines,
        Rule::UnknownGlyph,
        &is_machine,
        &|glyph| format!("no machine has the glyph {glyph:?}"),
    );
    report(
        &prefab.script,
        Rule::UndefinedReference,
        &is_defined,
        &|letter| format!("script {letter:?} has no reference"),
    );
    faults
}

fn misplaced(prefab: &Prefab, plan: &PrefabAnalysis, faults: &mut Vec<Fault>) {
    let under = |pos| match (plan.level.is_walkable(pos), plan.level.tile_name(pos)) {
        (false, Some(tile)) => tile,
        _ => "a machine",
    };
    for (letter, cells) in prefab.script.patches() {
        // A reference that places nothing may mark a wall or a machine for a trigger.
        let places = |placed: &Placement| *placed != Placement::Nothing;
        let on_route = prefab
            .refs
            .values()
            .any(|reference| reference.route.contains(letter));
        let needs_floor = letter == ACCESS
            || on_route
            || prefab
                .refs
                .get(&letter)
                .is_some_and(|reference| reference.may_place(places));
        let buried: Vec<Pos> = cells
            .into_iter()
            .filter(|&pos| needs_floor && !plan.party_floor.get(pos))
            .collect();
        if let Some(&first) = buried.first() {
            faults.push(Fault::new(
                Rule::MisplacedReference,
                buried,
                format!(
                    "script {letter:?} is on {}, where nothing can stand",
                    under(first)
                ),
            ));
        }
    }
    for machine in &plan.level.objects {
        let buried: Vec<Pos> = machine
            .cells
            .iter()
            .copied()
            .filter(|&pos| !plan.level.is_walkable(pos))
            .collect();
        if let Some(&first) = buried.first() {
            faults.push(Fault::new(
                Rule::MisplacedMachine,
                buried,
                format!("a machine is on {}; it needs floor", under(first)),
            ));
        }
    }
}

/// References that are painted nowhere, and routes and triggers that point at such.
fn dangling(prefab: &Prefab, faults: &mut Vec<Fault>) {
    let mut first_cells = BTreeMap::new();
    prefab
        .script
        .marks()
        .for_each(|(pos, letter)| _ = first_cells.entry(letter).or_insert(pos));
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
                "the route or a trigger of {letter:?} names {target:?}, which is painted nowhere"
            );
            faults.push(Fault::new(Rule::UndefinedReference, [at], message));
        }
    }
}

fn blind_doors(prefab: &Prefab, plan: &PrefabAnalysis, faults: &mut Vec<Fault>) {
    // What lies beyond a seam, or outside a Room, is not this prefab's to say.
    let beyond = |pos: Pos| match prefab.role {
        Role::Quarter => pos.x >= prefab.size().width || pos.y >= prefab.size().height,
        Role::Room | Role::Stamp => prefab.terrain.at(pos) == Layer::BLANK,
        Role::Level => false,
    };
    let floor = plan.level.where_tile(|tile| tile.lets_hostiles_pass());
    for door in plan
        .level
        .where_tile(|tile| matches!(tile.opening, Opening::Door | Opening::Hidden))
        .iter()
    {
        let leads =
            |direction: Direction| floor.get(door.step(direction)) || beyond(door.step(direction));
        if !Direction::SIDES
            .into_iter()
            .any(|direction| leads(direction) && leads(direction.turned(4)))
        {
            faults.push(Fault::new(
                Rule::DoorIntoRock,
                [door],
                "this door opens on rock",
            ));
        }
    }
}

fn pockets(prefab: &Prefab, plan: &PrefabAnalysis, faults: &mut Vec<Fault>) {
    if plan.origins.is_empty() {
        return;
    }
    // A pocket on a seam may be reached from next door, which the pool's check decides.
    let corner = prefab.size().rect().max;
    let on_seam =
        |pos: &Pos| prefab.role == Role::Quarter && (pos.x == corner.x || pos.y == corner.y);
    let triggers = || {
        prefab
            .refs
            .values()
            .flat_map(|reference| &reference.triggers)
    };
    let opened = prefab.script.mask(|letter| {
        triggers().any(|trigger| trigger.effect == Response::Open && trigger.target == letter)
    });
    let reached = Areas::of(&(&plan.hostile_floor | &opened)).holding(plan.origins.iter().copied());
    for cells in Areas::of(&(&plan.hostile_floor - &reached)).lists() {
        if !cells.iter().any(on_seam) && cells.iter().any(|&pos| plan.level.is_walkable(pos)) {
            let message = format!(
                "nobody can reach this pocket of {}; open it, fill it, or mark it as a vault",
                count(cells.len(), "cell")
            );
            faults.push(Fault::new(Rule::SealedPocket, cells, message));
        }
    }
}

pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn level_ends(prefab: &Prefab, plan: &PrefabAnalysis, faults: &mut Vec<Fault>) {
    let open: Vec<Pos> = prefab
        .size()
        .rect()
        .rim()
        .filter(|&pos| plan.hostile_floor.get(pos))
        .collect();
    if !open.is_empty() {
        faults.push(Fault::new(
            Rule::OpenEdge,
            open,
            "the edge of the map is open here",
        ));
    }
    if marked(prefab, &Placement::Start).next().is_none() {
        faults.push(Fault::new(
            Rule::NoStart,
            [],
            "no reference places the start; paint one that places Start",
        ));
    }
    let exits: Vec<Pos> = marked(prefab, &Placement::Exit).collect();
    if exits.is_empty() {
        faults.push(Fault::new(
            Rule::NoExit,
            [],
            "no reference places an exit; paint one that places Exit",
        ));
    }
    for exit in exits
        .into_iter()
        .filter(|&exit| plan.party_floor.get(exit) && !plan.party_reach.get(exit))
    {
        faults.push(Fault::new(
            Rule::ExitCutOff,
            [exit],
            "the party cannot walk from the start to this exit",
        ));
    }
}
