//! Walking everywhere, pulling every lever and breaking all that breaks without a blast.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::Ground;
use super::ground::Quarry;
use super::stops::Stops;
use crate::content::{Cue, Opening, Response, Tile};
use crate::grid::{Areas, BitGrid, Pos, can_step};
use crate::level::{Gate, PlacedTrigger, TileId};

/// Something that the party has done to a map, for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Change {
    /// A wall or a door has turned to floor.
    Razed(Pos),
    /// By its index among the level's machines.
    Wrecked(usize),
    /// By the cell where the creature was placed.
    Slain(Pos),
    /// By its index among the level's triggers.
    Fired(usize),
    /// By the cell where the key lay.
    Took(Pos),
    Unlocked(Pos),
    /// A door has been left open. It is noted only where the party may shoot back through it.
    LeftOpen(Pos),
}

pub type Changes = BTreeSet<Change>;

/// Something that triggers have yet to answer.
#[derive(Clone, Copy)]
struct Signal {
    cue: Cue,
    at: Pos,
    /// How many triggers led to it.
    chain: i32,
}

/// How far a party has got on a map.
///
/// Some real sequence of actions does all of it, but for three things that are taken at their
/// best: a key is never spent, a gate never shuts, and the party can go back from a one-way door.
/// `orders` tries those as they really are.
#[derive(Clone)]
pub struct Reach<'a> {
    pub(super) ground: &'a Ground<'a>,
    pub(super) changes: Changes,
    /// Where it can stand and go on from.
    pub(super) standing: BitGrid,
    /// Where it can step, which takes in ways out.
    pub(super) entered: BitGrid,
    pub(super) floor: BitGrid,
    pub(super) razed: BitGrid,
    /// The gates that are not as they began.
    pub(super) flipped: BTreeSet<Pos>,
    /// How many keys of each name it holds.
    pub(super) hand: BTreeMap<&'a str, usize>,
    /// With some, it stops short of all that it could choose to leave undone.
    pub(super) stops: Option<&'a Stops>,
    /// Keys are spent and gates shut.
    pub(super) is_exact: bool,
    /// The cells whose contents still wait for a trigger.
    pub(super) held: BitGrid,
    /// The damage that blasts have done to each machine.
    pub(super) damage: BTreeMap<usize, i32>,
    pub(super) explosives: i32,
    /// The cells whose neighbours have yet to be tried.
    pub(super) waiting: Vec<Pos>,
    signals: VecDeque<Signal>,
}

impl<'a> Reach<'a> {
    /// A party that is nowhere yet.
    pub(super) fn new(ground: &'a Ground<'a>, changes: &Changes) -> Self {
        let none = BitGrid::new(ground.level.size());
        let mut reach = Self {
            ground,
            changes: Changes::new(),
            standing: none.clone(),
            entered: none.clone(),
            floor: ground.floor.clone(),
            razed: none,
            flipped: BTreeSet::new(),
            hand: BTreeMap::new(),
            stops: None,
            is_exact: false,
            held: ground.held.clone(),
            damage: BTreeMap::new(),
            explosives: ground.abilities.explosives,
            waiting: Vec::new(),
            signals: VecDeque::new(),
        };
        for &change in changes {
            reach.record(change);
        }
        reach
    }

    /// Whether the party can step on a cell, and find there what was placed there.
    pub fn gets_to(&self, pos: Pos) -> bool {
        self.has_been_on(pos) && !self.held.get(pos)
    }

    /// Whether what was placed on a cell still waits for its trigger.
    #[cfg(feature = "authoring")]
    pub fn is_held(&self, pos: Pos) -> bool {
        self.held.get(pos)
    }

    /// Every cell that the party can be on.
    pub fn cells(&self) -> BitGrid {
        &self.standing | &self.entered
    }

    pub fn changes(&self) -> &Changes {
        &self.changes
    }

    /// Where hostiles can stand, now that the party has opened all that it can.
    pub fn hostile_floor(&self) -> BitGrid {
        let phase_walls = self.ground.level.where_tile(Tile::lets_hostiles_pass);
        let obstacles = &self.ground.machine_cells | &self.ground.barrier_cells;
        &self.floor | &(&phase_walls - &obstacles)
    }

    pub(super) fn has_been_on(&self, pos: Pos) -> bool {
        self.entered.get(pos) || self.standing.get(pos)
    }

