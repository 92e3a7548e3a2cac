//! Reads TMX.

use roxmltree::{Document, Node, ParsingOptions};

use super::{Chunk, DEEPEST, Data, OURS, Parts, TileLayer, inside};
use crate::error::{Error, Result, TextPosition, fail};

pub(super) fn parts(text: &str) -> Result<Parts> {
    refuse_excess(text)?;
    // Old versions of Tiled wrote a DOCTYPE.
    let document = Document::parse_with_options(
        text,
        ParsingOptions {
            allow_dtd: true,
            ..ParsingOptions::default()
        },
    )
    .map_err(|error| {
        let cause = error.to_string();
        let position = TextPosition {
            line: error.pos().row as usize,
            column: error.pos().col as usize,
        };
        Error::new(format!(
            "this is not well-formed XML: {}",
            cause.split(" at ").next().unwrap_or_default()
        ))
        .at(position)
    })?;
    let map = document.root_element();
    if !map.has_tag_name("map") {
        fail!("this is a <{}>, not a Tiled map", map.tag_name().name());
    }
    let mut parts = Parts {
        orientation: map
            .attribute("orientation")
            .unwrap_or("orthogonal")
            .to_owned(),
        tile_size: [
            number(map, "tilewidth", 1.0)?,
            number(map, "tileheight", 1.0)?,
        ],
        details: ours(map),
        ..Parts::default()
    };
    // A layer's own size counts, but the map's has to be within the limits too.
    let size = [number(map, "width", 0)?, number(map, "height", 0)?];
    for tileset in children(map, "tileset") {
        for (tile, ours) in children(tileset, "tile").filter_map(|tile| Some((tile, ours(tile)?))) {
            parts.tiles.insert(
                number(tileset, "firstgid", 1u32)?.saturating_add(number(tile, "id", 0)?),
                ours,
            );
        }
    }
    for node in map.descendants().filter(|node| {
        node.parent()
            .is_some_and(|parent| matches!(parent.tag_name().name(), "map" | "group"))
    }) {
        match node.tag_name().name() {
            "layer" => {
                parts
                    .layers
                    .push(layer(node, size, map.attribute("infinite") == Some("1"))?)
            }
            "imagelayer" => parts.images += 1,
            "objectgroup" => {
                for object in children(node, "object") {
                    let class = ["class", "type", "name", "template"]
                        .into_iter()
                        .find_map(|key| object.attribute(key).filter(|it| !it.is_empty()));
                    let [x, y, width, height] =
                        ["x", "y", "width", "height"].map(|key| number(object, key, 0.0));
                    parts.objects.push((
                        class.unwrap_or_default().to_owned(),
                        inside([x?, y?, width?, height?], object.has_attribute("gid")),
                    ));
                }
            }
            _ => {}
        }
    }
    Ok(parts)
}

/// The parser recurses into elements and expands entities, so both are bounded before it runs.
fn refuse_excess(text: &str) -> Result<()> {
    if text.contains("<!ENTITY") {
        fail!(
            "the file defines XML entities, which could expand past the limit; Tiled writes none"
        );
    }
    let mut depth = 0usize;
    for tag in text
        .split('<')
        .skip(1)
        .filter(|tag| !tag.starts_with(['?', '!']))
    {
        // Quotes are followed, since a value may hold `/>`.
        let mut quote = None;
        let end = tag.find(|c| {
            quote = if quote == Some(c) {
                None
            } else {
                quote.or(matches!(c, '"' | '\'').then_some(c))
            };
            c == '>' && quote.is_none()
        });
        depth = if tag.starts_with('/') {
            depth.saturating_sub(1)
        } else {
            depth + usize::from(!end.is_some_and(|end| tag[..end].ends_with('/')))
        };
        if depth > DEEPEST {
            fail!("elements are nested past the limit of {DEEPEST} deep");
        }
    }
    Ok(())
}

fn children<'a, 'input>(
    node: Node<'a, 'input>,
    tag: &'static str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

fn number<T: std::str::FromStr>(node: Node<'_, '_>, key: &str, default: T) -> Result<T> {
    let Some(text) = node.attribute(key) else {
        return Ok(default);
    };
    text.trim().parse().map_err(|_| {
        let at = node.document().text_pos_at(node.range().start);
        Error::new(format!(
            "{key} is \"{text:.24}\", which is no number within the limit"
        ))
        .at(TextPosition {
            line: at.row as usize,
            column: at.col as usize,
        })
    })
}

fn ours(node: Node<'_, '_>) -> Option<String> {
    let property = children(node, "properties")
        .flat_map(|list| children(list, "property"))
        .find(|it| it.attribute("name") == Some(OURS))?;
    property
        .attribute("value")
        .or(property.text())
        .map(str::to_owned)
}

fn layer(layer: Node<'_, '_>, [width, height]: [i64; 2], is_infinite: bool) -> Result<TileLayer> {
    let name = layer.attribute("name").unwrap_or_default().to_owned();
    let Some(data) = children(layer, "data").next() else {
        fail!("layer \"{name}\" has no data")
    };
    let chunk = |node: Node<'_, '_>, sized: Node<'_, '_>| {
        let text = node.text().unwrap_or_default().to_owned();
        let data = match data.attribute("encoding") {
            None => Data::Ids(
                children(node, "tile")
                    .map(|tile| number(tile, "gid", 0))
                    .collect::<Result<_>>()?,
            ),
            Some("csv") => Data::Csv(text),
            Some("base64") => Data::Base64 {
                text,
                compression: data.attribute("compression").unwrap_or_default().to_owned(),
            },
            Some(other) => return Err(crate::error::unknown("encoding", other, ["csv", "base64"])),
        };
        Ok(Chunk {
            bounds: [
                number(node, "x", 0)?,
                number(node, "y", 0)?,
                number(sized, "width", width)?,
                number(sized, "height", height)?,
            ],
            data,
        })
    };
    let chunks = if is_infinite || children(data, "chunk").next().is_some() {
        children(data, "chunk")
            .map(|node| chunk(node, node))
            .collect::<Result<_>>()?
    } else {
        super::checked_size(width, height, 1, 4)?;
        vec![chunk(data, layer)?]
    };
    Ok(TileLayer { name, chunks })
}
