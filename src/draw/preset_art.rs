//! The art of a preset, before any of its maps is made.

use super::art_set::{ArtSet, MapStyle};
use crate::content::Prefab;
use crate::error::Result;
use crate::generate::Blueprint;

impl Blueprint {
    /// The art of this blueprint's maps.
    pub(crate) fn art_set(&self, style: MapStyle) -> Result<ArtSet> {
        let level = self.as_painted(&Prefab::default())?;
        Ok(ArtSet::of(&level, &self.library, style))
    }
}
