//! The form of the selected thing, and of the prefab itself.

use egui::{Button, CollapsingHeader, Label, RichText, TextEdit, Ui};

use super::summary;
use crate::content::{ACCESS, CustomField, Id, Layer, LayerId, Placement, Prefab, Reference};
use crate::edit::{Aim, Painter, Tool, places_creatures, things};
use crate::grid::Pos;
use crate::gui::command::Command;
use crate::gui::context::PaneContext;
use crate::gui::forms::{
    Form, Targets, add_field_button, choice_box, choice_row, declarations, place_name,
    remove_button, row_label, target_list, values_form,
};
use crate::gui::panes::section;

/// The parameters of a reference that have controls of their own here.
const SHOWN_APART: [&str; 3] = ["route", "triggers", "state"];
/// Those that matter only if it places creatures.
const OF_CREATURES: [&str; 2] = ["formation", "elite"];

/// The prefab's role, tags and so on, and its own fields.
pub fn details(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    id: &Id,
    prefab: &Prefab,
    painter: &mut Painter,
) {
    let mut edited = prefab.clone();
    let mut label = Form::show(ui, cx, &mut edited, |_| true).map(str::to_owned);
    section(ui, "Fields");
    let fields: Vec<&CustomField> = prefab.fields.iter().collect();
    let aimed = if let Some(Aim::PrefabField(field)) = &painter.aim {
        Some(field.clone())
    } else {
        None
    };
    let cell_of = &|letter| things::meant_cell(prefab, letter, prefab.size().centre());
    let mut targets = Targets {
        cell_of,
        aimed: aimed.clone(),
    };
    label = values_form(ui, &fields, &mut edited.values, &mut targets).or(label);
    if targets.aimed != aimed {
        painter.aim = targets.aimed.map(Aim::PrefabField);
    }
    declarations(ui, cx, id);
    if let Some(label) = label {
        things::tidy(prefab, &mut edited, None);
        cx.edit(id, &label, edited);
    }
}

/// What stands on the selected cell: its values, its route, its triggers and how it is rolled.
pub fn selected(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    id: &Id,
    prefab: &Prefab,
    painter: &mut Painter,
) {
    let Some(at) = painter.thing(prefab) else {
        let key = Command::Tool(Tool::Point).key_text(ui.ctx());
        ui.weak(format!(
            "Nothing is selected. Place a thing from the palette, or press {key} and click one."
        ));
        return;
    };
    heading(ui, cx, prefab, at, painter);
    if prefab.script.at(at) == ACCESS {
        return;
    }
    let is_editable = painter.paintable()[LayerId::Script];
    let mut form = ThingForm {
        prefab,
        at,
        reference: things::reference_at(prefab, at),
        aim: &mut painter.aim,
        changed: None,
    };
    ui.add_enabled_ui(is_editable, |ui| form.show(ui, cx));

    if let ThingForm {
        reference,
        changed: Some(label),
        ..
    } = form
    {
        let mut edited = prefab.clone();
        things::edit(&mut edited, &painter.thing_cells(prefab), |old| {
            *old = reference
        });
        things::tidy(prefab, &mut edited, None);
        cx.edit(id, &label, edited);
    }
}

fn heading(ui: &mut Ui, cx: &mut PaneContext<'_>, prefab: &Prefab, at: Pos, painter: &mut Painter) {
    let letter = prefab.script.at(at);
    let title = if letter == Layer::BLANK {
        let owners = cx.library().field_owners(prefab, &Reference::default(), at);
        owners
            .into_iter()
            .next()
            .map_or("nothing".to_owned(), |owner| owner.name)
    } else {
        summary::of_letter(prefab, letter)
    };
    ui.horizontal(|ui| {
        if letter != Layer::BLANK {
            cx.tool_button(ui, Command::Clear, Button::new("Remove").small());
        }
        ui.add(Label::new(RichText::new(format!("{at} {title}")).strong()).truncate());
    });
    if letter != Layer::BLANK {
        let alike = things::cells_with(prefab, letter).len();
        if alike > things::cells_of(prefab, at).len() {
            ui.checkbox(
                &mut painter.edits_all_alike,
                format!("Edit all {alike} that are alike"),
            );
        }
    }
}

/// Edits a copy of one cell's reference.
struct ThingForm<'a> {
    prefab: &'a Prefab,
    at: Pos,
    reference: Reference,
    aim: &'a mut Option<Aim>,
    /// The name of what was changed.
    changed: Option<String>,
}

