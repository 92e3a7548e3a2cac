//! Changes an asset's name, glyph or field in every file and every document at once, and takes that back.

use std::path::PathBuf;

use super::{Rename, Renamed, Workspace, name_taken};
use crate::content::{Asset, Id, Kind, check_name};
use crate::error::{Error, Result, fail};
use crate::project::Rewritten;

impl Workspace {
    /// Refuses a rename that could not work, whatever state the files are in.
    pub fn check_rename(&self, rename: &Rename) -> Result<()> {
        self.library.asset(rename.old_id())?;
        match rename {
            Rename::Name(id, _) => self.check_name_change(id, &rename.new_id()),
            Rename::Glyph(id, glyph) => self.check_glyph_change(id, *glyph),
            Rename::Field(change) => change.check(&self.library),
        }
    }

    fn check_name_change(&self, old: &Id, new: &Id) -> Result<()> {
        if old.is_wall_or_floor() {
            fail!(
                "every map is built of \"{}\", so it cannot be renamed",
                old.name
            );
        }
        if self.is_built_in(old) {
            fail!(
                "\"{}\" is built in, so it cannot be renamed; duplicate it instead",
                old.name
            );
        }
        check_name(&new.name)?;
        for other in self.namesakes(new) {
            let is_free = if other == *new {
                self.is_spare(&other)
            } else {
                // An asset may change the case of its own name, unless a built-in one then takes the old name.
                other == *old && !self.project.has_built_in(old)
            };
            if !is_free {
                return Err(name_taken(&other));
            }
        }
        Ok(())
    }

    fn check_glyph_change(&self, id: &Id, glyph: char) -> Result<()> {
        if glyph.is_whitespace() || glyph.is_control() {
            fail!("the glyph {glyph:?} cannot be told from an empty cell");
        }
        if let Some(usual) = id.fixed_glyph()
            && glyph != usual
        {
            fail!(
                "the painter fills prefabs with {usual:?} for \"{}\", so it has to have that glyph",
                id.name
            );
        }
        if let Some(owner) = self.library.owner_of_glyph(id.kind, glyph)
            && !self.is_spare(&owner)
        {
            fail!(
                "the glyph {glyph:?} is already that of the {} \"{}\"",
                id.kind.noun(),
                owner.name
            );
        }
        Ok(())
    }

    /// Whether an asset is a built-in one that nothing uses, so that another may take its place.
    fn is_spare(&self, id: &Id) -> bool {
        self.is_built_in(id)
            && !id.is_wall_or_floor()
            && !self.documents.contains_key(id)
            && self.users_of(id).is_empty()
    }

    /// The assets whose files a rename would write again.
    pub fn rewritten_by(&self, rename: &Rename) -> Vec<Id> {
        let follow = |id: &Id, asset: &mut Asset| rename.apply(id, asset, &self.library);
        let changed = self.changed_files(rename, follow);
        changed.into_iter().map(|(id, _)| id).collect()
    }

    /// Renames an asset, and all that uses it follows, saved or not. If that fails, nothing has changed.
    /// Gives the copies that are kept of files with comments.
    pub fn rename(&mut self, rename: &Rename) -> Result<Vec<PathBuf>> {
        self.check_rename(rename)?;
        let follows_a_rename = matches!(self.last_rename(), Some((_, true)));
        let library = self.library.clone();
        let before = self.project.library.clone();
        let documents = self.documents.clone();
        let follow = |id: &Id, asset: &mut Asset| rename.apply(id, asset, &library);
        let files = self.rewrite_everything(rename, follow, &[])?;
        let copies = copies_of(&files);
        self.renames.push(Renamed {
            back: rename.reversed(&library),
            before,
            after: self.project.library.clone(),
            files,
            documents,
            revision: self.revision,
            follows_a_rename,
        });
        Ok(copies)
    }

    /// The rename that would take back the last one, and whether nothing has changed since.
    pub fn last_rename(&self) -> Option<(&Rename, bool)> {
        let last = self.renames.last()?;
        let is_there = self.library.contains(last.back.old_id());
        is_there.then_some((&last.back, last.revision == self.revision))
    }

    /// Takes back the last rename, and keeps what has been done since. Gives what [`Self::rename`] does.
    pub fn undo_rename(&mut self) -> Result<Vec<PathBuf>> {
        let Some(last) = self.renames.pop() else {
            fail!("nothing has been renamed")
        };
        let was_latest = last.revision == self.revision;
        let files = match self.take_back(&last, was_latest) {
            Ok(files) => files,
            Err(error) => {
                self.renames.push(last);
                return Err(error);
            }
        };
        if was_latest {
            self.documents = last.documents;
            self.rebuild_library(Kind::Tile);
        }
        // Renames that were made in a row are undone in a row.
        if was_latest
            && last.follows_a_rename
            && let Some(previous) = self.renames.last_mut()
        {
            previous.revision = self.revision;
        }
        Ok(copies_of(&files))
    }

    fn take_back(&mut self, renamed: &Renamed, is_latest: bool) -> Result<Vec<Rewritten>> {
        let back = &renamed.back;
        if !is_latest {
            self.check_rename(back)?;
        }
        let library = self.library.clone();
        let restored_id = back.new_id();
        // Renaming back is not always exact: a place keeps the name that it was given, for one.
        let follow = |id: &Id, asset: &mut Asset| {
            let id_before = if id == back.old_id() {
                &restored_id
            } else {
                id
            };
            if renamed.after.asset(id).ok() == Some(&*asset)
                && let Ok(before) = renamed.before.asset(id_before)
            {
                *asset = before.clone();
            } else {
                back.apply(id, asset, &library);
            }
        };
        self.rewrite_everything(back, follow, &renamed.files)
    }

    /// The saved assets that `follow` changes, as it leaves them.
    fn changed_files(&self, rename: &Rename, follow: impl Fn(&Id, &mut Asset)) -> Vec<(Id, Asset)> {
        let new = rename.new_id();
        let mut changed = Vec::new();
        for (id, saved) in self.project.library.assets() {
            // A built-in asset that has the new name is about to be hidden.
            if id == new && id != *rename.old_id() {
                continue;
            }
            let mut asset = saved.clone();
            follow(&id, &mut asset);
            if asset != *saved {
                changed.push((id, asset));
            }
        }
        changed
    }

    /// Has every file and every state of every document `follow` a rename. The files go first, as only they can fail.
    fn rewrite_everything(
        &mut self,
        rename: &Rename,
        follow: impl Fn(&Id, &mut Asset),
        undone: &[Rewritten],
    ) -> Result<Vec<Rewritten>> {
        let (old, new) = (rename.old_id(), rename.new_id());
        let changed = self.changed_files(rename, &follow);
        for (id, _) in &changed {
            if self.is_in_conflict(id) {
                let cause = "it has changed on disk and has unsaved edits too, so nothing was changed; \
                             save it first, to choose between them";
                return Err(Error::new(cause).in_file(self.library.file(id)));
            }
        }
        let files = self.project.rename(old, &new, &changed, undone)?;

        for (id, history) in &mut self.documents {
            history.rewrite(|asset| follow(id, asset));
        }
        if let Some(history) = self.documents.remove(old) {
            self.documents.insert(new.clone(), history);
        }
        if self.conflicts.remove(old) {
            self.conflicts.insert(new);
        }
        // Assets of any kind may have changed.
        self.record_save(Kind::Tile);
        Ok(files)
    }
}

fn copies_of(files: &[Rewritten]) -> Vec<PathBuf> {
    files.iter().filter_map(|file| file.copy.clone()).collect()
}
