//! Tiling rules: where a picture goes, by the tiles around a cell.

use super::field::{SHARE, Style, choice, record, span};
use super::{Joins, Picture, Ref, Tile, TileTest};
use crate::grid::Pos;

/// How far from its cell a pattern can look, so that it is at most 9×9.
pub const PATTERN_REACH: i32 = 4;

record! {
    /// Draws a picture on each cell that passes its tests.
    pub struct TilingRule terse [] {
        /// What the editor calls it.
        name: String = String::new(), "Rule's name";
        /// It draws nothing.
        muted: bool = false, "Muted", Style::Hidden;
        /// What has to hold of the cell and its neighbours. With nothing, every cell passes.
        pattern: Vec<Condition> = Vec::new(), "Pattern", Style::Hidden;
        /// Its variants, of which each cell shows one.
        pictures: Vec<PictureVariant> = Vec::new(), "Pictures", Style::Hidden;
        /// Pictures that are chosen by the neighbours, in place of the variants.
        joins: Option<Joins> = None, "Joins", Style::Hidden;
        /// The share of passing cells that it draws on.
        chance: f64 = 1.0, "Chance", SHARE;
        /// Where it draws, the later rules of its layer do not.
        stop: bool = true, "Stop there";
        /// How much it hides what is under it.
        opacity: f64 = 1.0, "Opacity", SHARE;
        /// The pattern is also tried flipped left to right, and the picture flips with it.
        flip_x: bool = false, "Flip left-right";
        /// The pattern is also tried flipped top to bottom.
        flip_y: bool = false, "Flip top-bottom";
        /// The pattern is also tried in each quarter turn.
        turn: bool = false, "Turn";
        /// What the pattern finds beyond the map's edge.
        outside: Outside = Outside::Repeat, "Beyond the edge";
        /// It draws only on a regular grid of cells.
        modulo: Option<Modulo> = None, "Every few cells";
        /// It draws only in patches.
        noise: Option<Patches> = None, "In patches";
        /// Where its picture lies on the cell.
        position: PicturePosition = PicturePosition::default(), "Position";
        /// Another seed makes other random choices.
        seed: i32 = 0, "Seed", span(0, 9_999_999, "");
    }

    pub struct Condition terse [is] {
        /// How far to the right of the rule's cell it looks.
        x: i32 = 0, "Right", span(-PATTERN_REACH, PATTERN_REACH, "cells");
        /// How far below the rule's cell it looks.
        y: i32 = 0, "Down", span(-PATTERN_REACH, PATTERN_REACH, "cells");
        /// What has to be there.
        is: TileTest = TileTest::Anything, "Is";
        /// It has to be anything but that.
        not: bool = false, "Not";
    }

    pub struct PictureVariant terse [picture] {
        /// What it draws.
        picture: Picture = Picture::default(), "Picture";
        /// How often it is drawn beside the others.
        weight: i32 = 10, "Weight", span(0, 100_000, "");
    }

    pub struct Modulo terse [] {
        /// It draws on one column in so many.
        x: i32 = 1, "Columns", span(1, 256, "");
        /// It draws on one row in so many.
        y: i32 = 1, "Rows", span(1, 256, "");
        /// The first column that it draws on.
        from_x: i32 = 0, "First column", span(0, 255, "");
        /// The first row that it draws on.
        from_y: i32 = 0, "First row", span(0, 255, "");
        /// Whether alternate rows or columns are shifted.
        checker: Checker = Checker::None, "Checker";
    }

    pub struct Patches {
        /// About how far apart they are.
        scale: i32 = 8, "Scale", span(1, 500, "cells");
        /// Roughly the share of the map that they cover.
        cover: f64 = 0.5, "Cover", SHARE;
        /// How ragged their edges are.
        octaves: i32 = 2, "Roughness", span(1, 6, "");
        /// Rules with the same number here, and the same scale, share their patches.
        seed: i32 = 0, "Patches' seed", span(0, 9_999_999, "");
    }

    pub struct PicturePosition terse [] {
        /// For a wide picture, where across it the cell is: from its left end to its right.
        pivot_x: f64 = 0.5, "Pivot across", SHARE;
        /// For a tall picture, where down it the cell is: from its top to its foot.
        pivot_y: f64 = 1.0, "Pivot down", SHARE;
        /// How far it is moved right, in its sheet's pixels.
        x: i32 = 0, "Offset across", span(-256, 256, "px");
        /// How far it is moved down.
        y: i32 = 0, "Offset down", span(-256, 256, "px");
        /// It is moved at random by up to so much more, left or right.
        jitter_x: i32 = 0, "Jitter across", span(0, 64, "px");
        /// The same, up or down.
        jitter_y: i32 = 0, "Jitter down", span(0, 64, "px");
    }
}

choice! {
    pub enum Outside {
        /// The cells of the edge carry on.
        Repeat = "The edge again",
        /// One tile, everywhere.
        Tile(Ref<Tile>) = "A tile",
        /// No tile at all.
        Nothing = "Nothing",
        /// A pattern that looks there does not match.
        NoMatch = "No match",
    }

    #[derive(Copy, Eq)]
    pub enum Checker {
        /// The grid is square.
        None = "None",
        /// Every other row of it is shifted by a cell.
        Rows = "Shift rows",
        /// Every other column of it is shifted by a cell.
        Columns = "Shift columns",
    }
}

impl Condition {
    /// A condition on the rule's own cell.
    #[cfg(feature = "authoring")]
    pub fn here(is: TileTest) -> Self {
        Self {
            is,
            ..Self::default()
        }
    }

    /// From the rule's cell.
    pub fn offset(&self) -> Pos {
        Pos::new(self.x, self.y)
    }
}

impl From<Picture> for PictureVariant {
    fn from(picture: Picture) -> Self {
        Self {
            picture,
            ..Self::default()
        }
    }
}

impl TilingRule {
    /// What it asks its own cell to be, or what it joins up.
    pub fn subjects(&self) -> impl Iterator<Item = &TileTest> {
        let own = self
            .pattern
            .iter()
            .filter(|condition| condition.offset() == Pos::default() && !condition.not);
        let on_dual_grid = self.joins.iter().filter(|joins| joins.is_dual_grid());
        own.map(|condition| &condition.is)
            .chain(on_dual_grid.flat_map(|joins| &joins.with))
    }

    /// A picture that stands for it in lists.
    #[cfg(feature = "gui")]
    pub fn sample(&self) -> Option<Picture> {
        match &self.joins {
            Some(joins) => Some(Picture::single(&joins.sheet, joins.cases.first()?.number)),
            None => Some(self.pictures.first()?.picture.clone()),
        }
    }
}

impl Modulo {
    pub fn includes(&self, pos: Pos) -> bool {
        let on_column = |x: i32| (x - self.from_x).rem_euclid(self.x) == 0;
        let on_row = |y: i32| (y - self.from_y).rem_euclid(self.y) == 0;
        match self.checker {
            Checker::None => on_column(pos.x) && on_row(pos.y),
            Checker::Rows => on_row(pos.y) && on_column(pos.x + pos.y.div_euclid(self.y) % 2),
            Checker::Columns => on_column(pos.x) && on_row(pos.y + pos.x.div_euclid(self.x) % 2),
        }
    }
}
