//! Text as editors save it.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use crate::error::{Error, Result, TextPosition};

/// Decodes UTF-8 or UTF-16, drops a byte-order mark, and ends every line with a line feed.
pub fn decode(bytes: &[u8]) -> Result<String> {
    // Half of a last UTF-16 character, such as a line feed that another program added, is left out.
    let whole_units = &bytes[..bytes.len() / 2 * 2];
    let (encoding, bytes) = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => (UTF_16LE, whole_units),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => (UTF_16BE, whole_units),
        _ => (UTF_8, bytes),
    };
    let (text, has_errors) = encoding.decode_without_bom_handling(bytes);
    if has_errors && encoding == UTF_8 {
        let valid = &text[..encoding_rs::Encoding::utf8_valid_up_to(bytes)];
        return Err(Error::new("this is not UTF-8 text; save the file as UTF-8")
            .at(TextPosition::after(valid)));
    }
    if has_errors {
        return Err(Error::new(
            "this looks like UTF-16, but is not valid; save it as UTF-8",
        ));
    }
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches(['\0', '\u{1a}']);
    Ok(if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    })
}

/// An error at the first marker of an unfinished Git merge, to give in place of a reader's own.
///
/// A row of equals signs may be a rule in a comment, so it counts only as the line where the reader failed.
pub fn conflict_marker(text: &str, failed_line: Option<usize>) -> Option<Error> {
    for (line, content) in (1..).zip(text.lines()) {
        let word = content.split(' ').next().unwrap_or_default();
        if matches!(word, "<<<<<<<" | "|||||||" | ">>>>>>>")
            || (word == "=======" && failed_line == Some(line))
        {
            let cause = "this is a Git conflict marker; finish the merge, and remove the markers";
            return Some(Error::new(cause).at(TextPosition { line, column: 1 }));
        }
    }
    None
}
