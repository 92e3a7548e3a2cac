//! Finds room on a finished map for landmarks, without letting one bar the way to another.

use crate::content::{Cue, Opening};
use crate::error::{Result, fail};
use crate::grid::shapes::can_be_walked_round;
use crate::grid::{Areas, BitGrid, Distances, Moves, Pos};
use crate::level::ObjectKind;
use crate::random::Rng;
use crate::reach::Ground;

/// How many cells compete for each landmark that is to stand apart.
const CANDIDATES: usize = 24;

/// Whether the party can walk over a landmark and stay on the map.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Landmark {
    Way,
    Passable,
}

/// The room that is left on a map.
pub(super) struct FreeSpace<'a> {
    /// The map before any landmark, with the ways that have been set down among its ways out.
    ground: Ground<'a>,
    /// Where the party can get to, levers and all, without stepping on a way out.
    reached: BitGrid,
    /// The exits, portals, triggers, features and landmarks that it can get to, and must go on being able to.
    wanted: Vec<Pos>,
    /// The floor that landmarks are spread over, less those so far. It is what can be walked to
    /// with nothing opened, until that is full.
    passable: BitGrid,
    /// The cells that hold something, or have to stay clear.
    reserved: BitGrid,
    /// The cells that were free at first, nearest to the start first.
    outwards: Vec<Pos>,
    /// The start, the exits and the landmarks so far.
    taken: Vec<Pos>,
    creatures: BitGrid,
    /// The cells that are painted for sites, and have none yet.
    open_sites: Vec<Pos>,
}

impl<'a> FreeSpace<'a> {
    pub fn new(ground: Ground<'a>) -> Self {
        let level = ground.level;
        let cells = |cells: &[Pos]| BitGrid::of(level.size(), cells.iter().copied());
        let floor = &ground.floor - &cells(&level.exits);
        let passable = Areas::of(&floor).holding([level.start()]);

        let mut reserved =
            &level.where_tile(|tile| tile.opening != Opening::Never) | &level.blocked();
        reserved = &reserved | &cells(&level.exits).grown_around();
        reserved = &reserved | &cells(&level.sites).grown_around();
        let slots = level.spawn_queue().iter().map(|slot| slot.at);
        for pos in level
            .objects
            .iter()
            .map(|object| object.at())
            .chain(slots)
            .chain(level.start)
        {
            reserved.set(pos, true);
        }

        let mut wanted = [&level.exits[..], &level.sites].concat();
        let mut creatures = cells(&[]);
        for object in &level.objects {
            match object.kind {
                ObjectKind::Creature => creatures.set(object.at(), true),
                ObjectKind::Machine => {}
                _ => wanted.push(object.at()),
            }
        }
        for trigger in level
            .triggers
            .iter()
            .filter(|trigger| trigger.on == Cue::Entered)
        {
            wanted.extend(&trigger.cells);
        }
        let reach = ground.reach_from(level.start());
        wanted.retain(|&cell| reach.gets_to(cell));
        let reached = &reach.cells() - &ground.ways_out;

        let mut space = Self {
            ground,
            reached,
            wanted,
            passable,
            reserved,
            outwards: Vec::new(),
            taken: level.exits.iter().copied().chain([level.start()]).collect(),
            creatures,
            open_sites: level.sites.clone(),
        };
        space.list_outwards();
        space
    }

    fn list_outwards(&mut self) {
        let steps = Distances::new(&self.passable, [self.ground.level.start()], Moves::Eight);
        self.outwards = (&self.passable - &self.reserved).iter().collect();
        self.outwards.sort_by_key(|&pos| steps.get(pos));
    }

    fn suits(&self, pos: Pos, landmark: Landmark) -> bool {
        !self.reserved.get(pos)
            && self.reached.get(pos)
            && can_be_walked_round(&self.passable, pos)
            && (landmark == Landmark::Passable || !self.would_bar(pos))
    }

    /// Whether a way on a cell would keep the party from something that it can get to now.
    fn would_bar(&self, pos: Pos) -> bool {
        if self.wanted.contains(&pos) {
            return true;
        }
        let is_beside_way = pos
            .around()
            .into_iter()
            .any(|near| self.ground.ways_out.get(near));
        if !is_beside_way && can_be_walked_round(&self.reached, pos) {
            return false;
        }
        let mut ground = self.ground.clone();
        ground.ways_out.set(pos, true);
        !ground
            .cut_off(ground.level.start(), &self.wanted)
            .is_empty()
    }

