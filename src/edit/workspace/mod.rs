//! A project together with its unsaved edits.

mod disk;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::{Gesture, History};
use crate::content::{Asset, Id, Kind, Library, check_name, field};
use crate::error::{Result, fail};
use crate::project::{Deleted, Project};

#[derive(Debug)]
pub struct Workspace {
    project: Project,
    documents: BTreeMap<Id, History<Asset>>,
    /// The project's library with every document's present state laid over it.
    library: Library,
    revision: u64,
    assets_revision: u64,
    /// Goes up whenever the project's files are changed from here.
    saves: u64,
    /// The documents that were edited here and changed on disk too.
    conflicts: BTreeSet<Id>,
    /// The latest is last.
    trash: Vec<Deletion>,
}

#[derive(Debug)]
struct Deletion {
    id: Id,
    file: Option<Deleted>,
    edits: Option<History<Asset>>,
    /// The revision just after.
    revision: u64,
}

impl Workspace {
    pub fn new(project: Project) -> Self {
        Self {
            library: project.library.clone(),
            project,
            documents: BTreeMap::new(),
            revision: 0,
            assets_revision: 0,
            saves: 0,
            conflicts: BTreeSet::new(),
            trash: Vec::new(),
        }
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    /// What previews, checks and play read: unsaved edits included.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// Goes up with every change, so that work done on an older library can be told apart.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Like [`Self::revision`], but presets and prefabs do not count.
    pub fn assets_revision(&self) -> u64 {
        self.assets_revision
    }

    fn changed(&mut self, kind: Kind) {
        self.library = self.project.library.clone();
        self.documents
            .iter()
            .for_each(|(id, history)| self.library.insert(&id.name, history.present().clone()));
        self.revision += 1;
        self.assets_revision += u64::from(!matches!(kind, Kind::Preset | Kind::Prefab));
    }

    pub fn history(&self, id: &Id) -> Option<&History<Asset>> {
        self.documents.get(id)
    }

    /// Whether it differs from what is saved.
    pub fn is_unsaved(&self, id: &Id) -> bool {
        self.documents
            .get(id)
            .is_some_and(|history| self.project.library.asset(id).ok() != Some(history.present()))
    }

    pub fn unsaved(&self) -> Vec<Id> {
        self.documents
            .keys()
            .filter(|id| self.is_unsaved(id))
            .cloned()
            .collect()
    }

    pub fn edit(&mut self, id: &Id, label: &str, asset: Asset, gesture: Gesture) {
        let Ok(before) = self.library.asset(id) else {
            return;
        };
        if self
            .documents
            .entry(id.clone())
            .or_insert_with(|| History::new(before.clone()))
            .record(label, asset, gesture)
        {
            self.changed(id.kind);
        }
    }

    /// Goes to a step of a document's history.
    pub fn seek(&mut self, id: &Id, step: usize) {
        if let Some(history) = self.documents.get_mut(id) {
            history.seek(step);
            self.changed(id.kind);
        }
    }

    /// Forgets a document's history, and any edits that were not saved.
    pub fn discard(&mut self, id: &Id) {
        self.documents.remove(id);
        self.conflicts.remove(id);
        self.changed(id.kind);
    }

    pub fn save(&mut self, id: &Id) -> Result<Option<PathBuf>> {
        let Some(history) = self.documents.get(id).filter(|_| self.is_unsaved(id)) else {
            return Ok(None);
        };
        if self.conflicts.contains(id) {
            fail!(
                "\"{}\" has changed on disk too, so it was not saved",
                id.name
            );
        }
        let copy = self.project.save(id, history.present())?;
        self.wrote(id.kind);
        Ok(copy)
    }

    fn wrote(&mut self, kind: Kind) {
        self.saves += 1;
        self.changed(kind);
    }

    /// Copies the starter into a folder and carries on there, edits and all.
    pub fn make_project(&mut self, folder: &Path) -> Result<()> {
        self.project = self.project.copied_to(folder)?;
        self.wrote(Kind::Tile);
        Ok(())
    }

    /// Refuses a name that is unfit for a file or is taken, even in another case.
    pub fn check_new_name(&self, id: &Id) -> Result<()> {
        check_name(&id.name)?;
        if self.project.has_file(id)
            || self
                .library
                .names(id.kind)
                .any(|name| name.to_lowercase() == id.name.to_lowercase())
        {
            fail!(
                "there is already a {} named \"{}\"",
                id.kind.noun(),
                id.name
            );
        }
        Ok(())
    }

    /// `stem` itself if it is free, or else `stem-2`, `stem-3` and so on.
    pub fn free_name(&self, kind: Kind, stem: &str) -> String {
        let names = [stem.to_owned()]
            .into_iter()
            .chain((2..10_000).map(|number| format!("{stem}-{number}")));
        names
            .into_iter()
            .find(|name| self.check_new_name(&Id::new(kind, name)).is_ok())
            .unwrap_or_default()
    }

    /// Adds a thing, which is unsaved until it is saved.
    pub fn create(&mut self, name: &str, asset: Asset) -> Result<Id> {
        let id = Id::new(asset.kind(), name);
        self.check_new_name(&id)?;
        self.documents.insert(id.clone(), History::new(asset));
        self.changed(id.kind);
        Ok(id)
    }

    /// Takes in a thing that was read from a file, under another name if the project has its own.
    pub fn adopt(&mut self, id: Id, asset: Asset, path: &Path) -> Id {
        if let Some(known) = self
            .project
            .id_at(path)
            .filter(|known| self.library.contains(known))
        {
            return known;
        }
        let id = if self.project.stores_at(&id, path) {
            id
        } else {
            Id::new(id.kind, self.free_name(id.kind, &id.name))
        };
        self.project.adopt(&id, asset, path);
        self.wrote(id.kind);
        id
    }

    /// Copies a PNG into the project's assets, and says what it is called there.
    pub fn add_image(&mut self, source: &Path) -> Result<String> {
        let name = self.project.add_image(source)?;
        self.wrote(Kind::Sheet);
        Ok(name)
    }

    /// The things that name this one.
    pub fn users_of(&self, id: &Id) -> Vec<Id> {
        self.library
            .assets()
            .filter(|(_, asset)| names(asset, id))
            .map(|(user, _)| user)
            .collect()
    }

    /// Renames a thing and its file, and every reference to it, saved or not.
    pub fn rename(&mut self, old: &Id, name: &str) -> Result<Id> {
        let new = Id::new(old.kind, name);
        self.check_new_name(&new)?;
        let follow = |asset: &mut Asset| {
            if names(asset, old) {
                field::names_in(asset.fields(), |_, kind, named| {
                    if kind == old.kind && *named == old.name {
                        name.clone_into(named);
                    }
                });
            }
        };
        if self.project.library.contains(old) {
            if !self.project.has_file(old) {
                fail!(
                    "\"{}\" is built in, so it cannot be renamed; duplicate it instead",
                    old.name
                );
            }
            // The old file goes last, so that a failure on the way leaves no reference dangling.
            self.project.copy(old, &new)?;
            let users: Vec<(Id, Asset)> = self
                .project
                .library
                .assets()
                .filter(|(_, asset)| names(asset, old))
                .map(|(id, asset)| (id, asset.clone()))
                .collect();
            for (id, mut asset) in users {
                follow(&mut asset);
                self.project
                    .save(&id, &asset)
                    .inspect_err(|_| self.changed(old.kind))?;
            }
            self.project.delete(old)?;
        }
        if let Some(history) = self.documents.remove(old) {
            self.documents.insert(new.clone(), history);
        }
        self.documents
            .values_mut()
            .for_each(|history| history.rewrite(follow));
        self.wrote(old.kind);
        Ok(new)
    }

    pub fn delete(&mut self, id: &Id) -> Result<()> {
        if self.project.library.contains(id) && !self.project.has_file(id) {
            fail!("\"{}\" is built in, so it cannot be deleted", id.name);
        }
        let (file, edits) = (self.project.delete(id)?, self.documents.remove(id));
        self.conflicts.remove(id);
        self.wrote(id.kind);
        self.trash.push(Deletion {
            id: id.clone(),
            file,
            edits,
            revision: self.revision,
        });
        Ok(())
    }

    /// The thing that was deleted last, and whether nothing has changed since.
    pub fn last_deleted(&self) -> Option<(&Id, bool)> {
        self.trash
            .last()
            .map(|Deletion { id, revision, .. }| (id, *revision == self.revision))
    }

    /// Brings back the thing that was deleted last, with its unsaved edits and their history.
    pub fn undelete(&mut self) -> Result<Id> {
        let Some(Deletion {
            id, file, edits, ..
        }) = self.trash.last_mut()
        else {
            fail!("nothing has been deleted")
        };
        if self.project.has_file(id) || self.documents.contains_key(id) {
            fail!(
                "there is another {} named \"{}\" now; rename it first",
                id.kind.noun(),
                id.name
            );
        }
        file.iter()
            .try_for_each(|deleted| self.project.undelete(id, deleted))?;
        let id = id.clone();
        self.documents
            .extend(edits.take().map(|history| (id.clone(), history)));
        self.trash.pop();
        self.wrote(id.kind);
        Ok(id)
    }
}

fn names(asset: &Asset, id: &Id) -> bool {
    asset.references().iter().any(|(_, named)| named == id)
}
