//! A project together with its unsaved edits.

mod disk;
mod field_change;
mod hiding;
mod renaming;
mod uses;

use std::collections::{BTreeMap, BTreeSet};
use std::iter;
use std::path::{Path, PathBuf};

pub use field_change::FieldChange;
pub use uses::Rename;

use super::{Gesture, History};
use crate::content::{Asset, Id, Kind, Library, check_name};
use crate::error::{Error, Result, fail};
use crate::project::{Deleted, Imported, Project, Rewritten};

/// The saved project, and the history of each asset that has been edited.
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
    /// The latest is last.
    renames: Vec<Renamed>,
}

/// What it takes to bring a deleted asset back.
#[derive(Debug)]
struct Deletion {
    id: Id,
    file: Option<Deleted>,
    edits: Option<History<Asset>>,
    /// The revision just after.
    revision: u64,
}

/// What it takes to undo a rename.
#[derive(Debug)]
struct Renamed {
    back: Rename,
    /// What was saved just before.
    before: Library,
    /// What was saved just after.
    after: Library,
    files: Vec<Rewritten>,
    /// The unsaved edits just before, which a change of field may have taken values from.
    documents: BTreeMap<Id, History<Asset>>,
    /// The revision just after.
    revision: u64,
    /// Nothing else was done between the previous rename and this one.
    follows_a_rename: bool,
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
            renames: Vec::new(),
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

    /// Has to follow every change. `kind` is the kind of asset that changed.
    fn rebuild_library(&mut self, kind: Kind) {
        self.library = self.project.library.clone();
        for (id, history) in &self.documents {
            self.library.insert(&id.name, history.present().clone());
        }
        self.revision += 1;
        if !matches!(kind, Kind::Preset | Kind::Prefab) {
            self.assets_revision += 1;
        }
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
        let history = self
            .documents
            .entry(id.clone())
            .or_insert_with(|| History::new(before.clone()));
        if history.record(label, asset, gesture) {
            self.rebuild_library(id.kind);
        }
    }

    /// Goes to a step of a document's history.
    pub fn seek(&mut self, id: &Id, step: usize) {
        if let Some(history) = self.documents.get_mut(id) {
            history.seek(step);
            self.rebuild_library(id.kind);
        }
    }

    /// Forgets a document's history, and any edits that were not saved.
    pub fn discard(&mut self, id: &Id) {
        self.documents.remove(id);
        self.conflicts.remove(id);
        self.rebuild_library(id.kind);
    }

    /// Gives the copy that is kept of the old file, if saving would have lost some of it.
    pub fn save(&mut self, id: &Id) -> Result<Option<PathBuf>> {
        if !self.is_unsaved(id) {
            return Ok(None);
        }
        if self.conflicts.contains(id) {
            fail!(
                "\"{}\" has changed on disk too, so it was not saved",
                id.name
            );
        }
        let copy = self.project.save(id, self.documents[id].present())?;
        self.record_save(id.kind);
        Ok(copy)
    }

    /// Has to follow every change that is made to the project's files from here.
    fn record_save(&mut self, kind: Kind) {
        self.saves += 1;
        self.rebuild_library(kind);
    }

    /// Copies the starter into a folder and carries on there, edits and all.
    pub fn make_project(&mut self, folder: &Path) -> Result<()> {
        self.project = self.project.copied_to(folder)?;
        self.record_save(Kind::Tile);
        Ok(())
    }

    /// Refuses a name that is unfit for a file or is taken, even in another case.
    pub fn check_new_name(&self, id: &Id) -> Result<()> {
        check_name(&id.name)?;
        match self.namesakes(id).first() {
            Some(other) => Err(name_taken(other)),
            None => Ok(()),
        }
    }

    /// The assets of a kind that have a name in any case, those whose files are broken included.
    fn namesakes(&self, id: &Id) -> Vec<Id> {
        let wanted = id.name.to_lowercase();
        self.library
            .names(id.kind)
            .chain(self.project.names_with_files(id.kind))
            .filter(|name| name.to_lowercase() == wanted)
            .map(|name| Id::new(id.kind, name))
            .collect()
    }

    /// Whether an asset comes from the starter, as the project has no file for it.
    pub fn is_built_in(&self, id: &Id) -> bool {
        self.project.library.contains(id) && !self.project.has_file(id)
    }

