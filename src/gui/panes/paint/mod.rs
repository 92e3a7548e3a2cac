//! The pane of a prefab: its canvas, with everything that is drawn over it.

mod decoration;
mod entries;
mod ghost;
mod inspector;
mod layers;
mod links;
mod live;
mod marks;
mod palette;
mod pointer;
mod results;
mod summary;
mod thing;
pub(super) mod toolbar;
mod variants;

use std::sync::Arc;

use egui::Ui;

use self::ghost::Ghost;
use self::inspector::Page;
use self::live::{LiveGarrison, SEAM_DEPTH};
use self::palette::Palette;
use super::swatches::SwatchCache;
use super::{describe_tile, zoom_text};
use crate::check::{PrefabAnalysis, Problem};
use crate::content::{
    Id, Layer, LayerId, Layers, Layout, Library, Painted, Placement, Prefab, Ref, Role,
};
use crate::draw::{ArtSet, Light, MapStyle, Overlay, OverlayInput, OverlayKind, Scene};
use crate::edit::{Connection, Painter, connections, things};
use crate::error::Result;
use crate::generate::Blueprint;
use crate::grid::Pos;
use crate::gui::canvas::{Canvas, CanvasFrame};
use crate::gui::context::PaneContext;
use crate::gui::jobs::{ByAddress, Job, Memo};
use crate::gui::playable::Staging;
use crate::gui::sheet_view::SheetView;
use crate::gui::theme;

/// What an art set is made from.
#[derive(PartialEq)]
struct ArtSetKey {
    assets_revision: u64,
    palette_and_sheet: String,
    style: MapStyle,
}

/// What the scene of a prefab is drawn from. `P` compares the prefab by pointer or by value.
#[derive(PartialEq)]
struct SceneKey<P> {
    prefab: P,
    art_set: ByAddress<ArtSet>,
    lights: Layers<Light>,
}

/// What the overlays are worked out from.
#[derive(PartialEq)]
struct AnalysisKey {
    revision: u64,
    seed: u64,
    overlays: Vec<OverlayKind>,
}

#[derive(Default)]
pub struct PaintPane {
    pub canvas: Canvas,
    pub overlays: Vec<OverlayKind>,
    hover: Option<Pos>,
    /// The cell that a problem pointed to, until the next stroke.
    spotlight: Option<Pos>,
    page: Page,
    /// The thing that was selected in the last frame. The page follows when that changes.
    selected: Option<Pos>,
    palette: Palette,
    /// By the workspace's revision.
    connections: Memo<u64, Vec<Connection>>,
    art_set: Memo<ArtSetKey, Result<Arc<ArtSet>>>,
    /// By revision and style, which saves working out the key of `art_set` in each frame.
    current_art_set: Memo<(u64, MapStyle), Result<Arc<ArtSet>>>,
    scene: Memo<SceneKey<ByAddress<Prefab>>, Arc<Scene>>,
    analysis: Job<AnalysisKey, Arc<Vec<Overlay>>>,
    ghost: Ghost,
    /// The ghost of the drag under way, as of the last frame. A sketch's results are made from it.
    stroke: Option<Prefab>,
    swatches: SwatchCache,
    live: LiveGarrison,
    results: results::SketchResults,
    sheet: variants::VariantSheet,
    pub sheet_view: SheetView,
}

impl PaintPane {
    pub fn go_to(&mut self, at: Pos) {
        self.spotlight = Some(at);
        self.canvas.reveal(at);
    }

    /// How F5 plays it, and the cell of that map which is under the pointer.
    pub fn staging(&self, library: &Library, id: &Id) -> (Staging, Option<Pos>) {
        let on_map = |pos| {
            library
                .find::<Prefab>(&id.name)
                .map_or(pos, |prefab| self.live.on_map(prefab, pos))
        };
        (
            Staging::Arranged(self.live.arrangement.clone()),
            self.hover
                .filter(|_| {
                    library
                        .find::<Prefab>(&id.name)
                        .is_some_and(|prefab| prefab.role != Role::Sketch)
                })
                .map(on_map),
        )
    }

