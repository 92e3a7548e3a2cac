//! The turn loop: actions in, events out. One engine plays every map.
//!
//! [`Game`] runs the turn. It holds a `MapState`, which is made of small types that own their state:
//! `Floor`, `Actors`, `PartyState`, `Memory` and `Sight`. What happens on a map (`combat`, `behaviour`,
//! `features`, `triggers` and so on) is written as functions over those.

mod action;
mod actor;
mod behaviour;
mod combat;
mod doors;
mod event;
mod features;
mod floor;
mod game;
mod journey;
mod map;
mod party;
mod perform;
mod resolve;
mod rules;
mod run;
mod sentences;
mod setup;
mod sight;
mod signal;
mod spawn;
mod storage;
mod triggers;
mod view;
mod walking;

pub use action::{Action, Refusal};
pub use event::{Event, EventKind, Outcome};
pub use game::{Game, RULES_VERSION};
pub use journey::JourneyView;
pub use journey::KnownLink;
pub use rules::horde::{Arrival, wave};
pub use rules::waves::gate;
pub use run::Run;
pub use setup::{Options, Setup};
pub use view::{Mark, Seen, Sensors, Token, View};

#[cfg(test)]
mod tests;
