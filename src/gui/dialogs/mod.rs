//! The dialogs, of which one is open at a time. Each answers with an intent.

mod controls;
mod export_options;
mod field;
mod help;
mod hide;
mod import;
mod naming;
mod palette;
mod path;
mod question;
mod resize;
mod welcome;

use std::path::Path;

use egui::{Label, Modal, Ui};

use controls::{ButtonRow, Reply, enter_pressed};
use field::FieldDialog;
#[cfg(test)]
pub use help::{GESTURES, shortcut_rows};
pub use hide::HideDialog;
pub use import::ImportDialog;
use naming::NameDialog;
use palette::PaletteDialog;
use path::PathDialog;
pub use path::{Answer, SystemDialog, own_system_dialogs, system_file_dialog};
pub use question::Question;
use question::list_names;
use resize::ResizeDialog;

use super::context::PaneContext;
use super::intent::{ExportChoices, Intent, Naming, Purpose};
use super::theme;
use crate::content::{Id, Library};
use crate::edit::Workspace;
use crate::error::Error;
use crate::grid::Size;

/// An open dialog, with all that has been entered in it so far.
pub enum Dialog {
    Failure(Error),
    /// These documents are unsaved, and the intent would lose them.
    Unsaved(Vec<Id>, Box<Intent>),
    /// An asset, and those that use it.
    Delete(Id, Vec<Id>),
    Name(NameDialog),
    Path(Box<PathDialog>),
    Resize(ResizeDialog),
    Palette(PaletteDialog),
    Help,
    Welcome,
    Hide(HideDialog),
    Question(Question),
    Import(Box<ImportDialog>),
    Field(Box<FieldDialog>),
}

impl Dialog {
    pub fn naming(naming: Naming, workspace: &Workspace) -> Self {
        Self::Name(NameDialog::new(naming, workspace))
    }

    pub fn path(purpose: Purpose, suggestion: &Path) -> Self {
        Self::Path(Box::new(PathDialog::new(purpose, suggestion)))
    }

    pub fn export(choices: ExportChoices, suggestion: &Path) -> Self {
        Self::Path(Box::new(PathDialog::new(
            Purpose::Export(choices),
            suggestion,
        )))
    }

    /// With no name, it adds a field.
    pub fn field(owner: Id, name: Option<&str>, library: &Library) -> Self {
        Self::Field(Box::new(FieldDialog::new(owner, name, library)))
    }

    pub fn resize(id: Id, size: Size) -> Self {
        Self::Resize(ResizeDialog::new(id, size))
    }

    pub fn palette() -> Self {
        Self::Palette(PaletteDialog::default())
    }

    /// Draws the dialog, and hands it back for as long as it stays open.
    pub fn show(
        mut self,
        ctx: &egui::Context,
        cx: &mut PaneContext<'_>,
        system: SystemDialog,
    ) -> Option<Self> {
        let id = egui::Id::unique(("dialog", std::mem::discriminant(&self)));
        let width = match self {
            Self::Help | Self::Import(_) => 840.0,
            _ => 460.0,
        };
        let modal = Modal::new(id).show(ctx, |ui| {
            ui.set_width(width);
            self.contents(ui, cx, system)
        });
        let reply = modal.inner;
        // A stray click loses nothing that was typed.
        let is_slip = modal.backdrop_response.clicked()
            && matches!(
                self,
                Self::Name(_) | Self::Field(_) | Self::Import(_) | Self::Path(_)
            );
        if reply == Reply::Pending && (is_slip || !modal.should_close()) {
            return Some(self);
        }
        if matches!(reply, Reply::Accept | Reply::Alternative)
            && let Some(intent) = self.answer(reply, cx.library())
        {
            cx.queue(intent);
        }
        ctx.request_repaint();
        None
    }

    fn contents(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, system: SystemDialog) -> Reply {
        match self {
            Self::Failure(error) => show_failure(ui, error),
            Self::Unsaved(ids, _) => show_unsaved(ui, ids),
            Self::Delete(id, users) => show_delete(ui, id, users),
            Self::Name(dialog) => dialog.show(ui, cx.workspace),
            Self::Path(dialog) => dialog.show(ui, system),
            Self::Resize(dialog) => dialog.show(ui),
            Self::Palette(dialog) => dialog.show(ui, cx),
            Self::Help => help::show(ui),
            Self::Welcome => welcome::show(ui, cx),
            Self::Hide(dialog) => dialog.show(ui, cx.workspace),
            Self::Question(question) => question.show(ui, cx.library()),
            Self::Import(dialog) => dialog.show(ui, cx),
            Self::Field(dialog) => dialog.show(ui, cx),
        }
    }

    /// What is to be done, now that the dialog has closed and was not cancelled.
    fn answer(self, reply: Reply, library: &Library) -> Option<Intent> {
        match self {
            Self::Failure(_) | Self::Help | Self::Welcome | Self::Import(_) => None,
            Self::Hide(dialog) => Some(dialog.answer()),
            Self::Field(dialog) => Some(dialog.answer()),
            Self::Question(question) => Some(question.answer(reply)),
            Self::Unsaved(ids, then) if reply == Reply::Alternative => {
                Some(Intent::DiscardThen(ids, then))
            }
            Self::Unsaved(ids, then) => Some(Intent::SaveThen(ids, Some(then))),
            Self::Delete(id, _) => Some(Intent::Delete(id)),
            Self::Name(dialog) => dialog.answer(library),
            Self::Path(dialog) => Some(dialog.answer()),
            Self::Resize(dialog) => Some(dialog.answer()),
            Self::Palette(dialog) => dialog.answer(),
        }
    }
}

fn show_failure(ui: &mut Ui, error: &Error) -> Reply {
    ui.heading("That did not work");
    ui.add(Label::new(error.to_string()).selectable(true));
    ui.add_space(6.0);
    if ui.button("OK").clicked() || enter_pressed(ui) {
        Reply::Accept
    } else {
        Reply::Pending
    }
}

fn show_unsaved(ui: &mut Ui, ids: &[Id]) -> Reply {
    ui.heading("Save your changes?");
    ui.label(format!("There are unsaved edits in {}.", list_names(ids)));
    ButtonRow::new("Save changes")
        .alternative("Discard changes")
        .show(ui)
}

fn show_delete(ui: &mut Ui, id: &Id, users: &[Id]) -> Reply {
    ui.heading(format!("Delete the {} \"{}\"?", id.kind.noun(), id.name));
    ui.label(
        "Its file moves to the project's .trash folder. Edit > Undo the last deletion brings it back.",
    );
    if !users.is_empty() {
        let warning = format!("It is used by {}.", list_names(users));
        ui.colored_label(theme::colours(ui).warning, warning);
    }
    ButtonRow::new("Delete it").show(ui)
}
