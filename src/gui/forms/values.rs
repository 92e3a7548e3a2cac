//! The control for each kind of value.

use egui::{Button, ComboBox, DragValue, Slider, SliderClamping, TextEdit, Ui};

use super::Form;
use crate::content::field::{Choice, Field, List, Reflect, SHARE, Shape, Span, Style};
use crate::content::{Id, Kind};

/// Whether a list is of plain text, which is edited in one box.
pub(super) fn is_words(list: &dyn List) -> bool {
    matches!(list.sample().shape(), Shape::Text(_))
}

impl Form<'_> {
    /// Draws a value's control and says whether it was changed.
    pub(super) fn control(&mut self, ui: &mut Ui, field: &Field, value: &mut dyn Reflect) -> bool {
        let width = ui.available_width();
        match value.shape() {
            Shape::Int(number) => slider(ui, field, f64::from(*number), true)
                .map(|new| *number = new as i32)
                .is_some(),
            Shape::Real(number) => slider(ui, field, *number, false)
                .map(|new| *number = new)
                .is_some(),
            Shape::Flag(on) => ui
                .checkbox(on, "")
                .accessible_name(field.label)
                .on_hover_text(field.help)
                .changed(),
            Shape::Text(text) if field.style == Style::Lines => ui
                .add(
                    TextEdit::multiline(text)
                        .desired_rows(2)
                        .desired_width(width),
                )
                .changed(),
            Shape::Text(text) => ui
                .add(TextEdit::singleline(text).desired_width(width))
                .changed(),
            Shape::Glyph(glyph) => {
                let mut text = glyph.to_string();
                let typed = ui
                    .add(
                        TextEdit::singleline(&mut text)
                            .font(egui::TextStyle::Monospace)
                            .desired_width(24.0),
                    )
                    .changed();
                text.chars()
                    .find(|new| typed && new != glyph && !new.is_whitespace())
                    .map(|new| *glyph = new)
                    .is_some()
            }
            Shape::Colour(colour) => ui.color_edit_button_srgb(&mut colour.0).changed(),
            Shape::Cell(pos) => [&mut pos.x, &mut pos.y]
                .map(|part| {
                    ui.add(
                        DragValue::new(part)
                            .range(0..=4095)
                            .clamp_existing_to_range(false),
                    )
                    .changed()
                })
                .contains(&true),
            Shape::Name(kind, name) => {
                let changed = name_box(
                    ui,
                    field.label,
                    name,
                    self.library.names(kind),
                    width - 26.0,
                );
                let id = Id::new(kind, &*name);
                let open = ui
                    .add_enabled(self.library.contains(&id), Button::new("✏").small())
                    .accessible_name(format!("Open {name}"));
                if open
                    .on_hover_text(format!("Open this {}", Kind::noun(kind)))
                    .clicked()
                {
                    self.open = Some(id);
                }
                changed
            }
            Shape::Choice(choice) => choice_box(ui, field.label, choice, width),
            Shape::Optional(optional) => {
                let mut on = optional.inner().is_some();
                let switched = ui
                    .checkbox(&mut on, "")
                    .accessible_name(format!("Set {}", field.label))
                    .on_hover_text(field.help)
                    .changed();
                optional.switch(on);
                optional
                    .inner()
                    .is_some_and(|inner| self.control(ui, field, inner))
                    || switched
            }
            Shape::List(list) => words(ui, field, list),
            Shape::Record(_) | Shape::Lettered(_) | Shape::Painted => false,
        }
    }
}

