//! Keys, locks, one-way doors, and the gates that levers toggle.

use super::action::Refusal;
use super::doors;
use super::event::{Find, Happening};
use super::map::MapState;
use super::sentences::key_phrase;
use crate::content::Opening;
use crate::content::field::Choice as _;
use crate::grid::Pos;
use crate::level::Gate;

/// Why the barriers on two cells do not let the party step from one to the other, if they do not.
pub fn refusal(map: &MapState, from: Pos, to: Pos) -> Option<Refusal> {
    let terrain = map.terrain();
    let mut both = [from, to]
        .into_iter()
        .filter_map(|pos| terrain.barrier(pos));
    if let Some(heading) = both
        .find(|barrier| !barrier.allows(from, to))
        .and_then(|barrier| barrier.one_way)
    {
        return Some(Refusal::new(format!(
            "this way leads only {}",
            heading.variant().key()
        )));
    }
    let barrier = terrain.barrier(to)?;
    if barrier.gate == Some(Gate::Shut) {
        return Some(Refusal::new("the way is barred, and only a lever opens it"));
    }
    let lock = barrier
        .lock
        .as_ref()
        .filter(|lock| !map.saved.keys.contains_key(&lock.key))?;
    Some(Refusal::new(format!(
        "the door is locked, and needs {}",
        key_phrase(&lock.key)
    )))
}

pub fn take_key(map: &mut MapState, name: String) {
    *map.saved.keys.entry(name.clone()).or_default() += 1;
    map.report_here(Happening::Found(Find::DoorKey(name)));
}

/// Opens any lock on the cell that the party has stepped on, and tells of a one-way door.
pub fn pass(map: &mut MapState, at: Pos) {
    let Some(barrier) = map.saved.floor.barriers.get_mut(&at) else {
        return;
    };
    let is_one_way = barrier.one_way.is_some();
    if let Some(lock) = barrier.lock.take() {
        if lock.uses_up {
            map.saved
                .keys
                .entry(lock.key.clone())
                .and_modify(|held| *held -= 1);
            map.saved.keys.retain(|_, held| *held > 0);
        }
        map.report(
            at,
            Happening::Unlocked {
                key: lock.key,
                is_spent: lock.uses_up,
            },
        );
    }
    if is_one_way {
        map.report(at, Happening::PassedOneWay);
    }
}

/// Opens a gate that is shut or shuts one that is open, and says what it is now. The cell of the
/// party, and the map's border, stay as they are.
pub fn toggle(map: &mut MapState, at: Pos) -> Option<Gate> {
    if at == map.saved.party.at || !map.setup.level.size().is_inner(at) {
        return None;
    }
    let floor = &mut map.saved.floor;
    let gate = floor.barriers.get_mut(&at)?.gate.as_mut()?;
    *gate = gate.toggled();
    let gate = *gate;
    let is_open = gate == Gate::Open;
    let tile = map.setup.level.tile(at)?;
    if tile.opening == Opening::Door {
        doors::set_open(map, at, is_open);
    } else if is_open && !tile.is_open_ground() {
        floor.lifted.insert(at);
    } else {
        floor.lifted.remove(&at);
    }
    map.sight.mark_stale();

    if !is_open
        && let Some(id) = map.saved.actors.at(at).map(|actor| actor.id)
        && let Some(aside) = map.obstacles().free_cell_near(at)
    {
        map.shift_actor(id, aside);
    }
    Some(gate)
}

/// The party hears a barrier that it knows of move, wherever that is.
pub fn hear(map: &mut MapState, cells: &[Pos]) {
    let saved = &mut map.saved;
    for &cell in cells {
        if saved.memory.barriers.contains_key(&cell) {
            saved.memory.learn(&saved.floor, cell);
        }
    }
}
