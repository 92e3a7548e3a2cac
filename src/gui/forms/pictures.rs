//! The control that picks a picture by a click on its sheet.

use std::any::Any;
use std::sync::Arc;

use egui::mutex::Mutex;
use egui::{Popup, PopupCloseBehavior, Ui, vec2};

use crate::content::field::Reflect;
use crate::content::{Kind, Library, Picture, Ref};
use crate::gui::sheet_view::{NO_SHEETS, SheetView, picture_button};

/// The value as a picture that may be left out, if that is what it is.
pub(super) fn as_optional_picture(value: &mut dyn Reflect) -> Option<&mut Option<Picture>> {
    (value as &mut dyn Any).downcast_mut()
}

/// A button with the picture on it, which opens the sheets. Gives the one that was picked.
pub fn picture_picker(
    ui: &mut Ui,
    library: &Library,
    name: &str,
    current: Option<&Picture>,
) -> Option<Picture> {
    let button = picture_button(ui, library, name, current)
        .on_hover_text("Click to pick a picture from a sheet");
    // One view serves every picker, so that each opens where the last was left.
    let view = ui.data_mut(|data| {
        data.get_temp_mut_or_default::<Arc<Mutex<SheetView>>>(egui::Id::unique("picture picker"))
            .clone()
    });
    let mut view = view.lock();
    if button.clicked()
        && let Some(picture) = current
    {
        view.sheet = picture.sheet.clone();
    }
    let popup = Popup::from_toggle_button_response(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup
        .show(|ui| pick(ui, library, &mut view, current))?
        .inner
}

/// The sheets are buttons, since a drop-down would close the popup that it is in.
fn pick(
    ui: &mut Ui,
    library: &Library,
    view: &mut SheetView,
    current: Option<&Picture>,
) -> Option<Picture> {
    let size = vec2(420.0, 340.0);
    ui.set_width(size.x);
    if library.get(&view.sheet).is_err() {
        let Some(first) = library.names(Kind::Sheet).next() else {
            ui.label(NO_SHEETS);
            return None;
        };
        view.sheet = Ref::to(first);
    }
    ui.horizontal_wrapped(|ui| {
        for name in library.names(Kind::Sheet) {
            ui.selectable_value(&mut view.sheet, Ref::to(name), name)
                .accessible_name(format!("Show the sheet {name}"));
        }
    });
    ui.weak("Click a picture, or drag over a large one. The wheel zooms.");
    let name = view.sheet.clone();
    let frame = ui
        .allocate_ui(size, |ui| view.show(ui, &name, library))
        .inner?;
    if let Some(picture) = current {
        frame.outline_picture(&name, picture);
    }
    let picked = Picture::block(&name, frame.sheet.grid, frame.boxed?);
    ui.close();
    Some(picked)
}
