//! Standard output that ends quietly when its pipe closes, and standard error that never panics.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Stdout, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{array, thread};

use indicatif::{ProgressBar, ProgressStyle};

use crate::error::{Error, Result};
use crate::progress::Progress;

/// A longer cell pushes its own row along, and does not widen the whole column.
const MAX_COLUMN_WIDTH: usize = 32;

/// Buffered standard output, which remembers its first failure.
pub struct Output {
    stdout: BufWriter<Stdout>,
    failure: Option<io::Error>,
}

impl Output {
    pub fn new() -> Self {
        Self {
            stdout: BufWriter::new(io::stdout()),
            failure: None,
        }
    }

    /// A failure is kept for [`Self::finish`], so that a command's own verdict is not lost.
    pub fn text(&mut self, text: impl Display) {
        if self.failure.is_none() {
            self.failure = write!(self.stdout, "{text}").err();
        }
    }

    /// Whether standard output has failed, so that there is no point in going on.
    pub fn is_closed(&self) -> bool {
        self.failure.is_some()
    }

    pub fn line(&mut self, line: impl Display) {
        self.text(format_args!("{line}\n"));
    }

    /// Prints rows with their columns lined up.
    pub fn table<const N: usize>(&mut self, rows: &[[String; N]]) {
        let widths: [usize; N] = array::from_fn(|column| {
            rows.iter()
                .map(|row| row[column].chars().count())
                .max()
                .unwrap_or(0)
        });
        for row in rows {
            let cells: Vec<String> = row
                .iter()
                .zip(widths)
                .map(|(cell, width)| format!("{cell:0$}", width.min(MAX_COLUMN_WIDTH)))
                .collect();
            self.line(cells.join("  ").trim_end());
        }
    }

    pub fn headed_table<const N: usize>(
        &mut self,
        headings: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        let mut table = vec![headings.map(String::from)];
        table.extend(rows);
        self.table(&table);
    }

    /// Flushes, and gives the command's outcome unless writing failed. A closed pipe is no failure.
    pub fn finish(&mut self, outcome: Result<()>) -> Result<()> {
        match self.failure.take().or_else(|| self.stdout.flush().err()) {
            Some(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::new(format!(
                "cannot write to standard output: {error}"
            ))),
            _ => outcome,
        }
    }
}

/// A message for the person, on standard error.
pub fn note(message: impl Display) {
    // If this cannot be written there is nobody left to tell.
    _ = writeln!(io::stderr(), "{message}");
}

/// Does slow work, with a progress bar if standard error is a terminal.
pub fn with_progress<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    let (working, finished) = mpsc::channel();
    thread::scope(|threads| {
        threads.spawn(move || show_progress_bar(progress, &finished));
        // Dropping the sender ends the bar, even if the work panics.
        let _working = working;
        work(progress)
    })
}

/// Keeps a bar up to date until the sender of `finished` is dropped.
fn show_progress_bar(progress: &Progress, finished: &Receiver<()>) {
    const STEPS: f32 = 1000.0;
    const REFRESH: Duration = Duration::from_millis(200);
    let style = ProgressStyle::with_template("{wide_bar} {percent}%")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(STEPS as u64).with_style(style);
    while finished.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
        bar.set_position((progress.fraction() * STEPS) as u64);
    }
    bar.finish_and_clear();
}

/// Says where the old file was kept, if a save would have lost some of it.
pub fn note_kept_copy(copy: Option<PathBuf>) {
    if let Some(copy) = copy {
        note(format_args!(
            "warning: the old file had more than is saved, and is kept as {}",
            copy.display()
        ));
    }
}

/// Says what was left out, guessed or changed.
pub fn note_all(notes: impl IntoIterator<Item = String>) {
    for text in notes {
        note(format_args!("note: {text}"));
    }
}
