//! The turn loop that every map shares.

use proptest::prelude::*;

use super::*;
use crate::content::{Library, Prefab};
use crate::formats::recording::{self, Recording};
use crate::grid::{Direction, Pos};
use crate::play::{Mark, Outcome, Run, Seen};
use crate::progress::Progress;
use crate::random::Rng;
use crate::testing::{cases, preset};

fn plain(picture: &str, refs: &str) -> Game {
    game("grove", "crawl=off", picture, refs)
}

#[test]
fn moves_go_eight_ways_but_not_between_two_walls_and_an_exit_wins() {
    let mut game = plain("##### #@#.# ##..# #X.## #####", "");
    assert!(game.refusal("walk:se").contains("squeeze") && game.refusal("walk:n").contains("wall"));
    let mut game = plain("#### #@.# ##X# ####", "");
    game.act("walk:se");
    assert_eq!((game.outcome(), game.turn()), (Some(Outcome::Won), 0));
}

#[test]
fn damage_is_attack_less_defence_and_at_least_one() {
    let mut game = plain(
        &corridor("p@o"),
        &(creature('o', "ogre", "Guarding") + &creature('p', "post", "Guarding")),
    );
    let log = game.act("walk:e");
    assert!(
        log.contains("hits the ogre for 4") && log.contains("ogre hurts the party for 4"),
        "{log}"
    );
    assert!(log.contains("post hurts the party for 1"), "{log}");
    game.act("rest*9");
    assert_eq!((game.outcome(), game.hp()), (Some(Outcome::Lost), 0));
}

#[test]
fn a_faster_creature_acts_more_often_and_fog_is_remembered() {
    let ogre =
        |elite| format!("'o': (place: [(what: Creature(\"ogre\"))], state: Hunting, {elite})");
    for (elite, column) in [("", 17), ("elite: Swift", 15)] {
        let mut game = plain(&corridor("@...................o"), &ogre(elite));
        game.act("rest*4");
        assert_eq!(game.tokens()[0].at.x, column);
    }
    let mut game = plain(&corridor("@..................."), "");
    game.act("walk:e*9");
    assert_eq!(
        [1, 18, 19].map(|x| game.view(false).seen(Pos::new(x, 1))),
        [Seen::Before, Seen::Now, Seen::Never]
    );
}

#[test]
fn species_act_in_their_own_ways() {
    let against = |species, picture| plain(&corridor(picture), &creature('c', species, "Guarding"));
    let mut archer = against("briar-sprite", "@..c...");
    assert!(
        archer.act("rest").contains("hurts") && archer.tokens()[0].at.x == 4,
        "it shoots from where it stands"
    );
    let mut summoner = against("necromancer", "@...c...");
    summoner.act("rest");
    assert_eq!(summoner.tokens()[1].species, "skeleton");
    let mut coward = against("wraith", "@c......");
    coward.act("walk:e rest");
    assert!(coward.tokens()[0].doing == "fleeing" && coward.tokens()[0].at.x > 3);
    let mut pack = plain(
        &corridor("@......c....d"),
        &(creature('c', "wolf", "Guarding") + &creature('d', "wolf", "Guarding")),
    );
    pack.act("rest*2");
    assert!(
        pack.tokens()[1].at.x < 13,
        "the second wolf cannot see the party, and comes to the call"
    );
    let refs =
        creature('v', "pedlar", "Guarding") + &feature('g', "chest") + &feature('t', "spike-trap");
    let mut vendor = plain(&corridor("@gtv"), &refs);
    assert!(
        vendor.act("walk:e*3").contains("buys a cure") && !vendor.act("rest*5").contains("hurts")
    );
}

