//! The dialogs, of which one is open at a time. Each answers with an intent.

mod help;
mod import;
mod naming;
mod palette;
mod path;
mod question;
mod resize;

use std::path::Path;

use egui::{Key, Modal, Ui};
#[cfg(test)]
pub use help::{GESTURES, shortcut_rows};
pub use import::ImportDialog;
pub use naming::Naming;
pub use path::{Answer, Purpose, SystemDialog, ask_the_system};
pub use question::Question;

use super::app::App;
use super::context::{Intent, PaneContext};
use super::theme;
use crate::content::Id;
use crate::edit::Workspace;
use crate::error::Error;
use crate::formats::PictureOptions;
use crate::grid::Size;

pub enum Dialog {
    Failure(Error),
    /// These documents are unsaved, and the intent would lose them.
    Unsaved(Vec<Id>, Box<Intent>),
    /// A thing, and those that name it.
    Delete(Id, Vec<Id>),
    Name(naming::NameDialog),
    Path(Box<path::PathDialog>),
    Resize(resize::ResizeDialog),
    Palette(palette::PaletteDialog),
    Help,
    Question(Question),
    Import(Box<ImportDialog>),
}

/// What a dialog's buttons said in one frame.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Open,
    Accept,
    /// The second way forward, such as not saving.
    Other,
    Cancel,
}

impl Dialog {
    pub fn naming(naming: Naming, workspace: &Workspace) -> Self {
        Self::Name(naming::NameDialog::new(naming, workspace))
    }

    pub fn path(purpose: Purpose, suggestion: &Path) -> Self {
        Self::Path(Box::new(path::PathDialog::new(purpose, suggestion)))
    }

    /// The export dialog, set to draw the map as it is on screen.
    pub fn export(app: &App) -> Self {
        let overlays = app.tab().map(|tab| tab.overlays()).unwrap_or_default();
        let purpose = Purpose::Export(
            PictureOptions {
                style: app.settings.style,
                overlays,
                ..PictureOptions::default()
            },
            1,
        );
        let suggestion = app.suggested_path(&purpose);
        let mut dialog = path::PathDialog::new(purpose, &suggestion);
        dialog.offers_seeds = app
            .active_id()
            .is_some_and(|id| id.kind == crate::content::Kind::Preset);
        Self::Path(Box::new(dialog))
    }

    pub fn delete(id: Id, workspace: &Workspace) -> Self {
        let users = workspace.users_of(&id);
        Self::Delete(id, users)
    }

    pub fn resize(id: Id, size: Size) -> Self {
        Self::Resize(resize::ResizeDialog::new(id, size))
    }

    /// Draws the dialog, and hands it back for as long as it stays open.
    pub fn show(
        mut self,
        ctx: &egui::Context,
        cx: &mut PaneContext<'_>,
        system: SystemDialog,
    ) -> Option<Self> {
        let modal = Modal::new(egui::Id::unique(("dialog", std::mem::discriminant(&self)))).show(
            ctx,
            |ui| {
                ui.set_width(if matches!(self, Self::Help | Self::Import(_)) {
                    840.0
                } else {
                    460.0
                });
                self.contents(ui, cx, system)
            },
        );
        let verdict = if modal.inner == Verdict::Open && modal.should_close() {
            Verdict::Cancel
        } else {
            modal.inner
        };
        let intent = match (verdict, self) {
            (Verdict::Open, open) => return Some(open),
            (Verdict::Cancel, _) | (_, Self::Failure(_) | Self::Help | Self::Import(_)) => None,
            (_, Self::Question(question)) => Some(question.answer(verdict == Verdict::Accept)),
            (Verdict::Other, Self::Unsaved(ids, then)) => Some(Intent::DiscardThen(ids, then)),
            (_, Self::Unsaved(ids, then)) => Some(Intent::SaveThen(ids, Some(then))),
            (_, Self::Delete(id, _)) => Some(Intent::Delete(id)),
            (_, Self::Name(dialog)) => dialog.answer(cx.library()),
            (_, Self::Path(dialog)) => Some(dialog.answer()),
            (_, Self::Resize(dialog)) => Some(dialog.answer()),
            (_, Self::Palette(dialog)) => dialog.chosen.map(|chosen| *chosen),
        };
        cx.out.intents.extend(intent);
        ctx.request_repaint();
        None
    }

    fn contents(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, system: SystemDialog) -> Verdict {
        let list = |ids: &[Id]| {
            ids.iter()
                .take(12)
                .map(|id| id.name.as_str())
                .collect::<Vec<_>>()
                .join(", ")
                + if ids.len() > 12 { " and more" } else { "" }
        };
        match self {
            Self::Failure(error) => {
                ui.heading("That did not work");
                ui.add(egui::Label::new(error.to_string()).selectable(true));
                ui.add_space(6.0);
                if ui.button("OK").clicked() || entered(ui) {
                    Verdict::Accept
                } else {
                    Verdict::Open
                }
            }
            Self::Unsaved(ids, _) => {
                ui.heading("Save your changes?");
                ui.label(format!("There are unsaved edits in {}.", list(ids)));
                buttons(ui, "Save changes", true, Some("Discard changes"))
            }
            Self::Delete(id, users) => {
                ui.heading(format!("Delete the {} \"{}\"?", id.kind.noun(), id.name));
                ui.label(
                    "Its file moves to the project's .trash folder. Edit > Undo the last deletion brings it back.",
                );
                if !users.is_empty() {
                    ui.colored_label(
                        theme::colours(ui).warning,
                        format!("It is used by {}.", list(users)),
                    );
                }
                buttons(ui, "Delete it", true, None)
            }
            Self::Name(dialog) => dialog.show(ui, cx.workspace),
            Self::Path(dialog) => dialog.show(ui, system),
            Self::Resize(dialog) => dialog.show(ui),
            Self::Palette(dialog) => dialog.show(ui, cx),
            Self::Help => help::show(ui),
            Self::Question(question) => question.show(ui, cx.library()),
            Self::Import(dialog) => dialog.show(ui, cx),
        }
    }
}

fn entered(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(Key::Enter))
}

/// The row that ends a dialog. Enter accepts, unless it is pressing a button that has the focus.
fn buttons(ui: &mut Ui, accept: &str, allowed: bool, other: Option<&str>) -> Verdict {
    ui.add_space(8.0);
    let row = ui.horizontal(|ui| {
        let accepted = ui
            .add_enabled(allowed, egui::Button::new(accept).selected(allowed))
            .clicked();
        match (
            other.is_some_and(|other| ui.button(other).clicked()),
            ui.button("Cancel").clicked(),
        ) {
            (true, _) => Verdict::Other,
            (_, true) => Verdict::Cancel,
            _ if accepted || (allowed && entered(ui)) => Verdict::Accept,
            _ => Verdict::Open,
        }
    });
    row.inner
}

/// A text box that takes the keyboard, with its text selected, when it first appears.
fn first_field(ui: &mut Ui, name: &str, text: &mut String, fresh: &mut bool) -> egui::Response {
    let mut output = egui::TextEdit::singleline(text)
        .desired_width(f32::INFINITY)
        .show(ui);
    let response = output.response.response.clone();
    if !ui.is_sizing_pass() && std::mem::take(fresh) {
        response.request_focus();
        output
            .state
            .cursor
            .set_char_range(Some(egui::text::CCursorRange::select_all(&output.galley)));
        output.state.store(ui.ctx(), response.id);
    }
    response.accessible_name(name)
}
