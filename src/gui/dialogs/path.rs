//! Choosing a path: through the system's dialog where there is one, and always in the window too.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Button, Frame, ScrollArea, Ui};

use super::controls::{ButtonRow, Reply, first_field};
use super::export_options::{choose_presets, format_buttons, show_choices};
use crate::gui::intent::{Intent, Purpose};
use crate::gui::jobs::Memo;
use crate::gui::{rfd_log, theme};
use crate::project::{files, format_of};

/// How the system's file dialog ended.
pub enum Answer {
    Chosen(PathBuf),
    Cancelled,
    /// This desktop has none, or it may have failed.
    Unavailable,
}

/// Opens the system's file dialog on a suggested path. Tests put their own in its place.
pub type SystemDialog = fn(&Purpose, &Path) -> Answer;

thread_local! {
    /// What each of the system's dialogs starts from, on the window's thread.
    static BLANK_DIALOG: RefCell<rfd::FileDialog> = RefCell::default();
}

/// Makes a window the owner of the system's dialogs on Windows, where one with no owner can fall behind it, and
/// leaves it taking clicks. On macOS a dialog is in front and modal as it is.
pub fn own_system_dialogs(window: &eframe::CreationContext<'_>) {
    if cfg!(windows) {
        BLANK_DIALOG.set(rfd::FileDialog::new().set_parent(window));
    }
}

pub fn system_file_dialog(purpose: &Purpose, suggestion: &Path) -> Answer {
    // Some failures are not logged. An answer that comes sooner than anyone could give it is one.
    const TOO_SOON: Duration = Duration::from_millis(500);
    let (title, _) = title_and_button(purpose);
    let dialog = BLANK_DIALOG
        .with_borrow(rfd::FileDialog::clone)
        .set_title(title)
        .set_directory(nearest_folder(suggestion));
    let asked = Instant::now();
    let (chosen, has_complained) = rfd_log::listen(|| {
        if purpose.wants_folder() {
            dialog.pick_folder()
        } else if purpose.writes_file() {
            dialog.set_file_name(files::name(suggestion)).save_file()
        } else {
            dialog.pick_file()
        }
    });
    match chosen {
        Some(path) => Answer::Chosen(path),
        None if has_complained || asked.elapsed() < TOO_SOON => Answer::Unavailable,
        None => Answer::Cancelled,
    }
}

fn title_and_button(purpose: &Purpose) -> (&'static str, &'static str) {
    match purpose {
        Purpose::Open => ("Open a map, a prefab or a saved run", "Open this file"),
        Purpose::OpenProject => ("Open a project", "Open this folder"),
        Purpose::NewProject => ("New project, from the starter", "Make the project"),
        Purpose::NewBlankProject => ("New blank project", "Make the project"),
        Purpose::AddSheet => (
            "Add a PNG, an Aseprite file or a Tiled tile set",
            "Add this sheet",
        ),
        Purpose::AdoptStarter(_) => (
            "The starter is read-only. Make a project of it?",
            "Make the project",
        ),
        Purpose::Import => (
            "Import a REXPaint, Tiled, LDtk or text file, or a folder of them",
            "Import this",
        ),
        Purpose::Export(..) => ("Export", "Export this file"),
        Purpose::Pack(_) => ("Pack for a game", "Write the pack"),
        Purpose::UseSheet => ("Choose a tile sheet PNG", "Use this sheet"),
        Purpose::ExportSheet => ("Export a tile sheet", "Export this file"),
        Purpose::JumpToRun => ("Jump to a saved run of another world", "Jump there"),
        Purpose::SaveRecording => ("Save the run", "Save this file"),
    }
}

/// The deepest part of a path that is a folder on disk.
fn nearest_folder(path: &Path) -> &Path {
    path.ancestors()
        .find(|folder| folder.is_dir())
        .unwrap_or(Path::new("."))
}

/// The window's own file dialog.
pub struct PathDialog {
    purpose: Purpose,
    text: String,
    needs_focus: bool,
    system_failed: bool,
    /// The folder on show, and what is in it.
    listing: Memo<PathBuf, Vec<FolderEntry>>,
}

/// Whether the path that has been typed will do.
#[derive(PartialEq)]
enum Validity {
    Valid,
    /// It needs more typing, which is not worth a message.
    Incomplete,
    Invalid(String),
}

impl PathDialog {
    pub(super) fn new(purpose: Purpose, suggestion: &Path) -> Self {
        Self {
            purpose,
            text: suggestion.display().to_string(),
            needs_focus: true,
            system_failed: false,
            listing: Memo::default(),
        }
    }

    /// The path that has been typed, with `~` for the home folder.
    fn path(&self) -> PathBuf {
        let text = self.text.trim();
        if let Some(rest) = text.strip_prefix("~/")
            && let Some(home) = std::env::home_dir()
        {
            return home.join(rest);
        }
        PathBuf::from(text)
    }

