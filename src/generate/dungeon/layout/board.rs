//! The cells that rooms and corridors have taken, and the routing of corridors between them.

use super::outline::Pose;
use crate::grid::{Grid, Pos, Rect, Size};
use crate::limits::MAP_SIDE;

/// Free space is measured in squares of this side, so that slivers between rooms do not count.
const SQUARE: i32 = 4;
/// Nothing comes nearer to the edge than this.
const MARGIN: i32 = SQUARE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Nobody,
    Room(u16),
    Link(u16),
}

/// The cells of a link: a door, any corridor, and the other door.
pub type Passage = Vec<Pos>;

pub struct Board {
    owners: Grid<Owner>,
    /// How many cells of passages touch each cell. A new one keeps a wall's width away from them.
    near_passages: Grid<u8>,
    /// How many cells of each square are taken.
    squares: Grid<u8>,
    /// For each cell, the number of the last search that came to it.
    seen: Grid<u32>,
    searches: u32,
}

fn square_of(cell: Pos) -> Pos {
    Pos::new(cell.x / SQUARE, cell.y / SQUARE)
}

impl Board {
    pub fn new(side: i32) -> Self {
        let side = (side + 2 * MARGIN).min(MAP_SIDE);
        let size = Size::new(side, side);
        Self {
            owners: Grid::new(size, Owner::Nobody),
            near_passages: Grid::new(size, 0),
            squares: Grid::new(Size::new(side / SQUARE + 1, side / SQUARE + 1), 0),
            seen: Grid::new(size, 0),
            searches: 0,
        }
    }

    pub fn middle(&self) -> Pos {
        self.owners.size().centre()
    }

    pub fn holds(&self, area: Rect) -> bool {
        let inner = self.owners.size().rect().grown(-MARGIN);
        inner.contains(area.min) && inner.contains(area.max)
    }

    fn give(&mut self, cell: Pos, owner: Owner) {
        self.owners[cell] = owner;
        let taken = &mut self.squares[square_of(cell)];
        *taken = if owner == Owner::Nobody {
            *taken - 1
        } else {
            *taken + 1
        };
    }

    /// With [`Owner::Nobody`], it takes the room off.
    pub fn set_room(&mut self, pose: Pose<'_>, owner: Owner) {
        pose.parts()
            .flat_map(Rect::cells)
            .for_each(|cell| self.give(cell, owner));
    }

    pub fn set_passage(&mut self, passage: &Passage, owner: Owner) {
        for &cell in &passage[1..passage.len() - 1] {
            self.give(cell, owner);
        }
        for cell in passage.iter().flat_map(|cell| cell.within(1)) {
            let near = &mut self.near_passages[cell];
            *near = if owner == Owner::Nobody {
                *near - 1
            } else {
                *near + 1
            };
        }
    }

    /// The owner of each stretch of taken cells in an area.
    pub fn owners_of(&self, area: Rect) -> impl Iterator<Item = Owner> {
        let rows = self.owners.rows_of(area);
        let stretches = rows.flat_map(|row| row.chunk_by(|one, next| one == next));
        stretches
            .map(|stretch| stretch[0])
            .filter(|&owner| owner != Owner::Nobody)
    }

    /// How many cells are taken near one. Beyond the edge all are.
    pub fn crowding(&self, cell: Pos) -> u32 {
        let squares = square_of(cell).within(1);
        squares
            .map(|square| {
                self.squares
                    .get(square)
                    .map_or(SQUARE.pow(2) as u32, u32::from)
            })
            .sum()
    }

    /// Marks a cell for the search in hand, and says whether it is new to that.
    fn visit(&mut self, cell: Pos) -> bool {
        std::mem::replace(&mut self.seen[cell], self.searches) != self.searches
    }

    /// How many free cells can be got to from around a room, counted up to a number.
    pub fn space_around(&mut self, room: Rect, enough: usize) -> usize {
        self.searches += 1;
        let own = Rect::spanning(square_of(room.min), square_of(room.max));
        let mut waiting: Vec<Pos> = own.rim().collect();
        let (mut done, mut cells) = (0, 0);
        while cells < enough && done < waiting.len() {
            for next in waiting[done].sides() {
                if self.squares.get(next) == Some(0) && !own.contains(next) && self.visit(next) {
                    waiting.push(next);
                    cells += (SQUARE * SQUARE) as usize;
                }
            }
            done += 1;
        }
        cells.min(enough)
    }

    /// The shortest passage between two rooms with at most so many cells of corridor. Of equals it takes
    /// the one nearest to the middle between them.
    pub fn route(&mut self, from: Pose<'_>, to: Pose<'_>, longest: i32) -> Option<Passage> {
        let middles = from.bounds().centre() + to.bounds().centre();
        let off_centre = |door: Pos| (door * 2).distance_squared(middles);
        let meetings = from.meetings(to).flat_map(|run| {
            run.cells
                .cells()
                .map(move |door| [door, door + run.outward])
        });
        let direct =
            meetings.filter(|doors| doors.iter().all(|&door| self.near_passages[door] == 0));
        if let Some(doors) = direct.min_by_key(|doors| off_centre(doors[0])) {
            return Some(doors.to_vec());
        }
        if longest == 0 {
            return None;
        }

        self.searches += 1;
        let mut doors: Vec<(Pos, Pos)> = from
            .doors()
            .flat_map(|run| run.cells.cells().map(move |door| (door, run.outward)))
            .collect();
        doors.retain(|&(door, _)| self.near_passages[door] == 0);
        doors.sort_by_cached_key(|&(door, _)| off_centre(door));
        let first_steps = doors.iter().map(|&(door, step)| Trace {
            cell: door + step,
            step,
            length: 1,
            earlier: None,
        });
        let mut traces: Vec<Trace> = first_steps.collect();
        let goal = to.bounds();
        let mut index = 0;
        while let Some(&trace) = traces.get(index) {
            index += 1;
            let Trace {
                cell, step, length, ..
            } = trace;
            let left = Rect::spanning(cell, cell).way_to(goal);
            if length + left.x.abs() + left.y.abs() > longest + 1
                || length > longest
                || !self.is_open(cell)
                || !self.visit(cell)
                || from.parts().any(|part| part.contains(cell))
            {
                continue;
            }
            let leads_in =
                |door: Pos, run: Rect| run.contains(door) && self.near_passages[door] == 0;
            if let Some(run) = to
                .doors()
                .find(|run| leads_in(cell - run.outward, run.cells))
            {
                return Some(retrace(&traces, trace, cell - run.outward));
            }
            // Straight on comes first, so that it bends no more than it has to.
            for step in [step, Pos::new(step.y, step.x), Pos::new(-step.y, -step.x)] {
                traces.push(Trace {
                    cell: cell + step,
                    step,
                    length: length + 1,
                    earlier: Some(index - 1),
                });
            }
        }
        None
    }

    fn is_open(&self, cell: Pos) -> bool {
        self.holds(Rect::spanning(cell, cell))
            && self.owners[cell] == Owner::Nobody
            && self.near_passages[cell] == 0
    }
}

/// The end of a corridor that is being tried.
#[derive(Clone, Copy)]
struct Trace {
    cell: Pos,
    /// The step that led to it.
    step: Pos,
    length: i32,
    earlier: Option<usize>,
}

fn retrace(traces: &[Trace], last: Trace, door: Pos) -> Passage {
    let trail: Vec<Trace> =
        std::iter::successors(Some(last), |trace| Some(traces[trace.earlier?])).collect();
    let before = trail.iter().rev().map(|trace| trace.cell - trace.step);
    before.chain([last.cell, door]).collect()
}
