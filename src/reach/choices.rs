//! Playing a map one decision at a time. Between decisions, the party walks wherever it can come back from.

use super::stops::Stops;
use super::walk::{Change, Changes};
use super::{Ground, Reach};
use crate::content::Cue;
use crate::grid::{BitGrid, Pos};

/// Something that the party may do, or leave undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Choice {
    /// On to a key, a lock, a door, a lever or a one-way door, or off one of the last two.
    Step(Pos),
    /// By its index among the machines.
    Destroy(usize),
    /// By its index among the quarry.
    Slay(usize),
}

impl Reach<'_> {
    /// Whether stepping on a cell, or destroying the machine there, would change anything.
    pub(super) fn is_a_choice(&self, pos: Pos, stops: &Stops) -> bool {
        // A second key of a kind that is never spent is of no use.
        let is_useful = |&name: &&str| {
            stops.spent_keys.contains(name)
                || (stops.needed_keys.contains(name) && self.keys_held(name) == 0)
        };
        let has_key = self.ground.keys_at.get(&pos).is_some_and(is_useful)
            && !self.held.get(pos)
            && !self.changes.contains(&Change::Took(pos));
        let mut triggers = self.ground.triggers_on(Cue::Entered, pos);
        // A lock whose key is never lost can be opened at any time, unless its moment is wanted.
        let is_lock_choice = self
            .lock(pos)
            .is_some_and(|lock| !self.is_exact || stops.spent_keys.contains(&lock.key));
        let is_door_choice =
            self.is_exact && stops.doors.get(pos) && !self.changes.contains(&Change::LeftOpen(pos));
        has_key
            || is_lock_choice
            || is_door_choice
            || self.is_perch(pos, stops)
            || self.machine_on(pos).is_some()
            || triggers.any(|index| !self.changes.contains(&Change::Fired(index)))
    }

    /// Whether stepping on a cell takes the party off the map.
    pub(super) fn leads_out(&self, pos: Pos) -> bool {
        self.ground.ways_out.get(pos) && !self.held.get(pos)
    }

    /// Whether the party, once it has left a cell, cannot step back on it as if nothing had happened.
    fn is_perch(&self, pos: Pos, stops: &Stops) -> bool {
        self.one_way(pos).is_some() || (self.is_exact && stops.levers.get(pos))
    }
}

/// The party between two decisions.
#[derive(Clone)]
pub(super) struct Position<'a> {
    pub reach: Reach<'a>,
    pub stops: &'a Stops,
    /// The last cell that it chose to step on.
    pub at: Pos,
    /// That is a lever or a one-way door, so any step from it is a decision.
    pub is_perched: bool,
}

impl<'a> Position<'a> {
    pub fn new(ground: &'a Ground<'a>, stops: &'a Stops, start: Pos, is_exact: bool) -> Self {
        let mut reach = Reach::new(ground, &Changes::new());
        reach.stops = Some(stops);
        reach.is_exact = is_exact;
        let mut position = Self {
            is_perched: reach.is_perch(start, stops),
            reach,
            stops,
            at: start,
        };
        position.walk_afresh();
        position
    }

    pub fn can_step_on(&self, to: Pos) -> bool {
        let reach = &self.reach;
        let is_way_in = |from: Pos| reach.standing.get(from) && reach.can_move(from, to);
        !reach.entered.get(to)
            && !reach.ground.shunned.get(to)
            && to.around().into_iter().any(is_way_in)
    }

    pub fn choices(&self) -> Vec<Choice> {
        let reach = &self.reach;
        let ground = reach.ground;
        let (around, every_machine);
        let (cells, machines) = if self.is_perched {
            around = self.at.around();
            every_machine = Vec::from_iter(
                around
                    .iter()
                    .filter_map(|&near| reach.machine_on(near))
                    .chain(self.stops.machines.iter().copied()),
            );
            (&around[..], &every_machine)
        } else {
            (&self.stops.steps[..], &self.stops.machines)
        };

        let mut choices: Vec<Choice> = cells
            .iter()
            .copied()
            .filter(|&to| self.can_step_on(to))
            .map(Choice::Step)
            .collect();
        choices.extend(
            machines
                .iter()
                .copied()
                .filter(|&index| reach.can_destroy(index))
                .map(Choice::Destroy),
        );
        let mut hunting_ground = None;
        for (index, quarry) in ground.quarry.iter().enumerate() {
            if reach.can_kill(quarry, &mut hunting_ground) {
                choices.push(Choice::Slay(index));
            }
        }
        choices
    }

