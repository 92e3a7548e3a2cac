//! A scene's art as other programs take it: sheets, layers of their tiles, and a picture for each thing.
//!
//! Laid one over another, they give exactly the scene's PNG. A designer's own picture is referred to
//! where that holds. Any other is cut into cells, which go on a sheet that is made for the map.

mod made_sheet;
mod pieces;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::made_sheet::MadeSheet;
use self::pieces::{Cutter, Piece};
use super::art::Art;
use super::placed::ArtLayer;
use super::scene::{Owner, Scene};
use crate::content::{Image, PICTURE_CELLS, PictureSheet};
use crate::error::Result;
use crate::grid::{Grid, Pos, Rect, Size, Transform};

/// The first tiles of the made sheet are clear, for a format to give a meaning to.
const CLEAR_TILES: i32 = 5;

pub struct LayeredArt {
    /// Of a cell, in pixels.
    pub side: i32,
    /// The one that was made for the map, and then those of the designer's own that it refers to.
    pub sheets: Vec<ArtSheet>,
    /// From the bottom up.
    pub layers: Vec<TileLayer>,
    /// From the back to the front. They lie under the layers that are overhead, and over the rest.
    pub figures: Vec<Figure>,
    /// The names of the designer's sheets from which some pictures had to be copied, and their cell sizes.
    pub copied: BTreeMap<String, Size>,
    /// For each cell, an index into `stacks`.
    cells: Grid<u32>,
    /// Tiles from the bottom up, each with its layer's `id`.
    stacks: Vec<Vec<(usize, ArtTile)>>,
}

pub struct ArtSheet {
    /// The name of the project's sheet, unless it is the made one.
    pub name: Option<String>,
    pub pictures: PictureSheet,
}

pub struct TileLayer {
    pub name: String,
    /// All its tiles are from the sheet with this index.
    pub sheet: usize,
    /// In percent.
    pub opacity: u8,
    /// With none, it is the backdrop.
    holds: Option<ArtLayer>,
    id: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArtTile {
    /// Its column and row on its sheet.
    pub cell: Pos,
    pub flips: Flips,
}

/// The diagonal comes first, as it does in Tiled and Godot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flips {
    pub diagonal: bool,
    pub across: bool,
    pub down: bool,
}

/// The picture of one thing.
pub struct Figure {
    pub owner: Owner,
    /// The cells of the map that it is drawn on.
    pub bounds: Rect,
    pub sheet: usize,
    /// Its top left cell on that sheet, which is a multiple of its size.
    pub cell: Pos,
}

impl Flips {
    fn of(transform: Transform) -> Self {
        let all = (0..8).map(|bits| Self {
            diagonal: bits & 1 != 0,
            across: bits & 2 != 0,
            down: bits & 4 != 0,
        });
        let mut same = all.filter(|flips| flips.transform() == transform);
        same.next().unwrap_or_default()
    }

    pub fn transform(self) -> Transform {
        let steps = [
            (self.diagonal, Transform::TRANSPOSE),
            (self.across, Transform::FLIP_ACROSS),
            (self.down, Transform::FLIP_DOWN),
        ];
        let taken = steps.into_iter().filter(|&(is_on, _)| is_on);
        taken.fold(Transform::default(), |all, (_, step)| all.then(step))
    }
}

impl TileLayer {
    pub fn is_overhead(&self) -> bool {
        self.holds > Some(ArtLayer::Objects)
    }

    fn shows_terrain(&self) -> bool {
        self.holds <= Some(ArtLayer::Terrain)
    }
}

impl LayeredArt {
    /// `side` is that of a cell, in pixels. A format that cannot flip a tile on its diagonal gets a turned copy.
    pub fn of(scene: &Arc<Scene>, side: i32, has_diagonal_flip: bool) -> Result<Self> {
        let mut chosen = Art::new(scene.clone());
        let cells = Grid::from_fn(scene.size(), |pos| chosen.stack_at(pos).index() as u32);
        let mut builder = Builder {
            art: Self {
                side,
                sheets: Vec::new(),
                layers: Vec::new(),
                figures: Vec::new(),
                copied: BTreeMap::new(),
                cells,
                stacks: Vec::new(),
            },
            made: MadeSheet::new(side),
            own_sheets: Vec::new(),
        };
        let mut cutter = Cutter::new(&chosen, side, has_diagonal_flip);
        let mut icons_of_stacks = Vec::new();
        for index in 0..chosen.stacks().count() {
            let (icons, tiles) = cutter.cut(index).into_iter().partition(Piece::is_icon);
            icons_of_stacks.push(icons);
            let tiles = builder.lay(tiles)?;
            builder.art.stacks.push(tiles);
        }
        for (owner, parts) in figure_parts(scene, &builder.art.cells, &icons_of_stacks) {
            builder.add_figure(owner, &parts)?;
        }
        builder.art.copied = cutter.copied;
        Ok(builder.finish(scene))
    }

    pub fn tile(&self, layer: &TileLayer, pos: Pos) -> Option<ArtTile> {
        let mut tiles = self.stacks[self.cells[pos] as usize].iter();
        tiles.find_map(|&(id, tile)| (id == layer.id).then_some(tile))
    }

    /// The cells of a layer that have a tile, row by row.
    pub fn tiles<'a>(&'a self, layer: &'a TileLayer) -> impl Iterator<Item = (Pos, ArtTile)> {
        let cells = self.cells.size().cells();
        cells.filter_map(move |pos| Some((pos, self.tile(layer, pos)?)))
    }

    /// The layers that show terrain, from the bottom up.
    pub fn terrain_layers(&self) -> impl DoubleEndedIterator<Item = &TileLayer> {
        self.layers.iter().filter(|layer| layer.shows_terrain())
    }
}

