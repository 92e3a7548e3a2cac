//! What the player knows. Bots are handed only a [`View`], which gives no way to the level, so they cannot cheat.

use std::collections::BTreeMap;

use super::action::{Action, Refusal};
use super::actor::{Actor, ActorId, Alert};
use super::game::Game;
use super::journey::JourneyView;
use super::map::{MapState, PlacedFeature};
use super::party::PartyState;
use super::rules::crawl::CrawlState;
use super::rules::garrison::GarrisonState;
use super::rules::horde::HordeState;
use crate::content::field::Choice;
use crate::content::{
    Affix, Feature, FeatureRole, Formation, Gimmick, Library, Machine, Omen, Party, Ref, Stance,
    Template,
};
use crate::grid::{Pos, Size, can_step};
use crate::level::{
    Barrier, Barriers, Gate, Legend, Mist, Object, ObjectKind, TileId, sound_spread,
};

/// How much the party knows of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    Never,
    Before,
    Now,
}

/// A token in sight.
#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub id: ActorId,
    pub at: Pos,
    /// Where it was placed.
    pub home: Pos,
    pub species: String,
    pub stance: Stance,
    /// What it is doing, in a word.
    pub doing: String,
    pub hostile: bool,
    /// It knows where the party is, and is after it.
    pub is_hunting: bool,
    pub elite: Option<Affix>,
    /// Its number and formation. Under the crawl they have to be scouted or met.
    pub squad: Option<(usize, Formation)>,
    /// The front member's health, and the most it can have.
    pub hp: (i32, i32),
    pub template: Option<Ref<Template>>,
}

/// What the party knows to lie on a cell.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Start,
    Exit {
        locked: bool,
    },
    /// There is one, but not which.
    Trap,
    /// There is some, but not what.
    Treasure,
    /// Its omen has to be scouted.
    Event(Option<Omen>),
    Plain(ObjectKind, String),
    /// A lock, a one-way door or a shut gate.
    Barrier(Barrier),
}

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) game: &'a Game,
    pub(super) map: &'a MapState,
    /// The designer's view, with nothing hidden.
    pub(super) reveals_all: bool,
    /// Every cell is in sight, though what is hidden stays so.
    pub(super) is_lit: bool,
}

impl Game {
    pub(crate) fn view(&self, reveals_all: bool) -> View<'_> {
        View {
            game: self,
            map: &self.map,
            reveals_all,
            is_lit: reveals_all,
        }
    }
}

