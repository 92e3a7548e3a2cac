//! The layers, and everything that can be put on the brush.

use egui::{Button, Ui, vec2};

use crate::content::{LayerId, Library, Machine, Opening, Prefab, Role};
use crate::draw::Icon;
use crate::edit::{Clip, Ink, Painter};
use crate::grid::Size;
use crate::gui::command::Command;
use crate::gui::context::PaneContext;
use crate::gui::panes::section;
use crate::gui::panes::swatches::{Swatch, Swatches};
use crate::level::{Legend, ObjectKind, TileId};

/// A tile or a machine in the palette.
struct Entry<'a> {
    swatch: Swatch,
    name: &'a str,
    notes: &'a str,
    ink: Ink,
}

impl Entry<'_> {
    fn is_held(&self, held: &Ink) -> bool {
        match (&self.ink, held) {
            (Ink::Tile(glyph), Ink::Tile(held_glyph))
            | (Ink::Machine(glyph, _), Ink::Machine(held_glyph, _)) => glyph == held_glyph,
            _ => false,
        }
    }
}

/// A row for each layer, to choose, hide, lock or dim it.
pub fn layers(ui: &mut Ui, cx: &mut PaneContext<'_>, prefab: &Prefab, painter: &mut Painter) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for layer in prefab.layers() {
        ui.horizontal(|ui| {
            let is_chosen = painter.layer() == layer && painter.stamp().is_none();
            let name = match layer {
                LayerId::Decoration(index) => &prefab.decoration[usize::from(index)].name,
                _ => layer.label(),
            };
            let title = Button::selectable(is_chosen, name).truncate();
            let command = Command::Layer(layer);
            ui.allocate_ui(vec2(120.0, 18.0), |ui| {
                let title = title.min_size(vec2(120.0, 0.0));
                if cx.possible.contains(&command) {
                    cx.button(ui, command, title.shortcut_text(command.key_text(ui.ctx())));
                } else if ui.add(title.right_text("")).clicked() {
                    painter.choose_layer(layer);
                }
            });
            let state = &mut painter.layers[layer];
            for (switch, verb) in [
                (&mut state.shown, "Show"),
                (&mut state.locked, "Lock"),
                (&mut state.dimmed, "Dim"),
            ] {
                ui.checkbox(switch, verb)
                    .accessible_name(format!("{verb} {name}"));
            }
        });
    }
}

/// Choosing an entry chooses its layer too, so nobody paints on the wrong one.
pub fn inks(ui: &mut Ui, cx: &PaneContext<'_>, painter: &mut Painter, swatches: &mut Swatches<'_>) {
    let held = painter.ink();
    let tiles = tile_entries(&swatches.art_set.legend);
    let machines = machine_entries(cx.library());
    let tile = swatch_grid(ui, "Terrain", tiles, &held, swatches);
    let machine = swatch_grid(ui, "Machines", machines, &held, swatches);
    let stamp = stamp_list(ui, cx.library(), painter.stamp());
    if let Some(ink) = stamp.or(machine).or(tile) {
        painter.choose(ink);
    }
}

fn tile_entries(legend: &Legend) -> Vec<Entry<'_>> {
    // Wall and floor come first, then the ways through them, then the dressing.
    let mut tiles: Vec<TileId> = legend.ids().collect();
    tiles.sort_by_key(|&id| id > TileId::FLOOR && legend[id].opening == Opening::Never);
    tiles
        .into_iter()
        .map(|id| Entry {
            swatch: Swatch::Tile(id),
            name: legend.name(id),
            notes: legend[id].notes.as_str(),
            ink: Ink::Tile(legend[id].glyph),
        })
        .collect()
}

fn machine_entries(library: &Library) -> Vec<Entry<'_>> {
    library
        .all::<Machine>()
        .map(|(name, machine)| Entry {
            swatch: Swatch::Icon(Icon::of(library, ObjectKind::Machine, name)),
            name,
            notes: machine.notes.as_str(),
            ink: Ink::Machine(machine.glyph, Size::new(machine.width, machine.height)),
        })
        .collect()
}

/// Shows entries under a heading, and gives the ink of the one that was clicked.
fn swatch_grid(
    ui: &mut Ui,
    title: &str,
    entries: Vec<Entry<'_>>,
    held: &Ink,
    swatches: &mut Swatches<'_>,
) -> Option<Ink> {
    if entries.is_empty() {
        return None;
    }
    match entries.iter().find(|entry| entry.is_held(held)) {
        Some(entry) => section(ui, &format!("{title}: {}", entry.name)),
        None => section(ui, title),
    }
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        for entry in entries {
            let is_held = entry.is_held(held);
            let tip = format!("{}\n{}", entry.name, entry.notes);
            let response = swatches.button(ui, entry.swatch, entry.name, is_held);
            if response.on_hover_text(tip.trim_end()).clicked() {
                chosen = Some(entry.ink);
            }
        }
    });
    chosen
}

/// Shows the project's stamps, and gives the ink of the one that was clicked.
fn stamp_list(ui: &mut Ui, library: &Library, held: Option<&Clip>) -> Option<Ink> {
    let stamps: Vec<_> = library
        .all::<Prefab>()
        .filter(|(_, prefab)| prefab.role == Role::Stamp)
        .collect();
    section(ui, "Stamps");
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        for &(name, stamp) in &stamps {
            let is_held = held.is_some_and(|clip| clip.prefab() == stamp.as_ref());
            let response = ui
                .selectable_label(is_held, format!("{name} ({})", stamp.size()))
                .accessible_name(format!("Paint {name}"));
            if response.clicked() {
                chosen = Some(Ink::Stamp(Clip::of(stamp)));
            }
        }
        if stamps.is_empty() {
            ui.weak("Right-drag over the map to capture a stamp, then press Keep.");
        }
    });
    chosen
}
