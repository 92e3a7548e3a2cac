//! Where a project keeps each asset, and writing assets to files.

use std::path::{Path, PathBuf};

use super::manifest::MANIFEST;
use super::replacing::refusal;
#[cfg(feature = "cli")]
use super::replacing::{has_content, refuse_unless_export};
use super::{FOLDERS, Project, files, starter};
#[cfg(feature = "cli")]
use crate::content::Library;
use crate::content::{Asset, Id, Kind};
#[cfg(feature = "cli")]
use crate::error::unknown;
use crate::error::{Result, fail};
#[cfg(feature = "cli")]
use crate::export::Format;
use crate::formats::ron;

impl Project {
    /// Writes a copy of the starter into a folder and opens it. Nothing is overwritten.
    pub(crate) fn create(folder: &Path) -> Result<Self> {
        copy_starter_to(folder)?;
        Self::open(folder)
    }

    /// The project that a file lies in, if it lies in one.
    pub(crate) fn root_of(file: &Path) -> Option<PathBuf> {
        let file = std::path::absolute(file).ok()?;
        let is_project_folder =
            |folder: &&Path| FOLDERS.iter().any(|(name, _)| folder.ends_with(name));
        let root = file.ancestors().skip(1).find(is_project_folder)?.parent()?;
        let has_folders = root.join("presets").is_dir() && root.join("prefabs").is_dir();
        (has_folders || root.join(MANIFEST).is_file()).then(|| root.to_owned())
    }

    /// The folder, or `None` for the built-in starter.
    pub(crate) fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// Whether an asset has a file in the project, broken or not.
    pub(crate) fn has_file(&self, id: &Id) -> bool {
        self.files.contains_key(id)
    }

    /// The preset of a name, or else the prefab of that name.
    #[cfg(feature = "cli")]
    pub(crate) fn find(&self, name: &str) -> Result<Id> {
        let ids = [Kind::Preset, Kind::Prefab].map(|kind| Id::new(kind, name));
        let found = ids
            .into_iter()
            .find(|id| self.library.contains(id) || self.has_file(id));
        found.ok_or_else(|| {
            unknown(
                "preset",
                name,
                self.presets().chain(self.library.names(Kind::Prefab)),
            )
        })
    }

    /// Whether this very file is where the project keeps an asset.
    pub(crate) fn stores_at(&self, id: &Id, file: &Path) -> bool {
        self.path(id).is_ok_and(|own| files::is_same(&own, file))
    }

    /// The asset that is kept in a file.
    #[cfg(feature = "gui")]
    pub(crate) fn id_at(&self, file: &Path) -> Option<Id> {
        // On Windows and macOS, a name in any case leads to the file.
        let name = files::name(file).to_lowercase();
        let (id, _) = self.files.iter().find(|(id, path)| {
            files::name(path).to_lowercase() == name && self.stores_at(id, file)
        })?;
        Some(id.clone())
    }

    /// Where an asset is saved.
    pub(crate) fn path(&self, id: &Id) -> Result<PathBuf> {
        match (self.files.get(id), &self.root) {
            (Some(outside), _) if outside.is_absolute() => Ok(outside.clone()),
            (Some(relative), Some(root)) => Ok(root.join(relative)),
            (None, Some(root)) => Ok(root.join(id.kind.folder()).join(format!("{}.ron", id.name))),
            (_, None) => fail!("the built-in starter is read-only; make a project of it first"),
        }
    }

    /// Takes an asset into the project as the content of a file, which may lie outside its folder.
    pub(crate) fn adopt(&mut self, id: &Id, asset: Asset, path: &Path) {
        let stored = match self.root().and_then(|root| path.strip_prefix(root).ok()) {
            Some(relative) => relative.to_owned(),
            None => std::path::absolute(path).unwrap_or_else(|_| path.to_owned()),
        };
        self.files.insert(id.clone(), stored);
        self.digests.insert(id.clone(), files::digest_of(path));
        self.library.insert(&id.name, asset);
        self.library.set_file(id.clone(), path.to_owned());
    }
}

/// Writes an asset to a file. With no comment given, the file keeps the one that it opens with.
/// If it has comments that would be lost, it is copied first, and the copy is given.
pub(crate) fn save_asset(asset: &Asset, comment: &str, path: &Path) -> Result<Option<PathBuf>> {
    let old = if path.is_file() {
        files::read_text(path).unwrap_or_default()
    } else {
        String::new()
    };
    refuse_other_asset(path, &old, asset.kind())?;
    let old_comment = ron::leading_comment(&old);
    let comment = if comment.is_empty() {
        old_comment
    } else {
        comment
    };
    let text = format!("{comment}{}", ron::write_asset(asset)?);
    let copy = if ron::has_inner_comments(&old) || !comment.contains(old_comment.trim()) {
        Some(files::keep_copy(path)?)
    } else {
        None
    };
    files::write_bytes(path, text.as_bytes())?;
    Ok(copy)
}

/// Refuses a file whose text says that it is of another kind, or from a newer release.
fn refuse_other_asset(path: &Path, text: &str, kind: Kind) -> Result<()> {
    match ron::tagged_kind(text) {
        Some(found) if found != kind => Err(refusal(path, &format!("holds a {}", found.noun()))),
        Some(_) if ron::newer_version(text).is_some() => {
            Err(refusal(path, "is from a newer release"))
        }
        _ => Ok(()),
    }
}

/// Refuses a path as a command's output, unless it holds a readable asset of this kind or an earlier export.
#[cfg(feature = "cli")]
pub(crate) fn refuse_unless_same_kind(path: &Path, kind: Kind) -> Result<()> {
    if !has_content(path) {
        return Ok(());
    }
    let old = files::read_text(path).unwrap_or_default();
    refuse_other_asset(path, &old, kind)?;
    match ron::read_asset(&old, Some(kind)) {
        Ok(_) => Ok(()),
        Err(error) if ron::tagged_kind(&old).is_some() => {
            Err(refusal(path, &format!("is broken ({})", error.detail())))
        }
        Err(_) => refuse_unless_export(path, Format::Ron, &Library::default(), None),
    }
}

/// Writes an asset that a command has made. A file with other content that is in the way is copied first, and the
/// copy is given.
#[cfg(feature = "cli")]
pub(crate) fn save_generated(asset: &Asset, path: &Path) -> Result<Option<PathBuf>> {
    refuse_unless_same_kind(path, asset.kind())?;
    let text = ron::write_asset(asset)?;
    let is_in_the_way = has_content(path) && files::read(path)? != text.as_bytes();
    let copy = if is_in_the_way {
        Some(files::keep_copy(path)?)
    } else {
        None
    };
    files::make_room_for(path)?;
    files::write_bytes(path, text.as_bytes())?;
    Ok(copy)
}

fn copy_starter_to(root: &Path) -> Result<()> {
    let copies: Vec<(PathBuf, &[u8])> = starter::contents()
        .iter()
        .map(|(path, _, bytes)| (root.join(path), *bytes))
        .collect();
    files::create_project(&copies)
}
