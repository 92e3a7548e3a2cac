//! Draws a world's diagram, and says which card was clicked.

use egui::{
    Align2, Color32, FontId, Pos2, Sense, Shape, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2,
};

use super::{Plan, WorldPane};
use crate::draw::{Arrow, Diagram};
use crate::grid::{Pos, Rect};
use crate::gui::context::PaneContext;
use crate::gui::theme;
use crate::world_map::PlaceId;

fn point(pos: Pos) -> Pos2 {
    pos2(pos.x as f32, pos.y as f32)
}

fn area(rect: Rect) -> egui::Rect {
    egui::Rect::from_min_max(point(rect.min), point(rect.max + Pos::new(1, 1)))
}

impl WorldPane {
    pub(super) fn show_diagram(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
    ) -> Option<PlaceId> {
        let Some(plan) = self.plan.value() else {
            ui.centered_and_justified(|ui| {
                ui.weak(if self.plan.error().is_some() {
                    "Add a place to begin."
                } else {
                    "Generating…"
                })
            });
            return None;
        };
        cx.out.figures = format!(
            "places: {} · drag to pan, Ctrl+wheel to zoom",
            plan.graph.places.len()
        );
        ui.painter().rect_filled(
            ui.available_rect_before_wrap(),
            0.0,
            theme::of(Diagram::BACKDROP),
        );
        let (mut window, mut clicked) =
            (self.window.unwrap_or(area(plan.diagram.size.rect())), None);
        let scene = egui::Scene::new()
            .zoom_range(0.05..=1.0)
            .show(ui, &mut window, |ui| {
                for arrow in &plan.diagram.arrows {
                    draw_arrow(
                        ui,
                        arrow,
                        plan.flaws.iter().any(|flaw| flaw.link == Some(arrow.link)),
                    );
                }
                for id in plan.graph.ids() {
                    let card = draw_card(ui, plan, id, self.selected == Some(id));
                    clicked = clicked.or(card.clicked().then_some(id));
                    self.showing_map |= card.double_clicked();
                    if card.hovered() {
                        cx.out.hover = format!(
                            "{}, made from {} · double-click to open its map",
                            plan.graph[id].name, plan.graph[id].preset_name
                        );
                    }
                }
                let foot = pos2(12.0, plan.diagram.size.height as f32 - 6.0);
                ui.painter().text(
                    foot,
                    Align2::LEFT_BOTTOM,
                    Diagram::LEGEND,
                    FontId::proportional(14.0),
                    Color32::GRAY,
                );
            });
        self.window = if scene.response.changed() {
            Some(window)
        } else {
            self.window
        };
        clicked
    }
}

fn draw_arrow(ui: &Ui, arrow: &Arrow, is_at_fault: bool) {
    let stroke = if is_at_fault {
        Stroke::new(4.0, theme::FAULT)
    } else {
        Stroke::new(2.0, theme::of(arrow.colour))
    };
    let (painter, points): (_, Vec<Pos2>) = (
        ui.painter(),
        arrow.points.iter().copied().map(point).collect(),
    );
    match arrow.dash {
        Some(dash) => painter.extend(Shape::dashed_line(
            &points,
            stroke,
            dash as f32,
            dash as f32,
        )),
        None => _ = painter.line(points.clone(), stroke),
    }
    for (&tip, way) in points
        .last()
        .map(|tip| (tip, -9.0))
        .into_iter()
        .chain(arrow.two_way.then(|| (&points[0], 9.0)))
    {
        painter.add(Shape::convex_polygon(
            vec![tip, tip + vec2(way, -5.0), tip + vec2(way, 5.0)],
            stroke.color,
            Stroke::NONE,
        ));
    }
    if let Some(at) = arrow.lock.map(point) {
        painter.circle_filled(at, 9.0, theme::of(Diagram::BACKDROP));
        painter.text(
            at,
            Align2::CENTER_CENTER,
            "🔒",
            FontId::proportional(15.0),
            theme::HIGHLIGHT,
        );
    }
}

fn draw_card(ui: &Ui, plan: &Plan, id: PlaceId, is_selected: bool) -> egui::Response {
    let (card, painter) = (plan.diagram.cards[id.0], ui.painter());
    let response = ui.interact(area(card), ui.scope_id().with(id.0), Sense::click());
    response.widget_info(|| {
        WidgetInfo::labeled(
            egui::Role::Button,
            true,
            format!("Place {}", plan.graph[id].name),
        )
    });
    painter.rect_filled(area(card), 5.0, theme::of(Diagram::PLATE));
    if let (Ok(world_map), Some(texture)) = (&plan.world_map, plan.thumbnails.get(id.0)) {
        let whole = egui::Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        painter.image(
            texture.id(),
            area(Diagram::thumbnail(card, world_map.map(id).size())),
            whole,
            Color32::WHITE,
        );
    }
    for (corner, text, colour) in plan.diagram.captions(&plan.graph, id) {
        painter.with_clip_rect(area(card)).text(
            point(corner) - vec2(0.0, 3.0),
            Align2::LEFT_TOP,
            text,
            FontId::proportional(13.5),
            theme::of(colour),
        );
    }
    let is_at_fault = plan.flaws.iter().any(|flaw| flaw.place == id);
    for (shown, gap, colour) in [
        (is_selected, 0.0, theme::SELECTION),
        (is_at_fault, 3.0, theme::FAULT),
    ] {
        shown.then(|| {
            painter.rect_stroke(
                area(card).expand(gap),
                5.0,
                (2.5, colour),
                StrokeKind::Outside,
            )
        });
    }
    response
}
