//! What a recording needs of a game: where it started from, and its state to save, resume and compare.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::event::Event;
use super::game::Game;
use super::journey::{Journey, JourneySetup, SavedJourney};
use super::map::{MapState, SavedMap};
use super::rules::RuleSets;
use super::setup::{Options, Setup};
use super::validity::{check_map, check_numbers};
use crate::error::{Error, Result, fail};
use crate::random::Digest;
use crate::world_map::PlaceId;

/// Goes up whenever a change to the rules makes the same actions play out differently.
pub const RULES_VERSION: u32 = 2;

/// All of a game that play changes. Recordings store it, so a field added later needs a default.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedGame {
    #[serde(rename = "core")]
    map: SavedMap,
    rules: RuleSets,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    journey: Option<SavedJourney>,
}

impl Game {
    /// Takes up a stored [`SavedGame`] of this game where it was left, unless play could not go on from it.
    pub(crate) fn resume(&self, state: &Value) -> Result<Self> {
        check_numbers(state)?;
        let saved = SavedGame::deserialize(state).map_err(|error| Error::new(error.to_string()))?;
        let (setup, journey) = match (self.journey_setup(), saved.journey) {
            (None, _) => (self.setup(), None),
            (Some(world), Some(journey)) => {
                let journey = Journey::resume(world.clone(), journey)?;
                (&world.maps[journey.progress.here.0], Some(journey))
            }
            (Some(_), None) => fail!("it is not of a world"),
        };
        check_map(setup, &saved.map, &saved.rules)?;
        Ok(Self {
            map: MapState::resume(setup.clone(), saved.map),
            rules: saved.rules,
            journey,
        })
    }

    /// The world that the game crosses, if it is more than one map.
    pub(crate) fn journey_setup(&self) -> Option<&Arc<JourneySetup>> {
        self.journey.as_ref().map(|journey| &journey.setup)
    }

    /// The map of the world that the party is on. A map that is played alone is its own start.
    pub(crate) fn place(&self) -> PlaceId {
        self.journey
            .as_ref()
            .map_or(PlaceId::START, |journey| journey.progress.here)
    }

    /// The designer's changes that the game was started with.
    pub(crate) fn options(&self) -> &Options {
        match self.journey_setup() {
            Some(world) => &world.options,
            None => &self.setup().options,
        }
    }

    pub(crate) fn state(&self) -> SavedGame {
        SavedGame {
            map: self.map.saved.clone(),
            rules: self.rules.clone(),
            journey: self.journey.as_ref().map(Journey::saved),
        }
    }

    /// A fingerprint of the whole state, the random stream included.
    pub(crate) fn digest(&self) -> u64 {
        let digest = Digest::default().of(&(&self.map.saved, &self.rules));
        match &self.journey {
            Some(journey) => journey.add_to(digest).0,
            None => digest.0,
        }
    }

    pub(crate) fn setup(&self) -> &Arc<Setup> {
        &self.map.setup
    }

    /// What happened as the game began.
    pub(crate) fn opening_events(&self) -> &[Event] {
        &self.map.events
    }
}
