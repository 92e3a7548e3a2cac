//! What tiling rules and a designer's own pictures draw.

use std::sync::Arc;

use proptest::prelude::*;

use crate::Blueprint;
use crate::content::{Id, Kind, Layer, Layers, Prefab, Rgb, Role};
use crate::draw::{Art, ArtSet, Atlas, Icon, MapStyle, RuleId, Scene};
use crate::grid::{Grid, Pos, Size};
use crate::level::ObjectKind;
use crate::random::Rng;
use crate::testing::art::{
    CellPixels, drawn, drawn_from, level_in, library_with_palette, number_of, numbers, terrain,
};
use crate::testing::{cases, sketch, typed};

const WALL: &str = r#"(is: Tile("wall"))"#;

fn draw(layers: &str, rows: &str) -> Grid<CellPixels> {
    let library = library_with_palette(&format!(
        r#"groups: [(name: "wet", tiles: ["water", "bog"])], layers: [{layers}]"#
    ));
    drawn(&level_in(&library, &terrain(rows)), &library)
}

fn draw_rules(rules: &str, rows: &str) -> Grid<CellPixels> {
    draw(&format!("(rules: [{rules}])"), rows)
}

/// The share of an open field's cells that show a picture.
fn share(rule: &str, number: i32) -> f64 {
    let cells = draw_rules(rule, &format!("{} ", ".".repeat(64)).repeat(64));
    let showing = cells
        .rows()
        .flatten()
        .filter(|cell| number_of(cell[Pos::default()]) == Some(number));
    showing.count() as f64 / 4096.0
}

#[test]
fn patterns_test_tiles_groups_and_what_lies_beyond_the_edge() {
    for (rules, rows, expected) in [
        (
            format!("(pattern: [{WALL}], pictures: [(#1)]), (pictures: [(#2)])"),
            "#.~",
            "1 2 2",
        ),
        (
            format!("(pattern: [{WALL}], pictures: [(#1)])"),
            "#?%+",
            "1 1 1 -",
        ),
        (
            r#"(pattern: [(is: Group("wet"))], pictures: [(#3)])"#.to_owned(),
            "#.~",
            "- - 3",
        ),
        (
            format!("(pattern: [{WALL}, (y: 1, is: Tile(\"wall\"), not: true)], pictures: [(#4)])"),
            "## #. ..",
            "- 4 / 4 - / - -",
        ),
        (
            "(pattern: [(x: 4, is: Walkable)], pictures: [(#5)])".to_owned(),
            "#####.#",
            "- 5 - - - - -",
        ),
        (
            "(pattern: [(x: -1, is: Ground)], pictures: [(#6)])".to_owned(),
            ".#.",
            "6 6 -",
        ),
        (
            "(pattern: [(x: -1, is: Ground)], pictures: [(#6)], outside: Tile(\"wall\"))"
                .to_owned(),
            ".#.",
            "- 6 -",
        ),
        (
            "(pattern: [(x: -1, is: Anything, not: true)], pictures: [(#6)], outside: Nothing)"
                .to_owned(),
            ".#.",
            "6 - -",
        ),
        (
            "(pictures: [(#7)], modulo: (x: 2, from_x: 1))".to_owned(),
            "....",
            "- 7 - 7",
        ),
        (
            "(pictures: [(#7)], modulo: (x: 2, checker: Rows))".to_owned(),
            ".. ..",
            "7 - / - 7",
        ),
        (
            "(pictures: [(#1)], muted: true), (pictures: [(#2)])".to_owned(),
            ".",
            "2",
        ),
    ] {
        assert_eq!(numbers(&draw_rules(&rules, rows)), expected, "{rules}");
    }
}

#[test]
fn a_picture_flips_and_turns_with_its_pattern() {
    let beside_wall = |options| {
        format!(
            "(pattern: [(is: Ground), (x: -1, is: Tile(\"wall\"))], pictures: [(#0)], {options})"
        )
    };
    let top_left =
        |options, cell| draw_rules(&beside_wall(options), "... .#. ...")[cell][Pos::default()];
    assert_eq!(top_left("flip_x: true", Pos::new(2, 1)), Rgb([1, 0, 0]));
    assert_eq!(top_left("flip_x: true", Pos::new(0, 1)), Rgb([1, 15, 0]));
    assert_eq!(top_left("flip_x: true", Pos::new(1, 2)), Rgb([0, 0, 0]));
    assert_eq!(top_left("turn: true", Pos::new(1, 2)), Rgb([1, 0, 15]));
}

