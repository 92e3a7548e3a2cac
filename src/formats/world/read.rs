//! Makes a world of its file again, and refuses one that does not hold together.

use std::sync::Arc;

use super::{KeyEntry, LinkEntry, PlaceEntry, WorldFile};
use crate::content::{Key, Library, Preset};
use crate::error::{Result, fail};
use crate::level::Level;
use crate::limits::PLACES;
use crate::world_map::{Graph, Link, Place, PlaceId, WorldMap};

impl WorldFile {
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
