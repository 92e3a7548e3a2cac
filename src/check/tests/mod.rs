//! Each check, with a prefab that trips it beside one that does not.

mod locks;
mod reach;
mod variants;

use super::{CheckScope, Report, Rule, Severity, check};
use crate::Project;
use crate::content::{Asset, Exception, Id, Kind, LayerId, Prefab, Waiver};
use crate::grid::{Pos, Size};
use crate::project::check_assets;
use crate::testing::{library, sketch, typed};

const QUARTER: &str = "
    ############
    #0..########
    #...##RR####
    #...##RR####
    #...##..####
    #...##.#####
    #...##.+..##
    #...##.#####
    #...........
    #...........
    #...........
    ########....";

fn quarter() -> Prefab {
    sketch("Quarter", QUARTER, "")
}

fn painted(mut prefab: Prefab, layer: LayerId, cells: &[(i32, i32)], glyph: char) -> Prefab {
    for &(x, y) in cells {
        prefab[layer].set(Pos::new(x, y), glyph);
    }
    prefab
}

fn rules_in(report: &Report) -> Vec<Rule> {
    report
        .problems
        .iter()
        .map(|problem| problem.fault.rule)
        .collect()
}

/// The rules that a prefab breaks on its own.
fn rules(prefab: Prefab) -> Vec<Rule> {
    let mut library = library();
    library.insert("p", prefab.into());
    let report = check(&library, &[Id::new(Kind::Prefab, "p")], CheckScope::Alone);
    rules_in(&report)
}

#[test]
fn each_quarter_check_trips_on_one_change_to_a_sound_quarter() {
    assert_eq!(rules(quarter()), []);
    let terrain = |cells: &[(i32, i32)], glyph| painted(quarter(), LayerId::Terrain, cells, glyph);
    let script = |cells: &[(i32, i32)], glyph| painted(quarter(), LayerId::Script, cells, glyph);
    let machines =
        |cells: &[(i32, i32)], glyph| painted(quarter(), LayerId::Machines, cells, glyph);
    let rat = || {
        sketch(
            "Quarter",
            QUARTER,
            r#"'a': (place: [(what: Creature("rat"))])"#,
        )
    };
    let across_the_arm = [(1, 5), (2, 5), (3, 5)];
    let broken = [
        (
            Rule::NotSquare,
            quarter().reframed(Size::new(13, 12), Pos::new(1, 0)),
        ),
        (
            Rule::WrongSide,
            quarter().reframed(Size::new(65, 65), Pos::new(53, 53)),
        ),
        (Rule::OpenEdge, terrain(&[(2, 0)], '.')),
        (Rule::AccessPoint, script(&[(1, 1)], ' ')),
        (Rule::AccessPoint, script(&[(3, 3)], '0')),
        (Rule::AccessCutOff, terrain(&across_the_arm, '%')),
        (
            Rule::HubNotJoined,
            terrain(&[(11, 8), (11, 9), (11, 10), (11, 11)], '#'),
        ),
        (Rule::UndefinedReference, script(&[(2, 4)], 'z')),
        (
            Rule::MisplacedReference,
            painted(rat(), LayerId::Script, &[(5, 1)], 'a'),
        ),
        (Rule::MisplacedMachine, machines(&[(10, 1)], 'G')),
        (Rule::UnknownGlyph, terrain(&[(10, 1)], '☃')),
        (Rule::SealedPocket, terrain(&[(10, 2)], '.')),
        (Rule::BlindSeam, terrain(&[(2, 11)], '.')),
        (Rule::DoorIntoRock, terrain(&[(4, 2)], '+')),
        (
            Rule::NoRelay,
            machines(&[(6, 2), (7, 2), (6, 3), (7, 3)], ' '),
        ),
        (Rule::UnguardedRelay, terrain(&[(7, 6)], '.')),
        (Rule::UnusedReference, rat()),
        (
            Rule::UnknownName,
            sketch(
                "Quarter",
                QUARTER,
                r#"'a': (place: [(what: Creature("rta"))])"#,
            ),
        ),
    ];
    for (rule, prefab) in broken {
        let found = rules(prefab);
        assert!(found.contains(&rule), "{rule:?} is not among {found:?}");
    }
}

