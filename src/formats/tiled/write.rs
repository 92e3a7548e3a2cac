//! Writes TMX or Tiled's JSON, and the tile sheet that both need beside them.

use std::collections::BTreeMap;
use std::io::Write;

use base64::Engine as _;
use serde_json::{Value, json};

use super::OURS;
use crate::content::{LayerId, Prefab, Rgb};
use crate::draw::{ArtSet, Icon, resized};
use crate::error::Result;
use crate::formats::drawing::pack_details;
use crate::formats::map::to_json;
use crate::formats::{Placed, write_failed};
use crate::grid::{Grid, Pos, Size};
use crate::level::{Level, ObjectKind};

const COLUMNS: usize = 16;
/// Layers with more cells are compressed. Smaller ones are plain numbers, which people can read and compare.
const PLAIN_CELLS: usize = 256 * 256;

pub struct TiledMap<'a> {
    prefab: &'a Prefab,
    level: &'a Level,
    art_set: &'a ArtSet,
    side: i32,
    /// The global id of each character that a layer uses.
    ids: BTreeMap<(usize, char), u32>,
}

impl<'a> TiledMap<'a> {
    pub fn new(prefab: &'a Prefab, level: &'a Level, art_set: &'a ArtSet, side: i32) -> Self {
        // Every tile of the project is on the sheet, so that the map can be painted on in Tiled.
        let mut ids: BTreeMap<_, _> = art_set
            .legend
            .ids()
            .map(|id| ((0, art_set.legend[id].glyph), 0))
            .collect();
        for layer in [LayerId::Machines, LayerId::Script] {
            prefab[layer]
                .marks()
                .for_each(|(_, glyph)| _ = ids.insert((layer as usize, glyph), 0));
        }
        ids.values_mut()
            .zip(1..)
            .for_each(|(id, number)| *id = number);
        Self {
            prefab,
            level,
            art_set,
            side,
            ids,
        }
    }

    fn sheet_size(&self) -> Size {
        Size::new(
            COLUMNS as i32 * self.side,
            self.ids.len().div_ceil(COLUMNS) as i32 * self.side,
        )
    }

    /// A tile's layer, its name there, and its icon unless it is terrain.
    fn describe(&self, layer: usize, glyph: char) -> (&'static str, String, Option<Icon>) {
        let (legend, library) = (&self.art_set.legend, self.art_set.library());
        match LayerId::ALL[layer] {
            LayerId::Terrain => (
                "terrain",
                legend
                    .by_glyph(glyph)
                    .map_or("", |id| legend.name(id))
                    .to_owned(),
                None,
            ),
            LayerId::Machines => {
                let name = library
                    .machine_with_glyph(glyph)
                    .map_or("", |(name, _)| name);
                (
                    "machine",
                    name.to_owned(),
                    Some(Icon::of(library, ObjectKind::Machine, name)),
                )
            }
            LayerId::Script => (
                "script",
                glyph.to_string(),
                Some(Icon::of_script(
                    library,
                    glyph,
                    self.prefab.refs.get(&glyph),
                )),
            ),
        }
    }

    pub fn sheet(&self) -> Grid<Rgb> {
        let mut sheet = Grid::new(self.sheet_size(), self.art_set.backdrop);
        for (index, &(layer, glyph)) in self.ids.keys().enumerate() {
            let tile = || {
                self.art_set
                    .swatch(self.art_set.legend.by_glyph(glyph).unwrap_or_default())
            };
            let cell = self
                .describe(layer, glyph)
                .2
                .map_or_else(tile, |icon| self.art_set.icon_swatch(&icon));
            sheet.paste(
                &resized(&cell, self.side),
                Pos::new((index % COLUMNS) as i32, (index / COLUMNS) as i32) * self.side,
            );
        }
        sheet
    }

    /// A layer's ids: as a list, or as a string of base64.
    fn data(&self, layer: LayerId) -> Result<Value> {
        let size = self.prefab.size();
        let ids = size.cells().map(|pos| {
            self.ids
                .get(&(layer as usize, self.prefab[layer].at(pos)))
                .copied()
                .unwrap_or(0)
        });
        if size.area() <= PLAIN_CELLS {
            return Ok(ids.collect());
        }
        let mut packer =
            flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
        packer
            .write_all(&ids.flat_map(u32::to_le_bytes).collect::<Vec<_>>())
            .map_err(write_failed)?;
        Ok(base64::prelude::BASE64_STANDARD
            .encode(packer.finish().map_err(write_failed)?)
            .into())
    }

