//! A game goes on with an edited map or edited rules.

use super::journey::{in_peace, linked};
use super::{blueprint, corridor, creature, feature, game};
use crate::Pos;
use crate::content::Library;
use crate::formats::recording::{self, Recording};
use crate::play::{Game, Run};
use crate::survey::{BotStyle, Playtest};
use crate::testing::{preset, typed};

/// A corridor under the garrison's rules, in which `o` is an ogre, `p` a post and `c` some coins.
fn hall(cells: &str) -> Game {
    let things = [
        ('o', creature('o', "ogre", "Asleep")),
        ('p', creature('p', "post", "Guarding")),
        ('c', feature('c', "coins")),
    ];
    let refs: String = things
        .into_iter()
        .filter(|(letter, _)| cells.contains(*letter))
        .map(|(_, text)| text)
        .collect();
    game("garrison", "", &corridor(cells), &refs)
}

impl Game {
    #[track_caller]
    fn take_edit(&mut self, fresh: &Self) -> String {
        let edited = self.edited(fresh).unwrap();
        *self = edited.game;
        edited.summary
    }

    #[track_caller]
    fn misfit(&self, fresh: &Self) -> String {
        self.edited(fresh).err().unwrap().to_string()
    }
}

#[test]
fn an_edit_that_changes_nothing_leaves_any_moment_of_any_game_as_it_is() {
    for name in ["grove", "gaol", "garrison", "horde", "expedition"] {
        let [mut game, fresh] = [(); 2].map(|()| preset(name, "").play(3).unwrap());
        let mut player = Playtest {
            style: BotStyle::Careful,
            cap: 200,
        }
        .player();
        while let Some(action) = player(&game) {
            assert_eq!(
                game.edited(&fresh).unwrap().game.digest(),
                game.digest(),
                "{name}, turn {}",
                game.turn()
            );
            _ = game.step(action);
        }
    }
}

#[test]
fn a_painted_wall_blocks_the_party_which_keeps_its_place_and_its_finds() {
    let mut game = hall("@c....X");
    game.act("walk:e*2");
    let gold = game.view(false).party().gold;
    assert!(gold > 0);
    assert_eq!(game.take_edit(&hall("@c.#..X")), "Edited: 1 cell.");
    assert_eq!((game.position(), game.turn()), (Pos::new(3, 1), 2));
    assert!(game.refusal("walk:e").contains("wall"));
    game.act("walk:w*2");
    assert_eq!(
        game.view(false).party().gold,
        gold,
        "the coins do not come back"
    );
    game.take_edit(&hall("@c....X"));
    game.act("walk:e*4");
}

#[test]
fn an_unlocked_door_stays_unlocked() {
    let refs = r#"'k': (place: [(what: Key("gold"))]), 'd': (lock: (key: "gold", uses_up: true)),"#;
    let cells = |cells| game("cavern", "", &corridor(cells), refs);
    let mut game = cells("@kd....X");
    game.act("walk:e*3");
    game.take_edit(&cells("@kd..#.X"));
    game.act("walk:w*3");
    assert!(game.view(false).keys().values().all(|&count| count == 0));
}

#[test]
fn a_moved_guard_keeps_its_wound_and_a_new_one_is_whole() {
    let mut game = hall("@p......X");
    game.act("walk:e");
    let wounded = game.tokens()[0].hp;
    assert!(wounded.0 < wounded.1);
    game.take_edit(&hall("@...p..oX"));
    let tokens: Vec<_> = game
        .tokens()
        .into_iter()
        .map(|token| (token.at.x, token.hp.1 - token.hp.0))
        .collect();
    assert_eq!(tokens, [(5, wounded.1 - wounded.0), (8, 0)]);
    game.take_edit(&hall("@.......X"));
    assert!(game.tokens().is_empty());
}

#[test]
fn a_thing_that_was_taken_and_is_then_moved_is_said_to_be_gone() {
    let mut game = hall("@c...X");
    game.act("walk:e*2");
    let summary = game.take_edit(&hall("@..c.X"));
    assert!(
        summary.contains("is already gone from this run"),
        "{summary}"
    );
}

