//! The sheet that is made for one map, of the pictures that no sheet of the designer's has.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::CLEAR_TILES;
use crate::content::{Image, PictureSheet, Sheet};
use crate::error::{Result, fail};
use crate::grid::{Pos, Size};
use crate::limits::FILE_BYTES;

const COLUMNS: i32 = 32;

pub struct MadeSheet {
    side: i32,
    /// Each picture, with its top left cell.
    pictures: FxHashMap<Image, Pos>,
    /// For each size of picture, the cell where the next one goes.
    next: FxHashMap<(i32, i32), Pos>,
    rows: i32,
}

impl MadeSheet {
    pub fn new(side: i32) -> Self {
        Self {
            side,
            pictures: FxHashMap::default(),
            next: [((1, 1), Pos::new(CLEAR_TILES, 0))].into_iter().collect(),
            rows: 1,
        }
    }

    /// Gives a picture's top left cell. That is a multiple of its size, so that it is one tile of a coarser grid.
    pub fn add(&mut self, picture: &Image) -> Result<Pos> {
        if let Some(&known) = self.pictures.get(picture) {
            return Ok(known);
        }
        let (width, height) = (
            picture.size().width / self.side,
            picture.size().height / self.side,
        );
        let next = self
            .next
            .entry((width, height))
            .or_insert(Pos::new(COLUMNS, 0));
        if next.x + width > COLUMNS {
            *next = Pos::new(0, (self.rows + height - 1) / height * height);
            self.rows = next.y + height;
        }
        let cell = *next;
        next.x += width;
        if 4 * self.pixels().area() as u64 > FILE_BYTES {
            fail!(
                "the map has so many different pictures that their sheet would pass the limit of {} MiB; try a smaller tile size",
                FILE_BYTES >> 20
            );
        }
        self.pictures.insert(picture.clone(), cell);
        Ok(cell)
    }

    fn pixels(&self) -> Size {
        Size::new(COLUMNS * self.side, self.rows * self.side)
    }

    pub fn finish(self) -> PictureSheet {
        let mut image = Image::new(self.pixels(), [0; 4]);
        for (picture, &cell) in &self.pictures {
            image.paste(picture, cell * self.side);
        }
        let sheet = Sheet {
            cell: self.side,
            ..Sheet::default()
        };
        PictureSheet {
            grid: sheet.grid(image.size()),
            image: Arc::new(image),
            transparent: None,
        }
    }
}
