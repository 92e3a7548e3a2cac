//! Keys, locks and soft locks, in each role of prefab.

use super::{QUARTER, painted, rules, rules_in};
use crate::check::{CheckScope, Fault, Rule, check};
use crate::content::{Id, Kind, LayerId, Prefab, Ref};
use crate::draw::{OverlayInput, OverlayKind};
use crate::grid::Pos;
use crate::project::check_assets;
use crate::testing::{library, preset, sketch, typed};

const REFS: &str =
    r#"'k': (place: [(what: Key("small"))]), 'd': (lock: (key: "small", uses_up: true)),"#;

fn faults(prefab: Prefab) -> Vec<Fault> {
    let mut library = library();
    library.insert("p", prefab.into());
    let report = check(&library, &[Id::new(Kind::Prefab, "p")], CheckScope::Alone);
    report
        .problems
        .into_iter()
        .map(|problem| problem.fault)
        .collect()
}

fn corridor(cells: &str, refs: &str) -> Prefab {
    sketch(
        "Level",
        &format!("{0} #{cells}# {0}", "#".repeat(cells.len() + 2)),
        refs,
    )
}

#[test]
fn a_key_that_can_be_wasted_is_a_soft_lock_at_the_lock_that_wastes_it() {
    assert_eq!(rules(corridor("kd.k@.dX", REFS)), []);
    let [fault] = &faults(corridor(".d.k@.dX", REFS))[..] else {
        panic!()
    };
    assert_eq!(
        (fault.rule, fault.at()),
        (Rule::SoftLock, Some(Pos::new(2, 1)))
    );
    let run = fault.run.as_ref().unwrap().play().unwrap();
    assert_eq!(run.game().position(), Pos::new(2, 1));
    assert_eq!(rules(corridor("k@.d.dX", REFS)), [Rule::ExitCutOff]);
}

#[test]
fn a_lock_whose_key_is_missing_or_behind_it_says_which() {
    let says = |cells, refs: &str| {
        faults(corridor(cells, refs))
            .into_iter()
            .find(|fault| fault.rule == Rule::NoKey)
            .unwrap()
            .message
    };
    assert!(says("@dkX", REFS).contains("cannot get to the key \"small\" at (3, 1)"));
    assert!(says("@d.X", REFS).contains("nothing here places the key"));
    let by_chance = REFS.replace("))]),", "))], chance: 0.5),");
    assert!(says("k@dX", &by_chance).contains("when 'k' at (1, 1) does not appear"));
}

#[test]
fn a_key_that_can_be_left_behind_a_one_way_door_is_a_soft_lock_and_one_in_the_way_is_not() {
    let refs =
        r#"'k': (place: [(what: Key("gold"))]), 'd': (lock: (key: "gold")), 'o': (one_way: East),"#;
    assert_eq!(rules(corridor("@ko.dX", refs)), []);
    assert_eq!(rules(corridor("k@o.dX", refs)), [Rule::SoftLock]);
}

#[test]
fn a_run_kills_the_creature_whose_death_opens_the_way_to_the_trap() {
    let refs = r#"'g': (place: [(what: Creature("rat"))], state: Guarding,
        triggers: [(on: Destroyed, effect: Open, target: 'w')]), 'w': (), 'o': (one_way: West),"#;
    let level = painted(
        corridor(".o.w.g.@X", refs),
        LayerId::Terrain,
        &[(4, 1)],
        '#',
    );
    let [fault] = &faults(level)[..] else {
        panic!()
    };
    let run = fault.run.as_ref().unwrap().play().unwrap();
    assert_eq!(
        (run.game().position(), run.game().view(true).party().kills),
        (Pos::new(1, 1), 1)
    );
}

#[test]
fn a_room_has_to_be_left_and_a_quarter_crossed_in_every_order() {
    let room = |picture| rules(sketch("Room", picture, "'o': (one_way: East),"));
    assert_eq!(room("##### o...o #####"), []);
    assert_eq!(room("##### o...# #####"), [Rule::SoftLock]);
    let [fault] = &faults(sketch("Room", "##### +.o.# #####", "'o': (one_way: East),"))[..] else {
        panic!()
    };
    assert_eq!(fault.at(), Some(Pos::new(2, 1)));
    assert!(fault.run.as_ref().unwrap().play().is_ok());

    let dead_end = QUARTER.replace("#...##.#####\n    #...##.+", "#...##o#####\n    #...##.+");
    assert_eq!(
        rules(sketch("Quarter", &dead_end, "'o': (one_way: North),")),
        [Rule::SoftLock]
    );
}

