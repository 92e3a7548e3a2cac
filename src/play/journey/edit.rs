//! Carrying a journey over to an edited world.

use std::sync::Arc;

use super::setup::{JourneySetup, ParkedMap};
use super::state::Journey;
use crate::play::action::Refusal;
use crate::play::edit::edit_map;
use crate::play::resolve::refuse;
use crate::play::setup::Setup;
use crate::world_map::Graph;

impl Journey {
    /// Edits the maps that the party has left, and gives the new setup of the one that it is on.
    pub fn edit(&mut self, world: &Arc<JourneySetup>) -> Result<Arc<Setup>, Refusal> {
        check_same_shape(self.graph(), &world.world_map.graph)?;
        for (&place, parked) in &mut self.parked {
            let (mut map, mut rules) = self.setup.unpark(place, parked);
            if let Err(misfit) = edit_map(&mut map, &mut rules, world.maps[place.0].clone()) {
                return refuse(format!(
                    "in {}, {misfit}",
                    world.world_map.graph[place].name
                ));
            }
            // Where the party left still decides where it comes out of a garrison.
            if !map.terrain().tile(map.saved.party.at).walkable {
                map.saved.party.at = map.setup.start;
            }
            *parked = ParkedMap::new(map.saved, rules, parked.since, Vec::new());
        }
        self.setup = world.clone();
        Ok(world.maps[self.progress.here.0].clone())
    }
}

/// What the party has done is kept by the numbers of places and links, so those have to stay.
fn check_same_shape(old: &Graph, new: &Graph) -> Result<(), Refusal> {
    let places = |graph: &Graph| -> Vec<String> {
        graph
            .places
            .iter()
            .map(|place| place.name.clone())
            .collect()
    };
    let links = |graph: &Graph| -> Vec<_> {
        graph
            .links
            .iter()
            .map(|link| (link.from, link.to))
            .collect()
    };
    if places(old) != places(new) {
        refuse("the world has other places now")
    } else if links(old) != links(new) {
        refuse("the world's places are linked differently now")
    } else {
        Ok(())
    }
}
