//! How prefabs are chosen, given doors and filled.

use std::collections::BTreeSet;

use super::{
    LINKS, ROOMS, assert_has_exactly_its_links, cells_of, dungeon, dungeon_in, lettered, named,
    room, rooms,
};
use crate::check::{CheckScope, check};
use crate::content::{Id, Kind, Prefab};
use crate::grid::Pos;
use crate::level::ObjectKind;

#[test]
fn only_painted_doors_are_used_and_a_room_turns_only_as_it_allows() {
    let mut library = rooms();
    let closet = Prefab {
        upright: true,
        ..room("closet", "##+## #...# +...# #####", "")
    };
    library.insert(
        "closet",
        Prefab {
            unmirrored: true,
            ..closet
        }
        .into(),
    );
    let blueprint = dungeon_in(
        library,
        r#"rooms: [(name: "a", tags: ["small"]), (name: "b", tags: ["closet"])], links: [(from: "b", to: "a")]"#,
    );
    let mut used = BTreeSet::new();
    for seed in 0..20 {
        let level = blueprint.generate(seed).unwrap();
        let bounds = named(&level, "b").bounds;
        let open: Vec<Pos> = bounds
            .rim()
            .filter(|&cell| level.is_walkable(cell))
            .map(|cell| cell - bounds.min)
            .collect();
        used.insert(open);
    }
    assert_eq!(Vec::from_iter(used), [[Pos::new(2, 0)], [Pos::new(0, 2)]]);
}

#[test]
fn a_room_with_one_choice_gets_it_and_the_others_make_way() {
    let rooms = [
        r#"a: tags: ["closet", "large"]"#,
        r#"b: tags: ["large"]"#,
        r#"c: tags: ["large"]"#,
    ];
    for seed in 0..20 {
        let level = lettered(&rooms, &["ab", "bc"], "").generate(seed).unwrap();
        assert_eq!(named(&level, "a").prefab, "closet");
    }
}

#[test]
fn a_closed_room_passes_its_check_only_if_a_dungeon_cuts_doors_in_it() {
    let subjects = [Id::new(Kind::Prefab, "cell")];
    assert!(
        !check(&rooms(), &subjects, CheckScope::Pools)
            .problems
            .is_empty()
    );
    assert!(
        check(
            &dungeon(ROOMS, LINKS, "").library,
            &subjects,
            CheckScope::Pools
        )
        .problems
        .is_empty()
    );
}

#[test]
fn passes_open_nothing_cut_nothing_off_and_can_be_aimed_at_rooms() {
    let passes = r#"corridors: true, passes: [(pass: Lakes(share: 0.4, scale: 6)), (pass: Rivers(spacing: 3)),
        (pass: Vegetation(tile: "tall-grass", on: Walls, cover: 1.0)), (pass: Vegetation(tile: "pillar", cover: 1.0, thickness: 0.2)),
        (pass: Treasure(density: 100.0, rooms: ["large"])), (pass: Squads(density: 60.0))]"#;
    let blueprint = dungeon(ROOMS, LINKS, passes);
    for seed in 0..20 {
        let level = blueprint.generate(seed).unwrap();
        assert_has_exactly_its_links(&level);
        assert!(level.rows().any(|row| row.contains('~')));
        let is_in = |name, at: &Pos| named(&level, name).bounds.contains(*at);
        let treasure = cells_of(&level, ObjectKind::Treasure);
        assert!(
            !treasure.is_empty()
                && treasure
                    .iter()
                    .all(|at| is_in("hall", at) || is_in("throne", at))
        );
        let squads = cells_of(&level, ObjectKind::Creature);
        assert!(!squads.is_empty() && !squads.iter().any(|at| is_in("gate", at)));
    }
}

#[test]
fn a_rooms_variation_and_fields_come_with_it() {
    let mut library = rooms();
    let refs = r#"'v': (terrain: [(tile: "water"), (tile: "floor")]), 'b': (place: [(what: Feature("strongbox"))], values: {"gold": 77})"#;
    library.insert(
        "closet",
        room("closet", "##+## #...# v...# #b..# #####", refs).into(),
    );
    let blueprint = dungeon_in(
        library,
        r#"rooms: [(name: "a", tags: ["small"]), (name: "b", tags: ["closet"])], links: [(from: "a", to: "b")]"#,
    );
    let mut has_water = BTreeSet::new();
    for seed in 0..12 {
        let level = blueprint.generate(seed).unwrap();
        assert_has_exactly_its_links(&level);
        has_water.insert(level.rows().any(|row| row.contains('~')));
        assert_eq!(
            level.objects[0].field("gold"),
            Some(&crate::FieldValue::Int(77))
        );
    }
    assert_eq!(has_water.len(), 2);
}

#[test]
fn a_door_is_cut_beside_a_script_that_leaves_the_floor_open() {
    let mut library = rooms();
    library.insert(
        "closet",
        room(
            "closet",
            "##### #vvv# #vvv# #####",
            r#"'v': (terrain: [(tile: "rubble"), (tile: "floor")], each: true)"#,
        )
        .into(),
    );
    let blueprint = dungeon_in(
        library,
        r#"rooms: [(name: "a", tags: ["closet"]), (name: "b", tags: ["closet"])], links: [(from: "a", to: "b")]"#,
    );
    assert_has_exactly_its_links(&blueprint.generate(0).unwrap());
}

#[test]
fn a_pass_that_is_aimed_at_no_room_is_a_problem() {
    let library = dungeon(ROOMS, LINKS, r#"passes: [(pass: Traps(rooms: ["larg"]))]"#).library;
    let problems = check(
        &library,
        &[Id::new(Kind::Preset, "test")],
        CheckScope::Pools,
    )
    .problems;
    assert!(
        problems[0]
            .fault
            .message
            .contains("the nearest is \"large\"")
    );
}
