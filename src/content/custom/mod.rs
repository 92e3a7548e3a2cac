//! The fields that a designer declares for their own game, and the values that are given to them.

mod value;

pub use value::{Value, Values};

use super::Rgb;
use super::field::{Style, choice, record, span};
use crate::error::{Result, fail, unknown};

const ANY_NUMBER: Style = span(i32::MIN, i32::MAX, "");

record! {
    /// A value that each placed thing of a kind has, and that the map file hands to your game.
    pub struct CustomField terse [name, kind] {
        /// What files and exports call it.
        name: String = String::new(), "Name";
        /// The type of its value.
        kind: FieldKind = FieldKind::Bool, "Type";
        /// It holds any number of values.
        list: bool = false, "List";
        /// What a thing has until it is given a value of its own.
        default: Option<Value> = None, "Default", Style::Hidden;
        /// The smallest number that it takes.
        least: Option<f64> = None, "At least", ANY_NUMBER;
        /// The largest number that it takes.
        most: Option<f64> = None, "At most", ANY_NUMBER;
        /// What hovering over it says.
        help: String = String::new(), "Help";
    }
}

choice! {
    pub enum FieldKind {
        /// True or false.
        Bool = "Yes or no",
        /// A whole number.
        Int = "Whole number",
        /// Any number.
        Float = "Number",
        /// Any text.
        Text = "Text",
        /// One of these words.
        Choice(Vec<String>) = "Choice",
        /// Red, green and blue.
        Colour = "Colour",
        /// A cell of the map. A list of them is a path.
        Point = "Point",
        /// Another thing on the map.
        Link = "Link",
    }
}

impl FieldKind {
    /// Whether its values are given as script characters.
    pub fn is_pointer(&self) -> bool {
        matches!(self, Self::Point | Self::Link)
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Int | Self::Float)
    }

    /// What a value of it looks like, for errors.
    fn wanted(&self) -> &'static str {
        match self {
            Self::Bool => "true or false",
            Self::Int => "a whole number",
            Self::Float => "a number",
            Self::Text => "text in double quotes",
            Self::Choice(_) => "one of its choices in double quotes",
            Self::Colour => "a colour such as \"#ff8800\"",
            Self::Point | Self::Link => "a script character such as 'w'",
        }
    }
}

impl CustomField {
    /// Whether a feature can show it in the log.
    #[cfg(feature = "authoring")]
    pub fn is_one_text(&self) -> bool {
        self.kind == FieldKind::Text && !self.list
    }

    /// What a thing has if it is given nothing. A single point or link has none.
    pub fn default_value(&self) -> Option<Value> {
        match &self.default {
            Some(value) => Some(value.clone()),
            None if self.list => Some(Value::List(Vec::new())),
            None => self.blank_item(),
        }
    }

    /// The plainest single value that it takes.
    pub fn blank_item(&self) -> Option<Value> {
        Some(match &self.kind {
            FieldKind::Bool => Value::Bool(false),
            FieldKind::Int | FieldKind::Float => self.nearest_number(0.0),
            FieldKind::Text => Value::Text(String::new()),
            FieldKind::Choice(choices) => Value::Text(choices.first()?.clone()),
            FieldKind::Colour => Value::Text(Rgb::hex(0xffffff).to_string()),
            FieldKind::Point | FieldKind::Link => return None,
        })
    }

    /// The least and the most that it takes. A whole number has 32 bits, as it has in Tiled and LDtk.
    pub fn bounds(&self) -> (f64, f64) {
        if self.kind == FieldKind::Int {
            (
                self.least.map_or(i32::MIN.into(), f64::ceil),
                self.most.map_or(i32::MAX.into(), f64::floor),
            )
        } else {
            (
                self.least.unwrap_or(f64::MIN),
                self.most.unwrap_or(f64::MAX),
            )
        }
    }

    /// The value within its bounds that is nearest to a number.
    pub fn nearest_number(&self, number: f64) -> Value {
        let (least, most) = self.bounds();
        let number = number.min(most).max(least);
        if self.kind == FieldKind::Int {
            Value::Int(number.round() as i64)
        } else {
            Value::Float(number)
        }
    }

    /// Refuses a value of the wrong type, or one that is out of bounds.
    pub fn check(&self, value: &Value) -> Result<()> {
        match value {
            Value::List(items) if self.list => {
                items.iter().try_for_each(|item| self.check_item(item))
            }
            _ if self.list => fail!("it is {value}, but must be a list, such as [{value}]"),
            _ => self.check_item(value),
        }
    }

    fn check_item(&self, value: &Value) -> Result<()> {
        match (&self.kind, value) {
            (FieldKind::Bool, Value::Bool(_))
            | (FieldKind::Text, Value::Text(_))
            | (FieldKind::Point | FieldKind::Link, Value::Letter(_)) => Ok(()),
            (FieldKind::Int | FieldKind::Float, Value::Int(number)) => {
                self.check_bounds(*number as f64)
            }
            (FieldKind::Int, Value::Float(number)) if number.fract() == 0.0 => {
                self.check_bounds(*number)
            }
            (FieldKind::Float, Value::Float(number)) => self.check_bounds(*number),
            (FieldKind::Choice(choices), Value::Text(text)) if choices.contains(text) => Ok(()),
            (FieldKind::Choice(choices), Value::Text(text)) => {
                Err(unknown("choice", text, choices))
            }
            (FieldKind::Colour, Value::Text(text)) if text.parse::<Rgb>().is_ok() => Ok(()),
            (kind, _) => fail!("it is {value}, but must be {}", kind.wanted()),
        }
    }

    fn check_bounds(&self, number: f64) -> Result<()> {
        let (least, most) = self.bounds();
        if number < least {
            fail!("it is {number}, but must be at least {least}");
        }
        if number > most {
            fail!("it is {number}, but must be at most {most}");
        }
        Ok(())
    }

    /// Refuses a declaration that no value could be given to. `earlier` are those before it.
    pub fn check_declaration(&self, earlier: &[Self]) -> Result<()> {
        if self.name.trim().is_empty() {
            fail!("it has no name");
        }
        if earlier.iter().any(|other| other.name == self.name) {
            fail!("another field has this name");
        }
        if let FieldKind::Choice(choices) = &self.kind {
            if choices.is_empty() {
                fail!("a choice needs something to choose from");
            }
            let mut seen = std::collections::BTreeSet::new();
            if let Some(twice) = choices.iter().find(|&choice| !seen.insert(choice)) {
                fail!("the choice \"{twice}\" is listed twice");
            }
        }
        if !self.kind.is_number() && (self.least.is_some() || self.most.is_some()) {
            fail!("only a number has bounds");
        }
        let (least, most) = self.bounds();
        if least > most {
            fail!("no number is at least {least} and at most {most}");
        }
        match &self.default {
            Some(default) if self.kind.is_pointer() && !default.items().is_empty() => {
                fail!("a point or a link has no default; give it a value in a prefab")
            }
            Some(default) => self.check(default).map_err(|error| error.within("default")),
            None => Ok(()),
        }
    }
}
