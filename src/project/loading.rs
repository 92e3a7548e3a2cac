//! Takes a project's files into its library, and records those that cannot be read.

use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use super::{Project, files, starter};
use crate::content::{Id, Kind};
use crate::error::{Error, Result, fail};
use crate::formats::{IMAGE_EXTENSIONS, read_image, ron, text};

impl Project {
    /// Takes in one file, if it is of a type that a project holds. `usual` is the kind of its folder.
    pub(super) fn load(
        &mut self,
        relative: &Path,
        usual: Option<Kind>,
        read: impl FnOnce() -> Result<Vec<u8>>,
    ) {
        match files::extension(relative).as_str() {
            "ron" => self.load_asset(relative, usual, read()),
            other if usual.is_none() && IMAGE_EXTENSIONS.contains(&other) => {
                self.load_image(relative, read())
            }
            _ => {}
        }
    }

    fn load_image(&mut self, relative: &Path, bytes: Result<Vec<u8>>) {
        let image = bytes
            .and_then(|bytes| read_image(&bytes, &files::extension(relative)))
            .map_err(|error| error.in_file(self.shown(relative)));
        if let Err(error) = &image {
            self.broken.push(error.clone());
        }
        let name = files::name(relative);
        self.library
            .add_image_file(name.clone(), self.shown(relative));
        self.library.insert_image(name, image);
    }

    fn load_asset(&mut self, relative: &Path, usual: Option<Kind>, bytes: Result<Vec<u8>>) {
        let name = files::stem(relative);
        let digest = bytes.as_deref().map_or(0, files::digest);
        if let Some(asset) = bytes.as_deref().ok().and_then(starter::asset_of) {
            let id = Id::new(asset.kind, &name);
            match self.note_file(&id, relative, digest) {
                Ok(()) => self.library.insert_lazy(&name, asset),
                Err(error) => self.record_broken(Some(id), relative, error),
            }
            return;
        }
        let text = bytes.and_then(|bytes| text::decode(&bytes));
        let kind = text.as_deref().ok().and_then(ron::tagged_kind).or(usual);
        let id = kind.map(|kind| Id::new(kind, &name));
        let noted = id
            .as_ref()
            .map_or(Ok(()), |id| self.note_file(id, relative, digest));
        match noted
            .and(text)
            .and_then(|text| ron::read_asset(&text, usual))
        {
            Ok(asset) => self.library.insert(&name, asset),
            Err(error) => self.record_broken(id, relative, error),
        }
    }

    /// Records an asset's file. It is an error if the asset has one already.
    fn note_file(&mut self, id: &Id, relative: &Path, digest: u64) -> Result<()> {
        self.library.set_file(id.clone(), self.shown(relative));
        let twin = match self.files.entry(id.clone()) {
            Entry::Occupied(twin) => twin.get().clone(),
            Entry::Vacant(place) => {
                place.insert(relative.to_owned());
                self.digests.insert(id.clone(), digest);
                return Ok(());
            }
        };
        fail!(
            "there are two {} files named \"{}\"; the other is {}",
            id.kind.noun(),
            id.name,
            self.shown(&twin).display()
        );
    }

    fn record_broken(&mut self, id: Option<Id>, relative: &Path, error: Error) {
        let error = error.in_file(self.shown(relative));
        if let Some(id) = id {
            // A built-in asset stands in for a broken one of its name, so the rest still works.
            if !starter::inherited_by(&self.manifest).contains(&id) {
                self.library.insert_broken(id, error.clone());
            }
        }
        self.broken.push(error);
    }

    /// A file of the project as messages name it.
    pub(super) fn shown(&self, relative: &Path) -> PathBuf {
        match &self.root {
            Some(root) if root != Path::new(".") => root.join(relative),
            _ => relative.to_owned(),
        }
    }
}
