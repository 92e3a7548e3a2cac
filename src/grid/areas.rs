//! The separate areas of a set of cells, joined by four-way moves.

use std::ops::Range;

use super::{BitGrid, Pos, Size};

/// An unbroken stretch of a row.
#[derive(Clone, Debug)]
struct Run {
    y: i32,
    columns: Range<i32>,
    area: u32,
}

/// Areas numbered from zero, in the reading order of their first cells.
///
/// They are found by merging runs rather than by flooding cells, so the cost follows the length of
/// their outlines.
#[derive(Clone, Debug)]
pub struct Areas {
    size: Size,
    runs: Vec<Run>,
    sizes: Vec<usize>,
}

impl Areas {
    /// Each unbroken stretch of a row: its row, its columns and its area.
    pub fn runs(&self) -> impl Iterator<Item = (i32, Range<i32>, u32)> {
        self.runs
            .iter()
            .map(|run| (run.y, run.columns.clone(), run.area))
    }

    pub fn of(cells: &BitGrid) -> Self {
        Self::label(cells, 0)
    }

    /// Areas in which cells that only touch at a corner are joined too, as walls are.
    pub fn with_corners(cells: &BitGrid) -> Self {
        Self::label(cells, 1)
    }

    fn label(cells: &BitGrid, slack: i32) -> Self {
        let mut runs = linked_runs(cells, slack);
        let sizes = number_areas(&mut runs);
        Self {
            size: cells.size(),
            runs,
            sizes,
        }
    }

    /// The number of cells in each area.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    pub fn count(&self) -> usize {
        self.sizes.len()
    }

    /// The area with the most cells, the first in a tie.
    pub fn largest(&self) -> Option<usize> {
        (0..self.count()).rev().max_by_key(|&area| self.sizes[area])
    }

    pub fn at(&self, pos: Pos) -> Option<usize> {
        let index = self
            .runs
            .partition_point(|run| (run.y, run.columns.end) <= (pos.y, pos.x));
        let run = self
            .runs
            .get(index)
            .filter(|run| run.y == pos.y && run.columns.start <= pos.x);
        run.map(|run| run.area as usize)
    }

    /// The cells of the areas that pass a test.
    pub fn mask(&self, keep: impl Fn(usize) -> bool) -> BitGrid {
        let mut mask = BitGrid::new(self.size);
        for run in self.runs.iter().filter(|run| keep(run.area as usize)) {
            mask.fill_run(run.y, run.columns.clone());
        }
        mask
    }

    /// Leaves out the areas that fail a test, and numbers the others anew.
    pub fn retain(&mut self, keep: impl Fn(usize) -> bool) {
        let mut numbers = vec![None; self.count()];
        let mut sizes = Vec::new();
        for area in (0..self.count()).filter(|&area| keep(area)) {
            numbers[area] = Some(sizes.len() as u32);
            sizes.push(self.sizes[area]);
        }
        self.sizes = sizes;
        self.runs.retain_mut(|run| {
            let number = numbers[run.area as usize];
            number.inspect(|&number| run.area = number).is_some()
        });
    }

    /// The cells of the areas that hold any of the given cells.
    pub fn holding(&self, cells: impl IntoIterator<Item = Pos>) -> BitGrid {
        let mut held = vec![false; self.count()];
        for area in cells.into_iter().filter_map(|pos| self.at(pos)) {
            held[area] = true;
        }
        self.mask(|area| held[area])
    }

    /// Every cell with its area, in reading order.
    #[cfg(feature = "authoring")]
    pub fn iter(&self) -> impl Iterator<Item = (Pos, usize)> {
        self.runs.iter().flat_map(|run| {
            run.columns
                .clone()
                .map(|x| (Pos::new(x, run.y), run.area as usize))
        })
    }

    /// The cells of each area.
    pub fn lists(&self) -> Vec<Vec<Pos>> {
        let mut lists: Vec<Vec<Pos>> = self
            .sizes
            .iter()
            .map(|&size| Vec::with_capacity(size))
            .collect();
        for run in &self.runs {
            let cells = run.columns.clone().map(|x| Pos::new(x, run.y));
            lists[run.area as usize].extend(cells);
        }
        lists
    }
}

/// The runs of a set, as a union-find forest: each one's `area` is the index of an earlier run of
/// the same area, or its own. Runs in neighbouring rows join if they overlap once one is `slack`
/// cells longer at each end.
fn linked_runs(cells: &BitGrid, slack: i32) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let mut above = 0..0;
    for y in 0..cells.size().height {
        let row_start = runs.len();
        for columns in cells.runs(y) {
            while above.start < above.end && runs[above.start].columns.end + slack <= columns.start
            {
                above.start += 1;
            }
            let mut ours = runs.len();
            for other in above.clone() {
                if runs[other].columns.start >= columns.end + slack {
                    break;
                }
                let theirs = root(&mut runs, other);
                // The new run is not in the forest yet, so there may be nothing to link.
                if let Some(later) = runs.get_mut(ours.max(theirs)) {
                    later.area = ours.min(theirs) as u32;
                }
                ours = ours.min(theirs);
            }
            let area = ours as u32;
            runs.push(Run { y, columns, area });
        }
        above = row_start..runs.len();
    }
    runs
}

/// Replaces each run's link with the number of its area, and returns the areas' sizes.
fn number_areas(runs: &mut [Run]) -> Vec<usize> {
    let mut sizes = Vec::new();
    for index in 0..runs.len() {
        let parent = runs[index].area as usize;
        let area = if parent == index {
            sizes.push(0);
            sizes.len() as u32 - 1
        } else {
            // The parent comes earlier, so it has its number already.
            runs[parent].area
        };
        runs[index].area = area;
        sizes[area as usize] += runs[index].columns.len();
    }
    sizes
}

/// The first run of a run's area. It shortens the links that it follows.
fn root(runs: &mut [Run], mut index: usize) -> usize {
    while runs[index].area as usize != index {
        runs[index].area = runs[runs[index].area as usize].area;
        index = runs[index].area as usize;
    }
    index
}
