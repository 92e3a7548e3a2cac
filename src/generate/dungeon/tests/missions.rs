//! Locks, levers and exits, in graphs that are drawn or grown.

use std::collections::BTreeSet;

use super::{
    LINKS, ROOMS, assert_has_exactly_its_links, cells_of, dungeon, dungeon_in, is_won_by_a_bot,
    lettered, named, room, rooms,
};
use crate::content::{Layout, Opening};
use crate::formats::map::MapFile;
use crate::generate::dungeon::whole_mission;
use crate::grid::Pos;
use crate::level::ObjectKind;
use crate::testing::{library, preset, world};

#[test]
fn links_can_be_secret_one_way_spent_or_worked_by_a_lever() {
    let rooms = [r#"a: key: "small""#, r#"b: lever: "winch""#, "c", "d"];
    let links = [
        "ab: secret: true",
        r#"bc: lever: "winch""#,
        "ca: one_way: true",
        r#"cd: lock: "small", uses_up: true"#,
    ];
    let blueprint = lettered(&rooms, &links, "corridors: true");
    for seed in 0..8 {
        let level = blueprint.generate(seed).unwrap();
        let doors: Vec<Pos> = level
            .passages()
            .iter()
            .map(|passage| passage.cells[0])
            .collect();
        let barriers = level.barriers();
        assert_eq!(level.tile(doors[0]).unwrap().opening, Opening::Hidden);
        assert_eq!(barriers[&doors[1]].gate, Some(crate::level::Gate::Shut));
        assert!(
            barriers[&doors[2]].allows(doors[2], level.passages()[2].cells[1])
                && barriers[&doors[2]].one_way.is_some()
        );
        assert!(barriers[&doors[3]].lock.as_ref().unwrap().uses_up);
        assert!(
            named(&level, "b")
                .bounds
                .contains(cells_of(&level, ObjectKind::Lever)[0])
        );
    }
    assert!(is_won_by_a_bot(&blueprint, 0));
}

#[test]
fn a_graph_that_cannot_work_is_refused_at_the_room_or_link_at_fault() {
    let k33 = ["ad", "ae", "af", "bd", "be", "bf", "cd", "ce", "cf"];
    let spent = r#"lock: "s", uses_up: true"#;
    let cases: [(&[&str], &[&str], &[&str]); 14] = [
        (&[], &[], &["no rooms"]),
        (&["a", "a"], &[], &["room \"a\"", "has that name"]),
        (
            &["a", "b"],
            &["ax"],
            &["from \"a\" to \"x\"", "no room named \"x\""],
        ),
        (&["a", "b"], &[], &["room \"b\"", "no links join it"]),
        (
            &["a", "b", "c", "d", "e", "f"],
            &k33,
            &["not planar", " – "],
        ),
        (
            &["a", r#"b: tags: ["closet"]"#, "c"],
            &["ab", "bc"],
            &["room \"b\"", "2 links", "1 door"],
        ),
        (
            &["a", r#"b: tags: ["larg"]"#],
            &["ab"],
            &["room \"b\"", "the nearest is \"large\""],
        ),
        (
            &["a", r#"b: key: "gold""#],
            &[r#"ab: lock: "gold""#],
            &["from \"a\" to \"b\"", "key \"gold\" is in \"b\", behind"],
        ),
        (
            &["a", "b"],
            &[r#"ab: lever: "winch""#],
            &["no room holds the lever \"winch\""],
        ),
        (
            &["a", "b"],
            &["ba: one_way: true"],
            &["from \"b\" to \"a\"", "one way"],
        ),
        (
            &["a", "b", "c"],
            &["ab: one_way: true", "ac"],
            &["from \"a\" to \"b\"", "unable to get to an exit"],
        ),
        (
            &[r#"a: key: "s""#, "b", "c"],
            &[&format!("ab: {spent}"), &format!("ac: {spent}")],
            &["from \"a\" to \"b\"", "spend its \"s\" key"],
        ),
        (
            &["a", r#"b: key: "gold", chance: 0.99"#, "c"],
            &["ab", r#"ac: lock: "gold""#],
            &["leaves out \"b\"", "no room holds the key"],
        ),
        (
            &["a", "b: chance: 0.99", "c"],
            &["ab", "bc"],
            &["leaves out \"b\"", "no way to an exit"],
        ),
    ];
    for (rooms, links, said) in cases {
        let error = lettered(rooms, links, "corridors: true")
            .generate(0)
            .unwrap_err()
            .to_string();
        assert!(said.iter().all(|part| error.contains(part)), "{error}");
    }
    let error = dungeon(ROOMS, LINKS, "passes: [(pass: Loops())]")
        .generate(0)
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("loops: ") && error.contains("dress or fill"),
        "{error}"
    );
}

#[test]
fn a_grown_graph_has_its_size_locks_and_loops_and_freezes_to_the_same_map() {
    let (mut graphs, mut patterns) = (BTreeSet::new(), BTreeSet::new());
    for (seed, (size, locks, loops)) in (0..40).zip(
        [(2, 0, 0), (8, 0, 3), (10, 2, 2), (16, 2, 2), (26, 4, 4)]
            .into_iter()
            .cycle(),
    ) {
        let mut blueprint = dungeon_in(
            rooms(),
            &format!(
                r#"corridors: true, grown: (size: {size}, locks: {locks}, loops: {loops}, tags: ["small", "large"])"#
            ),
        );
        let level = blueprint.generate(seed).unwrap();
        assert_has_exactly_its_links(&level);
        assert_eq!(
            [
                level.rooms().len(),
                cells_of(&level, ObjectKind::Lock).len(),
                level.passages().len()
            ],
            [size, locks, size - 1 + loops]
        );
        // No loop leads round a lock.
        assert!(
            level
                .rooms()
                .iter()
                .all(|room| room.visits > 0 || !room.name.starts_with("key"))
        );
        patterns.extend(level.objects.iter().map(|object| object.kind.name()));
        patterns.extend(
            level
                .rooms()
                .iter()
                .any(|room| room.name == "risk-1")
                .then_some("risk"),
        );

        let Layout::Dungeon(dungeon) = &mut blueprint.preset_mut().map else {
            unreachable!()
        };
        let mission = whole_mission(dungeon, seed).unwrap();
        let halls = mission
            .rooms
            .iter()
            .filter(|room| room.name.starts_with("hall"));
        assert!(halls.map(|room| room.danger).is_sorted());
        graphs.extend((size == 16).then(|| mission.ends.clone()));
        (dungeon.rooms, dungeon.links, dungeon.grown) = (mission.rooms, mission.links, None);
        assert!(blueprint.generate(seed).unwrap() == level);
    }
    assert_eq!(graphs.len(), 8);
    assert!(
        ["lever", "one-way", "risk"]
            .iter()
            .all(|pattern| patterns.contains(pattern))
    );
    let error = dungeon_in(rooms(), "grown: (size: 5)")
        .generate(0)
        .unwrap_err()
        .to_string();
    assert!(error.contains("at least 10"), "{error}");
}

#[test]
fn a_winning_walk_fetches_only_the_keys_that_it_needs() {
    let rooms = ["a", "b", r#"c: key: "gold""#, r#"d: key: "tin""#, "e", "f"];
    let level = lettered(
        &rooms,
        &[
            "ab",
            "bc",
            "ad",
            r#"ae: lock: "tin""#,
            r#"bf: lock: "gold""#,
        ],
        "corridors: true",
    )
    .generate(0)
    .unwrap();
    assert_eq!(
        Vec::from_iter(level.rooms().iter().map(|room| room.visits)),
        [1, 2, 1, 0, 0, 1]
    );
    let file = serde_json::to_value(MapFile::new(&level)).unwrap();
    let read: MapFile = serde_json::from_value(file).unwrap();
    assert_eq!(read.into_level(&library()).unwrap().details, level.details);
}

#[test]
fn the_starters_dungeons_are_sound_and_can_be_places_of_a_world() {
    for name in ["stronghold", "catacombs"] {
        let blueprint = preset(name, "");
        (0..25).for_each(|seed| assert_has_exactly_its_links(&blueprint.generate(seed).unwrap()));
        assert!(is_won_by_a_bot(&blueprint, 0), "{name}");
    }
    let places = r#"places: [(preset: "field"), (preset: "stronghold"), (preset: "catacombs")],
        links: [(from: "field", to: "stronghold"), (from: "stronghold", to: "catacombs")]"#;
    let world = world(places, "");
    for seed in 0..3 {
        let world_map = world.world_map(seed, &Default::default()).unwrap();
        assert!(
            world_map
                .flaws(&world.preset.party, &world.library)
                .is_empty()
        );
    }
}

#[test]
fn the_graph_and_not_a_prefab_says_where_the_exits_are() {
    let mut library = rooms();
    library.insert(
        "closet",
        room("closet", "##?## #...# #.X.# #...# #####", "").into(),
    );
    let blueprint = dungeon_in(
        library,
        r#"rooms: [(name: "a", tags: ["small"], exit: true), (name: "b", tags: ["closet"])], links: [(from: "a", to: "b")]"#,
    );
    let level = blueprint.generate(0).unwrap();
    assert!(matches!(level.exits[..], [exit] if named(&level, "a").bounds.contains(exit)));
    // A door that is painted as more than a door stays.
    assert_eq!(
        Vec::from_iter(
            level.passages()[0]
                .cells
                .iter()
                .filter_map(|&cell| level.tile_name(cell))
        ),
        ["floor", "hidden-door"]
    );
}

#[test]
fn a_long_chain_of_levers_is_proved() {
    let names: Vec<char> = ('a'..='t').collect();
    let rooms: Vec<String> = names
        .iter()
        .map(|name| format!(r#"{name}: lever: "{name}""#))
        .collect();
    let links: Vec<String> = names
        .windows(2)
        .map(|pair| format!(r#"{0}{1}: lever: "{0}""#, pair[0], pair[1]))
        .collect();
    let [rooms, links] = [&rooms, &links].map(|all| Vec::from_iter(all.iter().map(String::as_str)));
    assert_eq!(
        lettered(&rooms, &links, "corridors: true")
            .generate(0)
            .unwrap()
            .triggers
            .len(),
        19
    );
}

#[cfg(feature = "gui")]
#[test]
fn the_proof_of_a_dungeon_can_be_cancelled() {
    let (blueprint, progress) = (
        dungeon(ROOMS, LINKS, "corridors: true"),
        crate::progress::Progress::default(),
    );
    blueprint.prove_dungeon(&progress).unwrap();
    progress.cancel();
    let error = blueprint.prove_dungeon(&progress).unwrap_err();
    assert_eq!(error.detail(), "cancelled");
}
