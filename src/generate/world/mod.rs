//! Worlds and planes: a graph is laid out and proved, and then each place gets its map.

mod branches;
mod free_space;
mod furnish;
mod graph;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::Blueprint;
use crate::error::{Error, Result, fail};
use crate::level::Level;
use crate::limits::MAP_SIDE;
use crate::progress::Progress;
use crate::random::Rng;
use crate::world_map::{Graph, PlaceId, WorldMap};

impl Blueprint {
    /// The places and links of a world, or of a plane played alone. It may have flaws.
    pub(crate) fn graph(&self, seed: u64) -> Result<Graph> {
        graph::lay_out(self, seed).map_err(|error| self.attach_file(error))
    }

    /// The place of this name in the world of a seed.
    #[cfg(feature = "cli")]
    pub(crate) fn find_place(&self, name: &str, seed: u64) -> Result<PlaceId> {
        if !self.preset.is_journey() {
            return Err(self.attach_file(Error::new("this is one map, and has no places")));
        }
        self.graph(seed)?
            .find(name)
            .map_err(|error| self.attach_file(error))
    }

    /// The graph of a seed, or its first flaw as an error.
    fn proven_graph(&self, seed: u64) -> Result<Graph> {
        let graph = self.graph(seed)?;
        match graph.flaws().into_iter().next() {
            Some(flaw) => Err(self.attach_file(Error::new(flaw.message))),
            None => Ok(graph),
        }
    }

    /// A world that can be finished, with all its maps.
    pub(crate) fn world_map(&self, seed: u64, progress: &Progress) -> Result<WorldMap> {
        let world_map = self.world_map_of(self.proven_graph(seed)?, seed, progress)?;
        match world_map
            .flaws_in_maps(&self.preset.party, &self.library)
            .into_iter()
            .next()
        {
            Some(flaw) => Err(self.attach_file(Error::new(flaw.message))),
            None => Ok(world_map),
        }
    }

    /// Makes the maps of a graph, sound or not.
    pub(crate) fn world_map_of(
        &self,
        mut graph: Graph,
        seed: u64,
        progress: &Progress,
    ) -> Result<WorldMap> {
        let cells: usize = graph
            .places
            .iter()
            .filter_map(|place| place.preset.map.size())
            .map(|size| size.area())
            .sum();
        if cells > 2 * (MAP_SIDE as usize).pow(2) {
            fail!(
                "the places have {cells} cells in all, and the limit for a world is two maps of {MAP_SIDE}×{MAP_SIDE}"
            );
        }
        let mut maps = Vec::new();
        for place in graph.ids() {
            progress.report(place.0, graph.places.len())?;
            let map = self.map_of(&mut graph, place, seed, &Progress::default())?;
            maps.push(Arc::new(map));
        }
        Ok(WorldMap {
            preset: self.name.clone(),
            seed,
            graph,
            maps,
        })
    }

    /// The map that a journey starts on.
    pub(super) fn first_map(&self, seed: u64, progress: &Progress) -> Result<Level> {
        let mut graph = self.proven_graph(seed)?;
        self.map_of(&mut graph, PlaceId::START, seed, progress)
    }

    /// The blueprint that a place is made and played by.
    pub(crate) fn for_place(&self, graph: &Graph, place: PlaceId) -> Self {
        let place = &graph[place];
        let mut blueprint = Self::new(&self.library, &place.preset_name, place.preset.clone());
        if blueprint.name == self.name {
            blueprint.file.clone_from(&self.file);
        }
        blueprint
    }

    /// Makes a place's map, and notes in the graph where its links stand.
    fn map_of(
        &self,
        graph: &mut Graph,
        place: PlaceId,
        seed: u64,
        progress: &Progress,
    ) -> Result<Level> {
        // Seeds go by name, so that adding a place changes no other's terrain.
        let is_alone = self.preset.world().is_none() && place == PlaceId::START;
        let seed = if is_alone {
            seed
        } else {
            Rng::new(seed, &format!("place/{}", graph[place].name)).bits()
        };
        let blueprint = self.for_place(graph, place);
        let map = blueprint
            .bare_map(seed, progress)
            .and_then(|level| furnish::furnish(self, graph, place, level));
        map.map_err(|mut error| {
            if !is_alone {
                error = error.within(format!("the place \"{}\"", graph[place].name));
            }
            blueprint.attach_file(error)
        })
    }
}
