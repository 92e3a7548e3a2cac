//! Draws a scene: as one mesh over an atlas, or, when cells are tiny, as one texel to a cell.

use std::sync::Arc;

use egui::{
    Color32, ColorImage, Mesh, Painter, Shape, TextureFilter, TextureHandle, TextureOptions, Vec2,
    pos2, vec2,
};
use rustc_hash::FxHashMap;

use super::Camera;
use crate::content::Rgb;
use crate::draw::{Art, Atlas, Scene, StackId};
use crate::grid::{Grid, Pos, Rect, Size};
use crate::gui::jobs::{ByAddress, Memo};
use crate::gui::theme;

/// Below this many pixels to a cell, art cannot be made out.
const SMALLEST_ART: f32 = 4.0;
/// With more cells than this in sight, they are dots too, since a mesh of them would take a millisecond a frame.
const MOST_SPRITES: usize = 60_000;
/// Art that has gathered more distinct cells than this over a long run starts afresh with the next scene.
const MOST_KEPT: usize = 4096;
/// Every graphics card takes a texture of this side.
pub(super) const TEXTURE_SIDE: i32 = 2048;

/// The texture coordinates of all of a texture.
pub const WHOLE_TEXTURE: egui::Rect = egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

/// Hard pixels when enlarged, and smooth when shrunk.
pub const CRISP: TextureOptions = TextureOptions {
    minification: TextureFilter::Linear,
    ..TextureOptions::NEAREST
};

/// The textures of a scene. When another in the same art follows it, only what differs is redone.
#[derive(Default)]
pub struct Sprites {
    art: Option<ArtTexture>,
    /// What was last drawn from `art`, which serves until the scene or the view changes.
    shapes: Memo<(ByAddress<Scene>, View), Vec<Shape>>,
    dots: Memo<ByAddress<Scene>, TextureHandle>,
}

/// Which cells of a scene are drawn, where and in what tint.
#[derive(Clone, Copy, PartialEq)]
struct View {
    camera: Camera,
    offset: Pos,
    part: Rect,
    tint: Color32,
}

impl Sprites {
    /// Draws part of a scene whose top left cell is at `offset` on the canvas.
    pub fn draw(
        &mut self,
        painter: &Painter,
        camera: Camera,
        scene: &Arc<Scene>,
        offset: Pos,
        part: Rect,
        tint: Color32,
    ) {
        let visible = super::visible(painter, camera);
        let part = part.clipped(scene.size().rect()).clipped(Rect {
            min: visible.min - offset,
            max: visible.max - offset,
        });
        let cells = part.size().area();
        if cells == 0 {
            return;
        }
        if camera.zoom * painter.pixels_per_point() < SMALLEST_ART || cells > MOST_SPRITES {
            let area = camera.rect(Rect::at(part.min + offset, part.size()));
            return self.draw_dots(painter, scene, part, area, tint);
        }

        let view = View {
            camera,
            offset,
            part,
            tint,
        };
        let shapes = self.shapes.get((ByAddress(scene.clone()), view), || {
            self.art.take_if(|art| !art.follow(scene));
            let art = self.art.get_or_insert_with(|| ArtTexture::new(scene));
            art.shapes(painter.ctx(), view)
        });
        painter.extend(shapes.iter().cloned());
    }

    pub(super) fn draw_overhead(
        &mut self,
        painter: &Painter,
        camera: Camera,
        cells: impl IntoIterator<Item = Pos>,
    ) {
        let Some(ArtTexture {
            scene,
            art,
            overhead,
            ..
        }) = &mut self.art
        else {
            return;
        };
        if camera.zoom * painter.pixels_per_point() < SMALLEST_ART {
            return;
        }
        for pos in cells.into_iter().filter(|&pos| scene.size().contains(pos)) {
            let stack = art.stack_at(pos);
            let texture = overhead.entry(stack.index()).or_insert_with(|| {
                let image = art.overhead(stack)?;
                let texels = translucent_image(image.size(), TEXTURE_SIDE, |pos| image[pos]);
                Some(painter.ctx().load_texture("overhead", texels, CRISP))
            });
            if let Some(texture) = texture {
                painter.image(
                    texture.id(),
                    camera.cell(pos),
                    WHOLE_TEXTURE,
                    Color32::WHITE,
                );
            }
        }
    }

