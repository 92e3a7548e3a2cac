//! A document's life in the editor: creating, opening, saving, renaming, deleting and closing it.

mod renaming;

use std::collections::BTreeSet;

use egui::ViewportCommand;

use super::app::{App, FIRST_SEED};
use super::command::Command;
use super::dialogs::{Dialog, HideDialog, Question};
use super::intent::{Intent, Naming, Purpose};
use super::panes::{Attention, PlayPane};
use super::source::Source;
use super::tab::{Pane, Tab};
use crate::content::{Asset, Id, Kind, Prefab, Role};
use crate::edit::{Clip, Ink};
use crate::error::{Result, fail};
use crate::generate::level_to_prefab;
use crate::grid::Pos;
use crate::limits::PREFAB_SIDE;
use crate::progress::Progress;
use crate::words::counted;

impl App {
    /// Whether the open project is the built-in one, which has no folder to write to.
    pub(super) fn is_starter(&self) -> bool {
        self.workspace.project().root().is_none()
    }

    /// Offers to make a project of the starter, and to carry out `retry` once there is one.
    pub(super) fn offer_project(&mut self, retry: Intent) {
        let purpose = Purpose::AdoptStarter(Box::new(retry));
        let suggestion = self.suggested_path(&purpose);
        self.dialog = Some(Dialog::path(purpose, &suggestion));
    }

    pub(super) fn ask_for_name(&mut self, naming: Naming) {
        self.dialog = Some(Dialog::naming(naming, &self.workspace));
    }

    pub(super) fn ask_to_delete(&mut self, id: Id) {
        let users = self.workspace.users_of(&id);
        self.dialog = Some(Dialog::Delete(id, users));
    }

    /// Asks about hiding one asset, or with none, all that is unused.
    pub(super) fn ask_to_hide(&mut self, only: Option<Id>) {
        self.dialog = Some(Dialog::Hide(HideDialog::new(only, &self.workspace)));
    }

    /// Hides these too or, with none, shows all that is hidden.
    pub(super) fn hide(&mut self, ids: BTreeSet<Id>) -> Result<()> {
        let note = if ids.is_empty() {
            "Nothing is hidden now.".to_owned()
        } else {
            format!(
                "Hid {}. View > {} undoes it.",
                counted(ids.len(), "asset"),
                Command::ShowHidden.label()
            )
        };
        self.workspace.hide(ids, self.gesture.advance())?;
        let library = self.workspace.library();
        self.tabs
            .retain(|tab| tab.source.id().is_none_or(|id| library.contains(id)));
        self.select_tab(self.active);
        self.dock.log(note);
        Ok(())
    }

    /// Makes an asset and opens it.
    pub(super) fn create(&mut self, name: &str, asset: Asset, save: bool) -> Result<()> {
        let id = self.workspace.create(name, asset)?;
        if save
            && id.kind == Kind::Prefab
            && let Some(prefab) = self.workspace.library().find::<Prefab>(name)
            && prefab.role == Role::Stamp
        {
            // Keeping a stamp does not take the designer away from what they are painting.
            self.painter.choose(Ink::Stamp(Clip::of(prefab)));
        } else {
            self.open(&id, None)?;
        }
        if save && !self.is_starter() {
            self.save_then(vec![id], None)?;
        }
        Ok(())
    }

    /// Makes an asset and saves it, without opening it.
    pub(super) fn add(&mut self, name: &str, asset: Asset) -> Result<()> {
        let id = self.workspace.create(name, asset)?;
        if !self.is_starter() {
            self.save_now(&id)?;
        }
        Ok(())
    }

    /// Makes a prefab of the map on show, so that it can be painted on.
    pub(super) fn open_as_level(&mut self) -> Result<()> {
        let Tab { source, seed, .. } = &self.tabs[self.active];
        let library = self.workspace.library();
        let blueprint = source.blueprint(library)?;
        let level = source.level(&blueprint, *seed, &Progress::default())?;
        if level.width().max(level.height()) > PREFAB_SIDE {
            fail!(
                "the map is {}, and the limit for a prefab is {PREFAB_SIDE}×{PREFAB_SIDE}",
                level.size()
            );
        }
        let prefab = level_to_prefab(&level, library);
        let stem = format!("{}-{}", source.name().replace('.', "-"), level.seed);
        let name = self.workspace.free_name(Kind::Prefab, &stem);
        if name.is_empty() {
            fail!("no name could be made for a Level of \"{}\"", source.name());
        }
        self.try_carry_out(Intent::Create {
            name,
            asset: prefab.into(),
            save: false,
        })
    }

    /// Shows an asset in its tab, which is added if need be, and goes to a cell of it.
    pub(super) fn open(&mut self, id: &Id, at: Option<Pos>) -> Result<()> {
        // Fails if there is no such asset.
        self.workspace.library().asset(id)?;
        match self.tabs.iter().position(|tab| tab.source.id() == Some(id)) {
            Some(index) => self.select_tab(index),
            None => self.add_tab(Source::Asset(id.clone()), FIRST_SEED),
        }
        if let Some(at) = at
            && let Pane::Paint(pane) = &mut self.tabs[self.active].pane
        {
            pane.go_to(at);
        }
        Ok(())
    }

    /// Adds a tab at the end, and selects it.
    pub(super) fn add_tab(&mut self, source: Source, seed: u64) {
        let tab = Tab::new(source, seed, self.workspace.library());
        self.tabs.push(tab);
        self.select_tab(self.tabs.len() - 1);
    }

