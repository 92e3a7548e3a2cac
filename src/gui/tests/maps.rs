//! Presets: tuning, previewing and exporting.

use std::fs;

use egui::{Event, Key, Role};
use egui_kittest::kittest::Queryable as _;

use super::{CTRL, Editor};
use crate::content::WaveShape;
use crate::content::{Id, Kind, Layout, Pool, Prefab, Rgb};
use crate::formats::png;
use crate::grid::{Grid, Size};
use crate::gui::dialogs::Answer;
use crate::gui::intent::Intent;
use crate::gui::tab::Pane;
use crate::project::files;
use crate::siege::{SiegeRun, SiegeSetup};
use crate::testing::preset;
use crate::testing::spawn_cells;
use crate::{Pos, Project};

#[test]
fn a_map_follows_a_dragged_parameter_which_is_one_undo_step_and_can_be_saved() {
    let mut editor = Editor::new();
    let first = editor.level();
    let saved = editor.read("presets/grove.ron");
    let slider = editor
        .harness
        .get_all_by_role_and_label(Role::Slider, "Floor")
        .next()
        .unwrap()
        .rect();
    editor.press(slider.lerp_inside([0.9, 0.5]));
    assert!(
        editor.level().terrain != first.terrain,
        "it follows while the pointer is down"
    );
    editor.release(slider.lerp_inside([0.85, 0.5]));
    let tuned = editor.level();
    assert_eq!(editor.key(Key::CloseBracket).level().seed, 2);
    assert_eq!(editor.click("Previous seed").level(), tuned);
    assert_eq!(editor.chord(CTRL, Key::Z).level(), first);
    assert!(editor.chord(CTRL, Key::Y).shows("Tab grove*"));
    assert!(editor.read("presets/grove.ron") == saved);
    editor.chord(CTRL, Key::S);
    let project = Project::open(editor.path("")).unwrap();
    let reopened = project.blueprint("grove").unwrap().generate(1).unwrap();
    assert_eq!(reopened, *tuned);
}

#[test]
fn a_map_that_misses_its_constraints_is_still_shown_beside_the_reason() {
    let mut editor = Editor::new();
    let floor = editor.level().party_floor().count();
    editor
        .harness
        .get_by_role_and_label(Role::Slider, "Floor")
        .set_value_accesskit(0.4);
    assert!(editor.settle().shows("openness must be at least"));
    assert!(editor.level().party_floor().count() < floor * 2 / 3);
}

#[test]
fn passes_are_muted_added_and_scrubbed_and_seeds_are_picked_from_the_gallery() {
    let mut editor = Editor::new();
    let has_water = |editor: &Editor| editor.level().rows().any(|row| row.contains('~'));
    editor
        .harness
        .get_by_label("Passes shown")
        .set_value_accesskit(2.0);
    assert!(!has_water(editor.settle()));
    editor
        .harness
        .get_by_label("Passes shown")
        .set_value_accesskit(3.0);
    assert!(has_water(editor.settle()));
    editor
        .click("Run Rivers and chasms: water")
        .click("Add to Passes")
        .click("Symmetry");
    let Layout::Region(region) = &editor.preset("grove").map else {
        panic!("the grove is not a region")
    };
    assert!(region.passes[2].muted);
    assert!(region.passes.len() == 21);
    assert!(editor.shows("Openness rejects"));
    editor
        .click("Gallery")
        .click("Pin seed 5")
        .click("Next page")
        .click("Seed 5");
    assert_eq!(editor.level().seed, 5);
    editor.click("Compare").click("With the saved preset");
    assert!(editor.shows("Comparison canvas"));
}

#[test]
fn two_constraints_on_one_metric_are_told_apart_by_their_titles() {
    let mut editor = Editor::new();
    editor.click("preset plane-fire");
    assert!(editor.shows("Choke points, at most 12, for a map of 2560 cells"));
    editor.click("Remove Choke points, at most 0, only up to 2560 cells");
    let plane = editor.preset("plane-fire");
    let constraints = &plane.map.region().unwrap().constraints;
    assert_eq!((constraints.len(), constraints[3].most), (4, Some(12.0)));
    assert!(editor.shows("Remove Choke points"));
    assert!(!editor.shows("Remove Choke points,"));
}

#[test]
fn a_number_that_is_switched_on_starts_within_its_range_so_its_file_opens_again() {
    let mut editor = Editor::new();
    editor.click("Set Only up to").chord(CTRL, Key::S);
    let project = Project::open(editor.path("")).unwrap();
    let grove = project.blueprint("grove").unwrap();
    let region = grove.preset.map.region().unwrap();
    assert_eq!(region.constraints[0].up_to, Some(1));
}

