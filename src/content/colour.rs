//! Colours, stored as `"#rrggbb"`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Red, green and blue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// The largest difference in red, green or blue.
    pub fn distance(self, other: Self) -> i32 {
        (0..3)
            .map(|channel| self.0[channel].abs_diff(other.0[channel]))
            .max()
            .unwrap_or(0)
            .into()
    }

    /// From a number such as `0xff8800`.
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    /// The colour that shows when a pixel of red, green, blue and alpha is laid over this one.
    #[must_use]
    pub fn under(self, [red, green, blue, alpha]: [u8; 4]) -> Self {
        self.mix(
            Self([red, green, blue]),
            (u32::from(alpha) * 100 / 255) as u8,
        )
    }

    /// Like [`Self::under`], at an opacity in percent, and rounded as Tiled rounds it.
    #[inline]
    #[must_use]
    pub fn blend(self, [red, green, blue, alpha]: [u8; 4], opacity: u8) -> Self {
        match (alpha, opacity) {
            (0, _) => return self,
            (u8::MAX, 100) => return Self([red, green, blue]),
            _ => {}
        }
        let times_8 = |a: u8, b: u8| {
            let product = u64::from(a) * u64::from(b);
            (product + (product >> 8) + 0x80) >> 8
        };
        let times_16 = |a: u64, b: u64| (a * b + ((a * b) >> 16) + 0x8000) >> 16;
        let strength = ((u64::from(opacity) * 256 / 100 * 255) >> 8) * 257;
        let left = 0xffff - times_16(u64::from(alpha) * 257, strength);
        let channel = |(under, over): (u8, u8)| {
            let sum = times_16(times_8(over, alpha) * 257, strength)
                + times_16(u64::from(under) * 257, left)
                + 0x80;
            ((sum - (sum >> 8)) >> 8) as u8
        };
        Self([(self.0[0], red), (self.0[1], green), (self.0[2], blue)].map(channel))
    }

    /// As a pixel of an image.
    pub fn opaque(self) -> [u8; 4] {
        let Self([red, green, blue]) = self;
        [red, green, blue, u8::MAX]
    }

    /// Goes `percent` of the way to another colour.
    #[must_use]
    pub fn mix(self, other: Self, percent: u8) -> Self {
        let percent = u32::from(percent.min(100));
        let channel = |i: usize| {
            (u32::from(self.0[i]) * (100 - percent) + u32::from(other.0[i]) * percent) / 100
        };
        Self([0, 1, 2].map(|i| channel(i) as u8))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

impl FromStr for Rgb {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        match u32::from_str_radix(digits, 16) {
            Ok(rgb) if digits.len() == 6 && !digits.starts_with('+') => Ok(Self::hex(rgb)),
            _ => Err(format!("\"{text}\" is not a colour such as \"#ff8800\"")),
        }
    }
}

impl TryFrom<String> for Rgb {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Rgb> for String {
    fn from(colour: Rgb) -> Self {
        colour.to_string()
    }
}
