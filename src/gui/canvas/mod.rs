//! The one canvas that every pane draws its map on: pan, zoom, hover, overlays and outlines.

mod notes;
mod sprites;

use std::sync::Arc;

use egui::{
    Color32, Painter, PointerButton, Pos2, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};
pub use sprites::{Sprites, dots, image_of};

use super::jobs::{Memo, Same};
use super::theme;
use crate::draw::{Overlay, Scene};
use crate::grid::{Direction, Pos, Rect, Size};

/// The sizes of a cell on screen, in points, that the wheel moves between.
const ZOOMS: std::ops::RangeInclusive<f32> = 0.05..=128.0;
/// Fitting a small map enlarges it no more than this.
const LARGEST_FIT: f32 = 48.0;

/// How cells map to the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    /// Where the map's top left corner is.
    origin: Pos2,
    /// Points to a cell.
    pub zoom: f32,
}

impl Camera {
    pub fn rect(self, cells: Rect) -> egui::Rect {
        let corner = |pos: Pos| self.origin + vec2(pos.x as f32, pos.y as f32) * self.zoom;
        egui::Rect::from_min_max(corner(cells.min), corner(cells.max + Pos::new(1, 1)))
    }

    pub fn cell(self, pos: Pos) -> egui::Rect {
        self.rect(Rect { min: pos, max: pos })
    }

    /// The cell under a point, which may lie outside the map, though not absurdly far.
    pub fn cell_at(self, point: Pos2) -> Pos {
        let cell = ((point - self.origin) / self.zoom)
            .floor()
            .clamp(Vec2::splat(-2000.0), Vec2::splat(6000.0));
        Pos::new(cell.x as i32, cell.y as i32)
    }
}

#[derive(Default)]
pub struct Canvas {
    /// The point of the map, in cells, that is in the middle, and the zoom. With none, it fits.
    aim: Option<(Vec2, f32)>,
    /// As of the last frame.
    pub camera: Camera,
    size: Size,
    /// Cells beyond the right and bottom edges that fitting leaves room for.
    pub margin: i32,
    /// Points at the bottom that fitting leaves to the legend.
    footer: f32,
    sprites: Sprites,
    tints: Memo<Same<Vec<Overlay>>, egui::TextureHandle>,
}

/// A canvas in one frame, to draw more on.
pub struct CanvasFrame {
    pub response: Response,
    pub painter: Painter,
    pub camera: Camera,
    /// The cell of the map under the pointer.
    pub hover: Option<Pos>,
    /// The pointer is busy moving the view.
    pub panning: bool,
}

impl Canvas {
    pub fn fit(&mut self) {
        self.aim = None;
    }

    /// Puts a cell in the middle, at this zoom unless the view has already been given one.
    pub fn centre_on(&mut self, pos: Pos, zoom: f32) {
        self.aim = Some((
            vec2(pos.x as f32 + 0.5, pos.y as f32 + 0.5),
            self.aim.map_or(zoom, |(_, zoom)| zoom),
        ));
    }

    /// Brings a cell into view, unless the whole map already is, at a size that can be read.
    pub fn reveal(&mut self, pos: Pos) {
        if self.aim.is_some() || (0.01..8.0).contains(&self.camera.zoom) {
            self.aim = None;
            self.centre_on(pos, self.camera.zoom.max(16.0));
        }
    }

