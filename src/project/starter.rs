//! The starter project, built into the program.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::manifest::Manifest;
use super::{FOLDERS, Project, files};
use crate::content::{Id, Kind, Library};

/// In the order of [`FOLDERS`].
static DIRS: [Dir<'_>; 3] = [
    include_dir!("$CARGO_MANIFEST_DIR/presets"),
    include_dir!("$CARGO_MANIFEST_DIR/prefabs"),
    include_dir!("$CARGO_MANIFEST_DIR/assets"),
];

/// The species that no project inherits. Waves and planes draw on every species that has a tag, so
/// one that is newer than a project would change how it plays.
const OWN_SPECIES: [&str; 1] = ["programmer"];

/// Every file's path in a project, the usual kind there, and its bytes.
pub fn contents() -> Vec<(PathBuf, Option<Kind>, &'static [u8])> {
    let mut contents = Vec::new();
    for (dir, (folder, usual)) in DIRS.iter().zip(FOLDERS) {
        let mut dirs = vec![dir];
        while let Some(dir) = dirs.pop() {
            dirs.extend(dir.dirs());
            contents.extend(
                dir.files()
                    // Finder leaves `.DS_Store` in the source's folders, and `._NAME.ron` on some disks.
                    .filter(|file| !files::is_hidden(file.path()))
                    .map(|file| (Path::new(folder).join(file.path()), usual, file.contents())),
            );
        }
    }
    contents
}

pub fn project() -> &'static Project {
    static STARTER: LazyLock<Project> = LazyLock::new(|| {
        let mut project = Project::new(None, Manifest::blank());
        for (path, usual, bytes) in contents() {
            project.load(&path, usual, || Ok(bytes.to_vec()));
        }
        project
    });
    &STARTER
}

/// What a project can draw on without having it.
pub fn inherited_by(manifest: &Manifest) -> Library {
    if manifest.blank {
        return Library::default();
    }
    let mut library = project().library.without(&[Kind::Preset, Kind::Prefab]);
    for name in OWN_SPECIES {
        library.remove(&Id::new(Kind::Species, name));
    }
    library
}
