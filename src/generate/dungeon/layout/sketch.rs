//! A rough drawing of a graph, with links about one long, that tells the search where its cycles close.

use std::ops::RangeInclusive;

use super::planar::{Block, Neighbours, Pair};
use crate::grid::Point;
use crate::random::Rng;

const UNTANGLING_ROUNDS: usize = 60;
const EASING_ROUNDS: usize = 20;
/// How many drawings are made to pick from. It takes more only while all have had crossings.
const TRIES: RangeInclusive<usize> = 4..=12;
const LONGEST_TAIL: usize = 3;
/// Rooms that are not linked push each other this far apart.
const CLEARANCE: f64 = 1.7;
/// Stands in for a distance of nothing.
const TINY: f64 = 1e-6;

/// The weighted mean of some points.
pub fn mean(points: impl Iterator<Item = (Point, f64)>) -> Point {
    let add = |(sum, all): (Point, f64), (point, weight): (Point, f64)| {
        (sum + point * weight, all + weight)
    };
    let (sum, all) = points.fold((Point::default(), 0.0), add);
    sum * (1.0 / all.max(f64::MIN_POSITIVE))
}

/// A point for each room of a block, with few links crossing or none. It leaves space for the `loads`, which
/// are how many other rooms hang on each.
pub fn of_block(block: &Block, loads: &[usize], rng: &mut Rng) -> Vec<Point> {
    let laden = with_tails(&block.neighbours, loads);
    let mut springs = springs(&laden);
    let crossings = |graph: &Neighbours, points: &[Point]| {
        (0..graph.0.len())
            .filter(|&room| crosses(graph, points, room))
            .count()
    };
    let (mut best, mut least) = (Vec::new(), (usize::MAX, 0.0));
    for tries in 1..=*TRIES.end() {
        let points = shaken(laden.0.len(), &mut springs, rng);
        let strain: f64 = springs.iter().map(|spring| spring.strain(&points)).sum();
        let fault = (
            crossings(&block.neighbours, &points),
            strain * (1.0 + 0.1 * crossings(&laden, &points) as f64),
        );
        if fault < least {
            (best, least) = (points, fault);
        }
        if least.0 == 0 && TRIES.contains(&tries) {
            break;
        }
    }
    // The search often sorts a few crossings out, where one that has none may be too cramped. Both get their turn.
    let (mut points, scale) = if least.0 == 0 || block.faces.is_empty() || rng.chance(0.6) {
        (eased(&laden, best, EASING_ROUNDS), 1.0)
    } else {
        // Its links cannot all be of one length, so it needs more space.
        (
            eased(
                &block.neighbours,
                untangled(block, loads, rng),
                UNTANGLING_ROUNDS,
            ),
            1.3,
        )
    };
    points.truncate(loads.len());
    points.into_iter().map(|point| point * scale).collect()
}

/// A line of rooms stands in for each load.
fn with_tails(graph: &Neighbours, loads: &[usize]) -> Neighbours {
    let mut links: Vec<Pair> = graph.pairs().collect();
    let mut rooms = loads.len();
    for (mut end, &load) in loads.iter().enumerate() {
        for _ in 0..load.isqrt().min(LONGEST_TAIL) {
            links.push((end, rooms));
            (end, rooms) = (rooms, rooms + 1);
        }
    }
    Neighbours::new(rooms, links)
}

/// A point for each room of any graph. Links may cross.
#[cfg(feature = "gui")]
pub fn of_graph(graph: &Neighbours, rng: &mut Rng) -> Vec<Point> {
    shaken(graph.0.len(), &mut springs(graph), rng)
}

/// Two rooms want to be as far apart as the way between them is long. The longer that is, the less it matters.
#[derive(Clone, Copy)]
struct Spring {
    rooms: Pair,
    length: f64,
}

impl Spring {
    fn strain(self, points: &[Point]) -> f64 {
        let error = (points[self.rooms.0] - points[self.rooms.1]).length() / self.length - 1.0;
        error * error
    }
}

fn springs(graph: &Neighbours) -> Vec<Spring> {
    let of_room = |room| {
        let earlier = graph.steps_from(room).into_iter().take(room).enumerate();
        earlier.map(move |(other, steps)| Spring {
            rooms: (room, other),
            length: steps.unwrap_or(2) as f64,
        })
    };
    (0..graph.0.len()).flat_map(of_room).collect()
}

