//! The siege: shaped waves against an automatic defender, on fixed ticks.

mod bout;
mod case;
mod cast;
mod defence;
mod field;
mod point;
mod power;
mod sweep;
#[cfg(test)]
mod tests;

pub use bout::{Bout, Forced, Plan};
pub use case::Case;
pub use cast::{Cast, Form};
pub use defence::{Defence, Order};
pub use field::{Field, SnakeState};
pub use point::Point;
pub use power::{Held, Power};
pub use sweep::{Swept, sweep};
