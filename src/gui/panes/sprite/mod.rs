//! The pixel editor: a sprite's frame to draw on, beside a small map that shows it in place.

mod frames;
mod inks;

use std::sync::Arc;

use egui::{Panel, PointerButton, ScrollArea, TextureHandle, Ui};

use self::frames::Frame;
use super::sample::{sample, sprite_colour};
use super::{AssetPane, section};
use crate::content::{Id, Layer, Rgb, Sprite};
use crate::draw::{MapStyle, Scene, sprite_pixels};
use crate::edit::Mirror;
use crate::grid::{Pos, Transform, shapes};
use crate::gui::canvas::{CRISP, Canvas, CanvasFrame, translucent_image};
use crate::gui::context::PaneContext;
use crate::gui::forms::{Form, choice_box};
use crate::gui::jobs::Memo;
use crate::gui::theme;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tool {
    Pencil,
    Fill,
    Pick,
}

pub struct SpritePane {
    pub canvas: Canvas,
    tool: Tool,
    mirror: Mirror,
    /// The character that is painted.
    ink: char,
    frame: Frame,
    /// Where the pencil was in the last frame, while it is down.
    last_pixel: Option<Pos>,
    /// By revision.
    textures: Memo<u64, FrameTextures>,
    sample: Memo<u64, Option<Arc<Scene>>>,
    sample_canvas: Canvas,
}

/// Each frame of a sprite, in the colour of what wears it.
struct FrameTextures {
    colour: Rgb,
    frames: Vec<(Frame, TextureHandle)>,
}

impl FrameTextures {
    fn new(cx: &PaneContext<'_>, id: &Id, sprite: &Sprite) -> Self {
        let colour = sprite_colour(cx.library(), &id.name);
        let texture = |frame: Frame| {
            let pixels = sprite_pixels(sprite, &Vec::from(frame.of(sprite)), colour);
            let image = translucent_image(pixels.size(), i32::MAX, |pos| pixels[pos]);
            (frame, cx.jobs.ctx.load_texture("frame", image, CRISP))
        };
        Self {
            colour,
            frames: Frame::all(sprite).map(texture).collect(),
        }
    }
}

impl Default for SpritePane {
    fn default() -> Self {
        Self {
            canvas: Canvas::default(),
            tool: Tool::Pencil,
            mirror: Mirror::Off,
            ink: '4',
            frame: Frame::Variant(0),
            last_pixel: None,
            textures: Memo::default(),
            sample: Memo::default(),
            sample_canvas: Canvas::default(),
        }
    }
}

impl SpritePane {
    pub fn centre(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id) {
        let Some(sprite) = cx.library().find::<Sprite>(&id.name) else {
            return;
        };
        let revision = cx.workspace.revision();
        // A frame that was just added is not there until this pass is over.
        let shown = self.frame.or_first(sprite);
        let before = shown.of(sprite);
        let mut pixels = before.clone();
        let mut label = ui
            .horizontal_wrapped(|ui| self.toolbar(ui, &mut pixels))
            .inner;
        if let Some(scene) = self
            .sample
            .get(revision, || sample(cx.library(), id, MapStyle::Tiles))
        {
            let panel = Panel::right("sample").exact_size(ui.available_width() * 0.36);
            panel.show(ui, |ui| {
                self.sample_canvas.show(ui, "Sample canvas", scene, false)
            });
        }
        let textures = self
            .textures
            .get(revision, || FrameTextures::new(cx, id, sprite));
        let Some((_, texture)) = textures.frames.iter().find(|(frame, _)| *frame == shown) else {
            return;
        };
        let frame = self
            .canvas
            .show_image(ui, "Sprite canvas", texture, before.size());
        frame.draw_grid(before.size());
        if let Some(at) = frame.hover {
            frame.outline_cell(at, theme::POINTER);
            cx.out.hover = format!("{at}   The right button erases.");
        }
        cx.out.figures = format!("{} px", before.size());
        label = label.or(self.use_tool(ui, &frame, &mut pixels));
        if let Some(label) = label
            && pixels != before
        {
            let mut edited = Sprite::clone(sprite);
            shown.replace(&mut edited, pixels);
            cx.edit(id, label, edited);
        }
    }

