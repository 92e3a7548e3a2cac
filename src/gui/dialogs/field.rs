//! The dialog that declares a field, and says what a change to one would lose.

use egui::{Button, ScrollArea, TextEdit, Ui};

use super::controls::{ButtonRow, Reply, first_field};
use crate::content::{CustomField, Feature, FieldKind, Id, Kind, Library};
use crate::edit::FieldChange;
use crate::gui::context::PaneContext;
use crate::gui::forms::{Form, choice_row, row_label, value_control};
use crate::gui::intent::Intent;
use crate::gui::jobs::Memo;
use crate::gui::theme;
use crate::words::counted;

const MOST_LOSSES_LISTED: usize = 50;

pub struct FieldDialog {
    owner: Id,
    old: Option<CustomField>,
    /// The field as it stands in the dialog, but for its choices.
    draft: CustomField,
    choices: Vec<ChoiceRow>,
    shown: [bool; 2],
    /// The designer has asked to remove it, and is shown what that loses.
    is_removing: bool,
    needs_focus: bool,
    /// By the workspace's revision and the change, since finding them reads the whole library.
    losses: Memo<(u64, FieldChange), Vec<String>>,
}

struct ChoiceRow {
    /// What it was called, unless it is new.
    old: Option<String>,
    name: String,
}

impl FieldDialog {
    pub(super) fn new(owner: Id, name: Option<&str>, library: &Library) -> Self {
        let mut fields = library.custom_fields(&owner).iter();
        let old = fields
            .find(|field| Some(field.name.as_str()) == name)
            .cloned();
        let draft = old.clone().unwrap_or(CustomField {
            kind: FieldKind::Text,
            ..CustomField::default()
        });
        let choices = match &draft.kind {
            FieldKind::Choice(choices) => choices
                .iter()
                .map(|name| ChoiceRow {
                    old: Some(name.clone()),
                    name: name.clone(),
                })
                .collect(),
            _ => Vec::new(),
        };
        let is_shown = owner.kind == Kind::Feature
            && library
                .find::<Feature>(&owner.name)
                .is_some_and(|feature| Some(feature.shows.as_str()) == name);
        Self {
            owner,
            old,
            draft,
            choices,
            shown: [is_shown; 2],
            is_removing: false,
            needs_focus: true,
            losses: Memo::default(),
        }
    }

