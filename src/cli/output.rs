//! Standard output that ends quietly when its pipe closes, and standard error that never panics.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Stdout, Write};

use crate::error::{Error, Result};

pub struct Output {
    stdout: BufWriter<Stdout>,
    failure: Option<io::Error>,
}

impl Output {
    pub fn new() -> Self {
        Self { stdout: BufWriter::new(io::stdout()), failure: None }
    }

    /// A failure is kept for [`Self::finish`], so that a command's own verdict is not lost.
    pub fn text(&mut self, text: impl Display) {
        if self.failure.is_none() {
            self.failure = write!(self.stdout, "{text}").err();
        }
    }

    pub fn line(&mut self, line: impl Display) {
        self.text(format_args!("{line}\n"));
    }

    /// Prints rows with their columns lined up.
    pub fn table<const N: usize>(&mut self, rows: &[[String; N]]) {
        let widths: [usize; N] =
            std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
        for row in rows {
            let cells: Vec<String> =
                row.iter().zip(widths).map(|(cell, width)| format!("{cell:0$}", width.min(32))).collect();
            self.line(cells.join("  ").trim_end());
        }
    }

    pub fn headed_table<const N: usize>(&mut self, headings: [&str; N], rows: impl IntoIterator<Item = [String; N]>) {
        self.table(&[headings.map(String::from)].into_iter().chain(rows).collect::<Vec<_>>());
    }

    pub fn finish(&mut self, outcome: Result<()>) -> Result<()> {
        match self.failure.take().or_else(|| self.stdout.flush().err()) {
            Some(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(Error::new(format!("cannot write to standard output: {error}")))
            }
            _ => outcome,
        }
    }
}

/// A message for the person, on standard error.
pub fn note(message: impl Display) {
    // If this cannot be written there is nobody left to tell.
    _ = writeln!(io::stderr(), "{message}");
}
