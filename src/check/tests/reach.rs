//! What the party can get to: levers, machines, blasts and traps, in every roll.

use super::{QUARTER, painted, quarter, rules};
use crate::Blueprint;
use crate::check::{CheckScope, Fault, Rule, Severity};
use crate::content::{Exception, Id, Kind, LayerId, Library, Prefab, Waiver};
use crate::grid::Pos;
use crate::project::check_assets;
use crate::testing::{library, sketch, typed};

const LEVER: &str = "'l': (triggers: [(on: Entered, effect: Open, target: 'w')]), 'w': (),";

/// A prefab of one row between walls, in which `w` and `v` mark walls.
fn corridor(role: &str, cells: &str, refs: &str) -> Prefab {
    let rim = "#".repeat(cells.len());
    let mut prefab = sketch(role, &format!("{rim} {cells} {rim}"), refs);
    for (pos, letter) in prefab.script.clone().marks() {
        if "wv".contains(letter) {
            prefab.terrain.set(pos, '#');
        }
    }
    prefab
}

fn level(cells: &str, refs: &str) -> Prefab {
    corridor("Level", cells, refs)
}

/// The starter with the prefab `p` and some more assets, each as its kind, name and fields.
fn with(prefab: Prefab, assets: &[(&str, &str, &str)]) -> Library {
    let mut library = library();
    library.insert("p", prefab.into());
    for (kind, name, fields) in assets {
        library.insert(name, typed(kind, fields));
    }
    library
}

fn faults_of(library: &Library, kind: Kind, name: &str) -> Vec<Fault> {
    let report = check_assets(library, &[Id::new(kind, name)], CheckScope::Alone);
    report
        .problems
        .into_iter()
        .map(|problem| problem.fault)
        .collect()
}

#[track_caller]
fn only_fault(library: &Library) -> Fault {
    let faults = faults_of(library, Kind::Prefab, "p");
    let messages: Vec<&String> = faults.iter().map(|fault| &fault.message).collect();
    assert_eq!(faults.len(), 1, "{messages:?}");
    faults[0].clone()
}

#[test]
fn a_lever_or_a_blow_opens_the_way_to_an_exit() {
    assert_eq!(rules(level("#@lwX#", LEVER)), []);
    assert_eq!(rules(level("#@RX#", "")), []);
}

#[test]
fn a_lever_behind_its_own_door_is_an_error_unless_that_is_a_vault() {
    let mut room = corridor("Room", "+..wl.#", LEVER);
    assert_eq!(
        rules(room.clone()),
        [Rule::UnreachableTrigger, Rule::SealedPocket]
    );
    room.allow.push(Exception {
        rule: Waiver::Vault,
        at: Some(Pos::new(5, 1)),
        reason: String::new(),
    });
    assert_eq!(rules(room), []);
}

#[test]
fn what_lies_beyond_an_exit_is_out_of_reach() {
    assert_eq!(rules(level("#@X.X#", "")), [Rule::BehindExit]);
    assert_eq!(rules(level("#@XX#", "")), []);
    assert_eq!(rules(level("#w@Xl#", LEVER)), [Rule::UnreachableTrigger]);
}

#[test]
fn explosives_count_in_a_level_and_are_used_up() {
    let faults = |cells: &str| {
        let preset = r#"party: "one", map: Level(prefab: "p")"#;
        let assets = [
            ("Party", "one", "explosives: 1"),
            ("Preset", "raid", preset),
        ];
        let faults = faults_of(&with(level(cells, ""), &assets), Kind::Prefab, "p");
        faults.iter().map(|fault| fault.rule).collect::<Vec<_>>()
    };
    assert_eq!(faults("#@.##X#"), []);
    assert_eq!(faults("#@.###X#"), [Rule::ExitCutOff, Rule::SealedPocket]);
}

#[test]
fn a_start_that_is_sealed_in_is_named_and_its_seed_shows_it() {
    let starts = r#"'s': (place: [(what: Start)], group: "starts"),"#;
    let library = with(level("#s.X%s#", starts), &[]);
    let fault = only_fault(&library);
    assert_eq!(
        (fault.rule, fault.at()),
        (Rule::ExitCutOff, Some(Pos::new(5, 1)))
    );
    assert!(
        fault
            .message
            .contains("the group \"starts\" picks 's' at (5, 1)"),
        "{fault}"
    );

    let seed = fault.example.unwrap().seed.unwrap();
    let blueprint = Blueprint::of(&library, &Id::new(Kind::Prefab, "p")).unwrap();
    assert_eq!(blueprint.generate(seed).unwrap().start(), Pos::new(5, 1));
}

