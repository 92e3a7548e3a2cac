//! Writes a Tiled map as TMX.

use std::fmt::Display;
use std::io::{Result, Write};

use quick_xml::events::{BytesDecl, BytesText, Event};
use quick_xml::writer::ElementWriter;

use super::document::{
    Cells, Layer, Object, ObjectLayer, Property, PropertyValue, TileLayer, TiledMap, Tileset,
};

type Writer<'a> = quick_xml::Writer<&'a mut dyn Write>;

pub fn write(map: &TiledMap, out: &mut dyn Write) -> Result<()> {
    let mut xml = Writer::new_with_indent(out, ' ', 0);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("map")
        .attribute("version", map.version)
        .attribute("orientation", map.orientation)
        .attribute("renderorder", map.renderorder)
        .attribute("width", map.width)
        .attribute("height", map.height)
        .attribute("tilewidth", map.tilewidth)
        .attribute("tileheight", map.tileheight)
        .attribute("nextlayerid", map.nextlayerid)
        .attribute("nextobjectid", map.nextobjectid)
        .write_inner_content(|xml| {
            write_properties(xml, &map.properties)?;
            for tileset in &map.tilesets {
                write_tileset(xml, tileset)?;
            }
            for layer in &map.layers {
                match layer {
                    Layer::Tiles(layer) => write_tile_layer(xml, layer)?,
                    Layer::Objects(layer) => write_object_layer(xml, layer)?,
                }
            }
            Ok(())
        })?;
    xml.get_mut().write_all(b"\n")
}

fn write_properties(xml: &mut Writer<'_>, properties: &[Property]) -> Result<()> {
    xml.create_element("properties")
        .write_inner_content(|xml| {
            for property in properties {
                let element = xml
                    .create_element("property")
                    .attribute("name", &property.name);
                let element = match &property.value {
                    PropertyValue::String(text) => {
                        element.attribute("type", "string").attribute("value", text)
                    }
                    PropertyValue::Int(number) => {
                        element.attribute("type", "int").attribute("value", number)
                    }
                    PropertyValue::Bool(on) => {
                        element.attribute("type", "bool").attribute("value", on)
                    }
                    PropertyValue::Float(number) => element
                        .attribute("type", "float")
                        .attribute("value", number),
                    PropertyValue::Color(colour) => element
                        .attribute("type", "color")
                        .attribute("value", colour),
                    PropertyValue::Object(id) => {
                        element.attribute("type", "object").attribute("value", id)
                    }
                };
                element.write_empty()?;
            }
            Ok(())
        })?;
    Ok(())
}

fn write_tileset(xml: &mut Writer<'_>, tileset: &Tileset) -> Result<()> {
    xml.create_element("tileset")
        .attribute("firstgid", tileset.firstgid)
        .attribute("name", tileset.name)
        .attribute("tilewidth", tileset.tilewidth)
        .attribute("tileheight", tileset.tileheight)
        .attribute("tilecount", tileset.tilecount)
        .attribute("columns", tileset.columns)
        .write_inner_content(|xml| {
            xml.create_element("image")
                .attribute("source", &tileset.image)
                .attribute("width", tileset.imagewidth)
                .attribute("height", tileset.imageheight)
                .write_empty()?;
            for tile in &tileset.tiles {
                xml.create_element("tile")
                    .attribute("id", tile.id)
                    .attribute("type", &tile.class)
                    .write_inner_content(|xml| write_properties(xml, &tile.properties))?;
            }
            Ok(())
        })?;
    Ok(())
}

fn write_tile_layer(xml: &mut Writer<'_>, layer: &TileLayer) -> Result<()> {
    xml.create_element("layer")
        .attribute("id", layer.id)
        .attribute("name", layer.name)
        .attribute("width", layer.width)
        .attribute("height", layer.height)
        .write_inner_content(|xml| {
            let element = xml.create_element("data");
            let (element, text) = match &layer.cells {
                Cells::Plain { data } => (
                    element.attribute("encoding", "csv"),
                    &csv(data, layer.width as usize),
                ),
                Cells::Compressed {
                    data,
                    encoding,
                    compression,
                } => (
                    element
                        .attribute("encoding", encoding)
                        .attribute("compression", compression),
                    data,
                ),
            };
            element.write_text_content(BytesText::new(&format!("\n{text}\n")))?;
            Ok(())
        })?;
    Ok(())
}

/// Tile ids with commas between them, a row to a line.
fn csv(ids: &[u32], width: usize) -> String {
    let ids: Vec<String> = ids.iter().map(u32::to_string).collect();
    let rows: Vec<String> = ids.chunks(width).map(|row| row.join(",")).collect();
    rows.join(",\n")
}

fn write_object_layer(xml: &mut Writer<'_>, layer: &ObjectLayer) -> Result<()> {
    let element = xml
        .create_element("objectgroup")
        .attribute("id", layer.id)
        .attribute("name", layer.name);
    if layer.objects.is_empty() {
        element.write_empty()?;
    } else {
        element.write_inner_content(|xml| {
            layer
                .objects
                .iter()
                .try_for_each(|object| write_object(xml, object))
        })?;
    }
    Ok(())
}

fn write_object(xml: &mut Writer<'_>, object: &Object) -> Result<()> {
    let element = xml
        .create_element("object")
        .attribute("id", object.id)
        .attribute("name", &object.name)
        .attribute("type", object.class)
        .attribute("x", object.x)
        .attribute("y", object.y)
        .attribute("width", object.width)
        .attribute("height", object.height);
    if object.properties.is_empty() {
        element.write_empty()?;
    } else {
        element.write_inner_content(|xml| write_properties(xml, &object.properties))?;
    }
    Ok(())
}

trait WithAttribute {
    fn attribute(self, name: &str, value: impl Display) -> Self;
}

impl<W> WithAttribute for ElementWriter<'_, W> {
    fn attribute(self, name: &str, value: impl Display) -> Self {
        let text = value.to_string().replace(has_no_xml_form, "\u{fffd}");
        self.with_attribute((name, text.as_str()))
    }
}

/// XML cannot hold these characters, escaped or not.
fn has_no_xml_form(character: char) -> bool {
    matches!(character, '\0'..' ' | '\u{fffe}' | '\u{ffff}')
        && !matches!(character, '\t' | '\n' | '\r')
}
