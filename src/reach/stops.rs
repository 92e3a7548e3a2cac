//! The cells of a map where the party has something to decide, and the plain rooms between them.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Ground;
use crate::content::{Cue, Opening, Response};
use crate::grid::{Areas, BitGrid, Pos};

/// What never changes while the orders of play on one map are searched.
pub struct Stops {
    /// The cells of `steps` and of `machines`.
    pub cells: BitGrid,
    /// The keys, the barriers, the triggers that matter, and `doors`.
    pub steps: Vec<Pos>,
    /// The indices of the machines that set something off or stand on one of `steps`. The others
    /// are knocked down whenever they are in the way.
    pub machines: Vec<usize>,
    /// The doors that a shot which matters could pass, once they have been left open.
    pub doors: BitGrid,
    /// The cells that toggle gates.
    pub levers: BitGrid,
    /// The names of the keys that some lock needs.
    pub needed_keys: BTreeSet<String>,
    /// Those that some lock spends.
    pub spent_keys: BTreeSet<String>,
    areas: Areas,
    rooms: Vec<Room>,
}

/// Floor on which nothing happens, so that to be on one cell of it is to be on all.
#[derive(Clone, Default)]
pub struct Room {
    runs: Vec<(i32, Range<i32>)>,
    /// Its cells that lie beside anything else that the party could ever step on.
    pub rim: Vec<Pos>,
}

impl Room {
    pub fn fill(&self, cells: &mut BitGrid) {
        for (y, run) in &self.runs {
            cells.fill_run(*y, run.clone());
        }
    }
}

impl Stops {
    pub fn of(ground: &Ground<'_>) -> Self {
        let level = ground.level;
        let mut cells =
            &ground.barrier_cells | &BitGrid::of(level.size(), ground.keys_at.keys().copied());
        let mut levers = BitGrid::new(level.size());
        for trigger in level
            .triggers
            .iter()
            .filter(|trigger| trigger.on == Cue::Entered)
        {
            // An alarm matters only if it can bring out a creature whose death does.
            if trigger.effect.changes_ways() || !ground.quarry.is_empty() {
                for &cell in &trigger.cells {
                    cells.set(cell, true);
                    levers.set(cell, levers.get(cell) || trigger.effect == Response::Toggle);
                }
            }
        }
        let machines: Vec<usize> = (0..ground.machines.len())
            .filter(|&index| {
                let is_on_a_stop = ground.machines[index].cells.iter().any(|&at| cells.get(at));
                is_on_a_stop || sets_something_off(ground, index)
            })
            .collect();
        let doors = doors_in_shot(ground, &machines);
        cells |= &doors;
        let steps = cells.iter().collect();
        for &cell in machines
            .iter()
            .flat_map(|&index| ground.machines[index].cells)
        {
            cells.set(cell, true);
        }

        let special = &(&cells | &ground.ways_out) | &ground.shunned;
        let plain = &ground.floor - &special;
        let areas = Areas::of(&plain);
        let mut rooms = vec![Room::default(); areas.count()];
        for (y, run, area) in areas.runs() {
            rooms[area as usize].runs.push((y, run));
        }
        for pos in (&(&special | &may_open(ground)).grown_around() & &plain).iter() {
            if let Some(area) = areas.at(pos) {
                rooms[area].rim.push(pos);
            }
        }
        let locks = ground
            .barriers
            .values()
            .filter_map(|barrier| barrier.lock.as_ref());
        Self {
            cells,
            steps,
            machines,
            doors,
            levers,
            needed_keys: locks.clone().map(|lock| lock.key.clone()).collect(),
            spent_keys: locks
                .filter(|lock| lock.uses_up)
                .map(|lock| lock.key.clone())
                .collect(),
            areas,
            rooms,
        }
    }

    pub fn room_at(&self, pos: Pos) -> Option<&Room> {
        self.areas.at(pos).map(|area| &self.rooms[area])
    }
}

/// Whether there is more to destroying a machine than walking into it until it is gone.
fn sets_something_off(ground: &Ground<'_>, index: usize) -> bool {
    let machine = &ground.machines[index];
    let has_trigger = |&cell: &Pos| ground.triggers_on(Cue::Destroyed, cell).next().is_some();
    machine.blast.is_some()
        || machine.is_generator
        || !ground.abilities.can_strike
        || machine.cells.iter().any(has_trigger)
}

/// The doors within a shot of some machines, or of the quarry.
fn doors_in_shot(ground: &Ground<'_>, machines: &[usize]) -> BitGrid {
    let machine_cells = machines
        .iter()
        .flat_map(|&index| ground.machines[index].cells)
        .copied();
    let homes = ground.quarry.iter().map(|quarry| quarry.home);
    let mut near = BitGrid::of(ground.level.size(), machine_cells.chain(homes));
    for _ in 0..ground.abilities.shot_range {
        near = near.grown_around();
    }
    let doors = ground
        .level
        .where_tile(|tile| tile.opening == Opening::Door);
    &(&near & &doors) - &ground.machine_cells
}

/// The cells that are in the way at first, and may not be later.
fn may_open(ground: &Ground<'_>) -> BitGrid {
    let has_blasts = ground
        .machines
        .iter()
        .any(|machine| machine.blast.is_some());
    let walls = ground
        .level
        .where_tile(|tile| tile.opening == Opening::Phase || (has_blasts && tile.breakable));
    let targets = ground
        .level
        .triggers
        .iter()
        .flat_map(|trigger| &trigger.targets);
    &(&walls | &ground.machine_cells) | &BitGrid::of(walls.size(), targets.copied())
}
