//! A map's tile sets and tiles as pictures.

use super::layers::{Extent, Layer};
use super::linked::Linked;
use super::node::{Node, Point, colour};
use super::objects::Placed;
use crate::content::{PICTURE_CELLS, Sheet};
use crate::formats::drawn::{DrawnArt, DrawnLayer, DrawnPicture, DrawnSheet};
use crate::formats::round_trip::flips_of;
use crate::grid::{Pos, Size};

pub(super) struct ArtReader<'a> {
    linked: &'a Linked<'a>,
    extent: Extent,
    art: DrawnArt,
}

impl<'a> ArtReader<'a> {
    pub fn new(map: &Node, linked: &'a Linked<'a>, extent: Extent) -> Self {
        let mut reader = Self {
            linked,
            extent,
            art: DrawnArt {
                backdrop: colour(&map.backgroundcolor),
                ..DrawnArt::default()
            },
        };
        for set in &linked.tilesets {
            let cells = reader.cells_of_a_tile(set);
            let (width, height) = (
                set.tilewidth as i32 / cells.width,
                set.tileheight as i32 / cells.height,
            );
            if set.image.is_empty() {
                reader.art.remarks.push(format!(
                    "the tile set \"{}\" has no one image, so its pictures are left out",
                    set.name
                ));
            } else if f64::from(width) != extent.cell.x || extent.cell.x != extent.cell.y {
                reader.art.remarks.push(format!(
                    "the tiles of \"{}\" are drawn as wide as a square cell",
                    set.name
                ));
            }
            let sheet = Sheet {
                image: set.image.clone(),
                cell: width,
                cell_height: Some(height).filter(|&height| height != width),
                margin: set.margin,
                spacing: set.spacing,
                transparent: colour(&set.transparentcolor),
                names: Vec::new(),
            };
            reader.art.sheets.push(DrawnSheet {
                name: set.name.clone(),
                sheet,
            });
        }
        reader
    }

    /// A tile that is several of the map's cells wide is a block of its sheet, unless gaps forbid that.
    fn cells_of_a_tile(&self, set: &Node) -> Size {
        let cells = [
            set.tilewidth / self.extent.cell.x,
            set.tileheight / self.extent.cell.y,
        ];
        let is_whole =
            |cells: &f64| cells.fract() == 0.0 && (1.0..=f64::from(PICTURE_CELLS)).contains(cells);
        if set.spacing == 0 && cells.iter().all(is_whole) {
            Size::new(cells[0] as i32, cells[1] as i32)
        } else {
            Size::new(1, 1)
        }
    }

    fn picture(&self, id: u32, at: Pos, offset: Pos) -> Option<DrawnPicture> {
        let tile = self
            .linked
            .tile(id)
            .filter(|tile| !tile.set.image.is_empty())?;
        let (set, cells) = (tile.set, self.cells_of_a_tile(tile.set));
        let fitting = || {
            (f64::from(set.imagewidth) - f64::from(set.margin) + f64::from(set.spacing))
                / (set.tilewidth + f64::from(set.spacing))
        };
        let columns = if set.columns > 0 {
            set.columns as u32
        } else {
            (fitting() as u32).max(1)
        };
        let (column, row) = (
            u16::try_from(tile.local % columns).ok()?,
            u16::try_from(tile.local / columns).ok()?,
        );
        let own = |pixels: f64| pixels.clamp(-1e6, 1e6) as i32;
        Some(DrawnPicture {
            at,
            offset: offset + Pos::new(own(set.tileoffset.x), own(set.tileoffset.y)),
            sheet: tile.index,
            cell: Pos::new(
                i32::from(column) * cells.width,
                i32::from(row) * cells.height,
            ),
            cells,
            flips: flips_of(id),
        })
    }

    /// Adds a layer's tiles, or the pictures of its objects.
    pub fn add(&mut self, layer: &Layer, objects: &[Placed]) {
        let (_, offset) = self.extent.split(layer.offset);
        let mut pictures: Vec<DrawnPicture> = layer
            .tiles
            .iter()
            .filter_map(|&(at, id)| self.picture(id, at, offset))
            .collect();
        for object in objects {
            let Some((id, tile)) = object
                .node
                .gid
                .and_then(|id| Some((id, self.linked.tile(id)?)))
            else {
                continue;
            };
            let (node, cell) = (&object.node, self.extent.cell);
            if node.rotation.unwrap_or(0.0) != 0.0
                || (node.width, node.height)
                    != (Some(tile.set.tilewidth), Some(tile.set.tileheight))
            {
                self.art.remarks.push(format!(
                    "the picture of object {} is neither turned nor stretched",
                    node.id
                ));
            }
            let foot = Point {
                x: object.middle.x - tile.set.tilewidth / 2.0,
                y: object.middle.y + tile.set.tileheight / 2.0 - cell.y,
            };
            let (_, offset) = self.extent.split(foot);
            let at = self.extent.cell_at(Point {
                x: foot.x - f64::from(offset.x) + cell.x / 2.0,
                y: foot.y - f64::from(offset.y) + cell.y / 2.0,
            });
            pictures.extend(self.picture(id, at, offset));
        }
        if !pictures.is_empty() {
            // An object's picture hides the glyph that stands for it.
            let (name, overhead) = (
                layer.node.name.clone(),
                !objects.is_empty() || self.art.layers.last().is_some_and(|last| last.overhead),
            );
            self.art.layers.push(DrawnLayer {
                name,
                opacity: layer.opacity,
                overhead,
                under: None,
                pictures,
            });
        }
    }

    pub fn finish(self) -> DrawnArt {
        self.art
    }
}
