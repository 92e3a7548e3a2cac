//! All that is known of the map, small, with the party and the part on show marked on it.

use egui::{
    Color32, Rect, Role, Sense, Stroke, StrokeKind, TextureHandle, Ui, Vec2, WidgetInfo, vec2,
};

use super::tableau::Tableau;
use crate::draw::Scene;
use crate::grid::{self, Pos};
use crate::gui::canvas::{CRISP, WHOLE_TEXTURE, dots, middle};
use crate::gui::jobs::{ByAddress, Memo};
use crate::gui::theme;
use crate::play::Who;

const HEIGHT: f32 = 128.0;

#[derive(Default)]
pub struct Minimap(Memo<ByAddress<Scene>, TextureHandle>);

impl Minimap {
    /// Gives the point of the map that is being clicked or dragged over.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        tableau: &Tableau,
        in_view: Option<grid::Rect>,
    ) -> Option<Vec2> {
        let (response, painter) =
            ui.allocate_painter(vec2(ui.available_width(), HEIGHT), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Minimap"));
        let scene = &tableau.scene;
        let texture = self.0.get(ByAddress(scene.clone()), || {
            let image = dots(scene.size(), HEIGHT as i32, |pos| theme::of(scene.dot(pos)));
            ui.ctx().load_texture("minimap", image, CRISP)
        });
        let cells = vec2(scene.size().width as f32, scene.size().height as f32);
        let scale = (response.rect.size() / cells).min_elem();
        let area = Rect::from_center_size(response.rect.center(), cells * scale);
        let point = |at: Pos| area.min + middle(at).to_vec2() * scale;
        painter.image(texture.id(), area, WHOLE_TEXTURE, Color32::WHITE);
        painter.rect_stroke(area, 0.0, ui.visuals().window_stroke, StrokeKind::Inside);

        if let Some(cells) = in_view {
            let frame = Rect::from_min_max(point(cells.min), point(cells.max)).intersect(area);
            painter.rect_stroke(
                frame,
                0.0,
                Stroke::new(1.0, theme::POINTER.gamma_multiply(0.3)),
                StrokeKind::Inside,
            );
        }
        for &at in &tableau.ways_out {
            painter.circle_stroke(point(at), 4.0, Stroke::new(1.5, theme::HIGHLIGHT));
        }
        let side = Vec2::splat(scale.clamp(2.0, 5.0));
        for figure in &tableau.figures {
            let colour = if figure.is_friend {
                theme::HEALING
            } else {
                theme::FAULT
            };
            painter.rect_filled(Rect::from_center_size(point(figure.at), side), 0.0, colour);
        }
        for party in tableau
            .figures
            .iter()
            .filter(|figure| figure.who == Who::Party)
        {
            painter.circle(
                point(party.at),
                3.0,
                theme::POINTER,
                Stroke::new(1.0, theme::OUTLINE),
            );
        }
        let pointer = response.interact_pointer_pos()?;
        Some(((pointer - area.min) / scale).clamp(Vec2::ZERO, cells))
    }
}
