//! Blows, shots and explosions.

use crate::content::Species;
use std::collections::{BTreeSet, VecDeque};

use super::actor::{Actor, ActorId, Alert};
use super::event::{EventKind, Outcome, Signal};
use super::map::MapState;
use crate::content::{Affix, Behaviour, Machine};
use crate::grid::{Pos, Rect, field_of_view};

/// What the party can attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Actor(ActorId),
    /// By its index among the level's objects.
    Machine(usize),
}

/// Whom a creature can attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Prey {
    Party,
    Actor(ActorId),
}

struct Blast {
    at: Pos,
    radius: i32,
    attack: i32,
    wrecks_walls: bool,
}

impl MapState {
    fn damage(&self, attack: i32, defence: i32) -> i32 {
        (attack - defence).max(self.setup.rules.least_damage)
    }

    /// Takes health from the party, and says how much.
    pub fn wound_party(&mut self, damage: i32, by: &str, source: Pos) -> i32 {
        let damage = if self.setup.options.invulnerable {
            0
        } else {
            damage
        };
        if self.core.ending.is_none() {
            let hp = damage.min(self.core.party.hp);
            self.core.party.hp -= hp;
            self.tell(
                EventKind::Hurt,
                self.core.party.at,
                format!("{by} hurts the party for {damage}."),
            );
            self.events
                .last_mut()
                .into_iter()
                .for_each(|event| event.harm = Some(super::event::Harm { hp, source }));
            if self.core.party.hp == 0 {
                self.end(Outcome::Lost, &format!("The party falls to {by}."));
            }
        }
        damage
    }

    pub(super) fn party_attacks(&mut self, target: Target, attack: i32, verb: &str) {
        let blast = match target {
            Target::Actor(id) => {
                let Some(actor) = self.core.crowd.get(id) else {
                    return;
                };
                let (at, damage) = (actor.at(), self.damage(attack, actor.stats.defence));
                let text = format!("The party {verb} {} for {damage}.", actor.title());
                self.tell(EventKind::Hit, at, text);
                self.wound_actor(id, damage, 1, self.core.party.at)
            }
            Target::Machine(index) => {
                let (machine, damage) = (&self.setup.level.objects[index], self.damage(attack, 0));
                self.tell(
                    EventKind::Hit,
                    machine.at(),
                    format!(
                        "The party {verb} the {} for {damage}.",
                        machine.name.replace('-', " ")
                    ),
                );
                self.wound_machine(index, damage)
            }
        };
        self.set_off(blast);
    }

    /// The front rank of a token strikes, or the whole of it shoots.
    pub(super) fn actor_attacks(&mut self, actor: &Actor, prey: Prey) {
        let rules = self.setup.rules.clone();
        let (at, defence, title) = match prey {
            Prey::Party => (self.core.party.at, self.core.party.defence, String::new()),
            Prey::Actor(id) => match self.core.crowd.get(id) {
                Some(other) => (other.at(), other.stats.defence, other.title()),
                None => return,
            },
        };
        let strikers = if actor.range > 1 {
            actor.members.len()
        } else {
            actor.members.len().min(rules.front(actor.formation))
        };
        let is_mate = |other: &&Actor| {
            other.id != actor.id
                && other.at() != at
                && other.is_awake()
                && other.is_hostile() == actor.is_hostile()
        };
        let company = if actor.behaviour == Behaviour::Pack {
            self.core.crowd.near(at, 1).filter(is_mate).count() as i32
        } else {
            0
        };
        let mut damage =
            self.damage(actor.stats.attack + company * rules.pack_bonus, defence) * strikers as i32;
        let blast = match prey {
            Prey::Party => {
                damage = self.wound_party(damage, &actor.title(), actor.home);
                None
            }
            Prey::Actor(id) => {
                self.show(
                    EventKind::Hit,
                    at,
                    format!("{} hits {title} for {damage}.", actor.title()),
                );
                self.wound_actor(id, damage, 1, actor.at())
            }
        };
        if actor.elite == Some(Affix::Vampiric) {
            let healed = (f64::from(damage) * rules.vampiric_share) as i32;
            self.core.crowd.update(actor.id, |actor| {
                actor.members[0] = (actor.members[0] + healed).min(actor.stats.hp)
            });
        }
        self.set_off(blast);
    }

