//! What an action comes to on this map, here and now: a walk into a hostile is a blow.
//!
//! Nothing here changes the game, so a refused action leaves it as it was.

use super::action::{Action, Refusal};
use super::actor::{Actor, ActorId};
use super::barriers;
use super::combat::Target;
use super::map::MapState;
use super::sentences::spoken;
use crate::content::{Behaviour, GarrisonRules, Gimmick, Species, Stance};
use crate::grid::Pos;
use crate::world_map::{LinkId, PlaceId};

/// An action that has been checked. Doing one cannot fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResolvedAction {
    Move { to: Pos, running: bool },
    Strike(Target),
    Shoot(Target),
    Throw(Pos),
    Dig(Pos),
    BuyCure,
    Clear,
    Scout,
    Rest,
    Scan,
    Hack(ActorId),
    Strip(ActorId),
    Travel(TravelAction),
}

/// A checked action that only a journey has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TravelAction {
    /// Takes the way underfoot.
    Enter,
    /// Leaves by an item.
    Leave(LinkId),
    /// Hacks an access machine.
    Unlock(LinkId),
    /// Buys the ware with this index.
    Buy(usize),
    Sleep,
    /// Jumps from the tower. With no place, to a random one.
    Jump {
        to: Option<PlaceId>,
        price: i32,
    },
}

pub fn refuse<T>(reason: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::new(reason))
}

pub fn resolve(action: Action, map: &MapState) -> Result<ResolvedAction, Refusal> {
    let party = &map.saved.party;
    let kit = &map.setup.kit;
    match action {
        Action::Walk(direction) => step(map, party.at.step(direction), false),
        Action::Run(direction) => step(map, party.at.step(direction), true),
        Action::Enter
        | Action::Leave
        | Action::Buy(_)
        | Action::JumpHome
        | Action::JumpAnywhere
        | Action::Jump(_) => refuse("that needs a world or a plane"),
        Action::Clear => Ok(ResolvedAction::Clear),
        Action::Scout => Ok(ResolvedAction::Scout),
        Action::Rest => Ok(ResolvedAction::Rest),
        Action::Fight => fight(map),
        Action::Fire(_) if kit.range == 0 => refuse("the party has no ranged weapon"),
        Action::Fire(at) => fire(map, at),
        Action::Throw(_) if party.explosives == 0 => refuse("the party has no explosives"),
        Action::Throw(at) => {
            check_aim(map, at, kit.throw_range).map(|()| ResolvedAction::Throw(at))
        }
        Action::Scan if kit.scanner == 0 => refuse("the party has no terrain scanner"),
        Action::Scan => Ok(ResolvedAction::Scan),
        Action::Hack(_) if kit.hacking == 0.0 => refuse("the party cannot hack"),
        Action::Hack(at) => hack(map, at),
        Action::Strip => match map
            .saved
            .actors
            .near(party.at, 1)
            .find(|actor| actor.stance == Stance::Unpowered)
        {
            Some(actor) => Ok(ResolvedAction::Strip(actor.id)),
            None => refuse("no unpowered robot is beside the party"),
        },
    }
}

fn step(map: &MapState, to: Pos, running: bool) -> Result<ResolvedAction, Refusal> {
    let terrain = map.terrain();
    let party = &map.saved.party;
    let is_in_the_way =
        |actor: &&Actor| actor.is_hostile() || (actor.behaviour == Behaviour::Vendor && !running);
    let actor = map.saved.actors.at(to).filter(is_in_the_way);
    let machine = terrain.floor.machine_at.get(&to);
    let is_taken = actor.is_some() || machine.is_some();

    if !is_taken && !terrain.tile(to).walkable {
        if !running && blows_to_dig(map, to).is_some() && terrain.can_touch(party.at, to) {
            return Ok(ResolvedAction::Dig(to));
        }
        let tile = map.saved.memory.believed_tile(terrain.level, to);
        return refuse(format!(
            "the way is blocked by the {}",
            spoken(terrain.level.legend.name(tile))
        ));
    }
    let barred = barriers::refusal(map, party.at, to);
    if !is_taken && let Some(refusal) = barred {
        return Err(refusal);
    }
    if !terrain.can_touch(party.at, to) {
        return refuse("the party cannot squeeze between two blocking cells");
    }
    if is_taken && running {
        return refuse("something is in the way");
    }
    let wants_cure = party.hp < party.max_hp && party.gold >= map.setup.rules.cure_price;
    Ok(match (actor, machine) {
        (Some(actor), _) if actor.is_hostile() => ResolvedAction::Strike(Target::Actor(actor.id)),
        (Some(_vendor), _) if wants_cure => ResolvedAction::BuyCure,
        (None, Some(&index)) => ResolvedAction::Strike(Target::Machine(index)),
        _ => return barred.map_or(Ok(ResolvedAction::Move { to, running }), Err),
    })
}

