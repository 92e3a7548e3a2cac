//! The one canvas that every pane draws its map on: pan, zoom, hover, overlays and outlines.

mod mist;
mod overlays;
mod pen;
mod sprites;

use std::ops::RangeInclusive;
use std::sync::Arc;

use egui::{
    Color32, Key, Painter, PointerButton, Pos2, Response, Role, Sense, Stroke, StrokeKind,
    TextureHandle, Ui, Vec2, WidgetInfo, vec2,
};

use super::jobs::{ByAddress, Memo};
use super::theme;
use crate::draw::{Overlay, Scene};
use crate::grid::{Direction, Pos, Rect, Size};

pub use mist::Density;
pub use pen::{Pen, Pose, ease_out, middle, speckle};
pub use sprites::{CRISP, Sprites, WHOLE_TEXTURE, dots, image_of, paint_checks, translucent_image};

/// The sizes of a cell on screen, in points, that the wheel moves between.
const ZOOMS: RangeInclusive<f32> = 0.05..=128.0;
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

    /// Where a point of the map, in cells from its top left corner, is on the screen.
    pub fn point(self, at: Pos2) -> Pos2 {
        self.origin + at.to_vec2() * self.zoom
    }

    /// The reverse of [`Self::point`].
    pub fn on_map(self, point: Pos2) -> Pos2 {
        ((point - self.origin) / self.zoom).to_pos2()
    }

    /// The cell under a point, which may lie outside the map, though not absurdly far.
    pub fn cell_at(self, point: Pos2) -> Pos {
        let cell = ((point - self.origin) / self.zoom)
            .floor()
            .clamp(Vec2::splat(-2000.0), Vec2::splat(20_000.0));
        Pos::new(cell.x as i32, cell.y as i32)
    }
}

/// The part of the map that is on show.
#[derive(Clone, Copy, PartialEq)]
pub struct Viewport {
    /// The point of the map, in cells, that is in the middle.
    pub centre: Vec2,
    pub zoom: f32,
}

/// What a pane keeps of its canvas from one frame to the next.
#[derive(Default)]
pub struct Canvas {
    /// With none, the whole map is fitted in.
    viewport: Option<Viewport>,
    /// As of the last frame.
    pub camera: Camera,
    /// Where it was on the screen, likewise.
    area: Option<egui::Rect>,
    size: Size,
    /// Cells beyond the right and bottom edges that fitting leaves room for.
    pub margin: i32,
    /// Points at the bottom that fitting leaves to the legend.
    footer: f32,
    sprites: Sprites,
    tints: Memo<ByAddress<Vec<Overlay>>, TextureHandle>,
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
        self.viewport = None;
    }

    /// The part on show, unless the whole map is fitted in.
    pub fn viewport(&self) -> Option<Viewport> {
        self.viewport
    }

    /// Shows a part of a map of this size.
    pub fn look_at(&mut self, size: Size, viewport: Viewport) {
        self.size = size;
        self.viewport = Some(viewport);
    }

    /// To draw on it from outside its pane, once that has shown it.
    pub fn pen(&self, ui: &Ui) -> Option<Pen> {
        Some(Pen::new(ui.painter_at(self.area?), self.camera))
    }

    /// Draws what hangs overhead on some cells of the scene again, over what has been drawn since.
    pub fn show_overhead(&mut self, frame: &CanvasFrame, cells: impl IntoIterator<Item = Pos>) {
        self.sprites
            .draw_overhead(&frame.painter, frame.camera, cells);
    }

    /// Puts a cell in the middle, at this zoom unless the view has already been given one.
    pub fn centre_on(&mut self, pos: Pos, zoom: f32) {
        self.viewport = Some(Viewport {
            centre: vec2(pos.x as f32 + 0.5, pos.y as f32 + 0.5),
            zoom: self.viewport.map_or(zoom, |viewport| viewport.zoom),
        });
    }

    /// Brings a cell into view, unless the whole map already is, at a size that can be read.
    pub fn reveal(&mut self, pos: Pos) {
        if self.viewport.is_some() || (0.01..8.0).contains(&self.camera.zoom) {
            self.viewport = None;
            self.centre_on(pos, self.camera.zoom.max(16.0));
        }
    }

    /// Fills the room that is left with a scene. `name` is what tests and screen readers call it.
    pub fn show(&mut self, ui: &mut Ui, name: &str, scene: &Arc<Scene>, grid: bool) -> CanvasFrame {
        let frame = self.show_empty(ui, name, scene.size());
        self.sprites.draw(
            &frame.painter,
            frame.camera,
            scene,
            Pos::default(),
            self.size.rect(),
            Color32::WHITE,
        );
        if grid {
            frame.draw_grid(self.size);
        }
        frame
    }

    /// Fills the room that is left with an image, so that a cell is one of its pixels.
    pub fn show_image(
        &mut self,
        ui: &mut Ui,
        name: &str,
        texture: &TextureHandle,
        size: Size,
    ) -> CanvasFrame {
        let frame = self.show_empty(ui, name, size);
        let area = frame.camera.rect(size.rect());
        paint_checks(&frame.painter, area);
        frame
            .painter
            .image(texture.id(), area, WHOLE_TEXTURE, Color32::WHITE);
        frame
    }

    fn show_empty(&mut self, ui: &mut Ui, name: &str, size: Size) -> CanvasFrame {
        let (response, painter) = ui.allocate_painter(
            ui.available_size().max(Vec2::splat(32.0)),
            Sense::click_and_drag(),
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
        if self.size != size && self.camera.zoom > 0.0 {
            self.fit();
        }
        self.size = size;
        self.area = Some(response.rect);
        let panning = self.pan_and_zoom(ui, &response);
        let camera = self.camera;
        painter.rect_filled(response.rect, 0.0, theme::colours(ui).void);
        let hover = response
            .hover_pos()
            .map(|point| camera.cell_at(point))
            .filter(|&pos| size.contains(pos));
        CanvasFrame {
            response,
            painter,
            camera,
            hover,
            panning,
        }
    }

    /// The wheel zooms about the pointer; the middle button, or Space and the left, pans. Gives
    /// whether the pointer is busy panning.
    fn pan_and_zoom(&mut self, ui: &Ui, response: &Response) -> bool {
        let footer = self.footer.min(response.rect.height() / 4.0);
        let area = response.rect.with_max_y(response.rect.bottom() - footer);
        let pixels_per_point = ui.pixels_per_point();
        let Viewport {
            mut centre,
            mut zoom,
        } = self
            .viewport
            .unwrap_or_else(|| self.fitted(area.size(), pixels_per_point));
        let holds_space =
            ui.input(|input| input.key_down(Key::Space)) && !ui.ctx().egui_wants_keyboard_input();
        let dragged = response.dragged_by(PointerButton::Middle)
            || (holds_space && response.dragged_by(PointerButton::Primary));
        if dragged {
            centre -= response.drag_delta() / zoom;
            self.viewport = Some(Viewport { centre, zoom });
        }
        let factor =
            ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 250.0).exp());
        if factor != 1.0
            && let Some(pointer) = response.hover_pos()
        {
            let from_middle = pointer - area.center();
            let under_pointer = centre + from_middle / zoom;
            zoom = (zoom * factor).clamp(*ZOOMS.start(), *ZOOMS.end());
            centre = under_pointer - from_middle / zoom;
            self.viewport = Some(Viewport { centre, zoom });
        }
        let origin = (area.center() - centre * zoom).to_vec2();
        let on_a_pixel = (origin * pixels_per_point).round() / pixels_per_point;
        self.camera = Camera {
            origin: on_a_pixel.to_pos2(),
            zoom,
        };
        dragged || holds_space
    }

    /// The viewport that shows the whole map in so much room.
    fn fitted(&self, room: Vec2, pixels_per_point: f32) -> Viewport {
        let cells = vec2(
            (self.size.width + self.margin) as f32,
            (self.size.height + self.margin) as f32,
        );
        let zoom = ((room - Vec2::splat(8.0)) / cells)
            .min_elem()
            .min(LARGEST_FIT);
        let mut cell_pixels = zoom * pixels_per_point;
        // Whole pixels to a cell keep the art even.
        if cell_pixels >= 4.0 {
            cell_pixels = cell_pixels.floor();
        }
        Viewport {
            centre: cells / 2.0,
            zoom: cell_pixels / pixels_per_point,
        }
    }
}

