//! Makes the floor one area, by digging to pockets or by filling them in.

use super::disjoint_sets::DisjointSets;
use crate::content::passes::{Connect, Pockets};
use crate::generate::draft::Draft;
use crate::grid::{Areas, BitGrid, Pos, Size};

/// The bits of a cell's owner that say by which side its area spread to it. The rest are the number of that area.
const SIDE: u32 = 0b11;
/// The owner of a cell that is in no area yet, and may be dug.
const ROCK: u32 = !SIDE;
/// The owner of a cell that is in no area, and may not be dug.
const FIXED: u32 = u32::MAX;

/// Leaves one area of floor. Pockets that are not joined to it, or cannot be, are filled in.
/// Stamped rooms are always joined.
pub fn connect(connect: &Connect, draft: &mut Draft) {
    let mut areas = Areas::of(&draft.open);
    if areas.count() <= 1 {
        return;
    }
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
    areas.retain(|area| is_kept[area]);
    if !join_areas(&mut draft.open, &draft.editable, &areas) {
        let areas = Areas::of(&draft.open);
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
pub fn join(open: &mut BitGrid, diggable: &BitGrid) {
    join_areas(open, diggable, &Areas::of(open));
}

/// Like [`join`], for a caller that has the areas of `open`. Says whether all of them were joined.
///
/// All areas spread into the rock at once, and a tunnel is dug wherever two that are still apart
/// meet. So each cell is visited once, however many areas there are.
fn join_areas(open: &mut BitGrid, diggable: &BitGrid, areas: &Areas) -> bool {
    let mut tunnels_needed = areas.count().saturating_sub(1);
    if tunnels_needed == 0 {
        return true;
    }
    let rock = diggable - open;
    let frame = Frame::around(open.size());
    let sides = frame.sides();
    let mut owner = owners(frame, &rock, areas);
    let mut joined = DisjointSets::new(areas.count());

    let shores = (&rock.grown() & open).to_vec();
    let mut queue = Vec::with_capacity(shores.len() + rock.count());
    queue.extend(shores.into_iter().map(|pos| frame.index(pos) as u32));
    let mut head = 0;
    while let Some(&from) = queue.get(head) {
        let from = from as usize;
        let own = owner[from] & !SIDE;
        head += 1;
        for side in 0..4 {
            let to = from.wrapping_add(sides[side as usize]);
            let other = owner[to];
            if other & !SIDE == own {
                continue;
            }
            if other == ROCK {
                owner[to] = own | side;
                queue.push(to as u32);
            } else if other != FIXED && joined.unite(area_of(other), area_of(own)) {
                dig_back(open, frame, &owner, from);
                dig_back(open, frame, &owner, to);
                tunnels_needed -= 1;
                if tunnels_needed == 0 {
                    return true;
                }
            }
        }
    }
    false
}

fn area_of(owner: u32) -> usize {
    (owner >> SIDE.count_ones()) as usize
}

/// Numbers the cells of a map and of a frame one cell wide around it, which spares bounds checks.
#[derive(Clone, Copy)]
struct Frame {
    columns: usize,
}

impl Frame {
    fn around(size: Size) -> Self {
        Self {
            columns: size.width as usize + 2,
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

/// The owner of each index of the frame, before any area has spread.
fn owners(frame: Frame, rock: &BitGrid, areas: &Areas) -> Vec<u32> {
    let mut owners = rock.framed(ROCK, FIXED);
    for (y, run, area) in areas.runs() {
        let first = frame.index(Pos::new(run.start, y));
        owners[first..first + run.len()].fill(area << SIDE.count_ones());
    }
    owners
}

/// Opens the cells from `index` back to the area that spread to it, or to a tunnel that leads there.
fn dig_back(open: &mut BitGrid, frame: Frame, owners: &[u32], mut index: usize) {
    while open.insert(frame.pos(index)) {
        index = index.wrapping_sub(frame.sides()[(owners[index] & SIDE) as usize]);
    }
}
