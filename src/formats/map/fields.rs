//! A designer's fields in a map file, as plain values that any reader takes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::content::Rgb;
use crate::level::{FieldValue, Fields, SpecialType};

/// An object's `id`, from its index in the level.
pub fn object_id(index: usize) -> u64 {
    index as u64 + 1
}

/// The `fields` of something.
pub type FieldValues = Map<String, Value>;

/// Its `field_types`: which of those are colours, points or links.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FieldTypes(BTreeMap<String, TypeName>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
struct TypeName(#[serde(with = "crate::formats::as_text")] SpecialType);

impl FieldTypes {
    #[cfg(feature = "authoring")]
    pub fn get(&self, name: &str) -> Option<SpecialType> {
        self.0.get(name).map(|name| name.0)
    }
}

pub fn values_of(fields: &Fields) -> FieldValues {
    let values = fields
        .iter()
        .map(|(name, value)| (name.to_owned(), plain_value(value, &object_id)));
    values.collect()
}

pub fn types_of(fields: &Fields) -> FieldTypes {
    let types = fields
        .iter()
        .filter_map(|(name, value)| Some((name.to_owned(), TypeName(value.special_type()?))));
    FieldTypes(types.collect())
}

/// `id_of` gives the id of the object with an index.
pub fn plain_value(value: &FieldValue, id_of: &impl Fn(usize) -> u64) -> Value {
    match value {
        FieldValue::Bool(on) => json!(on),
        FieldValue::Int(number) => json!(number),
        FieldValue::Float(number) => json!(number),
        FieldValue::Text(text) => json!(text),
        FieldValue::Colour(colour) => json!(Rgb(*colour)),
        FieldValue::Point(at) => json!(at),
        FieldValue::Link(index) => json!(index.map(id_of)),
        FieldValue::List(items) => items.iter().map(|item| plain_value(item, id_of)).collect(),
    }
}
