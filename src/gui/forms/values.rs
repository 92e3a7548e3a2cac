//! The control for each kind of value.

use egui::{Button, ComboBox, DragValue, Slider, SliderClamping, TextEdit, TextStyle, Ui};

use super::{Form, ROW_HEIGHT, as_optional_picture, picture_picker};
use crate::content::field::{Choice, Field, List, Optional, Reflect, SHARE, Shape, Span, Style};
use crate::content::{FLOOR, Id, Kind};
use crate::edit::replace_unknown_names;
use crate::grid::Pos;
use crate::gui::picker::asset_box;

/// The width of the box beside a slider.
const NUMBER_BOX_WIDTH: f32 = 88.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum NumberKind {
    Whole,
    Real,
}

/// Whether a list is of plain text, which is edited in one box.
pub(super) fn is_text_list(list: &dyn List) -> bool {
    matches!(list.sample().shape(), Shape::Text(_))
}

impl Form<'_> {
    /// Draws a value's control and says whether it was changed.
    pub(super) fn control(&mut self, ui: &mut Ui, field: &Field, value: &mut dyn Reflect) -> bool {
        if let Some(picture) = as_optional_picture(value) {
            let picked = picture_picker(
                ui,
                self.library,
                &format!("Pick {}", field.label),
                picture.as_ref(),
            );
            return picked.map(|picked| *picture = Some(picked)).is_some();
        }
        let width = ui.available_width();
        match value.shape() {
            Shape::Int(number) => {
                let edited = number_control(ui, field, f64::from(*number), NumberKind::Whole);
                if let Some(edited) = edited {
                    *number = edited as i32;
                }
                edited.is_some()
            }
            Shape::Real(number) => {
                let edited = number_control(ui, field, *number, NumberKind::Real);
                if let Some(edited) = edited {
                    *number = edited;
                }
                edited.is_some()
            }
            Shape::Flag(on) => ui
                .checkbox(on, "")
                .accessible_name(field.label)
                .on_hover_text(field.help)
                .changed(),
            Shape::Text(text) => {
                let editor = if field.style == Style::Lines {
                    TextEdit::multiline(text).desired_rows(2)
                } else {
                    TextEdit::singleline(text)
                };
                ui.add(editor.desired_width(width)).changed()
            }
            Shape::Glyph(glyph) => glyph_control(ui, glyph),
            Shape::Colour(colour) => ui.color_edit_button_srgb(&mut colour.0).changed(),
            Shape::Cell(pos) => cell_control(ui, pos),
            Shape::Name(kind, name) => self.name_control(ui, field, kind, name),
            Shape::Choice(choice) => {
                let changed = choice_box(ui, field.label, choice, width);
                if changed {
                    replace_unknown_names(value, FLOOR, self.library);
                }
                changed
            }
            Shape::Optional(optional) => self.optional_control(ui, field, optional),
            Shape::List(list) => text_list_control(ui, field, list),
            Shape::Record(_) | Shape::Lettered(_) | Shape::Opaque { .. } => false,
        }
    }

    /// A picker of the assets of one kind, and a button that opens the chosen one.
    fn name_control(&mut self, ui: &mut Ui, field: &Field, kind: Kind, name: &mut String) -> bool {
        let width = ui.available_width() - 26.0;
        let changed = asset_box(
            ui,
            field.label,
            name,
            (self.library, kind),
            self.library.names(kind),
            width,
        );
        let id = Id::new(kind, &*name);
        let open = ui
            .add_enabled(self.library.contains(&id), Button::new("✏").small())
            .accessible_name(format!("Open {name}"))
            .on_hover_text(format!("Open this {}", kind.noun()));
        if open.clicked() {
            self.to_open = Some(id);
        }
        changed
    }

    /// A tick box, and while it is ticked the control for the value.
    fn optional_control(
        &mut self,
        ui: &mut Ui,
        field: &Field,
        optional: &mut dyn Optional,
    ) -> bool {
        let mut on = optional.inner().is_some();
        let mut changed = ui
            .checkbox(&mut on, "")
            .accessible_name(format!("Set {}", field.label))
            .on_hover_text(field.help)
            .changed();
        optional.switch(on);
        if let Some(inner) = optional.inner() {
            if changed && let Some(span) = field.span() {
                bring_within(span, inner);
            }
            changed |= self.control(ui, field, inner);
        }
        changed
    }
}

/// A number that is switched on starts at zero, which its field may not take.
fn bring_within(span: Span, value: &mut dyn Reflect) {
    match value.shape() {
        Shape::Int(number) => *number = (*number).clamp(span.least as i32, span.most as i32),
        Shape::Real(number) => *number = number.clamp(span.least, span.most),
        _ => {}
    }
}

/// A box of one character. A new one replaces it, whichever side of it that is typed on.
fn glyph_control(ui: &mut Ui, glyph: &mut char) -> bool {
    let old = *glyph;
    let mut text = old.to_string();
    let editor = TextEdit::singleline(&mut text)
        .font(TextStyle::Monospace)
        .desired_width(24.0);
    if !ui.add(editor).changed() {
        return false;
    }
    let Some(new) = text.chars().find(|&new| new != old && !new.is_whitespace()) else {
        return false;
    };
    *glyph = new;
    true
}

fn cell_control(ui: &mut Ui, pos: &mut Pos) -> bool {
    let mut changed = false;
    for coordinate in [&mut pos.x, &mut pos.y] {
        let value = DragValue::new(coordinate)
            .range(0..=4095)
            .clamp_existing_to_range(false);
        changed |= ui.add(value).changed();
    }
    changed
}

