//! The starter project, built into the program.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::manifest::Manifest;
use super::{FOLDERS, Project, files};
use crate::content::{Id, Kind, LazyAsset, Library};
use crate::formats::{ron, text};

/// In the order of [`FOLDERS`].
static DIRS: [Dir<'_>; 3] = [
    include_dir!("$CARGO_MANIFEST_DIR/presets"),
    include_dir!("$CARGO_MANIFEST_DIR/prefabs"),
    include_dir!("$CARGO_MANIFEST_DIR/assets"),
];

/// The species that no project inherits. Waves and planes draw on every species that has a tag, so
/// one that is newer than a project would change how it plays.
const OWN_SPECIES: [&str; 1] = ["programmer"];

/// A file's path in a project, the usual kind there, and its bytes.
type File = (PathBuf, Option<Kind>, &'static [u8]);

pub fn contents() -> &'static [File] {
    static CONTENTS: LazyLock<Vec<File>> = LazyLock::new(list_files);
    &CONTENTS
}

fn list_files() -> Vec<File> {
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

/// The starter's assets with the bytes of their files, in order of length. Parsing them all would take longer than making a
/// map, and they are known to be sound, so each is left until it is needed.
static ASSETS: LazyLock<Vec<(&[u8], LazyAsset)>> = LazyLock::new(|| {
    let parse = |file: &str| {
        text::decode(file.as_bytes())
            .and_then(|text| ron::read_asset(&text, None))
            .expect("a test parses every file of the starter")
    };
    let lazy = |&(_, _, bytes): &File| {
        let text = str::from_utf8(bytes).ok()?;
        Some((bytes, LazyAsset::new(ron::tagged_kind(text)?, text, parse)))
    };
    let mut files: Vec<&File> = contents().iter().collect();
    files.sort_by_key(|(_, _, bytes)| (bytes.len(), *bytes));
    files.into_iter().filter_map(lazy).collect()
});

/// The starter's asset whose file has these very bytes, as most files of a copy of it have.
pub fn asset_of(bytes: &[u8]) -> Option<&'static LazyAsset> {
    let found = ASSETS.binary_search_by_key(&(bytes.len(), bytes), |&(own, _)| (own.len(), own));
    Some(&ASSETS[found.ok()?].1)
}

pub fn project() -> &'static Project {
    static STARTER: LazyLock<Project> = LazyLock::new(|| {
        let mut project = Project::new(None, Manifest::blank());
        for (path, usual, bytes) in contents() {
            project.load(path, *usual, || Ok(bytes.to_vec()));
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
    static INHERITED: LazyLock<Library> = LazyLock::new(|| {
        let mut library = Library::default();
        for (path, _, bytes) in contents() {
            if let Some(asset) = asset_of(bytes)
                && !matches!(asset.kind, Kind::Preset | Kind::Prefab)
            {
                library.insert_lazy(&files::stem(path), asset);
            }
        }
        for name in OWN_SPECIES {
            library.remove(&Id::new(Kind::Species, name));
        }
        library
    });
    INHERITED.clone()
}

#[cfg(test)]
mod tests {
    use super::{asset_of, contents};
    use crate::formats::{ron, text};

    #[test]
    fn every_file_of_the_starter_is_sound_and_of_the_kind_that_it_is_held_as() {
        for (path, _, bytes) in contents() {
            let text = text::decode(bytes).unwrap();
            let asset = ron::read_asset(&text, None).map_err(|error| error.in_file(path));
            let asset = asset.unwrap();
            assert_eq!(asset_of(bytes).unwrap().kind, asset.kind(), "{path:?}");
            // A search by tag looks at the text first.
            for tag in asset.prefabs().iter().flat_map(|prefab| &prefab.tags) {
                assert!(text.contains(tag), "{path:?}: {tag}");
            }
        }
    }
}
