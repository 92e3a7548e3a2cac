//! Copies of unsaved edits, kept apart from the project, for the start after a kill or a crash.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::process;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime};

use serde::{Deserialize, Serialize};

use crate::content::Asset;
use crate::content::field::Version;
use crate::error::{Error, Result};
use crate::formats::json;
use crate::formats::{ron, text};
use crate::project::files;

/// The longest that an edit waits to be copied, so that a drag is written a few times and not on every frame.
const DELAY: Duration = Duration::from_millis(400);

/// What tells a recovery copy from any other JSON file.
const KIND: &str = "recovery";

/// An unsaved document.
#[derive(Clone, Debug)]
pub struct Draft {
    pub name: String,
    pub asset: Asset,
    /// Its file, if that lies outside the project.
    pub file: Option<PathBuf>,
    /// The saved version that it was made from, and so may replace. With none, it may replace no file unasked.
    pub base: Option<Asset>,
}

/// A project's unsaved documents at one moment.
#[derive(Clone)]
struct Snapshot {
    /// Its folder, or none for the starter.
    project: Option<PathBuf>,
    drafts: Vec<Draft>,
}

/// A snapshot as it is written to disk.
#[derive(Serialize, Deserialize)]
struct StoredSnapshot {
    kind: String,
    version: Version,
    project: Option<PathBuf>,
    drafts: Vec<StoredDraft>,
}

#[derive(Serialize, Deserialize)]
struct StoredDraft {
    name: String,
    file: Option<PathBuf>,
    /// As its own file would have it.
    text: String,
    /// The text of [`Draft::base`], which the copies of version 0.1 lack.
    #[serde(default)]
    base: Option<String>,
}

enum Message {
    Keep(Snapshot),
    /// Asks for what is waiting to be written at once.
    Hurry,
    /// The same, and asks for an answer then.
    Flush(Sender<()>),
}

/// Keeps one editor's copy current from a thread of its own, so that it does not depend on the window being alive.
pub struct Recovery {
    sender: Option<Sender<Message>>,
    writer: Option<JoinHandle<()>>,
    failure: Arc<Mutex<Option<Error>>>,
}

impl Recovery {
    pub fn start(folder: &Path) -> Self {
        let began = SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_nanos();
        let file = folder.join(format!("{began}-{}.json", process::id()));
        let (sender, receiver) = channel();
        let failure = Arc::new(Mutex::new(None));
        let writer_failure = Arc::clone(&failure);
        let writer = thread::spawn(move || run_writer(&file, &receiver, &writer_failure));
        Self {
            sender: Some(sender),
            writer: Some(writer),
            failure,
        }
    }

    /// With no drafts, the copy is removed.
    pub fn keep(&self, project: Option<PathBuf>, drafts: Vec<Draft>) {
        self.send(Message::Keep(Snapshot { project, drafts }));
    }

    /// Has the copy written with no delay, and does not wait for that.
    pub fn hurry(&self) {
        self.send(Message::Hurry);
    }

