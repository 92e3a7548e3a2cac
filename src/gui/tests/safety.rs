//! Never losing work: recovery, reloading, conflicts, comments and deleting.

use std::fs;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

use egui::Key;

use super::{CTRL, Editor};
use crate::content::{Asset, Id, Kind, Role};
use crate::draw::MapStyle;
use crate::edit::AbandonedDrafts;
use crate::formats::ron;
use crate::gui::intent::Intent;
use crate::gui::settings::{SavedTab, Settings};
use crate::{Pos, Project};

const FILE: &str = "prefabs/quarters/comb.ron";
const CONFLICT: &str = "has changed on disk";
const ROOM: &str = "Prefab(version: 1, role: Room, terrain: [\"#+#\"])";

impl Editor {
    /// Another editor on the same project, which keeps its recovery copies where the others do.
    fn another(&self) -> Self {
        let mut settings = Settings::default();
        settings.recovery = Some(self.folder.path().join("recovery"));
        Self::on(
            Project::open(self.path("")).unwrap(),
            settings,
            self.folder.clone(),
        )
    }

    fn paint_comb(&mut self, x: i32) -> &mut Self {
        self.command("open comb").tap((x, 0))
    }

    fn is_painted(&self, x: i32) -> bool {
        self.prefab("comb").terrain.at(Pos::new(x, 0)) == '.'
    }

    /// Stops an editor that has an unsaved stroke, and gives the recovery copy that it leaves.
    fn crash_with_a_stroke(&self) -> PathBuf {
        self.another().paint_comb(3);
        self.recovery_copy()
    }

    fn recovery_copy(&self) -> PathBuf {
        fs::read_dir(self.folder.path().join("recovery"))
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .find(|path| path.extension() == Some("json".as_ref()))
            .unwrap()
    }

    /// Starts another editor, and restores the edits that it offers.
    fn restored(&self) -> Self {
        let mut editor = self.another();
        editor.click("Restore the edits");
        editor
    }

    /// Makes an unsaved document, and draws no frame.
    fn create_unsaved(&mut self, name: &str, asset: Asset) {
        self.harness.state_mut().carry_out(Intent::Create {
            name: name.to_owned(),
            asset,
            save: false,
        });
    }

    /// Answers the question about a conflict for the edits, and saves. The other version must outlive that.
    #[track_caller]
    fn assert_keeping_edits_backs_up(&mut self, file: &str, theirs: &str) {
        assert!(self.shows(CONFLICT));
        assert_eq!(self.read(file), theirs);
        self.click("Keep my edits").chord(CTRL, Key::S);
        assert_eq!(self.read(&format!("{file}.bak")), theirs);
        assert_ne!(self.read(file), theirs);
        assert!(self.app().workspace.unsaved().is_empty());
    }
}

#[test]
fn edits_are_offered_back_after_a_panic_but_not_while_their_editor_lives_and_touch_no_file() {
    let first = Editor::new();
    let mut doomed = first.another();
    let before = first.read(FILE);
    let recovery = first.folder.path().join("recovery");
    let has_copy_and_lock = || fs::read_dir(&recovery).is_ok_and(|files| files.count() == 2);
    doomed.paint_comb(3).wait_for(|_| has_copy_and_lock());
    assert!(!first.another().shows("Restore the edits"));
    let crash = panic::catch_unwind(AssertUnwindSafe(move || {
        doomed.paint_comb(5);
        panic::resume_unwind(Box::new("a fault"));
    }));
    let mut next = first.another();
    assert!(crash.is_err());
    assert!(!next.is_painted(3));
    next.click("Restore the edits");
    assert!(next.is_painted(3));
    assert!(next.is_painted(5));
    assert!(next.shows("Tab comb*"));
    assert!(!next.shows(CONFLICT));
    assert!(next.read(FILE) == before);
    next.chord(CTRL, Key::S);
    drop(next);
    assert!(!first.another().shows("Restore the edits"));
}

#[test]
fn restoring_over_a_file_that_was_changed_or_broken_meanwhile_asks_and_keeps_a_copy() {
    for theirs in [ROOM, "Prefab(version: 1, terr"] {
        let first = Editor::new();
        first.crash_with_a_stroke();
        fs::write(first.path(FILE), theirs).unwrap();
        let mut next = first.restored();
        next.assert_keeping_edits_backs_up(FILE, theirs);
        assert!(next.is_painted(3));
    }
}

