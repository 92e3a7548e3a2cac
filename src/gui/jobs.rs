//! Slow work on other threads, so that the window never waits for it.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use crate::error::{Error, Result};
use crate::progress::Progress;

/// Work that ends this soon is shown in the frame that asked for it, with no flicker.
const SAME_FRAME_WAIT: Duration = Duration::from_millis(4);
/// Outdated work younger than this is left to finish, so that a map follows a moving slider.
const SLOW_AFTER: Duration = Duration::from_millis(250);

/// What all of a window's jobs share.
#[derive(Default)]
pub struct Jobs {
    /// Each running job holds a clone.
    running: Arc<()>,
    #[cfg(test)]
    pub started: std::cell::Cell<usize>,
    pub ctx: egui::Context,
}

impl Jobs {
    #[cfg(test)]
    pub fn any_running(&self) -> bool {
        Arc::strong_count(&self.running) > 1
    }

    /// Runs `work` on a thread of its own, and asks for a frame when it ends.
    pub fn spawn<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Progress) -> Result<T> + Send + 'static,
    ) -> Task<T> {
        #[cfg(test)]
        self.started.update(|count| count + 1);
        let (sender, receiver) = channel();
        let progress = Arc::new(Progress::default());
        let worker_progress = progress.clone();
        let ctx = self.ctx.clone();
        let running = self.running.clone();
        std::thread::spawn(move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| work(&worker_progress)))
                .unwrap_or_else(|payload| Err(panic_error(&*payload)));
            // Nobody is listening if the result is no longer wanted.
            _ = sender.send(outcome);
            ctx.request_repaint();
            drop(running);
        });
        Task {
            receiver,
            progress,
            started: Instant::now(),
        }
    }
}

fn panic_error(payload: &(dyn Any + Send)) -> Error {
    let message = if let Some(formatted) = payload.downcast_ref::<String>() {
        formatted.as_str()
    } else if let Some(&literal) = payload.downcast_ref::<&str>() {
        literal
    } else {
        "a job panicked"
    };
    Error::new(format!(
        "this is a fault in Undercroft, and your work is safe: {message}"
    ))
}

/// One piece of work under way. Dropping it cancels it.
pub struct Task<T> {
    receiver: Receiver<Result<T>>,
    progress: Arc<Progress>,
    started: Instant,
}

impl<T> Task<T> {
    /// The result, if it is ready. It is given only once.
    pub fn finished(&self) -> Option<Result<T>> {
        self.receiver
            .recv_timeout(SAME_FRAME_WAIT.saturating_sub(self.started.elapsed()))
            .ok()
    }

    pub fn progress(&self) -> f32 {
        self.progress.fraction()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// A value that is worked out again whenever its key, such as a revision and a seed, changes.
pub struct Job<K, T> {
    running: Option<(K, Task<T>)>,
    /// The key of the newest result, and its error if it was one.
    settled: Option<(K, Option<Error>)>,
    /// The newest good result, which stays on show until there is another.
    value: Option<T>,
}

impl<K, T> Default for Job<K, T> {
    fn default() -> Self {
        Self {
            running: None,
            settled: None,
            value: None,
        }
    }
}

impl<K: PartialEq, T: Send + 'static> Job<K, T> {
    /// Takes in any finished work, and starts more if the result for `key` is not there.
    /// `prepare` gathers the work's input, and is called only then.
    pub fn request<W>(&mut self, jobs: &Jobs, key: K, prepare: impl FnOnce() -> W)
    where
        W: FnOnce(&Progress) -> Result<T> + Send + 'static,
    {
        self.take_result();
        let is_up_to_date = self
            .settled
            .as_ref()
            .is_some_and(|(settled, _)| *settled == key);
        let worth_waiting = self
            .running
            .as_ref()
            .filter(|(running, task)| *running == key || task.started.elapsed() < SLOW_AFTER);
        if is_up_to_date {
            self.running = None;
        } else if let Some((_, task)) = worth_waiting {
            // Frames take time from the work, so the longer it has run, the less often its progress is shown.
            let wait = (task.started.elapsed() / 8).clamp(SLOW_AFTER / 2, SLOW_AFTER * 4);
            jobs.ctx.request_repaint_after(wait);
        } else {
            self.running = Some((key, jobs.spawn(prepare())));
            self.take_result();
        }
    }

    fn take_result(&mut self) {
        let Some(outcome) = self.running.as_ref().and_then(|(_, task)| task.finished()) else {
            return;
        };
        let error = match outcome {
            Ok(value) => {
                self.value = Some(value);
                None
            }
            Err(error) => Some(error),
        };
        self.settled = self.running.take().map(|(key, _)| (key, error));
    }

    pub fn value(&self) -> Option<&T> {
        self.value.as_ref()
    }

    /// The value, only if it is that of this key.
    pub fn value_for(&self, key: &K) -> Option<&T> {
        let is_current = matches!(&self.settled, Some((settled, None)) if settled == key);
        self.value.as_ref().filter(|_| is_current)
    }

    pub fn error(&self) -> Option<&Error> {
        let (_, error) = self.settled.as_ref()?;
        error.as_ref()
    }

    /// How far the work has got, once it has gone on long enough to be worth showing.
    pub fn progress(&self) -> Option<f32> {
        self.running
            .as_ref()
            .filter(|(_, task)| task.started.elapsed() > SLOW_AFTER)
            .map(|(_, task)| task.progress())
    }
}

/// A value that is cheap enough to work out again on the spot whenever its key changes.
pub struct Memo<K, T>(Option<(K, T)>);

impl<K, T> Default for Memo<K, T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, T> Memo<K, T> {
    pub fn get(&mut self, key: K, make: impl FnOnce() -> T) -> &mut T {
        self.0.take_if(|(known, _)| *known != key);
        let (_, value) = self.0.get_or_insert_with(|| (key, make()));
        value
    }

    /// The value, if it has been worked out for this key.
    pub fn known(&self, key: &K) -> Option<&T> {
        self.0
            .as_ref()
            .filter(|(known, _)| known == key)
            .map(|(_, value)| value)
    }
}

/// An `Arc` as a key: equal only to a clone of itself.
pub struct ByAddress<T>(pub Arc<T>);

impl<T> PartialEq for ByAddress<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
