//! A scene with its overlays and legend as rows of pixels, one band at a time, so that a huge
//! picture never has to fit in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::atlas::{CellRows, resized};
use super::font;
use super::icon::{Icon, Part};
use super::overlay::{Label, Overlay};
use super::picture_size::{check_picture_size, check_pixels};
use super::scene::Scene;
use crate::content::Rgb;
use crate::error::Result;
use crate::grid::{Grid, Pos, Rect, Size, shapes};
use crate::level::TileId;

/// What lies behind labels and the legend.
const PLATE: Rgb = Rgb::hex(0x0c0a14);
const TEXT: Rgb = Rgb::hex(0xe8e4f0);
/// The side of a legend's swatches and the height of its lines, in pixels.
const SWATCH: i32 = 16;
const LINE: i32 = 20;

/// A scene laid out for export.
pub struct AnnotatedImage<'a> {
    scene: &'a Arc<Scene>,
    overlays: &'a [Overlay],
    /// The side of a cell, in pixels.
    tile: i32,
    legend: Vec<LegendLine>,
}

struct LegendLine {
    swatch: Grid<Rgb>,
    text: String,
}

/// Some whole rows of the image.
struct Band {
    top: i32,
    pixels: Grid<Rgb>,
}

impl Band {
    fn new(top: i32, size: Size) -> Self {
        Self {
            top,
            pixels: Grid::new(size, PLATE),
        }
    }

    fn bounds(&self) -> Rect {
        Rect::at(Pos::new(0, self.top), self.pixels.size())
    }

    fn wash(&mut self, area: Rect, colour: Rgb, percent: u8) {
        for pos in area.clipped(self.bounds()).cells() {
            let pos = pos - Pos::new(0, self.top);
            self.pixels[pos] = self.pixels[pos].mix(colour, percent);
        }
    }

    fn plot(&mut self, dots: impl IntoIterator<Item = Pos>, colour: Rgb) {
        for dot in dots {
            self.pixels.set(dot - Pos::new(0, self.top), colour);
        }
    }
}

impl<'a> AnnotatedImage<'a> {
    pub fn new(
        scene: &'a Arc<Scene>,
        overlays: &'a [Overlay],
        tile: u32,
        with_legend: bool,
    ) -> Result<Self> {
        check_picture_size(scene.size(), tile)?;
        let legend = if with_legend {
            legend(scene, overlays)
        } else {
            Vec::new()
        };
        let image = Self {
            scene,
            overlays,
            tile: tile as i32,
            legend,
        };
        check_pixels(image.size(), tile)?;
        Ok(image)
    }

    fn map_size(&self) -> Size {
        Size::new(
            self.scene.size().width * self.tile,
            self.scene.size().height * self.tile,
        )
    }

    fn legend_column_width(&self) -> i32 {
        let widest = self
            .legend
            .iter()
            .map(|line| font::width(&line.text, 1))
            .max();
        widest.unwrap_or(0) + SWATCH + LINE
    }

    fn legend_columns(&self) -> i32 {
        (self.map_size().width / self.legend_column_width()).max(1)
    }

    fn legend_height(&self) -> i32 {
        match self.legend.len().div_ceil(self.legend_columns() as usize) as i32 {
            0 => 0,
            lines => lines * LINE + LINE / 2,
        }
    }

    pub fn size(&self) -> Size {
        Size::new(
            self.map_size().width,
            self.map_size().height + self.legend_height(),
        )
    }

    /// Hands over every row of pixels, from the top.
    pub fn render(&self, mut take: impl FnMut(&[Rgb]) -> Result<()>) -> Result<()> {
        let mut rows = CellRows::new(self.scene, self.tile);
        for y in 0..self.scene.size().height {
            let mut band = Band::new(y * self.tile, Size::new(self.map_size().width, self.tile));
            for (x, cell) in (0..).zip(rows.row(y, |cell| cell)) {
                band.pixels.paste(cell, Pos::new(x * self.tile, 0));
            }
            self.draw_overlays(&mut band, y);
            band.pixels.rows().try_for_each(&mut take)?;
        }
        self.legend_band().pixels.rows().try_for_each(take)
    }

