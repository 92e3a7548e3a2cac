//! The state of the map that is being played, and the reports of what happens on it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::actor::{Actor, ActorId, Actors};
use super::event::detail::{Cause, Detail, Meter, MeterChange, Who};
use super::event::{EndCause, Event, Happening, Outcome, Wave};
use super::floor::{Floor, Terrain};
use super::party::PartyState;
use super::setup::Setup;
use super::sight::{Memory, Sight};
use super::signal::Signal;
use super::storage::by_cell;
use super::walking::Obstacles;
use crate::content::{Cue, Response};
use crate::grid::Pos;
#[cfg(feature = "authoring")]
use crate::level::Level;
use crate::level::{Object, ObjectKind, PlacedTrigger};
use crate::random::Rng;
#[cfg(feature = "authoring")]
use crate::reach::{Change, Changes};

/// A feature or a landmark on a cell.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlacedFeature {
    pub kind: ObjectKind,
    pub name: String,
    /// The party has scouted or scanned it.
    pub revealed: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ending {
    pub outcome: Outcome,
    pub cause: String,
}

/// The part of a map's state that is saved. Digests depend on the order and the stored names of its fields.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedMap {
    pub turn: u32,
    pub rng: Rng,
    pub party: PartyState,
    #[serde(rename = "crowd")]
    pub actors: Actors,
    pub floor: Floor,
    pub memory: Memory,
    #[serde(rename = "spots", with = "by_cell")]
    pub features: BTreeMap<Pos, PlacedFeature>,
    /// The indices of the level's triggers that have fired.
    #[serde(rename = "fired")]
    pub fired_triggers: BTreeSet<usize>,
    /// The indices of the level's objects that wait for a trigger.
    #[serde(rename = "held")]
    pub held_objects: BTreeSet<usize>,
    pub security: i32,
    pub ending: Option<Ending>,
    /// How many keys of each name the party holds for this map's locks. None is at zero.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub keys: BTreeMap<String, u32>,
}

impl SavedMap {
    /// What has been done to the level that this is the state of, as reach counts it.
    #[cfg(feature = "authoring")]
    pub fn changes(&self, level: &Level) -> Changes {
        let mut changes: Changes = self.floor.razed.iter().map(Change::Razed).collect();
        changes.extend(self.fired_triggers.iter().copied().map(Change::Fired));
        let machines = (0..level.objects.len()).filter(|&index| level.objects[index].blocks());
        for (machine, object) in machines.enumerate() {
            if !self.floor.machine_hp.contains_key(&object) {
                changes.insert(Change::Wrecked(machine));
            }
        }
        for (index, object) in level.objects.iter().enumerate() {
            let at = object.at();
            let is_locked = self
                .floor
                .barriers
                .get(&at)
                .is_some_and(|barrier| barrier.lock.is_some());
            let is_there = self.features.contains_key(&at) || self.held_objects.contains(&index);
            match object.kind {
                ObjectKind::Key if !is_there => _ = changes.insert(Change::Took(at)),
                ObjectKind::Lock if !is_locked => _ = changes.insert(Change::Unlocked(at)),
                _ => {}
            }
        }
        changes
    }
}

#[derive(Clone, Debug)]
pub struct MapState {
    pub setup: Arc<Setup>,
    pub saved: SavedMap,
    pub sight: Sight,
    /// What the party has noticed of the action in hand.
    pub events: Vec<Event>,
    /// What triggers and rule sets have yet to answer.
    pub signals: Vec<Signal>,
    /// The action in hand is to be acted out, so details and what is out of sight are reported too.
    pub is_staged: bool,
}

impl MapState {
    /// The terrain, its machines and the party. `spawn::populate` adds the rest.
    pub fn unpopulated(setup: Arc<Setup>) -> Self {
        let level = &setup.level;
        let saved = SavedMap {
            turn: 0,
            rng: Rng::new(level.seed ^ setup.options.luck, "play"),
            party: PartyState::new(&setup),
            actors: Actors::default(),
            floor: Floor::new(level, setup.library()),
            memory: Memory::new(level.size()),
            features: BTreeMap::new(),
            fired_triggers: BTreeSet::new(),
            held_objects: BTreeSet::new(),
            security: 0,
            ending: None,
            keys: BTreeMap::new(),
        };
        Self::around(setup, saved)
    }

    pub fn resume(setup: Arc<Setup>, saved: SavedMap) -> Self {
        let mut map = Self::around(setup, saved);
        map.update_sight();
        map
    }

    fn around(setup: Arc<Setup>, saved: SavedMap) -> Self {
        Self {
            setup,
            saved,
            sight: Sight::default(),
            events: Vec::new(),
            signals: Vec::new(),
            is_staged: false,
        }
    }

