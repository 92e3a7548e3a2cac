//! What creatures do with their turns.

use super::actor::{Actor, ActorId, Alert};
use super::combat::Prey;
use super::event::{EventKind, Signal};
use super::map::MapState;
use crate::content::{Behaviour, Opening, Stance};
use crate::grid::{Pos, can_step, find_path};
use crate::level::Squad;

/// The energy that one action takes. A creature of speed 100 gains it in a turn.
const ACTION: i32 = 100;
/// How many cells a creature considers when it plans a walk.
const PATIENCE: usize = 4000;
/// How many steps a creature would go out of its way to avoid a token or a shut door.
const DETOUR: i32 = 4;

impl MapState {
    /// Lets an actor gain a turn's energy and spend it.
    pub fn give_turn(&mut self, id: ActorId) {
        let Some(actor) = self.core.crowd.get(id) else {
            return;
        };
        if actor.ready_at > self.core.turn || self.core.floor.sealed.get(actor.at()) {
            return;
        }
        let energy = actor.energy
            + actor.stats.speed.max(if self.setup.senses.crawling {
                ACTION
            } else {
                0
            });
        if actor.energy != energy % ACTION {
            self.core
                .crowd
                .update(id, |actor| actor.energy = energy % ACTION);
        }
        for _ in 0..energy / ACTION {
            self.look();
            match self
                .core
                .crowd
                .get(id)
                .cloned()
                .filter(|_| self.core.ending.is_none())
            {
                Some(actor) if actor.is_ally() => self.assist(&actor),
                Some(actor) if actor.is_hostile() => self.menace(actor),
                Some(actor) if actor.stance == Stance::Wandering => self.wander(&actor),
                _ => {}
            }
        }
    }

    /// Whether an actor takes its turns in a battle's rounds.
    pub fn fights_in_battle(&self, id: ActorId) -> bool {
        self.core
            .crowd
            .get(id)
            .is_some_and(|actor| actor.in_battle || actor.is_ally())
    }

    fn menace(&mut self, actor: Actor) {
        if !actor.is_awake() {
            if actor.stance == Stance::Asleep
                && self.sees_party(&actor)
                && self.core.rng.chance(self.setup.rules.wake_chance)
            {
                self.core
                    .crowd
                    .update(actor.id, |actor| actor.stance = Stance::Wandering);
                self.show(
                    EventKind::Noticed,
                    actor.at(),
                    format!("{} wakes.", actor.title()),
                );
            }
            return;
        }
        let actor = self.take_stock(actor);
        match actor.alert {
            Alert::Hunting(party) => self.hunt(&actor, party),
            _ if self.attack_ally_beside(&actor) => {}
            Alert::Searching { at, .. } if actor.at() != at => self.approach(&actor, at),
            Alert::Searching { .. } => self.wander(&actor),
            Alert::Calm if actor.stance == Stance::Patrolling && !actor.route.is_empty() => {
                self.patrol(&actor)
            }
            Alert::Calm if matches!(actor.stance, Stance::Guarding | Stance::Ambushing) => {
                self.travel(&actor, actor.home)
            }
            Alert::Calm => self.wander(&actor),
        }
    }

    /// Updates what a hostile knows of the party.
    fn take_stock(&mut self, mut actor: Actor) -> Actor {
        let (party, rules) = (self.core.party.at, self.setup.rules.clone());
        let hears = || {
            let steps = rules.ambush_steps * if actor.alert == Alert::Calm { 1 } else { 2 };
            let path = || {
                find_path(actor.at(), party, (steps * steps * 4) as usize, |pos| {
                    self.hostile_can_stand(pos).then_some(1)
                })
            };
            actor.at().range(party) <= steps
                && path().iter().take(steps as usize).any(|&pos| pos == party)
        };
        let knows = self.sees_party(&actor)
            || actor.stance == Stance::Hunting
            || actor.in_battle
            || (actor.stance == Stance::Ambushing && hears());
        if knows && !matches!(actor.alert, Alert::Hunting(_)) && actor.stance != Stance::Hunting {
            self.show(
                EventKind::Noticed,
                actor.at(),
                format!("{} notices the party.", actor.title()),
            );
            let is_called = |other: &&mut Actor| {
                other.species == actor.species && other.at().range(actor.at()) <= rules.pack_call
            };
            if actor.behaviour == Behaviour::Pack {
                self.core
                    .crowd
                    .iter_mut()
                    .filter(is_called)
                    .for_each(|other| other.rouse(party, rules.search_turns));
            }
        }
        actor.alert = match actor.alert {
            _ if knows => Alert::Hunting(party),
            Alert::Hunting(at) if !self.setup.senses.crawling => Alert::Searching {
                at,
                turns: rules.search_turns,
            },
            Alert::Searching { at, turns } if turns > 1 => Alert::Searching {
                at,
                turns: turns - 1,
            },
            _ => Alert::Calm,
        };
        if actor.behaviour == Behaviour::Coward {
            let is_safe =
                actor.fleeing && (!knows || actor.at().range(party) >= rules.coward_distance);
            actor.members[0] = (actor.members[0] + if is_safe { rules.coward_healing } else { 0 })
                .min(actor.stats.hp);
            actor.fleeing =
                f64::from(actor.members[0]) <= f64::from(actor.stats.hp) * rules.coward_share;
        }
        self.core
            .crowd
            .update(actor.id, |stored| *stored = actor.clone());
        actor
    }

