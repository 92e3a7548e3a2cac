//! A designer's own pictures: the sheets that hold them, and how one is named.

use std::hash::{Hash, Hasher};

use super::field::{Style, record, span};
use super::{Ref, Rgb};
use crate::grid::{Grid, Pos, Rect, Size};

/// A picture with transparency.
pub type Image = Grid<[u8; 4]>;

/// The most cells that one picture spans, across or down.
pub const PICTURE_CELLS: i32 = 16;
/// The highest number that a picture can be given.
pub const LAST_PICTURE: i32 = 9_999_999;

/// What a sheet's names call the party.
#[cfg(feature = "authoring")]
pub const PARTY_PICTURE: &str = "party";

record! {
    /// An image that is cut into a grid of pictures, numbered from 0, left to right and row by row.
    pub struct Sheet stored [image] terse [cell] {
        /// The file name of a PNG or an Aseprite file anywhere in the project's assets.
        image: String = String::new(), "Image";
        /// The width of one picture. It is drawn as wide as a cell of the map.
        cell: i32 = 16, "Cell size", span(4, 256, "px");
        /// The height of one picture, if it is not square.
        cell_height: Option<i32> = None, "Cell height", span(4, 256, "px");
        /// The border round the grid.
        margin: i32 = 0, "Margin", span(0, 256, "px");
        /// The gap between two pictures.
        spacing: i32 = 0, "Spacing", span(0, 256, "px");
        /// A colour that is drawn as nothing.
        transparent: Option<Rgb> = None, "Transparent";
        /// For a preset's own tile sheet: the tile, machine, species or feature that each picture
        /// shows, one to a line. An empty line skips a picture.
        names: Vec<String> = Vec::new(), "Names", Style::Rows;
    }

    /// One picture of a sheet, or a block of them.
    pub struct Picture terse [sheet, number] {
        /// The sheet that holds it.
        sheet: Ref<Sheet> = Ref::default(), "Sheet";
        /// The number of its top left cell.
        number: i32 = 0, "Number", span(0, LAST_PICTURE, "");
        /// How many of the sheet's cells it spans across.
        width: i32 = 1, "Width", span(1, PICTURE_CELLS, "cells");
        /// How many of the sheet's cells it spans down.
        height: i32 = 1, "Height", span(1, PICTURE_CELLS, "cells");
    }
}

impl Sheet {
    /// Whether its grid covers an image of a size. Tools differ in whether they leave the margin
    /// and a gap after the last cell.
    #[cfg(feature = "authoring")]
    pub fn fits(&self, image: Size) -> bool {
        let usual = [0, self.margin, self.spacing, self.margin + self.spacing];
        let over = self.left_over(image);
        usual.contains(&over.x) && usual.contains(&over.y)
    }

    /// The pixels of an image that lie to the right of its last cell, and below it.
    #[cfg(feature = "authoring")]
    pub fn left_over(&self, image: Size) -> Pos {
        let grid = self.grid(image);
        image.rect().max - grid.pixels(grid.cells.rect().max).max
    }

    /// Its grid over an image of a size.
    pub fn grid(&self, image: Size) -> SheetGrid {
        let cell = Size::new(self.cell, self.cell_height.unwrap_or(self.cell));
        let count = |room: i32, cell: i32| {
            ((room - self.margin + self.spacing) / (cell + self.spacing)).max(0)
        };
        SheetGrid {
            cell,
            cells: Size::new(
                count(image.width, cell.width),
                count(image.height, cell.height),
            ),
            margin: self.margin,
            spacing: self.spacing,
        }
    }
}

impl Picture {
    /// A picture of one cell.
    pub fn single(sheet: &Ref<Sheet>, number: i32) -> Self {
        Self {
            sheet: sheet.clone(),
            number,
            ..Self::default()
        }
    }

    /// A picture of some cells of a sheet, cut down to the largest that there can be.
    #[cfg(feature = "gui")]
    pub fn block(sheet: &Ref<Sheet>, grid: SheetGrid, cells: Rect) -> Self {
        let Size { width, height } = cells.size();
        Self {
            width: width.min(PICTURE_CELLS),
            height: height.min(PICTURE_CELLS),
            ..Self::single(sheet, grid.number(cells.min))
        }
    }

    /// In the cells of its sheet.
    pub fn size(&self) -> Size {
        Size::new(self.width, self.height)
    }
}

impl Eq for Picture {}

impl Hash for Picture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.sheet.name(), self.number, self.width, self.height).hash(state);
    }
}

/// Where a sheet's cells lie in its image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SheetGrid {
    /// In pixels.
    pub cell: Size,
    /// How many whole cells there are.
    pub cells: Size,
    pub margin: i32,
    pub spacing: i32,
}

impl SheetGrid {
    /// The pixels of a cell.
    pub fn pixels(self, cell: Pos) -> Rect {
        let corner = Pos::new(
            self.margin + cell.x * (self.cell.width + self.spacing),
            self.margin + cell.y * (self.cell.height + self.spacing),
        );
        Rect::at(corner, self.cell)
    }

    /// The cell nearest to a pixel.
    #[cfg(feature = "gui")]
    pub fn cell_at(self, pixel: Pos) -> Pos {
        let along = |pixel: i32, cell: i32, count: i32| {
            ((pixel - self.margin) / (cell + self.spacing))
                .min(count - 1)
                .max(0)
        };
        Pos::new(
            along(pixel.x, self.cell.width, self.cells.width),
            along(pixel.y, self.cell.height, self.cells.height),
        )
    }

    /// A cell that is far off the sheet gets a number that no picture has.
    pub fn number(self, cell: Pos) -> i32 {
        cell.y
            .saturating_mul(self.cells.width)
            .saturating_add(cell.x)
    }

    /// The cells of a picture, if the sheet has them all.
    pub fn block(self, number: i32, size: Size) -> Option<Rect> {
        let columns = self.cells.width.max(1);
        let block = Rect::at(Pos::new(number % columns, number / columns), size);
        self.cells.contains(block.max).then_some(block)
    }
}
