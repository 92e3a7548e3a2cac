//! Changing a name or a glyph: all that uses it follows, or nothing does, and it can be undone.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{Event, Key, Role};
use egui_kittest::kittest::Queryable as _;

use super::{CTRL, Editor};
use crate::content::{Id, Kind, Prefab, Sheet};
use crate::edit::{Gesture, Rename, Workspace};
use crate::gui::intent::Intent;
use crate::gui::settings::Settings;
use crate::progress::Progress;
use crate::project::files;
use crate::{Level, Pos, Project};

const TABLE: &str = "assets/tables/grove-squads.ron";
const DEN: &str = "prefabs/rooms/wolf-den.ron";

impl Editor {
    /// An editor on the same folder, which has read the files as they now are.
    fn reopened(&self) -> Self {
        Self::on(self.on_disk(), Settings::default(), self.folder.clone())
    }

    fn on_disk(&self) -> Project {
        Project::open(self.path("")).unwrap()
    }

    fn every_file(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let paths = files::walk(&self.path(""), &mut Vec::new());
        paths
            .into_iter()
            .map(|path| (path.clone(), fs::read(path).unwrap()))
            .collect()
    }

    fn put_file(&self, file: &str, text: &str) {
        files::make_room_for(&self.path(file)).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    fn open_asset(&mut self, kind: Kind, name: &str) -> &mut Self {
        let open = Intent::Open(Id::new(kind, name), None);
        self.harness.state_mut().carry_out(open);
        self.settle()
    }

    fn rename_asset(&mut self, kind: Kind, old: &str, new: &str) -> &mut Self {
        self.open_asset(kind, old).key(Key::F2).answer(new)
    }

    fn type_glyph(&mut self, glyph: char) -> &mut Self {
        self.harness
            .get_by_role_and_label(Role::TextInput, "Glyph")
            .focus();
        self.settle().send(Event::Text(glyph.into()))
    }

    #[track_caller]
    fn assert_sound_on_disk(&self) {
        let problems = self.on_disk().check().problems;
        assert!(problems.is_empty(), "{problems:?}");
    }
}

fn renaming(kind: Kind, old: &str, new: &str) -> Rename {
    Rename::Name(Id::new(kind, old), new.to_owned())
}

fn set_weight(workspace: &mut Workspace, name: &str, weight: i32) {
    let mut prefab = Prefab::clone(workspace.library().find::<Prefab>(name).unwrap());
    prefab.weight = weight;
    let id = Id::new(Kind::Prefab, name);
    workspace.edit(&id, "Weight", prefab.into(), Gesture::default());
}

#[test]
fn a_rename_asks_about_comments_and_undo_gives_back_every_byte() {
    let first = Editor::new();
    let typed = first.read(TABLE).replace("entries:", "// Mine.\nentries:");
    first.put_file(TABLE, &typed);
    let sheet = r#"Sheet(version: 1, image: "mine.png", names: ["", "wolf"])"#;
    first.put_file("assets/sheets/mine.ron", sheet);
    let before = first.every_file();
    let mut editor = first.reopened();

    editor.rename_asset(Kind::Species, "wolf", "warg");
    assert!(editor.shows("would drop comments from grove-squads"));
    assert!(editor.every_file() == before);
    assert!(editor.click("Rename, and keep a copy").shows("Tab warg"));
    assert!(editor.read(TABLE).contains("\"warg\""));
    assert_eq!(editor.read(&format!("{TABLE}.bak")), typed);
    let saved = editor.on_disk().library;
    assert_eq!(saved.find::<Sheet>("mine").unwrap().names, ["", "warg"]);

    editor.rename_asset(Kind::Species, "warg", "Warg");
    assert!(editor.shows("Tab Warg"));
    editor.chord(CTRL, Key::Z).chord(CTRL, Key::Z);
    assert!(editor.shows("Tab wolf"));
    assert!(editor.every_file() == before);
    assert!(editor.app().workspace.unsaved().is_empty());
}

#[test]
fn a_later_undo_keeps_what_was_saved_since() {
    let mut editor = Editor::new();
    editor.rename_asset(Kind::Species, "wolf", "warg");
    let workspace = &mut editor.harness.state_mut().workspace;
    set_weight(workspace, "wolf-den", 77);
    workspace.save(&Id::new(Kind::Prefab, "wolf-den")).unwrap();
    editor.command("undo the last change");
    assert!(editor.shows("Tab wolf"));
    assert!(editor.read(DEN).contains("weight: 77"));
    assert!(!editor.read(DEN).contains("warg"));
    editor.assert_sound_on_disk();
}

#[test]
fn a_rename_that_fails_changes_nothing() {
    let obstacles: [fn(&Editor, &mut Workspace); 5] = [
        |editor, _| {
            let mut permissions = fs::metadata(editor.path(TABLE)).unwrap().permissions();
            permissions.set_readonly(true);
            fs::set_permissions(editor.path(TABLE), permissions).unwrap();
        },
        |editor, _| editor.put_file(TABLE, &(editor.read(TABLE) + "\n")),
        // The built-in table stands in for this one.
        |editor, workspace| {
            editor.put_file(TABLE, "Table(version: 1, entries: [");
            *workspace = Workspace::new(editor.on_disk());
        },
        |editor, workspace| {
            set_weight(workspace, "wolf-den", 77);
            let theirs = editor.read(DEN).replacen("weight: ", "weight: 1", 1);
            editor.put_file(DEN, &theirs);
            workspace.reload(editor.on_disk(), &[], Gesture::default());
        },
        // This one is met last of all, when the other files have been written.
        |editor, workspace| {
            let typed = editor.read(TABLE).replace("entries:", "// Mine.\nentries:");
            editor.put_file(TABLE, &typed);
            fs::remove_file(editor.path("assets/tables/ruins-squads.ron")).unwrap();
            editor.put_file("assets/creatures/warg.ron", "Party(version: 1)");
            *workspace = Workspace::new(editor.on_disk());
        },
    ];
    for obstacle in obstacles {
        let editor = Editor::new();
        let mut workspace = Workspace::new(editor.on_disk());
        obstacle(&editor, &mut workspace);
        let files = editor.every_file();
        let state = format!("{workspace:?}");
        let error = workspace
            .rename(&renaming(Kind::Species, "wolf", "warg"))
            .unwrap_err();
        assert!(error.file().is_some(), "{error}");
        assert!(editor.every_file() == files, "{error}");
        assert!(format!("{workspace:?}") == state, "{error}");
    }
}

#[test]
fn a_renamed_document_stays_in_conflict() {
    let editor = Editor::new();
    let mut workspace = Workspace::new(editor.on_disk());
    set_weight(&mut workspace, "wolf-den", 77);
    let theirs = editor.read(DEN).replacen("weight: ", "weight: 1", 1);
    editor.put_file(DEN, &theirs);
    workspace.reload(editor.on_disk(), &[], Gesture::default());
    workspace
        .rename(&renaming(Kind::Prefab, "wolf-den", "earth"))
        .unwrap();
    let renamed = Id::new(Kind::Prefab, "earth");
    assert!(workspace.is_in_conflict(&renamed));
    assert!(workspace.save(&renamed).is_err());
    assert_eq!(editor.read("prefabs/rooms/earth.ron"), theirs);
}

#[test]
fn names_and_glyphs_that_would_do_harm_are_refused() {
    let editor = Editor::new();
    editor.put_file("presets/broken.ron", "Preset(");
    fs::remove_file(editor.path("assets/creatures/wolf.ron")).unwrap();
    let workspace = Workspace::new(editor.on_disk());
    let tile = |name: &str| Id::new(Kind::Tile, name);
    for rename in [
        renaming(Kind::Preset, "cavern", "cavern"),
        renaming(Kind::Preset, "cavern", "Grove"),
        renaming(Kind::Preset, "cavern", "Broken"),
        renaming(Kind::Species, "rat", "Rat"),
        renaming(Kind::Species, "rat", "wolf"),
        renaming(Kind::Tile, "wall", "rock"),
        Rename::Glyph(tile("wall"), '§'),
        Rename::Glyph(tile("water"), '+'),
        Rename::Glyph(tile("water"), ' '),
    ] {
        assert!(workspace.check_rename(&rename).is_err(), "{rename:?}");
    }
}

#[test]
fn a_world_keeps_its_links_portals_and_maps_when_the_preset_of_a_place_is_renamed() {
    let first = Editor::new();
    let hall = first
        .read("prefabs/levels/tower-hall.ron")
        .replace("what: Exit", r#"what: Portal("cavern")"#);
    first.put_file("prefabs/gate.ron", &hall);
    first.put_file(
        "presets/gate.ron",
        r#"Preset(version: 1, map: Level(prefab: "gate"))"#,
    );
    first.put_file(
        "presets/raid.ron",
        r#"Preset(version: 1, map: World(places: [(preset: "gate"), (preset: "cavern")],
           links: [(from: "gate", to: "cavern", by: Portal)], goal: "cavern"))"#,
    );
    let maps = |editor: &Editor| -> Vec<Level> {
        let raid = editor.on_disk().blueprint("raid").unwrap();
        let world = raid.world_map(7, &Progress::default()).unwrap();
        assert_eq!(world.graph.links[0].cells, [Pos::new(11, 1)]);
        let unnamed = |map: Arc<Level>| Level {
            preset: String::new(),
            ..Arc::unwrap_or_clone(map)
        };
        world.maps.into_iter().map(unnamed).collect()
    };
    let (files, before) = (first.every_file(), maps(&first));
    let mut editor = first.reopened();
    editor.rename_asset(Kind::Preset, "cavern", "cave");
    assert!(
        editor
            .read("prefabs/gate.ron")
            .contains(r#"Portal("cave")"#)
    );
    assert!(maps(&editor) == before);
    assert!(editor.chord(CTRL, Key::Z).every_file() == files);
}

#[test]
fn a_goal_that_is_a_branching_plane_follows_its_preset() {
    let editor = Editor::new();
    editor.put_file(
        "presets/climb.ron",
        r#"Preset(version: 1, map: World(branches: (planes: ["plane-air"]), goal: "plane-air-2"))"#,
    );
    Workspace::new(editor.on_disk())
        .rename(&renaming(Kind::Preset, "plane-air", "sky"))
        .unwrap();
    assert!(
        editor
            .read("presets/climb.ron")
            .contains(r#"goal: "sky-2""#)
    );
}

#[test]
fn a_renamed_tile_or_machine_replaces_the_built_in_one_and_can_be_renamed_back() {
    for (kind, name) in [(Kind::Tile, "water"), (Kind::Machine, "relay")] {
        let first = Editor::new();
        // The built-in palettes, which name tiles, are then the ones in use.
        fs::remove_dir_all(first.path("assets/palettes")).unwrap();
        let before = first.every_file();
        let mut editor = first.reopened();
        let id = Id::new(kind, name);
        assert!(editor.rename_asset(kind, name, "mine").shows("Tab mine"));
        assert!(!editor.app().workspace.library().contains(&id));
        assert!(!editor.on_disk().library.contains(&id));
        editor.assert_sound_on_disk();
        assert!(editor.chord(CTRL, Key::Z).every_file() == before);

        editor.rename_asset(kind, name, "mine");
        let mut editor = editor.reopened();
        editor.rename_asset(kind, "mine", name);
        assert!(editor.on_disk().has_file(&id));
        editor.assert_sound_on_disk();
    }
}

#[test]
fn a_new_glyph_is_painted_into_the_prefabs_that_use_it_and_can_be_undone() {
    for (kind, name, user) in [
        (Kind::Tile, "water", "coolant-moat"),
        (Kind::Machine, "relay", "comb"),
    ] {
        let mut editor = Editor::new();
        let before = editor.every_file();
        let has_new_glyph = |editor: &Editor| {
            let prefab = editor.prefab(user);
            let mut marks = prefab.terrain.marks().chain(prefab.machines.marks());
            marks.any(|(_, glyph)| glyph == 'q')
        };
        set_weight(&mut editor.harness.state_mut().workspace, user, 77);
        editor.open_asset(kind, name);
        assert!(editor.shows(&format!("{user} (prefab)")));

        assert!(editor.type_glyph('q').shows("It is used by"));
        assert!(editor.every_file() == before);
        assert!(has_new_glyph(editor.click("Change the glyph")));
        assert!(editor.every_file() != before);
        editor.assert_sound_on_disk();
        assert_eq!(editor.prefab(user).weight, 77);
        let saved = editor.on_disk().library;
        assert_ne!(saved.find::<Prefab>(user).unwrap().weight, 77);

        assert!(!has_new_glyph(editor.click("Edit menu").click("Undo")));
        assert!(editor.every_file() == before);
        assert_eq!(editor.prefab(user).weight, 77);
    }
}
