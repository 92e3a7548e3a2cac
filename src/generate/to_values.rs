//! Turns the fields of a finished map back into values as a prefab has them.

use std::collections::BTreeMap;

use crate::content::{CustomField, FieldKind, Library, Preset, Rgb, Value, Values};
use crate::grid::Pos;
use crate::level::{FieldValue, Fields, Level, NoPointers};

/// The cell that a point or a link leads to.
fn target(value: &FieldValue, level: &Level) -> Option<Pos> {
    match *value {
        FieldValue::Point(at) => at,
        FieldValue::Link(index) => Some(level.objects[index?].at()),
        _ => None,
    }
}

pub(super) fn cells_pointed_at(level: &Level) -> Vec<Pos> {
    let all = level
        .objects
        .iter()
        .map(|object| &object.fields)
        .chain([&level.fields]);
    let items = all
        .flat_map(Fields::iter)
        .flat_map(|(_, value)| value.items());
    items.filter_map(|item| target(item, level)).collect()
}

/// The values of those declared fields that do not have their defaults.
pub(super) fn typed_values(
    fields: &Fields,
    declared: &[CustomField],
    level: &Level,
    letters: &BTreeMap<Pos, char>,
) -> Values {
    let mut values = Values::default();
    for (name, default) in Fields::defaults(declared).iter() {
        if let Some(value) = fields.get(name).filter(|&value| value != default) {
            values.extend(typed(value, level, letters).map(|value| (name.to_owned(), value)));
        }
    }
    values
}

fn typed(value: &FieldValue, level: &Level, letters: &BTreeMap<Pos, char>) -> Option<Value> {
    Some(match value {
        FieldValue::Bool(on) => Value::Bool(*on),
        FieldValue::Int(number) => Value::Int((*number).into()),
        FieldValue::Float(number) => Value::Float(*number),
        FieldValue::Text(text) => Value::Text(text.clone()),
        FieldValue::Colour(colour) => Value::Text(Rgb(*colour).to_string()),
        FieldValue::Point(_) | FieldValue::Link(_) => {
            Value::Letter(letters[&target(value, level)?])
        }
        FieldValue::List(items) => Value::List(
            items
                .iter()
                .filter_map(|item| typed(item, level, letters))
                .collect(),
        ),
    })
}

/// A declaration for each of the map's own fields that its preset would not give it again.
pub(super) fn own_declarations(level: &Level, library: &Library) -> Vec<CustomField> {
    let of_preset = library
        .find::<Preset>(&level.preset)
        .map(|preset| Fields::resolve(&preset.fields, &preset.values, &mut NoPointers))
        .unwrap_or_default();
    let own = level
        .fields
        .iter()
        .filter(|&(name, value)| of_preset.get(name) != Some(value));
    own.map(|(name, value)| CustomField {
        name: name.to_owned(),
        list: matches!(value, FieldValue::List(_)),
        kind: match value.items().first() {
            Some(FieldValue::Bool(_)) => FieldKind::Bool,
            Some(FieldValue::Int(_)) => FieldKind::Int,
            Some(FieldValue::Float(_)) => FieldKind::Float,
            Some(FieldValue::Colour(_)) => FieldKind::Colour,
            Some(FieldValue::Point(_)) => FieldKind::Point,
            Some(FieldValue::Link(_)) => FieldKind::Link,
            Some(FieldValue::Text(_) | FieldValue::List(_)) | None => FieldKind::Text,
        },
        ..CustomField::default()
    })
    .collect()
}
