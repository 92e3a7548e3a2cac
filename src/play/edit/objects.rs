//! Which of an edited level's objects are the old ones, and what becomes of each.
//!
//! One that was only moved or altered keeps its fate: slain, taken, wounded or wrecked.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::MapChanges;
use crate::content::{Machine, Stance};
use crate::grid::Pos;
use crate::level::{Object, PlacedTrigger};
use crate::play::actor::{Actor, ActorId};
use crate::play::map::MapState;
use crate::play::sentences::spoken;
use crate::play::setup::Setup;
use crate::play::spawn;

/// Brings the objects and triggers of a map from those of its `old` setup to those of its present one.
pub fn replace(map: &mut MapState, old: &Setup, changes: &mut MapChanges) {
    let new = map.setup.clone();
    let (before, after) = (&old.level.objects, &new.level.objects);
    let origins = origins(before, after);
    carry_machines(map, old, &origins);
    carry_triggers(map, &old.level.triggers);
    let was_held = std::mem::take(&mut map.saved.held_objects);

    // All that goes is taken up before anything is put down, since things may have changed places.
    let unchanged: BTreeSet<usize> = (origins.iter().zip(after))
        .filter_map(|(origin, object)| origin.filter(|&index| is_alike(&before[index], object)))
        .collect();
    let mut tokens = tokens_by_origin(map);
    let mut taken_up = BTreeMap::new();
    for (index, object) in before.iter().enumerate() {
        let token = tokens
            .get_mut(&(object.at(), object.name.clone()))
            .and_then(VecDeque::pop_front);
        if !unchanged.contains(&index) {
            let fate = if was_held.contains(&index) {
                Fate::Held
            } else {
                take_up(map, object, token)
            };
            taken_up.insert(index, fate);
        }
    }

    for (index, (object, origin)) in after.iter().zip(origins).enumerate() {
        if let Some(origin) = origin.filter(|origin| unchanged.contains(origin)) {
            if was_held.contains(&origin) {
                map.saved.held_objects.insert(index);
            }
            continue;
        }
        changes.things.push(object.at());
        let was_let_in = origin.is_some_and(|origin| before[origin].held);
        match origin.and_then(|origin| taken_up.remove(&origin)) {
            Some(Fate::Gone) => changes.remarks.push(format!(
                "The {} at {} is already gone from this run.",
                spoken(&object.name),
                object.at()
            )),
            Some(Fate::Joined) => {}
            None | Some(Fate::Held) if object.held => _ = map.saved.held_objects.insert(index),
            Some(_) if object.held && !was_let_in => _ = map.saved.held_objects.insert(index),
            Some(Fate::Alive(token)) => put_back(map, object, &token),
            _ => _ = spawn::bring_in(map, object),
        }
    }
    changes
        .things
        .extend(taken_up.keys().map(|&index| before[index].at()));
}

/// What play had made of an object.
enum Fate {
    /// It still waits for its trigger.
    Held,
    Standing,
    Alive(Box<Actor>),
    /// It has become the party's ally, and stays so.
    Joined,
    Gone,
}

/// Whether play can tell two objects apart. It reads their fields from the level, when it needs them.
fn is_alike(one: &Object, other: &Object) -> bool {
    (&one.cells, &one.squad, one.held, one.level)
        == (&other.cells, &other.squad, other.held, other.level)
}

/// For each new object, the index of the old one that it was: one of its name on the same cell,
/// or else one of its name that has left its cell.
fn origins(before: &[Object], after: &[Object]) -> Vec<Option<usize>> {
    let mut origins = vec![None; after.len()];
    let mut unclaimed: BTreeSet<usize> = (0..before.len()).collect();
    for by_cell in [true, false] {
        let key = |object: &Object| {
            (
                object.kind.name(),
                object.name.clone(),
                by_cell.then(|| object.at()),
            )
        };
        let mut waiting: BTreeMap<_, VecDeque<usize>> = BTreeMap::new();
        for &index in &unclaimed {
            waiting
                .entry(key(&before[index]))
                .or_default()
                .push_back(index);
        }
        for (origin, object) in origins.iter_mut().zip(after) {
            if origin.is_none()
                && let Some(index) = waiting.get_mut(&key(object)).and_then(VecDeque::pop_front)
            {
                unclaimed.remove(&index);
                *origin = Some(index);
            }
        }
    }
    origins
}