    /// Where play starts in a Room that places no start: at an entrance, as a party would come to it.
    pub fn entrance(blueprint: &Blueprint, id: &Id) -> Option<Pos> {
        let room = blueprint
            .library
            .find::<Prefab>(&id.name)
            .filter(|prefab| prefab.role == Role::Room)?;
        if room
            .refs
            .values()
            .any(|reference| reference.may_place(|what| *what == Placement::Start))
        {
            return None;
        }
        let level = blueprint.as_painted(room).ok()?;
        let floor = level.party_floor();
        let entrances = level
            .entrances(room)
            .into_iter()
            .filter(|&at| floor.get(at));
        entrances.min_by_key(|&at| things::has_thing(room, at))
    }

    fn art_set(&mut self, cx: &PaneContext<'_>, id: &Id) -> Result<Arc<ArtSet>> {
        let style = cx.settings.style;
        let find = || -> Result<Arc<ArtSet>> {
            let blueprint = Blueprint::of(cx.library(), id)?;
            let key = ArtSetKey {
                assets_revision: cx.workspace.assets_revision(),
                palette_and_sheet: format!(
                    "{:?}",
                    (&blueprint.preset.palette, &blueprint.preset.sheet)
                ),
                style,
            };
            self.art_set
                .get(key, || blueprint.art_set(style).map(Arc::new))
                .clone()
        };
        self.current_art_set
            .get((cx.workspace.revision(), style), find)
            .clone()
    }

    pub fn centre(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        id: &Id,
        painter: &mut Painter,
        problems: &[Problem],
    ) {
        let Some(prefab) = cx.library().find::<Prefab>(&id.name) else {
            return;
        };

        toolbar::show(ui, cx, painter, &mut self.overlays);
        let stroke = self.stroke.take().filter(|_| painter.is_dragging());
        self.results.show(ui, cx, id, prefab, stroke);
        let art_set = match self.art_set(cx, id) {
            Ok(art_set) => art_set,
            Err(error) => {
                ui.colored_label(theme::colours(ui).error, error.to_string());
                return;
            }
        };
        let lights = painter.lights();
        let frame = self.show_canvas(ui, cx, id, prefab, &art_set, lights);
        marks::problems(&frame, id, problems);
        self.work_on(ui, cx, (id, prefab), painter, &frame);
        if let Some(at) = frame.hover {
            frame.outline_cell(at, theme::POINTER);
            cx.out.hover = describe(prefab, &art_set, cx.library(), at);
        }
        cx.out.figures = format!("{} · {}", prefab.size(), zoom_text(&self.canvas));
    }

    /// Feeds the pointer on a canvas to the painter, and draws what the painter has in hand. The
    /// edits of the prefab go to the document `id`.
    pub(super) fn work_on(
        &mut self,
        ui: &Ui,
        cx: &mut PaneContext<'_>,
        (id, prefab): (&Id, &Prefab),
        painter: &mut Painter,
        frame: &CanvasFrame,
    ) {
        self.hover = frame.hover;
        if pointer::paint(ui, cx, id, prefab, painter, frame) {
            self.spotlight = None;
        }

        let aim = if frame.panning { None } else { frame.hover };
        let shift = ui.input(|input| input.modifiers.shift);
        let ghost = painter.ghost(prefab, aim, shift, cx.library());
        if let Some(after) = &ghost
            && let Ok(art_set) = self.art_set(cx, id)
        {
            self.ghost.draw(frame, prefab, after, &art_set, painter);
        }
        self.stroke = ghost.filter(|_| painter.is_dragging());
        if painter.layers[LayerId::Script].shown {
            let lines = self.connections.get(cx.workspace.revision(), || {
                connections(prefab, cx.library(), links::MOST)
            });
            let selected = painter.thing_cells(prefab);
            links::connections(frame, lines, &selected);
            frame.outline_sorted(&selected, theme::HIGHLIGHT);
            links::gesture(frame, prefab, painter, lines);
        }
        if let Some(at) = self.spotlight {
            marks::spotlight(frame, at);
        }
        marks::locked_layer_warning(frame, painter);
        if let Some(cells) = painter.selection(prefab) {
            marks::selection(frame, cells);
        }
        if let Some(cells) = painter.marquee(prefab, aim, shift) {
            marks::selection(frame, &cells);
        }
        marks::cursor(frame, prefab, painter);
    }