    fn legend_band(&self) -> Band {
        let top = self.map_size().height;
        let mut band = Band::new(top, Size::new(self.map_size().width, self.legend_height()));
        let columns = self.legend_columns();
        let column_width = self.legend_column_width();
        for (index, line) in (0..).zip(&self.legend) {
            let corner = Pos::new(
                index % columns * column_width + 8,
                top + index / columns * LINE + 7,
            );
            for (dot, colour) in line.swatch.iter() {
                band.plot([dot + corner], colour);
            }
            let text_corner = corner + Pos::new(SWATCH + 5, 4);
            band.plot(font::ink(&line.text, 1).map(|dot| dot + text_corner), TEXT);
        }
        band
    }

    /// Draws what the overlays have on one row of cells.
    fn draw_overlays(&self, band: &mut Band, y: i32) {
        let cell = Size::new(self.tile, self.tile);
        let centre = |pos: Pos| pos * self.tile + cell.centre();
        for overlay in self.overlays {
            for pos in (0..self.scene.size().width).map(|x| Pos::new(x, y)) {
                if let Some(key) = overlay.key_at(pos) {
                    band.wash(
                        Rect::at(pos * self.tile, cell),
                        key.colour,
                        overlay.strength,
                    );
                }
            }
            for (cells, colour) in &overlay.trails {
                for &[from, to] in cells.array_windows() {
                    if (from.y.min(to.y)..=from.y.max(to.y)).contains(&y) {
                        let line = shapes::line(centre(from), centre(to));
                        band.plot(line.flat_map(|dot| dot.within(self.tile / 14)), *colour);
                    }
                }
            }
        }
        for label in self.overlays.iter().flat_map(|overlay| &overlay.labels) {
            self.draw_label(band, label);
        }
    }

    fn draw_label(&self, band: &mut Band, label: &Label) {
        let (tile_per_scale, padding, plate_percent) = if label.in_cell {
            (24, 1, 55)
        } else {
            (16, 2, 85)
        };
        let scale = (self.tile / tile_per_scale).max(1);
        let size = Size::new(font::width(&label.text, scale), font::GLYPH.height * scale);
        let centred =
            label.at * self.tile + Size::new(self.tile, self.tile).centre() - size.centre();
        let rightmost = self.map_size().width - size.width - 2;
        let corner = Pos::new(centred.x.min(rightmost).max(2), centred.y.max(2));
        let plate = Rect::at(corner, size).grown(padding);
        if plate.clipped(band.bounds()).size().area() > 0 {
            band.wash(plate, PLATE, plate_percent);
            band.plot(
                font::ink(&label.text, scale).map(|dot| dot + corner),
                label.colour,
            );
        }
    }
}

/// Each tile and icon on the map, then each overlay's keys.
fn legend(scene: &Scene, overlays: &[Overlay]) -> Vec<LegendLine> {
    let art_set = &scene.art_set;
    let line = |swatch: Grid<Rgb>, text: &str| LegendLine {
        swatch: resized(&swatch, SWATCH),
        text: text.to_owned(),
    };
    let mut lines = Vec::new();

    let tiles: BTreeSet<TileId> = scene.terrain.rows().flatten().copied().collect();
    for tile in tiles {
        lines.push(line(art_set.swatch(tile), art_set.legend.name(tile)));
    }
    let icons: BTreeMap<&str, &Icon> = scene
        .all_icons()
        .map(|icon| (icon.name.as_str(), icon))
        .collect();
    for (name, icon) in icons {
        let plain = Icon {
            part: Part::WHOLE,
            inert: false,
            ..icon.unbadged()
        };
        lines.push(line(art_set.icon_swatch(&plain), name));
    }
    for overlay in overlays {
        for key in &overlay.keys {
            let text = format!("{}: {}", overlay.title, key.meaning);
            lines.push(line(Grid::new(Size::new(1, 1), key.colour), &text));
        }
    }
    lines
}
