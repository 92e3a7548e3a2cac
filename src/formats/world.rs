//! A finished world as RON or JSON: its places, each with its map, and their links.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::as_text;
use super::map::{MapFile, ResultKind};
use crate::content::field::Version;
use crate::content::{Hoard, Key, Library, Preset, Time};
use crate::error::{Result, fail};
use crate::grid::Pos;
use crate::level::Level;
use crate::limits::PLACES;
use crate::world_map::{Graph, Link, LinkKind, Place, PlaceId, PlaceKind, WorldMap};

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
        let mut graph = Graph::default();
        let mut maps = Vec::new();
        for (index, entry) in self.places.into_iter().enumerate() {
            let preset = presets.get(index).or(library.find(&entry.preset));
            let preset = preset.cloned().unwrap_or_default();
            let (place, map) = entry.into_place(preset, library)?;
            graph.places.push(place);
            maps.push(Arc::new(map));
        }
        for entry in self.links {
            entry.check(graph.links.len() + 1, &maps)?;
            graph.links.push(entry.into_link());
        }
        for entry in self.goals {
            entry.check(graph.links.len() + 1, &maps)?;
            graph.links.push(Link {
                to: None,
                ..entry.into_link()
            });
        }
        Ok(WorldMap {
            preset: self.preset,
            seed,
            graph,
            maps,
        })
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

    fn into_place(self, preset: Arc<Preset>, library: &Library) -> Result<(Place, Level)> {
        let name = self.name;
        let map = self
            .map
            .into_level(library)
            .map_err(|error| error.within(format!("the place \"{name}\"")))?;
        let keys = self
            .keys
            .into_iter()
            .map(|KeyEntry { name, found }| Key { name, found });
        let place = Place {
            name,
            kind: self.kind,
            level: self.level.into(),
            preset,
            preset_name: self.preset,
            shift: 0,
            keys: keys.collect(),
            town: false,
            time: self.time,
        };
        Ok((place, map))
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

    /// Refuses a link that does not fit the maps. `number` is what the message calls it.
    fn check(&self, number: usize, maps: &[Arc<Level>]) -> Result<()> {
        let last_place = self.from.max(self.to);
        if last_place >= maps.len() {
            fail!(
                "link {number} names place {last_place}, and there are only {}",
                maps.len()
            );
        }
        for &cell in &self.cells {
            if !maps[self.from].is_walkable(cell) {
                fail!("link {number} is at {cell}, where nobody can stand");
            }
        }
        Ok(())
    }

    fn into_link(self) -> Link {
        Link {
            needs: self.needs,
            back: self.back,
            known: self.known,
            count: self.cells.len(),
            cells: self.cells,
            ..Link::new(PlaceId(self.from), Some(PlaceId(self.to)), self.by)
        }
    }
}