#[test]
fn an_exit_or_a_lever_that_is_left_to_chance_is_an_error_that_names_the_roll() {
    let fault = only_fault(&with(
        level("#@.e#", "'e': (place: [(what: Exit)], chance: 0.999),"),
        &[],
    ));
    assert_eq!(
        (fault.rule, fault.rule.severity()),
        (Rule::ExitByChance, Severity::Error)
    );
    assert!(
        fault.message.contains("'e' at (3, 1) does not appear"),
        "{fault}"
    );
    assert_eq!(fault.example.unwrap().level.exits(), []);

    let lever =
        "'l': (chance: 0.5, triggers: [(on: Entered, effect: Open, target: 'w')]), 'w': (),";
    let faults = faults_of(&with(level("#@lwX#", lever), &[]), Kind::Prefab, "p");
    assert_eq!(faults[0].rule, Rule::ExitCutOff);
    assert!(faults[0].message.contains("'l' at (2, 1) does not appear"));

    let either = r#"'e': (place: [(what: Exit)], group: "ways"),"#;
    assert_eq!(rules(level("#e@e#", either)), []);
}

#[test]
fn tables_are_followed_at_every_depth() {
    let from_table = r#"'e': (place: [(what: Table("way"))]),"#;
    let table = ("Table", "way", "entries: [(what: Exit)]");
    assert_eq!(
        only_fault(&with(level("#@%e#", from_table), &[table])).rule,
        Rule::ExitCutOff
    );

    let shallow = (
        "Table",
        "way",
        "entries: [(what: Exit, depths: (least: 1, most: 3))]",
    );
    let fault = only_fault(&with(level("#@.e#", from_table), &[shallow]));
    assert!(fault.message.contains("at depth 4"), "{fault}");
    assert_eq!(fault.rule.severity(), Severity::Warning);

    let dead_end = r#"'e': (place: [(what: Exit, depths: (least: 5, most: 9))]),"#;
    let deep = ("Preset", "deep", r#"depth: 6, map: Level(prefab: "p")"#);
    assert_eq!(
        only_fault(&with(level("#X@%e#", dead_end), &[])).rule,
        Rule::OtherDepth
    );
    assert_eq!(
        only_fault(&with(level("#X@%e#", dead_end), &[deep])).rule,
        Rule::ExitCutOff
    );
    let plain = ("Preset", "plain", r#"map: Level(prefab: "p")"#);
    let world = (
        "Preset",
        "descent",
        r#"map: World(places: [(preset: "plain", level: 6)])"#,
    );
    assert_eq!(
        only_fault(&with(level("#X@%e#", dead_end), &[plain, world])).rule,
        Rule::ExitCutOff
    );
}

#[test]
fn too_many_rolls_are_sampled_and_said_to_be() {
    let picture = format!(
        "{0} #@{1}# #.{2}# {0}",
        "#".repeat(43),
        "e.".repeat(20),
        ".".repeat(40)
    );
    let found = rules(sketch(
        "Level",
        &picture,
        "'e': (place: [(what: Exit)], chance: 0.9),",
    ));
    assert_eq!(found, [Rule::ExitByChance, Rule::Unproved]);
}

#[test]
fn a_way_that_costs_more_health_than_the_party_has_is_a_warning() {
    let trap = r#"'t': (place: [(what: Feature("pit"))], chance: 0.5),"#;
    let faults = |picture: &str, damage: i32| {
        let pit = format!("role: Trap, effects: [Hurt(amount: {damage})]");
        let library = with(sketch("Level", picture, trap), &[("Feature", "pit", &pit)]);
        let faults = faults_of(&library, Kind::Prefab, "p");
        faults
            .iter()
            .map(|fault| (fault.rule, fault.at()))
            .collect::<Vec<_>>()
    };
    let hp = library()
        .get(&crate::content::Preset::default().party)
        .unwrap()
        .hp;
    let lethal_at = |x| vec![(Rule::LethalWay, Some(Pos::new(x, 1)))];
    assert_eq!(faults("##### #@tX# #####", 999), lethal_at(2));
    assert_eq!(faults("##### #@tX# #####", hp - 1), []);
    assert_eq!(faults("####### #@t.tX# #######", hp - 1), lethal_at(4));
    assert_eq!(faults("##### #@tX# #...# #####", 999), []);
}

#[test]
fn a_trigger_that_can_do_nothing_is_a_warning() {
    let idle = [
        ("Entered, effect: Wake", "places no creature to wake"),
        ("Entered, effect: Open", "is on no wall or door"),
        (
            "Destroyed, effect: Alert",
            "no creature, machine or wall here",
        ),
    ];
    for (trigger, cause) in idle {
        let refs = format!(
            "'l': (triggers: [(on: {trigger}, target: 'c')]), 'c': (place: [(what: Cache)]),"
        );
        let fault = only_fault(&with(level("#c@lX#", &refs), &[]));
        assert_eq!(fault.rule, Rule::IdleTrigger);
        assert!(fault.message.contains(cause), "{fault}");
    }
}

#[test]
fn a_chain_of_triggers_is_followed_as_far_as_the_rules_do() {
    let chain = "'l': (triggers: [(on: Entered, effect: Open, target: 'v')]), \
        'v': (triggers: [(on: Destroyed, effect: Open, target: 'w')]), 'w': (),";
    let prefab = level("#v@lwX#", chain);
    assert_eq!(rules(prefab.clone()), []);
    let short = ("Rules", "short", "trigger_chain: 1");
    let preset = (
        "Preset",
        "raid",
        r#"rules: "short", map: Level(prefab: "p")"#,
    );
    let faults = faults_of(&with(prefab, &[short, preset]), Kind::Prefab, "p");
    assert_eq!(faults[0].rule, Rule::ExitCutOff);
    assert!(faults[1].message.contains("a chain of more than 1 trigger"));
}

#[test]
fn an_exit_in_a_closet_of_a_quarter_is_an_error_on_a_seed_that_cannot_be_generated() {
    let exit = "'e': (place: [(what: Exit)], chance: 0.1),";
    let mut prefab = painted(
        sketch("Quarter", QUARTER, exit),
        LayerId::Terrain,
        &[(4, 7)],
        '%',
    );
    prefab = painted(prefab, LayerId::Terrain, &[(5, 7)], '.');
    prefab = painted(prefab, LayerId::Terrain, &[(5, 8)], '#');
    prefab = painted(prefab, LayerId::Terrain, &[(6, 7)], '#');
    let library = with(painted(prefab, LayerId::Script, &[(5, 7)], 'e'), &[]);
    let faults = faults_of(&library, Kind::Prefab, "p");
    let fault = faults
        .iter()
        .find(|fault| fault.rule == Rule::ExitCutOff)
        .unwrap();
    let seed = fault.example.as_ref().unwrap().seed.unwrap();
    let blueprint = Blueprint::of(&library, &Id::new(Kind::Prefab, "p")).unwrap();
    assert!(
        blueprint
            .generate(seed)
            .unwrap_err()
            .to_string()
            .contains("cut off")
    );
}

#[test]
fn a_quarters_arm_has_to_open_from_both_ends() {
    let across_the_arm = [(1, 5), (2, 5), (3, 5)];
    assert_eq!(
        rules(painted(quarter(), LayerId::Machines, &across_the_arm, 'S')),
        []
    );

    let with_levers = |levers: &[(i32, i32)]| {
        let mut prefab = painted(
            sketch("Quarter", QUARTER, LEVER),
            LayerId::Terrain,
            &across_the_arm,
            '#',
        );
        prefab = painted(prefab, LayerId::Script, &across_the_arm, 'w');
        rules(painted(prefab, LayerId::Script, levers, 'l'))
    };
    assert_eq!(with_levers(&[(2, 7)]), [Rule::AccessCutOff]);
    assert_eq!(with_levers(&[(2, 7), (2, 3)]), []);
}

#[test]
fn a_one_way_link_before_a_key_that_is_needed_later_is_a_warning() {
    let faults = |one_way: bool| {
        let world = format!(
            r#"map: World(places: [(preset: "cavern", keys: [(name: "k")]), (preset: "crypt")],
                links: [(from: "cavern", to: "crypt", one_way: {one_way})], goal_key: "k")"#
        );
        faults_of(
            &with(quarter(), &[("Preset", "w", &world)]),
            Kind::Preset,
            "w",
        )
    };
    assert_eq!(faults(false), []);
    let [fault] = &faults(true)[..] else {
        panic!("there is not one fault")
    };
    assert_eq!(
        (fault.rule, fault.rule.severity()),
        (Rule::OneWayBeforeKey, Severity::Warning)
    );
    assert!(fault.message.contains("link 1") && fault.message.contains("\"k\""));
}
