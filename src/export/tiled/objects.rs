//! A map's things as Tiled's objects.

use super::art::ArtTilesets;
use super::document::{Object, ObjectLayer, Point, Property, PropertyValue};
use super::properties;
use crate::draw::Figure;
use crate::export::engine::EngineMap;
use crate::export::model::ExportMap;
use crate::formats::round_trip::{ExportedThing, LayerRole, OWN_PROPERTY};
use crate::grid::{Pos, Rect};

/// The layers of things and of routes, and a record of the things, by which an import tells what was edited.
pub struct ThingLayers {
    pub things: ObjectLayer,
    pub routes: ObjectLayer,
    pub record: Vec<ExportedThing>,
}

/// The layer that version 1 wrote: a bare rectangle for the start, each exit and each object.
pub fn rectangles(map: &ExportMap<'_>, side: i32) -> ObjectLayer {
    let first_id = map.marker_count() as u64 + 1;
    let objects = (1..).zip(&map.objects).map(|(id, placed)| Object {
        properties: properties::of_object(placed, first_id),
        ..Object::rectangle(id, placed.name, placed.class, placed.bounds, side)
    });
    ObjectLayer::new("Objects", objects.collect())
}

/// Their ids follow those of the [`rectangles`], of which there are `released`.
pub fn things(engine: &EngineMap, released: usize, tilesets: &ArtTilesets<'_>) -> ThingLayers {
    let side = engine.art.side;
    let first_id = released + 1;
    let mut spare_ids = first_id + engine.things.len()..;
    let mut spare_id = || spare_ids.next().unwrap_or_default();
    let (mut things, mut routes, mut record) = (Vec::new(), Vec::new(), Vec::new());
    for (index, figures) in engine.drawn_things() {
        let (thing, id) = (&engine.things[index], first_id + index);
        let pictured = |id, class, figure: Option<&Figure>| {
            let cells = figure.map_or(thing.bounds, |figure| figure.bounds);
            let mut object = Object::rectangle(id, &thing.name, class, cells, side);
            object.gid = Some(tilesets.id_of_figure(figure));
            // Tiled stands a picture on its bottom left corner.
            object.y += object.height;
            object
        };
        let mut object = pictured(id, thing.class, figures.first());
        object.properties = properties::of(&thing.properties, first_id as u64);
        let route = thing.route();
        if !route.is_empty() {
            let path = path(spare_id(), &thing.name, thing.bounds.min, &route, side);
            object.properties.push(Property::new(
                "route.path",
                PropertyValue::Object(path.id as u64),
            ));
            routes.push(path);
        }
        record.push(ExportedThing {
            id: id as u64,
            rectangle: (index < released).then_some(index as u64 + 1),
            class: thing.class.to_owned(),
            name: thing.name.clone(),
            cells: [thing.bounds.min, thing.bounds.max],
            drawn_at: figures
                .first()
                .map_or(thing.bounds, |figure| figure.bounds)
                .min,
            properties: object
                .properties
                .iter()
                .map(|property| (property.name.clone(), property.value.to_string()))
                .collect(),
        });
        things.push(object);
        for figure in figures.iter().skip(1) {
            let mut part = pictured(spare_id(), "part", Some(figure));
            part.properties
                .push(Property::new("of", PropertyValue::Object(id as u64)));
            things.push(part);
        }
    }
    let layer = |name, role: LayerRole, objects| ObjectLayer {
        properties: vec![Property::text(OWN_PROPERTY, role.name())],
        visible: role == LayerRole::Things,
        ..ObjectLayer::new(name, objects)
    };
    ThingLayers {
        things: layer("Things", LayerRole::Things, things),
        routes: layer("Routes", LayerRole::Routes, routes),
        record,
    }
}

/// A line through the middles of a patrol's cells, from the one that it starts on.
fn path(id: usize, name: &str, home: Pos, route: &[Pos], side: i32) -> Object {
    let point = |&cell: &Pos| {
        let Pos { x, y } = (cell - home) * side;
        Point { x, y }
    };
    let mut path = Object::rectangle(id, name, "route", Rect::spanning(home, home), side);
    (path.x, path.y, path.width, path.height) = (path.x + side / 2, path.y + side / 2, 0, 0);
    path.polyline = [home].iter().chain(route).map(point).collect();
    path
}