/// How many blows it takes to dig through a cell, if the map's gimmicks let it be dug.
pub fn blows_to_dig(map: &MapState, at: Pos) -> Option<i32> {
    let terrain = map.terrain();
    let can_fall = terrain.level.size().is_inner(at) && terrain.barrier(at).is_none();
    let gimmicks = &map.setup.blueprint.preset.gimmicks;
    gimmicks.iter().find_map(|gimmick| match gimmick {
        Gimmick::Digging(digging) if can_fall && terrain.is_of(at, &digging.tile) => {
            Some(digging.blows)
        }
        _ => None,
    })
}

/// Strikes a foe that is already in the battle, and of those the weakest.
fn fight(map: &MapState) -> Result<ResolvedAction, Refusal> {
    let at = map.saved.party.at;
    let foe = map
        .saved
        .actors
        .near(at, 1)
        .filter(|actor| actor.is_hostile() && map.terrain().can_touch(at, actor.at()))
        .min_by_key(|actor| (!actor.in_battle, actor.members[0], actor.id));
    match foe {
        Some(foe) => Ok(ResolvedAction::Strike(Target::Actor(foe.id))),
        None => refuse("no hostile is beside the party"),
    }
}

fn fire(map: &MapState, aim: Option<Pos>) -> Result<ResolvedAction, Refusal> {
    let range = map.setup.kit.range;
    let Some(at) = aim.or_else(|| nearest_in_sight(map, range, Actor::is_hostile)) else {
        return refuse("no hostile is in sight and in range");
    };
    check_aim(map, at, range)?;
    if let Some(actor) = map.saved.actors.at(at)
        && !actor.is_ally()
        && actor.behaviour != Behaviour::Vendor
    {
        return Ok(ResolvedAction::Shoot(Target::Actor(actor.id)));
    }
    match map.saved.floor.machine_at.get(&at) {
        Some(&index) => Ok(ResolvedAction::Shoot(Target::Machine(index))),
        None => refuse("there is nothing to shoot there"),
    }
}

fn hack(map: &MapState, aim: Option<Pos>) -> Result<ResolvedAction, Refusal> {
    let rules = match &map.setup.blueprint.preset.garrison {
        Some(rules) => rules,
        // On a journey the party takes its skill to maps that have no garrison rules.
        None if map.setup.in_journey => &GarrisonRules::default(),
        None => return refuse("that needs garrison rules"),
    };
    let is_robot = |actor: &Actor| {
        let species = map.setup.library().find::<Species>(&actor.species);
        species.is_some_and(|species| species.tags.contains(&rules.robot_tag))
    };
    let can_hack = |actor: &Actor| {
        let can_rewire =
            actor.stance == Stance::Disabled && actor.at().range(map.saved.party.at) == 1;
        is_robot(actor) && (actor.is_hostile() || can_rewire)
    };
    let Some(at) = aim.or_else(|| nearest_in_sight(map, rules.hack_range, can_hack)) else {
        return refuse("no robot is near enough to hack or rewire");
    };
    check_aim(map, at, rules.hack_range)?;
    match map.saved.actors.at(at) {
        Some(actor) if can_hack(actor) => Ok(ResolvedAction::Hack(actor.id)),
        Some(actor) if !is_robot(actor) => refuse("only robots can be hacked"),
        Some(actor) if actor.stance == Stance::Disabled => {
            refuse("rewiring is done from the next cell")
        }
        _ => refuse("there is nothing to hack there"),
    }
}

/// The cell of the nearest suitable token that the party sees.
fn nearest_in_sight(map: &MapState, range: i32, suits: impl Fn(&Actor) -> bool) -> Option<Pos> {
    let from = map.saved.party.at;
    map.saved
        .actors
        .near(from, range)
        .filter(|actor| suits(actor) && map.party_sees(actor.at()))
        .map(Actor::at)
        .min_by_key(|at| at.distance_squared(from))
}

fn check_aim(map: &MapState, at: Pos, range: i32) -> Result<(), Refusal> {
    if !map.setup.level.size().contains(at) || !map.party_sees(at) {
        return refuse("that cell is out of sight");
    }
    if at.range(map.saved.party.at) > range {
        return refuse(format!("that is out of range, which is {range}"));
    }
    Ok(())
}
