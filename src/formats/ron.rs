//! RON: the files of a project, and the dialect that they are typed in.

use std::fmt;

use ron::error::SpannedError;
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::de::{DeserializeOwned, DeserializeSeed, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::ron_tokens::body;
#[cfg(feature = "authoring")]
use super::ron_tokens::{after_token, starts_with_comment};
use super::text::conflict_marker;
use super::write_failed;
use crate::content::field::Version;
use crate::content::{Asset, Kind, Prefab};
use crate::error::{Error, Result, TextPosition, fail, unknown};

/// `Caves(walls: 0.4)` rather than `Caves((walls: 0.4))`, and a bare value for an optional one.
fn dialect() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}

/// All that comes before the first token.
fn preamble(text: &str) -> &str {
    &text[..text.len() - body(text).len()]
}

/// The comments at the top of a file, as they were typed.
#[cfg(feature = "authoring")]
pub fn leading_comment(text: &str) -> &str {
    if preamble(text).trim().is_empty() || body(text).is_empty() {
        ""
    } else {
        preamble(text)
    }
}

/// The word that a file opens with, such as `Prefab`. It may be empty.
fn tag(text: &str) -> &str {
    body(text)
        .split(|c: char| !c.is_alphanumeric())
        .next()
        .unwrap_or_default()
}

/// The kind of asset that a file's opening word names.
pub fn tagged_kind(text: &str) -> Option<Kind> {
    let tag = tag(text);
    Kind::ALL.iter().copied().find(|kind| kind.tag() == tag)
}

/// Whether a file opens with a bracket, and no word before it.
#[cfg(feature = "authoring")]
pub fn is_untagged_record(text: &str) -> bool {
    body(text).starts_with('(')
}

/// Reads an asset of the kind that its text names, or of `usual` if it names none.
pub fn read_asset(text: &str, usual: Option<Kind>) -> Result<Asset> {
    struct OfKind(Kind);

    impl<'de> DeserializeSeed<'de> for OfKind {
        type Value = Asset;

        fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Asset, D::Error> {
            Asset::read(self.0, from)
        }
    }

    if body(text).is_empty() {
        fail!("the file is empty");
    }
    let kind = match tag(text) {
        "" => usual.ok_or_else(|| {
            Error::new("the file has to open with its kind, such as Prefab( or Preset(")
        }),
        tag => tagged_kind(text)
            .ok_or_else(|| unknown("kind of file", tag, Kind::ALL.iter().map(|kind| kind.tag()))),
    };
    let first_line = TextPosition {
        column: 1,
        ..TextPosition::after(preamble(text))
    };
    let kind = kind.map_err(|error| {
        conflict_marker(text, Some(first_line.line)).unwrap_or_else(|| error.at(first_line))
    })?;
    let mut asset = dialect()
        .from_str_seed(text, OfKind(kind))
        .map_err(|error| explain(text, error))?;
    asset.settle()?;
    Ok(asset)
}

/// The same content always gives the same bytes, with each row of a layer on a line of its own.
pub fn write_asset(asset: &Asset) -> Result<String> {
    struct Bare<'a>(&'a Asset);

    impl Serialize for Bare<'_> {
        fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
            self.0.write(to)
        }
    }

    let depth = match asset {
        Asset::Palette(palette) if palette.is_tiled() => 7,
        Asset::Prefab(prefab) => depth_of(prefab),
        Asset::Preset(_) | Asset::Sprite(_) => 3,
        _ => 2,
    };
    let mut body = pretty(&Bare(asset), depth)?;
    if let Asset::Preset(preset) = asset {
        // These lie deeper than a preset is laid out, and their rows need lines too.
        for prefab in preset.own_prefabs() {
            let indented = pretty(prefab, depth_of(prefab))?.replace('\n', "\n            ");
            body = body.replacen(&pretty(prefab, 0)?, &indented, 1);
        }
    }
    Ok(format!("{}{body}\n", asset.kind().tag()))
}

fn depth_of(prefab: &Prefab) -> usize {
    if prefab.decoration.is_empty() { 2 } else { 4 }
}

fn pretty(value: &impl Serialize, depth: usize) -> Result<String> {
    dialect()
        .to_string_pretty(value, layout(depth))
        .map_err(write_failed)
}

fn layout(depth: usize) -> PrettyConfig {
    PrettyConfig::new().depth_limit(depth).new_line("\n")
}

/// Writes a result in plain RON with no name in front, which any RON reader takes as it is.
pub fn write_plain(value: &impl Serialize) -> Result<String> {
    let text = ron::Options::default()
        .to_string_pretty(value, layout(2))
        .map_err(write_failed)?;
    Ok(text + "\n")
}

pub fn read_plain<T: DeserializeOwned>(text: &str) -> Result<T> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.from_str(text).map_err(|error| explain(text, error))
}

/// Puts a reader's error in a designer's words. A conflict or a newer version outranks whatever else went wrong.
fn explain(text: &str, error: SpannedError) -> Error {
    if let Some(conflict) = conflict_marker(text, Some(error.span.end.line)) {
        return conflict;
    }
    let position = TextPosition {
        line: error.span.start.line,
        column: error.span.start.col,
    };
    let cause = if character_at(text, position) == Some('\u{a0}') {
        Error::new("there is a no-break space here; type a plain one")
    } else if let Some(version) = newer_version(text) {
        Version::too_new(version)
    } else {
        match error.code {
            ron::Error::NoSuchStructField {
                expected, found, ..
            } => unknown("field", &found, expected),
            ron::Error::NoSuchEnumVariant {
                expected, found, ..
            } => unknown("choice", &found, expected),
            ron::Error::MissingStructField { field, .. } => {
                Error::new(format!("the field \"{field}\" is missing"))
            }
            ron::Error::InvalidEscape(_) => {
                Error::new("a backslash begins an escape here; for a plain one, type two")
            }
            ron::Error::Eof => {
                Error::new("the file ends too soon; is a bracket or a quote missing?")
            }
            other => Error::new(other.to_string()),
        }
    };
    cause.at(position)
}

/// The first character at or after a position, plain spaces apart.
fn character_at(text: &str, position: TextPosition) -> Option<char> {
    let line = text.lines().nth(position.line.saturating_sub(1))?;
    line.chars()
        .skip(position.column.saturating_sub(1))
        .find(|&c| c != ' ')
}

/// A file's version, if it is from a newer release. What follows that field may be in a syntax that we cannot read.
pub fn newer_version(text: &str) -> Option<u64> {
    struct FindVersion<'a>(&'a mut Option<u64>);

    #[derive(Deserialize)]
    #[serde(field_identifier, rename_all = "lowercase")]
    enum Field {
        Version,
        #[serde(other)]
        Other,
    }

    impl<'de> Visitor<'de> for FindVersion<'_> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("fields")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
            while let Some(Field::Other) = fields.next_key()? {
                fields.next_value::<IgnoredAny>()?;
            }
            *self.0 = Some(fields.next_value()?);
            Ok(())
        }
    }

    let mut version = None;
    let mut reader = ron::Deserializer::from_str(&body(text)[tag(text).len()..]).ok()?;
    // The reader complains of the fields that are left unread, which is of no account here.
    _ = reader.deserialize_struct("", &[], FindVersion(&mut version));
    version.filter(|&version| version > Version::CURRENT)
}

/// Whether there are comments other than the leading one, which a save would lose.
#[cfg(feature = "authoring")]
pub fn has_inner_comments(text: &str) -> bool {
    let mut rest = body(text);
    while !rest.is_empty() {
        if starts_with_comment(rest) {
            return true;
        }
        rest = after_token(rest);
    }
    false
}
