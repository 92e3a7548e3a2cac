//! What the play pane is told of a game agrees with the game, and leaves it as it is.

use std::collections::{BTreeMap, BTreeSet};

use super::{corridor, game};
use crate::play::event::{Coin, Trade, Ware};
use crate::play::{Action, Detail, Event, Game, Happening, Meter, Participant, Run, Seen, Who};
use crate::survey::{BotStyle, Playtest};
use crate::testing::preset;
use crate::{Direction, Pos};

/// Shows each action of a bot's runs on every kind of map, with the game before and after it.
fn for_each_action(mut observe: impl FnMut(&Game, Action, &[Event], &Game)) {
    for name in [
        "grove",
        "crypt",
        "gaol",
        "garrison",
        "horde",
        "expedition",
        "planeswalk",
    ] {
        for (seed, style) in [(1, BotStyle::Careful), (2, BotStyle::Rusher)] {
            let mut run = Run::new(preset(name, "").play(seed).unwrap());
            let mut player = Playtest { style, cap: 300 }.player();
            while let Some(action) = player(run.game()) {
                let before = run.game().clone();
                if let Ok(events) = run.step(action) {
                    observe(&before, action, &events, run.game());
                }
            }
        }
    }
}

#[test]
fn a_staged_action_has_the_digest_and_the_trace_of_a_plain_one() {
    for_each_action(|before, action, events, after| {
        let mut plain = before.clone();
        let trace: Vec<String> = plain
            .step(action)
            .unwrap()
            .iter()
            .map(Event::to_string)
            .collect();
        let told: Vec<String> = events
            .iter()
            .filter(|event| event.is_told())
            .map(Event::to_string)
            .collect();
        assert_eq!((after.digest(), told), (plain.digest(), trace));
    });
}

fn meters(game: &Game) -> BTreeMap<Meter, i32> {
    let view = game.view(false);
    let party = view.party();
    let mut meters = BTreeMap::from([
        (Meter::Health, party.hp),
        (Meter::Security, view.security()),
    ]);
    if let Some(crawl) = view.crawl() {
        meters.insert(Meter::Exhaustion(0), crawl.exhaustion[0]);
        meters.insert(Meter::Exhaustion(1), crawl.exhaustion[1]);
        meters.insert(Meter::Temptation, crawl.temptation);
    }
    meters
}

#[test]
fn every_change_of_a_meter_has_a_cause() {
    let mut moved = BTreeSet::new();
    for_each_action(|before, action, events, after| {
        let mut expected = meters(before);
        for event in events {
            let (meter, by) = match &event.happening {
                Happening::Detail(Detail::Meter(change)) => (change.meter, change.by),
                Happening::Damage(damage) if damage.target == Participant::Party => {
                    (Meter::Health, -damage.hp_lost)
                }
                _ => continue,
            };
            expected.entry(meter).and_modify(|value| *value += by);
            moved.insert(meter);
        }
        for (meter, value) in meters(after) {
            let name = &before.blueprint().name;
            assert_eq!(
                *expected.get(&meter).unwrap_or(&value),
                value,
                "{meter:?} after {action} in {name}: {events:?}"
            );
        }
    });
    let bars = [
        Meter::Health,
        Meter::Security,
        Meter::Exhaustion(0),
        Meter::Exhaustion(1),
        Meter::Temptation,
    ];
    assert!(moved.is_superset(&bars.into()), "{moved:?}");
}

#[test]
fn the_steps_of_an_action_lead_every_token_to_where_it_is() {
    let places = |game: &Game| -> BTreeMap<Who, Pos> {
        let tokens = game
            .tokens()
            .into_iter()
            .map(|token| (Who::Actor(token.id), token.at));
        tokens.chain([(Who::Party, game.position())]).collect()
    };
    for_each_action(|before, action, events, after| {
        // Hours pass unseen in a sleep.
        let is_sleep =
            |event: &Event| matches!(event.happening, Happening::Trade(Trade::Slept { .. }));
        if before.place() != after.place() || events.iter().any(is_sleep) {
            return;
        }
        let mut expected = places(before);
        for event in events {
            if let Happening::Detail(Detail::Stepped { who, from }) = event.happening {
                assert_eq!(
                    expected.insert(who, event.at).unwrap_or(from),
                    from,
                    "{who:?} in {action}: {events:?}"
                );
            }
        }
        for (who, at) in places(after) {
            assert_eq!(
                *expected.get(&who).unwrap_or(&at),
                at,
                "{action}: {events:?}"
            );
        }
    });
}

#[test]
fn a_forecast_is_what_the_walk_then_costs_as_the_mist_returns() {
    let mut game = game("grove", "", &corridor("@..............X"), "");
    game.act("clear");
    let route = game.view(true).route_to(Pos::new(14, 1));
    let bars = |game: &Game| {
        let crawl = game.view(false).crawl().unwrap();
        (game.turn() as i32, crawl.exhaustion[1], crawl.temptation)
    };
    let (turn, exhaustion, temptation) = bars(&game);
    let forecasts = game.view(true).forecast(&route);
    assert_eq!((forecasts.len(), forecasts[0].temptation), (13, 0));
    assert!(forecasts[12].temptation > 10);
    for forecast in forecasts {
        game.step(Action::Walk(Direction::East)).unwrap();
        let foretold = (
            turn + forecast.turns,
            exhaustion + forecast.exhaustion,
            temptation + forecast.temptation,
        );
        assert_eq!(bars(&game), foretold);
    }
}

#[test]
fn an_arena_is_lit_for_the_player_unless_it_is_dark() {
    let is_all_in_sight = |changes| {
        let game = preset("horde", changes).play(1).unwrap();
        let view = game.players_view(false);
        view.size().cells().all(|pos| view.seen(pos) == Seen::Now)
    };
    assert!(is_all_in_sight(""));
    assert!(!is_all_in_sight("dark=true"));
}

#[test]
fn the_log_speaks_a_wares_name_and_the_trace_keeps_it() {
    let ware = Ware {
        name: "fine-blade".to_owned(),
        price: 40,
        is_key: false,
        coin: Coin::Gold,
    };
    for trade in [Trade::ShopOffer(vec![ware.clone()]), Trade::Bought(ware)] {
        let event = Event {
            at: Pos::new(0, 0),
            happening: Happening::Trade(trade),
            is_noticed: true,
        };
        assert!(event.for_player().contains("fine blade"));
        assert!(event.to_string().contains("fine-blade"));
    }
}
