//! A finished world as RON or JSON: its places, each with its map, and their links.

#[cfg(feature = "authoring")]
mod read;

use serde::{Deserialize, Serialize};

use super::as_text;
use super::map::{MapFile, ResultKind};
use crate::content::field::Version;
use crate::content::{Hoard, Time};
use crate::grid::Pos;
use crate::level::Level;
use crate::world_map::{Link, LinkKind, Place, PlaceKind, WorldMap};

/// A [`WorldMap`] as it is stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WorldFile {
    #[serde(with = "as_text")]
    kind: ResultKind,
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
    pub fn new(world_map: &WorldMap) -> Self {
        let graph = &world_map.graph;
        let places = graph.places.iter().zip(&world_map.maps);
        let links = graph.links.iter().filter(|link| link.to.is_some());
        let goals = graph.links.iter().filter(|link| link.to.is_none());
        Self {
            kind: ResultKind::World,
            version: Version,
            preset: world_map.preset.clone(),
            seed: world_map.seed.to_string(),
            places: places
                .map(|(place, map)| PlaceEntry::new(place, map))
                .collect(),
            links: links.map(LinkEntry::new).collect(),
            goals: goals.map(LinkEntry::new).collect(),
        }
    }
}

impl PlaceEntry {
    fn new(place: &Place, map: &Level) -> Self {
        let keys = place.keys.iter().map(|key| KeyEntry {
            name: key.name.clone(),
            found: key.found,
        });
        Self {
            name: place.name.clone(),
            kind: place.kind,
            level: place.level as u8,
            preset: place.preset_name.clone(),
            time: place.time,
            keys: keys.collect(),
            map: MapFile::new(map),
        }
    }
}

impl LinkEntry {
    fn new(link: &Link) -> Self {
        Self {
            from: link.from.0,
            to: link.to.unwrap_or(link.from).0,
            by: link.kind,
            needs: link.needs.clone(),
            back: link.back,
            known: link.known,
            cells: link.cells.clone(),
        }
    }
}