    /// Fills the room that is left with a picture. `name` is what tests and screen readers call it.
    pub fn show(&mut self, ui: &mut Ui, name: &str, scene: &Arc<Scene>, grid: bool) -> CanvasFrame {
        let (response, painter) = ui.allocate_painter(
            ui.available_size().max(Vec2::splat(32.0)),
            Sense::click_and_drag(),
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
        if std::mem::replace(&mut self.size, scene.size()) != self.size && self.camera.zoom > 0.0 {
            self.fit();
        }
        let panning = self.steer(ui, &response);
        let camera = self.camera;
        painter.rect_filled(response.rect, 0.0, theme::colours(ui).void);
        self.sprites.draw(
            &painter,
            camera,
            scene,
            Pos::default(),
            self.size.rect(),
            Color32::WHITE,
        );
        let hover = response
            .hover_pos()
            .map(|point| camera.cell_at(point))
            .filter(|&pos| self.size.contains(pos));
        let stage = CanvasFrame {
            response,
            painter,
            camera,
            hover,
            panning,
        };
        if grid && camera.zoom >= 6.0 {
            stage.grid(self.size);
        }
        stage
    }

    /// The wheel zooms about the pointer; the middle button, or Space and the left, pans.
    fn steer(&mut self, ui: &Ui, response: &Response) -> bool {
        let footer = self.footer.min(response.rect.height() / 4.0);
        let (area, scale) = (
            response.rect.with_max_y(response.rect.bottom() - footer),
            ui.pixels_per_point(),
        );
        let fitted = || {
            let cells = vec2(
                (self.size.width + self.margin) as f32,
                (self.size.height + self.margin) as f32,
            );
            let zoom = ((area.size() - Vec2::splat(8.0)) / cells)
                .min_elem()
                .min(LARGEST_FIT)
                * scale;
            // Whole pixels to a cell keep the art even.
            (
                cells / 2.0,
                if zoom >= 4.0 { zoom.floor() } else { zoom } / scale,
            )
        };
        let (mut centre, mut zoom) = self.aim.unwrap_or_else(fitted);
        let has_space = ui.input(|input| input.key_down(egui::Key::Space))
            && !ui.ctx().egui_wants_keyboard_input();
        let dragged = response.dragged_by(PointerButton::Middle)
            || (has_space && response.dragged_by(PointerButton::Primary));
        let factor =
            ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 250.0).exp());
        if dragged {
            centre -= response.drag_delta() / zoom;
            self.aim = Some((centre, zoom));
        }
        if let Some(pointer) = response.hover_pos().filter(|_| factor != 1.0) {
            let under = centre + (pointer - area.center()) / zoom;
            zoom = (zoom * factor).clamp(*ZOOMS.start(), *ZOOMS.end());
            centre = under - (pointer - area.center()) / zoom;
            self.aim = Some((centre, zoom));
        }
        let origin = ((area.center() - centre * zoom).to_vec2() * scale).round() / scale;
        self.camera = Camera {
            origin: origin.to_pos2(),
            zoom,
        };
        dragged || has_space
    }
}

impl CanvasFrame {
    fn visible(&self) -> Rect {
        visible(&self.painter, self.camera)
    }

    fn grid(&self, size: Size) {
        let (cells, stroke) = (
            self.visible().clipped(size.rect()),
            Stroke::new(1.0, theme::GRID),
        );
        let area = self.camera.rect(cells);
        (cells.min.x..=cells.max.x).for_each(|x| {
            _ = self.painter.vline(
                self.camera.cell(Pos::new(x, 0)).left(),
                area.y_range(),
                stroke,
            )
        });
        (cells.min.y..=cells.max.y).for_each(|y| {
            _ = self.painter.hline(
                area.x_range(),
                self.camera.cell(Pos::new(0, y)).top(),
                stroke,
            )
        });
    }

    pub fn frame(&self, cells: Rect, colour: Color32) {
        self.painter.rect_stroke(
            self.camera.rect(cells),
            0.0,
            Stroke::new(1.5, colour),
            StrokeKind::Middle,
        );
    }

    pub fn frame_cell(&self, pos: Pos, colour: Color32) {
        self.frame(Rect { min: pos, max: pos }, colour);
    }

    /// Draws round the outside of a set of cells, given both as a list and as a test.
    pub fn outline(
        &self,
        cells: impl IntoIterator<Item = Pos>,
        holds: impl Fn(Pos) -> bool,
        colour: Color32,
    ) {
        let visible = self.visible();
        for pos in cells.into_iter().filter(|&pos| visible.contains(pos)) {
            let cell = self.camera.cell(pos);
            let corners = [
                cell.left_top(),
                cell.right_top(),
                cell.right_bottom(),
                cell.left_bottom(),
                cell.left_top(),
            ];
            for (side, _) in Direction::SIDES
                .into_iter()
                .enumerate()
                .filter(|&(_, direction)| !holds(pos.step(direction)))
            {
                self.painter
                    .line_segment([corners[side], corners[side + 1]], Stroke::new(1.5, colour));
            }
        }
    }

    /// Outlines cells that are in reading order.
    pub fn outline_sorted(&self, cells: &[Pos], colour: Color32) {
        self.outline(
            cells.iter().copied(),
            |pos| cells.binary_search(&pos).is_ok(),
            colour,
        );
    }

    /// The cell that was just clicked with the left button.
    pub fn clicked(&self) -> Option<Pos> {
        let point = self
            .response
            .interact_pointer_pos()
            .filter(|_| self.response.clicked() && !self.panning)?;
        Some(self.camera.cell_at(point))
    }
}

fn visible(painter: &Painter, camera: Camera) -> Rect {
    Rect {
        min: camera.cell_at(painter.clip_rect().min),
        max: camera.cell_at(painter.clip_rect().max),
    }
}
