//! The window as a whole: its keys, closing with unsaved work, broken files, and idling.

use std::fs;
use std::sync::Arc;

use egui::{Event, Key, RawInput, ViewportCommand, ViewportEvent, ViewportId};
use egui_kittest::kittest::Queryable as _;

use super::{CTRL, Editor};
use crate::Project;
use crate::content::{Id, Kind};
use crate::gui::command::{Command, Scope};
use crate::gui::context::Intent;
use crate::gui::rfd_log;
use crate::gui::settings::Settings;

impl Editor {
    /// Closes the window as eframe does while it is minimised, with no frame drawn, and gives what the editor asks for.
    fn close_minimised(&mut self) -> Vec<ViewportCommand> {
        let mut input = RawInput::default();
        let window = input.viewports.entry(ViewportId::ROOT).or_default();
        window.minimized = Some(true);
        window.events.push(ViewportEvent::Close);
        let ctx = self.harness.ctx.clone();
        let output = ctx.run_logic(&input, |ctx| {
            let mut frame = eframe::Frame::_new_kittest();
            eframe::App::logic(self.harness.state_mut(), ctx, &mut frame);
        });
        output.viewport_commands.into_values().flatten().collect()
    }
}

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
        // Every preset, and a sample of the other kinds.
        let stride = if kind == Kind::Preset { 1 } else { 12 };
        for name in library.names(kind).step_by(stride) {
            let id = Id::new(kind, name);
            editor
                .harness
                .state_mut()
                .carry_out(Intent::Open(id.clone(), None));
            assert!(editor.settle().shows(&format!("Tab {name}")));
            for page in ["Script layer", "Details", "Waves", "History", "Problems"] {
                if editor.harness.query_all_by_label(page).next().is_some() {
                    editor.click(page);
                }
            }
            let is_unedited = editor.app().workspace.history(&id).is_none();
            assert!(is_unedited, "{name} was edited");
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
    assert!(editor.level().seed == 1);
    assert!(editor.shows("prefab ambush-loop"));
    assert!(!editor.shows("preset cavern"));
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
    assert!(!editor.app().quitting);
    assert!(editor.shows("Tab ambush-loop*"));
    let root = editor.path("");
    editor
        .chord(CTRL, Key::W)
        .click("Save changes")
        .answer(root);
    assert!(
        editor
            .read("prefabs/quarters/ambush-loop.ron")
            .contains("\"##.%###%")
    );
    assert!(!editor.shows("Tab ambush-loop"));
}

#[test]
fn closing_a_minimised_window_brings_it_up_to_ask_about_edits() {
    let mut editor = Editor::new();
    editor.command("open comb").tap((3, 0));
    let commands = editor.close_minimised();
    assert!(commands.contains(&ViewportCommand::CancelClose));
    assert!(commands.contains(&ViewportCommand::Minimized(false)));
    assert!(!editor.app().quitting);
    assert!(editor.settle().shows("Save your changes?"));

    editor.click("Cancel").chord(CTRL, Key::S);
    let commands = editor.close_minimised();
    assert!(!commands.contains(&ViewportCommand::CancelClose));
    assert!(editor.app().quitting);
}

#[test]
fn a_failed_file_dialog_is_told_from_a_cancelled_one_by_what_rfd_logs() {
    const RFD: &str = "rfd::backend::xdg_desktop_portal";
    let fails = |target: &str, level: log::Level| {
        let ((), has_complained) = rfd_log::listen(|| log::log!(target: target, level, "a line"));
        has_complained
    };
    assert!(fails(RFD, log::Level::Error));
    assert!(fails(RFD, log::Level::Warn));
    assert!(!fails(RFD, log::Level::Debug));
    assert!(!fails("winit::window", log::Level::Error));
}

#[test]
fn a_broken_file_is_located_and_the_rest_of_the_project_opens() {
    let editor = Editor::new();
    fs::write(
        editor.path("presets/cavern.ron"),
        "Preset(\n  version: 1,\n  deph: 2,\n)",
    )
    .unwrap();
    let editor = Editor::on(
        Project::open(editor.path("")).unwrap(),
        Settings::default(),
        editor.folder,
    );
    assert!(editor.shows("cavern.ron: line 3, column"));
    assert!(editor.shows("the nearest is \"depth\""));
    assert_eq!(editor.level().preset, "grove");
}

#[test]
fn an_idle_editor_asks_for_no_frames() {
    let mut editor = Editor::new();
    for open in [
        "open cavern",
        "survey this",
        "open expedition",
        "open comb",
        "open siege",
        "open grove",
        "play",
    ] {
        editor.command(open).settle().settle();
        assert!(
            !editor.harness.ctx.has_requested_repaint(),
            "{open}: {:?}",
            editor.harness.ctx.repaint_causes()
        );
    }
}
