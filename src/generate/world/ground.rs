//! Finds room on a finished map for landmarks, without letting one bar the way to another.

use crate::error::{Result, fail};
use crate::grid::shapes::can_be_walked_round;
use crate::grid::{Areas, BitGrid, Distances, Moves, Pos};
use crate::level::Level;
use crate::random::Rng;

/// How many cells compete for each landmark that is to stand apart.
const OFFERS: usize = 24;

pub(super) struct Ground {
    /// Where the party walks without stepping on a way out.
    passable: BitGrid,
    /// Where something may still be set down.
    free: BitGrid,
    /// The cells of `free`, nearest to the start first.
    outwards: Vec<Pos>,
    taken: Vec<Pos>,
}

impl Ground {
    pub fn new(level: &Level) -> Self {
        let floor = &level.party_floor() - &BitGrid::of(level.size(), level.exits.iter().copied());
        let passable = Areas::of(&floor).holding([level.start]);
        let mut free =
            &passable - &level.where_tile(|tile| tile.opening != crate::content::Opening::Never);
        let in_use = level
            .objects
            .iter()
            .map(|object| object.at())
            .chain(level.exits.iter().flat_map(|exit| exit.around()));
        in_use
            .chain(level.spawn_queue.iter().copied())
            .chain([level.start])
            .for_each(|pos| free.set(pos, false));
        let steps = Distances::new(&passable, [level.start], Moves::Eight);
        let mut outwards: Vec<Pos> = free.iter().collect();
        outwards.sort_by_key(|&pos| steps.get(pos));
        Self {
            passable,
            free,
            outwards,
            taken: level.exits.iter().copied().chain([level.start]).collect(),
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
        pos.within(1).for_each(|near| self.free.set(near, false));
        self.taken.push(pos);
        Ok(pos)
    }

    /// A cell close to the start, but not beside it.
    pub fn near(&mut self, start: Pos) -> Result<Pos> {
        let suitable = || self.outwards.iter().copied().filter(|&pos| self.suits(pos));
        self.take(
            suitable()
                .find(|pos| pos.range(start) > 1)
                .or_else(|| suitable().next()),
        )
    }

    /// A cell apart from all that is taken, outside the nearest `share` of the map.
    pub fn apart(&mut self, share: f64, rng: &mut Rng) -> Result<Pos> {
        let far = &self.outwards[(self.outwards.len() as f64 * share) as usize..];
        let offers = (0..OFFERS)
            .filter_map(|_| rng.pick(far).copied())
            .filter(|&pos| self.suits(pos));
        let loneliest = offers.max_by_key(|pos| {
            self.taken
                .iter()
                .map(|other| other.distance_squared(*pos))
                .min()
        });
        self.take(loneliest.or_else(|| {
            self.outwards
                .iter()
                .rev()
                .copied()
                .find(|&pos| self.suits(pos))
        }))
    }

    /// The cells where the creatures of an encounter at a cell stand: around it, or failing that on it.
    pub fn posts(&self, at: Pos, rng: &mut Rng) -> impl Iterator<Item = Pos> + use<> {
        let mut posts: Vec<Pos> = at
            .around()
            .into_iter()
            .filter(|&pos| self.passable.get(pos))
            .collect();
        rng.shuffle(&mut posts);
        posts.into_iter().chain(std::iter::repeat(at))
    }
}
