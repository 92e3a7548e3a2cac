//! A picture with its overlays and legend as rows of pixels, one band at a time, so that a huge
//! map never has to fit in memory.

use std::collections::{BTreeMap, BTreeSet};

use super::face::CellAppearance;
use super::{ArtSet, Atlas, Icon, Label, Overlay, Scene, font};
use crate::content::{Feature, Machine, Rgb, Species};
use crate::error::{Result, fail};
use crate::grid::{Grid, Pos, Rect, Size, shapes};
use crate::level::{ObjectKind, TileId};
use crate::limits::PICTURE_SIDE;

const PLATE: Rgb = Rgb::hex(0x0c0a14);
const TEXT: Rgb = Rgb::hex(0xe8e4f0);
/// The side of a legend's swatches and the height of its lines, in pixels.
const SWATCH: i32 = 16;
const LINE: i32 = 20;

/// A picture laid out for export.
pub struct Poster<'a> {
    scene: &'a Scene,
    overlays: &'a [Overlay],
    tile: i32,
    legend: Vec<(Grid<Rgb>, String)>,
}

/// Some whole rows of the poster.
struct Band {
    top: i32,
    pixels: Grid<Rgb>,
}

impl Band {
    fn bounds(&self) -> Rect {
        Rect::at(Pos::new(0, self.top), self.pixels.size())
    }

    fn wash(&mut self, area: Rect, colour: Rgb, percent: u8) {
        for pos in area
            .clipped(self.bounds())
            .cells()
            .map(|pos| pos - Pos::new(0, self.top))
        {
            self.pixels[pos] = self.pixels[pos].mix(colour, percent);
        }
    }

    fn put(&mut self, dots: impl IntoIterator<Item = (Pos, Rgb)>) {
        dots.into_iter()
            .for_each(|(dot, colour)| self.pixels.set(dot - Pos::new(0, self.top), colour));
    }
}

impl<'a> Poster<'a> {
    pub fn new(
        scene: &'a Scene,
        overlays: &'a [Overlay],
        tile: u32,
        with_legend: bool,
    ) -> Result<Self> {
        Self::check_size(scene.size(), tile)?;
        let legend = if with_legend {
            legend(scene, overlays)
        } else {
            Vec::new()
        };
        let poster = Self {
            scene,
            overlays,
            tile: tile as i32,
            legend,
        };
        within_limit(poster.size(), tile).map(|()| poster)
    }

    /// Whether a map of this size can be drawn, which is known before it is generated.
    pub fn check_size(map: Size, tile: u32) -> Result<()> {
        if tile == 0 || tile > 256 {
            fail!(
                "the tile size is {tile} px, but must be from 1 to 256 (and the limit for a picture is {PICTURE_SIDE} px a side)"
            );
        }
        within_limit(
            Size::new(map.width * tile as i32, map.height * tile as i32),
            tile,
        )
    }

    fn map_size(&self) -> Size {
        Size::new(
            self.scene.size().width * self.tile,
            self.scene.size().height * self.tile,
        )
    }

    /// The width of one of the legend's columns, and how many there are.
    fn legend_columns(&self) -> (i32, i32) {
        let width = self
            .legend
            .iter()
            .map(|(_, text)| font::width(text, 1))
            .max()
            .unwrap_or(0)
            + SWATCH
            + LINE;
        (width, (self.map_size().width / width).max(1))
    }

    pub fn size(&self) -> Size {
        let lines = self.legend.len().div_ceil(self.legend_columns().1 as usize) as i32;
        Size::new(
            self.map_size().width,
            self.map_size().height + lines * LINE + lines.min(1) * LINE / 2,
        )
    }

