//! Content and a seed in, a level out.

mod arena;
mod draft;
mod encounter;
mod garrison;
mod painted;
mod passes;
mod populate;
mod region;
mod world;

#[cfg(feature = "bench")]
pub use passes::shape::drunkard;

use std::path::PathBuf;
use std::sync::Arc;

pub use arena::clearance_zones;
pub use encounter::{Encounter, strength};
pub use painted::{level_as_layers, level_to_prefab};
pub use region::stages;

use crate::content::{
    Asset, Garrison, GarrisonRules, Id, Kind, Layout, Library, Painted, Prefab, Preset, Ref, Role,
    field,
};
use crate::error::{Error, Result};
use crate::level::{Legend, Level};
use crate::progress::Progress;

/// A preset together with the content that it draws on: all that is needed to generate and play.
#[derive(Clone, Debug)]
pub struct Blueprint {
    pub(crate) library: Library,
    pub(crate) name: String,
    pub(crate) preset: Arc<Preset>,
    /// The file that errors are laid at.
    file: PathBuf,
}

impl Blueprint {
    pub(crate) fn new(library: &Library, name: &str, preset: Arc<Preset>) -> Self {
        let file = library.file(&Id::new(Kind::Preset, name));
        Self {
            library: library.clone(),
            name: name.to_owned(),
            preset,
            file,
        }
    }

    /// The blueprint of a preset, or of the map that shows a prefab in use.
    pub(crate) fn of(library: &Library, id: &Id) -> Result<Self> {
        match library.asset(id)? {
            Asset::Preset(preset) => Ok(Self::new(library, &id.name, preset.clone())),
            Asset::Prefab(prefab) => {
                let preset = Arc::new(preset_around(library, &id.name, prefab));
                Ok(Self {
                    file: library.file(id),
                    ..Self::new(library, &id.name, preset)
                })
            }
            other => {
                let cause = format!(
                    "this is a {}; only presets and prefabs make maps",
                    other.kind().noun()
                );
                Err(Error::new(cause).in_file(library.file(id)))
            }
        }
    }

    /// Sets a parameter by the key that `undercroft list PRESET` shows.
    ///
    /// # Errors
    /// If there is no such key, or the value does not suit it. Nothing is changed then.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let mut preset = Preset::clone(&self.preset);
        field::set(&mut preset, key, value)?;
        self.preset = Arc::new(preset);
        Ok(())
    }

    pub(crate) fn preset_mut(&mut self) -> &mut Preset {
        Arc::make_mut(&mut self.preset)
    }

    /// Makes the map of a seed. The same seed gives the same map on every platform.
    ///
    /// # Errors
    /// If the preset names something that the project lacks, or cannot meet its own constraints.
    pub fn generate(&self, seed: u64) -> Result<Level> {
        self.generate_with_progress(seed, &Progress::default())
    }

    pub(crate) fn generate_with_progress(&self, seed: u64, progress: &Progress) -> Result<Level> {
        if self.preset.is_journey() {
            self.first_map(seed, progress)
        } else {
            self.bare_map(seed, progress)
        }
    }

    /// The map as its layout makes it, without what a world or a plane adds.
    fn bare_map(&self, seed: u64, progress: &Progress) -> Result<Level> {
        let mut level = self.run(seed, |job| match &self.preset.map {
            Layout::Region(region) => region::generate(job, region, progress),
            Layout::Garrison(garrison) => garrison::generate(job, garrison),
            Layout::Arena(arena) => arena::generate(job, arena),
            Layout::Level(painted) => painted::generate(job, painted),
            Layout::Siege(siege) => Ok(arena::field(job, siege)),
            Layout::World(_) => Err(Error::new("a world is not one map")),
        })?;
        if let Some(mist) = &self.preset.mist {
            let rng = &mut crate::random::Rng::new(seed, "mist");
            level.mist = &level.mist
                | &passes::landscape::lowlands(level.size(), mist.cover, mist.scale, 2, rng);
        }
        Ok(level)
    }

    /// Like [`Self::generate`], but a garrison is shown even if a quarter of it is unsound.
    pub(crate) fn sketch(&self, seed: u64) -> Result<Level> {
        match &self.preset.map {
            Layout::Garrison(garrison) => self.run(seed, |job| garrison::assemble(job, garrison)),
            _ => self.generate(seed),
        }
    }

    /// A prefab's terrain and machines in this blueprint's look, with nothing rolled.
    pub(crate) fn as_painted(&self, prefab: &Prefab) -> Result<Level> {
        self.run(0, |job| {
            Ok(job.label(Level::as_painted(prefab, job.library, &job.legend)))
        })
    }

    fn run<T>(&self, seed: u64, make: impl FnOnce(&Job<'_>) -> Result<T>) -> Result<T> {
        let job = Job {
            blueprint: self,
            library: &self.library,
            legend: Arc::new(Legend::of(&self.library)?),
            seed,
        };
        make(&job).map_err(|error| self.attach_file(error))
    }

    /// Lays an error at a file. A name that means nothing is reported with the file and key that hold it.
    pub(crate) fn attach_file(&self, error: Error) -> Error {
        let (mut library, own) = (self.library.clone(), Id::new(Kind::Preset, &self.name));
        library.insert(&self.name, Asset::Preset(self.preset.clone()));
        library.set_file(own.clone(), self.file.clone());
        library
            .closure([own])
            .err()
            .unwrap_or(error)
            .in_file(&self.file)
    }
}

/// The preset that shows a prefab: a garrison around a quarter, or the prefab as the whole map.
fn preset_around(library: &Library, name: &str, prefab: &Prefab) -> Preset {
    let chosen = prefab
        .preset
        .as_ref()
        .and_then(|preset| library.get(preset).ok());
    if prefab.role != Role::Quarter {
        let map = Layout::Level(Painted {
            prefab: Ref::to(name),
        });
        return Preset {
            map,
            ..chosen
                .map(|preset| Preset::clone(preset))
                .unwrap_or_default()
        };
    }
    let presets = || {
        chosen
            .into_iter()
            .chain(library.all::<Preset>().map(|(_, preset)| preset))
    };
    let garrisons = || presets().filter_map(|preset| Some((preset, preset.map.garrison()?)));
    let home = garrisons()
        .find(|(preset, garrison)| Some(*preset) == chosen || prefab.matches(&garrison.tags));
    let (mut preset, mut garrison) = match home.or_else(|| garrisons().next()) {
        Some((preset, garrison)) => (Preset::clone(preset), garrison.clone()),
        None => (
            Preset {
                garrison: Some(GarrisonRules::default()),
                ..Preset::default()
            },
            Garrison::default(),
        ),
    };
    garrison
        .slots_mut()
        .into_iter()
        .for_each(|slot| slot.pin = None);
    garrison.north_west.pin = Some(Ref::to(name));
    preset.map = Layout::Garrison(garrison);
    preset
}

/// What every generator is handed.
struct Job<'a> {
    blueprint: &'a Blueprint,
    library: &'a Library,
    legend: Arc<Legend>,
    seed: u64,
}

impl Job<'_> {
    /// Terrain, labelled with where it came from.
    fn level(&self, terrain: crate::grid::Grid<crate::level::TileId>) -> Level {
        self.label(Level::bare(self.legend.clone(), terrain))
    }

    fn label(&self, level: Level) -> Level {
        let Blueprint { name, preset, .. } = self.blueprint;
        Level {
            preset: name.clone(),
            seed: self.seed,
            depth: preset.depth,
            palette: preset.palette.clone(),
            sheet: preset.sheet.clone(),
            ..level
        }
    }
}

#[cfg(test)]
mod tests;
