//! The questions that are asked before work could be lost.

use egui::Ui;

use super::controls::{ButtonRow, Reply};
use crate::content::{Id, Library};
use crate::edit::AbandonedDrafts;
use crate::gui::intent::Intent;

pub enum Question {
    /// A killed editor left unsaved edits.
    Recover(AbandonedDrafts),
    /// A document and its file have both changed. The intent is the save that found this out.
    Conflict(Id, Option<Box<Intent>>),
    /// Saving would drop comments from a file.
    Comments(Id, Box<Intent>),
}

impl Question {
    pub(super) fn show(&self, ui: &mut Ui, library: &Library) -> Reply {
        match self {
            Self::Recover(orphan) => {
                let names: Vec<&str> = orphan
                    .drafts
                    .iter()
                    .map(|draft| draft.name.as_str())
                    .collect();
                ui.heading("Restore your unsaved edits?");
                ui.label(format!(
                    "The editor stopped with unsaved edits in {}.",
                    names.join(", ")
                ));
                ui.weak("They come back as unsaved edits, and no file changes until you save. Cancel asks again at the next start.");
                ButtonRow::new("Restore the edits")
                    .alternative("Throw them away")
                    .show(ui)
            }
            Self::Conflict(id, _) => {
                ui.heading(format!("{} has changed on disk", id.name));
                ui.label(format!(
                    "{} was changed elsewhere, and there are unsaved edits here too.",
                    library.file(id).display()
                ));
                ui.weak("Neither is lost. If you keep yours, the other is copied to a .bak file. If you take the file's, Undo brings yours back.");
                ButtonRow::new("Keep my edits")
                    .alternative("Take the file's")
                    .show(ui)
            }
            Self::Comments(id, _) => {
                ui.heading(format!("{} has comments that saving would drop", id.name));
                ui.label("Only the comment at the top of a file is saved. The file as it is will be kept beside it, as a .bak file.");
                ButtonRow::new("Save, and keep a copy").show(ui)
            }
        }
    }

    pub(super) fn answer(self, reply: Reply) -> Intent {
        let accepted = reply == Reply::Accept;
        match self {
            Self::Recover(orphan) => Intent::Recover {
                orphan,
                restore: accepted,
            },
            Self::Conflict(id, then) => Intent::ResolveConflict {
                id,
                keep_ours: accepted,
                then,
            },
            Self::Comments(id, then) => Intent::SaveAnyway(id, then),
        }
    }
}
