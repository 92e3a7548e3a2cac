//! The proofs against the truth: on random small levels and worlds, their verdict is that of
//! trying every action of the real game in every state.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use crate::check::{CheckScope, Rule, check};
use crate::content::{Id, Kind};
use crate::grid::{Direction, Pos};
use crate::level::Gate;
use crate::play::{Action, Game, Options, Outcome};
use crate::progress::Progress;
use crate::reach::{Abilities, Ground};
use crate::testing::mazes;
use crate::world_map::{Keys, PlaceId};

/// What has been done to one map. The time, the dice and the party's memory make no difference.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct MapKey {
    razed: Vec<Pos>,
    open: Vec<Pos>,
    machines: BTreeMap<usize, i32>,
    fired: Vec<usize>,
    creatures: Vec<Pos>,
    features: Vec<Pos>,
    keys: BTreeMap<String, u32>,
    /// Whether each barrier is locked, and whether it is a shut gate.
    barriers: Vec<(bool, bool)>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct GameKey {
    place: PlaceId,
    at: Pos,
    explosives: i32,
    keys: Keys,
    maps: BTreeMap<PlaceId, MapKey>,
}

impl GameKey {
    /// `maps` has the maps that the party has left.
    fn of(game: &Game, mut maps: BTreeMap<PlaceId, MapKey>) -> Self {
        let saved = &game.map.saved;
        let progress = game.journey.as_ref().map(|journey| &journey.progress);
        let place = progress.map_or(PlaceId::START, |progress| progress.here);
        let map = MapKey {
            razed: saved.floor.razed.iter().collect(),
            open: saved.floor.open.iter().copied().collect(),
            machines: saved.floor.machine_hp.clone(),
            fired: saved.fired_triggers.iter().copied().collect(),
            creatures: saved.actors.iter().map(|actor| actor.at()).collect(),
            features: saved.features.keys().copied().collect(),
            keys: saved.keys.clone(),
            barriers: saved
                .floor
                .barriers
                .values()
                .map(|barrier| (barrier.lock.is_some(), barrier.gate == Some(Gate::Shut)))
                .collect(),
        };
        maps.insert(place, map);
        Self {
            place,
            at: saved.party.at,
            explosives: saved.party.explosives,
            keys: progress
                .map(|progress| progress.keys.clone())
                .unwrap_or_default(),
            maps,
        }
    }
}

fn legal_actions(game: &Game) -> Vec<Action> {
    let mut actions: Vec<Action> = Direction::ALL.map(Action::Walk).into();
    actions.push(Action::Enter);
    let saved = &game.map.saved;
    let targets = saved
        .floor
        .machine_at
        .keys()
        .copied()
        .chain(saved.actors.iter().map(|actor| actor.at()));
    actions.extend(targets.map(|at| Action::Fire(Some(at))));
    if saved.party.explosives > 0 {
        actions.extend(game.level().size().cells().map(Action::Throw));
    }
    actions.retain(|&action| game.resolve(action).is_ok());
    actions
}

/// For every state that a game can come to, whether it can be won from there. The first is the
/// beginning. With `stop_at_win`, only that one is right.
fn play_out(game: Game, stop_at_win: bool) -> Vec<bool> {
    let first = GameKey::of(&game, BTreeMap::new());
    let mut indices = BTreeMap::from([(first.clone(), 0)]);
    let mut ways_in: Vec<Vec<usize>> = vec![Vec::new()];
    let mut winning = Vec::new();
    let mut waiting = vec![(game, first, 0)];
    while let Some((game, key, index)) = waiting.pop() {
        for action in legal_actions(&game) {
            let mut next = game.clone();
            next.step(action).unwrap();
            if next.outcome() == Some(Outcome::Won) {
                if stop_at_win {
                    return vec![true];
                }
                winning.push(index);
                continue;
            }
            let next_key = GameKey::of(&next, key.maps.clone());
            let to = *indices.entry(next_key).or_insert_with_key(|next_key| {
                waiting.push((next, next_key.clone(), ways_in.len()));
                ways_in.push(Vec::new());
                ways_in.len() - 1
            });
            ways_in[to].push(index);
        }
    }
    let mut can_win = vec![false; ways_in.len()];
    while let Some(state) = winning.pop() {
        if !std::mem::replace(&mut can_win[state], true) {
            winning.extend(&ways_in[state]);
        }
    }
    can_win
}

fn invulnerable() -> Options {
    Options {
        invulnerable: true,
        ..Options::default()
    }
}

#[test]
fn a_level_passes_its_check_exactly_when_it_can_be_won() {
    let library = mazes::library();
    let verdicts: Vec<(bool, bool)> = (0..3000)
        .into_par_iter()
        .map(|seed| {
            let (blueprint, picture) = mazes::level(&library, seed);
            let report = check(
                &blueprint.library,
                &[Id::new(Kind::Prefab, "maze")],
                CheckScope::Alone,
            );
            let rules: Vec<Rule> = report
                .problems
                .iter()
                .map(|problem| problem.fault.rule)
                .collect();
            assert!(!rules.contains(&Rule::Unproved), "seed {seed}: {picture}");

            let game = blueprint
                .play_with(0, invulnerable(), &Progress::default())
                .unwrap();
            let level = game.level();
            let is_a_stroll =
                !crate::level::measure::main_path(level).is_empty() && level.held_exits.is_empty();
            let can_win = play_out(game, true)[0];
            let passes = !rules.contains(&Rule::ExitCutOff);
            // A chain that is cut is an error in itself. The check does not look for an order of levers that avoids it.
            let has_cut_chain = report
                .problems
                .iter()
                .any(|problem| problem.fault.message.contains("ends a chain"));
            assert!(
                passes == can_win || (can_win && has_cut_chain),
                "seed {seed} passes: {passes}\n{picture}"
            );
            (can_win, is_a_stroll)
        })
        .collect();
    let count = |verdict| verdicts.iter().filter(|&&found| found == verdict).count();
    let (lost, won_by_opening_a_way) = (count((false, false)), count((true, false)));
    println!("{lost} cannot be won, and {won_by_opening_a_way} only by opening a way");
    assert!(lost > 500 && won_by_opening_a_way > 500);
}

