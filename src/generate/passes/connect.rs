//! Makes the floor one area, by digging to pockets or by filling them in.

use std::hint::select_unpredictable;

use super::disjoint_sets::DisjointSets;
use crate::content::passes::{Connect, Pockets};
use crate::generate::draft::Draft;
use crate::grid::{Areas, BitGrid, Pos, Size};

/// The owner of a cell that is in no area yet, and may be dug.
const ROCK: u32 = u32::MAX - 1;
/// The owner of a cell that is in no area, and may not be dug.
const FIXED: u32 = u32::MAX;

/// Leaves one area of floor. Pockets that are not joined to it, or cannot be, are filled in.
/// Stamped rooms are always joined.
pub fn connect(connect: &Connect, draft: &mut Draft) {
    let mut areas = Areas::of(&draft.open);
    if areas.count() > 1 {
        let mut is_kept: Vec<bool> = areas
            .sizes()
            .iter()
            .map(|&size| connect.pockets == Pockets::Join && size >= connect.smallest as usize)
            .collect();
        let painted = &draft.open & &draft.protected;
        for area in painted
            .iter()
            .filter_map(|pos| areas.at(pos))
            .chain(areas.largest())
        {
            is_kept[area] = true;
        }
        draft.keep_only(areas.mask(|area| is_kept[area]));
        if is_kept.iter().filter(|&&is_kept| is_kept).count() == 1 {
            return;
        }
        join(&mut draft.open, &draft.editable);
        areas = Areas::of(&draft.open);
    }
    if areas.count() > 1 {
        let largest = areas.largest();
        draft.keep_only(areas.mask(|area| Some(area) == largest));
    }
}

pub fn join_every_pocket(draft: &mut Draft) {
    let every_pocket = Connect {
        smallest: 1,
        ..Connect::default()
    };
    connect(&every_pocket, draft);
}

/// Digs short tunnels through `diggable` cells until every area that can be joined is.
///
/// All areas spread into the rock at once, and a tunnel is dug wherever two that are still apart
/// meet. So each cell is visited once, however many areas there are.
pub fn join(open: &mut BitGrid, diggable: &BitGrid) {
    let areas = Areas::of(open);
    let mut tunnels_needed = areas.count().saturating_sub(1);
    if tunnels_needed == 0 {
        return;
    }
    let rock = diggable - open;
    let frame = Frame::around(open.size());
    let sides = frame.sides();
    let mut owner = owners(frame, &rock, &areas);
    // For each cell of rock, the number of the side that led to it, from one. Zero for floor.
    let mut came_by = vec![0u8; owner.len()];
    let mut joined = DisjointSets::new(areas.count());

    let mut queue: Vec<u32> = (&rock.grown() & open)
        .iter()
        .map(|pos| frame.index(pos) as u32)
        .collect();
    let mut head = 0;
    let mut tail = queue.len();
    queue.resize(tail + rock.count() + 1, 0);
    while head < tail && tunnels_needed > 0 {
        let from = queue[head] as usize;
        let own = owner[from];
        head += 1;
        for (number, side) in (1..).zip(sides) {
            let to = from.wrapping_add(side);
            let other = owner[to];
            // If it is rock, claim it and queue it. Rock is met too irregularly for a branch
            // to be guessed, so these writes always happen, and change nothing otherwise.
            let is_rock = other == ROCK;
            owner[to] = select_unpredictable(is_rock, own, other);
            came_by[to] |= number * u8::from(is_rock);
            queue[tail] = to as u32;
            tail += usize::from(is_rock);

            if (other < ROCK) & (other != own) && joined.unite(other as usize, own as usize) {
                tunnels_needed -= 1;
                dig_back(open, frame, &came_by, from);
                dig_back(open, frame, &came_by, to);
            }
        }
    }
}

/// Numbers the cells of a map and of a frame one cell wide around it, which spares bounds checks.
#[derive(Clone, Copy)]
struct Frame {
    columns: usize,
    rows: usize,
}

impl Frame {
    fn around(size: Size) -> Self {
        Self {
            columns: size.width as usize + 2,
            rows: size.height as usize + 2,
        }
    }

    fn index(self, pos: Pos) -> usize {
        (pos.y + 1) as usize * self.columns + (pos.x + 1) as usize
    }

    fn pos(self, index: usize) -> Pos {
        let column = (index % self.columns) as i32;
        let row = (index / self.columns) as i32;
        Pos::new(column - 1, row - 1)
    }

    /// North, east, south and west, as steps to add to an index with wrapping.
    fn sides(self) -> [usize; 4] {
        [self.columns.wrapping_neg(), 1, self.columns, usize::MAX]
    }
}

/// For each index of the frame, the number of its area, or [`ROCK`], or [`FIXED`].
fn owners(frame: Frame, rock: &BitGrid, areas: &Areas) -> Vec<u32> {
    let mut owners = vec![FIXED; frame.columns * frame.rows];
    for y in 0..rock.size().height {
        for run in rock.runs(y) {
            let first = frame.index(Pos::new(run.start, y));
            owners[first..first + run.len()].fill(ROCK);
        }
    }
    for (y, run, area) in areas.runs() {
        let first = frame.index(Pos::new(run.start, y));
        owners[first..first + run.len()].fill(area);
    }
    owners
}

/// Opens the cells from `index` back to the area that spread to it.
fn dig_back(open: &mut BitGrid, frame: Frame, came_by: &[u8], mut index: usize) {
    let sides = frame.sides();
    open.set(frame.pos(index), true);
    while let Some(side) = came_by[index].checked_sub(1) {
        index = index.wrapping_sub(sides[usize::from(side)]);
        open.set(frame.pos(index), true);
    }
}
