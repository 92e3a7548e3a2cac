//! The pane of a preset, or of an exported map: the map of a seed, following every edit.

mod comparison;
mod dungeon;
mod garrison;
mod inspector;
mod preview;
mod remedies;
mod siege;
mod steering;
mod timeline;
mod toolbar;
mod view;
mod waves;

use std::sync::Arc;

use egui::Ui;

use self::comparison::Comparison;
use self::dungeon::DungeonEditor;
use self::garrison::KnownPool;
use self::preview::{Preview, Request};
use self::siege::SiegeView;
use self::view::show_preview;
use super::gallery::Gallery;
use crate::content::{Id, Kind, Layout, Library, Preset};
use crate::draw::OverlayKind;
use crate::edit::Painter;
use crate::generate::Blueprint;
use crate::grid::Pos;
use crate::gui::canvas::{Canvas, CanvasFrame};
use crate::gui::context::{Intent, PaneContext};
use crate::gui::jobs::Job;
use crate::gui::playable::Staging;
use crate::gui::source::Source;
use crate::gui::theme;
use crate::level::{Level, quarter_bounds};
use crate::siege::SiegeSetup;
use crate::survey::remedy::Remedy;
use crate::world_map::PlaceKind;

const GALLERY_SEEDS: u64 = 12;

#[derive(Default)]
pub struct MapPane {
    pub canvas: Canvas,
    pub overlays: Vec<OverlayKind>,
    pub hover: Option<Pos>,
    preview: Job<Request, Preview>,
    /// How many of a region's passes are shown; with none, the finished map.
    passes_shown: Option<usize>,
    /// The wave of a horde that is shown, and that play starts at; with none, the preset's first.
    wave: Option<i32>,
    players_view: bool,
    editing_pillars: bool,
    comparison: Option<Comparison>,
    /// The painter's tools work on the map.
    pub is_steering: bool,
    steering: steering::Steering,
    /// By the workspace's revision and the seed.
    remedies: Job<(u64, u64), Vec<Remedy>>,
    gallery: Gallery,
    dungeon: DungeonEditor,
    pool: KnownPool,
    pub siege: SiegeView,
    /// The share of first tries that each constraint rejects, by the workspace's revision.
    rejections: Job<u64, Vec<f64>>,
}

impl MapPane {
    pub fn new(source: &Source, library: &Library) -> Self {
        let kind = source
            .blueprint(library)
            .map(|blueprint| PlaceKind::of(&blueprint.preset));
        let overlays = match kind {
            Ok(PlaceKind::Arena) => vec![OverlayKind::Queue],
            Ok(PlaceKind::Garrison | PlaceKind::Plane) => vec![OverlayKind::Labels],
            _ => Vec::new(),
        };
        Self {
            overlays,
            ..Self::default()
        }
    }

    /// The map on show, and what made it.
    pub fn shown(&self) -> Option<(&Arc<Level>, &Blueprint)> {
        self.preview
            .value()
            .map(|preview| (&preview.level, &preview.blueprint))
    }

    /// The dock's Gallery page.
    pub fn gallery(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, source: &Source) {
        let library = cx.library();
        self.gallery
            .show(ui, cx, GALLERY_SEEDS, None, || source.blueprint(library));
    }

    pub fn fit(&mut self) {
        self.canvas.fit();
        self.dungeon.canvas.fit();
    }

    /// How F5 plays it: a horde starts at the wave on show.
    pub fn staging(&self) -> Staging {
        self.wave.map_or(Staging::AsItIs, Staging::AtWave)
    }

