//! Notices when a project's files change on disk.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::manifest::MANIFEST;
use super::{FOLDERS, Project, files};
use crate::error::{Error, Result};

/// Watches until it is dropped. A folder that is made or replaced later needs a new one.
pub(crate) struct FileWatcher {
    _watcher: RecommendedWatcher,
}

impl FileWatcher {
    /// `on_change` is called on another thread.
    pub fn new(project: &Project, on_change: impl Fn() + Send + 'static) -> Result<Self> {
        let watched = Watched::of(project);
        // A file that is saved by renaming another over it can only be followed through its folder.
        let parents: BTreeSet<PathBuf> = watched
            .all()
            .filter_map(|path| path.parent())
            .filter(|parent| !watched.holds(parent))
            .map(Path::to_owned)
            .collect();
        let folders = watched.folders.clone();

        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // After an error, changes may have been missed.
            if event.is_err() || event.is_ok_and(|event| watched.is_changed_by(&event)) {
                on_change();
            }
        })
        .map_err(cannot_watch)?;
        for parent in parents.iter().filter(|parent| parent.is_dir()) {
            watcher
                .watch(parent, RecursiveMode::NonRecursive)
                .map_err(cannot_watch)?;
        }
        for folder in folders.iter().filter(|folder| folder.is_dir()) {
            watcher
                .watch(folder, RecursiveMode::Recursive)
                .map_err(cannot_watch)?;
        }
        Ok(Self { _watcher: watcher })
    }
}

fn cannot_watch(error: notify::Error) -> Error {
    Error::new(format!(
        "changes to files on disk will not be noticed: {error}"
    ))
}

/// The paths whose changes matter, with links resolved.
struct Watched {
    folders: Vec<PathBuf>,
    /// Files from outside the project's folder, and those that links in it lead to.
    files: Vec<PathBuf>,
}

impl Watched {
    fn of(project: &Project) -> Self {
        let real = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let mut watched = Self {
            folders: Vec::new(),
            files: project
                .outside_files()
                .map(|(_, path)| real(path))
                .collect(),
        };
        if let Some(root) = project.root() {
            watched.files.push(real(root).join(MANIFEST));
            for (name, _) in FOLDERS {
                let folder = real(&real(root).join(name));
                let links = files::walk(&folder, &mut Vec::new())
                    .into_iter()
                    .filter(|file| file.is_symlink());
                watched.files.extend(links.map(|link| real(&link)));
                watched.folders.push(folder);
            }
        }
        watched
    }

    fn all(&self) -> impl Iterator<Item = &PathBuf> {
        self.folders.iter().chain(&self.files)
    }

    fn holds(&self, path: &Path) -> bool {
        self.all().any(|watched| path.starts_with(watched))
    }

    fn is_changed_by(&self, event: &Event) -> bool {
        let matters = |path: &PathBuf| self.holds(path) && !files::is_hidden(path);
        event.need_rescan() || (!event.kind.is_access() && event.paths.iter().any(matters))
    }
}
