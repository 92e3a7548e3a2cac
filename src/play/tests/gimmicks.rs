//! Each gimmick, and the rules that only some presets switch on.

use std::collections::BTreeSet;

use super::{blueprint, corridor, creature, feature, game};
use crate::content::{Asset, Stance, WaveShape};
use crate::formats::recording::{self, Recording};
use crate::play::rules::waves::gate;
use crate::play::{Game, Run};
use crate::schedule::{Schedule, Wave};
use crate::testing::{preset, typed};
use crate::{Blueprint, Pos};

/// A map with one gimmick, whose `,` are the tile `shallows`.
fn with(gimmick: &str, picture: &str, refs: &str) -> Blueprint {
    let mut blueprint = blueprint("gaol", "", picture, refs);
    let Asset::Preset(preset) = typed("Preset", &format!("map: Arena(), gimmicks: [{gimmick}]"))
    else {
        unreachable!()
    };
    blueprint.preset_mut().gimmicks.clone_from(&preset.gimmicks);
    blueprint
}

fn play(gimmick: &str, picture: &str, refs: &str) -> Game {
    with(gimmick, picture, refs).play(1).unwrap()
}

#[test]
fn wind_pushes_the_exposed_but_never_the_sheltered_nor_on_to_an_exit() {
    let open = "####### #.....# #.....# #..@..# #.....# #.....# #######";
    let mut game = play("Wind(every: 2)", open, "");
    assert!(game.act("rest").is_empty() && game.act("rest").contains("A gust pushes"));
    let push = game.position() - Pos::new(3, 3);
    assert_eq!(push.x.abs() + push.y.abs(), 1);

    let upwind = Pos::new(3, 3) - push;
    let mut sheltered = open.to_owned();
    let index = (upwind.y * 8 + upwind.x) as usize;
    sheltered.replace_range(index..=index, "#");
    for picture in [&sheltered[..], "##### #.X.# #X@X# #.X.# #####"] {
        let mut game = play("Wind(every: 2)", picture, "");
        let start = game.position();
        game.act("rest*6");
        assert_eq!((game.position(), game.outcome()), (start, None));
    }
}

