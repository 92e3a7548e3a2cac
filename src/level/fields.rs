//! The values of a designer's fields on a finished map.

use serde::{Deserialize, Serialize};

use crate::content::{CustomField, FieldKind, Rgb, Value, Values};
use crate::grid::Pos;

/// The value of a field that a designer has declared.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FieldValue {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i32),
    /// Any number.
    Float(f64),
    /// Text, or the word that was chosen of a choice.
    Text(String),
    /// Red, green and blue.
    Colour([u8; 3]),
    /// A cell of the map, unless none was given.
    Point(Option<Pos>),
    /// An index into [`Level::objects`](crate::Level::objects), unless none was given or its
    /// object was not rolled.
    Link(Option<usize>),
    /// Values of one of the other types.
    List(Vec<FieldValue>),
}

/// The types that a map file has to name, since their values look like those of others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SpecialType {
    Colour,
    Point,
    Link,
}

impl FieldValue {
    /// The members of a list, or else itself.
    pub(crate) fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            single => std::slice::from_ref(single),
        }
    }

    fn items_mut(&mut self) -> &mut [Self] {
        match self {
            Self::List(items) => items,
            single => std::slice::from_mut(single),
        }
    }

    pub(crate) fn special_type(&self) -> Option<SpecialType> {
        match self.items().first()? {
            Self::Colour(_) => Some(SpecialType::Colour),
            Self::Point(_) => Some(SpecialType::Point),
            Self::Link(_) => Some(SpecialType::Link),
            _ => None,
        }
    }
}

/// What the script characters in values stand for.
pub trait Pointers {
    /// `previous` is the point before it in a path.
    fn point(&mut self, letter: char, previous: Option<Pos>) -> Option<Pos>;
    fn link(&mut self, letter: char) -> Option<usize>;
}

/// For values that come from no prefab.
pub struct NoPointers;

impl Pointers for NoPointers {
    fn point(&mut self, _: char, _: Option<Pos>) -> Option<Pos> {
        None
    }

    fn link(&mut self, _: char) -> Option<usize> {
        None
    }
}

/// Every field of something, in the order that they are declared.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fields(pub Vec<(String, FieldValue)>);

impl Fields {
    pub fn defaults(declared: &[CustomField]) -> Self {
        Self::resolve(declared, &Values::default(), &mut NoPointers)
    }

    /// Gives each field its value, or else its default. The values have been checked.
    pub fn resolve(
        declared: &[CustomField],
        values: &Values,
        pointers: &mut impl Pointers,
    ) -> Self {
        let mut fields = Vec::new();
        for field in declared {
            let given = values
                .get(&field.name)
                .cloned()
                .or_else(|| field.default_value());
            let mut previous = None;
            let mut items = Vec::new();
            for item in given.iter().flat_map(Value::items) {
                items.extend(resolve_item(&field.kind, item, &mut previous, pointers));
            }
            let value = match items.pop_if(|_| !field.list) {
                Some(single) => single,
                None if field.list => FieldValue::List(items),
                None if field.kind == FieldKind::Link => FieldValue::Link(None),
                None => FieldValue::Point(None),
            };
            fields.push((field.name.clone(), value));
        }
        Self(fields)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, name: &str) -> Option<&FieldValue> {
        self.iter()
            .find_map(|(own, value)| (own == name).then_some(value))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &FieldValue)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Every single value, those in lists included.
    pub fn items_mut(&mut self) -> impl Iterator<Item = &mut FieldValue> {
        self.0.iter_mut().flat_map(|(_, value)| value.items_mut())
    }

    /// Adds others, each in place of any of its name.
    pub fn override_with(&mut self, others: Self) {
        self.0.retain(|(name, _)| others.get(name).is_none());
        self.0.extend(others.0);
    }
}

/// `None` for a point or a link that leads nowhere.
fn resolve_item(
    kind: &FieldKind,
    item: &Value,
    previous: &mut Option<Pos>,
    pointers: &mut impl Pointers,
) -> Option<FieldValue> {
    Some(match (kind, item) {
        (_, Value::Bool(on)) => FieldValue::Bool(*on),
        (FieldKind::Colour, Value::Text(text)) => FieldValue::Colour(text.parse::<Rgb>().ok()?.0),
        (_, Value::Text(text)) => FieldValue::Text(text.clone()),
        (FieldKind::Link, Value::Letter(letter)) => FieldValue::Link(Some(pointers.link(*letter)?)),
        (_, Value::Letter(letter)) => {
            *previous = Some(pointers.point(*letter, *previous)?);
            FieldValue::Point(*previous)
        }
        (FieldKind::Int, number) => FieldValue::Int(number.as_number()? as i32),
        (_, number) => FieldValue::Float(number.as_number()?),
    })
}
