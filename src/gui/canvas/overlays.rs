//! What is drawn over the map on the canvas: overlays, their legend, and captions.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Pos2, Shape, Stroke, Vec2, pos2, vec2};

use super::sprites::{CRISP, TEXTURE_SIDE, WHOLE_TEXTURE, dots};
use super::{Canvas, CanvasFrame};
use crate::content::Rgb;
use crate::draw::{Label, Overlay};
use crate::error::Error;
use crate::grid::Pos;
use crate::gui::jobs::ByAddress;
use crate::gui::theme;

/// The height of a line of the legend, in points.
const LEGEND_LINE: f32 = 20.0;

impl Canvas {
    pub fn show_overlays(&mut self, frame: &CanvasFrame, overlays: &Arc<Vec<Overlay>>) {
        let legend_lines = overlays
            .iter()
            .filter(|overlay| !overlay.keys.is_empty())
            .count();
        self.footer = legend_lines as f32 * LEGEND_LINE;
        if overlays.is_empty() {
            return;
        }
        self.draw_tints(frame, overlays);
        for (cells, colour) in overlays.iter().flat_map(|overlay| &overlay.trails) {
            frame.draw_trail(cells, *colour);
        }
        let visible = frame.visible();
        for label in overlays.iter().flat_map(|overlay| &overlay.labels) {
            if visible.contains(label.at) {
                frame.draw_label(label, self.size.width);
            }
        }
        frame.draw_legend(overlays);
    }

    /// All the tints as one texture, which is kept until the overlays change.
    fn draw_tints(&mut self, frame: &CanvasFrame, overlays: &Arc<Vec<Overlay>>) {
        let size = self.size;
        let texture = self.tints.get(ByAddress(overlays.clone()), || {
            let image = dots(size, TEXTURE_SIDE, |pos| blended_tint(overlays, pos));
            frame.painter.ctx().load_texture("tints", image, CRISP)
        });
        let area = frame.camera.rect(size.rect());
        frame
            .painter
            .image(texture.id(), area, WHOLE_TEXTURE, Color32::WHITE);
    }
}

fn blended_tint(overlays: &[Overlay], pos: Pos) -> Color32 {
    let mut tint = Color32::TRANSPARENT;
    for overlay in overlays {
        if let Some(key) = overlay.key_at(pos) {
            let opacity = f32::from(overlay.strength) / 100.0;
            tint = tint.blend(theme::of(key.colour).gamma_multiply(opacity));
        }
    }
    tint
}

impl CanvasFrame {
    fn draw_trail(&self, cells: &[Pos], colour: Rgb) {
        let width = (self.camera.zoom / 9.0).clamp(1.5, 4.0);
        let stroke = Stroke::new(width, theme::of(colour));
        for leg in cells.windows(2) {
            let from = self.camera.cell(leg[0]).center();
            let to = self.camera.cell(leg[1]).center();
            self.painter.line_segment([from, to], stroke);
        }
    }

    fn draw_label(&self, label: &Label, map_width: i32) {
        let cell = self.camera.cell(label.at);
        let zoom = self.camera.zoom;
        let colour = theme::of(label.colour);
        // On a map drawn small, captions would cover it and each other.
        if !label.in_cell && (zoom >= 6.0 || map_width > 100) {
            self.caption(
                cell.center(),
                Align2::CENTER_CENTER,
                &label.text,
                11.0,
                colour,
            );
        } else if label.in_cell && zoom >= 12.0 {
            let corner = cell.left_top() + vec2(2.0, 1.0);
            let size = (zoom * 0.32).clamp(9.0, 16.0);
            self.caption(corner, Align2::LEFT_TOP, &label.text, size, colour);
        }
    }

    /// Text on a dark plate, so that it reads on any terrain.
    pub fn caption(&self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) {
        let galley = self.painter.layout(
            text.to_owned(),
            FontId::proportional(size),
            colour,
            self.response.rect.width() - 40.0,
        );
        let mut area = anchor.anchor_size(at, galley.size());
        // One that hangs from a point on the canvas is kept from running off its sides.
        let canvas = self.response.rect.shrink(6.0);
        if canvas.contains(at) {
            let overhang =
                (canvas.left() - area.left()).max(0.0) + (canvas.right() - area.right()).min(0.0);
            area = area.translate(Vec2::X * overhang);
        }
        self.painter.rect_filled(
            area.expand2(vec2(size / 4.0, size / 10.0)),
            3.0,
            theme::PLATE,
        );
        self.painter.galley(area.min, galley, colour);
    }

    /// A line for each overlay, in the bottom left corner.
    fn draw_legend(&self, overlays: &[Overlay]) {
        let mut corner = self.response.rect.left_bottom() + vec2(8.0, -6.0);
        for overlay in overlays.iter().filter(|overlay| !overlay.keys.is_empty()) {
            // The plate goes under the text, but its size is known only afterwards.
            let plate = self.painter.add(Shape::Noop);
            let write = |x: f32, text: &str| {
                self.painter.text(
                    pos2(x, corner.y),
                    Align2::LEFT_BOTTOM,
                    text,
                    FontId::proportional(11.5),
                    theme::POINTER,
                )
            };
            let mut line = write(corner.x, &format!("{}:", overlay.title));
            for key in &overlay.keys {
                let swatch = egui::Rect::from_center_size(
                    pos2(line.right() + 12.0, line.center().y),
                    Vec2::splat(9.0),
                );
                self.painter.rect_filled(swatch, 2.0, theme::of(key.colour));
                line = line.union(write(swatch.right() + 4.0, &key.meaning));
            }
            self.painter.set(
                plate,
                Shape::rect_filled(line.expand2(vec2(4.0, 2.0)), 3.0, theme::PLATE),
            );
            corner.y -= LEGEND_LINE;
        }
    }

    /// Says across the top why the map is not up to date.
    pub fn show_job_status(&self, error: Option<&Error>, progress: Option<f32>) {
        let top = self.response.rect.center_top() + vec2(0.0, 12.0);
        if let Some(progress) = progress {
            let text = format!("Working… {:.0}%", progress * 100.0);
            self.caption(top, Align2::CENTER_TOP, &text, 14.0, theme::POINTER);
        } else if let Some(error) = error {
            let veil = theme::PLATE.gamma_multiply(0.7);
            self.painter.rect_filled(self.response.rect, 0.0, veil);
            self.caption(
                top,
                Align2::CENTER_TOP,
                &error.to_string(),
                14.0,
                theme::FAULT,
            );
        }
    }
}
