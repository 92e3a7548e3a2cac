//! Portals, ways out, sites, time and the tower.

use super::journey::{in_peace, linked};
use crate::content::{Id, Kind, Library, Stance};
use crate::formats::recording::{self, Recording};
use crate::play::{Action, Game, Options, Outcome, Run};
use crate::progress::Progress;
use crate::testing::{library, preset};
use crate::world_map::LinkKind;
use crate::{Blueprint, ObjectKind};

/// A field with a portal to a plane. The field is the goal.
fn beside_a_plane(link: &str, changes: &str) -> Blueprint {
    linked(
        "field realm",
        &format!("field>realm:by:{link}"),
        &format!("test.goal=field {changes}"),
    )
}

fn on_the_plane(changes: &str) -> Game {
    let mut game = beside_a_plane("Portal", changes).play(1).unwrap();
    game.travel("realm");
    game
}

impl Game {
    /// Goes to everything on the map that holds a key, and buys those that are for sale.
    fn fetch_keys(&mut self) {
        let objects = self.level().objects.clone();
        for holder in objects.iter().filter(|object| !object.keys.is_empty()) {
            if holder.kind == ObjectKind::Shop {
                self.loot();
            }
            self.go(holder.at());
            let last_ware = self.view(false).journey().unwrap().wares().len() as u16;
            _ = self.step(Action::Buy(last_ware));
        }
    }

    /// Goes to every site on the map.
    fn loot(&mut self) {
        let objects = self.level().objects.clone();
        for site in objects.iter().filter(|object| object.kind.is_site()) {
            self.go(site.at());
        }
    }

    fn clear_tower(&mut self) {
        if self.place_name() != "tower" {
            self.travel("tower");
        }
        while !self.progress().tower.cleared {
            _ = self
                .step(Action::Fire(None))
                .or_else(|_| self.step(Action::Rest));
        }
    }
}

#[test]
fn a_check_against_ten_plus_the_level_names_a_portal_and_an_unnamed_one_asks_first() {
    // A party of level 1 needs 14 or more on its die against 15.
    let blueprint = beside_a_plane("Portal", "realm.depth=5");
    let games: Vec<Game> = (0..200).map(|seed| in_peace(&blueprint, seed)).collect();
    let is_named = |game: &&Game| {
        game.opening_events().iter().any(|event| {
            event
                .to_string()
                .contains("against 15: this portal leads to realm")
        })
    };
    assert!((55..85).contains(&games.iter().filter(is_named).count()));
    let mut named = games.iter().find(is_named).unwrap().clone();
    let mut unnamed = games.iter().find(|game| !is_named(game)).unwrap().clone();
    named.go(named.way_to("realm"));
    assert!(
        unnamed
            .view(false)
            .journey()
            .unwrap()
            .known_links()
            .any(|way| way.text == "an unknown portal")
    );
    assert!(
        unnamed
            .go(unnamed.way_to("realm"))
            .contains("way back may be hard to find")
    );
    assert_eq!(
        (named.place_name(), unnamed.place_name()),
        ("realm", "field")
    );
    assert!(unnamed.act("enter").contains("comes to realm"));
    assert!(
        in_peace(&beside_a_plane("Portal,known:true", ""), 1)
            .view(false)
            .journey()
            .unwrap()
            .known_links()
            .any(|way| way.text.contains("level 18"))
    );
}

#[test]
fn every_way_out_leads_back_and_none_before_its_time() {
    let keyed = ["trove", "guardian", "event", "chest", "shop"]
        .map(|found| format!("key realm.plane.way_out.found={found}"));
    for way_out in keyed
        .iter()
        .map(String::as_str)
        .chain(["set", "portal", "portals"])
    {
        let mut game = on_the_plane(&format!("realm.plane.way_out={way_out} hero.range=30"));
        let keys = game
            .level()
            .objects
            .iter()
            .map(|object| object.keys.len())
            .sum::<usize>();
        let expected_keys = if way_out == "set" {
            3
        } else if way_out.starts_with("key") {
            1
        } else {
            0
        };
        assert_eq!(keys, expected_keys);
        let way_back = game
            .view(true)
            .journey()
            .unwrap()
            .known_links()
            .next()
            .unwrap();
        assert_eq!(way_back.lacks.len(), keys);
        assert_eq!(game.level().exits.len() > 1, way_out == "portals");
        game.fetch_keys();
        game.travel("field");
        assert_eq!(game.place_name(), "field", "{way_out}");
    }
    let mut game = on_the_plane("realm.plane.way_out=item");
    assert!(game.level().exits.is_empty() && game.refusal("leave").contains("no item"));
    game.fetch_keys();
    assert!(game.act("leave").contains("comes to field"));
    let mut game = on_the_plane("realm.plane.way_out=dungeon realm.plane.way_out.name=den");
    game.travel("den");
    assert!(game.travel("field").contains("comes to field"));
}

