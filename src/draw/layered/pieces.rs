//! Turns the pictures of a cell into pieces that any program stacks up to the same pixels.

use std::collections::BTreeMap;

use super::{ArtTile, Flips};
use crate::content::{Image, Rgb};
use crate::draw::art::Art;
use crate::draw::atlas::{draw_picture, lay_picture, resized};
use crate::draw::placed::{ArtLayer, PlacedPicture, Source};
use crate::grid::{Grid, Pos, Rect, Size};

/// What one picture comes to on one cell.
pub struct Piece {
    /// With none, it is the backdrop.
    pub layer: Option<ArtLayer>,
    pub pixels: Image,
    /// The art set's index of the designer's sheet that has it, and its tile there.
    pub own: Option<(usize, ArtTile)>,
    /// In percent.
    pub opacity: u8,
    /// It goes with the icon before it.
    pub is_badge: bool,
}

impl Piece {
    fn made(layer: Option<ArtLayer>, pixels: Image) -> Self {
        Self {
            layer,
            pixels,
            own: None,
            opacity: 100,
            is_badge: false,
        }
    }

    pub fn is_icon(&self) -> bool {
        self.layer == Some(ArtLayer::Objects)
    }

    pub fn is_clear(&self) -> bool {
        self.pixels.iter().all(|(_, pixel)| pixel[3] == 0)
    }

    fn hides(&self, pos: Pos) -> bool {
        !self.is_icon() && self.opacity == 100 && self.pixels[pos][3] == u8::MAX
    }
}

pub struct Cutter<'a> {
    art: &'a Art,
    /// Of a piece.
    size: Size,
    has_diagonal_flip: bool,
    /// The designer's sheets from which pictures were copied, and their cell sizes.
    pub copied: BTreeMap<String, Size>,
}

impl<'a> Cutter<'a> {
    pub fn new(art: &'a Art, side: i32, has_diagonal_flip: bool) -> Self {
        Self {
            art,
            size: Size::new(side, side),
            has_diagonal_flip,
            copied: BTreeMap::new(),
        }
    }

    /// The pieces of the stack with an index, from the bottom up.
    pub fn cut(&mut self, stack: usize) -> Vec<Piece> {
        let art_set = &self.art.scene().art_set;
        let mut drawn = Grid::new(Size::new(art_set.side, art_set.side), art_set.backdrop);
        let mut before = Grid::new(self.size, art_set.backdrop);
        let mut pieces = Vec::new();
        for placed in self.art.stacks().pictures(stack) {
            draw_picture(self.art, placed, &mut drawn);
            let after = resized(&drawn, self.size.width);
            let is_exact = |piece: &Piece| {
                let blended = |(pos, pixel)| before[pos].blend(pixel, piece.opacity) == after[pos];
                piece.pixels.iter().all(blended)
            };
            let own = self.as_it_is(placed).filter(is_exact);
            pieces.push(own.unwrap_or_else(|| self.flattened(placed, &before, &after)));
            before = after;
        }
        if !(self.size.cells()).all(|pos| pieces.iter().any(|piece| piece.hides(pos))) {
            let backdrop = Image::new(self.size, art_set.backdrop.opaque());
            pieces.insert(0, Piece::made(None, backdrop));
        }
        pieces
    }

    /// A picture as a tile of its own sheet, if it lies on the grid at that sheet's size.
    fn as_it_is(&self, placed: PlacedPicture) -> Option<Piece> {
        let art_set = &self.art.scene().art_set;
        let Source::Own {
            sheet: index,
            block,
        } = placed.source
        else {
            return None;
        };
        let (sheet, side) = (art_set.own.sheet(index), art_set.side);
        let (corner, flips) = (placed.area.min, Flips::of(placed.flips));
        let is_on_grid = corner.x % side == 0 && corner.y % side == 0 && placed.quarter.is_none();
        if !is_on_grid
            || sheet.grid.cell != self.size
            || (flips.diagonal && !self.has_diagonal_flip)
        {
            return None;
        }
        let unflip = placed.flips.inverse();
        let within = Pos::new(-corner.x / side, -corner.y / side);
        let cell = block.min + unflip.apply(within, placed.flips.size(block.size()));
        let pixel = |pos| sheet.pixel_of(Rect::spanning(cell, cell), unflip.apply(pos, self.size));
        Some(Piece {
            own: Some((index, ArtTile { cell, flips })),
            opacity: placed.opacity,
            ..Piece::made(Some(placed.layer), Image::from_fn(self.size, pixel))
        })
    }

    /// A picture whose every pixel is clear, or is just what the cell shows once it is drawn.
    /// Programs round their blending in different ways, and this leaves them none to do.
    fn flattened(&mut self, placed: PlacedPicture, before: &Grid<Rgb>, after: &Grid<Rgb>) -> Piece {
        let art_set = &self.art.scene().art_set;
        let mut covered = Grid::new(Size::new(art_set.side, art_set.side), Rgb([0; 3]));
        lay_picture(self.art, placed, |pos, pixel| {
            covered[pos] = Rgb([pixel[3]; 3])
        });
        let covered = resized(&covered, self.size.width);
        let pixels = Image::from_fn(self.size, |pos| {
            let shows = covered[pos] != Rgb([0; 3]) || before[pos] != after[pos];
            if shows { after[pos].opaque() } else { [0; 4] }
        });
        let piece = Piece {
            is_badge: self.art.stacks().is_badge(placed.source),
            ..Piece::made(Some(placed.layer), pixels)
        };
        if let Source::Own { sheet, .. } = placed.source
            && !piece.is_clear()
        {
            let cell = art_set.own.sheet(sheet).grid.cell;
            self.copied.insert(art_set.own.name(sheet).to_owned(), cell);
        }
        piece
    }
}
