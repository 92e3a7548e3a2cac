//! Opening, shutting and razing the cells that bar the way.

use super::map::MapState;
use super::signal::Signal;
use crate::content::Opening;
use crate::grid::Pos;

/// Opens what a token has stepped into, and any hidden door beside it.
pub fn open_around(map: &mut MapState, at: Pos) {
    for pos in at.within(1) {
        let terrain = map.terrain();
        let is_reached = pos == at || terrain.tile(pos).opening == Opening::Hidden;
        if is_reached && terrain.is_shut(pos) {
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

fn set_open(map: &mut MapState, at: Pos, opened: bool) {
    if opened {
        map.saved.floor.open.insert(at);
    } else {
        map.saved.floor.open.remove(&at);
    }
    map.sight.mark_stale();
    if map.terrain().tile(at).opening == Opening::Phase {
        map.signals.push(Signal::PhaseWall { at, opened });
    }
}

/// Turns a wall or a door into floor for good. The map's border always holds.
pub fn raze(map: &mut MapState, pos: Pos) {
    let tile = map.terrain().tile(pos);
    let is_open_ground = tile.walkable && tile.opening == Opening::Never;
    if map.setup.level.size().is_inner(pos) && !is_open_ground {
        map.saved.floor.razed.set(pos, true);
        map.saved.floor.open.remove(&pos);
        map.sight.mark_stale();
        map.signals.push(Signal::Razed(pos));
    }
}
