//! Forms for the fields that a designer declares, and for their values.

use egui::{Button, DragValue, Label, RichText, TextEdit, Ui};

use super::{RESET_WIDTH, control_width, reset_button, row_label};
use crate::content::field::Choice as _;
use crate::content::{CustomField, FieldKind, Id, Rgb, Value, Values};
use crate::grid::Pos;
use crate::gui::context::PaneContext;
use crate::gui::intent::{DialogRequest, Intent};
use crate::gui::picker::name_box;
use crate::gui::theme;
use crate::gui::widgets::section;

/// The fields that an asset declares, each of which opens its dialog, and a button that adds one.
pub fn declarations(ui: &mut Ui, cx: &mut PaneContext<'_>, owner: &Id) {
    ui.horizontal_wrapped(|ui| {
        for field in cx.library().custom_fields(owner) {
            let list = if field.list { ", list" } else { "" };
            let text = format!(
                "{} ({}{list})",
                field.name,
                field.kind.variant().label.to_lowercase()
            );
            let button = ui
                .button(text)
                .accessible_name(format!("Edit the field {}", field.name));
            if button
                .on_hover_text("Rename it, change its type, or remove it")
                .clicked()
            {
                cx.queue(Intent::Show(DialogRequest::Field(
                    owner.clone(),
                    Some(field.name.clone()),
                )));
            }
        }
        add_field_button(ui, cx, owner);
    });
}

pub fn add_field_button(ui: &mut Ui, cx: &mut PaneContext<'_>, owner: &Id) {
    let button = ui
        .button("+ Field")
        .accessible_name(format!("Add a field to {}", owner.name));
    if button
        .on_hover_text(format!("Give {} a value of your own game", owner.name))
        .clicked()
    {
        cx.queue(Intent::Show(DialogRequest::Field(owner.clone(), None)));
    }
}

/// What the form of a prefab's values needs for its points and links.
pub struct Targets<'a> {
    /// The cell that a script character means, if it is painted.
    pub cell_of: &'a dyn Fn(char) -> Option<Pos>,
    /// The field whose target is being chosen on the map. The form starts and ends that.
    pub aimed: Option<CustomField>,
}

/// A row for each field. Gives the name of the one that was changed.
pub fn values_form(
    ui: &mut Ui,
    fields: &[&CustomField],
    values: &mut Values,
    targets: &mut Targets<'_>,
) -> Option<String> {
    let mut changed = None;
    for &field in fields {
        if ui
            .push_id(&field.name, |ui| value_row(ui, field, values, targets))
            .inner
        {
            changed = Some(field.name.clone());
        }
    }
    values.retain(|name, value| {
        let is_declared = fields.iter().any(|field| field.name == *name);
        let is_dropped = !is_declared
            && ui
                .horizontal(|ui| {
                    row_label(ui, name);
                    let is_dropped = remove_button(ui, name);
                    ui.add(
                        Label::new(
                            RichText::new(format!("{value}: no field takes it"))
                                .color(theme::colours(ui).error),
                        )
                        .truncate(),
                    );
                    is_dropped
                })
                .inner;
        if is_dropped {
            changed = Some(name.clone());
        }
        !is_dropped
    });
    changed
}

fn value_row(
    ui: &mut Ui,
    field: &CustomField,
    values: &mut Values,
    targets: &mut Targets<'_>,
) -> bool {
    let mut value = values
        .get(&field.name)
        .cloned()
        .or_else(|| field.default_value());
    let row = ui.horizontal_top(|ui| {
        let label = row_label(ui, &field.name);
        if !field.help.is_empty() {
            label.on_hover_text(&field.help);
        }
        let width = control_width(ui);
        let control = ui.vertical(|ui| {
            ui.set_width(width);
            match value.as_mut().map(|value| (field.check(value), value)) {
                Some((Err(error), _)) => {
                    ui.colored_label(theme::colours(ui).error, error.to_string());
                    false
                }
                _ if field.kind.is_pointer() => target_control(ui, field, &mut value, targets),
                Some((Ok(()), value)) => value_control(ui, &field.name, field, value),
                None => false,
            }
        });
        let is_reset = values.contains_key(&field.name) && reset_button(ui, &field.name);
        if is_reset {
            value = None;
        }
        control.inner || is_reset
    });
    if row.inner {
        match value {
            Some(value) => values.insert(field.name.clone(), value),
            None => values.remove(&field.name),
        };
    }
    row.inner
}

