//! Writes a Tiled map as TMX.

use std::fmt::Display;
use std::io::{Result, Write};

use quick_xml::events::{BytesDecl, BytesText, Event};
use quick_xml::writer::ElementWriter;

use super::document::{Cells, Layer, Object, ObjectLayer, Property, TileLayer, TiledMap, Tileset};
use crate::export::opacity::Opacity;

type Writer<'a> = quick_xml::Writer<&'a mut dyn Write>;

pub fn write(map: &TiledMap, out: &mut dyn Write) -> Result<()> {
    let mut xml = Writer::new_with_indent(out, ' ', 0);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("map")
        .attribute("version", map.version)
        .attribute("tiledversion", map.tiledversion)
        .attribute("orientation", map.orientation)
        .attribute("renderorder", map.renderorder)
        .attribute("width", map.width)
        .attribute("height", map.height)
        .attribute("tilewidth", map.tilewidth)
        .attribute("tileheight", map.tileheight)
        .attribute("infinite", u8::from(map.infinite))
        .attribute("backgroundcolor", map.backgroundcolor)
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
    if properties.is_empty() {
        return Ok(());
    }
    xml.create_element("properties")
        .write_inner_content(|xml| {
            for property in properties {
                xml.create_element("property")
                    .attribute("name", &property.name)
                    .attribute("type", property.value.type_name())
                    .attribute("value", &property.value)
                    .write_empty()?;
            }
            Ok(())
        })?;
    Ok(())
}

fn write_tileset(xml: &mut Writer<'_>, tileset: &Tileset) -> Result<()> {
    xml.create_element("tileset")
        .attribute("firstgid", tileset.firstgid)
        .attribute("name", &tileset.name)
        .attribute("tilewidth", tileset.tilewidth)
        .attribute("tileheight", tileset.tileheight)
        .attribute("tilecount", tileset.tilecount)
        .attribute("columns", tileset.columns)
        .unless("margin", tileset.margin, 0)
        .unless("spacing", tileset.spacing, 0)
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
                    .write_inner_content(|xml| {
                        write_properties(xml, &tile.properties)?;
                        tile.objectgroup
                            .iter()
                            .try_for_each(|shapes| write_object_layer(xml, shapes))
                    })?;
            }
            Ok(())
        })?;
    Ok(())
}

fn write_tile_layer(xml: &mut Writer<'_>, layer: &TileLayer) -> Result<()> {
    xml.create_element("layer")
        .attribute("id", layer.id)
        .attribute("name", &layer.name)
        .attribute("width", layer.width)
        .attribute("height", layer.height)
        .unless("visible", u8::from(layer.visible), 1)
        .unless("opacity", layer.opacity, Opacity::FULL)
        .write_inner_content(|xml| {
            write_properties(xml, &layer.properties)?;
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
    let mut text = String::new();
    for (index, id) in ids.iter().enumerate() {
        if index > 0 {
            text += if index % width == 0 { ",\n" } else { "," };
        }
        text += &id.to_string();
    }
    text
}

fn write_object_layer(xml: &mut Writer<'_>, layer: &ObjectLayer) -> Result<()> {
    let element = xml
        .create_element("objectgroup")
        .unless("id", layer.id, 0)
        .attribute("name", layer.name)
        .attribute("draworder", layer.draworder)
        .unless("visible", u8::from(layer.visible), 1);
    if layer.objects.is_empty() && layer.properties.is_empty() {
        element.write_empty()?;
    } else {
        element.write_inner_content(|xml| {
            write_properties(xml, &layer.properties)?;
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
        .unless("gid", object.gid.unwrap_or(0), 0)
        .attribute("x", object.x)
        .attribute("y", object.y)
        .unless("width", object.width, 0)
        .unless("height", object.height, 0);
    if object.properties.is_empty() && object.polyline.is_empty() {
        element.write_empty()?;
        return Ok(());
    }
    element.write_inner_content(|xml| {
        write_properties(xml, &object.properties)?;
        if !object.polyline.is_empty() {
            let points: Vec<String> = object
                .polyline
                .iter()
                .map(|point| format!("{},{}", point.x, point.y))
                .collect();
            xml.create_element("polyline")
                .attribute("points", points.join(" "))
                .write_empty()?;
        }
        Ok(())
    })?;
    Ok(())
}

trait WithAttribute: Sized {
    fn attribute(self, name: &str, value: impl Display) -> Self;

    /// An attribute that is left out when it has its usual value.
    fn unless<T: Display + PartialEq>(self, name: &str, value: T, usual: T) -> Self {
        if value == usual {
            self
        } else {
            self.attribute(name, value)
        }
    }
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
