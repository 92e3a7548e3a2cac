//! Draws a world's diagram, and says which card was clicked.

use egui::{
    Align2, Color32, FontId, Pos2, Response, Role, Scene, Sense, Shape, Stroke, StrokeKind, Ui,
    WidgetInfo, pos2, vec2,
};

use super::WorldPane;
use super::preview::WorldPreview;
use crate::draw::{Arrow, Diagram};
use crate::grid::{Pos, Rect};
use crate::gui::context::PaneContext;
use crate::gui::theme;
use crate::world_map::{Flaw, PlaceId};

fn to_point(pos: Pos) -> Pos2 {
    pos2(pos.x as f32, pos.y as f32)
}

fn to_area(rect: Rect) -> egui::Rect {
    egui::Rect::from_min_max(to_point(rect.min), to_point(rect.max + Pos::new(1, 1)))
}

impl WorldPane {
    /// Gives the place that was clicked.
    pub(super) fn show_diagram(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
    ) -> Option<PlaceId> {
        let Some(preview) = self.preview.value() else {
            let text = match self.preview.error() {
                Some(_) => "Add a place to begin.",
                None => "Generating…",
            };
            ui.centered_and_justified(|ui| ui.weak(text));
            return None;
        };
        cx.out.figures = format!(
            "places: {} · drag to pan, Ctrl+wheel to zoom",
            preview.graph.places.len()
        );
        let backdrop = ui.available_rect_before_wrap();
        ui.painter()
            .rect_filled(backdrop, 0.0, theme::of(Diagram::BACKDROP));
        let whole_diagram = to_area(preview.diagram.size.rect());
        let mut viewport = self.viewport.unwrap_or(whole_diagram);
        let mut clicked = None;
        let scene = Scene::new()
            .zoom_range(0.05..=1.0)
            .show(ui, &mut viewport, |ui| {
                for arrow in &preview.diagram.arrows {
                    draw_arrow(ui, arrow, &preview.flaws);
                }
                for id in preview.graph.ids() {
                    let card = draw_card(ui, preview, id, self.selected);
                    if self.party_place == Some(id) {
                        mark_party(ui, card.rect.right_top());
                    }
                    if card.clicked() {
                        clicked.get_or_insert(id);
                    }
                    if card.double_clicked() {
                        self.showing_map = true;
                    }
                    if card.hovered() {
                        let place = &preview.graph[id];
                        cx.out.hover = format!(
                            "{}, made from {} · double-click to open its map",
                            place.name, place.preset_name
                        );
                    }
                }
                draw_legend(ui, &preview.diagram);
            });
        if scene.response.changed() {
            self.viewport = Some(viewport);
        }
        clicked
    }
}

fn mark_party(ui: &Ui, at: Pos2) {
    ui.painter()
        .circle(at, 30.0, theme::PLATE, (6.0, theme::HIGHLIGHT));
    ui.painter().text(
        at,
        Align2::CENTER_CENTER,
        "@",
        FontId::proportional(40.0),
        theme::POINTER,
    );
}

fn draw_legend(ui: &Ui, diagram: &Diagram) {
    ui.painter().text(
        pos2(12.0, diagram.size.height as f32 - 6.0),
        Align2::LEFT_BOTTOM,
        Diagram::LEGEND,
        FontId::proportional(14.0),
        Color32::GRAY,
    );
}

fn draw_arrow(ui: &Ui, arrow: &Arrow, flaws: &[Flaw]) {
    let painter = ui.painter();
    let is_at_fault = flaws.iter().any(|flaw| flaw.link == Some(arrow.link));
    let stroke = if is_at_fault {
        Stroke::new(4.0, theme::FAULT)
    } else {
        Stroke::new(2.0, theme::of(arrow.colour))
    };
    let points: Vec<Pos2> = arrow.points.iter().copied().map(to_point).collect();
    if let Some(dash) = arrow.dash {
        let length = dash as f32;
        painter.extend(Shape::dashed_line(&points, stroke, length, length));
    } else {
        painter.line(points.clone(), stroke);
    }
    if let Some(&tip) = points.last() {
        painter.add(arrowhead(tip, -9.0, stroke.color));
    }
    if arrow.two_way {
        painter.add(arrowhead(points[0], 9.0, stroke.color));
    }
    if let Some(at) = arrow.lock.map(to_point) {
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

/// A triangle whose base lies `base_offset` to the right of its tip.
fn arrowhead(tip: Pos2, base_offset: f32, colour: Color32) -> Shape {
    let corners = vec![
        tip,
        tip + vec2(base_offset, -5.0),
        tip + vec2(base_offset, 5.0),
    ];
    Shape::convex_polygon(corners, colour, Stroke::NONE)
}

fn draw_card(ui: &Ui, preview: &WorldPreview, id: PlaceId, selected: Option<PlaceId>) -> Response {
    let painter = ui.painter();
    let card = preview.diagram.cards[id.0];
    let area = to_area(card);
    let response = ui.interact(area, ui.scope_id().with(id.0), Sense::click());
    response.widget_info(|| {
        let label = format!("Place {}", preview.graph[id].name);
        WidgetInfo::labeled(Role::Button, true, label)
    });
    painter.rect_filled(area, 5.0, theme::of(Diagram::PLATE));
    if let Ok(world_map) = &preview.world_map
        && let Some(texture) = preview.thumbnails.get(id.0)
    {
        let thumbnail = to_area(Diagram::thumbnail(card, world_map.map(id).size()));
        let uv = egui::Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        painter.image(texture.id(), thumbnail, uv, Color32::WHITE);
    }
    for (corner, text, colour) in preview.diagram.captions(&preview.graph, id) {
        painter.with_clip_rect(area).text(
            to_point(corner) - vec2(0.0, 3.0),
            Align2::LEFT_TOP,
            text,
            FontId::proportional(13.5),
            theme::of(colour),
        );
    }
    let outline = |gap: f32, colour: Color32| {
        painter.rect_stroke(area.expand(gap), 5.0, (2.5, colour), StrokeKind::Outside);
    };
    if selected == Some(id) {
        outline(0.0, theme::SELECTION);
    }
    if preview.flaws.iter().any(|flaw| flaw.place == id) {
        outline(3.0, theme::FAULT);
    }
    response
}
