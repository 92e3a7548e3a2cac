//! Parameters by dotted key, such as `caves.walls`: listing them and setting them from text.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::{Choice, Field, Reflect, Shape, Span, Style, leading_choice};
use crate::content::Kind;
use crate::error::{Error, Result, fail, unknown};
use crate::grid::Pos;

/// One parameter of a value, as `list` shows it.
#[derive(Debug)]
pub struct Leaf {
    pub key: String,
    pub field: &'static Field,
    pub value: String,
    /// What it may be set to.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub allowed: String,
    /// It takes whole numbers only.
    #[cfg_attr(not(feature = "authoring"), expect(dead_code))]
    pub is_whole: bool,
}

/// Is given the key, the declaration and the value of each parameter.
type Visit<'a> = dyn FnMut(&str, &'static Field, &mut dyn Reflect) + 'a;

/// Visits every value under `value` with its key, each before its parts.
fn walk(key: &str, field: Option<&'static Field>, value: &mut dyn Reflect, visit: &mut Visit<'_>) {
    let inline = field.is_none_or(|field| field.style == Style::Inline);
    let under = |part: &str| {
        if key.is_empty() {
            part.to_owned()
        } else {
            format!("{key}.{part}")
        }
    };
    if let Some(field) = field
        && !inline
    {
        visit(key, field, value);
    }
    match value.shape() {
        Shape::Record(fields) => {
            for (field, value) in fields {
                let key = if field.style == Style::Inline {
                    key.to_owned()
                } else {
                    under(field.key)
                };
                walk(&key, Some(field), value, visit);
            }
        }
        Shape::Choice(choice) => {
            if let Some(payload) = choice.payload() {
                // A variant that holds a bare name shows it under the variant's own field.
                match (payload.shape(), field) {
                    (Shape::Name(..), Some(field)) => visit(&under("name"), field, payload),
                    _ => walk(key, None, payload, visit),
                }
            }
        }
        Shape::Optional(optional) => {
            if let Some(inner) = optional.inner() {
                walk(key, field, inner, visit);
            }
        }
        Shape::List(list) => {
            // Steps go by their pass (`caves`, `caves2`), so a key outlasts a reordering.
            let mut counts = BTreeMap::new();
            for (index, item) in list.items().into_iter().enumerate() {
                let part = if inline && let Some(choice) = leading_choice(item) {
                    numbered(choice.variant().key(), &mut counts)
                } else {
                    (index + 1).to_string()
                };
                walk(&under(&part), field, item, visit);
            }
        }
        Shape::Lettered(items) => {
            for (letter, item) in items {
                walk(&under(&letter.to_string()), None, item, visit);
            }
        }
        _ => {}
    }
}

/// `name` the first time, then `name2`, `name3` and so on.
pub fn numbered(name: String, counts: &mut BTreeMap<String, usize>) -> String {
    let count = counts.entry(name.clone()).or_insert(0);
    *count += 1;
    if *count == 1 {
        name
    } else {
        format!("{name}{count}")
    }
}

/// Visits every name of another asset that a value holds, with its key.
pub fn names_in(value: &mut dyn Reflect, mut visit: impl FnMut(&str, Kind, &mut String)) {
    walk("", None, value, &mut |key, _, value| {
        if let Shape::Name(kind, name) = value.shape() {
            visit(key, kind, name);
        }
    });
}

/// Every value of one type that a value holds, with its key.
#[cfg(feature = "authoring")]
pub fn values_in<T: Reflect + Clone>(value: &mut dyn Reflect) -> Vec<(String, T)> {
    let mut found = Vec::new();
    walk("", None, value, &mut |key, _, value| {
        if let Some(value) = (value as &dyn std::any::Any).downcast_ref::<T>() {
            found.push((key.to_owned(), value.clone()));
        }
    });
    found
}

/// Every parameter that can be set, in the order of the form.
pub fn leaves(value: &mut dyn Reflect) -> Vec<Leaf> {
    let mut leaves: Vec<Leaf> = Vec::new();
    walk("", None, value, &mut |key, field, value| {
        let is_whole = match value.shape() {
            Shape::Optional(optional) => matches!(optional.sample().shape(), Shape::Int(_)),
            shape => matches!(shape, Shape::Int(_)),
        };
        if let Some((value, allowed)) = describe(field, value)
            && leaves.last().is_none_or(|last| last.key != key)
        {
            leaves.push(Leaf {
                key: key.to_owned(),
                field,
                value,
                allowed,
                is_whole,
            });
        }
    });
    leaves
}

