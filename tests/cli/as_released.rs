//! Exports without what has been added to them since version 1, so that they can be compared with its own.
//!
//! What that version wrote comes first in every list. Its layers are hidden now, which is the only change to them.

use serde_json::{Value, json};

const TILED_LAYERS: usize = 4;
const LDTK_LAYERS: usize = 2;
const ADDED_PROPERTIES: [&str; 3] = ["undercroft.exported", "walkable", "opaque"];

fn items(list: &mut Value) -> &mut Vec<Value> {
    list.as_array_mut().unwrap()
}

fn remove(object: &mut Value, keys: &[&str]) {
    let object = object.as_object_mut().unwrap();
    object.retain(|key, _| !keys.contains(&key.as_str()));
}

fn is_added(name: &Value) -> bool {
    ADDED_PROPERTIES.iter().any(|added| name == added)
}

pub fn tmj(mut map: Value) -> Value {
    remove(&mut map, &["tiledversion", "backgroundcolor"]);
    items(&mut map["properties"]).retain(|property| !is_added(&property["name"]));
    items(&mut map["tilesets"]).truncate(1);
    for tile in items(&mut map["tilesets"][0]["tiles"]) {
        remove(tile, &["objectgroup"]);
        items(&mut tile["properties"]).retain(|property| !is_added(&property["name"]));
    }
    items(&mut map["layers"]).truncate(TILED_LAYERS);
    for layer in items(&mut map["layers"]) {
        assert_eq!(layer["visible"], false);
        layer["visible"] = json!(true);
    }
    map["nextlayerid"] = json!(TILED_LAYERS + 1);
    map["nextobjectid"] = json!(items(&mut map["layers"][3]["objects"]).len() + 1);
    map
}

/// An element is its tag, its attributes, its text and its children.
pub fn tmx(mut map: Value) -> Value {
    fn strip(element: &mut Value) {
        let is_tile = element[0] == "tile";
        items(&mut element[3]).retain(|child| {
            !(child[0] == "property" && is_added(&child[1]["name"])
                || is_tile && child[0] == "objectgroup")
        });
        items(&mut element[3]).iter_mut().for_each(strip);
    }
    strip(&mut map);
    remove(
        &mut map[1],
        &["tiledversion", "backgroundcolor", "infinite"],
    );
    let children = items(&mut map[3]);
    children.retain(|child| child[0] != "tileset" || child[1]["firstgid"] == "1");
    // The properties and the tile set come before the layers.
    children.truncate(2 + TILED_LAYERS);
    for layer in &mut children[2..] {
        assert_eq!(layer[1]["visible"], "0");
        remove(&mut layer[1], &["visible", "draworder"]);
    }
    let objects = items(&mut children[5][3]).len();
    map[1]["nextlayerid"] = json!((TILED_LAYERS + 1).to_string());
    map[1]["nextobjectid"] = json!((objects + 1).to_string());
    map
}

pub fn ldtk(mut project: Value) -> Value {
    fn drop_nulls(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(drop_nulls),
            Value::Object(object) => {
                object.retain(|_, value| !value.is_null());
                object.values_mut().for_each(drop_nulls);
            }
            _ => {}
        }
    }
    drop_nulls(&mut project);
    let definitions = &mut project["defs"];
    items(&mut definitions["layers"]).truncate(LDTK_LAYERS);
    items(&mut definitions["entities"]).retain(|entity| entity["tags"] == json!([]));
    items(&mut definitions["tilesets"]).clear();
    items(&mut definitions["enums"]).clear();
    let entities = items(&mut definitions["entities"]).len();
    project["nextUid"] = json!(5 + 2 * entities);

    let level = &mut project["levels"][0];
    remove(level, &["bgColor"]);
    items(&mut level["layerInstances"]).truncate(LDTK_LAYERS);
    for layer in items(&mut level["layerInstances"]) {
        assert_eq!(layer["visible"], false);
        layer["visible"] = json!(true);
        for entity in items(&mut layer["entityInstances"]) {
            remove(entity, &["__worldX", "__worldY"]);
        }
    }
    project
}
