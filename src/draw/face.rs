//! Paints one cell: its terrain, joined to its neighbours, then its icons, mist and fog.

use super::art_set::ART_SIDE;
use super::{ArtSet, Icon, Light, MapStyle, font};
use crate::content::{Fit, Image, Opening, Rgb, Sprite};
use crate::grid::{Direction, Grid, Pos, Rect, Size};
use crate::level::{Mist, TileId};

const DARKEST: Rgb = Rgb::hex(0x0c0a14);
const LIGHTEST: Rgb = Rgb::hex(0xfff8e6);
const CELL: Size = Size::new(ART_SIDE, ART_SIDE);

/// All that decides how a cell's terrain looks. Cells with equal faces share their pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct CellAppearance {
    pub tile: TileId,
    pub open: bool,
    /// A bit for each direction in which something else begins: floor, for a wall; the bank, for a
    /// pool; a wall that casts shadow, for anything else.
    pub edges: u8,
    pub variant: u8,
    pub light: Light,
    pub mist: Mist,
}

impl CellAppearance {
    /// The directions that shadows fall from.
    pub const SHADED: u8 = 1 << Direction::North as u8 | 1 << Direction::West as u8;

    /// Drops the corners that a side beside them already decides.
    pub fn essential(edges: u8) -> u8 {
        let sides = edges & 0b0101_0101;
        edges & !(sides.rotate_left(1) | sides.rotate_right(1))
    }

    fn has(self, direction: Direction) -> bool {
        self.edges >> direction as u8 & 1 == 1
    }

    /// How many pixels lie between one of this cell's and the nearest edge, with corners rounded.
    fn depth(self, pixel: Pos, rounding: i32) -> i32 {
        let gap = |along: i32, toward: i32| [along, 0, ART_SIDE - 1 - along][(toward + 1) as usize];
        let gaps = |direction: Direction| {
            (
                gap(pixel.x, direction.offset().x),
                gap(pixel.y, direction.offset().y),
            )
        };
        let to_edge = |direction: Direction| {
            let (x, y) = gaps(direction);
            let is_corner = !Direction::SIDES.contains(&direction);
            if self.has(direction) {
                (x * x + y * y).isqrt()
            } else if is_corner
                && self.has(direction.turned(1))
                && self.has(direction.turned(-1))
                && x.max(y) < rounding
            {
                rounding - ((rounding - x).pow(2) + (rounding - y).pow(2)).isqrt()
            } else {
                ART_SIDE
            }
        };
        Direction::ALL
            .into_iter()
            .map(to_edge)
            .min()
            .unwrap_or(ART_SIDE)
    }
}

/// One of the seven shades of a colour; 3 is the colour itself.
fn shade(colour: Rgb, step: u32) -> Rgb {
    colour.mix(
        if step < 3 { DARKEST } else { LIGHTEST },
        [74, 52, 28, 0, 20, 42, 70][step as usize],
    )
}

fn opaque(Rgb([red, green, blue]): Rgb) -> [u8; 4] {
    [red, green, blue, 255]
}

fn over(below: Rgb, [red, green, blue, alpha]: [u8; 4]) -> Rgb {
    below.mix(
        Rgb([red, green, blue]),
        (u32::from(alpha) * 100 / 255) as u8,
    )
}

fn pixels(sprite: &Sprite, rows: &[String], colour: Rgb) -> Image {
    const LARGEST: usize = 256;
    let rows: Vec<Vec<char>> = rows
        .iter()
        .take(LARGEST)
        .map(|row| row.chars().take(LARGEST).collect())
        .collect();
    let size = Size::new(
        rows.iter().map(Vec::len).max().unwrap_or(0) as i32,
        rows.len() as i32,
    );
    Image::from_fn(size, |pos| {
        match rows[pos.y as usize]
            .get(pos.x as usize)
            .copied()
            .unwrap_or('.')
        {
            ',' => [0, 0, 0, 90],
            digit @ '0'..='6' => opaque(shade(colour, digit as u32 - '0' as u32)),
            glyph => sprite
                .inks
                .iter()
                .find(|ink| ink.glyph == glyph)
                .map_or([0; 4], |ink| opaque(ink.colour)),
        }
    })
}

/// A sprite on nothing, for what moves between cells.
pub fn cut_out(sprite: &Sprite, colour: Rgb) -> Image {
    frame(sprite, 0, colour)
}

fn frame(sprite: &Sprite, variant: u8, colour: Rgb) -> Image {
    let rows = sprite
        .frames
        .get(usize::from(variant) % sprite.frames.len().max(1));
    pixels(sprite, rows.map_or(&[], Vec::as_slice), colour)
}

/// A cell's pixels while they are being painted.
struct CellBuffer(Grid<Rgb>);

impl CellBuffer {
    fn side(&self) -> i32 {
        self.0.size().width
    }

    /// Recolours every pixel, given its place in the sixteen-pixel art.
    fn each(&mut self, paint: impl Fn(Pos, Rgb) -> Rgb) {
        let side = self.side();
        self.0 = Grid::from_fn(self.0.size(), |pos| {
            paint(
                Pos::new(pos.x * ART_SIDE / side, pos.y * ART_SIDE / side),
                self.0[pos],
            )
        });
    }

