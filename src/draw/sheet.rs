//! Sheets of pictures, and the place that a picture has in a cell.

use std::sync::Arc;

use crate::content::Image;
use crate::grid::{Pos, Size, Transform};

/// Square pictures in one image, numbered from left to right and row by row.
#[derive(Clone, Debug)]
pub struct PictureSheet {
    image: Arc<Image>,
    /// The side of a picture, in pixels.
    side: i32,
}

impl PictureSheet {
    pub fn new(image: Arc<Image>, side: i32) -> Self {
        Self { image, side }
    }

    /// A sheet that is one picture wide, and grows downwards.
    pub fn empty(side: i32) -> Self {
        Self::new(Image::new(Size::new(side, 0), [0; 4]).into(), side)
    }

    /// Adds a picture to a sheet that began empty, and gives its number.
    pub fn push(&mut self, picture: &Image) -> u32 {
        let number = self.image.size().height / self.side;
        Arc::make_mut(&mut self.image).append_rows(picture);
        number as u32
    }

    pub fn side(&self) -> i32 {
        self.side
    }

    fn corner(&self, picture: u32) -> Pos {
        let columns = (self.image.size().width / self.side).max(1);
        Pos::new(picture as i32 % columns, picture as i32 / columns) * self.side
    }

    pub fn has(&self, picture: u32) -> bool {
        self.image.size().contains(self.corner(picture))
    }

    /// A copy of a picture. Whatever lies past the image's edge is clear.
    pub fn picture(&self, picture: u32) -> Image {
        let corner = self.corner(picture);
        Image::from_fn(Size::new(self.side, self.side), |pos| {
            self.image.get(corner + pos).unwrap_or_default()
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SheetId {
    /// The built-in sprites and glyphs, as they have been baked for this map.
    Baked,
    /// The designer's own tile sheet.
    Own,
}

/// The layers of a map's art, from the bottom up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ArtLayer {
    /// The floor under a tile whose picture may have holes.
    Ground,
    Terrain,
    /// What tones down the terrain alone: dimming and mist.
    Haze,
    Objects,
    /// What tones down a remembered cell, objects and all.
    Fog,
}

/// One picture of a sheet, as a cell shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlacedPicture {
    pub layer: ArtLayer,
    pub sheet: SheetId,
    pub picture: u32,
    pub flips: Transform,
}
