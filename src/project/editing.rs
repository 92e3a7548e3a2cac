//! What the editor does to a project's files, while other hands may change them too: saving, reading again, and
//! deleting so that it can be undone.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::opened::Opened;
use super::saving::save_asset;
use super::{Project, files, starter};
use crate::content::{Asset, Id, Kind, Library, Prefab, unused_name};
use crate::error::{Error, Result};
use crate::formats::ron;

/// Deleted files go here, in the project's folder. It is hidden, so nothing in it is loaded.
const TRASH: &str = ".trash";

/// What it takes to undo a deletion.
#[derive(Debug)]
pub(crate) struct Deleted {
    home: PathBuf,
    in_trash: PathBuf,
    /// None if the file was broken.
    asset: Option<Asset>,
}

impl Project {
    /// The project as it would be if some edited assets were saved.
    #[must_use]
    pub(crate) fn with_edits(&self, edited: &Library, ids: Vec<Id>) -> Self {
        let mut project = Self {
            library: edited.clone(),
            ..self.clone()
        };
        for id in ids {
            let file = edited.file(&id);
            project.files.entry(id).or_insert(file);
        }
        project
    }

    /// Writes a copy of the starter into a folder, keeping any files from elsewhere that this project has taken in.
    pub(crate) fn copied_to(&self, folder: &Path) -> Result<Self> {
        let mut copy = Self::create(folder)?;
        for (id, path) in self.outside_files() {
            copy.adopt(id, self.library.asset(id)?.clone(), path);
        }
        Ok(copy)
    }

    /// The files that were opened from outside the project's folder.
    pub(crate) fn outside_files(&self) -> impl Iterator<Item = (&Id, &PathBuf)> {
        self.files.iter().filter(|(_, path)| path.is_absolute())
    }

    /// Saves an asset in its file, or in a new one, keeping the comment at the top of an old one.
    pub(crate) fn save(&mut self, id: &Id, asset: &Asset) -> Result<Option<PathBuf>> {
        let path = &self.path_beside_its_like(id, asset)?;
        files::make_room_for(path)?;
        let _lock = lock_folder_of(path);
        if self.changed_on_disk(id) {
            return Err(Error::new(
                "the file has changed since it was read, so it was left as it is",
            )
            .in_file(path));
        }
        let copy_of_hidden = self.make_way_for(id)?;
        let copy = save_asset(asset, "", path)?.or(copy_of_hidden);
        self.adopt(id, asset.clone(), path);
        Ok(copy)
    }

    /// Where an asset is saved. A new prefab goes in the folder that has the most of its role.
    fn path_beside_its_like(&self, id: &Id, asset: &Asset) -> Result<PathBuf> {
        let usual = self.path(id)?;
        let (Asset::Prefab(new), Some(root)) = (asset, self.root()) else {
            return Ok(usual);
        };
        if self.has_file(id) || usual.exists() {
            return Ok(usual);
        }
        let mut counts: BTreeMap<&Path, usize> = BTreeMap::new();
        for (name, _) in self
            .library
            .all::<Prefab>()
            .filter(|(_, prefab)| prefab.role == new.role)
        {
            let file = self.files.get(&Id::new(Kind::Prefab, name));
            if let Some(folder) = file
                .filter(|file| file.is_relative())
                .and_then(|file| file.parent())
            {
                *counts.entry(folder).or_default() += 1;
            }
        }
        let fullest = counts.into_iter().rev().max_by_key(|&(_, count)| count);
        let beside = fullest.map(|(folder, _)| root.join(folder).join(format!("{}.ron", id.name)));
        // A file that has appeared there since the project was read is not to be written over.
        Ok(beside.filter(|path| !path.exists()).unwrap_or(usual))
    }

    /// The names of the assets of a kind that have files, broken or not.
    pub(crate) fn names_with_files(&self, kind: Kind) -> impl Iterator<Item = &str> {
        let ids = self
            .files
            .keys()
            .filter(move |id| id.kind == kind && !self.is_hidden(id));
        ids.map(|id| id.name.as_str())
    }

    /// Whether a project that has no file for an asset gets a built-in one.
    pub(crate) fn has_built_in(&self, id: &Id) -> bool {
        starter::inherited_by(&self.manifest).contains(id) && !self.is_hidden(id)
    }

    /// Copies an image into `assets`, unless it is there already, and says what it is called.
    pub(crate) fn add_image(&mut self, source: &Path) -> Result<String> {
        let new = self.new_image(source)?;
        files::create_all(new.file().as_slice())?;
        self.library.insert_image(new.name.clone(), Ok(new.image));
        Ok(new.name)
    }

    /// Whether an asset's file is there, and is not what was last read or written here.
    pub(crate) fn changed_on_disk(&self, id: &Id) -> bool {
        self.path(id).is_ok_and(|path| {
            path.exists() && self.digests.get(id) != Some(&files::digest_of(&path))
        })
    }

    /// Lets the next save replace a file that changed on disk, once a copy of that is kept. Gives the copy.
    pub(crate) fn overrule(&mut self, id: &Id) -> Result<Option<PathBuf>> {
        let path = self.path(id)?;
        if !path.exists() {
            return Ok(None);
        }
        let bytes = files::read(&path)?;
        let copy = files::keep_copy(&path)?;
        self.digests.insert(id.clone(), files::digest(&bytes));
        Ok(Some(copy))
    }

    /// Whether saving an asset would drop comments from its file.
    pub(crate) fn would_lose_comments(&self, id: &Id) -> bool {
        let text = self.path(id).and_then(|path| files::read_text(&path));
        text.is_ok_and(|text| ron::has_inner_comments(&text))
    }