#[test]
fn the_arena_shows_any_wave_and_its_queue_follows_a_pillar() {
    let mut editor = Editor::new();
    editor
        .click("preset horde")
        .click("Edit pillars")
        .tap((1, 1));
    assert_eq!(
        spawn_cells(&editor.level())[..2],
        [Pos::new(2, 1), Pos::new(15, 1)]
    );
    let slot = editor.point((15, 1));
    assert!(editor.send(Event::PointerMoved(slot)).shows("spawn slot 2"));
    editor.click("Waves").click("Wave 4").key(Key::F5);
    let view = editor.game().view(true);
    let standing: Vec<Pos> = view
        .tokens()
        .filter(|token| token.hostile)
        .map(|token| token.at)
        .collect();
    assert_eq!(standing, spawn_cells(editor.game().level())[..6]);
}

#[test]
fn a_garrisons_positions_are_pinned_and_a_click_opens_a_quarter() {
    let mut editor = Editor::new();
    editor.click("preset garrison");
    let drawn = editor.level().quarters()[0].prefab.clone();
    editor.click("Pin north-west").key(Key::CloseBracket);
    assert_eq!(editor.level().quarters()[0].prefab, drawn);
    assert!(editor.tap((5, 5)).shows(&format!("Tab {drawn}")));
}

#[test]
fn a_garrisons_pool_follows_an_edit_of_a_quarter() {
    let mut editor = Editor::new();
    let preset = editor.click("preset garrison").preset("garrison");
    let library = editor.app().workspace.library();
    let members = Pool::of(preset.map.garrison().unwrap(), library).members;
    let title = |count: usize| format!("The pool: {count} quarters");
    assert!(editor.shows(&title(members.len())));
    let never_drawn = Prefab {
        weight: 0,
        ..Prefab::clone(&members[0].prefab)
    };
    editor.harness.state_mut().carry_out(Intent::Commit {
        id: Id::new(Kind::Prefab, &members[0].name),
        label: "Weight".to_owned(),
        asset: never_drawn.into(),
    });
    assert!(editor.settle().shows(&title(members.len() - 1)));
}

#[test]
fn a_map_is_exported_through_either_dialog_and_opened_again() {
    let mut editor = Editor::new();
    let level = editor.level();
    let map_file = editor.path("map.ron");
    editor.chord(CTRL, Key::E).answer(&map_file);
    editor.harness.state_mut().system_file_dialog =
        |_, suggested| Answer::Chosen(suggested.with_file_name("map.png"));
    editor.click("Export…").click("Browse…");
    let image = png::read(&fs::read(editor.path("map.png")).unwrap()).unwrap();
    assert_eq!(image.size(), Size::new(48 * 16, 30 * 16));
    editor.harness.state_mut().system_file_dialog = |_, _| Answer::Unavailable;
    let opened = editor.chord(CTRL, Key::O).answer(&map_file).level();
    assert!(editor.shows("Tab map.ron"));
    assert!(opened.rows().eq(level.rows()));
    assert!(opened.objects == level.objects);
}

#[test]
fn one_key_repeats_a_presets_exports_but_asks_before_it_leaves_the_project() {
    let mut editor = Editor::new();
    let files = ["map.tmx", "map.txt"].map(|file| editor.path(file));
    for file in &files {
        editor.chord(CTRL, Key::E).answer(file);
        fs::remove_file(file).unwrap();
    }
    editor.chord(CTRL | egui::Modifiers::SHIFT, Key::E);
    assert!(files.iter().all(|file| file.exists()));

    let theirs = r#"Preset(version: 1, map: Arena(), exports: [(file: "../outside.txt")])"#;
    fs::write(editor.path("presets/theirs.ron"), theirs).unwrap();
    let project = crate::project::Project::open(editor.path("")).unwrap();
    let mut editor = Editor::on(project, Default::default(), editor.folder.clone());
    editor.command("open theirs").command("Export again");
    let outside = editor.folder.path().join("outside.txt");
    assert!(!outside.exists());
    editor.click("Export this file");
    assert!(outside.exists());
}

#[test]
fn exporting_again_writes_what_it_may_and_asks_about_each_other_file() {
    let first = Editor::new();
    let theirs = r#"Preset(version: 1, map: Arena(), exports: [
        (file: "../refused.txt"), (file: "inside.txt"), (file: "../agreed.txt"),
    ])"#;
    fs::write(first.path("presets/theirs.ron"), theirs).unwrap();
    let project = Project::open(first.path("")).unwrap();
    let mut editor = Editor::on(project, Default::default(), first.folder.clone());
    let written = || {
        ["refused.txt", "game/inside.txt", "agreed.txt"]
            .map(|file| first.folder.path().join(file).exists())
    };
    editor.command("open theirs").command("Export again");
    assert_eq!(written(), [false, true, false]);
    editor.click("Cancel").click("Export this file");
    assert_eq!(written(), [false, true, true]);
    assert!(editor.app().dialog.is_none());
}