#[test]
fn a_portal_onward_stands_beside_the_way_back_or_instead_of_it_and_a_run_saved_there_resumes() {
    let chained =
        "standard.travel.longest_chain=2 realm.plane.onward=on realm.plane.onward.planes=realm";
    let mut beside = on_the_plane(chained);
    for place in ["realm-2", "realm", "field"] {
        assert!(beside.travel(place).contains(&format!("comes to {place},")));
    }

    let mut game = on_the_plane(&format!(
        "{chained} realm.plane.onward.instead=true realm.plane.onward.key=guardian"
    ));
    assert_eq!(
        game.view(true)
            .journey()
            .unwrap()
            .known_links()
            .map(|way| way.lacks)
            .collect::<Vec<_>>(),
        [["realm sigil"]]
    );
    game.fetch_keys();
    game.travel("realm-2");
    let mut run = Run::resume(game.clone());
    run.step(Action::Rest).unwrap();
    let mut saved = Recording::read(&recording::write(&run).unwrap(), &Library::default()).unwrap();
    assert_eq!(saved.replay().unwrap().game().digest(), run.game().digest());
    game.act("rest");
    assert_eq!(saved.end.travel("field"), game.travel("field"));
    assert_eq!(
        (saved.end.place_name(), saved.end.digest()),
        ("field", game.digest())
    );
}

#[test]
fn sites_pay_once_their_guards_fall_shops_sell_inns_rest_and_the_party_stops_at_level_20() {
    let mut game = on_the_plane("realm.plane.guardians=0 standard.travel.kill_points=99");
    let mut unarmed = on_the_plane("realm.plane.guardians=0 hero.range=0");
    for guard in unarmed.map.saved.actors.iter_mut() {
        guard.stance = Stance::Dormant;
    }
    assert!(
        unarmed
            .visit(ObjectKind::Trove)
            .contains("have to fall first")
            && unarmed.refusal("buy:1").contains("not at a shop")
    );
    game.loot();
    let troves = || {
        game.level()
            .objects
            .iter()
            .filter(|object| object.kind == ObjectKind::Trove)
    };
    let gold = 4 * troves().map(|trove| trove.level.unwrap()).sum::<i32>();
    let rubies = troves().count() as i32;
    assert_eq!(
        (
            game.view(false).party().gold,
            game.view(false).party().rubies,
            game.progress().level
        ),
        (gold, rubies, 20)
    );
    assert!(
        game.visit(ObjectKind::Shop).contains("5. ruby (30)")
            && game.act("buy:5").contains("A ruby")
    );
    game.visit(ObjectKind::Inn);
    game.map.saved.party.hp = 1;
    game.map.saved.party.gold = 0;
    let before = game.progress().clock;
    game.act("rest");
    assert_eq!(
        (
            game.hp(),
            game.view(false).party().rubies,
            game.progress().clock - before
        ),
        (9000 + 19 * 7, rubies + 1, 8 * 30 + 1)
    );
}

#[test]
fn time_outside_runs_or_stands_still_and_an_invasion_portal_sends_creatures_out() {
    let back_after_a_night = |time: &str| {
        let mut game = beside_a_plane("Invasion", &format!("realm.plane.time={time}"))
            .play(1)
            .unwrap();
        game.travel("realm");
        let left = game.progress().clock;
        game.loot();
        game.visit(ObjectKind::Inn);
        assert!(game.act("rest").contains("sleeps 8 hours"));
        game.travel("field");
        (
            game.progress().clock - left,
            game.map.saved.turn - left,
            game.tokens().len(),
        )
    };
    assert_eq!(back_after_a_night("still"), (0, 0, 0));
    let (passed, caught_up, invaders) = back_after_a_night("runs");
    assert!(passed > 240 && caught_up == passed && invaders == 2);
    let mut game = beside_a_plane("Invasion", "").play(1).unwrap();
    assert!(!game.act("rest*59").contains("Invaders") && game.act("rest").contains("Invaders"));
}

