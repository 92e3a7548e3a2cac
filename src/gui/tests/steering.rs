//! Keeping and painting on a generated map, sketches, and the ways out of a dead end.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable as _;

use super::{CTRL, Editor, Settings};
use crate::content::passes::Pass;
use crate::content::{Region, ShapeMetric};
use crate::grid::{Areas, Pos, Rect};
use crate::level::measure::measure;
use crate::{Level, Project};

impl Editor {
    fn region(&self, name: &str) -> Region {
        self.preset(name).map.region().unwrap().clone()
    }
}

fn tiles(level: &Level, cells: impl Iterator<Item = Pos>) -> String {
    cells.map(|cell| level.tile(cell).unwrap().glyph).collect()
}

#[test]
fn a_lake_is_kept_with_an_island_painted_in_it_then_moved_and_released() {
    let mut editor = Editor::new();
    editor.command("open marsh").key(Key::T).key(Key::W);
    let water = editor.level().where_tile(|tile| tile.glyph == '~');
    let deep = &water - &(!&water).grown_around().grown_around();
    let isle = deep
        .iter()
        .find(|cell| Rect::spanning(Pos::new(12, 8), Pos::new(40, 24)).contains(*cell))
        .unwrap();
    let lake = Areas::of(&water).holding([isle]);
    editor
        .tap((isle.x, isle.y))
        .key(Key::K)
        .key(Key::B)
        .tap((isle.x, isle.y));
    assert!(editor.shows(&format!("no way leads to the floor at {isle}")));
    let kept = tiles(&editor.click("Let it be cut off").level(), lake.iter());
    assert_eq!(kept.replace('~', ""), ".");

    let mut maps = std::collections::BTreeSet::new();
    for _ in 0..3 {
        let level = editor.key(Key::CloseBracket).level();
        assert_eq!(tiles(&level, lake.iter()), kept);
        assert!(maps.insert(Vec::from_iter(level.rows())) && editor.shows("No problems"));
    }
    editor.chord(CTRL, Key::S);
    let stored = Project::open(editor.path(""))
        .unwrap()
        .blueprint("marsh")
        .unwrap();
    assert_eq!(tiles(&stored.generate(99).unwrap(), lake.iter()), kept);

    let bounds = Rect::bounding(lake.iter()).unwrap();
    editor
        .key(Key::R)
        .drag((bounds.min.x, bounds.min.y), (bounds.max.x, bounds.max.y))
        .drag((isle.x, isle.y), (isle.x - 3, isle.y));
    assert_eq!(
        tiles(
            &editor.level(),
            lake.iter().map(|cell| cell - Pos::new(3, 0))
        ),
        kept
    );
    assert!(editor.shows("No problems"));
    assert!(
        editor
            .chord(Modifiers::SHIFT, Key::K)
            .region("marsh")
            .kept
            .is_empty()
    );
    assert_eq!(editor.chord(CTRL, Key::Z).region("marsh").kept.len(), 1);
}

#[test]
fn floor_painted_on_floor_and_the_ground_under_a_thing_are_kept_until_they_are_erased() {
    let mut editor = Editor::new();
    let floor: Vec<Pos> = editor
        .level()
        .where_tile(|tile| tile.glyph == '.')
        .iter()
        .skip(200)
        .step_by(90)
        .collect();
    let [one, other] = [0, 1].map(|index| (floor[index].x, floor[index].y));
    editor
        .key(Key::T)
        .key(Key::B)
        .tap(one)
        .type_into("Search the palette", "wolf")
        .key(Key::Enter)
        .tap(other);
    let kept = editor.region("grove").kept[0].cells.clone().unwrap();
    assert_eq!(
        (kept.terrain.marks().count(), kept.script.marks().count()),
        (2, 1)
    );
    let level = editor.key(Key::N).level();
    assert!(
        level
            .objects
            .iter()
            .any(|object| object.name == "wolf" && object.at() == floor[1])
    );
    editor.key(Key::Num1).key(Key::E).tap(one).tap(other);
    assert!(editor.region("grove").kept.is_empty());
}

#[test]
fn a_reroll_changes_only_the_selection_and_a_smaller_map_offers_to_release_the_rest() {
    let mut editor = Editor::new();
    let (before, area) = (
        editor.level(),
        Rect::spanning(Pos::new(10, 8), Pos::new(26, 20)),
    );
    let after = editor
        .key(Key::T)
        .drag((10, 8), (26, 20))
        .chord(Modifiers::SHIFT, Key::N)
        .level();
    let changed: Vec<Pos> = before.terrain.differences(&after.terrain).collect();
    assert!(changed.len() > 20 && changed.iter().all(|&cell| area.contains(cell)));

    editor.key(Key::T).set_number("Width", "40");
    assert!(editor.shows("the cell at (40, 0) lies outside the 40×30 map"));
    assert!(
        !editor
            .click("Release what does not fit")
            .shows("no longer fits")
    );
}

