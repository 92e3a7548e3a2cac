//! Keys, locks, levers, one-way doors and props.

use super::{blueprint, corridor, creature, game, with_options};
use crate::Pos;
use crate::content::Prefab;
use crate::formats::recording;
use crate::play::{Mark, Options, Outcome, Run};
use crate::survey::{Bot, BotStyle};
use crate::testing::preset;

const KEY: &str = r#"'k': (place: [(what: Key("gold"))]),"#;
const LEVER: &str = "'l': (place: [(what: Lever)], triggers: [(on: Entered, effect: Toggle, target: 'w')]), 'w': (),";

fn lock(letter: char, uses_up: bool) -> String {
    format!(r#"'{letter}': (lock: (key: "gold", uses_up: {uses_up})),"#)
}

#[test]
fn a_kept_key_opens_every_lock_and_a_spent_one_opens_one() {
    let start = |uses_up| {
        game(
            "cavern",
            "",
            &corridor("k@d.dX"),
            &(lock('d', uses_up) + KEY),
        )
    };
    let mut kept = start(false);
    assert_eq!(
        kept.refusal("walk:e"),
        "the door is locked, and needs the gold key"
    );
    assert_eq!(kept.act("walk:w"), "The party picks up the gold key.\n");
    assert_eq!(
        kept.act("walk:e*2"),
        "The party unlocks the door with the gold key.\n"
    );
    kept.act("walk:e*3");
    assert_eq!(kept.outcome(), Some(Outcome::Won));

    let mut spent = start(true);
    assert!(
        spent
            .act("walk:w walk:e*3")
            .contains("uses up the gold key")
    );
    assert!(spent.refusal("walk:e").contains("locked"));
    assert_eq!(
        spent.act("walk:w*2 walk:e"),
        "",
        "an opened lock stays open"
    );
}

#[test]
fn a_one_way_door_is_entered_and_left_only_its_way() {
    let mut game = game(
        "cavern",
        "",
        "##### #...# #@o.# #...# #####",
        "'o': (one_way: East),",
    );
    assert_eq!(
        game.act("walk:e"),
        "The party goes through a one-way door.\n"
    );
    for action in ["walk:w", "walk:n", "walk:ne"] {
        assert_eq!(game.refusal(action), "this way leads only east");
    }
    game.act("walk:e");
    assert_eq!(game.refusal("walk:w"), "this way leads only east");
}

#[test]
fn a_lever_opens_what_is_shut_and_shuts_what_is_open_each_time() {
    for (terrain, starts_open) in [('#', false), ('+', false), ('.', true)] {
        let mut blueprint = blueprint("cavern", "", &corridor("l@wX"), LEVER);
        let mut prefab = Prefab::clone(blueprint.library.find("map").unwrap());
        prefab.terrain.set(Pos::new(3, 1), terrain);
        blueprint.library.insert("map", prefab.into());
        let mut game = blueprint.play(0).unwrap();
        for pulls in 0..4 {
            let is_open = starts_open == (pulls % 2 == 0);
            let is_refused = game.clone().step("walk:e".parse().unwrap()).is_err();
            assert_eq!(is_refused, !is_open, "{terrain} after {pulls} pulls");
            let heard = if is_open {
                "A gate slams shut."
            } else {
                "A gate grinds open."
            };
            assert_eq!(
                game.act("walk:w walk:e"),
                format!("The party pulls the lever.\n{heard}\n")
            );
        }
    }
}

#[test]
fn neither_hostiles_nor_blasts_get_through_a_barrier() {
    for barrier in [lock('d', false), "'d': (one_way: West),".to_owned()] {
        let refs = barrier + &creature('w', "ogre", "Hunting");
        let mut game = game("cavern", "party=champion", &corridor("@..d.w"), &refs);
        game.act("throw:4:1 rest*8");
        assert_eq!(game.tokens()[0].at, Pos::new(5, 1));
        assert!(
            game.view(false)
                .marks()
                .any(|(_, mark)| matches!(mark, Mark::Barrier(_)))
        );
    }
}

#[test]
fn a_sign_shows_its_own_text_each_time_and_a_prop_stays() {
    let refs = r#"'s': (place: [(what: Feature("sign"))], values: {"text": "Keep {out}."}),
        't': (place: [(what: Feature("sign"))]), 'b': (place: [(what: Feature("strongbox"))]),"#;
    let mut game = game("cavern", "", &corridor("@stb."), refs);
    assert_eq!(
        game.act("walk:e*4 walk:w*4"),
        "The sign reads: Keep {out}.\n".repeat(2)
    );
    assert_eq!(game.map.saved.features.len(), 3);
}

#[test]
fn a_run_through_the_gaol_replays_and_resumes_with_its_keys_gates_and_fields() {
    let gaol = preset("gaol", "");
    let options = Options {
        invulnerable: true,
        ..Options::default()
    };
    let mut run = Run::new(with_options(&gaol, 0, options));
    let mut bot = Bot::new(BotStyle::Careful);
    while !run.game().view(false).keys().contains_key("gold") {
        run.step(bot.choose(run.game().view(false))).unwrap();
        assert!(run.game().turn() < 2000);
    }
    let text = recording::write(&run).unwrap();
    let recording = recording::Recording::read(&text, &gaol.library).unwrap();
    assert_eq!(
        recording.replay().unwrap().game().digest(),
        run.game().digest()
    );
    assert_eq!(recording.end.digest(), run.game().digest());
    assert_eq!(
        recording.end.level().objects(),
        run.game().level().objects()
    );
}
