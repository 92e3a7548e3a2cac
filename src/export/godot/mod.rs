//! Writes a Godot 4 scene: a tile set, a `TileMapLayer` for each layer, and a node for each thing.

mod syntax;
mod tile_set;

use std::io::{Result, Write};

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;

use self::syntax::{node_name, quoted, value, vector};
use super::engine::EngineMap;
use super::identifiers::Identifiers;
use super::model::ExportMap;
use super::things::Property;
use crate::content::Library;
use crate::draw::{ArtTile, Figure, Flips, TileLayer};
use crate::grid::{Pos, Rect};

/// The first line of our scenes. Godot drops it when it saves one.
pub const OPENING: &str = "; Written by Undercroft. A new export replaces this file.";

pub fn write(
    map: &ExportMap<'_>,
    engine: &EngineMap,
    library: &Library,
    out: &mut dyn Write,
) -> Result<()> {
    let mut scenes: Vec<&str> = engine
        .things
        .iter()
        .filter_map(|thing| thing.scene(library))
        .collect();
    scenes.sort_unstable();
    scenes.dedup();
    write_header(out)?;
    for (index, image) in engine.images.iter().enumerate() {
        write_resource(out, "Texture2D", &image.path, &format!("sheet_{index}"))?;
    }
    for (index, scene) in scenes.iter().enumerate() {
        write_resource(out, "PackedScene", scene, &format!("scene_{index}"))?;
    }
    tile_set::write(&engine.art, out)?;

    let mut scene = SceneWriter { engine, out };
    writeln!(
        scene.out,
        "\n[node name={} type=\"Node2D\"]",
        quoted(&node_name(&engine.name))
    )?;
    writeln!(scene.out, "texture_filter = 1")?;
    writeln!(scene.out, "metadata/preset = {}", quoted(&map.level.preset))?;
    writeln!(scene.out, "metadata/seed = \"{}\"", map.level.seed)?;
    scene.write_metadata(&["preset", "seed"], &engine.fields, "Things/")?;
    let (overhead, under): (Vec<_>, Vec<_>) = engine
        .art
        .layers
        .iter()
        .partition(|layer| layer.is_overhead());
    for layer in under {
        scene.write_art(layer)?;
    }
    writeln!(
        scene.out,
        "\n[node name=\"Things\" type=\"Node2D\" parent=\".\"]"
    )?;
    for (index, figures) in engine.drawn_things() {
        let instance = engine.things[index]
            .scene(library)
            .and_then(|path| scenes.binary_search(&path).ok());
        scene.write_thing(index, figures, instance)?;
    }
    for layer in overhead {
        scene.write_art(layer)?;
    }
    let collisions = map.level.size().cells().map(|pos| {
        let cell = Pos::new(engine.collision(pos).number(), 0);
        (
            pos,
            ArtTile {
                cell,
                flips: Flips::default(),
            },
        )
    });
    scene.write_layer("Collision", 0, collisions)
}

/// A scene that holds the scenes of a world's places, each at some pixel.
#[cfg(feature = "authoring")]
pub fn write_world(name: &str, places: &[(String, Rect)], out: &mut dyn Write) -> Result<()> {
    write_header(out)?;
    for (index, (file, _)) in places.iter().enumerate() {
        write_resource(out, "PackedScene", file, &format!("place_{index}"))?;
    }
    writeln!(
        out,
        "\n[node name={} type=\"Node2D\"]",
        quoted(&node_name(name))
    )?;
    for (index, (file, pixels)) in places.iter().enumerate() {
        let name = quoted(&node_name(
            file.rsplit_once('.').map_or(file, |(stem, _)| stem),
        ));
        writeln!(
            out,
            "\n[node name={name} parent=\".\" instance=ExtResource(\"place_{index}\")]"
        )?;
        writeln!(
            out,
            "position = Vector2({}, {})",
            pixels.min.x, pixels.min.y
        )?;
    }
    Ok(())
}

/// What fields are called as metadata, where that loses letters.
pub fn misspelt(engine: &EngineMap) -> Vec<String> {
    let mut identifiers = Identifiers::default();
    let of_things = engine.things.iter().flat_map(|thing| &thing.properties);
    for property in engine.fields.iter().chain(of_things) {
        identifiers.of(&property.name);
    }
    identifiers.misspelt().collect()
}

fn write_header(out: &mut dyn Write) -> Result<()> {
    writeln!(out, "{OPENING}\n[gd_scene format=4]\n")
}

fn write_resource(out: &mut dyn Write, kind: &str, path: &str, id: &str) -> Result<()> {
    writeln!(
        out,
        "[ext_resource type=\"{kind}\" path={} id=\"{id}\"]",
        quoted(path)
    )
}

struct SceneWriter<'a> {
    engine: &'a EngineMap,
    out: &'a mut dyn Write,
}

