//! What the party notices, and what the parts of the engine tell one another.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::actor::ActorId;
use crate::content::{Effect, Function};
use crate::grid::Pos;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// The party reached its goal.
    Won,
    /// The party died, or fell to a rule of the map.
    Lost,
}

/// The `kind` of an event in a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum EventKind {
    Hit,
    Hurt,
    Slain,
    Explosion,
    Destroyed,
    Noticed,
    Summoned,
    Trap,
    Found,
    Trade,
    Door,
    Sound,
    Trigger,
    Mist,
    Scouted,
    Battle,
    Wave,
    Hack,
    Alert,
    Exit,
    Travel,
    Level,
    Won,
    Lost,
}

/// Something that the party noticed. It displays as a line of the log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Event {
    pub(crate) kind: EventKind,
    pub(crate) at: Pos,
    pub(crate) text: String,
    #[serde(skip)]
    pub(crate) harm: Option<Harm>,
}

/// Health that the party lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Harm {
    pub hp: i32,
    /// Where the attacker was placed, or where the trap or the blast caught the party.
    pub source: Pos,
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Something that triggers and rule sets may answer, whether or not the party noticed it.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Signal {
    /// The party stepped on a cell.
    Entered(Pos),
    AtExit(Pos),
    /// On a journey, an exit let the party through, which sheds this share of security.
    Left {
        at: Pos,
        relief: f64,
    },
    /// Some hostile creatures of a level died.
    Felled {
        level: i32,
        count: i32,
    },
    /// On a journey, the last wave fell.
    Outlasted,
    /// A wall or a door turned to floor.
    Razed(Pos),
    /// The last of a token died. `home` is where it was placed.
    Slain {
        home: Pos,
        at: Pos,
        hostile: bool,
    },
    Wrecked {
        cells: Vec<Pos>,
        function: Function,
    },
    /// A hostile and the party came to blows, under rules where that starts a battle.
    Met(ActorId),
    PhaseWall {
        at: Pos,
        opened: bool,
    },
    /// An effect that only a rule set knows what to do with.
    Felt(Effect),
    /// The last attacker of a shaped wave is gone.
    WaveCleared,
}
