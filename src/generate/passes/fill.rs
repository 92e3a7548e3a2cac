//! Passes that place things on finished terrain.

use super::landscape::lowlands;
use super::per_thousand;
use crate::content::field::Choice;
use crate::content::passes::{Ends, Pass, Scatter, Squads};
use crate::content::{Ref, Reference, Stance};
use crate::error::{Result, fail};
use crate::generate::Job;
use crate::generate::draft::Draft;
use crate::grid::{BitGrid, Distances, Moves, Pos};
use crate::level::{Level, ObjectKind, measure};
use crate::random::Rng;

/// How many spots treasure chooses among, unless its pass says otherwise.
const TREASURE_SECLUSION: i32 = 6;

/// A level that is being filled.
pub struct Filler<'a> {
    job: &'a Job<'a>,
    level: Level,
    floor: BitGrid,
    /// Floor that holds nothing yet, and is no door.
    free: BitGrid,
    /// Floor too near the start for anything that harms.
    safe: BitGrid,
    seclusion: Option<Distances>,
    /// The start that a stamped room places, if any does.
    marked_start: Option<Pos>,
}

impl<'a> Filler<'a> {
    /// Starts from the draft's terrain and what its stamped rooms place.
    pub(in crate::generate) fn new(job: &'a Job<'a>, draft: &Draft, attempt: i32) -> Result<Self> {
        let mut level = job.level(draft.terrain());
        let mut start = None;
        for (index, room) in draft.stamped.iter().enumerate() {
            start = start.or(job
                .furnish(
                    &mut level,
                    &room.prefab,
                    room.origin,
                    &format!("{attempt}/room/{index}"),
                )?
                .start);
        }
        // What a stamped room holds is its designer's to say, unless there is no other floor.
        let outside_rooms = &draft.open & &draft.loose;
        let mut free = if outside_rooms.count() * 4 > draft.open.count() {
            &outside_rooms
        } else {
            &draft.open
        } - &level.doors();
        level
            .objects
            .iter()
            .map(|object| object.at())
            .chain(level.exits.clone())
            .for_each(|pos| free.set(pos, false));
        let Some(first) = free.iter().next() else {
            fail!("the passes leave no floor: add one that shapes the map, or ask for less wall");
        };
        level.start = start.unwrap_or(first);
        Ok(Self {
            job,
            level,
            floor: draft.open.clone(),
            free,
            safe: BitGrid::new(draft.size()),
            seclusion: None,
            marked_start: start,
        })
    }

    pub fn apply(&mut self, pass: &Pass, rng: &mut Rng) -> Result<()> {
        match pass {
            Pass::Ends(ends) => self.place_ends(ends, rng),
            Pass::Squads(squads) => self.place_squads(squads, rng),
            Pass::Traps(scatter)
            | Pass::Events(scatter)
            | Pass::Treasure(scatter)
            | Pass::Rests(scatter) => self.scatter(pass, scatter, rng),
            Pass::Mist(mist) => {
                self.level.mist =
                    &self.level.mist | &lowlands(self.level.size(), mist.cover, mist.scale, 2, rng);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    pub fn finish(self) -> Level {
        self.level
    }

    /// A free cell among the farthest tenth from some sources.
    fn far_from(&self, sources: impl IntoIterator<Item = Pos>, rng: &mut Rng) -> Option<Pos> {
        let distances = Distances::new(&self.floor, sources, Moves::Four);
        let reached = || {
            self.free
                .iter()
                .filter_map(|pos| Some((pos, distances.get(pos)?)))
        };
        let most = reached().map(|(_, steps)| steps).max()?;
        let far: Vec<Pos> = reached()
            .filter(|&(_, steps)| steps >= most - most / 10)
            .map(|(pos, _)| pos)
            .collect();
        rng.pick(&far).copied()
    }

    fn place_ends(&mut self, ends: &Ends, rng: &mut Rng) -> Result<()> {
        let anywhere = self.free.iter().nth(rng.below(self.free.count()));
        let start = self
            .marked_start
            .or(self.far_from(anywhere, rng))
            .unwrap_or(self.level.start);
        self.level.start = start;
        self.free.set(start, false);
        for _ in 0..ends.exits {
            let Some(exit) = self.far_from(self.level.exits.iter().copied().chain([start]), rng)
            else {
                fail!(
                    "{} cells of floor leave no room for a start and {} exits",
                    self.floor.count(),
                    ends.exits
                );
            };
            self.level.exits.push(exit);
            self.free.set(exit, false);
        }
        self.safe = (1..ends.safe).fold(BitGrid::of(self.floor.size(), [start]), |near, _| {
            &near.grown_around() & &self.floor
        });
        self.level.objects.retain(|object| {
            !(matches!(object.kind, ObjectKind::Creature | ObjectKind::Trap)
                && self.safe.get(object.at()))
        });
        Ok(())
    }

    /// Takes free cells, each the most secluded (or, below zero, the least) of a few drawn at random.
    fn take_spots(
        &mut self,
        density: f64,
        harmful: bool,
        seclusion: i32,
        rng: &mut Rng,
    ) -> Vec<Pos> {
        self.free.set(self.level.start, false);
        if seclusion != 0 && self.seclusion.is_none() {
            self.seclusion = Some(measure::seclusion(
                &self.level,
                &measure::main_path(&self.level),
            ));
        }
        let mut spots: Vec<Pos> = if harmful {
            (&self.free - &self.safe).iter().collect()
        } else {
            self.free.iter().collect()
        };
        let count = per_thousand(density, self.floor.count(), rng).min(spots.len());
        let take = |_| {
            let merit = |&index: &usize| {
                self.seclusion
                    .as_ref()
                    .and_then(|map| map.get(spots[index]))
                    .unwrap_or(0) as i32
                    * seclusion.signum()
            };
            let index = (0..seclusion.abs().max(1))
                .map(|_| rng.below(spots.len()))
                .max_by_key(merit)
                .unwrap_or(0);
            self.free.set(spots[index], false);
            spots.swap_remove(index)
        };
        (0..count).map(take).collect()
    }

    fn place_squads(&mut self, squads: &Squads, rng: &mut Rng) -> Result<()> {
        for at in self.take_spots(squads.density, true, 0, rng) {
            let state = if rng.chance(squads.asleep) {
                Stance::Asleep
            } else {
                Stance::Wandering
            };
            if let Some(entry) = self.job.roll_table(&squads.table, rng)? {
                self.job.place(
                    &mut self.level,
                    &entry,
                    at,
                    &Reference {
                        state,
                        ..Reference::default()
                    },
                    rng,
                )?;
            }
        }
        Ok(())
    }

    fn scatter(&mut self, pass: &Pass, scatter: &Scatter, rng: &mut Rng) -> Result<()> {
        let table = scatter
            .table
            .clone()
            .unwrap_or_else(|| Ref::to(pass.variant().key()));
        let seclusion = scatter
            .seclusion
            .unwrap_or(if matches!(pass, Pass::Treasure(_)) {
                TREASURE_SECLUSION
            } else {
                0
            });
        let harmful = matches!(pass, Pass::Traps(_) | Pass::Events(_));
        for at in self.take_spots(scatter.density, harmful, seclusion, rng) {
            if let Some(entry) = self.job.roll_table(&table, rng)? {
                self.job
                    .place(&mut self.level, &entry, at, &Reference::default(), rng)?;
            }
        }
        Ok(())
    }
}