    /// The map as Tiled's JSON has it. TMX is written from the same.
    fn tree(&self, sheet: &str) -> Result<Value> {
        let (size, side) = (self.prefab.size(), self.side);
        let property =
            |name: &str, value: &str| json!({"name": name, "type": "string", "value": value});
        let tile = |(index, &(layer, glyph)): (usize, &(usize, char))| {
            let (layer, name, _) = self.describe(layer, glyph);
            json!({"id": index, "type": name, "properties": [property(OURS, &format!("{layer}:{name}"))]})
        };
        let object = |(
            id,
            Placed {
                kind,
                name,
                bounds,
                count,
            },
        ): (u32, Placed)| {
            let (corner, size) = (bounds.min * side, bounds.size());
            let properties: Vec<Value> = count
                .map(|count| json!({"name": "count", "type": "int", "value": count}))
                .into_iter()
                .collect();
            json!({"id": id, "name": name, "type": kind, "x": corner.x, "y": corner.y, "width": size.width * side, "height": size.height * side, "rotation": 0, "visible": true, "properties": properties})
        };
        let mut layers = Vec::new();
        for (id, layer) in (1..).zip(LayerId::ALL) {
            let node = layers.push_mut(json!({"id": id, "name": layer.label(), "type": "tilelayer", "x": 0, "y": 0, "width": size.width, "height": size.height, "opacity": 1, "visible": true}));
            node["data"] = self.data(layer)?;
            if node["data"].is_string() {
                (node["encoding"], node["compression"]) = ("base64".into(), "zlib".into());
            }
        }
        let objects: Vec<Value> = (1..).zip(Placed::on(self.level)).map(object).collect();
        let next_object = objects.len() + 1;
        layers.push(json!({"id": 4, "name": "Objects", "type": "objectgroup", "draworder": "index", "x": 0, "y": 0, "opacity": 1, "visible": true, "objects": objects}));
        Ok(json!({
            "type": "map", "version": "1.8", "orientation": "orthogonal", "renderorder": "right-down", "infinite": false,
            "width": size.width, "height": size.height, "tilewidth": side, "tileheight": side, "nextlayerid": 5, "nextobjectid": next_object,
            "properties": [property("preset", &self.level.preset), property("seed", &self.level.seed.to_string()), property(OURS, &pack_details(self.prefab)?)],
            "tilesets": [{
                "firstgid": 1, "name": "undercroft", "tilewidth": side, "tileheight": side, "tilecount": self.ids.len(), "columns": COLUMNS, "margin": 0, "spacing": 0,
                "image": sheet, "imagewidth": self.sheet_size().width, "imageheight": self.sheet_size().height,
                "tiles": self.ids.keys().enumerate().map(tile).collect::<Vec<_>>(),
            }],
            "layers": layers,
        }))
    }

    pub fn to_json(&self, sheet: &str) -> Result<String> {
        to_json(&self.tree(sheet)?)
    }

    pub fn to_xml(&self, sheet: &str) -> Result<String> {
        let map = self.tree(sheet)?;
        let set = &map["tilesets"][0];
        let image = element(
            "image",
            &json!({"source": sheet, "width": set["imagewidth"], "height": set["imageheight"]}),
            "source width height",
            "",
        );
        let tiles: String = list(&set["tiles"])
            .map(|tile| element("tile", tile, "id type", &properties(tile)))
            .collect();
        let tileset = element(
            "tileset",
            set,
            "firstgid name tilewidth tileheight tilecount columns",
            &(image + &tiles),
        );
        let layer = |layer: &Value| match &layer["data"] {
            Value::Null => {
                let objects = list(&layer["objects"]).map(|it| {
                    element(
                        "object",
                        it,
                        "id name type x y width height",
                        &properties(it),
                    )
                });
                element(
                    "objectgroup",
                    layer,
                    "id name",
                    &objects.collect::<String>(),
                )
            }
            Value::String(packed) => element(
                "layer",
                layer,
                "id name width height",
                &element(
                    "data",
                    layer,
                    "encoding compression",
                    &format!("{packed}\n"),
                ),
            ),
            ids => {
                let ids: Vec<String> = list(ids).map(Value::to_string).collect();
                let rows: Vec<String> = ids
                    .chunks(self.prefab.size().width as usize)
                    .map(|row| row.join(","))
                    .collect();
                element(
                    "layer",
                    layer,
                    "id name width height",
                    &element(
                        "data",
                        &json!({"encoding": "csv"}),
                        "encoding",
                        &(rows.join(",\n") + "\n"),
                    ),
                )
            }
        };
        let inside =
            properties(&map) + &tileset + &list(&map["layers"]).map(layer).collect::<String>();
        let keys = "version orientation renderorder width height tilewidth tileheight nextlayerid nextobjectid";
        Ok(format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}",
            element("map", &map, keys, &inside)
        ))
    }
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn properties(node: &Value) -> String {
    let properties: String = list(&node["properties"])
        .map(|property| element("property", property, "name type value", ""))
        .collect();
    if properties.is_empty() {
        properties
    } else {
        element("properties", node, "", &properties)
    }
}

/// An element whose attributes are some of a node's fields.
fn element(tag: &str, node: &Value, keys: &str, inside: &str) -> String {
    let attribute = |key: &str| {
        format!(
            " {key}=\"{}\"",
            node[key]
                .as_str()
                .map_or_else(|| node[key].to_string(), escaped)
        )
    };
    let attributes: String = keys.split_whitespace().map(attribute).collect();
    if inside.is_empty() {
        format!("<{tag}{attributes}/>\n")
    } else {
        format!("<{tag}{attributes}>\n{inside}</{tag}>\n")
    }
}

fn escaped(text: &str) -> String {
    let escape = |character: char| match character {
        '&' | '<' | '>' | '"' | '\n' | '\r' | '\t' => format!("&#{};", u32::from(character)),
        // XML has no way to write these.
        '\0'..' ' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER.to_string(),
        _ => character.to_string(),
    };
    text.chars().map(escape).collect()
}
