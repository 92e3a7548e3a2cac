//! Parameters, declared once.
//!
//! [`record!`] and [`choice!`] declare a type along with each field's default, label, range, unit
//! and help. Reading, writing, forms, `--set`, renaming and the reference page all work from that
//! declaration, through [`Reflect`].

mod declare;
mod keys;
mod stored;

use std::any::Any;

pub(crate) use declare::{choice, record};
#[cfg(feature = "authoring")]
pub use keys::parse_choice;
#[cfg(feature = "authoring")]
pub use keys::{Leaf, leaves, values_in};
pub use keys::{inverted_ranges, names_in, numbered, set};
pub use stored::{Record, Version, deserialize, read_into, serialize};

use super::{HasKind, Kind, Ref, Rgb};
use crate::error::{Result, fail};
use crate::grid::Pos;

/// What is known about one field of a record.
#[derive(Debug)]
pub struct Field {
    pub key: &'static str,
    #[cfg_attr(not(feature = "authoring"), expect(dead_code))]
    pub label: &'static str,
    /// What the field does to the map or the game.
    #[cfg(feature = "gui")]
    pub help: &'static str,
    pub style: Style,
    /// Puts the declared default into a value of this field's type.
    #[cfg(feature = "gui")]
    pub reset: fn(&mut dyn Any),
    #[cfg(feature = "gui")]
    pub is_default: fn(&dyn Any) -> bool,
}

/// How a field is bounded and shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Plain,
    Number(Span),
    /// A part whose fields count as its owner's, in forms and in keys.
    Inline,
    /// Text of several lines.
    Lines,
    /// Rows of characters that line up.
    Rows,
    /// Edited by a pane of its own, not by the form.
    Hidden,
}

/// The range of a number, both ends included, and its unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub least: f64,
    pub most: f64,
    pub unit: &'static str,
}

/// The style of a number with this range and unit.
pub const fn span(least: i32, most: i32, unit: &'static str) -> Style {
    Style::Number(Span {
        least: least as f64,
        most: most as f64,
        unit,
    })
}

/// A fraction of the whole, or a chance.
pub const SHARE: Style = span(0, 1, "");

impl Field {
    pub fn span(&self) -> Option<Span> {
        if let Style::Number(span) = self.style {
            Some(span)
        } else {
            None
        }
    }

    /// Refuses a number outside the range, so that nothing downstream has to doubt one.
    pub fn check(&self, value: &mut dyn Reflect) -> Result<()> {
        let number = match value.shape() {
            Shape::Int(number) => f64::from(*number),
            Shape::Real(number) => *number,
            Shape::Optional(optional) => {
                return optional.inner().map_or(Ok(()), |inner| self.check(inner));
            }
            _ => return Ok(()),
        };
        match self.span() {
            Some(Span { least, most, .. }) if !(least..=most).contains(&number) => {
                fail!(
                    "{} is {number}, but must be from {least} to {most}",
                    self.key
                )
            }
            _ => Ok(()),
        }
    }
}

/// A value that can be taken apart without knowing its type.
pub trait Reflect: Any {
    fn shape(&mut self) -> Shape<'_>;
}

