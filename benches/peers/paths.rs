//! Distance maps and sight, against bracket-pathfinding.

use bracket_pathfinding::prelude::{
    Algorithm2D, BaseMap, DijkstraMap, Point, SmallVec, field_of_view_set,
};
use undercroft::bench::Floor;
use undercroft::{Level, Pos};

use crate::maps::{cave, cells};
use crate::measure::time;
use crate::table::{MICROS, MS, print_row};

pub fn compare() {
    let level = cave(256);
    let floor = Floor::of(&level);
    let map = BracketMap::of(&level);

    let start = level.start();
    let ours = time(|_| floor.distance(start, start));
    let theirs = time(|_| map.distances(start));
    print_row("Distance map 256² / bracket", ours, theirs, MS, 5.0);

    let eyes: Vec<Pos> = cells(&level)
        .filter(|&pos| level.is_walkable(pos))
        .step_by(97)
        .collect();
    let ours = time_per_view(&eyes, &|eye| floor.view(eye, 8));
    let theirs = time_per_view(&eyes, &|eye| {
        field_of_view_set(Point::new(eye.x, eye.y), 8, &map).len()
    });
    print_row(
        "Field of view, radius 8 / bracket",
        ours,
        theirs,
        MICROS,
        3.0,
    );
}

fn time_per_view(eyes: &[Pos], count_visible: &dyn Fn(Pos) -> usize) -> f64 {
    let total = time(|_| eyes.iter().map(|&eye| count_visible(eye)).sum::<usize>());
    total / eyes.len() as f64
}

/// A level as bracket-pathfinding sees it.
struct BracketMap {
    width: i32,
    open: Vec<bool>,
}

impl BracketMap {
    fn of(level: &Level) -> Self {
        Self {
            width: level.width(),
            open: cells(level).map(|pos| level.is_walkable(pos)).collect(),
        }
    }

    fn distances(&self, from: Pos) -> DijkstraMap {
        DijkstraMap::new(
            self.width,
            self.dimensions().y,
            &[(from.y * self.width + from.x) as usize],
            self,
            f32::MAX,
        )
    }
}

impl BaseMap for BracketMap {
    fn is_opaque(&self, index: usize) -> bool {
        !self.open[index]
    }

    fn get_available_exits(&self, index: usize) -> SmallVec<[(usize, f32); 10]> {
        let width = self.width as usize;
        let around = [
            index - 1,
            index + 1,
            index - width,
            index + width,
            index - width - 1,
            index - width + 1,
            index + width - 1,
            index + width + 1,
        ];
        around
            .into_iter()
            .filter(|&to| self.open[to])
            .map(|to| (to, 1.0))
            .collect()
    }
}

impl Algorithm2D for BracketMap {
    fn dimensions(&self) -> Point {
        Point::new(self.width, self.open.len() as i32 / self.width)
    }
}
