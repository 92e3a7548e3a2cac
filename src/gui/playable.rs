//! What play starts from: a document, and how its pane has set it up.

use super::source::Source;
use crate::content::field::Choice as _;
use crate::content::{Corner, Id, Layout, Library, Prefab, Ref};
use crate::error::Result;
use crate::generate::Blueprint;
use crate::grid::{Pos, Transform};
use crate::world_map::PlaceId;

/// What play starts from.
#[derive(Clone)]
pub struct Playable {
    pub source: Source,
    pub staging: Staging,
    pub seed: u64,
    /// The cell to start on, in place of the map's own start.
    pub start: Option<Pos>,
    /// In a world, the place to start in.
    pub place: Option<PlaceId>,
}

/// What a pane changes about its document before it is played.
#[derive(Clone, PartialEq)]
pub enum Staging {
    AsItIs,
    /// A horde starts at this wave.
    AtWave(i32),
    /// A quarter stands so among its neighbours.
    Arranged(Arrangement),
}

impl Playable {
    pub fn blueprint(&self, library: &Library) -> Result<Blueprint> {
        let blueprint = self.source.blueprint(library)?;
        Ok(match (&self.staging, self.source.id()) {
            (Staging::AtWave(wave), _) => at_wave(blueprint, Some(*wave)),
            (Staging::Arranged(arrangement), Some(id)) => arrangement.apply(blueprint, id),
            _ => blueprint,
        })
    }

    /// Whether both are of one document, set up alike.
    pub fn is_like(&self, other: &Self) -> bool {
        self.source == other.source
            && (&self.staging, self.seed, self.place) == (&other.staging, other.seed, other.place)
    }
}

/// Where a quarter stands, and who stands beside it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arrangement {
    /// An index into `POSITIONS`.
    pub position: usize,
    /// The quarter pinned at each position, if one is.
    pub neighbours: [Option<String>; 4],
}

impl Arrangement {
    /// Sets the quarter with this id so in a garrison. Any other map is left as it is.
    pub fn apply(&self, mut blueprint: Blueprint, id: &Id) -> Blueprint {
        let library = blueprint.library.clone();
        if let Layout::Garrison(garrison) = &mut blueprint.preset_mut().map {
            // Unmirrored, so that what is painted is what is seen and played.
            garrison.mirror = false;
            // The party enters by the open quarter, so that playing it starts there.
            let mut entry = Corner::default();
            entry.choose(self.position);
            garrison.entry = Some(entry);
            for (position, slot) in garrison.slots_mut().into_iter().enumerate() {
                let neighbour = self.neighbours[position]
                    .as_ref()
                    .filter(|name| library.find::<Prefab>(name).is_some());
                slot.pin = if position == self.position {
                    Some(Ref::to(&id.name))
                } else {
                    neighbour.map(Ref::to)
                };
            }
        }
        blueprint
    }

    pub fn rotation(&self) -> Transform {
        Transform {
            mirrored: false,
            turns: self.position as u8,
        }
    }
}

/// Starts a blueprint's horde, if it has one, at another wave.
pub fn at_wave(mut blueprint: Blueprint, wave: Option<i32>) -> Blueprint {
    if let (Some(wave), Some(horde)) = (wave, &mut blueprint.preset_mut().horde) {
        horde.first_wave = wave;
    }
    blueprint
}