    pub(super) fn select_tab(&mut self, index: usize) {
        self.active = index.min(self.tabs.len().saturating_sub(1));
        self.painter.leave_prefab();
        self.attend(Attention::Document);
    }

    /// Makes an edit that is an undo step of its own.
    pub(super) fn commit(&mut self, id: &Id, label: &str, asset: Asset) {
        let (asset, gesture) = (self.as_stored(id, asset), self.gesture.advance());
        self.workspace.edit(id, label, asset, gesture);
        self.gesture.advance();
    }

    /// Saves documents in turn, and then carries out `then`. If one needs an answer first, the
    /// rest of the work goes into the dialog that asks.
    pub(super) fn save_then(&mut self, ids: Vec<Id>, then: Option<Box<Intent>>) -> Result<()> {
        let has_nowhere_to_go =
            |id: &Id| self.workspace.is_unsaved(id) && self.workspace.project().path(id).is_err();
        if ids.iter().any(has_nowhere_to_go) {
            if self.is_starter() {
                self.offer_project(Intent::SaveThen(ids, then));
            }
            return Ok(());
        }
        for (index, id) in ids.iter().enumerate() {
            if self.workspace.is_in_conflict(id) {
                // Resolving a conflict does not save, so this document is among the rest.
                let rest = Intent::SaveThen(ids[index..].to_vec(), then);
                let question = Question::Conflict(id.clone(), Some(Box::new(rest)));
                self.dialog = Some(Dialog::Question(question));
                return Ok(());
            }
            if self.workspace.is_unsaved(id) && self.workspace.project().would_lose_comments(id) {
                let rest = Intent::SaveThen(ids[index + 1..].to_vec(), then);
                let question = Question::Comments(id.clone(), Box::new(rest));
                self.dialog = Some(Dialog::Question(question));
                return Ok(());
            }
            self.save_now(id)?;
        }
        self.save_settings();
        if let Some(then) = then {
            self.try_carry_out(*then)?;
        }
        Ok(())
    }

    /// Saves a document with no questions asked.
    pub(super) fn save_now(&mut self, id: &Id) -> Result<()> {
        let was_unsaved = self.workspace.is_unsaved(id);
        let about_comments = match self.workspace.save(id)? {
            Some(copy) => format!(" Its comments are kept in {}.", copy.display()),
            None => String::new(),
        };
        let file = self.workspace.library().file(id);
        self.dock.log(if was_unsaved {
            format!("Saved {}.{about_comments}", file.display())
        } else {
            format!("{} has no unsaved edits.", id.name)
        });
        Ok(())
    }

    /// The edits go to the new name, and the old one goes back to what is saved.
    pub(super) fn save_as(&mut self, id: &Id, name: &str) -> Result<()> {
        if self.is_starter() {
            self.offer_project(Intent::SaveAs(id.clone(), name.to_owned()));
            return Ok(());
        }
        let asset = self.workspace.library().asset(id)?.clone();
        let copy = self.workspace.create(name, asset)?;
        if let Err(error) = self.workspace.save(&copy) {
            self.workspace.discard(&copy);
            return Err(error);
        }
        self.workspace.discard(id);
        self.redirect_tabs(id, &copy);
        Ok(())
    }

    fn redirect_tabs(&mut self, old: &Id, new: &Id) {
        let played = self
            .play
            .as_mut()
            .and_then(PlayPane::playable_mut)
            .map(|played| &mut played.source);
        for source in self
            .tabs
            .iter_mut()
            .map(|tab| &mut tab.source)
            .chain(played)
        {
            if source.id() == Some(old) {
                *source = Source::Asset(new.clone());
            }
        }
    }

    /// Whether an asset is one of the starter's own, and not one that was made since it opened.
    fn is_read_only(&self, id: &Id) -> bool {
        self.is_starter() && self.workspace.project().library.contains(id)
    }

    pub(super) fn delete(&mut self, id: Id) -> Result<()> {
        if self.is_read_only(&id) {
            self.offer_project(Intent::Delete(id));
            return Ok(());
        }
        self.workspace.delete(&id)?;
        self.tabs.retain(|tab| tab.source.id() != Some(&id));
        self.select_tab(self.active);
        Ok(())
    }

    /// Whether the latest change was a deletion, which Undo then takes back.
    pub(super) fn has_just_deleted(&self) -> bool {
        self.workspace
            .last_deleted()
            .is_some_and(|(_, is_latest)| is_latest)
    }

    pub(super) fn undelete(&mut self) -> Result<()> {
        let id = self.workspace.undelete()?;
        self.open(&id, None)
    }

    pub(super) fn close_tab(&mut self, index: usize) {
        let Some(tab) = self.tabs.get(index) else {
            return;
        };
        if let Some(id) = tab.source.id() {
            if self.workspace.is_unsaved(id) {
                let retry = Box::new(Intent::CloseTab(index));
                self.dialog = Some(Dialog::Unsaved(vec![id.clone()], retry));
                return;
            }
            self.workspace.discard(id);
        }
        self.tabs.remove(index);
        if index < self.active {
            self.active -= 1;
        }
        self.select_tab(self.active);
    }

    pub(super) fn quit(&mut self) {
        let unsaved = self.workspace.unsaved();
        if unsaved.is_empty() {
            self.save_settings();
            self.quitting = true;
            self.jobs.ctx.send_viewport_cmd(ViewportCommand::Close);
        } else {
            let retry = Box::new(Intent::Command(Command::Quit));
            self.dialog = Some(Dialog::Unsaved(unsaved, retry));
        }
    }
}
