//! Garrison play, a test to a rule.

use super::*;
use crate::ObjectKind;
use crate::content::{Species, Stance};
use crate::formats::recording::{self, Recording};
use crate::grid::Pos;
use crate::level::TileId;
use crate::play::{Mark, Outcome, Run, Sensors};
use crate::testing::preset;

/// These maps keep their phase walls and their scrambling, though most have no generator.
const AS_IF_POWERED: &str = "garrison.needs_generator=false";

fn garrison(picture: &str, refs: &str) -> Game {
    game("garrison", AS_IF_POWERED, picture, refs)
}

#[test]
fn a_checkpoint_hides_its_guard_until_a_move_nearby_opens_it() {
    let map = blueprint(
        "garrison",
        AS_IF_POWERED,
        "################ #@.............# ###+############ ###p.########### ################",
        &creature('p', "post", "Guarding"),
    );
    let mut opened = 0;
    for seed in 0..200 {
        let mut game = map.play(seed).unwrap();
        game.act("scan");
        assert_eq!(
            game.view(false).sensors(),
            Sensors::Scrambled { something: false }
        );
        assert_eq!(game.view(false).tile(Pos::new(3, 3)), TileId::WALL);
        if game.act("walk:e").contains("checkpoint door") {
            opened += 1;
            assert_eq!(
                game.view(false).sensors(),
                Sensors::Scrambled { something: true }
            );
        }
    }
    assert!((25..55).contains(&opened), "{opened}");
}

#[test]
fn only_robots_live_here_and_a_patrol_walks_its_route() {
    let starter = preset("garrison", "");
    for seed in 0..40 {
        for object in starter.generate(seed).unwrap().objects {
            if object.squad.is_some() {
                let species = starter.library.find::<Species>(&object.name).unwrap();
                assert!(species.tags.contains(&"robot".to_owned()));
            }
        }
    }
    let mut game = garrison(
        &corridor("@#p..w"),
        r#"'p': (place: [(what: Creature("post"))], route: "w"), 'w': ()"#,
    );
    let mut columns = Vec::new();
    for _ in 0..7 {
        game.act("rest");
        columns.push(game.tokens()[0].at.x);
    }
    assert_eq!(columns, [4, 5, 6, 5, 4, 3, 4]);
}

#[test]
fn the_dormant_wake_to_an_alarm_an_alerted_ally_or_a_lingering_party() {
    let dormant = creature('d', "ogre", "Dormant");
    let mut game = garrison(&corridor("@....d"), &dormant);
    assert!(!game.act("rest*4").contains("powers up") && game.act("rest").contains("powers up"));
    let mut game = garrison(
        &corridor("@....od"),
        &(dormant.clone() + &creature('o', "ogre", "Guarding")),
    );
    assert!(game.act("rest").contains("powers up"));
    let mut game = garrison(&corridor("@t#d"), &(dormant + &feature('t', "alarm-trap")));
    game.act("walk:e");
    assert_ne!(game.tokens()[0].stance, Stance::Dormant);
}

#[test]
fn the_unpowered_are_stripped_and_the_disabled_rewired() {
    let refs = creature('u', "trooper", "Unpowered")
        + &creature('d', "trooper", "Disabled")
        + &feature('t', "alarm-trap");
    let mut game = with_options(
        &blueprint("garrison", "", "##### #.ud# #@t.# #####", &refs),
        1,
        Options {
            wounds: 10,
            ..Options::default()
        },
    );
    game.act("walk:e rest*8");
    assert_eq!(
        (game.tokens()[0].stance, game.hp()),
        (Stance::Unpowered, 40)
    );
    game.act("strip hack rest*30");
    assert_eq!(
        (game.hp(), game.tokens().len(), game.tokens()[0].stance),
        (46, 1, Stance::Allied)
    );
    assert!(
        game.view(true)
            .marks()
            .any(|(_, mark)| mark == Mark::Plain(ObjectKind::Debris, "scrap".into())),
        "nobody clears it"
    );
}

#[test]
fn a_hidden_door_looks_like_wall_until_someone_passes() {
    let mut game = garrison("####### #@....# ####?## ####.## #######", "");
    let door = Pos::new(4, 2);
    game.act("scan walk:e");
    assert_eq!(game.view(false).tile(door), TileId::WALL);
    game.act("walk:e");
    assert_ne!(game.view(false).tile(door), TileId::WALL);
    game.act("walk:se walk:s");
}

#[test]
fn hostiles_ambush_through_a_phase_wall_that_the_party_has_to_blow_up() {
    let map = corridor("@......%.o");
    let wall = Pos::new(8, 1);
    let mut game = garrison(&map, &creature('o', "ogre", "Ambushing"));
    game.act("scan walk:e*4");
    assert_eq!(
        (game.view(false).tile(wall), game.tokens()[0].at.x),
        (TileId::WALL, 10)
    );
    let log = game.act("walk:e rest walk:w walk:w rest");
    assert!(
        log.contains("hisses open") && log.contains("snaps shut") && game.tokens()[0].at.x < 8,
        "{log}"
    );
    assert_ne!(game.view(false).tile(wall), TileId::WALL);
    let mut game = garrison(&corridor("..@%."), "");
    assert!(game.refusal("walk:e").contains("blocked by the wall"));
    game.act("walk:w throw:4:1 walk:e*3");
}

