//! Reads TMX.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions, TextPos};

use super::data::Data;
use super::{Bounds, Chunk, Object, Parts, TileLayer, TileSize};
use crate::error::{Error, Result, TextPosition, fail, unknown};
use crate::formats::round_trip::{OWN_PROPERTY, checked_size};

/// Elements within elements go no deeper than this.
const DEEPEST: usize = 64;

pub(super) fn parts(text: &str) -> Result<Parts> {
    let document = parse(text)?;
    let map = document.root_element();
    if !map.has_tag_name("map") {
        fail!("this is a <{}>, not a Tiled map", map.tag_name().name());
    }
    let mut parts = Parts {
        orientation: map
            .attribute("orientation")
            .unwrap_or("orthogonal")
            .to_owned(),
        tile_size: TileSize {
            width: number(map, "tilewidth", 1.0)?,
            height: number(map, "tileheight", 1.0)?,
        },
        details: our_property(map),
        ..Parts::default()
    };
    // A layer's own size counts, but the map's has to be within the limits too.
    let size = [number(map, "width", 0)?, number(map, "height", 0)?];
    let is_infinite = map.attribute("infinite") == Some("1");
    for tile_set in children(map, "tileset") {
        gather_tiles(tile_set, &mut parts)?;
    }
    for node in map.descendants() {
        let parent = node.parent().map(|parent| parent.tag_name().name());
        if !matches!(parent, Some("map" | "group")) {
            continue;
        }
        match node.tag_name().name() {
            "layer" => parts.layers.push(read_tile_layer(node, size, is_infinite)?),
            "imagelayer" => parts.image_layers += 1,
            "objectgroup" => {
                for object in children(node, "object") {
                    parts.objects.push(read_object(object)?);
                }
            }
            _ => {}
        }
    }
    Ok(parts)
}

pub(super) fn parse(text: &str) -> Result<Document<'_>> {
    refuse_excess(text)?;
    // Old versions of Tiled wrote a DOCTYPE.
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    Document::parse_with_options(text, options).map_err(|error| {
        let message = error.to_string();
        let cause = message.split(" at ").next().unwrap_or_default();
        Error::new(format!("this is not well-formed XML: {cause}")).at(position(error.pos()))
    })
}

fn position(at: TextPos) -> TextPosition {
    TextPosition {
        line: at.row as usize,
        column: at.col as usize,
    }
}

/// The parser recurses into elements and expands entities, so both are bounded before it runs.
fn refuse_excess(text: &str) -> Result<()> {
    if text.contains("<!ENTITY") {
        fail!(
            "the file defines XML entities, which could expand past the limit; Tiled writes none"
        );
    }
    let mut depth = 0usize;
    for tag in text.split('<').skip(1) {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['?', '!']) && !is_self_closing(tag) {
            depth += 1;
        }
        if depth > DEEPEST {
            fail!("elements are nested past the limit of {DEEPEST} deep");
        }
    }
    Ok(())
}

/// Whether the tag that a text begins with, after its `<`, ends in `/>`.
fn is_self_closing(text: &str) -> bool {
    // Quotes are followed, since a value may hold `/>`.
    let mut open_quote: Option<char> = None;
    for (index, character) in text.char_indices() {
        if let Some(quote) = open_quote {
            if character == quote {
                open_quote = None;
            }
        } else if matches!(character, '"' | '\'') {
            open_quote = Some(character);
        } else if character == '>' {
            return text[..index].ends_with('/');
        }
    }
    false
}

pub(super) fn children<'a, 'input>(
    node: Node<'a, 'input>,
    tag: &'static str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

/// A numeric attribute, or the default if the element leaves it out.
pub(super) fn number<T: FromStr>(node: Node<'_, '_>, key: &str, default: T) -> Result<T> {
    let Some(text) = node.attribute(key) else {
        return Ok(default);
    };
    text.trim().parse().map_err(|_| {
        let at = node.document().text_pos_at(node.range().start);
        Error::new(format!(
            "{key} is \"{text:.24}\", which is no number within the limit"
        ))
        .at(position(at))
    })
}

/// The value of the property that our own exports set.
fn our_property(node: Node<'_, '_>) -> Option<String> {
    let property = children(node, "properties")
        .flat_map(|list| children(list, "property"))
        .find(|property| property.attribute("name") == Some(OWN_PROPERTY))?;
    property
        .attribute("value")
        .or(property.text())
        .map(str::to_owned)
}

fn gather_tiles(tile_set: Node<'_, '_>, parts: &mut Parts) -> Result<()> {
    for tile in children(tile_set, "tile") {
        if let Some(property) = our_property(tile) {
            let first_id: u32 = number(tile_set, "firstgid", 1)?;
            let id = first_id.saturating_add(number(tile, "id", 0)?);
            parts.tiles.insert(id, property);
        }
    }
    Ok(())
}

fn read_object(object: Node<'_, '_>) -> Result<Object> {
    let class = ["class", "type", "name", "template"]
        .into_iter()
        .filter_map(|key| object.attribute(key))
        .find(|text| !text.is_empty());
    let bounds = Bounds {
        x: number(object, "x", 0.0)?,
        y: number(object, "y", 0.0)?,
        width: number(object, "width", 0.0)?,
        height: number(object, "height", 0.0)?,
    };
    Ok(Object {
        class: class.unwrap_or_default().to_owned(),
        bounds,
        shows_tile: object.has_attribute("gid"),
    })
}

/// The width and height are the map's, for a layer or a chunk that gives none.
fn read_tile_layer(
    layer: Node<'_, '_>,
    [width, height]: [i64; 2],
    is_infinite: bool,
) -> Result<TileLayer> {
    let name = layer.attribute("name").unwrap_or_default().to_owned();
    let Some(data) = children(layer, "data").next() else {
        fail!("layer \"{name}\" has no data")
    };
    let read_chunk = |holder: Node<'_, '_>, sized: Node<'_, '_>| -> Result<Chunk> {
        Ok(Chunk {
            data: read_data(data, holder)?,
            bounds: Bounds {
                x: number(holder, "x", 0)?,
                y: number(holder, "y", 0)?,
                width: number(sized, "width", width)?,
                height: number(sized, "height", height)?,
            },
        })
    };
    let mut chunks = Vec::new();
    for chunk in children(data, "chunk") {
        chunks.push(read_chunk(chunk, chunk)?);
    }
    // A finite layer holds its tiles in `<data>` itself.
    if chunks.is_empty() && !is_infinite {
        checked_size(width, height, 1, 4)?;
        chunks.push(read_chunk(data, layer)?);
    }
    Ok(TileLayer { name, chunks })
}

/// The tiles in `holder`, which is a layer's `<data>` or one of its chunks, encoded as `data` says.
fn read_data(data: Node<'_, '_>, holder: Node<'_, '_>) -> Result<Data> {
    let text = holder.text().unwrap_or_default().to_owned();
    match data.attribute("encoding") {
        None => {
            let ids = children(holder, "tile").map(|tile| number(tile, "gid", 0));
            Ok(Data::Ids(ids.collect::<Result<_>>()?))
        }
        Some("csv") => Ok(Data::Csv(text)),
        Some("base64") => Ok(Data::Base64 {
            text,
            compression: data.attribute("compression").unwrap_or_default().to_owned(),
        }),
        Some(other) => Err(unknown("encoding", other, ["csv", "base64"])),
    }
}
