//! Events say who did what, from where, and by how much.

use super::{corridor, creature, game};
use crate::grid::Pos;
use crate::play::event::{Damage, Happening, Participant};
use crate::play::{Action, Event, Game};

fn step(game: &mut Game, action: &str) -> Vec<Event> {
    game.step(action.parse::<Action>().unwrap()).unwrap()
}

fn damages(events: &[Event]) -> Vec<(Pos, &Damage)> {
    let mut damages = Vec::new();
    for event in events {
        if let Happening::Damage(damage) = &event.happening {
            damages.push((event.at, &**damage));
        }
    }
    damages
}

#[test]
fn blows_name_the_actor_and_both_cells_and_add_up_to_the_health_lost() {
    let ogres = creature('a', "ogre", "Guarding") + &creature('b', "ogre", "Guarding");
    let mut game = game("garrison", "", &corridor("a@b"), &ogres);
    let west = Pos::new(1, 1);
    let party = Pos::new(2, 1);
    let east = Pos::new(3, 1);
    let id_at = |game: &Game, at| game.map.saved.actors.at(at).unwrap().id;

    for _ in 0..2 {
        let hp = game.hp();
        let ogre_hp = game.map.saved.actors.at(east).unwrap().members[0];
        let events = step(&mut game, "walk:e");
        let [(struck, blow), answers @ ..] = &damages(&events)[..] else {
            panic!("{events:?}")
        };

        let Participant::Creature(target) = &blow.target else {
            panic!("{blow:?}")
        };
        assert_eq!(
            (&blow.source, blow.from, *struck),
            (&Participant::Party, party, east)
        );
        assert_eq!((target.id, blow.is_shot), (id_at(&game, east), false));
        assert_eq!(
            blow.amount,
            ogre_hp - game.map.saved.actors.at(east).unwrap().members[0]
        );

        let origins: Vec<Pos> = answers.iter().map(|(_, answer)| answer.from).collect();
        assert_eq!(origins, [west, east]);
        for (at, answer) in answers {
            let Participant::Creature(attacker) = &answer.source else {
                panic!("{answer:?}")
            };
            assert_eq!((attacker.id, *at), (id_at(&game, answer.from), party));
        }
        let lost: i32 = answers.iter().map(|(_, answer)| answer.hp_lost).sum();
        assert_eq!(lost, hp - game.hp());
    }
}

#[test]
fn a_shot_and_a_throw_say_where_they_came_from() {
    let mut game = game(
        "garrison",
        "",
        &corridor("@...a"),
        &creature('a', "post", "Guarding"),
    );
    let party = game.position();
    let target = Pos::new(5, 1);

    let events = step(&mut game, "fire");
    let (at, shot) = damages(&events)[0];
    assert_eq!((shot.from, at, shot.is_shot), (party, target, true));

    let events = step(&mut game, "throw:5:1");
    let radius = game.setup().kit.blast_radius;
    let Happening::Explosion {
        from,
        radius: reach,
        cells,
    } = &events[0].happening
    else {
        panic!("{events:?}")
    };
    assert_eq!((events[0].at, *from, *reach), (target, party, radius));
    assert!(cells.contains(&target) && cells.iter().all(|cell| cell.range(target) <= radius));
}
