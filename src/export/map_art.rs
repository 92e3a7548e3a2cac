//! The art that a map file can carry, so that any game can draw the map.

use std::ops::Range;

use serde::Serialize;

use super::engine::EngineMap;
use crate::formats::round_trip::flip_bits;
use crate::grid::Size;

#[derive(Serialize)]
pub struct MapArt<'a> {
    tile_size: i32,
    sheets: Vec<Sheet<'a>>,
    layers: Vec<Layer<'a>>,
    figures: Vec<Figure<'a>>,
}

#[derive(Serialize)]
struct Sheet<'a> {
    image: &'a str,
    columns: i32,
    margin: i32,
    spacing: i32,
}

#[derive(Serialize)]
struct Layer<'a> {
    name: &'a str,
    sheet: usize,
    opacity: f64,
    overhead: bool,
    /// Row by row: 0 for none, or one more than a picture's number, with flips as Tiled has them.
    tiles: Vec<u32>,
}

#[derive(Serialize)]
struct Figure<'a> {
    kind: &'a str,
    /// The `id` of its object, unless it is the start, an exit, a gate or a script character.
    object: Option<usize>,
    /// `[x, y, width, height]`, in cells.
    bounds: [i32; 4],
    sheet: usize,
    /// That of its top left cell.
    number: i32,
}

impl<'a> MapArt<'a> {
    /// `objects` are the indices of the things that the file lists as objects.
    pub fn new(map: &'a EngineMap, cells: Size, objects: Range<usize>) -> Self {
        let art = &map.art;
        let grid = |sheet: usize| art.sheets[sheet].pictures.grid;
        let sheets = map.images.iter().enumerate().map(|(index, image)| Sheet {
            image: &image.path,
            columns: grid(index).cells.width,
            margin: grid(index).margin,
            spacing: grid(index).spacing,
        });
        let layers = art.layers.iter().map(|layer| {
            let number = |pos| {
                let tile = art.tile(layer, pos)?;
                let flips = tile.flips;
                Some(
                    (grid(layer.sheet).number(tile.cell) as u32 + 1) | flip_bits(flips.transform()),
                )
            };
            Layer {
                name: &layer.name,
                sheet: layer.sheet,
                opacity: f64::from(layer.opacity) / 100.0,
                overhead: layer.is_overhead(),
                tiles: cells.cells().map(|pos| number(pos).unwrap_or(0)).collect(),
            }
        });
        let mut figures = Vec::new();
        for (index, pictures) in map.drawn_things() {
            for figure in pictures {
                let (at, size) = (figure.bounds.min, figure.bounds.size());
                figures.push(Figure {
                    kind: map.things[index].class,
                    object: objects.contains(&index).then(|| index - objects.start + 1),
                    bounds: [at.x, at.y, size.width, size.height],
                    sheet: figure.sheet,
                    number: grid(figure.sheet).number(figure.cell),
                });
            }
        }
        Self {
            tile_size: art.side,
            sheets: sheets.collect(),
            layers: layers.collect(),
            figures,
        }
    }
}
