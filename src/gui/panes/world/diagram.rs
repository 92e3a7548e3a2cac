//! Draws a world's diagram, and says which card was clicked.

use egui::{Align2, Color32, FontId, Pos2, Response, Sense, Ui, pos2, vec2};

use super::WorldPane;
use super::preview::WorldPreview;
use crate::draw::{Arrow, Diagram};
use crate::grid::{Pos, Rect};
use crate::gui::canvas::WHOLE_TEXTURE;
use crate::gui::context::PaneContext;
use crate::gui::graph_canvas::{self, Emphasis};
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
        let whole = to_area(preview.diagram.size.rect());
        let mut clicked = None;
        self.graph_canvas.show(ui, whole, false, |ui| {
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
    let at_fault = flaws.iter().any(|flaw| flaw.link == Some(arrow.link));
    let drawn = graph_canvas::Arrow {
        points: arrow.points.iter().copied().map(to_point).collect(),
        colour: theme::of(arrow.colour),
        dash: arrow.dash.map(|dash| dash as f32),
        heads: [arrow.two_way, true],
        badge: arrow.lock.map(|at| (to_point(at), "🔒".to_owned())),
    };
    drawn.draw(
        ui,
        Emphasis {
            selected: false,
            at_fault,
        },
    );
}

fn draw_card(ui: &Ui, preview: &WorldPreview, id: PlaceId, selected: Option<PlaceId>) -> Response {
    let painter = ui.painter();
    let card = preview.diagram.cards[id.0];
    let area = to_area(card);
    let emphasis = Emphasis {
        selected: selected == Some(id),
        at_fault: preview.flaws.iter().any(|flaw| flaw.place == id),
    };
    let label = format!("Place {}", preview.graph[id].name);
    let response = graph_canvas::card(ui, area, &label, Sense::click(), emphasis);
    if let Ok(world_map) = &preview.world_map
        && let Some(texture) = preview.thumbnails.get(id.0)
    {
        let thumbnail = to_area(Diagram::thumbnail(card, world_map.map(id).size()));
        painter.image(texture.id(), thumbnail, WHOLE_TEXTURE, Color32::WHITE);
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
    response
}
