//! Reading within the size limit, and writing so that a failure leaves the old file whole.

use std::fs::{self, File};
use std::hash::BuildHasher;
use std::io::{BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use rustc_hash::FxBuildHasher;

use super::unfinished::Unfinished;
#[cfg(feature = "authoring")]
use crate::content::unused_name;
use crate::error::{Error, Result};
use crate::formats::text;
use crate::limits::FILE_BYTES;

pub fn name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

pub fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// The folder that a file is in, which for a bare name is the current one.
pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Whether two paths lead to one file.
#[cfg(feature = "authoring")]
pub fn is_same(one: &Path, other: &Path) -> bool {
    matches!((fs::canonicalize(one), fs::canonicalize(other)), (Ok(one), Ok(other)) if one == other)
}

/// A canonical path as people and other programs write it, without the `\\?\` that Windows puts first.
#[cfg(feature = "gui")]
pub fn plain(path: &Path) -> PathBuf {
    let text = path.to_str().unwrap_or_default();
    if let Some(share) = text.strip_prefix(r"\\?\UNC\") {
        return PathBuf::from(format!(r"\\{share}"));
    }
    match text.strip_prefix(r"\\?\") {
        Some(on_drive) if on_drive.get(1..3) == Some(r":\") => PathBuf::from(on_drive),
        _ => path.to_owned(),
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let failed = |error| Error::io("read", path, &error);
    let too_large = || {
        Error::new(format!(
            "the file is larger than the limit of {} MiB",
            FILE_BYTES >> 20
        ))
        .in_file(path)
    };
    let file = File::open(path).map_err(failed)?;
    let length = file.metadata().map_err(failed)?.len();
    if length > FILE_BYTES {
        return Err(too_large());
    }
    // A pipe or a device has no length to go by.
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(failed)?;
    if bytes.len() as u64 > FILE_BYTES {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}

pub fn read_text(path: &Path) -> Result<String> {
    text::decode(&read(path)?).map_err(|error| error.in_file(path))
}

/// A fingerprint of a file's bytes. It is never stored.
pub fn digest(bytes: &[u8]) -> u64 {
    FxBuildHasher.hash_one(bytes)
}

/// The fingerprint of a file as it is now, which is 0 if it cannot be read.
#[cfg(feature = "authoring")]
pub fn digest_of(path: &Path) -> u64 {
    read(path).map_or(0, |bytes| digest(&bytes))
}

/// Writes a hidden file beside the target, and renames it over that only once it is complete.
pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let failed = |error| Error::io("write", path, &error);
    // Following a link first keeps the link a link.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&target).ok();
    if old
        .as_ref()
        .is_some_and(|old| old.permissions().readonly() || !old.is_file())
    {
        return Err(
            Error::new("cannot write it: it is read-only, or is not a plain file").in_file(path),
        );
    }
    let folder = folder_of(&target);
    if !folder.is_dir() {
        return Err(Error::new(format!(
            "cannot write it: there is no folder {}",
            folder.display()
        ))
        .in_file(path));
    }
    let mut unfinished = Unfinished::default();
    let mut builder = tempfile::Builder::new();
    builder.prefix(".saving-").disable_cleanup(true);
    let draft = builder.make_in(folder, |path| {
        unfinished.make(path, || File::create_new(path))
    });
    let mut draft = draft.map_err(|error| failed(std::io::Error::from(error.kind())))?;
    let mut out = BufWriter::new(draft.as_file_mut());
    fill(&mut out).map_err(|error| error.in_file(path))?;
    out.flush().map_err(failed)?;
    drop(out);
    if let Some(old) = old {
        draft
            .as_file()
            .set_permissions(old.permissions())
            .map_err(failed)?;
    }
    sync(draft.as_file()).map_err(failed)?;
    // On Windows tempfile's `persist` cannot replace a file that is being read, and this can.
    fs::rename(draft.into_temp_path(), &target).map_err(failed)?;
    unfinished.keep();
    Ok(())
}

/// Waits until a file is on the disk, where the disk can be asked to say so.
fn sync(file: &File) -> std::io::Result<()> {
    // macOS's `ENOTSUP`, which is the answer of most network shares.
    const NOT_SUPPORTED: i32 = 45;
    match file.sync_all() {
        Err(error) if cfg!(target_os = "macos") && error.raw_os_error() == Some(NOT_SUPPORTED) => {
            Ok(())
        }
        outcome => outcome,
    }
}

pub fn write_bytes(path: &Path, bytes: &[u8]) -> Result<()> {
    write(path, |out| {
        out.write_all(bytes)
            .map_err(|error| Error::io("write", path, &error))
    })
}

/// Creates the folders that a file will be in.
#[cfg(feature = "authoring")]
pub fn make_room_for(path: &Path) -> Result<()> {
    path.parent().map_or(Ok(()), |folder| {
        fs::create_dir_all(folder).map_err(|error| Error::io("create", folder, &error))
    })
}

/// Writes a new file, and never over an old one.
#[cfg(feature = "gui")]
pub fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    create_all(&[(path.to_owned(), bytes)])
}

/// Like [`create_all`], but says first if a file is in the way.
#[cfg(feature = "authoring")]
pub fn create_project(files: &[(PathBuf, &[u8])]) -> Result<()> {
    match files
        .iter()
        .find(|(path, _)| path.symlink_metadata().is_ok())
    {
        Some((taken, _)) => Err(Error::new(
            "this file is in the way, so nothing was written; choose another folder",
        )
        .in_file(taken)),
        None => create_all(files),
    }
}

/// Writes new files and the folders that they need. If one fails, none of them is left.
#[cfg(feature = "authoring")]
pub fn create_all(files: &[(PathBuf, &[u8])]) -> Result<()> {
    let mut unfinished = Unfinished::default();
    for (path, bytes) in files {
        let missing: Vec<&Path> = folder_of(path)
            .ancestors()
            .take_while(|folder| !folder.as_os_str().is_empty() && !folder.is_dir())
            .collect();
        for folder in missing.into_iter().rev() {
            // Another program may have made it meanwhile.
            if let Err(error) = unfinished.make(folder, || fs::create_dir(folder))
                && !folder.is_dir()
            {
                return Err(Error::io("create", folder, &error));
            }
        }
        unfinished
            .make(path, || File::create_new(path))
            .and_then(|mut file| file.write_all(bytes))
            .map_err(|error| Error::io("create", path, &error))?;
    }
    unfinished.keep();
    Ok(())
}

/// The files under a folder in order of path, hidden ones apart. A folder that is not there is empty.
pub fn walk(folder: &Path, errors: &mut Vec<Error>) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut folders = vec![folder.to_owned()];
    let mut seen = Vec::new();
    while let Some(folder) = folders.pop() {
        // A link can lead back to a folder that has been read.
        match fs::canonicalize(&folder) {
            Ok(real) if !seen.contains(&real) => seen.push(real),
            _ => continue,
        }
        match fs::read_dir(&folder) {
            Ok(entries) => {
                for entry in entries.flatten() {
                    let path = entry.path();
                    if is_hidden(&path) {
                        continue;
                    }
                    // Only a link or a folder needs another look at the disk.
                    if entry.file_type().is_ok_and(|kind| kind.is_file()) || path.is_file() {
                        files.push(path);
                    } else if path.is_dir() {
                        folders.push(path);
                    }
                }
            }
            Err(error) => errors.push(Error::io("read", &folder, &error)),
        }
    }
    // Comparing paths part by part is slow, and with their separators as zeros the bytes sort the same.
    files.sort_by_cached_key(|file| {
        let bytes = file.as_os_str().as_encoded_bytes().iter();
        let part = |&byte: &u8| {
            if std::path::is_separator(byte.into()) {
                0
            } else {
                byte
            }
        };
        bytes.map(part).collect::<Vec<u8>>()
    });
    files
}

/// Copies a file to a new one beside it, `NAME.bak` or `NAME.bak-2` and so on, and gives that.
#[cfg(feature = "authoring")]
pub fn keep_copy(path: &Path) -> Result<PathBuf> {
    let copy = unused_name(&format!("{}.bak", name(path)), |name| {
        path.with_file_name(name).exists()
    });
    let copy = path.with_file_name(copy);
    write_bytes(&copy, &read(path)?)?;
    Ok(copy)
}

#[cfg(all(test, feature = "gui"))]
mod tests {
    use super::*;

    #[test]
    fn a_plain_path_has_no_prefix_that_it_can_do_without() {
        for (canonical, expected) in [
            (r"\\?\C:\games\mine", r"C:\games\mine"),
            (r"\\?\UNC\server\share\mine", r"\\server\share\mine"),
            (r"\\?\Volume{1}\mine", r"\\?\Volume{1}\mine"),
            ("/games/mine", "/games/mine"),
        ] {
            assert_eq!(plain(Path::new(canonical)).to_str(), Some(expected));
        }
    }
}
