//! Sets of pictures that join up, and which of them suits a cell's neighbours.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::field::{Reflect, Shape, Style, choice, record, span};
use super::{LAST_PICTURE, Ref, Sheet, Tile};

/// The most terrains that one dual grid joins.
pub const JOINED_TERRAINS: usize = 7;

record! {
    pub struct Joins terse [kind] {
        /// Which neighbours decide the picture.
        kind: JoinKind = JoinKind::Blob, "Joins by";
        /// What counts as more of the same. Only a dual grid takes several, numbered from 1.
        with: Vec<TileTest> = Vec::new(), "Joins with";
        /// The sheet that holds the pictures.
        sheet: Ref<Sheet> = Ref::default(), "Sheet", Style::Hidden;
        /// Its pictures. Several for the same neighbours are variants.
        cases: Vec<JoinCase> = Vec::new(), "Cases", Style::Hidden;
    }

    pub struct JoinCase terse [around, number] {
        /// Eight digits, clockwise from north: 1 where it joins and 0 where it does not.
        around: Around = Around::default(), "Around";
        /// Its picture in the sheet.
        number: i32 = 0, "Number", span(0, LAST_PICTURE, "");
        /// How often it is drawn beside the others for the same neighbours.
        weight: i32 = 10, "Weight", span(0, 100_000, "");
    }
}

choice! {
    pub enum TileTest {
        /// Any tile.
        Anything = "Anything",
        /// One tile. A hidden door or a phase wall also counts as `wall` while it is shut.
        Tile(Ref<Tile>) = "Tile",
        /// Any tile of one of the palette's groups.
        Group(String) = "Group",
        /// Any tile that does not count as `wall`.
        Ground = "Anything but wall",
        /// Any tile that can be walked on.
        Walkable = "Walkable",
        /// A door or a phase wall that stands open.
        Open = "Standing open",
    }

    #[derive(Copy, Eq)]
    pub enum JoinKind {
        /// The four sides, and each corner between two that join: 47 cases.
        Blob = "Edges and corners",
        /// The four sides: 16 cases.
        Edges = "Edges",
        /// The four sides, as thin walls round the open ground. The rock behind them is backdrop.
        Outline = "Thin walls",
        /// The corners where four joined cells meet: 16 cases.
        Corners = "Corners",
        /// The four cells round each corner, with the picture drawn on that corner: 16 cases.
        DualGrid = "Dual grid",
    }
}

/// What a cell has on each side and corner, clockwise from north: the number of a terrain, or 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Around(pub [u8; 8]);

impl Around {
    /// From bits, with north the lowest.
    pub fn of_bits(bits: u8) -> Self {
        Self(std::array::from_fn(|index| bits >> index & 1))
    }

    /// A wrong side counts for more than wrong corners do.
    fn distance(self, other: Self) -> usize {
        let cost = |index: usize| if index.is_multiple_of(2) { 5 } else { 1 };
        (0..8)
            .filter(|&index| self.0[index] != other.0[index])
            .map(cost)
            .sum()
    }
}

impl fmt::Display for Around {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|digit| write!(f, "{digit}"))
    }
}

impl TryFrom<String> for Around {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        let digit = |letter: char| Some(letter.to_digit(JOINED_TERRAINS as u32 + 1)? as u8);
        let digits: Option<Vec<u8>> = text.chars().map(digit).collect();
        let digits = digits.and_then(|digits| digits.try_into().ok());
        digits.map(Self).ok_or_else(|| {
            format!(
                "\"{text}\" is not eight digits from 0 to {JOINED_TERRAINS}, such as \"10101010\""
            )
        })
    }
}

impl From<Around> for String {
    fn from(around: Around) -> Self {
        around.to_string()
    }
}

impl Reflect for Around {
    fn shape(&mut self) -> Shape<'_> {
        Shape::Opaque { is_empty: false }
    }
}

/// The cases that a cell is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JoinChoice {
    /// Its own case or, if that has no picture, the nearest one.
    Whole(Around),
    /// A quarter each of four other cases, clockwise from the north-east.
    Quarters([Around; 4]),
}

impl JoinKind {
    /// The case for these neighbours: all that this kind does not look at becomes 0.
    pub fn case_of(self, neighbours: Around) -> Around {
        let at = |index: usize| neighbours.0[index % 8];
        Around(std::array::from_fn(|index| {
            let is_side = index.is_multiple_of(2);
            match (self, is_side) {
                (Self::Blob | Self::Edges, true) | (Self::DualGrid, false) => at(index),
                (Self::Blob | Self::Corners, false) => {
                    at(index + 7).min(at(index)).min(at(index + 1))
                }
                (Self::Outline, true) => {
                    let is_buried = [6, 7, 1, 2].into_iter().all(|turn| at(index + turn) > 0);
                    if is_buried { 0 } else { at(index) }
                }
                _ => 0,
            }
        }))
    }

    /// Whether any neighbours have this case.
    #[cfg(feature = "authoring")]
    pub fn can_call_for(self, case: Around) -> bool {
        self.case_of(case) == case
    }

    /// Every case of one terrain that a map can ask for.
    #[cfg(feature = "gui")]
    pub fn cases(self) -> Vec<Around> {
        let mut cases: Vec<Around> = (0..=255)
            .map(|bits| self.case_of(Around::of_bits(bits)))
            .collect();
        cases.sort_by_key(|case| (case.0.iter().sum::<u8>(), *case));
        cases.dedup();
        // A dual grid draws nothing where none of its terrain is.
        cases.retain(|&case| self != Self::DualGrid || case != Around::default());
        cases
    }
}

impl Joins {
    /// The one of its pictures that comes last in the sheet.
    #[cfg(feature = "authoring")]
    pub fn last_picture(&self) -> Option<super::Picture> {
        let number = self.cases.iter().map(|case| case.number).max()?;
        Some(super::Picture::single(&self.sheet, number))
    }

    pub fn is_dual_grid(&self) -> bool {
        self.kind == JoinKind::DualGrid
    }

    /// What is drawn for a case. With no pictures at all, nothing is.
    pub fn choose(&self, case: Around) -> Option<JoinChoice> {
        let nearest = self.nearest(case, |_| true)?;
        if nearest == case || self.kind != JoinKind::Blob {
            return Some(JoinChoice::Whole(nearest));
        }
        // A quarter shows only its corner and the two sides beside that.
        let quarters = [1, 3, 5, 7].map(|corner| {
            self.nearest(case, |other| {
                [corner - 1, corner, (corner + 1) % 8]
                    .into_iter()
                    .all(|index| other.0[index] == case.0[index])
            })
        });
        Some(if quarters.contains(&None) {
            JoinChoice::Whole(nearest)
        } else {
            JoinChoice::Quarters(quarters.map(Option::unwrap_or_default))
        })
    }

    fn nearest(&self, case: Around, suits: impl Fn(Around) -> bool) -> Option<Around> {
        self.cases
            .iter()
            .filter(|other| other.weight > 0 && suits(other.around))
            .map(|other| other.around)
            .min_by_key(|other| other.distance(case))
    }
}