    /// Draws the prefab as it stands, with a quarter's seams and the overlays.
    fn show_canvas(
        &mut self,
        ui: &mut Ui,
        cx: &PaneContext<'_>,
        id: &Id,
        prefab: &Arc<Prefab>,
        art_set: &Arc<ArtSet>,
        lights: Layers<Light>,
    ) -> CanvasFrame {
        let key = SceneKey {
            prefab: ByAddress(prefab.clone()),
            art_set: ByAddress(art_set.clone()),
            lights,
        };
        let scene = self
            .scene
            .get(key, || Arc::new(Scene::of_prefab(prefab, art_set, lights)));
        let is_quarter = prefab.role == Role::Quarter;
        self.canvas.margin = if is_quarter { SEAM_DEPTH } else { 0 };
        let frame = self.canvas.show(ui, "Map canvas", scene, cx.settings.grid);
        if is_quarter {
            self.live.update(cx, id);
            self.live.draw_seams(&frame, prefab.size());
        }
        frame.outline_rect(prefab.size().rect(), theme::POINTER.gamma_multiply(0.25));
        if !self.overlays.is_empty() {
            self.analyse(cx, id, prefab);
            if let Some(overlays) = self.analysis.value() {
                self.canvas.show_overlays(&frame, overlays);
            }
        }
        frame
    }

    /// Works out the overlays, on the prefab alone, with its script rolled if it can be.
    fn analyse(&mut self, cx: &PaneContext<'_>, id: &Id, prefab: &Arc<Prefab>) {
        let seed = cx.seed;
        let key = AnalysisKey {
            revision: cx.workspace.revision(),
            seed,
            overlays: self.overlays.clone(),
        };
        self.analysis.request(cx.jobs, key, || {
            let blueprint = Blueprint::of(cx.library(), id);
            let name = id.name.clone();
            let prefab = prefab.clone();
            let kinds = self.overlays.clone();
            move |_| {
                let mut blueprint = blueprint?;
                blueprint.preset_mut().map = Layout::Level(Painted {
                    prefab: Ref::to(name),
                });
                let level = blueprint
                    .generate(seed)
                    .or_else(|_| blueprint.as_painted(&prefab))?;
                let analysis = PrefabAnalysis::new(&prefab, &blueprint.library, &level.legend);
                let subject = OverlayInput {
                    level: &level,
                    library: &blueprint.library,
                    preset: &blueprint.preset,
                    analysis: Some(&analysis),
                };
                let overlays = kinds.iter().map(|kind| kind.draw(subject)).collect();
                Ok(Arc::new(overlays))
            }
        });
    }
}

/// What each layer has on a cell, topmost first.
fn describe(prefab: &Prefab, art_set: &ArtSet, library: &Library, at: Pos) -> String {
    let mut parts = Vec::new();
    let letter = prefab.script.at(at);
    if letter != Layer::BLANK {
        parts.push(summary::of_letter(prefab, letter));
    }
    let machine = prefab.machines.at(at);
    if machine != Layer::BLANK {
        parts.push(match library.machine_with_glyph(machine) {
            Some((name, _)) => name.to_owned(),
            None => format!("unknown machine {machine}"),
        });
    }
    let terrain = prefab.terrain.at(at);
    if terrain == Layer::BLANK {
        parts.push("not part of this prefab".to_owned());
    } else if let Some(tile) = art_set.legend.by_glyph(terrain) {
        parts.push(describe_tile(
            art_set.legend.name(tile),
            &art_set.legend[tile],
        ));
    } else {
        parts.push(format!("unknown tile {terrain}"));
    }
    format!("{at} {}", parts.join("  ·  "))
}
