//! What keeps work from being lost while the editor runs: the recovery copy, and watching the project's files.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Weak};
use std::time::Duration;

use super::app::App;
use super::context::Intent;
use super::dialogs::{Dialog, Question};
use super::jobs::{Memo, Task};
use crate::content::Id;
use crate::edit::{Orphan, Recovery};
use crate::error::Result;
use crate::project::{Project, Stamps};

/// How often the files are looked at. Looking needs no frame, so an idle editor stays idle.
const PERIOD: Duration = Duration::from_millis(500);

/// How long an editor that has just been killed may go on holding its recovery copy.
const DYING: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Safety {
    recovery: Option<Recovery>,
    /// The revision that the recovery copy has been given.
    kept: Option<u64>,
    /// Set by a thread when the files change. Dropping it ends the thread.
    alarm: Memo<(Option<PathBuf>, Vec<PathBuf>), Arc<AtomicBool>>,
    /// The project being read again, and the count of saves when that began.
    reading: Option<(Task<Project>, u64)>,
    /// The conflicts that the designer has been asked about.
    asked: Vec<Id>,
    /// When to look for a recovery copy once more.
    second_look: Option<std::time::Instant>,
}

fn watch_files(
    root: Option<PathBuf>,
    outside: Vec<PathBuf>,
    alarm: Weak<AtomicBool>,
    ctx: egui::Context,
) {
    let mut known = Stamps::take(root.as_deref(), &outside);
    std::thread::spawn(move || {
        while alarm.strong_count() > 0 {
            std::thread::sleep(PERIOD);
            let stamps = Stamps::take(root.as_deref(), &outside);
            if std::mem::replace(&mut known, stamps) != known
                && let Some(alarm) = alarm.upgrade()
            {
                alarm.store(true, Relaxed);
                ctx.request_repaint();
            }
        }
    });
}

impl App {
    /// Starts the recovery copy, and offers back what a killed editor left for this project.
    pub(super) fn start_recovery(&mut self) {
        self.safety.recovery = self.settings.recovery.as_deref().map(Recovery::start);
        self.offer_orphan();
        let has_copies = self.settings.recovery.as_ref().is_some_and(|folder| {
            std::fs::read_dir(folder).is_ok_and(|mut files| files.next().is_some())
        });
        self.safety.second_look =
            (has_copies && self.dialog.is_none()).then(|| std::time::Instant::now() + DYING);
    }

    fn offer_orphan(&mut self) {
        let orphan = self
            .settings
            .recovery
            .as_ref()
            .and_then(|folder| Orphan::find(folder, self.project_folder().as_deref()));
        self.dialog = orphan.map(|orphan| Dialog::Question(Question::Recover(orphan)));
    }

    pub(super) fn recover(&mut self, orphan: &Orphan, restore: bool) -> Result<()> {
        for draft in orphan.drafts.iter().filter(|_| restore) {
            let id = self
                .workspace
                .restore(draft.clone(), self.gesture.advance());
            self.open(&id, None)?;
        }
        // Restored drafts go to this editor's own copy before the old one goes.
        self.keep_drafts();
        self.safety.recovery.iter().try_for_each(Recovery::flush)?;
        orphan.discard();
        self.offer_orphan();
        Ok(())
    }

    pub(super) fn keep_drafts(&mut self) {
        if self.safety.kept.replace(self.workspace.revision()) != Some(self.workspace.revision()) {
            self.safety
                .recovery
                .iter()
                .for_each(|recovery| recovery.keep(self.project_folder(), self.workspace.drafts()));
        }
    }

    /// Runs at the end of each frame.
    pub(super) fn guard(&mut self) {
        self.keep_drafts();
        if let Some(error) = self.safety.recovery.as_ref().and_then(Recovery::failure) {
            self.dock
                .note(format!("No recovery copy could be kept. {error}"));
        }
        if self
            .safety
            .second_look
            .take_if(|due| self.dialog.is_none() && *due <= std::time::Instant::now())
            .is_some()
        {
            self.offer_orphan();
            self.jobs.ctx.request_repaint();
        }
        self.safety
            .second_look
            .inspect(|_| self.jobs.ctx.request_repaint_after(DYING / 3));
        self.follow_disk();
        self.safety
            .asked
            .retain(|id| self.workspace.conflicts().any(|other| other == id));
        if let Some(id) = self
            .workspace
            .conflicts()
            .find(|id| !self.safety.asked.contains(id))
            .filter(|_| self.dialog.is_none())
        {
            self.dialog = Some(Dialog::Question(Question::Conflict(
                self.safety.asked.push_mut(id.clone()).clone(),
                None,
            )));
            self.jobs.ctx.request_repaint();
        }
    }

    fn follow_disk(&mut self) {
        let (project, ctx) = (self.workspace.project(), &self.jobs.ctx);
        let (root, outside) = (project.root().map(PathBuf::from), project.outside_files());
        let alarm = self.safety.alarm.get((root.clone(), outside.clone()), || {
            let alarm = Arc::default();
            watch_files(root, outside, Arc::downgrade(&alarm), ctx.clone());
            alarm
        });
        let Some((task, saves)) = &self.safety.reading else {
            if alarm.swap(false, Relaxed) {
                let project = project.clone();
                self.safety.reading = Some((
                    self.jobs.spawn(move |_| project.read_again()),
                    self.workspace.saves(),
                ));
            }
            return;
        };
        let Some(outcome) = task.finished() else {
            return;
        };
        match outcome {
            Ok(_) if *saves != self.workspace.saves() => alarm.store(true, Relaxed),
            Ok(fresh) => self.reload(fresh),
            Err(error) => self.dock.note(error.to_string()),
        }
        self.safety.reading = None;
        self.jobs.ctx.request_repaint();
    }

    fn reload(&mut self, fresh: Project) {
        let open: Vec<Id> = self
            .tabs
            .iter()
            .filter_map(|tab| tab.source.id().cloned())
            .collect();
        let reloaded = self.workspace.reload(fresh, &open, self.gesture.advance());
        self.gesture.advance();
        if let [first, rest @ ..] = &reloaded[..] {
            let others = if rest.is_empty() {
                String::new()
            } else {
                format!(" and {} more", rest.len())
            };
            self.dock
                .note(format!("Reloaded {}{others} from disk.", first.name));
        }
    }

    /// Settles a conflict, and goes on with the save that met it, if one did.
    pub(super) fn settle_conflict(
        &mut self,
        id: &Id,
        keep_ours: bool,
        then: Option<Box<Intent>>,
    ) -> Result<()> {
        if keep_ours {
            let copy = self.workspace.keep_ours(id)?;
            copy.inspect(|copy| {
                self.dock.note(format!(
                    "The version on disk is kept as {}.",
                    copy.display()
                ))
            });
        } else {
            self.workspace.take_theirs(id, self.gesture.advance())?;
        }
        then.map_or(Ok(()), |then| self.attempt(*then))
    }
}
