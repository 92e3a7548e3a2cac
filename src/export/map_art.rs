//! The art that a map file can carry, so that any game can draw the map.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::Serialize;

use super::engine::EngineMap;
use super::format::{Format, PictureOptions};
use super::model::ExportMap;
use super::source::ExportSource;
use crate::content::{Library, PictureSheet, Preset, Ref};
use crate::draw::check_picture_size;
use crate::error::{Error, Result};
use crate::formats::png;
use crate::formats::round_trip::flip_bits;
use crate::grid::Size;
use crate::level::Level;

/// What the `image` of a sheet that was made for one map starts with.
const DATA_URL: &str = "data:image/png;base64,";

/// The pictures of a map. Draw the layers that are not overhead, then the figures, then the other layers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Art {
    /// The side of a cell, in pixels.
    pub tile_size: i32,
    /// What the pictures are cut from.
    pub sheets: Vec<ArtSheet>,
    /// From the bottom up.
    pub layers: Vec<ArtLayer>,
    /// The pictures of things, in the order that they are drawn.
    pub figures: Vec<ArtFigure>,
}

/// Pictures on a grid, numbered from zero, row by row.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ArtSheet {
    /// The name of one of the project's sheets, or a `data:` URL. [`Project::sheet`](crate::Project::sheet) reads both.
    pub image: String,
    /// How many pictures a row has.
    pub columns: i32,
    /// The pixels round them all.
    pub margin: i32,
    /// The pixels between them.
    pub spacing: i32,
}

/// A picture, or none, for each cell.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ArtLayer {
    /// What the designer calls it.
    pub name: String,
    /// An index into the sheets.
    pub sheet: usize,
    /// From 0 to 1.
    pub opacity: f64,
    /// It goes over the figures.
    pub overhead: bool,
    /// Row by row: 0 for none, or one more than a picture's number, with flips as Tiled has them.
    pub tiles: Vec<u32>,
}

/// The picture of a thing.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ArtFigure {
    /// As the map file names it.
    pub kind: &'static str,
    /// The `id` of its object, which is one more than its index. The start, exits and gates have none.
    pub object: Option<usize>,
    /// `[x, y, width, height]`, in cells.
    pub bounds: [i32; 4],
    /// An index into the sheets.
    pub sheet: usize,
    /// That of its top left cell.
    pub number: i32,
}

/// The PNG that an [`ArtSheet::image`] stands for.
pub fn sheet_png(image: &str, library: &Library) -> Result<Vec<u8>> {
    match image.strip_prefix(DATA_URL) {
        Some(data) => BASE64
            .decode(data)
            .map_err(|error| Error::new(format!("the image's data is damaged: {error}"))),
        None => png::encode(&PictureSheet::load(&Ref::to(image), library)?.pixels()),
    }
}

impl Art {
    /// Art that needs no files beside it.
    pub(crate) fn of(level: &Level, library: &Library, options: &PictureOptions) -> Result<Self> {
        check_picture_size(Size::new(1, 1), options.tile_size)?;
        let source = ExportSource {
            level,
            library,
            preset: &Preset::default(),
            prefab: None,
        };
        let map = source.model(options.style);
        let mut engine = EngineMap::new(&map, Format::Json, options.tile_size as i32, library)?;
        for (image, sheet) in engine.images.iter_mut().zip(&engine.art.sheets) {
            image.path = match &sheet.name {
                Some(name) => name.clone(),
                None => format!("{DATA_URL}{}", BASE64.encode(image.png()?)),
            };
        }
        Ok(Self::new(&engine, &map))
    }

    pub(super) fn new(map: &EngineMap, model: &ExportMap<'_>) -> Self {
        let (cells, listed) = (model.level.size(), model.objects.len());
        // The indices of the things that the file lists as objects.
        let objects = model.marker_count()..listed;
        let art = &map.art;
        let grid = |sheet: usize| art.sheets[sheet].pictures.grid;
        let sheets = map
            .images
            .iter()
            .enumerate()
            .map(|(index, image)| ArtSheet {
                image: image.path.clone(),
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
            ArtLayer {
                name: layer.name.clone(),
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
                figures.push(ArtFigure {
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
