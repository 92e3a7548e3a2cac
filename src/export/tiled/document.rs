//! A Tiled map, with the field names of Tiled's JSON.

use std::fmt;

use serde::Serialize;

use crate::content::Rgb;
use crate::export::opacity::Opacity;
use crate::grid::{Rect, Size};

#[derive(Serialize)]
pub struct TiledMap {
    #[serde(rename = "type")]
    pub kind: &'static str,
    pub version: &'static str,
    pub tiledversion: &'static str,
    pub orientation: &'static str,
    pub renderorder: &'static str,
    pub infinite: bool,
    pub width: i32,
    pub height: i32,
    pub tilewidth: i32,
    pub tileheight: i32,
    pub backgroundcolor: Rgb,
    pub nextlayerid: usize,
    pub nextobjectid: usize,
    pub properties: Vec<Property>,
    pub tilesets: Vec<Tileset>,
    /// They can be large, so they are written one by one.
    #[serde(skip)]
    pub layers: Vec<Layer>,
}

#[derive(Serialize)]
pub struct Property {
    pub name: String,
    #[serde(flatten)]
    pub value: PropertyValue,
}

#[derive(Serialize)]
#[serde(tag = "type", content = "value", rename_all = "lowercase")]
pub enum PropertyValue {
    String(String),
    Int(i32),
    Bool(bool),
    Float(f64),
    /// As `#aarrggbb`.
    Color(String),
    /// An id, or zero for none.
    Object(u64),
}

impl PropertyValue {
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::String(_) => "string",
            Self::Int(_) => "int",
            Self::Bool(_) => "bool",
            Self::Float(_) => "float",
            Self::Color(_) => "color",
            Self::Object(_) => "object",
        }
    }
}

/// As TMX spells it.
impl fmt::Display for PropertyValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::String(text) | Self::Color(text) => text.fmt(f),
            Self::Int(number) => number.fmt(f),
            Self::Bool(on) => on.fmt(f),
            Self::Float(number) => number.fmt(f),
            Self::Object(id) => id.fmt(f),
        }
    }
}

impl Property {
    pub fn new(name: &str, value: PropertyValue) -> Self {
        Self {
            name: name.to_owned(),
            value,
        }
    }

    pub fn text(name: &str, text: &str) -> Self {
        Self::new(name, PropertyValue::String(text.to_owned()))
    }
}

#[derive(Serialize)]
pub struct Tileset {
    pub firstgid: u32,
    pub name: String,
    pub tilewidth: i32,
    pub tileheight: i32,
    pub tilecount: usize,
    pub columns: i32,
    pub margin: i32,
    pub spacing: i32,
    pub image: String,
    pub imagewidth: i32,
    pub imageheight: i32,
    pub tiles: Vec<Tile>,
}

#[derive(Serialize)]
pub struct Tile {
    pub id: usize,
    #[serde(rename = "type")]
    pub class: String,
    pub properties: Vec<Property>,
    /// Its collision shapes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objectgroup: Option<ObjectLayer>,
}

impl Tile {
    pub fn new(id: usize, class: &str) -> Self {
        Self {
            id,
            class: class.to_owned(),
            properties: Vec::new(),
            objectgroup: None,
        }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Layer {
    Tiles(TileLayer),
    Objects(ObjectLayer),
}

#[derive(Serialize)]
pub struct TileLayer {
    pub id: usize,
    pub name: String,
    #[serde(rename = "type")]
    kind: &'static str,
    x: i32,
    y: i32,
    pub width: i32,
    pub height: i32,
    pub opacity: Opacity,
    pub visible: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<Property>,
    #[serde(flatten)]
    pub cells: Cells,
}

impl TileLayer {
    pub fn new(name: &str, size: Size, cells: Cells) -> Self {
        Self {
            id: 0,
            name: name.to_owned(),
            kind: "tilelayer",
            x: 0,
            y: 0,
            width: size.width,
            height: size.height,
            opacity: Opacity::FULL,
            visible: true,
            properties: Vec::new(),
            cells,
        }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Cells {
    Plain {
        data: Vec<u32>,
    },
    Compressed {
        data: String,
        encoding: &'static str,
        compression: &'static str,
    },
}

#[derive(Serialize)]
pub struct ObjectLayer {
    pub id: usize,
    pub name: &'static str,
    #[serde(rename = "type")]
    pub kind: &'static str,
    pub draworder: &'static str,
    pub x: i32,
    pub y: i32,
    pub opacity: Opacity,
    pub visible: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<Property>,
    pub objects: Vec<Object>,
}

impl ObjectLayer {
    pub fn new(name: &'static str, objects: Vec<Object>) -> Self {
        Self {
            id: 0,
            name,
            kind: "objectgroup",
            draworder: "index",
            x: 0,
            y: 0,
            opacity: Opacity::FULL,
            visible: true,
            properties: Vec::new(),
            objects,
        }
    }
}

/// Its place and size are in pixels.
#[derive(Serialize)]
pub struct Object {
    pub id: usize,
    pub name: String,
    #[serde(rename = "type")]
    pub class: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gid: Option<u32>,
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    pub rotation: i32,
    pub visible: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub polyline: Vec<Point>,
    pub properties: Vec<Property>,
}

#[derive(Serialize)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Object {
    /// It covers some cells, each of this side.
    pub fn rectangle(id: usize, name: &str, class: &'static str, cells: Rect, side: i32) -> Self {
        Self {
            id,
            name: name.to_owned(),
            class,
            gid: None,
            x: cells.min.x * side,
            y: cells.min.y * side,
            width: cells.size().width * side,
            height: cells.size().height * side,
            rotation: 0,
            visible: true,
            polyline: Vec::new(),
            properties: Vec::new(),
        }
    }
}
