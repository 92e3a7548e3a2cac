//! What the play pane needs to act a turn out, and a trace does not tell.
//!
//! Details are reported only in a game that is staged. They change nothing, and draw on no dice.

use super::Damage;
use crate::content::Opening;
use crate::grid::Pos;
use crate::play::actor::ActorId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Detail {
    Stepped {
        who: Who,
        from: Pos,
    },
    /// A door or a secret way moved.
    Swung {
        opening: Opening,
        opened: bool,
    },
    /// A wall or a door, which opened in this way, turned to floor.
    Razed(Opening),
    /// A blast caught a creature or a machine.
    Caught(Box<Damage>),
    /// A creature regained health.
    Mended(i32),
    Meter(MeterChange),
    TurnEnded,
}

/// A token that can move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Who {
    Party,
    Actor(ActorId),
}

/// One change to one of the party's figures. Health that is lost is a `Damage` instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MeterChange {
    pub meter: Meter,
    /// Never zero.
    pub by: i32,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meter {
    Health,
    /// Of the scout, which is 0, or of the clearer.
    Exhaustion(usize),
    Temptation,
    Security,
    Experience,
    Gold,
    Rubies,
    Attack,
    Defence,
    Explosives,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// An event of the same action gives both the cause and the figure.
    Told,
    Walking,
    Running,
    Scouting,
    Clearing,
    Resting,
    Sleeping,
    SoftMist,
    HardMist,
    Feature(String),
    Alarm,
    TimePassing,
    Leaving,
    Victory,
    NewLevel,
}
