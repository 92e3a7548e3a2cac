//! Rolled terrain, counts, shared rolls and slots, as they come out in maps.

use std::collections::BTreeSet;

use crate::content::{Asset, Id, Kind, Library, Prefab};
use crate::testing::{library, preset, sketch, typed};
use crate::{Blueprint, FieldValue, Level, ObjectKind, Pos};

const WALL_OR_FLOOR: &str = r#"terrain: [(tile: "wall"), (tile: "floor")]"#;
const SLOT: &str = r#"'e': (place: [(what: Prefab(tags: ["piece"]))]),"#;
const HALL: &str = "####### #@....# #.eee.# #.eee.# #.eee.# #....X# #######";

fn room(tag: &str, picture: &str, refs: &str) -> Prefab {
    Prefab {
        tags: vec![tag.to_owned()],
        ..sketch("Room", picture, refs)
    }
}

fn with_rooms(rooms: &[(&str, Prefab)]) -> Library {
    let mut library = library();
    for (name, room) in rooms {
        library.insert(name, room.clone().into());
    }
    library
}

fn blueprint(mut library: Library, picture: &str, refs: &str) -> Blueprint {
    library.insert("map", sketch("Level", picture, refs).into());
    Blueprint::of(&library, &Id::new(Kind::Prefab, "map")).unwrap()
}

fn maps(blueprint: &Blueprint) -> impl Iterator<Item = Level> {
    (0..300).map(|seed| blueprint.generate(seed).unwrap())
}

/// The different first rows of floor that a corridor comes out as.
fn rows(cells: &str, refs: &str) -> BTreeSet<String> {
    let wall = "#".repeat(cells.len() + 3);
    let blueprint = blueprint(library(), &format!("{wall} #@{cells}# {wall}"), refs);
    let row = |level: Level| level.rows().nth(1).unwrap()[2..2 + cells.len()].to_owned();
    maps(&blueprint).map(row).collect()
}

fn cells_of(level: &Level, name: &str) -> Vec<Pos> {
    let named = level
        .objects()
        .iter()
        .filter(|object| object.name() == name);
    named.map(|object| object.at()).collect()
}

