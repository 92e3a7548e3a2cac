//! Steps through RON by its tokens, since the parser says nothing of comments.

pub fn starts_with_comment(text: &str) -> bool {
    text.starts_with("//") || text.starts_with("/*")
}

/// The text from its first token on, without the comments and attributes before that.
pub fn body(mut text: &str) -> &str {
    loop {
        // RON counts the two marks of writing direction as spaces.
        text = text.trim_start_matches(|c: char| {
            c.is_whitespace() || matches!(c, '\u{200e}' | '\u{200f}')
        });
        if starts_with_comment(text) {
            text = after_token(text);
        } else if let Some(rest) = text.strip_prefix('#')
            && rest.trim_start().starts_with('!')
        {
            while !text.is_empty() && !text.starts_with(']') {
                text = after_token(text);
            }
            text = after_token(text);
        } else {
            return text;
        }
    }
}

/// What follows the comment or the literal that a text starts with, or else its first character.
pub fn after_token(text: &str) -> &str {
    if text.starts_with("//") {
        after(text, "\n")
    } else if let Some(rest) = text.strip_prefix("/*") {
        after_block_comment(rest)
    } else if let Some(rest) = text.strip_prefix('"') {
        after_string(rest)
    } else if let Some(rest) = text.strip_prefix('\'') {
        // The character may itself be a quote, escaped or not.
        after(
            after_character(rest.strip_prefix('\\').unwrap_or(rest)),
            "'",
        )
    } else {
        after_raw_string(text).unwrap_or_else(|| after_character(text))
    }
}

fn after<'a>(text: &'a str, closer: &str) -> &'a str {
    text.split_once(closer).map_or("", |(_, rest)| rest)
}

fn after_character(text: &str) -> &str {
    let mut characters = text.chars();
    characters.next();
    characters.as_str()
}

/// `text` starts inside the comment. Block comments nest.
fn after_block_comment(mut text: &str) -> &str {
    let mut depth: usize = 1;
    while depth > 0 && !text.is_empty() {
        if let Some(rest) = text.strip_prefix("/*") {
            depth += 1;
            text = rest;
        } else if let Some(rest) = text.strip_prefix("*/") {
            depth -= 1;
            text = rest;
        } else {
            text = after_character(text);
        }
    }
    text
}

/// `text` starts inside the string.
fn after_string(text: &str) -> &str {
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match character {
            '"' => break,
            '\\' => _ = characters.next(),
            _ => {}
        }
    }
    characters.as_str()
}

/// A raw string has no escapes, and ends at a quote with as many hashes as it opened with.
fn after_raw_string(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('r')?;
    let quoted = rest.trim_start_matches('#');
    let content = quoted.strip_prefix('"')?;
    let hashes = &rest[..rest.len() - quoted.len()];
    Some(after(content, &format!("\"{hashes}")))
}
