//! Draws places for a room at random, and picks the cheapest.

use super::super::board::Owner;
use super::super::outline::{DoorRun, Pose};
use super::{DISPLACEMENT, Search};
use crate::grid::{Point, Pos, Rect};

/// How many places are drawn for a room that has only to find space, and for any other.
const FEW: usize = 50;
const MANY: usize = 200;
/// How many corridors are tried out while one room's places are compared.
const ROUTES: usize = 16;
/// A room looks for space for at most so many others. With more hanging on it, it heads away from the middle.
const FOLLOWERS: usize = 12;
/// After so much trouble, a room may take a prefab more often than it was dealt.
const DESPERATE: u32 = 8;

/// The share of places that are drawn round a bend, for a room that may need one.
const BENDS: f64 = 0.3;

/// A place that a room might take.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub pose: Pose<'a>,
    pub offer: Offer,
    /// The room that it was drawn face to face with, and the corridor between them.
    anchor: Option<usize>,
    corridor: Option<Rect>,
    cost: f64,
}

/// A prefab that a room might have.
#[derive(Clone, Copy)]
pub struct Offer {
    pub prefab: usize,
    /// The room that would take its present one in exchange.
    pub partner: Option<usize>,
    cost: f64,
}

fn middle(area: Rect) -> Point {
    let doubled = area.min + area.max;
    Point {
        x: doubled.x as f64,
        y: doubled.y as f64,
    } * 0.5
}

impl<'a> Search<'a> {
    /// What is quick to work out orders the places, and the rest is worked out only for those that could still win.
    pub(super) fn best_candidate(&mut self, room: usize) -> Option<Candidate<'a>> {
        let neighbours: Vec<(usize, Pose<'a>)> = self.placed_neighbours(room).collect();
        let planned = &self.plan.rooms[room];
        let followers = if planned.block.is_some() {
            0
        } else {
            planned.dependants.min(FOLLOWERS)
        };
        let space = followers * self.room_area * 3 / 2;
        let (mut routes, mut owners) = (0, Vec::new());
        let mut best: Option<Candidate<'a>> = None;
        for mut place in self.candidates(room, &neighbours) {
            let to_beat = best.map_or(f64::INFINITY, |best| best.cost);
            if place.cost >= to_beat {
                break;
            }
            owners.clear();
            for owner in self.in_the_way(place) {
                if !owners.contains(&owner) {
                    owners.push(owner);
                    place.cost += self.price_of(owner);
                }
                if place.cost >= to_beat {
                    break;
                }
            }
            for &(other, pose) in neighbours
                .iter()
                .filter(|(other, _)| Some(*other) != place.anchor)
            {
                if place.cost < to_beat
                    && (1..=self.brief.longest_corridor).contains(&place.pose.corridor_to(pose))
                {
                    routes += 1;
                    let trouble = self.trouble[room] + self.trouble[other];
                    if routes > ROUTES || self.route(place.pose, pose, trouble).is_none() {
                        place.cost += self.price(other);
                    }
                }
            }
            if space > 0 && place.cost < to_beat {
                let lacking = space - self.board.space_around(place.pose.bounds(), space);
                place.cost += DISPLACEMENT * lacking as f64 / self.room_area as f64;
            }
            if place.cost < to_beat {
                best = Some(place);
            }
        }
        best
    }

