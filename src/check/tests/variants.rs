//! The proof of a prefab's variants.

use std::collections::BTreeSet;

use crate::check::{CheckCache, CheckScope, Fault, Rule, check, check_again};
use crate::content::{Id, Kind, Library, Prefab};
use crate::grid::{Areas, BitGrid, Pos};
use crate::progress::Progress;
use crate::random::Rng;
use crate::testing::{library, sketch};
use crate::{Blueprint, Level};

const WALL_OR_FLOOR: &str = r#"terrain: [(tile: "wall"), (tile: "floor")]"#;
const SLOT: &str = r#"'e': (place: [(what: Prefab(tags: ["piece"]))]),"#;

fn project(prefab: Prefab, pieces: &[&str]) -> Library {
    let mut library = library();
    for (index, picture) in pieces.iter().enumerate() {
        let refs = if picture.contains('r') {
            format!("'r': ({WALL_OR_FLOOR})")
        } else {
            String::new()
        };
        let piece = Prefab {
            tags: vec!["piece".to_owned()],
            ..sketch("Room", picture, &refs)
        };
        library.insert(&format!("piece{index}"), piece.into());
    }
    library.insert("p", prefab.into());
    library
}

fn faults(library: &Library) -> Vec<Fault> {
    let report = check(library, &[Id::new(Kind::Prefab, "p")], CheckScope::Alone);
    report
        .problems
        .into_iter()
        .map(|problem| problem.fault)
        .collect()
}

fn blueprint(library: &Library) -> Blueprint {
    Blueprint::of(library, &Id::new(Kind::Prefab, "p")).unwrap()
}

/// Whether the exit is cut off, and whether any floor is.
fn cut_off(level: &Level) -> (bool, bool) {
    let floor = &level.party_floor() - &BitGrid::of(level.size(), level.exits().iter().copied());
    let reached = Areas::of(&floor).holding([level.start()]);
    let has_pocket =
        Areas::of(&level.party_floor()).holding([level.start()]) != level.party_floor();
    (!reached.grown().get(level.exits()[0]), has_pocket)
}

#[test]
fn a_failing_variant_is_named_by_the_rolls_to_blame_and_shown() {
    let refs = format!("'a': ({WALL_OR_FLOOR}), 'b': ({WALL_OR_FLOOR}), 'c': ({WALL_OR_FLOOR})");
    let library = project(
        sketch(
            "Level",
            "######## #@..a..# #.c.#.X# #...b..# ########",
            &refs,
        ),
        &[],
    );
    let fault = faults(&library).remove(0);
    assert_eq!(fault.rule, Rule::ExitCutOff);
    let blame = ", when 'a' at (4, 1) is wall and 'b' at (4, 3) is wall; seed";
    assert!(fault.message.contains(blame), "{}", fault.message);
    let example = fault.example.unwrap();
    let map = blueprint(&library).generate(example.seed.unwrap()).unwrap();
    assert!(cut_off(&map).0 && map.terrain == example.level.terrain);

    let one_is_open = refs.replacen("])", r#"], shared: "s")"#, 1).replacen(
        &format!("'b': ({WALL_OR_FLOOR}"),
        r#"'b': (terrain: [(tile: "floor"), (tile: "wall")], shared: "s""#,
        1,
    );
    let sound = sketch(
        "Level",
        "######## #@..a..# #.c.#.X# #...b..# ########",
        &one_is_open,
    );
    assert_eq!(faults(&project(sound, &[])), []);
}

#[test]
fn one_variant_in_a_billion_is_found_and_harmless_ones_are_proved_without_sampling() {
    let row = |cells: &str| format!("#{}#", cells.repeat(30));
    let picture = |barrier: &str| {
        let first = format!("#@{}#", ".".repeat(29));
        [
            row("#"),
            first,
            barrier.to_owned(),
            row("."),
            row(".").replacen('.', "X", 1),
            row("#"),
        ]
        .join(" ")
    };
    let refs = format!("'a': ({WALL_OR_FLOOR}, each: true)");
    let rules = |picture: String, refs: &str| -> Vec<Rule> {
        let found = faults(&project(sketch("Level", &picture, refs), &[]));
        found.into_iter().map(|fault| fault.rule).collect()
    };
    assert_eq!(
        rules(picture(&row("a")), &refs),
        [Rule::ExitCutOff, Rule::SealedPocket]
    );
    assert_eq!(rules(picture(&row("a").replacen('a', ".", 1)), &refs), []);
    let pack = r#"'a': (place: [(what: Creature("wolf"))], count: 15)"#;
    assert_eq!(rules(picture(&row("a")), pack), []);
}

