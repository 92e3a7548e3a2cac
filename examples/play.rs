//! Loads a project, generates a level and plays it, as a game would.
//!
//! `cargo run --example play --no-default-features -- [PROJECT]`

use std::env;

use undercroft::{Action, Error, Pos, Project};

fn main() -> Result<(), Error> {
    let project = match env::args().nth(1) {
        Some(folder) => Project::open(folder)?,
        None => Project::starter(),
    };
    let mut game = project.blueprint("horde")?.play(7)?;

    let level = game.level();
    for y in 0..level.height() {
        for x in 0..level.width() {
            let is_walkable = level.is_walkable(Pos::new(x, y));
            print!("{}", if is_walkable { '.' } else { '#' });
        }
        println!();
    }

    // Strikes if it can, else shoots, else waits. A refused action changes nothing.
    while game.outcome().is_none() && game.turn() < 500 {
        for action in [Action::Fight, Action::Fire(None), Action::Rest] {
            if let Ok(events) = game.step(action) {
                for event in events {
                    println!("{event}");
                }
                break;
            }
        }
    }
    println!("{:?} after {} turns", game.outcome(), game.turn());
    Ok(())
}
