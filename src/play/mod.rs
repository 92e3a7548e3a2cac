//! The turn loop: actions in, events out. One engine plays every map.

mod action;
mod actor;
mod combat;
mod event;
mod features;
mod floor;
mod journey;
mod map;
mod mind;
mod resolved;
mod rules;
mod run;
mod setup;
mod sight;
mod triggers;
mod view;

use rules::waves::WavesState;
use std::sync::Arc;

pub use action::{Action, Refusal};
use event::Signal;
pub use event::{Event, EventKind, Outcome};
use journey::{Journey, SavedJourney};
pub use journey::{JourneySetup, JourneyView, KnownLink};
use map::{Core, MapState};
use resolved::ResolvedAction;
pub use rules::horde::{Arrival, wave};
pub use rules::waves::gate;
use rules::{crawl::CrawlState, garrison::GarrisonState, horde::HordeState};
pub use run::Run;
use serde::{Deserialize, Serialize};
pub use setup::{Options, Setup};
pub use view::{Mark, Seen, Sensors, Token, View};

use crate::error::{Result, fail};
use crate::generate::Blueprint;
use crate::grid::Pos;
use crate::level::Level;
use crate::progress::Progress;
use crate::random::Digest;
use crate::world_map::WorldMap;

/// Goes up whenever a change to the rules makes the same actions play out differently.
pub const RULES_VERSION: u32 = 1;

/// A map, a plane or a world being played.
#[derive(Clone, Debug)]
pub struct Game {
    /// The map that the party is on.
    map: MapState,
    rules: RuleSets,
    journey: Option<Journey>,
}

/// The rule sets that the preset switches on. Each owns its state and knows no other.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct RuleSets {
    crawl: Option<CrawlState>,
    garrison: Option<GarrisonState>,
    horde: Option<HordeState>,
    waves: Option<WavesState>,
}

/// All of a game that play changes. Recordings store it, so a field added later needs a default.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    core: Core,
    rules: RuleSets,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    journey: Option<SavedJourney>,
}

impl Blueprint {
    /// Generates the map or the world of a seed, and starts a game on it.
    ///
    /// # Errors
    /// If the map cannot be generated, or names something that the project lacks.
    pub fn play(&self, seed: u64) -> Result<Game> {
        self.play_with(seed, Options::default(), &Progress::default())
    }

    pub(crate) fn play_with(
        &self,
        seed: u64,
        options: Options,
        progress: &Progress,
    ) -> Result<Game> {
        if self.preset.is_journey() {
            return self.play_world(Arc::new(self.world_map(seed, progress)?), options);
        }
        self.play_map(
            Arc::new(self.generate_with_progress(seed, progress)?),
            options,
        )
    }

    pub(crate) fn play_world(&self, world_map: Arc<WorldMap>, options: Options) -> Result<Game> {
        JourneySetup::new(self, world_map, options).map(Game::set_out)
    }

    /// Starts a game on a map that is already made.
    pub(crate) fn play_map(&self, level: Arc<Level>, options: Options) -> Result<Game> {
        if self.preset.plane.is_some() {
            return self.play_world(
                Arc::new(WorldMap::around(level, self.preset.clone())),
                options,
            );
        }
        Game::new(Setup::new(self, level, options)?)
    }
}

impl Game {
    pub(crate) fn new(setup: Arc<Setup>) -> Result<Self> {
        let mut map = MapState::new(setup.clone());
        let preset = &setup.blueprint.preset;
        let rules = RuleSets {
            crawl: preset.crawl.clone().map(CrawlState::new),
            garrison: preset
                .garrison
                .clone()
                .map(|rules| GarrisonState::new(rules, &mut map)),
            horde: preset
                .horde
                .clone()
                .map(|rules| HordeState::new(rules, &mut map))
                .transpose()?,
            waves: preset
                .waves
                .as_ref()
                .map(|rules| WavesState::new(rules, &mut map))
                .transpose()?,
        };
        map.look();
        Ok(Self {
            map,
            rules,
            journey: None,
        })
    }

