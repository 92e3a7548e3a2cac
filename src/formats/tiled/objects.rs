//! Where Tiled draws an object, and what was done to those of our own exports.

use std::collections::BTreeMap;

use super::layers::Extent;
use super::linked::Linked;
use super::node::{Node, Point, Property};
use crate::formats::drawn::{DrawnObject, Given, ThingEdit};
use crate::formats::round_trip::ExportedThing;
use crate::grid::Pos;

/// An object with all that it inherits, on the map.
pub(super) struct Placed {
    pub node: Node,
    /// The top left corner of its box and the middle of it, in the map's pixels.
    pub corner: Point,
    pub middle: Point,
    /// The corners of a line or a polygon.
    points: Vec<Point>,
}

impl Placed {
    /// `offset` is its layer's.
    pub fn new(node: Node, offset: Point, linked: &Linked<'_>) -> Self {
        let (width, height) = (node.width.unwrap_or(0.0), node.height.unwrap_or(0.0));
        let tile = node.gid.map(|id| linked.tile(id));
        let (across, down) = match tile {
            Some(tile) => anchor(tile.map_or("", |tile| &tile.set.objectalignment)),
            None => (0.0, 0.0),
        };
        let (sine, cosine) = libm::sincos(node.rotation.unwrap_or(0.0).to_radians());
        // It turns about its own position.
        let on_map = |&Point { x, y }: &Point| Point {
            x: offset.x + node.x + x * cosine - y * sine,
            y: offset.y + node.y + x * sine + y * cosine,
        };
        let corner = Point {
            x: -across * width,
            y: -down * height,
        };
        let outline = if node.polygon.is_empty() {
            &node.polyline
        } else {
            &node.polygon
        };
        let middle = if outline.is_empty() {
            Point {
                x: corner.x + width / 2.0,
                y: corner.y + height / 2.0,
            }
        } else {
            let middle = |along: fn(&Point) -> f64| {
                let all = || outline.iter().map(along);
                all()
                    .fold(f64::MAX, f64::min)
                    .midpoint(all().fold(f64::MIN, f64::max))
            };
            Point {
                x: middle(|point| point.x),
                y: middle(|point| point.y),
            }
        };
        Self {
            corner: on_map(&corner),
            middle: on_map(&middle),
            points: outline.iter().map(on_map).collect(),
            node,
        }
    }

    fn properties(&self) -> impl Iterator<Item = (String, Given)> {
        self.node
            .properties
            .iter()
            .map(|property| (property.name.clone(), property.given()))
    }

    /// It goes by its class, or else its name.
    pub fn drawn(&self, extent: Extent) -> DrawnObject {
        let class = [self.node.class(), &self.node.name]
            .into_iter()
            .find(|name| !name.is_empty());
        DrawnObject {
            id: self.node.id.to_string(),
            class: class.unwrap_or("unnamed").to_owned(),
            at: extent.cell_at(self.middle),
            path: self
                .points
                .iter()
                .map(|&point| extent.cell_at(point))
                .collect(),
            properties: self.properties().collect(),
        }
    }

    /// The cell whose corner is nearest to its own.
    fn corner_cell(&self, extent: Extent) -> Pos {
        extent.cell_at(Point {
            x: self.corner.x + extent.cell.x / 2.0,
            y: self.corner.y + extent.cell.y / 2.0,
        })
    }

    /// Whether it is still the thing that was exported, though it may have moved or changed.
    fn is(&self, thing: &ExportedThing) -> bool {
        // XML cannot hold every character that a name can.
        let is_same = |ours: &str, theirs: &str| {
            ours == theirs || theirs.contains(char::REPLACEMENT_CHARACTER)
        };
        self.node.class() == thing.class
            && (is_same(&thing.name, &self.node.name) || is_named_by_a_key(thing))
    }

