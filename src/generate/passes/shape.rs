//! Passes that lay out floor from nothing.

use std::collections::VecDeque;
use std::f64::consts::TAU;
use std::hint::select_unpredictable;
use std::mem;

use super::disjoint_sets::DisjointSets;
use super::{landscape, random_inner_cell};
use crate::content::passes::{Caves, Drunkard, Maze, Noise, Rooms, Tunnels};
use crate::grid::{BitGrid, Direction, Grid, Pos, Rect, Size};
use crate::random::Rng;

/// Diggers give up after this many steps for each cell of the map, whatever share is asked for.
const STEPS_PER_CELL: usize = 12;
/// One digger in this many starts afresh anywhere, so that digging reaches the whole of a large map.
const FRESH_START: usize = 5;
/// How far a curving tunnel turns at most in one cell, in radians.
const SHARPEST_BEND: f64 = 0.4;

pub fn caves(caves: &Caves, size: Size, rng: &mut Rng) -> BitGrid {
    let floor = BitGrid::from_words(size, || rng.bits_with_chance(1.0 - caves.walls));
    settle(&floor & &BitGrid::inner(size), caves.steps)
}

/// Lets each cell follow the majority of its three-by-three block.
pub fn settle(floor: BitGrid, steps: i32) -> BitGrid {
    (0..steps).fold(floor, |floor, _| floor.crowded(5))
}

pub fn noise(noise: &Noise, size: Size, rng: &mut Rng) -> BitGrid {
    landscape::lowlands(size, noise.floor, noise.scale, noise.roughness, rng)
}

/// Floor that is being dug towards a share of the map.
struct Dig {
    floor: BitGrid,
    cells_left: usize,
    steps_left: usize,
}

impl Dig {
    fn new(size: Size, share: f64) -> Self {
        let wanted = (share * size.area() as f64) as usize;
        let inner_cells = size.rect().grown(-1).size().area();
        Self {
            floor: BitGrid::new(size),
            cells_left: wanted.min(inner_cells),
            steps_left: size.area() * STEPS_PER_CELL,
        }
    }

    fn goes_on(&self) -> bool {
        self.cells_left > 0 && self.steps_left > 0
    }

    /// Digs all of a rectangle but the map's border. Each cell costs a step, new or not.
    fn rect(&mut self, rect: Rect) {
        for pos in rect.cells() {
            self.steps_left = self.steps_left.saturating_sub(1);
            if self.floor.size().is_inner(pos) && self.floor.insert(pos) {
                self.cells_left = self.cells_left.saturating_sub(1);
            }
        }
    }

    /// Digs a chamber where a tunnel ends, if one is rolled.
    fn end_tunnel(&mut self, tunnels: &Tunnels, at: Pos, rng: &mut Rng) {
        if rng.chance(tunnels.chambers) {
            let chamber = Size::new(
                rng.between(3, tunnels.chamber_size),
                rng.between(3, tunnels.chamber_size),
            );
            self.rect(Rect::at(at - chamber.centre(), chamber));
        }
    }
}

fn random_side(rng: &mut Rng) -> Direction {
    Direction::SIDES[rng.below(4)]
}

pub fn drunkard(walk: &Drunkard, size: Size, rng: &mut Rng) -> BitGrid {
    // A byte to a cell, and sums in place of branches: whether a step breaks new ground cannot be guessed.
    let Dig {
        mut cells_left,
        mut steps_left,
        ..
    } = Dig::new(size, walk.floor);
    let mut dug = Grid::new(size, false);
    let mut newest = size.centre();
    let offsets = Direction::SIDES.map(Direction::offset);
    while cells_left > 0 && steps_left > 0 {
        let mut at = if rng.below(FRESH_START) == 0 {
            random_inner_cell(size, rng)
        } else {
            newest
        };
        let mut heading = offsets[rng.below(4)];
        for _ in 0..walk.length {
            if cells_left == 0 || steps_left == 0 {
                break;
            }
            let is_new = !mem::replace(&mut dug[at], true);
            cells_left -= usize::from(is_new);
            steps_left -= 1;
            newest = select_unpredictable(is_new, at, newest);
            if !rng.chance(walk.momentum) {
                heading = offsets[rng.below(4)];
            }
            if size.is_inner(at + heading) {
                at = at + heading;
            } else {
                heading = offsets[rng.below(4)];
            }
        }
    }
    dug.mask(|dug| dug)
}

