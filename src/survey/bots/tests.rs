//! The bots that look before they leap finish whatever is proved.

use std::sync::Arc;

use rayon::prelude::*;

use super::BotStyle;
use crate::Blueprint;
use crate::check::{CheckScope, Rule, check};
use crate::content::{Id, Kind};
use crate::play::{Game, Options};
use crate::progress::Progress;
use crate::survey::{Playtest, Verdict};
use crate::testing::mazes;

/// Those of the two bots that do not win a game, each with its seed.
fn losers(seed: u64, game: &Game, blueprint: &Blueprint) -> Vec<(u64, BotStyle)> {
    let wins = |style| {
        let playtest = Playtest::new(style, None, &blueprint.preset);
        playtest.play(game.clone(), |_, _| {}).verdict == Verdict::Won
    };
    let styles = [BotStyle::Careful, BotStyle::Explorer].into_iter();
    styles
        .filter(|&style| !wins(style))
        .map(|style| (seed, style))
        .collect()
}

/// Has both bots play each proved world in peace. Gives how many were proved.
fn play_proved(worlds: impl ParallelIterator<Item = (u64, Blueprint)>) -> usize {
    let unfinished: Vec<Vec<(u64, BotStyle)>> = worlds
        .filter_map(|(seed, blueprint)| {
            let world_map = Arc::new(blueprint.world_map(0, &Progress::default()).ok()?);
            let options = Options {
                peaceful: true,
                ..Options::default()
            };
            let game = blueprint.play_world(world_map, options).unwrap();
            Some(losers(seed, &game, &blueprint))
        })
        .collect();
    assert_eq!(unfinished.concat(), []);
    unfinished.len()
}

#[test]
fn careful_and_explorer_finish_proved_worlds_of_levers_and_one_way_portals() {
    let library = mazes::library();
    let worlds = (0..600)
        .into_par_iter()
        .map(|seed| (seed, mazes::world(&library, seed).0));
    assert!(play_proved(worlds) > 100);
}

#[test]
fn careful_and_explorer_finish_proved_worlds_of_generated_places() {
    let worlds = (0..60)
        .into_par_iter()
        .map(|seed| (seed, mazes::tangle(seed)));
    assert!(play_proved(worlds) > 12);
}

#[test]
fn careful_and_explorer_finish_levels_that_have_no_soft_lock() {
    let library = mazes::library();
    let unfinished: Vec<Vec<(u64, BotStyle)>> = (0..600)
        .into_par_iter()
        .filter_map(|seed| {
            let (blueprint, _) = mazes::locked_level(&library, seed);
            let report = check(
                &blueprint.library,
                &[Id::new(Kind::Prefab, "maze")],
                CheckScope::Alone,
            );
            let mut rules = report.problems.iter().map(|problem| problem.fault.rule);
            if rules.any(|rule| matches!(rule, Rule::SoftLock | Rule::ExitCutOff)) {
                return None;
            }
            let options = Options {
                invulnerable: true,
                ..Options::default()
            };
            let game = blueprint
                .play_with(0, options, &Progress::default())
                .unwrap();
            Some(losers(seed, &game, &blueprint))
        })
        .collect();
    assert_eq!(unfinished.concat(), []);
    assert!(unfinished.len() > 150);
}
