//! LDtk's fields as declarations, and their values as properties.

use serde_json::Value as Json;

use super::file::{Definitions, Field, FieldDefinition};
use crate::content::{CustomField, FieldKind, Rgb, Value};
use crate::formats::drawn::Given;
use crate::grid::Pos;

pub fn declare(field: &FieldDefinition, definitions: &Definitions) -> CustomField {
    let item = field
        .kind
        .strip_prefix("Array<")
        .and_then(|rest| rest.strip_suffix('>'));
    let kind = match item.unwrap_or(&field.kind) {
        "Int" => FieldKind::Int,
        "Float" => FieldKind::Float,
        "Bool" => FieldKind::Bool,
        "Color" => FieldKind::Colour,
        "Point" => FieldKind::Point,
        "EntityRef" => FieldKind::Link,
        other => {
            let name = other.split_once("Enum.").map(|(_, name)| name);
            let mut enums = definitions.enums.iter().chain(&definitions.external_enums);
            match enums
                .find(|known| Some(known.identifier.as_str()) == name && !known.values.is_empty())
            {
                Some(known) => {
                    // An empty word stands for none.
                    let none = (field.can_be_null && item.is_none()).then(String::new);
                    FieldKind::Choice(
                        none.into_iter()
                            .chain(known.values.iter().map(|value| value.id.clone()))
                            .collect(),
                    )
                }
                None => FieldKind::Text,
            }
        }
    };
    let bound = |bound: Option<f64>| bound.filter(|_| kind.is_number());
    let mut declared = CustomField {
        name: field.identifier.clone(),
        list: item.is_some(),
        least: bound(field.min),
        most: bound(field.max),
        help: field.doc.clone().unwrap_or_default(),
        default: None,
        kind,
    };
    let default = match (&declared.kind, &field.default_override["params"][0]) {
        (FieldKind::Colour, number) => number
            .as_u64()
            .map(|number| Value::Text(Rgb::hex(number as u32).to_string())),
        (_, Json::String(text)) => Some(Value::Text(text.clone())),
        (_, other) => serde_json::from_value(other.clone()).ok(),
    };
    declared.default = default.filter(|default| declared.check(default).is_ok());
    declared
}

/// The values that are set. `cell` gives the cell of one of the layer's points.
pub fn given(
    fields: &[Field],
    declared: &[CustomField],
    cell: &impl Fn(Pos) -> Pos,
) -> Vec<(String, Given)> {
    let given = fields.iter().filter_map(|field| {
        let kind = declared
            .iter()
            .find(|known| known.name == field.identifier)
            .map(|known| &known.kind);
        Some((field.identifier.clone(), convert(&field.value, kind, cell)?))
    });
    given.collect()
}

fn convert(value: &Json, kind: Option<&FieldKind>, cell: &impl Fn(Pos) -> Pos) -> Option<Given> {
    Some(match value {
        Json::Null => return None,
        Json::Bool(on) => Given::Bool(*on),
        Json::Number(number) => number
            .as_i64()
            .map(Given::Int)
            .or(number.as_f64().map(Given::Float))?,
        // A project may still hold a word as it was before LDtk made an identifier of it.
        Json::String(word) if matches!(kind, Some(FieldKind::Choice(words)) if !words.contains(word)) => {
            Given::Text(word.replace(' ', "_"))
        }
        Json::String(text) => Given::Text(text.clone()),
        Json::Array(items) => Given::List(
            items
                .iter()
                .filter_map(|item| convert(item, kind, cell))
                .collect(),
        ),
        Json::Object(_) => {
            let along = |key| Some(i32::from(i16::try_from(value[key].as_i64()?).ok()?));
            match (value["entityIid"].as_str(), along("cx").zip(along("cy"))) {
                (Some(iid), _) => Given::Link(iid.to_owned()),
                (_, Some((x, y))) => Given::Point(cell(Pos::new(x, y))),
                _ => Given::Text(value.to_string()),
            }
        }
    })
}