/// From random points, it eases one spring at a time, ever more gently. This is Zheng, Pawar and Goodman's method.
fn shaken(rooms: usize, springs: &mut [Spring], rng: &mut Rng) -> Vec<Point> {
    let mut points: Vec<Point> = (0..rooms)
        .map(|_| Point {
            x: rng.unit(),
            y: rng.unit(),
        })
        .collect();
    let longest = springs
        .iter()
        .map(|spring| spring.length)
        .fold(1.0, f64::max);
    let mut force = longest * longest;
    while force > 0.1 {
        rng.shuffle(springs);
        for &Spring {
            rooms: (one, other),
            length,
        } in &*springs
        {
            let apart = points[one] - points[other];
            let share = (force / (length * length)).min(1.0)
                * (1.0 - length / apart.length().max(TINY))
                / 2.0;
            points[one] = points[one] - apart * share;
            points[other] = points[other] + apart * share;
        }
        force *= 0.65;
    }
    points
}

/// Tutte's drawing: a face on a circle, and every other room in the middle of its neighbours and its faces.
fn untangled(block: &Block, loads: &[usize], rng: &mut Rng) -> Vec<Point> {
    let mut faces: Vec<&Vec<usize>> = block.faces.iter().collect();
    // The outside is best where there is most to hold, but that may be what failed before.
    faces.sort_by_cached_key(|face| {
        face.iter().map(|&room| 1 + loads[room]).sum::<usize>() * (4 + rng.below(4))
    });
    let outside = faces.pop().map_or(&[][..], Vec::as_slice);
    let mut around = block.neighbours.0.clone();
    for face in faces {
        let middle = around.len();
        face.iter().for_each(|&room| around[room].push(middle));
        around.push(face.clone());
    }
    let mut points = vec![Point::default(); around.len()];
    let radius = (block.rooms.len() as f64).sqrt() * 0.7;
    for (place, &room) in outside.iter().enumerate() {
        points[room] = Point::round(place as f64 / outside.len() as f64) * radius;
        around[room].clear();
    }
    for _ in 0..UNTANGLING_ROUNDS {
        for (room, others) in around
            .iter()
            .enumerate()
            .filter(|(_, others)| !others.is_empty())
        {
            points[room] = mean(others.iter().map(|&other| (points[other], 1.0)));
        }
    }
    points.truncate(block.rooms.len());
    points
}

/// Evens out the links and pushes crowded rooms apart, with no move that makes a crossing.
fn eased(graph: &Neighbours, mut points: Vec<Point>, rounds: usize) -> Vec<Point> {
    for _ in 0..rounds {
        for (room, linked) in graph.0.iter().enumerate() {
            let here = points[room];
            let at = |length: f64, from: Point| {
                from + (here - from) * (length / (here - from).length().max(TINY))
            };
            let is_crowding = |&other: &usize| {
                (here - points[other]).length() < CLEARANCE
                    && other != room
                    && !linked.contains(&other)
            };
            let pulls = linked.iter().map(|&other| (at(1.0, points[other]), 1.0));
            let pushes = (0..points.len())
                .filter(is_crowding)
                .map(|other| (at(CLEARANCE, points[other]), 0.3));
            let best = mean(pulls.chain(pushes));
            let is_tangled = crosses(graph, &points, room);
            for share in [1.5, 0.4, 0.0] {
                points[room] = here + (best - here) * share;
                if is_tangled || !crosses(graph, &points, room) {
                    break;
                }
            }
        }
    }
    points
}

/// Whether one of a room's links crosses any other.
fn crosses(graph: &Neighbours, points: &[Point], room: usize) -> bool {
    let parts = |(a, b): (usize, usize), (c, d): (usize, usize)| {
        let along = points[b] - points[a];
        along.cross(points[c] - points[a]) * along.cross(points[d] - points[a]) < 0.0
    };
    let mut own = graph.0[room].iter().map(|&other| (room, other));
    own.any(|own| {
        graph
            .pairs()
            .any(|other| parts(own, other) && parts(other, own))
    })
}
