//! Keeps a recovery copy of unsaved edits, and offers back the one that a killed editor left.

use std::time::{Duration, Instant};

use super::app::App;
use super::dialogs::{Dialog, Question};
use crate::edit::{AbandonedDrafts, Recovery};
use crate::error::Result;

/// How long an editor that has just been killed may go on holding its recovery copy.
const LOCK_RELEASE_TIME: Duration = Duration::from_secs(3);

impl App {
    /// Starts the recovery copy, and offers back what a killed editor left for this project.
    pub(super) fn start_recovery(&mut self) {
        self.safety.recovery = self.settings.recovery.as_deref().map(Recovery::start);
        self.offer_orphan();
        let has_copies = self.settings.recovery.as_ref().is_some_and(|folder| {
            std::fs::read_dir(folder).is_ok_and(|mut files| files.next().is_some())
        });
        if has_copies && self.dialog.is_none() {
            self.safety.recheck_at = Some(Instant::now() + LOCK_RELEASE_TIME);
        }
    }

    fn offer_orphan(&mut self) {
        let folder = self.settings.recovery.as_deref();
        let orphan = folder
            .and_then(|folder| AbandonedDrafts::find(folder, self.project_folder().as_deref()));
        self.dialog = orphan.map(|orphan| Dialog::Question(Question::Recover(orphan)));
    }

    /// Restores an orphan's drafts or throws them away, and offers the next orphan.
    pub(super) fn recover(&mut self, orphan: &AbandonedDrafts, restore: bool) -> Result<()> {
        if restore {
            for draft in &orphan.drafts {
                let gesture = self.gesture.advance();
                let id = self.workspace.restore(draft.clone(), gesture);
                self.open(&id, None)?;
            }
        }
        // Restored drafts go to this editor's own copy before the old one goes.
        self.flush_drafts()?;
        orphan.discard();
        self.offer_orphan();
        Ok(())
    }

    /// Hands the unsaved edits to the recovery copy, if they have changed.
    pub(super) fn keep_drafts(&mut self) {
        let revision = Some(self.workspace.revision());
        if self.safety.kept_revision == revision {
            return;
        }
        self.safety.kept_revision = revision;
        if let Some(recovery) = &self.safety.recovery {
            recovery.keep(self.project_folder(), self.workspace.drafts());
        }
    }

    /// Returns once every unsaved edit is in the recovery copy on disk.
    pub(super) fn flush_drafts(&mut self) -> Result<()> {
        self.keep_drafts();
        match &self.safety.recovery {
            Some(recovery) => recovery.flush(),
            None => Ok(()),
        }
    }

    /// Runs at the end of each frame.
    pub(super) fn update_recovery(&mut self) {
        self.keep_drafts();
        // A log-out or a kill may give no notice, so only an edit that is still being made waits.
        let is_dragging = self.jobs.ctx.input(|input| input.pointer.any_down());
        if !is_dragging && let Some(recovery) = &self.safety.recovery {
            recovery.hurry();
        }
        if let Some(error) = self.safety.recovery.as_ref().and_then(Recovery::failure) {
            self.dock
                .log(format!("No recovery copy could be kept. {error}"));
        }
        let Some(due) = self.safety.recheck_at else {
            return;
        };
        if self.dialog.is_none() && due <= Instant::now() {
            self.safety.recheck_at = None;
            self.offer_orphan();
            self.jobs.ctx.request_repaint();
        } else {
            self.jobs.ctx.request_repaint_after(LOCK_RELEASE_TIME / 3);
        }
    }
}
