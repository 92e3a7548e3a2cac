//! Crossing maps: what carries over, garrisons between maps, and the horde.

use std::collections::BTreeSet;

use crate::content::{Library, Stance};
use crate::formats::recording::{self, Recording};
use crate::play::journey::JourneyProgress;
use crate::play::{Action, Game, Options, Outcome, Run};
use crate::progress::Progress;
use crate::testing::world;
use crate::world_map::{Graph, Link, LinkKind, PlaceId};
use crate::{Blueprint, Direction, ObjectKind, Pos};

/// A world of places named after their presets, with links written as `from>to` or `from>to:fields`.
pub fn linked(places: &str, links: &str, changes: &str) -> Blueprint {
    let places: Vec<String> = places.split_whitespace().map(place_text).collect();
    let links: Vec<String> = links.split_whitespace().map(link_text).collect();
    let fields = format!(
        "places: [{}], links: [{}]",
        places.join(","),
        links.join(",")
    );
    world(&fields.replace('\'', "\""), changes)
}

fn place_text(word: &str) -> String {
    let (preset, fields) = split_fields(word);
    format!("(preset: \"{preset}\", {fields})")
}

fn link_text(word: &str) -> String {
    let (ends, fields) = split_fields(word);
    let (from, to) = ends.split_once('>').unwrap();
    format!("(from: \"{from}\", to: \"{to}\", {fields})")
}

fn split_fields(word: &str) -> (&str, &str) {
    word.split_once(':').unwrap_or((word, ""))
}

fn play_with(blueprint: &Blueprint, seed: u64, options: Options) -> Game {
    blueprint
        .play_with(seed, options, &Progress::default())
        .unwrap()
}

pub fn in_peace(blueprint: &Blueprint, seed: u64) -> Game {
    let options = Options {
        peaceful: true,
        ..Options::default()
    };
    play_with(blueprint, seed, options)
}

impl Game {
    pub(super) fn place_name(&self) -> &str {
        self.view(false).journey().unwrap().place().name
    }

    pub(super) fn progress(&self) -> &JourneyProgress {
        self.view(false).journey().unwrap().progress()
    }

    /// Walks to a cell, shooting whatever can be shot on the way, and stops early on another map.
    pub(super) fn go(&mut self, goal: Pos) -> String {
        let here = self.progress().here;
        let mut log = String::new();
        for _ in 0..2000 {
            if self.position() == goal || self.progress().here != here || self.outcome().is_some() {
                return log;
            }
            let walk = Action::Walk(
                Direction::between(self.position(), self.view(true).route_to(goal)[0]).unwrap(),
            );
            let events = self
                .step(Action::Fire(None))
                .or_else(|_| self.step(walk))
                .unwrap();
            log.extend(events.iter().map(|event| format!("{event}\n")));
        }
        panic!("the party never came to {goal}");
    }

    fn graph(&self) -> &Graph {
        &self.journey_setup().unwrap().world_map.graph
    }

    /// The cell of the first link from here that suits.
    #[track_caller]
    pub(super) fn way(&self, suits: impl Fn(&Link) -> bool) -> Pos {
        let mut links = self.graph().links_from(self.progress().here);
        let (_, link) = links.find(|(_, link)| suits(link)).unwrap();
        link.cells[0]
    }

    #[track_caller]
    pub(super) fn way_to(&self, name: &str) -> Pos {
        let place = self.graph().find(name).ok();
        self.way(|link| link.to == place)
    }

    /// Goes through the way to a place, or with "" to the end.
    #[track_caller]
    pub(super) fn travel(&mut self, name: &str) -> String {
        let here = self.progress().here;
        let mut log = self.go(self.way_to(name));
        if self.progress().here == here && self.outcome().is_none() {
            log += &self.act("enter");
        }
        log
    }

    /// Walks to the first object of a kind.
    pub(super) fn visit(&mut self, kind: ObjectKind) -> String {
        let objects = &self.level().objects;
        let object = objects.iter().find(|object| object.kind == kind).unwrap();
        self.go(object.at())
    }

    fn hack_into(&mut self, name: &str) {
        self.go(self.way_to(name));
        while !self.act("hack").contains("hacked open") {}
        self.act("enter");
    }

    fn leave_garrison(&mut self) {
        let here = self.progress().here;
        for exit in self.level().exits.clone() {
            if self.progress().here == here {
                self.go(exit);
            }
        }
    }
}

