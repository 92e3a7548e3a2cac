//! Project folders: finding their files, reading them, and saving without losing anything.

mod checking;
mod disk;
mod exchange;
pub mod files;
mod opened;
mod starter;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(crate) use checking::{check_assets, located};
pub(crate) use disk::{Deleted, Stamps};
pub(crate) use exchange::*;
pub use opened::Opened;

use crate::content::{Asset, Id, Kind, Library};
use crate::error::{Error, Result, fail, unknown};
use crate::formats::{self, Export, PictureOptions};
use crate::generate::Blueprint;
use crate::level::Level;
use crate::progress::Progress;

/// The folders of a project, and what a file in each is if it does not say.
const FOLDERS: [(&str, Option<Kind>); 3] = [
    ("presets", Some(Kind::Preset)),
    ("prefabs", Some(Kind::Prefab)),
    ("assets", None),
];

/// A folder of presets, prefabs and assets, or the built-in starter.
#[derive(Clone, Debug)]
pub struct Project {
    root: Option<PathBuf>,
    pub(crate) library: Library,
    /// The files that things came from, relative to the root. Built-in things have none.
    files: BTreeMap<Id, PathBuf>,
    broken: Vec<Error>,
    /// A fingerprint of each thing's file as it was last read or written here.
    digests: BTreeMap<Id, u64>,
}

impl Project {
    /// The project that is built into the program.
    pub fn starter() -> Self {
        starter::project().clone()
    }

