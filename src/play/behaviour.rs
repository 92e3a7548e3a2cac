//! What creatures do with their turns.
//!
//! Each function is handed a copy of the actor as it was when its action began.

use super::actor::{Actor, ActorId, Alert};
use super::combat::{self, Prey};
use super::event::detail::Detail;
use super::event::{Creature, Hack, Happening};
use super::map::MapState;
use super::signal::Signal;
use super::{doors, spawn};
use crate::content::{Behaviour, Ref, Rewiring, Species, Stance};
use crate::grid::{Pos, find_path};
use crate::level::Squad;

/// The energy that one action takes. A creature of speed 100 gains it in a turn.
const ACTION_ENERGY: i32 = 100;

/// Lets an actor gain a turn's energy and spend it.
pub fn take_turn(map: &mut MapState, id: ActorId) {
    let Some(actor) = map.saved.actors.get_mut(id) else {
        return;
    };
    if actor.ready_at > map.saved.turn || map.saved.floor.sealed.get(actor.at()) {
        return;
    }
    let least_speed = if map.setup.senses.crawling {
        ACTION_ENERGY
    } else {
        0
    };
    let energy = actor.energy + actor.stats.speed.max(least_speed);
    actor.energy = energy % ACTION_ENERGY;

    for _ in 0..energy / ACTION_ENERGY {
        map.update_sight();
        if map.has_ended() {
            return;
        }
        match map.saved.actors.get(id).cloned() {
            Some(actor) if actor.is_ally() => act_as_ally(map, &actor),
            Some(actor) if actor.is_hostile() => act_as_hostile(map, actor),
            Some(actor) if actor.stance == Stance::Wandering => wander(map, &actor),
            _ => {}
        }
    }
}

fn act_as_hostile(map: &mut MapState, mut actor: Actor) {
    if !actor.is_awake() {
        return maybe_wake(map, &actor);
    }
    update_alert(map, &mut actor);
    if let Alert::Hunting(party) = actor.alert {
        return hunt(map, &actor, party);
    }
    if attack_ally_beside(map, &actor) {
        return;
    }
    match (actor.alert, actor.stance) {
        (Alert::Searching { at, .. }, _) if actor.at() != at => approach(map, &actor, at),
        (Alert::Calm, Stance::Patrolling) if !actor.route.is_empty() => patrol(map, &actor),
        (Alert::Calm, Stance::Guarding | Stance::Ambushing) => walk_to(map, &actor, actor.home),
        _ => wander(map, &actor),
    }
}

fn maybe_wake(map: &mut MapState, actor: &Actor) {
    if actor.stance == Stance::Asleep
        && map.sees_party(actor)
        && map.saved.rng.chance(map.setup.rules.wake_chance)
    {
        map.saved
            .actors
            .update(actor.id, |actor| actor.stance = Stance::Wandering);
        map.report_if_seen(actor.at(), Happening::Woke(actor.into()));
    }
}

/// Updates what a hostile knows of the party, in the copy and on the map.
fn update_alert(map: &mut MapState, actor: &mut Actor) {
    let party = map.saved.party.at;
    let rules = map.setup.rules.clone();
    let knows = map.sees_party(actor)
        || actor.stance == Stance::Hunting
        || actor.in_battle
        || (actor.stance == Stance::Ambushing && hears_party(map, actor));

    let knew = matches!(actor.alert, Alert::Hunting(_)) || actor.stance == Stance::Hunting;
    if knows && !knew {
        map.report_if_seen(actor.at(), Happening::NoticedParty(Creature::from(&*actor)));
        if actor.behaviour == Behaviour::Pack {
            map.saved
                .actors
                .rouse_where(party, rules.search_turns, |other| {
                    other.species == actor.species
                        && other.at().range(actor.at()) <= rules.pack_call
                });
        }
    }

    actor.alert = if knows {
        Alert::Hunting(party)
    } else {
        match actor.alert {
            Alert::Hunting(at) if !map.setup.senses.crawling => Alert::Searching {
                at,
                turns: rules.search_turns,
            },
            Alert::Searching { at, turns } if turns > 1 => Alert::Searching {
                at,
                turns: turns - 1,
            },
            _ => Alert::Calm,
        }
    };
    if actor.behaviour == Behaviour::Coward {
        let is_safe = actor.fleeing && (!knows || actor.at().range(party) >= rules.coward_distance);
        let mended = actor.heal_front(if is_safe { rules.coward_healing } else { 0 });
        if mended > 0 {
            map.stage(actor.at(), Detail::Mended(mended));
        }
        actor.fleeing =
            f64::from(actor.members[0]) <= f64::from(actor.stats.hp) * rules.coward_share;
    }
    map.saved
        .actors
        .update(actor.id, |stored| stored.clone_from(actor));
}

