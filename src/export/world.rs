//! Writes a world: as a diagram, as data with every map, or as a list of its places and links.

use std::io::Write;

use super::format::Format;
use crate::content::Library;
use crate::draw::Diagram;
use crate::error::{Result, fail};
use crate::formats::world::WorldFile;
use crate::formats::{json, png, ron, write_text};
use crate::world_map::WorldMap;

pub fn write_world(
    world_map: &WorldMap,
    library: &Library,
    format: Format,
    out: &mut dyn Write,
) -> Result<()> {
    match format {
        Format::Png => png::write_grid(
            &Diagram::of(&world_map.graph).paint(world_map, library),
            out,
        ),
        Format::Ron => write_text(out, &ron::write_plain(&WorldFile::new(world_map))?),
        Format::Json => write_text(out, &json::write(&WorldFile::new(world_map))?),
        Format::Text => write_text(out, &world_map.graph.to_string()),
        Format::Xp | Format::Tmx | Format::Tmj | Format::Ldtk => fail!(
            "a world is written as png, ron, json or txt; for .{}, export one of its places",
            format.extension()
        ),
    }
}