/// Edits a value that is no point or link, and says whether it was changed.
pub fn value_control(ui: &mut Ui, name: &str, field: &CustomField, value: &mut Value) -> bool {
    let Value::List(items) = value else {
        return item_control(ui, name, field, value, ui.available_width());
    };
    let mut changed = false;
    ui.vertical(|ui| {
        let mut numbers = 1..;
        items.retain_mut(|item| {
            let name = format!("{name} {}", numbers.next().unwrap_or_default());
            let row = ui.push_id(&name, |ui| {
                ui.horizontal(|ui| {
                    changed |=
                        item_control(ui, &name, field, item, ui.available_width() - RESET_WIDTH);
                    remove_button(ui, &name)
                })
                .inner
            });
            changed |= row.inner;
            !row.inner
        });
        if ui
            .button("+ Add")
            .accessible_name(format!("Add to {name}"))
            .clicked()
        {
            items.extend(field.blank_item());
            changed = true;
        }
    });
    changed
}

fn item_control(
    ui: &mut Ui,
    name: &str,
    field: &CustomField,
    item: &mut Value,
    width: f32,
) -> bool {
    match (&field.kind, &mut *item) {
        (_, Value::Bool(on)) => ui.checkbox(on, "").accessible_name(name).changed(),
        (FieldKind::Choice(choices), Value::Text(text)) => {
            name_box(ui, name, text, choices.iter().map(String::as_str), width)
        }
        (FieldKind::Colour, Value::Text(text)) => {
            let mut colour: Rgb = text.parse().unwrap_or_default();
            let changed = ui
                .color_edit_button_srgb(&mut colour.0)
                .accessible_name(name)
                .changed();
            *text = colour.to_string();
            changed
        }
        (_, Value::Text(text)) => {
            let editor = TextEdit::multiline(text)
                .desired_rows(1)
                .desired_width(width);
            ui.add(editor).accessible_name(name).changed()
        }
        (kind, number) => {
            let mut number = number.as_number().unwrap_or_default();
            let (least, most) = field.bounds();
            let editor = DragValue::new(&mut number)
                .range(least..=most)
                .update_while_editing(false);
            let editor = if *kind == FieldKind::Int {
                editor.speed(0.1).fixed_decimals(0)
            } else {
                editor.speed(0.01)
            };
            let changed = ui.add(editor).accessible_name(name).changed() && number.is_finite();
            if changed {
                *item = field.nearest_number(number);
            }
            changed
        }
    }
}

/// The cells that a point or a link leads to, and the button that picks one on the map.
fn target_control(
    ui: &mut Ui,
    field: &CustomField,
    value: &mut Option<Value>,
    targets: &mut Targets<'_>,
) -> bool {
    let mut letters: Vec<char> = value.iter().flat_map(Value::letters).collect();
    let is_aimed = targets.aimed.as_ref() == Some(field);
    let (changed, is_clicked) =
        target_list(ui, &field.name, &mut letters, targets.cell_of, is_aimed);
    if is_clicked {
        targets.aimed = (!is_aimed).then(|| field.clone());
    }
    if changed {
        let items: Vec<Value> = letters.into_iter().map(Value::Letter).collect();
        *value = (!items.is_empty()).then_some(Value::List(items));
    }
    changed
}

/// Some targets, each of which a click removes, and a button that starts or ends the picking of
/// more. Says whether one was removed, and whether that button was clicked.
pub fn target_list(
    ui: &mut Ui,
    name: &str,
    letters: &mut Vec<char>,
    cell_of: &dyn Fn(char) -> Option<Pos>,
    is_aimed: bool,
) -> (bool, bool) {
    let before = letters.len();
    let row = ui.horizontal_wrapped(|ui| {
        letters.retain(|&letter| {
            let place = place_name(cell_of(letter));
            !ui.small_button(format!("{place} ✖"))
                .accessible_name(format!("Remove {place} from {name}"))
                .clicked()
        });
        let button =
            Button::new(if is_aimed { "Done" } else { "Pick on the map" }).selected(is_aimed);
        ui.add(button)
            .accessible_name(format!("Pick {name}"))
            .clicked()
    });
    (letters.len() != before, row.inner)
}

/// What a target is called.
pub fn place_name(cell: Option<Pos>) -> String {
    cell.map_or("missing".to_owned(), |at| at.to_string())
}

pub fn remove_button(ui: &mut Ui, name: &str) -> bool {
    let button = ui.add(Button::new("✖").frame(false));
    button
        .accessible_name(format!("Remove {name}"))
        .on_hover_text("Remove")
        .clicked()
}

/// The fields of a preset, and its values for them. Says whether a value was changed.
pub fn preset_values(ui: &mut Ui, cx: &mut PaneContext<'_>, id: &Id, values: &mut Values) -> bool {
    section(ui, "Fields");
    let fields: Vec<&CustomField> = cx.library().custom_fields(id).iter().collect();
    let changed = values_form(
        ui,
        &fields,
        values,
        &mut Targets {
            cell_of: &|_| None,
            aimed: None,
        },
    );
    declarations(ui, cx, id);
    changed.is_some()
}
