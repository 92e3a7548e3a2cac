//! Names for an import's files that a checkout on any system can hold.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::content::{is_reserved_name, unused_name};
use crate::error::{Error, Result};
use crate::project::files;

/// Refuses a new file that would keep a project from being checked out on Windows or macOS.
pub(super) fn check_file_name(path: &Path) -> Result<()> {
    let name = files::name(path);
    if is_reserved_name(&name) {
        let cause = "Windows keeps this name for a device; choose another";
        return Err(Error::new(cause).in_file(path));
    }
    let neighbours = names_in(files::folder_of(path));
    let is_twin = |other: &&String| other.to_lowercase() == name.to_lowercase();
    if !neighbours.contains(&name)
        && let Some(twin) = neighbours.iter().find(is_twin)
    {
        let cause = format!("this name differs only in case from {twin}; choose another");
        return Err(Error::new(cause).in_file(path));
    }
    Ok(())
}

pub(super) fn is_same_but_for_case(one: &Path, other: &Path) -> bool {
    let folder = |path: &Path| {
        let folder = files::folder_of(path);
        fs::canonicalize(folder)
            .or_else(|_| std::path::absolute(folder))
            .ok()
    };
    files::name(one).to_lowercase() == files::name(other).to_lowercase()
        && folder(one) == folder(other)
}

/// The names of all that is in a folder. What is no folder has none.
pub(super) fn names_in(folder: &Path) -> Vec<String> {
    let Ok(entries) = fs::read_dir(folder) else {
        return Vec::new();
    };
    entries
        .flatten()
        .map(|entry| files::name(&entry.path()))
        .collect()
}

/// Names a `.ron` file, and adds that to the names that are taken, which are in lower case.
pub(super) fn take_free_name(stem: &str, taken: &mut BTreeSet<String>) -> String {
    let stem = unused_name(stem, |stem| {
        taken.contains(&format!("{stem}.ron").to_lowercase())
    });
    let name = format!("{stem}.ron");
    taken.insert(name.to_lowercase());
    name
}
