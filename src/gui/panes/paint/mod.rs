//! The pane of a prefab: its canvas, with everything that is drawn over it.

mod live;
mod palette;
mod pointer;
mod script;
mod toolbar;

use std::sync::Arc;

use egui::{Align2, Color32, Ui, vec2};
use live::LiveGarrison;

use super::{describe_tile, section, zoom_text};
use crate::check::{PrefabAnalysis, Problem, Severity};
use crate::content::{Id, Layer, LayerId, Layers, Layout, Library, Painted, Prefab, Ref, Role};
use crate::draw::{ArtSet, Light, MapStyle, Overlay, OverlayKind, Scene, Subject};
use crate::edit::{Ink, Painter};
use crate::error::Result;
use crate::generate::Blueprint;
use crate::grid::{Pos, Rect};
use crate::gui::canvas::{Canvas, CanvasFrame, Sprites};
use crate::gui::context::PaneContext;
use crate::gui::forms::Form;
use crate::gui::jobs::{Job, Memo, Same};
use crate::gui::theme;

/// The picture of a prefab, kept until it, its look or its lighting changes.
type Drawn<P> = Memo<(P, Same<ArtSet>, Layers<Light>), Arc<Scene>>;

#[derive(Default)]
pub struct PaintPane {
    pub canvas: Canvas,
    pub overlays: Vec<OverlayKind>,
    hover: Option<Pos>,
    /// The cell that a problem pointed to, until the next stroke.
    spotlight: Option<Pos>,
    showing_details: bool,
    /// By the revision of the assets, the palette and sheet, and the style.
    art_set: Memo<(u64, String, MapStyle), Result<Arc<ArtSet>>>,
    scene: Drawn<Same<Prefab>>,
    analysis: Job<(u64, u64, Vec<OverlayKind>), Arc<Vec<Overlay>>>,
    ghost: Ghost,
    swatches: palette::Swatches,
    live: LiveGarrison,
}

/// The part of the prefab that the tool would change, as it would then look.
#[derive(Default)]
struct Ghost {
    scene: Drawn<Prefab>,
    sprites: Sprites,
}

impl PaintPane {
    pub fn go_to(&mut self, at: Pos) {
        self.spotlight = Some(at);
        self.canvas.reveal(at);
    }

    /// What F5 plays, and the cell of that map which is under the pointer.
    pub fn playable(&self, library: &Library, id: &Id) -> Result<(Blueprint, Option<Pos>)> {
        let blueprint = self.live.blueprint(library, id)?;
        let on_map = |pos| {
            library
                .find::<Prefab>(&id.name)
                .map_or(pos, |prefab| self.live.on_map(prefab, pos))
        };
        Ok((blueprint, self.hover.map(on_map)))
    }

    fn art_set(&mut self, cx: &PaneContext<'_>, id: &Id) -> Result<Arc<ArtSet>> {
        let blueprint = Blueprint::of(cx.library(), id)?;
        let key = (
            cx.workspace.assets_revision(),
            format!("{:?}", (&blueprint.preset.palette, &blueprint.preset.sheet)),
            cx.settings.style,
        );
        self.art_set
            .get(key, || blueprint.art_set(cx.settings.style).map(Arc::new))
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
        let art_set = match self.art_set(cx, id) {
            Ok(art_set) => art_set,
            Err(error) => {
                return drop(ui.colored_label(theme::colours(ui).error, error.to_string()));
            }
        };
        let lights = Layers(painter.layers.0.map(|layer| layer.light()));
        let scene = self.scene.get(
            (Same(prefab.clone()), Same(art_set.clone()), lights),
            || Arc::new(Scene::of_prefab(prefab, &art_set, lights)),
        );
        self.canvas.margin = if prefab.role == Role::Quarter {
            live::SEAM_DEPTH
        } else {
            0
        };
        let stage = self.canvas.show(ui, "Map canvas", scene, cx.settings.grid);
        self.hover = stage.hover;
        if prefab.role == Role::Quarter {
            self.live.update(cx, id);
            self.live.draw_seams(&stage, prefab.size());
        }
        stage.frame(prefab.size().rect(), theme::POINTER.gamma_multiply(0.25));
        self.analyse(cx, id, prefab);
        self.analysis
            .value()
            .filter(|_| !self.overlays.is_empty())
            .inspect(|overlays| self.canvas.show_overlays(&stage, overlays));
        if pointer::paint(ui, cx, id, prefab, painter, &stage) {
            self.spotlight = None;
        }
        let (aim, shift) = (
            stage.hover.filter(|_| !stage.panning),
            ui.input(|input| input.modifiers.shift),
        );
        if let Some(after) = painter.ghost(prefab, aim, shift) {
            self.ghost.draw(
                &stage,
                prefab,
                &after,
                (&art_set, lights),
                painter.is_dragging(),
            );
        }
        self.draw_marks(
            &stage,
            prefab,
            painter,
            problems
                .iter()
                .filter(|problem| problem.subject.as_ref() == Some(id)),
        );
        for cells in painter
            .selection(prefab)
            .into_iter()
            .chain(&painter.marquee(prefab, aim, shift))
        {
            stage.outline(cells.iter(), |pos| cells.get(pos), theme::SELECTION);
        }
        if let Some(at) = stage.hover {
            stage.frame_cell(at, theme::POINTER);
            cx.out.hover = describe(prefab, &art_set, cx.library(), at);
        }
        cx.out.figures = format!("{} · {}", prefab.size(), zoom_text(&self.canvas));
    }