    /// Hands over every row of pixels, from the top.
    pub fn render(&self, mut row: impl FnMut(&[Rgb]) -> Result<()>) -> Result<()> {
        let (mut atlas, mut scaled) = (Atlas::default(), Vec::new());
        let (width, tile) = (self.map_size().width, self.tile);
        for y in 0..self.scene.size().height {
            let mut band = Band {
                top: y * tile,
                pixels: Grid::new(Size::new(width, tile), PLATE),
            };
            for x in 0..self.scene.size().width {
                let slot = atlas.slot(self.scene, Pos::new(x, y));
                scaled.extend(
                    atlas.cells()[scaled.len()..]
                        .iter()
                        .map(|cell| resized(cell, tile)),
                );
                band.pixels.paste(&scaled[slot.0], Pos::new(x * tile, 0));
            }
            self.annotate(&mut band, y);
            band.pixels.rows().try_for_each(&mut row)?;
        }
        let top = self.map_size().height;
        let mut band = Band {
            top,
            pixels: Grid::new(Size::new(width, self.size().height - top), PLATE),
        };
        let (column_width, columns) = self.legend_columns();
        for (index, (swatch, text)) in (0..).zip(&self.legend) {
            let corner = Pos::new(
                index % columns * column_width + 8,
                top + index / columns * LINE + 7,
            );
            band.put(swatch.iter().map(|(dot, colour)| (dot + corner, colour)));
            band.put(font::ink(text, 1).map(|dot| (dot + corner + Pos::new(SWATCH + 5, 4), TEXT)));
        }
        band.pixels.rows().try_for_each(row)
    }

    fn annotate(&self, band: &mut Band, y: i32) {
        let (tile, cell) = (self.tile, Size::new(self.tile, self.tile));
        for overlay in self.overlays {
            for pos in (0..self.scene.size().width).map(|x| Pos::new(x, y)) {
                if let Some(key) = overlay.key_at(pos) {
                    band.wash(Rect::at(pos * tile, cell), key.colour, overlay.strength);
                }
            }
            for (cells, colour) in &overlay.trails {
                for leg in cells
                    .windows(2)
                    .filter(|leg| (leg[0].y.min(leg[1].y)..=leg[0].y.max(leg[1].y)).contains(&y))
                {
                    let line =
                        shapes::line(leg[0] * tile + cell.centre(), leg[1] * tile + cell.centre());
                    band.put(
                        line.flat_map(|dot| dot.within(tile / 14))
                            .map(|dot| (dot, *colour)),
                    );
                }
            }
        }
        self.overlays
            .iter()
            .flat_map(|overlay| &overlay.labels)
            .for_each(|label| self.write(band, label));
    }

    fn write(&self, band: &mut Band, label: &Label) {
        let scale = (self.tile / if label.in_cell { 24 } else { 16 }).max(1);
        let size = Size::new(font::width(&label.text, scale), font::GLYPH.height * scale);
        let centred =
            label.at * self.tile + Size::new(self.tile, self.tile).centre() - size.centre();
        let corner = Pos::new(
            centred.x.min(self.map_size().width - size.width - 2).max(2),
            centred.y.max(2),
        );
        let plate = Rect::at(corner, size).grown(if label.in_cell { 1 } else { 2 });
        if plate.clipped(band.bounds()).size().area() > 0 {
            band.wash(plate, PLATE, if label.in_cell { 55 } else { 85 });
            band.put(font::ink(&label.text, scale).map(|dot| (dot + corner, label.colour)));
        }
    }
}

/// Enlarges by repeating pixels and shrinks by averaging them.
pub fn resized(cell: &Grid<Rgb>, side: i32) -> Grid<Rgb> {
    let source = cell.size().width;
    Grid::from_fn(Size::new(side, side), |pos| {
        let min = Pos::new(pos.x * source / side, pos.y * source / side);
        let max = Pos::new(
            ((pos.x + 1) * source / side - 1).max(min.x),
            ((pos.y + 1) * source / side - 1).max(min.y),
        );
        let area = Rect { min, max };
        Rgb([0, 1, 2].map(|channel| {
            (area
                .cells()
                .map(|dot| usize::from(cell[dot].0[channel]))
                .sum::<usize>()
                / area.size().area()) as u8
        }))
    })
}

