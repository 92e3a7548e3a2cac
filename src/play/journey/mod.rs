//! A run that crosses maps: what the party takes along, and the maps that wait for it.

mod crossing;
mod experience;
mod landmarks;
mod links;
mod setup;
mod state;
mod time;
mod tower;
mod turn;
mod view;

pub use setup::JourneySetup;
#[cfg(test)]
pub use state::JourneyProgress;
pub use state::{Journey, SavedJourney};
pub use view::{JourneyView, KnownLink};
