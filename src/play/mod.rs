//! The turn loop: actions in, events out. One engine plays every map.
//!
//! [`Game`] runs the turn. It holds a `MapState`, which is made of small types that own their state:
//! `Floor`, `Actors`, `PartyState`, `Memory` and `Sight`. What happens on a map (`combat`, `behaviour`,
//! `features`, `triggers` and so on) is written as functions over those.

mod action;
mod actor;
mod barriers;
mod behaviour;
mod combat;
mod doors;
mod event;
mod features;
mod floor;
mod game;
mod journey;
mod map;
#[cfg(feature = "gui")]
mod panel_view;
mod party;
mod perform;
mod resolve;
mod rules;
#[cfg(feature = "authoring")]
mod run;
#[cfg(feature = "authoring")]
mod saved;
mod sentences;
mod setup;
mod sight;
mod signal;
mod spawn;
mod storage;
mod triggers;
#[cfg(feature = "authoring")]
mod view;
mod walking;

pub use action::{Action, Refusal};
pub use event::{Event, Outcome};
pub use game::Game;
#[cfg(feature = "gui")]
pub use {
    event::EventKind,
    panel_view::Sensors,
    rules::horde::{Arrival, wave},
    rules::waves::gate,
    sentences::key_phrase,
};
#[cfg(feature = "authoring")]
pub use {
    journey::{JourneyView, KnownLink},
    run::Run,
    saved::RULES_VERSION,
    setup::{Options, Setup},
    view::{Mark, Seen, Token, View},
};

#[cfg(test)]
mod tests;
