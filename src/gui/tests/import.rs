//! Importing other tools' files.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::DroppedFile;

use super::Editor;

/// A file or folder that has been dropped on the window.
#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_dropped_folder_is_imported_file_by_file_with_one_mapping_that_saves_as_a_legend() {
    let mut editor = Editor::new();
    let folder = editor.folder.path().join("vaults");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("a.txt"), "█§█\n█.█").unwrap();
    fs::write(folder.join("b.txt"), "§§█").unwrap();
    editor
        .harness
        .input_mut()
        .dropped_files
        .push(Arc::new(Dropped(folder)));
    assert!(editor.settle().shows("Still to map: 2"));
    assert!(editor.shows("Import preview"));
    editor
        .click("Layer 1, U+00A7")
        .click("A new tile")
        .click("Map the rest")
        .click("wall")
        .click("Save as a legend");
    editor.click("Import as a").click("Import as b");
    assert!(editor.read("prefabs/rooms/a.ron").contains("\"#§#\""));
    assert!(editor.read("prefabs/rooms/b.ron").contains("\"§§#\""));
    assert!(
        editor
            .read("assets/legends/a.ron")
            .contains("Terrain(\"wall\")")
    );
    assert!(editor.read("assets/tiles/imported.ron").contains('§'));
}
