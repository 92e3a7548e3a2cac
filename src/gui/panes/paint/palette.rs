//! The palette: everything that can be put on the brush, in groups, with a search.

use std::sync::Arc;

use egui::{Align2, Response, ScrollArea, TextEdit, Ui, vec2};

use super::entries::{self, Entry, Shelf};
use crate::content::{ACCESS, Heading, Id, Library, Prefab, Reference, Role};
use crate::edit::{Clip, Ink, Painter};
use crate::gui::context::PaneContext;
use crate::gui::icons::{self, Icon};
use crate::gui::jobs::Memo;
use crate::gui::panes::section;
use crate::gui::panes::swatches::Swatches;
use crate::gui::picker::Item;
use crate::gui::theme;
use crate::gui::widgets::select_all;

const SHELVES: [(Option<Shelf>, &str); 4] = [
    (None, "All"),
    (Some(Shelf::Terrain), "Terrain"),
    (Some(Shelf::Machines), "Machines"),
    (Some(Shelf::Things), "Things"),
];

#[derive(Default)]
pub struct Palette {
    search: String,
    /// With none, all are shown. A search looks through all.
    shelf: Option<Shelf>,
    /// By the workspace's revision.
    entries: Memo<u64, Arc<Vec<Entry>>>,
}

impl Palette {
    /// Choosing an entry chooses its layer too, so nobody paints on the wrong one.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        id: &Id,
        prefab: &Prefab,
        painter: &mut Painter,
        swatches: &mut Swatches<'_>,
    ) {
        let make = || Arc::new(entries::all(prefab, &swatches.art_set.legend, cx.library()));
        let entries = self.entries.get(cx.workspace.revision(), make).clone();
        let is_entered = self.search_row(ui);
        let is_searching = !self.search.trim().is_empty();
        let shown: Vec<&Entry> = entries
            .iter()
            .filter(|entry| {
                if is_searching {
                    entry.item.matches(&self.search)
                } else {
                    self.shelf.is_none_or(|shelf| shelf == entry.shelf)
                }
            })
            .collect();

        let best = shown
            .iter()
            .min_by_key(|entry| !entry.item.name.eq_ignore_ascii_case(self.search.trim()));
        let mut chosen = best
            .filter(|_| is_entered && is_searching)
            .map(|entry| entry.ink.clone());
        let held = painter.ink();
        ScrollArea::vertical()
            .id_salt("palette")
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.set_max_width(ui.available_width() - 6.0);
                for group in shown.chunk_by(|a, b| a.item.group == b.item.group) {
                    let title = &group[0].item.group;
                    match group.iter().find(|entry| is_held(entry, &held)) {
                        Some(entry) => section(ui, &format!("{title}: {}", entry.item.name)),
                        None => section(ui, title),
                    }
                    ui.horizontal_wrapped(|ui| {
                        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
                        for entry in group {
                            let response = swatch(ui, entry, is_held(entry, &held), swatches);
                            if response.clicked() {
                                chosen = Some(entry.ink.clone());
                            }
                            if let Ink::Script(letter) = entry.ink
                                && letter != ACCESS
                            {
                                response
                                    .context_menu(|ui| delete_button(ui, cx, id, prefab, letter));
                            }
                        }
                    });
                }
                if self.shelf.is_none() || is_searching {
                    chosen =
                        stamps(ui, cx.library(), &self.search, painter.stamp()).or(chosen.take());
                }
                if is_searching && shown.is_empty() {
                    ui.weak("No tile, machine or thing matches.");
                }
            });
        if let Some(ink) = chosen {
            painter.choose(ink);
        }
    }

    /// Says whether Enter was pressed in the search.
    fn search_row(&mut self, ui: &mut Ui) -> bool {
        ui.add_space(4.0);
        let row = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (shelf, title) in SHELVES {
                let tab = ui
                    .selectable_label(self.shelf == shelf, title)
                    .accessible_name(format!("Show {} in the palette", title.to_lowercase()));
                if tab.clicked() {
                    self.shelf = shelf;
                    self.search.clear();
                }
            }
            let search = TextEdit::singleline(&mut self.search)
                .hint_text("Search")
                .desired_width(f32::INFINITY)
                .show(ui);
            let response = search.response.response.clone();
            // A click puts the cursor down as the button is pressed, and again as it is released.
            if response.gained_focus() || response.clicked() {
                select_all(ui, search);
            }
            response.accessible_name("Search the palette")
        });
        row.inner.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
    }
}

fn is_held(entry: &Entry, held: &Ink) -> bool {
    match (&entry.ink, held) {
        // What has been turned on the brush is still the same entry.
        (Ink::Machine(glyph, _), Ink::Machine(held, _)) => glyph == held,
        (Ink::Thing(thing), Ink::Thing(held)) => {
            let unturned = |thing: &Reference| Reference {
                one_way: thing.one_way.map(|_| Heading::default()),
                ..thing.clone()
            };
            unturned(&thing.reference) == unturned(&held.reference)
        }
        (ink, held) => ink == held,
    }
}

fn swatch(ui: &mut Ui, entry: &Entry, is_held: bool, swatches: &mut Swatches<'_>) -> Response {
    let name = &entry.item.name;
    let response = swatches.button(ui, &entry.swatch, name, is_held);
    if entry.is_walkable {
        let centre = response.rect.right_bottom() - vec2(7.0, 7.0);
        ui.painter().circle_filled(centre, 6.0, theme::PLATE);
        ui.painter().text(
            centre,
            Align2::CENTER_CENTER,
            Icon::Footprints.unicode(),
            icons::font(9.0),
            theme::WALKABLE,
        );
    }
    let walkable = if entry.is_walkable { " (walkable)" } else { "" };
    response.on_hover_text(format!("{name}{walkable}\n{}", entry.notes).trim_end())
}

fn delete_button(ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id, prefab: &Prefab, letter: char) {
    if ui.button("Delete this, which is painted nowhere").clicked() {
        let mut edited = prefab.clone();
        edited.refs.remove(&letter);
        cx.commit(id, "Delete a thing", edited);
    }
}

/// Shows the project's stamps, and gives the ink of the one that was clicked.
fn stamps(ui: &mut Ui, library: &Library, search: &str, held: Option<&Clip>) -> Option<Ink> {
    let stamps: Vec<_> = library
        .all::<Prefab>()
        .filter(|(name, prefab)| {
            prefab.role == Role::Stamp && Item::plain(name, "Stamps").matches(search)
        })
        .collect();
    if stamps.is_empty() && !search.trim().is_empty() {
        return None;
    }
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