impl ThingForm<'_> {
    fn note(&mut self, label: Option<&str>) {
        self.changed = label.map(str::to_owned).or(self.changed.take());
    }

    fn toggle_aim(&mut self, aim: Aim) {
        *self.aim = (self.aim.as_ref() != Some(&aim)).then_some(aim);
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>) {
        let has_creatures = places_creatures(&self.reference, cx.library());
        self.key_and_barriers(ui, cx);
        let painted = things::reference_at(self.prefab, self.at);
        let is_on_top = |key| match key {
            "terrain" | "each" | "count" | "shared" => !painted.terrain.is_empty(),
            "place" => painted.slots().next().is_some(),
            _ => false,
        };
        let label = Form::show(ui, cx, &mut self.reference, |field| is_on_top(field.key));
        self.note(label);
        self.values(ui, cx);
        if has_creatures {
            let label = Form::show(ui, cx, &mut self.reference, |field| field.key == "state");
            self.note(label);
        }
        if has_creatures || !self.reference.route.is_empty() {
            self.route(ui);
        }
        self.triggers(ui);
        CollapsingHeader::new("Rolls, locks and more").show_unindented(ui, |ui| {
            let label = Form::show(ui, cx, &mut self.reference, |field| {
                !SHOWN_APART.contains(&field.key)
                    && !is_on_top(field.key)
                    && (has_creatures || !OF_CREATURES.contains(&field.key))
            });
            self.note(label);
        });
    }

    fn key_and_barriers(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>) {
        if let [entry] = &mut self.reference.place[..]
            && let Placement::Key(name) = &mut entry.what
        {
            let row = ui.horizontal(|ui| {
                row_label(ui, "Key");
                ui.add(TextEdit::singleline(name))
                    .accessible_name("Key's name")
                    .changed()
            });
            self.note(row.inner.then_some("Key"));
        }
        if let Some(lock) = &mut self.reference.lock {
            let label = Form::show(ui, cx, lock, |_| true);
            self.note(label);
        }
        if let Some(heading) = &mut self.reference.one_way {
            let changed = choice_row(ui, "Leads", heading);
            self.note(changed.then_some("One way"));
        }
    }

    fn values(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>) {
        let library = cx.library();
        let (prefab, at) = (self.prefab, self.at);
        let owners = library.field_owners(prefab, &self.reference, at);
        let mut fields: Vec<&CustomField> = Vec::new();
        for field in owners.iter().flat_map(|owner| library.custom_fields(owner)) {
            if fields.iter().all(|known| known.name != field.name) {
                fields.push(field);
            }
        }
        let aimed = if let Some(Aim::Field(field)) = &self.aim {
            Some(field.clone())
        } else {
            None
        };
        let cell_of = &|letter| things::meant_cell(prefab, letter, at);
        let mut targets = Targets {
            cell_of,
            aimed: aimed.clone(),
        };
        let label = values_form(ui, &fields, &mut self.reference.values, &mut targets);
        self.note(label.as_deref());
        if targets.aimed != aimed {
            *self.aim = targets.aimed.map(Aim::Field);
        }
        // A key or a lever stands on a tile too, but is not what the tile's fields are for.
        let is_its_own = self
            .reference
            .place
            .iter()
            .all(|entry| entry.what.asset().is_some());
        if let [owner] = &Vec::from_iter(owners)[..]
            && is_its_own
        {
            add_field_button(ui, cx, owner);
        }
    }

    fn route(&mut self, ui: &mut Ui) {
        let (prefab, at) = (self.prefab, self.at);
        let mut stops: Vec<char> = self
            .reference
            .route
            .chars()
            .filter(|stop| !stop.is_whitespace())
            .collect();
        ui.horizontal_top(|ui| {
            row_label(ui, "Route");
            let cell_of = |letter| things::meant_cell(prefab, letter, at);
            let (changed, is_clicked) = target_list(
                ui,
                "the route",
                &mut stops,
                &cell_of,
                *self.aim == Some(Aim::Route),
            );
            if changed {
                self.reference.route = stops.into_iter().collect();
                self.note(Some("Route"));
            }
            if is_clicked {
                self.toggle_aim(Aim::Route);
            }
        });
    }

    fn triggers(&mut self, ui: &mut Ui) {
        let mut aimed = None;
        let mut removed = None;
        let mut changed = false;
        for (index, trigger) in self.reference.triggers.iter_mut().enumerate() {
            let name = format!("trigger {}", index + 1);
            ui.push_id(index, |ui| {
                ui.horizontal(|ui| {
                    changed |= choice_box(ui, &format!("Cue of {name}"), &mut trigger.on, 88.0);
                    changed |=
                        choice_box(ui, &format!("Effect of {name}"), &mut trigger.effect, 72.0);
                    let target =
                        place_name(things::meant_cell(self.prefab, trigger.target, self.at));
                    let button =
                        Button::new(target).selected(*self.aim == Some(Aim::Trigger(index)));
                    if ui
                        .add(button)
                        .accessible_name(format!("Pick the target of {name}"))
                        .on_hover_text("Pick another target on the map")
                        .clicked()
                    {
                        aimed = Some(Aim::Trigger(index));
                    }
                    if remove_button(ui, &name) {
                        removed = Some(index);
                    }
                })
            });
        }
        let button = Button::new("+ Trigger").selected(*self.aim == Some(Aim::NewTrigger));
        if ui
            .add(button)
            .on_hover_text("Click what it acts on: a door, a wall, a creature or a thing to spawn")
            .clicked()
        {
            aimed = Some(Aim::NewTrigger);
        }
        if let Some(index) = removed {
            self.reference.triggers.remove(index);
            *self.aim = None;
        }
        self.note((changed || removed.is_some()).then_some("Triggers"));
        if let Some(aim) = aimed {
            self.toggle_aim(aim);
        }
    }
}