#[test]
fn elites_and_depth_change_a_fight() {
    let elite = |species, affix| {
        plain(
            &corridor("@e"),
            &format!("'e': (place: [(what: Creature(\"{species}\"))], elite: {affix})"),
        )
    };
    assert!(
        elite("ogre", "Armoured")
            .act("walk:e")
            .contains("armoured ogre for 2")
    );
    assert!(
        elite("rat", "Volatile")
            .act("walk:e")
            .contains("explosion hurts the party")
    );
    let mut vampiric = elite("ogre", "Vampiric");
    vampiric.act("walk:e");
    assert_eq!(vampiric.tokens()[0].hp.0, vampiric.tokens()[0].hp.1);
    let wolf = creature('w', "wolf", "Asleep");
    let full_hp_at = |depth| {
        let (_, full_hp) = game("grove", depth, &corridor("@.....w"), &wolf).tokens()[0].hp;
        full_hp
    };
    assert!(full_hp_at("depth=10") >= 2 * full_hp_at("depth=1"));
}

#[test]
fn allies_follow_and_fight() {
    let refs = creature('h', "hound", "Allied") + &creature('r', "rat", "Guarding");
    let mut game = plain(
        "############## #h@..........# #...........r# ##############",
        &refs,
    );
    assert!(game.act("walk:e*5 rest*6").contains("The rat is slain"));
    assert!(game.tokens()[0].at.range(game.position()) <= 2 && game.view(false).party().kills == 1);
}

#[test]
fn triggers_wake_open_spawn_and_alert_and_a_chain_of_them_is_bounded() {
    let with_trigger = |effect: &str, state: &str| {
        let refs = format!(
            "'t': (triggers: [(on: Entered, effect: {effect}, target: 'c')]), {}",
            creature('c', "post", state)
        );
        plain(&corridor("@t......c"), &refs)
    };
    let mut waking = with_trigger("Wake", "Dormant");
    let mut spawning = with_trigger("Spawn", "Guarding");
    let mut alarm = with_trigger("Alert", "Asleep");
    assert!(spawning.tokens().is_empty());
    for game in [&mut waking, &mut spawning, &mut alarm] {
        game.act("walk:e");
    }
    assert_eq!(
        (
            waking.tokens()[0].doing.as_str(),
            spawning.tokens().len(),
            alarm.view(false).security()
        ),
        ("searching", 1, 10)
    );

    let letters: Vec<char> = ('a'..='m').collect();
    let link = |pair: &[char]| {
        let cue = if pair[0] == 'a' {
            "Entered"
        } else {
            "Destroyed"
        };
        format!(
            "'{}': (triggers: [(on: {cue}, effect: Open, target: '{}')]),",
            pair[0], pair[1]
        )
    };
    let mut chain = blueprint(
        "grove",
        "crawl=off",
        &corridor("@abcdefghijklm"),
        &(letters.windows(2).map(link).collect::<String>() + "'m': ()"),
    );
    let mut prefab = Prefab::clone(chain.library.find("map").unwrap());
    for x in 3..15 {
        prefab.terrain.set(Pos::new(x, 1), '#');
    }
    chain.library.insert("map", prefab.into());
    let log = chain.play(1).unwrap().act("walk:e");
    assert!(
        log.matches("grinds open").count() == 8 && log.contains("cut off after 8 links"),
        "{log}"
    );
}

/// A random action, which is a walk more often than not.
fn any_action(rng: &mut Rng, near: Pos) -> Action {
    let direction = Direction::ALL[rng.below(8)];
    let cell = near + Pos::new(rng.between(-1, 3), rng.between(-1, 3));
    let rare = [
        Action::Clear,
        Action::Scout,
        Action::Rest,
        Action::Fight,
        Action::Fire(None),
        Action::Throw(cell),
        Action::Scan,
        Action::Hack(None),
        Action::Strip,
        Action::Run(direction),
    ];
    rare.get(rng.below(24))
        .copied()
        .unwrap_or(Action::Walk(direction))
}

