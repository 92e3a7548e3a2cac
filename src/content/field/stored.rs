//! How records are read: strictly, and with ranges checked while the reader still knows the line.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Field, Reflect, Shape};
use crate::error::Error;

/// A struct declared by `record!`.
pub trait Record: Default {
    const NAME: &'static str;
    const KEYS: &'static [&'static str];
    const REQUIRED: &'static [&'static str] = &[];
    /// In a terse record, the only optional keys that are written when they have their defaults.
    const ALWAYS_WRITTEN: Option<&'static [&'static str]> = None;
    const FIELDS: &'static [Field];

    /// Whether a field is written though it has its default, which is `value`.
    fn writes_default(key: &str, value: &mut dyn Reflect) -> bool {
        Self::REQUIRED.contains(&key)
            || match Self::ALWAYS_WRITTEN {
                Some(keys) => keys.contains(&key),
                None => !is_blank(value),
            }
    }

    /// Reads the next value into the field called `key` and returns it, if there is such a field.
    fn read<'de, A: MapAccess<'de>>(
        &mut self,
        key: &str,
        map: &mut A,
    ) -> Result<Option<&mut dyn Reflect>, A::Error>;
}

/// The `version` of a stored file. It writes the current one, and refuses to read a newer one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Version;

impl Version {
    pub const CURRENT: u64 = 1;

    /// The refusal of a file from a newer release.
    pub fn too_new(version: u64) -> Error {
        Error::new(format!(
            "this file is version {version}, from a newer Undercroft; this one reads up to version {}",
            Self::CURRENT
        ))
    }
}

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(Self::CURRENT)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u64::deserialize(deserializer)? {
            0 => Err(de::Error::custom(
                "there is no version 0; the first is version 1",
            )),
            1..=Self::CURRENT => Ok(Self),
            newer => Err(de::Error::custom(Self::too_new(newer))),
        }
    }
}

/// Whether a value is empty or off.
fn is_blank(value: &mut dyn Reflect) -> bool {
    match value.shape() {
        Shape::Flag(on) => !*on,
        Shape::Text(text) => text.is_empty(),
        Shape::List(list) => list.items().is_empty(),
        Shape::Optional(optional) => optional.inner().is_none(),
        Shape::Lettered(items) => items.is_empty(),
        Shape::Opaque { is_empty } => is_empty,
        _ => false,
    }
}

/// Reads a map's next value over a field. Kept out of line, it is compiled once for each type, and not for each field.
#[inline(never)]
pub fn read_into<'a, 'de, T: Reflect + Deserialize<'de>, A: MapAccess<'de>>(
    field: &'a mut T,
    map: &mut A,
) -> Result<&'a mut dyn Reflect, A::Error> {
    *field = map.next_value()?;
    Ok(field)
}

/// Reads a record. A field that is left out has its default, unless it is required.
#[inline(never)]
pub fn deserialize<'de, T: Record, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    deserializer.deserialize_struct(T::NAME, T::KEYS, RecordVisitor(PhantomData))
}

struct RecordVisitor<T>(PhantomData<T>);

impl<'de, T: Record> Visitor<'de> for RecordVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the fields of a {}", T::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T, A::Error> {
        let mut record = T::default();
        let mut seen: Vec<String> = Vec::new();
        while let Some(Key(key)) = map.next_key()? {
            if seen.contains(&key) {
                return Err(de::Error::custom(format!(
                    "the field \"{key}\" is given twice"
                )));
            }
            if key == "version" && T::REQUIRED.contains(&"version") {
                map.next_value::<Version>()?;
            } else {
                let field = T::FIELDS.iter().find(|field| field.key == key);
                let Some((field, value)) = field.zip(record.read(&key, &mut map)?) else {
                    return Err(de::Error::unknown_field(&key, T::KEYS));
                };
                field.check(value).map_err(de::Error::custom)?;
            }
            seen.push(key);
        }
        let is_given = |required: &str| seen.iter().any(|key| key == required);
        match T::REQUIRED.iter().find(|required| !is_given(required)) {
            Some(missing) => Err(de::Error::missing_field(missing)),
            None => Ok(record),
        }
    }
}

/// A field's name, which RON hands over as an identifier and not as a string.
#[derive(Deserialize)]
#[serde(field_identifier)]
enum Identifier {
    Any(String),
}

#[derive(Deserialize)]
#[serde(from = "Identifier")]
struct Key(String);

impl From<Identifier> for Key {
    fn from(Identifier::Any(key): Identifier) -> Self {
        Self(key)
    }
}
