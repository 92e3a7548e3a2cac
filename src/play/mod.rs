//! The turn loop: actions in, events out. One engine plays every map.
//!
//! [`Game`] runs the turn. It holds a `MapState`, which is made of small types that own their state:
//! `Floor`, `Actors`, `PartyState`, `Memory` and `Sight`. What happens on a map (`combat`, `behaviour`,
//! `features`, `triggers` and so on) is written as functions over those.

mod action;
mod actor;
mod barriers;
#[cfg(feature = "gui")]
mod battle_view;
mod behaviour;
#[cfg(feature = "gui")]
mod carry_over;
mod combat;
mod doors;
#[cfg(feature = "gui")]
mod edit;
mod event;
mod features;
mod floor;
mod game;
#[cfg(feature = "gui")]
mod gimmick_view;
mod journey;
mod map;
#[cfg(feature = "gui")]
mod panel_view;
mod party;
mod perform;
mod resolve;
#[cfg(feature = "gui")]
mod route;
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
mod validity;
#[cfg(feature = "authoring")]
mod view;
mod walking;

pub use action::{Action, Refusal};
pub use event::{Event, Outcome};
pub use game::Game;
#[cfg(feature = "gui")]
pub use {
    actor::ActorId,
    event::detail::{Cause, Detail, Meter, MeterChange, Who},
    event::{
        Alert, Battle, Creature, Damage, EventKind, Find, Hack, Happening, Participant, Scouting,
        Travel, Ware, Wave,
    },
    panel_view::Sensors,
    route::Forecast,
    rules::horde::{Arrival, wave},
    rules::waves::gate,
    run::Played,
    sentences::{key_phrase, spoken},
};
#[cfg(feature = "authoring")]
pub use {
    journey::{JourneyView, KnownLink},
    run::{Part, Run},
    saved::RULES_VERSION,
    setup::{Options, READ_BY_PLAY, Setup},
    view::{Mark, Seen, Token, View},
};

#[cfg(test)]
mod tests;
#[cfg(feature = "gui")]
pub(crate) use self::battle_view::{BattleView, Ranks};