impl SceneWriter<'_> {
    fn write_art(&mut self, layer: &TileLayer) -> Result<()> {
        self.write_layer(&layer.name, layer.sheet, self.engine.art.tiles(layer))?;
        if layer.opacity < 100 {
            writeln!(
                self.out,
                "modulate = Color(1, 1, 1, {})",
                f64::from(layer.opacity) / 100.0
            )?;
        }
        Ok(())
    }

    fn write_layer(
        &mut self,
        name: &str,
        sheet: usize,
        tiles: impl Iterator<Item = (Pos, ArtTile)>,
    ) -> Result<()> {
        // The version of the data, and then six numbers to a cell.
        let mut data = vec![0; 2];
        for (at, ArtTile { cell, flips }) in tiles {
            let flips = i32::from(flips.across) << 12
                | i32::from(flips.down) << 13
                | i32::from(flips.diagonal) << 14;
            for number in [at.x, at.y, sheet as i32, cell.x, cell.y, flips] {
                data.extend((number as u16).to_le_bytes());
            }
        }
        writeln!(
            self.out,
            "\n[node name={} type=\"TileMapLayer\" parent=\".\"]",
            quoted(name)
        )?;
        writeln!(
            self.out,
            "tile_map_data = PackedByteArray(\"{}\")",
            BASE64_STANDARD.encode(data)
        )?;
        writeln!(self.out, "tile_set = SubResource(\"tiles\")")
    }

    fn name_of(&self, index: usize) -> String {
        format!(
            "{}_{}",
            node_name(&self.engine.things[index].name),
            index + 1
        )
    }

    /// The middle of some cells, in pixels.
    fn middle(&self, cells: Rect) -> [f64; 2] {
        let doubled = (cells.min + cells.max + Pos::new(1, 1)) * self.engine.art.side;
        [doubled.x, doubled.y].map(|along| f64::from(along) / 2.0)
    }

    /// `instance` is the index of the scene that it is an instance of, in place of its pictures.
    fn write_thing(
        &mut self,
        index: usize,
        figures: &[Figure],
        instance: Option<usize>,
    ) -> Result<()> {
        let (thing, name) = (&self.engine.things[index], self.name_of(index));
        let what = match instance {
            Some(scene) => format!("parent=\"Things\" instance=ExtResource(\"scene_{scene}\")"),
            None => "type=\"Node2D\" parent=\"Things\"".to_owned(),
        };
        let middle = self.middle(thing.bounds);
        writeln!(
            self.out,
            "\n[node name={} groups=[{}] {what}]",
            quoted(&name),
            quoted(thing.class)
        )?;
        writeln!(self.out, "position = {}", vector(middle))?;
        writeln!(self.out, "metadata/kind = {}", quoted(thing.class))?;
        writeln!(self.out, "metadata/name = {}", quoted(&thing.name))?;
        writeln!(
            self.out,
            "metadata/cell = Vector2i({}, {})",
            thing.bounds.min.x, thing.bounds.min.y
        )?;
        self.write_metadata(&["kind", "name", "cell"], &thing.properties, "../")?;
        for (number, figure) in (1..).zip(figures).filter(|_| instance.is_none()) {
            let art = &self.engine.art;
            let corner = art.sheets[figure.sheet]
                .pictures
                .grid
                .pixels(figure.cell)
                .min;
            let (at, size) = (figure.bounds.min * art.side, figure.bounds.size());
            let parent = quoted(&format!("Things/{name}"));
            writeln!(
                self.out,
                "\n[node name=\"Picture{number}\" type=\"Sprite2D\" parent={parent}]"
            )?;
            writeln!(
                self.out,
                "position = {}",
                vector([f64::from(at.x) - middle[0], f64::from(at.y) - middle[1]])
            )?;
            writeln!(
                self.out,
                "texture = ExtResource(\"sheet_{}\")",
                figure.sheet
            )?;
            writeln!(self.out, "centered = false\nregion_enabled = true")?;
            writeln!(
                self.out,
                "region_rect = Rect2({}, {}, {}, {})",
                corner.x,
                corner.y,
                size.width * art.side,
                size.height * art.side
            )?;
        }
        Ok(())
    }

    /// `to_things` is the path from the node to the things, for links. A field whose name is `taken` gets `field_` in front.
    fn write_metadata(
        &mut self,
        taken: &[&str],
        properties: &[Property],
        to_things: &str,
    ) -> Result<()> {
        let mut identifiers = Identifiers::default();
        for Property {
            name, value: given, ..
        } in properties
        {
            let prefix = if taken.contains(&name.as_str()) {
                "field."
            } else {
                ""
            };
            let key = identifiers.of(&format!("{prefix}{name}"));
            let text = value(given, &|index| {
                format!("{to_things}{}", self.name_of(index))
            });
            writeln!(self.out, "metadata/{key} = {text}")?;
        }
        Ok(())
    }
}