    fn changed_from(&self, thing: &ExportedThing) -> impl Iterator<Item = (String, Given)> {
        self.node.properties.iter().filter_map(|property| {
            let given = property.given();
            let text = thing.properties.get(&property.name).cloned();
            let before = text.map(|text| {
                Property {
                    value: text.into(),
                    ..property.clone()
                }
                .given()
            });
            let is_unreadable = property.text().contains(char::REPLACEMENT_CHARACTER);
            (before.as_ref() != Some(&given) && !is_unreadable)
                .then(|| (property.name.clone(), given))
        })
    }
}

fn is_named_by_a_key(thing: &ExportedThing) -> bool {
    matches!(thing.class.as_str(), "key" | "lock")
}

/// How far across and down its picture a tile object's position is.
fn anchor(alignment: &str) -> (f64, f64) {
    match alignment {
        "topleft" => (0.0, 0.0),
        "top" => (0.5, 0.0),
        "topright" => (1.0, 0.0),
        "left" => (0.0, 0.5),
        "center" => (0.5, 0.5),
        "right" => (1.0, 0.5),
        "bottom" => (0.5, 1.0),
        "bottomright" => (1.0, 1.0),
        _ => (0.0, 1.0),
    }
}

/// Takes the objects of one of our exports out of `objects`, and says what became of each. Those
/// that are left are new, or have become something else. An edit to either twin counts.
pub(super) fn take_edits(
    things: Vec<ExportedThing>,
    objects: &mut BTreeMap<u64, Placed>,
    extent: Extent,
) -> Vec<ThingEdit> {
    let mut edits = Vec::new();
    for thing in things {
        let shown = objects.remove(&thing.id);
        let hidden = thing.rectangle.map(|id| objects.remove(&id));
        let mut edit = ThingEdit {
            moved_by: Some(Pos::default()),
            changed: Vec::new(),
            thing,
        };
        let thing = &edit.thing;
        let twins = [(Some(shown), thing.drawn_at), (hidden, thing.cells[0])];
        for (is_shown, (twin, was_at)) in [true, false].into_iter().zip(twins) {
            match twin {
                None => {}
                Some(Some(twin)) if twin.is(thing) => {
                    let by = twin.corner_cell(extent) - was_at;
                    edit.moved_by = edit
                        .moved_by
                        .map(|known| if known == Pos::default() { by } else { known });
                    // The hidden twin's links have other ids.
                    let changed = twin.changed_from(thing).filter(|(name, given)| {
                        is_shown
                            || (thing.properties.contains_key(name)
                                && !matches!(given, Given::Link(_))
                                && !given.to_string().starts_with('['))
                    });
                    edit.changed.extend(changed);
                    let is_renamed = is_named_by_a_key(thing)
                        && twin.node.name != thing.name
                        && !twin.node.name.contains(char::REPLACEMENT_CHARACTER);
                    edit.changed.extend(
                        is_renamed.then(|| ("key".to_owned(), Given::Text(twin.node.name.clone()))),
                    );
                    if is_shown {
                        edit.changed
                            .extend(redrawn_route(&twin, thing, objects, extent));
                    }
                }
                Some(other) => {
                    let is_first = edit.moved_by.take().is_some();
                    objects.extend(
                        other
                            .filter(|_| is_first)
                            .map(|other| (other.node.id, other)),
                    );
                }
            }
        }
        edits.push(edit);
    }
    objects.retain(|_, object| !matches!(object.node.class(), "route" | "part"));
    edits
}

/// A patrol's route as its line has it now, if that is not as it was.
fn redrawn_route(
    patrol: &Placed,
    thing: &ExportedThing,
    objects: &BTreeMap<u64, Placed>,
    extent: Extent,
) -> Option<(String, Given)> {
    let link = patrol
        .node
        .properties
        .iter()
        .find(|property| property.name == "route.path")?;
    let line = objects.get(&link.text().parse().ok()?)?.drawn(extent).path;
    let stops = line.get(1..)?;
    let before: Vec<Pos> = serde_json::from_str(thing.properties.get("route")?).ok()?;
    (stops != before).then(|| {
        (
            "route".to_owned(),
            Given::List(stops.iter().copied().map(Given::Point).collect()),
        )
    })
}
