//! Parses Tiled's XML, within limits.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions, TextPos};

use crate::error::{Error, Result, TextPosition};
use crate::formats::xml_limits::refuse_excess;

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
