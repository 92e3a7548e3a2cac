//! The space that a room takes up, and where doors can go in it.

use crate::grid::{Direction, Pos, Rect, Size, Transform};

/// A stretch of a room's outer wall, in any cell of which a door can be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DoorRun {
    pub cells: Rect,
    /// The step that leads out through it.
    pub outward: Pos,
}

/// A room as it lies when it is turned one way. Cells are counted from its prefab's top left corner.
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    pub transform: Transform,
    /// Rectangles that cover all that it takes up, walls included.
    pub parts: Vec<Rect>,
    pub bounds: Rect,
    pub doors: Vec<DoorRun>,
}

impl Outline {
    /// A room that is not turned. Each door is a cell, and the side that it leads out by.
    pub fn new(cells: &[Pos], doors: &[(Pos, Direction)]) -> Self {
        let runs = Direction::SIDES.into_iter().flat_map(|side| {
            let cells = doors
                .iter()
                .filter(|(_, facing)| *facing == side)
                .map(|&(cell, _)| cell);
            let outward = side.offset();
            rectangles(cells)
                .into_iter()
                .map(move |cells| DoorRun { cells, outward })
        });
        Self {
            transform: Transform::default(),
            parts: rectangles(cells.iter().copied()),
            bounds: Rect::bounding(cells.iter().copied())
                .unwrap_or(Rect::spanning(Pos::default(), Pos::default())),
            doors: runs.collect(),
        }
    }

    /// `size` is its prefab's.
    pub fn transformed(&self, transform: Transform, size: Size) -> Self {
        let moved = |cell| transform.apply(cell, size);
        let turned = |rect: Rect| Rect::spanning(moved(rect.min), moved(rect.max));
        let door = |run: &DoorRun| DoorRun {
            cells: turned(run.cells),
            outward: moved(run.outward) - moved(Pos::default()),
        };
        Self {
            transform,
            parts: self.parts.iter().copied().map(turned).collect(),
            bounds: turned(self.bounds),
            doors: self.doors.iter().map(door).collect(),
        }
    }

    /// How many doors it can have at once, with a wall between each and the next.
    pub fn most_doors(&self) -> usize {
        self.doors
            .iter()
            .map(|run| run.cells.size().area().div_ceil(2))
            .sum()
    }

    pub fn area(&self) -> usize {
        self.parts.iter().map(|part| part.size().area()).sum()
    }
}

/// A few rectangles that cover some cells, which come in reading order.
fn rectangles(cells: impl Iterator<Item = Pos>) -> Vec<Rect> {
    let mut rows: Vec<Rect> = Vec::new();
    for cell in cells {
        match rows.last_mut() {
            Some(row) if row.max + Pos::new(1, 0) == cell => row.max = cell,
            _ => rows.push(Rect::spanning(cell, cell)),
        }
    }
    let mut parts: Vec<Rect> = Vec::new();
    for row in rows {
        let is_above =
            |part: &&mut Rect| part.min.x == row.min.x && part.max + Pos::new(0, 1) == row.max;
        match parts.iter_mut().rev().find(is_above) {
            Some(part) => part.max = row.max,
            None => parts.push(row),
        }
    }
    parts
}

/// An outline at a place on the board.
#[derive(Clone, Copy, Debug)]
pub struct Pose<'a> {
    pub outline: &'a Outline,
    pub origin: Pos,
}

impl Pose<'_> {
    pub fn bounds(self) -> Rect {
        self.outline.bounds.moved(self.origin)
    }

    pub fn parts(self) -> impl Iterator<Item = Rect> {
        self.outline
            .parts
            .iter()
            .map(move |part| part.moved(self.origin))
    }

    pub fn doors(self) -> impl Iterator<Item = DoorRun> {
        self.outline.doors.iter().map(move |run| DoorRun {
            cells: run.cells.moved(self.origin),
            ..*run
        })
    }

    /// The cells of its wall that are face to face with where the other can have a door, and the step to that.
    pub fn meetings(self, other: Self) -> impl Iterator<Item = DoorRun> {
        let pairs = self
            .doors()
            .flat_map(move |own| other.doors().map(move |theirs| (own, theirs)));
        let facing = pairs.filter(|(own, theirs)| own.outward + theirs.outward == Pos::default());
        facing
            .map(|(own, theirs)| DoorRun {
                cells: own.cells.clipped(theirs.cells.moved(theirs.outward)),
                ..own
            })
            .filter(|run| run.cells.min.x <= run.cells.max.x && run.cells.min.y <= run.cells.max.y)
    }

    /// About how many cells of corridor it takes to join two rooms, with a few added for each bend.
    pub fn corridor_to(self, other: Self) -> i32 {
        let mut least = i32::MAX;
        for own in self.doors() {
            for theirs in other.doors() {
                let way = own.cells.way_to(theirs.cells);
                let (ahead, behind) = (dot(way, own.outward), -dot(way, theirs.outward));
                let length = way.x.abs() + way.y.abs();
                let bends = if ahead == length && behind == length && length > 0 {
                    0
                } else {
                    1 + 2 * (i32::from(ahead < 2) + i32::from(behind < 2))
                };
                least = least.min(length - 1 + 2 * bends);
            }
        }
        least
    }
}

fn dot(one: Pos, other: Pos) -> i32 {
    one.x * other.x + one.y * other.y
}
