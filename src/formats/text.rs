//! Text as editors save it.

use crate::error::{Error, Result, TextPosition};

/// Decodes UTF-8 or UTF-16, drops a byte-order mark, and ends every line with a line feed.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16(&units)
            .map_err(|_| Error::new("this looks like UTF-16, but is not valid; save it as UTF-8"))
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(error) => {
                let before = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
                let position = TextPosition {
                    line: before.split('\n').count(),
                    column: before
                        .rsplit('\n')
                        .next()
                        .map_or(0, |line| line.chars().count())
                        + 1,
                };
                return Err(
                    Error::new("this is not UTF-8 text; save the file as UTF-8").at(position)
                );
            }
        },
    };
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches(['\0', '\u{1a}']);
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
