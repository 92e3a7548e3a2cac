//! A game, and the order of its turns.

use std::sync::Arc;

use super::action::{Action, Refusal};
use super::actor::Actor;
use super::event::detail::Detail;
use super::event::{EndCause, Event, Outcome};
use super::journey::{Journey, JourneySetup};
use super::map::MapState;
use super::perform::perform;
use super::resolve::{ResolvedAction, refuse, resolve};
use super::rules::{self, RuleSets};
use super::setup::{Options, Setup};
use super::signal::Signal;
use super::{behaviour, doors, triggers};
use crate::error::Result;
use crate::generate::Blueprint;
use crate::grid::Pos;
use crate::level::Level;
use crate::progress::Progress;

use crate::world_map::WorldMap;

/// A map, a plane or a world being played.
#[derive(Clone, Debug)]
pub struct Game {
    /// The map that the party is on.
    pub(super) map: MapState,
    pub(super) rules: RuleSets,
    pub(super) journey: Option<Journey>,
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
        let (journey, map, rules) = Journey::begin(JourneySetup::new(self, world_map, options)?);
        Ok(Game {
            map,
            rules,
            journey: Some(journey),
        })
    }

    /// Starts a game on a map that is already made.
    pub(crate) fn play_map(&self, level: Arc<Level>, options: Options) -> Result<Game> {
        if self.preset.plane.is_some() {
            return self.play_world(
                Arc::new(WorldMap::of_level(level, self.preset.clone())),
                options,
            );
        }
        Game::new(Setup::new(self, level, options)?)
    }
}

impl Game {
    pub(crate) fn new(setup: Arc<Setup>) -> Result<Self> {
        let (map, rules) = rules::start_map(setup)?;
        Ok(Self {
            map,
            rules,
            journey: None,
        })
    }

    /// Does one action, lets the world answer, and says what the party noticed.
    ///
    /// # Errors
    /// If the action cannot be done now. Nothing has changed then.
    pub fn step(&mut self, action: Action) -> Result<Vec<Event>, Refusal> {
        self.play(action, false)
    }

    /// Like [`Self::step`], with all that is needed to act the turn out.
    #[cfg(feature = "authoring")]
    pub(crate) fn step_staged(&mut self, action: Action) -> Result<Vec<Event>, Refusal> {
        self.play(action, true)
    }

    fn play(&mut self, action: Action, is_staged: bool) -> Result<Vec<Event>, Refusal> {
        let action = self.resolve(action)?;
        self.map.is_staged = is_staged;
        self.map.events.clear();
        let turns = self.rules.pay_for(action, &mut self.map);
        self.perform(action);
        self.answer_signals();

        let has_crossed = match &mut self.journey {
            Some(journey) => journey.cross(&mut self.map, &mut self.rules),
            None => false,
        };
        if has_crossed {
            self.answer_signals();
        } else {
            self.pass_time(turns);
        }
        while self.map.saved.party.held > 0 && !self.map.has_ended() {
            self.pass_time(1);
        }
        Ok(std::mem::take(&mut self.map.events))
    }

    /// What an action would come to, if it is allowed.
    pub(super) fn resolve(&self, action: Action) -> Result<ResolvedAction, Refusal> {
        if self.map.has_ended() {
            return refuse("the run is over");
        }
        let travel = self
            .journey
            .as_ref()
            .and_then(|journey| journey.resolve(action, &self.map));
        let resolved = match travel {
            Some(travel) => ResolvedAction::Travel(travel?),
            None => resolve(action, &self.map)?,
        };
        self.rules.permit(resolved)?;
        Ok(resolved)
    }

    fn perform(&mut self, action: ResolvedAction) {
        perform(&mut self.map, action, self.rules.hacking_bonus());
        if let (ResolvedAction::Travel(travel), Some(journey)) = (action, &mut self.journey) {
            journey.perform(travel, &mut self.map);
        }
        self.rules.perform(action, &mut self.map);
    }

