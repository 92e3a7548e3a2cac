//! A map file as text, for a game.

use super::map_art::Art;
use crate::error::Result;
use crate::formats::map::MapFile;
use crate::formats::{json, write_failed};
use crate::level::Level;

impl Level {
    /// Its map file, just as `undercroft generate --json` prints it. With `art`, that is in it too.
    ///
    /// # Errors
    /// Only if it cannot be written as JSON, which no generated map causes.
    pub fn to_json(&self, art: Option<&Art>) -> Result<String> {
        let mut file = MapFile::new(self);
        file.art = serde_json::to_value(art).map_err(write_failed)?;
        json::write(&file)
    }
}
