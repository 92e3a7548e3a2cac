//! Forms for anything that declares its parameters.

mod custom;
mod lists;
mod pictures;
mod values;

use egui::collapsing_header::CollapsingState;
use egui::{Align, Button, CollapsingHeader, Label, Layout, Response, Ui, vec2};

pub use self::custom::{
    Targets, add_field_button, declarations, place_name, preset_values, remove_button, target_list,
    value_control, values_form,
};
pub use self::lists::{ListEdit, card_buttons};
use self::pictures::as_optional_picture;
pub use self::pictures::picture_picker;
pub use self::values::choice_box;
use super::context::{Intent, PaneContext};
use crate::content::field::{self, Choice, Field, Optional, Reflect, SHARE, Shape, Style};
use crate::content::{FLOOR, Id, Library};
use crate::edit::replace_unknown_names;

const LABEL_WIDTH: f32 = 106.0;
const RESET_WIDTH: f32 = 24.0;
const ROW_HEIGHT: f32 = 18.0;

/// How much of a field a row edits.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RowKind {
    /// All of it, so the row can reset it.
    WholeField,
    /// An item of its list, or what its choice holds.
    Part,
}

/// A form being drawn. It edits a copy, which its owner records if anything changed.
pub struct Form<'a> {
    library: &'a Library,
    /// The label of the field that was changed.
    changed: Option<&'static str>,
    /// An asset that the designer asked to see.
    to_open: Option<Id>,
    /// The list and index of an item that has just been added, whose card is to open.
    added: Option<(&'static str, usize)>,
}

