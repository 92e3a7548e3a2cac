//! A prefab's references, by script character.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Deref, DerefMut};

use serde::de::{Error as _, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::Reference;
use super::field::{Reflect, Shape};

/// A map whose reader refuses a character that is defined twice, where a plain one would
/// drop the first.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct References(pub BTreeMap<char, Reference>);

impl Deref for References {
    type Target = BTreeMap<char, Reference>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for References {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl Reflect for References {
    fn shape(&mut self) -> Shape<'_> {
        Shape::Lettered(
            self.iter_mut()
                .map(|(&letter, value)| (letter, value as &mut dyn Reflect))
                .collect(),
        )
    }
}

impl<'de> Deserialize<'de> for References {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for References {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("references by character")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(letter) = map.next_key()? {
            if self.contains_key(&letter) {
                return Err(A::Error::custom(format!(
                    "the reference {letter:?} is defined twice"
                )));
            }
            self.insert(letter, map.next_value()?);
        }
        Ok(self)
    }
}
