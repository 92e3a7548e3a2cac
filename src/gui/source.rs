//! What a tab stands for, and how to get a map, a game or an export from it.

use std::path::Path;
use std::sync::Arc;

use crate::content::{Id, Kind, Library, Prefab, Preset};
use crate::error::Result;
use crate::export::{ExportSource, PictureOptions};
use crate::generate::Blueprint;
use crate::level::Level;
use crate::play::{Game, Options};
use crate::progress::Progress;
use crate::project;
use crate::world_map::WorldMap;

/// What a tab shows.
#[derive(Clone, PartialEq)]
pub enum Source {
    Asset(Id),
    /// An exported map that was opened again, and its file's name.
    Map(String, Arc<Level>),
    /// An exported world, by the name of its file.
    World(String, Arc<WorldMap>),
}

impl Source {
    pub fn id(&self) -> Option<&Id> {
        match self {
            Self::Asset(id) => Some(id),
            Self::Map(..) | Self::World(..) => None,
        }
    }

    /// Where edits go. A map that is no asset gets an id that names nothing, so its edits are dropped.
    pub fn document(&self) -> Id {
        self.id()
            .cloned()
            .unwrap_or_else(|| Id::new(Kind::Preset, ""))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Asset(id) => &id.name,
            Self::Map(name, _) | Self::World(name, _) => name,
        }
    }

    /// An opened map is played by the rules of the preset that it names, if the project has that.
    pub fn blueprint(&self, library: &Library) -> Result<Blueprint> {
        let name = match self {
            Self::Asset(id) => return Blueprint::of(library, id),
            Self::Map(_, level) => &level.preset,
            Self::World(_, world_map) => &world_map.preset,
        };
        let preset = library.find::<Preset>(name).cloned().unwrap_or_default();
        Ok(Blueprint::new(library, name, preset))
    }

    /// Its map on a seed. Of an exported world, that is the first map.
    pub fn level(
        &self,
        blueprint: &Blueprint,
        seed: u64,
        progress: &Progress,
    ) -> Result<Arc<Level>> {
        match self {
            Self::Asset(_) => blueprint
                .generate_with_progress(seed, progress)
                .map(Arc::new),
            Self::Map(_, level) => Ok(level.clone()),
            Self::World(_, world_map) => Ok(world_map.maps[0].clone()),
        }
    }

    /// Writes it as it is on show: a prefab as painted, a world as a whole, and anything else as its map.
    /// Gives notes of what the format cannot hold.
    pub fn export(
        &self,
        blueprint: &Blueprint,
        seed: u64,
        options: &PictureOptions,
        path: &Path,
        progress: &Progress,
    ) -> Result<Vec<String>> {
        let library = &blueprint.library;
        if self.is_world(library) {
            let world_map = if let Self::World(_, world_map) = self {
                world_map.clone()
            } else {
                Arc::new(blueprint.world_map(seed, progress)?)
            };
            return project::export_world(&world_map, library, options, path);
        }
        let prefab = match self {
            Self::Asset(id) if id.kind == Kind::Prefab => library.find::<Prefab>(&id.name),
            _ => None,
        };
        let level = match prefab {
            Some(prefab) => Arc::new(blueprint.as_painted(prefab)?),
            None => self.level(blueprint, seed, progress)?,
        };
        let export = ExportSource {
            level: &level,
            library,
            preset: &blueprint.preset,
            prefab,
        };
        project::export(&export, options, &[path.to_owned()], progress)
    }

    pub fn is_world(&self, library: &Library) -> bool {
        match self {
            Self::Asset(id) => {
                id.kind == Kind::Preset
                    && library
                        .find::<Preset>(&id.name)
                        .is_some_and(|preset| preset.world().is_some())
            }
            Self::Map(..) => false,
            Self::World(..) => true,
        }
    }

    pub fn game(
        &self,
        blueprint: &Blueprint,
        seed: u64,
        options: Options,
        progress: &Progress,
    ) -> Result<Game> {
        match self {
            Self::Asset(_) => blueprint.play_with(seed, options, progress),
            Self::Map(_, level) => blueprint.play_map(level.clone(), options),
            Self::World(_, world_map) => blueprint.play_world(world_map.clone(), options),
        }
    }
}
