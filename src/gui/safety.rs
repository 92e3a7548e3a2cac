//! The state that keeps work from being lost: the recovery copy, and the watch on the project's
//! files. The app acts on it in `recovery.rs` and `reload.rs`.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use super::jobs::{Jobs, Memo, Task};
use crate::content::Id;
use crate::edit::{Recovery, Workspace};
use crate::error::Result;
use crate::project::{Project, Stamps};

/// How often the files are looked at. Looking needs no frame, so an idle editor stays idle.
const PERIOD: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Safety {
    pub recovery: Option<Recovery>,
    /// The revision that the recovery copy has been given.
    pub kept_revision: Option<u64>,
    /// When to look once more for a recovery copy that another editor left.
    pub recheck_at: Option<Instant>,
    /// The conflicts that the designer has been asked about.
    pub asked_conflicts: Vec<Id>,
    /// Set by a thread when the files change. Dropping it ends the thread.
    alarm: Memo<(Option<PathBuf>, Vec<PathBuf>), Arc<AtomicBool>>,
    /// The project being read again, and the count of saves when that began.
    reading: Option<(Task<Project>, u64)>,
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

impl Safety {
    /// The project as it now is on disk, once its files have changed and have been read again.
    pub fn follow_disk(&mut self, workspace: &Workspace, jobs: &Jobs) -> Option<Result<Project>> {
        let project = workspace.project();
        let root = project.root().map(PathBuf::from);
        let outside = project.outside_files();
        let alarm = self.alarm.get((root.clone(), outside.clone()), || {
            let alarm = Arc::default();
            watch_files(root, outside, Arc::downgrade(&alarm), jobs.ctx.clone());
            alarm
        });
        let Some((task, saves)) = &self.reading else {
            if alarm.swap(false, Relaxed) {
                let project = project.clone();
                self.reading = Some((jobs.spawn(move |_| project.read_again()), workspace.saves()));
            }
            return None;
        };
        let outcome = task.finished()?;
        let is_outdated = outcome.is_ok() && *saves != workspace.saves();
        self.reading = None;
        jobs.ctx.request_repaint();
        if is_outdated {
            alarm.store(true, Relaxed);
            return None;
        }
        Some(outcome)
    }
}
