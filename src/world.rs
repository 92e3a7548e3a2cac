//! A generated world, as a game sees it.

use crate::error::{Error, Result};
use crate::formats::json;
use crate::formats::world::WorldFile;
use crate::generate::Blueprint;
use crate::level::Level;
use crate::progress::Progress;
use crate::world_map::WorldMap;

/// The places of a world or a plane, each with its map. It has been proved that it can be finished.
#[derive(Clone, Debug)]
pub struct World(WorldMap);

impl Blueprint {
    /// Whether it is a world of places, and not one map.
    pub fn is_world(&self) -> bool {
        self.preset.world().is_some()
    }

    /// Makes every map of a world, or of a plane and the places that it leads to.
    ///
    /// # Errors
    /// If the preset is neither, if a map cannot be made, or if the world could not be finished.
    pub fn world(&self, seed: u64) -> Result<World> {
        if !self.preset.is_journey() {
            return Err(self.attach_file(Error::new("this is one map, and has no places")));
        }
        self.world_map(seed, &Progress::default()).map(World)
    }
}

impl World {
    /// The name and the map of each place. The party starts in the first.
    pub fn places(&self) -> impl Iterator<Item = (&str, &Level)> {
        let Self(world) = self;
        world
            .graph
            .ids()
            .map(|place| (world.graph[place].name.as_str(), world.map(place).as_ref()))
    }

    /// The map of one place.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn place(&self, name: &str) -> Result<&Level> {
        Ok(self.0.map(self.0.graph.find(name)?))
    }

    /// Its world file, with its links and keys, just as `undercroft generate --json` prints it.
    ///
    /// # Errors
    /// Only if it cannot be written as JSON, which no generated world causes.
    pub fn to_json(&self) -> Result<String> {
        json::write(&WorldFile::new(&self.0))
    }
}
