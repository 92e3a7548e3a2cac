//! A journey as a recording stores it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::setup::{JourneySetup, ParkedMap};
use super::state::{Journey, JourneyProgress};
use crate::error::{Result, fail};
use crate::play::validity::{check_map, check_range};
use crate::random::Digest;
use crate::world_map::PlaceId;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedJourney {
    progress: JourneyProgress,
    parked: BTreeMap<PlaceId, Arc<ParkedMap>>,
}

impl SavedJourney {
    /// Checks all that it holds, which is all but the map that the party is on.
    fn check(&self, setup: &JourneySetup) -> Result<()> {
        let progress = &self.progress;
        let mut places = vec![progress.here, progress.came_from];
        places.extend(progress.visited.iter().chain(self.parked.keys()));
        if let Some(place) = places.iter().find(|place| place.0 >= setup.maps.len()) {
            fail!("the world has no place {}", place.0);
        }
        check_range("the party's level", progress.level, 1..=9999)?;
        for (&place, parked) in &self.parked {
            let name = &setup.world_map.graph[place].name;
            if parked.since.is_some_and(|since| since > progress.clock) {
                fail!("the place \"{name}\" was left at a time that is yet to come");
            }
            check_map(&setup.maps[place.0], &parked.map, &parked.rules)
                .map_err(|error| error.within(format!("the place \"{name}\"")))?;
        }
        Ok(())
    }
}

impl Journey {
    pub fn saved(&self) -> SavedJourney {
        SavedJourney {
            progress: self.progress.clone(),
            parked: self.parked.clone(),
        }
    }

    pub fn resume(setup: Arc<JourneySetup>, saved: SavedJourney) -> Result<Self> {
        saved.check(&setup)?;
        Ok(Self {
            setup,
            progress: saved.progress,
            parked: saved.parked,
            crossing: None,
        })
    }

    pub fn add_to(&self, digest: Digest) -> Digest {
        let mut digest = digest.of(&self.progress);
        for parked in self.parked.values() {
            digest = digest.with(&parked.digest.to_le_bytes());
        }
        digest
    }
}
