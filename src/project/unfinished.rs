//! Files and folders that are still being written, and are removed if the work fails or the program is interrupted.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io, mem};

/// The paths of every [`Unfinished`], oldest first.
static ALL_PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn all_paths() -> MutexGuard<'static, Vec<PathBuf>> {
    ALL_PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What one piece of work has made so far. Dropping it removes all that, unless it was kept.
#[derive(Default)]
pub struct Unfinished {
    paths: Vec<PathBuf>,
}

impl Unfinished {
    /// Runs `make`, which has to make a new file or folder at this path or else fail.
    pub fn make<T>(&mut self, path: &Path, make: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        // Holding the lock keeps an interruption from falling between the making and the listing.
        let mut all = all_paths();
        let made = make()?;
        all.push(path.to_owned());
        self.paths.push(path.to_owned());
        Ok(made)
    }

    pub fn keep(mut self) {
        let kept = mem::take(&mut self.paths);
        all_paths().retain(|path| !kept.contains(path));
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        let mut all = all_paths();
        remove(&self.paths);
        all.retain(|path| !self.paths.contains(path));
    }
}

/// Removes all that is unfinished, and lets no thread make more while `end_program` runs.
#[cfg(all(feature = "cli", unix))]
pub fn abandon_writing(end_program: impl FnOnce()) {
    let all = all_paths();
    remove(&all);
    end_program();
}

/// Goes from the newest, so that a folder is empty by its turn. One that has gained another's file stays.
fn remove(paths: &[PathBuf]) {
    for path in paths.iter().rev() {
        _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
    }
}
