//! The world pane, the encounter builder, and playing across maps.

use std::fs;
use std::sync::Arc;

use egui::Key;

use super::{CTRL, Editor};
use crate::ObjectKind;
use crate::formats::recording;
use crate::play::{Action, Options, Run};
use crate::progress::Progress;
use crate::testing::preset;

#[test]
fn places_are_added_linked_and_removed_and_a_broken_world_names_its_fault() {
    let mut editor = Editor::new();
    editor.command("open expedition");
    assert!(editor.shows("can be finished"));
    let places_and_links = |editor: &Editor| {
        let preset = editor.preset("expedition");
        let world = preset.world().unwrap();
        (world.places.len(), world.links.len())
    };
    editor
        .click("Place arena")
        .click("+ Add a place")
        .answer("crypt");
    editor.click("Link to…").click("Place cavern");
    assert_eq!(places_and_links(&editor), (12, 13));
    editor.click("Remove the place");
    assert_eq!(places_and_links(&editor), (11, 11));
    editor
        .click("Place garrison")
        .click("Remove the link from cavern to garrison");
    assert!(editor.shows("no way leads from the start to \"garrison\""));
    assert!(editor.shows("Problems (1)"));
    editor.chord(CTRL, Key::Z);
    assert!(editor.shows("can be finished"));
}

#[test]
fn play_starts_at_any_place_with_a_party_of_its_level_and_a_world_exports_and_opens() {
    let mut editor = Editor::new();
    editor
        .command("open expedition")
        .click("Place fire")
        .click("▶ Play from here");
    let party_level = editor
        .game()
        .view(false)
        .journey()
        .unwrap()
        .progress()
        .level;
    assert_eq!(party_level, 15);
    let objects = editor.game().level().objects();
    let inn = objects
        .iter()
        .find(|object| object.kind == ObjectKind::Inn)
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
    assert!(editor.shows("Map canvas"));
    assert!(editor.shows("Tab world.json"));
}

#[test]
fn the_encounter_builder_shows_its_arithmetic() {
    let mut editor = Editor::new();
    editor.command("open plane-fire").click("Encounters");
    assert!(editor.shows("× fiery"));
    assert!(editor.shows(", level 16"));
}

#[test]
fn the_towers_button_jumps_to_a_saved_run() {
    let mut editor = Editor::new();
    let save = |file: &str, game| {
        let text = recording::write(&Run::resume(game)).unwrap();
        fs::write(editor.path(file), text).unwrap();
        editor.path(file)
    };
    let expedition = preset("expedition", "tower.chosen_price=0");
    let world_map = Arc::new(expedition.world_map(1, &Progress::default()).unwrap());
    let options = Options {
        peaceful: true,
        place: world_map.graph.tower(),
        ..Options::default()
    };
    let mut in_tower = expedition.play_world(world_map, options).unwrap();
    in_tower.step(Action::Rest).unwrap();
    let other = preset("planeswalk", "").play(1).unwrap();
    let plane = other.level().preset.clone();
    let (here, there) = (save("here.json", in_tower), save("there.json", other));
    editor
        .chord(CTRL, Key::O)
        .answer(here)
        .click("Jump to a saved run…")
        .answer(there);
    assert_eq!(editor.game().level().preset, plane);
}
