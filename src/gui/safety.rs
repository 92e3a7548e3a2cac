//! The state that keeps work from being lost: the recovery copy, and the watch on the project's
//! files. The app acts on it in `recovery.rs` and `reload.rs`.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::jobs::{Jobs, Task};
use crate::content::Id;
use crate::edit::{Recovery, Workspace};
use crate::error::Result;
use crate::project::{FileWatcher, Project};

/// Files are read again once they have been still for this long, since other programs save in several steps.
const SETTLING: Duration = Duration::from_millis(150);

#[derive(Default)]
pub struct Safety {
    pub recovery: Option<Recovery>,
    /// The revision that the recovery copy has been given.
    pub kept_revision: Option<u64>,
    /// When to look once more for a recovery copy that another editor left.
    pub recheck_at: Option<Instant>,
    /// The conflicts that the designer has been asked about.
    pub asked_conflicts: Vec<Id>,
    /// The project's folder and its files from elsewhere, as of the watcher.
    watched: Vec<PathBuf>,
    watcher: Option<FileWatcher>,
    last_change: LastChange,
    /// The project being read again, and the count of saves when that began.
    reading: Option<(Task<Reading>, u64)>,
}

/// A project as it was read again, and a watcher for the folders that it has now.
struct Reading {
    watcher: Result<FileWatcher>,
    project: Result<Project>,
}

/// When a file last changed, if the project has not been read since. The watcher's thread sets it.
#[derive(Clone, Default)]
struct LastChange(Arc<Mutex<Option<Instant>>>);

impl LastChange {
    fn mark(&self, ctx: &egui::Context) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
        ctx.request_repaint_after(SETTLING);
    }

    /// Says, once, that files have changed and settled.
    fn take_settled(&self, ctx: &egui::Context) -> bool {
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let has_settled = last.take_if(|time| time.elapsed() >= SETTLING).is_some();
        if last.is_some() {
            ctx.request_repaint_after(SETTLING);
        }
        has_settled
    }

    fn watch(&self, project: &Project, ctx: &egui::Context) -> Result<FileWatcher> {
        let last_change = self.clone();
        let ctx = ctx.clone();
        FileWatcher::new(project, move || last_change.mark(&ctx))
    }
}

impl Safety {
    /// The project as it now is on disk, once its files have changed and have been read again.
    pub fn follow_disk(&mut self, workspace: &Workspace, jobs: &Jobs) -> Result<Option<Project>> {
        let project = workspace.project();
        let mut paths: Vec<PathBuf> = project
            .outside_files()
            .map(|(_, path)| path.clone())
            .collect();
        if let Some(root) = project.root() {
            paths.push(root.to_owned());
        }
        if paths != self.watched {
            self.watched = paths;
            self.watcher = Some(self.last_change.watch(project, &jobs.ctx)?);
        }

        let Some((task, saves)) = &self.reading else {
            if self.last_change.take_settled(&jobs.ctx) {
                self.start_reading(workspace, jobs);
            }
            return Ok(None);
        };
        let Some(reading) = task.finished() else {
            return Ok(None);
        };
        let is_outdated = *saves != workspace.saves();
        self.reading = None;
        jobs.ctx.request_repaint();
        if is_outdated {
            self.last_change.mark(&jobs.ctx);
            return Ok(None);
        }
        let Reading { watcher, project } = reading?;
        // If a new watcher cannot be had, the old one still follows the folders that it knew.
        if let Ok(watcher) = watcher {
            self.watcher = Some(watcher);
        }
        project.map(Some)
    }

    fn start_reading(&mut self, workspace: &Workspace, jobs: &Jobs) {
        let project = workspace.project().clone();
        let last_change = self.last_change.clone();
        let ctx = jobs.ctx.clone();
        let task = jobs.spawn(move |_| {
            // Watching comes first, so that no change falls between the two.
            let watcher = last_change.watch(&project, &ctx);
            Ok(Reading {
                watcher,
                project: project.read_again(),
            })
        });
        self.reading = Some((task, workspace.saves()));
    }
}
