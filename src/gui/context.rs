//! What a pane is handed, and what it can ask for.

use std::path::PathBuf;

use egui::{Button, Response, Ui};

use super::command::Command;
use super::dialogs::{Dialog, Purpose};
use super::jobs::Jobs;
use super::settings::Settings;
use crate::content::{Asset, Id, Library};
use crate::edit::Workspace;
use crate::error::Error;
use crate::grid::{Pos, Size};

/// A change that a pane or a dialog wants made.
pub enum Intent {
    Command(Command),
    Show(Dialog),
    /// Opens a thing's tab, and goes to a cell of it.
    Open(Id, Option<Pos>),
    SelectTab(usize),
    CloseTab(usize),
    SetSeed(u64),
    /// Makes a new thing and saves it, without opening it.
    Add(String, Asset),
    /// Restores the drafts that a killed editor left, or throws them away.
    Recover {
        orphan: crate::edit::Orphan,
        restore: bool,
    },
    /// Settles a conflict with the disk.
    Settle {
        id: Id,
        keep_ours: bool,
        then: Option<Box<Intent>>,
    },
    /// Saves a document though its file loses comments, and goes on.
    SaveAnyway(Id, Box<Intent>),
    /// Opens or imports files and folders that were dropped on the window.
    Take(Vec<PathBuf>),
    /// Opens a survey's run on a seed in the play pane.
    Replay(Box<crate::survey::Survey>, u64),
    /// One gesture's edits under one label make one undo step.
    Edit {
        id: Id,
        label: String,
        asset: Asset,
    },
    /// An edit that is a whole gesture in itself.
    Commit {
        id: Id,
        label: String,
        asset: Asset,
    },
    Seek(Id, usize),
    Create {
        name: String,
        asset: Asset,
        save: bool,
    },
    SaveAs(Id, String),
    Rename(Id, String),
    Delete(Id),
    Resize {
        id: Id,
        size: Size,
        offset: Pos,
    },
    Paste(String),
    /// Saves these documents and, only if that works, does something else.
    SaveThen(Vec<Id>, Option<Box<Intent>>),
    DiscardThen(Vec<Id>, Box<Intent>),
    UsePath(Purpose, PathBuf),
    Note(String),
    Fail(Error),
}

/// What panes leave for the app in one frame.
#[derive(Default)]
pub struct Outbox {
    pub intents: Vec<Intent>,
    /// What is under the pointer, for the status bar.
    pub hover: String,
    /// Figures about the map, likewise.
    pub figures: String,
}

pub struct PaneContext<'a> {
    pub workspace: &'a Workspace,
    pub settings: &'a Settings,
    pub jobs: &'a Jobs,
    /// The seed of the open tab.
    pub seed: u64,
    /// The commands that would do something now.
    pub possible: &'a [Command],
    pub out: &'a mut Outbox,
}

impl<'a> PaneContext<'a> {
    pub fn library(&self) -> &'a Library {
        self.workspace.library()
    }

    pub fn ask(&mut self, intent: Intent) {
        self.out.intents.push(intent);
    }

    pub fn edit(&mut self, id: &Id, label: &str, asset: impl Into<Asset>) {
        self.ask(Intent::Edit {
            id: id.clone(),
            label: label.to_owned(),
            asset: asset.into(),
        });
    }

    pub fn commit(&mut self, id: &Id, label: &str, asset: impl Into<Asset>) {
        self.ask(Intent::Commit {
            id: id.clone(),
            label: label.to_owned(),
            asset: asset.into(),
        });
    }

    /// A button of any look that gives a command, and is named after it.
    pub fn button(&mut self, ui: &mut Ui, command: Command, button: Button<'_>) -> Response {
        let response = ui
            .add_enabled(self.possible.contains(&command), button)
            .accessible_name(command.label());
        if response.clicked() {
            self.ask(Intent::Command(command));
        }
        response
    }

    /// A button whose tooltip gives the command's name and key.
    pub fn tool_button(&mut self, ui: &mut Ui, command: Command, button: Button<'_>) {
        let tip = format!("{}   {}", command.label(), command.key_text(ui.ctx()));
        self.button(ui, command, button)
            .on_hover_text(tip.trim_end());
    }

    pub fn menu_item(&mut self, ui: &mut Ui, command: Command, checked: bool) {
        let button =
            Button::selectable(checked, command.label()).shortcut_text(command.key_text(ui.ctx()));
        self.button(ui, command, button);
    }
}
