//! The glyphs of REXPaint's font, which follows code page 437.

use codepage_437::CP437_WINGDINGS;

/// A character that code page 437 lacks is stored as its code point, plus this.
const BEYOND_THE_FONT: u32 = 0x1_0000;

pub fn character(glyph: u32) -> Option<char> {
    match u8::try_from(glyph) {
        Ok(0) => Some(' '),
        Ok(byte) => Some(CP437_WINGDINGS.decode(byte)),
        Err(_) => char::from_u32(glyph.checked_sub(BEYOND_THE_FONT)?),
    }
}

pub fn glyph_number(character: char) -> u32 {
    match CP437_WINGDINGS.encode(character).map(u32::from) {
        Some(number) if self::character(number) == Some(character) => number,
        _ => BEYOND_THE_FONT + u32::from(character),
    }
}

pub fn is_in_font(character: char) -> bool {
    glyph_number(character) < BEYOND_THE_FONT
}