    pub(super) fn show(&mut self, ui: &mut Ui, system: SystemDialog) -> Reply {
        let (title, button) = title_and_button(&self.purpose);
        ui.heading(title);
        self.show_export_options(ui);
        if let Purpose::Pack(presets) = &mut self.purpose {
            choose_presets(ui, presets);
        }
        first_field(ui, "Path", &mut self.text, &mut self.needs_focus);
        self.show_folder(ui);

        let path = self.path();
        let validity = self.validity(&path);
        let replaces = self.purpose.writes_file() && path.is_file();
        let colours = theme::colours(ui);
        if let Validity::Invalid(reason) = &validity {
            ui.colored_label(colours.error, reason);
        } else if replaces {
            ui.colored_label(colours.warning, "That file exists, and will be replaced.");
        } else if self.system_failed {
            ui.weak("The system's file dialog gave no path, so choose one here.");
        } else {
            // Keeps the buttons from moving when a message comes.
            ui.label("");
        }

        let reply = ButtonRow::new(if replaces {
            "Replace this file"
        } else {
            button
        })
        .can_accept(validity == Validity::Valid)
        .alternative("Browse…")
        .show(ui);
        if reply == Reply::Alternative {
            return self.browse_with_system(system, &path);
        }
        reply
    }

    fn validity(&self, path: &Path) -> Validity {
        if self.text.trim().is_empty() {
            return Validity::Incomplete;
        }
        let accepts_folder = self.purpose.wants_folder() || matches!(self.purpose, Purpose::Import);
        if !accepts_folder && path.is_dir() {
            return Validity::Incomplete;
        }
        let Purpose::Export(choices) = &self.purpose else {
            return Validity::Valid;
        };
        match format_of(path) {
            Ok(format) if format.suits(choices.is_world) => Validity::Valid,
            Ok(format) => {
                let what = if choices.is_world {
                    "a world"
                } else {
                    "one map"
                };
                Validity::Invalid(format!(
                    "A .{} file cannot hold {what}.",
                    format.extension()
                ))
            }
            Err(error) => Validity::Invalid(error.detail()),
        }
    }

    /// Lets the system's dialog choose. A file to write keeps the typed extension if it gets none.
    fn browse_with_system(&mut self, system: SystemDialog, typed: &Path) -> Reply {
        let answer = system(&self.purpose, typed);
        let Answer::Chosen(chosen) = &answer else {
            self.system_failed = matches!(answer, Answer::Unavailable);
            return Reply::Pending;
        };
        if !self.purpose.writes_file() || chosen.extension().is_some() {
            self.text = chosen.display().to_string();
            return Reply::Accept;
        }
        let completed = chosen.with_extension(files::extension(typed));
        self.text = completed.display().to_string();
        // The system asked about replacing the name that it was given, and not this one.
        if self.path().exists() {
            Reply::Pending
        } else {
            Reply::Accept
        }
    }

    fn show_export_options(&mut self, ui: &mut Ui) {
        let path = self.path();
        let Purpose::Export(choices) = &mut self.purpose else {
            return;
        };
        let format = format_of(&path).ok();
        if let Some(chosen) = format_buttons(ui, format, choices.is_world) {
            let renamed = path.with_extension(chosen.extension());
            self.text = renamed.display().to_string();
        }
        show_choices(ui, choices, format);
    }

    /// Lists the folder that the path is in. A click goes into a folder, or names a file.
    fn show_folder(&mut self, ui: &mut Ui) {
        let path = std::path::absolute(self.path()).unwrap_or_default();
        let folder = nearest_folder(&path);
        let entries = self.listing.get(folder.to_owned(), || list_folder(folder));
        let wants_folder = self.purpose.wants_folder();
        // The name of something that is to be made goes along from folder to folder.
        let kept_name = if path != folder && (self.purpose.writes_file() || wants_folder) {
            files::name(&path)
        } else {
            String::new()
        };
        Frame::group(ui.style()).show(ui, |ui| {
            let area = ScrollArea::vertical()
                .max_height(150.0)
                .min_scrolled_height(150.0)
                .auto_shrink(false);
            area.show_rows(ui, 18.0, entries.len(), |ui, rows| {
                for entry in &entries[rows] {
                    let is_selected = entry.is_file && path == folder.join(&entry.name);
                    let is_enabled = !(entry.is_file && wants_folder);
                    let row = Button::selectable(is_selected, entry.label());
                    if ui.add_enabled(is_enabled, row).clicked() {
                        self.text = entry.target(folder, &kept_name).display().to_string();
                    }
                }
            });
        });
    }

    pub(super) fn answer(self) -> Intent {
        let path = self.path();
        Intent::UsePath(self.purpose, path)
    }
}

/// A row of a folder's listing. Folders sort before files.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FolderEntry {
    is_file: bool,
    name: String,
}

impl FolderEntry {
    fn label(&self) -> String {
        let icon = if self.is_file { "🗋" } else { "🗀" };
        format!("{icon} {}", self.name)
    }

    /// The path that a click on it leads to, from the folder that it is in.
    fn target(&self, folder: &Path, kept_name: &str) -> PathBuf {
        if self.is_file {
            folder.join(&self.name)
        } else if self.name == ".."
            && let Some(parent) = folder.parent()
        {
            parent.join(kept_name)
        } else {
            folder.join(&self.name).join(kept_name)
        }
    }
}

/// The way up, and then all that is in a folder and is not hidden.
fn list_folder(folder: &Path) -> Vec<FolderEntry> {
    let mut entries = Vec::new();
    if let Ok(children) = std::fs::read_dir(folder) {
        for child in children.flatten() {
            let path = child.path();
            let name = files::name(&path);
            if !name.starts_with('.') {
                entries.push(FolderEntry {
                    is_file: !path.is_dir(),
                    name,
                });
            }
        }
    }
    entries.sort();
    if folder.parent().is_some() {
        let up = FolderEntry {
            is_file: false,
            name: "..".to_owned(),
        };
        entries.insert(0, up);
    }
    entries
}
