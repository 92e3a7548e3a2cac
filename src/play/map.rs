//! What every map has in play: the party, the other tokens, the features, and the clock.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Setup;
use super::actor::{Actor, Crowd};
use super::event::{Event, EventKind, Outcome, Signal};
use super::floor::Floor;
use super::sight::{Memory, Sight};
use crate::content::{Species, Stance};
use crate::grid::{Pos, can_step};
use crate::level::{Object, ObjectKind, Squad};
use crate::random::Rng;

/// Stores a map whose keys are cells as a list of pairs, since JSON's keys are strings.
pub(super) mod by_cell {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::grid::Pos;

    pub fn serialize<S: Serializer, T: Serialize>(
        map: &BTreeMap<Pos, T>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.collect_seq(map)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
        from: D,
    ) -> Result<BTreeMap<Pos, T>, D::Error> {
        Ok(Vec::deserialize(from)?.into_iter().collect())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PartyState {
    pub at: Pos,
    pub hp: i32,
    pub max_hp: i32,
    /// Added to blows and shots alike.
    pub attack_bonus: i32,
    pub defence: i32,
    pub explosives: i32,
    pub gold: i32,
    pub kills: i32,
    /// The turns of stasis that are left.
    pub held: i32,
    // What only journeys use is left out when unused, so that a lone map's digests do not depend on it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rubies: i32,
    /// What is left of the last map's relay bonus to hacking.
    #[serde(default, skip_serializing_if = "is_default")]
    pub relay_bonus: f64,
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A feature or a portal on a cell.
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

/// The part of a world that is saved.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Core {
    pub turn: u32,
    pub rng: Rng,
    pub party: PartyState,
    pub crowd: Crowd,
    pub floor: Floor,
    pub memory: Memory,
    #[serde(with = "by_cell")]
    pub spots: BTreeMap<Pos, PlacedFeature>,
    /// The indices of the level's triggers that have fired.
    pub fired: BTreeSet<usize>,
    /// The indices of the level's objects that wait for a trigger.
    pub held: BTreeSet<usize>,
    pub security: i32,
    pub ending: Option<Ending>,
}

#[derive(Clone, Debug)]
pub struct MapState {
    pub setup: Arc<Setup>,
    pub core: Core,
    pub(super) sight: Sight,
    pub events: Vec<Event>,
    pub(super) signals: Vec<Signal>,
}

impl MapState {
    pub fn new(setup: Arc<Setup>) -> Self {
        let (level, kit) = (&setup.level, &setup.kit);
        let party = PartyState {
            at: setup.options.start.unwrap_or(level.start),
            hp: (kit.hp - i32::from(setup.options.wounds)).max(1),
            max_hp: kit.hp,
            attack_bonus: 0,
            defence: kit.defence,
            explosives: kit.explosives,
            gold: 0,
            kills: 0,
            held: 0,
            rubies: 0,
            relay_bonus: 0.0,
        };
        let core = Core {
            turn: 0,
            rng: Rng::new(level.seed ^ setup.options.luck, "play"),
            party,
            crowd: Crowd::default(),
            floor: Floor::new(&setup),
            memory: Memory::new(level.size()),
            spots: BTreeMap::new(),
            fired: BTreeSet::new(),
            held: (0..level.objects.len())
                .filter(|&index| level.objects[index].held)
                .collect(),
            security: 0,
            ending: None,
        };
        let mut map = Self {
            setup: setup.clone(),
            core,
            sight: Sight::default(),
            events: Vec::new(),
            signals: Vec::new(),
        };
        level
            .objects
            .iter()
            .filter(|object| !object.held)
            .for_each(|object| map.bring_in(object));
        for ally in kit.allies.iter().filter(|_| !setup.in_journey) {
            map.spawn(
                ally.name(),
                map.core.party.at,
                &Squad::lone(Stance::Allied),
                level.depth,
            );
        }
        map.open_ways_around(map.core.party.at);
        map.signals.clear();
        map
    }

    pub fn resume(setup: Arc<Setup>, core: Core) -> Self {
        let mut map = Self {
            setup,
            core,
            sight: Sight::default(),
            events: Vec::new(),
            signals: Vec::new(),
        };
        map.look();
        map
    }

    /// Puts one of the level's creatures or features into play.
    pub fn bring_in(&mut self, object: &Object) {
        let is_unwanted = self.setup.options.peaceful
            && matches!(object.kind, ObjectKind::Trap | ObjectKind::Event)
            && object.keys.is_empty();
        match &object.squad {
            Some(squad) if let Some(level) = object.level => {
                _ = self.deploy(&object.name, object.at(), squad, level)
            }
            Some(squad) => _ = self.spawn(&object.name, object.at(), squad, self.setup.level.depth),
            None if object.blocks() || is_unwanted => {}
            None => {
                _ = self.core.spots.insert(
                    object.at(),
                    PlacedFeature {
                        kind: object.kind,
                        name: object.name.clone(),
                        revealed: false,
                    },
                )
            }
        }
    }

    /// Adds a token on the free cell nearest to `near`, and says where. In peace, no hostile comes.
    pub fn spawn(&mut self, species: &str, near: Pos, squad: &Squad, depth: i32) -> Option<Pos> {
        let threatens = self
            .setup
            .library()
            .find::<Species>(species)?
            .threatens(squad.stance);
        let at = self
            .free_cell_near(near)
            .filter(|_| !(threatens && self.setup.options.peaceful))?;
        let mut actor = Actor::new(&self.setup, species, at, squad, depth)?;
        actor.home = near;
        self.core.crowd.add(actor);
        Some(at)
    }

    /// Like [`Self::spawn`], for a newcomer who does nothing in the turn that it arrives.
    pub fn summon(&mut self, species: &str, near: Pos, squad: &Squad, depth: i32) -> Option<Pos> {
        let at = self.spawn(species, near, squad, depth)?;
        let (id, next_turn) = (self.core.crowd.at(at)?.id, self.core.turn + 1);
        self.core
            .crowd
            .update(id, |actor| actor.ready_at = next_turn);
        Some(at)
    }

    /// Like [`Self::spawn`], for the creatures of an encounter, whose level is their own and not the map's.
    pub fn deploy(&mut self, species: &str, near: Pos, squad: &Squad, level: i32) -> Option<Pos> {
        let at = self.spawn(species, near, squad, Squad::UNGROWN)?;
        self.core.crowd.update(self.core.crowd.at(at)?.id, |actor| {
            actor.level = Some(level)
        });
        Some(at)
    }

    pub fn is_occupied(&self, pos: Pos) -> bool {
        pos == self.core.party.at || self.core.crowd.holds(pos)
    }

    pub fn free_cell_near(&self, centre: Pos) -> Option<Pos> {
        const FARTHEST: usize = 200;
        let (mut found, mut next) = (vec![centre], 0);
        while let Some(&cell) = found.get(next).filter(|_| next < FARTHEST) {
            if self.party_can_stand(cell) && !self.is_occupied(cell) {
                return Some(cell);
            }
            let onward = cell.around().into_iter().filter(|&to| {
                !found.contains(&to) && can_step(cell, to, |pos| self.party_can_stand(pos))
            });
            found.extend(onward.collect::<Vec<_>>());
            next += 1;
        }
        None
    }

    /// Puts a line in the log, as a sentence.
    pub fn tell(&mut self, kind: EventKind, at: Pos, text: impl AsRef<str>) {
        let mut letters = text.as_ref().chars();
        let text = letters
            .next()
            .into_iter()
            .flat_map(char::to_uppercase)
            .chain(letters)
            .collect();
        self.events.push(Event {
            kind,
            at,
            text,
            harm: None,
        });
    }

    /// Tells of something only if the party sees the cell where it happens.
    pub fn show(&mut self, kind: EventKind, at: Pos, text: impl AsRef<str>) {
        if self.party_sees(at) {
            self.tell(kind, at, text);
        }
    }

    /// Ends the run, unless it has ended already.
    pub fn end(&mut self, outcome: Outcome, cause: &str) {
        if self.core.ending.is_none() {
            self.tell(
                if outcome == Outcome::Won {
                    EventKind::Won
                } else {
                    EventKind::Lost
                },
                self.core.party.at,
                cause,
            );
            self.core.ending = Some(Ending {
                outcome,
                cause: cause.to_owned(),
            });
        }
    }

    /// Leaves the map, which sheds a share of security. A map that is played alone is then won.
    pub fn leave(&mut self, relief: f64, how: &str) {
        if self.setup.in_journey {
            return self.signals.push(Signal::Left {
                at: self.core.party.at,
                relief,
            });
        }
        self.core.security -= (f64::from(self.core.security) * relief) as i32;
        self.end(Outcome::Won, how);
    }

    /// The last wave has fallen, which wins a map that is played alone.
    pub fn outlast(&mut self, how: &str) {
        if self.setup.in_journey {
            self.tell(EventKind::Wave, self.core.party.at, how);
            self.signals.push(Signal::Outlasted);
        } else {
            self.end(Outcome::Won, how);
        }
    }

    pub fn relax_security(&mut self) {
        if (self.core.turn + 1).is_multiple_of(self.setup.rules.security_decay as u32) {
            self.core.security = (self.core.security - 1).max(0);
        }
    }

    /// Heals the party and says by how much.
    pub fn heal(&mut self, amount: i32) -> i32 {
        let healed = amount.min(self.core.party.max_hp - self.core.party.hp);
        self.core.party.hp += healed;
        healed
    }

    /// Moves the party, changing places with any token there, and meets what lies on the cell.
    pub fn move_party(&mut self, to: Pos) {
        let from = std::mem::replace(&mut self.core.party.at, to);
        if let Some(other) = self.core.crowd.at(to).map(|actor| actor.id) {
            self.core.crowd.shift(other, from);
        }
        self.open_ways_around(to);
        self.look();
        self.signals.push(Signal::Entered(to));
        if self.setup.level.exits.contains(&to) {
            self.signals.push(Signal::AtExit(to));
        }
        if let Some(spot) = self.core.spots.get(&to).cloned() {
            self.meet(&spot, to);
        }
    }
}
