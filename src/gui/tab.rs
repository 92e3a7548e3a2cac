//! An open tab, which hands each part of the frame to its pane.

use egui::Ui;

use super::canvas::Canvas;
use super::context::PaneContext;
use super::panes::{
    AssetPane, Lab, MapPane, OpenTab, PaintPane, PalettePane, PlayPane, SheetPane, SpritePane,
    WorldPane,
};
use super::playable::{Playable, Staging};
use super::source::Source;
use crate::check::Problem;
use crate::content::{Kind, Layout, Library};
use crate::draw::OverlayKind;
use crate::edit::Painter;
use crate::error::{Result, fail};
use crate::grid::{Pos, Transform};
use crate::level::quarter_bounds;
use crate::play::Game;
use crate::world_map::PlaceId;

/// The editor that suits a tab's source.
pub enum Pane {
    Map(Box<MapPane>),
    Paint(Box<PaintPane>),
    Asset(Box<AssetPane>),
    World(Box<WorldPane>),
    Sheet(Box<SheetPane>),
    Palette(Box<PalettePane>),
    Sprite(Box<SpritePane>),
}

impl Pane {
    fn for_source(source: &Source, library: &Library) -> Self {
        if source.is_world(library) {
            return Self::World(Box::default());
        }
        match source.id().map(|id| id.kind) {
            None | Some(Kind::Preset) => Self::Map(Box::new(MapPane::new(source, library))),
            Some(Kind::Prefab) => Self::Paint(Box::default()),
            Some(Kind::Sheet) => Self::Sheet(Box::default()),
            Some(Kind::Palette) => Self::Palette(Box::default()),
            Some(Kind::Sprite) => Self::Sprite(Box::default()),
            Some(_) => Self::Asset(Box::default()),
        }
    }
}

pub struct Tab {
    pub source: Source,
    pub seed: u64,
    pub pane: Pane,
    /// The state of the dock's Survey and Tune pages, which each tab keeps for itself.
    pub lab: Box<Lab>,
}

impl Tab {
    pub fn new(source: Source, seed: u64, library: &Library) -> Self {
        let pane = Pane::for_source(&source, library);
        Self {
            source,
            seed,
            pane,
            lab: Box::default(),
        }
    }

