//! Reads a designer's fields back from a map file.

use std::collections::BTreeMap;

use serde::Deserialize as _;
use serde_json::Value;

use super::fields::{FieldTypes, FieldValues};
use crate::content::Rgb;
use crate::error::{Error, Result, fail};
use crate::grid::{Pos, Size};
use crate::level::{FieldValue, Fields, SpecialType};

/// What the points and links of one map can lead to.
pub struct FieldReader {
    size: Size,
    /// By id, the index of each object.
    indices: BTreeMap<u64, usize>,
}

impl FieldReader {
    /// `ids` are those of the objects, in order. A file may leave them out.
    pub fn new(size: Size, ids: impl Iterator<Item = Option<u64>>) -> Result<Self> {
        let mut indices = BTreeMap::new();
        for (index, id) in ids.enumerate() {
            if let Some(id) = id
                && indices.insert(id, index).is_some()
            {
                fail!("two objects have the id {id}");
            }
        }
        Ok(Self { size, indices })
    }

    pub fn read(&self, values: &FieldValues, types: &FieldTypes) -> Result<Fields> {
        let mut fields = Fields::default();
        for (name, value) in values {
            let value = self
                .value(value, types.get(name))
                .map_err(|error| error.within(format!("field \"{name}\"")))?;
            fields.0.push((name.clone(), value));
        }
        Ok(fields)
    }

    fn value(&self, value: &Value, special: Option<SpecialType>) -> Result<FieldValue> {
        let is_one_point = special == Some(SpecialType::Point) && value[0].is_number();
        match value {
            Value::Array(items) if !is_one_point => {
                let items = items.iter().map(|item| self.item(item, special));
                items.collect::<Result<_>>().map(FieldValue::List)
            }
            _ => self.item(value, special),
        }
    }

    fn item(&self, value: &Value, special: Option<SpecialType>) -> Result<FieldValue> {
        let not = |what: &str| Error::new(format!("{value} is not {what}"));
        Ok(match (special, value) {
            (Some(SpecialType::Point), Value::Null) => FieldValue::Point(None),
            (Some(SpecialType::Point), _) => {
                let at = Pos::deserialize(value)
                    .ok()
                    .filter(|&at| self.size.contains(at));
                FieldValue::Point(Some(at.ok_or_else(|| not("a cell of the map"))?))
            }
            (Some(SpecialType::Link), Value::Null) => FieldValue::Link(None),
            (Some(SpecialType::Link), _) => {
                let index = value.as_u64().and_then(|id| self.indices.get(&id));
                FieldValue::Link(Some(*index.ok_or_else(|| not("the id of an object"))?))
            }
            (Some(SpecialType::Colour), _) => {
                FieldValue::Colour(Rgb::deserialize(value).map_err(|_| not("a colour"))?.0)
            }
            (None, Value::Bool(on)) => FieldValue::Bool(*on),
            (None, Value::String(text)) => FieldValue::Text(text.clone()),
            (None, _) => match i32::deserialize(value) {
                Ok(number) => FieldValue::Int(number),
                Err(_) => {
                    FieldValue::Float(value.as_f64().ok_or_else(|| not("a value of a field"))?)
                }
            },
        })
    }
}