#[test]
fn a_current_carries_along_its_tile_and_can_be_walked_against() {
    let mut game = play(r#"Current(tile: "shallows")"#, &corridor("X@,,,,,."), "");
    assert!(game.act("walk:e rest*5").contains("carries the party east"));
    assert_eq!(game.position(), Pos::new(6, 1));
    assert!((0..10).any(|_| game.act("walk:w").contains("reaches the exit")));
}

#[test]
fn fire_spreads_over_its_fuel_hurts_and_burns_out() {
    let fire = r#"Fire(fuel: "shallows", spark: 1.0, spread: 1.0, burns: 2, cools: 99, hurt: 3)"#;
    let mut game = play(fire, &corridor("^,,,@"), "");
    let full = game.hp();
    game.act("walk:w");
    assert_eq!(Vec::from_iter(game.view(true).fires()), [Pos::new(2, 1)]);
    assert!(!game.act("rest*2").contains("hurts"));
    assert!(
        game.act("rest*9")
            .contains("The fire hurts the party for 3.")
    );
    assert_eq!((game.hp(), game.view(true).fires().count()), (full - 6, 0));
}

#[test]
fn fire_that_burns_walls_stays_on_the_map() {
    let fire = r#"Fire(fuel: "wall", spark: 1.0, spread: 1.0, burns: 20)"#;
    let mut game = play(fire, &corridor("^.@"), "");
    game.act("rest*10");
    // The walls round three cells.
    assert_eq!(game.view(true).fires().count(), 12);
}

#[test]
fn digging_takes_its_blows_and_spares_the_border() {
    let mut game = play("Digging(blows: 2)", &corridor("@#X"), "");
    assert!(game.refusal("walk:w").contains("blocked"));
    assert!(
        game.act("walk:e*2").ends_with("The party digs through.\n")
            && game.position() == Pos::new(1, 1)
    );
    assert!(game.act("walk:e*2").contains("reaches the exit"));
}

#[test]
fn healing_ground_heals_only_while_it_is_stood_on() {
    let mut game = play(r#"Healing(tile: "shallows", heal: 2)"#, &corridor("@,"), "");
    game.map.saved.party.hp = 1;
    game.act("rest walk:e rest walk:w rest");
    assert_eq!(game.hp(), 5);
}

#[test]
fn the_slain_rise_once_unless_they_are_trodden_on() {
    let mut game = play(
        "Rising(chance: 1.0, after: 3)",
        &corridor("@r.."),
        &creature('r', "rat", "Asleep"),
    );
    let slay = |game: &mut Game| while game.step("fight".parse().unwrap()).is_ok() {};
    game.map.saved.party.attack_bonus = 99;
    slay(&mut game);
    assert!(!game.clone().act("walk:e walk:w rest*5").contains("rises"));
    assert!(game.act("rest*3").contains("The rat rises again."));
    slay(&mut game);
    assert!(!game.act("rest*9").contains("rises") && game.tokens().is_empty());
}

#[test]
fn a_blink_lands_far_off_but_never_beyond_a_wall() {
    let mut game = play(
        r#"Blinking(tile: "shallows", least: 4)"#,
        &corridor("@,,...,#,,,,"),
        "",
    );
    assert!(game.act("rest").is_empty());
    game.act("walk:e");
    for _ in 0..10 {
        assert!(game.act("rest").contains("blinks") && game.position().x == 7);
        assert!(game.act("rest").contains("blinks") && game.position().x <= 3);
    }
}

#[test]
fn a_burning_map_resumes_and_replays_exactly() {
    let blueprint = with(
        r#"Fire(fuel: "shallows", spark: 0.5)"#,
        &corridor("^,,,,,@"),
        "",
    );
    let mut run = Run::new(blueprint.play(1).unwrap());
    while run.game().view(true).fires().next().is_none() {
        run.step("rest".parse().unwrap()).unwrap();
    }
    let text = recording::write(&run).unwrap();
    let recording = Recording::read(&text, &blueprint.library).unwrap();
    assert_eq!(
        recording.replay().unwrap().game().digest(),
        run.game().digest()
    );
    assert!(
        recording
            .end
            .view(true)
            .fires()
            .eq(run.game().view(true).fires())
    );
}

#[test]
fn a_programmer_turns_a_robot_ally_and_no_other() {
    for (ally, is_turned) in [("post", true), ("hound", false)] {
        let refs = creature('a', ally, "Allied") + &creature('p', "programmer", "Hunting");
        let mut game = game("gaol", "", &corridor("@a~~p"), &refs);
        game.map.saved.party.hp = 999;
        let log = game.act("rest*60");
        assert_eq!(log.contains("which turns on the party"), is_turned, "{log}");
        assert_eq!(game.tokens()[0].stance == Stance::Allied, !is_turned);
    }
}

#[test]
fn a_fogged_scan_leaves_traps_to_the_scout() {
    for is_fogged in [true, false] {
        let changes = format!("party=travellers crawl.fogs_scanner={is_fogged}");
        let mut game = game("grove", &changes, &corridor("@..t"), &feature('t', "snare"));
        assert_eq!(game.act("scan").contains("Traps found: 1"), !is_fogged);
        assert_eq!(game.act("scout").contains("revealed: 1"), is_fogged);
    }
}

#[test]
fn stripping_a_robot_gives_a_named_part() {
    let refs = creature('u', "trooper", "Unpowered");
    let mut game = game(
        "garrison",
        "garrison.parts=reserve-cell",
        &corridor("@u"),
        &refs,
    );
    let most = game.view(false).party().max_hp;
    assert!(game.act("strip").to_lowercase().contains("reserve cell"));
    assert_eq!(game.view(false).party().max_hp, most + 6);
}

#[test]
fn a_pack_that_enters_together_comes_from_one_corner() {
    let most_corners = |together: bool| {
        let changes = format!("waves.together={together}");
        let corners = (0..60).map(|seed| {
            let blueprint = preset("stampede", &changes);
            let level = blueprint.generate(seed).unwrap();
            let waves = Schedule::preview(blueprint.preset.waves.as_ref().unwrap(), seed, 20_000);
            let packs = waves
                .into_iter()
                .filter(|wave| wave.shape == WaveShape::Pack);
            let gates = |wave: Wave| {
                let gates = wave
                    .entrants
                    .iter()
                    .map(|entrant| gate(&level, entrant.bearing));
                gates.collect::<BTreeSet<_>>().len()
            };
            packs.map(gates).max().unwrap_or(0)
        });
        corners.max()
    };
    assert_eq!(
        (most_corners(true), most_corners(false)),
        (Some(1), Some(2))
    );
}