/// The living tokens, by where and as what they were placed.
fn tokens_by_origin(map: &MapState) -> BTreeMap<(Pos, String), VecDeque<ActorId>> {
    let mut tokens: BTreeMap<_, VecDeque<_>> = BTreeMap::new();
    for actor in map.saved.actors.iter() {
        tokens
            .entry((actor.home, actor.species.clone()))
            .or_default()
            .push_back(actor.id);
    }
    tokens
}

/// Takes an object out of play. `token` is its own, if it is a creature that lives.
fn take_up(map: &mut MapState, object: &Object, token: Option<ActorId>) -> Fate {
    let saved = &mut map.saved;
    if let Some(squad) = &object.squad {
        return match token.and_then(|id| saved.actors.get(id)) {
            Some(actor) if actor.is_ally() && squad.stance != Stance::Allied => Fate::Joined,
            Some(actor) => saved
                .actors
                .remove(actor.id)
                .map_or(Fate::Gone, |actor| Fate::Alive(actor.into())),
            // In peace a hostile was never there, and may have been edited into something that is.
            None if map.setup.options.peaceful => Fate::Standing,
            None => Fate::Gone,
        };
    }
    if object.blocks() || object.kind.is_terrain() {
        return Fate::Standing;
    }
    let at = object.at();
    if saved
        .features
        .get(&at)
        .is_some_and(|feature| feature.name == object.name)
    {
        saved.features.remove(&at);
        Fate::Standing
    } else {
        Fate::Gone
    }
}

/// Brings a creature in as it is now placed, with the wound of its front member. Unless it was
/// moved, it is where it had got to.
fn put_back(map: &mut MapState, object: &Object, was: &Actor) {
    let Some(id) = spawn::bring_in(map, object) else {
        return;
    };
    if was.home == object.at() && !map.obstacles().is_occupied(was.at()) {
        map.saved.actors.shift(id, was.at());
    }
    map.saved.actors.update(id, |actor| {
        actor.members[0] = (actor.members[0] - (was.stats.hp - was.members[0])).max(1);
    });
}

/// Numbers the standing machines as the new level does. Each keeps the damage that it has taken.
fn carry_machines(map: &mut MapState, old: &Setup, origins: &[Option<usize>]) {
    let full_hp = |setup: &Setup, name: &str| {
        setup
            .library()
            .find::<Machine>(name)
            .map_or(1, |machine| machine.hp)
    };
    let floor = &mut map.saved.floor;
    let hp_left = std::mem::take(&mut floor.machine_hp);
    floor.machine_at.clear();
    for (index, (object, origin)) in map.setup.level.objects.iter().zip(origins).enumerate() {
        if !object.blocks() {
            continue;
        }
        let damage = match origin.map(|origin| hp_left.get(&origin)) {
            None => 0,
            Some(Some(left)) => full_hp(old, &object.name) - left,
            Some(None) => continue,
        };
        floor.add_machine(
            index,
            &object.cells,
            (full_hp(&map.setup, &object.name) - damage).max(1),
        );
    }
}

/// A trigger stays fired while its cue, its cells and its effect are the same.
fn carry_triggers(map: &mut MapState, old: &[PlacedTrigger]) {
    let fired = std::mem::take(&mut map.saved.fired_triggers);
    for (index, trigger) in map.setup.level.triggers.iter().enumerate() {
        let is_it = |&fired: &usize| {
            let old = &old[fired];
            (old.on, &old.cells, old.effect) == (trigger.on, &trigger.cells, trigger.effect)
        };
        if fired.iter().any(is_it) {
            map.saved.fired_triggers.insert(index);
        }
    }
}