    /// Works out the overlays, on the prefab alone, with its script rolled if it can be.
    fn analyse(&mut self, cx: &PaneContext<'_>, id: &Id, prefab: &Arc<Prefab>) {
        if self.overlays.is_empty() {
            return;
        }
        self.analysis.want(
            cx.jobs,
            (cx.workspace.revision(), cx.seed, self.overlays.clone()),
            || {
                let (blueprint, name, prefab, kinds, seed) = (
                    Blueprint::of(cx.library(), id),
                    id.name.clone(),
                    prefab.clone(),
                    self.overlays.clone(),
                    cx.seed,
                );
                move |_| {
                    let mut blueprint = blueprint?;
                    blueprint.preset_mut().map = Layout::Level(Painted {
                        prefab: Ref::to(name),
                    });
                    let level = blueprint
                        .generate(seed)
                        .or_else(|_| blueprint.as_painted(&prefab))?;
                    let plan = PrefabAnalysis::new(&prefab, &blueprint.library, &level.legend);
                    let subject = Subject {
                        level: &level,
                        library: &blueprint.library,
                        preset: &blueprint.preset,
                        plan: Some(&plan),
                    };
                    Ok(Arc::new(
                        kinds.iter().map(|kind| kind.draw(subject)).collect(),
                    ))
                }
            },
        );
    }

    /// Problems, the cells of the chosen reference and those it points to, and a locked layer's warning.
    fn draw_marks<'a>(
        &self,
        stage: &CanvasFrame,
        prefab: &Prefab,
        painter: &Painter,
        problems: impl Iterator<Item = &'a Problem>,
    ) {
        for fault in problems.map(|problem| &problem.fault).take(200) {
            let colour = if fault.rule.severity() == Severity::Error {
                theme::FAULT
            } else {
                theme::HIGHLIGHT
            };
            let mut cells = fault.cells.clone();
            cells.sort();
            // A wash as well as an outline, which would be lost against a wall of its own colour.
            cells.iter().take(2000).for_each(|&cell| {
                _ = stage.painter.rect_filled(
                    stage.camera.cell(cell),
                    0.0,
                    colour.gamma_multiply(0.22),
                )
            });
            stage.outline_sorted(&cells, colour);
            fault.at().inspect(|&at| {
                stage.caption(
                    stage.camera.cell(at).right_top(),
                    Align2::CENTER_CENTER,
                    "!",
                    11.0,
                    colour,
                )
            });
        }
        if let Ink::Script(letter) = painter.ink() {
            let pointed_to: Vec<char> = prefab
                .refs
                .get(&letter)
                .map(|reference| reference.mentions().collect())
                .unwrap_or_default();
            for (pos, glyph) in prefab
                .script
                .marks()
                .filter(|(_, glyph)| *glyph == letter || pointed_to.contains(glyph))
            {
                stage.painter.rect_filled(
                    stage.camera.cell(pos),
                    0.0,
                    theme::HIGHLIGHT.gamma_multiply(if glyph == letter { 0.3 } else { 0.0 }),
                );
                stage.frame_cell(
                    pos,
                    if glyph == letter {
                        theme::HIGHLIGHT
                    } else {
                        theme::SELECTION
                    },
                );
            }
        }
        if let Some(at) = self.spotlight {
            stage.painter.circle_stroke(
                stage.camera.cell(at).center(),
                stage.camera.zoom + 6.0,
                (2.5, theme::POINTER),
            );
        }
        if !painter.paintable()[painter.layer()] && painter.stamp().is_none() {
            let text = format!(
                "The {} layer is hidden or locked, so it takes no paint.",
                painter.layer().label().to_lowercase()
            );
            stage.caption(
                stage.response.rect.center_top() + vec2(0.0, 8.0),
                Align2::CENTER_TOP,
                &text,
                13.0,
                theme::HIGHLIGHT,
            );
        }
    }

    pub fn inspector(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        id: &Id,
        painter: &mut Painter,
    ) {
        let Some(prefab) = cx.library().find::<Prefab>(&id.name) else {
            return;
        };
        if prefab.role == Role::Quarter {
            self.live.show(ui, cx, id);
        }
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.showing_details, false, "Layers and palette");
            ui.selectable_value(&mut self.showing_details, true, "Details");
        });
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.set_max_width(ui.available_width() - 6.0);
                if self.showing_details {
                    let mut edited = Prefab::clone(prefab);
                    return Form::show(ui, cx, &mut edited, |_| true)
                        .into_iter()
                        .for_each(|label| cx.edit(id, label, edited.clone()));
                }
                palette::layers(ui, cx, painter);
                let Ok(art_set) = self.art_set(cx, id) else {
                    return;
                };
                if painter.layer() == LayerId::Script {
                    section(ui, "References");
                    script::references(
                        ui,
                        cx,
                        id,
                        prefab,
                        painter,
                        &mut self.swatches.of(&art_set),
                    );
                }
                palette::inks(ui, cx, painter, &mut self.swatches.of(&art_set));
            });
    }
}

