//! Machines that explode and explosives that are thrown, whose order matters.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::Reach;
use super::ground::Blast;
use crate::grid::{Pos, field_of_view};

/// The work that searches may do, in cells looked at.
const MOST_EFFORT: usize = 20_000_000;

/// Whether the party can get somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Yes,
    No,
    /// There were too many ways to spend its blasts to try them all.
    Unknown,
}

/// The work that is left to some searches, so that together they end soon.
pub struct Effort(usize);

impl Default for Effort {
    fn default() -> Self {
        Self(MOST_EFFORT)
    }
}

impl Effort {
    /// `None` once it has run out.
    pub(super) fn spend(&mut self, cells: usize) -> Option<()> {
        self.0 = self.0.saturating_sub(cells);
        (self.0 > 0).then_some(())
    }
}

/// What one blast hits.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Hits {
    walls: BTreeSet<Pos>,
    machines: BTreeSet<usize>,
}

/// The cells within a range of one.
fn square(range: i32) -> usize {
    (2 * range as usize + 1).pow(2)
}

impl Reach<'_> {
    /// Goes on to blow up each machine that explodes, one at a time and as late as may be.
    pub fn with_machines_blown(mut self) -> Self {
        loop {
            let machines = self.machines_to_blow();
            if machines.is_empty() {
                return self;
            }
            for machine in machines {
                if self.is_standing(machine) {
                    self.destroy(machine);
                    self.go_on();
                }
            }
        }
    }

    /// Whether some use of explosives and of exploding machines gets the party to one of some
    /// cells. It must not have set off any blast yet.
    pub fn can_get_to(&self, goals: &[Pos], effort: &mut Effort) -> Verdict {
        let is_there = |reach: &Self| goals.iter().any(|&goal| reach.gets_to(goal));
        if is_there(self) || is_there(&self.clone().with_machines_blown()) {
            return Verdict::Yes;
        }
        let is_found = match self.clone().at_best(effort) {
            Some(best) if is_there(&best) => self.search(goals, effort),
            Some(_) => Some(false),
            None => None,
        };
        match is_found {
            Some(true) => Verdict::Yes,
            Some(false) => Verdict::No,
            None => Verdict::Unknown,
        }
    }

    /// Tries every order of blasts, those that get nearest to a goal first.
    fn search(&self, goals: &[Pos], effort: &mut Effort) -> Option<bool> {
        let mut seen = BTreeSet::new();
        let mut waiting = BTreeMap::from([((0, 0), self.clone())]);
        while let Some((_, reach)) = waiting.pop_first() {
            for next in reach.after_each_blast(effort)? {
                if goals.iter().any(|&goal| next.gets_to(goal)) {
                    return Some(true);
                }
                let distance = next.distance_to(goals);
                if seen.insert((next.changes.clone(), next.damage.clone(), next.explosives)) {
                    waiting.insert((distance, seen.len()), next);
                }
            }
        }
        Some(false)
    }

    fn distance_to(&self, goals: &[Pos]) -> i32 {
        let distances = self
            .standing
            .iter()
            .filter_map(|pos| Some(pos.distance_squared(*goals.first()?)));
        distances.min().unwrap_or(0)
    }

    /// How far the party gets after each blast that it could set off now.
    fn after_each_blast(&self, effort: &mut Effort) -> Option<Vec<Self>> {
        let cost = 4 * self.standing.size().area() + 50 * self.changes.len();
        let mut outcomes = Vec::new();
        for machine in self.machines_to_blow() {
            effort.spend(cost)?;
            outcomes.push_mut(self.clone()).destroy(machine);
        }
        for hits in self.throws(effort)? {
            effort.spend(cost)?;
            let next = outcomes.push_mut(self.clone());
            next.explosives -= 1;
            next.suffer(&hits, self.ground.abilities.blast);
        }
        for next in &mut outcomes {
            next.go_on();
        }
        Some(outcomes)
    }

    /// More than any order of blasts can get to: machines explode again and again, and each
    /// explosive lands everywhere at once.
    fn at_best(mut self, effort: &mut Effort) -> Option<Self> {
        let ground = self.ground;
        loop {
            self = self.with_machines_blown();
            let before = self.changes.len();
            for (index, machine) in ground.machines.iter().enumerate() {
                if let Some(blast) = machine.blast
                    && !self.is_standing(index)
                {
                    effort.spend(square(blast.radius))?;
                    self.suffer(&self.hits(blast), i32::MAX);
                }
            }
            if self.changes.len() == before {
                for hits in self.throws(effort)? {
                    self.suffer(&hits, i32::MAX);
                }
                self.explosives -= 1;
            }
            if self.changes.len() == before {
                return Some(self);
            }
            self.go_on();
        }
    }

    fn machines_to_blow(&self) -> Vec<usize> {
        let machines = &self.ground.machines;
        (0..machines.len())
            .filter(|&index| machines[index].blast.is_some() && self.can_destroy(index))
            .collect()
    }

    /// What each throw that is worth making would hit.
    fn throws(&self, effort: &mut Effort) -> Option<BTreeSet<Hits>> {
        let abilities = self.ground.abilities;
        let mut throws = BTreeSet::new();
        if self.explosives <= 0 {
            return Some(throws);
        }
        effort.spend(self.standing.count() * square(abilities.throw_range))?;
        for at in self.throwing_targets().iter() {
            effort.spend(square(abilities.blast_radius))?;
            throws.insert(self.hits(Blast {
                at,
                radius: abilities.blast_radius,
                attack: abilities.blast,
            }));
        }
        throws.remove(&Hits::default());
        Some(throws)
    }

    fn hits(&self, blast: Blast) -> Hits {
        let mut hits = Hits::default();
        let shelters = |pos| self.blocks_sight(pos, None);
        field_of_view(blast.at, blast.radius, shelters, |pos| {
            if self.tile(pos).breakable && self.barrier(pos).is_none() && self.can_raze(pos) {
                hits.walls.insert(pos);
            }
            hits.machines.extend(self.machine_on(pos));
        });
        hits
    }

    /// The party destroys a machine, with all that follows.
    pub(super) fn destroy(&mut self, machine: usize) {
        let hits = Hits {
            walls: BTreeSet::new(),
            machines: BTreeSet::from([machine]),
        };
        self.suffer(&hits, i32::MAX);
    }

    /// Razes and damages what was hit, and runs the blasts and triggers that this sets off.
    fn suffer(&mut self, hits: &Hits, attack: i32) {
        let mut wrecked = self.take_hits(hits, attack);
        let mut exploding = VecDeque::from(wrecked.clone());
        while let Some(machine) = exploding.pop_front() {
            if let Some(blast) = self.ground.machines[machine].blast {
                let more = self.take_hits(&self.hits(blast), blast.attack);
                exploding.extend(&more);
                wrecked.extend(more);
            }
        }
        for machine in wrecked {
            self.lose_power(machine);
        }
        self.answer_signals();
    }

    /// Gives the machines that were wrecked.
    fn take_hits(&mut self, hits: &Hits, attack: i32) -> Vec<usize> {
        for &wall in &hits.walls {
            self.raze(wall, 0);
        }
        let mut wrecked = Vec::new();
        for &machine in &hits.machines {
            if !self.is_standing(machine) {
                continue;
            }
            let damage = self
                .damage
                .remove(&machine)
                .unwrap_or(0)
                .saturating_add(attack);
            if damage >= self.ground.machines[machine].hp {
                self.wreck(machine);
                wrecked.push(machine);
            } else {
                self.damage.insert(machine, damage);
            }
        }
        wrecked
    }
}
