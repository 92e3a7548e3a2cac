//! Opening, shutting and razing the cells that bar the way.

use super::event::detail::Detail;
use super::map::MapState;
use super::signal::Signal;
use crate::content::Opening;
use crate::grid::Pos;

/// Opens what a token has stepped into, and any hidden door beside it.
pub fn open_around(map: &mut MapState, at: Pos) {
    for pos in at.within(1) {
        let terrain = map.terrain();
        let is_reached = pos == at || terrain.tile(pos).opening == Opening::Hidden;
        if is_reached && terrain.is_shut(pos) && !terrain.is_held_shut(pos) {
            set_open(map, pos, true);
        }
    }
}

/// Shuts the phase walls that nobody stands in and the hidden doors that nobody stands by.
pub fn shut_secret_ways(map: &mut MapState) {
    for pos in map.saved.floor.open.clone() {
        let held_from = match map.terrain().tile(pos).opening {
            Opening::Phase => 0,
            Opening::Hidden => 1,
            Opening::Door | Opening::Never => continue,
        };
        if !pos
            .within(held_from)
            .any(|near| map.obstacles().is_occupied(near))
        {
            set_open(map, pos, false);
        }
    }
}

pub fn set_open(map: &mut MapState, at: Pos, opened: bool) {
    if opened {
        map.saved.floor.open.insert(at);
    } else {
        map.saved.floor.open.remove(&at);
    }
    map.sight.mark_stale();
    let opening = map.terrain().tile(at).opening;
    map.stage(at, Detail::Swung { opening, opened });
    if opening == Opening::Phase {
        map.signals.push(Signal::PhaseWall { at, opened });
    }
}

/// Turns a wall, a door or a barrier into floor for good. The map's border always holds.
pub fn raze(map: &mut MapState, pos: Pos) {
    let terrain = map.terrain();
    let is_in_the_way = !terrain.tile(pos).is_open_ground() || terrain.barrier(pos).is_some();
    if map.setup.level.size().is_inner(pos) && is_in_the_way {
        map.stage(pos, Detail::Razed(terrain.tile(pos).opening));
        map.saved.floor.razed.set(pos, true);
        map.saved.floor.barriers.remove(&pos);
        map.saved.floor.lifted.remove(&pos);
        map.saved.floor.open.remove(&pos);
        map.sight.mark_stale();
        map.signals.push(Signal::Razed(pos));
    }
}