    /// `stem` itself if it is free, or else `stem-2`, `stem-3` and so on.
    pub fn free_name(&self, kind: Kind, stem: &str) -> String {
        let numbered = (2..10_000).map(|number| format!("{stem}-{number}"));
        iter::once(stem.to_owned())
            .chain(numbered)
            .find(|name| self.check_new_name(&Id::new(kind, name)).is_ok())
            .unwrap_or_default()
    }

    /// Adds an asset, which is unsaved until it is saved.
    pub fn create(&mut self, name: &str, asset: Asset) -> Result<Id> {
        let id = Id::new(asset.kind(), name);
        self.check_new_name(&id)?;
        self.documents.insert(id.clone(), History::new(asset));
        self.rebuild_library(id.kind);
        Ok(id)
    }

    /// Takes in an asset that was read from a file, under another name if the project has its own.
    pub fn adopt(&mut self, id: Id, asset: Asset, path: &Path) -> Id {
        if let Some(known) = self.project.id_at(path)
            && self.library.contains(&known)
        {
            return known;
        }
        let id = if self.project.stores_at(&id, path) {
            id
        } else {
            Id::new(id.kind, self.free_name(id.kind, &id.name))
        };
        self.project.adopt(&id, asset, path);
        self.record_save(id.kind);
        id
    }

    /// Copies an image into the project's assets, and says what it is called there.
    pub fn add_image(&mut self, source: &Path) -> Result<String> {
        let name = self.project.add_image(source)?;
        self.record_save(Kind::Sheet);
        Ok(name)
    }

    /// Writes a Tiled tile set into the project. Gives its palette, and notes of what was guessed or left out.
    pub fn import_tile_set(&mut self, file: &Path, gesture: Gesture) -> Result<(Id, Vec<String>)> {
        let imported = self.project.import_tile_set(file, &[])?;
        self.reload(self.project.read_again()?, &[], gesture);
        self.record_save(Kind::Palette);
        Ok(imported)
    }

    /// Carries out an import that writes its own files into the project, and takes those in.
    pub fn import(
        &mut self,
        import: impl FnOnce(&Project) -> Result<Imported>,
        gesture: Gesture,
    ) -> Result<Imported> {
        let imported = import(&self.project)?;
        self.reload(self.project.read_again()?, &[], gesture);
        self.record_save(Kind::Palette);
        Ok(imported)
    }

    /// The assets that name this one, and the prefabs that are painted with it.
    pub fn users_of(&self, id: &Id) -> Vec<Id> {
        self.library
            .assets()
            .filter(|(_, asset)| uses::uses(asset, id, &self.library))
            .map(|(user, _)| user)
            .collect()
    }

    pub fn delete(&mut self, id: &Id) -> Result<()> {
        if self.is_built_in(id) {
            fail!(
                "\"{}\" is built in, so it cannot be deleted, only hidden",
                id.name
            );
        }
        if id.is_wall_or_floor() && !self.project.has_built_in(id) {
            fail!(
                "every map needs the tile \"{}\", so it cannot be deleted",
                id.name
            );
        }
        let file = self.project.delete(id)?;
        let edits = self.documents.remove(id);
        self.conflicts.remove(id);
        self.record_save(id.kind);
        self.trash.push(Deletion {
            id: id.clone(),
            file,
            edits,
            revision: self.revision,
        });
        Ok(())
    }

    /// The asset that was deleted last, and whether nothing has changed since.
    pub fn last_deleted(&self) -> Option<(&Id, bool)> {
        let deletion = self.trash.last()?;
        Some((&deletion.id, deletion.revision == self.revision))
    }

    /// Brings back the asset that was deleted last, with its unsaved edits and their history.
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
        if let Some(deleted) = file {
            self.project.undelete(id, deleted)?;
        }
        let id = id.clone();
        if let Some(history) = edits.take() {
            self.documents.insert(id.clone(), history);
        }
        self.trash.pop();
        self.record_save(id.kind);
        Ok(id)
    }
}

fn name_taken(id: &Id) -> Error {
    Error::new(format!(
        "there is already a {} named \"{}\"",
        id.kind.noun(),
        id.name
    ))
}
