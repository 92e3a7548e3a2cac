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

#[test]
fn a_stray_click_beside_the_dialog_keeps_the_mapping() {
    let mut editor = Editor::new();
    let file = editor.path("a.txt");
    fs::write(&file, "█.█").unwrap();
    editor
        .command("Import")
        .answer(&file)
        .click("Map the rest")
        .click("wall");
    let corner = egui::pos2(3.0, 600.0);
    editor.press(corner).release(corner).click("Import as a");
    assert!(editor.read("prefabs/rooms/a.ron").contains("\"#.#\""));
}

#[test]
fn a_tiled_map_comes_with_its_art_and_opens() {
    let mut editor = Editor::new();
    let sheet = include_bytes!("../../../examples/cave-tiles.png");
    fs::write(editor.folder.path().join("mine.png"), sheet).unwrap();
    let file = editor.folder.path().join("hall.tmx");
    let map = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="mine" tilewidth="16" tileheight="16" columns="12"><image source="mine.png"/></tileset>
        <layer name="ground" width="2" height="1"><data encoding="csv">1,2</data></layer></map>"#;
    fs::write(&file, map).unwrap();
    editor
        .command("Import")
        .answer(&file)
        .click("With its art")
        .click("Import as hall");
    assert!(editor.shows("Tab hall"));
    assert_eq!(editor.prefab("hall").decoration[0].decals.len(), 2);
}
