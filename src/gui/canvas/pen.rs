//! Draws what moves over a map. Every place and length is in cells.

use std::f32::consts::TAU;

use egui::emath::Rot2;
use egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, TextureId, Vec2,
    pos2, vec2,
};

use super::Camera;
use super::sprites::WHOLE_TEXTURE;
use crate::grid::Pos;
use crate::gui::theme;

/// The middle of a cell.
pub fn middle(cell: Pos) -> Pos2 {
    pos2(cell.x as f32 + 0.5, cell.y as f32 + 0.5)
}

/// A share of the way that starts fast and slows.
pub fn ease_out(share: f32) -> f32 {
    1.0 - (1.0 - share.clamp(0.0, 1.0)).powi(3)
}

/// A number from 0 to 1 that looks random. It depends on its arguments alone, so that no effect
/// draws on a game's dice, and each frame of one agrees with the last.
pub fn speckle(at: Pos2, index: u32) -> f32 {
    let mut mixed =
        at.x.to_bits() ^ at.y.to_bits().rotate_left(13) ^ index.wrapping_mul(0x9e37_79b1);
    for factor in [0x85eb_ca6b_u32, 0xc2b2_ae35] {
        mixed = (mixed ^ (mixed >> 15)).wrapping_mul(factor);
    }
    (mixed >> 8) as f32 / (1 << 24) as f32
}

/// How a picture is drawn.
#[derive(Clone, Copy)]
pub struct Pose {
    pub centre: Pos2,
    /// A negative width mirrors it.
    pub size: Vec2,
    /// Clockwise, in radians.
    pub angle: f32,
    pub tint: Color32,
}

impl Pose {
    pub fn upright(centre: Pos2, size: Vec2) -> Self {
        Self {
            centre,
            size,
            angle: 0.0,
            tint: Color32::WHITE,
        }
    }
}

pub struct Pen {
    painter: Painter,
    camera: Camera,
}

impl Pen {
    pub(super) fn new(painter: Painter, camera: Camera) -> Self {
        Self { painter, camera }
    }

    fn stroke(&self, width: f32, colour: Color32) -> Stroke {
        Stroke::new((width * self.camera.zoom).max(1.0), colour)
    }

    pub fn line(&self, from: Pos2, to: Pos2, width: f32, colour: Color32) {
        self.painter.line_segment(
            [from, to].map(|end| self.camera.point(end)),
            self.stroke(width, colour),
        );
    }

    pub fn path(&self, points: impl Iterator<Item = Pos2>, width: f32, colour: Color32) {
        let points: Vec<Pos2> = points.map(|point| self.camera.point(point)).collect();
        // Leg by leg, since a path that doubles back would have spikes at its corners.
        let legs = points
            .windows(2)
            .map(|leg| Shape::line_segment([leg[0], leg[1]], self.stroke(width, colour)));
        self.painter.extend(legs);
    }

    pub fn dashes(&self, from: Pos2, to: Pos2, width: f32, colour: Color32) {
        let ends = [from, to].map(|end| self.camera.point(end));
        let dash = (self.camera.zoom * 0.16).max(3.0);
        self.painter.extend(Shape::dashed_line(
            &ends,
            self.stroke(width, colour),
            dash,
            dash,
        ));
    }

    pub fn disc(&self, at: Pos2, radius: f32, colour: Color32) {
        self.painter
            .circle_filled(self.camera.point(at), radius * self.camera.zoom, colour);
    }

    pub fn ring(&self, at: Pos2, radius: f32, width: f32, colour: Color32) {
        self.painter.circle_stroke(
            self.camera.point(at),
            radius * self.camera.zoom,
            self.stroke(width, colour),
        );
    }

    pub fn rect(&self, area: Rect, colour: Color32) {
        let [min, max] = [area.min, area.max].map(|corner| self.camera.point(corner));
        self.painter.add(Shape::mesh({
            let mut mesh = Mesh::default();
            mesh.add_colored_rect(Rect { min, max }, colour);
            mesh
        }));
    }

    pub fn square(&self, at: Pos2, side: f32, colour: Color32) {
        self.rect(Rect::from_center_size(at, Vec2::splat(side)), colour);
    }

    /// A convex shape.
    pub fn polygon(&self, corners: &[Pos2], colour: Color32) {
        let corners = corners
            .iter()
            .map(|&corner| self.camera.point(corner))
            .collect();
        self.painter
            .add(Shape::convex_polygon(corners, colour, Stroke::NONE));
    }

    /// A triangle whose point is at `tip`.
    pub fn arrowhead(&self, tip: Pos2, heading: Vec2, length: f32, colour: Color32) {
        let along = heading.normalized() * length;
        let base = tip - along;
        self.polygon(
            &[tip, base - along.rot90() * 0.6, base + along.rot90() * 0.6],
            colour,
        );
    }

    /// Light that fades from the middle to nothing.
    pub fn glow(&self, at: Pos2, radius: f32, colour: Color32) {
        const SIDES: u32 = 20;
        let mut mesh = Mesh::default();
        mesh.colored_vertex(self.camera.point(at), colour);
        for side in 0..SIDES {
            let rim = at + Vec2::angled(TAU * side as f32 / SIDES as f32) * radius;
            mesh.colored_vertex(self.camera.point(rim), Color32::TRANSPARENT);
            mesh.add_triangle(0, side + 1, (side + 1) % SIDES + 1);
        }
        self.painter.add(Shape::mesh(mesh));
    }

