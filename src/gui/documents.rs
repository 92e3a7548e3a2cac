//! A document's life in the editor: creating, saving, renaming, deleting and closing it.

use super::app::App;
use super::command::Command;
use super::context::Intent;
use super::dialogs::Question;
use super::dialogs::{Dialog, Purpose};
use super::tab::Source;
use crate::content::{Asset, Id, Kind, Prefab, Role};
use crate::edit::{Clip, Ink};
use crate::error::Result;

impl App {
    /// Does something that writes to the project. The starter is first made into one, then it is tried again.
    pub(super) fn in_a_project(
        &mut self,
        again: Intent,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if self.workspace.project().root().is_some() {
            return write(self);
        }
        let purpose = Purpose::AdoptStarter(Box::new(again));
        let suggestion = self.suggested_path(&purpose);
        self.dialog = Some(Dialog::path(purpose, &suggestion));
        Ok(())
    }

    pub(super) fn save_then(&mut self, ids: Vec<Id>, then: Option<Box<Intent>>) -> Result<()> {
        if ids
            .iter()
            .any(|id| self.workspace.is_unsaved(id) && self.workspace.project().path(id).is_err())
        {
            return self.in_a_project(Intent::SaveThen(ids, then), |_| Ok(()));
        }
        for (index, id) in ids.iter().enumerate() {
            let (is_in_conflict, is_unsaved) = (
                self.workspace.is_in_conflict(id),
                self.workspace.is_unsaved(id),
            );
            if is_in_conflict || is_unsaved && self.workspace.project().would_lose_comments(id) {
                let rest = Box::new(Intent::SaveThen(
                    ids[index + usize::from(!is_in_conflict)..].to_vec(),
                    then,
                ));
                let question = if is_in_conflict {
                    Question::Conflict(id.clone(), Some(rest))
                } else {
                    Question::Comments(id.clone(), rest)
                };
                self.dialog = Some(Dialog::Question(question));
                return Ok(());
            }
            self.save_now(id)?;
        }
        self.save_settings();
        then.map_or(Ok(()), |then| self.attempt(*then))
    }

    pub(super) fn save_now(&mut self, id: &Id) -> Result<()> {
        let was_unsaved = self.workspace.is_unsaved(id);
        let kept = self
            .workspace
            .save(id)?
            .map(|copy| format!(" Its comments are kept in {}.", copy.display()))
            .unwrap_or_default();
        let file = self.workspace.library().file(id);
        self.dock.note(if was_unsaved {
            format!("Saved {}.{kept}", file.display())
        } else {
            format!("{} has no unsaved edits.", id.name)
        });
        Ok(())
    }

    pub(super) fn create(&mut self, name: &str, asset: Asset, save: bool) -> Result<()> {
        let id = self.workspace.create(name, asset)?;
        match self
            .workspace
            .library()
            .find::<Prefab>(name)
            .filter(|prefab| id.kind == Kind::Prefab && prefab.role == Role::Stamp && save)
        {
            // Keeping a stamp does not take the designer away from what they are painting.
            Some(stamp) => self.painter.choose(Ink::Stamp(Clip::of(stamp))),
            None => self.open(&id, None)?,
        }
        if save && self.workspace.project().root().is_some() {
            self.save_then(vec![id], None)
        } else {
            Ok(())
        }
    }

    /// The edits go to the new name, and the old one goes back to what is saved.
    pub(super) fn save_as(&mut self, id: &Id, name: &str) -> Result<()> {
        self.in_a_project(Intent::SaveAs(id.clone(), name.to_owned()), |app| {
            let copy = app
                .workspace
                .create(name, app.workspace.library().asset(id)?.clone())?;
            app.workspace
                .save(&copy)
                .inspect_err(|_| app.workspace.discard(&copy))?;
            app.workspace.discard(id);
            app.retitle(id, &copy);
            Ok(())
        })
    }

    fn retitle(&mut self, old: &Id, new: &Id) {
        self.tabs
            .iter_mut()
            .filter(|tab| tab.source.id() == Some(old))
            .for_each(|tab| tab.source = Source::Asset(new.clone()));
    }

    /// Runs `change` at once on a thing that was never saved, and otherwise once there is a project.
    fn change_file_of(
        &mut self,
        id: &Id,
        again: Intent,
        change: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if self.workspace.project().library.contains(id) {
            self.in_a_project(again, change)
        } else {
            change(self)
        }
    }

    pub(super) fn rename(&mut self, id: Id, name: String) -> Result<()> {
        self.change_file_of(&id, Intent::Rename(id.clone(), name.clone()), |app| {
            app.workspace
                .rename(&id, &name)
                .map(|new| app.retitle(&id, &new))
        })
    }

    pub(super) fn delete(&mut self, id: Id) -> Result<()> {
        self.change_file_of(&id, Intent::Delete(id.clone()), |app| {
            app.workspace.delete(&id)?;
            app.tabs.retain(|tab| tab.source.id() != Some(&id));
            app.select_tab(app.active);
            Ok(())
        })
    }

    pub(super) fn close_tab(&mut self, index: usize) {
        let Some(id) = self.tabs.get(index).map(|tab| tab.source.id().cloned()) else {
            return;
        };
        if let Some(id) = id.clone().filter(|id| self.workspace.is_unsaved(id)) {
            self.dialog = Some(Dialog::Unsaved(vec![id], Box::new(Intent::CloseTab(index))));
            return;
        }
        id.iter().for_each(|id| self.workspace.discard(id));
        self.tabs.remove(index);
        self.select_tab(self.active.saturating_sub(usize::from(index < self.active)));
    }

    pub(super) fn quit(&mut self) {
        let unsaved = self.workspace.unsaved();
        if unsaved.is_empty() {
            self.save_settings();
            self.quitting = true;
            self.jobs
                .ctx
                .send_viewport_cmd(egui::ViewportCommand::Close);
        } else {
            self.dialog = Some(Dialog::Unsaved(
                unsaved,
                Box::new(Intent::Command(Command::Quit)),
            ));
        }
    }
}