#[test]
fn a_conflict_that_was_put_off_is_asked_about_at_a_save_and_after_another_crash() {
    let first = Editor::new();
    first.crash_with_a_stroke();
    fs::write(first.path(FILE), ROOM).unwrap();
    let mut second = first.restored();
    assert!(second.click("Cancel").chord(CTRL, Key::S).shows(CONFLICT));
    drop(second);

    let mut third = first.restored();
    assert_eq!(
        third.click("Take the file's").prefab("comb").role,
        Role::Room
    );
    assert!(third.chord(CTRL, Key::Z).is_painted(3));
    assert_eq!(first.read(FILE), ROOM);
}

#[test]
fn restoring_a_new_document_asks_if_a_file_has_taken_its_name() {
    const NEW_FILE: &str = "prefabs/rooms/cell.ron";
    let first = Editor::new();
    let mut doomed = first.another();
    doomed.create_unsaved("cell", Asset::from((*first.prefab("comb")).clone()));
    doomed.settle();
    drop(doomed);
    assert!(!first.restored().shows(CONFLICT));
    fs::write(first.path(NEW_FILE), ROOM).unwrap();
    first
        .restored()
        .assert_keeping_edits_backs_up(NEW_FILE, ROOM);
}

#[test]
fn a_built_in_asset_that_stands_in_for_a_broken_file_is_not_taken_for_the_file() {
    const TILE: &str = "assets/tiles/wall.ron";
    const BROKEN: &str = "Tile(version: 1, gly";
    let first = Editor::new();
    let edited = first.read("assets/tiles/masonry.ron").replace("'H'", "'#'");
    let mut doomed = first.another();
    doomed.harness.state_mut().carry_out(Intent::Commit {
        id: Id::new(Kind::Tile, "wall"),
        label: "Edit".into(),
        asset: ron::read_asset(&edited, None).unwrap(),
    });
    doomed.settle();
    drop(doomed);
    fs::write(first.path(TILE), BROKEN).unwrap();

    let mut next = first.restored();
    assert!(next.click("Take the file's").shows("it cannot be read"));
    next.click("OK").chord(CTRL, Key::S);
    next.assert_keeping_edits_backs_up(TILE, BROKEN);
}

#[test]
fn an_error_about_a_broken_file_leaves_the_status_bar_when_the_file_is_repaired() {
    const UNREADABLE: &str = "it cannot be read";
    let first = Editor::new();
    let sound = first.read(FILE);
    first.crash_with_a_stroke();
    fs::write(first.path(FILE), "Prefab(version: 1, terr").unwrap();
    let mut next = first.restored();
    assert!(next.click("Take the file's").click("OK").shows(UNREADABLE));

    fs::write(first.path(FILE), sound).unwrap();
    next.wait_for(|editor| !editor.shows(UNREADABLE));
    assert!(next.click("Log").shows(UNREADABLE));
}

#[test]
fn a_copy_that_records_no_base_asks_before_it_replaces_a_file() {
    let first = Editor::new();
    let copy = first.crash_with_a_stroke();
    let mut stored: serde_json::Value = serde_json::from_slice(&fs::read(&copy).unwrap()).unwrap();
    let draft = stored["drafts"][0].as_object_mut().unwrap();
    draft.remove("base").unwrap();
    fs::write(&copy, stored.to_string()).unwrap();
    let theirs = first.read(FILE);
    first
        .restored()
        .assert_keeping_edits_backs_up(FILE, &theirs);
}

#[test]
fn a_file_of_another_kind_is_not_offered_as_a_recovery_copy() {
    let first = Editor::new();
    let copy = first.crash_with_a_stroke();
    let stored = fs::read_to_string(&copy).unwrap();
    fs::write(&copy, stored.replacen("\"recovery\"", "\"map\"", 1)).unwrap();
    assert!(!first.another().shows("Restore the edits"));
    assert!(copy.exists());
}

#[test]
fn an_exit_that_cannot_be_refused_leaves_the_latest_edit_in_the_recovery_copy() {
    let first = Editor::new();
    let mut doomed = first.another();
    doomed.create_unsaved("latest", ron::read_asset(ROOM, None).unwrap());
    eframe::App::on_exit(doomed.harness.state_mut(), None);
    let stored = fs::read_to_string(first.recovery_copy()).unwrap();
    assert!(stored.contains("\"latest\""));
}

