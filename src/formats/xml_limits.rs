//! What XML is held to before it is parsed, since the parser recurses into elements and expands entities.

use crate::error::{Result, fail};

/// Elements within elements go no deeper than this.
const DEEPEST: usize = 64;

/// What opens, after its `<`, and what closes each kind of section in which tags are mere text.
const SECTIONS: [(&str, &str); 3] = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];

pub fn refuse_excess(text: &str) -> Result<()> {
    if text.contains("<!ENTITY") {
        fail!(
            "the file defines XML entities, which could expand past the limit; Tiled writes none"
        );
    }
    let (mut depth, mut rest) = (0usize, text);
    while let Some((_, after)) = rest.split_once('<') {
        if let Some(beyond) = after_section(after) {
            rest = beyond;
            continue;
        }
        rest = after;
        let tag = after.split('<').next().unwrap_or_default();
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if tag.starts_with('!') {
            check_declaration(tag)?;
        } else if !is_self_closing(tag) {
            depth += 1;
        }
        if depth > DEEPEST {
            fail!("elements are nested past the limit of {DEEPEST} deep");
        }
    }
    Ok(())
}

/// What follows the section that a text begins with, after its `<`, if it begins with one.
fn after_section(text: &str) -> Option<&str> {
    SECTIONS.into_iter().find_map(|(opener, closer)| {
        let inside = text.strip_prefix(opener)?;
        Some(inside.split_once(closer).map_or("", |(_, beyond)| beyond))
    })
}

/// Refuses one with a `<` in it, which would pass for the start of a section here and not in the parser.
fn check_declaration(tag: &str) -> Result<()> {
    let ends = if tag.starts_with("!DOCTYPE") {
        ">["
    } else {
        ">"
    };
    if find_unquoted(tag, ends).is_none() {
        fail!("this is not well-formed XML: a declaration is not closed");
    }
    Ok(())
}

fn is_self_closing(tag: &str) -> bool {
    find_unquoted(tag, ">").is_some_and(|end| tag[..end].ends_with('/'))
}

/// The index of the first of some characters that stands outside quotes.
fn find_unquoted(text: &str, wanted: &str) -> Option<usize> {
    let mut open_quote: Option<char> = None;
    for (index, character) in text.char_indices() {
        if let Some(quote) = open_quote {
            if character == quote {
                open_quote = None;
            }
        } else if matches!(character, '"' | '\'') {
            open_quote = Some(character);
        } else if wanted.contains(character) {
            return Some(index);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::refuse_excess;

    #[test]
    fn only_real_tags_count_towards_the_depth() {
        for closer in ["<!-- </g> -->", "<![CDATA[</g>]]>", "<?note </g> ?>"] {
            let deep = format!("<g>{closer}").repeat(100);
            assert!(refuse_excess(&deep).is_err(), "{closer}");
        }
        let deep = "<g>".repeat(100);
        assert!(refuse_excess(&format!("<!DOCTYPE g SYSTEM '<!--'>{deep}")).is_err());
        let shallow =
            format!("<?xml version='1.0'?><!DOCTYPE g SYSTEM 'g.dtd'><g><!--{deep}--></g>");
        assert!(refuse_excess(&shallow).is_ok());
    }
}
