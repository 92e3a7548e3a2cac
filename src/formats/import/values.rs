//! Another tool's properties as the values of fields, and as declarations of them.

use std::fmt;

use serde_json::Value as Json;

use crate::content::{CustomField, FieldKind, Value};
use crate::error::{Error, Result};
use crate::formats::drawn::Given;
use crate::grid::Pos;

/// Gives script characters to the cells that values point at.
pub trait Pointed {
    fn letter_at(&mut self, at: Pos) -> Option<char>;
    /// Where the object with an id stands, or the cells that it runs through.
    fn cells_of(&self, id: &str) -> Option<Vec<Pos>>;

    /// Those of a point, a path, or whatever is linked to.
    fn letters_of(&mut self, given: &Given) -> Option<Vec<char>> {
        let cells = match given {
            Given::Point(at) => vec![*at],
            Given::Link(id) if id.is_empty() => Vec::new(),
            Given::Link(id) => self.cells_of(id)?,
            Given::Int(id) => self.cells_of(&id.to_string())?,
            Given::List(items) => {
                let each: Option<Vec<_>> = items.iter().map(|item| self.letters_of(item)).collect();
                return Some(each?.concat());
            }
            Given::Text(text) => return self.letters_of(&from_json(text, true)?),
            _ => return None,
        };
        cells.into_iter().map(|at| self.letter_at(at)).collect()
    }
}

/// The value that a field takes a property as, or none for a point or a link that leads nowhere.
pub fn typed(
    field: &CustomField,
    given: &Given,
    pointed: &mut impl Pointed,
) -> Result<Option<Value>> {
    let unsuitable = || Error::new(format!("{given} does not suit it"));
    // Tiled has no lists or points, so they come as JSON in a string.
    let parsed = match given {
        Given::Text(text) if field.list || field.kind.is_pointer() => {
            from_json(text, field.kind == FieldKind::Point)
        }
        _ => None,
    };
    let given = parsed.as_ref().unwrap_or(given);
    let mut items: Vec<Value> = if field.kind.is_pointer() {
        let letters = pointed.letters_of(given).ok_or_else(unsuitable)?;
        letters.into_iter().map(Value::Letter).collect()
    } else {
        let items = given.items().iter().map(|item| plain(&field.kind, item));
        items.collect::<Option<_>>().ok_or_else(unsuitable)?
    };
    let value = if field.list {
        Some(Value::List(items))
    } else {
        items.drain(..).next()
    };
    value.iter().try_for_each(|value| field.check(value))?;
    Ok(value)
}

fn plain(kind: &FieldKind, item: &Given) -> Option<Value> {
    Some(match (kind, item) {
        (FieldKind::Text | FieldKind::Choice(_) | FieldKind::Colour, _) => {
            Value::Text(item.to_string())
        }
        (_, &Given::Bool(on)) => Value::Bool(on),
        (_, &Given::Int(number)) => Value::Int(number),
        (_, &Given::Float(number)) if number.is_finite() => Value::Float(number),
        _ => return None,
    })
}

fn from_json(text: &str, has_points: bool) -> Option<Given> {
    fn convert(json: Json, has_points: bool) -> Option<Given> {
        if let (true, Ok(at)) = (has_points, serde_json::from_value(json.clone())) {
            return Some(Given::Point(at));
        }
        Some(match json {
            Json::Null => Given::Link(String::new()),
            Json::Bool(on) => Given::Bool(on),
            Json::Number(number) => number
                .as_i64()
                .map(Given::Int)
                .or(number.as_f64().map(Given::Float))?,
            Json::String(text) => Given::Text(text),
            Json::Array(items) => Given::List(
                items
                    .into_iter()
                    .map(|item| convert(item, has_points))
                    .collect::<Option<_>>()?,
            ),
            Json::Object(_) => return None,
        })
    }
    convert(serde_json::from_str(text).ok()?, has_points)
        .filter(|given| !matches!(given, Given::Text(_)))
}

impl Given {
    fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            single => std::slice::from_ref(single),
        }
    }

    /// A field that takes it.
    pub fn field(&self, name: &str) -> CustomField {
        CustomField {
            name: name.to_owned(),
            list: matches!(self, Self::List(_)),
            kind: match self.items().first() {
                Some(Self::Bool(_)) => FieldKind::Bool,
                Some(Self::Int(_)) => FieldKind::Int,
                Some(Self::Float(_)) => FieldKind::Float,
                Some(Self::Colour(_)) => FieldKind::Colour,
                Some(Self::Point(_)) => FieldKind::Point,
                Some(Self::Link(_)) => FieldKind::Link,
                Some(Self::Text(_) | Self::List(_)) | None => FieldKind::Text,
            },
            ..CustomField::default()
        }
    }
}

impl fmt::Display for Given {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(on) => on.fmt(f),
            Self::Int(number) => number.fmt(f),
            Self::Float(number) => number.fmt(f),
            Self::Text(text) | Self::Link(text) => text.fmt(f),
            Self::Colour(colour) => colour.fmt(f),
            Self::Point(at) => at.fmt(f),
            Self::List(items) => {
                let items: Vec<String> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
        }
    }
}
