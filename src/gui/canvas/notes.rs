//! Overlays on the canvas, and their legend.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Stroke, Vec2, pos2, vec2};

use super::sprites::{CRISP, TEXTURE_SIDE, dots};
use super::{Canvas, CanvasFrame};
use crate::draw::Overlay;
use crate::gui::jobs::Same;
use crate::gui::theme;

const LEGEND_LINE: f32 = 20.0;

impl Canvas {
    pub fn show_overlays(&mut self, stage: &CanvasFrame, overlays: &Arc<Vec<Overlay>>) {
        self.footer = overlays
            .iter()
            .filter(|overlay| !overlay.keys.is_empty())
            .count() as f32
            * LEGEND_LINE;
        if overlays.is_empty() {
            return;
        }
        let (painter, camera, size) = (&stage.painter, stage.camera, self.size);
        let tint = |pos| {
            let wash = |overlay: &Overlay| {
                Some(
                    theme::of(overlay.key_at(pos)?.colour)
                        .gamma_multiply(f32::from(overlay.strength) / 100.0),
                )
            };
            overlays
                .iter()
                .filter_map(wash)
                .fold(Color32::TRANSPARENT, Color32::blend)
        };
        let texture = self.tints.get(Same(overlays.clone()), || {
            painter
                .ctx()
                .load_texture("tints", dots(size, TEXTURE_SIDE, tint), CRISP)
        });
        painter.image(
            texture.id(),
            camera.rect(size.rect()),
            egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        for (cells, colour) in overlays.iter().flat_map(|overlay| &overlay.trails) {
            let stroke = Stroke::new((camera.zoom / 9.0).clamp(1.5, 4.0), theme::of(*colour));
            for leg in cells.windows(2) {
                painter.line_segment(
                    [camera.cell(leg[0]).center(), camera.cell(leg[1]).center()],
                    stroke,
                );
            }
        }
        let visible = stage.visible();
        for label in overlays
            .iter()
            .flat_map(|overlay| &overlay.labels)
            .filter(|label| visible.contains(label.at))
        {
            let cell = camera.cell(label.at);
            // On a map drawn small, captions would cover it and each other.
            if !label.in_cell && (camera.zoom >= 6.0 || size.width > 100) {
                stage.caption(
                    cell.center(),
                    Align2::CENTER_CENTER,
                    &label.text,
                    11.0,
                    theme::of(label.colour),
                );
            } else if label.in_cell && camera.zoom >= 12.0 {
                stage.caption(
                    cell.left_top() + vec2(2.0, 1.0),
                    Align2::LEFT_TOP,
                    &label.text,
                    (camera.zoom * 0.32).clamp(9.0, 16.0),
                    theme::of(label.colour),
                );
            }
        }
        stage.legend(overlays);
    }
}

impl CanvasFrame {
    /// Text on a dark plate, so that it reads on any terrain.
    pub fn caption(&self, at: egui::Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) {
        let galley = self.painter.layout(
            text.to_owned(),
            FontId::proportional(size),
            colour,
            self.response.rect.width() - 40.0,
        );
        let area = anchor.anchor_size(at, galley.size());
        self.painter.rect_filled(
            area.expand2(vec2(size / 4.0, size / 10.0)),
            3.0,
            theme::PLATE,
        );
        self.painter.galley(area.min, galley, colour);
    }

    /// A line for each overlay, in the bottom left corner.
    fn legend(&self, overlays: &[Overlay]) {
        let mut corner = self.response.rect.left_bottom() + vec2(8.0, -6.0);
        for overlay in overlays.iter().filter(|overlay| !overlay.keys.is_empty()) {
            let plate = self.painter.add(egui::Shape::Noop);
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
                egui::Shape::rect_filled(line.expand2(vec2(4.0, 2.0)), 3.0, theme::PLATE),
            );
            corner.y -= LEGEND_LINE;
        }
    }

    /// Says across the top why the map is not up to date.
    pub fn trouble(&self, error: Option<&crate::Error>, progress: Option<f32>) {
        let top = self.response.rect.center_top() + vec2(0.0, 12.0);
        match (progress, error) {
            (Some(progress), _) => self.caption(
                top,
                Align2::CENTER_TOP,
                &format!("Working… {:.0}%", progress * 100.0),
                14.0,
                theme::POINTER,
            ),
            (None, Some(error)) => {
                self.painter
                    .rect_filled(self.response.rect, 0.0, theme::PLATE.gamma_multiply(0.7));
                self.caption(
                    top,
                    Align2::CENTER_TOP,
                    &error.to_string(),
                    14.0,
                    theme::FAULT,
                );
            }
            (None, None) => {}
        }
    }
}