    /// Takes the cell that `find` gives, and keeps those around it clear, so that it can always
    /// be walked up to.
    fn take(
        &mut self,
        landmark: Landmark,
        mut find: impl FnMut(&Self) -> Option<Pos>,
    ) -> Result<Pos> {
        let found = find(self).or_else(|| {
            self.spread_behind_barriers();
            find(self)
        });
        let Some(pos) = found else {
            fail!(
                "the part of the map that the party can get to is too small for all that has to stand on it"
            )
        };
        self.passable.set(pos, false);
        for near in pos.within(1) {
            self.reserved.set(near, true);
        }
        self.taken.push(pos);
        self.wanted.push(pos);
        if landmark == Landmark::Way {
            self.ground.ways_out.set(pos, true);
            let is_in_the_way = !can_be_walked_round(&self.reached, pos);
            self.reached.set(pos, false);
            if is_in_the_way {
                self.reached = &self.ground.reach_from(self.ground.level.start()).cells()
                    - &self.ground.ways_out;
            }
        }
        Ok(pos)
    }

    /// Takes in the floor that the party has to open a way to.
    fn spread_behind_barriers(&mut self) {
        let level = self.ground.level;
        self.passable = self.reached.clone();
        self.reserved = &self.reserved | &level.where_tile(|tile| !tile.walkable);
        self.list_outwards();
    }

    /// Takes a cell close to the start, but not beside it.
    pub fn take_near(&mut self, landmark: Landmark) -> Result<Pos> {
        let start = self.ground.level.start();
        self.take(landmark, |space| {
            let suitable = || {
                space
                    .outwards
                    .iter()
                    .copied()
                    .filter(|&pos| space.suits(pos, landmark))
            };
            suitable()
                .find(|pos| pos.range(start) > 1)
                .or_else(|| suitable().next())
        })
    }

    /// Takes a cell apart from all that is taken, outside the nearest `share` of the map.
    pub fn take_remote(&mut self, landmark: Landmark, share: f64, rng: &mut Rng) -> Result<Pos> {
        self.take(landmark, |space| {
            let suits = |&pos: &Pos| space.suits(pos, landmark);
            let far = &space.outwards[(space.outwards.len() as f64 * share) as usize..];
            let most_apart = (0..CANDIDATES)
                .filter_map(|_| rng.pick(far).copied())
                .filter(suits)
                .max_by_key(|&pos| space.squared_distance_to_taken(pos));
            most_apart.or_else(|| space.outwards.iter().copied().rfind(suits))
        })
    }

    /// Takes a cell that is painted for a site, outside the nearest `share` of the map, or else a remote one.
    pub fn take_site(&mut self, share: f64, rng: &mut Rng) -> Result<Pos> {
        if self.open_sites.is_empty() {
            return self.take_remote(Landmark::Passable, share, rng);
        }
        let near = self.outwards[..(self.outwards.len() as f64 * share) as usize].last();
        let steps = Distances::new(&self.reached, [self.ground.level.start()], Moves::Eight);
        let least = near.and_then(|&pos| steps.get(pos)).unwrap_or(0);
        let mut painted = self.open_sites.iter().copied();
        match painted.find(|&pos| steps.get(pos).is_some_and(|steps| steps > least)) {
            Some(pos) => {
                self.open_sites.retain(|&site| site.range(pos) > 1);
                self.take(Landmark::Passable, |_| Some(pos))
            }
            None => self.take_remote(Landmark::Passable, share, rng),
        }
    }

    fn squared_distance_to_taken(&self, pos: Pos) -> Option<i32> {
        self.taken
            .iter()
            .map(|other| other.distance_squared(pos))
            .min()
    }

    /// Takes a cell each for so many creatures of an encounter at a cell: around it, or failing
    /// that on it, or failing that as near as there is room.
    pub fn posts(&mut self, at: Pos, count: usize, rng: &mut Rng) -> Result<Vec<Pos>> {
        let mut posts: Vec<Pos> = at
            .around()
            .into_iter()
            .filter(|&pos| self.passable.get(pos))
            .collect();
        rng.shuffle(&mut posts);
        posts.push(at);
        posts.retain(|&pos| !self.creatures.get(pos));
        if posts.len() < count {
            let mut spare: Vec<Pos> = (&(&self.passable - &self.reserved) - &self.creatures)
                .iter()
                .collect();
            spare.sort_by_key(|pos| pos.distance_squared(at));
            posts.extend(spare);
        }
        if posts.len() < count {
            fail!("the map is too small for all the creatures that have to stand on it");
        }
        posts.truncate(count);
        for &post in &posts {
            self.creatures.set(post, true);
        }
        Ok(posts)
    }
}
