//! A designer's own art: blank projects, sheets, palettes, decoration and the pixel editor.

use std::fs;
use std::sync::Arc;

use egui::{Key, Pos2};
use egui_kittest::kittest::Queryable as _;

use super::{CTRL, Editor};
use crate::check::{CheckScope, check};
use crate::content::{Around, Id, Kind, Palette, Picture, Ref, Sheet, Sprite, Stored, Tile};
use crate::edit::NewAsset;
use crate::grid::Pos;
use crate::gui::settings::Settings;
use crate::gui::tab::Pane;
use crate::{Blueprint, Project};

const CAVE_TILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/cave-tiles.png");

impl Editor {
    fn blank() -> Self {
        let folder = Arc::new(tempfile::tempdir().unwrap());
        let project = Project::create_blank(&folder.path().join("game")).unwrap();
        Self::on(project, Settings::default(), folder)
    }

    fn add_cave_tiles(&mut self) -> &mut Self {
        self.command("Add a sheet").answer(CAVE_TILES)
    }

    /// Where the middle of a cell is on the screen, in the sheet that the open pane shows.
    fn sheet_point(&self, (x, y): (i32, i32)) -> Pos2 {
        let view = match &self.app().tab().unwrap().pane {
            Pane::Palette(pane) => &pane.sheet_view,
            Pane::Paint(pane) => &pane.sheet_view,
            _ => panic!("no sheet is on show"),
        };
        view.canvas
            .camera
            .cell(Pos::new(x * 16 + 8, y * 16 + 8))
            .center()
    }

    fn box_cells(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        let (from, to) = (self.sheet_point(from), self.sheet_point(to));
        self.queue_button(from, true);
        self.harness.event(egui::Event::PointerMoved(to));
        self.release(to)
    }

    /// A blank project whose walls are the blob set.
    fn with_rock_walls() -> Self {
        let mut editor = Self::blank();
        editor
            .add_cave_tiles()
            .click("Draw maps with this sheet")
            .box_cells((0, 0), (11, 3))
            .click("47-picture blob, 12×4");
        editor
    }

    fn asset<T: Stored>(&self, name: &str) -> Arc<T> {
        self.app().workspace.library().find(name).cloned().unwrap()
    }
}

#[test]
fn the_welcome_makes_a_blank_project_and_then_lists_it() {
    let folder = Arc::new(tempfile::tempdir().unwrap());
    let mut editor = Editor::on(Project::starter(), Settings::default(), folder);
    editor.harness.state_mut().welcome();
    let game = editor.path("");
    editor.settle().click("A blank project").answer(&game);
    assert!(editor.shows("Tab cave") && !editor.shows("preset grove"));
    editor.key(Key::F5);
    assert_eq!(editor.game().turn(), 0);

    let other = editor.path("../other");
    editor.key(Key::Escape).command("New project").answer(other);
    assert!(editor.shows("preset grove"));
    editor.command("Recent projects").click("game");
    assert!(!editor.shows("preset grove"));
}

#[test]
fn all_that_a_blank_project_offers_to_make_is_sound_and_in_its_art() {
    let editor = Editor::with_rock_walls();
    let mut offered = 0;
    for template in NewAsset::all().filter(|template| !matches!(template, NewAsset::Asset(_))) {
        let mut library = editor.app().workspace.library().clone();
        if template.lacks(&library).is_none() {
            let id = Id::new(template.kind(), "new");
            library.insert("new", template.make(&library));
            let problems = check(&library, std::slice::from_ref(&id), CheckScope::Pools).problems;
            assert!(problems.is_empty(), "{template:?}: {problems:?}");
            assert_eq!(
                Blueprint::of(&library, &id).unwrap().preset.palette.name(),
                "plain"
            );
            offered += 1;
        }
    }
    assert!(offered >= 4);
}

#[test]
fn a_png_becomes_a_tiled_cave_with_two_boxes() {
    let mut editor = Editor::with_rock_walls();
    assert!(editor.shows("Every case has a picture"));
    editor
        .click("Tile to draw")
        .click("floor")
        .box_cells((0, 4), (3, 4))
        .click("Plain pictures");
    editor.tap((0, 0));
    assert!(editor.shows("Drawn by wall") && editor.shows("Drawn by floor"));
    editor.command("Save all");

    let project = Project::open(editor.path("")).unwrap();
    assert_eq!(
        project.library.find::<Sheet>("cave-tiles").unwrap().cell,
        16
    );
    let palette = project.library.find::<Palette>("plain").unwrap();
    assert_eq!(palette.layers[0].rules[0].pictures.len(), 4);
    assert_eq!(
        palette.layers[1].rules[0]
            .joins
            .as_ref()
            .unwrap()
            .cases
            .len(),
        47
    );
    assert!(
        !editor
            .chord(CTRL, Key::Z)
            .chord(CTRL, Key::Z)
            .asset::<Palette>("plain")
            .is_tiled()
    );
}

