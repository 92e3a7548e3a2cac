//! The horde.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use super::*;
use crate::content::{Species, Waves};
use crate::grid::Pos;
use crate::play::{Outcome, gate, wave};
use crate::schedule::Schedule;
use crate::testing::{preset, spawn_cells};

/// The starter's horde against a party that kills all it sees with one explosive, far from full health.
fn invincible(changes: &str, seed: u64, start: Option<Pos>) -> Game {
    let mut horde = preset(
        "horde",
        &format!("pillar_chance=0 horde.last_wave=off {changes}"),
    );
    let kit = "hp: 9999, defence: 999, sight: 30, explosives: 99, throw_range: 30, blast_radius: 12, blast: 999";
    horde.library.insert("champion", typed("Party", kit));
    with_options(
        &horde,
        seed,
        Options {
            invulnerable: true,
            wounds: 9000,
            start,
            ..Options::default()
        },
    )
}

fn clear_wave(game: &mut Game) {
    let middle = game.setup().level.start();
    game.step(Action::Throw(middle)).unwrap();
}

fn hostiles(game: &Game) -> Vec<Pos> {
    game.tokens()
        .iter()
        .filter(|token| token.hostile)
        .map(|token| token.at)
        .collect()
}

/// The figures of each wave as it begins.
fn waves(count: usize) -> Vec<Value> {
    let mut game = invincible("", 1, None);
    let mut waves = Vec::new();
    for _ in 0..count {
        let horde = game.view(false).horde().unwrap();
        let hostiles = hostiles(&game);
        assert_eq!(hostiles, spawn_cells(game.level())[..hostiles.len()]);
        waves.push(json!({
            "wave": horde.wave,
            "count": hostiles.len(),
            "essence_banked_at_start": horde.essence,
            "healed_so_far": game.hp() - 999,
        }));
        clear_wave(&mut game);
    }
    waves
}

#[test]
fn waves_grow_by_one_to_twelve_and_each_banks_essence_and_heals() {
    for (n, figures) in (1..).zip(waves(12)) {
        let expected = json!({
            "wave": n,
            "count": (n + 2).min(12),
            "essence_banked_at_start": 5 * n * (n - 1) / 2,
            "healed_so_far": 4 * n,
        });
        assert_eq!(figures, expected);
    }
    let level = preset("horde", "").generate(1).unwrap();
    assert_eq!(
        json!([level.anchors, spawn_cells(&level)[..5]]),
        json!([
            [[1, 1], [17, 1], [1, 11], [17, 11]],
            [[1, 1], [15, 1], [1, 9], [15, 9], [2, 1]]
        ])
    );
}

#[test]
#[ignore = "needs the reference values in ../shared"]
fn the_arena_equals_the_reference() {
    let reference: Value =
        serde_json::from_slice(&fs::read("../shared/reference/horde.json").unwrap()).unwrap();
    for arena in reference["arenas"].as_array().unwrap() {
        let level = preset(
            "horde",
            &format!("width={} height={}", arena["width"], arena["height"]),
        )
        .generate(5)
        .unwrap();
        let ours = json!({
            "width": level.width(),
            "height": level.height(),
            "start": level.start(),
            "anchors": level.anchors,
            "queue": spawn_cells(&level),
        });
        assert_eq!(&ours, arena);
    }
    assert_eq!(json!(waves(13)), reference["waves"]);
}

#[test]
fn nobody_spawns_on_an_occupied_cell() {
    for (size, start) in [
        ("width=7 height=7", None),
        ("width=7 height=7", Some(Pos::new(1, 1))),
        ("", Some(Pos::new(1, 1))),
    ] {
        let mut game = invincible(&format!("{size} horde.base=22 horde.cap=40"), 3, start);
        let slots = spawn_cells(game.level()).len();
        for n in 0..20 {
            let cells: BTreeSet<Pos> = hostiles(&game)
                .into_iter()
                .chain([game.position()])
                .collect();
            assert_eq!(cells.len() - 1, (22 + n).min(slots - 1));
            clear_wave(&mut game);
        }
    }
    let with_hound = preset("horde", "width=7 height=7 horde.base=40 horde.cap=40")
        .play(1)
        .unwrap();
    assert_eq!(hostiles(&with_hound).len(), 23);
}

#[test]
fn later_waves_are_deeper_with_more_elites_and_never_vendors() {
    let horde = preset("horde", "");
    let rules = horde.preset.horde.as_ref().unwrap();
    let arrivals = |number| {
        let mut arrivals = Vec::new();
        for seed in 0..40 {
            let level = horde.generate(seed).unwrap();
            arrivals.extend(wave(rules, &level, &horde.library, number, |_| true));
        }
        arrivals
    };
    let elites = |number| {
        arrivals(number)
            .iter()
            .filter(|arrival| arrival.elite.is_some())
            .count()
    };
    assert!(elites(1) == 0 && elites(10) > 100 && elites(20) > elites(10) + 100);
    let depth = |name: &str| horde.library.find::<Species>(name).unwrap().depth;
    assert!(
        arrivals(3)
            .iter()
            .all(|arrival| arrival.species != "pedlar" && depth(&arrival.species) <= 3)
    );
}

#[test]
fn play_starts_at_any_wave_and_the_last_one_wins() {
    let mut game = invincible("horde.first_wave=7 horde.last_wave=8", 1, None);
    assert_eq!(hostiles(&game).len(), 9);
    clear_wave(&mut game);
    clear_wave(&mut game);
    assert_eq!(
        (game.outcome(), game.view(false).horde().unwrap().essence),
        (Some(Outcome::Won), 75)
    );
}

#[test]
fn shaped_waves_enter_on_the_turns_that_the_schedule_gives_and_feed_the_horde() {
    let mut game = invincible("waves=on", 5, None);
    let planned = Schedule::preview(&Waves::default(), 5, 100);
    let first = gate(&game.setup().level, planned[0].entrants[0].bearing).unwrap();
    assert_eq!(hostiles(&game)[0], first);
    game.act("rest*200");
    assert!(
        (9..=14).contains(&hostiles(&game).len()),
        "the pool runs dry while nobody falls"
    );
    assert_eq!(game.view(false).horde().unwrap().essence, 0);
    let log = game.act("throw:9:6 rest");
    assert!(
        game.view(false).horde().unwrap().essence >= 15 && log.contains("comes"),
        "{log}"
    );
}
