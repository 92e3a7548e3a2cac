//! A set of pictures that join up, ready to be looked up by a cell's neighbours.

use std::sync::OnceLock;

use super::cells::{CellSet, Window};
use super::variants::Variants;
use crate::content::{Around, JOINED_TERRAINS, JoinChoice, JoinKind, Joins, Picture};
use crate::draw::own_art::{OwnArt, Pivot};
use crate::draw::placed::{ArtLayer, PlacedPicture, Source};
use crate::grid::{Direction, Pos};

/// The four cells round the top left corner of a cell, by their place in an [`Around`].
const ROUND_CORNER: [(usize, Pos); 4] = [
    (1, Pos::new(0, -1)),
    (3, Pos::new(0, 0)),
    (5, Pos::new(-1, 0)),
    (7, Pos::new(-1, -1)),
];

#[derive(Debug)]
pub struct Joined {
    joins: Joins,
    terrains: Vec<CellSet>,
    any_terrain: CellSet,
    /// For each set of neighbours, the pictures of the whole cell or of each quarter. They are
    /// worked out when they are first needed.
    table: Vec<OnceLock<Vec<Variants>>>,
}

impl Joined {
    pub fn new(joins: &Joins, mut terrains: Vec<CellSet>) -> Self {
        terrains.truncate(JOINED_TERRAINS);
        let entries = if joins.is_dual_grid() {
            (terrains.len() + 1).pow(4)
        } else {
            256
        };
        Self {
            joins: joins.clone(),
            any_terrain: CellSet::union(&terrains),
            terrains,
            table: vec![OnceLock::new(); entries],
        }
    }

    pub fn is_dual_grid(&self) -> bool {
        self.joins.is_dual_grid()
    }

    /// Whether a cell is rock behind thin walls.
    pub fn is_buried(&self, window: &Window, pos: Pos) -> bool {
        self.joins.kind == JoinKind::Outline && self.neighbours(window, pos) == u8::MAX
    }

    /// A bit for each neighbour that it joins with.
    #[inline]
    fn neighbours(&self, window: &Window, pos: Pos) -> u8 {
        let mut bits = 0;
        for (index, direction) in Direction::ALL.into_iter().enumerate() {
            let cell = window.at(pos.step(direction));
            bits |= u8::from(self.any_terrain.contains(cell)) << index;
        }
        bits
    }

    /// One of each of these is drawn on a cell.
    #[inline]
    pub fn parts(&self, window: &Window, pos: Pos, own: &OwnArt) -> &[Variants] {
        if !self.is_dual_grid() {
            let bits = self.neighbours(window, pos);
            return self.table[usize::from(bits)]
                .get_or_init(|| self.look_up(Around::of_bits(bits), own));
        }
        let mut around = Around::default();
        let mut index = 0;
        for (place, offset) in ROUND_CORNER {
            let cell = window.at(pos + offset);
            let number = self
                .terrains
                .iter()
                .position(|terrain| terrain.contains(cell))
                .map_or(0, |found| found + 1);
            around.0[place] = number as u8;
            index = index * (self.terrains.len() + 1) + number;
        }
        if index == 0 {
            return &[];
        }
        self.table[index].get_or_init(|| self.look_up(around, own))
    }

    fn look_up(&self, neighbours: Around, own: &OwnArt) -> Vec<Variants> {
        let shift = if self.is_dual_grid() {
            -own.side / 2
        } else {
            0
        };
        let variants = |around: Around, quarter: Option<Direction>| {
            let cases = self.joins.cases.iter().filter(|case| case.around == around);
            Variants::new(cases.map(|case| {
                let source = own.source(&Picture::single(&self.joins.sheet, case.number));
                let picture = own
                    .place(ArtLayer::Terrain, source, Pivot::FOOT)
                    .moved(Pos::new(shift, shift));
                (PlacedPicture { quarter, ..picture }, case.weight)
            }))
        };
        match self.joins.choose(self.joins.kind.case_of(neighbours)) {
            None => Vec::new(),
            Some(JoinChoice::Whole(around)) => vec![variants(around, None)],
            Some(JoinChoice::Quarters(quarters)) => {
                let corners = Direction::ALL.into_iter().skip(1).step_by(2);
                quarters
                    .into_iter()
                    .zip(corners)
                    .map(|(around, corner)| variants(around, Some(corner)))
                    .collect()
            }
        }
    }

    /// The first picture of its sheet, which has the size of all.
    pub fn first_source(&self, own: &OwnArt) -> Source {
        own.source(&Picture::single(&self.joins.sheet, 0))
    }

    /// How many cells from its own a picture lies at the most.
    pub fn spread(&self, own: &OwnArt) -> i32 {
        own.place(ArtLayer::Terrain, self.first_source(own), Pivot::FOOT)
            .spread(own.side)
            + i32::from(self.is_dual_grid())
    }
}
