//! An open tab, and the map that it stands for.

use std::sync::Arc;

use egui::Ui;

use super::canvas::Canvas;
use super::context::Cx;
use super::panes::{AssetPane, MapPane, PaintPane};
use crate::check::Problem;
use crate::content::{Id, Kind, Library};
use crate::draw::OverlayKind;
use crate::edit::Painter;
use crate::error::{Result, fail};
use crate::generate::Blueprint;
use crate::grid::Pos;
use crate::level::Level;
use crate::watch::Watch;

/// What a tab shows.
#[derive(Clone)]
pub enum Source {
    Thing(Id),
    /// An exported map that was opened again, and its file's name.
    Map(String, Arc<Level>),
}

impl Source {
    pub fn id(&self) -> Option<&Id> {
        if let Self::Thing(id) = self { Some(id) } else { None }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Thing(id) => &id.name,
            Self::Map(name, _) => name,
        }
    }

    /// An opened map is played by the rules of the preset that it names, if the project has that.
    pub fn blueprint(&self, library: &Library) -> Result<Blueprint> {
        match self {
            Self::Thing(id) => Blueprint::of(library, id),
            Self::Map(_, level) => {
                Ok(Blueprint::new(library, &level.preset, library.find(&level.preset).cloned().unwrap_or_default()))
            }
        }
    }

    pub fn level(&self, blueprint: &Blueprint, seed: u64, watch: &Watch) -> Result<Arc<Level>> {
        match self {
            Self::Thing(_) => blueprint.generate_watched(seed, watch).map(Arc::new),
            Self::Map(_, level) => Ok(level.clone()),
        }
    }
}

pub enum Pane {
    Map(Box<MapPane>),
    Paint(Box<PaintPane>),
    Asset(Box<AssetPane>),
}

pub struct Tab {
    pub source: Source,
    pub seed: u64,
    pub pane: Pane,
}

impl Tab {
    pub fn new(source: Source, seed: u64, library: &Library) -> Self {
        let pane = match source.id().map(|id| id.kind) {
            None | Some(Kind::Preset) => Pane::Map(Box::new(MapPane::new(&source, library))),
            Some(Kind::Prefab) => Pane::Paint(Box::default()),
            Some(_) => Pane::Asset(Box::default()),
        };
        Self { source, seed, pane }
    }
}

/// What play starts from.
pub struct Playable {
    pub source: Source,
    pub blueprint: Blueprint,
    pub seed: u64,
    pub start: Option<Pos>,
}

impl Tab {
    pub fn centre(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, painter: &mut Painter, problems: &[Problem]) {
        match (&mut self.pane, self.source.id()) {
            (Pane::Map(pane), _) => pane.centre(ui, cx, &self.source),
            (Pane::Paint(pane), Some(id)) => pane.centre(ui, cx, id, painter, problems),
            (Pane::Asset(pane), Some(id)) => pane.centre(ui, cx, id),
            (_, None) => {}
        }
    }

    pub fn inspector(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, painter: &mut Painter) {
        ui.push_id((self.source.id().map(|id| id.kind), self.source.name()), |ui| {
            match (&mut self.pane, self.source.id()) {
                (Pane::Map(pane), _) => pane.inspector(ui, cx, &self.source),
                (Pane::Paint(pane), Some(id)) => pane.inspector(ui, cx, id, painter),
                (Pane::Asset(_), Some(id)) => AssetPane::inspector(ui, cx, id),
                (_, None) => {}
            }
        });
    }

    pub fn canvas(&mut self) -> &mut Canvas {
        match &mut self.pane {
            Pane::Map(pane) => &mut pane.canvas,
            Pane::Paint(pane) => &mut pane.canvas,
            Pane::Asset(pane) => &mut pane.canvas,
        }
    }

    /// The overlays that are switched on.
    pub fn overlays(&self) -> Vec<OverlayKind> {
        match &self.pane {
            Pane::Map(pane) => pane.overlays.clone(),
            Pane::Paint(pane) => pane.overlays.clone(),
            Pane::Asset(_) => Vec::new(),
        }
    }

    /// The map that is on show, unsaved edits included, from its start or from the pointer.
    pub fn playable(&self, library: &Library, from_pointer: bool) -> Result<Playable> {
        let (blueprint, pointer) = match (&self.pane, self.source.id()) {
            (Pane::Paint(pane), Some(id)) => pane.playable(library, id)?,
            (Pane::Map(pane), _) => (pane.blueprint(&self.source, library)?, pane.hover),
            _ => fail!("only presets, prefabs and maps can be played"),
        };
        if from_pointer && pointer.is_none() {
            fail!("point at the cell to start from, then press the key again");
        }
        Ok(Playable {
            source: self.source.clone(),
            blueprint,
            seed: self.seed,
            start: pointer.filter(|_| from_pointer),
        })
    }
}
