//! The questions that are asked before work could be lost.

use egui::Ui;

use super::controls::{ButtonRow, Reply};
use crate::content::{Id, Library};
use crate::edit::{AbandonedDrafts, Rename};
use crate::gui::intent::Intent;

pub enum Question {
    /// A killed editor left unsaved edits.
    Recover(AbandonedDrafts),
    /// A document and its file have both changed. The intent is the save that found this out.
    Conflict(Id, Option<Box<Intent>>),
    /// Saving would drop comments from a file.
    Comments(Id, Box<Intent>),
    /// A change of name or glyph would rewrite files.
    Rename {
        rename: Rename,
        /// Those that use the asset.
        prefabs: Vec<Id>,
        /// The assets whose files would lose comments.
        commented: Vec<Id>,
    },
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
            Self::Rename {
                rename,
                prefabs,
                commented,
            } => show_rename(ui, rename, prefabs, commented),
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
            Self::Rename { rename, .. } => Intent::RenameAnyway(rename),
        }
    }
}

fn show_rename(ui: &mut Ui, rename: &Rename, prefabs: &[Id], commented: &[Id]) -> Reply {
    let accept = match rename {
        Rename::Name(id, name) => {
            ui.heading(format!("Rename {} to {name}?", id.name));
            "Rename, and keep a copy"
        }
        Rename::Field(change) => {
            ui.heading(format!("Change this field of {}?", change.owner.name));
            "Change it, and keep a copy"
        }
        Rename::Glyph(id, glyph) => {
            ui.heading(format!("Change the glyph of {} to {glyph:?}?", id.name));
            if prefabs.is_empty() {
                ui.label("No prefab is painted with it.");
            } else {
                ui.label(format!(
                    "It is used by {}, which will get the new glyph.",
                    list_names(prefabs)
                ));
            }
            "Change the glyph"
        }
    };
    if !commented.is_empty() {
        ui.label(format!(
            "This would drop comments from {}. Each file as it is will be kept beside it, as a .bak file.",
            list_names(commented)
        ));
    }
    ui.weak("The files are rewritten at once. Undo puts them back.");
    ButtonRow::new(accept).show(ui)
}

pub(super) fn list_names(ids: &[Id]) -> String {
    const LISTED: usize = 12;
    let names: Vec<&str> = ids.iter().take(LISTED).map(|id| id.name.as_str()).collect();
    let more = if ids.len() > LISTED { " and more" } else { "" };
    format!("{}{more}", names.join(", "))
}
