//! A sheet on the screen: whole, to point at and drag boxes over, or one picture of it.

use std::sync::Arc;

use egui::{
    Color32, Context, Painter, PointerButton, Response, Role, Sense, Stroke, StrokeKind,
    TextureHandle, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use super::canvas::{CRISP, Canvas, CanvasFrame, paint_checks, translucent_image};
use super::picker::asset_box;
use super::theme;
use crate::content::{Kind, Library, Picture, PictureSheet, Ref, Sheet, SheetGrid};
use crate::error::Result;
use crate::grid::{Pos, Rect, Size};

/// What to say where a sheet would be, in a project that has none.
pub const NO_SHEETS: &str =
    "Drop a PNG or an Aseprite file on the window, or choose File > Add a sheet of pictures.";

/// A sheet with its image as a texture, which egui keeps until the image changes.
#[derive(Clone)]
pub struct SheetTexture {
    pub sheet: PictureSheet,
    pub texture: TextureHandle,
}

impl SheetTexture {
    pub fn of(ctx: &Context, name: &Ref<Sheet>, library: &Library) -> Result<Self> {
        let sheet = PictureSheet::load(name, library)?;
        let id = egui::Id::unique(("sheet", name.name()));
        if let Some(known) = ctx.data(|data| data.get_temp::<Self>(id))
            && Arc::ptr_eq(&known.sheet.image, &sheet.image)
            && known.sheet.transparent == sheet.transparent
        {
            return Ok(Self { sheet, ..known });
        }
        let largest = ctx.input(|input| input.max_texture_side) as i32;
        let image = translucent_image(sheet.image.size(), largest, |pos| sheet.pixel(pos));
        let made = Self {
            sheet,
            texture: ctx.load_texture("sheet", image, CRISP),
        };
        ctx.data_mut(|data| data.insert_temp(id, made.clone()));
        Ok(made)
    }

    /// Draws a block of cells as large as it fits in an area.
    fn paint(&self, painter: &Painter, block: Rect, area: egui::Rect) {
        let size = vector(self.sheet.size_of(block));
        let scale = (area.size() / size).min_elem();
        let cell_size = vector(self.sheet.grid.cell);
        let corner = area.center() - size * scale / 2.0;
        let image_size = vector(self.sheet.image.size());
        for cell in block.cells() {
            let within = vec2((cell.x - block.min.x) as f32, (cell.y - block.min.y) as f32);
            let target =
                egui::Rect::from_min_size(corner + within * cell_size * scale, cell_size * scale);
            let first = self.sheet.grid.pixels(cell).min;
            let uv = egui::Rect::from_min_size(
                pos2(first.x as f32 / image_size.x, first.y as f32 / image_size.y),
                cell_size / image_size,
            );
            painter.image(self.texture.id(), target, uv, Color32::WHITE);
        }
    }
}

fn vector(size: Size) -> Vec2 {
    vec2(size.width as f32, size.height as f32)
}

/// Draws a picture in an area, or a question mark if it cannot be had.
pub fn paint_picture(painter: &Painter, library: &Library, picture: &Picture, area: egui::Rect) {
    if let Ok(texture) = SheetTexture::of(painter.ctx(), &picture.sheet, library)
        && let Ok(block) = texture.sheet.block(picture)
    {
        texture.paint(painter, block, area);
    } else {
        painter.text(
            area.center(),
            egui::Align2::CENTER_CENTER,
            "?",
            egui::FontId::default(),
            theme::FAULT,
        );
    }
}

/// A square button of this side, for the caller to draw a picture on. Gives the room for that too.
pub fn square_button(ui: &mut Ui, name: &str, side: f32, chosen: bool) -> (Response, egui::Rect) {
    // Painted by hand, since a button changes size under the pointer and rows of them would reflow.
    let (area, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, chosen, name));
    let visuals = ui.style().interact(&response);
    let ring = if chosen {
        theme::colours(ui).accent
    } else {
        visuals.bg_stroke.color
    };
    ui.painter().rect(
        area,
        3.0,
        visuals.weak_bg_fill,
        (2.0, ring),
        StrokeKind::Inside,
    );
    (response, area.shrink(3.0))
}

/// A button that shows a picture, or nothing.
pub fn picture_button(
    ui: &mut Ui,
    library: &Library,
    name: &str,
    picture: Option<&Picture>,
) -> Response {
    let (response, area) = square_button(ui, name, 38.0, false);
    paint_checks(ui.painter(), area);
    if let Some(picture) = picture {
        paint_picture(ui.painter(), library, picture, area);
    }
    response
}

/// A zoomable view of a sheet, with its grid drawn on it.
#[derive(Default)]
pub struct SheetView {
    pub canvas: Canvas,
    /// The sheet that [`Self::show_with_menu`] shows.
    pub sheet: Ref<Sheet>,
    /// The size of the image that the canvas was last set up for.
    image_size: Size,
    /// The cell that the left button went down on, while it is held.
    anchor: Option<Pos>,
}

/// A sheet's view in one frame.
pub struct SheetFrame {
    pub canvas: CanvasFrame,
    pub sheet: PictureSheet,
    /// The cell under the pointer.
    pub hover: Option<Pos>,
    /// The cells that have just been clicked, or dragged over.
    pub boxed: Option<Rect>,
}

