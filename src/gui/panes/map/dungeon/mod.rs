//! A dungeon's graph beside its map, with one selection between them.

mod diagram;
mod edits;
mod inspector;

use std::sync::Arc;

use egui::{Align2, Button, Frame, Panel, Ui};

use self::diagram::Diagram;
use self::edits::{Edit, Part};
use crate::content::{Dungeon, Id, Kind, Layout, Preset};
use crate::error::{Error, ErrorKind, GraphParts};
use crate::gui::canvas::CanvasFrame;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::graph_canvas::GraphCanvas;
use crate::gui::jobs::Memo;
use crate::gui::theme;
use crate::level::Level;

/// A pane of fewer pixels across shows only the graph.
const NARROW: f32 = 450.0;

#[derive(Default)]
pub struct DungeonEditor {
    pub canvas: GraphCanvas,
    /// The graph as it is drawn, or as the seed grows it, with a place for every room. By revision and seed.
    graph: Memo<(u64, u64), Arc<Dungeon>>,
    selected: Option<Part>,
    /// The next room that is clicked is linked from the selected one.
    linking: bool,
}

impl DungeonEditor {
    fn graph(&mut self, cx: &PaneContext<'_>, dungeon: &Dungeon) -> Arc<Dungeon> {
        let key = (cx.workspace.revision(), cx.seed);
        self.graph
            .get(key, || Arc::new(edits::laid_out(dungeon, cx.seed)))
            .clone()
    }

    /// Takes the left of the pane. `made` is the map on show, and why there is no newer one.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        (id, preset): (&Id, &Preset),
        made: (Option<&Level>, Option<&Error>),
    ) {
        let Some(dungeon) = preset.map.dungeon() else {
            return;
        };
        let (graph, (level, error)) = (self.graph(cx, dungeon), made);
        self.selected = self.selected.filter(|part| part.is_in(&graph));
        let faults = match error.map(Error::kind) {
            Some(ErrorKind::InGraph(parts)) => parts,
            _ => &GraphParts::default(),
        };
        let area = ui.available_rect_before_wrap();
        let is_pointed_at = ui
            .input(|input| input.pointer.latest_pos())
            .is_some_and(|at| area.contains(at));
        // Beside a run there is space for only one, and the run shows the map.
        let is_narrow = area.width() < NARROW;
        let panel = Panel::left(if is_narrow {
            "narrow mission"
        } else {
            "mission"
        })
        .default_size(area.width() * if is_narrow { 1.0 } else { 0.48 })
        .resizable(true);
        let edit = panel.frame(Frame::NONE).show(ui, |ui| {
            let of_buttons = ui
                .horizontal_wrapped(|ui| self.buttons(ui, &graph, is_pointed_at))
                .inner;
            let diagram = Diagram {
                graph: &graph,
                placed: level.filter(|_| error.is_none()).map(|level| {
                    level
                        .rooms()
                        .iter()
                        .map(|room| room.name.as_str())
                        .collect()
                }),
                faults,
            };
            self.show_diagram(ui, cx, &diagram).or(of_buttons)
        });
        let Some(edit) = edit.inner else { return };
        let mut dungeon = Dungeon::clone(&graph);
        self.selected = edit.apply(&mut dungeon);
        self.linking = false;
        let preset = Preset {
            map: Layout::Dungeon(dungeon),
            ..preset.clone()
        };
        if matches!(edit, Edit::Move(..)) {
            cx.edit(id, edit.label(), preset);
        } else {
            cx.commit(id, edit.label(), preset);
        }
    }

    fn buttons(&mut self, ui: &mut Ui, graph: &Dungeon, is_pointed_at: bool) -> Option<Edit> {
        if graph.grown.is_some() {
            let freeze =
                ui.add_enabled(!graph.rooms.is_empty(), Button::new("Freeze this mission"));
            return freeze
                .on_hover_text("Makes this seed's graph the dungeon's own, to edit by hand")
                .clicked()
                .then_some(Edit::Freeze);
        }
        let room = self.selected.and_then(Part::room);
        let add = ui
            .button("+ Room")
            .on_hover_text("It is linked from the selected room");
        let link = ui
            .add_enabled(
                room.is_some(),
                Button::new("Link to…").selected(self.linking),
            )
            .on_hover_text(
                "Then click the room that it leads to. Dragging from a room's dot does the same.",
            )
            .on_disabled_hover_text("Select a room first");
        self.linking ^= link.clicked();
        let remove = ui
            .add_enabled(self.selected.is_some(), Button::new("Remove"))
            .accessible_name("Remove the selection");
        let has_keys = is_pointed_at
            && ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none());
        let is_deleted = has_keys && ui.input(|input| input.key_pressed(egui::Key::Delete));
        if add.clicked() {
            self.canvas.fit();
            return Some(Edit::AddRoom {
                from: room,
                at: None,
            });
        }
        self.selected
            .filter(|_| remove.clicked() || is_deleted)
            .map(Edit::Remove)
    }

    /// Marks the selection on the map, where a click selects too and a double click opens a room's prefab.
    pub fn follow_on_map(
        &mut self,
        cx: &mut PaneContext<'_>,
        frame: &CanvasFrame,
        level: &Level,
        dungeon: &Dungeon,
    ) {
        let graph = self.graph(cx, dungeon);
        let room_of = |name: &str| {
            graph
                .rooms
                .iter()
                .position(|room| room.name == name)
                .map(Part::Room)
        };
        let selected = self
            .selected
            .and_then(Part::room)
            .and_then(|room| graph.rooms.get(room));
        let pinned: Vec<&String> = graph
            .rooms
            .iter()
            .filter(|room| room.pin.is_some())
            .map(|room| &room.name)
            .collect();
        let mut pointed = None;
        for room in level.rooms() {
            if pinned.contains(&&room.name) {
                frame.outline_rect(room.bounds, theme::KEPT);
                frame.caption(
                    frame.camera.rect(room.bounds).left_top(),
                    Align2::LEFT_TOP,
                    "📌",
                    11.0,
                    theme::KEPT,
                );
            }
            if selected.is_some_and(|selected| selected.name == room.name) {
                frame.outline_rect(room.bounds, theme::SELECTION);
            }
            if frame.hover.is_some_and(|at| room.bounds.contains(at)) {
                pointed = room_of(&room.name);
                cx.out.hover +=
                    &format!("  ·  {}: double-click to paint {}", room.name, room.prefab);
                if frame.response.double_clicked() {
                    cx.queue(Intent::Open(Id::new(Kind::Prefab, &room.prefab), None));
                }
            }
        }
        // The map has the graph's links in their order, without those of rooms that chance left out.
        let mut links = graph.links.iter().enumerate();
        for passage in level.passages() {
            let link = links
                .find(|(_, link)| (&link.from, &link.to) == (&passage.from, &passage.to))
                .map(|(index, _)| Part::Link(index));
            if link.is_some() && link == self.selected {
                let mut cells = passage.cells.clone();
                cells.sort();
                frame.outline_sorted(&cells, theme::SELECTION);
            }
            if frame.hover.is_some_and(|at| passage.cells.contains(&at)) {
                pointed = link;
            }
        }
        if frame.clicked().is_some() {
            self.selected = pointed;
        }
    }
}
