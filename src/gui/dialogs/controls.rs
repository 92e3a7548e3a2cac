//! The controls that dialogs share, and the reply that each gives in a frame.

use egui::{Button, Key, Response, TextEdit, Ui};

use crate::gui::widgets::select_all;

/// What a dialog's buttons said in one frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reply {
    /// Nothing yet, so the dialog stays open.
    Pending,
    Accept,
    /// The second way forward, such as not saving.
    Alternative,
    Cancel,
}

/// The row that ends a dialog. Enter accepts, unless it is pressing a button that has the focus.
pub struct ButtonRow<'a> {
    accept: &'a str,
    can_accept: bool,
    alternative: Option<&'a str>,
}

impl<'a> ButtonRow<'a> {
    /// A button with this label that accepts, and one that cancels.
    pub fn new(accept: &'a str) -> Self {
        Self {
            accept,
            can_accept: true,
            alternative: None,
        }
    }

    pub fn can_accept(mut self, can_accept: bool) -> Self {
        self.can_accept = can_accept;
        self
    }

    /// Adds a button between the two.
    pub fn alternative(mut self, label: &'a str) -> Self {
        self.alternative = Some(label);
        self
    }

    pub fn show(self, ui: &mut Ui) -> Reply {
        ui.add_space(8.0);
        let row = ui.horizontal(|ui| {
            let button = Button::new(self.accept).selected(self.can_accept);
            let accept = ui.add_enabled(self.can_accept, button);
            let alternative = self.alternative.map(|label| ui.button(label));
            let cancel = ui.button("Cancel");
            if alternative.is_some_and(|alternative| alternative.clicked()) {
                Reply::Alternative
            } else if cancel.clicked() {
                Reply::Cancel
            } else if accept.clicked() || (self.can_accept && enter_pressed(ui)) {
                Reply::Accept
            } else {
                Reply::Pending
            }
        });
        row.inner
    }
}

pub fn enter_pressed(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(Key::Enter))
}

/// A text box that takes the keyboard, with its text selected, when it first appears.
pub fn first_field(ui: &mut Ui, name: &str, text: &mut String, needs_focus: &mut bool) -> Response {
    let output = TextEdit::singleline(text)
        .desired_width(f32::INFINITY)
        .show(ui);
    let response = output.response.response.clone();
    if *needs_focus && !ui.is_sizing_pass() {
        *needs_focus = false;
        response.request_focus();
        select_all(ui, output);
    }
    response.accessible_name(name)
}