#[test]
fn the_party_its_allies_and_its_meters_cross_and_each_map_keeps_its_state() {
    let blueprint = linked(
        "den field",
        "den>field",
        "hero.allies=hound den.crawl=on field.crawl=on den.mist=on den.mist.cover=0",
    );
    let mut game = blueprint.play(1).unwrap();
    game.travel("field");
    let view = game.view(false);
    let turn = game.turn();
    assert!(
        view.crawl().unwrap().exhaustion[0] > 5
            && turn > 5
            && game.tokens()[0].stance == Stance::Allied
    );
    let kills = view.party().kills;
    let points = game.progress().points + 100 * game.progress().level;
    assert!(kills > 0 && points > 100);
    game.travel("den");
    let rats: usize = game
        .tokens()
        .iter()
        .filter(|token| token.hostile)
        .map(|token| token.squad.unwrap().0)
        .sum();
    assert_eq!(
        rats as i32 + kills,
        4 * game.level().objects.len() as i32,
        "the slain stay slain"
    );
    assert!(game.turn() > turn && game.position() == game.level().exits[0]);
    game.travel("field");
    game.travel("");
    assert_eq!(game.outcome(), Some(Outcome::Won));
}

#[test]
fn a_lock_names_its_key_and_a_party_that_starts_beyond_it_has_the_level_and_the_keys() {
    let blueprint = linked(
        "field:keys:[(name:'k')] den:level:9",
        "field>den:keys:['k'],one_way:true",
        "test.goal_key=k",
    );
    let mut game = in_peace(&blueprint, 1);
    assert!(
        game.go(game.way_to("den")).contains("needs the k")
            && game.refusal("enter").contains("locked")
    );
    assert!(game.visit(ObjectKind::Chest).contains("gains the k"));
    game.travel("den");
    assert_eq!((game.place_name(), game.progress().level), ("den", 1));
    let beyond_the_lock = Options {
        place: Some(PlaceId(1)),
        ..Options::default()
    };
    let later = play_with(&blueprint, 1, beyond_the_lock);
    assert!(
        later.progress().level == 9
            && later.progress().keys.contains("k")
            && later.hp() > game.hp()
    );
}

#[test]
fn a_garrison_is_hacked_open_and_lets_out_on_its_own_map_with_smaller_squads_or_on_a_neighbour() {
    let places = "den garrison field realm:keys:[(name:'k')] cavern";
    let blueprint = linked(
        places,
        "den>garrison:by:Access den>field field>realm den>cavern:keys:['k']",
        "hero.range=0 garrison.patrols=0",
    );
    let mut outlets = BTreeSet::new();
    for seed in 0..10 {
        let options = Options {
            invulnerable: true,
            ..Options::default()
        };
        let mut game = play_with(&blueprint, seed, options);
        for rats in game.map.saved.actors.iter_mut() {
            rats.stance = Stance::Dormant;
        }
        game.map.saved.party.attack_bonus = 99;
        let machine = game.way_to("garrison");
        assert!(game.go(machine).contains("has to be hacked"));
        game.hack_into("garrison");
        assert_eq!(
            (game.place_name(), game.position()),
            ("garrison", game.level().start())
        );
        game.leave_garrison();
        if game.place_name() == "den" {
            assert!(
                game.position().range(machine) > 3
                    && game
                        .tokens()
                        .iter()
                        .any(|rats| rats.hostile && rats.squad.unwrap().0 == 3)
            );
            assert!(game.tokens().iter().all(|rats| rats.squad.unwrap().0 < 4));
        }
        outlets.insert(game.place_name().to_owned());
    }
    assert_eq!(
        outlets,
        BTreeSet::from(["den", "field"].map(String::from)),
        "never past a lock, nor two maps away"
    );
}

#[test]
fn the_relay_bonus_halves_on_the_next_map_and_is_gone_after_and_security_carries() {
    let mut game = in_peace(
        &linked(
            "garrison field den",
            "garrison>field field>den",
            "standard.security_decay=999",
        ),
        2,
    );
    game.rules.garrison.as_mut().unwrap().relays = 2;
    game.map.saved.security = 400;
    game.leave_garrison();
    let carried = |game: &Game| {
        (
            game.view(false).party().relay_bonus,
            game.view(false).security(),
        )
    };
    let (bonus, security) = carried(&game);
    assert!(
        bonus == 0.15 && (300..330).contains(&security),
        "{bonus} {security}"
    );
    assert_eq!(game.view(false).journey().unwrap().access_chance(), 0.4);
    game.travel("den");
    assert_eq!(carried(&game), (0.0, security - security * 3 / 4));
}

