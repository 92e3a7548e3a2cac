//! Ends the program on Ctrl+C or `kill` without leaving a half-written file.

use std::thread;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use crate::project::abandon_writing;

pub fn clean_up_on_interrupt() {
    // Without a handler the signals still end the program.
    let Ok(mut signals) = Signals::new([SIGINT, SIGTERM]) else {
        return;
    };
    thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            // A shell stops a script's loop only if the program dies of the signal, and not if it exits.
            abandon_writing(|| _ = emulate_default_handler(signal));
        }
    });
}
