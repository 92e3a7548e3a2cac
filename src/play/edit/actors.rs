//! Bringing the living up to date with an edit: their species, the party's kit, and the ground under them.

use super::MapChanges;
use crate::content::{Party, Species, Stance};
use crate::level::Squad;
use crate::play::actor::Actor;
use crate::play::map::MapState;
use crate::play::sentences::spoken;
use crate::play::setup::Setup;
use crate::play::spawn;

/// Gives every token the figures that its species has now, and room to stand.
pub fn refit(map: &mut MapState, old: &Setup, changes: &mut MapChanges) {
    let setup = map.setup.clone();
    for actor in map.saved.actors.iter_mut() {
        // One from another depth, such as a later wave or an invader, keeps its own.
        if actor.depth == old.level.depth {
            actor.depth = setup.level.depth;
        }
        regrow(actor, &setup);
    }
    for id in map.saved.actors.ids() {
        let Some(actor) = map.saved.actors.get(id) else {
            continue;
        };
        let at = actor.at();
        // A token that the party changed places with may stand in a one-way door.
        let terrain = map.terrain();
        let is_buried = !terrain.tile(at).lets_hostiles_pass()
            || terrain.is_held_shut(at)
            || terrain.floor.machine_at.contains_key(&at);
        if !is_buried {
            continue;
        }
        if let Some(aside) = map.obstacles().free_cell_near(at) {
            map.saved.actors.shift(id, aside);
            map.saved.actors.update(id, |actor| actor.path.clear());
        } else {
            let name = spoken(&actor.species);
            changes
                .remarks
                .push(format!("The {name} at {at} had no room left, and is gone."));
            map.saved.actors.remove(id);
        }
    }
}

/// Each member keeps the damage that it has taken, and none dies of an edit.
fn regrow(actor: &mut Actor, setup: &Setup) {
    let Some(species) = setup.library().find::<Species>(&actor.species) else {
        return;
    };
    let squad = Squad {
        elite: actor.elite,
        template: actor.template.clone(),
        ..Squad::lone(actor.stance)
    };
    let stats = squad.stats(species, actor.depth, &setup.rules, setup.library());
    for hp in &mut actor.members {
        *hp = (*hp + stats.hp - actor.stats.hp).max(1);
    }
    actor.stats = stats;
    actor.behaviour = species.behaviour.clone();
    actor.sight = setup.senses.enemies.unwrap_or(species.sight);
    actor.range = species.range;
}

/// Adds the difference between two kits to the party, which so keeps its wounds and its finds.
pub fn refit_party(map: &mut MapState, old: &Party) {
    let kit = map.setup.kit.clone();
    let party = &mut map.saved.party;
    party.max_hp = (party.max_hp + kit.hp - old.hp).max(1);
    party.hp = (party.hp + kit.hp - old.hp).clamp(1, party.max_hp);
    party.defence += kit.defence - old.defence;
    party.explosives = (party.explosives + kit.explosives - old.explosives).max(0);

    let mut dismissed = old.allies.clone();
    for ally in &kit.allies {
        if let Some(index) = dismissed.iter().position(|other| other == ally) {
            dismissed.remove(index);
        } else {
            let (at, depth) = (map.saved.party.at, map.setup.level.depth);
            spawn::summon(map, ally.name(), at, &Squad::lone(Stance::Allied), depth);
        }
    }
    for species in dismissed {
        let actors = &mut map.saved.actors;
        let is_it = |actor: &&Actor| actor.is_ally() && actor.species == species.name();
        let id = actors.iter().find(is_it).map(|actor| actor.id);
        if let Some(id) = id {
            actors.remove(id);
        }
    }
}