    fn hunt(&mut self, actor: &Actor, party: Pos) {
        let (distance, sees, rules) = (
            actor.at().range(party),
            self.sees_party(actor),
            self.setup.rules.clone(),
        );
        let adjacent = self.can_touch(actor.at(), party);
        // A cornered coward fights.
        if actor.fleeing && (distance >= rules.coward_distance || self.back_away(actor, party)) {
            return;
        }
        if adjacent && self.setup.senses.crawling && !actor.in_battle {
            return self.signals.push(Signal::Met(actor.id));
        }
        if actor.trick_at <= self.core.turn && sees && self.try_trick(actor, party) {
            return;
        }
        let has_calls = matches!(actor.behaviour, Behaviour::Summoner(_))
            && actor.summoned < rules.summon_limit;
        if adjacent || (sees && distance > 1 && distance <= actor.range) {
            self.actor_attacks(actor, Prey::Party);
        } else if !(has_calls && sees || self.attack_ally_beside(actor)) {
            self.approach(
                actor,
                if actor.behaviour == Behaviour::Pack {
                    self.flank(actor, party)
                } else {
                    party
                },
            );
        }
    }

    /// Summons or backs away, if that is this creature's way and it can.
    fn try_trick(&mut self, actor: &Actor, party: Pos) -> bool {
        let (rules, turn) = (self.setup.rules.clone(), self.core.turn);
        match &actor.behaviour {
            Behaviour::Summoner(species) if actor.summoned < rules.summon_limit => {
                self.core.crowd.update(actor.id, |actor| {
                    (actor.summoned, actor.trick_at) =
                        (actor.summoned + 1, turn + rules.summon_turns as u32)
                });
                let stance = if actor.stance == Stance::Hunting {
                    Stance::Hunting
                } else {
                    Stance::Wandering
                };
                let depth = if actor.level.is_some() {
                    Squad::UNGROWN
                } else {
                    self.setup.level.depth
                };
                let help = Squad {
                    template: actor.template.clone(),
                    ..Squad::lone(stance)
                };
                if let Some(at) = self.summon(species.name(), actor.at(), &help, depth) {
                    self.show(
                        EventKind::Summoned,
                        at,
                        format!(
                            "{} brings in help: {}.",
                            actor.title(),
                            species.name().replace('-', " ")
                        ),
                    );
                }
                true
            }
            Behaviour::Archer | Behaviour::Summoner(_)
                if actor.at().range(party) == 1 && !actor.in_battle =>
            {
                self.core.crowd.update(actor.id, |actor| {
                    actor.trick_at = turn + rules.retreat_turns as u32
                });
                self.back_away(actor, party)
            }
            _ => false,
        }
    }

    /// The free side of the prey that is farthest from the hunters already on it.
    fn flank(&self, actor: &Actor, prey: Pos) -> Pos {
        let mates: Vec<Pos> = self
            .core
            .crowd
            .near(prey, 1)
            .filter(|other| other.is_hostile())
            .map(Actor::at)
            .collect();
        let sides = prey.around().into_iter().filter(|&side| {
            !mates.is_empty() && self.can_stand(actor, side) && !self.is_occupied(side)
        });
        sides
            .max_by_key(|side| {
                (
                    mates.iter().map(|mate| mate.range(*side)).min(),
                    -side.distance_squared(actor.at()),
                )
            })
            .unwrap_or(prey)
    }

    fn attack_ally_beside(&mut self, actor: &Actor) -> bool {
        let ally = self
            .core
            .crowd
            .near(actor.at(), 1)
            .find(|other| other.is_ally() && self.can_touch(actor.at(), other.at()));
        ally.map(|ally| ally.id)
            .inspect(|&id| self.actor_attacks(actor, Prey::Actor(id)))
            .is_some()
    }