    /// Whether it comes to the same if a choice is made before or after others of its kind.
    pub fn commutes(&self, choice: Choice) -> bool {
        !self.is_perched
            && match choice {
                Choice::Step(to) => !self.reach.is_perch(to, self.stops),
                Choice::Destroy(index) => self.reach.ground.machines[index].blast.is_none(),
                Choice::Slay(_) => true,
            }
    }

    pub fn choose(&mut self, choice: Choice) {
        let held_before = self.reach.held.count();
        if let Choice::Step(to) = choice {
            if !self.commutes(choice) {
                self.forget_the_way_back();
            }
            self.at = to;
            self.is_perched = self.reach.is_perch(to, self.stops);
        }
        self.carry_out(choice);
        // What was spawned may lie on floor that the party has been crossing freely.
        let has_spawned = self.reach.held.count() != held_before;
        let has_lost_its_perch = self.is_perched && !self.reach.is_perch(self.at, self.stops);
        self.is_perched &= !has_lost_its_perch;
        if has_spawned || has_lost_its_perch {
            self.walk_afresh();
        } else {
            self.walk_on();
        }
    }

    /// Does what was chosen and no more, so the party keeps all the floor that it had.
    pub fn carry_out(&mut self, choice: Choice) {
        let ground = self.reach.ground;
        match choice {
            Choice::Step(to) => self.reach.enter(to),
            Choice::Destroy(index) => self.reach.destroy(index),
            Choice::Slay(index) => self.reach.slay(&ground.quarry[index]),
        }
    }

    fn forget_the_way_back(&mut self) {
        self.reach.standing = BitGrid::new(self.reach.standing.size());
        self.reach.entered = self.reach.standing.clone();
        self.reach.waiting.clear();
    }

    fn walk_afresh(&mut self) {
        self.forget_the_way_back();
        self.reach.standing.set(self.at, true);
        self.reach.waiting.push(self.at);
        self.walk_on();
    }

    fn walk_on(&mut self) {
        if self.is_perched {
            self.reach.waiting.clear();
        } else {
            self.reach.walk_on();
        }
    }
}

impl Ground<'_> {
    /// The cells that a party gets to before it has opened anything, then those that open next, and so on.
    #[cfg(feature = "authoring")]
    pub fn stages(&self, start: Pos, entrances: &[Pos]) -> Vec<BitGrid> {
        let stops = Stops::of(self);
        let mut position = Position::new(self, &stops, start, false);
        position.is_perched = false;
        for &entrance in entrances
            .iter()
            .filter(|&&entrance| self.floor.get(entrance))
        {
            position.reach.enter(entrance);
        }
        position.reach.waiting.push(start);
        position.walk_on();

        let mut stages = Vec::new();
        let mut seen = BitGrid::new(self.level.size());
        loop {
            // Picking up a key opens nothing yet.
            let is_key = |choice: &Choice| matches!(choice, Choice::Step(at) if self.keys_at.contains_key(at) && self.floor.get(*at));
            while let Some(key) = position.choices().into_iter().find(is_key) {
                position.carry_out(key);
                position.walk_on();
            }
            // A lever belongs with the floor that it lies on, and a door with what is behind it.
            let choices = position.choices();
            let mut cells = position.reach.cells();
            for &choice in &choices {
                if let Choice::Step(at) = choice
                    && position.reach.floor.get(at)
                {
                    cells.set(at, true);
                }
            }
            let opened = &cells - &seen;
            if !opened.is_empty() {
                seen |= &opened;
                stages.push(opened);
            }
            if choices.is_empty() {
                return stages;
            }
            for choice in choices {
                position.carry_out(choice);
            }
            position.walk_on();
        }
    }
}
