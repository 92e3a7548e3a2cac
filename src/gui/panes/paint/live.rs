//! The garrison that is assembled around a quarter while it is painted.

use std::sync::Arc;

use egui::{Align2, Button, Color32, Ui, vec2};

use crate::content::{Id, Layout, Library, Pool, Prefab, Ref, Role};
use crate::draw::{MapStyle, Scene};
use crate::error::Result;
use crate::generate::Blueprint;
use crate::grid::{Grid, Pos, Rect, Size, Transform};
use crate::gui::canvas::{Canvas, CanvasFrame, Sprites};
use crate::gui::context::PaneContext;
use crate::gui::forms::name_box;
use crate::gui::jobs::Job;
use crate::gui::panes::section;
use crate::gui::theme;
use crate::level::{Level, POSITIONS, quarter_bounds};

/// How many cells of each neighbour show along a seam.
pub const SEAM_DEPTH: i32 = 3;
const RANDOM: &str = "(random)";

/// Where the quarter stands, and who stands beside it.
#[derive(Clone, Debug, Default, PartialEq)]
struct Seating {
    position: usize,
    neighbours: [Option<String>; 4],
}

struct Assembled {
    level: Level,
    scene: Arc<Scene>,
    /// The garrison's terrain, turned so that the quarter lies as it is painted.
    upright: Arc<Scene>,
}

#[derive(Default)]
pub struct LiveGarrison {
    seating: Seating,
    job: Job<(u64, u64, MapStyle, Seating), Assembled>,
    canvas: Canvas,
    seams: [Sprites; 2],
}

impl Seating {
    fn turn(&self) -> Transform {
        Transform {
            mirrored: false,
            turns: self.position as u8,
        }
    }
}

impl LiveGarrison {
    /// The map that shows a prefab in use; for a quarter, seated as the designer asked.
    pub fn blueprint(&self, library: &Library, id: &Id) -> Result<Blueprint> {
        let mut blueprint = Blueprint::of(library, id)?;
        if let Layout::Garrison(garrison) = &mut blueprint.preset_mut().map {
            // Unmirrored, so that what is painted is what is seen and played.
            garrison.mirror = false;
            for (position, slot) in garrison.slots_mut().into_iter().enumerate() {
                let neighbour = self.seating.neighbours[position]
                    .as_ref()
                    .filter(|name| library.find::<Prefab>(name).is_some());
                slot.pin = if position == self.seating.position {
                    Some(&id.name)
                } else {
                    neighbour
                }
                .map(Ref::to);
            }
        }
        Ok(blueprint)
    }

    /// Where a cell of the prefab lies on that map.
    pub fn on_map(&self, prefab: &Prefab, pos: Pos) -> Pos {
        let side = 2 * prefab.size().width;
        if prefab.role == Role::Quarter {
            self.seating.turn().apply(pos, Size::new(side, side))
        } else {
            pos
        }
    }

    pub fn update(&mut self, cx: &PaneContext<'_>, id: &Id) {
        let (seed, style, turn, blueprint) = (
            cx.seed,
            cx.settings.style,
            self.seating.turn(),
            self.blueprint(cx.library(), id),
        );
        self.job.want(
            cx.jobs,
            (cx.workspace.revision(), seed, style, self.seating.clone()),
            || {
                move |_| {
                    let blueprint = blueprint?;
                    let level = blueprint.sketch(seed)?;
                    let scene = Scene::of_level(&level, &blueprint.library, style);
                    let upright = Grid::from_fn(level.size(), |pos| {
                        level.terrain[turn.apply(pos, level.size())]
                    });
                    Ok(Assembled {
                        upright: Arc::new(Scene::new(scene.art_set.clone(), Arc::new(upright))),
                        scene: Arc::new(scene),
                        level,
                    })
                }
            },
        );
    }

    /// The neighbours' edges, as ghosts beyond the right and bottom edges.
    pub fn draw_seams(&mut self, stage: &CanvasFrame, size: Size) {
        let Some(assembled) = self.job.value().filter(|assembled| {
            self.job.error().is_none() && assembled.level.width() == 2 * size.width
        }) else {
            return;
        };
        let strips = [
            Rect::at(
                Pos::new(size.width, 0),
                Size::new(SEAM_DEPTH, size.height + SEAM_DEPTH),
            ),
            Rect::at(Pos::new(0, size.height), Size::new(size.width, SEAM_DEPTH)),
        ];
        for (sprites, strip) in self.seams.iter_mut().zip(strips) {
            sprites.draw(
                &stage.painter,
                stage.camera,
                &assembled.upright,
                Pos::default(),
                strip,
                Color32::WHITE.gamma_multiply(0.42),
            );
        }
        stage.caption(
            stage.camera.cell(size.rect().max).right_bottom() + vec2(6.0, 6.0),
            Align2::LEFT_TOP,
            "hub",
            11.0,
            theme::POINTER,
        );
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id) {
        section(ui, "In a garrison");
        let side = (ui.available_width() - 130.0)
            .min(ui.available_height() * 0.36)
            .max(100.0);
        ui.horizontal_top(|ui| {
            ui.allocate_ui(vec2(side, side), |ui| match self.job.value() {
                Some(assembled) => {
                    let stage = self
                        .canvas
                        .show(ui, "Live garrison", &assembled.scene, false);
                    stage.frame(
                        quarter_bounds(self.seating.position, assembled.level.width() / 2),
                        theme::HIGHLIGHT,
                    );
                    stage.trouble(self.job.error(), None);
                }
                None => {
                    _ = ui.add_sized(
                        [side, side],
                        egui::Label::new(
                            self.job
                                .error()
                                .map(ToString::to_string)
                                .unwrap_or_default(),
                        )
                        .wrap(),
                    )
                }
            });
            ui.vertical(|ui| self.seating_controls(ui, cx, id));
        });
    }

    fn seating_controls(&mut self, ui: &mut Ui, cx: &PaneContext<'_>, id: &Id) {
        let pool = self
            .blueprint(cx.library(), id)
            .ok()
            .and_then(|blueprint| Some(Pool::of(blueprint.preset.map.garrison()?, cx.library())));
        for (position, place) in POSITIONS.into_iter().enumerate() {
            let is_ours = position == self.seating.position;
            let seat = ui
                .add(Button::selectable(is_ours, place).small())
                .accessible_name(format!("Stand {place}"));
            if seat.on_hover_text("Put the open quarter here").clicked() {
                self.seating.position = position;
            }
            let mut name = if is_ours {
                id.name.clone()
            } else {
                self.seating.neighbours[position]
                    .clone()
                    .unwrap_or(RANDOM.to_owned())
            };
            let names = [RANDOM].into_iter().chain(
                pool.iter()
                    .flat_map(|pool| &pool.members)
                    .map(|member| member.name.as_str()),
            );
            if ui
                .add_enabled_ui(!is_ours, |ui| {
                    name_box(
                        ui,
                        &format!("Neighbour at {place}"),
                        &mut name,
                        names,
                        ui.available_width(),
                    )
                })
                .inner
            {
                self.seating.neighbours[position] = Some(name).filter(|name| name != RANDOM);
            }
        }
    }
}