    fn draw_dots(
        &mut self,
        painter: &Painter,
        scene: &Arc<Scene>,
        part: Rect,
        area: egui::Rect,
        tint: Color32,
    ) {
        let size = scene.size();
        let texture = self.dots.get(ByAddress(scene.clone()), || {
            let image = dots(size, TEXTURE_SIDE, |pos| theme::of(scene.dot(pos)));
            painter.ctx().load_texture("dots", image, CRISP)
        });
        let share = |pos: Pos| {
            pos2(
                pos.x as f32 / size.width as f32,
                pos.y as f32 / size.height as f32,
            )
        };
        let uv = egui::Rect::from_min_max(share(part.min), share(part.max + Pos::new(1, 1)));
        painter.image(texture.id(), area, uv, tint);
    }
}

/// A scene's art, with its atlas as a texture.
struct ArtTexture {
    scene: Arc<Scene>,
    art: Art,
    atlas: Atlas,
    texture: Option<(TextureHandle, Packing)>,
    /// By stack, what it has overhead.
    overhead: FxHashMap<usize, Option<TextureHandle>>,
}

impl ArtTexture {
    fn new(scene: &Arc<Scene>) -> Self {
        Self {
            scene: scene.clone(),
            art: Art::new(scene.clone()),
            atlas: Atlas::default(),
            texture: None,
            overhead: FxHashMap::default(),
        }
    }

    /// Moves on to a scene, and says whether it could.
    fn follow(&mut self, scene: &Arc<Scene>) -> bool {
        if Arc::ptr_eq(&self.scene, scene) {
            return true;
        }
        self.scene = scene.clone();
        let count = self.atlas.cells().len();
        let is_full = self
            .texture
            .as_ref()
            .is_some_and(|(_, packing)| count > packing.capacity());
        count <= MOST_KEPT && !is_full && self.art.follow(scene)
    }

    /// One mesh of the cells in a view, and a dot for each that the texture has no room for.
    fn shapes(&mut self, ctx: &egui::Context, view: View) -> Vec<Shape> {
        let cells = || view.part.cells();
        let stacks: Vec<StackId> = cells().map(|pos| self.art.stack_at(pos)).collect();
        let (texture, packing) = self.upload(ctx);
        let (mut mesh, packing) = (Mesh::with_texture(texture.id()), *packing);
        mesh.reserve_vertices(stacks.len() * 4);
        mesh.reserve_triangles(stacks.len() * 2);
        let mut shapes = Vec::new();
        for (pos, stack) in cells().zip(stacks) {
            let cell = view.camera.cell(pos + view.offset);
            if let Some(uv) = packing.uv(stack.index()) {
                mesh.add_rect_with_uv(cell, uv, view.tint);
            } else {
                let colour = theme::of(self.scene.dot(pos));
                shapes.push(Shape::rect_filled(cell, 0.0, colour));
            }
        }
        shapes.push(Shape::mesh(mesh));
        shapes
    }

    /// Draws the stacks that are new, and adds them to the texture. That is made again only to grow.
    fn upload(&mut self, ctx: &egui::Context) -> &(TextureHandle, Packing) {
        let mut uploaded = self.atlas.cells().len();
        self.atlas.update(&self.art);
        let cells = self.atlas.cells();
        let largest = ctx.input(|input| input.max_texture_side) as i32;
        let packing = Packing::new(cells.len(), self.scene.art_set.side, largest);

        self.texture.take_if(|(_, old)| *old != packing);
        let entry = self.texture.get_or_insert_with(|| {
            uploaded = 0;
            let side = packing.texture_side() as usize;
            (
                ctx.load_texture(
                    "atlas",
                    ColorImage::filled([side, side], Color32::TRANSPARENT),
                    CRISP,
                ),
                packing,
            )
        });
        for (index, cell) in cells
            .iter()
            .enumerate()
            .take(packing.capacity())
            .skip(uploaded)
        {
            let corner = packing.corner(index);
            entry.0.set_partial(
                [corner.x as usize, corner.y as usize],
                bordered(cell),
                CRISP,
            );
        }
        entry
    }
}

