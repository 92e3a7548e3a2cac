//! Proves a finished dungeon with the reach model, and lays what fails at the door of a room or a link.

use super::mission::Mission;
use crate::content::Response;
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
    let doorsteps = level.passages().iter().map(|passage| {
        let (cells, last) = (&passage.cells, passage.cells.len() - 1);
        [cells[0] * 2 - cells[1], cells[last] * 2 - cells[last - 1]]
    });
    let cut_off = ground.cut_off(
        level.start(),
        &Vec::from_iter(
            doorsteps
                .clone()
                .flatten()
                .chain(level.exits.iter().copied()),
        ),
    );
    if let Some(&first) = cut_off.first() {
        // The room to blame is one that the party gets into, and not through.
        let reached: Vec<Pos> = doorsteps
            .clone()
            .flatten()
            .chain(level.start)
            .filter(|at| !cut_off.contains(at))
            .collect();
        let is_entered = |at: &Pos| {
            level.rooms().iter().any(|room| {
                room.bounds.contains(*at)
                    && reached.iter().any(|&other| room.bounds.contains(other))
            })
        };
        let blocked = doorsteps.filter(|ends| ends.iter().any(|end| cut_off.contains(end)));
        let at = blocked.flatten().find(is_entered).unwrap_or(first);
        return Err(in_room(
            at,
            &format!(
                "the party cannot get past {at}; it may need more floor round what stands in it"
            ),
        ));
    }
    if !ground.has_orders() || is_all_reversible(mission, level) {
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

/// Where the mission's levers are all that can close a way, the party can always pull one again.
fn is_all_reversible(mission: &Mission, level: &Level) -> bool {
    let levers = |name: &String| {
        mission
            .rooms
            .iter()
            .filter(|room| !name.is_empty() && room.lever == *name)
            .count()
    };
    let own: usize = mission.links.iter().map(|link| levers(&link.lever)).sum();
    let toggles = level
        .triggers
        .iter()
        .filter(|trigger| trigger.effect == Response::Toggle);
    toggles.count() == own
        && level
            .objects
            .iter()
            .all(|object| object.heading.is_none() && !object.uses_up)
}
