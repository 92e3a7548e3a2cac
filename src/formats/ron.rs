//! RON: the files of a project, and the dialect that they are typed in.

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::de::{DeserializeOwned, DeserializeSeed};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::write_failed;
use crate::content::field::Version;
use crate::content::{Asset, Kind};
use crate::error::{Error, Result, TextPosition, unknown};

/// `Caves(walls: 0.4)` rather than `Caves((walls: 0.4))`, and a bare value for an optional one.
fn dialect() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}

/// The text from its first token on, without the comments and attributes before that.
fn body(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let closers = [("//", "\n"), ("/*", "*/"), ("#![", "]")];
        let Some((_, closer)) = closers
            .into_iter()
            .find(|(opener, _)| text.starts_with(opener))
        else {
            return text;
        };
        text = text.split_once(closer).map_or("", |(_, rest)| rest);
    }
}

/// The comments at the top of a file, as they were typed.
pub fn leading_comment(text: &str) -> &str {
    let before = &text[..text.len() - body(text).len()];
    if before.trim().is_empty() || body(text).is_empty() {
        ""
    } else {
        before
    }
}

/// The word that a file opens with, such as `Prefab`. It may be empty.
pub fn tag(text: &str) -> &str {
    body(text)
        .split(|c: char| !c.is_alphanumeric())
        .next()
        .unwrap_or_default()
}

/// Reads a thing of the kind that its text names, or of `usual` if it names none.
pub fn read_asset(text: &str, usual: Option<Kind>) -> Result<Asset> {
    struct OfKind(Kind);
    impl<'de> DeserializeSeed<'de> for OfKind {
        type Value = Asset;
        fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Asset, D::Error> {
            Asset::read(self.0, from)
        }
    }
    let at_top = TextPosition {
        line: text[..text.len() - body(text).len()].split('\n').count(),
        column: 1,
    };
    let named = Kind::ALL
        .iter()
        .copied()
        .find(|kind| kind.tag() == tag(text));
    let kind = match (named, tag(text), usual) {
        _ if body(text).is_empty() => return Err(Error::new("the file is empty")),
        (Some(kind), ..) | (None, "", Some(kind)) => kind,
        (None, "", None) => {
            return Err(Error::new(
                "the file has to open with its kind, such as Prefab( or Preset(",
            )
            .at(at_top));
        }
        (None, tag, _) => {
            return Err(
                unknown("kind of file", tag, Kind::ALL.iter().map(|kind| kind.tag())).at(at_top),
            );
        }
    };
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
    let depth = if matches!(asset.kind(), Kind::Preset | Kind::Sprite) {
        3
    } else {
        2
    };
    let body = dialect()
        .to_string_pretty(&Bare(asset), layout(depth))
        .map_err(write_failed)?;
    Ok(format!("{}{body}\n", asset.kind().tag()))
}

fn layout(depth: usize) -> PrettyConfig {
    PrettyConfig::new().depth_limit(depth).new_line("\n")
}

/// Writes a result in plain RON with no name in front, which any RON reader takes as it is.
pub fn write_plain(value: &impl Serialize) -> Result<String> {
    Ok(ron::Options::default()
        .to_string_pretty(value, layout(2))
        .map_err(write_failed)?
        + "\n")
}

pub fn read_plain<T: DeserializeOwned>(text: &str) -> Result<T> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.from_str(text).map_err(|error| explain(text, error))
}

/// Puts a reader's error in a designer's words. A newer version outranks whatever else went wrong.
fn explain(text: &str, error: ron::error::SpannedError) -> Error {
    let newer = newer_version(text);
    let start = TextPosition {
        line: error.span.start.line,
        column: error.span.start.col,
    };
    let stray = text
        .lines()
        .nth(start.line.saturating_sub(1))
        .and_then(|line| {
            line.chars()
                .skip(start.column.saturating_sub(1))
                .find(|&c| c != ' ')
        });
    let cause = match newer.unwrap_or(error.code) {
        _ if stray == Some('\u{a0}') => {
            Error::new("there is a no-break space here; type a plain one")
        }
        ron::Error::NoSuchStructField {
            expected, found, ..
        } => unknown("field", &found, expected),
        ron::Error::NoSuchEnumVariant {
            expected, found, ..
        } => unknown("choice", &found, expected),
        ron::Error::MissingStructField { field, .. } => {
            Error::new(format!("the field \"{field}\" is missing"))
        }
        ron::Error::Eof => Error::new("the file ends too soon; is a bracket or a quote missing?"),
        other => Error::new(other.to_string()),
    };
    cause.at(start)
}

/// The complaint about a file's version, if it is from a newer release. That outranks any other.
fn newer_version(text: &str) -> Option<ron::Error> {
    #[derive(Deserialize)]
    struct Header {
        #[serde(rename = "version")]
        _version: Version,
    }
    let error = ron::from_str::<Header>(&body(text)[tag(text).len()..])
        .err()?
        .code;
    error
        .to_string()
        .contains("newer Undercroft")
        .then_some(error)
}

pub fn is_newer(text: &str) -> bool {
    newer_version(text).is_some()
}

/// Whether there are comments other than the leading one, which a save would lose.
pub fn has_inner_comments(text: &str) -> bool {
    let (mut characters, mut quote) = (body(text).chars().peekable(), None);
    while let Some(character) = characters.next() {
        match (quote, character) {
            (Some(_), '\\') => _ = characters.next(),
            (Some(open), _) if open == character => quote = None,
            (None, '"' | '\'') => quote = Some(character),
            (None, '/') if matches!(characters.peek(), Some('/' | '*')) => return true,
            _ => {}
        }
    }
    false
}
