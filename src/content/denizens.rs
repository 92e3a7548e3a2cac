//! Which species of a library are the denizens of a plane.

use super::{Denizens, Library, Species, Stance};
use crate::error::Result;

impl Denizens {
    /// The species that belong, each with its level.
    pub fn species<'a>(&self, library: &'a Library) -> Result<Vec<(&'a str, i32)>> {
        let (tags, added_levels) = match self {
            Self::Type(creature_type) => (std::slice::from_ref(&creature_type.tag), 0),
            Self::Template(name) => {
                let template = library.get(name)?;
                (template.tags.as_slice(), template.levels)
            }
        };
        let belongs = |species: &Species| {
            species.threatens(Stance::Guarding) && species.tags.iter().any(|tag| tags.contains(tag))
        };
        Ok(library
            .all::<Species>()
            .filter(|(_, species)| belongs(species))
            .map(|(name, species)| (name, species.depth + added_levels))
            .collect())
    }
}