/// Whether the party is few enough steps from an ambusher. One that is already roused hears twice as far.
fn hears_party(map: &MapState, actor: &Actor) -> bool {
    let party = map.saved.party.at;
    let steps = match actor.alert {
        Alert::Calm => map.setup.rules.ambush_steps,
        Alert::Hunting(_) | Alert::Searching { .. } => 2 * map.setup.rules.ambush_steps,
    };
    if actor.at().range(party) > steps {
        return false;
    }
    let terrain = map.terrain();
    let limit = (steps * steps * 4) as usize;
    let path = find_path(actor.at(), party, limit, |pos| {
        terrain.hostile_can_stand(pos).then_some(1)
    });
    path.iter().take(steps as usize).any(|&pos| pos == party)
}

fn hunt(map: &mut MapState, actor: &Actor, party: Pos) {
    let rules = map.setup.rules.clone();
    let distance = actor.at().range(party);
    let sees = map.sees_party(actor);
    let is_adjacent = map.terrain().can_touch(actor.at(), party);

    // A cornered coward fights.
    if actor.fleeing && (distance >= rules.coward_distance || back_away(map, actor, party)) {
        return;
    }
    if is_adjacent && map.setup.senses.crawling && !actor.in_battle {
        return map.signals.push(Signal::Met(actor.id));
    }
    if actor.special_ready_at <= map.saved.turn && sees && try_special(map, actor, party) {
        return;
    }
    if is_adjacent || (sees && distance > 1 && distance <= actor.range) {
        return combat::actor_attacks(map, actor, Prey::Party);
    }
    let can_summon =
        matches!(actor.behaviour, Behaviour::Summoner(_)) && actor.summoned < rules.summon_limit;
    if (can_summon && sees) || attack_ally_beside(map, actor) {
        return;
    }
    let goal = if actor.behaviour == Behaviour::Pack {
        map.obstacles().flank(actor, party)
    } else {
        party
    };
    approach(map, actor, goal);
}

/// Summons, rewires or backs away, if that is this creature's way and it can.
fn try_special(map: &mut MapState, actor: &Actor, party: Pos) -> bool {
    match &actor.behaviour {
        Behaviour::Summoner(species) if actor.summoned < map.setup.rules.summon_limit => {
            summon_help(map, actor, species);
            true
        }
        Behaviour::Programmer(rewiring) => try_rewiring(map, actor, rewiring),
        Behaviour::Archer | Behaviour::Summoner(_)
            if actor.at().range(party) == 1 && !actor.in_battle =>
        {
            let ready_at = map.saved.turn + map.setup.rules.retreat_turns as u32;
            map.saved
                .actors
                .update(actor.id, |actor| actor.special_ready_at = ready_at);
            back_away(map, actor, party)
        }
        _ => false,
    }
}

/// Says whether there was an ally of the party to try it on.
fn try_rewiring(map: &mut MapState, programmer: &Actor, rewiring: &Rewiring) -> bool {
    let is_prey = |ally: &&Actor| {
        let species = map.setup.library().find::<Species>(&ally.species);
        ally.is_ally()
            && species.is_some_and(|species| species.tags.contains(&rewiring.tag))
            && map.terrain().has_line(programmer.at(), ally.at())
    };
    let prey = map
        .saved
        .actors
        .near(programmer.at(), programmer.range)
        .find(is_prey);
    let Some(ally) = prey.map(Creature::from) else {
        return false;
    };
    let ready_at = map.saved.turn + rewiring.wait as u32;
    map.saved
        .actors
        .update(programmer.id, |actor| actor.special_ready_at = ready_at);
    let is_turned = map.saved.rng.chance(rewiring.chance);
    if is_turned {
        map.saved
            .actors
            .update(ally.id, |ally| ally.stance = Stance::Hunting);
    }
    let by = programmer.into();
    map.report(
        ally.at,
        Happening::Hack(Hack::Attacked {
            ally,
            by,
            is_turned,
        }),
    );
    true
}

fn summon_help(map: &mut MapState, summoner: &Actor, species: &Ref<Species>) {
    let ready_at = map.saved.turn + map.setup.rules.summon_turns as u32;
    map.saved.actors.update(summoner.id, |summoner| {
        summoner.summoned += 1;
        summoner.special_ready_at = ready_at;
    });
    let stance = if summoner.stance == Stance::Hunting {
        Stance::Hunting
    } else {
        Stance::Wandering
    };
    let depth = if summoner.level.is_some() {
        Squad::UNGROWN
    } else {
        map.setup.level.depth
    };
    let squad = Squad {
        template: summoner.template.clone(),
        ..Squad::lone(stance)
    };
    if let Some(help) =
        spawn::summon(map, species.name(), summoner.at(), &squad, depth).map(Creature::from)
    {
        map.report_if_seen(
            help.at,
            Happening::Summoned {
                summoner: summoner.into(),
                help,
            },
        );
    }
}

