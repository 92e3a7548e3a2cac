//! The one way to choose among names: icons, groups, recent ones first, and a filter that takes what is typed.

use egui::{
    Button, Key, Modifiers, Popup, PopupCloseBehavior, Response, ScrollArea, TextEdit, Ui, vec2,
};

use super::thumbnails::{paint_thumbnail, thumbnail_of};
use super::widgets::section;
use crate::content::field::Choice as _;
use crate::content::{Asset, FeatureRole, Id, Kind, Library, Opening};

const ROW_HEIGHT: f32 = 22.0;
const MOST_RECENT: usize = 4;
/// A list no longer than this is taken in at a glance, and needs no recent ones.
const SHORT_LIST: usize = 10;
/// Spaces that leave room for a thumbnail.
const INDENT: &str = "       ";

/// Something that can be picked.
#[derive(Clone)]
pub struct Item {
    pub name: String,
    /// The heading that it is listed under, if it has one.
    pub group: String,
    /// The asset whose thumbnail it has.
    pub asset: Option<Id>,
}

impl Item {
    pub fn plain(name: &str, group: &str) -> Self {
        Self {
            name: name.to_owned(),
            group: group.to_owned(),
            asset: None,
        }
    }

    /// A name that is no asset of the kind, such as "(random)", is plain.
    pub fn asset(library: &Library, kind: Kind, name: &str) -> Self {
        let id = Id::new(kind, name);
        match library.resolve(&id) {
            Some((_, asset)) => Self {
                name: name.to_owned(),
                group: group_of(asset),
                asset: Some(id),
            },
            None => Self::plain(name, ""),
        }
    }

    /// Whether its name or its group holds every word of a filter.
    pub fn matches(&self, filter: &str) -> bool {
        let text = format!("{} {}", self.name, self.group).to_lowercase();
        filter
            .to_lowercase()
            .split_whitespace()
            .all(|word| text.contains(word))
    }
}

/// The heading that an asset is listed under among those of its kind.
fn group_of(asset: &Asset) -> String {
    match asset {
        Asset::Tile(tile) if tile.opening != Opening::Never => "Doors",
        Asset::Tile(tile) if tile.walkable => "Ground",
        Asset::Tile(_) => "Walls and obstacles",
        Asset::Species(species) => species.tags.first().map_or("", String::as_str),
        Asset::Feature(feature) => match feature.role {
            FeatureRole::Treasure => "Treasure",
            FeatureRole::Trap => "Traps",
            FeatureRole::Event(_) => "Events",
            FeatureRole::Rest => "Rest tiles",
            FeatureRole::Cache => "Caches",
            FeatureRole::Debris => "Debris",
            FeatureRole::Prop => "Props",
        },
        Asset::Preset(preset) => preset.map.variant().label,
        Asset::Prefab(prefab) => prefab.role.variant().label,
        Asset::Sprite(sprite) => sprite.shape.variant().label,
        _ => "",
    }
    .to_owned()
}

/// What has been typed into the open picker, and the row that Enter would choose.
#[derive(Clone, Default)]
struct Search {
    filter: String,
    cursor: usize,
}

/// The names that were picked last, in any picker, the latest first.
#[derive(Clone, Default)]
struct Recent(Vec<String>);

/// A button that shows what is chosen and opens the list. Gives the index of the item that was picked.
pub fn picker(
    ui: &mut Ui,
    label: &str,
    chosen: &Item,
    width: f32,
    items: impl FnOnce() -> Vec<Item>,
) -> Option<usize> {
    let size = vec2(width, ui.spacing().interact_size.y);
    let button = Button::new(row_text(chosen))
        .right_text("⏷")
        .truncate()
        .min_size(size);
    let button = ui
        .allocate_ui(size, |ui| ui.add(button))
        .inner
        .accessible_name(label);
    show_icon(ui, &button, chosen);

    let search_id = egui::Id::unique("picker's search");
    if button.clicked() {
        ui.data_mut(|data| data.insert_temp(search_id, Search::default()));
    }
    let popup = Popup::from_toggle_button_response(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup
        .show(|ui| {
            let mut search = ui.data(|data| data.get_temp(search_id)).unwrap_or_default();
            ui.set_width(width.max(210.0));
            let picked = list(ui, &mut search, &items(), &chosen.name);
            ui.data_mut(|data| data.insert_temp(search_id, search));
            picked
        })?
        .inner
}

fn list(ui: &mut Ui, search: &mut Search, items: &[Item], chosen: &str) -> Option<usize> {
    // Taken before the text box, or a dialog around the picker, can act on them.
    let [ups, downs, enters] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
        .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
    let filter = TextEdit::singleline(&mut search.filter)
        .hint_text("Type to filter")
        .desired_width(f32::INFINITY);
    let filter = ui.add(filter).accessible_name("Filter");
    filter.request_focus();
    if filter.changed() {
        search.cursor = 0;
    }

    let recent_id = egui::Id::unique("picked lately");
    let Recent(mut recent) = ui.data(|data| data.get_temp(recent_id)).unwrap_or_default();
    let rows = rows(items, &search.filter, &recent);
    search.cursor = (search.cursor + downs)
        .saturating_sub(ups)
        .min(rows.len().saturating_sub(1));
    let mut picked = rows
        .get(search.cursor)
        .filter(|_| enters > 0)
        .map(|&(_, index)| index);

    // A height of its own keeps the list from jumping as it is filtered.
    let height = (items.len() as f32 * (ROW_HEIGHT + 8.0)).min(340.0);
    ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let mut heading = "";
            for (row, &(group, index)) in rows.iter().enumerate() {
                if std::mem::replace(&mut heading, group) != group {
                    section(ui, group);
                }
                let item = &items[index];
                let button = Button::selectable(item.name == chosen, row_text(item))
                    .right_text("")
                    .truncate();
                let mut response = ui
                    .add(button.min_size(vec2(ui.available_width(), ROW_HEIGHT)))
                    .accessible_name(&item.name);
                if row == search.cursor {
                    response = response.highlight();
                    if ups + downs > 0 {
                        response.scroll_to_me(None);
                    }
                }
                show_icon(ui, &response, item);
                picked = picked.or(response.clicked().then_some(index));
            }
            if rows.is_empty() {
                ui.weak("Nothing matches.");
            }
        });

    let name = &items[picked?].name;
    recent.retain(|other| other != name);
    recent.insert(0, name.clone());
    ui.data_mut(|data| data.insert_temp(recent_id, Recent(recent)));
    ui.close();
    picked
}