    /// The change as it stands in the dialog.
    fn change(&self) -> FieldChange {
        let mut new = self.draft.clone();
        new.name = new.name.trim().to_owned();
        if let FieldKind::Choice(choices) = &mut new.kind {
            let names = self.choices.iter().map(|row| row.name.trim().to_owned());
            *choices = names.filter(|name| !name.is_empty()).collect();
        }
        if !new.kind.is_number() {
            (new.least, new.most) = (None, None);
        }
        let renamed = self
            .choices
            .iter()
            .filter(|row| !row.name.trim().is_empty());
        let renamed =
            renamed.filter_map(|row| Some((row.old.clone()?, row.name.trim().to_owned())));
        let mut change = FieldChange {
            owner: self.owner.clone(),
            old: self.old.clone(),
            new: None,
            renamed_choices: renamed.collect(),
            shown: [self.shown[0], self.shown[1] && new.is_one_text()],
        };
        // A default that was just picked has its new name already.
        if let Some(default) = new.default.take() {
            let is_old = self
                .old
                .as_ref()
                .is_some_and(|old| old.default.as_ref() == Some(&default));
            let as_it_is = !is_old && new.check(&default).is_ok();
            new.default = if as_it_is {
                Some(default)
            } else {
                change.converted(&default, &new).0
            };
        }
        change.new = (!self.is_removing).then_some(new);
        change
    }

    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>) -> Reply {
        let verb = match &self.old {
            _ if self.is_removing => "Remove",
            Some(_) => "Change",
            None => "Add",
        };
        ui.heading(format!("{verb} a field of {}", self.owner.name));
        if !self.is_removing {
            ScrollArea::vertical()
                .max_height(380.0)
                .show(ui, |ui| self.form(ui, cx));
        }

        let change = self.change();
        let fault = change.check(cx.library()).err();
        ui.separator();
        match &fault {
            Some(_) if self.draft.name.is_empty() => _ = ui.weak("Give it a name."),
            Some(fault) => _ = ui.colored_label(theme::colours(ui).error, fault.to_string()),
            None if self.old.is_some() => {
                let key = (cx.workspace.revision(), change.clone());
                let losses = self.losses.get(key, || change.losses(cx.library()));
                show_losses(ui, losses);
            }
            None => _ = ui.weak("Its values go into the map file, for your game to read."),
        }

        let label = format!("{verb} the field");
        let mut buttons = ButtonRow::new(&label).can_accept(fault.is_none());
        if self.old.is_some() && !self.is_removing {
            buttons = buttons.alternative("Remove it…");
        }
        match buttons.show(ui) {
            Reply::Alternative => {
                self.is_removing = true;
                Reply::Pending
            }
            reply => reply,
        }
    }

    fn form(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>) {
        ui.horizontal(|ui| {
            row_label(ui, "Name");
            first_field(
                ui,
                "Field's name",
                &mut self.draft.name,
                &mut self.needs_focus,
            );
        });
        let kind = self.draft.kind.clone();
        choice_row(ui, "Type", &mut self.draft.kind);
        if self.owner.kind == Kind::Preset && self.draft.kind.is_pointer() {
            self.draft.kind = kind;
        }
        if matches!(self.draft.kind, FieldKind::Choice(_)) {
            self.choice_rows(ui);
        }
        let is_number = self.draft.kind.is_number();
        Form::show(ui, cx, &mut self.draft, |field| match field.key {
            "list" | "help" => true,
            "least" | "most" => is_number,
            _ => false,
        });
        if let Some(field) = self.change().new.filter(|field| !field.kind.is_pointer())
            && let Some(mut default) = field.default_value()
        {
            ui.horizontal_top(|ui| {
                row_label(ui, "Default");
                if value_control(ui, "Default", &field, &mut default) {
                    self.draft.default = Some(default);
                }
            });
        }
        if self.owner.kind == Kind::Feature && self.draft.is_one_text() {
            ui.checkbox(
                &mut self.shown[1],
                "Show it in the log when the party steps here",
            );
        }
    }

    /// A choice that is typed over is renamed, so its values follow. One that is emptied is removed.
    fn choice_rows(&mut self, ui: &mut Ui) {
        if self.choices.last().is_none_or(|last| !last.name.is_empty()) {
            self.choices.push(ChoiceRow {
                old: None,
                name: String::new(),
            });
        }
        for (number, row) in (1..).zip(&mut self.choices) {
            ui.horizontal(|ui| {
                row_label(ui, if number == 1 { "Choices" } else { "" });
                let editor = TextEdit::singleline(&mut row.name).hint_text("another choice");
                ui.add(editor).accessible_name(format!("Choice {number}"));
                if !row.name.is_empty()
                    && ui
                        .add(Button::new("✖").frame(false))
                        .accessible_name(format!("Remove {}", row.name))
                        .clicked()
                {
                    *row = ChoiceRow {
                        old: None,
                        name: String::new(),
                    };
                }
            });
        }
    }

    pub(super) fn answer(self) -> Intent {
        Intent::ChangeField(Box::new(self.change()))
    }
}

fn show_losses(ui: &mut Ui, losses: &[String]) {
    if losses.is_empty() {
        ui.weak("No value is lost.");
        return;
    }
    let warning = format!(
        "{} would not come through whole. Undo brings everything back.",
        counted(losses.len(), "value")
    );
    ui.colored_label(theme::colours(ui).warning, warning);
    ScrollArea::vertical()
        .id_salt("losses")
        .max_height(110.0)
        .show(ui, |ui| {
            for loss in losses.iter().take(MOST_LOSSES_LISTED) {
                ui.label(loss);
            }
            if losses.len() > MOST_LOSSES_LISTED {
                ui.weak(format!("And {} more.", losses.len() - MOST_LOSSES_LISTED));
            }
        });
}
