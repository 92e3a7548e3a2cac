//! A journey as a recording stores it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::setup::{JourneySetup, ParkedMap};
use super::state::{Journey, JourneyProgress};
use crate::random::Digest;
use crate::world_map::PlaceId;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedJourney {
    pub progress: JourneyProgress,
    parked: BTreeMap<PlaceId, Arc<ParkedMap>>,
}

impl Journey {
    pub fn saved(&self) -> SavedJourney {
        SavedJourney {
            progress: self.progress.clone(),
            parked: self.parked.clone(),
        }
    }

    pub fn resume(setup: Arc<JourneySetup>, saved: SavedJourney) -> Self {
        Self {
            setup,
            progress: saved.progress,
            parked: saved.parked,
            crossing: None,
        }
    }

    pub fn add_to(&self, digest: Digest) -> Digest {
        let mut digest = digest.of(&self.progress);
        for parked in self.parked.values() {
            digest = digest.with(&parked.digest.to_le_bytes());
        }
        digest
    }
}
