//! Importing, and never losing work: recovery, reloading, conflicts, comments and deleting.

use egui::Key;

use super::{CTRL, Editor};
use crate::gui::settings::Settings;
use crate::{Pos, Project};

const FILE: &str = "prefabs/quarters/comb.ron";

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
        self.go("open comb").tap((x, 0))
    }

    fn is_painted(&self, x: i32) -> bool {
        self.prefab("comb").terrain.at(Pos::new(x, 0)) == '.'
    }

    #[track_caller]
    fn wait_for(&mut self, done: impl Fn(&Self) -> bool) -> &mut Self {
        assert!((0..600).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(50));
            done(self.settle())
        }));
        self
    }
}

#[test]
fn edits_are_offered_back_after_a_panic_but_not_while_their_editor_lives_and_touch_no_file() {
    let first = Editor::new();
    let (mut doomed, before) = (first.another(), first.read(FILE));
    doomed.paint_comb(3).wait_for(|it| {
        std::fs::read_dir(it.folder.path().join("recovery")).is_ok_and(|files| files.count() == 2)
    });
    assert!(!first.another().shows("Restore the edits"));
    let crash = std::panic::catch_unwind(std::panic::AssertUnwindSafe(move || {
        doomed.paint_comb(5);
        std::panic::resume_unwind(Box::new("a fault"));
    }));
    let mut next = first.another();
    assert!(crash.is_err() && !next.is_painted(3));
    next.click("Restore the edits");
    assert!(
        next.is_painted(3)
            && next.is_painted(5)
            && next.shows("Tab comb*")
            && next.read(FILE) == before
    );
    next.chord(CTRL, Key::S);
    drop(next);
    assert!(!first.another().shows("Restore the edits"));
}

#[test]
fn a_clean_file_reloads_as_one_more_undo_step_and_two_editors_cannot_overwrite_each_other() {
    let mut ours = Editor::new();
    let mut theirs = ours.another();
    ours.paint_comb(3).chord(CTRL, Key::S);
    theirs
        .wait_for(|it| it.is_painted(3))
        .paint_comb(5)
        .chord(CTRL, Key::S);
    ours.wait_for(|it| it.is_painted(5) && it.shows("Tab comb"))
        .chord(CTRL, Key::Z);
    assert!(ours.is_painted(3) && !ours.is_painted(5));

    theirs.paint_comb(7).chord(CTRL, Key::S);
    let saved = ours.read(FILE);
    ours.chord(CTRL, Key::S);
    assert!(ours.shows("has changed on disk") && ours.read(FILE) == saved);
    assert!(ours.click("Take the file's").is_painted(7) && !ours.chord(CTRL, Key::Z).is_painted(7));
    theirs.paint_comb(9).chord(CTRL, Key::S);
    let saved = ours.read(FILE);
    ours.wait_for(|it| it.shows("has changed on disk"))
        .click("Keep my edits")
        .chord(CTRL, Key::S);
    assert!(
        ours.read(&format!("{FILE}.bak")) == saved
            && ours.read(FILE) != saved
            && ours.app().workspace.unsaved().is_empty()
    );
}

#[test]
fn a_save_warns_before_comments_go_and_a_deletion_is_undone() {
    let first = Editor::new();
    let typed = format!(
        "// Top.\n{}",
        first.read(FILE).replacen("role:", "// Inside.\nrole:", 1)
    );
    std::fs::write(first.path(FILE), &typed).unwrap();
    let mut editor = first.another();
    editor
        .go("open comb")
        .chord(CTRL, Key::S)
        .go("delete")
        .click("Delete it");
    assert!(!editor.path(FILE).exists());
    assert_eq!(editor.chord(CTRL, Key::Z).read(FILE), typed);
    editor.paint_comb(3).chord(CTRL, Key::S);
    assert!(editor.shows("comments that saving would drop") && editor.read(FILE) == typed);
    editor.click("Save, and keep a copy");
    assert!(
        editor.read(FILE).starts_with("// Top.\nPrefab(")
            && editor.read(&format!("{FILE}.bak")) == typed
            && editor.shows("Tab comb")
    );
}

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_dropped_folder_is_imported_file_by_file_with_one_mapping_that_saves_as_a_legend() {
    let mut editor = Editor::new();
    let folder = editor.folder.path().join("vaults");
    std::fs::create_dir(&folder).unwrap();
    [("a.txt", "█§█\n█.█"), ("b.txt", "§§█")]
        .into_iter()
        .for_each(|(name, text)| std::fs::write(folder.join(name), text).unwrap());
    editor
        .harness
        .input_mut()
        .dropped_files
        .push(std::sync::Arc::new(Dropped(folder)));
    assert!(editor.settle().shows("Still to map: 2") && editor.shows("Import preview"));
    editor
        .click("Layer 1, U+00A7")
        .click("A new tile")
        .click("Map the rest")
        .click("Map to wall")
        .click("Save as a legend");
    editor.click("Import as a").click("Import as b");
    assert!(
        editor.read("prefabs/a.ron").contains("\"#§#\"")
            && editor.read("prefabs/b.ron").contains("\"§§#\"")
    );
    assert!(
        editor
            .read("assets/legends/a.ron")
            .contains("Terrain(\"wall\")")
            && editor.read("assets/tiles/imported.ron").contains('§')
    );
}

#[test]
fn the_stored_settings_and_recovery_copy_of_a_release_still_open() {
    let (stored, folder) = (
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/v1/editor"),
        tempfile::tempdir().unwrap(),
    );
    ["settings.ron", "recovery.json"]
        .into_iter()
        .for_each(|name| _ = std::fs::copy(stored.join(name), folder.path().join(name)).unwrap());
    let mut settings = Settings::load_from(folder.path().join("settings.ron"));
    settings.recovery = Some(folder.path().to_owned());
    let mut editor = Editor::on(Project::starter(), settings, folder.into());
    assert!(
        editor.app().tabs[0].seed == 42 && editor.click("Restore the edits").shows("Tab cell*")
    );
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
        "play",
    ] {
        editor.go(open).settle().settle();
        assert!(
            !editor.harness.ctx.has_requested_repaint(),
            "{open}: {:?}",
            editor.harness.ctx.repaint_causes()
        );
    }
}
