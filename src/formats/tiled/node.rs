//! A Tiled file as its JSON has it. TMX is read into the same shape.

use std::fmt;

use serde::Deserialize;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{DeserializeOwned, Deserializer, SeqAccess, Visitor};
use serde_json::Value;

use super::data::Data;
use crate::content::Rgb;
use crate::formats::drawn::Given;

/// A map, a layer, a chunk, an object, a tile set, a tile or a template. They share most of their
/// fields, and each leaves out those of the others.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Node {
    pub id: u64,
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub name: String,
    pub x: f64,
    pub y: f64,
    /// These four are an object's template's unless it has its own.
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub visible: Option<bool>,
    #[serde(deserialize_with = "list_or_nothing")]
    pub properties: Vec<Property>,

    pub orientation: String,
    pub infinite: bool,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub backgroundcolor: String,
    pub tilesets: Vec<Node>,
    pub layers: Vec<Node>,

    pub opacity: Option<f64>,
    pub offsetx: f64,
    pub offsety: f64,
    pub compression: String,
    #[serde(deserialize_with = "tile_data")]
    pub data: Option<Data>,
    pub chunks: Vec<Node>,
    pub objects: Vec<Node>,

    pub gid: Option<u32>,
    pub template: String,
    pub polygon: Vec<Point>,
    pub polyline: Vec<Point>,

    pub firstgid: u32,
    pub source: String,
    pub image: String,
    pub margin: i32,
    pub spacing: i32,
    pub columns: i32,
    pub imagewidth: i32,
    pub transparentcolor: String,
    pub objectalignment: String,
    pub tileoffset: Point,
    #[serde(deserialize_with = "list_or_nothing")]
    pub tiles: Vec<Node>,
    /// A tile's collision shapes.
    pub objectgroup: Option<Box<Node>>,

    /// These two are a template's.
    pub object: Option<Box<Node>>,
    pub tileset: Option<Box<Node>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Property {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    /// TMX gives it as text, whatever its type.
    pub value: Value,
}

impl Node {
    /// Tiled 1.9 called an object's or a tile's type its class.
    pub fn class(&self) -> &str {
        if self.class.is_empty() {
            &self.kind
        } else {
            &self.class
        }
    }

    pub fn text_property(&self, name: &str) -> Option<&str> {
        self.properties
            .iter()
            .find(|property| property.name == name)?
            .value
            .as_str()
    }
}

impl Property {
    pub fn text(&self) -> String {
        match &self.value {
            Value::String(text) => text.clone(),
            other => other.to_string(),
        }
    }

    pub fn given(&self) -> Given {
        let text = self.text();
        let typed = match self.kind.as_str() {
            "bool" => text.parse().ok().map(Given::Bool),
            "int" => text.parse().ok().map(Given::Int),
            "float" => text.parse().ok().map(Given::Float),
            "color" => colour(&text).map(Given::Colour),
            "object" => Some(Given::Link(text.trim_start_matches('0').to_owned())),
            _ => None,
        };
        typed.unwrap_or(Given::Text(text))
    }
}

/// Tiled may put an alpha first.
pub(super) fn colour(text: &str) -> Option<Rgb> {
    text.get(text.len().checked_sub(6)?..)?.parse().ok()
}

/// Before Tiled 1.2 these lists were maps, which are passed over.
fn list_or_nothing<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    from: D,
) -> Result<Vec<T>, D::Error> {
    match Value::deserialize(from)? {
        list @ Value::Array(_) => serde_json::from_value(list).map_err(serde::de::Error::custom),
        _ => Ok(Vec::new()),
    }
}

fn tile_data<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Data>, D::Error> {
    from.deserialize_any(TileData).map(Some)
}

struct TileData;

impl<'de> Visitor<'de> for TileData {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of tile ids, or base64")
    }

    fn visit_str<E>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Base64(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, ids: A) -> Result<Data, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(ids)).map(Data::Ids)
    }
}