impl CanvasFrame {
    pub fn pen(&self) -> Pen {
        Pen::new(self.painter.clone(), self.camera)
    }

    pub fn visible(&self) -> Rect {
        visible(&self.painter, self.camera)
    }

    /// Draws the lines between cells, if they are large enough for that.
    pub fn draw_grid(&self, size: Size) {
        if self.camera.zoom < 6.0 {
            return;
        }
        let cells = self.visible().clipped(size.rect());
        let area = self.camera.rect(cells);
        let stroke = Stroke::new(1.0, theme::GRID);
        for x in cells.min.x..=cells.max.x {
            let left = self.camera.cell(Pos::new(x, 0)).left();
            self.painter.vline(left, area.y_range(), stroke);
        }
        for y in cells.min.y..=cells.max.y {
            let top = self.camera.cell(Pos::new(0, y)).top();
            self.painter.hline(area.x_range(), top, stroke);
        }
    }

    /// Draws round a rectangle of cells.
    pub fn outline_rect(&self, cells: Rect, colour: Color32) {
        self.painter.rect_stroke(
            self.camera.rect(cells),
            0.0,
            Stroke::new(1.5, colour),
            StrokeKind::Middle,
        );
    }

    pub fn outline_cell(&self, pos: Pos, colour: Color32) {
        self.outline_rect(Rect { min: pos, max: pos }, colour);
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
            let sides = [
                (Direction::North, [cell.left_top(), cell.right_top()]),
                (Direction::East, [cell.right_top(), cell.right_bottom()]),
                (Direction::South, [cell.right_bottom(), cell.left_bottom()]),
                (Direction::West, [cell.left_bottom(), cell.left_top()]),
            ];
            for (direction, ends) in sides {
                if !holds(pos.step(direction)) {
                    self.painter.line_segment(ends, Stroke::new(1.5, colour));
                }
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
        if !self.response.clicked() || self.panning {
            return None;
        }
        let point = self.response.interact_pointer_pos()?;
        Some(self.camera.cell_at(point))
    }
}

/// The cells that a painter can draw on, which may reach beyond the map.
fn visible(painter: &Painter, camera: Camera) -> Rect {
    Rect {
        min: camera.cell_at(painter.clip_rect().min),
        max: camera.cell_at(painter.clip_rect().max),
    }
}
