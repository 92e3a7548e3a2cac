//! Reads Tiled's JSON.

use serde::Deserialize;
use serde::de::{Deserializer, SeqAccess, Visitor};

use super::{Chunk, Data, OURS, Parts, TileLayer, inside};
use crate::error::{Result, fail};
use crate::formats::map::from_json;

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
    tiles: serde_json::Value,
    properties: serde_json::Value,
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

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a list of tile ids, or base64")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self(Data::Base64 {
            text: text.to_owned(),
            compression: String::new(),
        }))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, ids: A) -> Result<Self, A::Error> {
        Vec::deserialize(serde::de::value::SeqAccessDeserializer::new(ids))
            .map(|ids| Self(Data::Ids(ids)))
    }
}

fn ours(properties: &serde_json::Value) -> Option<String> {
    properties
        .as_array()?
        .iter()
        .find(|property| property["name"] == OURS)?["value"]
        .as_str()
        .map(str::to_owned)
}

pub(super) fn parts(text: &str) -> Result<Parts> {
    let map: Node = from_json(text)?;
    if map.orientation.is_empty() {
        fail!("this JSON is not a Tiled map: it has no orientation");
    }
    if !map.infinite {
        super::checked_size(map.width as i64, map.height as i64, 1, 4)?;
    }
    let mut parts = Parts {
        orientation: map.orientation,
        tile_size: [map.tilewidth, map.tileheight],
        details: ours(&map.properties),
        ..Parts::default()
    };
    for (set, tile) in map.tilesets.iter().flat_map(|set| {
        set.tiles
            .as_array()
            .into_iter()
            .flatten()
            .map(move |tile| (set, tile))
    }) {
        let id = tile["id"]
            .as_u64()
            .and_then(|id| set.firstgid.checked_add(id.try_into().ok()?));
        parts.tiles.extend(id.zip(ours(&tile["properties"])));
    }
    gather(map.layers, &mut parts);
    Ok(parts)
}

fn gather(layers: Vec<Node>, parts: &mut Parts) {
    for mut layer in layers {
        match &layer.kind[..] {
            "group" => gather(layer.layers, parts),
            "imagelayer" => parts.images += 1,
            "objectgroup" => parts
                .objects
                .extend(layer.objects.into_iter().map(|object| {
                    let point = inside(
                        [object.x, object.y, object.width, object.height],
                        object.gid.is_some(),
                    );
                    (
                        [object.class, object.kind, object.name]
                            .into_iter()
                            .find(|it| !it.is_empty())
                            .unwrap_or_default(),
                        point,
                    )
                })),
            _ => {
                let (name, compression) = (layer.name.clone(), layer.compression.clone());
                let chunk = |node: Node| {
                    let data = match node.data?.0 {
                        Data::Base64 { text, .. } => Data::Base64 {
                            text,
                            compression: compression.clone(),
                        },
                        ids => ids,
                    };
                    Some(Chunk {
                        bounds: [node.x, node.y, node.width, node.height].map(|it| it as i64),
                        data,
                    })
                };
                let chunks = std::mem::take(&mut layer.chunks)
                    .into_iter()
                    .chain([layer])
                    .filter_map(chunk)
                    .collect();
                parts.layers.push(TileLayer { name, chunks });
            }
        }
    }
}
