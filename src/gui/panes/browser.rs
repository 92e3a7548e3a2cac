//! The project browser: everything in the project, by kind, with thumbnails and search.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Button, Image, RichText, ScrollArea, TextEdit, TextureHandle, Ui, vec2};

use crate::content::{Asset, Id, Kind, Layout, Library, Role};
use crate::gui::command::Command;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::intent::{DialogRequest, Naming};
use crate::gui::jobs::Memo;
use crate::gui::thumbnails::{paint_thumbnail, thumbnail_of};

const ROW_HEIGHT: f32 = 26.0;

/// The headings that assets are listed under, in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Worlds,
    Regions,
    Dungeons,
    Garrisons,
    Arenas,
    Planes,
    PaintedMaps,
    Quarters,
    Rooms,
    Levels,
    Stamps,
    Sketches,
    /// Every kind but presets and prefabs is one group. These start folded.
    Other(Kind),
}

impl Group {
    fn of(asset: &Asset) -> Self {
        match asset {
            Asset::Preset(preset) if preset.plane.is_some() => match preset.map {
                Layout::World(_) => Self::Worlds,
                _ => Self::Planes,
            },
            Asset::Preset(preset) => match preset.map {
                Layout::World(_) => Self::Worlds,
                Layout::Region(_) => Self::Regions,
                Layout::Dungeon(_) => Self::Dungeons,
                Layout::Garrison(_) => Self::Garrisons,
                Layout::Arena(_) | Layout::Siege(_) => Self::Arenas,
                Layout::Level(_) => Self::PaintedMaps,
            },
            Asset::Prefab(prefab) => match prefab.role {
                Role::Quarter => Self::Quarters,
                Role::Room => Self::Rooms,
                Role::Level => Self::Levels,
                Role::Stamp => Self::Stamps,
                Role::Sketch => Self::Sketches,
            },
            _ => Self::Other(asset.kind()),
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Worlds => "Worlds",
            Self::Regions => "Regions",
            Self::Dungeons => "Dungeons",
            Self::Garrisons => "Garrisons",
            Self::Arenas => "Arenas",
            Self::Planes => "Planes",
            Self::PaintedMaps => "Painted maps",
            Self::Quarters => "Quarters",
            Self::Rooms => "Rooms",
            Self::Levels => "Levels",
            Self::Stamps => "Stamps",
            Self::Sketches => "Sketches",
            Self::Other(Kind::Preset) => "Presets",
            Self::Other(Kind::Prefab) => "Prefabs",
            Self::Other(Kind::Tile) => "Tiles",
            Self::Other(Kind::Machine) => "Machines",
            Self::Other(Kind::Species) => "Species",
            Self::Other(Kind::Template) => "Templates",
            Self::Other(Kind::Feature) => "Features",
            Self::Other(Kind::Table) => "Tables",
            Self::Other(Kind::Party) => "Parties",
            Self::Other(Kind::Rules) => "Rule books",
            Self::Other(Kind::Palette) => "Palettes",
            Self::Other(Kind::Sprite) => "Sprites",
            Self::Other(Kind::Sheet) => "Sheets",
            Self::Other(Kind::ImportLegend) => "Legends",
        }
    }
}

enum Row {
    Heading(Heading),
    Asset(Id),
}

struct Heading {
    group: Group,
    count: usize,
    is_open: bool,
}

/// What the rows are worked out from.
#[derive(PartialEq)]
struct RowsKey {
    revision: u64,
    query: String,
    folded: BTreeSet<Group>,
}

pub struct Browser {
    query: String,
    folded: BTreeSet<Group>,
    rows: Memo<RowsKey, Vec<Row>>,
}

impl Default for Browser {
    fn default() -> Self {
        Self {
            query: String::new(),
            folded: Kind::ALL.iter().copied().map(Group::Other).collect(),
            rows: Memo::default(),
        }
    }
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
        let key = RowsKey {
            revision: cx.workspace.revision(),
            query: self.query.clone(),
            folded: self.folded.clone(),
        };
        let rows = self
            .rows
            .get(key, || list_rows(cx.library(), &self.query, &self.folded));
        if rows.is_empty() {
            ui.weak("Nothing matches.");
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        let list = ScrollArea::vertical().auto_shrink(false);
        list.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, shown| {
            for row in &rows[shown] {
                match row {
                    Row::Heading(heading) => heading_row(ui, heading, &mut self.folded),
                    Row::Asset(id) => asset_row(ui, cx, id, open == Some(id)),
                }
            }
        });
    }
}