#[test]
fn a_room_is_pinned_and_unpinned() {
    let mut editor = Editor::new();
    let ward = |editor: &Editor| {
        editor
            .level()
            .rooms()
            .iter()
            .find(|room| room.name == "ward")
            .map(|room| (room.prefab.clone(), room.bounds.size()))
    };
    let before = ward(
        editor
            .command("open stronghold")
            .click("Room ward")
            .click("Pin"),
    );
    for _ in 0..3 {
        assert_eq!(ward(editor.key(Key::CloseBracket)), before);
    }
    assert!(
        editor
            .click("Unpin")
            .preset("stronghold")
            .own_prefabs()
            .is_empty()
    );
}

#[test]
fn a_selection_becomes_a_sketch_whose_maps_follow_the_brush_and_are_played() {
    let mut editor = Editor::new();

    let terrain = editor.command("open labyrinth").level();
    editor.key(Key::T).drag((0, 0), (20, 16)).key(Key::M);
    assert_eq!(
        editor.prefab("labyrinth-sketch").size().to_string(),
        "21×17"
    );
    assert!(matches!(
        editor.region("more-labyrinth").passes[0].pass,
        Pass::Sample(_)
    ));
    editor.click("Seed 4").key(Key::F5);
    assert!(editor.game().level().seed == 4 && editor.game().level().size() == terrain.size());

    editor
        .command("End the run")
        .chord(CTRL, Key::N)
        .click("sketch")
        .answer("motif");
    assert!(editor.shows("Seed 6"));
    // A stroke that leaves no floor is judged before the button comes up.
    editor
        .type_into("Search the palette", "wall")
        .key(Key::Enter)
        .key(Key::A);
    let floor = editor.point((2, 2));
    assert!(editor.press(floor).shows("patterns with floor in them") && !editor.shows("Seed 6"));
    assert!(
        editor
            .release(floor)
            .chord(CTRL, Key::Z)
            .click("More like this")
            .region("more-motif")
            .sketches()
            .count()
            == 1
    );
}

#[test]
fn a_value_that_misses_the_constraints_offers_the_nearest_that_works_or_looser_ones() {
    let mut editor = Editor::new();
    let floor = |editor: &Editor| match &editor.region("grove").passes[0].pass {
        Pass::Noise(noise) => noise.floor,
        _ => panic!("no noise"),
    };
    let press = |editor: &mut Editor, start: &str| {
        editor
            .harness
            .get_by_label_contains(start)
            .click_accesskit();
        assert!(!editor.settle().shows(start) && editor.shows("No problems"));
    };
    editor.set_number("Floor", "60");
    press(&mut editor, "Set Floor to 7");
    assert!((0.7..0.79).contains(&floor(&editor)));
    assert_eq!(floor(editor.chord(CTRL, Key::Z)), 0.6);
    press(&mut editor, "Relax openness to at least 0.");
    assert!(
        floor(&editor) == 0.6 && (0.4..0.55).contains(&editor.region("grove").constraints[0].least)
    );
}

#[test]
fn a_pass_is_dragged_into_order_by_its_title() {
    let mut editor = Editor::new();
    let mut passes = editor.region("grove").passes;
    let [from, to] =
        ["Stamp rooms", "Smooth"].map(|title| editor.harness.get_by_label(title).rect().center());
    editor.drag_between(from, to);
    passes[1..=4].rotate_right(1);
    assert_eq!(editor.region("grove").passes, passes);
}

#[test]
fn the_gallery_is_sorted_by_a_metric() {
    let mut editor = Editor::new();
    editor
        .click("Gallery")
        .click("Sort the gallery")
        .click("By path length");
    let blueprint = Project::starter().blueprint("grove").unwrap();
    let mut seeds: Vec<u64> = (1..=12).collect();
    seeds.sort_by_key(|seed| {
        let corner = editor
            .harness
            .get_by_label(&format!("Seed {seed}"))
            .rect()
            .min;
        (corner.y as i32 / 40, corner.x as i32)
    });
    let lengths: Vec<f64> = seeds
        .iter()
        .map(|&seed| measure(&blueprint.generate(seed).unwrap(), ShapeMetric::PathLength))
        .collect();
    assert!(
        lengths.is_sorted_by(|one, next| one >= next) && !seeds.is_sorted(),
        "{lengths:?}"
    );
}

#[test]
fn a_baseline_outlives_a_restart_until_it_is_dropped() {
    let first = Editor::new();
    let start = || {
        let mut settings = Settings::default();
        settings.baselines = Some(first.folder.path().join("baselines"));
        let mut editor = Editor::on(
            Project::open(first.path("")).unwrap(),
            settings,
            first.folder.clone(),
        );
        editor
            .command("open horde")
            .click("Survey")
            .set_number("How many seeds", "30")
            .click("Run the survey");
        editor
    };
    let mut keeper = start();
    assert!(keeper.click("Keep as baseline").shows("the same"));
    let mut second = start();
    assert!(
        second
            .set_number("Width", "40")
            .click("Run the survey")
            .shows("up from")
    );
    second.click("Drop the baseline");
    assert!(!start().shows("Since the baseline"));
    // Its file is gone by now.
    keeper.click("Drop the baseline");
    assert!(keeper.app().dialog.is_none() && !keeper.shows("Since the baseline"));
}
