//! The painter's inspector: a page of layers, of the selected thing or of details, over the palette.

use egui::{Panel, ScrollArea, Ui};

use super::{PaintPane, decoration, layers, thing};
use crate::content::{Id, Kind, LayerId, Prefab, Role};
use crate::edit::Painter;
use crate::gui::context::PaneContext;

/// What the top of the inspector shows. The palette is always under it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Page {
    #[default]
    Layers,
    Selected,
    Details,
}

impl PaintPane {
    pub fn inspector(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        id: &Id,
        painter: &mut Painter,
    ) {
        if let Some(prefab) = cx.library().find::<Prefab>(&id.name) {
            self.inspect(ui, cx, (id, prefab), painter);
        }
    }

    /// The layers, the selected thing and the palette, for a prefab whose edits go to the document `id`.
    pub fn inspect(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        (id, prefab): (&Id, &Prefab),
        painter: &mut Painter,
    ) {
        painter.keep_to_layers_of(prefab);
        let selected = painter.thing(prefab);
        if std::mem::replace(&mut self.selected, selected) != selected
            && (selected.is_some() || self.page == Page::Selected)
        {
            self.page = if selected.is_some() {
                Page::Selected
            } else {
                Page::Layers
            };
        }

        let room = ui.available_height();
        let panel = Panel::bottom("palette")
            .resizable(true)
            .frame(egui::Frame::NONE)
            .default_size(room * 0.45)
            .size_range(120.0..=room.max(300.0) - 100.0);
        panel.show(ui, |ui| {
            ui.take_available_space();
            if let LayerId::Decoration(_) = painter.layer() {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    ui.set_max_width(ui.available_width() - 6.0);
                    decoration::pictures(ui, cx, id, prefab, painter, &mut self.sheet_view);
                });
            } else if let Ok(art_set) = self.art_set(cx, id) {
                self.palette
                    .show(ui, cx, id, prefab, painter, &mut self.swatches.of(&art_set));
            }
        });

        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.page, Page::Layers, "Layers");
            ui.selectable_value(&mut self.page, Page::Selected, "Selected thing");
            if id.kind == Kind::Prefab {
                ui.selectable_value(&mut self.page, Page::Details, "Details");
            }
        });
        ScrollArea::vertical()
            .id_salt(self.page as u8)
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.set_max_width(ui.available_width() - 6.0);
                match self.page {
                    Page::Selected => {
                        _ = ui.push_id(selected, |ui| thing::selected(ui, cx, id, prefab, painter))
                    }
                    Page::Details => thing::details(ui, cx, id, prefab, painter),
                    Page::Layers => {
                        layers::show(ui, cx, prefab, painter);
                        decoration::add_button(ui, cx, id, prefab, painter);
                        if prefab.role == Role::Quarter {
                            self.live.show(ui, cx, id);
                        }
                    }
                }
            });
    }
}