#[test]
fn layers_and_rules_that_do_not_stop_show_through_by_their_opacity() {
    let red = |cells: Grid<CellPixels>| cells[Pos::default()][Pos::default()].0[0];
    let half_way = 40..=41;
    assert!(half_way.contains(&red(draw(
        "(rules: [(pictures: [(#0)])]), (opacity: 0.5, rules: [(pictures: [(#80)])])",
        "."
    ))));
    assert!(half_way.contains(&red(draw_rules(
        "(pictures: [(#79)], opacity: 0.5, stop: false), (pictures: [(#1)])",
        "."
    ))));
    assert!(
        red(draw_rules(
            "(pictures: [(#39)], opacity: 0.5), (pictures: [(#80)])",
            "."
        )) <= 20
    );
}

#[test]
fn a_large_picture_stands_on_its_cell_and_an_offset_moves_it() {
    let tall = r#"pictures: [(picture: (sheet: "numbers", number: 1, height: 2))]"#;
    assert_eq!(
        numbers(&draw_rules(
            &format!("(pattern: [{WALL}], {tall})"),
            ". # ."
        )),
        "1 / 13 / -"
    );
    assert_eq!(
        numbers(&draw_rules(
            &format!("(pattern: [{WALL}], {tall}, position: (pivot_y: 0.0))"),
            ". # ."
        )),
        "- / 1 / 13"
    );
    let moved = draw_rules(
        &format!("(pattern: [{WALL}], pictures: [(#0)], position: (x: 5))"),
        "#.",
    );
    assert_eq!(moved[Pos::new(1, 0)][Pos::new(4, 0)], Rgb([1, 15, 0]));
    assert_eq!(moved[Pos::new(1, 0)][Pos::new(5, 0)], Rgb([0, 0, 0]));
}

#[test]
fn chances_weights_and_patches_give_their_shares() {
    assert!((share("(pictures: [(#1)], chance: 0.2)", 1) - 0.2).abs() < 0.02);
    assert!((share("(pictures: [(#1, weight: 3), (#2, weight: 1)])", 1) - 0.75).abs() < 0.02);
    assert!((share("(pictures: [(#1)], noise: (scale: 6, cover: 0.3))", 1) - 0.3).abs() < 0.08);
    // Two rules with one seed would otherwise always fall on the same cells.
    assert!(
        (share(
            "(pictures: [(#1)], chance: 0.5), (pictures: [(#2)], chance: 0.5)",
            2
        ) - 0.25)
            .abs()
            < 0.02
    );
}

#[test]
fn a_cell_says_which_rules_drew_it() {
    let library = library_with_palette(&format!(
        "layers: [(rules: [(pictures: [(#0)])]), (rules: [(muted: true), (pattern: [{WALL}], pictures: [(#1)])])]"
    ));
    let scene = Scene::of_level(
        &level_in(&library, &terrain("#.")),
        &library,
        MapStyle::Tiles,
    );
    let ground = RuleId { layer: 0, rule: 0 };
    assert_eq!(
        scene.rules_at(Pos::new(0, 0)),
        [RuleId { layer: 1, rule: 1 }, ground]
    );
    assert_eq!(scene.rules_at(Pos::new(1, 0)), [ground]);
}

