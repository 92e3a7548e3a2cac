//! Opening one file, whatever it turns out to hold.

use std::path::Path;

use super::files;
use crate::content::{Asset, Id, Library};
use crate::error::{Error, Result, fail};
use crate::formats::file_kind::FileKind;
use crate::formats::map::{MapFile, ResultKind};
use crate::formats::recording::Recording;
use crate::formats::world::WorldFile;
use crate::formats::{json, png, ron, text};
use crate::level::Level;
use crate::world_map::WorldMap;

/// What a file held.
pub enum Opened {
    Asset(Id, Asset),
    Map(Box<Level>),
    World(Box<WorldMap>),
    Recording(Box<Recording>),
}

impl Opened {
    /// Goes by the content, not by the extension.
    pub fn read(path: &Path, library: &Library) -> Result<Self> {
        let bytes = files::read(path)?;
        if matches!(files::extension(path).as_str(), "xp" | "tmx" | "tmj") {
            let cause = "this is another tool's file; `undercroft import` makes a prefab of it";
            return Err(Error::new(cause).in_file(path));
        }
        Self::parse(&bytes, &files::stem(path), library).map_err(|error| error.in_file(path))
    }

    pub(crate) fn parse(bytes: &[u8], name: &str, library: &Library) -> Result<Self> {
        if bytes.starts_with(png::SIGNATURE) {
            fail!("this is a picture; open the .ron or .json that was exported with it");
        }
        let text = text::decode(bytes)?;
        let map = |file: MapFile| Ok(Self::Map(Box::new(file.into_level(library)?)));
        let world = |file: WorldFile| Ok(Self::World(Box::new(file.into_world_map(library, &[])?)));
        match FileKind::of(&text)? {
            FileKind::Json(ResultKind::Map | ResultKind::Prefab) => map(json::read(&text)?),
            FileKind::Json(ResultKind::World) => world(json::read(&text)?),
            FileKind::Json(ResultKind::Recording) => {
                Ok(Self::Recording(Box::new(Recording::read(&text, library)?)))
            }
            FileKind::PlainRon(ResultKind::Map | ResultKind::Prefab) => {
                map(ron::read_plain(&text)?)
            }
            FileKind::PlainRon(ResultKind::World) => world(ron::read_plain(&text)?),
            FileKind::PlainRon(ResultKind::Recording) => {
                fail!("a recording is JSON, and this is RON")
            }
            FileKind::Asset(usual) => {
                let asset = ron::read_asset(&text, usual)?;
                Ok(Self::Asset(Id::new(asset.kind(), name), asset))
            }
        }
    }
}

/// The library lends its art, and nothing else.
pub fn read_recording(file: &Path, library: &Library) -> Result<Box<Recording>> {
    match Opened::read(file, library)? {
        Opened::Recording(recording) => Ok(recording),
        _ => Err(
            Error::new("this is not a recording; `undercroft play --record` makes one")
                .in_file(file),
        ),
    }
}
