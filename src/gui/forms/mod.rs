//! Forms for anything that declares its parameters.

mod lists;
mod values;

use egui::{Button, Label, Ui, vec2};
pub use values::{choice_box, name_box};

use super::context::{Intent, PaneContext};
use crate::content::field::{self, Field, Reflect, Shape, Style};
use crate::content::{Id, Library};

const LABEL_WIDTH: f32 = 106.0;
const RESET_WIDTH: f32 = 24.0;

/// A form being drawn. It edits a copy, which its owner records if anything changed.
pub struct Form<'a> {
    library: &'a Library,
    /// The label of the field that was changed.
    changed: Option<&'static str>,
    /// A named thing that the designer asked to see.
    open: Option<Id>,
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
            open: None,
            added: None,
        };
        form.fields(ui, value, &wanted);
        if form.changed.is_some() {
            // A name that has just been switched on starts as a real one.
            field::names_in(value, |_, kind, name| {
                if name.is_empty() {
                    form.library
                        .names(kind)
                        .next()
                        .unwrap_or_default()
                        .clone_into(name);
                }
            });
        }
        cx.out
            .intents
            .extend(form.open.map(|id| Intent::Open(id, None)));
        form.changed
    }

    fn mark(&mut self, changed: bool, field: &Field) {
        self.changed = self.changed.or(changed.then_some(field.label));
    }

    fn fields(&mut self, ui: &mut Ui, record: &mut dyn Reflect, wanted: &dyn Fn(&Field) -> bool) {
        let Shape::Record(fields) = record.shape() else {
            return;
        };
        for (field, value) in fields
            .into_iter()
            .filter(|(field, _)| field.style != Style::Hidden && wanted(field))
        {
            ui.push_id(field.key, |ui| self.field(ui, field, value));
        }
    }

    fn field(&mut self, ui: &mut Ui, field: &'static Field, value: &mut dyn Reflect) {
        match value.shape() {
            Shape::Record(_) if field.style == Style::Inline => {
                return self.fields(ui, value, &|_| true);
            }
            Shape::Record(_) => {
                let part = egui::CollapsingHeader::new(field.label)
                    .show_unindented(ui, |ui| self.fields(ui, value, &|_| true));
                return drop(part.header_response.on_hover_text(field.help));
            }
            Shape::List(list) if !values::is_words(list) => return self.list(ui, field, list),
            Shape::Optional(optional) if matches!(optional.sample().shape(), Shape::Record(_)) => {
                let mut on = optional.inner().is_some();
                let state = egui::collapsing_header::CollapsingState::load_with_default_open(
                    ui.ctx(),
                    ui.make_persistent_id("open"),
                    false,
                );
                let mut header = lists::header(ui, state, field.label, on, |ui| {
                    self.mark(
                        ui.checkbox(&mut on, field.label)
                            .on_hover_text(field.help)
                            .changed(),
                        field,
                    );
                });
                optional.switch(on);
                if let Some(inner) = optional.inner() {
                    header.show_body_unindented(ui, |ui| self.fields(ui, inner, &|_| true));
                }
                return header.store(ui.ctx());
            }
            _ => {}
        }
        self.row(ui, field, value, true);
        if let Shape::Choice(choice) = value.shape()
            && let Some(payload) = choice.payload()
        {
            match payload.shape() {
                Shape::Record(_) => self.fields(ui, payload, &|_| true),
                _ => _ = ui.push_id("payload", |ui| self.row(ui, field, payload, false)),
            }
        }
    }

    /// A label, a control, and a button that resets it.
    fn row(
        &mut self,
        ui: &mut Ui,
        field: &'static Field,
        value: &mut dyn Reflect,
        is_whole_field: bool,
    ) {
        ui.horizontal_top(|ui| {
            let text = match value.shape() {
                Shape::Name(kind, _) if !is_whole_field => format!("Which {}", kind.noun()),
                _ => field.label.to_owned(),
            };
            let range = field
                .span()
                .filter(|_| field.style != field::SHARE)
                .map(|span| format!("\nFrom {} to {} {}", span.least, span.most, span.unit));
            let label = row_label(ui, &text).on_hover_text(format!(
                "{}{}",
                field.help,
                range.unwrap_or_default()
            ));
            let width = (ui.available_width() - RESET_WIDTH).max(60.0);
            ui.label_inputs_by(label.id, |ui| {
                ui.allocate_ui(vec2(width, 18.0), |ui| {
                    ui.set_min_width(width);
                    let changed = self.control(ui, field, value);
                    self.mark(changed, field);
                })
            });
            if is_whole_field && field.style != Style::Inline && !(field.is_default)(value) {
                let reset = ui
                    .add(Button::new("⟲").frame(false))
                    .accessible_name(format!("Reset {}", field.label));
                if reset.on_hover_text("Back to the default").clicked() {
                    (field.reset)(value);
                    self.mark(true, field);
                }
            }
        });
    }
}

/// A labelled drop-down on its own, for a choice whose contents are shown elsewhere.
pub fn choice_row(ui: &mut Ui, label: &str, choice: &mut dyn field::Choice) -> bool {
    ui.horizontal(|ui| {
        row_label(ui, label);
        choice_box(ui, label, choice, ui.available_width() - RESET_WIDTH)
    })
    .inner
}

/// A label as wide as a form's, so that the controls beside such labels line up.
pub fn row_label(ui: &mut Ui, text: &str) -> egui::Response {
    let cell = ui.allocate_ui_with_layout(
        vec2(LABEL_WIDTH, 18.0),
        egui::Layout::left_to_right(egui::Align::Center),
        |ui| {
            ui.set_min_width(LABEL_WIDTH);
            ui.add(Label::new(text).wrap())
        },
    );
    cell.inner
}
