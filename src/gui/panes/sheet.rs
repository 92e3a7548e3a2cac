//! The pane of a sheet: its image with the grid over it, and the numbers that make the grid.

use egui::{Button, ScrollArea, Ui};

use super::{AssetPane, section};
use crate::content::{Id, Ref, Rgb, Sheet};
use crate::edit::guess_sheet;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::forms::{Form, row_label};
use crate::gui::picker::name_box;
use crate::gui::sheet_view::{SheetFrame, SheetView};
use crate::gui::theme;

#[derive(Default)]
pub struct SheetPane {
    pub view: SheetView,
    /// The next click on the image takes the colour under it as the transparent one.
    is_taking_colour: bool,
}

impl SheetPane {
    pub fn centre(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id) {
        let Some(sheet) = cx.library().find::<Sheet>(&id.name) else {
            return;
        };
        let name = Ref::to(&id.name);
        ui.horizontal(|ui| {
            let tile_with = ui.add(Button::new("Draw maps with this sheet").selected(true));
            if tile_with
                .on_hover_text("Opens a palette, where a box of pictures becomes a wall or a floor")
                .clicked()
            {
                cx.queue(Intent::TileWith(name.clone()));
            }
            ui.weak("First see that the grid lies on the pictures. The wheel zooms.");
        });
        let Some(frame) = self.view.show(ui, &name, cx.library()) else {
            return;
        };
        if self.is_taking_colour
            && let Some(pixel) = frame.canvas.clicked()
            && let Some([red, green, blue, _]) = frame.sheet.image.get(pixel)
        {
            self.is_taking_colour = false;
            cx.commit(
                id,
                "Transparent",
                Sheet {
                    transparent: Some(Rgb([red, green, blue])),
                    ..Sheet::clone(sheet)
                },
            );
        }
        describe(cx, sheet, &frame);
    }

    pub fn inspector(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id) {
        let Some(sheet) = cx.library().find::<Sheet>(&id.name) else {
            return;
        };
        let mut edited = Sheet::clone(sheet);
        section(ui, "Grid");
        ui.horizontal(|ui| {
            row_label(ui, "Image");
            if name_box(
                ui,
                "Image",
                &mut edited.image,
                cx.library().image_names(),
                ui.available_width() - 24.0,
            ) {
                cx.commit(id, "Image", edited.clone());
            }
        });
        if let Some(label) = Form::show(ui, cx, &mut edited, |field| {
            !["image", "names"].contains(&field.key)
        }) {
            cx.edit(id, label, edited.clone());
        }
        if let Ok(image) = cx.library().image(&sheet.image) {
            ui.horizontal(|ui| {
                let take = ui.add(
                    Button::new("Pick the transparent colour").selected(self.is_taking_colour),
                );
                self.is_taking_colour ^= take
                    .on_hover_text("Then click that colour in the image")
                    .clicked();
                if ui.button("Guess the grid").clicked() {
                    let guessed = Sheet {
                        names: sheet.names.clone(),
                        ..guess_sheet(&sheet.image, image)
                    };
                    cx.commit(id, "Guess the grid", guessed);
                }
            });
            if sheet.fits(image.size()) {
                ui.weak(format!("{} pictures.", sheet.grid(image.size()).cells));
            } else {
                ui.colored_label(
                    theme::colours(ui).warning,
                    format!("The grid does not fit the {} image.", image.size()),
                );
            }
        }
        if !sheet.names.is_empty() {
            ScrollArea::vertical()
                .id_salt("names")
                .max_height(160.0)
                .show(ui, |ui| {
                    if let Some(label) =
                        Form::show(ui, cx, &mut edited, |field| field.key == "names")
                    {
                        cx.edit(id, label, edited);
                    }
                });
        }
        AssetPane::inspector(ui, cx, id);
    }
}

fn describe(cx: &mut PaneContext<'_>, sheet: &Sheet, frame: &SheetFrame) {
    if let Some(cell) = frame.hover {
        let number = frame.sheet.grid.number(cell);
        let name = sheet.names.get(number as usize).map_or("", String::as_str);
        cx.out.hover = format!("Picture {number}  {name}");
    }
    cx.out.figures = format!(
        "{} px · {:.0}%",
        frame.sheet.image.size(),
        frame.canvas.camera.zoom * 100.0
    );
}
