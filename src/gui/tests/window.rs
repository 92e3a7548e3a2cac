//! The window as a whole: its keys, its guard of unsaved work, and broken files.

use super::*;
use crate::content::{Id, Kind};
use crate::gui::command::{Command, Scope};
use crate::gui::context::Intent;

#[test]
fn no_two_commands_share_a_key() {
    for mode in [Scope::Editing, Scope::Painting, Scope::Playing] {
        let mut taken = Vec::new();
        for command in Command::all().filter(|command| command.scope().covers(mode)) {
            for shortcut in command.shortcuts() {
                assert!(
                    !taken.contains(&shortcut),
                    "{command:?} clashes on {shortcut:?}"
                );
                taken.push(shortcut);
            }
        }
    }
}

#[test]
fn opening_every_pane_changes_no_document() {
    let mut editor = Editor::new();
    let library = editor.app().workspace.library().clone();
    for &kind in Kind::ALL {
        for name in library
            .names(kind)
            .step_by(if kind == Kind::Preset { 1 } else { 12 })
        {
            editor
                .harness
                .state_mut()
                .carry_out(Intent::Open(Id::new(kind, name), None));
            assert!(editor.settle().shows(&format!("Tab {name}")));
            for page in ["Script layer", "Details", "Waves", "History", "Problems"] {
                if editor.harness.query_all_by_label(page).next().is_some() {
                    editor.click(page);
                }
            }
            assert!(
                editor
                    .app()
                    .workspace
                    .history(&Id::new(kind, name))
                    .is_none(),
                "{name} was edited"
            );
            editor.chord(CTRL, Key::W);
        }
    }
    assert!(editor.key(Key::F1).shows("Keys in the painter"));
}

#[test]
fn typing_in_a_field_triggers_no_shortcut() {
    let mut editor = Editor::new();
    editor.harness.get_by_label("Search the project").focus();
    editor
        .settle()
        .key(Key::CloseBracket)
        .send(Event::Text("ambush".into()));
    assert!(
        editor.level().seed == 1
            && editor.shows("prefab ambush-loop")
            && !editor.shows("preset cavern")
    );
}

#[test]
fn closing_asks_about_edits_and_the_first_save_makes_a_project_of_the_starter() {
    let mut editor = Editor::on(
        Project::starter(),
        Settings::default(),
        Arc::new(tempfile::tempdir().unwrap()),
    );
    editor
        .click("prefab ambush-loop")
        .tap((2, 8))
        .chord(CTRL, Key::Q)
        .click("Cancel");
    assert!(!editor.app().quitting && editor.shows("Tab ambush-loop*"));
    let root = editor.path("");
    editor
        .chord(CTRL, Key::W)
        .click("Save changes")
        .answer(root);
    assert!(
        editor
            .read("prefabs/quarters/ambush-loop.ron")
            .contains("\"##.%###%")
            && !editor.shows("Tab ambush-loop")
    );
}

#[test]
fn a_broken_file_is_located_and_the_rest_of_the_project_opens() {
    let editor = Editor::new();
    std::fs::write(
        editor.path("presets/cavern.ron"),
        "Preset(\n  version: 1,\n  deph: 2,\n)",
    )
    .unwrap();
    let editor = Editor::on(
        Project::open(editor.path("")).unwrap(),
        Settings::default(),
        editor.folder,
    );
    assert!(editor.shows("cavern.ron: line 3, column") && editor.shows("the nearest is \"depth\""));
    assert_eq!(editor.level().preset, "grove");
}