#[test]
fn a_case_takes_a_picture_and_a_pattern_is_painted_by_clicks() {
    let mut editor = Editor::blank();
    editor
        .add_cave_tiles()
        .click("Draw maps with this sheet")
        .box_cells((1, 0), (1, 0))
        .click("3×3");
    assert!(editor.shows("No picture for 38 cases"));
    editor.click("Case 00000000").box_cells((0, 3), (0, 3));
    assert!(editor.shows("No picture for 37 cases"));
    let palette = editor.asset::<Palette>("plain");
    let lone = palette.layers[0].rules[0]
        .joins
        .as_ref()
        .unwrap()
        .cases
        .last()
        .unwrap();
    assert_eq!((lone.around, lone.number), (Around::default(), 36));

    editor
        .click("Add a rule to the layer wall")
        .click("Pattern (0, -1)")
        .box_cells((10, 4), (10, 5))
        .click("+ The box as one");
    let palette = editor.asset::<Palette>("plain");
    let rule = &palette.layers[0].rules[0];
    assert_eq!(rule.pattern[1].offset(), Pos::new(0, -1));
    assert_eq!(
        (
            rule.pictures[0].picture.number,
            rule.pictures[0].picture.height
        ),
        (58, 2)
    );
    assert_eq!(
        editor
            .click("Pattern (0, -1)")
            .asset::<Palette>("plain")
            .layers[0]
            .rules[0]
            .pattern
            .len(),
        1
    );
}

#[test]
fn a_starter_project_gets_a_palette_of_its_own_and_can_hide_the_rest() {
    let mut editor = Editor::new();
    editor
        .add_cave_tiles()
        .click("Draw maps with this sheet")
        .box_cells((0, 0), (11, 3))
        .click("47-picture blob, 12×4");
    editor
        .click("Use it in…")
        .click("The preset cavern")
        .command("Save all");
    assert_eq!(editor.preset("cavern").palette.name(), "cave-tiles");

    editor.command("Hide the starter").click("Hide");
    assert!(editor.shows("preset cavern") && !editor.shows("preset grove"));
    let library = Project::open(editor.path("")).unwrap().library;
    let all: Vec<Id> = library.assets().map(|(id, _)| id).collect();
    assert!(all.len() < 150 && library.names(Kind::Machine).next().is_none());
    assert!(check(&library, &all, CheckScope::Pools).problems.is_empty());
    assert!(editor.command("Show all hidden").shows("preset grove"));
}

#[test]
fn a_tile_picks_its_picture_by_a_click_and_a_changed_image_reloads() {
    let mut editor = Editor::blank();
    editor
        .add_cave_tiles()
        .chord(CTRL, Key::N)
        .click("tile")
        .answer("moss")
        .click("Pick Picture");
    let middle = editor.harness.get_by_label("Sheet canvas").rect().center() + egui::vec2(8.0, 8.0);
    editor.queue_button(middle, true);
    let tile = editor.release(middle).asset::<Tile>("moss");
    assert_eq!(
        tile.picture,
        Some(Picture::single(&Ref::to("cave-tiles"), 42))
    );
    assert!(!"#.+".contains(tile.glyph) && !editor.shows("Sheet canvas"));

    editor.click("Tab cave-tiles");
    assert!(editor.shows("12×6 pictures"));
    let smaller = image::load_from_memory(&fs::read(CAVE_TILES).unwrap())
        .unwrap()
        .crop_imm(0, 0, 64, 32);
    smaller
        .save(editor.path("assets/sheets/cave-tiles.png"))
        .unwrap();
    editor.wait_for(|editor| editor.shows("4×2 pictures"));
}

#[test]
fn decoration_is_painted_with_the_usual_tools() {
    let mut editor = Editor::with_rock_walls();
    editor
        .chord(CTRL, Key::N)
        .answer("den")
        .key(Key::Num4)
        .box_cells((6, 5), (6, 5));
    let before = editor.prefab("den");
    let after = editor.key(Key::L).drag((1, 1), (4, 1)).prefab("den");
    assert_eq!(after.decoration[0].cells.marks().count(), 4);
    assert_eq!(after.decoration[0].decals[0].picture.number, 66);
    assert_eq!(after.terrain, before.terrain);
    assert_eq!(
        editor
            .click("+ Decoration layer")
            .tap((2, 2))
            .prefab("den")
            .decoration
            .len(),
        2
    );
    assert_eq!(editor.click("Remove this layer").prefab("den"), after);
    assert_eq!(
        editor
            .key(Key::Num4)
            .key(Key::E)
            .drag((1, 1), (4, 1))
            .prefab("den"),
        before
    );
}

#[test]
fn a_sprite_is_drawn_with_pencil_fill_pick_mirror_and_frames() {
    let mut editor = Editor::blank();
    editor.chord(CTRL, Key::N).click("sprite").answer("imp");
    let row = |editor: &Editor, frame: usize, y: usize| {
        editor.asset::<Sprite>("imp").frames[frame][y].clone()
    };
    editor
        .drag((0, 1), (15, 1))
        .click("Shade 6 of its owner's colour")
        .click("Fill")
        .tap((3, 0));
    assert_eq!(
        [0, 1, 2].map(|y| row(&editor, 0, y)),
        ["6", "4", "."].map(|glyph| glyph.repeat(16))
    );

    editor
        .click("+ Copy the frame")
        .click("Pick")
        .tap((0, 1))
        .click("Pencil")
        .click("Mirror")
        .click("Mirror left-right")
        .tap((1, 2));
    assert_eq!(row(&editor, 1, 2), ".4............4.");
    assert_eq!(row(&editor, 0, 2), ".".repeat(16));
    editor.chord(CTRL, Key::Z);
    assert_eq!(row(&editor, 1, 2), ".".repeat(16));
    assert!(editor.shows("Sample canvas"));
}
