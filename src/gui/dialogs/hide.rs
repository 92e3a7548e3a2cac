//! The dialog that leaves some of the starter's content out of a project.

use std::collections::BTreeSet;

use egui::Ui;

use super::controls::{ButtonRow, Reply};
use super::question::list_names;
use crate::content::{Id, Kind};
use crate::edit::Workspace;
use crate::gui::intent::Intent;
use crate::gui::theme;
use crate::words::counted;

pub struct HideDialog {
    ids: BTreeSet<Id>,
    scope: Scope,
}

enum Scope {
    /// One asset, which these use.
    One {
        users: Vec<Id>,
    },
    Unused {
        with_maps: bool,
    },
}

impl HideDialog {
    /// For one asset or, with none, for all that is unused.
    pub fn new(only: Option<Id>, workspace: &Workspace) -> Self {
        match only {
            Some(id) => Self {
                scope: Scope::One {
                    users: workspace.users_of(&id),
                },
                ids: [id].into(),
            },
            None => Self {
                ids: workspace.unused_starter_content(true),
                scope: Scope::Unused { with_maps: true },
            },
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, workspace: &Workspace) -> Reply {
        match &mut self.scope {
            Scope::One { users } => {
                let ids: Vec<Id> = self.ids.iter().cloned().collect();
                ui.heading(format!("Hide {}?", list_names(&ids)));
                if !users.is_empty() {
                    ui.colored_label(
                        theme::colours(ui).warning,
                        format!("It is used by {}.", list_names(users)),
                    );
                }
            }
            Scope::Unused { with_maps } => {
                ui.heading("Hide the starter's unused content?");
                ui.label("This is what you have not changed, and what nothing else needs.");
                if ui
                    .checkbox(with_maps, "Its presets and prefabs too")
                    .changed()
                {
                    self.ids = workspace.unused_starter_content(*with_maps);
                }
                ui.label(self.summary());
            }
        }
        ui.weak("What is hidden leaves every list, and frees its name and its glyph. No file is deleted.");
        ButtonRow::new("Hide")
            .can_accept(!self.ids.is_empty())
            .show(ui)
    }

    fn summary(&self) -> String {
        let mut parts = Vec::new();
        for &kind in Kind::ALL {
            let count = self.ids.iter().filter(|id| id.kind == kind).count();
            if count > 0 {
                parts.push(format!("{} {count}", kind.noun()));
            }
        }
        if parts.is_empty() {
            return "There is none.".to_owned();
        }
        format!(
            "{}: {}.",
            counted(self.ids.len(), "asset"),
            parts.join(", ")
        )
    }

    pub(super) fn answer(self) -> Intent {
        Intent::Hide(self.ids)
    }
}
