//! A layer's opacity, as Tiled and LDtk write it.

use std::fmt;

use serde::{Serialize, Serializer};

/// Held in percent, and written as a fraction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Opacity(pub u8);

impl Opacity {
    pub const FULL: Self = Self(100);

    fn fraction(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl fmt::Display for Opacity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fraction().fmt(f)
    }
}

/// A program may read the layers of version 1 with a whole number here.
impl Serialize for Opacity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if *self == Self::FULL {
            serializer.serialize_u8(1)
        } else {
            serializer.serialize_f64(self.fraction())
        }
    }
}
