//! Places rooms one at a time. A room that finds no free place takes the one where it displaces least, and
//! whatever it displaces is placed again. A room that is often displaced grows dear, so the trouble moves on
//! until it finds slack.

mod candidates;
mod guide;

use self::candidates::Candidate;
use self::guide::Guide;
use super::board::{Board, Owner, Passage};
use super::outline::Pose;
use super::plan::Plan;
use super::{Brief, FloorPlan, PlacedOutline};
use crate::random::Rng;

/// It gives up after so many steps with no more rooms in place than before.
const PATIENCE: usize = 300;
/// Costs are counted in cells of distance. This is that of displacing a dead end for the first time.
const DISPLACEMENT: f64 = 20.0;
/// The chance that a dead end which had to displace something has its parent find another place.
const BLAME: f64 = 0.15;

pub struct Search<'a> {
    brief: &'a Brief<'a>,
    plan: &'a Plan<'a>,
    rng: &'a mut Rng,
    guide: Guide,
    board: Board,
    /// For each room, its links and the room at the other end of each.
    links_of: Vec<Vec<(usize, usize)>>,
    prefabs: Vec<usize>,
    poses: Vec<Option<Pose<'a>>>,
    passages: Vec<Option<Passage>>,
    /// How many cells longer than usual corridors may be drawn.
    slack: i32,
    /// The cells of an average room.
    room_area: usize,
    /// How often each room has been displaced, or has displaced another.
    pub trouble: Vec<u32>,
}

impl<'a> Search<'a> {
    pub fn new(brief: &'a Brief<'a>, plan: &'a Plan<'a>, slack: i32, rng: &'a mut Rng) -> Self {
        let rooms = brief.prefabs.len();
        let mut links_of = vec![Vec::new(); rooms];
        for (link, &(one, other)) in brief.links.iter().enumerate() {
            links_of[one].push((link, other));
            links_of[other].push((link, one));
        }
        let room_area = brief.area() / rooms;
        let across = (room_area as f64).sqrt();
        let spacing = if brief.has_corridors() {
            across + 2.0 + 0.7 * slack as f64
        } else {
            1.05 * across
        };
        let guide = Guide::new(plan, spacing, rng);
        let side = (3.0 * (rooms as f64).sqrt() * spacing).max(2.0 * guide.extent()) as i32;
        Self {
            brief,
            plan,
            rng,
            guide,
            board: Board::new(side + 4 * brief.longest_side()),
            links_of,
            prefabs: brief.prefabs.to_vec(),
            poses: vec![None; rooms],
            passages: vec![None; brief.links.len()],
            slack,
            room_area,
            trouble: vec![0; rooms],
        }
    }

    /// Goes on while it gains ground, and counts its steps. It gives a plan if every room has a place.
    pub fn run(&mut self, steps: &mut usize) -> Option<FloorPlan> {
        let (mut most, mut since) = (0, 0);
        // Rooms that meet door to door get their slack as time.
        let patience = PATIENCE
            + if self.brief.has_corridors() {
                0
            } else {
                100 * self.slack as usize
            };
        while since < patience {
            let placed = self.poses.iter().flatten().count();
            (most, since) = if placed > most {
                (placed, 0)
            } else {
                (most, since + 1)
            };
            *steps += 1;
            let is_next = |&&room: &&usize| {
                self.poses[room].is_none() && self.placed_neighbours(room).next().is_some()
            };
            match self.plan.order.iter().find(is_next) {
                Some(&room) => self.place(room),
                None if placed == 0 => self.place_first()?,
                None => return Some(self.floor_plan()),
            }
        }
        None
    }

    fn floor_plan(&self) -> FloorPlan {
        let rooms = self
            .poses
            .iter()
            .flatten()
            .zip(&self.prefabs)
            .map(|(pose, &prefab)| PlacedOutline {
                prefab,
                transform: pose.outline.transform,
                origin: pose.origin,
                bounds: pose.bounds(),
            });
        FloorPlan {
            rooms: rooms.collect(),
            passages: self.passages.iter().flatten().cloned().collect(),
        }
    }

    fn placed_neighbours(&self, room: usize) -> impl Iterator<Item = (usize, Pose<'a>)> {
        self.links_of[room]
            .iter()
            .filter_map(|&(_, other)| Some((other, self.poses[other]?)))
    }