/// The heading and the index of each item on show. With a filter, the best match comes first.
fn rows<'a>(items: &'a [Item], filter: &str, recent: &[String]) -> Vec<(&'a str, usize)> {
    let mut indices: Vec<usize> = (0..items.len())
        .filter(|&index| items[index].matches(filter))
        .collect();
    let typed = filter.trim().to_lowercase();
    if !typed.is_empty() {
        indices.sort_by_cached_key(|&index| {
            let name = items[index].name.to_lowercase();
            (
                name != typed,
                !name.starts_with(&typed),
                !name.contains(&typed),
            )
        });
        return indices.into_iter().map(|index| ("", index)).collect();
    }
    // Groups come in the order that they first appear in, after what is in none.
    indices.sort_by_cached_key(|&index| {
        let group = &items[index].group;
        items
            .iter()
            .position(|item| item.group == *group)
            .filter(|_| !group.is_empty())
    });
    let lately = recent
        .iter()
        .filter_map(|name| items.iter().position(|item| item.name == *name));
    let mut rows: Vec<_> = lately
        .take(MOST_RECENT)
        .filter(|_| items.len() > SHORT_LIST)
        .map(|index| ("Recent", index))
        .collect();
    let rest = if rows.is_empty() { "" } else { "All" };
    for index in indices {
        let group = items[index].group.as_str();
        rows.push((if group.is_empty() { rest } else { group }, index));
    }
    rows
}

fn row_text(item: &Item) -> String {
    let indent = if item.asset.is_some() { INDENT } else { "" };
    format!("{indent}{}", item.name)
}

fn show_icon(ui: &Ui, row: &Response, item: &Item) {
    if ui.is_rect_visible(row.rect)
        && let Some(thumbnail) = item
            .asset
            .as_ref()
            .and_then(|id| thumbnail_of(ui.ctx(), id))
    {
        let centre = row.rect.left_center() + vec2(ROW_HEIGHT / 2.0 + 2.0, 0.0);
        paint_thumbnail(ui, &thumbnail, centre, row.rect.height() - 2.0);
    }
}

/// Picks one of some names that are no assets. Says whether another was picked.
pub fn name_box<'a>(
    ui: &mut Ui,
    label: &str,
    name: &mut String,
    names: impl Iterator<Item = &'a str>,
    width: f32,
) -> bool {
    pick_name(ui, label, name, names.collect(), width, |name| {
        Item::plain(name, "")
    })
}

/// Picks one of some names of a kind of asset. Says whether another was picked.
pub fn asset_box<'a>(
    ui: &mut Ui,
    label: &str,
    name: &mut String,
    (library, kind): (&Library, Kind),
    names: impl Iterator<Item = &'a str>,
    width: f32,
) -> bool {
    pick_name(ui, label, name, names.collect(), width, |name| {
        Item::asset(library, kind, name)
    })
}

fn pick_name(
    ui: &mut Ui,
    label: &str,
    name: &mut String,
    names: Vec<&str>,
    width: f32,
    item: impl Fn(&str) -> Item,
) -> bool {
    let picked = picker(ui, label, &item(name), width, || {
        names.iter().map(|name| item(name)).collect()
    });
    let other = picked
        .map(|index| names[index])
        .filter(|other| other != name);
    other.map(|other| other.clone_into(name)).is_some()
}