pub fn tunnels(tunnels: &Tunnels, size: Size, rng: &mut Rng) -> BitGrid {
    if tunnels.curving {
        curving_tunnels(tunnels, size, rng)
    } else {
        square_tunnels(tunnels, size, rng)
    }
}

/// Each tunneller starts in solid rock, and holds a bend until it picks another. It stops short of
/// other tunnels, so a wall is left between them until a later pass joins them.
fn curving_tunnels(tunnels: &Tunnels, size: Size, rng: &mut Rng) -> BitGrid {
    let bore = Size::new(tunnels.width, tunnels.width);
    // The tunneller leaves its own last cells undug, so as not to take them for another tunnel.
    let lag = 4 * (tunnels.width as usize + 2);
    let mut dig = Dig::new(size, tunnels.floor);
    while dig.goes_on() {
        let mut at = random_inner_cell(size, rng);
        let (mut x, mut y) = (f64::from(at.x), f64::from(at.y));
        let (mut angle, mut bend) = (rng.unit() * TAU, 0.0);
        let mut trail = VecDeque::new();
        let mut length = 0;
        while length < tunnels.length {
            if rng.chance(tunnels.winding) {
                bend = (2.0 * rng.unit() - 1.0) * SHARPEST_BEND;
            }
            angle += bend;
            (x, y) = (x + libm::cos(angle), y + libm::sin(angle));
            let next = Pos::new(x.round() as i32, y.round() as i32);
            dig.steps_left = dig.steps_left.saturating_sub(1);
            if !size.is_inner(next)
                || Rect::at(next, bore)
                    .grown(2)
                    .cells()
                    .any(|near| dig.floor.get(near))
            {
                break;
            }
            // By way of a corner, so that the tunnel holds where diagonal moves are not allowed.
            trail.extend([Pos::new(next.x, at.y), next]);
            (at, length) = (next, length + 1);
            for cell in trail.drain(..trail.len().saturating_sub(lag)) {
                dig.rect(Rect::at(cell, bore));
            }
        }
        // A stub is no tunnel.
        if 2 * length as usize > lag || length == tunnels.length {
            for cell in trail {
                dig.rect(Rect::at(cell, bore));
            }
            dig.end_tunnel(tunnels, at, rng);
        }
    }
    dig.floor
}

/// These keep to a lattice, so that a wall is left between tunnels that run side by side.
fn square_tunnels(tunnels: &Tunnels, size: Size, rng: &mut Rng) -> BitGrid {
    let pitch = tunnels.width + 2;
    let bore = Size::new(tunnels.width, tunnels.width);
    let on_lattice = |pos: Pos| {
        Pos::new(
            (pos.x - 1) / pitch * pitch + 1,
            (pos.y - 1) / pitch * pitch + 1,
        )
    };
    let mut dig = Dig::new(size, tunnels.floor);
    let mut trail: Vec<Pos> = Vec::new();
    while dig.goes_on() {
        // Most tunnellers branch off the trail of the one before.
        let mut at = if let Some(&branch) = rng.pick(&trail)
            && rng.below(FRESH_START) > 0
        {
            branch
        } else {
            on_lattice(random_inner_cell(size, rng))
        };
        let mut heading = random_side(rng);
        trail.clear();
        dig.rect(Rect::at(at, bore));
        for _ in 0..(tunnels.length / pitch).max(1) {
            if rng.chance(tunnels.winding) || !size.is_inner(at + heading.offset() * pitch) {
                heading = heading.turned(if rng.chance(0.5) { 2 } else { -2 });
            }
            if size.is_inner(at + heading.offset() * pitch) {
                for step in 1..=pitch {
                    dig.rect(Rect::at(at + heading.offset() * step, bore));
                }
                at = at + heading.offset() * pitch;
                trail.push(at);
            }
        }
        dig.end_tunnel(tunnels, at, rng);
    }
    dig.floor
}