#[test]
fn the_tower_is_one_place_and_its_jumps_cost_1_2_or_5_rubies_a_traveller() {
    let mut game = beside_a_plane(
        "Portal",
        "test.tower=on hero.allies=hound hound.hp=999 hound.defence=99",
    )
    .play(1)
    .unwrap();
    assert!(
        game.go(game.way_to("tower"))
            .contains("held by a force of level")
    );
    assert!(
        game.act("enter").contains("comes to tower") && (16..=20).contains(&game.level().depth)
    );
    assert!(game.refusal("jump:home").contains("cleared first"));
    game.clear_tower();
    game.travel("field");
    game.travel("realm");
    game.go(game.way(|link| link.kind == LinkKind::Tower));
    game.map.saved.party.rubies = 2;
    assert!(
        game.tokens().iter().all(|token| !token.hostile)
            && game.refusal("jump:home").contains("costs 3 rubies")
    );
    for (jump, price) in [("jump:home", 3), ("jump:random", 6), ("jump:0", 15)] {
        let mut game = game.clone();
        game.map.saved.party.rubies = 20;
        game.act(jump);
        assert_eq!(
            (
                game.place_name(),
                game.view(false).party().rubies,
                game.progress().tower.danger
            ),
            ("field", 20 - price, 10)
        );
    }
    game.travel("realm");
    assert_eq!(
        game.place_name(),
        "realm",
        "its door leads back where the party came in"
    );

    let world = beside_a_plane("Portal", "realm.tower=on realm.tower.home_price=0");
    let lone_plane = Blueprint::of(&world.library, &Id::new(Kind::Preset, "realm")).unwrap();
    let mut game = lone_plane
        .play_with(1, Options::default(), &Progress::default())
        .unwrap();
    game.clear_tower();
    game.act("jump:home");
    assert_eq!(game.outcome(), Some(Outcome::Won));
}

#[test]
fn the_first_jump_is_safe_each_adds_ten_points_and_days_ease_that_or_bring_an_incursion() {
    let blueprint = linked(
        "field:town:true",
        "",
        "test.tower=on test.tower.home_price=0 test.tower.incursion_chance=0 test.tower.disasters=rift-storm",
    );
    let mut disasters = [0; 6];
    for seed in 0..60 {
        let mut game = in_peace(&blueprint, seed);
        for count in &mut disasters {
            game.travel("tower");
            if game.act("jump:home").contains("Disaster") {
                *count += 1;
            }
        }
    }
    assert!(
        disasters[0] == 0 && (1..=12).contains(&disasters[1]) && (20..=40).contains(&disasters[5]),
        "{disasters:?}"
    );

    let after_nights = |changes: &str, nights: usize| {
        let mut game = linked(
            "field:town:true",
            "",
            &format!(
                "test.tower=on test.tower.home_price=0 standard.travel.inn_hours=24 {changes}"
            ),
        )
        .play(1)
        .unwrap();
        game.clear_tower();
        game.act("jump:home");
        game.journey.as_mut().unwrap().progress.tower.danger = 100;
        game.visit(ObjectKind::Inn);
        let log = game.act(&format!("rest*{nights}"));
        (log, game)
    };
    let (_, game) = after_nights("test.tower.incursion_chance=0", 1000);
    assert!(game.progress().tower.cleared && (35..=65).contains(&game.progress().tower.danger));
    let (log, mut game) = after_nights("test.tower.incursion_chance=1", 1);
    game.travel("tower");
    assert!(log.contains("retaken") && game.tokens().iter().any(|token| token.hostile));
}

#[test]
fn the_tower_takes_the_party_into_a_saved_run_of_another_world() {
    let world = beside_a_plane(
        "Portal",
        "test.tower=on hero.allies=hound hound.hp=999 hound.defence=99",
    );
    let mut other = preset("planeswalk", "").play(2).unwrap();
    other.act("rest*3");
    let mut game = world.play(1).unwrap();
    let refusal =
        |game: &Game, saved: &Game| game.jump_into(saved.clone()).unwrap_err().to_string();
    assert!(refusal(&game, &other).contains("not in the tower"));
    game.clear_tower();
    game.map.saved.party.rubies = 14;
    assert!(refusal(&game, &other).contains("costs 15 rubies"));
    game.map.saved.party.rubies = 16;
    assert!(refusal(&game, &game).contains("same world"));
    assert!(
        refusal(&game, &beside_a_plane("Portal", "").play(2).unwrap()).contains("does not stand")
    );

    let mut run = Run::resume(game.jump_into(other.clone()).unwrap());
    let arrived = run.game();
    assert_eq!(
        (arrived.place_name(), arrived.position(), arrived.turn()),
        (other.place_name(), other.position(), 3)
    );
    let view = arrived.view(false);
    assert_eq!(
        (view.party().rubies, view.party().hp, view.kit().shot),
        (1, game.hp(), 999)
    );
    assert_eq!(
        (arrived.progress().level, arrived.progress().tower.danger),
        (game.progress().level, 10)
    );
    assert_eq!(
        view.tokens()
            .filter(|token| token.species == "hound" && token.hp.1 >= 999)
            .count(),
        1
    );

    run.step(Action::Rest).unwrap();
    let mut saved = Recording::read(&recording::write(&run).unwrap(), &library()).unwrap();
    assert_eq!(saved.replay().unwrap().game().digest(), run.game().digest());
    saved.end.travel("tower");
    assert!(
        saved.end.tokens().iter().all(|token| !token.hostile),
        "cleared in one is cleared in all"
    );
}
