//! Editing, with no window: documents and their history, the painter's tools, and the clipboard.

mod clip;
mod history;
mod ink;
mod painter;
mod recovery;
mod surface;
mod templates;
#[cfg(test)]
mod tests;
mod workspace;

pub use clip::Clip;
pub use history::{Gesture, History};
pub use ink::{Ink, Mirror};
pub use painter::{Painter, Tool};
pub use recovery::{AbandonedDrafts, Draft, Recovery};
pub use templates::{NewAsset, with_free_glyph};
pub use workspace::{Rename, Workspace};