#[test]
fn a_clean_file_reloads_as_one_more_undo_step_and_two_editors_cannot_overwrite_each_other() {
    let mut ours = Editor::new();
    let mut theirs = ours.another();
    ours.paint_comb(3).chord(CTRL, Key::S);
    theirs
        .wait_for(|editor| editor.is_painted(3))
        .paint_comb(5)
        .chord(CTRL, Key::S);
    ours.wait_for(|editor| editor.is_painted(5) && editor.shows("Tab comb"))
        .chord(CTRL, Key::Z);
    assert!(ours.is_painted(3));
    assert!(!ours.is_painted(5));

    theirs.paint_comb(7).chord(CTRL, Key::S);
    let saved = ours.read(FILE);
    ours.chord(CTRL, Key::S);
    assert!(ours.shows("has changed on disk"));
    assert!(ours.read(FILE) == saved);
    assert!(ours.click("Take the file's").is_painted(7));
    assert!(!ours.chord(CTRL, Key::Z).is_painted(7));
    theirs.paint_comb(9).chord(CTRL, Key::S);
    let saved = ours.read(FILE);
    ours.wait_for(|editor| editor.shows("has changed on disk"))
        .click("Keep my edits")
        .chord(CTRL, Key::S);
    assert!(ours.read(&format!("{FILE}.bak")) == saved);
    assert!(ours.read(FILE) != saved);
    assert!(ours.app().workspace.unsaved().is_empty());
}

#[test]
fn a_save_warns_before_comments_go_and_a_deletion_is_undone() {
    let first = Editor::new();
    let typed = format!(
        "// Top.\n{}",
        first.read(FILE).replacen("role:", "// Inside.\nrole:", 1)
    );
    fs::write(first.path(FILE), &typed).unwrap();
    let mut editor = first.another();
    editor
        .command("open comb")
        .chord(CTRL, Key::S)
        .command("delete")
        .click("Delete it");
    assert!(!editor.path(FILE).exists());
    assert_eq!(editor.chord(CTRL, Key::Z).read(FILE), typed);
    editor.paint_comb(3).chord(CTRL, Key::S);
    assert!(editor.shows("comments that saving would drop"));
    assert!(editor.read(FILE) == typed);
    editor.click("Save, and keep a copy");
    assert!(editor.read(FILE).starts_with("// Top.\nPrefab("));
    assert!(editor.read(&format!("{FILE}.bak")) == typed);
    assert!(editor.shows("Tab comb"));
}

#[test]
fn the_stored_settings_and_recovery_copy_of_a_release_still_open() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/v1/editor");
    let folder = tempfile::tempdir().unwrap();
    for name in ["settings.ron", "recovery.json"] {
        fs::copy(stored.join(name), folder.path().join(name)).unwrap();
    }

    let settings_file = folder.path().join("settings.ron");
    let mut settings = Settings::load_from(settings_file.clone());
    let tab = SavedTab {
        id: Id::new(Kind::Preset, "cavern"),
        seed: 42,
    };
    assert_eq!(settings.project, None);
    assert_eq!(settings.tabs, [tab]);
    assert_eq!(settings.active_tab, 0);
    assert!(settings.light);
    assert_eq!(settings.style, MapStyle::Tiles);
    assert!(!settings.grid);
    assert_eq!(settings.window, [1280.0, 720.0]);
    assert_eq!(settings.browser_width, 190.0);
    assert_eq!(settings.inspector_width, 350.0);
    assert_eq!(settings.dock_height, 132.0);
    assert_saving_keeps_every_key(&settings, &settings_file);

    // It is found only if it is the starter's, which has no folder.
    let copy = AbandonedDrafts::find(folder.path(), None).unwrap();
    assert_eq!(copy.drafts.len(), 1);
    assert_eq!(copy.drafts[0].name, "cell");
    assert_eq!(copy.drafts[0].file, None);

    settings.recovery = Some(folder.path().to_owned());
    let mut editor = Editor::on(Project::starter(), settings, folder.into());
    assert!(editor.shows("Tab cavern"));
    assert_eq!(editor.app().tabs[0].seed, 42);
    assert!(editor.click("Restore the edits").shows("Tab cell*"));
    let cell = editor.prefab("cell");
    assert_eq!(cell.role, Role::Room);
    assert_eq!(cell.weight, 50);
    assert_eq!(Vec::<String>::from(cell.terrain.clone()), ["#+#"]);
}

/// A key that is no longer read falls back to its default, which its stored value may equal. So
/// the values alone would not show that it had been renamed.
fn assert_saving_keeps_every_key(settings: &Settings, file: &Path) {
    let stored = fs::read_to_string(file).unwrap();
    settings.save().unwrap();
    let saved = fs::read_to_string(file).unwrap();
    for word in stored.split([' ', '(']) {
        if word.ends_with(':') {
            assert!(saved.contains(word), "{word} is no longer saved");
        }
    }
}

#[test]
fn saving_in_the_middle_of_a_number_saves_what_was_typed() {
    let mut editor = Editor::new();
    editor
        .command("open cavern")
        .type_number("Width", "57")
        .chord(CTRL, Key::S);
    assert!(editor.read("presets/cavern.ron").contains("width: 57"));
    assert!(editor.app().workspace.unsaved().is_empty());
}
