//! Moves an asset's file and rewrites the files that use it: all of them, or none.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Project, files};
use crate::content::{Asset, Id};
use crate::error::{Error, Result};
use crate::formats::ron;

/// A file that a rename has written, and what it takes to put the old one back.
#[derive(Debug)]
pub(crate) struct Rewritten {
    /// What its asset is called after the rename.
    id: Id,
    path: PathBuf,
    /// None if the asset was built in, and had no file.
    before: Option<Vec<u8>>,
    digest_after: u64,
    /// The folder that had to be made for it.
    new_folder: Option<PathBuf>,
    /// The copy that keeps the comments of the old file.
    pub copy: Option<PathBuf>,
}

impl Project {
    /// Saves the `changed` assets, and moves the file of `old` to the name of `new`, which may be the same.
    /// If that fails, the files and the project are left as they were.
    ///
    /// `undone` is what an earlier rename wrote, if this one takes it back. Those of its files that have not changed
    /// since get their old bytes again.
    pub(crate) fn rename(
        &mut self,
        old: &Id,
        new: &Id,
        changed: &[(Id, Asset)],
        undone: &[Rewritten],
    ) -> Result<Vec<Rewritten>> {
        let moves = old != new && self.has_file(old);
        if moves {
            self.check_rewritable(old)?;
        }
        for (id, _) in changed {
            self.check_rewritable(id)?;
        }

        let mut renamed = self.clone();
        let mut written = Vec::new();
        for (id, asset) in changed {
            match renamed.rewrite(id, asset, undone) {
                Ok(file) => written.push(file),
                Err(error) => return Err(roll_back(&written, error)),
            }
        }
        // This goes last, so that it never has to be taken back.
        if moves && let Err(error) = renamed.move_file(old, new) {
            return Err(roll_back(&written, error));
        }
        renamed.inherit_built_ins();
        *self = renamed;

        remove_leftovers(undone);
        for file in &mut written {
            if file.id == *old {
                file.id = new.clone();
            }
        }
        Ok(written)
    }

    /// Refuses a file that is read-only, or that holds something other than the asset that is known here.
    fn check_rewritable(&self, id: &Id) -> Result<()> {
        let path = self.path(id)?;
        let Ok(metadata) = fs::metadata(&path) else {
            return Ok(());
        };
        // A built-in asset may be standing in for a broken file, which is not to be lost.
        let asset = files::read_text(&path).and_then(|text| ron::read_asset(&text, Some(id.kind)));
        let cause = if asset.is_err() {
            "it cannot be read"
        } else if self.changed_on_disk(id) {
            "it has changed since it was read"
        } else if metadata.permissions().readonly() {
            "it is read-only"
        } else {
            return Ok(());
        };
        Err(Error::new(format!("{cause}, so nothing was changed")).in_file(path))
    }

    fn rewrite(&mut self, id: &Id, asset: &Asset, undone: &[Rewritten]) -> Result<Rewritten> {
        let path = self.path(id)?;
        let before = path.exists().then(|| files::read(&path)).transpose()?;
        let missing_folder = path.parent().filter(|folder| !folder.exists());
        let new_folder = missing_folder.map(Path::to_owned);
        let digest = before.as_deref().map(files::digest);
        let untouched = undone
            .iter()
            .find(|file| file.id == *id && Some(file.digest_after) == digest);
        let mut copy = None;
        if let Some(file) = untouched {
            put_back(&path, file.before.as_deref())?;
            match file.before {
                Some(_) => self.adopt(id, asset.clone(), &path),
                None => self.forget(id),
            }
        } else {
            copy = self.save(id, asset)?;
        }
        Ok(Rewritten {
            id: id.clone(),
            digest_after: files::digest_of(&path),
            path,
            before,
            new_folder,
            copy,
        })
    }

    /// Gives a file another name in the same folder.
    fn move_file(&mut self, old: &Id, new: &Id) -> Result<()> {
        let asset = self.library.asset(old)?.clone();
        let source = self.path(old)?;
        let target = source.with_file_name(format!("{}.ron", new.name));
        // Where file names ignore case, the target may be this very file.
        if target.symlink_metadata().is_ok() && !self.stores_at(old, &target) {
            return Err(Error::new("this file is in the way").in_file(target));
        }
        fs::rename(&source, &target).map_err(|error| Error::io("rename", &source, &error))?;
        self.forget(old);
        self.adopt(new, asset, &target);
        Ok(())
    }
}

/// Gives a file its old bytes, or removes it if it had none.
fn put_back(path: &Path, before: Option<&[u8]>) -> Result<()> {
    match before {
        Some(bytes) => files::write_bytes(path, bytes),
        None => fs::remove_file(path).map_err(|error| Error::io("delete", path, &error)),
    }
}

/// Puts back the files that were written before a failure, and adds to its error how that went.
fn roll_back(written: &[Rewritten], error: Error) -> Error {
    let mut stuck = Vec::new();
    for file in written {
        if put_back(&file.path, file.before.as_deref()).is_err() {
            stuck.push(file.path.display().to_string());
        }
    }
    remove_leftovers(written);
    if stuck.is_empty() {
        error.within("nothing was changed")
    } else {
        let stuck = stuck.join(", ");
        error.within(format!("{stuck} could not be put back after this failure"))
    }
}

/// Removes the copies of files that are whole again, and the new folders that are empty again.
fn remove_leftovers(written: &[Rewritten]) {
    for file in written {
        if let Some(copy) = &file.copy
            && let Ok(bytes) = files::read(copy)
            && files::read(&file.path) == Ok(bytes)
        {
            _ = fs::remove_file(copy);
        }
        if let Some(folder) = &file.new_folder {
            _ = fs::remove_dir(folder);
        }
    }
}
