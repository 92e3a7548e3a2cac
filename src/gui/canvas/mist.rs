//! Mist over a map. Hard mist is a bank of billows, and soft mist is thin level wisps.

use egui::epaint::Vertex;
use egui::{
    Color32, Context, Mesh, Pos2, Shape, TextureHandle, TextureOptions, TextureWrapMode, Vec2, pos2,
};

use super::{CanvasFrame, dots};
use crate::grid::{Grid, Pos, Rect, Size};
use crate::level::Mist;
use crate::noise::Noise;
use crate::random::Rng;

/// The side of a texture, in cells and in texels.
const CELLS: f32 = 16.0;
const TEXELS: i32 = 256;
/// With more cells than this in view, mist is too small to make out.
const MOST_CELLS: usize = 12_000;

/// How much of each kind of mist a cell shows, from 0 to 1.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Density {
    pub soft: f32,
    pub hard: f32,
}

impl Density {
    pub fn of(mist: Mist, strength: f32) -> Self {
        match mist {
            Mist::None => Self::default(),
            Mist::Soft => Self {
                soft: strength,
                hard: 0.0,
            },
            Mist::Hard => Self {
                soft: 0.0,
                hard: strength,
            },
        }
    }

    pub fn towards(self, other: Self, share: f32) -> Self {
        Self {
            soft: egui::lerp(self.soft..=other.soft, share),
            hard: egui::lerp(self.hard..=other.hard, share),
        }
    }
}

impl CanvasFrame {
    /// `drift` is how far the mist has blown, in cells.
    pub fn draw_mist(
        &self,
        size: Size,
        colour: Color32,
        drift: f32,
        density: impl Fn(Pos) -> Density,
    ) {
        let cells = self.visible().grown(1).clipped(size.rect());
        if !(1..=MOST_CELLS).contains(&cells.size().area()) {
            return;
        }
        let densities = Grid::from_fn(cells.size(), |pos| density(pos + cells.min));
        let ctx = self.painter.ctx();
        let wisps = Sheet {
            texture: texture(ctx, "soft mist", wisp),
            colour,
            drift: Vec2::new(2.0 * drift, 0.0),
        };
        let billows = Sheet {
            texture: texture(ctx, "hard mist", billow),
            colour,
            drift: Vec2::new(drift, 0.3 * drift),
        };
        let at = |pos: Pos| densities.get(pos - cells.min);
        self.draw_sheet(&wisps, cells, |pos| at(pos).map(|density| density.soft));
        self.draw_sheet(&billows, cells, |pos| at(pos).map(|density| density.hard));
    }

    /// A mesh with a point at every half cell. The middle of a cell has that cell's own strength,
    /// so that it can be read, and its edges blend with its neighbours'.
    fn draw_sheet(&self, sheet: &Sheet, cells: Rect, strength: impl Fn(Pos) -> Option<f32>) {
        let points = Size::new(2 * cells.size().width + 1, 2 * cells.size().height + 1);
        let mut mesh = Mesh::with_texture(sheet.texture.id());
        for point in points.cells() {
            let (mut sum, mut count) = (0.0, 0.0);
            for y in (point.y - 1).div_euclid(2)..=point.y / 2 {
                for x in (point.x - 1).div_euclid(2)..=point.x / 2 {
                    if let Some(strength) = strength(cells.min + Pos::new(x, y)) {
                        sum += strength;
                        count += 1.0;
                    }
                }
            }
            let at: Pos2 = pos2(
                cells.min.x as f32 + point.x as f32 / 2.0,
                cells.min.y as f32 + point.y as f32 / 2.0,
            );
            mesh.vertices.push(Vertex {
                pos: self.camera.point(at),
                uv: ((at - sheet.drift).to_vec2() / CELLS).to_pos2(),
                color: sheet.colour.gamma_multiply(sum / count),
            });
            if point.x > 0 && point.y > 0 {
                let last = mesh.vertices.len() as u32 - 1;
                let above = last - points.width as u32;
                let corners = [above - 1, above, last - 1, last];
                if corners
                    .iter()
                    .any(|&corner| mesh.vertices[corner as usize].color.a() > 0)
                {
                    mesh.add_triangle(corners[0], corners[1], corners[2]);
                    mesh.add_triangle(corners[1], corners[2], corners[3]);
                }
            }
        }
        if !mesh.indices.is_empty() {
            self.painter.add(Shape::mesh(mesh));
        }
    }
}

struct Sheet {
    texture: TextureHandle,
    colour: Color32,
    drift: Vec2,
}

/// Made once, and kept by the context.
fn texture(ctx: &Context, name: &'static str, texel: fn(&Noise, Pos) -> Color32) -> TextureHandle {
    let id = egui::Id::unique(name);
    ctx.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        // So coarse that a texel can step over many of its cells, and over more down than across.
        let noise = Noise::new(528, 3, &mut Rng::new(0, "mist"));
        let image = dots(Size::new(TEXELS, TEXELS), TEXELS, |pos| texel(&noise, pos));
        let options = TextureOptions {
            wrap_mode: TextureWrapMode::MirroredRepeat,
            ..super::CRISP
        };
        let texture = ctx.load_texture(name, image, options);
        ctx.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    })
}

/// Clouds in a few flat tones, like the sprites, and lit from above.
fn billow(noise: &Noise, at: Pos) -> Color32 {
    let height = |down: i32| noise.at(Pos::new(at.x * 15, (at.y + down) * 22));
    let band = ((height(0) + 0.6) * 3.5).floor().clamp(0.0, 4.0);
    let is_lit = ((height(-2) + 0.6) * 3.5).floor() < band;
    let tone = if is_lit { 255.0 } else { 170.0 + 16.0 * band };
    Color32::from_gray(tone as u8).gamma_multiply(0.26 + 0.075 * band)
}

fn wisp(noise: &Noise, at: Pos) -> Color32 {
    let opacity = match noise.at(Pos::new(at.x * 14, at.y * 110)) {
        0.38.. => 0.42,
        0.18.. => 0.22,
        _ => 0.04,
    };
    Color32::WHITE.gamma_multiply(opacity)
}
