//! Putting creatures and features on a map.

use super::actor::{Actor, ActorId};
use super::doors;
use super::map::{MapState, PlacedFeature};
use crate::content::{Species, Stance};
use crate::grid::Pos;
use crate::level::{Object, ObjectKind, Squad};

/// Brings in all that the level starts with, and holds back what waits for a trigger.
pub fn populate(map: &mut MapState) {
    let setup = map.setup.clone();
    for (index, object) in setup.level.objects.iter().enumerate() {
        if object.held {
            map.saved.held_objects.insert(index);
        } else {
            bring_in(map, object);
        }
    }
    // A journey's allies are brought in once, on its first map.
    if !setup.in_journey {
        bring_in_allies(map, setup.level.depth);
    }
    doors::open_around(map, setup.start);
    map.signals.clear();
}

/// Adds the allies of the party's kit around it.
pub fn bring_in_allies(map: &mut MapState, depth: i32) {
    let kit = map.setup.kit.clone();
    for ally in &kit.allies {
        add(
            map,
            ally.name(),
            map.saved.party.at,
            &Squad::lone(Stance::Allied),
            depth,
        );
    }
}

/// Puts one of the level's creatures or features into play, and gives a creature's id.
pub fn bring_in(map: &mut MapState, object: &Object) -> Option<ActorId> {
    if let Some(squad) = &object.squad {
        return match object.level {
            Some(level) => add_encounter(map, &object.name, object.at(), squad, level),
            None => add(map, &object.name, object.at(), squad, map.setup.level.depth),
        };
    }
    let may_harm = matches!(object.kind, ObjectKind::Trap | ObjectKind::Event);
    let is_left_out = map.setup.options.peaceful && may_harm && object.keys.is_empty();
    let gives_way =
        object.kind == ObjectKind::Prop && map.saved.features.contains_key(&object.at());
    if !object.blocks() && !object.kind.is_terrain() && !is_left_out && !gives_way {
        let feature = PlacedFeature {
            kind: object.kind,
            name: object.name.clone(),
            revealed: false,
        };
        map.saved.features.insert(object.at(), feature);
    }
    None
}

/// Adds a token on the free cell nearest to `near`. In peace, no hostile comes.
fn add(map: &mut MapState, species: &str, near: Pos, squad: &Squad, depth: i32) -> Option<ActorId> {
    let threatens = map
        .setup
        .library()
        .find::<Species>(species)?
        .threatens(squad.stance);
    if threatens && map.setup.options.peaceful {
        return None;
    }
    let at = map.obstacles().free_cell_near(near)?;
    let mut actor = Actor::new(&map.setup, species, at, squad, depth)?;
    actor.home = near;
    Some(map.saved.actors.add(actor))
}

/// Adds a newcomer, who does nothing in the turn that it arrives.
pub fn summon<'a>(
    map: &'a mut MapState,
    species: &str,
    near: Pos,
    squad: &Squad,
    depth: i32,
) -> Option<&'a Actor> {
    let id = add(map, species, near, squad, depth)?;
    let actor = map.saved.actors.get_mut(id)?;
    actor.ready_at = map.saved.turn + 1;
    Some(actor)
}

/// Adds the creatures of an encounter, whose level is their own and not the map's.
pub fn add_encounter(
    map: &mut MapState,
    species: &str,
    near: Pos,
    squad: &Squad,
    level: i32,
) -> Option<ActorId> {
    let id = add(map, species, near, squad, Squad::UNGROWN)?;
    map.saved.actors.get_mut(id)?.level = Some(level);
    Some(id)
}

/// Puts the party on a cell, moving aside whoever is there, with its allies around it.
pub fn set_party_down(map: &mut MapState, at: Pos, allies: Vec<Actor>) {
    map.saved.party.at = at;
    if let Some(id) = map.saved.actors.at(at).map(|actor| actor.id)
        && let Some(aside) = map.obstacles().free_cell_near(at)
    {
        map.saved.actors.shift(id, aside);
    }
    for ally in allies {
        if let Some(cell) = map.obstacles().free_cell_near(at) {
            map.saved.actors.add(ally.newly_at(cell));
        }
    }
    doors::open_around(map, at);
    map.update_sight();
}