/// A corridor with one key, and so many cells off it that each take one and give one back. The way out needs them all.
fn cell_block(cells: usize) -> Prefab {
    let row = |cell: &str, ends: [&str; 2]| format!("{}{}{}", ends[0], cell.repeat(cells), ends[1]);
    let rows = [
        row("##", ["##"; 2]),
        row("k#", ["##"; 2]),
        row("d#", ["##"; 2]),
        row("..", ["#@", "k#"]),
        row("##", ["#d", "##"]),
        row("##", ["#X", "##"]),
        row("##", ["##"; 2]),
    ];
    sketch("Level", &rows.join(" "), REFS)
}

#[test]
fn twelve_spent_keys_are_proved_and_past_the_limit_the_check_says_that_it_gave_up() {
    assert_eq!(rules(cell_block(11)), []);
    let [fault] = &faults(cell_block(30))[..] else {
        panic!()
    };
    assert!(fault.rule == Rule::Unproved && fault.message.contains("gave up"));
}

#[test]
fn rooms_that_are_sound_alone_can_take_each_others_keys_in_a_region() {
    let mut library = library();
    let mut stamp = |name, picture, refs: &str| {
        let room = Prefab {
            tags: vec!["keyed".into()],
            ..sketch("Room", picture, refs)
        };
        library.insert(name, room.into());
    };
    stamp("closet", "###### +kdd.# ######", REFS);
    stamp(
        "turnstile",
        "###### +k.o.d ######",
        &format!("{REFS} 'o': (one_way: East),"),
    );
    let passes = r#"(pass: Noise(floor: 1.0)), (pass: Stamps(tags: ["keyed"], density: 3.0)), (pass: Ends())"#;
    library.insert(
        "p",
        typed(
            "Preset",
            &format!("map: Region(width: 30, height: 22, passes: [{passes}])"),
        ),
    );
    let found = |kind, name| {
        rules_in(&check_assets(
            &library,
            &[Id::new(kind, name)],
            CheckScope::Alone,
        ))
    };
    assert_eq!(
        [
            found(Kind::Prefab, "closet"),
            found(Kind::Prefab, "turnstile")
        ],
        [[]; 2]
    );
    assert_eq!(found(Kind::Preset, "p"), [Rule::SoftLock]);
}

#[test]
fn the_overlay_numbers_the_gaol_by_the_order_in_which_it_opens() {
    let gaol = preset("gaol", "");
    let level = gaol.generate(0).unwrap();
    let overlay = OverlayKind::Opening.draw(OverlayInput {
        level: &level,
        library: &gaol.library,
        preset: &gaol.preset,
        analysis: None,
    });
    let stage = |(x, y)| overlay.key_at(Pos::new(x, y)).unwrap().meaning.as_str();
    // The start, its key, the hall, the warden's rooms, and the way out.
    assert_eq!(
        [(2, 7), (6, 7), (10, 8), (12, 3), (20, 12)].map(stage),
        ["1", "1", "2", "3", "4"]
    );
}

#[test]
fn what_the_search_does_not_cover_is_unproved_and_keys_that_open_nothing_cost_nothing() {
    const ONE_WAY: &str = "'o': (one_way: East),";
    let behind_rock = Prefab {
        preset: Some(Ref::to("horde")),
        ..corridor("X@#.o.", ONE_WAY)
    };
    assert!(rules(behind_rock).contains(&Rule::Unproved));

    let row = format!("#@{}#", ".k".repeat(20));
    let picture = format!("{0} {row} #{1}oX# {0}", "#".repeat(43), ".".repeat(39));
    let keys = format!(r#"{ONE_WAY} 'k': (place: [(what: Key("spare"))]),"#);
    assert!(!rules(sketch("Level", &picture, &keys)).contains(&Rule::Unproved));

    // The chest with the world's key lies before the one-way door, and the locked exit after it.
    let mut library = library();
    let rooms = "############# #.....#.....# #.@...o...X.# #.....#.....# #############";
    library.insert("rooms", sketch("Level", rooms, ONE_WAY).into());
    library.insert("rooms", typed("Preset", r#"map: Level(prefab: "rooms")"#));
    let mut world_rules = |keys: &str, needs: &str| {
        let places = format!(r#"places: [(preset: "rooms", keys: [{keys}]), (preset: "cavern")]"#);
        let links = format!(r#"links: [(from: "rooms", to: "cavern", keys: [{needs}])]"#);
        library.insert(
            "w",
            typed("Preset", &format!("map: World({places}, {links})")),
        );
        rules_in(&check_assets(
            &library,
            &[Id::new(Kind::Preset, "w")],
            CheckScope::Alone,
        ))
    };
    assert_eq!(world_rules("", ""), []);
    assert_eq!(world_rules(r#"(name: "K")"#, r#""K""#), [Rule::Unproved]);
}