#[test]
fn the_filler_that_blocks_its_host_is_named_and_a_loop_is_an_error() {
    let host = || sketch("Level", "####### #@eeeX# #######", SLOT);
    let found = faults(&project(host(), &["...", ".#."]));
    assert!(
        found[0]
            .message
            .contains(r#"when the slot at (2, 1) holds "piece1""#),
        "{found:?}"
    );

    let mut library = project(host(), &[]);
    let ouroboros = Prefab {
        tags: vec!["piece".to_owned()],
        ..sketch("Room", "e", SLOT)
    };
    library.insert("ouroboros", ouroboros.into());
    let found = faults(&library);
    assert_eq!(
        (found.len(), found[0].rule, found[0].at()),
        (1, Rule::BadVariation, Some(Pos::new(2, 1)))
    );
}

#[test]
fn a_seam_that_only_one_variant_closes_breaks_the_pool() {
    let quarter = super::QUARTER.replace("########....", "########aaaa");
    let library = project(
        sketch("Quarter", &quarter, &format!("'a': ({WALL_OR_FLOOR})")),
        &[],
    );
    assert!(
        faults(&library)
            .iter()
            .any(|fault| fault.rule == Rule::HubNotJoined)
    );
}

#[test]
fn the_proof_agrees_with_the_maps_that_the_generator_makes() {
    let refs = format!(
        r#"{SLOT} 'a': ({WALL_OR_FLOOR}, each: true), 'b': (terrain: [(tile: "wall")], count: 1),
        'c': ({WALL_OR_FLOOR}, shared: "s"), 'd': (terrain: [(tile: "floor"), (tile: "wall")], shared: "s")"#
    );
    let mut verdicts = BTreeSet::new();
    for case in 0..40 {
        let mut rng = Rng::new(case, "variants");
        let mut cells: Vec<char> = (0..24)
            .map(|_| if rng.chance(0.14) { '#' } else { '.' })
            .collect();
        let mut spots: Vec<usize> = (1..23)
            .filter(|index| ![9, 10, 15, 16].contains(index))
            .collect();
        rng.shuffle(&mut spots);
        let marks = spots.into_iter().zip("aabbcd".chars());
        for (index, letter) in marks.chain([
            (0, '@'),
            (23, 'X'),
            (9, 'e'),
            (10, 'e'),
            (15, 'e'),
            (16, 'e'),
        ]) {
            cells[index] = letter;
        }
        let rows = cells
            .chunks(6)
            .map(|row| format!("#{}#", String::from_iter(row)));
        let picture = format!("######## {} ########", rows.collect::<Vec<_>>().join(" "));
        let library = project(
            sketch("Level", &picture, &refs),
            &[["r. ..", "#. .#", "## .."][case as usize % 3]],
        );

        let rules: BTreeSet<Rule> = faults(&library)
            .into_iter()
            .map(|fault| fault.rule)
            .collect();
        let proved = (
            rules.contains(&Rule::ExitCutOff),
            rules.contains(&Rule::SealedPocket),
        );
        let blueprint = blueprint(&library);
        let mut met = (false, false);
        // The rarest variant comes up once in 128 seeds.
        for seed in 0..1500 {
            let (exit, pocket) = cut_off(&blueprint.generate(seed).unwrap());
            met = (met.0 || exit, met.1 || pocket);
            if met == proved && seed >= 200 {
                break;
            }
        }
        assert!(
            met == proved && !rules.contains(&Rule::Unproved),
            "{picture}: {rules:?}, {met:?}"
        );
        verdicts.insert(proved);
    }
    assert!(verdicts.len() >= 3, "{verdicts:?}");
}

#[test]
fn a_check_after_an_edit_finds_what_a_check_from_scratch_does() {
    let mut library = library();
    let (cache, subject) = (CheckCache::default(), [Id::new(Kind::Prefab, "comb")]);
    let mut broken_by = |edit: &dyn Fn(&mut Library)| {
        edit(&mut library);
        let report = check_again(
            &library,
            &subject,
            CheckScope::Pools,
            &cache,
            &Progress::default(),
        );
        report.pools[0].broken_by.clone()
    };
    let repaint = |library: &mut Library, name: &str, glyph| {
        let mut prefab = Prefab::clone(library.find::<Prefab>(name).unwrap());
        for at in prefab.size().cells() {
            prefab.terrain.set(at, glyph);
        }
        library.insert(name, prefab.into());
    };
    let restore = |library: &mut Library| *library = crate::testing::library();
    assert!(broken_by(&|_| ()).is_empty());
    assert_eq!(
        broken_by(&|library| repaint(library, "spiral", '#')),
        ["spiral"]
    );
    assert!(broken_by(&restore).is_empty());
    assert!(!broken_by(&|library| repaint(library, "pillbox", '#')).is_empty());
}
