//! A diagram of cards and arrows that pans and zooms. Worlds and dungeons are both drawn on it.

use egui::{
    Align2, Color32, FontId, Pos2, Rect, Response, Role, Scene, Sense, Shape, Stroke, StrokeKind,
    Ui, WidgetInfo,
};

use super::theme;
use crate::draw::Diagram;

#[derive(Default)]
pub struct GraphCanvas {
    /// The part of the diagram that is on show. With none, all of it.
    viewport: Option<Rect>,
}

/// How a card or an arrow stands out.
#[derive(Clone, Copy, Default)]
pub struct Emphasis {
    pub selected: bool,
    pub at_fault: bool,
}

pub struct Arrow {
    /// At least two.
    pub points: Vec<Pos2>,
    pub colour: Color32,
    /// So many pixels on, and as many off.
    pub dash: Option<f32>,
    /// Whether it has a head at its first point, and at its last.
    pub heads: [bool; 2],
    /// A few words on a plate.
    pub badge: Option<(Pos2, String)>,
}

impl GraphCanvas {
    pub fn fit(&mut self) {
        self.viewport = None;
    }

    /// Fills the rest of `ui`. `whole` holds all that `contents` draws. The response is the background's.
    /// The view follows `whole` until it is moved or `held`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        whole: Rect,
        held: bool,
        contents: impl FnOnce(&mut Ui),
    ) -> Response {
        ui.painter().rect_filled(
            ui.available_rect_before_wrap(),
            0.0,
            theme::of(Diagram::BACKDROP),
        );
        let mut viewport = self.viewport.unwrap_or(whole);
        let scene = Scene::new()
            .zoom_range(0.05..=1.0)
            .show(ui, &mut viewport, contents);
        if scene.response.changed() || held {
            self.viewport = Some(viewport);
        }
        scene.response
    }
}

/// Draws an empty card. `label` tells it from the others, and is what a screen reader calls it.
pub fn card(ui: &Ui, area: Rect, label: &str, sense: Sense, emphasis: Emphasis) -> Response {
    let painter = ui.painter();
    painter.rect_filled(area, 5.0, theme::of(Diagram::PLATE));
    for (is_on, gap, colour) in [
        (emphasis.selected, 0.0, theme::SELECTION),
        (emphasis.at_fault, 3.0, theme::FAULT),
    ] {
        if is_on {
            painter.rect_stroke(area.expand(gap), 5.0, (2.5, colour), StrokeKind::Outside);
        }
    }
    handle(ui, area, label, sense)
}

/// Makes an area of the diagram something to click or drag.
pub fn handle(ui: &Ui, area: Rect, label: &str, sense: Sense) -> Response {
    let response = ui.interact(area, ui.scope_id().with(label), sense);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label));
    response
}

impl Arrow {
    pub fn draw(&self, ui: &Ui, emphasis: Emphasis) {
        let (painter, points) = (ui.painter(), &self.points);
        if emphasis.selected {
            painter.line(
                points.clone(),
                Stroke::new(8.0, theme::SELECTION.gamma_multiply(0.6)),
            );
        }
        let stroke = if emphasis.at_fault {
            Stroke::new(4.0, theme::FAULT)
        } else {
            Stroke::new(2.0, self.colour)
        };
        match self.dash {
            Some(length) => painter.extend(Shape::dashed_line(points, stroke, length, length)),
            None => _ = painter.line(points.clone(), stroke),
        }
        let last = points.len() - 1;
        for (has_head, (tip, before)) in self.heads.into_iter().zip([(0, 1), (last, last - 1)]) {
            let (tip, back) = (points[tip], (points[before] - points[tip]).normalized());
            let corners = vec![
                tip,
                tip + back * 10.0 + back.rot90() * 6.0,
                tip + back * 10.0 - back.rot90() * 6.0,
            ];
            if has_head {
                painter.add(Shape::convex_polygon(corners, stroke.color, Stroke::NONE));
            }
        }
        if let Some((at, text)) = &self.badge {
            let galley =
                painter.layout_no_wrap(text.clone(), FontId::proportional(15.0), theme::HIGHLIGHT);
            let area = Align2::CENTER_CENTER.anchor_size(*at, galley.size());
            painter.rect_filled(area.expand(1.0), 6.0, theme::of(Diagram::BACKDROP));
            painter.galley(area.min, galley, theme::HIGHLIGHT);
        }
    }
}