    /// The project as its files are now. Where one has become unreadable, the asset stays as it was.
    pub(crate) fn read_again(&self) -> Result<Self> {
        let mut fresh = match &self.root {
            Some(root) => Self::open(root)?,
            None => Self::starter(),
        };
        for (id, path) in self.outside_files() {
            fresh.files.insert(id.clone(), path.clone());
            match Opened::read(path, &fresh.library) {
                Ok(Opened::Asset(_, asset)) if asset.kind() == id.kind => {
                    fresh.adopt(id, asset, path)
                }
                Ok(_) => {}
                Err(error) => fresh.broken.push(error),
            }
        }
        for (id, old) in self.library.assets() {
            match fresh.library.asset(&id) {
                // Equal assets stay the same allocation, so that what was drawn from them need not be again.
                Ok(new) if new == old => fresh.library.insert(&id.name, old.clone()),
                Err(_) if fresh.has_file(&id) && !fresh.is_hidden(&id) => {
                    fresh.library.insert(&id.name, old.clone());
                    let digest = self.digests.get(&id).copied().unwrap_or_default();
                    fresh.digests.insert(id, digest);
                }
                _ => {}
            }
        }
        Ok(fresh)
    }

    /// Moves an asset's file to the trash. A built-in asset of its name shows again.
    pub(crate) fn delete(&mut self, id: &Id) -> Result<Option<Deleted>> {
        let deleted = match self.path(id) {
            Ok(home) if self.has_file(id) && home.exists() => Some(self.move_to_trash(id, home)?),
            _ => None,
        };
        self.forget(id);
        self.inherit_built_ins();
        Ok(deleted)
    }

    /// Takes out an asset whose file is gone.
    pub(super) fn forget(&mut self, id: &Id) {
        self.files.remove(id);
        self.digests.remove(id);
        self.library.remove(id);
    }

    /// Has the built-in assets that opening the folder again would give.
    pub(super) fn inherit_built_ins(&mut self) {
        for (id, asset) in starter::inherited_by(&self.manifest).assets() {
            if !self.has_file(&id) {
                self.library.insert(&id.name, asset.clone());
            }
        }
        self.drop_unwanted();
    }

    fn move_to_trash(&self, id: &Id, home: PathBuf) -> Result<Deleted> {
        let trash = match self.root() {
            Some(root) if home.starts_with(root) => root.join(TRASH),
            _ => home.with_file_name(TRASH),
        };
        let path_for = |name: &str| trash.join(format!("{name}.ron"));
        let in_trash = path_for(&unused_name(&id.name, |name| path_for(name).exists()));
        files::create(&in_trash, &files::read(&home)?)?;
        fs::remove_file(&home).map_err(|error| Error::io("delete", &home, &error))?;
        Ok(Deleted {
            home,
            in_trash,
            asset: self.library.asset(id).ok().cloned(),
        })
    }

    /// Puts a deleted file back, byte for byte.
    pub(crate) fn undelete(&mut self, id: &Id, deleted: &Deleted) -> Result<()> {
        files::create(&deleted.home, &files::read(&deleted.in_trash)?)?;
        _ = fs::remove_file(&deleted.in_trash);
        if let Some(asset) = &deleted.asset {
            self.adopt(id, asset.clone(), &deleted.home);
            self.inherit_built_ins();
        }
        Ok(())
    }
}

/// Keeps other editors from saving into a file's folder until this is dropped, where the system has such locks.
fn lock_folder_of(file: &Path) -> Option<File> {
    // A save takes moments. One that never ends must not hang this editor too.
    for _ in 0..100 {
        match try_lock_folder(files::folder_of(file)) {
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(10)),
            outcome => return outcome.ok(),
        }
    }
    None
}

#[cfg(not(windows))]
fn try_lock_folder(folder: &Path) -> std::result::Result<File, TryLockError> {
    let folder = File::open(folder).map_err(TryLockError::Error)?;
    folder.try_lock()?;
    Ok(folder)
}

/// Windows cannot lock a folder. The lock is a file in it that only one can open, and that goes when it is closed.
#[cfg(windows)]
fn try_lock_folder(folder: &Path) -> std::result::Result<File, TryLockError> {
    use std::os::windows::fs::OpenOptionsExt as _;

    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    // This is also the answer while the last holder's file is being deleted.
    const ERROR_ACCESS_DENIED: i32 = 5;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .share_mode(0)
        .custom_flags(FILE_FLAG_DELETE_ON_CLOSE)
        .open(folder.join(".saving.lock"))
        .map_err(|error| match error.raw_os_error() {
            Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION) => TryLockError::WouldBlock,
            _ => TryLockError::Error(error),
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_locked_by_one_at_a_time_and_nothing_is_left_in_it() {
        let folder = tempfile::tempdir().unwrap();
        let held = lock_folder_of(&folder.path().join("a.ron")).unwrap();
        assert!(matches!(
            try_lock_folder(folder.path()),
            Err(TryLockError::WouldBlock)
        ));
        drop(held);
        assert!(lock_folder_of(&folder.path().join("b.ron")).is_some());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[test]
    fn a_file_is_known_by_its_name_in_another_case() {
        let folder = tempfile::tempdir().unwrap();
        let project = Project::create(folder.path()).unwrap();
        let typed = folder.path().join("presets/Grove.ron");
        // A link stands in for a file system that ignores case.
        #[cfg(unix)]
        if !typed.exists() {
            std::os::unix::fs::symlink("grove.ron", &typed).unwrap();
        }
        assert_eq!(project.id_at(&typed), Some(Id::new(Kind::Preset, "grove")));
    }
}
