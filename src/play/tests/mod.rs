//! The rules, each played out on a small map.

mod crawl;
mod edits;
mod events;
mod garrison;
mod gimmicks;
mod horde;
mod journey;
mod locks;
mod planes;
mod staging;
mod truth;
mod turns;
mod validity;

use std::sync::Arc;

use super::{Action, Game, Options, Setup, Token};
use crate::Blueprint;
use crate::content::{Id, Kind, Ref};
use crate::testing::{change, library, sketch, typed};

/// A map drawn as for [`sketch`], played by a starter preset's rules with some changes.
///
/// It may use the species `post`, which is harmless, and `ogre`. Both take long to kill.
fn blueprint(rules: &str, changes: &str, picture: &str, refs: &str) -> Blueprint {
    let mut library = library();
    let mut prefab = sketch("Level", picture, refs);
    prefab.preset = Some(Ref::to(rules));
    prefab.mist = rules == "grove";
    library.insert("map", prefab.into());
    library.insert(
        "post",
        typed(
            "Species",
            r#"hp: 999, attack: 0, sight: 1, tags: ["robot"]"#,
        ),
    );
    library.insert("ogre", typed("Species", "hp: 999, attack: 5, defence: 2"));
    let mut blueprint = Blueprint::of(&library, &Id::new(Kind::Prefab, "map")).unwrap();
    change(&mut blueprint, &format!("depth=1 {changes}"));
    blueprint
}

fn game(rules: &str, changes: &str, picture: &str, refs: &str) -> Game {
    blueprint(rules, changes, picture, refs).play(1).unwrap()
}

fn with_options(blueprint: &Blueprint, seed: u64, options: Options) -> Game {
    let level = Arc::new(blueprint.generate(seed).unwrap());
    let setup = Setup::new(blueprint, level, options).unwrap();
    Game::new(setup).unwrap()
}

/// The reference of a letter that places one creature.
fn creature(letter: char, species: &str, state: &str) -> String {
    format!("'{letter}': (place: [(what: Creature(\"{species}\"))], state: {state}),")
}

/// The reference of a letter that places one feature.
fn feature(letter: char, name: &str) -> String {
    format!("'{letter}': (place: [(what: Feature(\"{name}\"))]),")
}

/// A walled corridor one cell high.
fn corridor(cells: &str) -> String {
    format!("{0} #{cells}# {0}", "#".repeat(cells.len() + 2))
}

impl Game {
    /// Does actions such as `walk:e*3 rest`, none of which may be refused, and gives the log.
    #[track_caller]
    fn act(&mut self, actions: &str) -> String {
        let mut log = String::new();
        for word in actions.split_whitespace() {
            let (action, times) = word.split_once('*').unwrap_or((word, "1"));
            for _ in 0..times.parse().unwrap() {
                for event in self.step(action.parse().unwrap()).unwrap() {
                    log += &format!("{event}\n");
                }
            }
        }
        log
    }

    /// Why an action is refused, which it must be.
    #[track_caller]
    fn refusal(&mut self, action: &str) -> String {
        self.step(action.parse::<Action>().unwrap())
            .unwrap_err()
            .to_string()
    }

    /// Every token, seen or not.
    fn tokens(&self) -> Vec<Token> {
        self.view(true).tokens().collect()
    }
}
