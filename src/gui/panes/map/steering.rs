//! The painter's tools on a generated map. On a region they paint its kept cells, and on any other map they select.

use std::sync::Arc;

use egui::{Button, Ui};

use super::MapPane;
use crate::content::{Id, Layer, Prefab, Region, Role};
use crate::edit::{Painter, Tool, steering};
use crate::grid::{BitGrid, Pos};
use crate::gui::canvas::CanvasFrame;
use crate::gui::command::Command;
use crate::gui::context::PaneContext;
use crate::gui::jobs::{ByAddress, Memo};
use crate::gui::panes::paint::{PaintPane, toolbar};
use crate::gui::theme;
use crate::level::Level;
use crate::limits::PREFAB_SIDE;

const SELECTING: [Tool; 2] = [Tool::Select, Tool::Wand];

#[derive(Default)]
pub struct Steering {
    /// It is never shown itself, but lends its pointer and its inspector.
    paint: Box<PaintPane>,
    /// By the workspace's revision.
    layer: Memo<u64, Arc<Prefab>>,
    ground: Memo<ByAddress<Level>, Layer>,
    /// The kept cells, and those of them that are on their outline.
    outline: Memo<u64, (BitGrid, Vec<Pos>)>,
}

impl MapPane {
    pub fn can_steer(&self) -> bool {
        let fits = |level: &Level| level.width().max(level.height()) <= PREFAB_SIDE;
        self.shown().is_some_and(|(level, _)| fits(level)) && self.siege_case().is_none()
    }

    /// What the painter works on, while it is steering.
    pub fn painted_layer(&self, region: Option<&Region>, revision: u64) -> Option<Arc<Prefab>> {
        let (level, _) = self.shown().filter(|_| self.is_steering)?;
        let known = self.steering.layer.known(&revision).cloned();
        known.or_else(|| Some(Arc::new(layer_over(level, region))))
    }

    pub(super) fn inspect_kept(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        (id, region): (&Id, &Region),
        painter: &mut Painter,
    ) {
        let layer = self.steering.kept_layer(cx, region);
        self.steering.paint.inspect(ui, cx, (id, &layer), painter);
    }
}

fn layer_over(level: &Level, region: Option<&Region>) -> Prefab {
    match region {
        Some(region) => steering::kept_layer(region),
        None => Prefab::with_terrain(Role::Stamp, Layer::filled(level.size(), Layer::BLANK)),
    }
}

impl Steering {
    /// The region's own kept cells, as of this revision.
    pub fn kept_layer(&mut self, cx: &PaneContext<'_>, region: &Region) -> Arc<Prefab> {
        let make = || Arc::new(steering::kept_layer(region));
        self.layer.get(cx.workspace.revision(), make).clone()
    }

    pub fn work_on(
        &mut self,
        ui: &Ui,
        cx: &mut PaneContext<'_>,
        (id, region): (&Id, Option<&Region>),
        level: &Arc<Level>,
        painter: &mut Painter,
        frame: &CanvasFrame,
    ) {
        let ground = self.ground.get(ByAddress(level.clone()), || {
            Layer::from(level.rows().collect::<Vec<_>>())
        });
        painter.ground = Some(ground.clone());
        let layer = match region {
            Some(region) => self.kept_layer(cx, region),
            None => Arc::new(layer_over(level, None)),
        };
        if region.is_none() && !SELECTING.contains(&painter.tool) {
            painter.choose_tool(Tool::Select);
        }
        self.paint.work_on(ui, cx, (id, &layer), painter, frame);
    }

    pub fn outline_kept(&mut self, cx: &mut PaneContext<'_>, frame: &CanvasFrame, region: &Region) {
        if region.kept.is_empty() {
            return;
        }
        let (kept, edge) = self.outline.get(cx.workspace.revision(), || {
            let kept = steering::kept_cells(region, cx.library());
            let outside = !&(&kept & &BitGrid::inner(kept.size()));
            let edge = (&kept & &outside.grown()).iter().collect();
            (kept, edge)
        });
        let visible = frame.visible().clipped(kept.size().rect());
        for y in visible.min.y..=visible.max.y {
            for run in kept.runs(y) {
                let cells =
                    crate::grid::Rect::spanning(Pos::new(run.start, y), Pos::new(run.end - 1, y));
                frame.painter.rect_filled(
                    frame.camera.rect(cells),
                    0.0,
                    theme::KEPT.gamma_multiply(0.06),
                );
            }
        }
        frame.outline(edge.iter().copied(), |cell| kept.get(cell), theme::KEPT);
        if frame.hover.is_some_and(|cell| kept.get(cell)) {
            cx.out.hover += "  ·  kept";
        }
    }
}

pub fn toolbar(ui: &mut Ui, cx: &mut PaneContext<'_>, painter: &mut Painter, is_region: bool) {
    ui.horizontal_wrapped(|ui| {
        toolbar::tools(
            ui,
            cx,
            painter,
            if is_region { &Tool::ALL } else { &SELECTING },
        )
    });
    ui.horizontal(|ui| {
        if is_region {
            cx.tool_button(ui, Command::KeepCells, Button::new("Keep"));
            cx.tool_button(ui, Command::ReleaseCells, Button::new("Release"));
            cx.tool_button(ui, Command::Reroll, Button::new("Reroll"));
        }
        cx.tool_button(ui, Command::MoreLikeThis, Button::new("More like this"));
        ui.separator();
        toolbar::tool_options(ui, painter);
    });
}