    fn assist(&mut self, ally: &Actor) {
        let (party, leash) = (self.core.party.at, self.setup.rules.ally_leash);
        let is_foe =
            |other: &&Actor| other.is_hostile() && other.is_awake() && self.party_sees(other.at());
        let foe = self
            .core
            .crowd
            .near(party, leash)
            .filter(is_foe)
            .min_by_key(|foe| foe.at().distance_squared(ally.at()));
        let can_shoot = |at: Pos| {
            (2..=ally.range).contains(&at.range(ally.at())) && self.has_line(ally.at(), at)
        };
        match foe.map(|foe| (foe.id, foe.at())) {
            Some((id, at)) if self.can_touch(ally.at(), at) || can_shoot(at) => {
                self.actor_attacks(ally, Prey::Actor(id))
            }
            Some((_, at)) => self.approach(ally, at),
            None if ally.at().range(party) > 1 => self.approach(ally, party),
            None => {}
        }
    }

    fn can_stand(&self, actor: &Actor, pos: Pos) -> bool {
        !self.core.floor.sealed.get(pos)
            && if actor.is_hostile() {
                self.hostile_can_stand(pos)
            } else {
                self.party_can_stand(pos)
            }
    }

    /// The cells that an actor could step to now without opening anything.
    fn easy_steps(&self, actor: &Actor) -> Vec<Pos> {
        let is_easy = |&to: &Pos| {
            can_step(actor.at(), to, |pos| self.can_stand(actor, pos))
                && !self.is_occupied(to)
                && !self.is_shut(to)
        };
        actor.at().around().into_iter().filter(is_easy).collect()
    }

    fn wander(&mut self, actor: &Actor) {
        let steps = self.easy_steps(actor);
        if let Some(&to) = self.core.rng.pick(&steps) {
            self.step_to(actor, to);
        }
    }

    fn back_away(&mut self, actor: &Actor, from: Pos) -> bool {
        let farther = self
            .easy_steps(actor)
            .into_iter()
            .filter(|to| to.range(from) > actor.at().range(from));
        farther
            .max_by_key(|to| to.distance_squared(from))
            .inspect(|&to| self.step_to(actor, to))
            .is_some()
    }

    /// The walk that an actor would take. Phase walls cost a hostile no more than floor.
    pub fn plan_walk(&self, actor: &Actor, goal: Pos) -> Vec<Pos> {
        find_path(actor.at(), goal, PATIENCE, |pos| {
            let is_awkward = || {
                (pos != goal && self.is_occupied(pos))
                    || (self.tile(pos).opening == Opening::Door && self.is_shut(pos))
            };
            (self.can_stand(actor, pos) || pos == goal)
                .then(|| 1 + DETOUR * i32::from(is_awkward()))
        })
    }

    /// One step towards something that may move.
    fn approach(&mut self, actor: &Actor, goal: Pos) {
        if let Some(&next) = self.plan_walk(actor, goal).first() {
            self.step_to(actor, next);
        }
    }

    /// One step towards a fixed place, along a walk that is planned only once.
    fn travel(&mut self, actor: &Actor, goal: Pos) {
        let is_good = actor.path.first() == Some(&goal)
            && actor
                .path
                .last()
                .is_some_and(|&next| !self.is_occupied(next));
        let mut path = if is_good {
            actor.path.clone()
        } else {
            self.plan_walk(actor, goal).into_iter().rev().collect()
        };
        if let Some(next) = path
            .pop()
            .filter(|&next| next != goal || !self.is_occupied(goal))
        {
            self.step_to(actor, next);
            self.core.crowd.update(actor.id, |actor| {
                actor.path = if actor.at() == next { path } else { Vec::new() }
            });
        }
    }

    fn patrol(&mut self, actor: &Actor) {
        let stop = actor.route[0];
        let has_arrived =
            actor.at() == stop || (actor.at().range(stop) == 1 && self.is_occupied(stop));
        if has_arrived {
            self.core
                .crowd
                .update(actor.id, |actor| actor.route.rotate_left(1));
        }
        self.travel(
            actor,
            actor.route[usize::from(has_arrived) % actor.route.len()],
        );
    }

    /// Steps to a neighbouring cell, shoving past a token that has no business of its own there.
    fn step_to(&mut self, actor: &Actor, to: Pos) {
        let gives_way = |other: &Actor| {
            let is_friend = other.is_hostile() == actor.is_hostile()
                && other.alert == Alert::Calm
                && !other.is_ally();
            (is_friend
                || !other.stance.can_threaten() && !other.is_ally()
                || other.behaviour == Behaviour::Vendor)
                && self.can_stand(other, actor.at())
        };
        if to != self.core.party.at
            && self.can_stand(actor, to)
            && self.core.crowd.at(to).is_none_or(gives_way)
        {
            self.core.crowd.shift(actor.id, to);
            self.core.crowd.update(actor.id, |actor| actor.path.clear());
            self.open_ways_around(to);
        }
    }
}
