//! A pack: the content that some presets need, as one file for a game to carry.
//!
//! It is [`SIGNATURE`], a version as a little-endian `u32`, and gzipped JSON. Assets are the text of
//! their files, so that a pack is migrated just as a project is.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Read as _};

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD as BASE64;
use flate2::bufread::GzDecoder;
use serde::{Deserialize, Serialize};

use super::{png, ron};
use crate::content::Library;
use crate::error::{Error, Result, fail};
use crate::limits::{FILE_BYTES, PACK_PIXELS};

pub const SIGNATURE: &[u8; 8] = b"\x89UCPACK\n";
const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
struct Contents {
    /// The name and the text of each.
    assets: Vec<(String, String)>,
    /// By file name, each as a PNG in Base64.
    images: BTreeMap<String, String>,
}

/// Packs some assets of a library, with the images of those that are sheets. The same content gives the same bytes.
#[cfg(feature = "authoring")]
pub fn write(
    library: &Library,
    ids: &std::collections::BTreeSet<crate::content::Id>,
) -> Result<Vec<u8>> {
    use super::write_failed;

    let mut contents = Contents::default();
    for id in ids {
        let asset = library.asset(id)?;
        contents
            .assets
            .push((id.name.clone(), ron::write_asset(asset)?));
        if let crate::content::Asset::Sheet(sheet) = asset {
            let png = png::encode(library.image(&sheet.image)?)?;
            contents
                .images
                .insert(sheet.image.clone(), BASE64.encode(png));
        }
    }
    let header = [&SIGNATURE[..], &VERSION.to_le_bytes()].concat();
    let mut out = flate2::write::GzEncoder::new(header, flate2::Compression::best());
    serde_json::to_writer(&mut out, &contents).map_err(write_failed)?;
    let pack = out.finish().map_err(write_failed)?;
    // What is past a limit is refused here, and not in the game.
    read(&pack)?;
    Ok(pack)
}

pub fn read(pack: &[u8]) -> Result<Library> {
    let contents: Contents = serde_json::from_slice(&inflate(body(pack)?)?).map_err(damaged)?;
    let mut library = Library::default();
    for (name, text) in &contents.assets {
        let asset = ron::read_asset(text, None)
            .map_err(|error| Error::new(format!("the pack's \"{name}\": {error}")))?;
        library.insert(name, asset);
    }
    let mut pixels = 0;
    for (name, text) in contents.images {
        let image = png::read(&BASE64.decode(text).map_err(damaged)?).map_err(damaged)?;
        pixels += image.size().area();
        if pixels > PACK_PIXELS {
            fail!(
                "the pack's images have more than the limit of {PACK_PIXELS} pixels between them"
            );
        }
        library.insert_image(name, Ok(image));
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
    let (mut decoder, mut json) = (GzDecoder::new(body), Vec::new());
    match (&mut decoder).take(FILE_BYTES + 1).read_to_end(&mut json) {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Err(truncated()),
        Err(error) => Err(damaged(error)),
        Ok(length) if length as u64 > FILE_BYTES => fail!(
            "the pack is over the limit of {} MiB once inflated",
            FILE_BYTES >> 20
        ),
        Ok(_) if !decoder.get_ref().is_empty() => Err(damaged("there is more after its end")),
        Ok(_) => Ok(json),
    }
}

fn truncated() -> Error {
    Error::new("the pack is truncated: it ends too soon")
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the pack is damaged: {cause}"))
}
