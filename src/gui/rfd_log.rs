//! Listens to rfd's log, which is the only place where it tells a failed file dialog from a cancelled one.

use std::cell::Cell;

use log::{Level, LevelFilter, Log, Metadata, Record};

thread_local! {
    /// A blocking dialog logs from the thread that opened it.
    static HAS_COMPLAINED: Cell<bool> = const { Cell::new(false) };
}

struct Listener;

impl Log for Listener {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.level() <= Level::Warn && metadata.target().split("::").next() == Some("rfd")
    }

    fn log(&self, record: &Record<'_>) {
        if self.enabled(record.metadata()) {
            HAS_COMPLAINED.set(true);
        }
    }

    fn flush(&self) {}
}

/// Runs a dialog, and also says whether rfd logged a warning or an error meanwhile.
///
/// It warns when it falls back from the desktop portal on zenity. That counts, since it says
/// nothing more if zenity starts and then fails.
pub fn listen<T>(show_dialog: impl FnOnce() -> T) -> (T, bool) {
    // A program that embeds the editor may have a logger of its own, which is left as it is.
    if log::set_logger(&Listener).is_ok() {
        log::set_max_level(LevelFilter::Warn);
    }
    HAS_COMPLAINED.set(false);
    let answer = show_dialog();
    (answer, HAS_COMPLAINED.get())
}
