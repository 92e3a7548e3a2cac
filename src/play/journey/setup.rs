//! What a journey starts from, and never changes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::content::{Id, Ref, Rules};
use crate::error::{Result, fail};
use crate::generate::Blueprint;
use crate::play::event::Event;
use crate::play::map::{MapState, SavedMap};
use crate::play::rules::{RuleSets, start_map};
use crate::play::setup::{Options, Setup};
use crate::random::Digest;
use crate::world_map::{Graph, LinkKind, PlaceId, WorldMap};

#[derive(Debug)]
pub struct JourneySetup {
    pub blueprint: Blueprint,
    pub world_map: Arc<WorldMap>,
    pub options: Options,
    /// The world's own rule book, which has the numbers of the journey.
    pub rules: Arc<Rules>,
    /// The setup of each place.
    pub maps: Vec<Arc<Setup>>,
    /// Each map as it is before the party has come.
    pub(super) fresh: Vec<Arc<ParkedMap>>,
}

/// A map that the party is not on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct ParkedMap {
    #[serde(rename = "core")]
    pub map: SavedMap,
    pub rules: RuleSets,
    /// The world's clock when the party left.
    pub since: Option<u32>,
    /// What the party is told as it first arrives.
    #[serde(skip)]
    pub opening: Vec<Event>,
    /// Taken once, so that a step does not cost more with every map visited.
    pub digest: u64,
}

impl ParkedMap {
    pub fn new(
        map: SavedMap,
        rules: RuleSets,
        since: Option<u32>,
        opening: Vec<Event>,
    ) -> Arc<Self> {
        let digest = Digest::default().of(&(&map, &rules, since)).0;
        Arc::new(Self {
            map,
            rules,
            since,
            opening,
            digest,
        })
    }
}

impl JourneySetup {
    /// Readies every map, so that no crossing can fail.
    pub fn new(
        blueprint: &Blueprint,
        world_map: Arc<WorldMap>,
        options: Options,
    ) -> Result<Arc<Self>> {
        let graph = &world_map.graph;
        let first = options.place.unwrap_or(PlaceId::START);
        if first.0 >= graph.places.len() {
            fail!(
                "there is no place {} to start at; the world has {}",
                first.0,
                graph.places.len()
            );
        }
        let library = &blueprint.library;
        library
            .with_dependencies(late_arrivals(blueprint, graph))
            .map_err(|error| blueprint.attach_file(error))?;

        let party = options.party.as_ref().unwrap_or(&blueprint.preset.party);
        let mut maps = Vec::new();
        let mut fresh = Vec::new();
        for place in graph.ids() {
            let options = Options {
                party: Some(party.clone()),
                start: if place == first { options.start } else { None },
                ..options.clone()
            };
            let (map, rules) = Setup::in_journey(
                &blueprint.for_place(graph, place),
                world_map.map(place).clone(),
                options,
                blueprint
                    .preset
                    .world()
                    .is_some_and(|world| !world.essence_wares.is_empty()),
            )
            .and_then(start_map)
            .map_err(|error| error.within(format!("the place \"{}\"", graph[place].name)))?;
            maps.push(map.setup);
            fresh.push(ParkedMap::new(map.saved, rules, None, map.events));
        }
        let rules = library.get(&blueprint.preset.rules)?.clone();
        Ok(Arc::new(Self {
            blueprint: blueprint.clone(),
            world_map,
            options,
            rules,
            maps,
            fresh,
        }))
    }

    pub(super) fn first_place(&self) -> PlaceId {
        self.options.place.unwrap_or(PlaceId::START)
    }

    pub(super) fn unpark(&self, place: PlaceId, parked: &ParkedMap) -> (MapState, RuleSets) {
        (
            MapState::resume(self.maps[place.0].clone(), parked.map.clone()),
            parked.rules.clone(),
        )
    }
}

/// The assets that no map starts with and that a journey may bring in: invaders' templates, wares, pursuers and the tower's disasters.
fn late_arrivals(blueprint: &Blueprint, graph: &Graph) -> Vec<Id> {
    let mut assets = Vec::new();
    for link in &graph.links {
        if link.kind == LinkKind::Invasion
            && let Some(to) = link.to
            && let Some(plane) = &graph[to].preset.plane
            && let Some(template) = plane.denizens.template()
        {
            assets.push(template.id());
        }
    }
    if let Some(world) = blueprint.preset.world() {
        assets.extend(world.essence_wares.iter().map(|ware| ware.feature.id()));
        assets.extend(world.pursuit.iter().map(|pursuit| pursuit.species.id()));
    }
    if let Some(tower) = &blueprint.preset.tower {
        assets.extend(tower.disasters.iter().map(Ref::id));
    }
    assets
}
