//! A run that crosses maps: what the party takes along, and the maps that wait for it.

mod crossing;
mod experience;
mod landmarks;
mod setup;
mod time;
mod tower;
mod travel;
mod view;
mod ways;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
pub use setup::JourneySetup;
pub(super) use travel::TravelAction;
pub use view::{JourneyView, KnownLink};

use super::event::Signal;
use super::map::{Core, MapState};
use super::{EventKind, Outcome, RuleSets};
use crate::content::Travel;
use crate::grid::Pos;
use crate::random::{Digest, Rng};
use crate::world_map::{Graph, Keys, LinkId, PlaceId};

#[derive(Clone, Debug)]
pub(super) struct Journey {
    pub journey_setup: Arc<JourneySetup>,
    pub progress: JourneyProgress,
    /// The maps that the party has left, as it left them.
    pub parked: BTreeMap<PlaceId, Arc<Parked>>,
    /// Where the party is bound, once the action in hand has played out.
    bound: Option<crossing::Crossing>,
}

/// What belongs to the run rather than to any one map.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct JourneyProgress {
    pub here: PlaceId,
    /// The place before this one.
    came_from: PlaceId,
    rng: Rng,
    /// The turns that the party has played, on all maps.
    pub turns: u32,
    /// The world's time, in turns. It stands still on some planes, and runs on through a night's sleep.
    pub clock: u32,
    pub level: i32,
    /// The experience towards the next level.
    pub points: i32,
    pub keys: Keys,
    pub visited: BTreeSet<PlaceId>,
    /// The portals that the party has put a name to.
    named: BTreeSet<LinkId>,
    /// For each portal that it could not name, its level when it last tried.
    puzzled: BTreeMap<LinkId, i32>,
    /// The access machines that are hacked open.
    opened: BTreeSet<LinkId>,
    /// Exhaustion and temptation, kept while the party is on maps without the crawl.
    weariness: ([i32; 2], i32),
    pub tower: tower::TowerState,
}

/// A map that the party is not on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Parked {
    core: Core,
    rules: RuleSets,
    /// The world's clock when the party left.
    since: Option<u32>,
    /// What the party is told as it first arrives.
    #[serde(skip)]
    opening: Vec<super::Event>,
    /// Taken once, so that a step does not cost more with every map visited.
    digest: u64,
}

impl Parked {
    fn new(
        core: Core,
        rules: RuleSets,
        since: Option<u32>,
        opening: Vec<super::Event>,
    ) -> Arc<Self> {
        let digest = Digest::default().of(&(&core, &rules, since)).0;
        Arc::new(Self {
            core,
            rules,
            since,
            opening,
            digest,
        })
    }
}

/// A journey as a recording stores it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedJourney {
    pub progress: JourneyProgress,
    parked: BTreeMap<PlaceId, Arc<Parked>>,
}

impl Journey {
    pub fn saved(&self) -> SavedJourney {
        SavedJourney {
            progress: self.progress.clone(),
            parked: self.parked.clone(),
        }
    }

    pub fn resume(
        journey_setup: Arc<JourneySetup>,
        SavedJourney { progress, parked }: SavedJourney,
    ) -> Self {
        Self {
            journey_setup,
            progress,
            parked,
            bound: None,
        }
    }

    pub fn add_to(&self, digest: Digest) -> Digest {
        self.parked
            .values()
            .fold(digest.of(&self.progress), |digest, parked| {
                digest.with(&parked.digest.to_le_bytes())
            })
    }

    fn graph(&self) -> &Graph {
        &self.journey_setup.world_map.graph
    }

    fn rules(&self) -> &Travel {
        &self.journey_setup.rules.travel
    }

    pub fn react(&mut self, signal: &Signal, map: &mut MapState) {
        match *signal {
            Signal::Entered(at) => self.step_on(at, map),
            Signal::Left { at, relief } => self.take_way_at(at, relief, map),
            Signal::Felled { level, count } => {
                self.learn(self.rules().kill_points * count, level, map)
            }
            Signal::Slain { home, .. } => self.reward_guardians(home, map),
            Signal::Outlasted if self.graph().is_goal(self.progress.here) => {
                map.end(Outcome::Won, "The journey is over.")
            }
            _ => {}
        }
    }

    /// Looks the map over once all signals are answered.
    pub fn review(&mut self, map: &mut MapState) {
        self.ponder_portals(map);
        self.review_tower(map);
    }

    fn step_on(&mut self, at: Pos, map: &mut MapState) {
        self.visit_landmark(at, map);
        // Under garrison rules an exit may lock, so those rules answer first.
        if map.setup.blueprint.preset.garrison.is_none() || !map.setup.level.exits.contains(&at) {
            self.step_on_way(at, map);
        }
    }
}

impl MapState {
    fn narrate(&mut self, text: impl AsRef<str>) {
        self.tell(EventKind::Travel, self.core.party.at, text);
    }
}
