//! The project browser: everything in the project, by kind, with thumbnails and search.

use std::collections::BTreeSet;

use egui::{Button, Image, RichText, TextEdit, Ui, vec2};

use crate::content::{Asset, Id, Layout, Library, Role};
use crate::gui::command::Command;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::dialogs::{Dialog, Naming};
use crate::gui::jobs::Memo;
use crate::gui::thumbnails::Thumbnails;

const ROW: f32 = 26.0;

/// The headings, in order. Those from `Tiles` on start folded.
const SHELVES: [&str; 22] = [
    "Worlds",
    "Regions",
    "Garrisons",
    "Arenas",
    "Planes",
    "Painted maps",
    "Quarters",
    "Rooms",
    "Levels",
    "Stamps",
    "Tiles",
    "Machines",
    "Species",
    "Templates",
    "Features",
    "Tables",
    "Parties",
    "Rule books",
    "Palettes",
    "Sprites",
    "Tile sheets",
    "Legends",
];
const FIRST_ASSET_SHELF: usize = 10;

fn shelf_of(asset: &Asset) -> usize {
    match asset {
        Asset::Preset(preset) => match preset.map {
            Layout::World(_) => 0,
            _ if preset.plane.is_some() => 4,
            Layout::Region(_) => 1,
            Layout::Garrison(_) => 2,
            Layout::Arena(_) | Layout::Siege(_) => 3,
            Layout::Level(_) => 5,
        },
        Asset::Prefab(prefab) => match prefab.role {
            Role::Quarter => 6,
            Role::Room => 7,
            Role::Level => 8,
            Role::Stamp => 9,
        },
        asset => FIRST_ASSET_SHELF + asset.kind() as usize - crate::content::Kind::Tile as usize,
    }
}

#[derive(Clone)]
enum Row {
    Shelf {
        shelf: usize,
        count: usize,
        open: bool,
    },
    Asset(Id),
}

pub struct Browser {
    query: String,
    folded: BTreeSet<usize>,
    rows: Memo<(u64, String, BTreeSet<usize>), Vec<Row>>,
    thumbnails: Thumbnails,
}

impl Default for Browser {
    fn default() -> Self {
        Self {
            query: String::new(),
            folded: (FIRST_ASSET_SHELF..SHELVES.len()).collect(),
            rows: Memo::default(),
            thumbnails: Thumbnails::default(),
        }
    }
}

/// A search looks in names, and in the tags and notes of prefabs.
fn rows(library: &Library, query: &str, folded: &BTreeSet<usize>) -> Vec<Row> {
    let query = query.trim().to_lowercase();
    let mut shelves = vec![Vec::new(); SHELVES.len()];
    for (id, asset) in library.assets() {
        let holds = |text: &String| text.to_lowercase().contains(&query);
        if holds(&id.name)
            || matches!(asset, Asset::Prefab(prefab) if prefab.tags.iter().chain([&prefab.notes]).any(holds))
        {
            shelves[shelf_of(asset)].push(Row::Asset(id));
        }
    }
    let shelves = shelves
        .into_iter()
        .enumerate()
        .filter(|(_, assets)| !assets.is_empty());
    shelves
        .flat_map(|(shelf, assets)| {
            let open = !query.is_empty() || !folded.contains(&shelf);
            [Row::Shelf {
                shelf,
                count: assets.len(),
                open,
            }]
            .into_iter()
            .chain(assets.into_iter().filter(move |_| open))
        })
        .collect()
}

impl Browser {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, open: Option<&Id>) {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            cx.tool_button(ui, Command::New, Button::new("+ New"));
            ui.add(
                TextEdit::singleline(&mut self.query)
                    .hint_text("Search")
                    .desired_width(f32::INFINITY),
            )
            .accessible_name("Search the project");
        });
        ui.add_space(2.0);
        let key = (
            cx.workspace.revision(),
            self.query.clone(),
            self.folded.clone(),
        );
        let rows = self
            .rows
            .get(key, || rows(cx.library(), &self.query, &self.folded));
        if rows.is_empty() {
            ui.weak("Nothing matches.");
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW,
            rows.len(),
            |ui, shown| {
                for row in &rows[shown] {
                    let size = vec2(ui.available_width(), ROW);
                    match row {
                        &Row::Shelf { shelf, count, open } => {
                            let title = RichText::new(format!(
                                "{} {}",
                                if open { "⏷" } else { "⏵" },
                                SHELVES[shelf]
                            ))
                            .strong();
                            let heading = Button::selectable(false, title)
                                .shortcut_text(count.to_string())
                                .min_size(size);
                            if ui.add(heading).accessible_name(SHELVES[shelf]).clicked()
                                && !self.folded.remove(&shelf)
                            {
                                self.folded.insert(shelf);
                            }
                        }
                        Row::Asset(id) => entry(ui, cx, id, open == Some(id), &mut self.thumbnails),
                    }
                }
            },
        );
        self.thumbnails.update(cx);
    }
}

fn entry(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    id: &Id,
    is_open: bool,
    thumbnails: &mut Thumbnails,
) {
    let texture = thumbnails.get(cx, id);
    let text = format!(
        "        {}{}",
        id.name,
        if cx.workspace.is_unsaved(id) { "*" } else { "" }
    );
    let row = Button::selectable(is_open, text)
        .right_text("")
        .truncate()
        .min_size(vec2(ui.available_width(), ROW));
    let response = ui
        .add(row)
        .accessible_name(format!("{} {}", id.kind.noun(), id.name));
    let scene = |texture: &egui::TextureHandle, side: f32| {
        Image::new(texture).fit_to_exact_size(vec2(side, side))
    };
    if let Some(texture) = &texture {
        let size = texture.resolution_vec2() * (ROW - 2.0) / texture.resolution_vec2().max_elem();
        Image::new(texture).paint_at(
            ui,
            egui::Rect::from_center_size(
                response.rect.left_center() + vec2(ROW / 2.0 + 1.0, 0.0),
                size,
            ),
        );
    }
    let response = response.on_hover_ui(|ui| {
        texture
            .iter()
            .for_each(|texture| _ = ui.add(scene(texture, 150.0)));
        ui.set_max_width(260.0);
        match cx.library().asset(id) {
            Ok(Asset::Prefab(prefab)) => ui.label(
                format!(
                    "{}\nWeight {}. {}",
                    prefab.notes,
                    prefab.weight,
                    prefab.tags.join(", ")
                )
                .trim_start(),
            ),
            Ok(Asset::Preset(preset)) if !preset.notes.is_empty() => ui.label(&preset.notes),
            _ => ui.label(cx.library().file(id).display().to_string()),
        };
    });
    if response.clicked() {
        cx.ask(Intent::Open(id.clone(), None));
    }
    response.context_menu(|ui| {
        if ui.button(Command::Duplicate.label()).clicked() {
            cx.ask(Intent::Show(Dialog::naming(
                Naming::Duplicate(id.clone()),
                cx.workspace,
            )));
        }
        if ui.button(Command::Rename.label()).clicked() {
            cx.ask(Intent::Show(Dialog::naming(
                Naming::Rename(id.clone()),
                cx.workspace,
            )));
        }
        if ui.button(Command::Delete.label()).clicked() {
            cx.ask(Intent::Show(Dialog::delete(id.clone(), cx.workspace)));
        }
    });
}
