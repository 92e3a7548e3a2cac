//! The garrison that is assembled around a quarter while it is painted.

use std::sync::Arc;

use egui::{Align2, Button, Color32, Label, Ui, vec2};

use crate::content::{Id, Kind, Library, Pool, Prefab, Role};
use crate::draw::{MapStyle, Scene};
use crate::error::Result;
use crate::generate::Blueprint;
use crate::grid::{Grid, Pos, Rect, Size, Transform};
use crate::gui::canvas::{Canvas, CanvasFrame, Sprites};
use crate::gui::context::PaneContext;
use crate::gui::jobs::{Job, Memo};
use crate::gui::panes::section;
use crate::gui::picker::asset_box;
use crate::gui::playable::Arrangement;
use crate::gui::theme;
use crate::level::{Level, POSITIONS, quarter_bounds};

/// How many cells of each neighbour show along a seam.
pub const SEAM_DEPTH: i32 = 3;
const RANDOM: &str = "(random)";

/// What the garrison is assembled from.
#[derive(PartialEq)]
struct GarrisonKey {
    revision: u64,
    seed: u64,
    style: MapStyle,
    arrangement: Arrangement,
}

struct Assembled {
    level: Level,
    scene: Arc<Scene>,
    /// The garrison's terrain, turned so that the quarter lies as it is painted.
    upright: Arc<Scene>,
}

#[derive(Default)]
pub struct LiveGarrison {
    pub arrangement: Arrangement,
    job: Job<GarrisonKey, Assembled>,
    /// The quarters that may stand beside it, by the workspace's revision and the arrangement.
    pool: Memo<(u64, Arrangement), Vec<String>>,
    canvas: Canvas,
    seams: [Sprites; 2],
}

impl LiveGarrison {
    /// Where a cell of the prefab lies on the map that shows it in use.
    pub fn on_map(&self, prefab: &Prefab, pos: Pos) -> Pos {
        let side = 2 * prefab.size().width;
        if prefab.role == Role::Quarter {
            self.arrangement
                .rotation()
                .apply(pos, Size::new(side, side))
        } else {
            pos
        }
    }

    /// Assembles the garrison again if it is out of date.
    pub fn update(&mut self, cx: &PaneContext<'_>, id: &Id) {
        let seed = cx.seed;
        let style = cx.settings.style;
        let rotation = self.arrangement.rotation();
        let key = GarrisonKey {
            revision: cx.workspace.revision(),
            seed,
            style,
            arrangement: self.arrangement.clone(),
        };
        self.job.request(cx.jobs, key, || {
            let blueprint = arranged(&self.arrangement, cx.library(), id);
            move |_| assemble(&blueprint?, seed, style, rotation)
        });
    }

    /// The neighbours' edges, as ghosts beyond the right and bottom edges.
    pub fn draw_seams(&mut self, frame: &CanvasFrame, size: Size) {
        let Some(assembled) = self.job.value() else {
            return;
        };
        if self.job.error().is_some() || assembled.level.width() != 2 * size.width {
            return;
        }
        let strips = [
            Rect::at(
                Pos::new(size.width, 0),
                Size::new(SEAM_DEPTH, size.height + SEAM_DEPTH),
            ),
            Rect::at(Pos::new(0, size.height), Size::new(size.width, SEAM_DEPTH)),
        ];
        for (sprites, strip) in self.seams.iter_mut().zip(strips) {
            sprites.draw(
                &frame.painter,
                frame.camera,
                &assembled.upright,
                Pos::default(),
                strip,
                Color32::WHITE.gamma_multiply(0.42),
            );
        }
        frame.caption(
            frame.camera.cell(size.rect().max).right_bottom() + vec2(6.0, 6.0),
            Align2::LEFT_TOP,
            "hub",
            11.0,
            theme::POINTER,
        );
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id) {
        section(ui, "In a garrison");
        let side = (ui.available_width() - 130.0)
            .min(ui.available_height() - 4.0)
            .max(100.0);
        ui.horizontal_top(|ui| {
            ui.allocate_ui(vec2(side, side), |ui| self.show_map(ui, side));
            ui.vertical(|ui| self.arrangement_controls(ui, cx, id));
        });
    }

    /// The whole garrison with the open quarter framed, or why there is none.
    fn show_map(&mut self, ui: &mut Ui, side: f32) {
        let Some(assembled) = self.job.value() else {
            let error = self.job.error().map(ToString::to_string);
            ui.add_sized([side, side], Label::new(error.unwrap_or_default()).wrap());
            return;
        };
        let frame = self
            .canvas
            .show(ui, "Live garrison", &assembled.scene, false);
        let quarter = quarter_bounds(self.arrangement.position, assembled.level.width() / 2);
        frame.outline_rect(quarter, theme::HIGHLIGHT);
        frame.show_job_status(self.job.error(), None);
    }

    fn arrangement_controls(&mut self, ui: &mut Ui, cx: &PaneContext<'_>, id: &Id) {
        let key = (cx.workspace.revision(), self.arrangement.clone());
        let pool = self.pool.get(key, || {
            pool_names(&self.arrangement, cx.library(), id).unwrap_or_default()
        });
        let mut choices = vec![RANDOM];
        choices.extend(pool.iter().map(String::as_str));
        for (position, place) in POSITIONS.into_iter().enumerate() {
            let is_ours = position == self.arrangement.position;
            let response = ui
                .add(Button::selectable(is_ours, place).small())
                .accessible_name(format!("Stand {place}"))
                .on_hover_text("Put the open quarter here");
            if response.clicked() {
                self.arrangement.position = position;
            }
            let neighbour = &mut self.arrangement.neighbours[position];
            let mut name = if is_ours {
                id.name.clone()
            } else {
                neighbour.as_deref().unwrap_or(RANDOM).to_owned()
            };
            let label = format!("Neighbour at {place}");
            let changed = ui.add_enabled_ui(!is_ours, |ui| {
                let width = ui.available_width();
                asset_box(
                    ui,
                    &label,
                    &mut name,
                    (cx.library(), Kind::Prefab),
                    choices.iter().copied(),
                    width,
                )
            });
            if changed.inner {
                *neighbour = if name == RANDOM { None } else { Some(name) };
            }
        }
    }
}

/// The map that shows a prefab in use; for a quarter, arranged as the designer asked.
fn arranged(arrangement: &Arrangement, library: &Library, id: &Id) -> Result<Blueprint> {
    Ok(arrangement.apply(Blueprint::of(library, id)?, id))
}

/// The quarters that such a map draws from, if it is a garrison.
fn pool_names(arrangement: &Arrangement, library: &Library, id: &Id) -> Option<Vec<String>> {
    let blueprint = arranged(arrangement, library, id).ok()?;
    let pool = Pool::of(blueprint.preset.map.garrison()?, library);
    Some(pool.members.into_iter().map(|member| member.name).collect())
}

fn assemble(
    blueprint: &Blueprint,
    seed: u64,
    style: MapStyle,
    rotation: Transform,
) -> Result<Assembled> {
    let level = blueprint.generate_unchecked(seed)?;
    let scene = Scene::of_level(&level, &blueprint.library, style);
    let upright = Grid::from_fn(level.size(), |pos| {
        level.terrain[rotation.apply(pos, level.size())]
    });
    Ok(Assembled {
        upright: Arc::new(Scene::new(scene.art_set.clone(), Arc::new(upright))),
        scene: Arc::new(scene),
        level,
    })
}