/// Seeds whose verdict hangs on something that few mazes have: a kept lock whose key can be spent,
/// a lock that a trigger opens, a machine on a gate, a shot through a door, or a one-way door that
/// falls while the party stands in it.
const RARE_LOCKED_MAZES: [u64; 48] = [
    408, 3204, 4485, 5252, 5951, 6361, 6459, 6693, 6933, 8625, 9622, 9943, 10075, 10484, 11413,
    13098, 13796, 14612, 15005, 18192, 18450, 18460, 18974, 19502, 21174, 21740, 21916, 22080,
    23506, 24408, 24752, 24965, 25304, 25466, 26515, 26812, 27172, 27284, 27522, 28282, 28697,
    29166, 29218, 29555, 29810, 29869, 16095, 25341,
];

#[test]
fn a_soft_lock_is_reported_exactly_when_play_can_come_to_one_and_its_run_is_stuck() {
    let library = mazes::library();
    let verdicts: Vec<Option<Rule>> = (0..400)
        .into_par_iter()
        .chain(RARE_LOCKED_MAZES)
        .filter_map(|seed| {
            let (blueprint, picture) = mazes::locked_level(&library, seed);
            let game = blueprint
                .play_with(0, invulnerable(), &Progress::default())
                .unwrap();
            let abilities = Abilities::of(&blueprint.preset, &blueprint.library);
            let has_orders = Ground::new(game.level(), &blueprint.library, abilities).has_orders();
            let can_win = play_out(game, !has_orders);
            let truth = match (can_win[0], can_win.contains(&false)) {
                (false, _) => Some(Rule::ExitCutOff),
                (true, true) => Some(Rule::SoftLock),
                (true, false) => None,
            };

            let report = check(
                &blueprint.library,
                &[Id::new(Kind::Prefab, "maze")],
                CheckScope::Alone,
            );
            let mut faults = report.problems.iter().map(|problem| &problem.fault);
            let found = faults.find(|fault| {
                matches!(
                    fault.rule,
                    Rule::ExitCutOff | Rule::SoftLock | Rule::Unproved
                )
            });
            assert_eq!(
                found.map(|fault| fault.rule),
                truth,
                "seed {seed}: {found:?}\n{picture}"
            );
            if truth == Some(Rule::SoftLock) {
                let run = found.unwrap().run.as_ref().unwrap().play();
                let run = run.unwrap_or_else(|error| panic!("seed {seed}: {error}\n{picture}"));
                assert_eq!(run.game().outcome(), None, "seed {seed}\n{picture}");
                assert!(
                    !play_out(run.game().clone(), true)[0],
                    "seed {seed}\n{picture}"
                );
            }
            has_orders.then_some(truth)
        })
        .collect();
    let count = |verdict| verdicts.iter().filter(|&&found| found == verdict).count();
    let counts = [None, Some(Rule::SoftLock), Some(Rule::ExitCutOff)].map(count);
    println!("sound, soft-locked and unwinnable: {counts:?}");
    assert!(counts.iter().all(|&count| count > 40));
}

#[test]
fn a_world_is_proved_only_if_it_can_be_won_and_refused_only_if_it_can_be_lost() {
    let library = mazes::library();
    let verdicts: Vec<bool> = (0..2000)
        .into_par_iter()
        .filter_map(|seed| {
            let (blueprint, picture) = mazes::world(&library, seed);
            let world_map = blueprint
                .world_map_of(blueprint.graph(0).unwrap(), 0, &Progress::default())
                .ok()?;
            let (party, library) = (&blueprint.preset.party, &blueprint.library);
            let flaws = world_map.flaws_in_maps(party, library);
            let is_proved = flaws.is_empty() && world_map.graph.flaws().is_empty();
            let can_start = world_map.can_finish_from_start(party, library);
            let has_pitfalls = !world_map.pitfalls(party, library).is_empty();

            let game = blueprint
                .play_world(Arc::new(world_map), invulnerable())
                .unwrap();
            let can_win = play_out(game, is_proved && !has_pitfalls);
            let context = format!("seed {seed}: {flaws:?} {picture}");
            assert_eq!(can_start, can_win[0], "{context}");
            assert!(can_win[0] || !is_proved, "{context}");
            if has_pitfalls || !flaws.is_empty() {
                assert!(can_win.contains(&false), "{context}");
            }
            Some(is_proved)
        })
        .collect();
    let proved = verdicts.iter().filter(|&&is_proved| is_proved).count();
    let refused = verdicts.len() - proved;
    println!("{proved} were proved and {refused} refused");
    assert!(proved > 400 && refused > 400);
}
