//! What a pane is handed: the workspace to read, and somewhere to leave its intents.

use egui::{Button, Response, Ui};

use super::command::Command;
pub use super::intent::Intent;
use super::jobs::Jobs;
use super::settings::Settings;
use crate::content::{Asset, Id, Library};
use crate::edit::Workspace;

/// What panes leave for the app in one frame.
#[derive(Default)]
pub struct Outbox {
    pub intents: Vec<Intent>,
    /// What is under the pointer, for the status bar.
    pub hover: String,
    /// Figures about the map, likewise.
    pub figures: String,
}

/// All that a pane may use in a frame, besides its own state.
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

    /// Queues an intent, to be carried out after the frame.
    pub fn queue(&mut self, intent: Intent) {
        self.out.intents.push(intent);
    }

    /// Queues an edit that shares an undo step with the others of its gesture.
    pub fn edit(&mut self, id: &Id, label: &str, asset: impl Into<Asset>) {
        self.queue(Intent::Edit {
            id: id.clone(),
            label: label.to_owned(),
            asset: asset.into(),
        });
    }

    /// Queues an edit that is an undo step of its own.
    pub fn commit(&mut self, id: &Id, label: &str, asset: impl Into<Asset>) {
        self.queue(Intent::Commit {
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
            self.queue(Intent::Command(command));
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
