//! Editing, with no window: documents and their history, the painter's tools, and the clipboard.

mod clip;
mod dressing;
mod history;
mod ink;
mod painter;
mod pointing;
mod recovery;
mod sheet_guess;
pub mod steering;
mod surface;
mod templates;
#[cfg(test)]
mod tests;
pub mod things;
mod workspace;

pub use clip::Clip;
pub use dressing::{Boxed, Dressing, dress};
pub use history::{Gesture, History};
pub use ink::{Ink, Mirror, Thing};
pub use painter::{Painter, Tool};
pub use pointing::{
    Aim, Connection, ConnectionKind, USUAL_KEYS, connections, lock_for, places_creatures,
};
pub use recovery::{AbandonedDrafts, Draft, Recovery};
pub use sheet_guess::guess_sheet;
pub use templates::{NewAsset, replace_unknown_names, with_free_glyph};
pub use workspace::{FieldChange, Rename, Workspace};
