//! The tokens other than the party, and the one type that knows who stands where.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::setup::Setup;
use crate::content::{Affix, Behaviour, Formation, Ref, Species, Stance, Stats, Template};
use crate::grid::Pos;
use crate::level::Squad;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ActorId(u32);

/// How much a hostile knows of the party.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Alert {
    Calm,
    /// It saw the party here on its last turn.
    Hunting(Pos),
    Searching {
        at: Pos,
        turns: i32,
    },
}

/// One token: a creature, or a squad of them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Actor {
    pub id: ActorId,
    pub species: String,
    pub behaviour: Behaviour,
    pub stats: Stats,
    pub sight: i32,
    pub range: i32,
    pub formation: Formation,
    pub elite: Option<Affix>,
    /// Each member's health, front first. Never empty.
    pub members: Vec<i32>,
    at: Pos,
    /// Where it was placed.
    pub home: Pos,
    /// What it does while it is calm.
    pub stance: Stance,
    pub alert: Alert,
    /// The next stop of its patrol first.
    pub route: Vec<Pos>,
    /// What is left of the walk that it last planned, the next step last.
    pub path: Vec<Pos>,
    pub energy: i32,
    /// It does nothing until this turn.
    pub ready_at: u32,
    /// It does not summon or back away until this turn.
    #[serde(rename = "trick_at")]
    pub special_ready_at: u32,
    pub summoned: i32,
    pub fleeing: bool,
    /// For how many turns on end it has had the party in sight while dormant.
    pub lingered: i32,
    pub scouted: bool,
    pub in_battle: bool,
    /// Set for the creatures of an encounter.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub template: Option<Ref<Template>>,
    /// The depth that it has grown to. Only edits read it, and a saved game takes none.
    #[serde(skip)]
    #[cfg_attr(not(feature = "gui"), expect(dead_code))]
    pub depth: i32,
}

impl Actor {
    pub fn new(setup: &Setup, name: &str, at: Pos, squad: &Squad, depth: i32) -> Option<Self> {
        let species = setup.library().find::<Species>(name)?;
        let stats = squad.stats(species, depth, &setup.rules, setup.library());
        Some(Self {
            id: ActorId::default(),
            species: name.to_owned(),
            behaviour: species.behaviour.clone(),
            stats,
            sight: setup.senses.enemies.unwrap_or(species.sight),
            range: species.range,
            formation: squad.formation,
            elite: squad.elite,
            members: vec![stats.hp; squad.count.max(1) as usize],
            at,
            home: at,
            stance: squad.stance,
            alert: Alert::Calm,
            route: squad.route.clone(),
            path: Vec::new(),
            energy: 0,
            ready_at: 0,
            special_ready_at: 0,
            summoned: 0,
            fleeing: false,
            lingered: 0,
            scouted: false,
            in_battle: false,
            level: None,
            template: squad.template.clone(),
            depth,
        })
    }

    /// The same creature, come to another map.
    pub fn newly_at(self, at: Pos) -> Self {
        Self {
            at,
            home: at,
            route: Vec::new(),
            path: Vec::new(),
            ready_at: 0,
            special_ready_at: 0,
            ..self
        }
    }

    pub fn at(&self) -> Pos {
        self.at
    }

    pub fn is_ally(&self) -> bool {
        self.stance == Stance::Allied
    }

    /// Whether it is an enemy of the party, awake or not.
    pub fn is_hostile(&self) -> bool {
        self.stance.can_threaten() && self.behaviour != Behaviour::Vendor
    }

    pub fn is_awake(&self) -> bool {
        !matches!(
            self.stance,
            Stance::Asleep | Stance::Dormant | Stance::Unpowered | Stance::Disabled
        )
    }

    /// Whether it takes its turns in a battle's rounds.
    pub fn fights_in_battle(&self) -> bool {
        self.in_battle || self.is_ally()
    }

    /// Heals the front member and says by how much.
    pub fn heal_front(&mut self, amount: i32) -> i32 {
        let healed = amount.min(self.stats.hp - self.members[0]);
        self.members[0] += healed;
        healed
    }

    /// Wakes a hostile and sends it to look at a cell, unless it has better to do.
    pub fn rouse(&mut self, to: Pos, search_turns: i32) {
        if self.is_hostile() {
            self.stance = match self.stance {
                Stance::Asleep => Stance::Wandering,
                Stance::Dormant => Stance::Guarding,
                awake => awake,
            };
            if !matches!(self.alert, Alert::Hunting(_)) {
                self.alert = Alert::Searching {
                    at: to,
                    turns: search_turns + self.at.range(to),
                };
            }
        }
    }
}

