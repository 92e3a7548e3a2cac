//! The limit on a whole whose parts are each within the limits.

use crate::error::{Result, fail};
use crate::limits::FILE_BYTES;

/// Holds many parts together to the size of one file.
pub struct Allowance {
    /// What the refusal calls them.
    parts: &'static str,
    spent: u64,
}

impl Allowance {
    pub fn new(parts: &'static str) -> Self {
        Self { parts, spent: 0 }
    }

    pub fn spend(&mut self, bytes: usize) -> Result<()> {
        self.spent += bytes as u64;
        if self.spent > FILE_BYTES {
            fail!(
                "{} are past the limit of {} MiB together",
                self.parts,
                FILE_BYTES >> 20
            );
        }
        Ok(())
    }
}
