//! Opening one file, whatever it turns out to hold.

use crate::formats::world::WorldFile;
use std::path::Path;

use super::files;
use crate::content::{Asset, Id, Library};
use crate::error::{Result, fail};
use crate::formats::map::{MapFile, from_json};
use crate::formats::recording::Recording;
use crate::formats::{ron, text};
use crate::level::Level;

/// What a file held.
pub enum Opened {
    Asset(Id, Asset),
    Map(Box<Level>),
    World(Box<crate::world_map::WorldMap>),
    Recording(Box<Recording>),
}

impl Opened {
    /// Goes by the content, not by the extension.
    pub fn read(path: &Path, library: &Library) -> Result<Self> {
        let bytes = files::read(path)?;
        if ["xp", "tmx", "tmj"].contains(&&files::extension(path)[..]) {
            return Err(crate::Error::new(
                "this is another tool's file; `undercroft import` makes a prefab of it",
            )
            .in_file(path));
        }
        Self::parse(&bytes, &files::stem(path), library).map_err(|error| error.in_file(path))
    }

    pub(crate) fn parse(bytes: &[u8], name: &str, library: &Library) -> Result<Self> {
        if bytes.starts_with(b"\x89PNG") {
            fail!("this is a picture; open the .ron or .json that was exported with it");
        }
        let text = text::decode(bytes)?;
        let map = |file: MapFile| Ok(Self::Map(Box::new(file.into_level(library)?)));
        let world = |file: WorldFile| Ok(Self::World(Box::new(file.into_world_map(library, &[])?)));
        let has = |key: &str| {
            text.lines().any(|line| line.trim_start().starts_with(key))
                || text.contains(&format!(" {key}"))
        };
        if text.trim_start().starts_with('{') {
            return if Recording::is_one(&text) {
                Ok(Self::Recording(Box::new(Recording::read(&text, library)?)))
            } else if WorldFile::is_one(&text) {
                world(from_json(&text)?)
            } else {
                map(from_json(&text)?)
            };
        }
        // A file may leave out the word in front, and is then known by its fields.
        let usual = [
            ("terrain:", crate::content::Kind::Prefab),
            ("map:", crate::content::Kind::Preset),
        ]
        .into_iter()
        .find(|(key, _)| has(key));
        if ron::tag(&text).is_empty() && WorldFile::is_one(&text) && has("goals:") {
            return world(ron::read_plain(&text)?);
        }
        if ron::tag(&text).is_empty() && usual.is_none() && has("rows:") {
            return map(ron::read_plain(&text)?);
        }
        let asset = ron::read_asset(&text, usual.map(|(_, kind)| kind))?;
        Ok(Self::Asset(Id::new(asset.kind(), name), asset))
    }
}
