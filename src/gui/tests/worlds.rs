//! The world pane, the encounter builder, and playing across maps.

use egui::Key;

use super::{CTRL, Editor};

#[test]
fn places_are_added_linked_and_removed_and_a_broken_world_names_its_fault() {
    let mut editor = Editor::new();
    editor.go("open expedition");
    assert!(editor.shows("can be finished"));
    let size = |editor: &Editor| {
        editor
            .preset("expedition")
            .world()
            .map(|it| (it.places.len(), it.links.len()))
            .unwrap()
    };
    editor
        .click("Place arena")
        .click("+ Add a place")
        .click("Add crypt");
    editor.click("Link to…").click("Place cavern");
    assert_eq!(size(&editor), (12, 13));
    editor.click("Remove the place");
    assert_eq!(size(&editor), (11, 11));
    editor
        .click("Place garrison")
        .click("Remove the link from cavern to garrison");
    assert!(
        editor.shows("no way leads from the start to \"garrison\"") && editor.shows("Problems (1)")
    );
    editor.chord(CTRL, Key::Z);
    assert!(editor.shows("can be finished"));
}

#[test]
fn play_starts_at_any_place_with_a_party_of_its_level_and_a_world_exports_and_opens() {
    let mut editor = Editor::new();
    editor
        .go("open expedition")
        .click("Place fire")
        .click("▶ Play from here");
    assert_eq!(
        editor
            .game()
            .view(false)
            .journey()
            .unwrap()
            .progress()
            .level,
        15
    );
    let inn = editor
        .game()
        .level()
        .objects
        .iter()
        .find(|it| it.kind == crate::ObjectKind::Inn)
        .unwrap()
        .at();
    editor.tap((inn.x, inn.y)).key(Key::R);
    assert!(editor.shows("sleeps 8 hours"));
    let file = editor.path("world.json");
    editor
        .key(Key::Escape)
        .chord(CTRL, Key::E)
        .answer(&file)
        .chord(CTRL, Key::O)
        .answer(&file)
        .click("Place evil")
        .click("Open its map");
    assert!(editor.shows("Map canvas") && editor.shows("Tab world.json"));
}

#[test]
fn the_encounter_builder_shows_its_arithmetic() {
    let mut editor = Editor::new();
    editor.go("open plane-fire").click("Encounters");
    assert!(editor.shows("× fiery") && editor.shows(", level 16"));
}
