//! Draws a dungeon's graph, and says what the pointer does to it.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Align2, Color32, FontId, Pos2, Rect, Response, Sense, Ui, Vec2, pos2, vec2};

use super::DungeonEditor;
use super::edits::{Edit, Part, ends};
use crate::content::{Dungeon, DungeonLink, DungeonRoom};
use crate::error::GraphParts;
use crate::grid::Pos;
use crate::gui::context::PaneContext;
use crate::gui::graph_canvas::{Arrow, Emphasis, card, handle};
use crate::gui::theme;

const CARD: Vec2 = vec2(88.0, 44.0);
/// How far apart two links between the same rooms bend.
const BEND: f32 = 24.0;

pub struct Diagram<'a> {
    pub graph: &'a Dungeon,
    /// The names of the map's rooms, if the map is this graph's.
    pub placed: Option<BTreeSet<&'a str>>,
    pub faults: &'a GraphParts,
}

fn area_of(room: &DungeonRoom) -> Rect {
    let at = room.at.unwrap_or_default();
    Rect::from_center_size(pos2(at.x as f32, at.y as f32), CARD)
}

fn place_at(point: Pos2) -> Pos {
    Pos::new(point.x.round() as i32, point.y.round() as i32)
}

/// Where a line from a card's middle to a point leaves the card.
fn rim(card: Rect, towards: Pos2) -> Pos2 {
    let way = towards - card.center();
    card.center() + way / (way.abs() / (CARD / 2.0)).max_elem().max(1.0)
}

impl DungeonEditor {
    pub(super) fn show_diagram(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        diagram: &Diagram<'_>,
    ) -> Option<Edit> {
        let graph = diagram.graph;
        let cards = graph.rooms.iter().map(area_of).reduce(Rect::union);
        let whole = cards.unwrap_or(Rect::ZERO).expand(24.0);
        let (mut edit, mut canvas) = (None, std::mem::take(&mut self.canvas));
        // A view that followed a room as it was dragged would slide away under the pointer.
        let is_held = ui.ctx().dragged_id().is_some() && ui.ui_contains_pointer();
        let background = canvas.show(ui, whole, is_held, |ui| {
            self.draw_links(ui, diagram);
            for index in 0..graph.rooms.len() {
                let response = self.draw_room(ui, diagram, index);
                if response.hovered() && graph.grown.is_none() {
                    "Drag to move it, or drag its dot to link it. Double-click the background for a new room.".clone_into(&mut cx.out.hover);
                }
                edit = self.handle_room(ui, graph, index, &response).or(edit);
            }
        });
        self.canvas = canvas;
        if background.clicked() {
            (self.selected, self.linking) = (None, false);
        }
        let double_clicked = background
            .interact_pointer_pos()
            .filter(|_| background.double_clicked());
        let new_room = double_clicked.map(|at| Edit::AddRoom {
            from: None,
            at: Some(place_at(at)),
        });
        edit.or(new_room).filter(|_| graph.grown.is_none())
    }

    fn draw_links(&mut self, ui: &Ui, Diagram { graph, faults, .. }: &Diagram<'_>) {
        let (ends, mut drawn) = (ends(graph), BTreeMap::new());
        for (index, link) in graph.links.iter().enumerate() {
            let Some((from, to)) = ends[index] else {
                continue;
            };
            let twins: usize = *drawn
                .entry((from.min(to), from.max(to)))
                .and_modify(|earlier| *earlier += 1)
                .or_default();
            let (from, to) = (area_of(&graph.rooms[from]), area_of(&graph.rooms[to]));
            let middle = from.center().lerp(to.center(), 0.5)
                + (to.center() - from.center()).normalized().rot90() * BEND * twins as f32;
            let arrow = Arrow {
                points: vec![rim(from, middle), middle, rim(to, middle)],
                colour: if link.is_barred() {
                    theme::HIGHLIGHT
                } else {
                    Color32::GRAY
                },
                dash: link.secret.then_some(4.0),
                heads: [false, link.one_way],
                badge: badge(link).map(|text| (middle, text)),
            };
            let at_fault = faults
                .edges
                .iter()
                .any(|(from, to)| (from, to) == (&link.from, &link.to));
            arrow.draw(
                ui,
                Emphasis {
                    selected: self.selected == Some(Part::Link(index)),
                    at_fault,
                },
            );
            let label = format!(
                "Link {} to {}{}",
                link.from,
                link.to,
                " again".repeat(twins)
            );
            let grip = Rect::from_points(&[0, 2].map(|end| middle.lerp(arrow.points[end], 0.6)))
                .expand(8.0);
            if handle(ui, grip, &label, Sense::click()).clicked() {
                self.selected = Some(Part::Link(index));
            }
        }
    }