/// A value as text, and what it may be set to. `None` if it cannot be set from text.
fn describe(field: &Field, value: &mut dyn Reflect) -> Option<(String, String)> {
    let range = match field.span() {
        Some(Span { least, most, unit }) => format!("{least}..{most} {unit}").trim_end().to_owned(),
        None => String::new(),
    };
    Some(match value.shape() {
        Shape::Int(number) => (number.to_string(), range),
        Shape::Real(number) => (number.to_string(), range),
        Shape::Flag(on) => (on.to_string(), "true, false".into()),
        Shape::Text(text) if field.style == Style::Plain => (text.clone(), "text".into()),
        Shape::Glyph(glyph) => (glyph.to_string(), "a character".into()),
        Shape::Colour(colour) => (colour.to_string(), "#rrggbb".into()),
        Shape::Cell(pos) => (format!("{},{}", pos.x, pos.y), "x,y".into()),
        Shape::Name(kind, name) => (name.clone(), format!("a {}", kind.noun())),
        Shape::Choice(choice) => (choice.variant().key(), variant_keys(choice).join(", ")),
        Shape::Optional(optional) => match optional.inner() {
            Some(inner) => {
                let (value, allowed) = describe(field, inner).unwrap_or(("on".into(), "on".into()));
                (value, format!("{allowed}, off"))
            }
            None => ("off".into(), "on, off, or a value".into()),
        },
        Shape::List(list) if matches!(list.sample().shape(), Shape::Text(_) | Shape::Name(..)) => {
            let items: Vec<String> = list
                .items()
                .into_iter()
                .filter_map(|item| describe(field, item))
                .map(|(text, _)| text)
                .collect();
            (items.join(","), "a list, with commas".into())
        }
        _ => return None,
    })
}

fn variant_keys(choice: &dyn Choice) -> Vec<String> {
    choice
        .variants()
        .iter()
        .map(|variant| variant.key())
        .collect()
}

/// Sets one parameter from text. On an error the value may be half changed, so work on a copy.
pub fn set(value: &mut dyn Reflect, key: &str, text: &str) -> Result<()> {
    let mut outcome = None;
    walk("", None, value, &mut |here, field, value| {
        if here == key && outcome.is_none() && describe(field, value).is_some() {
            outcome = Some(parse_into(value, text.trim()).and_then(|()| field.check(value)));
        }
    });
    match outcome {
        Some(outcome) => outcome.map_err(|error| error.within(format!("{key}={text}"))),
        None => Err(unknown(
            "key",
            key,
            leaves(value).iter().map(|leaf| &leaf.key),
        )),
    }
}

/// A variant by its key.
#[cfg(feature = "authoring")]
pub fn parse_choice<T: Reflect + Default>(text: &str) -> Result<T> {
    let mut value = T::default();
    parse_into(&mut value, text)?;
    Ok(value)
}

/// `what` is for the error, such as "a number".
fn parse<T: FromStr>(text: &str, what: &str) -> Result<T> {
    text.trim()
        .parse()
        .map_err(|_| Error::new(format!("\"{text}\" is not {what}")))
}

fn parse_into(value: &mut dyn Reflect, text: &str) -> Result<()> {
    let switch = match text.to_lowercase().as_str() {
        "true" | "on" | "yes" => Some(true),
        "false" | "off" | "no" => Some(false),
        _ => None,
    };
    match value.shape() {
        Shape::Int(number) => *number = parse(text, "a whole number")?,
        Shape::Real(number) => *number = parse(text, "a number")?,
        Shape::Flag(flag) => match switch {
            Some(on) => *flag = on,
            None => *flag = parse(text, "true or false")?,
        },
        Shape::Text(string) | Shape::Name(_, string) => *string = text.to_owned(),
        Shape::Glyph(glyph) => *glyph = parse(text, "one character")?,
        Shape::Colour(colour) => *colour = parse(text, "a colour such as #ff8800")?,
        Shape::Cell(pos) => {
            let (x, y) = text.split_once(',').unwrap_or((text, ""));
            *pos = Pos::try_from(vec![parse(x, "a column")?, parse(y, "a row")?])
                .map_err(Error::new)?;
        }
        Shape::Choice(choice) => {
            let keys = variant_keys(choice);
            match keys.iter().position(|key| key.eq_ignore_ascii_case(text)) {
                Some(index) if index == choice.index() => {}
                Some(index) => choice.choose(index),
                None => return Err(unknown("choice", text, keys)),
            }
        }
        Shape::Optional(optional) => {
            optional.switch(switch != Some(false));
            if switch.is_none()
                && let Some(inner) = optional.inner()
            {
                parse_into(inner, text)?;
            }
        }
        Shape::List(list) => {
            let count = list.items().len();
            for index in (0..count).rev() {
                list.remove(index);
            }
            let items = text.split(',').map(str::trim);
            for item in items.filter(|item| !item.is_empty()) {
                parse_into(list.push_default(), item)?;
            }
        }
        _ => fail!("this can only be switched on or off"),
    }
    Ok(())
}

/// Says where a field named `least…` is above its partner, `most…`.
pub fn inverted_ranges(value: &mut dyn Reflect) -> Vec<String> {
    leaves(value)
        .windows(2)
        .filter_map(|pair| inverted_range(&pair[0], &pair[1]))
        .collect()
}

fn inverted_range(least: &Leaf, most: &Leaf) -> Option<String> {
    let is_range = least.field.key.starts_with("least") && most.field.key.starts_with("most");
    if !is_range {
        return None;
    }
    let low: f64 = least.value.parse().ok()?;
    let high: f64 = most.value.parse().ok()?;
    (low > high).then(|| {
        format!(
            "{} is {}, which is above {}, {}",
            least.key, least.value, most.key, most.value
        )
    })
}