impl Form<'_> {
    /// Shows the fields of a record that pass a test, and gives the label of any that was changed.
    pub fn show(
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        value: &mut dyn Reflect,
        wanted: impl Fn(&Field) -> bool,
    ) -> Option<&'static str> {
        let mut form = Form {
            library: cx.library(),
            changed: None,
            to_open: None,
            added: None,
        };
        form.fields(ui, value, &wanted);
        if form.changed.is_some() {
            form.fill_empty_names(value);
        }
        if let Some(id) = form.to_open {
            cx.out.intents.push(Intent::Open(id, None));
        }
        form.changed
    }

    /// A name that has just been switched on starts as a real one.
    fn fill_empty_names(&self, value: &mut dyn Reflect) {
        field::names_in(value, |_, kind, name| {
            if name.is_empty()
                && let Some(first) = self.library.names(kind).next()
            {
                first.clone_into(name);
            }
        });
    }

    /// Of several changes in one frame, the first names the edit.
    fn mark_changed(&mut self, field: &Field) {
        if self.changed.is_none() {
            self.changed = Some(field.label);
        }
    }

    fn all_fields(&mut self, ui: &mut Ui, record: &mut dyn Reflect) {
        self.fields(ui, record, &|_| true);
    }

    fn fields(&mut self, ui: &mut Ui, record: &mut dyn Reflect, wanted: &dyn Fn(&Field) -> bool) {
        let Shape::Record(fields) = record.shape() else {
            return;
        };
        for (field, value) in fields {
            if field.style != Style::Hidden && wanted(field) {
                ui.push_id(field.key, |ui| self.field(ui, field, value));
            }
        }
    }

    fn field(&mut self, ui: &mut Ui, field: &'static Field, value: &mut dyn Reflect) {
        if as_optional_picture(value).is_some() {
            return self.row(ui, field, value, RowKind::WholeField);
        }
        match value.shape() {
            Shape::Record(_) if field.style == Style::Inline => self.all_fields(ui, value),
            Shape::Record(_) => {
                let section = CollapsingHeader::new(field.label)
                    .show_unindented(ui, |ui| self.all_fields(ui, value));
                section.header_response.on_hover_text(field.help);
            }
            Shape::List(list) if !values::is_text_list(list) => self.list(ui, field, list),
            Shape::Optional(optional) if matches!(optional.sample().shape(), Shape::Record(_)) => {
                self.optional_record(ui, field, optional);
            }
            _ => {
                self.row(ui, field, value, RowKind::WholeField);
                self.choice_payload(ui, field, value);
            }
        }
    }

    /// A section with a tick box, which switches the whole record on or off.
    fn optional_record(&mut self, ui: &mut Ui, field: &Field, optional: &mut dyn Optional) {
        let mut on = optional.inner().is_some();
        let id = ui.make_persistent_id("open");
        let state = CollapsingState::load_with_default_open(ui.ctx(), id, false);
        let mut state = lists::folding_header(ui, state, field.label, on, |ui| {
            let checkbox = ui.checkbox(&mut on, field.label).on_hover_text(field.help);
            if checkbox.changed() {
                self.mark_changed(field);
            }
        });
        let is_new = on && optional.inner().is_none();
        optional.switch(on);
        if let Some(inner) = optional.inner() {
            if is_new {
                replace_unknown_names(inner, FLOOR, self.library);
            }
            state.show_body_unindented(ui, |ui| self.all_fields(ui, inner));
        }
        state.store(ui.ctx());
    }

    /// If the value is a choice, shows what its variant holds.
    fn choice_payload(&mut self, ui: &mut Ui, field: &'static Field, value: &mut dyn Reflect) {
        if let Shape::Choice(choice) = value.shape()
            && let Some(payload) = choice.payload()
        {
            if matches!(payload.shape(), Shape::Record(_)) {
                self.all_fields(ui, payload);
            } else {
                ui.push_id("payload", |ui| self.row(ui, field, payload, RowKind::Part));
            }
        }
    }

    /// A label, a control, and a button that resets it.
    fn row(
        &mut self,
        ui: &mut Ui,
        field: &'static Field,
        value: &mut dyn Reflect,
        row_kind: RowKind,
    ) {
        let is_whole_field = row_kind == RowKind::WholeField;
        ui.horizontal_top(|ui| {
            let text = match value.shape() {
                Shape::Name(kind, _) if !is_whole_field => format!("Which {}", kind.noun()),
                _ => field.label.to_owned(),
            };
            let label = row_label(ui, &text).on_hover_text(tooltip(field));
            let width = control_width(ui);
            ui.label_inputs_by(label.id, |ui| {
                ui.allocate_ui(vec2(width, ROW_HEIGHT), |ui| {
                    ui.set_min_width(width);
                    if self.control(ui, field, value) {
                        self.mark_changed(field);
                    }
                })
            });
            if is_whole_field
                && field.style != Style::Inline
                && !(field.is_default)(value)
                && reset_button(ui, field.label)
            {
                (field.reset)(value);
                self.mark_changed(field);
            }
        });
    }
}

/// What is left of a row for its control, with room for the button that resets it.
fn control_width(ui: &Ui) -> f32 {
    (ui.available_width() - RESET_WIDTH).max(60.0)
}

fn reset_button(ui: &mut Ui, name: &str) -> bool {
    ui.add(Button::new("⟲").frame(false))
        .accessible_name(format!("Reset {name}"))
        .on_hover_text("Back to the default")
        .clicked()
}

/// A field's help, and its range unless that is simply a share.
fn tooltip(field: &Field) -> String {
    if let Some(span) = field.span()
        && field.style != SHARE
    {
        format!(
            "{}\nFrom {} to {} {}",
            field.help, span.least, span.most, span.unit
        )
    } else {
        field.help.to_owned()
    }
}

/// A labelled drop-down on its own, for a choice whose contents are shown elsewhere.
pub fn choice_row(ui: &mut Ui, label: &str, choice: &mut dyn Choice) -> bool {
    ui.horizontal(|ui| {
        row_label(ui, label);
        choice_box(ui, label, choice, ui.available_width() - RESET_WIDTH)
    })
    .inner
}

/// A label as wide as a form's, so that the controls beside such labels line up.
pub fn row_label(ui: &mut Ui, text: &str) -> Response {
    let cell = ui.allocate_ui_with_layout(
        vec2(LABEL_WIDTH, ROW_HEIGHT),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.set_min_width(LABEL_WIDTH);
            ui.add(Label::new(text).wrap())
        },
    );
    cell.inner
}