#[test]
fn the_export_dialog_offers_only_formats_that_suit_the_document() {
    let mut editor = Editor::new();
    editor.chord(CTRL, Key::E);
    assert!(editor.shows("REXPaint") && !editor.shows("Tiled world"));
    editor
        .key(Key::Escape)
        .command("open planeswalk")
        .chord(CTRL, Key::E);
    assert!(!editor.shows("REXPaint") && editor.shows("Tiled world"));
}

#[test]
fn a_designers_own_tile_sheet_replaces_the_art() {
    let mut editor = Editor::new();
    let sheet = editor.folder.path().join("mine.png");
    let red = Grid::new(Size::new(256, 256), Rgb([200, 0, 0]));
    files::write(&sheet, |out| png::write_grid(&red, out)).unwrap();
    editor
        .command("Use a painted-over tile sheet")
        .answer(&sheet);
    let export = editor.path("map.png");
    editor.chord(CTRL, Key::E).answer(&export);
    let image = png::read(&fs::read(export).unwrap()).unwrap();
    assert_eq!(image[Pos::new(8, 8)], [200, 0, 0, 255]);
}

#[test]
fn a_watched_siege_has_the_digest_of_an_unwatched_one_at_any_speed() {
    let mut unwatched = SiegeRun::new(SiegeSetup::of(&preset("siege", "").preset, 1).unwrap());
    unwatched.run_to(18_000, &[]);
    let digest = format!("digest {}", unwatched.digest());
    let mut editor = Editor::new();
    editor.click("preset siege");
    for speed in ["4×", "16×"] {
        editor.click(speed).key(Key::F6).harness.run_steps(180);
        assert!(editor.settle().shows(&digest), "{speed}");
    }
    let timeline = editor.harness.get_by_label("Wave timeline").rect().center();
    editor.press(timeline).release(timeline);
    editor.key(Key::F3).key(Key::F9).harness.run_steps(100);
    assert!(!editor.settle().shows(&digest));
    editor.click("Sweep").click("Replay far 000010");
    assert_eq!(
        editor.harness.get_by_label("Stand").value().unwrap(),
        "Far from the egg"
    );
}

#[test]
fn a_siege_is_directed_by_clicks_and_is_not_swapped_for_a_crawl() {
    let mut editor = Editor::new();
    editor.click("preset siege");
    let east = editor.level().width() - 2;
    let middle = editor.level().height() / 2;
    let waves = |editor: &Editor| {
        let Pane::Map(pane) = &editor.app().tab().unwrap().pane else {
            panic!("no map is open")
        };
        pane.siege.whole_run().unwrap().waves.clone()
    };
    let scheduled = waves(&editor);
    assert_eq!(waves(editor.tap((east, middle))), scheduled);

    editor.key(Key::F5).tap((east, middle));
    assert!(editor.app().play.is_none());
    let sent = waves(&editor)
        .into_iter()
        .find(|wave| !scheduled.contains(wave))
        .unwrap();
    assert_eq!(sent.shape, WaveShape::Pack);
    assert!(
        sent.entrants
            .iter()
            .all(|entrant| (60..=120).contains(&entrant.bearing)),
        "{sent:?}"
    );
}

#[test]
fn a_pack_from_the_menu_has_the_chosen_presets_and_makes_the_map_on_show() {
    let folder = std::sync::Arc::new(tempfile::tempdir().unwrap());
    let project = crate::Project::create_blank(&folder.path().join("game")).unwrap();
    let mut editor = Editor::on(project, super::Settings::default(), folder);
    editor
        .command("Duplicate")
        .answer("deep")
        .set_number("Width", "31");
    editor
        .click("File menu")
        .click("Pack for a game…")
        .click("Pack cave")
        .click("Write the pack");
    assert!(
        editor
            .wait_for(|editor| editor.shows("Packed 1 preset"))
            .path("levels.ucpack")
            .exists()
    );
    let packed =
        crate::Project::from_pack(&std::fs::read(editor.path("levels.ucpack")).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(packed.presets()), ["deep"]);
    let level = packed
        .blueprint("deep")
        .unwrap()
        .generate(editor.seed())
        .unwrap();
    assert!(level.width() == 31 && level.to_json(None) == editor.level().to_json(None));
}