    #[inline]
    pub fn terrain(&self) -> Terrain<'_> {
        Terrain {
            level: &self.setup.level,
            floor: &self.saved.floor,
        }
    }

    #[inline]
    pub fn obstacles(&self) -> Obstacles<'_> {
        Obstacles {
            terrain: self.terrain(),
            actors: &self.saved.actors,
            party: self.saved.party.at,
        }
    }

    /// Brings sight and memory up to date.
    pub fn update_sight(&mut self) {
        let at = self.saved.party.at;
        if self.sight.is_current(at) {
            return;
        }
        let terrain = Terrain {
            level: &self.setup.level,
            floor: &self.saved.floor,
        };
        self.sight = Sight::new(terrain, at, self.setup.senses.longest);
        for pos in at.within(self.setup.senses.party) {
            if self.sight.reaches(pos) {
                self.saved.memory.see(terrain, pos);
            }
        }
    }

    #[inline]
    pub fn party_sees(&self, pos: Pos) -> bool {
        self.sight.reaches(pos) && pos.range(self.saved.party.at) <= self.setup.senses.party
    }

    pub fn sees_party(&self, actor: &Actor) -> bool {
        self.sight.reaches(actor.at()) && actor.at().range(self.saved.party.at) <= actor.sight
    }

    /// Whether an exit or a portal on a cell has yet to be spawned.
    ///
    /// In peace nobody is there to be killed, so a way that waits for a death waits for nothing.
    pub fn awaits_spawn(&self, at: Pos) -> bool {
        let level = &self.setup.level;
        let is_held_portal =
            |&index: &usize| level.objects[index].kind.is_way() && level.objects[index].at() == at;
        let is_held =
            level.held_exits.contains(&at) || self.saved.held_objects.iter().any(is_held_portal);
        let has_spawned_it = |(index, trigger): (usize, &PlacedTrigger)| {
            trigger.effect == Response::Spawn
                && trigger.targets.contains(&at)
                && (self.saved.fired_triggers.contains(&index)
                    || self.is_left_out_in_peace(trigger))
        };
        is_held && !level.triggers.iter().enumerate().any(has_spawned_it)
    }

    /// Whether a trigger waits for the death of a creature that a peaceful game does not have.
    fn is_left_out_in_peace(&self, trigger: &PlacedTrigger) -> bool {
        let is_its_victim =
            |object: &Object| object.squad.is_some() && trigger.cells.contains(&object.at());
        self.setup.options.peaceful
            && trigger.on == Cue::Destroyed
            && self.setup.level.objects.iter().any(is_its_victim)
    }

    /// Whether the turn in hand is the last of a period of so many.
    pub fn ends_period(&self, turns: i32) -> bool {
        (self.saved.turn + 1).is_multiple_of(turns as u32)
    }

    /// Tells the party of something that happens at a cell.
    pub fn report(&mut self, at: Pos, happening: Happening) {
        self.events.push(Event {
            at,
            happening,
            is_noticed: true,
        });
    }

    /// Tells the party of something that happens where it stands.
    pub fn report_here(&mut self, happening: Happening) {
        self.report(self.saved.party.at, happening);
    }

    /// Tells the party of something only if it sees the cell.
    pub fn report_if_seen(&mut self, at: Pos, happening: Happening) {
        let is_noticed = self.party_sees(at);
        if is_noticed || self.is_staged {
            self.events.push(Event {
                at,
                happening,
                is_noticed,
            });
        }
    }

    /// Reports a detail, if the game is staged.
    #[inline]
    pub fn stage(&mut self, at: Pos, detail: Detail) {
        if self.is_staged {
            self.report_if_seen(at, Happening::Detail(detail));
        }
    }

    /// Reports that one of the party's figures has changed, if it has and the game is staged.
    #[inline]
    pub fn stage_change(&mut self, meter: Meter, by: i32, cause: Cause) {
        if self.is_staged && by != 0 {
            let change = MeterChange { meter, by, cause };
            self.report_here(Happening::Detail(Detail::Meter(change)));
        }
    }

    /// Moves an actor. Whoever stood there takes its place.
    pub fn shift_actor(&mut self, id: ActorId, to: Pos) {
        if self.is_staged
            && let Some(from) = self.saved.actors.get(id).map(Actor::at)
        {
            let step = |id, from| Detail::Stepped {
                who: Who::Actor(id),
                from,
            };
            self.stage(to, step(id, from));
            if let Some(other) = self.saved.actors.at(to) {
                self.stage(from, step(other.id, to));
            }
        }
        self.saved.actors.shift(id, to);
    }

    /// Heals the party and says by how much.
    pub fn heal_party(&mut self, amount: i32, cause: Cause) -> i32 {
        let party = &mut self.saved.party;
        let healed = amount.min(party.max_hp - party.hp);
        party.hp += healed;
        self.stage_change(Meter::Health, healed, cause);
        healed
    }

    /// Security never falls below zero.
    pub fn change_security(&mut self, by: i32, cause: Cause) {
        let by = by.max(-self.saved.security);
        self.saved.security += by;
        self.stage_change(Meter::Security, by, cause);
    }

    pub fn has_ended(&self) -> bool {
        self.saved.ending.is_some()
    }

    /// Ends the run, unless it has ended already.
    pub fn end(&mut self, cause: EndCause) {
        if !self.has_ended() {
            self.saved.ending = Some(Ending {
                outcome: cause.outcome(),
                cause: cause.to_string(),
            });
            self.report_here(Happening::Ended(cause));
        }
    }

    /// Leaves the map, which sheds a share of security. A map that is played alone is then won.
    pub fn leave(&mut self, relief: f64, cause: EndCause) {
        if self.setup.in_journey {
            self.signals.push(Signal::Left {
                at: self.saved.party.at,
                relief,
            });
        } else {
            self.shed_security(relief);
            self.end(cause);
        }
    }

    /// Takes a share off security, as the party leaves.
    pub fn shed_security(&mut self, relief: f64) {
        let shed = (f64::from(self.saved.security) * relief) as i32;
        self.change_security(-shed, Cause::Leaving);
    }

    /// The last wave has fallen, which wins a map that is played alone.
    pub fn outlast(&mut self, cause: EndCause) {
        if self.setup.in_journey {
            self.report_here(Happening::Wave(Wave::Outlasted(cause)));
            self.signals.push(Signal::Outlasted);
        } else {
            self.end(cause);
        }
    }
}