    /// Gives the label of a change to the pixels.
    fn toolbar(&mut self, ui: &mut Ui, pixels: &mut Layer) -> Option<&'static str> {
        ui.selectable_value(&mut self.tool, Tool::Pencil, "Pencil");
        ui.selectable_value(&mut self.tool, Tool::Fill, "Fill");
        ui.selectable_value(&mut self.tool, Tool::Pick, "Pick")
            .on_hover_text("Takes the ink of a pixel. So does Alt with a click.");
        ui.separator();
        choice_box(ui, "Mirror", &mut self.mirror, 96.0);
        let mut label = None;
        for (text, name, transform) in [
            ("↔", "Flip the frame left-right", Transform::FLIP_ACROSS),
            ("↕", "Flip the frame top-bottom", Transform::FLIP_DOWN),
        ] {
            if ui
                .button(text)
                .accessible_name(name)
                .on_hover_text(name)
                .clicked()
            {
                *pixels = pixels.transformed(transform);
                label = Some("Flip");
            }
        }
        label
    }

    /// Applies the tool while a button is down, and gives the label of what it did.
    fn use_tool(
        &mut self,
        ui: &Ui,
        frame: &CanvasFrame,
        pixels: &mut Layer,
    ) -> Option<&'static str> {
        let last = self.last_pixel.take();
        let is_used = |button| {
            frame.response.clicked_by(button)
                || frame.response.drag_stopped_by(button)
                || ui.input(|input| input.pointer.button_down(button))
        };
        let erases = is_used(PointerButton::Secondary);
        if frame.panning || !(erases || is_used(PointerButton::Primary)) {
            return None;
        }
        let at = frame.camera.cell_at(frame.response.interact_pointer_pos()?);
        self.last_pixel = frame.response.is_pointer_button_down_on().then_some(at);
        let tool = if ui.input(|input| input.modifiers.alt) {
            Tool::Pick
        } else {
            self.tool
        };
        let (label, cells) = match tool {
            Tool::Pencil => ("Pencil", shapes::line(last.unwrap_or(at), at).collect()),
            Tool::Fill if last.is_none() && pixels.size().contains(at) => {
                ("Fill", pixels.patch_at(at))
            }
            Tool::Fill => return None,
            Tool::Pick => {
                self.ink = pixels.get(at)?;
                return None;
            }
        };
        let size = pixels.size();
        for copy in self.mirror.copies(size) {
            for &cell in &cells {
                pixels.set(
                    copy.apply(cell, size),
                    if erases { Sprite::CLEAR } else { self.ink },
                );
            }
        }
        Some(label)
    }

    pub fn inspector(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id) {
        let Some(sprite) = cx.library().find::<Sprite>(&id.name) else {
            return;
        };
        let textures = self.textures.get(cx.workspace.revision(), || {
            FrameTextures::new(cx, id, sprite)
        });
        self.frame = self.frame.or_first(sprite);
        let mut edited = Sprite::clone(sprite);
        let room = ui.available_height() - 110.0;
        ScrollArea::vertical()
            .id_salt("sprite")
            .max_height(room)
            .show(ui, |ui| {
                section(ui, "Inks");
                let of_inks = inks::show(ui, &mut edited, textures.colour, &mut self.ink);
                section(ui, "Frames");
                let of_frames = frames::show(ui, &mut edited, &textures.frames, &mut self.frame);
                ui.add_space(4.0);
                let of_form = Form::show(ui, cx, &mut edited, |field| field.key != "inks");
                if let Some(label) = of_inks.or(of_frames).or(of_form) {
                    cx.edit(id, label, edited);
                }
            });
        AssetPane::inspector(ui, cx, id);
    }
}
