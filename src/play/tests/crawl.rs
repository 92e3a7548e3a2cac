//! The mist crawl, with the starter's numbers.

use super::*;
use crate::ObjectKind;
use crate::content::{Feature, FeatureRole, Formation, Omen};
use crate::grid::Pos;
use crate::level::Mist;
use crate::play::{Mark, Outcome, Seen};

fn crawl(cells: &str, refs: &str) -> Game {
    game("grove", "", &corridor(cells), refs)
}

/// Turns ended, then Ethel's and Nema's exhaustion.
fn meters(game: &Game) -> (u32, [i32; 2]) {
    (game.turn(), game.view(false).crawl().unwrap().exhaustion)
}

fn mist_here(game: &Game) -> Mist {
    game.view(false).mist(game.position())
}

#[test]
fn the_five_actions_cost_what_the_rules_say() {
    let mut game = crawl("@.........", "");
    assert_eq!(
        game.view(false).crawl().unwrap().members(),
        ["Ethel", "Nema"]
    );
    let costs = [
        ("rest", (1, [0, 0])),
        ("walk:e", (2, [1, 1])),
        ("run:e", (2, [5, 5])),
        ("clear", (3, [5, 8])),
        ("scout", (4, [8, 8])),
        ("rest", (5, [6, 6])),
    ];
    for (action, expected) in costs {
        game.act(action);
        assert_eq!(meters(&game), expected, "{action}");
    }
    game.act("run:e");
    assert!(game.refusal("run:e").contains("again this turn"));
    game.act("walk:e run:e");
}

#[test]
fn an_action_past_the_cap_is_refused_and_resting_never_is() {
    let mut game = crawl("@.", "");
    game.act("clear*33");
    assert_eq!(game.refusal("clear"), "Nema is too exhausted");
    game.act("walk:e");
    assert_eq!(meters(&game).1, [1, 100]);
    game.refusal("walk:w");
    game.act("scout rest");
}

#[test]
fn cleared_mist_returns_soft_after_four_turns_and_hard_after_four_more() {
    let mut game = crawl("@.....", "");
    game.act("clear");
    assert_eq!(
        [3, 4].map(|x| game.view(false).mist(Pos::new(x, 1))),
        [Mist::None, Mist::Hard]
    );
    let mut after_each_turn = Vec::new();
    for _ in 0..8 {
        game.act("rest");
        after_each_turn.push(mist_here(&game));
    }
    assert_eq!(
        after_each_turn,
        [vec![Mist::None; 3], vec![Mist::Soft; 4], vec![Mist::Hard]].concat()
    );
    assert_eq!(game.view(false).crawl().unwrap().temptation, 4);
    game.act("rest*47");
    assert_eq!(game.outcome(), None);
    assert!(game.act("rest").contains("temptation") && game.outcome() == Some(Outcome::Lost));
}

#[test]
fn the_party_sees_three_cells_and_enemies_two() {
    let mut game = crawl("@...o", &creature('o', "ogre", "Guarding"));
    assert_eq!(
        [4, 5].map(|x| game.view(false).seen(Pos::new(x, 1))),
        [Seen::Now, Seen::Never]
    );
    assert!(!game.act("walk:e").contains("notices"));
    assert!(game.act("walk:e").contains("notices") && game.tokens()[0].at.x == 4);
    let mut game = crawl("......@..o", &creature('o', "ogre", "Guarding"));
    game.act("walk:e walk:w run:w walk:w");
    assert_eq!(
        game.tokens()[0].doing,
        "guarding",
        "it gives up once it cannot see the party"
    );
}

#[test]
fn scouting_adds_to_what_is_seen_within_three_cells() {
    let squad = r#"'w': (place: [(what: Creature("wolf"), squad: (least: 3, most: 3))], state: Guarding, formation: Wedge),"#;
    let refs = [
        feature('t', "spike-trap"),
        feature('e', "shrine"),
        feature('c', "chest"),
        feature('r', "campfire"),
    ]
    .concat();
    let mut game = game(
        "grove",
        "",
        "####### #@tect# #r..w.# #######",
        &(refs + squad),
    );
    let known = |game: &Game| {
        let view = game.view(false);
        let marks: Vec<_> = view.marks().skip(1).map(|(_, mark)| mark).collect();
        let squad = view.tokens().next().unwrap().squad;
        (marks, squad)
    };
    let rest = Mark::Plain(ObjectKind::Rest, "campfire".into());
    assert_eq!(known(&game), (vec![Mark::Event(None), rest.clone()], None));
    game.act("scout");
    let squad = Some((3, Formation::Wedge));
    assert_eq!(
        known(&game),
        (
            vec![
                Mark::Trap,
                Mark::Event(Some(Omen::Good)),
                Mark::Treasure,
                rest
            ],
            squad
        )
    );
    game.act("run:e");
    assert!(game.hp() < 50, "a trap fires under a run too");
}

#[test]
fn three_rounds_of_battle_are_a_turn_and_mist_closes_in_by_the_minute() {
    let mut game = crawl("@.p", &creature('p', "post", "Dormant"));
    game.act("clear");
    let began = game.turn();
    game.act("run:e fight*2");
    assert_eq!(
        (
            game.turn(),
            game.view(false).crawl().unwrap().battle_seconds
        ),
        (began, Some(10))
    );
    game.act("fight");
    assert_eq!((game.turn(), mist_here(&game)), (began + 1, Mist::None));
    game.act("fight*9");
    assert_eq!(mist_here(&game), Mist::Soft);
    game.act("fight*12");
    assert_eq!(mist_here(&game), Mist::Hard);
}

#[test]
fn only_the_front_rank_strikes_and_reinforcements_join_if_switched_on() {
    for (formation, damage) in [("Line", 3), ("Wedge", 2), ("Column", 1)] {
        let refs = format!(
            "'p': (place: [(what: Creature(\"post\"), squad: (least: 4, most: 4))], formation: {formation})"
        );
        assert!(
            crawl("@p", &refs)
                .act("fight")
                .contains(&format!("party for {damage}."))
        );
    }
    let refs = creature('p', "post", "Guarding") + &creature('h', "post", "Hunting");
    let joins = |changes| {
        game("grove", changes, &corridor("p@...h"), &refs)
            .act("fight*15")
            .contains("joins the battle")
    };
    assert!(joins("crawl.reinforcements=true") && !joins("crawl.reinforcements=false"));
}

#[test]
fn every_starter_feature_but_debris_and_props_does_something() {
    for (name, _) in library()
        .all::<Feature>()
        .filter(|(_, feature)| !matches!(feature.role, FeatureRole::Debris | FeatureRole::Prop))
    {
        let digest_with = |refs: &str| {
            let mut game = with_options(
                &blueprint("grove", "", &corridor("@f........."), refs),
                1,
                Options {
                    wounds: 20,
                    ..Options::default()
                },
            );
            game.act("scout*3 walk:e");
            game.map.saved.features.clear();
            game.digest()
        };
        assert_ne!(
            digest_with(&feature('f', name)),
            digest_with("'f': ()"),
            "{name}"
        );
    }
}
