//! Blows, shots and explosions.

use std::collections::{BTreeSet, VecDeque};

use super::actor::{Actor, ActorId, Alert};
use super::doors;
use super::event::detail::Detail;
use super::event::{Damage, EndCause, Happening, MachineRef, Participant};
use super::map::MapState;
use super::signal::Signal;
use crate::content::{Affix, Behaviour, Machine, Rules, Species};
use crate::grid::{Pos, Rect, field_of_view};

/// What the party can attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Actor(ActorId),
    /// By its index among the level's objects.
    Machine(usize),
}

/// Whom a creature can attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prey {
    Party,
    Actor(ActorId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weapon {
    Melee,
    Ranged,
}

#[derive(Clone, Copy)]
pub struct Blast {
    pub at: Pos,
    /// Where it was thrown from, or else its centre.
    pub from: Pos,
    pub radius: i32,
    pub attack: i32,
    pub wrecks_walls: bool,
}

/// Which members of a squad take a wound.
#[derive(Clone, Copy)]
enum Victims {
    Front,
    All,
}

fn damage(rules: &Rules, attack: i32, defence: i32) -> i32 {
    (attack - defence).max(rules.least_damage)
}

/// Takes health from the party, and gives the damage that was dealt.
pub fn wound_party(map: &mut MapState, amount: i32, source: Participant, from: Pos) -> i32 {
    let amount = if map.setup.options.invulnerable {
        0
    } else {
        amount
    };
    if map.has_ended() {
        return amount;
    }
    let party = &mut map.saved.party;
    let hp_lost = amount.min(party.hp);
    party.hp -= hp_lost;
    let is_shot = matches!(source, Participant::Creature(_)) && from.range(party.at) > 1;
    let damage = Damage {
        source: source.clone(),
        from,
        target: Participant::Party,
        is_shot,
        amount,
        hp_lost,
    };
    map.report_here(Happening::Damage(damage.into()));
    if map.saved.party.hp == 0 {
        map.end(EndCause::Killed(source));
    }
    amount
}

pub fn party_attacks(map: &mut MapState, target: Target, weapon: Weapon) {
    let from = map.saved.party.at;
    let attack = map.saved.party.attack_bonus
        + match weapon {
            Weapon::Melee => map.setup.kit.attack,
            Weapon::Ranged => map.setup.kit.shot,
        };
    let hit = |target: Participant, amount: i32, hp: i32| {
        let damage = Damage {
            source: Participant::Party,
            from,
            target,
            is_shot: weapon == Weapon::Ranged,
            amount,
            hp_lost: amount.min(hp),
        };
        Happening::Damage(damage.into())
    };

    let blast = match target {
        Target::Actor(id) => {
            let Some(actor) = map.saved.actors.get(id) else {
                return;
            };
            let amount = damage(&map.setup.rules, attack, actor.stats.defence);
            map.report(
                actor.at(),
                hit(
                    Participant::Creature(actor.into()),
                    amount,
                    actor.members[0],
                ),
            );
            wound_actor(map, id, amount, Victims::Front, from)
        }
        Target::Machine(index) => {
            let Some(&hp) = map.saved.floor.machine_hp.get(&index) else {
                return;
            };
            let object = &map.setup.level.objects[index];
            let machine = MachineRef {
                index,
                name: object.name.clone(),
            };
            let amount = damage(&map.setup.rules, attack, 0);
            map.report(object.at(), hit(Participant::Machine(machine), amount, hp));
            wound_machine(map, index, amount)
        }
    };
    if let Some(blast) = blast {
        explode(map, blast);
    }
}

/// The front rank of a token strikes, or the whole of it shoots.
pub fn actor_attacks(map: &mut MapState, actor: &Actor, prey: Prey) {
    let source = Participant::Creature(actor.into());
    let from = actor.at();
    let (dealt, blast) = match prey {
        Prey::Party => {
            let amount = squad_damage(map, actor, map.saved.party.at, map.saved.party.defence);
            (wound_party(map, amount, source, from), None)
        }
        Prey::Actor(id) => {
            let Some(other) = map.saved.actors.get(id) else {
                return;
            };
            let amount = squad_damage(map, actor, other.at(), other.stats.defence);
            let damage = Damage {
                source,
                from,
                target: Participant::Creature(other.into()),
                is_shot: from.range(other.at()) > 1,
                amount,
                hp_lost: amount.min(other.members[0]),
            };
            map.report_if_seen(other.at(), Happening::Damage(damage.into()));
            (amount, wound_actor(map, id, amount, Victims::Front, from))
        }
    };
    if actor.elite == Some(Affix::Vampiric)
        && let Some(vampire) = map.saved.actors.get_mut(actor.id)
    {
        let mended = vampire.heal_front((f64::from(dealt) * map.setup.rules.vampiric_share) as i32);
        if mended > 0 {
            map.stage(from, Detail::Mended(mended));
        }
    }
    if let Some(blast) = blast {
        explode(map, blast);
    }
}

/// Hurts every member of a token, whatever its defence, by what lies on its cell.
pub fn scorch(map: &mut MapState, actor: &Actor, amount: i32, source: Participant) {
    let damage = Damage {
        source,
        from: actor.at(),
        target: Participant::Creature(actor.into()),
        is_shot: false,
        amount,
        hp_lost: amount.min(actor.members[0]),
    };
    map.report_if_seen(actor.at(), Happening::Damage(damage.into()));
    if let Some(blast) = wound_actor(map, actor.id, amount, Victims::All, actor.at()) {
        explode(map, blast);
    }
}

/// What all of a token's strikers deal to a target on a cell.
fn squad_damage(map: &MapState, actor: &Actor, target: Pos, defence: i32) -> i32 {
    let rules = &map.setup.rules;
    let mut strikers = actor.members.len();
    if actor.range <= 1 {
        strikers = strikers.min(rules.front(actor.formation));
    }
    let mut attack = actor.stats.attack;
    if actor.behaviour == Behaviour::Pack {
        let is_mate = |other: &&Actor| {
            other.id != actor.id
                && other.at() != target
                && other.is_awake()
                && other.is_hostile() == actor.is_hostile()
        };
        attack +=
            map.saved.actors.near(target, 1).filter(is_mate).count() as i32 * rules.pack_bonus;
    }
    damage(rules, attack, defence).saturating_mul(strikers as i32)
}

/// A volatile token that dies leaves a blast to set off.
fn wound_actor(
    map: &mut MapState,
    id: ActorId,
    amount: i32,
    victims: Victims,
    from: Pos,
) -> Option<Blast> {
    let mut actor = map.saved.actors.get(id)?.clone();
    let at = actor.at();
    let hostile = actor.is_hostile();
    let before = actor.members.len();
    let wounded = match victims {
        Victims::Front => 1,
        Victims::All => before,
    };
    for hp in &mut actor.members[..wounded] {
        *hp -= amount;
    }
    actor.members.retain(|&hp| hp > 0);

    let left = actor.members.len();
    if left < before {
        if hostile {
            count_kills(map, &actor, (before - left) as i32);
        }
        map.report_if_seen(
            at,
            Happening::Slain {
                victim: (&actor).into(),
                from,
                left,
            },
        );
    }
    if left == 0 {
        map.saved.actors.remove(id);
        map.signals.push(Signal::Slain {
            home: actor.home,
            at,
            hostile,
        });
        if hostile {
            let (victim, level) = ((&actor).into(), actor.level);
            map.signals.push(Signal::Fell { victim, level });
        }
        let blast = Blast {
            at,
            from: at,
            radius: 1,
            attack: map.setup.rules.volatile_blast,
            wrecks_walls: false,
        };
        return (actor.elite == Some(Affix::Volatile)).then_some(blast);
    }

    actor.scouted |= actor.in_battle;
    if actor.alert == Alert::Calm {
        actor.rouse(from, map.setup.rules.search_turns);
    }
    map.saved.actors.update(id, |stored| *stored = actor);
    None
}

fn count_kills(map: &mut MapState, victim: &Actor, count: i32) {
    map.saved.party.kills += count;
    // A species that has only grown with the depth is not the equal of one that belongs there.
    let species = map.setup.library().find::<Species>(&victim.species);
    let native_depth = species.map_or(1, |species| species.depth);
    let level = victim
        .level
        .unwrap_or((native_depth + map.setup.level.depth).div_euclid(2));
    map.signals.push(Signal::Killed { level, count });
}

/// A machine that is destroyed may leave a blast to set off.
fn wound_machine(map: &mut MapState, index: usize, amount: i32) -> Option<Blast> {
    let hp = map.saved.floor.machine_hp.get_mut(&index)?;
    *hp -= amount;
    if *hp > 0 {
        return None;
    }
    let setup = map.setup.clone();
    let object = &setup.level.objects[index];
    map.saved.floor.remove_machine(index, &object.cells);
    map.report(
        object.at(),
        Happening::Destroyed(MachineRef {
            index,
            name: object.name.clone(),
        }),
    );

    let machine = setup.library().find::<Machine>(&object.name)?;
    map.signals.push(Signal::Wrecked {
        cells: object.cells.clone(),
        function: machine.function,
    });
    let at = Rect::bounding(object.cells.iter().copied())?.centre();
    let blast = Blast {
        at,
        from: at,
        radius: machine.blast_radius,
        attack: machine.blast,
        wrecks_walls: true,
    };
    (blast.radius > 0).then_some(blast)
}

/// Runs a blast and all that it sets off. Walls shelter what is behind them, even as they fall.
pub fn explode(map: &mut MapState, first: Blast) {
    let rules = map.setup.rules.clone();
    let mut waiting = VecDeque::from([first]);
    while let Some(Blast {
        at,
        from,
        radius,
        attack,
        wrecks_walls,
    }) = waiting.pop_front()
    {
        let terrain = map.terrain();
        let mut cells = BTreeSet::new();
        field_of_view(
            at,
            radius,
            |pos| terrain.blocks_sight(pos),
            |pos| {
                cells.insert(pos);
            },
        );
        let machines: BTreeSet<usize> = cells
            .iter()
            .filter_map(|cell| terrain.floor.machine_at.get(cell).copied())
            .collect();
        map.report(
            at,
            Happening::Explosion {
                from,
                radius,
                cells: cells.iter().copied().collect(),
            },
        );
        let caught = |target: Participant, amount: i32, hp: i32| {
            Detail::Caught(Box::new(Damage {
                source: Participant::Explosion,
                from: at,
                target,
                is_shot: false,
                amount,
                hp_lost: amount.min(hp),
            }))
        };

        for &cell in &cells {
            if let Some(actor) = map.saved.actors.at(cell) {
                let amount = damage(&rules, attack, actor.stats.defence);
                let id = actor.id;
                map.stage(
                    cell,
                    caught(
                        Participant::Creature(actor.into()),
                        amount,
                        actor.members[0],
                    ),
                );
                if let Some(next) = wound_actor(map, id, amount, Victims::All, at) {
                    waiting.push_back(next);
                }
            }
            let terrain = map.terrain();
            if wrecks_walls && terrain.tile(cell).breakable && terrain.barrier(cell).is_none() {
                doors::raze(map, cell);
            }
        }
        if cells.contains(&map.saved.party.at) {
            let amount = damage(&rules, attack, map.saved.party.defence);
            wound_party(map, amount, Participant::Explosion, at);
        }
        for index in machines {
            let object = &map.setup.level.objects[index];
            let machine = MachineRef {
                index,
                name: object.name.clone(),
            };
            let hp = map.saved.floor.machine_hp[&index];
            map.stage(
                object.at(),
                caught(Participant::Machine(machine), attack, hp),
            );
            if let Some(next) = wound_machine(map, index, attack) {
                waiting.push_back(next);
            }
        }
    }
}
