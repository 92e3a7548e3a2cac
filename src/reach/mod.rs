//! What the party can get to on a map, and in what order. Checks, generators and the world proof
//! all ask this, and it follows the rules of `play` without running them.
//!
//! Nearly all that the party does only opens ways, so a [`Reach`] does everything that it can, as
//! soon as it can. Blasts are the exception: each happens once, and goes farther the more is open.
//! They are left until last, and where that is not enough their orders are searched.
//!
//! A new kind of barrier is a [`Change`] that lifts it, and a step in `walk` that makes the change.

mod abilities;
mod blasts;
mod ground;
#[cfg(feature = "authoring")]
mod harm;
mod questions;
mod sight;
mod walk;

pub use abilities::Abilities;
pub use blasts::{Effort, Verdict};
pub use ground::Ground;
#[cfg(feature = "authoring")]
pub use harm::{damage_of, survivable_cells};
#[cfg(feature = "authoring")]
pub use walk::Change;
pub use walk::{Changes, Reach};