/// Each room has a plot of its own, so none has to be tested against another.
pub fn rooms(rooms: &Rooms, size: Size, rng: &mut Rng) -> BitGrid {
    let largest = rooms.largest.max(rooms.smallest);
    let inner = size.rect().grown(-1);
    let plots = Size::new(
        (size.width / (largest + 2)).max(1),
        (size.height / (largest + 2)).max(1),
    );
    let corner = |plot: Pos| {
        Pos::new(
            plot.x * (size.width - 1) / plots.width,
            plot.y * (size.height - 1) / plots.height,
        )
    };
    let mut dig = Dig::new(size, 1.0);
    let centres = Grid::from_fn(plots, |plot| {
        let bounds = Rect {
            min: corner(plot),
            max: corner(plot + Pos::new(1, 1)),
        };
        let room = random_room(rooms, bounds.grown(-1).clipped(inner), rng);
        dig.rect(room);
        room.centre()
    });
    let mut linked = DisjointSets::new(plots.area());
    let index = |plot: Pos| (plot.y * plots.width + plot.x) as usize;
    for (a, b) in shuffled_neighbours(plots, rng) {
        if linked.unite(index(a), index(b)) || rng.chance(rooms.extra_links) {
            dig_corridor(&mut dig, centres[a], centres[b], rooms.corridor, rng);
        }
    }
    dig.floor
}

/// A room somewhere on a plot of land. A plot with no room gets one cell, where corridors meet.
fn random_room(rooms: &Rooms, land: Rect, rng: &mut Rng) -> Rect {
    let largest = rooms.largest.max(rooms.smallest);
    let space = land.size();
    let size = if rng.chance(rooms.density) {
        Size::new(
            rng.between(rooms.smallest, largest).min(space.width),
            rng.between(rooms.smallest, largest).min(space.height),
        )
    } else {
        Size::new(1, 1)
    };
    let offset = Pos::new(
        rng.between(0, space.width - size.width),
        rng.between(0, space.height - size.height),
    );
    Rect::at(land.min + offset, size)
}

/// Every pair of plots that share a side, in random order.
fn shuffled_neighbours(plots: Size, rng: &mut Rng) -> Vec<(Pos, Pos)> {
    let mut pairs = Vec::new();
    for plot in plots.cells() {
        for neighbour in [plot.step(Direction::East), plot.step(Direction::South)] {
            if plots.contains(neighbour) {
                pairs.push((plot, neighbour));
            }
        }
    }
    rng.shuffle(&mut pairs);
    pairs
}

/// Digs a corridor with one bend, at either of the two corners where it could be.
fn dig_corridor(dig: &mut Dig, from: Pos, to: Pos, width: i32, rng: &mut Rng) {
    let bend = if rng.chance(0.5) {
        Pos::new(from.x, to.y)
    } else {
        Pos::new(to.x, from.y)
    };
    for leg in [Rect::spanning(from, bend), Rect::spanning(bend, to)] {
        dig.rect(Rect {
            max: leg.max + Pos::new(width - 1, width - 1),
            ..leg
        });
    }
}

/// A growing-tree maze: mostly it extends the newest path, and now and then an older one.
pub fn maze(maze: &Maze, size: Size, rng: &mut Rng) -> BitGrid {
    let pitch = maze.corridor + maze.wall;
    let fit = |side: i32| ((side - 2 + maze.wall) / pitch).max(1);
    let nodes = Size::new(fit(size.width), fit(size.height));
    let margin = |side: i32, count: i32| ((side - count * pitch + maze.wall) / 2).max(1);
    let origin = Pos::new(
        margin(size.width, nodes.width),
        margin(size.height, nodes.height),
    );
    let room = |node: Pos| {
        Rect::at(
            origin + node * pitch,
            Size::new(maze.corridor, maze.corridor),
        )
    };
    let mut dig = Dig::new(size, 1.0);
    let mut unvisited = !&BitGrid::new(nodes);
    let mut growing = vec![nodes.centre()];
    unvisited.set(nodes.centre(), false);
    dig.rect(room(nodes.centre()));
    while !growing.is_empty() {
        let index = if rng.chance(maze.branching) {
            rng.below(growing.len())
        } else {
            growing.len() - 1
        };
        let from = growing[index];
        let mut sides = from.sides();
        rng.shuffle(&mut sides);
        if let Some(to) = sides.into_iter().find(|&to| unvisited.get(to)) {
            unvisited.set(to, false);
            dig.rect(Rect {
                min: room(from.min(to)).min,
                max: room(from.max(to)).max,
            });
            growing.push(to);
        } else {
            growing.swap_remove(index);
        }
    }
    dig.floor
}