    /// Ends some turns; or, in a battle, fights a round and ends the turns that the clock has run to.
    fn pass_time(&mut self, turns: i32) {
        let battle_turns = self
            .rules
            .crawl
            .as_mut()
            .and_then(|crawl| crawl.fight_round(&mut self.map));
        self.answer_signals();
        for _ in 0..battle_turns.unwrap_or(turns) {
            if !self.map.has_ended() {
                self.end_turn(battle_turns.is_some());
            }
        }
    }

    /// The order of a turn.
    fn end_turn(&mut self, in_battle: bool) {
        doors::shut_secret_ways(&mut self.map);
        let has_reinforcements = self
            .rules
            .crawl
            .as_ref()
            .is_some_and(|crawl| crawl.rules.reinforcements);
        if !in_battle || has_reinforcements {
            for id in self.map.saved.actors.ids() {
                let has_fought = in_battle
                    && self
                        .map
                        .saved
                        .actors
                        .get(id)
                        .is_some_and(Actor::fights_in_battle);
                if !has_fought {
                    behaviour::take_turn(&mut self.map, id);
                }
            }
        }
        self.answer_signals();

        self.rules.end_turn(&mut self.map);
        if let Some(journey) = &mut self.journey {
            journey.end_turn(&mut self.map);
        }
        let saved = &mut self.map.saved;
        saved.turn += 1;
        saved.party.held = (saved.party.held - 1).max(0);
        self.answer_signals();
        self.map.stage(self.position(), Detail::TurnEnded);
    }

    /// Lets triggers, rule sets and the journey answer what has happened, and what that causes in turn.
    fn answer_signals(&mut self) {
        let Self {
            map,
            rules,
            journey,
        } = self;
        if let Some(waves) = &mut rules.waves {
            waves.review(map);
        }
        let mut chain = 0;
        while !map.signals.is_empty() {
            for signal in std::mem::take(&mut map.signals) {
                triggers::react(map, &signal, chain);
                rules.react(&signal, map);
                if let Some(journey) = journey {
                    journey.react(&signal, map);
                } else if matches!(signal, Signal::AtExit(_)) && rules.garrison.is_none() {
                    map.leave(map.setup.rules.leaving_relief, EndCause::ReachedExit);
                }
            }
            chain += 1;
        }
        if let Some(horde) = &mut rules.horde {
            horde.review(map);
        }
        map.update_sight();
        if let Some(journey) = journey {
            journey.review(map);
        }
    }

    /// Jumps from the cleared tower into a saved run of another world, and gives the game there.
    #[cfg(feature = "authoring")]
    pub(crate) fn jump_into(&self, saved: Self) -> Result<Self> {
        let (Some(journey), Some(other)) = (&self.journey, saved.journey) else {
            crate::error::fail!("the tower joins only runs of worlds and planes");
        };
        if self.map.has_ended() || saved.map.has_ended() {
            let which = if self.map.has_ended() { "this" } else { "that" };
            crate::error::fail!("{which} run is over");
        }
        let (journey, map, rules) =
            journey.jump_into(&self.map, (other, saved.map, saved.rules))?;
        let mut game = Self {
            map,
            rules,
            journey: Some(journey),
        };
        game.answer_signals();
        Ok(game)
    }

    /// How many turns have ended.
    pub fn turn(&self) -> u32 {
        match &self.journey {
            Some(journey) => journey.progress.turns,
            None => self.map.saved.turn,
        }
    }

    /// Where the party is.
    pub fn position(&self) -> Pos {
        self.map.saved.party.at
    }

    /// The map that the party is on. On a journey, it changes.
    pub fn level(&self) -> &Level {
        &self.map.setup.level
    }

    /// The party's health.
    pub fn hp(&self) -> i32 {
        self.map.saved.party.hp
    }

    /// How the run ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.map.saved.ending.as_ref().map(|ending| ending.outcome)
    }
}