/// A slider, if there is room for one, and a box. Gives the new number if it was changed.
/// It works on a copy, so that merely showing a number can never change it.
fn number_control(ui: &mut Ui, field: &Field, before: f64, kind: NumberKind) -> Option<f64> {
    let span = field.span()?;
    let mut number = before;
    let mut changed = false;
    ui.spacing_mut().slider_width =
        ui.available_width() - NUMBER_BOX_WIDTH - ui.spacing().item_spacing.x;
    if span.most - span.least < 100_000.0 && ui.spacing().slider_width > 24.0 {
        changed |= ui
            .add(slider(&mut number, span, kind))
            .accessible_name(field.label)
            .on_hover_text(field.help)
            .changed();
    }
    let value = number_box(&mut number, field.style, span, kind);
    changed |= ui
        .add_sized([NUMBER_BOX_WIDTH, ROW_HEIGHT], value)
        .accessible_name(field.label)
        .changed();
    let rounded = match kind {
        NumberKind::Whole => number.round(),
        NumberKind::Real => (number * 1e6).round() / 1e6,
    };
    let after = rounded.clamp(span.least, span.most);
    (changed && after.is_finite() && after != before).then_some(after)
}

fn slider(number: &mut f64, span: Span, kind: NumberKind) -> Slider<'_> {
    let slider = Slider::new(number, span.least..=span.most)
        .show_value(false)
        .clamping(SliderClamping::Edits)
        .logarithmic(span.most - span.least >= 90.0);
    match kind {
        NumberKind::Whole => slider.smallest_positive(1.0).max_decimals(0),
        NumberKind::Real => slider.smallest_positive(0.1).max_decimals(2),
    }
}

/// A share is shown as a percentage, and any other number with its unit.
fn number_box(number: &mut f64, style: Style, span: Span, kind: NumberKind) -> DragValue<'_> {
    let unit = if *number == 1.0 {
        singular(span.unit)
    } else {
        span.unit.to_owned()
    };
    let value = DragValue::new(number)
        .range(span.least..=span.most)
        .clamp_existing_to_range(false)
        .update_while_editing(false);
    let suffix = if span.unit.is_empty() {
        String::new()
    } else {
        format!(" {unit}")
    };
    match kind {
        NumberKind::Whole => value.speed(0.1).fixed_decimals(0).suffix(suffix),
        NumberKind::Real if style == SHARE => value
            .speed(0.002)
            .custom_formatter(|share, _| format!("{}%", (share * 1000.0).round() / 10.0))
            .custom_parser(parse_percentage),
        NumberKind::Real => value.speed(0.01).max_decimals(3).suffix(suffix),
    }
}

/// A unit as it follows a 1. Symbols, such as `s` and `cells/s`, stay as they are.
fn singular(unit: &str) -> String {
    match (unit.strip_suffix("ies"), unit.strip_suffix('s')) {
        (Some(stem), _) => format!("{stem}y"),
        (_, Some(stem)) if stem.ends_with(char::is_alphabetic) => stem.to_owned(),
        _ => unit.to_owned(),
    }
}

/// Reads `25%` or `25` as 0.25.
fn parse_percentage(text: &str) -> Option<f64> {
    let percent: f64 = text.trim().trim_end_matches('%').trim().parse().ok()?;
    Some(percent / 100.0)
}

/// Tags with commas between them, or rows one to a line.
fn text_list_control(ui: &mut Ui, field: &Field, list: &mut dyn List) -> bool {
    let id = ui.make_persistent_id("words");
    let is_rows = field.style == Style::Rows;
    // What is being typed is kept as typed, or a trailing comma would vanish at once.
    let mut text = if ui.memory(|memory| memory.has_focus(id))
        && let Some(typed) = ui.data(|data| data.get_temp::<String>(id))
    {
        typed
    } else {
        texts_of(list).join(if is_rows { "\n" } else { ", " })
    };
    let editor = if is_rows {
        TextEdit::multiline(&mut text)
            .font(TextStyle::Monospace)
            .desired_rows(1)
    } else {
        TextEdit::singleline(&mut text)
    };
    let changed = ui
        .add(editor.id(id).desired_width(ui.available_width()))
        .changed();
    if changed {
        let texts: Vec<&str> = if text.is_empty() {
            Vec::new()
        } else if is_rows {
            text.split('\n').map(str::trim).collect()
        } else {
            let tags = text.split(',').map(str::trim);
            tags.filter(|tag| !tag.is_empty()).collect()
        };
        set_texts(list, &texts);
    }
    ui.data_mut(|data| data.insert_temp(id, text));
    changed
}

fn texts_of(list: &mut dyn List) -> Vec<String> {
    let mut texts = Vec::new();
    for item in list.items() {
        if let Shape::Text(text) = item.shape() {
            texts.push(text.clone());
        }
    }
    texts
}

fn set_texts(list: &mut dyn List, texts: &[&str]) {
    let count = list.items().len();
    for index in (0..count).rev() {
        list.remove(index);
    }
    for &text in texts {
        if let Shape::Text(item) = list.push_default().shape() {
            text.clone_into(item);
        }
    }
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
                let row = ui.selectable_value(&mut index, other, variant.label);
                // A pointer's click closes the list by itself, but Enter does not.
                if row.on_hover_text(variant.help).clicked() {
                    ui.close();
                }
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
