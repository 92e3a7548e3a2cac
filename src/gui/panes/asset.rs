//! The pane of a tile, species, table or other asset: its form, and how it looks in place.

use crate::content::Kind;
use std::sync::Arc;

use egui::Ui;

use super::section;
use crate::content::{
    Asset, Id, Layer, Layers, Library, Placement, Prefab, Preset, Ref, Reference, Rgb, Role,
};
use crate::draw::{Icon, MapStyle, Scene};
use crate::generate::Blueprint;
use crate::grid::{Pos, Rect, Size};
use crate::gui::canvas::Canvas;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::forms::Form;
use crate::gui::jobs::Memo;

/// Where in the sample room the asset is shown.
const SPOT: Pos = Pos::new(3, 2);
const SAMPLE: [&str; 6] = [
    "########", "#......#", "#......+", "#....~~#", "#.#..~~#", "########",
];

#[derive(Default)]
pub struct AssetPane {
    pub canvas: Canvas,
    sample: Memo<(u64, MapStyle), Option<Arc<Scene>>>,
}

impl AssetPane {
    pub fn centre(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id) {
        let Ok(mut asset) = cx.library().asset(id).cloned() else {
            return;
        };
        if let Some(scene) = self
            .sample
            .get((cx.workspace.revision(), cx.settings.style), || {
                sample(cx.library(), id, cx.settings.style)
            })
        {
            egui::Panel::right("sample")
                .exact_size(ui.available_width().min(700.0) * 0.4)
                .show(ui, |ui| self.canvas.show(ui, "Sample canvas", scene, false));
        }
        egui::ScrollArea::vertical()
            .id_salt(id)
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.set_max_width(ui.available_width().min(520.0) - 8.0);
                ui.heading(format!("{} ({})", id.name, id.kind.noun()));
                if let Some(label) = Form::show(ui, cx, asset.fields(), |_| true) {
                    cx.edit(id, label, asset);
                }
            });
    }

    pub fn inspector(ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id) {
        section(ui, "File");
        ui.label(cx.library().file(id).display().to_string());
        if !cx.workspace.project().has_file(id) && cx.workspace.project().library.contains(id) {
            ui.weak("This one is built in. Saving an edit gives the project its own copy.");
        }
        section(ui, "Named by");
        let key = ui.make_persistent_id("users");
        let known = ui
            .data(|data| data.get_temp::<(u64, Vec<Id>)>(key))
            .filter(|(revision, _)| *revision == cx.workspace.revision());
        let users = known.map_or_else(|| cx.workspace.users_of(id), |(_, users)| users);
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for user in &users {
                if ui.link(format!("{} ({})", user.name, user.kind.noun())).clicked() {
                    cx.ask(Intent::Open(user.clone(), None));
                }
            }
            if users.is_empty() {
                ui.weak(match id.kind {
                    Kind::Tile | Kind::Machine => {
                        "Nothing names it. It is in the painter's palette, and prefabs hold it by its glyph."
                    }
                    Kind::Species | Kind::Feature => {
                        "Nothing names it. Put it in a table, or in a reference on a prefab's script layer."
                    }
                    _ => "Nothing names it.",
                });
            }
        });
        ui.data_mut(|data| data.insert_temp(key, (cx.workspace.revision(), users)));
    }
}

/// A small room with the asset in it, if the asset has a look.
fn sample(library: &Library, id: &Id, style: MapStyle) -> Option<Arc<Scene>> {
    let mut room =
        Prefab::with_terrain(Role::Level, Layer::from(SAMPLE.map(String::from).to_vec()));
    let mut preset = Preset::default();
    let placed = |what| Icon {
        badge: None,
        ..Icon::of_script(library, '?', Some(&Reference::placing(what)))
    };
    let mut icon = None;
    match library.asset(id).ok()? {
        Asset::Tile(tile) => Rect::at(SPOT, Size::new(2, 1))
            .cells()
            .chain([SPOT + Pos::new(0, 1)])
            .for_each(|pos| room.terrain.set(pos, tile.glyph)),
        Asset::Machine(machine) => {
            let area = Rect::at(Pos::new(1, 1), Size::new(machine.width, machine.height));
            room = Prefab::with_terrain(
                Role::Level,
                Layer::filled(area.grown(1).size(), crate::content::FLOOR_GLYPH),
            );
            area.cells()
                .for_each(|pos| room.machines.set(pos, machine.glyph));
        }
        Asset::Species(species) => {
            icon = Some(Icon {
                glyph: species.glyph,
                ..placed(Placement::Creature(Ref::to(&id.name)))
            })
        }
        Asset::Feature(feature) => {
            icon = Some(Icon {
                glyph: feature.glyph,
                ..placed(Placement::Feature(Ref::to(&id.name)))
            })
        }
        Asset::Template(_) => {
            icon = Some(
                placed(Placement::Creature(Ref::to("wolf")))
                    .templated(library, Some(&Ref::to(&id.name))),
            )
        }
        Asset::Party(party) => icon = Some(Icon::party(party)),
        Asset::Sprite(_) => {
            icon = Some(Icon::new(
                "",
                Some(&Ref::to(&id.name)),
                '?',
                Rgb::hex(0x9aa3ad),
            ))
        }
        Asset::Palette(_) => preset.palette = Ref::to(&id.name),
        Asset::Sheet(_) => preset.sheet = Some(Ref::to(&id.name)),
        _ => return None,
    }
    let mut scene = Scene::of_prefab(
        &room,
        &Blueprint::new(library, "", preset.into())
            .art_set(style)
            .ok()?
            .into(),
        Layers::default(),
    );
    icon.into_iter().for_each(|icon| scene.add(SPOT, icon));
    Some(Arc::new(scene))
}