impl ArtSet {
    /// A tile as it looks standing alone on floor.
    pub fn swatch(&self, tile: TileId) -> Grid<Rgb> {
        let stands_out = self.tiles[tile.index()].solid
            || self.tiles[tile.index()].fit == crate::content::Fit::Pool;
        self.paint(
            CellAppearance {
                tile,
                edges: if stands_out { 0b0101_0101 } else { 0 },
                ..CellAppearance::default()
            },
            &[],
        )
    }

    pub fn icon_swatch(&self, icon: &Icon) -> Grid<Rgb> {
        self.paint(
            CellAppearance {
                tile: TileId::FLOOR,
                ..CellAppearance::default()
            },
            std::slice::from_ref(icon),
        )
    }
}

/// Each tile and icon on the map, then each overlay's keys.
fn legend(scene: &Scene, overlays: &[Overlay]) -> Vec<(Grid<Rgb>, String)> {
    let art_set = &scene.art_set;
    let tiles: BTreeSet<TileId> = scene.terrain.rows().flatten().copied().collect();
    let plain = |icon: &Icon| Icon {
        sprite: icon.sprite.clone(),
        ..Icon::new(&icon.name, None, icon.glyph, icon.colour)
    };
    let icons: BTreeMap<&str, &Icon> = scene
        .all_icons()
        .map(|icon| (icon.name.as_str(), icon))
        .collect();
    let tiles = tiles
        .into_iter()
        .map(|tile| (art_set.swatch(tile), art_set.legend.name(tile).to_owned()));
    let icons = icons
        .into_iter()
        .map(|(name, icon)| (art_set.icon_swatch(&plain(icon)), name.to_owned()));
    let keys = overlays.iter().flat_map(|overlay| {
        overlay.keys.iter().map(|key| {
            (
                Grid::new(Size::new(1, 1), key.colour),
                format!("{}: {}", overlay.title, key.meaning),
            )
        })
    });
    tiles
        .chain(icons)
        .chain(keys)
        .map(|(swatch, text)| (resized(&swatch, SWATCH), text))
        .collect()
}

/// A tile sheet of everything in a project, for a designer to paint over, and what each picture shows.
pub fn sheet_template(art_set: &ArtSet, side: i32) -> (Grid<Rgb>, Vec<String>) {
    const COLUMNS: i32 = 16;
    let library = &art_set.library;
    let assets = (library
        .all::<Machine>()
        .map(|(name, _)| (ObjectKind::Machine, name)))
    .chain(
        library
            .all::<Species>()
            .map(|(name, _)| (ObjectKind::Creature, name)),
    )
    .chain(
        library
            .all::<Feature>()
            .map(|(name, _)| (ObjectKind::Treasure, name)),
    );
    let tiles = art_set
        .legend
        .ids()
        .map(|tile| (art_set.swatch(tile), art_set.legend.name(tile).to_owned()));
    let (cells, names): (Vec<_>, Vec<_>) = tiles
        .chain(assets.map(|(kind, name)| {
            (
                art_set.icon_swatch(&Icon::of(library, kind, name)),
                name.to_owned(),
            )
        }))
        .unzip();
    let mut sheet = Grid::new(
        Size::new(
            COLUMNS * side,
            cells.len().div_ceil(COLUMNS as usize) as i32 * side,
        ),
        art_set.backdrop,
    );
    for (index, cell) in (0..).zip(&cells) {
        sheet.paste(
            &resized(cell, side),
            Pos::new(index % COLUMNS, index / COLUMNS) * side,
        );
    }
    (sheet, names)
}

fn within_limit(scene: Size, tile: u32) -> Result<()> {
    if scene.width.max(scene.height) as u64 > PICTURE_SIDE {
        fail!(
            "at {tile} px a tile the picture would be {scene}, and the limit is {PICTURE_SIDE} px a side"
        );
    }
    Ok(())
}