#[test]
fn a_relay_helps_hacking_scores_raises_security_and_loosens_exits() {
    let map = blueprint(
        "garrison",
        "",
        &corridor("R@.p"),
        &creature('p', "post", "Guarding"),
    );
    let mut game = map.play(1).unwrap();
    game.act("walk:w*2");
    let view = game.view(false);
    let state = view.garrison().unwrap();
    assert_eq!(
        (
            state.hacking_bonus(),
            state.score,
            view.security(),
            state.lock_chance()
        ),
        (0.15, 100, 15, 0.35)
    );
    let hacks = |actions| {
        (0..400)
            .filter(|&seed| map.play(seed).unwrap().act(actions).contains("joins"))
            .count()
    };
    let before = hacks("hack");
    let after = hacks("walk:w*2 hack");
    assert!(
        (75..125).contains(&before) && (135..185).contains(&after),
        "{before} {after}"
    );
    assert!(
        garrison(&corridor("@.o"), &creature('o', "ogre", "Guarding"))
            .refusal("hack:3:1")
            .contains("only robots")
    );
}

#[test]
fn the_generator_hums_through_phase_walls_and_takes_them_all_with_it() {
    let hum = |cells| garrison(&corridor(cells), "").view(false).hum();
    assert!(hum("@%.G") > hum("@%....G") && hum("@%....G") > 0 && hum("@#.G") == 0);
    let mut game = garrison(
        &corridor("G@........%.#p"),
        &creature('p', "post", "Guarding"),
    );
    assert_eq!(
        game.view(false).sensors(),
        Sensors::Scrambled { something: true }
    );
    assert!(game.act("walk:w*3").contains("explosion hurts the party"));
    assert_eq!(
        game.view(false).sensors(),
        Sensors::Clear(vec![Pos::new(14, 1)])
    );
    assert_eq!(
        (
            game.view(true).tile(Pos::new(11, 1)),
            game.view(false).security()
        ),
        (TileId::FLOOR, 30)
    );
}

#[test]
fn stasis_holds_the_party_and_a_scan_finds_it_first() {
    let mut game = garrison(&corridor("@t"), &feature('t', "stasis-trap"));
    assert!(game.act("scan").contains("Traps found: 1"));
    game.act("walk:e");
    assert_eq!(game.turn(), 5);
}

#[test]
fn half_of_first_exits_lock_and_the_last_always_opens() {
    let map = blueprint("garrison", "", &corridor("@X.X.X"), "");
    let mut tries = [0; 6];
    for seed in 0..400 {
        let mut game = map.play(seed).unwrap();
        while game.outcome().is_none() {
            game.act("walk:e");
        }
        assert_eq!(game.outcome(), Some(Outcome::Won));
        tries[game.position().x as usize / 2] += 1;
    }
    assert!(
        (170..230).contains(&tries[1])
            && (75..125).contains(&tries[2])
            && (75..125).contains(&tries[3]),
        "{tries:?}"
    );
    assert!(
        garrison(&corridor("@.X"), "")
            .act("walk:e walk:w")
            .contains("cannot leave by it")
    );
}

#[test]
fn security_rises_here_and_decays_elsewhere_and_sends_carriers() {
    let map = corridor("@tX");
    let alarm = feature('t', "alarm-trap");
    let security_after = |changes, actions| {
        let mut game = game("garrison", changes, &map, &alarm);
        game.act(actions);
        game.view(false).security()
    };
    assert_eq!(
        [
            security_after("", "walk:e rest*49"),
            security_after("garrison=off", "walk:e rest*49")
        ],
        [20, 0]
    );
    assert_eq!(
        [
            security_after("", "walk:e*2"),
            security_after("garrison=off", "walk:e*2")
        ],
        [8, 3]
    );
    let mut game = garrison(&corridor("@......X"), "");
    assert_eq!(game.act("rest*349").matches("Alert:").count(), 13);
    assert!(game.tokens().is_empty() && game.act("rest").contains("assault carrier"));
    assert_eq!(game.tokens()[0].species, "carrier");
}

#[test]
fn carriers_stop_coming_while_the_limit_of_hunters_is_out() {
    let invulnerable = Options {
        invulnerable: true,
        ..Options::default()
    };
    let hasty = preset("garrison", "garrison.security_turns=1");
    let mut game = with_options(&hasty, 1, invulnerable);
    let log = game.act("rest*80");
    assert!(log.contains("carrier"), "{log}");
    let crowd = game.tokens().len();
    game.act("rest*40");
    // Those that are out may still call their help, but no more come.
    assert!(game.tokens().len() <= crowd + 6, "{crowd}");
    assert!(log.matches("assault carrier").count() <= 24, "{log}");
}

#[test]
fn a_recording_from_before_the_limit_of_hunters_replays_without_it() {
    let mut hasty = preset("garrison", "garrison.security_turns=1");
    hasty
        .library
        .insert("standard", typed("Rules", "hunter_limit: 99999"));
    let invulnerable = Options {
        invulnerable: true,
        ..Options::default()
    };
    let mut run = Run::new(with_options(&hasty, 1, invulnerable));
    for _ in 0..45 {
        run.step(Action::Rest).unwrap();
    }
    let text = recording::write(&run).unwrap();
    let replay = |version: u32| {
        let mut file: serde_json::Value = serde_json::from_str(&text).unwrap();
        file["rules_version"] = version.into();
        let older = file.to_string().replace("\"hunter_limit\":99999,", "");
        Recording::read(&older, &library()).unwrap().replay()
    };
    assert!(replay(1).is_ok());
    assert!(replay(2).is_err());
}