    /// Takes up a saved state of this game where it was left.
    pub(crate) fn resume(
        &self,
        State {
            core,
            rules,
            journey,
        }: State,
    ) -> Result<Self> {
        let journey = self
            .journey_setup()
            .cloned()
            .zip(journey)
            .map(|(journey_setup, saved)| Journey::resume(journey_setup, saved));
        let setup = match (&journey, self.journey_setup()) {
            (Some(journey), Some(journey_setup)) => {
                journey_setup.setups.get(journey.progress.here.0)
            }
            (_, journey_setup) => journey_setup.is_none().then(|| self.setup()),
        };
        let Some(setup) = setup else {
            fail!("the saved state is not of this world")
        };
        Ok(Self {
            map: MapState::resume(setup.clone(), core),
            rules,
            journey,
        })
    }

    /// The world that the game crosses, if it is more than one map.
    pub(crate) fn journey_setup(&self) -> Option<&Arc<JourneySetup>> {
        self.journey.as_ref().map(|journey| &journey.journey_setup)
    }

    /// The designer's changes that the game was started with.
    pub(crate) fn options(&self) -> &Options {
        self.journey_setup()
            .map_or(&self.setup().options, |journey_setup| {
                &journey_setup.options
            })
    }

    pub(crate) fn state(&self) -> State {
        State {
            core: self.map.core.clone(),
            rules: self.rules.clone(),
            journey: self.journey.as_ref().map(Journey::saved),
        }
    }

    /// A fingerprint of the whole state, the random stream included.
    pub(crate) fn digest(&self) -> u64 {
        let digest = Digest::default().of(&(&self.map.core, &self.rules));
        self.journey
            .as_ref()
            .map_or(digest, |journey| journey.add_to(digest))
            .0
    }

    /// Does one action, lets the world answer, and says what the party noticed.
    ///
    /// # Errors
    /// If the action cannot be done now. Nothing has changed then.
    pub fn step(&mut self, action: Action) -> Result<Vec<Event>, Refusal> {
        let resolved = self.plan(action)?;
        self.map.events.clear();
        let turns = self
            .rules
            .crawl
            .as_mut()
            .map_or(1, |crawl| crawl.pay_for(resolved, &mut self.map));
        self.perform(resolved);
        self.settle();
        if self
            .journey
            .as_mut()
            .is_some_and(|journey| journey.cross(&mut self.map, &mut self.rules))
        {
            self.settle();
        } else {
            self.pass_time(turns);
        }
        while self.map.core.party.held > 0 && self.outcome().is_none() {
            self.pass_time(1);
        }
        Ok(std::mem::take(&mut self.map.events))
    }

    /// What an action would come to, if it is allowed.
    fn plan(&self, action: Action) -> Result<ResolvedAction, Refusal> {
        if self.outcome().is_some() {
            return Err(Refusal::new("the run is over"));
        }
        let travel = self
            .journey
            .as_ref()
            .and_then(|journey| journey.plan(action, &self.map));
        let resolved = travel.map_or_else(
            || ResolvedAction::plan(action, &self.map),
            |travel| travel.map(ResolvedAction::Travel),
        )?;
        match (&self.rules.crawl, &self.rules.garrison, resolved) {
            (
                None,
                _,
                ResolvedAction::Clear
                | ResolvedAction::Scout
                | ResolvedAction::Move { running: true, .. },
            ) => Err(Refusal::new("that needs the mist crawl's rules")),
            (_, None, ResolvedAction::Strip(_)) => Err(Refusal::new("that needs garrison rules")),
            (Some(crawl), ..) => crawl.permit(resolved).map(|()| resolved),
            _ => Ok(resolved),
        }
    }

    fn perform(&mut self, resolved: ResolvedAction) {
        self.map.perform(resolved);
        match (resolved, &mut self.journey) {
            (ResolvedAction::Hack(id), _) => self.map.hack(
                id,
                self.rules
                    .garrison
                    .as_ref()
                    .map_or(0.0, GarrisonState::hacking_bonus),
            ),
            (ResolvedAction::Travel(travel), Some(journey)) => {
                journey.perform(travel, &mut self.map)
            }
            _ => {}
        }
        if let Some(crawl) = &mut self.rules.crawl {
            crawl.perform(resolved, &mut self.map);
        }
        if let Some(garrison) = &mut self.rules.garrison {
            garrison.perform(resolved, &mut self.map);
        }
    }

