//! The form of the selected room or link.

use egui::{Button, Ui};

use super::DungeonEditor;
use super::edits::{Part, ends};
use crate::content::{Dungeon, Id, Kind, Prefab, Role};
use crate::edit::steering::pin_of;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::forms::Form;
use crate::gui::panes::section;
use crate::level::Level;

impl DungeonEditor {
    /// Gives the undo label of what was changed, if anything was.
    pub fn form(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        dungeon: &mut Dungeon,
        level: Option<&Level>,
    ) -> Option<&'static str> {
        let mut graph = Dungeon::clone(&self.graph(cx, dungeon));
        let changed = ui.push_id(format!("{:?}", self.selected), |ui| {
            match self.selected.filter(|part| part.is_in(&graph)) {
                Some(Part::Room(index)) => room_form(ui, cx, &mut graph, index, level),
                Some(Part::Link(index)) => link_form(ui, cx, &mut graph, index),
                None => loose_links_button(ui, &mut graph),
            }
        });
        changed.inner.inspect(|_| *dungeon = graph)
    }
}

fn room_form(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    graph: &mut Dungeon,
    index: usize,
    level: Option<&Level>,
) -> Option<&'static str> {
    let mut room = graph.rooms[index].clone();
    section(ui, "Selected room");
    let mut changed = ui
        .add_enabled_ui(graph.grown.is_none(), |ui| {
            Form::show(ui, cx, &mut room, |field| field.key != "pin")
        })
        .inner;
    ui.horizontal_wrapped(|ui| {
        if graph.grown.is_none() {
            ui.menu_button("Choose tags", |ui| {
                changed = tag_boxes(ui, cx, &mut room.tags).or(changed)
            });
        }
        if room.pin.is_some() {
            if ui.button("Unpin").clicked() {
                (room.pin, changed) = (None, Some("Unpin a room"));
            }
        } else if let Some(level) = level
            && ui
                .add_enabled(graph.grown.is_none(), Button::new("Pin"))
                .on_hover_text("It stays as it is now, with all that is in it, on every seed")
                .on_disabled_hover_text("Freeze the graph first")
                .clicked()
        {
            (room.pin, changed) = (pin_of(&room, level, cx.library()), Some("Pin a room"));
        }
        if let Some(placed) =
            level.and_then(|level| level.rooms().iter().find(|placed| placed.name == room.name))
            && ui.button(format!("Paint {}", placed.prefab)).clicked()
        {
            cx.queue(Intent::Open(Id::new(Kind::Prefab, &placed.prefab), None));
        }
    });
    // A name that is taken would capture the other room's links.
    let is_name_free = room.name == graph.rooms[index].name
        || graph.rooms.iter().all(|other| other.name != room.name);
    changed.filter(|_| is_name_free).inspect(|_| {
        graph
            .rooms
            .iter_mut()
            .for_each(|other| other.start &= !room.start);
        graph.replace_room(index, room);
    })
}

/// A box for each tag that the project's Rooms have.
fn tag_boxes(ui: &mut Ui, cx: &PaneContext<'_>, tags: &mut Vec<String>) -> Option<&'static str> {
    let rooms = cx
        .library()
        .all::<Prefab>()
        .filter(|(_, prefab)| prefab.role == Role::Room);
    let mut known: Vec<&String> = rooms.flat_map(|(_, prefab)| &prefab.tags).collect();
    known.sort();
    let mut changed = None;
    egui::ScrollArea::vertical().show(ui, |ui| {
        for alike in known.chunk_by(|one, next| one == next) {
            let (tag, mut is_on) = (alike[0], tags.contains(alike[0]));
            if ui
                .checkbox(&mut is_on, format!("{tag} ({})", alike.len()))
                .changed()
            {
                tags.retain(|other| other != tag);
                tags.extend(is_on.then(|| tag.clone()));
                changed = Some("Room tags");
            }
        }
    });
    changed
}

fn link_form(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    graph: &mut Dungeon,
    index: usize,
) -> Option<&'static str> {
    let link = &mut graph.links[index];
    section(ui, &format!("From {} to {}", link.from, link.to));
    let form = ui.add_enabled_ui(graph.grown.is_none(), |ui| {
        let changed = Form::show(ui, cx, link, |_| true);
        if !ui.button("Turn it round").clicked() {
            return changed;
        }
        std::mem::swap(&mut link.from, &mut link.to);
        Some("Turn a link round")
    });
    form.inner
}

/// The diagram cannot show a link that names a room which is not there.
fn loose_links_button(ui: &mut Ui, graph: &mut Dungeon) -> Option<&'static str> {
    ui.weak("Click a room or a link, in the graph or on the map.");
    let are_sound: Vec<bool> = ends(graph)
        .into_iter()
        .map(|ends| ends.is_some_and(|(from, to)| from != to))
        .collect();
    if !are_sound.contains(&false) || !ui.button("Remove the links that lead nowhere").clicked() {
        return None;
    }
    let mut are_sound = are_sound.into_iter();
    graph.links.retain(|_| are_sound.next() == Some(true));
    Some("Remove links")
}
