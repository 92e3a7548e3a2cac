//! The starter's siege, and each group attack on a wave made for it.

use std::collections::BTreeMap;

use super::field::Fall;
use super::*;
use crate::content::{FixedWave, WaveShape};
use crate::schedule::{Ticks, ticks};
use crate::testing::preset;

fn case(changes: &str, seed: u64) -> SiegeSetup {
    SiegeSetup::of(&preset("siege", changes).preset, seed).unwrap()
}

fn run(case: SiegeSetup, seconds: f64) -> SiegeRun {
    let mut defence = SiegeRun::new(case);
    defence.run_to(ticks(seconds), &[]);
    defence
}

/// Every tick of one wave against one attack.
fn film(attack: Power, shape: WaveShape, count: i32, changes: &str) -> Vec<SiegeRun> {
    let mut case = case(changes, 1);
    case.waves.fixed = vec![FixedWave {
        shape,
        count,
        after: 0.0,
        bearing: Some(90),
    }];
    let mut defence = SiegeRun::new(case);
    let orders = [(0, TestCommand::Force(Forced::Alone(attack)))];
    let mut frames = Vec::new();
    for now in 0..1400 {
        defence.run_to(now, &orders);
        frames.push(defence.clone());
    }
    frames
}

fn falls(film: &[SiegeRun]) -> &[Fall] {
    &film[film.len() - 1].field.falls
}

#[test]
fn the_sweep_holds_with_any_power_and_leaks_with_none_or_against_fast_snakes() {
    for seed in 0..20 {
        let cases = sweep(&case("", seed));
        assert_eq!(cases.len(), 20);
        assert_eq!(cases[0].case.settle, 300);
        assert_eq!(cases[0].case.rules.sweep.seconds, 90.0);
        for SweepResult { case, reached, .. } in cases {
            assert_eq!(
                reached == 0,
                case.held.0.contains(&true),
                "seed {seed}, {} {:?}",
                case.held,
                case.rules.defender.stand
            );
        }
    }
    assert!(
        sweep(&case("attackers.speed=20", 1))
            .iter()
            .all(|swept| swept.reached > 0)
    );
}

#[test]
fn three_minute_runs_land_near_the_reference_run() {
    let runs: Vec<SiegeRun> = (0..40).map(|seed| run(case("", seed), 180.0)).collect();
    let mean = |of: fn(&SiegeRun) -> usize| runs.iter().map(of).sum::<usize>() as f64 / 40.0;
    let means = [
        mean(|run| run.waves.len()),
        mean(|run| run.entered as usize),
        mean(|run| run.bouts.len()),
        mean(|run| run.group_casts.len()),
    ];
    assert!(
        means
            .into_iter()
            .zip([32.0, 73.0, 29.0, 6.0])
            .all(|(ours, theirs)| (ours / theirs - 1.0).abs() < 0.25),
        "{means:?}"
    );
    assert_eq!(
        mean(|run| run.fallen(None) + run.fallen(Some(Power::Leak))),
        0.0
    );
    assert!(
        Power::ATTACKS
            .into_iter()
            .all(|attack| runs.iter().any(|run| run.group_casts_of(attack) > 0))
    );
    let alone = (0..40).map(|seed| {
        let beam_only = SiegeSetup {
            held: "000010".parse().unwrap(),
            ..case("", seed)
        };
        run(beam_only, 180.0).group_casts.len()
    });
    assert!(alone.sum::<usize>() as f64 / 40.0 > means[3]);

    for (for_a_group, chance) in [(true, 0.6), (false, 0.18)] {
        let mut plans = Vec::new();
        for run in &runs {
            for bout in &run.bouts {
                let shape = run.waves[bout.wave as usize - 1].shape;
                if matches!(shape, WaveShape::Pack | WaveShape::Spread) == for_a_group {
                    plans.push(bout.plan);
                }
            }
        }
        let share = plans
            .iter()
            .filter(|&&plan| plan == BoutPlan::AllOne)
            .count() as f64
            / plans.len() as f64;
        assert!((share - chance).abs() < 0.06, "{share}");
    }
}

#[test]
fn a_pack_takes_ten_seconds_to_arrive_and_three_targets_make_a_group() {
    let undefended = film(
        Power::Beam,
        WaveShape::Pack,
        4,
        "defender.reach=0 powers.leak_reach=0",
    );
    assert!(
        falls(&undefended)
            .iter()
            .all(|fall| fall.by.is_none() && (950..1050).contains(&fall.when))
    );
    let groups = |count| {
        film(Power::Beam, WaveShape::Pack, count, "")[1399]
            .group_casts
            .len()
    };
    assert_eq!([groups(2), groups(3)], [0, 1]);
}

