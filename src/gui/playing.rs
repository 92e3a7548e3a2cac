//! The run's place in the window: starting it, parking it, and whether it or the document has the keys.

use egui::Pos2;

use super::app::App;
use super::command::{Command, Scope};
use super::panes::{Attention, PlayPane};
use super::tab::Pane;
use crate::error::Result;

impl App {
    fn attention(&self) -> Attention {
        self.play
            .as_ref()
            .map_or(Attention::Parked, |play| play.attention)
    }

    pub(super) fn shows_run(&self) -> bool {
        self.attention() != Attention::Parked
    }

    pub(super) fn shows_document(&self) -> bool {
        !(self.shows_run() && self.settings.run_fills_window)
    }

    /// Whose keys are in force.
    pub fn mode(&self) -> Scope {
        if self.attention() == Attention::Run {
            Scope::Playing
        } else {
            self.document_mode()
        }
    }

    fn document_mode(&self) -> Scope {
        match self.tab().map(|tab| &tab.pane) {
            Some(Pane::Paint(_)) => Scope::Painting,
            Some(Pane::Map(pane)) if pane.is_steering => Scope::Painting,
            _ => Scope::Editing,
        }
    }

    /// Whether what the commands of a scope work on is on show. Their buttons then work, whoever has the keys.
    pub(super) fn shows(&self, scope: Scope) -> bool {
        (self.shows_run() && scope.covers(Scope::Playing))
            || (self.shows_document() && scope.covers(self.document_mode()))
    }

    pub(super) fn attend(&mut self, attention: Attention) {
        let fills = self.settings.run_fills_window;
        let Some(play) = &mut self.play else { return };
        play.attention = match attention {
            Attention::Document if fills || play.attention == Attention::Parked => {
                Attention::Parked
            }
            other => other,
        };
        if play.attention == Attention::Parked {
            play.interrupt();
        }
    }

    /// A press on the run gives it the keys, and one on what lies to its left gives them to the document.
    pub(super) fn attend_to_press(&mut self, at: Pos2) {
        let Some(play) = self
            .play
            .as_mut()
            .filter(|play| play.attention != Attention::Parked)
        else {
            return;
        };
        let Some(area) = play.area.filter(|area| area.y_range().contains(at.y)) else {
            return;
        };
        if area.contains(at) {
            play.ignores_click = play.attention != Attention::Run;
            play.attention = Attention::Run;
        } else if at.x < area.left() - EDGE {
            play.attention = Attention::Document;
        }
    }

    /// Plays the open document, or goes on with the run if that is of it.
    pub(super) fn play(&mut self, from_pointer: bool) -> Result<()> {
        let tab = &mut self.tabs[self.active];
        if let Pane::Map(pane) = &mut tab.pane
            && pane.siege_case().is_some()
        {
            pane.siege.run_command(Command::Play);
            self.attend(Attention::Parked);
            return Ok(());
        }
        if !tab.is_playable() {
            self.attend(Attention::Run);
            return Ok(());
        }
        let playable = tab.playable(self.workspace.library(), from_pointer)?;
        let goes_on = |play: &PlayPane| {
            let is_over = play.run().is_some_and(|run| run.game().outcome().is_some());
            !from_pointer
                && !is_over
                && play
                    .playable()
                    .is_some_and(|played| played.is_like(&playable))
        };
        if self.play.as_ref().is_some_and(goes_on) {
            self.attend(Attention::Run);
        } else {
            self.play = Some(PlayPane::start(playable));
        }
        Ok(())
    }

    /// Runs a command of the playing scope.
    pub(super) fn run_play_command(&mut self, command: Command) {
        let has_keys = self.attention() == Attention::Run;
        let Some(play) = &mut self.play else { return };
        match command {
            Command::Stop if has_keys && play.interrupt() => {}
            Command::Stop => self.attend(Attention::Parked),
            Command::ToggleLog => self.settings.shows_log = !self.settings.shows_log,
            Command::EditBeside => {
                self.settings.run_fills_window = false;
                self.attend(Attention::Document);
            }
            Command::FillWindow => {
                self.settings.run_fills_window = !self.settings.run_fills_window;
                self.attend(Attention::Run);
            }
            _ => play.run_command(command),
        }
    }
}

/// The width of the handle between the document and the run, which belongs to neither.
const EDGE: f32 = 6.0;
