//! What the parts of the engine tell one another.

use super::actor::ActorId;
use super::event::Creature;
use super::event::detail::Cause;
use crate::content::{Effect, Function};
use crate::grid::Pos;

/// Something that triggers and rule sets may answer, whether or not the party noticed it.
#[derive(Clone, Debug, PartialEq)]
pub enum Signal {
    /// The party stepped on a cell.
    Entered(Pos),
    AtExit(Pos),
    /// On a journey, an exit let the party through, which sheds this share of security.
    Left {
        at: Pos,
        relief: f64,
    },
    /// Some hostile creatures of a level died.
    Killed {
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
    /// The last of a hostile token died. `level` is that of an encounter's creature.
    Fell {
        victim: Creature,
        level: Option<i32>,
    },
    /// A machine was destroyed.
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
    Effect(Effect, Cause),
    /// The last attacker of a shaped wave is gone.
    WaveCleared,
}
