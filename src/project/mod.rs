//! Project folders: finding their files, reading them, and saving without losing anything.

#[cfg(feature = "authoring")]
mod blank;
#[cfg(feature = "authoring")]
mod checking;
#[cfg(feature = "gui")]
mod editing;
#[cfg(feature = "authoring")]
mod exchange;
mod exporting;
pub mod files;
#[cfg(feature = "gui")]
mod hiding;
#[cfg(feature = "authoring")]
mod importing;
mod loading;
mod manifest;
#[cfg(feature = "authoring")]
mod needs;
#[cfg(feature = "authoring")]
mod opened;
#[cfg(feature = "authoring")]
mod packing;
#[cfg(feature = "gui")]
mod renaming;
mod replacing;
#[cfg(feature = "authoring")]
mod saving;
#[cfg(feature = "authoring")]
mod sheets;
mod starter;
mod unfinished;
#[cfg(feature = "gui")]
mod watcher;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

#[cfg(any(feature = "cli", feature = "bench", test))]
pub(crate) use checking::check_assets;
#[cfg(any(feature = "gui", feature = "bench"))]
pub(crate) use checking::check_assets_again;
#[cfg(feature = "cli")]
pub(crate) use checking::located;
#[cfg(feature = "gui")]
pub(crate) use editing::Deleted;
#[cfg(feature = "authoring")]
pub(crate) use exchange::*;
pub(crate) use exporting::*;
#[cfg(feature = "authoring")]
pub(crate) use importing::Imported;
#[cfg(feature = "gui")]
pub(crate) use needs::{Use, with_needs};
#[cfg(feature = "authoring")]
pub use opened::{Opened, read_recording};
#[cfg(feature = "gui")]
pub(crate) use renaming::Rewritten;
#[cfg(feature = "gui")]
pub(crate) use replacing::refuse_unless_export;
#[cfg(feature = "cli")]
pub(crate) use saving::*;
#[cfg(feature = "authoring")]
pub(crate) use sheets::TILE_SET_EXTENSIONS;
#[cfg(all(feature = "cli", unix))]
pub(crate) use unfinished::abandon_writing;
#[cfg(feature = "gui")]
pub(crate) use watcher::FileWatcher;

use self::manifest::Manifest;
use crate::content::{Id, Kind, Library};
use crate::error::{Error, Result, unknown};
use crate::export::{Art, ExportSource, PictureOptions, sheet_png};
use crate::formats::pack;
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
    manifest: Manifest,
    pub(crate) library: Library,
    /// The files that assets came from, relative to the root. Built-in assets have none.
    files: BTreeMap<Id, PathBuf>,
    broken: Vec<Error>,
    /// A fingerprint of each asset's file as it was last read or written here.
    digests: FxHashMap<Id, u64>,
}

impl Project {
    /// The project that is built into the program.
    pub fn starter() -> Self {
        starter::project().clone()
    }