    fn draw_room(&self, ui: &Ui, diagram: &Diagram<'_>, index: usize) -> Response {
        let room = &diagram.graph.rooms[index];
        let emphasis = Emphasis {
            selected: self.selected == Some(Part::Room(index)),
            at_fault: diagram.faults.nodes.contains(&room.name),
        };
        let area = area_of(room);
        let response = card(
            ui,
            area,
            &format!("Room {}", room.name),
            Sense::click_and_drag(),
            emphasis,
        );
        let is_left_out = room.chance < 1.0
            && diagram
                .placed
                .as_ref()
                .is_some_and(|placed| !placed.contains(room.name.as_str()));
        let (painter, traits) = (ui.painter().with_clip_rect(area), traits(room));
        let (rise, colour) = (
            if traits.is_empty() { 0.0 } else { 9.0 },
            if is_left_out {
                Color32::GRAY
            } else {
                theme::POINTER
            },
        );
        painter.text(
            area.center() - vec2(0.0, rise),
            Align2::CENTER_CENTER,
            &room.name,
            FontId::proportional(18.0),
            colour,
        );
        painter.text(
            area.center() + vec2(0.0, 11.0),
            Align2::CENTER_CENTER,
            traits,
            FontId::proportional(14.0),
            theme::HIGHLIGHT,
        );
        response
    }

    fn handle_room(
        &mut self,
        ui: &Ui,
        graph: &Dungeon,
        index: usize,
        card: &Response,
    ) -> Option<Edit> {
        if card.clicked() {
            let from = self
                .selected
                .and_then(Part::room)
                .filter(|&from| self.linking && from != index);
            self.selected = Some(Part::Room(index));
            return from.map(|from| Edit::Link(from, index));
        }
        if graph.grown.is_some() {
            return None;
        }
        let area = area_of(&graph.rooms[index]);
        let dot = handle(
            ui,
            Rect::from_center_size(area.right_bottom(), Vec2::splat(22.0)),
            &format!("New link from {}", graph.rooms[index].name),
            Sense::drag(),
        );
        let (radius, colour) = if dot.hovered() || dot.dragged() {
            (8.0, theme::SELECTION)
        } else {
            (5.0, Color32::GRAY)
        };
        ui.painter()
            .circle_filled(area.right_bottom(), radius, colour);
        let Some(pointer) = dot.interact_pointer_pos() else {
            return (card.drag_delta() != Vec2::ZERO)
                .then(|| Edit::Move(index, place_at(area.center() + card.drag_delta())));
        };
        ui.painter()
            .line_segment([area.right_bottom(), pointer], (2.0, theme::SELECTION));
        match graph
            .rooms
            .iter()
            .position(|room| area_of(room).expand(11.0).contains(pointer))
        {
            _ if !dot.drag_stopped() => None,
            Some(to) => (to != index).then_some(Edit::Link(index, to)),
            None => Some(Edit::AddRoom {
                from: Some(index),
                at: Some(place_at(pointer)),
            }),
        }
    }
}

fn badge(link: &DungeonLink) -> Option<String> {
    let lines = [("🔒", &link.lock), ("⚙", &link.lever)]
        .into_iter()
        .filter(|(_, name)| !name.is_empty());
    let lines: Vec<String> = lines.map(|(sign, name)| format!("{sign}{name}")).collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}

/// What sets a room apart, in a few words.
fn traits(room: &DungeonRoom) -> String {
    let traits = [
        room.start.then(|| "start".to_owned()),
        room.exit.then(|| "exit".to_owned()),
        (!room.key.is_empty()).then(|| format!("🔑{}", room.key)),
        (!room.lever.is_empty()).then(|| format!("⚙{}", room.lever)),
        (room.chance < 1.0).then(|| format!("{:.0}%", room.chance * 100.0)),
    ];
    Vec::from_iter(traits.into_iter().flatten()).join(" ")
}