    fn place_first(&mut self) -> Option<()> {
        let room = self.plan.order[0];
        let outline = self.rng.pick(&self.brief.outlines[self.prefabs[room]])?;
        let pose = Pose {
            outline,
            origin: self.board.middle() - outline.bounds.centre(),
        };
        self.board
            .holds(pose.bounds())
            .then(|| self.put(room, pose))
    }

    fn put(&mut self, room: usize, pose: Pose<'a>) {
        self.board.set_room(pose, Owner::Room(room as u16));
        self.poses[room] = Some(pose);
    }

    fn place(&mut self, room: usize) {
        let planned = &self.plan.rooms[room];
        let Some(best) = self.best_candidate(room) else {
            let neighbours: Vec<_> = self.placed_neighbours(room).collect();
            return neighbours
                .into_iter()
                .for_each(|(other, _)| self.displace(other));
        };
        let before: u32 = self.trouble.iter().sum();
        self.take(room, best);
        if self.trouble.iter().sum::<u32>() > before {
            self.trouble[room] += 1;
            if let (None, Some(parent)) = (planned.block, planned.parent)
                && self.rng.chance(BLAME)
            {
                self.displace(parent);
            }
        }
    }

    /// Puts a room down, and displaces whatever is under it or cannot be joined to it.
    fn take(&mut self, room: usize, place: Candidate<'a>) {
        if let Some(partner) = place.offer.partner {
            self.displace(partner);
            self.prefabs[partner] = self.prefabs[room];
        }
        self.prefabs[room] = place.offer.prefab;
        let mut loose: Vec<usize> = self.links_of[room].iter().map(|&(link, _)| link).collect();
        for owner in Vec::from_iter(self.in_the_way(place)) {
            match owner {
                Owner::Room(other) => self.displace(other.into()),
                Owner::Link(link) => {
                    self.unlink(link.into());
                    loose.push(link.into());
                }
                Owner::Nobody => {}
            }
        }
        self.put(room, place.pose);
        for link in loose {
            if !self.join(link) {
                let (one, other) = self.brief.links[link];
                let is_one = other == room || (one != room && self.price(one) < self.price(other));
                self.displace(if is_one { one } else { other });
            }
        }
    }

    /// Routes a link if both its rooms have a place. It is false if there is no way.
    fn join(&mut self, link: usize) -> bool {
        let (one, other) = self.brief.links[link];
        let (Some(from), Some(to), None) =
            (self.poses[one], self.poses[other], &self.passages[link])
        else {
            return true;
        };
        let Some(passage) = self.route(from, to, self.trouble[one] + self.trouble[other]) else {
            return false;
        };
        self.board.set_passage(&passage, Owner::Link(link as u16));
        self.passages[link] = Some(passage);
        true
    }

    /// Rooms that have had trouble will take a longer way round.
    fn route(&mut self, from: Pose<'_>, to: Pose<'_>, trouble: u32) -> Option<Passage> {
        let longest = from.corridor_to(to) + 4 + trouble as i32;
        self.board
            .route(from, to, longest.min(self.brief.longest_corridor))
    }

    fn unlink(&mut self, link: usize) {
        if let Some(passage) = self.passages[link].take() {
            self.board.set_passage(&passage, Owner::Nobody);
        }
    }

    /// A room on no cycle takes all that hangs on it along.
    fn displace(&mut self, room: usize) {
        self.trouble[room] += u32::from(self.poses[room].is_some());
        self.lift(room, !self.plan.rooms[room].is_held());
    }

    fn lift(&mut self, room: usize, with_children: bool) {
        if let Some(pose) = self.poses[room].take() {
            self.board.set_room(pose, Owner::Nobody);
            for index in 0..self.links_of[room].len() {
                self.unlink(self.links_of[room][index].0);
            }
        }
        for &child in self.plan.rooms[room]
            .children
            .iter()
            .filter(|_| with_children)
        {
            self.lift(child, true);
        }
    }

    /// What it costs to displace a room.
    fn price(&self, room: usize) -> f64 {
        let planned = &self.plan.rooms[room];
        let weight = match self.poses[room] {
            None => 0.0,
            Some(_) if planned.is_held() => 2.0,
            Some(_) => (1.0 + planned.dependants as f64).sqrt(),
        };
        DISPLACEMENT * weight * (1.0 + 0.2 * self.trouble[room] as f64)
    }
}