    /// Lays this cell's part of an image that is stretched over a piece, turned to lie along it.
    fn lay(&mut self, image: &Image, (piece, part): (Size, Pos)) {
        let (side, source) = (self.side(), image.size());
        let turned =
            (source.width - source.height).signum() * (piece.width - piece.height).signum() < 0;
        let span = if turned {
            Size::new(source.height, source.width)
        } else {
            source
        };
        for pos in self.0.size().cells() {
            let whole = part * side + pos;
            let scale = |along: i32, span: i32, cells: i32| {
                (i64::from(along) * i64::from(span) / i64::from(cells * side)) as i32
            };
            let (x, y) = (
                scale(whole.x, span.width, piece.width),
                scale(whole.y, span.height, piece.height),
            );
            let pixel = image.get(if turned {
                Pos::new(y, x)
            } else {
                Pos::new(x, y)
            });
            self.0[pos] = over(self.0[pos], pixel.unwrap_or_default());
        }
    }

    fn fill(&mut self, image: &Image) {
        self.lay(image, (Size::new(1, 1), Pos::default()));
    }

    fn dots(&mut self, dots: impl IntoIterator<Item = Pos>, colour: Rgb) {
        let mut image = Image::new(CELL, [0; 4]);
        dots.into_iter()
            .for_each(|dot| image.set(dot, opaque(colour)));
        self.fill(&image);
    }

    fn glyph(&mut self, glyph: char, colour: Rgb) {
        self.dots(
            font::ink(&glyph.to_string(), 2).map(|dot| dot + Pos::new(3, 1)),
            colour,
        );
    }
}

impl ArtSet {
    pub(super) fn paint(&self, face: CellAppearance, icons: &[Icon]) -> Grid<Rgb> {
        let mut buffer = CellBuffer(Grid::new(Size::new(self.side, self.side), self.backdrop));
        match self.style {
            _ if face.light == Light::Dark => {}
            MapStyle::Tiles => self.paint_tile(&mut buffer, face),
            MapStyle::Ascii => self.paint_glyph(&mut buffer, face, icons.is_empty()),
        }
        if face.light == Light::Dimmed {
            buffer.each(|_, colour| colour.mix(self.backdrop, 60));
        }
        if face.mist != Mist::None {
            // Hard mist is hatched and soft mist is stippled, so that they differ in more than tone.
            let (veil, strand): (u8, fn(Pos) -> bool) = match face.mist {
                Mist::Hard => (30, |pixel| (pixel.x + pixel.y) % 8 < 2),
                _ => (12, |pixel| {
                    pixel.x % 4 == pixel.y % 8 / 4 * 2 && pixel.y % 4 == 1
                }),
            };
            buffer.each(|pixel, colour| {
                colour.mix(self.mist, veil + if strand(pixel) { 14 } else { 0 })
            });
        }
        let shown = if self.style == MapStyle::Ascii {
            &icons[icons.len().saturating_sub(1)..]
        } else {
            icons
        };
        shown
            .iter()
            .for_each(|icon| self.paint_icon(&mut buffer, icon));
        if face.light == Light::Remembered {
            buffer.each(|_, colour| colour.mix(Rgb::hex(0x30364a), 25).mix(self.backdrop, 42));
        }
        buffer.0
    }

    fn paint_glyph(&self, buffer: &mut CellBuffer, face: CellAppearance, is_bare: bool) {
        let (art, tile) = (&self.tiles[face.tile.index()], &self.legend[face.tile]);
        let buried = art.solid && !face.open && face.edges == 0;
        let wash = match art.fit {
            _ if buried => 4,
            Fit::Pool => 35,
            _ if art.solid && !face.open => 24,
            _ => 10,
        };
        buffer.each(|_, backdrop| backdrop.mix(art.colour, wash));
        let ink = if buried {
            self.backdrop.mix(art.colour, 16)
        } else {
            shade(art.colour, if art.fit == Fit::Ground { 5 } else { 4 })
        };
        if is_bare {
            buffer.glyph(if face.open { '\'' } else { tile.glyph }, ink);
        }
    }

