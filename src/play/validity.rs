//! What play takes for granted about a state, checked in one that comes from a file.
//!
//! A checksum finds only accidents, and a replay cannot vouch for a state that a run was resumed
//! from or that other rules led to.

use std::ops::RangeInclusive;

use serde_json::Value;

use super::actor::Actor;
use super::map::SavedMap;
use super::rules::RuleSets;
use super::setup::Setup;
use crate::error::{Result, fail};
use crate::level::Level;

/// Any two numbers up to this can be added in an `i32`, with room left for what play adds.
const LARGEST_NUMBER: f64 = 1e9;
/// The stored names of what may be larger: random streams, hashes, a sum that saturates, and times
/// in ticks.
const UNLIMITED: [&str; 4] = ["rng", "digest", "essence", "at"];
/// A map's turn has to fit an `i32` as ticks.
const LAST_TURN: i32 = 20_000_000;

/// Checks that no number of a stored state would overflow a sum.
pub fn check_numbers(state: &Value) -> Result<()> {
    match state {
        Value::Array(items) => items.iter().try_for_each(check_numbers),
        Value::Object(fields) => fields
            .iter()
            .filter(|(key, _)| !UNLIMITED.contains(&key.as_str()))
            .try_for_each(|(key, value)| check_numbers(value).map_err(|error| error.within(key))),
        _ if state.as_f64().is_some_and(|n| n.abs() > LARGEST_NUMBER) => {
            fail!("{state} is out of range")
        }
        _ => Ok(()),
    }
}

/// For a number that play multiplies or counts through.
pub fn check_range(what: &str, number: i32, range: RangeInclusive<i32>) -> Result<()> {
    if !range.contains(&number) {
        let (least, most) = range.into_inner();
        fail!("{what} is {number}, and has to be from {least} to {most}");
    }
    Ok(())
}

/// Checks the state of one map, whose numbers have passed [`check_numbers`].
pub fn check_map(setup: &Setup, map: &SavedMap, rules: &RuleSets) -> Result<()> {
    check_cells(&setup.level, map, rules)?;
    check_indices(&setup.level, map)?;
    check_rule_sets(setup, rules)?;
    let party = &map.party;
    check_range("the turn", map.turn as i32, 0..=LAST_TURN)?;
    check_range("the party's health", party.hp, 0..=party.max_hp)?;
    check_range("the party's stasis", party.held, 0..=9999)?;
    if map.keys.values().any(|&count| count == 0) {
        fail!("a key is held, and its count is 0");
    }
    if !map.actors.is_consistent() {
        fail!("two creatures share a cell or an id, or one has an id that was never given out");
    }
    for actor in map.actors.iter() {
        check_actor(actor)
            .map_err(|error| error.within(format!("the {} at {}", actor.species, actor.at())))?;
    }
    Ok(())
}

fn check_cells(level: &Level, map: &SavedMap, rules: &RuleSets) -> Result<()> {
    let (floor, memory, size) = (&map.floor, &map.memory, level.size());
    for grid in [&floor.razed, &floor.sealed, &memory.known, &memory.seen] {
        if grid.size() != size {
            fail!("a set of cells is {}, and the map is {size}", grid.size());
        }
    }
    let mut cells = vec![map.party.at];
    cells.extend(map.actors.iter().map(Actor::at));
    cells.extend(map.features.keys());
    cells.extend(floor.open.iter().chain(&memory.open));
    cells.extend(floor.barriers.keys().chain(memory.barriers.keys()));
    cells.extend(rules.gimmicks.graves.by_cell.keys());
    cells.extend(rules.gimmicks.dug.keys());
    if let Some(cell) = cells.into_iter().find(|&cell| !size.contains(cell)) {
        fail!("{cell} is off the map");
    }
    Ok(())
}

fn check_indices(level: &Level, map: &SavedMap) -> Result<()> {
    let floor = &map.floor;
    for &index in floor.machine_hp.keys().chain(&map.held_objects) {
        if index >= level.objects.len() {
            fail!("the map has no object {index}");
        }
    }
    for (cell, &index) in &floor.machine_at {
        if !floor.machine_hp.contains_key(&index) || !level.objects[index].cells.contains(cell) {
            fail!("no machine {index} stands at {cell}");
        }
    }
    for &index in &map.fired_triggers {
        if index >= level.triggers.len() {
            fail!("the map has no trigger {index}");
        }
    }
    Ok(())
}

fn check_rule_sets(setup: &Setup, rules: &RuleSets) -> Result<()> {
    let preset = &setup.blueprint.preset;
    if rules.crawl.is_some() != preset.crawl.is_some()
        || rules.garrison.is_some() != preset.garrison.is_some()
        || rules.horde.is_some() != preset.horde.is_some()
        || rules.waves.is_some() != preset.waves.is_some()
    {
        fail!("its rule sets are not the preset's");
    }
    if let Some(horde) = &rules.horde {
        check_range("the wave", horde.wave, 1..=1_000_000)?;
    }
    if let Some(waves) = &rules.waves
        && !waves.is_in_range()
    {
        fail!("the next wave lasts too long");
    }
    Ok(())
}

fn check_actor(actor: &Actor) -> Result<()> {
    check_range(
        "its number of members",
        actor.members.len() as i32,
        1..=9999,
    )?;
    if actor.stats.hp < 1 || actor.members.iter().any(|&hp| hp < 1) {
        fail!("it has no health");
    }
    check_range("its speed", actor.stats.speed, 0..=9999)?;
    check_range("its energy", actor.energy, 0..=9999)?;
    check_range("its range", actor.range, 0..=99)?;
    Ok(())
}
