//! A run that crosses maps: what the party takes along, and the maps that wait for it.

mod crossing;
#[cfg(feature = "gui")]
mod edit;
mod experience;
mod landmarks;
mod links;
#[cfg(feature = "authoring")]
mod other_world;
#[cfg(feature = "gui")]
mod panel_view;
#[cfg(feature = "authoring")]
mod saved;
mod setup;
mod state;
mod time;
mod tower;
mod turn;
#[cfg(feature = "authoring")]
mod view;

#[cfg(feature = "authoring")]
pub use saved::SavedJourney;
pub use setup::JourneySetup;
pub use state::Journey;
#[cfg(test)]
pub use state::JourneyProgress;
#[cfg(feature = "authoring")]
pub use view::{JourneyView, KnownLink};