    /// Opens a project folder. Whatever its `assets` lack comes from the built-in ones, unless it
    /// was made blank.
    ///
    /// A file that cannot be read does not stop the rest: see [`Self::broken_files`].
    ///
    /// # Errors
    /// If the folder is not there, or is no project.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let root = folder.as_ref();
        std::fs::read_dir(root).map_err(|error| Error::io("open", root, &error))?;
        if !Self::is_at(root) {
            let cause = "this is not a project: it has no presets, prefabs or assets folder \
                         (`undercroft new` makes one)";
            return Err(Error::new(cause).in_file(root));
        }
        let manifest = Manifest::read(root);
        let mut project = Self::new(Some(root.to_owned()), manifest.clone().unwrap_or_default());
        let effect = "until this is mended, the project inherits all of the starter";
        project
            .broken
            .extend(manifest.err().map(|error| error.within(effect)));
        for (folder, usual) in FOLDERS {
            for path in files::walk(&root.join(folder), &mut project.broken) {
                let relative = path.strip_prefix(root).unwrap_or(&path);
                project.load(relative, usual, || files::read(&path));
            }
        }
        project.broken.extend(project.hiding_faults());
        project.drop_unwanted();
        Ok(project)
    }

    /// Opens a pack, as `undercroft pack` writes one. It needs no file system and no threads.
    ///
    /// # Errors
    /// If the bytes are no pack, are damaged or cut short, or come from a newer release.
    pub fn from_pack(pack: &[u8]) -> Result<Self> {
        Ok(Self::over(pack::read(pack)?, None, Manifest::blank()))
    }

    /// What is wrong with each name in the manifest's `hidden` that can hide nothing.
    fn hiding_faults(&self) -> Vec<Error> {
        let fault = |id: &Id| {
            if id.is_wall_or_floor() {
                let cause = format!("every project needs the tile \"{}\"", id.name);
                Some(Error::new(cause))
            } else if self.files.contains_key(id) || starter::project().library.contains(id) {
                None
            } else {
                let names = self.library.names(id.kind);
                Some(unknown(id.kind.noun(), &id.name, names))
            }
        };
        let faults = self.manifest.hidden.iter().filter_map(fault);
        let file = self.shown(Path::new(manifest::MANIFEST));
        faults
            .map(|error| error.within("hidden").in_file(&file))
            .collect()
    }

    /// Leaves out what is hidden, and the built-in assets that the project's own have replaced.
    fn drop_unwanted(&mut self) {
        for id in self
            .manifest
            .hidden
            .iter()
            .filter(|id| !id.is_wall_or_floor())
        {
            let cause = format!(
                "the {} \"{}\" is hidden; {} lists it",
                id.kind.noun(),
                id.name,
                manifest::MANIFEST
            );
            self.library.insert_broken(id.clone(), Error::new(cause));
        }
        self.library.drop_replaced(|id| self.files.contains_key(id));
    }

    /// A project with no files yet, over the assets that it inherits.
    fn new(root: Option<PathBuf>, manifest: Manifest) -> Self {
        Self::over(starter::inherited_by(&manifest), root, manifest)
    }

    fn over(library: Library, root: Option<PathBuf>, manifest: Manifest) -> Self {
        Self {
            root,
            library,
            manifest,
            files: BTreeMap::new(),
            broken: Vec::new(),
            digests: FxHashMap::default(),
        }
    }

    /// The folder of the project that a path stands for: by being that folder, or its manifest.
    #[cfg(feature = "cli")]
    pub(crate) fn named_by(path: &Path) -> Option<&Path> {
        let is_manifest = path.ends_with(manifest::MANIFEST) && path.is_file();
        let folder = if is_manifest {
            files::folder_of(path)
        } else {
            path
        };
        Self::is_at(folder).then_some(folder)
    }

    /// Whether a folder is a project.
    pub(crate) fn is_at(folder: &Path) -> bool {
        FOLDERS.iter().any(|(name, _)| folder.join(name).is_dir())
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

    /// The pictures that draw a map, with cells of so many pixels a side.
    ///
    /// # Errors
    /// If the size is not from 1 to 256, or the map needs too many different pictures.
    pub fn art(&self, level: &Level, tile_size: u32) -> Result<Art> {
        Art::of(
            level,
            &self.library,
            &PictureOptions {
                tile_size,
                ..PictureOptions::default()
            },
        )
    }

    /// The PNG of one of the sheets of an [`Art`], by its `image`.
    ///
    /// # Errors
    /// If the project has no such sheet.
    pub fn sheet(&self, image: &str) -> Result<Vec<u8>> {
        sheet_png(image, &self.library)
    }

    /// Writes a map in the format that the file's extension names: `png`, `ron`, `json`, `txt`, `xp` (REXPaint),
    /// `tmx` or `tmj` (Tiled), `ldtk`, or `tscn` (Godot). Those last four have images beside them, such as
    /// `NAME-art.png`. If another picture has that name, it is `NAME-art-2.png`, and so on.
    ///
    /// # Errors
    /// If the format is unknown, the file holds anything but an earlier export, or it cannot be written. An older
    /// file is then left whole.
    pub fn export(&self, level: &Level, file: impl AsRef<Path>) -> Result<()> {
        let preset = self
            .library
            .find(&level.preset)
            .cloned()
            .unwrap_or_default();
        let source = ExportSource {
            level,
            library: &self.library,
            preset: &preset,
            prefab: None,
        };
        export(
            &source,
            &PictureOptions::default(),
            &[file.as_ref().to_owned()],
            &Progress::default(),
        )?;
        Ok(())
    }
}
