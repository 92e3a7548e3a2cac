//! Reads TMX, TSX and TX into the shape that Tiled's JSON has.

use roxmltree::Node as Element;
use serde_json::Value;

use super::data::Data;
use super::node::{Node, Point, Property};
use super::xml::{children, number, parse};
use crate::error::{Result, fail, unknown};

/// `root` is the tag that the file has to open with.
pub(super) fn read(text: &str, root: &str) -> Result<Node> {
    let document = parse(text)?;
    let element = document.root_element();
    if !element.has_tag_name(root) {
        fail!(
            "this is a <{}>, not a Tiled {root}",
            element.tag_name().name()
        );
    }
    let mut node = node(element)?;
    if node.orientation.is_empty() {
        "orthogonal".clone_into(&mut node.orientation);
    }
    Ok(node)
}

fn node(element: Element<'_, '_>) -> Result<Node> {
    let text = |key| element.attribute(key).unwrap_or_default().to_owned();
    let optional = |key| {
        element
            .has_attribute(key)
            .then(|| number(element, key, 0.0))
            .transpose()
    };
    let mut node = Node {
        id: number(element, "id", 0)?,
        kind: text("type"),
        class: text("class"),
        name: text("name"),
        x: number(element, "x", 0.0)?,
        y: number(element, "y", 0.0)?,
        width: optional("width")?,
        height: optional("height")?,
        rotation: optional("rotation")?,
        visible: element.attribute("visible").map(|flag| flag != "0"),
        orientation: text("orientation"),
        infinite: text("infinite") == "1",
        tilewidth: number(element, "tilewidth", 1.0)?,
        tileheight: number(element, "tileheight", 1.0)?,
        backgroundcolor: text("backgroundcolor"),
        opacity: optional("opacity")?,
        offsetx: number(element, "offsetx", 0.0)?,
        offsety: number(element, "offsety", 0.0)?,
        gid: element
            .has_attribute("gid")
            .then(|| number(element, "gid", 0))
            .transpose()?,
        template: text("template"),
        firstgid: number(element, "firstgid", 1)?,
        source: text("source"),
        margin: number(element, "margin", 0)?,
        spacing: number(element, "spacing", 0)?,
        columns: number(element, "columns", 0)?,
        objectalignment: text("objectalignment"),
        ..Node::default()
    };
    for child in element.children().filter(Element::is_element) {
        add_child(&mut node, element.tag_name().name(), child)?;
    }
    Ok(node)
}

fn add_child(parent: &mut Node, tag: &str, child: Element<'_, '_>) -> Result<()> {
    let text = |key| child.attribute(key).unwrap_or_default().to_owned();
    match (tag, child.tag_name().name()) {
        (_, "properties") => parent
            .properties
            .extend(children(child, "property").map(property)),
        ("template", "tileset") => parent.tileset = Some(Box::new(node(child)?)),
        ("template", "object") => parent.object = Some(Box::new(node(child)?)),
        ("tile", "objectgroup") => parent.objectgroup = Some(Box::new(node(child)?)),
        ("map", "tileset") => parent.tilesets.push(node(child)?),
        ("tileset", "tile") => parent.tiles.push(node(child)?),
        ("objectgroup", "object") => parent.objects.push(node(child)?),
        ("map" | "group", kind @ ("layer" | "objectgroup" | "imagelayer" | "group")) => {
            let layer = parent.layers.push_mut(node(child)?);
            kind.clone_into(&mut layer.kind);
            if kind == "layer" && children(child, "data").next().is_none() {
                fail!("layer \"{}\" has no data", layer.name);
            }
        }
        ("layer", "data") => {
            parent.compression = text("compression");
            for chunk in children(child, "chunk") {
                parent.chunks.push(Node {
                    data: Some(data(child, chunk)?),
                    ..node(chunk)?
                });
            }
            parent.data = Some(data(child, child)?);
        }
        (_, "image") => {
            (parent.image, parent.transparentcolor) = (text("source"), text("trans"));
            parent.imagewidth = number(child, "width", 0)?;
        }
        (_, "tileoffset") => {
            parent.tileoffset = Point {
                x: number(child, "x", 0.0)?,
                y: number(child, "y", 0.0)?,
            }
        }
        (_, "polygon") => parent.polygon = points(&text("points"))?,
        (_, "polyline") => parent.polyline = points(&text("points"))?,
        _ => {}
    }
    Ok(())
}

/// The members of a property that is itself a class become JSON, as they are in Tiled's.
fn property(element: Element<'_, '_>) -> Property {
    let text = |key| element.attribute(key).unwrap_or_default().to_owned();
    let members = children(element, "properties").flat_map(|list| children(list, "property"));
    let value = match element.attribute("value") {
        Some(value) => value.into(),
        None if text("type") == "class" => Value::Object(
            members
                .map(property)
                .map(|member| (member.name, member.value))
                .collect(),
        ),
        None => element.text().unwrap_or_default().into(),
    };
    Property {
        name: text("name"),
        kind: text("type"),
        value,
    }
}

fn points(text: &str) -> Result<Vec<Point>> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Point {
            x: x.parse().ok()?,
            y: y.parse().ok()?,
        })
    };
    match text.split_whitespace().map(point).collect() {
        Some(points) => Ok(points),
        None => fail!("\"{text:.24}\" is not a list of points"),
    }
}

/// The tiles in `holder`, which is a layer's `<data>` or one of its chunks, encoded as `data` says.
fn data(data: Element<'_, '_>, holder: Element<'_, '_>) -> Result<Data> {
    let text = holder.text().unwrap_or_default().to_owned();
    match data.attribute("encoding") {
        None => {
            let ids = children(holder, "tile").map(|tile| number(tile, "gid", 0));
            Ok(Data::Ids(ids.collect::<Result<_>>()?))
        }
        Some("csv") => Ok(Data::Csv(text)),
        Some("base64") => Ok(Data::Base64(text)),
        Some(other) => Err(unknown("encoding", other, ["csv", "base64"])),
    }
}