#[test]
fn terrain_is_rolled_by_patch_by_cell_by_count_by_group_or_together() {
    let wall = r#"terrain: [(tile: "wall")]"#;
    let cases: [(&str, String, &[&str]); 7] = [
        (
            "aa.a",
            format!("'a': ({WALL_OR_FLOOR})"),
            &["##.#", "##..", "...#", "...."],
        ),
        (
            "aa",
            format!("'a': ({WALL_OR_FLOOR}, each: true)"),
            &["##", "#.", ".#", ".."],
        ),
        (
            "aa.a",
            format!("'a': ({wall}, count: 2)"),
            &["##..", "#..#", ".#.#"],
        ),
        (
            "aa",
            format!("'a': ({wall}, count: 2, chance: 0.5)"),
            &["##", ".."],
        ),
        (
            "a.b",
            format!(r#"'a': ({wall}, group: "g"), 'b': (group: "g")"#),
            &["#..", "..."],
        ),
        (
            "a.a",
            format!(r#"'a': ({wall}, shared: "s", chance: 0.5)"#),
            &["#.#", "..."],
        ),
        (
            "a.b",
            format!(
                r#"'a': ({WALL_OR_FLOOR}, shared: "s"), 'b': (terrain: [(tile: "floor"), (tile: "water")], shared: "s")"#
            ),
            &["#..", "..~"],
        ),
    ];
    for (cells, refs, expected) in cases {
        assert_eq!(Vec::from_iter(rows(cells, &refs)), expected, "{refs}");
    }
}

#[test]
fn tiles_and_fillers_come_up_by_weight() {
    let heavy = Prefab {
        weight: 150,
        ..room("piece", "~", "")
    };
    let library = with_rooms(&[("heavy", heavy), ("light", room("piece", "=", ""))]);
    let refs = format!(r#"{SLOT} 'v': (terrain: [(tile: "floor", weight: 2), (tile: "water")])"#);
    let blueprint = blueprint(library, "##### #@ve# #####", &refs);
    let watery = |x| {
        maps(&blueprint)
            .filter(|level| level.tile_name(Pos::new(x, 1)) == Some("water"))
            .count()
    };
    assert!((80..120).contains(&watery(2)) && (205..245).contains(&watery(3)));
}

#[test]
fn a_count_places_exactly_so_many_and_a_shared_table_gives_one_result() {
    let refs = r#"'g': (place: [(what: Table("traps"))], count: 3, each: true, shared: "s")"#;
    let blueprint = blueprint(library(), "######### #@gg.ggg# #########", refs);
    let (mut kinds, mut layouts) = (BTreeSet::new(), BTreeSet::new());
    for level in maps(&blueprint) {
        let cells = cells_of(&level, level.objects()[0].name());
        assert_eq!((cells.len(), level.objects().len()), (3, 3));
        kinds.insert(level.objects()[0].name().to_owned());
        layouts.insert(cells);
    }
    assert_eq!((kinds.len(), layouts.len()), (3, 10));
}

#[test]
fn a_slot_is_filled_in_its_middle_turned_every_way_and_nested() {
    let inner = r#"'w': (place: [(what: Creature("wolf"))], route: "p"), 'p': (), 'e': (place: [(what: Prefab(tags: ["core"]))])"#;
    let mut piece = room("piece", "wp. .e. ...", inner);
    let Asset::Prefab(declared) = typed(
        "Prefab",
        r#"role: Room, terrain: ["."], fields: [(name: "mood", kind: Int, default: 7)]"#,
    ) else {
        unreachable!()
    };
    piece.fields.clone_from(&declared.fields);
    let library = with_rooms(&[
        ("piece", piece),
        (
            "core",
            room("core", "w", r#"'w': (place: [(what: Creature("rat"))])"#),
        ),
        ("too-big", room("piece", "~~~~ ~~~~", "")),
    ]);
    let mut poses = BTreeSet::new();
    for level in maps(&blueprint(library.clone(), HALL, SLOT)) {
        let wolf = level
            .objects()
            .iter()
            .find(|object| object.name() == "wolf")
            .unwrap();
        let waypoint = wolf.squad.as_ref().unwrap().route[0];
        assert_eq!(
            (cells_of(&level, "rat"), wolf.at().range(waypoint)),
            (vec![Pos::new(3, 3)], 1)
        );
        assert_eq!(
            level.prefab_field(Pos::new(2, 2), "mood"),
            Some(&FieldValue::Int(7))
        );
        poses.insert((wolf.at(), waypoint));
    }
    assert_eq!(poses.len(), 8);
    let upright = blueprint(
        library,
        HALL,
        &SLOT.replace(r#""piece"]"#, r#""piece"], upright: true"#),
    );
    assert!(maps(&upright).all(|level| cells_of(&level, "wolf") == [Pos::new(2, 2)]));
}

#[test]
fn variation_that_cannot_be_rolled_is_refused_with_its_cell_and_cause() {
    let holding = |tag: &str, wanted: &str| room(tag, "e", &SLOT.replace("piece", wanted));
    let chain = |length: usize| {
        let tag = |link| {
            if link == 0 {
                "piece".to_owned()
            } else {
                format!("t{link}")
            }
        };
        let mut library = with_rooms(&[("end", room(&tag(length), ".", ""))]);
        for link in 0..length {
            library.insert(
                &format!("link{link}"),
                holding(&tag(link), &tag(link + 1)).into(),
            );
        }
        library
    };
    assert!(blueprint(chain(3), HALL, SLOT).generate(0).is_ok());
    let looped = with_rooms(&[
        ("a", holding("piece", "other")),
        ("b", holding("other", "piece")),
    ]);
    for (library, refs, cause) in [
        (chain(4), SLOT, "slots nest at most 4 deep"),
        (
            looped,
            SLOT,
            r#"a loop: "map" holds "a" holds "b" holds "a""#,
        ),
        (library(), SLOT, "nothing fills this slot"),
        (
            with_rooms(&[("a", room("piece", "....", ""))]),
            SLOT,
            r#"the smallest, "a", is 4×1"#,
        ),
        (
            library(),
            "'e': (count: 10)",
            "a count of 10, and is painted on 9 cells",
        ),
    ] {
        let error = blueprint(library, HALL, refs)
            .generate(0)
            .unwrap_err()
            .to_string();
        assert!(
            error.contains("cell (2, 2)") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn every_starter_garrison_has_one_generator_phase_walls_and_stasis_traps() {
    let blueprint = preset("garrison", "");
    for seed in 0..60 {
        let level = blueprint.generate(seed).unwrap();
        assert_eq!(cells_of(&level, "phase-generator").len(), 1);
        assert!(
            level.rows().any(|row| row.contains('%'))
                && !cells_of(&level, "stasis-trap").is_empty()
        );
    }
}

#[test]
fn a_garrison_that_is_pinned_without_a_generator_has_no_phase_walls_and_no_scrambling() {
    let pins = ["north_west", "north_east", "south_east", "south_west"]
        .map(|corner| format!("{corner}.pin=ghost-relay"));
    for needs_generator in [true, false] {
        let changes = format!(
            "{} garrison.needs_generator={needs_generator}",
            pins.join(" ")
        );
        let game = preset("garrison", &changes).play(1).unwrap();
        assert_eq!(
            game.level().rows().any(|row| row.contains('%')),
            !needs_generator
        );
        assert_eq!(
            game.view(false).garrison().unwrap().scrambled,
            !needs_generator
        );
    }
}

#[test]
fn tidying_leaves_no_bad_door_where_there_were_some() {
    for name in ["crypt", "ruins"] {
        let count = |changes| {
            let blueprint = preset(name, changes);
            let (mut doors, mut bad) = (0, 0);
            for seed in 100..130 {
                let doorways = blueprint.generate(seed).unwrap().doorways();
                doors += doorways.doors.count();
                bad += doorways
                    .doors
                    .iter()
                    .filter_map(|door| doorways.fault(door))
                    .count();
            }
            (doors, bad)
        };
        let ((doors, bad), (_, untidied)) = (count(""), count("tidy-doors.muted=true"));
        assert!(
            doors > 30 && bad == 0 && untidied > 5,
            "{name}: {doors} {bad} {untidied}"
        );
    }
}

#[test]
fn troves_and_guardians_stand_on_painted_sites() {
    let mut library = with_rooms(&[(
        "site",
        room("s", "=== =s= ===", "'s': (place: [(what: Site)])"),
    )]);
    let passes =
        r#"(pass: Noise(floor: 1.0)), (pass: Stamps(tags: ["s"], density: 8.0)), (pass: Ends())"#;
    let fields =
        format!("map: Region(width: 40, height: 30, passes: [{passes}]), plane: (events: 0.0)");
    library.insert("p", typed("Preset", &fields));
    let blueprint = Blueprint::of(&library, &Id::new(Kind::Preset, "p")).unwrap();
    for level in maps(&blueprint).take(10) {
        let sites = level
            .objects()
            .iter()
            .filter(|object| matches!(object.kind, ObjectKind::Trove | ObjectKind::Guardian));
        let painted: Vec<bool> = sites
            .map(|site| level.tile_name(site.at() + Pos::new(1, 0)) == Some("bridge"))
            .collect();
        assert!(painted.len() >= 4 && !painted.contains(&false));
    }
}

#[test]
fn every_prefab_of_the_starter_makes_a_map_to_play_on_its_own() {
    let library = library();
    for (name, _) in library.all::<Prefab>() {
        let blueprint = Blueprint::of(&library, &Id::new(Kind::Prefab, name)).unwrap();
        assert_eq!(blueprint.play(1).err(), None, "{name}");
    }
}

#[test]
fn a_search_by_tag_follows_each_change_to_the_prefabs_and_leaves_earlier_copies_alone() {
    let tags = ["b".to_owned(), "a".to_owned()];
    let names = |library: &Library| -> Vec<String> {
        let found = library.tagged_prefabs(&tags);
        found.map(|(name, _)| name.to_owned()).collect()
    };
    let tagged = |tags: &[&str]| {
        let mut prefab = sketch("Room", "... ...", "");
        prefab.tags = tags.iter().map(ToString::to_string).collect();
        prefab.into()
    };
    let mut library = library();
    library.insert("two", tagged(&["a", "b"]));
    library.insert("one", tagged(&["a"]));
    let before = library.clone();
    assert_eq!(names(&before), ["one", "two"]);
    library.insert("one", tagged(&["c"]));
    assert_eq!(names(&library), ["two"]);
    library.remove(&Id::new(Kind::Prefab, "two"));
    assert!(names(&library).is_empty());
    assert_eq!(names(&before), ["one", "two"]);
}
