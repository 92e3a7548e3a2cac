//! Draws a picture: as one mesh over an atlas, or, when cells are tiny, as one texel to a cell.

use std::sync::Arc;

use egui::{
    Color32, ColorImage, Mesh, Painter, TextureFilter, TextureHandle, TextureOptions, pos2, vec2,
};

use super::Camera;
use crate::content::Rgb;
use crate::draw::{Atlas, Scene, Slot};
use crate::grid::{Grid, Pos, Rect, Size};
use crate::gui::jobs::{Memo, Same};
use crate::gui::theme;

/// Below this many pixels to a cell, art cannot be made out.
const SMALLEST_ART: f32 = 4.0;
/// With more cells than this in sight, they are dots too, since a mesh of them would take a millisecond a frame.
const MOST_SPRITES: usize = 60_000;
/// Every graphics card takes a texture of this side.
pub(super) const TEXTURE_SIDE: i32 = 2048;

/// The textures of one picture, which are made again when it is given another.
#[derive(Default)]
pub struct Sprites(Memo<Same<Scene>, Textures>);

#[derive(Default)]
struct Textures {
    atlas: Atlas,
    /// The atlas as a texture, and how many of its cells that holds.
    sheet: Option<(TextureHandle, usize)>,
    /// The slots of the cells that were last on screen.
    slots: Memo<Rect, Vec<Slot>>,
    dots: Option<TextureHandle>,
}

impl Sprites {
    /// Draws part of a picture whose top left cell is at `offset` on the canvas.
    pub fn draw(
        &mut self,
        painter: &Painter,
        camera: Camera,
        scene: &Arc<Scene>,
        offset: Pos,
        part: Rect,
        tint: Color32,
    ) {
        let textures = self.0.get(Same(scene.clone()), Textures::default);
        let (visible, size) = (super::visible(painter, camera), scene.size());
        let part = part.clipped(size.rect()).clipped(Rect {
            min: visible.min - offset,
            max: visible.max - offset,
        });
        if part.size().area() == 0 {
            return;
        }
        if camera.zoom * painter.pixels_per_point() < SMALLEST_ART
            || part.size().area() > MOST_SPRITES
        {
            let load = || {
                painter.ctx().load_texture(
                    "dots",
                    dots(size, TEXTURE_SIDE, |pos| theme::of(scene.dot(pos))),
                    CRISP,
                )
            };
            let share = |pos: Pos| {
                pos2(
                    pos.x as f32 / size.width as f32,
                    pos.y as f32 / size.height as f32,
                )
            };
            let uv = egui::Rect::from_min_max(share(part.min), share(part.max + Pos::new(1, 1)));
            painter.image(
                textures.dots.get_or_insert_with(load).id(),
                camera.rect(Rect::at(part.min + offset, part.size())),
                uv,
                tint,
            );
            return;
        }
        let Textures {
            atlas,
            sheet,
            slots,
            ..
        } = textures;
        let slots = slots.get(part, || {
            part.cells().map(|pos| atlas.slot(scene, pos)).collect()
        });
        let packing = Packing::of(
            atlas,
            scene.art_set.side,
            painter.ctx().input(|input| input.max_texture_side) as i32,
        );
        sheet.take_if(|(_, count)| *count != atlas.cells().len());
        let (texture, _) = sheet.get_or_insert_with(|| {
            (
                painter
                    .ctx()
                    .load_texture("atlas", packing.image(atlas), CRISP),
                atlas.cells().len(),
            )
        });
        let mut mesh = Mesh::with_texture(texture.id());
        mesh.reserve_vertices(slots.len() * 4);
        mesh.reserve_triangles(slots.len() * 2);
        for (pos, &slot) in part.cells().zip(slots.iter()) {
            match packing.uv(slot) {
                Some(uv) => mesh.add_rect_with_uv(camera.cell(pos + offset), uv, tint),
                None => {
                    _ = painter.rect_filled(
                        camera.cell(pos + offset),
                        0.0,
                        theme::of(scene.dot(pos)),
                    )
                }
            }
        }
        painter.add(mesh);
    }
}

/// Hard pixels when enlarged, and smooth when shrunk.
pub(super) const CRISP: TextureOptions = TextureOptions {
    minification: TextureFilter::Linear,
    ..TextureOptions::NEAREST
};

/// Where an atlas's cells lie in its texture. Each has a border of its own edge, so none bleeds.
struct Packing {
    side: i32,
    cells: Size,
}

impl Packing {
    fn of(atlas: &Atlas, side: i32, largest: i32) -> Self {
        let (count, most) = (atlas.cells().len() as i32, largest / (side + 2));
        let columns = (count.isqrt() + 1).min(most);
        Self {
            side,
            cells: Size::new(columns, (count / columns + 1).min(most)),
        }
    }

    fn pixels(&self) -> Size {
        Size::new(
            self.cells.width * (self.side + 2),
            self.cells.height * (self.side + 2),
        )
    }

    /// None for a cell that the largest texture has no room for.
    fn uv(&self, Slot(index): Slot) -> Option<egui::Rect> {
        let corner = Pos::new(
            index as i32 % self.cells.width,
            index as i32 / self.cells.width,
        ) * (self.side + 2)
            + Pos::new(1, 1);
        let scale = vec2(self.pixels().width as f32, self.pixels().height as f32);
        let min = vec2(corner.x as f32, corner.y as f32) / scale;
        (index < self.cells.area()).then(|| {
            egui::Rect::from_min_size(min.to_pos2(), egui::Vec2::splat(self.side as f32) / scale)
        })
    }

    fn image(&self, atlas: &Atlas) -> ColorImage {
        let pitch = self.side + 2;
        dots(self.pixels(), i32::MAX, |pixel| {
            let within = Pos::new(
                (pixel.x % pitch - 1).clamp(0, self.side - 1),
                (pixel.y % pitch - 1).clamp(0, self.side - 1),
            );
            let cell = atlas
                .cells()
                .get((pixel.y / pitch * self.cells.width + pixel.x / pitch) as usize);
            cell.map_or(Color32::TRANSPARENT, |cell| theme::of(cell[within]))
        })
    }
}

/// An image with a texel for each cell, or for every few if that would pass `largest` a side.
pub fn dots(size: Size, largest: i32, colour: impl Fn(Pos) -> Color32) -> ColorImage {
    let stride = (size.width.max(size.height) - 1) / largest + 1;
    let texels = Size::new((size.width / stride).max(1), (size.height / stride).max(1));
    let cell = |texel: Pos| {
        Pos::new(
            texel.x * size.width / texels.width,
            texel.y * size.height / texels.height,
        )
    };
    ColorImage::new(
        [texels.width as usize, texels.height as usize],
        texels.cells().map(|texel| colour(cell(texel))).collect(),
    )
}

pub fn image_of(pixels: &Grid<Rgb>) -> ColorImage {
    dots(pixels.size(), i32::MAX, |pos| theme::of(pixels[pos]))
}
