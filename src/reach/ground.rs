//! A map as reach reads it: the parts that never change, indexed by cell.

use std::collections::BTreeMap;

use super::Abilities;
use crate::content::{
    Behaviour, Cue, Effect, Feature, Function, Library, Machine, Species, Stance,
};
use crate::grid::{BitGrid, Pos, Rect};
use crate::level::{Barriers, Level, Object, ObjectKind};

/// A map, and the party that is on it.
#[derive(Clone)]
pub struct Ground<'a> {
    pub level: &'a Level,
    pub abilities: Abilities,
    /// The cells that take the party off the map, once they are there. At first these are the
    /// exits and the portals.
    pub ways_out: BitGrid,
    /// The cells that the party will not step on. At first there are none.
    pub shunned: BitGrid,
    /// The cells that can turn to floor. At first these are all but the border.
    pub razable: BitGrid,
    /// Where the party can come and go before it has opened anything.
    pub floor: BitGrid,
    pub(super) barriers: Barriers,
    pub(super) barrier_cells: BitGrid,
    /// The name of the key on each cell that has one.
    pub(super) keys_at: BTreeMap<Pos, &'a str>,
    /// The cells whose contents wait for a trigger.
    pub(super) held: BitGrid,
    pub(super) machines: Vec<Obstacle<'a>>,
    pub(super) machine_cells: BitGrid,
    pub(super) machine_at: BTreeMap<Pos, usize>,
    /// The indices of the triggers that lie on each cell.
    pub(super) triggers_at: BTreeMap<Pos, Vec<usize>>,
    /// The creatures whose deaths set off triggers.
    pub(super) quarry: Vec<Quarry>,
    pub(super) explosives_at: BTreeMap<Pos, i32>,
}

/// A machine.
#[derive(Clone)]
pub(super) struct Obstacle<'a> {
    pub cells: &'a [Pos],
    pub hp: i32,
    pub blast: Option<Blast>,
    pub is_generator: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Blast {
    pub at: Pos,
    pub radius: i32,
    pub attack: i32,
}

/// A creature that the party can attack.
#[derive(Clone, Copy)]
pub(super) struct Quarry {
    pub home: Pos,
    /// Only a hostile can be struck, or comes for the party. The others have to be shot.
    pub is_hostile: bool,
    /// It leaves its post by itself, through phase walls too.
    pub roams: bool,
}

impl<'a> Ground<'a> {
    pub fn new(level: &'a Level, library: &Library, abilities: Abilities) -> Self {
        let size = level.size();
        let barriers = level.barriers();
        let mut floor = level.party_floor();
        for (&at, barrier) in &barriers {
            floor.set(at, floor.get(at) && barrier.is_clear());
        }
        let mut ground = Self {
            level,
            abilities,
            ways_out: BitGrid::of(size, level.ways_out()),
            shunned: BitGrid::new(size),
            razable: BitGrid::inner(size),
            floor,
            barrier_cells: BitGrid::of(size, barriers.keys().copied()),
            barriers,
            keys_at: BTreeMap::new(),
            held: BitGrid::of(size, level.held_exits.iter().copied()),
            machines: Vec::new(),
            machine_cells: level.blocked(),
            machine_at: BTreeMap::new(),
            triggers_at: BTreeMap::new(),
            quarry: Vec::new(),
            explosives_at: BTreeMap::new(),
        };
        for (index, trigger) in level.triggers.iter().enumerate() {
            for &cell in &trigger.cells {
                ground.triggers_at.entry(cell).or_default().push(index);
            }
        }
        for object in &level.objects {
            if object.held {
                ground.held.set(object.at(), true);
            }
            match object.kind {
                ObjectKind::Machine => ground.add_machine(object, library),
                ObjectKind::Creature => ground.add_creature(object, library),
                ObjectKind::Key => _ = ground.keys_at.insert(object.at(), &object.name),
                kind if kind.is_feature() => ground.add_feature(object, library),
                _ => {}
            }
        }
        ground
    }

    fn add_machine(&mut self, object: &'a Object, library: &Library) {
        let machine = library.find::<Machine>(&object.name);
        let blast = machine
            .filter(|machine| machine.blast_radius > 0)
            .zip(Rect::bounding(object.cells.iter().copied()))
            .map(|(machine, bounds)| Blast {
                at: bounds.centre(),
                radius: machine.blast_radius,
                attack: machine.blast,
            });
        for &cell in &object.cells {
            self.machine_at.insert(cell, self.machines.len());
        }
        self.machines.push(Obstacle {
            cells: &object.cells,
            hp: machine.map_or(1, |machine| machine.hp),
            blast,
            is_generator: machine.is_some_and(|machine| machine.function == Function::Generator),
        });
    }

    fn add_creature(&mut self, object: &Object, library: &Library) {
        let home = object.at();
        if self.triggers_on(Cue::Destroyed, home).next().is_some()
            && let Some(squad) = &object.squad
            && let Some(species) = library.find::<Species>(&object.name)
            && squad.stance != Stance::Allied
            && species.behaviour != Behaviour::Vendor
        {
            self.quarry.push(Quarry {
                home,
                is_hostile: species.threatens(squad.stance),
                roams: matches!(squad.stance, Stance::Patrolling | Stance::Hunting),
            });
        }
    }

    fn add_feature(&mut self, object: &Object, library: &Library) {
        let Some(feature) = library.find::<Feature>(&object.name) else {
            return;
        };
        for effect in &feature.effects {
            if let Effect::Explosives(found) = effect {
                *self.explosives_at.entry(object.at()).or_default() += found.amount;
            }
        }
    }

    /// The indices of the triggers that something happening on a cell sets off.
    pub(super) fn triggers_on(&self, cue: Cue, at: Pos) -> impl Iterator<Item = usize> {
        let here = self.triggers_at.get(&at).into_iter().flatten();
        here.copied()
            .filter(move |&index| self.level.triggers[index].on == cue)
    }
}
