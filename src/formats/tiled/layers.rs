//! A map's layers out of their groups, and their tiles decoded on to one extent.

use super::node::{Node, Point};
use crate::error::{Result, fail};
use crate::formats::drawing::Limit;
use crate::formats::round_trip::{LayerRole, OWN_PROPERTY, checked_size};
use crate::grid::{Pos, Rect, Size};

/// A layer, with what its groups do to it.
pub(super) struct Layer {
    pub node: Node,
    pub is_visible: bool,
    pub opacity: f64,
    /// In pixels.
    pub offset: Point,
    /// Each cell of the drawing that has a tile, with its global id and flips.
    pub tiles: Vec<(Pos, u32)>,
}

impl Layer {
    pub fn has_tiles(&self) -> bool {
        !matches!(self.node.kind.as_str(), "objectgroup" | "imagelayer")
    }

    /// What it is for, if it is one that our exports add.
    pub fn role(&self) -> Option<LayerRole> {
        LayerRole::named(self.node.text_property(OWN_PROPERTY)?)
    }
}

/// From the bottom up.
pub(super) fn flatten(nodes: Vec<Node>, group: Option<&Layer>, layers: &mut Vec<Layer>) {
    for mut node in nodes {
        let inner = std::mem::take(&mut node.layers);
        let moved = group.map_or(Point::default(), |group| group.offset);
        let layer = Layer {
            is_visible: node.visible != Some(false) && group.is_none_or(|group| group.is_visible),
            opacity: node.opacity.unwrap_or(1.0) * group.map_or(1.0, |group| group.opacity),
            offset: Point {
                x: moved.x + node.offsetx,
                y: moved.y + node.offsety,
            },
            tiles: Vec::new(),
            node,
        };
        if layer.node.kind == "group" {
            flatten(inner, Some(&layer), layers);
        } else {
            layers.push(layer);
        }
    }
}

/// The cells of Tiled's map that the drawing covers.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub left: i64,
    pub top: i64,
    pub size: Size,
    /// Of a cell, in pixels.
    pub cell: Point,
}

impl Extent {
    /// The cell of the drawing that a pixel of the map is in.
    pub fn cell_at(self, pixel: Point) -> Pos {
        let along = |pixel: f64, cell: f64, first: i64| {
            ((pixel / cell).floor() - first as f64).clamp(-1e6, 1e6) as i32
        };
        Pos::new(
            along(pixel.x, self.cell.x, self.left),
            along(pixel.y, self.cell.y, self.top),
        )
    }

    /// An offset as the nearest number of cells, and the pixels that are left over.
    pub fn split(self, offset: Point) -> (Pos, Pos) {
        let cells = |pixels: f64, cell: f64| (pixels / cell).round().clamp(-1e6, 1e6);
        let (x, y) = (cells(offset.x, self.cell.x), cells(offset.y, self.cell.y));
        let left = |pixels: f64| pixels.round().clamp(-1e6, 1e6) as i32;
        (
            Pos::new(x as i32, y as i32),
            Pos::new(
                left(offset.x - x * self.cell.x),
                left(offset.y - y * self.cell.y),
            ),
        )
    }
}

/// Decodes every layer's tiles. An infinite map is cut down to them, since its declared size is unreliable.
pub(super) fn decode(map: &Node, layers: &mut [Layer], limit: Limit) -> Result<Extent> {
    let mut count = 0;
    for layer in layers.iter_mut().filter(|layer| layer.has_tiles()) {
        let node = &mut layer.node;
        count += 1;
        // A finite layer holds its tiles itself.
        if node.chunks.is_empty() && !map.infinite && node.data.is_some() {
            let (width, height, data) = (
                node.width.or(map.width),
                node.height.or(map.height),
                node.data.take(),
            );
            node.chunks.push(Node {
                width,
                height,
                data,
                ..Node::default()
            });
        }
    }
    let mut extent = around_chunks(map, layers, count)?;
    if !map.infinite {
        limit.admit(extent.size)?;
    }
    for layer in layers.iter_mut() {
        let (by, _) = extent.split(layer.offset);
        for chunk in std::mem::take(&mut layer.node.chunks) {
            let [x, y, width, height] = bounds(&chunk);
            let Some(data) = chunk.data else { continue };
            let ids = data.ids((width * height) as usize, &layer.node.compression);
            let ids =
                ids.map_err(|error| error.within(format!("layer \"{}\"", layer.node.name)))?;
            let corner = Pos::new((x - extent.left) as i32, (y - extent.top) as i32) + by;
            let cells = Rect::at(corner, Size::new(width as i32, height as i32)).cells();
            layer
                .tiles
                .extend(cells.zip(ids).filter(|&(_, id)| id != 0));
        }
    }
    if map.infinite {
        let Some(used) = Rect::bounding(
            layers
                .iter()
                .flat_map(|layer| &layer.tiles)
                .map(|&(at, _)| at),
        ) else {
            fail!("the map has no tile layer with anything in it")
        };
        extent.size = checked_size(
            used.size().width.into(),
            used.size().height.into(),
            count,
            4,
        )?;
        limit.admit(extent.size)?;
        (extent.left, extent.top) = (
            extent.left.saturating_add(used.min.x.into()),
            extent.top.saturating_add(used.min.y.into()),
        );
        for (at, _) in layers.iter_mut().flat_map(|layer| &mut layer.tiles) {
            *at = *at - used.min;
        }
    }
    Ok(extent)
}

/// As the file gives them, not yet checked against any limit.
fn bounds(chunk: &Node) -> [i64; 4] {
    [
        chunk.x,
        chunk.y,
        chunk.width.unwrap_or(0.0),
        chunk.height.unwrap_or(0.0),
    ]
    .map(|cells| cells as i64)
}

fn around_chunks(map: &Node, layers: &[Layer], count: usize) -> Result<Extent> {
    let chunks = || {
        layers
            .iter()
            .flat_map(|layer| &layer.node.chunks)
            .map(bounds)
    };
    let (Some(left), Some(top)) = (
        chunks().map(|[x, ..]| x).min(),
        chunks().map(|[_, y, ..]| y).min(),
    ) else {
        fail!("the map has no tile layer with anything in it")
    };
    let (mut right, mut bottom, mut tiles) = (left, top, 0);
    for [x, y, width, height] in chunks() {
        checked_size(width, height, 1, 4)?;
        (right, bottom) = (
            right.max(x.saturating_add(width)),
            bottom.max(y.saturating_add(height)),
        );
        tiles += width * height;
    }
    let size = checked_size(
        right.saturating_sub(left),
        bottom.saturating_sub(top),
        count,
        4,
    )?;
    if tiles > (size.area() * count) as i64 {
        fail!("the map's chunks overlap, past the limit of one tile to a cell");
    }
    let side = |pixels: f64| if pixels >= 1.0 { pixels } else { 1.0 };
    Ok(Extent {
        left,
        top,
        size,
        cell: Point {
            x: side(map.tilewidth),
            y: side(map.tileheight),
        },
    })
}