impl Ghost {
    /// Only a crop round the change is drawn again, so that a large prefab stays fluid.
    fn draw(
        &mut self,
        stage: &CanvasFrame,
        before: &Prefab,
        after: &Prefab,
        (art_set, lights): (&Arc<ArtSet>, Layers<Light>),
        is_solid: bool,
    ) {
        const CONTEXT: i32 = 9;
        let changed = Painter::difference(before, after);
        let Some(bounds) = Rect::bounding(changed.iter().copied()) else {
            return;
        };
        let crop = bounds.grown(CONTEXT).clipped(after.size().rect());
        // A long thin stroke on a large map spans far more than it changes, and at that zoom cells are dots anyway.
        if crop.size().area() > 10_000
            && changed.len() < crop.size().area() / 8
            && stage.camera.zoom < 4.0
        {
            let top = |at: Pos| {
                LayerId::ALL
                    .into_iter()
                    .rfind(|&layer| after[layer].at(at) != Layer::BLANK)
                    .unwrap_or_default()
            };
            let colour = |at: Pos| {
                theme::of(art_set.colour_of(after, top(at), after[top(at)].at(at)))
                    .lerp_to_gamma(theme::POINTER, 0.4)
            };
            return changed.into_iter().for_each(|at| {
                _ = stage
                    .painter
                    .rect_filled(stage.camera.cell(at).expand(0.5), 0.0, colour(at))
            });
        }
        let cropped = after.reframed(crop.size(), crop.min * -1);
        let scene = self
            .scene
            .get((cropped.clone(), Same(art_set.clone()), lights), || {
                Arc::new(Scene::of_prefab(&cropped, art_set, lights))
            });
        let part = Rect::at(bounds.min - crop.min, bounds.size()).grown(1);
        self.sprites.draw(
            &stage.painter,
            stage.camera,
            scene,
            crop.min,
            part,
            Color32::WHITE.gamma_multiply(if is_solid { 1.0 } else { 0.75 }),
        );
        stage.outline_sorted(&changed, theme::POINTER.gamma_multiply(0.8));
    }
}

fn describe(prefab: &Prefab, art_set: &ArtSet, library: &Library, at: Pos) -> String {
    let glyph = |layer: LayerId| Some(prefab[layer].at(at)).filter(|&glyph| glyph != Layer::BLANK);
    let script = glyph(LayerId::Script).map(|letter| {
        format!(
            "script {letter}: {}",
            script::summary(letter, prefab.refs.get(&letter))
        )
    });
    let machine = glyph(LayerId::Machines).map(|glyph| {
        library
            .machine_with_glyph(glyph)
            .map_or(format!("unknown machine {glyph}"), |(name, _)| {
                name.to_owned()
            })
    });
    let tile = |glyph| {
        art_set
            .legend
            .by_glyph(glyph)
            .map_or(format!("unknown tile {glyph}"), |id| {
                describe_tile(art_set.legend.name(id), &art_set.legend[id])
            })
    };
    let terrain = glyph(LayerId::Terrain).map_or("not part of this prefab".to_owned(), tile);
    format!(
        "{at} {}",
        script
            .into_iter()
            .chain(machine)
            .chain([terrain])
            .collect::<Vec<_>>()
            .join("  ·  ")
    )
}
