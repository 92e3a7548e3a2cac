//! A finished world as RON or JSON: its places, each with its map, and their links.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::map::{MapFile, as_text};
use crate::content::field::Version;
use crate::content::{Hoard, Key, Library, Preset, Time};
use crate::error::{Result, fail};
use crate::grid::Pos;
use crate::limits::PLACES;
use crate::world_map::{Graph, Link, LinkKind, Place, PlaceId, PlaceKind, WorldMap};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WorldFile {
    kind: String,
    version: Version,
    preset: String,
    seed: String,
    /// The party starts in the first.
    places: Vec<PlaceEntry>,
    links: Vec<LinkEntry>,
    /// The ways that win the run.
    goals: Vec<LinkEntry>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct PlaceEntry {
    name: String,
    #[serde(with = "as_text")]
    kind: PlaceKind,
    level: u8,
    preset: String,
    #[serde(with = "as_text")]
    time: Time,
    keys: Vec<KeyEntry>,
    map: MapFile,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct KeyEntry {
    name: String,
    #[serde(with = "as_text")]
    found: Hoard,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct LinkEntry {
    from: usize,
    /// A goal leads to the place that it is in.
    to: usize,
    #[serde(with = "as_text")]
    by: LinkKind,
    needs: Vec<String>,
    back: bool,
    known: bool,
    cells: Vec<Pos>,
}

impl WorldFile {
    /// Whether a text of ours is a world, and not a map.
    pub fn is_one(text: &str) -> bool {
        text.contains("\"places\":")
            || text
                .lines()
                .any(|line| line.trim_start().starts_with("places: ["))
    }

    pub fn new(world_map: &WorldMap) -> Self {
        let place = |(place, map): (&Place, &Arc<crate::Level>)| PlaceEntry {
            name: place.name.clone(),
            kind: place.kind,
            level: place.level as u8,
            preset: place.preset_name.clone(),
            time: place.time,
            keys: place
                .keys
                .iter()
                .map(|key| KeyEntry {
                    name: key.name.clone(),
                    found: key.found,
                })
                .collect(),
            map: MapFile::new(map, None),
        };
        let entries = |wins: bool| {
            let links = world_map
                .graph
                .links
                .iter()
                .filter(|link| link.to.is_none() == wins)
                .cloned();
            let entry = |Link {
                             from,
                             to,
                             by,
                             needs,
                             back,
                             known,
                             cells,
                             ..
                         }| LinkEntry {
                from: from.0,
                to: to.unwrap_or(from).0,
                by,
                needs,
                back,
                known,
                cells,
            };
            links.map(entry).collect()
        };
        Self {
            kind: "world".to_owned(),
            version: Version,
            preset: world_map.preset.clone(),
            seed: world_map.seed.to_string(),
            places: world_map
                .graph
                .places
                .iter()
                .zip(&world_map.maps)
                .map(place)
                .collect(),
            links: entries(false),
            goals: entries(true),
        }
    }

    /// The places are played by the presets given, in order, or else by the library's of their names.
    pub fn into_world_map(self, library: &Library, presets: &[Arc<Preset>]) -> Result<WorldMap> {
        let Ok(seed) = self.seed.parse() else {
            fail!("the seed \"{}\" is not a whole number", self.seed)
        };
        if !(1..=PLACES).contains(&self.places.len()) {
            fail!(
                "there are {} places, and a world has from 1 up to the limit of {PLACES}",
                self.places.len()
            );
        }
        let mut world_map = WorldMap {
            preset: self.preset,
            seed,
            graph: Graph::default(),
            maps: Vec::new(),
        };
        for (
            index,
            PlaceEntry {
                name,
                kind,
                level,
                preset,
                time,
                keys,
                map,
            },
        ) in self.places.into_iter().enumerate()
        {
            world_map
                .maps
                .push(Arc::new(map.into_level(library).map_err(|error| {
                    error.within(format!("the place \"{name}\""))
                })?));
            world_map.graph.places.push(Place {
                name,
                kind,
                level: level.into(),
                preset: presets
                    .get(index)
                    .or(library.find(&preset))
                    .cloned()
                    .unwrap_or_default(),
                preset_name: preset,
                shift: 0,
                keys: keys
                    .into_iter()
                    .map(|KeyEntry { name, found }| Key { name, found })
                    .collect(),
                town: false,
                time,
            });
        }
        let entries = self
            .links
            .into_iter()
            .map(|link| (link, false))
            .chain(self.goals.into_iter().map(|goal| (goal, true)));
        for (
            number,
            (
                LinkEntry {
                    from,
                    to,
                    by,
                    needs,
                    back,
                    known,
                    cells,
                },
                wins,
            ),
        ) in (1..).zip(entries)
        {
            if from.max(to) >= world_map.maps.len() {
                fail!(
                    "link {number} names place {}, and there are only {}",
                    from.max(to),
                    world_map.maps.len()
                );
            }
            if let Some(cell) = cells
                .iter()
                .find(|&&cell| !world_map.maps[from].is_walkable(cell))
            {
                fail!("link {number} is at {cell}, where nobody can stand");
            }
            let link = Link::new(PlaceId(from), (!wins).then_some(PlaceId(to)), by);
            world_map.graph.links.push(Link {
                needs,
                back,
                known,
                count: cells.len(),
                cells,
                ..link
            });
        }
        Ok(world_map)
    }
}