    /// Opens a project folder. Whatever its `assets` lack comes from the built-in ones.
    ///
    /// A file that cannot be read does not stop the rest: see [`Self::broken_files`].
    ///
    /// # Errors
    /// If the folder is not there, or is no project.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let root = folder.as_ref();
        std::fs::read_dir(root).map_err(|error| Error::io("open", root, &error))?;
        if !Self::is_one(root) {
            let cause = "this is not a project: it has no presets, prefabs or assets folder (`undercroft new` makes one)";
            return Err(Error::new(cause).in_file(root));
        }
        let mut project = Self {
            root: Some(root.to_owned()),
            ..Self::with_library(starter::assets())
        };
        for (folder, usual) in FOLDERS {
            for path in files::walk(&root.join(folder), &mut project.broken) {
                let relative = path.strip_prefix(root).unwrap_or(&path).to_owned();
                project.load(relative, usual, || files::read(&path));
            }
        }
        Ok(project)
    }

    /// Writes a copy of the starter into a folder and opens it. Nothing is overwritten.
    pub(crate) fn create(folder: &Path) -> Result<Self> {
        starter::copy_to(folder)?;
        Self::open(folder)
    }

    /// The same, keeping any files from elsewhere that this project has taken in.
    pub(crate) fn copied_to(&self, folder: &Path) -> Result<Self> {
        let mut copy = Self::create(folder)?;
        for (id, path) in self.files.iter().filter(|(_, path)| path.is_absolute()) {
            copy.adopt(id, self.library.asset(id)?.clone(), path);
        }
        Ok(copy)
    }

    pub(crate) fn is_one(folder: &Path) -> bool {
        FOLDERS.iter().any(|(name, _)| folder.join(name).is_dir())
    }

    /// The project that a file lies in, if it lies in one.
    pub(crate) fn root_of(file: &Path) -> Option<PathBuf> {
        let is_ours = |folder: &&Path| {
            folder
                .file_name()
                .is_some_and(|name| FOLDERS.iter().any(|(ours, _)| name == *ours))
        };
        let file = std::path::absolute(file).ok()?;
        file.ancestors()
            .skip(1)
            .find(is_ours)?
            .parent()
            .filter(|root| root.join("presets").is_dir() && root.join("prefabs").is_dir())
            .map(Path::to_owned)
    }

    fn with_library(library: Library) -> Self {
        Self {
            root: None,
            library,
            files: BTreeMap::new(),
            broken: Vec::new(),
            digests: BTreeMap::new(),
        }
    }

    /// Takes in one file, or records why it cannot be.
    fn load(
        &mut self,
        relative: PathBuf,
        usual: Option<Kind>,
        read: impl FnOnce() -> Result<Vec<u8>>,
    ) {
        let shown = self.shown(&relative);
        let name = files::stem(&relative);
        if files::extension(&relative) == "png" && usual.is_none() {
            match read().and_then(|bytes| formats::png::read(&bytes)) {
                Ok(image) => self.library.insert_image(files::name(&relative), image),
                Err(error) => self.broken.push(error.in_file(shown)),
            }
        } else if files::extension(&relative) == "ron" {
            let bytes = read();
            let digest = bytes.as_deref().ok().map(disk::digest);
            let text = bytes.and_then(|bytes| formats::text::decode(&bytes));
            let tagged = Kind::ALL.iter().copied().find(|kind| {
                text.as_ref()
                    .is_ok_and(|text| formats::ron::tag(text) == kind.tag())
            });
            let id = tagged.or(usual).map(|kind| Id::new(kind, &name));
            let twin = id
                .as_ref()
                .and_then(|id| Some((id.kind.noun(), self.files.get(id)?)));
            let asset = match twin {
                Some((noun, twin)) => Err(Error::new(format!(
                    "there are two {noun} files named \"{name}\"; the other is {}",
                    self.shown(twin).display()
                ))),
                None => text.and_then(|text| formats::ron::read_asset(&text, usual)),
            };
            if let Some(id) = &id {
                self.library.set_file(id.clone(), shown.clone());
                self.files.entry(id.clone()).or_insert(relative);
                self.digests
                    .entry(id.clone())
                    .or_insert(digest.unwrap_or_default());
            }
            match asset.map_err(|error| error.in_file(shown)) {
                Ok(asset) => self.library.insert(&name, asset),
                Err(error) => {
                    // A built-in asset stands in for a broken one of its name, so the rest still works.
                    let stands_in = |id: &Id| self.root.is_some() && starter::assets().contains(id);
                    id.into_iter()
                        .filter(|id| !stands_in(id))
                        .for_each(|id| self.library.insert_broken(id, error.clone()));
                    self.broken.push(error);
                }
            }
        }
    }

    /// A file of the project as messages name it.
    fn shown(&self, relative: &Path) -> PathBuf {
        self.root
            .as_ref()
            .filter(|root| *root != Path::new("."))
            .map_or(relative.to_owned(), |root| root.join(relative))
    }

    /// The folder, or `None` for the built-in starter.
    pub(crate) fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// Why each file that could not be read could not be.
    pub fn broken_files(&self) -> &[Error] {
        &self.broken
    }

    /// The names of the presets, in order.
    pub fn presets(&self) -> impl Iterator<Item = &str> {
        self.library.names(Kind::Preset)
    }

    /// A preset by name, ready to generate and play.
    ///
    /// # Errors
    /// If there is none of that name, or its file is broken.
    pub fn blueprint(&self, preset: &str) -> Result<Blueprint> {
        Blueprint::of(&self.library, &Id::new(Kind::Preset, preset))
    }

    /// The preset of a name, or else the prefab of that name.
    pub(crate) fn find(&self, name: &str) -> Result<Id> {
        let ids = [Kind::Preset, Kind::Prefab].map(|kind| Id::new(kind, name));
        match ids
            .into_iter()
            .find(|id| self.library.contains(id) || self.files.contains_key(id))
        {
            Some(id) => Ok(id),
            None => Err(unknown(
                "preset",
                name,
                self.presets().chain(self.library.names(Kind::Prefab)),
            )),
        }
    }

    /// Writes a map in the format that the file's extension names: `png`, `ron`, `json` or `txt`.
    ///
    /// # Errors
    /// If the format is unknown or the file cannot be written. An older file is then left whole.
    pub fn export(&self, level: &Level, file: impl AsRef<Path>) -> Result<()> {
        let preset = self
            .library
            .find(&level.preset)
            .cloned()
            .unwrap_or_default();
        export(
            &Export {
                level,
                library: &self.library,
                preset: &preset,
                prefab: None,
            },
            &PictureOptions::default(),
            file.as_ref(),
            &Progress::default(),
        )
    }

    /// Whether a thing has a file in the project, broken or not.
    pub(crate) fn has_file(&self, id: &Id) -> bool {
        self.files.contains_key(id)
    }

    /// Whether this very file is where the project keeps a thing.
    pub(crate) fn stores_at(&self, id: &Id, file: &Path) -> bool {
        let real = |path: &Path| std::fs::canonicalize(path).ok();
        self.path(id)
            .is_ok_and(|own| real(&own).is_some() && real(&own) == real(file))
    }

    /// The thing that is kept in a file.
    pub(crate) fn id_at(&self, file: &Path) -> Option<Id> {
        let mut namesakes = self
            .files
            .iter()
            .filter(|(_, path)| path.file_name() == file.file_name());
        namesakes
            .find(|(id, _)| self.stores_at(id, file))
            .map(|(id, _)| id.clone())
    }

    /// Where a thing is saved.
    pub(crate) fn path(&self, id: &Id) -> Result<PathBuf> {
        if let Some(outside) = self.files.get(id).filter(|path| path.is_absolute()) {
            return Ok(outside.clone());
        }
        let Some(root) = &self.root else {
            fail!("the built-in starter is read-only; make a project of it first")
        };
        Ok(root.join(
            self.files
                .get(id)
                .cloned()
                .unwrap_or_else(|| Path::new(id.kind.folder()).join(format!("{}.ron", id.name))),
        ))
    }

    /// Saves a thing in its file, or in a new one, keeping the comment at the top of an old one.
    pub(crate) fn save(&mut self, id: &Id, asset: &Asset) -> Result<Option<PathBuf>> {
        let path = &self.path(id)?;
        files::make_room_for(path)?;
        let _turn = disk::take_turn(path);
        if self.changed_on_disk(id) {
            return Err(Error::new(
                "the file has changed since it was read, so it was left as it is",
            )
            .in_file(path));
        }
        let copy = save_asset(asset, "", path)?;
        self.adopt(id, asset.clone(), path);
        Ok(copy)
    }

    /// Copies a thing's file, byte for byte, to another name in the same folder.
    pub(crate) fn copy(&mut self, from: &Id, to: &Id) -> Result<()> {
        let source = self.path(from)?;
        let target = source.with_file_name(format!("{}.ron", to.name));
        files::create(&target, &files::read(&source)?)?;
        self.adopt(to, self.library.asset(from)?.clone(), &target);
        Ok(())
    }

    /// Copies a PNG into `assets`, unless it is there already, and says what it is called.
    pub(crate) fn add_image(&mut self, source: &Path) -> Result<String> {
        let (bytes, name) = (files::read(source)?, format!("{}.png", files::stem(source)));
        let image = formats::png::read(&bytes).map_err(|error| error.in_file(source))?;
        let target = self.path(&Id::new(Kind::Sheet, ""))?.with_file_name(&name);
        if files::read(&target).ok().as_ref() != Some(&bytes) {
            files::create(&target, &bytes)?;
        }
        self.library.insert_image(name.clone(), image);
        Ok(name)
    }

    /// Takes a thing into the project as the content of a file, which may lie outside its folder.
    pub(crate) fn adopt(&mut self, id: &Id, asset: Asset, path: &Path) {
        let inside = self
            .root
            .as_ref()
            .and_then(|root| path.strip_prefix(root).ok());
        let stored = inside.map_or_else(
            || std::path::absolute(path).unwrap_or_else(|_| path.to_owned()),
            Path::to_owned,
        );
        self.files.insert(id.clone(), stored);
        self.digests.insert(
            id.clone(),
            files::read(path).map_or(0, |bytes| disk::digest(&bytes)),
        );
        self.library.insert(&id.name, asset);
        self.library.set_file(id.clone(), path.to_owned());
    }
}
