//! What the party can get to on a map, and in what order. Checks, generators and the world proof
//! all ask this, and it follows the rules of `play` without running them.
//!
//! Nearly all that the party does only opens ways, so a [`Reach`] does everything that it can, as
//! soon as it can. Blasts are the exception: each happens once, and goes farther the more is open.
//! They are left until last, and where that is not enough their orders are searched.
//!
//! Spent keys, levers that toggle and one-way doors can close ways too. A `Reach` takes those at
//! their best, and `orders` then tries every order of them.
//!
//! A new kind of barrier is a [`Change`] that lifts it, and a step in `walk` that makes the change.

mod abilities;
mod barriers;
mod blasts;
mod choices;
mod ground;
#[cfg(feature = "authoring")]
mod harm;
mod moves;
mod orders;
mod questions;
mod sight;
mod stops;
mod walk;

pub use abilities::Abilities;
pub use blasts::{Effort, Verdict};
pub use ground::Ground;
#[cfg(feature = "authoring")]
pub use harm::{damage_of, survivable_cells};
#[cfg(feature = "authoring")]
pub use moves::Move;
#[cfg(feature = "authoring")]
pub use orders::SoftLock;
pub use orders::{Blunder, Orders};
pub use walk::{Change, Changes, Reach};