    /// Specks that fly out from a point, fall a little and fade, as `age` goes from 0 to 1.
    pub fn burst(&self, at: Pos2, reach: f32, count: u32, age: f32, colour: Color32) {
        for speck in 0..count {
            let heading = Vec2::angled(TAU * (speck as f32 + speckle(at, speck)) / count as f32);
            let distance = reach * (0.45 + 0.55 * speckle(at, speck + count)) * ease_out(age);
            let fall = vec2(0.0, 0.25 * age * age);
            let side = 0.07 + 0.16 * speckle(at, speck + 2 * count) * (1.0 - age);
            self.square(
                at + heading * distance + fall,
                side,
                colour.gamma_multiply(1.0 - age * age),
            );
        }
    }

    pub fn picture(&self, texture: TextureId, pose: Pose) {
        let centre = self.camera.point(pose.centre);
        let half = pose.size * self.camera.zoom / 2.0;
        let mut mesh = Mesh::with_texture(texture);
        mesh.add_rect_with_uv(
            Rect {
                min: centre - half,
                max: centre + half,
            },
            WHOLE_TEXTURE,
            pose.tint,
        );
        mesh.rotate(Rot2::from_angle(pose.angle), centre);
        self.painter.add(Shape::mesh(mesh));
    }

    /// Text on a dark plate that points down at a point. `row` is how many plates stand under it.
    ///
    /// It moves up to keep off `plates`, the callouts before it, and adds its own.
    pub fn callout(&self, at: Pos2, text: &str, row: u8, colour: Color32, plates: &mut Vec<Rect>) {
        const POINT: f32 = 5.0;
        let font = FontId::proportional((0.45 * self.camera.zoom).clamp(12.0, 20.0).round());
        let galley = self.painter.layout_no_wrap(text.to_owned(), font, colour);
        let size = galley.size() + vec2(8.0, 0.0);
        let tip = self.camera.point(at);
        let foot = tip - vec2(0.0, POINT);
        let lowest = Align2::CENTER_BOTTOM.anchor_size(foot, size);
        let row = free_row(lowest, row, plates);
        let plate = in_row(lowest, row);
        plates.push(plate);
        let fill = theme::OUTLINE.gamma_multiply_u8(colour.a());
        self.painter
            .rect(plate, 3.0, fill, (1.0, colour), StrokeKind::Inside);
        if row == 0 {
            let corners = vec![foot - vec2(POINT, 0.0), foot + vec2(POINT, 0.0), tip];
            self.painter
                .add(Shape::convex_polygon(corners, colour, Stroke::NONE));
        }
        self.painter
            .galley(plate.min + vec2(4.0, 0.0), galley, colour);
    }

    /// Outlined text, centred on a point. It stays legible however small the cells are.
    pub fn text(&self, at: Pos2, text: &str, height: f32, colour: Color32) {
        let font = FontId::proportional((height * self.camera.zoom).clamp(11.0, 30.0).round());
        let galley = self
            .painter
            .layout_no_wrap(text.to_owned(), font, Color32::PLACEHOLDER);
        let corner = Align2::CENTER_CENTER
            .anchor_size(self.camera.point(at), galley.size())
            .min;
        let outline = theme::OUTLINE.gamma_multiply_u8(colour.a());
        for offset in Pos::default().around() {
            let offset = vec2(offset.x as f32, offset.y as f32) * 1.5;
            self.painter
                .galley(corner + offset, galley.clone(), outline);
        }
        // Twice, since the font has no bold face.
        for offset in [-0.5, 0.5] {
            self.painter
                .galley(corner + vec2(offset, 0.0), galley.clone(), colour);
        }
    }
}

/// A callout's plate, so many rows above its lowest place on the screen.
fn in_row(lowest: Rect, row: u8) -> Rect {
    lowest.translate(vec2(0.0, -(lowest.height() + 1.0) * f32::from(row)))
}

/// The first row from the one wanted where a plate touches no other. In a crowd it stays in the
/// one wanted, since from further up it would not be seen to belong to its cell.
fn free_row(lowest: Rect, wanted: u8, others: &[Rect]) -> u8 {
    const MOST_ROWS_UP: u8 = 3;
    let is_free = |&row: &u8| {
        !others
            .iter()
            .any(|other| other.intersects(in_row(lowest, row)))
    };
    (wanted..=wanted.saturating_add(MOST_ROWS_UP))
        .find(is_free)
        .unwrap_or(wanted)
}

#[cfg(test)]
mod tests {
    use egui::{Rect, pos2, vec2};

    use super::{free_row, in_row};

    #[test]
    fn a_callout_moves_up_off_its_neighbours_but_not_far() {
        let plate = |x| Rect::from_min_size(pos2(x, 100.0), vec2(50.0, 14.0));
        let stack = [0, 1, 2, 3].map(|row| in_row(plate(0.0), row));
        assert_eq!(free_row(plate(60.0), 0, &stack), 0);
        assert_eq!(free_row(plate(30.0), 0, &stack[..2]), 2);
        assert_eq!(free_row(plate(30.0), 0, &stack), 0);
    }
}
