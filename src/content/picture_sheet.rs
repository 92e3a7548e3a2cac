//! A sheet together with its image, and the pixels of its pictures.

use std::sync::Arc;

use super::{Image, Library, Ref, Rgb, Sheet, SheetGrid};
use crate::error::Result;
use crate::grid::{Pos, Rect, Size};

const CLEAR: [u8; 4] = [0; 4];

#[derive(Clone, Debug)]
pub struct PictureSheet {
    pub image: Arc<Image>,
    pub grid: SheetGrid,
    pub transparent: Option<Rgb>,
}

impl PictureSheet {
    pub fn load(name: &Ref<Sheet>, library: &Library) -> Result<Self> {
        let sheet = library.get(name)?;
        let image = library.image(&sheet.image)?.clone();
        Ok(Self {
            grid: sheet.grid(image.size()),
            image,
            transparent: sheet.transparent,
        })
    }

    /// Its image, clear where that has the transparent colour.
    pub fn pixels(&self) -> Image {
        Image::from_fn(self.image.size(), |pos| self.pixel(pos))
    }

    /// The cells of a picture.
    #[cfg(feature = "authoring")]
    pub fn block(&self, picture: &super::Picture) -> Result<Rect> {
        use crate::error::fail;

        let super::Picture { sheet, number, .. } = picture;
        let cells = self.grid.cells;
        match self.grid.block(*number, picture.size()) {
            Some(block) => Ok(block),
            None if *number as usize >= cells.area() => {
                fail!(
                    "there is no picture {number}: \"{sheet}\" has {cells} of them, numbered from 0"
                )
            }
            None => fail!(
                "picture {number} is {}, which runs off the edge of \"{sheet}\"",
                picture.size()
            ),
        }
    }

    /// A pixel of the image. Past its edge, and in the transparent colour, it is clear.
    pub fn pixel(&self, pos: Pos) -> [u8; 4] {
        match self.image.get(pos) {
            Some([red, green, blue, _]) if self.transparent == Some(Rgb([red, green, blue])) => {
                CLEAR
            }
            pixel => pixel.unwrap_or(CLEAR),
        }
    }

    /// The size of a block of cells in pixels, with no gaps between them.
    pub fn size_of(&self, block: Rect) -> Size {
        let cell = self.grid.cell;
        Size::new(
            block.size().width * cell.width,
            block.size().height * cell.height,
        )
    }

    /// A pixel of a block of cells, counted from its top left corner.
    pub fn pixel_of(&self, block: Rect, pos: Pos) -> [u8; 4] {
        let Size { width, height } = self.grid.cell;
        let cell = block.min + Pos::new(pos.x / width, pos.y / height);
        self.pixel(self.grid.pixels(cell).min + Pos::new(pos.x % width, pos.y % height))
    }

    pub fn copy(&self, block: Rect) -> Image {
        Image::from_fn(self.size_of(block), |pos| self.pixel_of(block, pos))
    }

    /// Whether a cell has nothing to see.
    #[cfg(feature = "gui")]
    pub fn is_blank(&self, cell: Pos) -> bool {
        self.grid
            .pixels(cell)
            .cells()
            .all(|pos| self.pixel(pos)[3] == 0)
    }
}
