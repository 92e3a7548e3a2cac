//! The link between slow work and whoever waits for it: progress one way, cancelling the other.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use crate::error::{Error, ErrorKind, Result};

#[derive(Debug, Default)]
pub struct Progress {
    cancelled: Arc<AtomicBool>,
    done: AtomicUsize,
    total: AtomicUsize,
}

impl Progress {
    /// Reports progress, and fails if the work is no longer wanted.
    pub fn report(&self, done: usize, total: usize) -> Result<()> {
        self.done.store(done, Relaxed);
        self.total.store(total, Relaxed);
        if self.cancelled.load(Relaxed) {
            return Err(Error::of_kind(ErrorKind::Cancelled, "cancelled"));
        }
        Ok(())
    }

    /// For a part of the work, which is cancelled with the whole but keeps its own count.
    #[cfg(feature = "authoring")]
    pub fn part(&self) -> Self {
        Self {
            cancelled: self.cancelled.clone(),
            ..Self::default()
        }
    }

    #[cfg(feature = "gui")]
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// The share of the work that is done.
    #[cfg(feature = "authoring")]
    pub fn fraction(&self) -> f32 {
        self.done.load(Relaxed) as f32 / self.total.load(Relaxed).max(1) as f32
    }
}