    /// Returns once the copy is on disk.
    pub fn flush(&self) -> Result<()> {
        let (done, waiting) = channel();
        self.send(Message::Flush(done));
        _ = waiting.recv();
        match self.failure() {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }

    fn send(&self, message: Message) {
        if let Some(sender) = &self.sender {
            _ = sender.send(message);
        }
    }

    /// Why the last copy could not be written. It is given once.
    pub fn failure(&self) -> Option<Error> {
        self.failure.lock().ok()?.take()
    }
}

impl Drop for Recovery {
    /// Writes what is still waiting, in a panic too.
    fn drop(&mut self) {
        self.sender = None;
        if let Some(writer) = self.writer.take() {
            _ = writer.join();
        }
    }
}

/// The writer's thread. It ends when the sender is dropped.
fn run_writer(copy: &Path, receiver: &Receiver<Message>, failure: &Mutex<Option<Error>>) {
    let mut lock = None;
    // The newest snapshot that is not yet written, and when it is due.
    let mut pending: Option<(Snapshot, Instant)> = None;
    loop {
        let timeout = match &pending {
            Some((_, due)) => due.saturating_duration_since(Instant::now()),
            None => Duration::MAX,
        };
        let mut messages = Vec::new();
        let mut has_ended = false;
        match receiver.recv_timeout(timeout) {
            Ok(message) => messages.push(message),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => has_ended = true,
        }
        // Of the snapshots that came during a slow write, only the newest is worth writing.
        messages.extend(receiver.try_iter());

        let mut is_urgent = has_ended;
        let mut waiting = Vec::new();
        for message in messages {
            match message {
                Message::Keep(snapshot) => {
                    let due = match &pending {
                        Some((_, due)) => *due,
                        None => Instant::now() + DELAY,
                    };
                    pending = Some((snapshot, due));
                }
                Message::Hurry => is_urgent = true,
                Message::Flush(done) => {
                    is_urgent = true;
                    waiting.push(done);
                }
            }
        }
        let ready = pending.take_if(|(_, due)| is_urgent || *due <= Instant::now());
        if let Some((snapshot, _)) = ready
            && let Err(error) = write(copy, snapshot, &mut lock)
            && let Ok(mut failure) = failure.lock()
        {
            *failure = Some(error);
        }
        for done in waiting {
            _ = done.send(());
        }
        if has_ended {
            break;
        }
    }
}

/// A copy is in use for as long as the file beside it is locked. The system lets go when an editor dies.
fn lock_file(copy: &Path) -> PathBuf {
    copy.with_extension("lock")
}

fn is_in_use(copy: &Path) -> bool {
    File::open(lock_file(copy))
        .is_ok_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)))
}

fn remove(copy: &Path) {
    _ = fs::remove_file(copy);
    _ = fs::remove_file(lock_file(copy));
}

/// Writes or removes the copy. `lock` holds its lock file for as long as it exists.
fn write(copy: &Path, snapshot: Snapshot, lock: &mut Option<File>) -> Result<()> {
    if snapshot.drafts.is_empty() {
        if lock.is_some() {
            remove(copy);
            *lock = None;
        }
        return Ok(());
    }
    files::make_room_for(copy)?;
    if lock.is_none()
        && let Ok(file) = File::create(lock_file(copy))
    {
        _ = file.try_lock();
        *lock = Some(file);
    }
    let mut drafts = Vec::new();
    for draft in snapshot.drafts {
        drafts.push(StoredDraft {
            name: draft.name,
            file: draft.file,
            text: ron::write_asset(&draft.asset)?,
            base: draft.base.as_ref().map(ron::write_asset).transpose()?,
        });
    }
    let stored = StoredSnapshot {
        kind: KIND.to_owned(),
        version: Version,
        project: snapshot.project,
        drafts,
    };
    files::write_bytes(copy, json::write(&stored)?.as_bytes())
}

fn read(copy: &Path) -> Option<Snapshot> {
    let json = text::decode(&files::read(copy).ok()?).ok()?;
    let stored: StoredSnapshot = json::read(&json).ok()?;
    if stored.kind != KIND {
        return None;
    }
    let mut drafts = Vec::new();
    for draft in stored.drafts {
        drafts.push(Draft {
            name: draft.name,
            asset: ron::read_asset(&draft.text, None).ok()?,
            file: draft.file,
            // An unreadable base costs a question, and not the edits.
            base: draft
                .base
                .and_then(|text| ron::read_asset(&text, None).ok()),
        });
    }
    Some(Snapshot {
        project: stored.project,
        drafts,
    })
}

/// The copy of an editor that is no longer running.
#[derive(Clone, Debug)]
pub struct AbandonedDrafts {
    file: PathBuf,
    pub drafts: Vec<Draft>,
}

impl AbandonedDrafts {
    /// The newest one that was left for a project. One that cannot be read is left where it is.
    pub fn find(folder: &Path, project: Option<&Path>) -> Option<Self> {
        for file in files::walk(folder, &mut Vec::new()).into_iter().rev() {
            if files::extension(&file) == "json"
                && !is_in_use(&file)
                && let Some(snapshot) = read(&file)
                && snapshot.project.as_deref() == project
            {
                return Some(Self {
                    file,
                    drafts: snapshot.drafts,
                });
            }
        }
        None
    }

    pub fn discard(&self) {
        remove(&self.file);
    }
}
