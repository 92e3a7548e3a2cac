//! Turns errors and panics into a null result and a message for the thread.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{UnwindSafe, catch_unwind};
use std::ptr::null_mut;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const PANICKED: &str = "this is a fault in Undercroft";

thread_local! {
    static LAST: RefCell<Option<CString>> = const { RefCell::new(None) };
}

pub fn last() -> *const c_char {
    let message = LAST.try_with(|last| last.borrow().as_deref().map(|message| message.as_ptr()));
    message.ok().flatten().unwrap_or(c"".as_ptr())
}

/// A thread that is ending may have lost its message already, and then gets none.
fn remember(message: Option<String>) {
    let message = message.and_then(|message| CString::new(message.replace('\0', "\\0")).ok());
    _ = LAST.try_with(|last| last.replace(message));
}

/// Does the work of one call.
pub fn guarded<T>(work: impl FnOnce() -> Result<*mut T> + UnwindSafe) -> *mut T {
    // A panic in WebAssembly cannot be caught, but its message can be left for the host to read after the trap.
    #[cfg(target_family = "wasm")]
    std::panic::set_hook(Box::new(|panic| {
        remember(Some(format!("{PANICKED}: {panic}")))
    }));

    let outcome = catch_unwind(work).unwrap_or_else(|panic| {
        let message = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        Err(format!("{PANICKED}: {}", message.unwrap_or("it panicked")).into())
    });
    remember(outcome.as_ref().err().map(ToString::to_string));
    outcome.unwrap_or(null_mut())
}