    /// The cheapest first, by how far each is from where it is wanted and from its neighbours.
    fn candidates(&mut self, room: usize, neighbours: &[(usize, Pose<'a>)]) -> Vec<Candidate<'a>> {
        let (offers, (target, pull)) = (self.offers(room), self.target(room));
        let count = if neighbours.len() > 1 || self.trouble[room] > 0 {
            MANY
        } else {
            FEW
        };
        let mut places = Vec::with_capacity(count);
        for _ in 0..count {
            let Some(mut place) = self.draw(&offers, neighbours, self.trouble[room] > 0) else {
                continue;
            };
            place.cost += (middle(place.pose.bounds()) - target).length() * pull;
            for &(other, pose) in neighbours
                .iter()
                .filter(|(other, _)| Some(*other) != place.anchor)
            {
                place.cost += self.cost_of_corridor(place.pose.corridor_to(pose), other);
            }
            places.push(place);
        }
        places.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        places
    }

    /// One that is too long displaces the room that it leads to.
    fn cost_of_corridor(&self, length: i32, to: usize) -> f64 {
        let longest = self.brief.longest_corridor;
        let ugliness = 0.15 * length.min(longest).pow(2) as f64 / (1.0 + 0.3 * self.slack as f64);
        length as f64
            + ugliness
            + if length > longest {
                self.price(to)
            } else {
                0.0
            }
    }

    /// Where a room is wanted, and what each cell from there costs.
    fn target(&mut self, room: usize) -> (Point, f64) {
        let planned = &self.plan.rooms[room];
        if let Some((block, own)) = planned.block {
            let rooms = self.plan.blocks[block].rooms.iter().enumerate();
            let placed: Vec<(usize, Point)> = rooms
                .filter_map(|(index, &other)| Some((index, middle(self.poses[other]?.bounds()))))
                .collect();
            if let [only] = placed[..] {
                self.guide
                    .turn_to_open_ground(block, only, &self.board, self.rng);
            }
            if !placed.is_empty() {
                // With no corridor to stretch, a room in trouble has to stray from the sketch.
                let doubt = if self.brief.has_corridors() {
                    0
                } else {
                    self.trouble[room]
                };
                return (
                    self.guide.target(block, own, &placed),
                    4.0 / (1.0 + 0.3 * doubt as f64),
                );
            }
        }
        let centre = middle(Rect::spanning(self.board.middle(), self.board.middle()));
        (
            centre,
            if planned.dependants > FOLLOWERS {
                -0.5
            } else {
                0.5
            },
        )
    }

    /// The prefabs that a room might have. An exchange keeps each prefab's count as it was dealt.
    fn offers(&self, room: usize) -> Vec<Offer> {
        let (own, pools) = (self.prefabs[room], self.brief.pools);
        let offer = |prefab, partner, cost| Offer {
            prefab,
            partner,
            cost,
        };
        let mut offers = vec![offer(own, None, 0.0)];
        if self.plan.rooms[room].block.is_none() && self.trouble[room] == 0 {
            return offers;
        }
        for &prefab in pools[room].iter().filter(|&&prefab| prefab != own) {
            let holders = (0..pools.len())
                .filter(|&other| self.prefabs[other] == prefab && pools[other].contains(&own));
            let exchanges = holders.map(|other| offer(prefab, Some(other), self.price(other)));
            let repeat =
                (self.trouble[room] > DESPERATE).then_some(offer(prefab, None, DISPLACEMENT));
            offers.extend(
                exchanges
                    .chain(repeat)
                    .min_by(|one, other| one.cost.total_cmp(&other.cost)),
            );
        }
        offers
    }

    /// A random place with a door near one of a neighbour's. They face each other, unless it takes a bend.
    fn draw(
        &mut self,
        offers: &[Offer],
        neighbours: &[(usize, Pose<'a>)],
        is_troubled: bool,
    ) -> Option<Candidate<'a>> {
        let rng = &mut *self.rng;
        let (&offer, &(other, beside)) = (rng.pick(offers)?, rng.pick(neighbours)?);
        let outline = rng.pick(&self.brief.outlines[offer.prefab])?;
        let theirs = rng.pick(&beside.outline.doors)?;
        let faces_it = |own: &&DoorRun| own.outward + theirs.outward == Pos::default();
        // A room with few doors cannot always turn a corner by itself.
        let has_few_doors = outline.doors.len() < 4 || beside.outline.doors.len() < 4;
        let bends =
            self.brief.has_corridors() && (has_few_doors || is_troubled) && rng.chance(BENDS);
        let suitable = || outline.doors.iter().filter(|own| faces_it(own) != bends);
        let own = suitable().nth(rng.below(suitable().count()))?;
        let mut cell_of = |run: Rect| {
            Pos::new(
                rng.between(run.min.x, run.max.x),
                rng.between(run.min.y, run.max.y),
            )
        };
        let (door, own_door) = (beside.origin + cell_of(theirs.cells), cell_of(own.cells));
        let length = rng
            .between(2, 4 + self.slack)
            .min(self.brief.longest_corridor);
        let end = door + theirs.outward * length;
        let (anchor, doorstep) = if !bends {
            (Some(other), end)
        } else if own.outward == theirs.outward {
            let across = |pose: Rect| pose.size().width.max(pose.size().height);
            let apart = across(outline.bounds) + across(beside.outline.bounds);
            let aside = Pos::new(theirs.outward.y, theirs.outward.x) * rng.between(-apart, apart);
            (None, door + theirs.outward + aside)
        } else {
            (None, end - own.outward * rng.between(0, 3 + self.slack))
        };
        let pose = Pose {
            outline,
            origin: doorstep - own.outward - own_door,
        };
        let corridor = (length > 0 && !bends).then(|| Rect::spanning(door + theirs.outward, end));
        self.board.holds(pose.bounds()).then_some(Candidate {
            pose,
            offer,
            anchor,
            corridor,
            cost: offer.cost,
        })
    }

    /// Some come more than once.
    pub(super) fn in_the_way(&self, place: Candidate<'a>) -> impl Iterator<Item = Owner> {
        let areas = place.pose.parts().chain(place.corridor);
        areas.flat_map(|area| self.board.owners_of(area))
    }

    fn price_of(&self, owner: Owner) -> f64 {
        match owner {
            Owner::Room(room) => self.price(room.into()),
            Owner::Link(link) => {
                let (one, other) = self.brief.links[usize::from(link)];
                self.price(one).min(self.price(other))
            }
            Owner::Nobody => 0.0,
        }
    }
}
