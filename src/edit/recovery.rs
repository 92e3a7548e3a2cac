//! Copies of unsaved edits, kept apart from the project, for the start after a kill or a crash.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime};

use serde::{Deserialize, Serialize};

use crate::content::Asset;
use crate::content::field::Version;
use crate::error::{Error, Result};
use crate::formats::map::{from_json, to_json};
use crate::formats::{ron, text};
use crate::project::files;

/// The longest that an edit waits to be copied, so that a drag is written a few times and not on every frame.
const DELAY: Duration = Duration::from_millis(400);

/// An unsaved document.
#[derive(Clone, Debug)]
pub struct Draft {
    pub name: String,
    pub asset: Asset,
    /// Its file, if that lies outside the project.
    pub file: Option<PathBuf>,
}

/// The folder of a project, or none for the starter, and its unsaved documents.
type Snapshot = (Option<PathBuf>, Vec<Draft>);

#[derive(Serialize, Deserialize)]
struct Stored {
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
}

enum Message {
    Keep(Snapshot),
    /// Asks for what is waiting to be written at once, and for an answer then.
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
        let file = folder.join(format!("{began}-{}.json", std::process::id()));
        let ((sender, receiver), failure) = (channel(), Arc::new(Mutex::new(None)));
        let report = failure.clone();
        let writer = std::thread::spawn(move || {
            let (mut claim, mut waiting) = (None, None::<(Snapshot, Instant)>);
            loop {
                let patience = waiting.as_ref().map_or(Duration::MAX, |(_, due)| {
                    due.saturating_duration_since(Instant::now())
                });
                let message = receiver.recv_timeout(patience);
                if let Ok(Message::Keep(snapshot)) = &message {
                    waiting = Some((
                        snapshot.clone(),
                        waiting.map_or(Instant::now() + DELAY, |(_, due)| due),
                    ));
                }
                let due = waiting.take_if(|(_, due)| {
                    !matches!(message, Ok(Message::Keep(_))) || *due <= Instant::now()
                });
                if let (Some(Err(error)), Ok(mut report)) = (
                    due.map(|(snapshot, _)| write(&file, snapshot, &mut claim)),
                    report.lock(),
                ) {
                    *report = Some(error);
                }
                match message {
                    Ok(Message::Flush(done)) => _ = done.send(()),
                    Err(RecvTimeoutError::Disconnected) => break,
                    _ => {}
                }
            }
        });
        Self {
            sender: Some(sender),
            writer: Some(writer),
            failure,
        }
    }

    /// With no drafts, the copy is removed.
    pub fn keep(&self, project: Option<PathBuf>, drafts: Vec<Draft>) {
        _ = self
            .sender
            .as_ref()
            .map(|sender| sender.send(Message::Keep((project, drafts))));
    }

    /// Returns once the copy is on disk.
    pub fn flush(&self) -> Result<()> {
        let (done, waiting) = channel();
        _ = self
            .sender
            .as_ref()
            .map(|sender| sender.send(Message::Flush(done)));
        _ = waiting.recv();
        self.failure().map_or(Ok(()), Err)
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
        _ = self.writer.take().map(JoinHandle::join);
    }
}

/// A copy is in use for as long as the file beside it is locked. The system lets go when an editor dies.
fn lock_file(copy: &Path) -> PathBuf {
    copy.with_extension("lock")
}

fn remove(copy: &Path) {
    _ = fs::remove_file(copy);
    _ = fs::remove_file(lock_file(copy));
}

fn write(copy: &Path, (project, drafts): Snapshot, claim: &mut Option<File>) -> Result<()> {
    if drafts.is_empty() {
        claim.take().inspect(|_| remove(copy));
        return Ok(());
    }
    files::make_room_for(copy)?;
    if claim.is_none() {
        *claim = File::create(lock_file(copy))
            .ok()
            .inspect(|lock| _ = lock.try_lock());
    }
    let store = |Draft { name, asset, file }| {
        Ok(StoredDraft {
            name,
            file,
            text: ron::write_asset(&asset)?,
        })
    };
    let drafts = drafts.into_iter().map(store).collect::<Result<_>>()?;
    files::write_bytes(
        copy,
        to_json(&Stored {
            kind: "recovery".to_owned(),
            version: Version,
            project,
            drafts,
        })?
        .as_bytes(),
    )
}

/// The copy of an editor that is no longer running.
#[derive(Clone, Debug)]
pub struct Orphan {
    file: PathBuf,
    pub drafts: Vec<Draft>,
}

impl Orphan {
    /// The newest one that was left for a project. One that cannot be read is left where it is.
    pub fn find(folder: &Path, project: Option<&Path>) -> Option<Self> {
        let is_abandoned = |copy: &PathBuf| {
            File::open(lock_file(copy)).map_or(true, |lock| {
                !matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock))
            })
        };
        let copies = files::walk(folder, &mut Vec::new())
            .into_iter()
            .filter(|file| files::extension(file) == "json");
        copies.rev().filter(is_abandoned).find_map(|file| {
            let stored: Stored = from_json(&text::decode(&files::read(&file).ok()?).ok()?).ok()?;
            let read = |StoredDraft { name, file, text }| {
                Some(Draft {
                    name,
                    file,
                    asset: ron::read_asset(&text, None).ok()?,
                })
            };
            let drafts = stored.drafts.into_iter().map(read).collect::<Option<_>>()?;
            (stored.project.as_deref() == project).then_some(Self { file, drafts })
        })
    }

    pub fn discard(&self) {
        remove(&self.file);
    }
}
