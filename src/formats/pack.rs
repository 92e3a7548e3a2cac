//! A pack: the content that some presets need, as one file for a game to carry.
//!
//! It is [`SIGNATURE`], a version as a little-endian `u32`, and then, gzipped, a line of JSON and the pixels of its
//! images. Assets are the text of their files, so that a pack is migrated just as a project is.

use std::io::{ErrorKind, Read as _};

use flate2::bufread::GzDecoder;
use serde::{Deserialize, Serialize};

use super::allowance::Allowance;
use super::ron;
use crate::content::{Image, Library};
use crate::error::{Error, Result, fail};
use crate::grid::Size;
use crate::limits::FILE_BYTES;

pub const SIGNATURE: &[u8; 8] = b"\x89UCPACK\n";
const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
struct Contents {
    /// The name and the text of each.
    assets: Vec<(String, String)>,
    /// The file name, the width and the height of each, in the order of their pixels.
    images: Vec<(String, u32, u32)>,
}

/// Packs some assets of a library, with the images of those that are sheets. The same content gives the same bytes.
#[cfg(feature = "authoring")]
pub fn write(
    library: &Library,
    ids: &std::collections::BTreeSet<crate::content::Id>,
) -> Result<Vec<u8>> {
    use std::io::Write as _;

    use super::write_failed;

    let (mut contents, mut pixels) = (Contents::default(), Vec::new());
    for id in ids {
        let asset = library.asset(id)?;
        contents
            .assets
            .push((id.name.clone(), ron::write_asset(asset)?));
        if let crate::content::Asset::Sheet(sheet) = asset
            && contents
                .images
                .iter()
                .all(|(name, ..)| *name != sheet.image)
        {
            let image = library.image(&sheet.image)?;
            contents.images.push((
                sheet.image.clone(),
                image.size().width as u32,
                image.size().height as u32,
            ));
            image
                .rows()
                .for_each(|row| pixels.extend_from_slice(row.as_flattened()));
        }
    }
    let header = [&SIGNATURE[..], &VERSION.to_le_bytes()].concat();
    let mut out = flate2::write::GzEncoder::new(header, flate2::Compression::best());
    serde_json::to_writer(&mut out, &contents).map_err(write_failed)?;
    out.write_all(b"\n")
        .and_then(|()| out.write_all(&pixels))
        .map_err(write_failed)?;
    let pack = out.finish().map_err(write_failed)?;
    // What is past a limit is refused here, and not in the game.
    read(&pack)?;
    Ok(pack)
}

pub fn read(pack: &[u8]) -> Result<Library> {
    let inflated = inflate(body(pack)?)?;
    let mut parts = inflated.splitn(2, |&byte| byte == b'\n');
    let contents: Contents =
        serde_json::from_slice(parts.next().unwrap_or_default()).map_err(damaged)?;
    let mut library = Library::default();
    let mut allowance = Allowance::new("the pack's prefabs");
    for (name, text) in &contents.assets {
        let asset = ron::read_asset(text, None)
            .map_err(|error| Error::new(format!("the pack's \"{name}\": {error}")))?;
        // Short rows are filled out, so a prefab counts as the text that it would be written as.
        for prefab in asset.prefabs() {
            allowance.spend(prefab.size().area())?;
        }
        library.insert(name, asset);
    }
    let (mut pixels, _) = parts.next().unwrap_or_default().as_chunks();
    for (name, width, height) in contents.images {
        let area = usize::try_from(u64::from(width) * u64::from(height))
            .ok()
            .filter(|&area| area > 0);
        let Some(own) = area.and_then(|area| pixels.split_off(..area)) else {
            return Err(damaged(format!("the image \"{name}\" lacks its pixels")));
        };
        library.insert_image(
            name,
            Ok(Image::from_cells(
                Size::new(width as i32, height as i32),
                own.to_vec(),
            )),
        );
    }
    Ok(library)
}

/// What follows the signature and the version.
fn body(pack: &[u8]) -> Result<&[u8]> {
    if pack.is_empty() {
        fail!("the pack is empty");
    }
    if !pack.starts_with(SIGNATURE) && !SIGNATURE.starts_with(pack) {
        fail!("this is not a pack, or it was read or copied as text; `undercroft pack` writes one");
    }
    let (version, body) = pack
        .get(SIGNATURE.len()..)
        .and_then(<[u8]>::split_first_chunk)
        .ok_or_else(truncated)?;
    match u32::from_le_bytes(*version) {
        0 => Err(damaged("it has no version")),
        1..=VERSION => Ok(body),
        newer => fail!(
            "the pack is of version {newer}, which is newer than this runtime's {VERSION}; update the runtime"
        ),
    }
}

fn inflate(body: &[u8]) -> Result<Vec<u8>> {
    let (mut decoder, mut inflated) = (GzDecoder::new(body), Vec::new());
    match (&mut decoder)
        .take(FILE_BYTES + 1)
        .read_to_end(&mut inflated)
    {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Err(truncated()),
        Err(error) => Err(damaged(error)),
        Ok(length) if length as u64 > FILE_BYTES => fail!(
            "the pack is over the limit of {} MiB once inflated",
            FILE_BYTES >> 20
        ),
        Ok(_) if !decoder.get_ref().is_empty() => Err(damaged("there is more after its end")),
        Ok(_) => Ok(inflated),
    }
}

fn truncated() -> Error {
    Error::new("the pack is truncated: it ends too soon")
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the pack is damaged: {cause}"))
}