/// When each snake was first fired at with the beam, and how fast the shot was, the earliest first.
fn beam_shots(shape: WaveShape, count: i32, changes: &str) -> Vec<(Ticks, f64)> {
    let mut first_shots = BTreeMap::new();
    for frame in film(Power::Beam, shape, count, changes) {
        for shot in &frame.field.missiles {
            first_shots
                .entry(shot.target)
                .or_insert((frame.field.now, shot.speed));
        }
    }
    let mut shots: Vec<(Ticks, f64)> = first_shots.into_values().collect();
    shots.sort_by_key(|&(when, _)| when);
    shots
}

#[test]
fn beam_shots_are_further_apart_the_more_he_turns_and_outrun_a_lone_beam() {
    let gap = |shots: &[(Ticks, f64)]| shots[1].0 - shots[0].0;
    let in_line = beam_shots(WaveShape::Pack, 3, "waves.pack.scatter=0");
    let opposite = beam_shots(
        WaveShape::Spread,
        2,
        "waves.spread.scatter=0 defender.group=2",
    );
    assert!(
        (17..=18).contains(&gap(&in_line)) && (40..=41).contains(&gap(&opposite)),
        "{in_line:?} {opposite:?}"
    );
    assert!(in_line[0].1 > beam_shots(WaveShape::One, 1, "")[0].1);
}

#[test]
fn lifted_snakes_die_on_one_tick_at_one_point_away_from_the_egg() {
    let film = film(Power::Lift, WaveShape::Pack, 4, "");
    let falls = falls(&film);
    assert!(
        falls.len() == 4
            && falls.iter().all(|fall| *fall == falls[0])
            && falls[0].at.length() > 2.0,
        "{falls:?}"
    );
}

#[test]
fn an_arc_of_fire_overshoots_both_ends_and_ignites_each_snake_as_it_passes() {
    let film = film(Power::Fire, WaveShape::Pack, 5, "");
    let swept: Vec<f64> = film
        .iter()
        .filter(|frame| frame.cast.as_ref().is_some_and(|cast| cast.clock > 0.0))
        .map(|frame| frame.field.facing)
        .collect();
    let angles: Vec<f64> = falls(&film)
        .iter()
        .map(|fall| (fall.at - film[0].field.defender).bearing())
        .collect();
    let ticks = falls(&film).iter().map(|fall| fall.when);
    let in_turn = ticks
        .zip(&angles)
        .is_sorted_by(|a, b| a.0 == b.0 || a.1 < b.1);
    assert!(
        in_turn && falls(&film)[0].when < falls(&film)[4].when,
        "{angles:?}"
    );
    assert!(swept[0] < angles[0] - 10.0 && swept[swept.len() - 1] > angles[4] + 10.0);
    assert!(
        film.iter()
            .any(|frame| frame.cast.is_none() && !frame.field.embers.is_empty())
    );
}

#[test]
fn rocks_orbit_for_a_second_and_a_focus_never_jumps() {
    let rocks = film(Power::Rock, WaveShape::Pack, 4, "");
    let orbiting = rocks.iter().filter(|frame| {
        frame
            .cast
            .as_ref()
            .is_some_and(|cast| cast.clock >= 0.0 && cast.rocks(&frame.field).len() == 4)
    });
    assert!(
        (98..=102).contains(&orbiting.count())
            && rocks.iter().any(|frame| frame.field.missiles.len() == 4)
    );
    let lens = film(Power::Lens, WaveShape::Spread, 4, "");
    let path: Vec<Point> = lens
        .iter()
        .filter_map(|frame| match frame.cast.as_ref()?.form {
            CastForm::Focus(at, _) => Some(at),
            _ => None,
        })
        .collect();
    assert!(
        path.windows(2)
            .all(|step| (step[1] - step[0]).length() < 0.25)
    );
    assert_eq!(lens[1399].fallen(Some(Power::Lens)), 4);
    assert_eq!(lens[1399].group_casts.len(), 1);
}

#[test]
fn danger_ends_the_wait_for_a_stream_and_hurries_the_cast_with_the_nearest_first() {
    let began = |film: &[SiegeRun]| film.iter().position(|frame| frame.cast.is_some()).unwrap();
    let hurried = film(Power::Lens, WaveShape::Stream, 6, "");
    let calm = film(Power::Lens, WaveShape::Stream, 6, "defender.hurry=1");
    // The leader is 3.2 s from the egg after 6.4 s, and the cast shows within two ticks of that.
    assert!((640..=642).contains(&began(&hurried)));
    assert!(
        falls(&hurried)[0].when < falls(&calm)[0].when
            && falls(&hurried)[0].at.length() < falls(&hurried)[1].at.length()
    );
}
