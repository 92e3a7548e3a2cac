//! Who may come in a wave, under the horde's rules and shaped ones alike.

use crate::content::{Affix, Library, Species, Stance};
use crate::random::Rng;

/// The species of a depth that fight, and that pass a test.
pub fn species(library: &Library, depth: i32, suits: impl Fn(&Species) -> bool) -> Vec<&str> {
    library
        .all::<Species>()
        .filter(|(_, species)| {
            species.depth <= depth && species.threatens(Stance::Hunting) && suits(species)
        })
        .map(|(name, _)| name)
        .collect()
}

pub fn has_any_tag(species: &Species, tags: &[String]) -> bool {
    species.tags.iter().any(|tag| tags.contains(tag))
}

/// The affix is drawn whether or not it is used, so that the chance moves nothing else in the stream.
pub fn roll_elite(chance: f64, rng: &mut Rng) -> Option<Affix> {
    let affix = *rng.pick(&Affix::ALL)?;
    rng.chance(chance).then_some(affix)
}