    /// Wounds the first `members` of a token. A volatile one that dies leaves a blast to set off.
    fn wound_actor(
        &mut self,
        id: ActorId,
        damage: i32,
        members: usize,
        from: Pos,
    ) -> Option<Blast> {
        let mut actor = self.core.crowd.get(id)?.clone();
        let (at, before, hostile) = (actor.at(), actor.members.len(), actor.is_hostile());
        actor
            .members
            .iter_mut()
            .take(members)
            .for_each(|hp| *hp -= damage);
        actor.members.retain(|&hp| hp > 0);
        let fallen = before - actor.members.len();
        self.core.party.kills += if hostile { fallen as i32 } else { 0 };
        if hostile && fallen > 0 {
            // A species that has only grown with the depth is not the equal of one that belongs there.
            let native = self
                .setup
                .library()
                .find::<Species>(&actor.species)
                .map_or(1, |species| species.depth);
            let level = actor
                .level
                .unwrap_or((native + self.setup.level.depth).div_euclid(2));
            self.signals.push(Signal::Felled {
                level,
                count: fallen as i32,
            });
        }
        if actor.members.is_empty() {
            self.core.crowd.remove(id);
            self.show(EventKind::Slain, at, format!("{} is slain.", actor.title()));
            self.signals.push(Signal::Slain {
                home: actor.home,
                at,
                hostile,
            });
            let attack = self.setup.rules.volatile_blast;
            return (actor.elite == Some(Affix::Volatile)).then_some(Blast {
                at,
                radius: 1,
                attack,
                wrecks_walls: false,
            });
        }
        if fallen > 0 {
            self.show(
                EventKind::Slain,
                at,
                format!(
                    "{} squad is down to {}.",
                    actor.title(),
                    actor.members.len()
                ),
            );
        }
        actor.scouted |= actor.in_battle;
        if actor.alert == Alert::Calm {
            actor.rouse(from, self.setup.rules.search_turns);
        }
        self.core.crowd.update(id, |stored| *stored = actor);
        None
    }

    fn wound_machine(&mut self, index: usize, damage: i32) -> Option<Blast> {
        let hp = self.core.floor.machine_hp.get_mut(&index)?;
        *hp -= damage;
        if *hp > 0 {
            return None;
        }
        let setup = self.setup.clone();
        let object = &setup.level.objects[index];
        self.core.floor.machine_hp.remove(&index);
        object
            .cells
            .iter()
            .for_each(|cell| _ = self.core.floor.machine_at.remove(cell));

        self.tell(
            EventKind::Destroyed,
            object.at(),
            format!("The {} is destroyed.", object.name.replace('-', " ")),
        );
        let machine = setup.library().find::<Machine>(&object.name)?;
        self.signals.push(Signal::Wrecked {
            cells: object.cells.clone(),
            function: machine.function,
        });
        let at = Rect::bounding(object.cells.iter().copied())?.centre();
        (machine.blast_radius > 0).then_some(Blast {
            at,
            radius: machine.blast_radius,
            attack: machine.blast,
            wrecks_walls: true,
        })
    }

    pub fn explode(&mut self, at: Pos, radius: i32, attack: i32, wrecks_walls: bool) {
        self.set_off(Some(Blast {
            at,
            radius,
            attack,
            wrecks_walls,
        }));
    }

    /// Runs a blast and all that it sets off. Walls shelter what is behind them, even as they fall.
    fn set_off(&mut self, first: Option<Blast>) {
        let mut waiting: VecDeque<Blast> = first.into_iter().collect();
        while let Some(Blast {
            at,
            radius,
            attack,
            wrecks_walls,
        }) = waiting.pop_front()
        {
            self.tell(EventKind::Explosion, at, "There is an explosion.");
            let mut cells = BTreeSet::new();
            field_of_view(
                at,
                radius,
                |pos| self.blocks_sight(pos),
                |pos| _ = cells.insert(pos),
            );
            let machines: BTreeSet<usize> = cells
                .iter()
                .filter_map(|cell| self.core.floor.machine_at.get(cell).copied())
                .collect();
            for &cell in &cells {
                if let Some(actor) = self.core.crowd.at(cell) {
                    waiting.extend(self.wound_actor(
                        actor.id,
                        self.damage(attack, actor.stats.defence),
                        usize::MAX,
                        at,
                    ));
                }
                if wrecks_walls && self.tile(cell).breakable {
                    self.raze(cell);
                }
            }
            if cells.contains(&self.core.party.at) {
                self.wound_party(
                    self.damage(attack, self.core.party.defence),
                    "the explosion",
                    self.core.party.at,
                );
            }
            waiting.extend(
                machines
                    .into_iter()
                    .filter_map(|index| self.wound_machine(index, attack)),
            );
        }
    }
}