#[test]
fn a_guard_is_looked_for_in_a_table_that_names_itself_many_times() {
    let is_guarded_by = |what: &str| {
        let refs = r#"'a': (place: [(what: Table("loop"))])"#;
        let prefab = painted(
            sketch("Quarter", QUARTER, refs),
            LayerId::Script,
            &[(6, 4)],
            'a',
        );
        let again = r#"(what: Table("loop"), weight: 1),"#.repeat(20);
        let entries = format!("entries: [{again} (what: {what}, weight: 200)]");
        let mut library = library();
        library.insert("loop", typed("Table", &entries));
        library.insert(
            "p",
            painted(prefab, LayerId::Terrain, &[(7, 6)], '.').into(),
        );
        let report = check(&library, &[Id::new(Kind::Prefab, "p")], CheckScope::Alone);
        !rules_in(&report).contains(&Rule::UnguardedRelay)
    };
    assert!(is_guarded_by(r#"Creature("rat")"#));
    assert!(!is_guarded_by("Nothing"));
}

#[test]
fn an_arm_narrower_than_a_side_path_is_a_warning() {
    let corridors = |arm: &str| {
        let rows = ["#".repeat(16), "#".repeat(13) + "..#"];
        let picture = format!(
            "{} {} {arm} #0{} {}..",
            rows[0],
            [rows[1].as_str(); 12].join(" "),
            ".".repeat(14),
            "#".repeat(14)
        );
        rules(sketch("Quarter", &picture, ""))
    };
    assert!(corridors("#############..#").contains(&Rule::NarrowArm));
    assert!(!corridors("#..............#").contains(&Rule::NarrowArm));
}

#[test]
fn rooms_and_levels_have_checks_of_their_own() {
    assert_eq!(rules(sketch("Room", "### #.# #+#", "")), []);
    assert_eq!(rules(sketch("Room", "### #.# ###", "")), [Rule::NoEntrance]);
    assert_eq!(rules(sketch("Level", "##### #@.X# #####", "")), []);
    assert_eq!(
        rules(sketch("Level", "##### #..X# #####", "")),
        [Rule::NoStart]
    );
    assert_eq!(
        rules(sketch("Level", "##### #@..# #####", "")),
        [Rule::NoExit]
    );
    assert_eq!(
        rules(sketch("Level", "##### #@%X# #####", "")),
        [Rule::ExitCutOff]
    );
}

#[test]
fn an_exception_covers_its_own_pocket_and_no_other() {
    let mut prefab = painted(quarter(), LayerId::Terrain, &[(10, 2)], '.');
    prefab.allow.push(Exception {
        rule: Waiver::Vault,
        at: Some(Pos::new(10, 2)),
        reason: String::new(),
    });
    assert_eq!(rules(prefab.clone()), []);
    assert_eq!(
        rules(painted(prefab, LayerId::Terrain, &[(10, 4)], '.')),
        [Rule::SealedPocket]
    );
}

fn pool_of(quarters: [Prefab; 2]) -> Report {
    let mut library = library().without(&[Kind::Prefab, Kind::Preset]);
    for (name, prefab) in ["a", "b"].into_iter().zip(quarters) {
        library.insert(name, prefab.into());
    }
    library.insert("pool", typed("Preset", "map: Garrison()"));
    check(
        &library,
        &[Id::new(Kind::Preset, "pool")],
        CheckScope::Pools,
    )
}

#[test]
fn a_pool_is_counted_and_proved_or_its_breaking_pair_is_named() {
    let sound = pool_of([quarter(), quarter()]);
    assert_eq!(
        sound.pools[0].to_string(),
        "pool: 2 quarters can make 16 garrisons; all are connected"
    );
    // Each goes round a centrepiece and joins a copy of itself, but they open at different cells.
    let opening_at = |k: i32| {
        let shut: Vec<_> = (8..12)
            .filter(|&at| at != k)
            .flat_map(|at| [(11, at), (at, 11)])
            .collect();
        painted(quarter(), LayerId::Terrain, &shut, '#')
    };
    let broken = pool_of([opening_at(10), opening_at(11)]);
    assert!(
        !broken.pools[0].connected && broken.pools[0].broken_by.contains(&"b".to_owned()),
        "{:?}",
        broken.pools
    );
    let larger = quarter().reframed(Size::new(13, 13), Pos::new(1, 1));
    assert_eq!(
        pool_of([quarter(), larger]).problems[0].fault.rule,
        Rule::LeftOut
    );
}

#[test]
fn a_fault_that_many_pools_find_is_listed_once() {
    let mut library = library().without(&[Kind::Prefab, Kind::Preset]);
    for name in ["a", "b"] {
        library.insert(
            name,
            painted(quarter(), LayerId::Terrain, &[(2, 11)], '.').into(),
        );
    }
    // Each pool leaves these out, which puts over a thousand problems between the first and the last.
    for more in 1..=10 {
        let larger = quarter().reframed(Size::new(12 + more, 12 + more), Pos::new(more, more));
        library.insert(&format!("larger{more}"), larger.into());
    }
    let mut pools = Vec::new();
    for number in 0..102 {
        let name = format!("pool{number}");
        library.insert(&name, typed("Preset", "map: Garrison()"));
        pools.push(Id::new(Kind::Preset, &name));
    }
    let found = rules_in(&check(&library, &pools, CheckScope::Pools));
    let count = |rule: Rule| found.iter().filter(|&&other| other == rule).count();
    assert_eq!((count(Rule::LeftOut), count(Rule::BlindSeam)), (1020, 2));
}

#[test]
fn presets_and_assets_are_checked_too() {
    let found = |name: &str, asset: Asset| {
        let id = Id::new(asset.kind(), name);
        let mut library = library();
        library.insert(name, asset);
        rules_in(&check_assets(&library, &[id], CheckScope::Pools))
    };
    assert_eq!(found("t", typed("Tile", "glyph: '#'")), [Rule::SharedGlyph]);
    assert_eq!(
        found(
            "t",
            typed("Table", "entries: [(squad: (least: 5, most: 2))]")
        ),
        [Rule::InvertedRange]
    );
    assert_eq!(
        found("p", typed("Preset", "map: Region()")),
        [Rule::CannotGenerate]
    );
    assert_eq!(
        found(
            "p",
            typed(
                "Preset",
                r#"map: Region(passes: [(pass: Caves()), (pass: Stamps(tags: ["x"]))])"#
            )
        ),
        [Rule::NoRooms]
    );
}

#[test]
fn grown_locks_that_share_a_key_are_a_warning() {
    let found = |keys: &str| {
        let mut library = library();
        let map = format!("map: Dungeon(grown: (locks: 2, keys: [{keys}]))");
        library.insert("p", typed("Preset", &map));
        check(&library, &[Id::new(Kind::Preset, "p")], CheckScope::Alone)
    };
    for keys in [r#""key-2""#, r#""", "key-1""#] {
        let report = found(keys);
        assert_eq!(rules_in(&report), [Rule::Ignored]);
        assert!(report.problems[0].fault.message.contains("locks 1 and 2"));
    }
    for keys in ["", r#""key-3""#, r#""key-2", "key-1""#, r#""iron", "iron""#] {
        assert_eq!(rules_in(&found(keys)), []);
    }
}

#[test]
fn the_starter_has_no_problems() {
    let report = Project::starter().check();
    assert_eq!(
        (
            report.count(Severity::Error),
            report.count(Severity::Warning)
        ),
        (0, 0),
        "{:?}",
        report.problems
    );
    assert!(
        report
            .pools
            .iter()
            .any(|pool| pool.name == "garrison" && pool.connected)
    );
}
