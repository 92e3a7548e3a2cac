//! Bakes a tile: walls that join up, pools with shores, and shadows on the ground.

use super::buffer::{CELL, CellBuffer, DARKEST, shade, translucent};
use super::sprite;
use crate::content::{Fit, Image, Opening, Rgb, Sprite};
use crate::draw::appearance::{Edges, TerrainAppearance};
use crate::draw::art_set::{ArtSet, Look};
use crate::draw::icon::Part;
use crate::draw::own_art::ART_SIDE;
use crate::grid::{Direction, Pos, Transform};
use crate::level::TileId;

/// The dashes that show the designer a hidden door.
const HIDDEN_DOOR: Rgb = Rgb::hex(0xffe08a);
/// The radius of an outer corner, in pixels.
const WALL_ROUNDING: i32 = 3;
const POOL_ROUNDING: i32 = 9;

pub fn paint_floor(buffer: &mut CellBuffer, art_set: &ArtSet, variant: u8) {
    let floor = art_set.tile(TileId::FLOOR);
    buffer.recolour(|_, _| art_set.backdrop);
    if let Look::Picture(picture) = floor.look(false) {
        buffer.overlay(&art_set.own.image(picture.source));
    } else if let Some(sprite) = &floor.sprite {
        buffer.overlay(&sprite::frame(sprite, variant, floor.colour));
    } else {
        buffer.recolour(|_, _| floor.colour);
    }
}

pub fn paint_tile(buffer: &mut CellBuffer, art_set: &ArtSet, terrain: TerrainAppearance) {
    let TerrainAppearance {
        tile,
        open,
        edges,
        variant,
        ..
    } = terrain;
    let art = art_set.tile(tile);
    paint_floor(buffer, art_set, variant);

    match if open { &art.open_sprite } else { &art.sprite } {
        Some(sprite) => {
            let frame = frame_of(sprite, terrain, art.colour);
            match sprite.shape {
                Fit::Wall => paint_wall(buffer, edges, sprite, &frame, art.colour),
                Fit::Pool => paint_pool(buffer, edges, &frame, art.colour),
                Fit::Icon | Fit::Ground => buffer.overlay(&frame),
            }
        }
        None if open || tile == TileId::FLOOR => {}
        None => paint_glyph(buffer, art_set, terrain, false),
    }

    if art.solid && !open {
        let deepest = if art.fit == Fit::Wall { 86 } else { 50 };
        fade_with_depth(buffer, edges, art_set.backdrop, deepest);
    } else if art.fit != Fit::Pool {
        cast_shadows(buffer, edges);
    }
    if art_set.legend[tile].opening == Opening::Hidden && !open {
        mark_secret(buffer);
    }
}

/// A tile with no floor round it and no shadow on it. One that passes for wall is only marked.
pub fn paint_cut_out(buffer: &mut CellBuffer, art_set: &ArtSet, terrain: TerrainAppearance) {
    let art = art_set.tile(terrain.tile);
    let tile = &art_set.legend[terrain.tile];
    match if terrain.open {
        &art.open_sprite
    } else {
        &art.sprite
    } {
        _ if tile.is_secret() && !terrain.open => mark_secret(buffer),
        Some(sprite) if matches!(sprite.shape, Fit::Icon | Fit::Ground) => {
            buffer.copy_part(&frame_of(sprite, terrain, art.colour), Part::WHOLE);
        }
        Some(sprite) => {
            paint_tile(buffer, art_set, terrain);
            let (rounding, rim) = if sprite.shape == Fit::Pool {
                (POOL_ROUNDING, 2)
            } else {
                (WALL_ROUNDING, 0)
            };
            buffer.erase(|pixel| depth(terrain.edges, pixel, rounding) < rim);
        }
        None if terrain.open => {}
        None => {
            buffer.fill_with(|_| translucent(shade(art.colour, 1), 70));
            buffer.write_glyph(tile.glyph, shade(art.colour, 5));
        }
    }
}

/// It is turned by mirroring on the diagonal, which keeps the light at the top left.
fn frame_of(sprite: &Sprite, terrain: TerrainAppearance, colour: Rgb) -> Image {
    let frame = sprite::frame(sprite, terrain.variant, colour);
    if !terrain.turned {
        return frame;
    }
    Image::from_fn(Transform::TRANSPOSE.size(frame.size()), |pos| {
        frame[Pos::new(pos.y, pos.x)]
    })
}

