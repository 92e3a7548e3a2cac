//! What a table may not do.

use crate::content::{Ref, Table};
use crate::error::{Error, Result};

/// Tables may name tables, but a chain this long is taken for a circle.
pub(super) const DEEPEST_TABLE: usize = 16;

pub(super) fn table_loop(table: &Ref<Table>) -> Error {
    Error::new(format!("the table \"{table}\" leads back to itself"))
}

/// Refuses a table that has a slot, since what is rolled on a table goes on one cell.
pub fn check_table(table: &Table) -> Result<()> {
    match table
        .entries
        .iter()
        .position(|entry| entry.slot().is_some())
    {
        Some(index) => Err(Error::new(format!(
            "entry {}: a table cannot place a prefab; put the slot in a prefab's reference",
            index + 1
        ))),
        None => Ok(()),
    }
}
