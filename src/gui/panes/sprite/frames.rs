//! A sprite's frames: which one is being drawn, how many there are, and their size.

use egui::{Button, DragValue, TextureHandle, Ui};

use crate::content::{Fit, Layer, SPRITE_SIDE, Sprite};
use crate::grid::{Pos, Size};
use crate::gui::canvas::paint_checks;
use crate::gui::sheet_view::square_button;
use crate::gui::thumbnails::paint_thumbnail;

/// The size of a frame that has no rows yet.
const NEW_SIZE: Size = Size::new(16, 16);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Frame {
    Variant(usize),
    /// The upright face of a wall.
    Front,
}

impl Frame {
    pub fn all(sprite: &Sprite) -> impl Iterator<Item = Self> {
        let front = (sprite.shape == Fit::Wall).then_some(Self::Front);
        (0..sprite.frames.len().max(1))
            .map(Self::Variant)
            .chain(front)
    }

    /// This frame if the sprite has it, and else the first.
    pub fn or_first(self, sprite: &Sprite) -> Self {
        Self::all(sprite)
            .find(|&frame| frame == self)
            .unwrap_or(Self::Variant(0))
    }

    /// Its pixels as a rectangle, however ragged its rows are.
    pub fn of(self, sprite: &Sprite) -> Layer {
        let rows = match self {
            Self::Variant(index) => sprite.frames.get(index).cloned().unwrap_or_default(),
            Self::Front => sprite.front.clone(),
        };
        let written = Layer::from(rows);
        let Size { width, height } = if written.size().area() == 0 {
            NEW_SIZE
        } else {
            written.size()
        };
        Layer::from_fn(
            Size::new(width.min(SPRITE_SIDE), height.min(SPRITE_SIDE)),
            |pos| match written.at(pos) {
                Layer::BLANK => Sprite::CLEAR,
                glyph => glyph,
            },
        )
    }

    pub fn replace(self, sprite: &mut Sprite, pixels: Layer) {
        match self {
            Self::Variant(index) if index < sprite.frames.len() => {
                sprite.frames[index] = pixels.into()
            }
            Self::Variant(_) => sprite.frames.push(pixels.into()),
            Self::Front => sprite.front = pixels.into(),
        }
    }

    fn title(self) -> String {
        match self {
            Self::Variant(index) => format!("Frame {}", index + 1),
            Self::Front => "Front of the wall".to_owned(),
        }
    }
}

/// Gives the label of a change.
pub fn show(
    ui: &mut Ui,
    sprite: &mut Sprite,
    textures: &[(Frame, TextureHandle)],
    chosen: &mut Frame,
) -> Option<&'static str> {
    ui.horizontal_wrapped(|ui| {
        for (frame, texture) in textures {
            let (button, area) = square_button(ui, &frame.title(), 54.0, frame == chosen);
            paint_checks(ui.painter(), area);
            paint_thumbnail(ui, texture, area.center(), area.width());
            if button.on_hover_text(frame.title()).clicked() {
                *chosen = *frame;
            }
        }
    });
    let pixels = chosen.of(sprite);
    let mut label = None;
    ui.horizontal(|ui| {
        if let Frame::Variant(index) = *chosen {
            if ui
                .button("+ Copy the frame")
                .on_hover_text("Each cell of a map shows one of the frames")
                .clicked()
            {
                *chosen = Frame::Variant(sprite.frames.len());
                chosen.replace(sprite, pixels.clone());
                label = Some("Add a frame");
            }
            if ui
                .add_enabled(
                    sprite.frames.len() > 1 && index < sprite.frames.len(),
                    Button::new("Remove the frame"),
                )
                .clicked()
            {
                sprite.frames.remove(index);
                *chosen = Frame::Variant(index.saturating_sub(1));
                label = Some("Remove a frame");
            }
        }
    });
    let mut size = pixels.size();
    ui.horizontal(|ui| {
        for (side, name) in [(&mut size.width, "Width"), (&mut size.height, "Height")] {
            ui.label(name);
            ui.add(
                DragValue::new(side)
                    .range(1..=SPRITE_SIDE)
                    .speed(0.1)
                    .update_while_editing(false)
                    .suffix(" px"),
            )
            .accessible_name(format!("{name} of the frame"));
        }
    });
    if size != pixels.size() {
        chosen.replace(sprite, pixels.reframed(size, Pos::default(), Sprite::CLEAR));
        label = Some("Size of the frame");
    }
    label
}