#[test]
fn a_guard_that_is_painted_over_steps_aside() {
    let room = |middle: &str| {
        game(
            "garrison",
            "",
            &format!("####### #@...X# {middle} #######"),
            &creature('p', "post", "Guarding"),
        )
    };
    let mut game = room("#....p#");
    game.map
        .saved
        .actors
        .shift(game.tokens()[0].id, Pos::new(3, 2));
    game.take_edit(&room("#..#.p#"));
    assert_eq!(game.tokens()[0].at.range(Pos::new(3, 2)), 1);
}

#[test]
fn a_changed_species_or_rule_takes_effect_in_the_next_turn() {
    let mut edited = blueprint(
        "garrison",
        "",
        &corridor("@o.X"),
        &creature('o', "ogre", "Guarding"),
    );
    let mut game = edited.play(1).unwrap();
    game.act("rest");
    let hp = game.hp();
    edited
        .library
        .insert("ogre", typed("Species", "hp: 50, attack: 400"));
    assert_eq!(game.take_edit(&edited.play(1).unwrap()), "Edited: ogre.");
    assert_eq!((game.hp(), game.tokens()[0].hp), (hp, (50, 50)));
    game.act("rest");
    assert_eq!(game.hp(), 0);

    let crawl = |changes| super::game("grove", changes, &corridor("@....X"), "");
    let mut game = crawl("");
    game.act("walk:e");
    assert_eq!(
        game.take_edit(&crawl("crawl.walk_cost=20")),
        "Edited: the preset."
    );
    game.act("walk:e");
    assert_eq!(game.view(false).crawl().unwrap().exhaustion, [21, 21]);
}

#[test]
fn an_edit_that_cannot_be_applied_says_why() {
    let mut game = hall("@...X");
    game.act("walk:e");
    assert_eq!(
        game.misfit(&hall("@#..X")),
        "the party stands at (2, 1), which is now blocked by the wall"
    );
    assert_eq!(
        game.misfit(&hall("@....X")),
        "the map was 7×3, and is now 8×3"
    );
}

#[test]
fn a_world_takes_an_edit_to_a_map_that_the_party_has_left_and_refuses_a_new_place() {
    let world = |changes| in_peace(&linked("field den", "field>den", changes), 1);
    let larger = in_peace(&linked("field den realm", "field>den den>realm", ""), 1);
    let mut game = world("");
    let exit = game.level().exits[0];
    game.go(exit);
    if game.place_name() == "field" {
        game.act("enter");
    }
    assert_eq!(game.place_name(), "den");
    let summary = game.take_edit(&world("field.depth=5"));
    assert!(summary.starts_with("Edited"));
    assert_eq!(game.journey_setup().unwrap().maps[0].level.depth, 5);
    assert_eq!(game.misfit(&larger), "the world has other places now");
    assert!(
        game.misfit(&world("field.width=25"))
            .starts_with("in field, the map was")
    );
}

#[test]
fn stepping_back_and_recordings_are_exact_across_edits() {
    let mut run = Run::new(hall("@.....p..X"));
    let mut digests = vec![run.game().digest()];
    let edits = [
        (3, "@..c..p..X"),
        (32, "@..c.p...X"),
        (33, "@..c#p...X"),
        (40, "@..c.....X"),
    ];
    for step in 1..=40 {
        let action = if step == 1 { "walk:e" } else { "rest" };
        run.step(action.parse().unwrap()).unwrap();
        if let Some((_, cells)) = edits.iter().find(|(at, _)| *at == step) {
            let edited = run.game().edited(&hall(cells)).unwrap();
            run.edit(edited.game, edited.summary);
        }
        digests.push(run.game().digest());
    }
    let recording = Recording::read(&recording::write(&run).unwrap(), &Library::default()).unwrap();
    let mut replayed = recording.replay().unwrap();
    assert_eq!(recording.end.digest(), digests[40]);
    for run in [&mut run, &mut replayed] {
        for step in (0..=40).rev().chain([33, 2, 40]) {
            run.seek(step);
            assert_eq!(run.game().digest(), digests[step], "step {step}");
            assert_eq!(
                run.game().level().is_walkable(Pos::new(5, 1)),
                !(33..40).contains(&step)
            );
        }
    }
}
