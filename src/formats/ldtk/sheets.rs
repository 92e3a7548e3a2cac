//! LDtk's tile sets as sheets.

use super::file::{TileRect, Tileset, Uid};
use crate::content::{PICTURE_CELLS, Picture, PictureSheet, Sheet};
use crate::error::Result;
use crate::formats::import::{Host, KnownSheet};
use crate::grid::{Pos, Size};

pub struct TileSheet {
    uid: Uid,
    pub known: KnownSheet,
    pixels: PictureSheet,
    /// As LDtk counts them, which may be one more than the sheet has whole.
    columns: i32,
}

pub struct Sheets(Vec<TileSheet>);

impl Sheets {
    /// An image that cannot be read is an error if a layer draws from it.
    pub fn new(
        host: &mut impl Host,
        tilesets: &[Tileset],
        is_drawn_from: impl Fn(Uid) -> bool,
    ) -> Result<Self> {
        let mut sheets = Vec::new();
        for set in tilesets {
            let name = &set.identifier;
            let Some(image) = set.rel_path.clone() else {
                host.remark(format!(
                    "the tile set \"{name}\" has no image file, so its pictures are left out"
                ));
                continue;
            };
            let sheet = Sheet {
                image,
                cell: set.tile_grid_size,
                margin: set.padding,
                spacing: set.spacing,
                ..Sheet::default()
            };
            match host.add_sheet(name, sheet) {
                Ok(known) => sheets.push(TileSheet {
                    uid: set.uid,
                    pixels: PictureSheet::load(&known.name, host.library())?,
                    columns: if set.columns > 0 {
                        set.columns
                    } else {
                        known.grid.cells.width.max(1)
                    },
                    known,
                }),
                Err(error) if is_drawn_from(set.uid) => return Err(error),
                Err(error) => host.remark(format!("the tile set \"{name}\" is left out: {error}")),
            }
        }
        Ok(Self(sheets))
    }

    pub fn index(&self, uid: Uid) -> Option<usize> {
        self.0.iter().position(|sheet| sheet.uid == uid)
    }

    pub fn get(&self, uid: Uid) -> Option<&TileSheet> {
        Some(&self.0[self.index(uid)?])
    }

    pub fn known(&self) -> Vec<Option<KnownSheet>> {
        self.0
            .iter()
            .map(|sheet| Some(sheet.known.clone()))
            .collect()
    }

    pub fn picture(&self, rect: TileRect) -> Option<Picture> {
        let sheet = self.get(rect.tileset_uid)?;
        let grid = sheet.known.grid;
        let cells = |pixels: u16| {
            ((i32::from(pixels) + grid.spacing) / (grid.cell.width + grid.spacing))
                .clamp(1, PICTURE_CELLS)
        };
        Some(sheet.known.picture(
            sheet.cell_at([rect.x, rect.y]),
            Size::new(cells(rect.w), cells(rect.h)),
        ))
    }
}

impl TileSheet {
    pub fn cell(&self, id: i32) -> Pos {
        let id = id.clamp(0, 1 << 24);
        Pos::new(id % self.columns, id / self.columns)
    }

    /// The cell whose top left corner is at a pixel.
    pub fn cell_at(&self, pixel: [u16; 2]) -> Pos {
        let grid = self.known.grid;
        let [x, y] = pixel.map(|along| {
            (i32::from(along) - grid.margin).max(0) / (grid.cell.width + grid.spacing)
        });
        Pos::new(x, y)
    }

    pub fn is_opaque(&self, cell: Pos) -> bool {
        let grid = self.known.grid;
        grid.cells.contains(cell)
            && grid
                .pixels(cell)
                .cells()
                .all(|pixel| self.pixels.pixel(pixel)[3] == u8::MAX)
    }
}
