//! Doing the party's actions that every map has.

use super::actor::{ActorId, Alert};
use super::combat::{self, Blast, Weapon};
use super::event::detail::{Cause, Detail, Who};
use super::event::{Creature, Hack, Happening, Scouting, Trade};
use super::map::MapState;
use super::resolve::ResolvedAction;
use super::signal::Signal;
use super::{barriers, doors, features};
use crate::content::{Behaviour, Stance};
use crate::grid::Pos;
use crate::level::ObjectKind;

/// `hacking_bonus` is what the map's rules add to the chance of a hack.
pub fn perform(map: &mut MapState, action: ResolvedAction, hacking_bonus: f64) {
    match action {
        ResolvedAction::Move { to, .. } => move_party(map, to),
        ResolvedAction::Strike(target) => combat::party_attacks(map, target, Weapon::Melee),
        ResolvedAction::Shoot(target) => combat::party_attacks(map, target, Weapon::Ranged),
        ResolvedAction::Throw(at) => throw(map, at),
        ResolvedAction::BuyCure => buy_cure(map),
        ResolvedAction::Scan => scan(map),
        ResolvedAction::Hack(robot) => hack(map, robot, hacking_bonus),
        // These belong to a rule set, or to the journey.
        ResolvedAction::Clear
        | ResolvedAction::Scout
        | ResolvedAction::Rest
        | ResolvedAction::Dig(_)
        | ResolvedAction::Strip(_)
        | ResolvedAction::Travel(_) => {}
    }
}

/// Moves the party, changing places with any token there, and meets what lies on the cell.
pub fn move_party(map: &mut MapState, to: Pos) {
    let from = std::mem::replace(&mut map.saved.party.at, to);
    map.stage(
        to,
        Detail::Stepped {
            who: Who::Party,
            from,
        },
    );
    if let Some(other) = map.saved.actors.at(to) {
        let id = other.id;
        if other.behaviour == Behaviour::Vendor {
            let trade = Trade::VendorSteppedAside {
                vendor: other.into(),
                cure_price: map.setup.rules.cure_price,
            };
            map.report(to, Happening::Trade(trade));
        }
        map.shift_actor(id, from);
    }
    barriers::pass(map, to);
    doors::open_around(map, to);
    map.update_sight();
    map.signals.push(Signal::Entered(to));
    if map.setup.level.exits.contains(&to) && !map.awaits_spawn(to) {
        map.signals.push(Signal::AtExit(to));
    }
    features::step_on(map, to);
}

fn throw(map: &mut MapState, at: Pos) {
    map.saved.party.explosives -= 1;
    let kit = &map.setup.kit;
    let blast = Blast {
        at,
        from: map.saved.party.at,
        radius: kit.blast_radius,
        attack: kit.blast,
        wrecks_walls: true,
    };
    combat::explode(map, blast);
}

fn buy_cure(map: &mut MapState) {
    let price = map.setup.rules.cure_price;
    map.saved.party.gold -= price;
    let healed = map.heal_party(map.setup.rules.cure_hp, Cause::Told);
    map.report_here(Happening::Trade(Trade::Cured { price, healed }));
}

fn scan(map: &mut MapState) {
    let range = map.setup.kit.scanner;
    let saved = &mut map.saved;
    saved
        .memory
        .learn_around(&saved.floor, saved.party.at, range);
    let crawl = &map.setup.blueprint.preset.crawl;
    if crawl.as_ref().is_some_and(|crawl| crawl.fogs_scanner) {
        return map.report_here(Happening::Scouted(Scouting::Mapped));
    }
    let traps = features::reveal(saved, range, |kind| kind == ObjectKind::Trap);
    map.report_here(Happening::Scouted(Scouting::Scanned { traps }));
}

fn hack(map: &mut MapState, id: ActorId, bonus: f64) {
    let saved = &mut map.saved;
    let Some(robot) = saved.actors.get_mut(id) else {
        return;
    };
    let creature = Creature::from(&*robot);
    let at = robot.at();
    let is_rewiring = robot.stance == Stance::Disabled;
    let chance = map.setup.kit.hacking + bonus + saved.party.hacking_bonus();
    let result = if is_rewiring || saved.rng.chance(chance) {
        robot.stance = Stance::Allied;
        robot.alert = Alert::Calm;
        robot.fleeing = false;
        if is_rewiring {
            Hack::Rewired(creature)
        } else {
            Hack::Hacked(creature)
        }
    } else {
        robot.rouse(saved.party.at, map.setup.rules.search_turns);
        Hack::Resisted(creature)
    };
    map.report(at, Happening::Hack(result));
}