    /// The middle of the window: the toolbars, the map, and any map that it is compared with.
    pub fn centre(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        source: &Source,
        painter: &mut Painter,
    ) {
        let Ok(blueprint) = source.blueprint(cx.library()) else {
            return;
        };
        ui.horizontal_wrapped(|ui| self.toolbar(ui, cx, source, &blueprint.preset));
        let region = blueprint
            .preset
            .map
            .region()
            .filter(|_| source.id().is_some());
        self.is_steering &= self.can_steer();
        if self.is_steering {
            steering::toolbar(ui, cx, painter, region.is_some());
        }
        let siege_case = self.siege_case();
        if let Some(case) = &siege_case {
            self.siege.toolbar(ui, cx, case);
        }

        let request = self.request(cx);
        self.preview.request(cx.jobs, request.clone(), || {
            request.work(source.clone(), cx.library().clone())
        });
        if let Some(id) = source.id() {
            let made = (
                self.preview.value().map(|preview| &*preview.level),
                self.preview.error(),
            );
            self.dungeon.show(ui, cx, (id, &blueprint.preset), made);
        }
        if let Some(comparison) = &mut self.comparison {
            comparison.show(ui, cx, source, &request);
        }
        let frame = show_preview(ui, cx, "Map canvas", &mut self.canvas, &self.preview);
        self.hover = frame.as_ref().and_then(|frame| frame.hover);

        let (Some(frame), Some(preview)) = (frame, self.preview.value()) else {
            return;
        };
        if let Some(case) = &siege_case {
            self.siege.show(ui, cx, &frame, case);
            cx.out.figures = format!("digest {}", self.siege.digest().unwrap_or_default());
        } else {
            timeline::draw_entrances(&frame, &preview.level, &preview.schedule, self.siege.clock);
        }
        if let Some(region) = region.filter(|_| !self.players_view) {
            self.steering.outline_kept(cx, &frame, region);
        }
        if self.is_steering {
            self.steering.work_on(
                ui,
                cx,
                (&source.document(), region),
                &preview.level,
                painter,
                &frame,
            );
        } else if let Some(id) = source.id() {
            self.handle_pointer(cx, &frame, &preview.level, id, &blueprint.preset);
            if let Some(dungeon) = blueprint.preset.map.dungeon() {
                self.dungeon
                    .follow_on_map(cx, &frame, &preview.level, dungeon);
            }
        }
        if let Some(id) = source.id() {
            self.offer_remedies(cx, &frame, id, &blueprint);
        }
    }

    fn request(&self, cx: &PaneContext<'_>) -> Request {
        Request {
            revision: cx.workspace.revision(),
            seed: cx.seed,
            style: cx.settings.style,
            overlays: self.overlays.clone(),
            passes_shown: self.passes_shown,
            wave: self.wave,
            players_view: self.players_view,
        }
    }

    /// The siege on show, if that is what the preset is.
    pub fn siege_case(&self) -> Option<SiegeSetup> {
        let preview = self.preview.value()?;
        let preset = &preview.blueprint.preset;
        match preset.map {
            Layout::Siege(_) => SiegeSetup::of(preset, preview.level.seed).ok(),
            _ => None,
        }
    }

    pub fn has_timeline(&self) -> bool {
        self.siege_case().is_some()
            || self
                .preview
                .value()
                .is_some_and(|preview| !preview.schedule.is_empty())
    }

    /// The dock's Timeline page.
    pub fn timeline(&mut self, ui: &mut Ui) {
        let mut clock = self.siege.clock;
        if let Some(run) = self.siege.whole_run()
            && self.siege_case().is_some()
        {
            timeline::show(ui, &run.waves, &run.bouts, &mut clock);
        } else if let Some(preview) = self.preview.value() {
            timeline::show(ui, &preview.schedule, &[], &mut clock);
        }
        self.siege.clock = clock;
    }

    /// A click opens a garrison's quarter, or raises or razes an arena's pillar.
    fn handle_pointer(
        &self,
        cx: &mut PaneContext<'_>,
        frame: &CanvasFrame,
        level: &Level,
        id: &Id,
        preset: &Preset,
    ) {
        let bounds = |position: usize| quarter_bounds(position, level.width() / 2);
        let quarter_at =
            |at: Pos| (0..level.quarters().len()).find(|&position| bounds(position).contains(at));
        if let Some(position) = frame.hover.and_then(quarter_at) {
            frame.outline_rect(bounds(position), theme::POINTER.gamma_multiply(0.4));
            cx.out.hover += &format!("  ·  click to paint {}", level.quarters()[position].prefab);
        }
        let Some(at) = frame.clicked() else { return };
        if let Some(position) = quarter_at(at) {
            let prefab = Id::new(Kind::Prefab, &level.quarters()[position].prefab);
            cx.queue(Intent::Open(prefab, None));
        }
        if self.editing_pillars && level.size().is_inner(at) && at != level.start() {
            toggle_pillar(cx, id, preset.clone(), level, at);
        }
    }
}

/// Raises a pillar on an open cell of an arena, or razes the one that stands there.
fn toggle_pillar(cx: &mut PaneContext<'_>, id: &Id, mut preset: Preset, level: &Level, at: Pos) {
    let Layout::Arena(arena) = &mut preset.map else {
        return;
    };
    arena.raised.retain(|&cell| cell != at);
    arena.razed.retain(|&cell| cell != at);
    if level.is_walkable(at) {
        arena.raised.push(at);
        cx.commit(id, "Raise a pillar", preset);
    } else {
        arena.razed.push(at);
        cx.commit(id, "Raze a pillar", preset);
    }
}
