//! Dungeons, judged by the cells of their maps.

use std::collections::{BTreeMap, BTreeSet};

use crate::Blueprint;
use crate::bench::lattice_dungeon;
use crate::check::{CheckScope, check};
use crate::content::{Id, Kind, Layout, Library, Opening, Prefab};
use crate::formats::map::MapFile;
use crate::grid::{Areas, BitGrid, Pos};
use crate::level::{Level, ObjectKind, PlacedRoom};
use crate::survey::{BotStyle, Playtest, Verdict};
use crate::testing::{library, preset, sketch, typed, world};

const ROOMS: &str = r#"(name: "gate", tags: ["small"], start: true), (name: "hall", tags: ["large"]),
    (name: "shrine", tags: ["small"], key: "gold"), (name: "hoard", tags: ["small"], chance: 0.5),
    (name: "throne", tags: ["large"], exit: true)"#;
const LINKS: &str = r#"(from: "gate", to: "hall"), (from: "hall", to: "shrine"), (from: "shrine", to: "gate"),
    (from: "hall", to: "hoard"), (from: "hall", to: "throne", lock: "gold")"#;

/// `_` is blank.
fn room(tag: &str, picture: &str, refs: &str) -> Prefab {
    let mut prefab = sketch("Room", picture, refs);
    for (cell, glyph) in prefab.terrain.clone().marks() {
        prefab
            .terrain
            .set(cell, if glyph == '_' { ' ' } else { glyph });
    }
    Prefab {
        tags: vec![tag.to_owned()],
        ..prefab
    }
}

fn rooms() -> Library {
    let mut library = library();
    let wide = ["#########", &"#.......# ".repeat(6), "#########"].join(" ");
    for (name, tag, picture) in [
        ("cell", "small", "###### #....# #....# #....# ######"),
        (
            "elbow",
            "small",
            "#####__ #...#__ #...### #.....# #.....# #######",
        ),
        ("yard", "small", "..... ..... ..... ....."),
        ("hall", "large", &wide),
        (
            "cross",
            "large",
            "__##+##__ __#...#__ ###...### #.......# +.......+ #.......# ###...### __#...#__ __##+##__",
        ),
        ("closet", "closet", "##+## #...# #...# #####"),
    ] {
        library.insert(name, room(tag, picture, "").into());
    }
    library
}

fn dungeon_in(mut library: Library, fields: &str) -> Blueprint {
    library.insert("test", typed("Preset", &format!("map: Dungeon({fields})")));
    Blueprint::of(&library, &Id::new(Kind::Preset, "test")).unwrap()
}

fn dungeon(rooms_: &str, links: &str, more: &str) -> Blueprint {
    dungeon_in(
        rooms(),
        &format!("rooms: [{rooms_}], links: [{links}], {more}"),
    )
}

/// Small rooms with letters for names, and links such as `ab`. Either may have more fields after a colon.
fn lettered(rooms: &[&str], links: &[&str], more: &str) -> Blueprint {
    let parts = |text: &str| {
        text.split_once(':')
            .map_or((text.to_owned(), String::new()), |(name, rest)| {
                (name.to_owned(), rest.to_owned())
            })
    };
    let room = |(name, rest): (String, String)| {
        let tags = if rest.contains("tags") {
            ""
        } else {
            r#"tags: ["small"],"#
        };
        format!("(name: {name:?}, {tags} {rest}),")
    };
    let link = |(ends, rest): (String, String)| {
        format!("(from: {:?}, to: {:?}, {rest}),", &ends[..1], &ends[1..])
    };
    let rooms: String = rooms.iter().map(|text| room(parts(text))).collect();
    dungeon(
        &rooms,
        &links
            .iter()
            .map(|text| link(parts(text)))
            .collect::<String>(),
        more,
    )
}

fn named<'a>(level: &'a Level, name: &str) -> &'a PlacedRoom {
    level.rooms().iter().find(|room| room.name == name).unwrap()
}

fn cells_of(level: &Level, kind: ObjectKind) -> Vec<Pos> {
    level
        .objects
        .iter()
        .filter(|object| object.kind == kind)
        .map(|object| object.at())
        .collect()
}

/// With its passages walled up, a map has to fall into just its rooms, and each passage has to touch just its two.
#[track_caller]
fn assert_has_exactly_its_links(level: &Level) {
    let floor = level.where_tile(|tile| tile.lets_hostiles_pass());
    assert!(level.size().rect().rim().all(|cell| !floor.get(cell)));
    let passages = BitGrid::of(
        level.size(),
        level
            .passages()
            .iter()
            .flat_map(|passage| passage.cells.clone()),
    );
    assert_eq!(
        Areas::with_corners(&passages).count(),
        level.passages().len()
    );
    let areas = Areas::with_corners(&(&floor - &passages));
    let mut area_of = BTreeMap::new();
    for passage in level.passages() {
        let (cells, last) = (&passage.cells, passage.cells.len() - 1);
        assert!(cells.iter().all(|&cell| floor.get(cell)));
        assert!(
            cells
                .windows(2)
                .all(|step| step[0].distance_squared(step[1]) == 1)
        );
        let mut ends = BTreeSet::new();
        for (name, inside) in [
            (&passage.from, cells[0] * 2 - cells[1]),
            (&passage.to, cells[last] * 2 - cells[last - 1]),
        ] {
            let area = areas.at(inside).unwrap();
            assert!(named(level, name).bounds.contains(inside));
            assert_eq!(*area_of.entry(name).or_insert(area), area);
            ends.insert(area);
        }
        assert!(
            cells[1..last]
                .iter()
                .flat_map(|cell| cell.sides())
                .all(|side| areas.at(side).is_none())
        );
        assert_eq!(
            BTreeSet::from_iter(
                cells
                    .iter()
                    .flat_map(|cell| cell.sides())
                    .filter_map(|side| areas.at(side))
            ),
            ends
        );
    }
    assert_eq!(
        BTreeSet::from_iter(area_of.values()).len(),
        level.rooms().len()
    );
}