impl<'a> View<'a> {
    /// The definitions of species, machines and features, which any player could learn.
    pub fn library(self) -> &'a Library {
        self.map.setup.library()
    }

    /// What the party set out with.
    pub fn kit(self) -> &'a Party {
        &self.map.setup.kit
    }

    /// What each tile id means.
    pub fn legend(self) -> &'a Legend {
        &self.map.setup.level.legend
    }

    pub fn party(self) -> &'a PartyState {
        &self.map.saved.party
    }

    pub fn journey(self) -> Option<JourneyView<'a>> {
        Some(JourneyView {
            journey: self.game.journey.as_ref()?,
            locked: self.locked_exits(),
            map: self.map,
            reveals_all: self.reveals_all,
        })
    }

    pub(super) fn locked_exits(self) -> &'a [Pos] {
        self.garrison().map_or(&[], |garrison| &garrison.locked)
    }

    pub(super) fn gimmicks(self) -> &'a [Gimmick] {
        &self.map.setup.blueprint.preset.gimmicks
    }

    /// The cells in sight that are on fire.
    pub fn fires(self) -> impl Iterator<Item = Pos> {
        let fires = self
            .gimmicks()
            .iter()
            .filter_map(move |gimmick| match gimmick {
                Gimmick::Fire(fire) => Some(
                    self.game
                        .rules
                        .gimmicks
                        .fires
                        .burning(fire, self.map.saved.turn),
                ),
                _ => None,
            });
        fires
            .flatten()
            .filter(move |&at| self.seen(at) == Seen::Now)
    }

    pub fn turn(self) -> u32 {
        self.game.turn()
    }

    pub fn size(self) -> Size {
        self.map.setup.level.size()
    }

    /// How far the party sees.
    pub fn sight(self) -> i32 {
        self.map.setup.senses.party
    }

    /// Whether the terrain on a cell can be walked on, as far as the party knows.
    pub fn seems_walkable(self, pos: Pos) -> bool {
        self.legend()[self.tile(pos)].walkable
    }

    fn barriers(self) -> &'a Barriers {
        let saved = &self.map.saved;
        if self.reveals_all {
            &saved.floor.barriers
        } else {
            &saved.memory.barriers
        }
    }

    /// How many keys of each name the party holds for this map's locks.
    pub fn keys(self) -> &'a BTreeMap<String, u32> {
        &self.map.saved.keys
    }

    /// Whether a step seems possible, barriers and all. `is_open` says which cells the terrain allows.
    pub fn seems_steppable(self, from: Pos, to: Pos, is_open: impl Fn(Pos) -> bool) -> bool {
        let barriers = self.barriers();
        if barriers.is_empty() {
            return can_step(from, to, is_open);
        }
        let lets_in = |barrier: &Barrier| {
            let has_key = barrier
                .lock
                .as_ref()
                .is_none_or(|lock| self.keys().contains_key(&lock.key));
            has_key && barrier.gate != Some(Gate::Shut) && barrier.allows(from, to)
        };
        let is_clear = |pos: Pos| pos == to || barriers.get(&pos).is_none_or(Barrier::is_clear);
        barriers.get(&to).is_none_or(lets_in)
            && barriers
                .get(&from)
                .is_none_or(|barrier| barrier.allows(from, to))
            && can_step(from, to, |pos| is_open(pos) && is_clear(pos))
    }

    pub fn security(self) -> i32 {
        self.map.saved.security
    }

    pub fn crawl(self) -> Option<&'a CrawlState> {
        self.game.rules.crawl.as_ref()
    }

    pub fn garrison(self) -> Option<&'a GarrisonState> {
        self.game.rules.garrison.as_ref()
    }

    pub fn horde(self) -> Option<&'a HordeState> {
        self.game.rules.horde.as_ref()
    }

    /// The number of the newest wave, on a map that has waves.
    pub fn wave(self) -> Option<i32> {
        match self.horde() {
            Some(horde) => Some(horde.wave),
            None => self.game.rules.waves.as_ref().map(|waves| waves.wave),
        }
    }

    /// Whether the wave that [`Self::wave`] numbers has fallen, in a run that is won.
    pub fn has_outlasted_wave(self) -> bool {
        match (self.horde(), &self.game.rules.waves) {
            (Some(horde), _) => horde.score(true) == horde.wave,
            (None, Some(waves)) => waves.is_cleared(),
            (None, None) => false,
        }
    }

    /// Why the run ended, once it has.
    pub fn ending(self) -> Option<&'a str> {
        self.map
            .saved
            .ending
            .as_ref()
            .map(|ending| ending.cause.as_str())
    }

    /// Why an action would be refused now, if it would.
    pub fn refusal(self, action: Action) -> Option<Refusal> {
        self.game.resolve(action).err()
    }

    pub fn seen(self, pos: Pos) -> Seen {
        if self.is_lit || self.map.party_sees(pos) {
            Seen::Now
        } else if self.map.saved.memory.known.get(pos) {
            Seen::Before
        } else {
            Seen::Never
        }
    }

    pub fn tile(self, pos: Pos) -> TileId {
        if self.reveals_all || (self.is_lit && !self.map.terrain().tile(pos).is_secret()) {
            self.map.terrain().tile_id(pos)
        } else {
            self.map
                .saved
                .memory
                .believed_tile(&self.map.setup.level, pos)
        }
    }

    pub fn mist(self, pos: Pos) -> Mist {
        match self.crawl() {
            Some(crawl) if self.seen(pos) == Seen::Now => crawl.mist(pos, self.map),
            _ => Mist::None,
        }
    }

    pub(super) fn actors(self) -> impl Iterator<Item = &'a Actor> {
        self.map
            .saved
            .actors
            .iter()
            .filter(move |actor| self.seen(actor.at()) == Seen::Now)
    }

    pub fn tokens(self) -> impl Iterator<Item = Token> + 'a {
        self.actors().map(move |actor| {
            let is_counted = self.reveals_all
                || !self.map.setup.senses.crawling
                || actor.scouted
                || !actor.is_hostile();
            Token {
                id: actor.id,
                at: actor.at(),
                home: actor.home,
                species: actor.species.clone(),
                stance: actor.stance,
                doing: activity(actor),
                hostile: actor.is_hostile(),
                is_hunting: matches!(actor.alert, Alert::Hunting(_)) && !actor.fleeing,
                elite: actor.elite,
                squad: is_counted.then_some((actor.members.len(), actor.formation)),
                hp: (actor.members[0], actor.stats.hp),
                template: actor.template.clone(),
            }
        })
    }

    pub(super) fn standing_machines(self) -> impl Iterator<Item = &'a Object> {
        let objects = &self.map.setup.level.objects;
        self.map
            .saved
            .floor
            .machine_hp
            .keys()
            .map(move |&index| &objects[index])
    }

    /// The machines that are known to stand.
    pub fn machines(self) -> impl Iterator<Item = &'a Object> {
        self.standing_machines().filter(move |machine| {
            machine
                .cells
                .iter()
                .any(|&cell| self.seen(cell) != Seen::Never)
        })
    }

    /// The exits, the start, the barriers and the features that the party knows of.
    pub fn marks(self) -> impl Iterator<Item = (Pos, Mark)> + 'a {
        let level = &self.map.setup.level;
        let features = &self.map.saved.features;
        let exits = level
            .exits
            .iter()
            .filter(move |&&at| {
                let is_landmark = features
                    .get(&at)
                    .is_some_and(|feature| feature.kind.is_way());
                !is_landmark && !self.map.awaits_spawn(at)
            })
            .map(move |&at| {
                (
                    at,
                    Mark::Exit {
                        locked: self.locked_exits().contains(&at),
                    },
                )
            });
        let start = level.start.map(|at| (at, Mark::Start));
        let ends = exits
            .chain(start)
            .filter(move |&(at, _)| self.seen(at) != Seen::Never);
        let barriers = self
            .barriers()
            .iter()
            .filter(move |&(&at, barrier)| !barrier.is_clear() && self.seems_walkable(at))
            .map(|(&at, barrier)| (at, Mark::Barrier(barrier.clone())));
        ends.chain(barriers).chain(
            features
                .iter()
                .filter_map(move |(&at, feature)| Some((at, self.mark(at, feature)?))),
        )
    }

    /// As much of a feature as the party knows.
    fn mark(self, at: Pos, feature: &PlacedFeature) -> Option<Mark> {
        let PlacedFeature {
            kind,
            ref name,
            revealed,
        } = *feature;
        if self.reveals_all {
            return Some(Mark::Plain(kind, name.clone()));
        }
        if !revealed && !self.is_lit && !self.map.saved.memory.seen.get(at) {
            return None;
        }
        match kind {
            ObjectKind::Trap => revealed.then_some(Mark::Trap),
            ObjectKind::Treasure if self.map.setup.senses.crawling => {
                revealed.then_some(Mark::Treasure)
            }
            ObjectKind::Event if revealed => Some(Mark::Event(self.omen(name))),
            ObjectKind::Event => Some(Mark::Event(None)),
            // Where a way leads is for its `KnownLink` to say.
            kind if kind.is_way() && self.journey().is_some() => {
                Some(Mark::Plain(kind, String::new()))
            }
            kind => Some(Mark::Plain(kind, name.clone())),
        }
    }

    fn omen(self, event: &str) -> Option<Omen> {
        match self.library().find::<Feature>(event)?.role {
            FeatureRole::Event(omen) => Some(omen),
            _ => None,
        }
    }

    /// How loud the loudest machine is where the party stands.
    pub fn hum(self) -> i32 {
        let at = self.party().at;
        let loudness = |machine: &Object| {
            let hum = self.library().find::<Machine>(&machine.name)?.hum;
            if machine.cells.iter().all(|cell| cell.range(at) > hum) {
                return None;
            }
            sound_spread(&machine.cells, hum, |pos| {
                self.map.terrain().carries_sound(pos)
            })
            .get(&at)
            .copied()
        };
        self.standing_machines()
            .filter_map(loudness)
            .max()
            .unwrap_or(0)
    }
}

/// What an actor is doing, in a word.
fn activity(actor: &Actor) -> String {
    if actor.in_battle {
        return "in battle".to_owned();
    }
    if actor.fleeing {
        return "fleeing".to_owned();
    }
    match actor.alert {
        Alert::Hunting(_) => "hunting".to_owned(),
        Alert::Searching { .. } => "searching".to_owned(),
        Alert::Calm => actor.stance.variant().label.to_lowercase(),
    }
}
