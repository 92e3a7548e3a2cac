//! The forms of a world, of its selected place, and of that place's links.

use egui::Ui;

use super::{Plan, WorldPane};
use crate::content::{Layout, Preset, World};
use crate::gui::command::Command;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::forms::{Form, choice_row, name_box, row_label};
use crate::gui::panes::section;
use crate::gui::tab::Source;
use crate::gui::theme;
use crate::world_map::PlaceId;

impl WorldPane {
    pub fn inspector(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, source: &Source) {
        let Ok(blueprint) = source.blueprint(cx.library()) else {
            return;
        };
        let (mut preset, mut changed) = (Preset::clone(&blueprint.preset), None);
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.set_max_width(ui.available_width() - 6.0);
                self.summary(ui, cx);
                let Some(id) = source.id() else { return };
                if let Layout::World(world) = &mut preset.map {
                    if let Some(PlaceId(index)) =
                        self.selected.filter(|place| place.0 < world.places.len())
                    {
                        changed = ui
                            .push_id(index, |ui| place_form(ui, cx, world, index))
                            .inner;
                    }
                    changed = loose_links(ui, world).or(changed);
                    section(ui, "World");
                    changed = Form::show(ui, cx, world, |_| true).or(changed);
                }
                changed = Form::show(ui, cx, &mut preset, |field| {
                    ["tower", "notes", "party", "rules"].contains(&field.key)
                })
                .or(changed);
                changed = choice_row(ui, "Made as", &mut preset.map)
                    .then_some("Kind of map")
                    .or(changed);
                changed.inspect(|label| cx.edit(id, label, preset));
            });
    }

    /// The proof's verdict, and the selected place as it came out.
    fn summary(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>) {
        let Some(Plan { graph, flaws, .. }) = self.plan.value() else {
            return;
        };
        ui.add_space(4.0);
        if flaws.is_empty() {
            ui.colored_label(theme::colours(ui).good, "This world can be finished.");
        }
        for flaw in flaws {
            let text =
                egui::RichText::new(format!("✖ {}", flaw.message)).color(theme::colours(ui).error);
            self.selected = ui
                .add(egui::Button::selectable(false, text).wrap())
                .clicked()
                .then_some(flaw.place)
                .or(self.selected);
        }
        let Some(place) = self.selected.and_then(|id| graph.places.get(id.0)) else {
            return drop(ui.weak("Click a place to edit it, link it or play from it."));
        };
        section(
            ui,
            &format!(
                "{}: {} of level {}",
                place.name,
                place.kind.noun(),
                place.level
            ),
        );
        ui.horizontal(|ui| {
            if ui
                .button("▶ Play from here")
                .on_hover_text("With a party of this level, and the keys that lie behind it")
                .clicked()
            {
                self.showing_map = true;
                cx.ask(Intent::Command(Command::Play));
            }
            if ui.button(format!("Edit {}", place.preset_name)).clicked() {
                cx.ask(Intent::Open(
                    crate::content::Id::new(crate::content::Kind::Preset, &place.preset_name),
                    None,
                ));
            }
        });
    }
}

fn place_form(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    world: &mut World,
    index: usize,
) -> Option<&'static str> {
    let mut place = world.places[index].clone();
    let mut changed = Form::show(ui, cx, &mut place, |_| true);
    let names: Vec<String> = world
        .places
        .iter()
        .map(|place| place.title().to_owned())
        .collect();
    // A name that is taken would capture the other place's links.
    if changed.is_some()
        && (place.title() == names[index] || !names.iter().any(|name| name == place.title()))
    {
        world.replace_place(index, place);
    }
    let own = world.places[index].title().to_owned();
    section(ui, "Its links");
    let mut removed = None;
    for (number, link) in world
        .links
        .iter_mut()
        .enumerate()
        .filter(|(_, link)| link.from == own || link.to == own)
    {
        let card = egui::Frame::group(ui.style())
            .inner_margin(3.0)
            .fill(ui.visuals().faint_bg_color);
        ui.push_id(number, |ui| {
            card.show(ui, |ui| {
                ui.horizontal(|ui| {
                    let (label, end) = if link.from == own {
                        ("Leads to", &mut link.to)
                    } else {
                        ("Comes from", &mut link.from)
                    };
                    row_label(ui, label);
                    let others = names.iter().map(String::as_str).filter(|name| *name != own);
                    changed = name_box(ui, label, end, others, ui.available_width() - 30.0)
                        .then_some("Link")
                        .or(changed);
                    let remove =
                        ui.add(egui::Button::new("✖").frame(false))
                            .accessible_name(format!(
                                "Remove the link from {} to {}",
                                link.from, link.to
                            ));
                    removed = removed.or(remove
                        .on_hover_text("Remove this link")
                        .clicked()
                        .then_some(number));
                });
                changed = Form::show(ui, cx, link, |_| true).or(changed);
            })
        });
    }
    removed
        .map(|number| world.links.remove(number))
        .map(|_| "Remove a link")
        .or(changed)
}

/// Offers to remove the links that name a place which is not there, since no place's form lists them all.
fn loose_links(ui: &mut Ui, world: &mut World) -> Option<&'static str> {
    let names: Vec<String> = world
        .places
        .iter()
        .map(|place| place.title().to_owned())
        .collect();
    let is_sound = |link: &crate::content::Link| {
        link.from != link.to && names.contains(&link.from) && names.contains(&link.to)
    };
    (!world.links.iter().all(is_sound) && ui.button("Remove the links that lead nowhere").clicked())
        .then(|| {
            world.links.retain(is_sound);
            "Remove links"
        })
}
