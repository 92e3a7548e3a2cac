//! Passes that lay out floor from nothing.

use super::connect::Sets;
use super::{landscape, random_inner_cell};
use crate::content::passes::{Caves, Drunkard, Maze, Noise, Rooms, Tunnels};
use crate::grid::{BitGrid, Direction, Grid, Pos, Rect, Size};
use crate::random::Rng;

/// Diggers give up after this many steps for each cell of the map, whatever share is asked for.
const STEPS_A_CELL: usize = 12;
/// One digger in this many starts afresh anywhere, so that digging reaches the whole of a large map.
const FRESH_START: usize = 5;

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
    left: usize,
    patience: usize,
}

impl Dig {
    fn new(size: Size, share: f64) -> Self {
        let left = ((share * size.area() as f64) as usize).min(size.rect().grown(-1).size().area());
        Self {
            floor: BitGrid::new(size),
            left,
            patience: size.area() * STEPS_A_CELL,
        }
    }

    fn goes_on(&self) -> bool {
        self.left > 0 && self.patience > 0
    }

    fn cell(&mut self, pos: Pos) -> bool {
        self.patience = self.patience.saturating_sub(1);
        let new = self.floor.size().is_inner(pos) && self.floor.insert(pos);
        self.left = self.left.saturating_sub(new.into());
        new
    }

    fn rect(&mut self, rect: Rect) {
        rect.cells().for_each(|pos| _ = self.cell(pos));
    }
}

fn random_side(rng: &mut Rng) -> Direction {
    Direction::SIDES[rng.below(4)]
}

pub fn drunkard(walk: &Drunkard, size: Size, rng: &mut Rng) -> BitGrid {
    // A byte to a cell, and sums in place of branches: whether a step breaks new ground cannot be guessed.
    let Dig {
        mut left,
        mut patience,
        ..
    } = Dig::new(size, walk.floor);
    let (mut dug, mut newest) = (Grid::new(size, false), size.centre());
    let offsets = Direction::SIDES.map(Direction::offset);
    while left > 0 && patience > 0 {
        let mut at = if rng.below(FRESH_START) == 0 {
            random_inner_cell(size, rng)
        } else {
            newest
        };
        let mut heading = offsets[rng.below(4)];
        for _ in 0..walk.length {
            if left == 0 || patience == 0 {
                break;
            }
            let is_new = !std::mem::replace(&mut dug[at], true);
            (left, patience) = (left - usize::from(is_new), patience - 1);
            newest = std::hint::select_unpredictable(is_new, at, newest);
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

/// Tunnellers keep to a lattice, so that a wall is left between tunnels that run side by side.
pub fn tunnels(tunnels: &Tunnels, size: Size, rng: &mut Rng) -> BitGrid {
    let (pitch, bore) = (tunnels.width + 2, Size::new(tunnels.width, tunnels.width));
    let on_lattice = |pos: Pos| {
        Pos::new(
            (pos.x - 1) / pitch * pitch + 1,
            (pos.y - 1) / pitch * pitch + 1,
        )
    };
    let mut dig = Dig::new(size, tunnels.floor);
    let mut trail = Vec::new();
    while dig.goes_on() {
        let branch = rng
            .pick(&trail)
            .copied()
            .filter(|_| rng.below(FRESH_START) > 0);
        let mut at = branch.unwrap_or_else(|| on_lattice(random_inner_cell(size, rng)));
        let mut heading = random_side(rng);
        trail.clear();
        dig.rect(Rect::at(at, bore));
        for _ in 0..(tunnels.length / pitch).max(1) {
            if rng.chance(tunnels.winding) || !size.is_inner(at + heading.offset() * pitch) {
                heading = heading.turned(if rng.chance(0.5) { 2 } else { -2 });
            }
            if size.is_inner(at + heading.offset() * pitch) {
                (1..=pitch).for_each(|step| dig.rect(Rect::at(at + heading.offset() * step, bore)));
                at = at + heading.offset() * pitch;
                trail.push(at);
            }
        }
        if rng.chance(tunnels.chambers) {
            let chamber = Size::new(
                rng.between(3, tunnels.chamber_size),
                rng.between(3, tunnels.chamber_size),
            );
            dig.rect(Rect::at(at - chamber.centre(), chamber));
        }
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
    let hearts = Grid::from_fn(plots, |plot| {
        let land = Rect {
            min: corner(plot),
            max: corner(plot + Pos::new(1, 1)),
        }
        .grown(-1)
        .clipped(inner);
        let is_room = rng.chance(rooms.density);
        let mut side = |room: i32| {
            if is_room {
                rng.between(rooms.smallest, largest).min(room)
            } else {
                1
            }
        };
        let room = Size::new(side(land.size().width), side(land.size().height));
        let slack = Pos::new(
            rng.between(0, land.size().width - room.width),
            rng.between(0, land.size().height - room.height),
        );
        dig.rect(Rect::at(land.min + slack, room));
        Rect::at(land.min + slack, room).centre()
    });
    let neighbours = |plot: Pos| {
        [Direction::East, Direction::South].map(|direction| (plot, plot.step(direction)))
    };
    let mut links: Vec<(Pos, Pos)> = plots
        .cells()
        .flat_map(neighbours)
        .filter(|&(_, to)| plots.contains(to))
        .collect();
    rng.shuffle(&mut links);
    let mut linked = Sets::new(plots.area());
    let index = |plot: Pos| (plot.y * plots.width + plot.x) as usize;
    for (a, b) in links {
        if linked.unite(index(a), index(b)) || rng.chance(rooms.extra_links) {
            let (from, to) = (hearts[a], hearts[b]);
            let bend = if rng.chance(0.5) {
                Pos::new(from.x, to.y)
            } else {
                Pos::new(to.x, from.y)
            };
            for leg in [Rect::spanning(from, bend), Rect::spanning(bend, to)] {
                dig.rect(Rect {
                    max: leg.max + Pos::new(1, 1) * (rooms.corridor - 1),
                    ..leg
                });
            }
        }
    }
    dig.floor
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
