//! A prefab's layers of decoration, and the sheet that their pictures are picked from.

use egui::{Button, Ui, vec2};

use crate::content::{DECORATION_LAYERS, Decal, Id, LayerId, Picture, Prefab};
use crate::edit::{Ink, Painter};
use crate::gui::context::PaneContext;
use crate::gui::forms::Form;
use crate::gui::panes::section;
use crate::gui::sheet_view::SheetView;

/// Adds a layer on top, and goes to it.
pub fn add_button(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    id: &Id,
    prefab: &Prefab,
    painter: &mut Painter,
) {
    let count = prefab.decoration.len();
    let button = ui.add_enabled(
        count < DECORATION_LAYERS,
        Button::new("+ Decoration layer").small(),
    );
    if button
        .on_hover_text("Pictures that are painted by hand, and change nothing in play")
        .clicked()
    {
        cx.commit(id, "Add a layer", prefab.with_more_decoration());
        painter.choose_layer(LayerId::Decoration(count as u8));
    }
}

/// The sheet, on which a click takes up a picture, and the options of the layer in hand.
pub fn pictures(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    id: &Id,
    prefab: &Prefab,
    painter: &mut Painter,
    view: &mut SheetView,
) {
    let Ink::Decal(index, mut held) = painter.ink() else {
        return;
    };
    let layer = usize::from(index);
    if layer >= prefab.decoration.len() {
        return;
    }
    section(ui, "Pictures");
    let size = vec2(ui.available_width(), 270.0);
    if let Some(frame) = ui
        .allocate_ui(size, |ui| view.show_with_menu(ui, cx.library()))
        .inner
    {
        if let Some(cells) = frame.boxed {
            let picture = Picture::block(&view.sheet, frame.sheet.grid, cells);
            let upright = held.as_ref().is_some_and(|decal| decal.upright);
            held = Some(Decal {
                picture,
                upright,
                ..Decal::default()
            });
            painter.choose(Ink::Decal(index, held.clone()));
        }
        if let Some(decal) = &held {
            frame.outline_picture(&view.sheet, &decal.picture);
        }
        ui.weak("Click a picture, or drag over a large one. X, Y and Z flip and turn it.");
    }
    if let Some(decal) = &mut held
        && Form::show(ui, cx, decal, |field| field.key == "upright").is_some()
    {
        painter.choose(Ink::Decal(index, held));
    }

    section(ui, "This layer");
    let mut edited = prefab.clone();
    let mut label = Form::show(ui, cx, &mut edited.decoration[layer], |_| true);
    if ui.button("Remove this layer").clicked() {
        edited.decoration.remove(layer);
        label = Some("Remove a layer");
    }
    if let Some(label) = label {
        cx.edit(id, label, edited);
    }
}