fn is_won_by_a_bot(blueprint: &Blueprint, seed: u64) -> bool {
    let playtest = Playtest {
        style: BotStyle::Careful,
        cap: 3000,
    };
    let options = crate::play::Options {
        peaceful: true,
        ..Default::default()
    };
    let game = blueprint
        .play_map(blueprint.generate(seed).unwrap().into(), options)
        .unwrap();
    playtest.play(game, |_, _| {}).verdict == Verdict::Won
}

#[test]
fn the_five_room_example_is_as_it_is_drawn_on_every_seed() {
    for corridors in [true, false] {
        let blueprint = dungeon(ROOMS, LINKS, &format!("corridors: {corridors}"));
        let mut hoards = 0;
        for seed in 0..60 {
            let level = blueprint.generate(seed).unwrap();
            assert_has_exactly_its_links(&level);
            assert_eq!(level.rooms().len(), level.passages().len());
            hoards += level.rooms().len() - 4;
            assert!(named(&level, "gate").bounds.contains(level.start()));
            assert!(named(&level, "throne").bounds.contains(level.exits[0]));
            assert!(
                named(&level, "shrine")
                    .bounds
                    .contains(cells_of(&level, ObjectKind::Key)[0])
            );
            assert_eq!(
                cells_of(&level, ObjectKind::Lock),
                [level.passages().last().unwrap().cells[0]]
            );
            assert_eq!(
                level
                    .passages()
                    .iter()
                    .any(|passage| passage.cells.len() > 2),
                corridors
            );
            let prefabs: BTreeSet<_> = level.rooms().iter().map(|room| &room.prefab).collect();
            assert_eq!(
                prefabs.len(),
                level.rooms().len(),
                "seed {seed} repeats a prefab"
            );
        }
        assert!((20..=40).contains(&hoards));
        assert!(blueprint.generate(3) == blueprint.generate(3));
        assert!(is_won_by_a_bot(&blueprint, 1));
    }
}

#[test]
fn lattices_with_cycles_are_laid_out_compactly() {
    for (rooms, links, seeds) in [(9, 11, 30), (17, 20, 15), (41, 44, 6), (200, 224, 1)] {
        for (seed, corridors) in (0..seeds).flat_map(|seed| [(seed, false), (seed, true)]) {
            let level = lattice_dungeon(rooms, links, corridors, seed)
                .generate(seed)
                .unwrap();
            assert_has_exactly_its_links(&level);
            assert_eq!(
                (level.rooms().len(), level.passages().len()),
                (rooms, links)
            );
            let built: usize = level
                .rooms()
                .iter()
                .map(|room| room.bounds.size().area())
                .sum();
            assert!(
                4 * built > level.size().area(),
                "{rooms} rooms, seed {seed}"
            );
        }
    }
}

#[test]
fn large_blocks_that_share_a_room_leave_each_other_space() {
    // These graphs have blocks of 87 and 21 rooms, and of 63 and 28.
    for seed in [426, 699] {
        let level = lattice_dungeon(200, 224, false, seed)
            .generate(seed)
            .unwrap();
        assert_has_exactly_its_links(&level);
    }
}

#[test]
fn a_graph_that_needs_a_long_way_round_gets_a_corridor_or_names_its_cycle() {
    let (rooms, links) = (
        ["a", "b", "c", "d"].map(|name| format!(r#"{name}: tags: ["large"]"#)),
        ["ab", "ac", "ad", "bc", "bd", "cd"],
    );
    let rooms = rooms.each_ref().map(String::as_str);
    for seed in 0..5 {
        assert_has_exactly_its_links(
            &lettered(&rooms, &links, "corridors: true")
                .generate(seed)
                .unwrap(),
        );
    }
    let error = lettered(&rooms, &links, "")
        .generate(0)
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("the cycle") && error.contains("switch corridors on"),
        "{error}"
    );
}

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
        let mission = super::whole_mission(dungeon, seed).unwrap();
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
fn corridors_bend_to_join_doors_that_cannot_face_each_other() {
    let mut library = rooms();
    library.insert(
        "closet",
        Prefab {
            upright: true,
            ..room("closet", "##+## #...# #...# #####", "")
        }
        .into(),
    );
    library.insert(
        "gallery",
        room(
            "gallery",
            "########## #........# +........+ #........# ##########",
            "",
        )
        .into(),
    );
    let ring = |count: usize, tag: &str, links: usize| {
        let rooms: String = (0..count)
            .map(|room| format!(r#"(name: "{room}", tags: ["{tag}"]),"#))
            .collect();
        let links: String = (0..links)
            .map(|room| format!(r#"(from: "{room}", to: "{}"),"#, (room + 1) % count))
            .collect();
        dungeon_in(
            library.clone(),
            &format!("rooms: [{rooms}], links: [{links}], corridors: true"),
        )
    };
    for blueprint in [
        ring(2, "closet", 1),
        ring(4, "gallery", 4),
        ring(8, "gallery", 8),
    ] {
        (0..5).for_each(|seed| assert_has_exactly_its_links(&blueprint.generate(seed).unwrap()));
    }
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