/// A heading for each group with a match, and its assets unless it is folded. A search unfolds all.
fn list_rows(library: &Library, query: &str, folded: &BTreeSet<Group>) -> Vec<Row> {
    let query = query.trim().to_lowercase();
    let mut groups: BTreeMap<Group, Vec<Id>> = BTreeMap::new();
    for (id, asset) in library.assets() {
        if matches_query(&id, asset, &query) {
            groups.entry(Group::of(asset)).or_default().push(id);
        }
    }
    let mut rows = Vec::new();
    for (group, ids) in groups {
        let is_open = !query.is_empty() || !folded.contains(&group);
        rows.push(Row::Heading(Heading {
            group,
            count: ids.len(),
            is_open,
        }));
        if is_open {
            rows.extend(ids.into_iter().map(Row::Asset));
        }
    }
    rows
}

/// Looks for a lower-case query in the name, and in the tags and notes of a prefab.
fn matches_query(id: &Id, asset: &Asset, query: &str) -> bool {
    let has_query = |text: &str| text.to_lowercase().contains(query);
    if has_query(&id.name) {
        return true;
    }
    let Asset::Prefab(prefab) = asset else {
        return false;
    };
    prefab.tags.iter().any(|tag| has_query(tag)) || has_query(&prefab.notes)
}

fn heading_row(ui: &mut Ui, heading: &Heading, folded: &mut BTreeSet<Group>) {
    let arrow = if heading.is_open { "⏷" } else { "⏵" };
    let title = heading.group.title();
    let button = Button::selectable(false, RichText::new(format!("{arrow} {title}")).strong())
        .shortcut_text(heading.count.to_string())
        .min_size(vec2(ui.available_width(), ROW_HEIGHT));
    if ui.add(button).accessible_name(title).clicked() {
        let was_folded = folded.remove(&heading.group);
        if !was_folded {
            folded.insert(heading.group);
        }
    }
}

fn asset_row(ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id, is_open: bool) {
    let thumbnail = thumbnail_of(ui.ctx(), id);
    let unsaved_mark = if cx.workspace.is_unsaved(id) { "*" } else { "" };
    // The spaces leave room for the thumbnail.
    let text = format!("        {}{unsaved_mark}", id.name);
    let button = Button::selectable(is_open, text)
        .right_text("")
        .truncate()
        .min_size(vec2(ui.available_width(), ROW_HEIGHT));
    let response = ui
        .add(button)
        .accessible_name(format!("{} {}", id.kind.noun(), id.name));
    if let Some(thumbnail) = &thumbnail {
        let centre = response.rect.left_center() + vec2(ROW_HEIGHT / 2.0 + 1.0, 0.0);
        paint_thumbnail(ui, thumbnail, centre, ROW_HEIGHT - 2.0);
    }
    let response = response.on_hover_ui(|ui| tooltip(ui, cx.library(), id, thumbnail.as_ref()));
    if response.clicked() {
        cx.queue(Intent::Open(id.clone(), None));
    }
    response.context_menu(|ui| context_menu(ui, cx, id));
}

fn tooltip(ui: &mut Ui, library: &Library, id: &Id, thumbnail: Option<&TextureHandle>) {
    if let Some(thumbnail) = thumbnail {
        ui.add(Image::new(thumbnail).fit_to_exact_size(vec2(150.0, 150.0)));
    }
    ui.set_max_width(260.0);
    match library.asset(id) {
        Ok(Asset::Prefab(prefab)) => {
            let tags = prefab.tags.join(", ");
            let text = format!("{}\nWeight {}. {tags}", prefab.notes, prefab.weight);
            ui.label(text.trim_start())
        }
        Ok(Asset::Preset(preset)) if !preset.notes.is_empty() => ui.label(&preset.notes),
        _ => ui.label(library.file(id).display().to_string()),
    };
}

fn context_menu(ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id) {
    if ui.button(Command::Duplicate.label()).clicked() {
        let dialog = DialogRequest::Name(Naming::Duplicate(id.clone()));
        cx.queue(Intent::Show(dialog));
    }
    if ui.button(Command::Rename.label()).clicked() {
        let dialog = DialogRequest::Name(Naming::Rename(id.clone()));
        cx.queue(Intent::Show(dialog));
    }
    if cx.workspace.project().can_hide(id) && ui.button("Hide…").clicked() {
        cx.queue(Intent::Show(DialogRequest::Hide(id.clone())));
    }
    if !cx.workspace.is_built_in(id) && ui.button(Command::Delete.label()).clicked() {
        cx.queue(Intent::Show(DialogRequest::Delete(id.clone())));
    }
}
