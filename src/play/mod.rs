//! The turn loop: actions in, events out. One engine plays every map.

mod action;
mod actor;
mod combat;
mod deed;
mod event;
mod floor;
mod mind;
mod rules;
mod run;
mod setup;
mod sight;
mod triggers;
mod view;
mod world;

use rules::waves::WavesState;
use std::sync::Arc;

pub use action::{Action, Refusal};
use deed::Deed;
use event::Signal;
pub use event::{Event, EventKind, Outcome};
pub use rules::horde::{Arrival, wave};
pub use rules::waves::gate;
use rules::{crawl::CrawlState, garrison::GarrisonState, horde::HordeState};
pub use run::Run;
use serde::{Deserialize, Serialize};
pub use setup::{Options, Setup};
pub use view::{Mark, Seen, Sensors, Token, View};
use world::{Core, World};

use crate::error::Result;
use crate::generate::Blueprint;
use crate::grid::Pos;
use crate::random::Digest;

/// Goes up whenever a change to the rules makes the same actions play out differently.
pub const RULES_VERSION: u32 = 1;

/// A map being played.
#[derive(Clone, Debug)]
pub struct Game {
    world: World,
    rules: RuleSets,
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
}

impl Blueprint {
    /// Generates the map of a seed and starts a game on it.
    ///
    /// # Errors
    /// If the map cannot be generated, or names something that the project lacks.
    pub fn play(&self, seed: u64) -> Result<Game> {
        Game::new(Setup::new(self, Arc::new(self.generate(seed)?), Options::default())?)
    }
}

impl Game {
    pub(crate) fn new(setup: Arc<Setup>) -> Result<Self> {
        let mut world = World::new(setup.clone());
        let preset = &setup.blueprint.preset;
        let rules = RuleSets {
            crawl: preset.crawl.clone().map(CrawlState::new),
            garrison: preset.garrison.clone().map(|rules| GarrisonState::new(rules, &mut world)),
            horde: preset.horde.clone().map(|rules| HordeState::new(rules, &mut world)).transpose()?,
            waves: preset.waves.as_ref().map(|rules| WavesState::new(rules, &mut world)).transpose()?,
        };
        world.look();
        Ok(Self { world, rules })
    }

    /// Takes up a saved game where it was left.
    pub(crate) fn resume(setup: Arc<Setup>, State { core, rules }: State) -> Self {
        Self { world: World::resume(setup, core), rules }
    }

    pub(crate) fn state(&self) -> State {
        State { core: self.world.core.clone(), rules: self.rules.clone() }
    }

    /// A fingerprint of the whole state, the random stream included.
    pub(crate) fn digest(&self) -> u64 {
        Digest::default().with(&serde_json::to_vec(&(&self.world.core, &self.rules)).unwrap_or_default()).0
    }

    /// Does one action, lets the world answer, and says what the party noticed.
    ///
    /// # Errors
    /// If the action cannot be done now. Nothing has changed then.
    pub fn step(&mut self, action: Action) -> Result<Vec<Event>, Refusal> {
        let deed = self.plan(action)?;
        self.world.events.clear();
        let turns = self.rules.crawl.as_mut().map_or(1, |crawl| crawl.pay_for(deed, &mut self.world));
        self.perform(deed);
        self.settle();
        self.pass_time(turns);
        while self.world.core.party.held > 0 && self.outcome().is_none() {
            self.pass_time(1);
        }
        Ok(std::mem::take(&mut self.world.events))
    }

    /// What an action would come to, if it is allowed.
    fn plan(&self, action: Action) -> Result<Deed, Refusal> {
        if self.outcome().is_some() {
            return Err(Refusal::new("the run is over"));
        }
        let deed = Deed::plan(action, &self.world)?;
        match (&self.rules.crawl, &self.rules.garrison, deed) {
            (None, _, Deed::Clear | Deed::Scout | Deed::Move { running: true, .. }) => {
                Err(Refusal::new("that needs the mist crawl's rules"))
            }
            (_, None, Deed::Strip(_)) => Err(Refusal::new("that needs garrison rules")),
            (Some(crawl), ..) => crawl.permit(deed).map(|()| deed),
            _ => Ok(deed),
        }
    }

    fn perform(&mut self, deed: Deed) {
        self.world.perform(deed);
        if let Some(crawl) = &mut self.rules.crawl {
            crawl.perform(deed, &mut self.world);
        }
        if let Some(garrison) = &mut self.rules.garrison {
            garrison.perform(deed, &mut self.world);
        }
    }

    /// Ends some turns; or, in a battle, fights a round and ends the turns that the clock has run to.
    fn pass_time(&mut self, turns: i32) {
        let round = self.rules.crawl.as_mut().and_then(|crawl| crawl.fight_round(&mut self.world));
        self.settle();
        for _ in 0..round.unwrap_or(turns) {
            if self.outcome().is_none() {
                self.end_turn(round.is_some());
            }
        }
    }

    /// The order of a turn.
    fn end_turn(&mut self, in_battle: bool) {
        self.world.close_secret_ways();
        let others_move = !in_battle || self.rules.crawl.as_ref().is_some_and(CrawlState::has_reinforcements);
        for id in self.world.core.crowd.ids() {
            let fought = in_battle && self.world.fights_in_battle(id);
            if others_move && !fought {
                self.world.give_turn(id);
            }
        }
        self.settle();
        if let Some(crawl) = &mut self.rules.crawl {
            crawl.end_turn(&mut self.world);
        }
        match &mut self.rules.garrison {
            Some(garrison) => garrison.end_turn(&mut self.world),
            None => self.world.relax_security(),
        }
        self.rules.waves.iter_mut().for_each(|waves| waves.end_turn(&mut self.world));
        self.world.core.turn += 1;
        self.world.core.party.held = (self.world.core.party.held - 1).max(0);
        self.settle();
    }

    /// Lets triggers and rule sets answer what has happened, and what that causes in turn.
    fn settle(&mut self) {
        let (world, RuleSets { crawl, garrison, horde, waves }) = (&mut self.world, &mut self.rules);
        waves.iter_mut().for_each(|waves| waves.review(world));
        let mut chain = 0;
        while !world.signals.is_empty() {
            for signal in std::mem::take(&mut world.signals) {
                world.fire_triggers(&signal, chain);
                crawl.iter_mut().for_each(|crawl| crawl.react(&signal, world));
                garrison.iter_mut().for_each(|garrison| garrison.react(&signal, world));
                horde.iter_mut().for_each(|horde| horde.react(&signal, world));
                if let (Signal::AtExit(_), None) = (&signal, &garrison) {
                    world.leave(world.setup.rules.leaving_relief, "The party reaches the exit.");
                }
            }
            chain += 1;
        }
        horde.iter_mut().for_each(|horde| horde.review(world));
        world.look();
    }

    /// How many turns have ended.
    pub fn turn(&self) -> u32 {
        self.world.core.turn
    }

    /// Where the party is.
    pub fn position(&self) -> Pos {
        self.world.core.party.at
    }

    /// The party's health.
    pub fn hp(&self) -> i32 {
        self.world.core.party.hp
    }

    /// How the run ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.world.core.ending.as_ref().map(|ending| ending.outcome)
    }

    pub(crate) fn setup(&self) -> &Arc<Setup> {
        &self.world.setup
    }

    /// What happened as the game began.
    pub(crate) fn opening_events(&self) -> &[Event] {
        &self.world.events
    }
}

#[cfg(test)]
mod tests;
