//! Takes in files that have changed on disk, and asks about those that have unsaved edits too.

use super::app::App;
use super::dialogs::{Dialog, Question};
use super::intent::Intent;
use crate::content::Id;
use crate::error::Result;
use crate::project::Project;

impl App {
    pub(super) fn reload_changed_files(&mut self) {
        match self.safety.follow_disk(&self.workspace, &self.jobs) {
            Ok(Some(fresh)) => self.reload(fresh),
            Ok(None) => {}
            Err(error) => self.dock.log_error(&error),
        }
    }

    fn reload(&mut self, fresh: Project) {
        let open: Vec<Id> = self
            .tabs
            .iter()
            .filter_map(|tab| tab.source.id().cloned())
            .collect();
        let reloaded = self.workspace.reload(fresh, &open, self.gesture.advance());
        self.gesture.advance();
        self.dock
            .drop_outdated_error(self.workspace.project().broken_files());
        if let [first, rest @ ..] = &reloaded[..] {
            let others = if rest.is_empty() {
                String::new()
            } else {
                format!(" and {} more", rest.len())
            };
            self.dock
                .log(format!("Reloaded {}{others} from disk.", first.name));
        }
    }

    /// Asks about each conflict once, when no other dialog is open.
    pub(super) fn ask_about_conflicts(&mut self) {
        let asked = &mut self.safety.asked_conflicts;
        asked.retain(|id| self.workspace.conflicts().any(|other| other == id));
        if self.dialog.is_some() {
            return;
        }
        let unasked = self.workspace.conflicts().find(|id| !asked.contains(id));
        if let Some(id) = unasked {
            asked.push(id.clone());
            self.dialog = Some(Dialog::Question(Question::Conflict(id.clone(), None)));
            self.jobs.ctx.request_repaint();
        }
    }

    /// Resolves a conflict, and goes on with the save that met it, if one did.
    pub(super) fn resolve_conflict(
        &mut self,
        id: &Id,
        keep_ours: bool,
        then: Option<Box<Intent>>,
    ) -> Result<()> {
        if keep_ours {
            if let Some(copy) = self.workspace.keep_ours(id)? {
                self.dock.log(format!(
                    "The version on disk is kept as {}.",
                    copy.display()
                ));
            }
        } else {
            self.workspace.take_theirs(id, self.gesture.advance())?;
        }
        if let Some(then) = then {
            self.try_carry_out(*then)?;
        }
        Ok(())
    }
}
