//! Leaving the starter's content out of a project that was made from it. No file is touched.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::manifest::{MANIFEST, Manifest};
use super::{Project, files, starter};
use crate::content::Id;
use crate::error::{Result, fail};
use crate::formats::ron;

impl Project {
    pub(crate) fn hidden(&self) -> &BTreeSet<Id> {
        &self.manifest.hidden
    }

    pub(super) fn is_hidden(&self, id: &Id) -> bool {
        self.manifest.hidden.contains(id)
    }

    /// Whether it has any of the starter's content to hide or show.
    pub(crate) fn is_from_starter(&self) -> bool {
        self.root.is_some() && !self.manifest.blank
    }

    /// Whether an asset is one that the starter has, edited or not, and that maps can do without.
    pub(crate) fn can_hide(&self, id: &Id) -> bool {
        self.is_from_starter() && !id.is_wall_or_floor() && starter::project().library.contains(id)
    }

    /// Changes the list of what is hidden. The project has to be read again to show it.
    pub(crate) fn change_hidden(&mut self, change: impl FnOnce(&mut BTreeSet<Id>)) -> Result<()> {
        let Some(root) = self.root() else {
            fail!("the built-in starter is read-only; make a project of it first")
        };
        let mut manifest = Manifest::read(root)?;
        change(&mut manifest.hidden);
        let file = root.join(MANIFEST);
        let old = files::read_text(&file).unwrap_or_default();
        if ron::has_inner_comments(&old) {
            files::keep_copy(&file)?;
        }
        let text = format!(
            "{}{}",
            ron::leading_comment(&old),
            ron::write_plain(&manifest)?
        );
        files::write_bytes(&file, text.as_bytes())?;
        self.manifest = manifest;
        Ok(())
    }

    /// Lets a new asset take the name of a hidden one. Gives the copy that is kept of its file.
    pub(super) fn make_way_for(&mut self, id: &Id) -> Result<Option<PathBuf>> {
        if !self.is_hidden(id) {
            return Ok(None);
        }
        let copy = self.overrule(id)?;
        self.change_hidden(|hidden| _ = hidden.remove(id))?;
        Ok(copy)
    }
}
