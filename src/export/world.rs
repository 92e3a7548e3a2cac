//! Writes a world: as a diagram, as data with every map, as a list of its places and links, or as linked maps.

use std::collections::BTreeSet;
use std::io::Write;

use serde::Serialize;

use super::engine::EngineMap;
use super::format::{Format, PictureOptions};
use super::godot;
use super::prepared::Export;
use super::source::ExportSource;
use super::things::Thing;
use crate::content::Library;
use crate::draw::{Diagram, grid_positions};
use crate::error::{Result, fail};
use crate::formats::world::WorldFile;
use crate::formats::{json, png, ron, write_failed, write_text};
use crate::grid::{Pos, Rect, Size};
use crate::level::FieldValue;
use crate::world_map::{PlaceId, WorldMap};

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
        _ => fail!(
            "a .{} file holds one map; export one of the world's places",
            format.extension()
        ),
    }
}

/// The cells that are left between two maps.
const GAP: i32 = 4;

/// A world as a map for each place, whose ways say where they lead.
pub struct LinkedMaps<'a> {
    pub places: Vec<Export<'a>>,
    name: &'a str,
    /// For each place, the name of its file and its pixels in the world.
    files: Vec<(String, Rect)>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct TiledWorld<'a> {
    #[serde(rename = "type")]
    kind: &'static str,
    /// The preset. Tiled drops it on saving, which tells an edited world from an export.
    undercroft: &'a str,
    only_show_adjacent_maps: bool,
    maps: Vec<TiledWorldMap<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct TiledWorldMap<'a> {
    file_name: &'a str,
    x: i32,
    y: i32,
    width: i32,
    height: i32,
}

impl<'a> LinkedMaps<'a> {
    /// `files` names the file of each place, if each is to have one.
    pub fn new(
        world_map: &'a WorldMap,
        library: &'a Library,
        format: Format,
        options: &'a PictureOptions,
        files: Option<&[String]>,
    ) -> Result<Self> {
        let (graph, side) = (&world_map.graph, options.tile_size as i32);
        let mut linked = Self {
            places: Vec::new(),
            name: &world_map.preset,
            files: Vec::new(),
        };
        for (place, corner) in graph.ids().zip(corners(world_map)) {
            let level = world_map.map(place);
            let source = ExportSource {
                level,
                library,
                preset: &graph[place].preset,
                prefab: None,
            };
            let mut export = Export::new(source, format, options)?;
            if let Some(engine) = &mut export.engine {
                (engine.name, engine.at) = (graph[place].name.clone(), corner);
                link_ways(engine, world_map, place, files);
            }
            linked.places.push(export);
            let pixels = Rect::at(
                corner * side,
                Size::new(level.width() * side, level.height() * side),
            );
            linked
                .files
                .extend(files.map(|files| (files[place.0].clone(), pixels)));
        }
        Ok(linked)
    }

    /// Writes the file that holds the places, or lists their files.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        match format {
            Format::Ldtk => Export::write_ldtk(&self.places, out),
            Format::Godot => godot::write_world(self.name, &self.files, out).map_err(write_failed),
            _ => {
                let maps = self.files.iter().map(|(file_name, pixels)| TiledWorldMap {
                    file_name,
                    x: pixels.min.x,
                    y: pixels.min.y,
                    width: pixels.size().width,
                    height: pixels.size().height,
                });
                let world = TiledWorld {
                    kind: "world",
                    undercroft: self.name,
                    only_show_adjacent_maps: false,
                    maps: maps.collect(),
                };
                write_text(out, &json::write(&world)?)
            }
        }
    }
}

/// The top left cell of each map, laid out as the world's diagram is.
fn corners(world_map: &WorldMap) -> impl Iterator<Item = Pos> {
    let most = |side: fn(Size) -> i32| {
        world_map
            .maps
            .iter()
            .map(|map| side(map.size()))
            .max()
            .unwrap_or(0)
            + GAP
    };
    let (across, down) = (most(|size| size.width), most(|size| size.height));
    grid_positions(&world_map.graph)
        .into_iter()
        .map(move |at| Pos::new(at.x * across, at.y * down))
}

/// Tells each exit, portal and gate of a place where it leads, and what it needs.
fn link_ways(
    engine: &mut EngineMap,
    world_map: &WorldMap,
    place: PlaceId,
    files: Option<&[String]>,
) {
    let graph = &world_map.graph;
    // A tower's one door leads back to wherever it was entered from. The first such place stands for all.
    let mut linked = BTreeSet::new();
    for (_, link) in graph.links_from(place) {
        if !linked.insert(&link.cells) {
            continue;
        }
        let is_way = |thing: &&mut Thing| {
            matches!(thing.class, "exit" | "portal" | "gate" | "access" | "tower")
                && link.cells.contains(&thing.bounds.min)
        };
        for way in engine.things.iter_mut().filter(is_way) {
            way.set_list(
                "needs_keys",
                link.needs.iter().cloned().map(FieldValue::Text),
            );
            let Some(to) = link.to else {
                way.set("wins", FieldValue::Bool(true));
                continue;
            };
            let arrival = graph
                .landing_cell(place, to)
                .unwrap_or_else(|| world_map.map(to).start());
            way.leads_to = Some((to.0, arrival));
            way.set("leads_to", FieldValue::Text(graph[to].name.clone()));
            way.set("arrive_x", FieldValue::Int(arrival.x));
            way.set("arrive_y", FieldValue::Int(arrival.y));
            if let Some(files) = files {
                way.set("map", FieldValue::Text(files[to.0].clone()));
            }
        }
    }
}