/// Says whether there was an ally of the party to attack.
fn attack_ally_beside(map: &mut MapState, actor: &Actor) -> bool {
    let is_prey =
        |other: &&Actor| other.is_ally() && map.terrain().can_touch(actor.at(), other.at());
    let Some(ally) = map.saved.actors.near(actor.at(), 1).find(is_prey) else {
        return false;
    };
    combat::actor_attacks(map, actor, Prey::Actor(ally.id));
    true
}

fn act_as_ally(map: &mut MapState, ally: &Actor) {
    let party = map.saved.party.at;
    let foe = map
        .saved
        .actors
        .near(party, map.setup.rules.ally_leash)
        .filter(|other| other.is_hostile() && other.is_awake() && map.party_sees(other.at()))
        .min_by_key(|foe| foe.at().distance_squared(ally.at()));
    let Some(foe) = foe else {
        if ally.at().range(party) > 1 {
            approach(map, ally, party);
        }
        return;
    };
    let terrain = map.terrain();
    let is_in_range = (2..=ally.range).contains(&foe.at().range(ally.at()));
    if terrain.can_touch(ally.at(), foe.at())
        || (is_in_range && terrain.has_line(ally.at(), foe.at()))
    {
        combat::actor_attacks(map, ally, Prey::Actor(foe.id));
    } else {
        approach(map, ally, foe.at());
    }
}

fn wander(map: &mut MapState, actor: &Actor) {
    let steps = map.obstacles().easy_steps(actor);
    if let Some(&to) = map.saved.rng.pick(&steps) {
        step_to(map, actor, to);
    }
}

/// Says whether there was anywhere to back away to.
fn back_away(map: &mut MapState, actor: &Actor, from: Pos) -> bool {
    let farthest = map
        .obstacles()
        .easy_steps(actor)
        .into_iter()
        .filter(|to| to.range(from) > actor.at().range(from))
        .max_by_key(|to| to.distance_squared(from));
    let Some(to) = farthest else { return false };
    step_to(map, actor, to);
    true
}

/// One step towards something that may move.
fn approach(map: &mut MapState, actor: &Actor, goal: Pos) {
    if let Some(&next) = map.obstacles().plan_walk(actor, goal).first() {
        step_to(map, actor, next);
    }
}

/// One step towards a fixed place, along a walk that is planned only once.
fn walk_to(map: &mut MapState, actor: &Actor, goal: Pos) {
    let obstacles = map.obstacles();
    let plan_holds = actor.path.first() == Some(&goal)
        && actor
            .path
            .last()
            .is_some_and(|&next| !obstacles.is_occupied(next));
    let mut path = if plan_holds {
        actor.path.clone()
    } else {
        obstacles.plan_walk(actor, goal).into_iter().rev().collect()
    };
    let Some(next) = path.pop() else { return };
    if next == goal && obstacles.is_occupied(goal) {
        return;
    }
    step_to(map, actor, next);
    map.saved.actors.update(actor.id, |actor| {
        actor.path = if actor.at() == next { path } else { Vec::new() };
    });
}

fn patrol(map: &mut MapState, actor: &Actor) {
    let mut stop = actor.route[0];
    let has_arrived =
        actor.at() == stop || (actor.at().range(stop) == 1 && map.obstacles().is_occupied(stop));
    if has_arrived {
        map.saved
            .actors
            .update(actor.id, |actor| actor.route.rotate_left(1));
        stop = actor.route[1 % actor.route.len()];
    }
    walk_to(map, actor, stop);
}

/// Steps to a neighbouring cell, shoving past a token that has no business of its own there.
fn step_to(map: &mut MapState, actor: &Actor, to: Pos) {
    let obstacles = map.obstacles();
    let gives_way = |other: &Actor| {
        let is_idle_friend = other.is_hostile() == actor.is_hostile() && other.alert == Alert::Calm;
        let is_bystander = !other.is_ally() && (is_idle_friend || !other.stance.can_threaten());
        (is_bystander || other.behaviour == Behaviour::Vendor)
            && obstacles.can_stand(other, actor.at())
    };
    if to != obstacles.party
        && obstacles.can_stand(actor, to)
        && obstacles.actors.at(to).is_none_or(gives_way)
    {
        map.shift_actor(actor.id, to);
        map.saved
            .actors
            .update(actor.id, |actor| actor.path.clear());
        doors::open_around(map, to);
    }
}
