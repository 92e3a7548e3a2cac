//! The layers, and everything that can be put on the brush.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Button, Image, Response, TextureHandle, TextureOptions, Ui, vec2};

use crate::content::{LayerId, Machine, Prefab, Role};
use crate::draw::{ArtSet, Icon};
use crate::edit::{Clip, Ink, Painter};
use crate::grid::Size;
use crate::gui::canvas::image_of;
use crate::gui::command::Command;
use crate::gui::context::PaneContext;
use crate::gui::jobs::{Memo, Same};
use crate::gui::panes::section;
use crate::level::{ObjectKind, TileId};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Subject {
    Tile(TileId),
    Icon(Icon),
}

/// The palette's pictures, kept for as long as the look is the same.
#[derive(Default)]
pub struct Swatches(Memo<Same<ArtSet>, HashMap<Subject, TextureHandle>>);

pub struct SwatchBook<'a> {
    art_set: &'a ArtSet,
    textures: &'a mut HashMap<Subject, TextureHandle>,
}

impl Swatches {
    pub fn of<'a>(&'a mut self, art_set: &'a Arc<ArtSet>) -> SwatchBook<'a> {
        SwatchBook {
            art_set,
            textures: self.0.get(Same(art_set.clone()), HashMap::new),
        }
    }
}

impl SwatchBook<'_> {
    pub fn image(&mut self, ui: &Ui, subject: Subject, side: f32) -> Image<'static> {
        let texture = self.textures.entry(subject).or_insert_with_key(|subject| {
            let pixels = match subject {
                Subject::Tile(tile) => self.art_set.swatch(*tile),
                Subject::Icon(icon) => self.art_set.icon_swatch(icon),
            };
            ui.ctx()
                .load_texture("swatch", image_of(&pixels), TextureOptions::NEAREST)
        });
        Image::new((texture.id(), vec2(side, side)))
    }

    fn button(
        &mut self,
        ui: &mut Ui,
        subject: Subject,
        name: &str,
        notes: &str,
        chosen: bool,
    ) -> Response {
        // Painted by hand, since a button changes size under the pointer and the rows would reflow.
        let (area, response) = ui.allocate_exact_size(vec2(30.0, 30.0), egui::Sense::click());
        response.widget_info(|| {
            egui::WidgetInfo::selected(egui::Role::Button, true, chosen, format!("Paint {name}"))
        });
        let ring = if chosen {
            crate::gui::theme::colours(ui).accent
        } else {
            ui.style().interact(&response).bg_stroke.color
        };
        ui.painter().rect(
            area,
            3.0,
            ui.style().interact(&response).weak_bg_fill,
            (2.0, ring),
            egui::StrokeKind::Inside,
        );
        self.image(ui, subject, 24.0).paint_at(ui, area.shrink(3.0));
        response.on_hover_text(format!("{name}\n{notes}").trim_end())
    }
}

pub fn layers(ui: &mut Ui, cx: &mut PaneContext<'_>, painter: &mut Painter) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for layer in LayerId::ALL {
        ui.horizontal(|ui| {
            let title = Button::selectable(
                painter.layer() == layer && painter.stamp().is_none(),
                layer.label(),
            )
            .shortcut_text(Command::Layer(layer).key_text(ui.ctx()));
            cx.button(ui, Command::Layer(layer), title.min_size(vec2(120.0, 0.0)));
            let state = &mut painter.layers[layer];
            for (switch, verb) in [
                (&mut state.shown, "Show"),
                (&mut state.locked, "Lock"),
                (&mut state.dimmed, "Dim"),
            ] {
                ui.checkbox(switch, verb)
                    .accessible_name(format!("{verb} {}", layer.label()));
            }
        });
    }
}

/// Choosing an entry chooses its layer too, so nobody paints on the wrong one.
pub fn inks(
    ui: &mut Ui,
    cx: &PaneContext<'_>,
    painter: &mut Painter,
    swatches: &mut SwatchBook<'_>,
) {
    let (library, legend, held) = (cx.library(), swatches.art_set.legend.clone(), painter.ink());
    let mut chosen = None;
    let mut shelf = |ui: &mut Ui, title: &str, entries: Vec<(Subject, &str, &str, Ink)>| {
        let is_held = |ink: &Ink| matches!((ink, &held), (Ink::Tile(a), Ink::Tile(b)) | (Ink::Machine(a, _), Ink::Machine(b, _)) if a == b);
        section(
            ui,
            &entries
                .iter()
                .find(|entry| is_held(&entry.3))
                .map_or(title.to_owned(), |entry| format!("{title}: {}", entry.1)),
        );
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            for (subject, name, notes, ink) in entries {
                if swatches
                    .button(ui, subject, name, notes, is_held(&ink))
                    .clicked()
                {
                    chosen = Some(ink);
                }
            }
        });
    };
    // Wall and floor come first, then the ways through them, then the dressing.
    let mut tiles: Vec<TileId> = legend.ids().collect();
    tiles.sort_by_key(|&id| {
        id > TileId::FLOOR && legend[id].opening == crate::content::Opening::Never
    });
    shelf(
        ui,
        "Terrain",
        tiles
            .into_iter()
            .map(|id| {
                (
                    Subject::Tile(id),
                    legend.name(id),
                    legend[id].notes.as_str(),
                    Ink::Tile(legend[id].glyph),
                )
            })
            .collect(),
    );
    let machines = library.all::<Machine>().map(|(name, machine)| {
        let ink = Ink::Machine(machine.glyph, Size::new(machine.width, machine.height));
        (
            Subject::Icon(Icon::of(library, ObjectKind::Machine, name)),
            name,
            machine.notes.as_str(),
            ink,
        )
    });
    shelf(ui, "Machines", machines.collect());

    let stamps: Vec<_> = library
        .all::<Prefab>()
        .filter(|(_, prefab)| prefab.role == Role::Stamp)
        .collect();
    section(ui, "Stamps");
    ui.horizontal_wrapped(|ui| {
        for (name, stamp) in &stamps {
            let is_held = painter
                .stamp()
                .is_some_and(|clip| clip.prefab() == &***stamp);
            if ui
                .selectable_label(is_held, format!("{name} ({})", stamp.size()))
                .accessible_name(format!("Paint {name}"))
                .clicked()
            {
                chosen = Some(Ink::Stamp(Clip::of(stamp)));
            }
        }
        if stamps.is_empty() {
            ui.weak("Right-drag over the map to capture a stamp, then press Keep.");
        }
    });
    chosen.into_iter().for_each(|ink| painter.choose(ink));
}