/// Works on a copy, so that merely showing a number can never change it.
fn slider(ui: &mut Ui, field: &Field, mut number: f64, whole: bool) -> Option<f64> {
    const VALUE_WIDTH: f32 = 88.0;
    let Span { least, most, unit } = field.span()?;
    let (before, is_share) = (number, field.style == SHARE && !whole);
    let mut changed = false;
    ui.spacing_mut().slider_width =
        ui.available_width() - VALUE_WIDTH - ui.spacing().item_spacing.x;
    if most - least < 100_000.0 && ui.spacing().slider_width > 24.0 {
        let slider = Slider::new(&mut number, least..=most)
            .show_value(false)
            .clamping(SliderClamping::Edits);
        let slider = slider
            .logarithmic(most - least >= 90.0)
            .smallest_positive(if whole { 1.0 } else { 0.1 })
            .max_decimals(if whole { 0 } else { 2 });
        changed |= ui
            .add(slider)
            .accessible_name(field.label)
            .on_hover_text(field.help)
            .changed();
    }
    let value = DragValue::new(&mut number)
        .range(least..=most)
        .clamp_existing_to_range(false)
        .update_while_editing(false);
    let value = match (is_share, whole) {
        (true, _) => value
            .speed(0.002)
            .custom_formatter(|share, _| format!("{}%", (share * 1000.0).round() / 10.0))
            .custom_parser(|text| {
                Some(
                    text.trim()
                        .trim_end_matches('%')
                        .trim()
                        .parse::<f64>()
                        .ok()?
                        / 100.0,
                )
            }),
        (_, true) => value
            .speed(0.1)
            .fixed_decimals(0)
            .suffix(if unit.is_empty() {
                String::new()
            } else {
                format!(" {unit}")
            }),
        _ => value
            .speed(0.01)
            .max_decimals(3)
            .suffix(if unit.is_empty() {
                String::new()
            } else {
                format!(" {unit}")
            }),
    };
    changed |= ui.add_sized([VALUE_WIDTH, 18.0], value).changed();
    let number = if whole {
        number.round()
    } else {
        (number * 1e6).round() / 1e6
    }
    .clamp(least, most);
    (changed && number.is_finite() && number != before).then_some(number)
}

/// Tags with commas between them, or rows one to a line.
fn words(ui: &mut Ui, field: &Field, list: &mut dyn List) -> bool {
    let (id, is_rows) = (ui.make_persistent_id("words"), field.style == Style::Rows);
    let items: Vec<String> = list
        .items()
        .into_iter()
        .filter_map(|item| {
            if let Shape::Text(text) = item.shape() {
                Some(text.clone())
            } else {
                None
            }
        })
        .collect();
    // What is being typed is kept as typed, or a trailing comma would vanish at once.
    let typed = ui
        .data(|data| data.get_temp::<String>(id))
        .filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let mut text = typed.unwrap_or_else(|| items.join(if is_rows { "\n" } else { ", " }));
    let editor = if is_rows {
        TextEdit::multiline(&mut text)
            .font(egui::TextStyle::Monospace)
            .desired_rows(1)
    } else {
        TextEdit::singleline(&mut text)
    };
    let changed = ui
        .add(editor.id(id).desired_width(ui.available_width()))
        .changed();
    if changed {
        (0..items.len()).rev().for_each(|index| list.remove(index));
        for word in text
            .split(if is_rows { '\n' } else { ',' })
            .map(str::trim)
            .filter(|word| !text.is_empty() && (is_rows || !word.is_empty()))
        {
            if let Shape::Text(item) = list.push_default().shape() {
                word.clone_into(item);
            }
        }
    }
    ui.data_mut(|data| data.insert_temp(id, text));
    changed
}

/// A drop-down of a choice's variants. Says whether another was picked.
pub fn choice_box(ui: &mut Ui, name: &str, choice: &mut dyn Choice, width: f32) -> bool {
    let mut index = choice.index();
    let shown = ComboBox::from_id_salt(name)
        .selected_text(choice.variant().label)
        .width(width)
        .height(400.0)
        .truncate()
        .show_ui(ui, |ui| {
            for (other, variant) in choice.variants().iter().enumerate() {
                ui.selectable_value(&mut index, other, variant.label)
                    .on_hover_text(variant.help);
            }
        });
    shown
        .response
        .accessible_name(name)
        .on_hover_text(choice.variant().help);
    let changed = index != choice.index();
    if changed {
        choice.choose(index);
    }
    changed
}

/// A drop-down of names. Says whether another was picked.
pub fn name_box<'a>(
    ui: &mut Ui,
    label: &str,
    name: &mut String,
    names: impl Iterator<Item = &'a str>,
    width: f32,
) -> bool {
    let before = name.clone();
    ui.allocate_ui(egui::vec2(width, 18.0), |ui| {
        let shown = ComboBox::from_id_salt(label)
            .selected_text(&before)
            .width(width)
            .height(360.0)
            .truncate();
        let shown = shown.show_ui(ui, |ui| {
            names.for_each(|other| _ = ui.selectable_value(name, other.to_owned(), other))
        });
        shown.response.accessible_name(label);
    });
    *name != before
}
