//! Saved states that no play leads to.

use serde_json::{Value, json};

use super::journey::{in_peace, linked};
use super::{corridor, creature, game};
use crate::play::Game;
use crate::testing::preset;

/// The game resumes from its own state, but not once a part of that is replaced.
#[track_caller]
fn assert_refused(game: &Game, cases: &[(&str, Value, &str)]) {
    let state = serde_json::to_value(game.state()).unwrap();
    assert_eq!(game.resume(&state).unwrap().digest(), game.digest());
    for (part, value, cause) in cases {
        let mut state = state.clone();
        state.pointer_mut(part).expect(part).clone_from(value);
        let error = game.resume(&state).err().map(|error| error.to_string());
        assert!(
            error.as_ref().is_some_and(|error| error.contains(cause)),
            "{part}: {error:?}"
        );
    }
}

#[test]
fn a_state_that_does_not_fit_its_map_is_refused() {
    let ogre = creature('o', "ogre", "Guarding");
    let game = game("grove", "", &corridor("@..oo"), &ogre);
    let larger = json!({"size": [99, 99], "runs": []});
    let far = json!([32767, -32768]);
    assert_refused(
        &game,
        &[
            ("/core/party/at", json!([-1, 1]), "(-1, 1) is off the map"),
            ("/core/party/held", json!(1 << 29), "stasis"),
            ("/core/party/gold", json!(i32::MAX), "gold: 2147483647"),
            ("/core/turn", json!(1 << 29), "the turn"),
            ("/core/crowd/next_id", json!(0), "never given out"),
            ("/core/crowd/actors/0/id", json!(1), "share"),
            ("/core/crowd/actors/0/members", json!([]), "members is 0"),
            ("/core/crowd/actors/0/members", json!([0]), "no health"),
            ("/core/crowd/actors/0/at", json!([1, 99]), "off the map"),
            ("/core/crowd/actors/0/home", far, "within the largest map"),
            ("/core/crowd/actors/0/energy", json!(1 << 29), "energy"),
            ("/core/floor/machine_hp", json!({"9": 1}), "no object 9"),
            ("/core/floor/machine_at", json!([[[2, 1], 0]]), "no machine"),
            ("/core/held", json!([9]), "no object 9"),
            ("/core/fired", json!([0]), "no trigger 0"),
            ("/core/memory/known", larger, "99×99"),
            ("/rules/crawl", Value::Null, "rule sets"),
        ],
    );
}

#[test]
fn a_state_whose_waves_would_overflow_is_refused() {
    let game = preset("horde", "waves=on").play(1).unwrap();
    let entrance = "/rules/waves/schedule/next/entrants/0/at";
    assert_refused(
        &game,
        &[
            ("/rules/horde/wave", json!(1 << 29), "the wave"),
            (entrance, json!(i32::MAX), "too long"),
        ],
    );
}

#[test]
fn a_state_that_does_not_fit_its_world_is_refused() {
    let mut game = in_peace(&linked("field horde", "field>horde", ""), 1);
    game.travel("horde");
    assert_refused(
        &game,
        &[
            ("/journey", Value::Null, "not of a world"),
            ("/journey/progress/here", json!(9), "no place 9"),
            ("/journey/progress/visited", json!([9]), "no place 9"),
            ("/journey/progress/level", json!(-9), "level"),
            ("/journey/parked/0/since", json!(99_999), "yet to come"),
            ("/journey/parked/0/core/held", json!([999]), "\"field\""),
        ],
    );
}