    /// The tile that a cell has now. Outside the map is wall.
    pub(super) fn tile(&self, pos: Pos) -> &'a Tile {
        let level = self.ground.level;
        let tile = &level.legend[level.terrain.get(pos).unwrap_or(TileId::WALL)];
        if self.razed.get(pos) || (self.gate(pos) == Some(Gate::Open) && !tile.is_open_ground()) {
            return &level.legend[TileId::FLOOR];
        }
        tile
    }

    pub(super) fn is_standing(&self, machine: usize) -> bool {
        !self.changes.contains(&Change::Wrecked(machine))
    }

    pub(super) fn machine_on(&self, pos: Pos) -> Option<usize> {
        if !self.ground.machine_cells.get(pos) {
            return None;
        }
        self.ground
            .machine_at
            .get(&pos)
            .copied()
            .filter(|&machine| self.is_standing(machine))
    }

    /// Puts the party on a cell without its stepping there, so nothing on the cell goes off.
    pub(super) fn set_down(&mut self, start: Pos) {
        if self.floor.get(start) {
            self.standing.set(start, true);
            self.waiting.push(start);
        }
        self.go_on();
    }

    /// Lets the party in from outside the map, through any machine that stands in an entrance.
    #[cfg(feature = "authoring")]
    pub(super) fn walk_in(&mut self, entrances: &[Pos]) {
        for &entrance in entrances {
            if let Some(machine) = self.machine_on(entrance)
                && self.ground.abilities.can_strike
            {
                self.destroy(machine);
            }
        }
        self.go_on();
        // What it finds by one entrance may open another.
        while let Some(&entrance) = entrances
            .iter()
            .find(|&&entrance| self.can_come_in_by(entrance))
        {
            self.enter(entrance);
            self.go_on();
        }
    }

    #[cfg(feature = "authoring")]
    fn can_come_in_by(&self, entrance: Pos) -> bool {
        let leads_in = self
            .one_way(entrance)
            .is_none_or(|heading| !self.ground.level.is_walkable(entrance - heading.offset()));
        leads_in && !self.entered.get(entrance) && self.can_stand(entrance)
    }

    /// Does all that can be done without a blast.
    pub(super) fn go_on(&mut self) {
        loop {
            self.walk_on();
            let before = self.changes.len();
            self.attack_from_afar();
            if self.changes.len() == before {
                return;
            }
        }
    }

    /// Walks wherever it can.
    pub(super) fn walk_on(&mut self) {
        self.answer_signals();
        while let Some(from) = self.waiting.pop() {
            self.try_neighbours(from);
        }
    }

    fn try_neighbours(&mut self, from: Pos) {
        for to in from.around() {
            if self.entered.get(to) {
                continue;
            }
            if self.can_move(from, to) {
                if !self.stops_short_of(to) {
                    self.enter(to);
                }
            } else if let Some(machine) = self.machine_on(to)
                && self.ground.machines[machine].blast.is_none()
                && !self.stops_short_of(to)
                && self.can_strike(from, to)
            {
                self.destroy(machine);
            }
        }
    }

    fn stops_short_of(&self, pos: Pos) -> bool {
        if self
            .stops
            .is_some_and(|stops| stops.cells.get(pos) && self.is_a_choice(pos, stops))
        {
            return true;
        }
        self.ground.shunned.get(pos) && self.machine_on(pos).is_none()
    }

    pub(super) fn can_strike(&self, from: Pos, target: Pos) -> bool {
        self.ground.abilities.can_strike
            && can_step(from, target, |pos| pos == target || self.floor.get(pos))
    }

    pub(super) fn enter(&mut self, at: Pos) {
        if let Some(room) = self.stops.and_then(|stops| stops.room_at(at)) {
            room.fill(&mut self.standing);
            room.fill(&mut self.entered);
            self.waiting.extend(&room.rim);
            return;
        }
        if self.stops.is_some_and(|stops| stops.doors.get(at)) {
            self.record(Change::LeftOpen(at));
        }
        if self.lock(at).is_some() {
            self.record(Change::Unlocked(at));
        }
        self.entered.set(at, true);
        let is_there = !self.held.get(at);
        if !(is_there && self.ground.ways_out.get(at)) && self.standing.insert(at) {
            self.waiting.push(at);
        }
        if is_there && let Some(found) = self.ground.explosives_at.get(&at) {
            self.explosives += found;
        }
        if is_there && self.ground.keys_at.contains_key(&at) {
            self.record(Change::Took(at));
        }
        if self.ground.triggers_at.contains_key(&at) {
            self.signal(Cue::Entered, at, 0);
            self.answer_signals();
        }
    }

    /// Shoots the machines that do not explode, and kills the creatures that set off triggers.
    fn attack_from_afar(&mut self) {
        let ground = self.ground;
        for (index, machine) in ground.machines.iter().enumerate() {
            if machine.blast.is_none() && self.can_destroy(index) {
                self.destroy(index);
            }
        }
        let mut hunting_ground = None;
        for quarry in &ground.quarry {
            if self.can_kill(quarry, &mut hunting_ground) {
                self.slay(quarry);
            }
        }
    }

    pub(super) fn slay(&mut self, quarry: &Quarry) {
        self.record(Change::Slain(quarry.home));
        self.signal(Cue::Destroyed, quarry.home, 0);
        self.answer_signals();
    }

    /// `hunting_ground` is where hostiles can come at the party from, once that has been needed.
    pub(super) fn can_kill(&self, quarry: &Quarry, hunting_ground: &mut Option<BitGrid>) -> bool {
        if self.held.get(quarry.home) || self.changes.contains(&Change::Slain(quarry.home)) {
            return false;
        }
        if self.can_shoot(quarry.home) {
            return true;
        }
        if !quarry.is_hostile {
            return false;
        }
        if self.is_within_arms_reach(quarry.home) {
            return true;
        }
        let comes_out = quarry.roams || self.is_roused(quarry.home);
        let find = || Areas::of(&self.hostile_floor()).holding(self.standing.iter());
        comes_out
            && self.ground.abilities.can_strike
            && hunting_ground.get_or_insert_with(find).get(quarry.home)
    }

    /// Whether a trigger has sent the creature of a cell after the party.
    fn is_roused(&self, home: Pos) -> bool {
        let range = self.ground.abilities.alert_range;
        let triggers = self.ground.level.triggers.iter().enumerate();
        triggers
            .filter(|&(index, _)| self.changes.contains(&Change::Fired(index)))
            .any(|(_, trigger)| match trigger.effect {
                Response::Wake => trigger.targets.contains(&home),
                Response::Alert => trigger
                    .targets
                    .first()
                    .is_some_and(|at| at.range(home) <= range),
                Response::Open | Response::Spawn | Response::Toggle => false,
            })
    }

    fn signal(&mut self, cue: Cue, at: Pos, chain: i32) {
        self.signals.push_back(Signal { cue, at, chain });
    }

    pub(super) fn answer_signals(&mut self) {
        let ground = self.ground;
        while let Some(Signal { cue, at, chain }) = self.signals.pop_front() {
            if chain >= ground.abilities.trigger_chain {
                continue;
            }
            for index in ground.triggers_on(cue, at) {
                let trigger = &ground.level.triggers[index];
                if self.is_exact && (cue, trigger.effect) == (Cue::Entered, Response::Toggle) {
                    for &target in trigger.targets.iter().filter(|&&target| target != at) {
                        self.toggle(target);
                    }
                } else if self.record(Change::Fired(index)) && trigger.effect == Response::Open {
                    for &target in &trigger.targets {
                        self.raze(target, chain + 1);
                    }
                }
            }
        }
    }

    pub(super) fn can_raze(&self, pos: Pos) -> bool {
        let is_in_the_way = !self.tile(pos).is_open_ground() || self.barrier(pos).is_some();
        self.ground.razable.get(pos) && is_in_the_way
    }

    pub(super) fn raze(&mut self, pos: Pos, chain: i32) {
        if self.can_raze(pos) {
            self.record(Change::Razed(pos));
            self.signal(Cue::Destroyed, pos, chain);
        }
    }

    /// Removes a machine, but does not set off its blast.
    pub(super) fn wreck(&mut self, index: usize) {
        let ground = self.ground;
        let machine = &ground.machines[index];
        self.record(Change::Wrecked(index));
        for &cell in machine.cells {
            self.signal(Cue::Destroyed, cell, 0);
        }
    }

    /// Brings down the phase walls if a generator has just been wrecked.
    pub(super) fn lose_power(&mut self, wrecked: usize) {
        let ground = self.ground;
        if ground.machines[wrecked].is_generator && ground.abilities.generators_hold_phase_walls {
            for wall in ground
                .level
                .where_tile(|tile| tile.opening == Opening::Phase)
                .iter()
            {
                self.raze(wall, 1);
            }
        }
    }

    /// Notes a change, without what it sets off, and says whether it is new.
    fn record(&mut self, change: Change) -> bool {
        if !self.changes.insert(change) {
            return false;
        }
        let ground = self.ground;
        match change {
            Change::Razed(pos) => {
                self.razed.set(pos, true);
                self.review(pos);
            }
            Change::Wrecked(index) => {
                for &cell in ground.machines[index].cells {
                    self.review(cell);
                }
            }
            Change::Fired(index) => self.note_firing(&ground.level.triggers[index]),
            Change::Took(at) => self.take_key(at),
            Change::Unlocked(at) => self.unlock(at),
            Change::Slain(_) => {}
            Change::LeftOpen(_) => {}
        }
        true
    }

    fn note_firing(&mut self, trigger: &PlacedTrigger) {
        for &target in &trigger.targets {
            match trigger.effect {
                Response::Spawn => self.spawn(target),
                Response::Toggle
                    if self.gate(target) == Some(Gate::Shut) && trigger.on == Cue::Entered =>
                {
                    self.toggle(target)
                }
                _ => {}
            }
        }
        // It no longer matters whether the party steps on the trigger's other cells.
        for &cell in &trigger.cells {
            self.try_again_around(cell);
        }
    }

    fn spawn(&mut self, at: Pos) {
        if self.held.get(at) && self.entered.get(at) && !self.is_exact {
            self.explosives += self.ground.explosives_at.get(&at).unwrap_or(&0);
            if self.ground.keys_at.contains_key(&at) {
                self.record(Change::Took(at));
            }
        }
        self.held.set(at, false);
    }

    /// Opens or shuts a cell by what bars it now, and tries again from the cells around it.
    pub(super) fn review(&mut self, pos: Pos) {
        let is_open =
            self.tile(pos).walkable && self.machine_on(pos).is_none() && self.is_unbarred(pos);
        self.floor.set(pos, is_open);
        self.try_again_around(pos);
    }

    pub(super) fn try_again_around(&mut self, pos: Pos) {
        let around = pos.around().into_iter();
        self.waiting
            .extend(around.filter(|&near| self.standing.get(near)));
    }
}
