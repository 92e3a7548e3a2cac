//! A project that inherits nothing: three tiles, a cave, and the least else that it takes to play.

use std::path::Path;

use super::manifest::{MANIFEST, Manifest};
use super::{Project, files};
use crate::content::{
    Asset, FLOOR, FLOOR_GLYPH, Layout, Opening, Palette, Party, Preset, Ref, Region, Rgb, Rules,
    Tile, WALL, WALL_GLYPH,
};
use crate::error::Result;
use crate::formats::ron;

const PALETTE: &str = "plain";
const PARTY: &str = "hero";
const RULES: &str = "basic";

impl Project {
    /// Writes a blank project into a folder and opens it. Nothing is overwritten.
    pub(crate) fn create_blank(folder: &Path) -> Result<Self> {
        let mut texts = vec![(folder.join(MANIFEST), ron::write_plain(&Manifest::blank())?)];
        for (name, asset) in assets() {
            let file = folder
                .join(asset.kind().folder())
                .join(format!("{name}.ron"));
            texts.push((file, ron::write_asset(&asset)?));
        }
        // So that the folder is there to put prefabs in, in a fresh checkout too.
        texts.push((folder.join("prefabs/.gitkeep"), String::new()));
        let contents: Vec<_> = texts
            .iter()
            .map(|(file, text)| (file.clone(), text.as_bytes()))
            .collect();
        files::create_project(&contents)?;
        Self::open(folder)
    }
}

fn assets() -> [(&'static str, Asset); 7] {
    let wall = Tile {
        glyph: WALL_GLYPH,
        opaque: true,
        breakable: true,
        colour: Rgb::hex(0x9a94a6),
        ..Tile::default()
    };
    let floor = Tile {
        glyph: FLOOR_GLYPH,
        walkable: true,
        colour: Rgb::hex(0x45424e),
        ..Tile::default()
    };
    let door = Tile {
        glyph: '+',
        walkable: true,
        opening: Opening::Door,
        turns: true,
        colour: Rgb::hex(0xb07c44),
        ..wall.clone()
    };
    let cave = Preset {
        palette: Ref::to(PALETTE),
        party: Ref::to(PARTY),
        rules: Ref::to(RULES),
        map: Layout::Region(Region::plain_cave()),
        ..Preset::default()
    };
    [
        (WALL, wall.into()),
        (FLOOR, floor.into()),
        ("door", door.into()),
        (PALETTE, Palette::default().into()),
        (
            PARTY,
            Party {
                sprite: None,
                members: 1,
                ..Party::default()
            }
            .into(),
        ),
        (RULES, Rules::default().into()),
        ("cave", cave.into()),
    ]
}
