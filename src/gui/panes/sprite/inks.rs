//! What a sprite can be painted with: nothing, shadow, its owner's shades, and colours of its own.

use egui::{Color32, Ui, vec2};

use crate::content::{Ink, Rgb, Sprite, script_letters};
use crate::draw::sprite_pixels;
use crate::grid::Pos;
use crate::gui::canvas::paint_checks;
use crate::gui::sheet_view::square_button;

/// `owner` is the colour that the shades are shown in, and `held` the ink in hand. Gives the label of a change.
pub fn show(ui: &mut Ui, sprite: &mut Sprite, owner: Rgb, held: &mut char) -> Option<&'static str> {
    let shades =
        Sprite::SHADES.map(|digit| (digit, format!("Shade {digit} of its owner's colour")));
    let built_in: Vec<_> = [
        (Sprite::CLEAR, "Clear".to_owned()),
        (Sprite::SHADOW, "Shadow".to_owned()),
    ]
    .into_iter()
    .chain(shades)
    .collect();
    let own: Vec<_> = sprite
        .inks
        .iter()
        .map(|ink| (ink.glyph, format!("Ink {}", ink.colour)))
        .collect();
    for inks in [&built_in, &own] {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            for (glyph, name) in inks {
                let (button, area) = square_button(ui, name, 30.0, glyph == held);
                let [red, green, blue, alpha] =
                    sprite_pixels(sprite, &[glyph.to_string()], owner)[Pos::default()];
                paint_checks(ui.painter(), area);
                ui.painter().rect_filled(
                    area,
                    0.0,
                    Color32::from_rgba_unmultiplied(red, green, blue, alpha),
                );
                if button.on_hover_text(name).clicked() {
                    *held = *glyph;
                }
            }
        });
    }
    let mut label = None;
    ui.horizontal(|ui| {
        if ui.button("+ Add a colour").clicked()
            && let Some(glyph) = script_letters().find(|&glyph| !sprite.defines(glyph))
        {
            sprite.inks.push(Ink {
                glyph,
                ..Ink::default()
            });
            *held = glyph;
            label = Some("Add a colour");
        }
        if let Some(ink) = sprite.inks.iter_mut().find(|ink| ink.glyph == *held)
            && ui
                .color_edit_button_srgb(&mut ink.colour.0)
                .accessible_name("Colour of the ink")
                .changed()
        {
            label = Some("Colour");
        }
    });
    label
}
