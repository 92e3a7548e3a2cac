//! JSON, laid out for people and with errors that name the place.

use std::io::Write;

use serde::Serialize;
use serde_json::Value;

use super::{write_failed, write_text};
use crate::error::Result;

/// Writes a struct with each row and each object on a line of its own, which reads and diffs well.
pub fn write(value: &impl Serialize) -> Result<String> {
    let Value::Object(fields) = serde_json::to_value(value).map_err(write_failed)? else {
        return Err(write_failed("it has no fields"));
    };
    let lines: Vec<String> = fields
        .iter()
        .map(|(key, value)| format!("  \"{key}\": {}", field_text(value)))
        .collect();
    Ok(format!("{{\n{}\n}}\n", lines.join(",\n")))
}

/// Like [`write`], with one more field at the end, whose items go straight to the output.
pub fn write_with_list(
    value: &impl Serialize,
    key: &str,
    items: &[impl Serialize],
    out: &mut dyn Write,
) -> Result<()> {
    let fields = write(value)?;
    let fields = fields.trim_end_matches("\n}\n");
    write_text(out, &format!("{fields},\n  \"{key}\": ["))?;
    for (index, item) in items.iter().enumerate() {
        write_text(out, if index == 0 { "\n    " } else { ",\n    " })?;
        serde_json::to_writer(&mut *out, item).map_err(write_failed)?;
    }
    write_text(out, "\n  ]\n}\n")
}

fn field_text(value: &Value) -> String {
    match value {
        Value::Array(items)
            if items
                .first()
                .is_some_and(|item| item.is_string() || item.is_object()) =>
        {
            let lines: Vec<String> = items.iter().map(Value::to_string).collect();
            format!("[\n    {}\n  ]", lines.join(",\n    "))
        }
        Value::Object(fields) if fields.values().any(Value::is_object) => {
            let lines: Vec<String> = fields
                .iter()
                .map(|(key, value)| format!("{}: {value}", Value::from(key.as_str())))
                .collect();
            format!("{{\n    {}\n  }}", lines.join(",\n    "))
        }
        plain => plain.to_string(),
    }
}

#[cfg(feature = "authoring")]
pub fn read<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    use super::text::conflict_marker;
    use crate::error::{Error, TextPosition};

    serde_json::from_str(text).map_err(|error| {
        if let Some(conflict) = conflict_marker(text, Some(error.line())) {
            return conflict;
        }
        let position = TextPosition {
            line: error.line(),
            column: error.column(),
        };
        if error.is_eof() {
            return Error::new("the file ends too soon; was it cut short?").at(position);
        }
        // Its own message ends with the position, which ours puts first.
        let message = error.to_string();
        Error::new(message.split(" at line ").next().unwrap_or_default()).at(position)
    })
}