    /// Ends some turns; or, in a battle, fights a round and ends the turns that the clock has run to.
    fn pass_time(&mut self, turns: i32) {
        let round = self
            .rules
            .crawl
            .as_mut()
            .and_then(|crawl| crawl.fight_round(&mut self.map));
        self.settle();
        for _ in 0..round.unwrap_or(turns) {
            if self.outcome().is_none() {
                self.end_turn(round.is_some());
            }
        }
    }

    /// The order of a turn.
    fn end_turn(&mut self, in_battle: bool) {
        self.map.close_secret_ways();
        let others_move = !in_battle
            || self
                .rules
                .crawl
                .as_ref()
                .is_some_and(CrawlState::has_reinforcements);
        for id in self.map.core.crowd.ids() {
            let fought = in_battle && self.map.fights_in_battle(id);
            if others_move && !fought {
                self.map.give_turn(id);
            }
        }
        self.settle();
        if let Some(crawl) = &mut self.rules.crawl {
            crawl.end_turn(&mut self.map);
        }
        match &mut self.rules.garrison {
            Some(garrison) => garrison.end_turn(&mut self.map),
            None => self.map.relax_security(),
        }
        self.rules
            .waves
            .iter_mut()
            .for_each(|waves| waves.end_turn(&mut self.map));
        self.journey
            .iter_mut()
            .for_each(|journey| journey.end_turn(&mut self.map));
        self.map.core.turn += 1;
        self.map.core.party.held = (self.map.core.party.held - 1).max(0);
        self.settle();
    }

    /// Lets triggers and rule sets answer what has happened, and what that causes in turn.
    fn settle(&mut self) {
        let (
            map,
            RuleSets {
                crawl,
                garrison,
                horde,
                waves,
            },
        ) = (&mut self.map, &mut self.rules);
        waves.iter_mut().for_each(|waves| waves.review(map));
        let mut chain = 0;
        while !map.signals.is_empty() {
            for signal in std::mem::take(&mut map.signals) {
                map.fire_triggers(&signal, chain);
                crawl.iter_mut().for_each(|crawl| crawl.react(&signal, map));
                garrison
                    .iter_mut()
                    .for_each(|garrison| garrison.react(&signal, map));
                horde.iter_mut().for_each(|horde| horde.react(&signal, map));
                self.journey
                    .iter_mut()
                    .for_each(|journey| journey.react(&signal, map));
                if let (Signal::AtExit(_), None, None) = (&signal, &garrison, &self.journey) {
                    map.leave(
                        map.setup.rules.leaving_relief,
                        "The party reaches the exit.",
                    );
                }
            }
            chain += 1;
        }
        horde.iter_mut().for_each(|horde| horde.review(map));
        map.look();
        self.journey
            .iter_mut()
            .for_each(|journey| journey.review(map));
    }

    /// How many turns have ended.
    pub fn turn(&self) -> u32 {
        self.journey
            .as_ref()
            .map_or(self.map.core.turn, |journey| journey.progress.turns)
    }

    /// Where the party is.
    pub fn position(&self) -> Pos {
        self.map.core.party.at
    }

    /// The map that the party is on. On a journey, it changes.
    pub fn level(&self) -> &Level {
        &self.map.setup.level
    }

    /// The party's health.
    pub fn hp(&self) -> i32 {
        self.map.core.party.hp
    }

    /// How the run ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.map.core.ending.as_ref().map(|ending| ending.outcome)
    }

    pub(crate) fn setup(&self) -> &Arc<Setup> {
        &self.map.setup
    }

    /// What happened as the game began.
    pub(crate) fn opening_events(&self) -> &[Event] {
        &self.map.events
    }
}

#[cfg(test)]
mod tests;
