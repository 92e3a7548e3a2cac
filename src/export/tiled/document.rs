//! A Tiled map, with the field names of Tiled's JSON.

use serde::Serialize;

use crate::grid::Size;

#[derive(Serialize)]
pub struct TiledMap {
    #[serde(rename = "type")]
    pub kind: &'static str,
    pub version: &'static str,
    pub orientation: &'static str,
    pub renderorder: &'static str,
    pub infinite: bool,
    pub width: i32,
    pub height: i32,
    pub tilewidth: i32,
    pub tileheight: i32,
    pub nextlayerid: usize,
    pub nextobjectid: usize,
    pub properties: Vec<Property>,
    pub tilesets: Vec<Tileset>,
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
    pub name: &'static str,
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
    pub name: &'static str,
    #[serde(rename = "type")]
    kind: &'static str,
    x: i32,
    y: i32,
    pub width: i32,
    pub height: i32,
    opacity: u8,
    visible: bool,
    #[serde(flatten)]
    pub cells: Cells,
}

impl TileLayer {
    pub fn new(id: usize, name: &'static str, size: Size, cells: Cells) -> Self {
        Self {
            id,
            name,
            kind: "tilelayer",
            x: 0,
            y: 0,
            width: size.width,
            height: size.height,
            opacity: 1,
            visible: true,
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
    kind: &'static str,
    draworder: &'static str,
    x: i32,
    y: i32,
    opacity: u8,
    visible: bool,
    pub objects: Vec<Object>,
}

impl ObjectLayer {
    pub fn new(id: usize, name: &'static str, objects: Vec<Object>) -> Self {
        Self {
            id,
            name,
            kind: "objectgroup",
            draworder: "index",
            x: 0,
            y: 0,
            opacity: 1,
            visible: true,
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
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    pub rotation: i32,
    pub visible: bool,
    pub properties: Vec<Property>,
}
