//! How locks, one-way doors and gates bear on where the party can step.

use super::Reach;
use super::walk::Change;
use crate::content::{DoorLock, Heading};
use crate::grid::{Pos, can_step};
use crate::level::{Barrier, Gate};

impl<'a> Reach<'a> {
    /// The barrier that a cell began with, unless the cell has turned to floor.
    #[inline]
    pub(super) fn barrier(&self, pos: Pos) -> Option<&'a Barrier> {
        let is_there = self.ground.barrier_cells.get(pos) && !self.razed.get(pos);
        is_there.then(|| &self.ground.barriers[&pos])
    }

    /// The lock on a cell, until it is opened.
    pub fn lock(&self, pos: Pos) -> Option<&'a DoorLock> {
        let lock = self.barrier(pos)?.lock.as_ref()?;
        (!self.changes.contains(&Change::Unlocked(pos))).then_some(lock)
    }

    pub(super) fn one_way(&self, pos: Pos) -> Option<Heading> {
        self.barrier(pos)?.one_way
    }

    pub(super) fn gate(&self, pos: Pos) -> Option<Gate> {
        let gate = self.barrier(pos)?.gate?;
        Some(if self.flipped.contains(&pos) {
            gate.toggled()
        } else {
            gate
        })
    }

    /// Whether anyone may come and go on a cell, as far as barriers go.
    pub(super) fn is_unbarred(&self, pos: Pos) -> bool {
        self.lock(pos).is_none()
            && self.one_way(pos).is_none()
            && self.gate(pos) != Some(Gate::Shut)
    }

    pub fn keys_held(&self, name: &str) -> usize {
        self.hand.get(name).copied().unwrap_or(0)
    }

    /// Whether the party can be on a cell, if it comes the right way.
    pub(super) fn can_stand(&self, pos: Pos) -> bool {
        self.floor.get(pos)
            || (self.barrier(pos).is_some()
                && self.tile(pos).walkable
                && self.machine_on(pos).is_none()
                && self.gate(pos) != Some(Gate::Shut)
                && self
                    .lock(pos)
                    .is_none_or(|lock| self.keys_held(&lock.key) > 0))
    }

    #[inline]
    pub(super) fn can_move(&self, from: Pos, to: Pos) -> bool {
        let allows = |pos| {
            self.barrier(pos)
                .is_none_or(|barrier| barrier.allows(from, to))
        };
        self.can_stand(to)
            && allows(from)
            && allows(to)
            && can_step(from, to, |pos| pos == to || self.floor.get(pos))
    }

    pub(super) fn take_key(&mut self, at: Pos) {
        let ground = self.ground;
        let Some(&name) = ground.keys_at.get(&at) else {
            return;
        };
        let held = self.hand.entry(name).or_default();
        *held += 1;
        if *held > 1 {
            return;
        }
        // Its locks can be opened now, and its like may no longer be worth stopping for.
        let locks = ground
            .barriers
            .iter()
            .filter(|(_, barrier)| barrier.lock.as_ref().is_some_and(|lock| lock.key == name));
        let keys = ground.keys_at.iter().filter(|&(_, &other)| other == name);
        for &cell in locks.map(|(door, _)| door).chain(keys.map(|(key, _)| key)) {
            if !self.entered.get(cell) {
                self.try_again_around(cell);
            }
        }
    }

    pub(super) fn unlock(&mut self, at: Pos) {
        if self.is_exact
            && let Some(DoorLock { key, uses_up: true }) =
                self.barrier(at).and_then(|barrier| barrier.lock.as_ref())
            && let Some(held) = self.hand.get_mut(key.as_str())
        {
            *held -= 1;
        }
        self.review(at);
    }

    pub(super) fn toggle(&mut self, at: Pos) {
        if self.gate(at).is_some() && self.ground.razable.get(at) {
            if !self.flipped.remove(&at) {
                self.flipped.insert(at);
            }
            self.review(at);
        }
    }
}