fn mark_secret(buffer: &mut CellBuffer) {
    let dashes = CELL
        .rect()
        .grown(-2)
        .rim()
        .filter(|dot| (dot.x + dot.y) % 4 < 2);
    buffer.plot(dashes, HIDDEN_DOOR);
}

/// A tile as its glyph on a tinted background. Rock that touches no floor is barely there.
pub fn paint_glyph(
    buffer: &mut CellBuffer,
    art_set: &ArtSet,
    terrain: TerrainAppearance,
    covered: bool,
) {
    let art = art_set.tile(terrain.tile);
    let is_solid = art.solid && !terrain.open;
    let is_buried = is_solid && terrain.edges == Edges::NONE;
    let tint = if is_buried {
        4
    } else if art.fit == Fit::Pool {
        35
    } else if is_solid {
        24
    } else {
        10
    };
    buffer.recolour(|_, below| below.mix(art.colour, tint));
    if covered {
        return;
    }
    let ink = if is_buried {
        art_set.backdrop.mix(art.colour, 16)
    } else {
        shade(art.colour, if art.fit == Fit::Ground { 5 } else { 4 })
    };
    let glyph = if terrain.open {
        '\''
    } else {
        art_set.legend[terrain.tile].glyph
    };
    buffer.write_glyph(glyph, ink);
}

/// A dark outline, a light rim, and the wall's front where the cell to the south is open.
fn paint_wall(buffer: &mut CellBuffer, edges: Edges, sprite: &Sprite, top: &Image, colour: Rgb) {
    let front = sprite::front(sprite, colour);
    let front_top = if edges.has(Direction::South) {
        ART_SIDE - front.size().height
    } else {
        ART_SIDE
    };
    buffer.recolour(|pixel, floor| match depth(edges, pixel, WALL_ROUNDING) {
        ..0 => floor,
        0 => shade(colour, 0),
        1.. if pixel.y >= front_top => floor.under(
            front
                .get(pixel - Pos::new(0, front_top))
                .unwrap_or_default(),
        ),
        1 => shade(colour, 4),
        2.. => floor.under(top.get(pixel).unwrap_or_default()),
    });
}

/// A wet bank, a light rim, and the surface.
fn paint_pool(buffer: &mut CellBuffer, edges: Edges, surface: &Image, colour: Rgb) {
    buffer.recolour(|pixel, floor| match depth(edges, pixel, POOL_ROUNDING) {
        ..=0 => floor,
        1 => floor.mix(DARKEST, 45),
        2 => shade(colour, 4),
        3.. => floor.under(surface.get(pixel).unwrap_or_default()),
    });
}

/// Rock fades into the backdrop, in dithered bands, by up to `deepest` percent.
fn fade_with_depth(buffer: &mut CellBuffer, edges: Edges, backdrop: Rgb, deepest: i32) {
    buffer.recolour(|pixel, colour| {
        let dither = (pixel.x + pixel.y) % 2;
        let band = (depth(edges, pixel, 0) + dither - 8).clamp(0, 8) / 2;
        colour.mix(backdrop, (deepest * band / 4) as u8)
    });
}

fn cast_shadows(buffer: &mut CellBuffer, edges: Edges) {
    buffer.recolour(|pixel, colour| {
        let is_shaded = (edges.has(Direction::North) && pixel.y < 3)
            || (edges.has(Direction::West) && pixel.x < 2);
        if is_shaded {
            colour.mix(DARKEST, 35)
        } else {
            colour
        }
    });
}

/// How many pixels lie between one of a cell's and its nearest edge. It is negative outside a rounded corner.
fn depth(edges: Edges, pixel: Pos, rounding: i32) -> i32 {
    let gap = |along: i32, towards: i32| match towards {
        ..0 => along,
        0 => 0,
        1.. => ART_SIDE - 1 - along,
    };
    let mut nearest = i32::MAX;
    for direction in Direction::ALL {
        let x = gap(pixel.x, direction.offset().x);
        let y = gap(pixel.y, direction.offset().y);
        let is_outer_corner = !Direction::SIDES.contains(&direction)
            && edges.has(direction.turned(1))
            && edges.has(direction.turned(-1));
        let distance = if edges.has(direction) {
            (x * x + y * y).isqrt()
        } else if is_outer_corner && x.max(y) < rounding {
            rounding - ((rounding - x).pow(2) + (rounding - y).pow(2)).isqrt()
        } else {
            ART_SIDE
        };
        nearest = nearest.min(distance);
    }
    nearest
}