/// A value, opened one level.
pub enum Shape<'a> {
    Int(&'a mut i32),
    Real(&'a mut f64),
    Flag(&'a mut bool),
    Text(&'a mut String),
    Glyph(&'a mut char),
    Colour(&'a mut Rgb),
    Cell(&'a mut Pos),
    /// The name of another asset in the project.
    Name(Kind, &'a mut String),
    Record(Vec<(&'static Field, &'a mut dyn Reflect)>),
    Choice(&'a mut dyn Choice),
    List(&'a mut dyn List),
    Optional(&'a mut dyn Optional),
    /// Values known by a script character.
    Lettered(Vec<(char, &'a mut dyn Reflect)>),
    /// What has no parameters, such as a painted layer. If it is empty, files leave it out.
    Opaque {
        is_empty: bool,
    },
}

/// What is known about one variant of a choice.
#[derive(Debug)]
pub struct Variant {
    /// As it is written in a file.
    pub name: &'static str,
    pub label: &'static str,
    #[cfg(feature = "gui")]
    pub help: &'static str,
}

impl Variant {
    /// The name in lower case with dashes, as used in keys and results.
    pub fn key(&self) -> String {
        let mut key = String::new();
        for letter in self.name.chars() {
            if letter.is_uppercase() && !key.is_empty() {
                key.push('-');
            }
            key.push(letter.to_ascii_lowercase());
        }
        key
    }
}

/// One of several variants, each of which may hold a value.
pub trait Choice {
    fn variants(&self) -> &'static [Variant];
    fn index(&self) -> usize;
    /// Switches to a variant with its defaults.
    fn choose(&mut self, index: usize);
    fn payload(&mut self) -> Option<&mut dyn Reflect>;

    fn variant(&self) -> &'static Variant {
        &self.variants()[self.index()]
    }
}

/// Any number of values of one type.
pub trait List {
    fn items(&mut self) -> Vec<&mut dyn Reflect>;
    fn push_default(&mut self) -> &mut dyn Reflect;
    fn remove(&mut self, index: usize);
    /// Takes an item out and puts it back at another index.
    #[cfg(feature = "gui")]
    fn shift(&mut self, from: usize, to: usize);
    /// A new item that is not in the list, to show what can be added.
    fn sample(&self) -> Box<dyn Reflect>;
}

/// A value that can be switched off.
pub trait Optional {
    fn inner(&mut self) -> Option<&mut dyn Reflect>;
    fn switch(&mut self, on: bool);
    /// What switching it on would give.
    fn sample(&self) -> Box<dyn Reflect>;
}

/// The choice that says what a list item is, such as the pass of a step.
pub fn leading_choice(item: &mut dyn Reflect) -> Option<&mut dyn Choice> {
    match item.shape() {
        Shape::Choice(choice) => Some(choice),
        Shape::Record(fields) => {
            let (_, inline) = fields
                .into_iter()
                .find(|(field, _)| field.style == Style::Inline)?;
            leading_choice(inline)
        }
        _ => None,
    }
}

/// Gives each plain type the [`Shape`] that holds it.
macro_rules! reflect_as {
    ($($type:ty => $shape:ident),*) => {$(
        impl Reflect for $type {
            fn shape(&mut self) -> Shape<'_> {
                Shape::$shape(self)
            }
        }
    )*};
}

reflect_as! {
    i32 => Int,
    f64 => Real,
    bool => Flag,
    String => Text,
    char => Glyph,
    Rgb => Colour,
    Pos => Cell
}

impl<T: HasKind + 'static> Reflect for Ref<T> {
    fn shape(&mut self) -> Shape<'_> {
        Shape::Name(T::KIND, self.name_mut())
    }
}

impl<T: Reflect + Default> Reflect for Vec<T> {
    fn shape(&mut self) -> Shape<'_> {
        Shape::List(self)
    }
}

impl<T: Reflect + Default> List for Vec<T> {
    fn items(&mut self) -> Vec<&mut dyn Reflect> {
        self.iter_mut()
            .map(|item| item as &mut dyn Reflect)
            .collect()
    }

    fn push_default(&mut self) -> &mut dyn Reflect {
        self.push_mut(T::default())
    }

    fn remove(&mut self, index: usize) {
        Vec::remove(self, index);
    }

    #[cfg(feature = "gui")]
    fn shift(&mut self, from: usize, to: usize) {
        let item = Vec::remove(self, from);
        self.insert(to, item);
    }

    fn sample(&self) -> Box<dyn Reflect> {
        Box::new(T::default())
    }
}

impl<T: Reflect + Default> Reflect for Option<T> {
    fn shape(&mut self) -> Shape<'_> {
        Shape::Optional(self)
    }
}

impl<T: Reflect + Default> Optional for Option<T> {
    fn inner(&mut self) -> Option<&mut dyn Reflect> {
        self.as_mut().map(|inner| inner as &mut dyn Reflect)
    }

    fn switch(&mut self, on: bool) {
        if !on {
            *self = None;
        } else if self.is_none() {
            *self = Some(T::default());
        }
    }

    fn sample(&self) -> Box<dyn Reflect> {
        Box::new(T::default())
    }
}
