//! The pane of a tile, species, table or other asset: its form, and how it looks in place.

use std::sync::Arc;

use egui::{Panel, ScrollArea, Ui};

use super::sample::sample;
use super::section;
use crate::content::{Id, Kind};
use crate::draw::{MapStyle, Scene};
use crate::edit::Rename;
use crate::gui::canvas::Canvas;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::forms::{Form, declarations};
use crate::gui::jobs::Memo;

/// A narrower pane, as beside a run, gives all of its room to the form.
const NARROWEST_WITH_SAMPLE: f32 = 520.0;

#[derive(Default)]
pub struct AssetPane {
    pub canvas: Canvas,
    /// By revision and style.
    sample: Memo<(u64, MapStyle), Option<Arc<Scene>>>,
}

impl AssetPane {
    pub fn centre(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id) {
        let Ok(mut asset) = cx.library().asset(id).cloned() else {
            return;
        };
        let style = cx.settings.style;
        let key = (cx.workspace.revision(), style);
        if ui.available_width() >= NARROWEST_WITH_SAMPLE
            && let Some(scene) = self.sample.get(key, || sample(cx.library(), id, style))
        {
            Panel::right("sample")
                .exact_size(ui.available_width().min(700.0) * 0.4)
                .show(ui, |ui| self.canvas.show(ui, "Sample canvas", scene, false));
        }
        ScrollArea::vertical()
            .id_salt(id)
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.set_max_width(ui.available_width().min(520.0) - 8.0);
                ui.heading(format!("{} ({})", id.name, id.kind.noun()));
                let old_glyph = asset.glyph();
                let changed = Form::show(ui, cx, asset.fields(), |_| true);
                if Kind::DRAWN.contains(&id.kind) {
                    section(ui, "Fields");
                    declarations(ui, cx, id);
                }
                let Some(label) = changed else { return };
                // Prefabs hold a tile or a machine by its glyph, so they have to follow.
                match asset.glyph() {
                    Some(glyph) if Some(glyph) != old_glyph => {
                        cx.queue(Intent::Rename(Rename::Glyph(id.clone(), glyph)));
                    }
                    _ => cx.edit(id, label, asset),
                }
            });
    }

    pub fn inspector(ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id) {
        section(ui, "File");
        ui.label(cx.library().file(id).display().to_string());
        if cx.workspace.is_built_in(id) {
            ui.weak("This one is built in. Saving an edit gives the project its own copy.");
        }
        section(ui, "Named by");
        let users = cached_users(ui, cx, id);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for user in &users {
                let text = format!("{} ({})", user.name, user.kind.noun());
                if ui.link(text).clicked() {
                    cx.queue(Intent::Open(user.clone(), None));
                }
            }
            if users.is_empty() {
                ui.weak(unused_hint(id.kind));
            }
        });
    }
}

/// The assets that use this one. Finding them reads the whole library, so they are kept in
/// egui's memory until the next edit.
fn cached_users(ui: &Ui, cx: &PaneContext<'_>, id: &Id) -> Vec<Id> {
    let key = ui.make_persistent_id("users");
    let revision = cx.workspace.revision();
    let cached = ui.data(|data| data.get_temp::<(u64, Vec<Id>)>(key));
    if let Some((cached_revision, users)) = cached
        && cached_revision == revision
    {
        return users;
    }
    let users = cx.workspace.users_of(id);
    ui.data_mut(|data| data.insert_temp(key, (revision, users.clone())));
    users
}

fn unused_hint(kind: Kind) -> &'static str {
    match kind {
        Kind::Tile | Kind::Machine => {
            "Nothing names it, and no prefab is painted with it. It is in the painter's palette."
        }
        Kind::Species | Kind::Feature => {
            "Nothing names it. Put it in a table, or place it from the painter's palette."
        }
        _ => "Nothing names it.",
    }
}