/// What is drawn of one thing on one cell.
struct FigurePart<'a> {
    at: Pos,
    pieces: &'a [Piece],
}

/// Each thing with its parts, from the back to the front.
fn figure_parts<'a>(
    scene: &Scene,
    cells: &Grid<u32>,
    icons_of_stacks: &'a [Vec<Piece>],
) -> Vec<(Owner, Vec<FigurePart<'a>>)> {
    let mut figures: BTreeMap<Owner, (i32, Vec<FigurePart<'_>>)> = BTreeMap::new();
    for (at, owners) in scene.owners() {
        let icons = icons_of_stacks[cells[at] as usize].chunk_by(|_, next| next.is_badge);
        // In the ASCII style only the top one is drawn.
        for (pieces, (owner, foot)) in icons.rev().zip(owners.rev()) {
            let (_, parts) = figures.entry(owner).or_insert((foot, Vec::new()));
            // A cell's icons are met from the top down.
            let earlier = parts
                .iter()
                .rposition(|part| part.at != at)
                .map_or(0, |last| last + 1);
            parts.insert(earlier, FigurePart { at, pieces });
        }
    }
    let mut figures: Vec<_> = figures.into_iter().collect();
    figures.sort_by_key(|&(_, (foot, _))| foot);
    let whole = figures
        .into_iter()
        .map(|(owner, (_, parts))| (owner, parts));
    whole.collect()
}

struct Builder {
    art: LayeredArt,
    made: MadeSheet,
    /// The art set's index of each sheet after the made one.
    own_sheets: Vec<usize>,
}

impl Builder {
    /// The index of a piece's sheet, and its tile there.
    fn tile_of(&mut self, piece: &Piece) -> Result<(usize, ArtTile)> {
        let Some((own, tile)) = piece.own else {
            let cell = self.made.add(&piece.pixels)?;
            let flips = Flips::default();
            return Ok((0, ArtTile { cell, flips }));
        };
        if !self.own_sheets.contains(&own) {
            self.own_sheets.push(own);
        }
        let earlier = self.own_sheets.iter().take_while(|&&known| known != own);
        Ok((earlier.count() + 1, tile))
    }

    /// Puts each piece of a cell on the lowest layer that suits it, of those above the piece before.
    fn lay(&mut self, pieces: Vec<Piece>) -> Result<Vec<(usize, ArtTile)>> {
        let mut tiles = Vec::new();
        let mut lowest = 0;
        for piece in pieces.iter().filter(|piece| !piece.is_clear()) {
            let (sheet, tile) = self.tile_of(piece)?;
            let layers = &mut self.art.layers;
            let wanted = (piece.layer, sheet, piece.opacity);
            let suits = |layer: &TileLayer| (layer.holds, layer.sheet, layer.opacity) == wanted;
            let found = layers[lowest..].iter().position(suits);
            let index = found.map(|above| lowest + above).unwrap_or_else(|| {
                let index = layers.partition_point(|layer| layer.holds <= piece.layer);
                let layer = TileLayer {
                    name: String::new(),
                    sheet,
                    opacity: piece.opacity,
                    holds: piece.layer,
                    id: layers.len(),
                };
                layers.insert(index, layer);
                index
            });
            tiles.push((layers[index].id, tile));
            lowest = index + 1;
        }
        Ok(tiles)
    }

    fn add_figure(&mut self, owner: Owner, parts: &[FigurePart<'_>]) -> Result<()> {
        let Some(bounds) = Rect::bounding(parts.iter().map(|part| part.at)) else {
            return Ok(());
        };
        let Size { width, height } = bounds.size();
        if width.max(height) > PICTURE_CELLS {
            return parts
                .chunks(1)
                .try_for_each(|part| self.add_figure(owner, part));
        }
        let mut pieces = parts.iter().flat_map(|part| part.pieces);
        let (sheet, cell) = if let (Some(piece), None) = (pieces.next(), pieces.next()) {
            let (sheet, tile) = self.tile_of(piece)?;
            (sheet, tile.cell)
        } else {
            let side = self.art.side;
            let mut picture = Image::new(Size::new(width * side, height * side), [0; 4]);
            for part in parts {
                let pixels = part.pieces.iter().flat_map(|piece| piece.pixels.iter());
                for (pos, pixel) in pixels.filter(|(_, pixel)| pixel[3] > 0) {
                    picture[(part.at - bounds.min) * side + pos] = pixel;
                }
            }
            (0, self.made.add(&picture)?)
        };
        self.art.figures.push(Figure {
            owner,
            bounds,
            sheet,
            cell,
        });
        Ok(())
    }

    fn finish(mut self, scene: &Scene) -> LayeredArt {
        let own = self.own_sheets.iter().map(|&index| ArtSheet {
            name: Some(scene.art_set.own.name(index).to_owned()),
            pictures: scene.art_set.own.sheet(index).clone(),
        });
        let made = ArtSheet {
            name: None,
            pictures: self.made.finish(),
        };
        self.art.sheets = [made].into_iter().chain(own).collect();
        for alike in self
            .art
            .layers
            .chunk_by_mut(|one, next| one.holds == next.holds)
        {
            for (number, layer) in (1..).zip(alike) {
                let what = match layer.holds {
                    None => "Backdrop",
                    Some(ArtLayer::Ground) => "Ground",
                    Some(ArtLayer::Terrain) => "Art",
                    Some(ArtLayer::Decoration | ArtLayer::Objects) => "Decoration",
                    Some(ArtLayer::Overhead) => "Overhead",
                    Some(ArtLayer::Fog) => "Fog",
                };
                layer.name = format!("{what} {number}");
            }
        }
        self.art
    }
}
