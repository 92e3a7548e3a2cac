//! Finds room on a finished map for landmarks, without letting one bar the way to another.

use std::iter;

use crate::content::Opening;
use crate::error::{Result, fail};
use crate::grid::shapes::can_be_walked_round;
use crate::grid::{Areas, BitGrid, Distances, Moves, Pos};
use crate::level::Level;
use crate::random::Rng;

/// How many cells compete for each landmark that is to stand apart.
const CANDIDATES: usize = 24;

/// The room that is left on a map.
pub(super) struct FreeSpace {
    /// Where the party walks without stepping on a way out.
    passable: BitGrid,
    /// Where something may still be set down.
    free: BitGrid,
    /// The cells of `free`, nearest to the start first.
    outwards: Vec<Pos>,
    /// The start, the exits and the landmarks so far.
    taken: Vec<Pos>,
}

impl FreeSpace {
    pub fn new(level: &Level) -> Self {
        let floor = &level.party_floor() - &BitGrid::of(level.size(), level.exits.iter().copied());
        let passable = Areas::of(&floor).holding([level.start()]);
        let openings = level.where_tile(|tile| tile.opening != Opening::Never);
        let mut free = &passable - &openings;
        for object in &level.objects {
            free.set(object.at(), false);
        }
        for beside_exit in level.exits.iter().flat_map(|exit| exit.around()) {
            free.set(beside_exit, false);
        }
        for slot in level.spawn_queue() {
            free.set(slot.at, false);
        }
        free.set(level.start(), false);
        let steps = Distances::new(&passable, [level.start()], Moves::Eight);
        let mut outwards: Vec<Pos> = free.iter().collect();
        outwards.sort_by_key(|&pos| steps.get(pos));
        Self {
            passable,
            free,
            outwards,
            taken: level.exits.iter().copied().chain([level.start()]).collect(),
        }
    }

    fn suits(&self, pos: Pos) -> bool {
        self.free.get(pos) && can_be_walked_round(&self.passable, pos)
    }

    /// Keeps the cells around a landmark clear, so that it can always be walked up to.
    fn take(&mut self, found: Option<Pos>) -> Result<Pos> {
        let Some(pos) = found else {
            fail!("the map is too small for all that has to stand on it")
        };
        self.passable.set(pos, false);
        for near in pos.within(1) {
            self.free.set(near, false);
        }
        self.taken.push(pos);
        Ok(pos)
    }

    /// Takes a cell close to the start, but not beside it.
    pub fn take_near(&mut self, start: Pos) -> Result<Pos> {
        let suitable = || self.outwards.iter().copied().filter(|&pos| self.suits(pos));
        let found = suitable()
            .find(|pos| pos.range(start) > 1)
            .or_else(|| suitable().next());
        self.take(found)
    }

    /// Takes a cell apart from all that is taken, outside the nearest `share` of the map.
    pub fn take_remote(&mut self, share: f64, rng: &mut Rng) -> Result<Pos> {
        let far = &self.outwards[(self.outwards.len() as f64 * share) as usize..];
        let most_apart = (0..CANDIDATES)
            .filter_map(|_| rng.pick(far).copied())
            .filter(|&pos| self.suits(pos))
            .max_by_key(|&pos| self.squared_distance_to_taken(pos));
        let found = most_apart.or_else(|| self.farthest_suitable());
        self.take(found)
    }

    fn squared_distance_to_taken(&self, pos: Pos) -> Option<i32> {
        self.taken
            .iter()
            .map(|other| other.distance_squared(pos))
            .min()
    }

    fn farthest_suitable(&self) -> Option<Pos> {
        self.outwards.iter().copied().rfind(|&pos| self.suits(pos))
    }

    /// The cells where the creatures of an encounter at a cell stand: around it, or failing that on it.
    pub fn posts(&self, at: Pos, rng: &mut Rng) -> impl Iterator<Item = Pos> + use<> {
        let mut posts: Vec<Pos> = at
            .around()
            .into_iter()
            .filter(|&pos| self.passable.get(pos))
            .collect();
        rng.shuffle(&mut posts);
        posts.into_iter().chain(iter::repeat(at))
    }
}
