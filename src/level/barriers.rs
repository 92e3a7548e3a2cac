//! Locks, one-way doors and the gates that levers work. Play and reach both read them from here.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Level;
use crate::content::{Cue, DoorLock, Heading, Response};
use crate::grid::Pos;

/// What bars one cell besides its terrain. Blasts leave such a cell alone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Barrier {
    pub lock: Option<DoorLock>,
    pub one_way: Option<Heading>,
    pub gate: Option<Gate>,
}

/// The state of a cell that a lever toggles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gate {
    Open,
    Shut,
}

pub type Barriers = BTreeMap<Pos, Barrier>;

impl Gate {
    #[must_use]
    pub fn toggled(self) -> Self {
        match self {
            Self::Open => Self::Shut,
            Self::Shut => Self::Open,
        }
    }
}

impl Barrier {
    /// Whether anyone may come and go here.
    pub fn is_clear(&self) -> bool {
        self.lock.is_none() && self.one_way.is_none() && self.gate != Some(Gate::Shut)
    }

    /// Whether passing it is something that the party cannot take back.
    #[cfg(feature = "authoring")]
    pub fn is_a_commitment(&self) -> bool {
        self.one_way.is_some() || self.lock.as_ref().is_some_and(|lock| lock.uses_up)
    }

    /// Whether a step on to this cell, or off it, goes the way that it allows.
    pub fn allows(&self, from: Pos, to: Pos) -> bool {
        self.one_way
            .is_none_or(|heading| to == from + heading.offset())
    }
}

impl Level {
    /// The barriers as they are when the map begins.
    pub(crate) fn barriers(&self) -> Barriers {
        let mut barriers = Barriers::new();
        for object in &self.objects {
            if let Some(lock) = object.as_lock() {
                barriers.entry(object.at()).or_default().lock = Some(lock);
            } else if object.heading.is_some() {
                barriers.entry(object.at()).or_default().one_way = object.heading;
            }
        }
        for trigger in &self.triggers {
            if (trigger.on, trigger.effect) != (Cue::Entered, Response::Toggle) {
                continue;
            }
            for &at in &trigger.targets {
                let is_open = self.tile(at).is_some_and(|tile| tile.is_open_ground());
                barriers.entry(at).or_default().gate =
                    Some(if is_open { Gate::Open } else { Gate::Shut });
            }
        }
        barriers
    }
}