/// Where an atlas's cells lie in a square texture. Each has a border, so that none bleeds into the next.
#[derive(Clone, Copy, PartialEq)]
struct Packing {
    side: i32,
    columns: i32,
}

impl Packing {
    /// Room for so many cells, or for as many as the largest texture holds.
    fn new(count: usize, side: i32, largest: i32) -> Self {
        let columns = (count.isqrt() + 1).next_power_of_two() as i32;
        Self {
            side,
            columns: columns.min(largest / (side + 2)),
        }
    }

    fn capacity(self) -> usize {
        (self.columns * self.columns) as usize
    }

    fn texture_side(self) -> i32 {
        self.columns * (self.side + 2)
    }

    /// The top left texel of a cell's border.
    fn corner(self, index: usize) -> Pos {
        Pos::new(index as i32 % self.columns, index as i32 / self.columns) * (self.side + 2)
    }

    /// None for a cell that the largest texture has no room for.
    fn uv(self, index: usize) -> Option<egui::Rect> {
        let corner = self.corner(index) + Pos::new(1, 1);
        let scale = self.texture_side() as f32;
        let min = vec2(corner.x as f32, corner.y as f32) / scale;
        (index < self.capacity()).then(|| {
            egui::Rect::from_min_size(min.to_pos2(), Vec2::splat(self.side as f32 / scale))
        })
    }
}

/// A cell with its edge repeated once all round.
fn bordered(cell: &Grid<Rgb>) -> ColorImage {
    let side = cell.size().width;
    let inside = |along: i32| (along - 1).clamp(0, side - 1);
    dots(Size::new(side + 2, side + 2), i32::MAX, |texel| {
        theme::of(cell[Pos::new(inside(texel.x), inside(texel.y))])
    })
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
    let pixels = texels.cells().map(|texel| colour(cell(texel))).collect();
    ColorImage::new([texels.width as usize, texels.height as usize], pixels)
}

pub fn image_of(pixels: &Grid<Rgb>) -> ColorImage {
    dots(pixels.size(), i32::MAX, |pos| theme::of(pixels[pos]))
}

/// An image with transparency, made smaller if it would pass `largest` a side.
pub fn translucent_image(size: Size, largest: i32, pixel: impl Fn(Pos) -> [u8; 4]) -> ColorImage {
    dots(size, largest, |pos| {
        let [red, green, blue, alpha] = pixel(pos);
        Color32::from_rgba_unmultiplied(red, green, blue, alpha)
    })
}

/// The chequers that show where an image is clear.
pub fn paint_checks(painter: &Painter, area: egui::Rect) {
    /// The side of two of them, in points.
    const PERIOD: f32 = 12.0;
    let ctx = painter.ctx();
    let id = egui::Id::unique("checks");
    let texture = ctx
        .data(|data| data.get_temp::<TextureHandle>(id))
        .unwrap_or_else(|| {
            let image = dots(Size::new(2, 2), 2, |pos| {
                theme::CHECKS[usize::from(pos.x == pos.y)]
            });
            let texture = ctx.load_texture("checks", image, TextureOptions::NEAREST_REPEAT);
            ctx.data_mut(|data| data.insert_temp(id, texture.clone()));
            texture
        });
    let uv = egui::Rect::from_min_size(pos2(0.0, 0.0), area.size() / PERIOD);
    painter.image(texture.id(), area, uv, Color32::WHITE);
}
