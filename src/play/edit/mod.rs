//! Moving one map in play on to an edited setup.
//!
//! What the designer changed is as the designer has it now. All else is as play left it.

mod actors;
mod objects;

use std::sync::Arc;

pub(super) use self::actors::refit_party;
use super::action::Refusal;
use super::map::MapState;
use super::resolve::refuse;
use super::rules::RuleSets;
use super::setup::Setup;
use crate::grid::Pos;
use crate::level::Level;

/// What an edit did to one map.
#[derive(Default)]
pub(super) struct MapChanges {
    pub terrain: Vec<Pos>,
    pub things: Vec<Pos>,
    /// What the designer might not expect, in sentences.
    pub remarks: Vec<String>,
}

/// Moves a map and its rule sets on to another setup. The party's own figures are left alone.
pub(super) fn edit_map(
    map: &mut MapState,
    rules: &mut RuleSets,
    setup: Arc<Setup>,
) -> Result<MapChanges, Refusal> {
    let (was, is) = (map.setup.level.size(), setup.level.size());
    if was != is {
        return refuse(format!("the map was {was}, and is now {is}"));
    }
    let old = std::mem::replace(&mut map.setup, setup);
    let mut changes = MapChanges {
        terrain: repaint(map, &old.level),
        ..MapChanges::default()
    };
    objects::replace(map, &old, &mut changes);
    actors::refit(map, &old, &mut changes);
    rules.edit(map)?;
    map.sight.mark_stale();
    Ok(changes)
}

/// Forgets what play did to the cells whose tile or barrier was edited, and gives those with a new tile.
fn repaint(map: &mut MapState, old: &Level) -> Vec<Pos> {
    let new = &map.setup.level;
    let is_repainted =
        |&pos: &Pos| old.legend.name(old.terrain[pos]) != new.legend.name(new.terrain[pos]);
    let repainted: Vec<Pos> = if old.legend == new.legend {
        old.terrain.differences(&new.terrain).collect()
    } else {
        new.size().cells().filter(is_repainted).collect()
    };
    let (old_barriers, new_barriers) = (old.barriers(), new.barriers());
    let rebarred = (old_barriers.keys().chain(new_barriers.keys()))
        .filter(|pos| old_barriers.get(pos) != new_barriers.get(pos));

    let saved = &mut map.saved;
    for &pos in repainted.iter().chain(rebarred) {
        saved.floor.razed.set(pos, false);
        saved.floor.lifted.remove(&pos);
        if pos != saved.party.at {
            saved.floor.open.remove(&pos);
        }
        match new_barriers.get(&pos) {
            Some(barrier) => _ = saved.floor.barriers.insert(pos, barrier.clone()),
            None => _ = saved.floor.barriers.remove(&pos),
        }
        if saved.memory.known.get(pos) {
            saved.memory.learn(&saved.floor, pos);
        }
    }
    repainted
}