/// Every actor, by id and by cell. No two share a cell.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "SavedActors", into = "SavedActors")]
pub struct Actors {
    actors: BTreeMap<ActorId, Actor>,
    cells: FxHashMap<Pos, ActorId>,
    next_id: u32,
}

#[derive(Serialize, Deserialize)]
struct SavedActors {
    actors: Vec<Actor>,
    next_id: u32,
}

impl From<Actors> for SavedActors {
    fn from(all: Actors) -> Self {
        Self {
            actors: all.actors.into_values().collect(),
            next_id: all.next_id,
        }
    }
}

impl From<SavedActors> for Actors {
    fn from(SavedActors { actors, next_id }: SavedActors) -> Self {
        let cells = actors.iter().map(|actor| (actor.at, actor.id)).collect();
        Self {
            actors: actors.into_iter().map(|actor| (actor.id, actor)).collect(),
            cells,
            next_id,
        }
    }
}

impl Actors {
    /// Its cell has to be free.
    pub fn add(&mut self, actor: Actor) -> ActorId {
        let id = ActorId(self.next_id);
        self.next_id += 1;
        let displaced = self.cells.insert(actor.at, id);
        debug_assert!(displaced.is_none(), "two tokens on {}", actor.at);
        self.actors.insert(id, Actor { id, ..actor });
        id
    }

    pub fn remove(&mut self, id: ActorId) -> Option<Actor> {
        let actor = self.actors.remove(&id)?;
        self.cells.remove(&actor.at);
        Some(actor)
    }

    pub fn remove_allies(&mut self) -> Vec<Actor> {
        let allies: Vec<ActorId> = self
            .iter()
            .filter(|actor| actor.is_ally())
            .map(|actor| actor.id)
            .collect();
        allies
            .into_iter()
            .filter_map(|id| self.remove(id))
            .collect()
    }

    /// Moves an actor. Whoever stood there takes its place.
    pub fn shift(&mut self, id: ActorId, to: Pos) {
        let Some(actor) = self.actors.get_mut(&id) else {
            return;
        };
        let from = std::mem::replace(&mut actor.at, to);
        self.cells.remove(&from);
        if let Some(other) = self
            .cells
            .insert(to, id)
            .and_then(|other| self.actors.get_mut(&other))
        {
            other.at = from;
            other.path.clear();
            self.cells.insert(from, other.id);
        }
    }

    pub fn get(&self, id: ActorId) -> Option<&Actor> {
        self.actors.get(&id)
    }

    pub fn get_mut(&mut self, id: ActorId) -> Option<&mut Actor> {
        self.actors.get_mut(&id)
    }

    /// Rouses the actors that pass a test, and sends them to look at a cell.
    pub fn rouse_where(&mut self, to: Pos, search_turns: i32, test: impl Fn(&Actor) -> bool) {
        for actor in self.iter_mut().filter(|actor| test(actor)) {
            actor.rouse(to, search_turns);
        }
    }

    /// Whether each has a cell and an id of its own, as only a file can fail to give them.
    #[cfg(feature = "authoring")]
    pub fn is_consistent(&self) -> bool {
        let has_its_own = |actor: &Actor| {
            actor.id.0 < self.next_id && self.cells.get(&actor.at) == Some(&actor.id)
        };
        self.cells.len() == self.actors.len() && self.iter().all(has_its_own)
    }

    pub fn any_hostile(&self) -> bool {
        self.iter().any(Actor::is_hostile)
    }

    /// Changes an actor, if it is still alive.
    pub fn update(&mut self, id: ActorId, change: impl FnOnce(&mut Actor)) {
        if let Some(actor) = self.actors.get_mut(&id) {
            change(actor);
        }
    }

    pub fn at(&self, pos: Pos) -> Option<&Actor> {
        self.actors.get(self.cells.get(&pos)?)
    }

    #[inline]
    pub fn holds(&self, pos: Pos) -> bool {
        self.cells.contains_key(&pos)
    }

    /// In order of id.
    pub fn iter(&self) -> impl Iterator<Item = &Actor> {
        self.actors.values()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Actor> {
        self.actors.values_mut()
    }

    pub fn ids(&self) -> Vec<ActorId> {
        self.actors.keys().copied().collect()
    }

    /// Those within a range of a cell, in reading order.
    pub fn near(&self, centre: Pos, range: i32) -> impl Iterator<Item = &Actor> {
        centre.within(range).filter_map(|pos| self.at(pos))
    }
}