    fn paint_tile(&self, buffer: &mut CellBuffer, face: CellAppearance) {
        let (art, floor) = (
            &self.tiles[face.tile.index()],
            &self.tiles[TileId::FLOOR.index()],
        );
        match (self.on_sheet(crate::content::FLOOR), &floor.sprite) {
            (Some(image), _) => buffer.fill(&image),
            (None, Some(sprite)) => buffer.fill(&frame(sprite, face.variant, floor.colour)),
            (None, None) => buffer.each(|_, _| floor.colour),
        }
        if let Some(image) = self
            .on_sheet(self.legend.name(face.tile))
            .filter(|_| !face.open)
        {
            return buffer.fill(&image);
        }
        let is_solid = art.solid && !face.open;
        match if face.open {
            &art.open_sprite
        } else {
            &art.sprite
        } {
            Some(sprite) if sprite.shape == Fit::Wall => {
                self.paint_wall(buffer, face, sprite, art.colour)
            }
            Some(sprite) if sprite.shape == Fit::Pool => paint_pool(
                buffer,
                face,
                &frame(sprite, face.variant, art.colour),
                art.colour,
            ),
            Some(sprite) => buffer.fill(&frame(sprite, face.variant, art.colour)),
            None if face.open || face.tile == TileId::FLOOR => {}
            None => self.paint_glyph(buffer, face, true),
        }
        if is_solid {
            // Rock fades into the dark with depth, in dithered bands.
            let deepest = if art.fit == Fit::Wall { 86 } else { 50 };
            buffer.each(|pixel, colour| {
                let band = (face.depth(pixel, 0) + (pixel.x + pixel.y) % 2 - 8).clamp(0, 8) / 2;
                colour.mix(self.backdrop, (deepest * band / 4) as u8)
            });
        } else if art.fit != Fit::Pool {
            let shadow = |pixel: Pos| {
                (face.has(Direction::North) && pixel.y < 3)
                    || (face.has(Direction::West) && pixel.x < 2)
            };
            buffer.each(|pixel, colour| colour.mix(DARKEST, if shadow(pixel) { 35 } else { 0 }));
        }
        if self.legend[face.tile].opening == Opening::Hidden && !face.open {
            let dashes = CELL
                .rect()
                .grown(-2)
                .rim()
                .filter(|dot| (dot.x + dot.y) % 4 < 2);
            buffer.dots(dashes, Rgb::hex(0xffe08a));
        }
    }

    fn paint_wall(
        &self,
        buffer: &mut CellBuffer,
        face: CellAppearance,
        sprite: &Sprite,
        colour: Rgb,
    ) {
        let (top, front) = (
            frame(sprite, face.variant, colour),
            pixels(sprite, &sprite.front, colour),
        );
        let lip = if face.has(Direction::South) {
            ART_SIDE - front.size().height
        } else {
            ART_SIDE
        };
        buffer.each(|pixel, floor| match face.depth(pixel, 3) {
            ..0 => floor,
            0 => shade(colour, 0),
            _ if pixel.y >= lip => over(
                floor,
                front.get(pixel - Pos::new(0, lip)).unwrap_or_default(),
            ),
            1 => shade(colour, 4),
            _ => over(floor, top.get(pixel).unwrap_or_default()),
        });
    }

    fn paint_icon(&self, buffer: &mut CellBuffer, icon: &Icon) {
        let sprite = icon
            .sprite
            .as_ref()
            .and_then(|sprite| self.library.find::<Sprite>(sprite));
        let image = self
            .on_sheet(&icon.name)
            .or_else(|| Some(frame(sprite?, 0, icon.colour)));
        let drain = |colour: Rgb| {
            if icon.inert {
                colour.mix(Rgb::hex(0x50545c), 62)
            } else {
                colour
            }
        };
        let badge = icon
            .badge
            .filter(|&badge| self.style == MapStyle::Tiles || badge != icon.glyph);
        match image.filter(|_| self.style == MapStyle::Tiles) {
            Some(image) => {
                let drained = |pos| {
                    let [red, green, blue, alpha] = image[pos];
                    let Rgb([red, green, blue]) = drain(Rgb([red, green, blue]));
                    [red, green, blue, alpha]
                };
                buffer.lay(&Image::from_fn(image.size(), drained), icon.piece);
            }
            None => {
                if icon.piece.0.area() > 1 {
                    buffer.each(|_, below| below.mix(icon.colour, 25));
                }
                buffer.glyph(icon.glyph, drain(shade(icon.colour, 4)));
            }
        }
        let mut outlined = |dots: Vec<Pos>, colour| {
            buffer.dots(dots.iter().flat_map(|dot| dot.within(1)), DARKEST);
            buffer.dots(dots, colour);
        };
        if let Some(badge) = badge {
            outlined(
                font::ink(&badge.to_string(), 1)
                    .map(|dot| dot + Pos::new(10, 8))
                    .collect(),
                LIGHTEST,
            );
        }
        if icon.elite {
            let star = Pos::new(12, 3);
            outlined(
                star.within(2)
                    .filter(|dot| {
                        dot.distance_squared(star) <= 2 || dot.x == star.x || dot.y == star.y
                    })
                    .collect(),
                Rgb::hex(0xffd23c),
            );
        }
        if let Some(eighths) = icon.health {
            let bar = |eighths: u8| Rect::at(Pos::new(1, 14), Size::new(eighths.into(), 1)).cells();
            outlined(bar(8).collect(), Rgb::hex(0x702028));
            buffer.dots(bar(eighths), Rgb::hex(0x78f078));
        }
    }
}

fn paint_pool(buffer: &mut CellBuffer, face: CellAppearance, surface: &Image, colour: Rgb) {
    buffer.each(|pixel, floor| match face.depth(pixel, 9) {
        ..1 => floor,
        1 => floor.mix(DARKEST, 45),
        2 => shade(colour, 4),
        _ => over(floor, surface.get(pixel).unwrap_or_default()),
    });
}
