//! How records are written, and read: strictly, and with ranges checked while the reader still knows the line.
//!
//! Whatever is generic over both a record and a format is compiled hundreds of times, so as little as possible is.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeSeed, MapAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Field, Reflect, Shape};
use crate::error::Error;

/// A struct declared by `record!`.
pub trait Record: Clone + Default + Reflect {
    const NAME: &'static str;
    const KEYS: &'static [&'static str];
    const REQUIRED: &'static [&'static str] = &[];
    /// In a terse record, the only optional keys that are written when they have their defaults.
    const ALWAYS_WRITTEN: Option<&'static [&'static str]> = None;
    const FIELDS: &'static [Field];

    /// Reads and checks the next value of a map, which is that of one of the record's fields.
    fn read<'de, A: MapAccess<'de>>(&mut self, field: &Field, map: &mut A) -> Result<(), A::Error>;

    /// The value of each field, and whether it is the default.
    fn values(&self) -> Vec<(&dyn erased_serde::Serialize, bool)>;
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

/// A key and its value, as they go into a file.
type Entry<'a> = (&'static str, &'a dyn erased_serde::Serialize);

/// Writes a record, without the fields that it leaves out at their defaults.
pub fn serialize<T: Record, S: Serializer>(record: &T, serializer: S) -> Result<S::Ok, S::Error> {
    write_entries(T::NAME, T::KEYS.len(), &entries(record), serializer)
}

#[inline(never)]
fn entries<T: Record>(record: &T) -> Vec<Entry<'_>> {
    // Reflection needs mutable access, even to look.
    let copy = &mut record.clone();
    written(
        copy.shape(),
        record.values(),
        T::REQUIRED,
        T::ALWAYS_WRITTEN,
    )
}

/// Those of a record's values that are written, after its version if it has one.
fn written<'a>(
    record: Shape<'_>,
    values: Vec<(&'a dyn erased_serde::Serialize, bool)>,
    required: &[&str],
    always_written: Option<&[&str]>,
) -> Vec<Entry<'a>> {
    let mut entries: Vec<Entry<'a>> = Vec::new();
    if required.contains(&"version") {
        entries.push(("version", &Version));
    }
    if let Shape::Record(fields) = record {
        for ((field, copy), (value, is_default)) in fields.into_iter().zip(values) {
            let is_written = !is_default
                || required.contains(&field.key)
                || always_written.map_or_else(|| !is_blank(copy), |keys| keys.contains(&field.key));
            if is_written {
                entries.push((field.key, value));
            }
        }
    }
    entries
}

#[inline(never)]
fn write_entries<S: Serializer>(
    name: &'static str,
    field_count: usize,
    entries: &[Entry<'_>],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut out = serializer.serialize_struct(name, field_count)?;
    for &(key, value) in entries {
        out.serialize_field(key, value)?;
    }
    out.end()
}

/// Reads a map's next value over that of a field, and checks it.
#[inline(never)]
pub fn read_into<'de, T: Reflect + Deserialize<'de>, A: MapAccess<'de>>(
    value: &mut T,
    field: &Field,
    map: &mut A,
) -> Result<(), A::Error> {
    *value = map.next_value()?;
    check(field, value)
}

#[inline(never)]
fn check<E: de::Error>(field: &Field, value: &mut dyn Reflect) -> Result<(), E> {
    field.check(value).map_err(E::custom)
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

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        let mut record = T::default();
        let keys = Keys::new(T::KEYS, T::REQUIRED);
        read_fields(map, keys, T::FIELDS, &mut |field, map| {
            record.read(field, map)
        })?;
        Ok(record)
    }
}

/// Reads a map's next value into a field.
type ReadField<'a, A, E> = dyn FnMut(&Field, &mut A) -> Result<(), E> + 'a;

#[inline(never)]
fn read_fields<'de, A: MapAccess<'de>>(
    mut map: A,
    mut keys: Keys,
    fields: &[Field],
    read: &mut ReadField<'_, A, A::Error>,
) -> Result<(), A::Error> {
    while let Some(index) = map.next_key_seed(&mut keys)? {
        match fields.get(index) {
            Some(field) => read(field, &mut map)?,
            None => _ = map.next_value::<Version>()?,
        }
    }
    match keys.missing() {
        Some(missing) => Err(de::Error::missing_field(missing)),
        None => Ok(()),
    }
}

/// Reads a record's keys, each as its place among them. `version` comes after the last.
struct Keys {
    all: &'static [&'static str],
    required: &'static [&'static str],
    seen: Vec<&'static str>,
}

impl Keys {
    fn new(all: &'static [&'static str], required: &'static [&'static str]) -> Self {
        Self {
            all,
            required,
            seen: Vec::new(),
        }
    }

    /// A required key that has not been read.
    fn missing(&self) -> Option<&'static str> {
        let mut required = self.required.iter().copied();
        required.find(|key| !self.seen.contains(key))
    }
}

impl<'de> DeserializeSeed<'de> for &mut Keys {
    type Value = usize;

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
