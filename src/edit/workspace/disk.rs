//! The open documents against their files: reloading, conflicts, and recovered drafts.

use std::collections::BTreeSet;
use std::mem;
use std::path::PathBuf;

use super::Workspace;
use crate::content::{Asset, Id, Kind, Library};
use crate::edit::{Draft, Gesture, History};
use crate::error::{Error, Result};
use crate::formats::ron;
use crate::project::{Opened, Project, files};

impl Workspace {
    /// Tells a project that was read before the latest save from one that was read after.
    pub fn saves(&self) -> u64 {
        self.saves
    }

    /// Takes on the project as it now is on disk, and gives the documents that were reloaded.
    /// For those that are open, the reload is one more undo step. One with unsaved edits becomes a conflict instead.
    pub fn reload(&mut self, fresh: Project, open: &[Id], gesture: Gesture) -> Vec<Id> {
        let old = mem::replace(&mut self.project, fresh);
        let changed = differing_assets(&old.library, &self.project.library);
        for id in &changed {
            let before = old.library.asset(id).ok();
            if let Some(before) = before
                && open.contains(id)
            {
                self.documents
                    .entry(id.clone())
                    .or_insert_with(|| History::new(before.clone()));
            }
            let Some(history) = self.documents.get_mut(id) else {
                continue;
            };
            // A document whose file is gone stays, as an unsaved one.
            let Ok(after) = self.project.library.asset(id) else {
                continue;
            };
            if history.present() == after {
                self.conflicts.remove(id);
            } else if Some(history.present()) == before {
                history.record("Reloaded from disk", after.clone(), gesture);
            } else {
                self.conflicts.insert(id.clone());
            }
        }
        if !changed.is_empty()
            || old.broken_files() != self.project.broken_files()
            || !old.library.has_same_images(&self.project.library)
        {
            self.rebuild_library(Kind::Tile);
        }
        changed
            .into_iter()
            .filter(|id| !self.conflicts.contains(id) && self.project.library.contains(id))
            .collect()
    }

    /// Whether saving a document would write over a change that was made elsewhere.
    pub fn is_in_conflict(&self, id: &Id) -> bool {
        self.is_unsaved(id) && (self.conflicts.contains(id) || self.project.changed_on_disk(id))
    }

    pub fn conflicts(&self) -> impl Iterator<Item = &Id> {
        self.conflicts.iter().filter(|id| self.is_unsaved(id))
    }

    /// Settles a conflict for the edits made here, and gives the copy that is kept of the other version.
    pub fn keep_ours(&mut self, id: &Id) -> Result<Option<PathBuf>> {
        let copy = self.project.overrule(id)?;
        self.conflicts.remove(id);
        self.record_save(id.kind);
        Ok(copy)
    }

    /// Settles a conflict for the file. Undo brings back the edits made here.
    pub fn take_theirs(&mut self, id: &Id, gesture: Gesture) -> Result<()> {
        self.reload(self.project.read_again()?, &[], gesture);
        // A built-in asset may be standing in for a broken file, and is not the file's version.
        if self.project.changed_on_disk(id) || self.read_file(id).is_err() {
            let error = Error::new("it cannot be read; Problems says why");
            return Err(error.in_file(self.library.file(id)));
        }
        let theirs = self.project.library.asset(id)?.clone();
        self.edit(id, "Reloaded from disk", theirs, gesture);
        self.conflicts.remove(id);
        Ok(())
    }

    /// Every unsaved document, for the recovery copy.
    pub fn drafts(&self) -> Vec<Draft> {
        self.unsaved()
            .into_iter()
            .filter_map(|id| self.draft(id))
            .collect()
    }

    fn draft(&self, id: Id) -> Option<Draft> {
        let path = self.project.path(&id).ok();
        // Edits that are in conflict were not made from what is saved now.
        let base = if self.conflicts.contains(&id) {
            None
        } else {
            self.project.library.asset(&id).ok().cloned()
        };
        Some(Draft {
            base,
            asset: self.library.asset(&id).ok()?.clone(),
            name: id.name,
            file: path.filter(|path| self.project.outside_files().any(|(_, file)| file == path)),
        })
    }

    /// Puts a recovered draft back as an unsaved edit. No file is touched.
    /// It is a conflict if its file is not known to be the one that the edits were made from.
    pub fn restore(&mut self, draft: Draft, gesture: Gesture) -> Id {
        let Draft {
            name,
            asset,
            file,
            base,
        } = draft;
        let mut id = Id::new(asset.kind(), name);
        if let Some(file) = file
            && let Ok(Opened::Asset(saved_id, on_disk)) = Opened::read(&file, &self.library)
            && saved_id.kind == id.kind
        {
            id = self.adopt(saved_id, on_disk, &file);
        }
        let is_conflict = match self.read_file(&id) {
            Ok(None) => false,
            Ok(Some(on_disk)) => on_disk != asset && Some(on_disk) != base,
            Err(_) => true,
        };
        if is_conflict {
            self.conflicts.insert(id.clone());
        }
        if self.library.asset(&id).is_ok() {
            self.edit(&id, "Recovered", asset, gesture);
        } else {
            self.documents.insert(id.clone(), History::new(asset));
            self.rebuild_library(id.kind);
        }
        id
    }

    /// What is in the file that saving a document would replace, if there is such a file.
    fn read_file(&self, id: &Id) -> Result<Option<Asset>> {
        match self.project.path(id) {
            Ok(path) if path.exists() => {
                ron::read_asset(&files::read_text(&path)?, Some(id.kind)).map(Some)
            }
            _ => Ok(None),
        }
    }
}

/// The assets that were added, removed or changed, in order.
fn differing_assets(old: &Library, new: &Library) -> Vec<Id> {
    let ids: BTreeSet<Id> = old.assets().chain(new.assets()).map(|(id, _)| id).collect();
    ids.into_iter()
        .filter(|id| old.asset(id).ok() != new.asset(id).ok())
        .collect()
}
