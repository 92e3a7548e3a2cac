//! Generation keeps what was painted, and puts nothing where the party cannot get to it.

use std::collections::BTreeSet;

use crate::content::{Id, Kind, Library, Prefab};
use crate::progress::Progress;
use crate::testing::{library, preset, sketch, typed};
use crate::{Blueprint, Level, Object, ObjectKind, Pos};

const CHEST: &str = r#"'c': (place: [(what: Feature("chest"))]),"#;

fn blueprint(library: &mut Library, fields: &str) -> Blueprint {
    library.insert("test", typed("Preset", fields));
    Blueprint::of(library, &Id::new(Kind::Preset, "test")).unwrap()
}

/// Some seeds of a cave with one room stamped in it, and these passes after that.
fn caves_with(room: Prefab, passes: &str) -> Vec<Level> {
    let mut library = library().without(&[Kind::Prefab]);
    library.insert("room", room.into());
    let passes = format!("(pass: Caves()), (pass: Stamps(density: 1.0)), {passes}");
    let blueprint = blueprint(
        &mut library,
        &format!("map: Region(width: 40, height: 25, passes: [{passes}])"),
    );
    (0..40)
        .map(|seed| blueprint.generate(seed).unwrap())
        .collect()
}

fn count(level: &Level, name: &str) -> usize {
    level
        .objects()
        .iter()
        .filter(|object| object.name() == name)
        .count()
}

#[test]
fn a_closet_behind_a_lever_a_phase_wall_or_a_machine_keeps_its_chest() {
    let lever = "'l': (triggers: [(on: Entered, effect: Open, target: 'w')]), 'w': (),";
    let mut behind_lever = sketch(
        "Room",
        "####### +.l.wc# #######",
        &format!("{CHEST}{lever}"),
    );
    behind_lever.terrain.set(Pos::new(4, 1), '#');
    let rooms = [
        behind_lever,
        sketch("Room", "###### +..%c# ######", CHEST),
        sketch("Room", "###### +..Rc# ######", CHEST),
    ];
    for room in rooms {
        for level in caves_with(room, "(pass: Ends())") {
            assert_eq!(count(&level, "chest"), 1, "seed {}", level.seed);
        }
    }
}

#[test]
fn a_room_is_joined_and_never_culled() {
    for connect in ["pockets: Cull", "smallest: 200"] {
        let passes = format!("(pass: Connect({connect})), (pass: Ends())");
        for level in caves_with(sketch("Room", "#### +.c# ####", CHEST), &passes) {
            let steps = crate::level::measure::from_start(&level);
            assert!(
                steps.get(level.objects()[0].at()).is_some(),
                "seed {}",
                level.seed
            );
        }
    }
}

#[test]
fn ends_keeps_painted_exits_and_adds_only_those_that_are_missing() {
    for wanted in [1, 3] {
        for level in caves_with(
            sketch("Room", "#### +.X# ####", ""),
            &format!("(pass: Ends(exits: {wanted}))"),
        ) {
            assert_eq!(level.exits().len(), wanted);
            assert!(level.exits()[0].within(2).any(|pos| level.doors().get(pos)));
        }
    }
}

#[test]
fn the_start_keeps_away_from_painted_creatures_rather_than_delete_them() {
    let rat = r#"'a': (place: [(what: Creature("rat"))]),"#;
    for level in caves_with(
        sketch("Room", "#### +.a# ####", rat),
        "(pass: Ends(safe: 12))",
    ) {
        let steps = crate::level::measure::from_start(&level);
        assert!(
            steps.get(level.objects()[0].at()).unwrap() >= 12,
            "seed {}",
            level.seed
        );
    }
    for level in caves_with(sketch("Room", "#### +@a# ####", rat), "(pass: Ends())") {
        assert_eq!(count(&level, "rat"), 1);
    }
}

#[test]
fn a_party_that_starts_in_a_closet_gets_an_exit_outside_it() {
    for level in caves_with(sketch("Room", "##### +.R@# #####", ""), "(pass: Ends())") {
        assert!(level.exits()[0].range(level.start()) > 3);
    }
}

#[test]
fn no_two_creatures_share_a_cell() {
    for (name, changes) in [
        ("garrison", "plane=on"),
        ("crypt", "plane=on"),
        ("garrison", ""),
    ] {
        let blueprint = preset(name, changes);
        for seed in 0..40 {
            let level = blueprint.generate(seed).unwrap();
            let mut cells = BTreeSet::new();
            let mut creatures = level
                .objects()
                .iter()
                .filter(|object| object.kind() == ObjectKind::Creature);
            assert!(
                creatures.all(|creature| cells.insert(creature.at())),
                "{name} {seed}"
            );
        }
    }
}

/// A world in which a painted place with a key leads one way, by its portal, to the lock.
fn world_from(picture: &str) -> Blueprint {
    let mut library = library();
    library.insert(
        "hall",
        sketch(
            "Level",
            picture,
            r#"'p': (place: [(what: Portal("crypt"))]),"#,
        )
        .into(),
    );
    library.insert("hall", typed("Preset", r#"map: Level(prefab: "hall")"#));
    let world = r#"map: World(places: [(preset: "hall", keys: [(name: "k")]), (preset: "crypt")],
        links: [(from: "hall", to: "crypt", by: Portal, one_way: true)], goal_key: "k")"#;
    blueprint(&mut library, world)
}

#[test]
fn a_key_is_never_put_beyond_a_one_way_portal() {
    let blueprint =
        world_from("############ #@..######## #....p.....# #...##.....# ######....X# ############");
    for seed in 0..30 {
        let world_map = blueprint.world_map(seed, &Progress::default()).unwrap();
        let chest = world_map.maps[0]
            .objects()
            .iter()
            .find(|object| !object.keys.is_empty());
        assert!(chest.map(Object::at).unwrap().x < 5, "seed {seed}");
    }
}

#[test]
fn a_world_whose_only_way_on_cannot_be_walked_to_is_refused() {
    let blueprint = world_from("######## #@...%p# #....### ########");
    let error = blueprint
        .world_map(0, &Progress::default())
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("link 1") && error.contains("(6, 1)"),
        "{error}"
    );
}
