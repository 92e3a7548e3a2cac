//! Values as Godot's text scenes spell them.

use crate::level::FieldValue;

pub fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            // Godot's strings end at a zero.
            '\0' => quoted.push(char::REPLACEMENT_CHARACTER),
            _ if character.is_control() => quoted += &format!("\\u{:04x}", u32::from(character)),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

/// Without the characters that mean something in a node's path.
pub fn node_name(name: &str) -> String {
    let plain = name.replace(
        |character: char| ".:@/\"%".contains(character) || character.is_control(),
        "_",
    );
    if plain.is_empty() {
        "_".to_owned()
    } else {
        plain
    }
}

pub fn vector([x, y]: [f64; 2]) -> String {
    format!("Vector2({x}, {y})")
}

/// Metadata cannot be null, so no point is (-1, -1) and no link an empty path. `path_to` leads to a thing's node.
pub fn value(given: &FieldValue, path_to: &impl Fn(usize) -> String) -> String {
    match given {
        FieldValue::Bool(on) => on.to_string(),
        FieldValue::Int(number) => number.to_string(),
        FieldValue::Float(number) => format!("{number:?}"),
        FieldValue::Text(text) => quoted(text),
        FieldValue::Colour(colour) => {
            let [red, green, blue] = colour.map(|channel| f64::from(channel) / 255.0);
            format!("Color({red}, {green}, {blue}, 1)")
        }
        FieldValue::Point(Some(at)) => format!("Vector2i({}, {})", at.x, at.y),
        FieldValue::Point(None) => "Vector2i(-1, -1)".to_owned(),
        FieldValue::Link(index) => format!(
            "NodePath({})",
            quoted(&index.map(path_to).unwrap_or_default())
        ),
        FieldValue::List(items) => {
            let items: Vec<String> = items.iter().map(|item| value(item, path_to)).collect();
            format!("[{}]", items.join(", "))
        }
    }
}
