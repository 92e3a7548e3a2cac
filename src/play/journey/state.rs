//! What a journey holds.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::setup::{JourneySetup, ParkedMap};
use crate::content::{Feature, Ref, Travel};
use crate::grid::Pos;
use crate::random::Rng;
use crate::world_map::{Graph, Keys, LinkId, PlaceId};

#[derive(Clone, Debug)]
pub struct Journey {
    pub setup: Arc<JourneySetup>,
    pub progress: JourneyProgress,
    /// The maps that the party has left, as it left them.
    pub(super) parked: BTreeMap<PlaceId, Arc<ParkedMap>>,
    /// Where the party is going, once the action in hand has played out.
    pub(super) crossing: Option<Crossing>,
}

/// What belongs to the run rather than to any one map.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct JourneyProgress {
    pub here: PlaceId,
    /// The place before this one.
    pub(super) came_from: PlaceId,
    pub(super) rng: Rng,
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
    pub(super) named: BTreeSet<LinkId>,
    /// For each portal that it could not name, its level when it last tried.
    #[serde(rename = "puzzled")]
    pub(super) tried_at_level: BTreeMap<LinkId, i32>,
    /// The access machines that are hacked open.
    pub(super) opened: BTreeSet<LinkId>,
    /// Exhaustion and temptation, kept while the party is on maps without the crawl.
    #[serde(rename = "weariness")]
    pub(super) crawl_meters: ([i32; 2], i32),
    pub tower: TowerState,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TowerState {
    pub cleared: bool,
    /// The chance that the next jump ends in disaster, in points.
    pub danger: i32,
}

/// A move to another map.
#[derive(Clone, Debug)]
pub(super) struct Crossing {
    pub to: PlaceId,
    pub landing: Landing,
    /// The share of security that leaving sheds.
    pub relief: f64,
    /// What befalls the party as it arrives.
    pub disaster: Option<Ref<Feature>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Landing {
    At(Pos),
    /// Anywhere away from where the party left: it comes out of a garrison, and finds the squads thinned.
    Elsewhere,
}

impl Journey {
    /// A journey at its first place, with the keys that lie behind that.
    pub(super) fn new(setup: Arc<JourneySetup>) -> Self {
        let here = setup.first_place();
        let keys = if here == PlaceId::START {
            Keys::new()
        } else {
            setup.world_map.graph.unreachable_keys(here)
        };
        let progress = JourneyProgress {
            here,
            came_from: PlaceId::START,
            rng: Rng::new(setup.world_map.seed ^ setup.options.luck, "journey"),
            turns: 0,
            clock: 0,
            level: 1,
            points: 0,
            keys,
            visited: BTreeSet::from([here]),
            named: BTreeSet::new(),
            tried_at_level: BTreeMap::new(),
            opened: BTreeSet::new(),
            crawl_meters: ([0; 2], 0),
            tower: TowerState::default(),
        };
        Self {
            setup,
            progress,
            parked: BTreeMap::new(),
            crossing: None,
        }
    }

    pub(super) fn graph(&self) -> &Graph {
        &self.setup.world_map.graph
    }

    pub(super) fn rules(&self) -> &Travel {
        &self.setup.rules.travel
    }
}
