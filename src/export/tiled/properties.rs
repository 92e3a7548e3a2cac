//! An object's count, lock, direction and fields as Tiled's typed properties.

use super::document::{Property, PropertyValue};
use crate::content::field::Choice as _;
use crate::export::model::ExportObject;
use crate::export::things;
use crate::formats::map::plain_value;
use crate::level::{FieldValue, Fields};

/// `first_id` is the id of the level's first object, which comes after the start and the exits.
pub fn of_object(placed: &ExportObject<'_>, first_id: u64) -> Vec<Property> {
    let mut properties = Vec::new();
    if let Some(count) = placed.count {
        properties.push(Property::new("count", PropertyValue::Int(count)));
    }
    let Some(object) = placed.object else {
        return properties;
    };
    if let Some(lock) = object.as_lock() {
        properties.push(Property::new("uses_up", PropertyValue::Bool(lock.uses_up)));
    }
    if let Some(heading) = object.heading {
        properties.push(Property::text("direction", heading.variant().name));
    }
    add_fields(&mut properties, &object.fields, first_id);
    properties
}

/// `first_id` is that of the first thing.
pub fn of(properties: &[things::Property], first_id: u64) -> Vec<Property> {
    let typed = properties
        .iter()
        .map(|property| Property::new(&property.name, typed(&property.value, first_id)));
    typed.collect()
}

/// A field whose name is taken by a property of ours gets `field.` in front.
pub fn add_fields(properties: &mut Vec<Property>, fields: &Fields, first_id: u64) {
    for (name, value) in fields.iter() {
        let is_taken = properties.iter().any(|property| property.name == name);
        let prefix = if is_taken { "field." } else { "" };
        properties.push(Property::new(
            &format!("{prefix}{name}"),
            typed(value, first_id),
        ));
    }
}

fn typed(value: &FieldValue, first_id: u64) -> PropertyValue {
    let id_of = |index: usize| first_id + index as u64;
    match value {
        FieldValue::Bool(on) => PropertyValue::Bool(*on),
        FieldValue::Int(number) => PropertyValue::Int(*number),
        FieldValue::Float(number) => PropertyValue::Float(*number),
        FieldValue::Text(text) => PropertyValue::String(text.clone()),
        FieldValue::Colour([red, green, blue]) => {
            PropertyValue::Color(format!("#ff{red:02x}{green:02x}{blue:02x}"))
        }
        FieldValue::Link(index) => PropertyValue::Object(index.map_or(0, id_of)),
        // Tiled's readers know no points or lists, so those are JSON in a string.
        FieldValue::Point(_) | FieldValue::List(_) => {
            PropertyValue::String(plain_value(value, &id_of).to_string())
        }
    }
}
