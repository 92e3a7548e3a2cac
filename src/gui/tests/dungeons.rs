//! Drawing a dungeon's graph beside its map.

use egui::{Event, Key, Pos2, vec2};
use egui_kittest::kittest::Queryable as _;

use super::{CTRL, Editor};
use crate::content::Dungeon;
use crate::level::ObjectKind;

impl Editor {
    fn dungeon(&self, name: &str) -> Dungeon {
        self.preset(name).map.dungeon().unwrap().clone()
    }

    fn middle_of(&self, label: &str) -> Pos2 {
        // The diagram has coordinates of its own.
        let to_screen = self
            .harness
            .ctx
            .memory(|memory| *memory.to_global.values().next().unwrap());
        to_screen * self.harness.get_by_label(label).rect().center()
    }

    pub(super) fn drag_between(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.press(from)
            .send(Event::PointerMoved(from.lerp(to, 0.5)))
            .send(Event::PointerMoved(to))
            .release(to)
    }
}

#[test]
fn rooms_and_links_are_drawn_and_the_map_follows() {
    let mut editor = Editor::new();
    editor
        .command("open stronghold")
        .click("Room gate")
        .click("+ Room");
    editor
        .type_into("Name", "lodge")
        .type_into("Holds the key", "tin");
    assert!(
        editor
            .level()
            .rooms()
            .iter()
            .any(|room| room.name == "lodge")
    );

    let (dot, ward) = (
        editor.middle_of("New link from lodge"),
        editor.middle_of("Room ward"),
    );
    editor
        .drag_between(dot, ward)
        .type_into("Locked by the key", "tin");
    let level = editor.level();
    let passage = level.passages().last().unwrap();
    assert_eq!([&passage.from, &passage.to], ["lodge", "ward"]);
    assert!(
        level
            .objects
            .iter()
            .any(|object| object.kind == ObjectKind::Lock && object.at() == passage.cells[0])
    );

    let (before, lodge) = (editor.dungeon("stronghold"), editor.middle_of("Room lodge"));
    editor.drag_between(lodge, lodge + vec2(0.0, 60.0));
    assert!(editor.dungeon("stronghold").rooms[13].at > before.rooms[13].at);
    assert!(editor.level() == level);
    editor.chord(CTRL, Key::Z);
    assert!(editor.dungeon("stronghold") == before);

    editor.click("Room lodge").key(Key::Delete);
    let after = editor.dungeon("stronghold");
    assert_eq!(
        [after.rooms.len(), after.links.len()],
        [before.rooms.len() - 1, before.links.len() - 2]
    );
}

#[test]
fn a_click_on_the_map_selects_in_the_graph_and_a_broken_graph_says_where() {
    let mut editor = Editor::new();
    let level = editor.command("open stronghold").level();
    let lock = level
        .objects
        .iter()
        .find(|object| object.kind == ObjectKind::Lock)
        .unwrap()
        .at();
    assert!(editor.tap((lock.x, lock.y)).shows("FROM HALL TO KEEP"));
    editor
        .type_into("Locked by the key", "gold")
        .click("Problems (1)");
    assert!(editor.shows("its key \"gold\" is in \"treasury\""));
}

#[test]
fn a_grown_mission_is_frozen_with_its_map_and_can_then_be_edited() {
    let mut editor = Editor::new();
    let grown = editor.command("open catacombs").level();
    assert!(editor.shows("Room key-1") && !editor.shows("+ Room"));
    assert!(editor.click("Freeze this mission").level() == grown);
    editor
        .click("Room start")
        .click("Link to…")
        .click("Room hall-1");
    assert_eq!(editor.level().passages().len(), grown.passages().len() + 1);
}
