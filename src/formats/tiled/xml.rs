//! Parses Tiled's XML, within limits.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions, TextPos};

use crate::error::{Error, Result, TextPosition, fail};

/// Elements within elements go no deeper than this.
const DEEPEST: usize = 64;

pub(super) fn parse(text: &str) -> Result<Document<'_>> {
    refuse_excess(text)?;
    // Old versions of Tiled wrote a DOCTYPE.
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    Document::parse_with_options(text, options).map_err(|error| {
        let message = error.to_string();
        let cause = message.split(" at ").next().unwrap_or_default();
        Error::new(format!("this is not well-formed XML: {cause}")).at(position(error.pos()))
    })
}

fn position(at: TextPos) -> TextPosition {
    TextPosition {
        line: at.row as usize,
        column: at.col as usize,
    }
}

/// The parser recurses into elements and expands entities, so both are bounded before it runs.
fn refuse_excess(text: &str) -> Result<()> {
    if text.contains("<!ENTITY") {
        fail!(
            "the file defines XML entities, which could expand past the limit; Tiled writes none"
        );
    }
    let mut depth = 0usize;
    for tag in text.split('<').skip(1) {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['?', '!']) && !is_self_closing(tag) {
            depth += 1;
        }
        if depth > DEEPEST {
            fail!("elements are nested past the limit of {DEEPEST} deep");
        }
    }
    Ok(())
}

/// Whether the tag that a text begins with, after its `<`, ends in `/>`.
fn is_self_closing(text: &str) -> bool {
    // Quotes are followed, since a value may hold `/>`.
    let mut open_quote: Option<char> = None;
    for (index, character) in text.char_indices() {
        if let Some(quote) = open_quote {
            if character == quote {
                open_quote = None;
            }
        } else if matches!(character, '"' | '\'') {
            open_quote = Some(character);
        } else if character == '>' {
            return text[..index].ends_with('/');
        }
    }
    false
}

pub(super) fn children<'a, 'input>(
    node: Node<'a, 'input>,
    tag: &'static str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

/// A numeric attribute, or the default if the element leaves it out.
pub(super) fn number<T: FromStr>(node: Node<'_, '_>, key: &str, default: T) -> Result<T> {
    let Some(text) = node.attribute(key) else {
        return Ok(default);
    };
    text.trim().parse().map_err(|_| {
        let at = node.document().text_pos_at(node.range().start);
        Error::new(format!(
            "{key} is \"{text:.24}\", which is no number within the limit"
        ))
        .at(position(at))
    })
}
