//! How records are read: strictly, and with ranges checked while the reader still knows the line.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeSeed, MapAccess, Visitor};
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
        let mut keys = Keys {
            all: T::KEYS,
            required: T::REQUIRED,
            seen: Vec::new(),
        };
        while let Some(index) = map.next_key_seed(&mut keys)? {
            let Some(field) = T::FIELDS.get(index) else {
                map.next_value::<Version>()?;
                continue;
            };
            if let Some(value) = record.read(field.key, &mut map)? {
                field.check(value).map_err(de::Error::custom)?;
            }
        }
        match keys.missing() {
            Some(missing) => Err(de::Error::missing_field(missing)),
            None => Ok(record),
        }
    }
}

/// Reads a record's keys, each as its place among them. `version` comes after the last.
///
/// It knows nothing of the record's type, so that it is not compiled again for each.
struct Keys {
    all: &'static [&'static str],
    required: &'static [&'static str],
    seen: Vec<&'static str>,
}

impl Keys {
    /// A required key that has not been read.
    fn missing(&self) -> Option<&'static str> {
        let mut required = self.required.iter().copied();
        required.find(|key| !self.seen.contains(key))
    }
}

impl<'de> DeserializeSeed<'de> for &mut Keys {
    type Value = usize;

    #[inline(never)]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for &mut Keys {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<usize, E> {
        let version = self.required.iter().filter(|&&key| key == "version");
        let mut keys = self.all.iter().chain(version).enumerate();
        let Some((index, &key)) = keys.find(|&(_, &known)| known == key) else {
            return Err(E::unknown_field(key, self.all));
        };
        if self.seen.contains(&key) {
            return Err(E::custom(format!("the field \"{key}\" is given twice")));
        }
        self.seen.push(key);
        Ok(index)
    }
}
