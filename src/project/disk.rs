//! A project's files under other hands: noticing changes, reading them again, and deleting so that it can be undone.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{FOLDERS, Opened, Project, files, starter};
use crate::content::{Asset, Id};
use crate::error::{Error, Result};
use crate::random::Digest;

/// Deleted files go here, in the project's folder. It is hidden, so nothing in it is loaded.
const TRASH: &str = ".trash";

pub(super) fn digest(bytes: &[u8]) -> u64 {
    Digest::default().with(bytes).0
}

/// Keeps other editors from saving into a file's folder until this is dropped, where the system has such locks.
pub(super) fn take_turn(file: &Path) -> Option<File> {
    let folder = File::open(std::path::absolute(file).ok()?.parent()?).ok()?;
    // A save takes moments. One that never ends must not hang this editor too.
    for _ in 0..100 {
        match folder.try_lock() {
            Err(fs::TryLockError::WouldBlock) => {
                std::thread::sleep(std::time::Duration::from_millis(10))
            }
            _ => break,
        }
    }
    Some(folder)
}

/// The time and size of every file of a project, which is cheap to take and to compare.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Stamps(Vec<(PathBuf, Option<(SystemTime, u64)>)>);

impl Stamps {
    pub fn take(root: Option<&Path>, outside: &[PathBuf]) -> Self {
        let inside = root
            .into_iter()
            .flat_map(|root| {
                FOLDERS.map(|(folder, _)| files::walk(&root.join(folder), &mut Vec::new()))
            })
            .flatten();
        let stamp = |path: PathBuf| {
            let stamp = fs::metadata(&path)
                .ok()
                .and_then(|it| Some((it.modified().ok()?, it.len())));
            (path, stamp)
        };
        Self(inside.chain(outside.iter().cloned()).map(stamp).collect())
    }
}

/// What it takes to undo a deletion.
#[derive(Debug)]
pub(crate) struct Deleted {
    home: PathBuf,
    kept: PathBuf,
    asset: Option<Asset>,
}

impl Project {
    /// The files that were opened from outside the project's folder.
    pub(crate) fn outside_files(&self) -> Vec<PathBuf> {
        self.files
            .values()
            .filter(|path| path.is_absolute())
            .cloned()
            .collect()
    }

    /// Whether a thing's file is there, and is not what was last read or written here.
    pub(crate) fn changed_on_disk(&self, id: &Id) -> bool {
        let on_disk = self
            .path(id)
            .ok()
            .filter(|path| path.exists())
            .map(|path| files::read(&path).map_or(0, |bytes| digest(&bytes)));
        on_disk.is_some() && on_disk != self.digests.get(id).copied()
    }

    /// Lets the next save replace a file that changed on disk, once a copy of that is kept. Gives the copy.
    pub(crate) fn overrule(&mut self, id: &Id) -> Result<Option<PathBuf>> {
        let path = self.path(id)?;
        let Ok(bytes) = files::read(&path) else {
            return Ok(None);
        };
        let copy = files::keep_copy(&path)?;
        self.digests.insert(id.clone(), digest(&bytes));
        Ok(Some(copy))
    }

    /// Whether saving a thing would drop comments from its file.
    pub(crate) fn would_lose_comments(&self, id: &Id) -> bool {
        let text = self
            .path(id)
            .and_then(|path| crate::formats::text::decode(&files::read(&path)?));
        text.is_ok_and(|text| crate::formats::ron::has_inner_comments(&text))
    }

    /// The project as its files are now. Where one has become unreadable, the thing stays as it was.
    pub(crate) fn read_again(&self) -> Result<Self> {
        let mut fresh = self
            .root
            .as_ref()
            .map_or_else(|| Ok(Self::starter()), Self::open)?;
        for (id, path) in self.files.iter().filter(|(_, path)| path.is_absolute()) {
            match Opened::read(path, &fresh.library) {
                Ok(Opened::Asset(_, asset)) if asset.kind() == id.kind => {
                    fresh.adopt(id, asset, path)
                }
                other => {
                    fresh.files.insert(id.clone(), path.clone());
                    fresh.broken.extend(other.err());
                }
            }
        }
        for (id, old) in self.library.assets() {
            match fresh.library.asset(&id) {
                // Equal things stay the same allocation, so that what was drawn from them need not be again.
                Ok(new) if new == old => fresh.library.insert(&id.name, old.clone()),
                Err(_) if fresh.has_file(&id) => {
                    fresh.library.insert(&id.name, old.clone());
                    fresh.digests.insert(
                        id.clone(),
                        self.digests.get(&id).copied().unwrap_or_default(),
                    );
                }
                _ => {}
            }
        }
        Ok(fresh)
    }

    /// Moves a thing's file to the trash. A built-in thing of its name shows again.
    pub(crate) fn delete(&mut self, id: &Id) -> Result<Option<Deleted>> {
        let mut deleted = None;
        if let Some(home) = self
            .path(id)
            .ok()
            .filter(|path| self.has_file(id) && path.exists())
        {
            let trash = self
                .root
                .as_deref()
                .filter(|root| home.starts_with(root))
                .or(home.parent())
                .unwrap_or(Path::new("."))
                .join(TRASH);
            let kept = trash.join(
                crate::content::unused_name(&id.name, |name| {
                    trash.join(format!("{name}.ron")).exists()
                }) + ".ron",
            );
            files::create(&kept, &files::read(&home)?)?;
            fs::remove_file(&home).map_err(|error| Error::io("delete", &home, &error))?;
            deleted = Some(Deleted {
                home,
                kept,
                asset: self.library.asset(id).ok().cloned(),
            });
        }
        self.files.remove(id);
        self.digests.remove(id);
        match starter::assets().asset(id) {
            Ok(built_in) => self.library.insert(&id.name, built_in.clone()),
            Err(_) => self.library.remove(id),
        }
        Ok(deleted)
    }

    /// Puts a deleted file back, byte for byte.
    pub(crate) fn undelete(
        &mut self,
        id: &Id,
        Deleted { home, kept, asset }: &Deleted,
    ) -> Result<()> {
        files::create(home, &files::read(kept)?)?;
        _ = fs::remove_file(kept);
        asset
            .iter()
            .for_each(|asset| self.adopt(id, asset.clone(), home));
        Ok(())
    }
}
