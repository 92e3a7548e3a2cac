//! An open tab, and the map that it stands for.

use super::panes::WorldPane;
use crate::content::Preset;
use crate::formats::{Export, PictureOptions};
use crate::play::{Game, Options};
use crate::world_map::{PlaceId, WorldMap};
use std::sync::Arc;

use egui::Ui;

use super::canvas::Canvas;
use super::context::PaneContext;
use super::panes::{AssetPane, MapPane, PaintPane};
use crate::check::Problem;
use crate::content::{Id, Kind, Library};
use crate::draw::OverlayKind;
use crate::edit::Painter;
use crate::error::{Result, fail};
use crate::generate::Blueprint;
use crate::grid::Pos;
use crate::level::Level;
use crate::progress::Progress;

/// What a tab shows.
#[derive(Clone)]
pub enum Source {
    Asset(Id),
    /// An exported map that was opened again, and its file's name.
    Map(String, Arc<Level>),
    /// An exported world, by the name of its file.
    World(String, Arc<WorldMap>),
}

impl Source {
    pub fn id(&self) -> Option<&Id> {
        if let Self::Asset(id) = self {
            Some(id)
        } else {
            None
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Asset(id) => &id.name,
            Self::Map(name, _) | Self::World(name, _) => name,
        }
    }

    /// An opened map is played by the rules of the preset that it names, if the project has that.
    pub fn blueprint(&self, library: &Library) -> Result<Blueprint> {
        let preset = match self {
            Self::Asset(id) => return Blueprint::of(library, id),
            Self::Map(_, level) => &level.preset,
            Self::World(_, world_map) => &world_map.preset,
        };
        Ok(Blueprint::new(
            library,
            preset,
            library.find(preset).cloned().unwrap_or_default(),
        ))
    }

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
    pub fn export(
        &self,
        blueprint: &Blueprint,
        seed: u64,
        options: &PictureOptions,
        path: &std::path::Path,
        progress: &Progress,
    ) -> Result<()> {
        let library = &blueprint.library;
        if self.is_world(library) {
            let world_map = if let Self::World(_, world_map) = self {
                world_map.clone()
            } else {
                Arc::new(blueprint.world_map(seed, progress)?)
            };
            return crate::project::export_world(&world_map, library, path);
        }
        let prefab = self
            .id()
            .filter(|id| id.kind == Kind::Prefab)
            .and_then(|id| library.find(&id.name));
        let level = prefab.map_or_else(
            || self.level(blueprint, seed, progress),
            |prefab: &Arc<_>| blueprint.as_painted(prefab).map(Arc::new),
        )?;
        crate::project::export(
            &Export {
                level: &level,
                library,
                preset: &blueprint.preset,
                prefab,
            },
            options,
            path,
            progress,
        )
    }

    pub fn is_world(&self, library: &Library) -> bool {
        match self {
            Self::Asset(id) => {
                id.kind == Kind::Preset
                    && library
                        .find::<Preset>(&id.name)
                        .is_some_and(|it| it.world().is_some())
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

pub enum Pane {
    Map(Box<MapPane>),
    Paint(Box<PaintPane>),
    Asset(Box<AssetPane>),
    World(Box<WorldPane>),
}

pub struct Tab {
    pub source: Source,
    pub seed: u64,
    pub pane: Pane,
    pub lab: Box<super::panes::Lab>,
}

impl Tab {
    pub fn new(source: Source, seed: u64, library: &Library) -> Self {
        let pane = match source.id().map(|id| id.kind) {
            _ if source.is_world(library) => Pane::World(Box::default()),
            None | Some(Kind::Preset) => Pane::Map(Box::new(MapPane::new(&source, library))),
            Some(Kind::Prefab) => Pane::Paint(Box::default()),
            Some(_) => Pane::Asset(Box::default()),
        };
        Self {
            source,
            seed,
            pane,
            lab: Box::default(),
        }
    }
}

/// What play starts from.
pub struct Playable {
    pub source: Source,
    pub blueprint: Blueprint,
    pub seed: u64,
    pub start: Option<Pos>,
    pub place: Option<PlaceId>,
}

impl Tab {
    pub fn centre(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        painter: &mut Painter,
        problems: &[Problem],
    ) {
        // An edit, or undoing one, may have made a world of a map or a map of a world.
        if self.source.is_world(cx.library()) != matches!(self.pane, Pane::World(_)) {
            *self = Self::new(self.source.clone(), self.seed, cx.library());
        }
        match (&mut self.pane, self.source.id()) {
            (Pane::Map(pane), _) => pane.centre(ui, cx, &self.source),
            (Pane::World(pane), _) => pane.centre(ui, cx, &self.source),
            (Pane::Paint(pane), Some(id)) => pane.centre(ui, cx, id, painter, problems),
            (Pane::Asset(pane), Some(id)) => pane.centre(ui, cx, id),
            (_, None) => {}
        }
    }

    pub fn inspector(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, painter: &mut Painter) {
        ui.push_id(
            (self.source.id().map(|id| id.kind), self.source.name()),
            |ui| match (&mut self.pane, self.source.id()) {
                (Pane::Map(pane), _) => pane.inspector(ui, cx, &self.source),
                (Pane::World(pane), _) => pane.inspector(ui, cx, &self.source),
                (Pane::Paint(pane), Some(id)) => pane.inspector(ui, cx, id, painter),
                (Pane::Asset(_), Some(id)) => AssetPane::inspector(ui, cx, id),
                (_, None) => {}
            },
        );
    }

    pub fn canvas(&mut self) -> &mut Canvas {
        match &mut self.pane {
            Pane::Map(pane) => &mut pane.canvas,
            Pane::Paint(pane) => &mut pane.canvas,
            Pane::Asset(pane) => &mut pane.canvas,
            Pane::World(pane) => &mut pane.canvas,
        }
    }

    pub fn fit(&mut self) {
        if let Pane::World(pane) = &mut self.pane {
            pane.fit()
        } else {
            self.canvas().fit()
        }
    }

    /// The overlays that are switched on.
    pub fn overlays(&self) -> Vec<OverlayKind> {
        match &self.pane {
            Pane::Map(pane) => pane.overlays.clone(),
            Pane::Paint(pane) => pane.overlays.clone(),
            Pane::Asset(_) | Pane::World(_) => Vec::new(),
        }
    }

    /// The map that is on show, unsaved edits included, from its start or from the pointer.
    pub fn playable(&self, library: &Library, from_pointer: bool) -> Result<Playable> {
        let place = if let Pane::World(pane) = &self.pane {
            pane.start().0
        } else {
            None
        };
        let (blueprint, pointer) = match (&self.pane, self.source.id()) {
            (Pane::Paint(pane), Some(id)) => pane.playable(library, id)?,
            (Pane::Map(pane), _) => (pane.blueprint(&self.source, library)?, pane.hover),
            (Pane::World(pane), _) => (self.source.blueprint(library)?, pane.start().1),
            _ => fail!("only presets, prefabs and maps can be played"),
        };
        if from_pointer && pointer.is_none() {
            fail!("point at the cell to start from, then press the key again");
        }
        Ok(Playable {
            source: self.source.clone(),
            blueprint,
            seed: self.seed,
            place,
            start: pointer.filter(|_| from_pointer),
        })
    }
}
