//! A field's value as it is typed in a file, before its declaration says what it means.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Deref, DerefMut};

use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::content::field::{Reflect, Shape};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value {
    Bool(bool),
    Int(i64),
    /// Always finite.
    Float(f64),
    /// Text, a choice or a colour.
    Text(String),
    /// A point or a link, by its script character.
    Letter(char),
    List(Vec<Value>),
}

impl Value {
    /// The members of a list, or else itself.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            single => std::slice::from_ref(single),
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    /// The script characters that it points at.
    pub fn letters(&self) -> impl Iterator<Item = char> {
        self.items().iter().filter_map(|item| match *item {
            Self::Letter(letter) => Some(letter),
            _ => None,
        })
    }

    /// Replaces or drops each script character, and says whether a value is left.
    fn repoint(&mut self, new: &impl Fn(char) -> Option<char>) -> bool {
        match self {
            Self::Letter(letter) => new(*letter).map(|new| *letter = new).is_some(),
            Self::List(items) => {
                items.retain_mut(|item| item.repoint(new));
                true
            }
            _ => true,
        }
    }
}

impl Default for Value {
    fn default() -> Self {
        Self::Bool(false)
    }
}

/// As it is typed.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(on) => on.fmt(f),
            Self::Int(number) => number.fmt(f),
            Self::Float(number) => write!(f, "{number:?}"),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Letter(letter) => write!(f, "{letter:?}"),
            Self::List(items) => {
                let items: Vec<String> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
        }
    }
}

impl Reflect for Value {
    fn shape(&mut self) -> Shape<'_> {
        Shape::Opaque { is_empty: false }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("true, false, a number, text in double quotes, a script character or a list")
    }

    fn visit_bool<E>(self, on: bool) -> Result<Value, E> {
        Ok(Value::Bool(on))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Int(number))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(i64::try_from(number).map_or(Value::Float(number as f64), Value::Int))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Value, E> {
        if number.is_finite() {
            Ok(Value::Float(number))
        } else {
            Err(E::custom(format!(
                "{number} is not a number that a map file can hold"
            )))
        }
    }

    fn visit_char<E>(self, letter: char) -> Result<Value, E> {
        Ok(Value::Letter(letter))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            items.push(item);
        }
        Ok(Value::List(items))
    }
}

/// Values by the name of their field. Its reader refuses a name that is given twice.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Values(BTreeMap<String, Value>);

impl Values {
    pub fn letters(&self) -> impl Iterator<Item = char> {
        self.values().flat_map(Value::letters)
    }

    /// Replaces each script character, or with `None` drops it.
    pub fn repoint(&mut self, new: &impl Fn(char) -> Option<char>) {
        self.retain(|_, value| value.repoint(new));
    }
}

impl Deref for Values {
    type Target = BTreeMap<String, Value>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Values {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl Reflect for Values {
    fn shape(&mut self) -> Shape<'_> {
        Shape::Opaque {
            is_empty: self.is_empty(),
        }
    }
}

impl<'de> Deserialize<'de> for Values {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Values {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("values by name, such as {\"gold\": 5}")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(name) = map.next_key::<String>()? {
            if self.contains_key(&name) {
                return Err(de::Error::custom(format!(
                    "the value \"{name}\" is given twice"
                )));
            }
            self.insert(name, map.next_value()?);
        }
        Ok(self)
    }
}