#[test]
fn the_horde_is_entered_and_left_and_outlasting_it_wins_only_at_the_goal() {
    let outlast = |goal: &str| {
        let mut game = linked(
            "field:keys:[(name:'crown')] horde",
            "field>horde",
            &format!("horde.horde.last_wave=2 horde.pillar_chance=0 test.goal={goal}"),
        )
        .play(1)
        .unwrap();
        game.travel("horde");
        while game.outcome().is_none() && game.step(Action::Fire(None)).is_ok() {}
        game
    };
    assert_eq!(outlast("horde").outcome(), Some(Outcome::Won));
    assert_eq!(outlast("horde test.goal_key=crown").outcome(), None);
    let mut game = outlast("field");
    game.travel("field");
    game.travel("horde");
    assert_eq!(
        (
            game.outcome(),
            game.view(false).horde().unwrap().essence,
            game.tokens().len()
        ),
        (None, 15, 0)
    );
}

#[test]
fn a_misty_garrison_with_stream_waves_behind_a_keyed_portal_is_only_data() {
    let only_streams = ["one", "pair", "pack", "spread"]
        .map(|shape| format!("garrison.waves.{shape}.weight=0"))
        .join(" ");
    let changes = format!(
        "garrison.crawl=on garrison.mist=on garrison.waves=on garrison.waves.tags=robot {only_streams}"
    );
    let mut game = linked(
        "field:keys:[(name:'k')] garrison",
        "field>garrison:by:Portal,keys:['k']",
        &changes,
    )
    .play(1)
    .unwrap();
    game.visit(ObjectKind::Chest);
    game.travel("garrison");
    assert!(
        game.way(|link| link.back && link.kind == LinkKind::Portal)
            .range(game.position())
            < 6
    );
    let log = game.act("rest*20");
    assert!(
        log.contains("comes: stream") && game.view(false).crawl().unwrap().temptation == 40,
        "{log}"
    );
}

#[test]
fn essence_from_the_horde_buys_wares_in_another_place() {
    let fields = r#"places: [(preset: "horde"), (preset: "field", town: true)], links: [(from: "horde", to: "field")],
        essence_wares: [(feature: "plating", price: 12)]"#;
    let mut game = world(fields, "").play(1).unwrap();
    while game.view(false).party().essence < 15 {
        _ = game
            .step(Action::Fire(None))
            .or_else(|_| game.step(Action::Rest));
    }
    assert_eq!(game.view(false).horde().unwrap().score(false), 2);
    game.map.saved.party.at = game.way_to("field");
    game.act("enter");
    let shop = game
        .level()
        .objects()
        .iter()
        .find(|object| object.kind == ObjectKind::Shop);
    assert!(game.go(shop.unwrap().at()).contains("plating (12 essence)"));
    let buy = format!("buy:{}", game.view(false).journey().unwrap().wares().len());
    assert!(game.act(&buy).contains("for 12 essence"));
    assert_eq!(
        (
            game.view(false).party().essence,
            game.view(false).party().defence
        ),
        (3, 1000)
    );
    assert!(
        game.refusal(&buy)
            .contains("12 essence, and the party has 3")
    );
}

#[test]
fn programmers_are_sent_after_a_wanted_party_but_never_in_a_garrison() {
    for (place, security, squads) in [("field", 60, 1), ("field", 10, 0), ("garrison", 60, 0)] {
        let fields =
            format!(r#"places: [(preset: "{place}")], pursuit: (species: "programmer", every: 5)"#);
        let mut game = world(&fields, "").play(1).unwrap();
        game.map.saved.security = security;
        assert_eq!(
            game.act("rest*20")
                .matches("programmer squad has been sent")
                .count(),
            squads
        );
    }
}

#[test]
fn a_recording_from_before_arenas_needed_keys_wins_without_one_and_is_saved_so() {
    let blueprint = linked(
        "field:keys:[(name:'crown')] horde",
        "field>horde",
        "horde.horde.last_wave=2 horde.pillar_chance=0 test.goal=horde test.goal_key=crown",
    );
    let options = Options {
        arena_needs_no_key: true,
        ..Options::default()
    };
    let mut game = play_with(&blueprint, 1, options);
    game.travel("horde");
    let mut run = Run::resume(game);
    while run.step(Action::Fire(None)).is_ok() {}
    let text = recording::write(&run).unwrap();
    let replay = |text: &str| Recording::read(text, &Library::default()).unwrap().replay();
    let under = |version: u32| {
        let mut file: serde_json::Value = serde_json::from_str(&text).unwrap();
        file["rules_version"] = version.into();
        file["options"] = serde_json::json!({});
        replay(&file.to_string())
    };
    assert!(under(2).is_err());
    let saved_again = recording::write(&under(1).unwrap()).unwrap();
    let outcome = replay(&saved_again).unwrap().game().outcome();
    assert_eq!(outcome, Some(Outcome::Won));
}
