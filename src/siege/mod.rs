//! The siege: shaped waves against an automatic defender, on fixed ticks.

mod bout;
mod cast;
mod field;
mod point;
mod power;
mod run;
mod setup;
mod sweep;
#[cfg(test)]
mod tests;

pub use bout::{Bout, BoutPlan, Forced};
pub use cast::Cast;
#[cfg(feature = "gui")]
pub use cast::CastForm;
#[cfg(feature = "gui")]
pub use field::Snake;
pub use field::{Field, SnakeState};
pub use point::Point;
pub use power::{Power, PowerSet};
pub use run::SiegeRun;
#[cfg(feature = "gui")]
pub use run::TestCommand;
pub use setup::SiegeSetup;
pub use sweep::{SweepResult, sweep};
