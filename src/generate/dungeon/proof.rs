//! Proves a finished dungeon with the reach model, and lays what fails at the door of a room or a link.

use super::mission::Mission;
use crate::error::Error;
use crate::generate::GeneratorContext;
use crate::grid::Pos;
use crate::level::Level;
use crate::reach::{Blunder, Effort, Orders};

pub enum Flaw {
    /// Any map of the mission has it.
    OfGraph(Error),
    /// Other prefabs might not.
    OfRoom(Error),
}

/// The party can get into every room and to every exit, and no order of play keeps it from winning.
pub fn prove(context: &GeneratorContext<'_>, mission: &Mission, level: &Level) -> Result<(), Flaw> {
    let ground = context.ground(level);
    let in_room = |at: Pos, cause: &str| {
        let room = level
            .rooms()
            .iter()
            .position(|room| room.bounds.contains(at))
            .unwrap_or(mission.start);
        Flaw::OfRoom(mission.at_room(
            room,
            format!("as \"{}\", {cause}", level.rooms()[room].prefab),
        ))
    };
    let doorsteps = level.passages().iter().flat_map(|passage| {
        let (cells, last) = (&passage.cells, passage.cells.len() - 1);
        [cells[0] * 2 - cells[1], cells[last] * 2 - cells[last - 1]]
    });
    let goals: Vec<Pos> = doorsteps.chain(level.exits.iter().copied()).collect();
    if let Some(&at) = ground.cut_off(level.start(), &goals).first() {
        return Err(in_room(
            at,
            &format!("it has a door or an exit at {at} that the party cannot get to"),
        ));
    }
    if !ground.has_orders() {
        return Ok(());
    }
    let lock = match ground.orders(level.start(), &level.exits, &mut Effort::default()) {
        Orders::Sound => return Ok(()),
        Orders::SoftLock(lock) => lock,
        Orders::GaveUp => {
            let cause = "there are too many orders of play to prove it; have fewer spent keys, levers or one-way links that are open at once";
            return Err(Flaw::OfGraph(Error::new(cause)));
        }
        Orders::Unwinnable => {
            return Err(match mission.links.iter().rposition(|link| link.is_barred() && (link.uses_up || link.one_way)) {
                Some(link) => Flaw::OfGraph(mission.at_link(link, "no order of play gets to an exit, since keys are spent or left behind on the way")),
                None => in_room(level.start(), "no order of play gets from it to an exit"),
            });
        }
    };
    let blunder = match lock.blunder {
        Blunder::SpentKey(key) => format!("spend its \"{key}\" key here"),
        Blunder::OneWay => "go through here one way".to_owned(),
        Blunder::Lever => "pull a lever here".to_owned(),
        Blunder::Destroyed => "destroy something here".to_owned(),
    };
    let cause = format!("the party can {blunder}, and then be unable to get to an exit");
    Err(
        match level
            .passages()
            .iter()
            .position(|passage| passage.cells.contains(&lock.at))
        {
            Some(link) => Flaw::OfGraph(mission.at_link(link, cause)),
            None => in_room(lock.at, &cause),
        },
    )
}
