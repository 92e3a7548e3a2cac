//! The arrangements in which artists ship pictures that join up.

use super::{Around, JoinCase, JoinKind};
use crate::grid::{Pos, Size};

/// A cell of a layout that holds no case.
const GAP: i16 = -1;
/// A cell that shows what lies round the terrain.
const BACKGROUND: i16 = -2;

#[derive(Debug, PartialEq)]
pub struct JoinLayout {
    pub name: &'static str,
    pub kind: JoinKind,
    /// Each cell's case as bits, clockwise from north: 1 is north, 2 north-east, 4 east and so on.
    rows: &'static [&'static [i16]],
    /// More cases, and the cell whose picture serves for each.
    shared: &'static [(u8, Pos)],
}

const CORNERS: &[&[i16]] = &[
    &[32, 10, 168, 40],
    &[136, 42, 170, 162],
    &[2, 130, 138, 160],
    &[BACKGROUND, 8, 34, 128],
];

impl JoinLayout {
    /// Of those with one size, the likeliest is first.
    #[rustfmt::skip]
    pub const ALL: &[Self] = &[
        Self::new("47-picture blob, 12×4", JoinKind::Blob, &[
            &[16, 20, 84, 80, 213,  92, 116,  87, 28, 125,        124, 112],
            &[17, 21, 85, 81,  29, 127, 253, 113, 31, 119, BACKGROUND, 245],
            &[ 1,  5, 69, 65,  23, 223, 247, 209, 95, 255,        221, 241],
            &[ 0,  4, 68, 64, 117,  71, 197,  93,  7, 199,        215, 193],
        ]),
        Self::new("47-picture blob, 7×7", JoinKind::Blob, &[
            &[         0,   4,  92, 124, 116,  80, GAP],
            &[        16,  20,  87, 223, 241,  21,  64],
            &[        29, 117,  85,  71, 221, 125, 112],
            &[        31, 253, 113,  28, 127, 247, 209],
            &[        23, 199, 213,  95, 255, 245,  81],
            &[         5,  84,  93, 119, 215, 193,  17],
            &[BACKGROUND,   1,   7, 197,  69,  68,  65],
        ]),
        Self::new("16 as a dual grid", JoinKind::DualGrid, CORNERS),
        Self::new("16 by corners", JoinKind::Corners, CORNERS).sharing(&[(0, Pos::new(0, 3))]),
        Self::new("16 by edges", JoinKind::Edges, &[
            &[16, 20, 84, 80],
            &[17, 21, 85, 81],
            &[ 1,  5, 69, 65],
            &[ 0,  4, 68, 64],
        ]),
        Self::new("3×3 with inner corners", JoinKind::Blob, &[
            &[28, 124, 112, 247, 223],
            &[31, 255, 241, 253, 127],
            &[ 7, 199, 193, GAP, GAP],
        ]),
        Self::new("3×3", JoinKind::Blob, &[
            &[28, 124, 112],
            &[31, 255, 241],
            &[ 7, 199, 193],
        ]),
        Self::new("DawnLike floor", JoinKind::Edges, &[
            &[20, 84, 80, 16, GAP,   0, GAP],
            &[21, 85, 81, 17,   4,  68,  64],
            &[ 5, 69, 65,  1, GAP, GAP, GAP],
        ]),
        Self::new("DawnLike wall", JoinKind::Outline, &[
            &[20,  68,  80, GAP, 84, GAP],
            &[17,   1, GAP,  21, 85,  81],
            &[ 5, GAP,  65, GAP, 69, GAP],
        ])
        .sharing(&[(0, Pos::new(1, 1)), (16, Pos::new(0, 1)), (4, Pos::new(1, 0)), (64, Pos::new(1, 0))]),
        // Every other case is put together from quarters of these.
        Self::new("RPG Maker A2", JoinKind::Blob, &[
            &[GAP,  85],
            &[ 28, 112],
            &[  7, 193],
        ]),
    ];

    const fn new(name: &'static str, kind: JoinKind, rows: &'static [&'static [i16]]) -> Self {
        Self {
            name,
            kind,
            rows,
            shared: &[],
        }
    }

    const fn sharing(self, shared: &'static [(u8, Pos)]) -> Self {
        Self { shared, ..self }
    }

    /// In cells.
    pub fn size(&self) -> Size {
        Size::new(self.rows[0].len() as i32, self.rows.len() as i32)
    }

    fn at(&self, cell: Pos) -> i16 {
        self.rows[cell.y as usize][cell.x as usize]
    }

    /// The cell that shows only what lies round the terrain, if it has one.
    pub fn background(&self) -> Option<Pos> {
        self.size()
            .cells()
            .find(|&cell| self.at(cell) == BACKGROUND)
    }

    /// Its cases, given the number of the picture in each of its cells. A cell may have none.
    pub fn cases(&self, number: impl Fn(Pos) -> Option<i32>) -> Vec<JoinCase> {
        let own = self
            .size()
            .cells()
            .filter_map(|cell| Some((u8::try_from(self.at(cell)).ok()?, cell)));
        own.chain(self.shared.iter().copied())
            .filter_map(|(bits, cell)| {
                Some(JoinCase {
                    around: Around::of_bits(bits),
                    number: number(cell)?,
                    ..JoinCase::default()
                })
            })
            .collect()
    }
}