impl SheetView {
    /// A drop-down of the project's sheets, and under it the chosen one or the reason why not.
    pub fn show_with_menu(&mut self, ui: &mut Ui, library: &Library) -> Option<SheetFrame> {
        if library.get(&self.sheet).is_err() {
            let Some(first) = library.names(Kind::Sheet).next() else {
                ui.weak(NO_SHEETS);
                return None;
            };
            self.sheet = Ref::to(first);
        }
        ui.horizontal(|ui| {
            ui.label("Sheet");
            let width = ui.available_width().min(220.0);
            asset_box(
                ui,
                "Sheet on show",
                self.sheet.name_mut(),
                (library, Kind::Sheet),
                library.names(Kind::Sheet),
                width,
            );
        });
        self.show(ui, &self.sheet.clone(), library)
    }

    /// Fills the room that is left with a sheet, or says why it cannot.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        name: &Ref<Sheet>,
        library: &Library,
    ) -> Option<SheetFrame> {
        let SheetTexture { sheet, texture } = match SheetTexture::of(ui.ctx(), name, library) {
            Ok(texture) => texture,
            Err(error) => {
                ui.colored_label(theme::colours(ui).error, error.to_string());
                return None;
            }
        };
        if self.image_size != sheet.image.size() {
            self.frame_image(sheet.image.size(), ui.available_size());
        }
        let canvas = self
            .canvas
            .show_image(ui, "Sheet canvas", &texture, self.image_size);
        draw_grid(&canvas, sheet.grid);
        let has_cells = sheet.grid.cells.area() > 0;
        let hover = canvas
            .hover
            .filter(|_| has_cells)
            .map(|pixel| sheet.grid.cell_at(pixel));
        let mut frame = SheetFrame {
            canvas,
            sheet,
            hover,
            boxed: None,
        };
        if has_cells {
            self.follow_pointer(ui, &mut frame);
        }
        Some(frame)
    }

    /// A tall image starts at its top, as wide as the view, since all of it would be too small to use.
    fn frame_image(&mut self, image: Size, room: Vec2) {
        self.image_size = image;
        self.canvas = Canvas::default();
        let zooms = room / vector(image);
        if zooms.y < 1.0 && zooms.x > zooms.y {
            let zoom = zooms.x.min(2.0);
            self.canvas.centre_on(
                Pos::new(image.width / 2, (room.y / zoom / 2.0) as i32 - 2),
                zoom,
            );
        }
    }

    fn follow_pointer(&mut self, ui: &Ui, frame: &mut SheetFrame) {
        let CanvasFrame {
            response,
            camera,
            panning,
            ..
        } = &frame.canvas;
        let cell_at = |point| frame.sheet.grid.cell_at(camera.cell_at(point));
        if response.drag_started_by(PointerButton::Primary) && !panning {
            self.anchor = ui.input(|input| input.pointer.press_origin()).map(cell_at);
        }
        let pointer = response.interact_pointer_pos().map(cell_at);
        let dragged = self
            .anchor
            .zip(pointer)
            .map(|(from, to)| Rect::spanning(from, to));
        if frame.canvas.clicked().is_some() {
            frame.boxed = pointer.map(|cell| Rect::spanning(cell, cell));
        } else if response.drag_stopped() {
            frame.boxed = dragged;
        }
        if !response.dragged() {
            self.anchor = None;
        }
        if let Some(cells) = dragged.or(frame.hover.map(|cell| Rect::spanning(cell, cell))) {
            frame.outline(cells, theme::POINTER);
        }
    }
}

impl SheetFrame {
    pub fn outline(&self, cells: Rect, colour: Color32) {
        let grid = self.sheet.grid;
        let area = self.canvas.camera.rect(Rect {
            min: grid.pixels(cells.min).min,
            max: grid.pixels(cells.max).max,
        });
        for stroke in [Stroke::new(4.0, theme::PLATE), Stroke::new(2.0, colour)] {
            self.canvas
                .painter
                .rect_stroke(area, 0.0, stroke, StrokeKind::Middle);
        }
    }

    /// Outlines a picture, if it is in this sheet.
    pub fn outline_picture(&self, name: &Ref<Sheet>, picture: &Picture) {
        if picture.sheet == *name
            && let Ok(block) = self.sheet.block(picture)
        {
            self.outline(block, theme::SELECTION);
        }
    }
}

/// Both edges of every row and column, so that gaps show.
fn draw_grid(frame: &CanvasFrame, grid: SheetGrid) {
    if grid.cells.area() == 0 || frame.camera.zoom * (grid.cell.width as f32) < 4.0 {
        return;
    }
    let on_screen = |cell: Pos| frame.camera.rect(grid.pixels(cell));
    let all = on_screen(Pos::default()).union(on_screen(grid.cells.rect().max));
    let (first, last) = (
        grid.cell_at(frame.visible().min),
        grid.cell_at(frame.visible().max),
    );
    let mut lefts_and_rights: Vec<f32> = (first.x..=last.x)
        .map(|x| on_screen(Pos::new(x, 0)))
        .flat_map(|cell| [cell.left(), cell.right()])
        .collect();
    let mut tops_and_bottoms: Vec<f32> = (first.y..=last.y)
        .map(|y| on_screen(Pos::new(0, y)))
        .flat_map(|cell| [cell.top(), cell.bottom()])
        .collect();
    lefts_and_rights.dedup();
    tops_and_bottoms.dedup();
    let stroke = Stroke::new(1.0, theme::SHEET_GRID);
    for x in lefts_and_rights {
        frame.painter.vline(x, all.y_range(), stroke);
    }
    for y in tops_and_bottoms {
        frame.painter.hline(all.x_range(), y, stroke);
    }
}
