//! Reads Tiled's JSON.

use std::{fmt, mem};

use serde::Deserialize;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{Deserializer, SeqAccess, Visitor};
use serde_json::Value;

use super::data::Data;
use super::{Bounds, Chunk, Object, Parts, TileLayer, TileSize};
use crate::error::{Result, fail};
use crate::formats::json;
use crate::formats::round_trip::{OWN_PROPERTY, checked_size};

/// A map, a layer, a chunk or a tile set. They share most of their fields, and each leaves out those of the others.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Node {
    orientation: String,
    infinite: bool,
    tilewidth: f64,
    tileheight: f64,
    #[serde(rename = "type")]
    kind: String,
    class: String,
    name: String,
    x: f64,
    y: f64,
    width: f64,
    height: f64,
    gid: Option<u32>,
    firstgid: u32,
    compression: String,
    data: Option<Tiles>,
    chunks: Vec<Node>,
    layers: Vec<Node>,
    objects: Vec<Node>,
    tilesets: Vec<Node>,
    /// Lists since Tiled 1.2, and maps before.
    tiles: Value,
    properties: Value,
}

/// Tile ids, or their base64.
struct Tiles(Data);

impl<'de> Deserialize<'de> for Tiles {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self(Data::Ids(Vec::new())))
    }
}

impl<'de> Visitor<'de> for Tiles {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of tile ids, or base64")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self(Data::Base64 {
            text: text.to_owned(),
            compression: String::new(),
        }))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, ids: A) -> Result<Self, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(ids)).map(|ids| Self(Data::Ids(ids)))
    }
}

/// The value of the property that our own exports set.
fn our_property(properties: &Value) -> Option<String> {
    let properties = properties.as_array()?;
    let property = properties
        .iter()
        .find(|property| property["name"] == OWN_PROPERTY)?;
    property["value"].as_str().map(str::to_owned)
}

pub(super) fn parts(text: &str) -> Result<Parts> {
    let map: Node = json::read(text)?;
    if map.orientation.is_empty() {
        fail!("this JSON is not a Tiled map: it has no orientation");
    }
    if !map.infinite {
        checked_size(map.width as i64, map.height as i64, 1, 4)?;
    }
    let mut parts = Parts {
        orientation: map.orientation,
        tile_size: TileSize {
            width: map.tilewidth,
            height: map.tileheight,
        },
        details: our_property(&map.properties),
        ..Parts::default()
    };
    for tile_set in &map.tilesets {
        gather_tiles(tile_set, &mut parts);
    }
    gather_layers(map.layers, &mut parts);
    Ok(parts)
}

fn gather_tiles(tile_set: &Node, parts: &mut Parts) {
    let Some(tiles) = tile_set.tiles.as_array() else {
        return;
    };
    for tile in tiles {
        if let Some(id) = global_id(tile_set, tile)
            && let Some(property) = our_property(&tile["properties"])
        {
            parts.tiles.insert(id, property);
        }
    }
}

fn global_id(tile_set: &Node, tile: &Value) -> Option<u32> {
    let local_id = u32::try_from(tile["id"].as_u64()?).ok()?;
    tile_set.firstgid.checked_add(local_id)
}

fn gather_layers(layers: Vec<Node>, parts: &mut Parts) {
    for layer in layers {
        match layer.kind.as_str() {
            "group" => gather_layers(layer.layers, parts),
            "imagelayer" => parts.image_layers += 1,
            "objectgroup" => parts
                .objects
                .extend(layer.objects.into_iter().map(read_object)),
            _ => parts.layers.push(read_tile_layer(layer)),
        }
    }
}

fn read_object(object: Node) -> Object {
    let class = [object.class, object.kind, object.name]
        .into_iter()
        .find(|text| !text.is_empty());
    Object {
        class: class.unwrap_or_default(),
        bounds: Bounds {
            x: object.x,
            y: object.y,
            width: object.width,
            height: object.height,
        },
        shows_tile: object.gid.is_some(),
    }
}

fn read_tile_layer(mut layer: Node) -> TileLayer {
    let name = mem::take(&mut layer.name);
    let compression = mem::take(&mut layer.compression);
    let mut nodes = mem::take(&mut layer.chunks);
    // A finite layer holds its data itself.
    nodes.push(layer);
    let chunks = nodes
        .into_iter()
        .filter_map(|node| read_chunk(node, &compression))
        .collect();
    TileLayer { name, chunks }
}

fn read_chunk(node: Node, compression: &str) -> Option<Chunk> {
    let bounds = Bounds {
        x: node.x as i64,
        y: node.y as i64,
        width: node.width as i64,
        height: node.height as i64,
    };
    let data = match node.data?.0 {
        Data::Base64 { text, .. } => Data::Base64 {
            text,
            compression: compression.to_owned(),
        },
        ids => ids,
    };
    Some(Chunk { bounds, data })
}