#[test]
fn tiles_creatures_and_markers_take_their_pictures_and_a_door_turns_to_fit() {
    let mut library = library_with_palette(
        "markers: [(marker: Start, #9)], layers: [(rules: [(pictures: [(#0)])])]",
    );
    let picture = |number| format!(r#"picture: (sheet: "numbers", number: {number})"#);
    library.insert(
        "door",
        typed(
            "Tile",
            &format!("glyph: '+', walkable: true, turns: true, {}", picture(5)),
        ),
    );
    library.insert("rat", typed("Species", &picture(6)));
    let prefab = sketch(
        "Level",
        "#.#@# #+#.# #.+a# #####",
        r#"'a': (place: [(what: Creature("rat"))]),"#,
    );
    library.insert("it", prefab.into());
    let preset = typed("Preset", r#"palette: "own", map: Level(prefab: "it")"#);
    library.insert("it", preset);
    let id = Id::new(Kind::Preset, "it");
    let cells = drawn(
        &Blueprint::of(&library, &id).unwrap().generate(0).unwrap(),
        &library,
    );
    assert_eq!(
        numbers(&cells),
        "0 0 0 9 0 / 0 5 0 0 0 / 0 0 5 6 0 / 0 0 0 0 0"
    );
    assert_eq!(cells[Pos::new(1, 1)][Pos::new(3, 0)], Rgb([6, 3, 0]));
    assert_eq!(cells[Pos::new(2, 2)][Pos::new(3, 0)], Rgb([6, 0, 3]));
}

#[test]
fn a_key_has_its_initial_unless_the_palette_leaves_it_off() {
    let drawn_key = |fields: &str, key: &str| {
        let library = library_with_palette(&format!("markers: [(marker: Key, #9)], {fields}"));
        let level = level_in(&library, &terrain("."));
        let art_set = ArtSet::of(&level, &library, MapStyle::Tiles);
        let icon = Icon::of(&library, ObjectKind::Key, key);
        (art_set.icon_swatch(&icon), art_set.figure(&icon).0)
    };
    let (gold, red) = (drawn_key("", "gold"), drawn_key("", "red"));
    assert!(gold.0 != red.0 && gold.1 != red.1);

    let (cell, figure) = drawn_key("plain_keys: true", "gold");
    assert!(cell.iter().all(|(_, pixel)| number_of(pixel) == Some(9)));
    assert!(figure.iter().all(|(_, pixel)| pixel[0] == 10));
}

#[test]
fn a_picture_that_cannot_be_had_is_a_placeholder() {
    let past_the_end = draw_rules(
        r#"(pictures: [(picture: (sheet: "numbers", number: 96))])"#,
        ".",
    );
    assert!(
        past_the_end
            == draw_rules(
                r#"(pictures: [(picture: (sheet: "none", number: 0))])"#,
                "."
            )
    );
    assert!(past_the_end != draw_rules("(pictures: [])", "."));
}

/// Rules of every kind, none of which looks or draws further than two cells off.
const MIXED: &str = r#"layers: [
    (rules: [(pictures: [(#0), (#1), (#2)], noise: (scale: 4)), (pictures: [(#3), (#4)])]),
    (rules: [(joins: (kind: DualGrid, with: [Tile("wall")], sheet: "numbers", cases: [
        (around: "01010101", number: 5), (around: "01010101", number: 6), (around: "01000001", number: 7), (around: "00010000", number: 8)]))]),
    (opacity: 0.5, rules: [
        (pattern: [(is: Ground), (x: 1, y: 1, is: Tile("wall"))], turn: true, chance: 0.5, pictures: [(picture: (sheet: "numbers", number: 9, height: 2))]),
        (pattern: [(is: Ground)], chance: 0.2, pictures: [(#30)], position: (jitter_x: 9, jitter_y: 9))]),
]"#;

proptest! {
    #![proptest_config(cases(6))]

    #[test]
    fn a_stroke_changes_only_its_neighbours_and_redrawing_them_gives_the_whole_map(seed: u64, x in 29..35, y in 0..6) {
        let library = library_with_palette(MIXED);
        let mut rng = Rng::new(seed, "walls");
        let before = Prefab::with_terrain(Role::Level, Layer::from_fn(Size::new(40, 6), |_| if rng.chance(0.4) { '#' } else { '.' }));
        let at = Pos::new(x, y);
        let mut after = before.clone();
        after.terrain.set(at, if before.terrain.at(at) == '#' { '.' } else { '#' });

        let art_set = Arc::new(ArtSet::of(&level_in(&library, &before), &library, MapStyle::Tiles));
        let scene = |prefab| Arc::new(Scene::of_prefab(prefab, &art_set, Layers::default()));
        let (mut art, mut atlas) = (Art::new(scene(&before)), Atlas::default());
        let old = drawn_from(&mut art, &mut atlas, before.size());
        prop_assert!(art.follow(&scene(&after)));
        let new = drawn_from(&mut art, &mut atlas, before.size());
        prop_assert!(new == drawn(&level_in(&library, &after), &library));
        prop_assert!(new != old);
        prop_assert!(before.size().cells().all(|pos| pos.range(at) <= 2 || old[pos] == new[pos]));
    }

    #[test]
    fn art_that_moves_on_to_a_map_of_another_size_draws_that_map(seed: u64, width in 1..40) {
        let library = library_with_palette(MIXED);
        let mut rng = Rng::new(seed, "walls");
        let [first, second] = [Size::new(40, 3), Size::new(width, 5)].map(|size| {
            Prefab::with_terrain(Role::Level, Layer::from_fn(size, |_| if rng.chance(0.4) { '#' } else { '.' }))
        });

        let art_set = Arc::new(ArtSet::of(&level_in(&library, &first), &library, MapStyle::Tiles));
        let scene = |prefab| Arc::new(Scene::of_prefab(prefab, &art_set, Layers::default()));
        let (mut art, mut atlas) = (Art::new(scene(&first)), Atlas::default());
        drawn_from(&mut art, &mut atlas, first.size());
        prop_assert!(art.follow(&scene(&second)));
        prop_assert!(drawn_from(&mut art, &mut atlas, second.size()) == drawn(&level_in(&library, &second), &library));
    }
}
