//! Loads a project, generates a level and plays it, as a game would.
//!
//! `cargo run --example play --no-default-features -- [PROJECT]`

use undercroft::{Action, Error, Pos, Project};

fn main() -> Result<(), Error> {
    let project = std::env::args()
        .nth(1)
        .map_or_else(|| Ok(Project::starter()), Project::open)?;
    let mut game = project.blueprint("horde")?.play(7)?;

    let level = game.level();
    for y in 0..level.height() {
        let row = (0..level.width()).map(|x| {
            if level.is_walkable(Pos::new(x, y)) {
                '.'
            } else {
                '#'
            }
        });
        println!("{}", row.collect::<String>());
    }

    // Strikes if it can, else shoots, else waits. A refused action changes nothing.
    while game.outcome().is_none() && game.turn() < 500 {
        let events = [Action::Fight, Action::Fire(None), Action::Rest]
            .into_iter()
            .find_map(|action| game.step(action).ok());
        events
            .iter()
            .flatten()
            .for_each(|event| println!("{event}"));
    }
    println!("{:?} after {} turns", game.outcome(), game.turn());
    Ok(())
}
