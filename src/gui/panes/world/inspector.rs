//! The forms of a world, of its selected place, and of that place's links.
//!
//! Each form gives the undo label of what was changed in it, if anything was.

use egui::{Button, Frame, RichText, ScrollArea, Ui};

use super::WorldPane;
use super::preview::WorldPreview;
use crate::content::{Id, Kind, Layout, Link, Preset, World};
use crate::gui::command::Command;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::forms::{Form, choice_row, row_label};
use crate::gui::panes::section;
use crate::gui::picker::name_box;
use crate::gui::source::Source;
use crate::gui::theme;
use crate::world_map::PlaceId;

/// The fields of a preset that apply to a world as a whole.
const WORLD_KEYS: [&str; 4] = ["tower", "notes", "party", "rules"];

impl WorldPane {
    pub fn inspector(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, source: &Source) {
        let Ok(blueprint) = source.blueprint(cx.library()) else {
            return;
        };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(ui.available_width() - 6.0);
            self.summary(ui, cx);
            let Some(id) = source.id() else { return };
            let mut preset = Preset::clone(&blueprint.preset);
            if let Some(label) = preset_form(ui, cx, &mut preset, self.selected) {
                cx.edit(id, label, preset);
            }
        });
    }

    /// The proof's verdict, and the selected place as it came out.
    fn summary(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>) {
        let Some(WorldPreview {
            graph,
            flaws,
            pitfalls,
            world_map,
            ..
        }) = self.preview.value()
        else {
            return;
        };
        ui.add_space(4.0);
        if flaws.is_empty() && world_map.is_ok() {
            ui.colored_label(theme::colours(ui).good, "This world can be finished.");
        }
        let colours = theme::colours(ui);
        let errors = flaws.iter().map(|flaw| (flaw, '✖', colours.error));
        let warnings = pitfalls.iter().map(|flaw| (flaw, '⚠', colours.warning));
        for (flaw, sign, colour) in errors.chain(warnings) {
            let text = RichText::new(format!("{sign} {}", flaw.message)).color(colour);
            if ui.add(Button::selectable(false, text).wrap()).clicked() {
                self.selected = Some(flaw.place);
            }
        }
        let Some(place) = self.selected.and_then(|id| graph.places.get(id.0)) else {
            ui.weak("Click a place to edit it, link it or play from it.");
            return;
        };
        let title = format!(
            "{}: {} of level {}",
            place.name,
            place.kind.noun(),
            place.level
        );
        section(ui, &title);
        ui.horizontal(|ui| {
            let play = ui
                .button("▶ Play from here")
                .on_hover_text("With a party of this level, and the keys that lie behind it");
            if play.clicked() {
                self.showing_map = true;
                cx.queue(Intent::Command(Command::Play));
            }
            if ui.button(format!("Edit {}", place.preset_name)).clicked() {
                let preset = Id::new(Kind::Preset, &place.preset_name);
                cx.queue(Intent::Open(preset, None));
            }
        });
    }
}

fn preset_form(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    preset: &mut Preset,
    selected: Option<PlaceId>,
) -> Option<&'static str> {
    let mut changed = None;
    if let Layout::World(world) = &mut preset.map {
        if let Some(PlaceId(index)) = selected
            && index < world.places.len()
        {
            changed = ui
                .push_id(index, |ui| place_form(ui, cx, world, index))
                .inner;
        }
        changed = loose_links_button(ui, world).or(changed);
        section(ui, "World");
        changed = Form::show(ui, cx, world, |_| true).or(changed);
    }
    changed = Form::show(ui, cx, preset, |field| WORLD_KEYS.contains(&field.key)).or(changed);
    if choice_row(ui, "Made as", &mut preset.map) {
        changed = Some("Kind of map");
    }
    changed
}

fn place_names(world: &World) -> Vec<String> {
    world
        .places
        .iter()
        .map(|place| place.title().to_owned())
        .collect()
}

fn place_form(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    world: &mut World,
    index: usize,
) -> Option<&'static str> {
    let mut place = world.places[index].clone();
    let changed = Form::show(ui, cx, &mut place, |_| true);
    let names = place_names(world);
    // A name that is taken would capture the other place's links.
    let is_name_free =
        place.title() == names[index] || !names.iter().any(|name| name == place.title());
    if changed.is_some() && is_name_free {
        world.replace_place(index, place);
    }
    let name = world.places[index].title().to_owned();
    section(ui, "Its links");
    link_forms(ui, cx, &mut world.links, &name, &names).or(changed)
}

/// A card for each link that starts or ends at a place.
fn link_forms(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    links: &mut Vec<Link>,
    place: &str,
    names: &[String],
) -> Option<&'static str> {
    let mut changed = None;
    let mut removed = None;
    for (index, link) in links.iter_mut().enumerate() {
        if link.from != place && link.to != place {
            continue;
        }
        let card = Frame::group(ui.style())
            .inner_margin(3.0)
            .fill(ui.visuals().faint_bg_color);
        ui.push_id(index, |ui| {
            card.show(ui, |ui| {
                ui.horizontal(|ui| {
                    if other_end_box(ui, link, place, names) {
                        changed = Some("Link");
                    }
                    if remove_link_button(ui, link) {
                        removed.get_or_insert(index);
                    }
                });
                changed = Form::show(ui, cx, link, |_| true).or(changed);
            })
        });
    }
    if let Some(index) = removed {
        links.remove(index);
        changed = Some("Remove a link");
    }
    changed
}

/// Chooses the end of a link that is not at `place`, and says whether it was changed.
fn other_end_box(ui: &mut Ui, link: &mut Link, place: &str, names: &[String]) -> bool {
    let (label, end) = if link.from == place {
        ("Leads to", &mut link.to)
    } else {
        ("Comes from", &mut link.from)
    };
    row_label(ui, label);
    let others = names
        .iter()
        .map(String::as_str)
        .filter(|name| *name != place);
    name_box(ui, label, end, others, ui.available_width() - 30.0)
}

/// Says whether it was clicked.
fn remove_link_button(ui: &mut Ui, link: &Link) -> bool {
    ui.add(Button::new("✖").frame(false))
        .accessible_name(format!("Remove the link from {} to {}", link.from, link.to))
        .on_hover_text("Remove this link")
        .clicked()
}

/// Offers to remove the links that name a place which is not there, since no place's form lists
/// them all.
fn loose_links_button(ui: &mut Ui, world: &mut World) -> Option<&'static str> {
    let names = place_names(world);
    let is_sound = |link: &Link| {
        link.from != link.to && names.contains(&link.from) && names.contains(&link.to)
    };
    if world.links.iter().all(is_sound) {
        return None;
    }
    if !ui.button("Remove the links that lead nowhere").clicked() {
        return None;
    }
    world.links.retain(is_sound);
    Some("Remove links")
}
