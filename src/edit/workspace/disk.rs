//! The open documents against their files: reloading, conflicts, and recovered drafts.

use std::path::PathBuf;

use super::Workspace;
use crate::content::{Id, Kind};
use crate::edit::{Draft, Gesture, History};
use crate::error::Result;
use crate::project::Project;

impl Workspace {
    /// Tells a project that was read before the latest save from one that was read after.
    pub fn saves(&self) -> u64 {
        self.saves
    }

    /// Takes on the project as it now is on disk, and gives the documents that were reloaded.
    /// For those that are open, the reload is one more undo step. One with unsaved edits becomes a conflict instead.
    pub fn reload(&mut self, fresh: Project, open: &[Id], gesture: Gesture) -> Vec<Id> {
        let old = std::mem::replace(&mut self.project, fresh);
        let ids: std::collections::BTreeSet<Id> = old
            .library
            .assets()
            .chain(self.project.library.assets())
            .map(|(id, _)| id)
            .collect();
        let changed: Vec<Id> = ids
            .into_iter()
            .filter(|id| old.library.asset(id).ok() != self.project.library.asset(id).ok())
            .collect();
        for id in &changed {
            let (before, after) = (
                old.library.asset(id).ok(),
                self.project.library.asset(id).ok(),
            );
            if let Some(before) = before.filter(|_| open.contains(id)) {
                self.documents
                    .entry(id.clone())
                    .or_insert_with(|| History::new(before.clone()));
            }
            // A document whose file is gone stays, as an unsaved one.
            match (self.documents.get_mut(id), after) {
                (Some(history), Some(after)) if history.present() == after => {
                    _ = self.conflicts.remove(id)
                }
                (Some(history), Some(after)) if Some(history.present()) == before => {
                    _ = history.record("Reloaded from disk", after.clone(), gesture)
                }
                (Some(_), Some(_)) => _ = self.conflicts.insert(id.clone()),
                _ => {}
            }
        }
        if !changed.is_empty()
            || old.broken_files() != self.project.broken_files()
            || !old.library.has_same_images(&self.project.library)
        {
            self.changed(Kind::Tile);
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
        self.saves += 1;
        Ok(copy)
    }

    /// Settles a conflict for the file. Undo brings back the edits made here.
    pub fn take_theirs(&mut self, id: &Id, gesture: Gesture) -> Result<()> {
        self.reload(self.project.read_again()?, &[], gesture);
        if self.project.changed_on_disk(id) {
            return Err(crate::Error::new("it cannot be read; Problems says why")
                .in_file(self.library.file(id)));
        }
        self.edit(
            id,
            "Reloaded from disk",
            self.project.library.asset(id)?.clone(),
            gesture,
        );
        self.conflicts.remove(id);
        Ok(())
    }

    pub fn drafts(&self) -> Vec<Draft> {
        let draft = |id: Id| {
            let file = self
                .project
                .path(&id)
                .ok()
                .filter(|path| self.project.outside_files().contains(path));
            Some(Draft {
                asset: self.library.asset(&id).ok()?.clone(),
                name: id.name,
                file,
            })
        };
        self.unsaved().into_iter().filter_map(draft).collect()
    }

    /// Puts a recovered draft back as an unsaved edit. No file is touched.
    pub fn restore(&mut self, Draft { name, asset, file }: Draft, gesture: Gesture) -> Id {
        let mut id = Id::new(asset.kind(), name);
        if let Some((Ok(crate::project::Opened::Asset(saved, on_disk)), file)) =
            file.map(|file| (crate::project::Opened::read(&file, &self.library), file))
        {
            id = if saved.kind == id.kind {
                self.adopt(saved, on_disk, &file)
            } else {
                id
            };
        }
        if self.library.contains(&id) {
            self.edit(&id, "Recovered", asset, gesture);
        } else {
            self.documents.insert(id.clone(), History::new(asset));
            self.changed(id.kind);
        }
        id
    }
}