    /// Draws the middle of the window.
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
            (Pane::Map(pane), _) => pane.centre(ui, cx, &self.source, painter),
            (Pane::World(pane), _) => pane.centre(ui, cx, &self.source),
            (Pane::Paint(pane), Some(id)) => pane.centre(ui, cx, id, painter, problems),
            (Pane::Asset(pane), Some(id)) => pane.centre(ui, cx, id),
            (Pane::Sheet(pane), Some(id)) => pane.centre(ui, cx, id),
            (Pane::Palette(pane), Some(id)) => pane.centre(ui, cx, id),
            (Pane::Sprite(pane), Some(id)) => pane.centre(ui, cx, id),
            (_, None) => {}
        }
    }

    /// Draws the panel on the right.
    pub fn inspector(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, painter: &mut Painter) {
        let salt = (self.source.id().map(|id| id.kind), self.source.name());
        ui.push_id(salt, |ui| match (&mut self.pane, self.source.id()) {
            (Pane::Map(pane), _) => pane.inspector(ui, cx, &self.source, painter),
            (Pane::World(pane), _) => pane.inspector(ui, cx, &self.source),
            (Pane::Paint(pane), Some(id)) => pane.inspector(ui, cx, id, painter),
            (Pane::Sheet(pane), Some(id)) => pane.inspector(ui, cx, id),
            (Pane::Palette(pane), Some(id)) => pane.inspector(ui, cx, id),
            (Pane::Sprite(pane), Some(id)) => pane.inspector(ui, cx, id),
            (Pane::Asset(_), Some(id)) => AssetPane::inspector(ui, cx, id),
            (_, None) => {}
        });
    }

    /// The parts of it that the dock's pages show.
    pub fn for_dock(&mut self) -> OpenTab<'_> {
        let (map, paint) = match &mut self.pane {
            Pane::Map(pane) => (Some(pane.as_mut()), None),
            Pane::Paint(pane) => (None, Some(pane.as_mut())),
            _ => (None, None),
        };
        OpenTab {
            source: &self.source,
            map,
            paint,
            lab: &mut self.lab,
        }
    }

    pub fn canvas(&mut self) -> &mut Canvas {
        match &mut self.pane {
            Pane::Map(pane) => &mut pane.canvas,
            Pane::Paint(pane) => &mut pane.canvas,
            Pane::Asset(pane) => &mut pane.canvas,
            Pane::World(pane) => &mut pane.canvas,
            Pane::Sheet(pane) => &mut pane.view.canvas,
            Pane::Palette(pane) => pane.canvas(),
            Pane::Sprite(pane) => &mut pane.canvas,
        }
    }

    pub fn fit(&mut self) {
        match &mut self.pane {
            Pane::World(pane) => pane.fit(),
            Pane::Map(pane) => pane.fit(),
            _ => self.canvas().fit(),
        }
    }

    /// The overlays that are switched on.
    pub fn overlays(&self) -> Vec<OverlayKind> {
        match &self.pane {
            Pane::Map(pane) => pane.overlays.clone(),
            Pane::Paint(pane) => pane.overlays.clone(),
            _ => Vec::new(),
        }
    }

    pub fn is_playable(&self) -> bool {
        matches!(self.pane, Pane::Map(_) | Pane::Paint(_) | Pane::World(_))
    }

    /// The map that is on show, unsaved edits included, from its start or from the pointer.
    pub fn playable(&self, library: &Library, from_pointer: bool) -> Result<Playable> {
        let mut place = None;
        let (staging, pointer) = match (&self.pane, self.source.id()) {
            (Pane::Paint(pane), Some(id)) => pane.staging(library, id),
            (Pane::Map(pane), _) => (pane.staging(), pane.hover),
            (Pane::World(pane), _) => {
                let (shown_place, pointer) = pane.start();
                place = shown_place;
                (Staging::AsItIs, pointer)
            }
            _ => fail!("only presets, prefabs and maps can be played"),
        };
        if from_pointer && pointer.is_none() {
            fail!("point at the cell to start from, then press the key again");
        }
        let start = match (&self.pane, self.source.id()) {
            _ if from_pointer => pointer,
            (Pane::Paint(_), Some(id)) => PaintPane::entrance(&self.source.blueprint(library)?, id),
            _ => None,
        };
        Ok(Playable {
            source: self.source.clone(),
            staging,
            seed: self.seed,
            place,
            start,
        })
    }

    fn is_played_as(&self, played: &Playable) -> bool {
        self.source == played.source && self.seed == played.seed
    }

    /// Tells a world's diagram which place the party of a run is in.
    pub fn follow_party(&mut self, play: Option<&PlayPane>) {
        let play = play.filter(|play| {
            play.playable()
                .is_some_and(|played| self.is_played_as(played))
        });
        if let Pane::World(pane) = &mut self.pane {
            pane.party_place = play.and_then(PlayPane::run).map(|run| run.game().place());
        }
    }

    /// The cell of this tab's canvas that the party of a game stands on, if it is on that map.
    pub fn party_cell(&self, game: &Game, played: &Playable) -> Option<Pos> {
        let (level, at) = (game.level(), game.position());
        let is_played = self.is_played_as(played);
        match (&self.pane, &game.setup().blueprint.preset.map) {
            (Pane::Map(_), _) => (is_played && game.place() == PlaceId::START).then_some(at),
            (Pane::World(pane), _) => {
                (is_played && pane.start().0 == Some(game.place())).then_some(at)
            }
            (Pane::Paint(_), Layout::Level(painted)) => {
                (painted.prefab.name() == self.source.name()).then_some(at)
            }
            (Pane::Paint(_), _) => {
                let side = level.width() / 2;
                let (position, quarter) = (level.quarters().iter().enumerate())
                    .find(|&(position, _)| quarter_bounds(position, side).contains(at))?;
                let placed = Transform {
                    mirrored: quarter.mirrored,
                    turns: position as u8,
                };
                (quarter.prefab == self.source.name())
                    .then(|| placed.inverse().apply(at, level.size()))
            }
            _ => None,
        }
    }
}