proptest! {
    #![proptest_config(cases(16))]

    #[test]
    fn random_actions_replay_and_resume_to_the_same_digests_and_refusals_change_nothing(
        name in prop::sample::select(vec!["grove", "crypt", "garrison", "horde", "plane-fire"]),
        seed: u64,
    ) {
        let mut run = Run::new(preset(name, "").play(seed).unwrap());
        let mut rng = Rng::new(seed, "actions");
        for _ in 0..80 {
            let before = run.game().digest();
            if run.step(any_action(&mut rng, run.game().position())).is_err() {
                prop_assert_eq!(run.game().digest(), before);
            }
        }
        let text = recording::write(&run).unwrap();
        let mut saved = Recording::read(&text, &Library::default()).unwrap();
        prop_assert_eq!(saved.replay().unwrap().game().digest(), run.game().digest());
        let mut game = run.game().clone();
        for _ in 0..20 {
            let action = any_action(&mut rng, game.position());
            prop_assert_eq!(saved.end.step(action), game.step(action));
        }
        prop_assert_eq!(saved.end.digest(), game.digest());
        let middle = run.past()[run.length() / 2].digest;
        run.seek(run.length() / 2 + 1);
        prop_assert_eq!(run.game().digest(), middle);
    }
}

#[test]
fn what_a_recording_carries_is_checked_like_a_projects_files() {
    let run = Run::new(preset("plane-fire", "").play(1).unwrap());
    let file: serde_json::Value = serde_json::from_str(&recording::write(&run).unwrap()).unwrap();
    let content = file["content"].as_array().unwrap();
    let wall = content.iter().position(|asset| asset["name"] == "wall");
    let wall = format!("/content/{}/thing/Tile", wall.unwrap());
    for (owner, named) in [
        (wall.as_str(), "tile \"wall\""),
        ("/definition", "definition"),
        ("/definitions/0", "definition"),
    ] {
        let mut file = file.clone();
        file.pointer_mut(owner).unwrap()["fields"] =
            serde_json::json!([{"name": "twin"}, {"name": "twin"}]);
        let read = Recording::read(&file.to_string(), &Library::default());
        let error = read.err().expect(owner).to_string();
        assert!(
            error.contains(named) && error.contains("another field has this name"),
            "{error}"
        );
    }
}

#[test]
fn an_exit_that_a_trigger_spawns_is_not_there_until_it_fires() {
    let plate = "'p': (triggers: [(on: Entered, effect: Spawn, target: 'X')]),";
    let mut game = game("cavern", "", &corridor("@Xp"), plate);
    let sees_exit = |game: &Game| {
        game.view(false)
            .marks()
            .any(|(_, mark)| matches!(mark, Mark::Exit { .. }))
    };
    game.act("walk:e");
    assert_eq!((game.outcome(), sees_exit(&game)), (None, false));
    game.act("walk:e");
    assert!(sees_exit(&game));
    game.act("walk:w");
    assert_eq!(game.outcome(), Some(Outcome::Won));
}

#[test]
fn in_peace_a_portal_does_not_wait_for_a_death() {
    let refs = r#"'p': (place: [(what: Portal("cavern"))]),
        'r': (place: [(what: Creature("rat"))], state: Asleep,
              triggers: [(on: Destroyed, effect: Spawn, target: 'p')]),"#;
    let mut library = blueprint("cavern", "", &corridor("@p....r"), refs).library;
    library.insert("lair", typed("Preset", r#"map: Level(prefab: "map")"#));
    let world = r#"map: World(places: [(preset: "lair"), (preset: "cavern")],
        links: [(from: "lair", to: "cavern", by: Portal)])"#;
    library.insert("both", typed("Preset", world));
    let blueprint = Blueprint::of(&library, &Id::new(Kind::Preset, "both")).unwrap();
    for (peaceful, place) in [(false, "lair"), (true, "cavern")] {
        let options = Options {
            peaceful,
            ..Options::default()
        };
        let mut game = blueprint
            .play_with(1, options, &Progress::default())
            .unwrap();
        game.act("walk:e");
        assert_eq!(game.level().preset, place);
    }
}
