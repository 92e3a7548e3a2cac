//! Generates, checks and plays roguelike levels, as the Undercroft editor does.
//!
//! ```
//! use undercroft::Project;
//!
//! let mut cavern = Project::starter().blueprint("cavern")?;
//! cavern.set("width", "60")?;
//! let level = cavern.generate(42)?;
//! assert!(level.is_walkable(level.start()));
//! # Ok::<(), undercroft::Error>(())
//! ```
//!
//! With default features off, the crate has no window and no command line.

#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
#[cfg(feature = "authoring")]
mod check;
#[cfg(feature = "cli")]
mod cli;
mod content;
mod draw;
#[cfg(feature = "gui")]
mod edit;
mod error;
mod export;
mod formats;
mod generate;
mod grid;
#[cfg(feature = "gui")]
mod gui;
mod level;
mod limits;
mod noise;
mod play;
mod progress;
mod project;
mod random;
mod reach;
mod schedule;
#[cfg(feature = "authoring")]
mod siege;
#[cfg(feature = "authoring")]
mod survey;
#[cfg(test)]
mod testing;
mod words;
mod world;
mod world_map;

#[cfg(feature = "cli")]
pub use cli::run_command_line;
pub use error::Error;
pub use export::{Art, ArtFigure, ArtLayer, ArtSheet};
pub use generate::Blueprint;
pub use grid::{Direction, Pos};
#[cfg(feature = "gui")]
pub use gui::run_editor;
pub use level::{FieldValue, Level, Object, ObjectKind, PlacedRoom};
pub use play::{Action, Event, Game, Outcome, Refusal};
pub use project::Project;
pub use world::World;
