//! Carries out commands and intents. Every change to the editor's state goes through here.

use super::panes::Page;
use std::hash::{BuildHasher, RandomState};

use super::app::{App, FIRST_SEED};
use super::command::Command;
use super::context::Intent;
use super::dialogs::{Dialog, Naming, Purpose};
use super::panes::PlayPane;
use super::tab::{Pane, Source, Tab};
use crate::content::{Asset, Id, Kind, Prefab};
use crate::draw::MapStyle;
use crate::edit::{Clip, Ink, NewAsset, Tool};
use crate::error::{Result, fail};
use crate::grid::{BitGrid, Pos, Transform};

impl App {
    /// Whether a command would do something now.
    pub fn can(&self, command: Command) -> bool {
        use Command::*;
        let (tab, id) = (self.tab(), self.tab().and_then(|tab| tab.source.id()));
        let history = id.and_then(|id| self.workspace.history(id));
        let has_selection = || {
            self.open_prefab()
                .is_some_and(|(_, prefab)| self.painter.selection(&prefab).is_some())
        };
        command.scope().covers(self.mode())
            && match command {
                Save | SaveAs | Duplicate | Rename | Delete => id.is_some(),
                SaveAll => !self.workspace.unsaved().is_empty(),
                Close => tab.is_some(),
                NextTab | PreviousTab => self.tabs.len() > 1,
                Undo => {
                    history.is_some_and(|history| history.cursor() > 0) || self.has_just_deleted()
                }
                Undelete => self.workspace.last_deleted().is_some(),
                Redo => {
                    history.is_some_and(|history| history.cursor() + 1 < history.labels().len())
                }
                Export | ExportSheet | Play | PlayHere | Fit => {
                    tab.is_some_and(|tab| !matches!(tab.pane, Pane::Asset(_)))
                }
                OpenAsLevel => tab.is_some_and(|tab| matches!(tab.pane, Pane::Map(_))),
                UseSheet | ShowSurvey | ShowTune => id.is_some_and(|id| id.kind == Kind::Preset),
                RandomSeed | PreviousSeed | NextSeed => {
                    id.is_some_and(|id| matches!(id.kind, Kind::Preset | Kind::Prefab))
                }
                SiegePause | SiegeStep | ForceNext | CallPack | CallSpread => tab.is_some_and(
                    |tab| matches!(&tab.pane, Pane::Map(pane) if pane.siege_case().is_some()),
                ),
                Cut | Copy | Clear | Nudge(_) => has_selection(),
                KeepStamp => has_selection() || self.painter.stamp().is_some(),
                _ => true,
            }
    }

    pub fn carry_out(&mut self, intent: Intent) {
        if let Err(error) = self.attempt(intent) {
            self.dock.note(error.to_string());
            self.dialog = Some(Dialog::Failure(error));
        }
    }

    pub(super) fn attempt(&mut self, intent: Intent) -> Result<()> {
        match intent {
            Intent::Command(command) if self.can(command) => self.run_command(command)?,
            Intent::Command(_) => {}
            Intent::Show(dialog) => self.dialog = Some(dialog),
            Intent::Open(id, at) => self.open(&id, at)?,
            Intent::SelectTab(index) => self.select_tab(index),
            Intent::CloseTab(index) => self.close_tab(index),
            Intent::SetSeed(seed) => self
                .tabs
                .get_mut(self.active)
                .into_iter()
                .for_each(|tab| tab.seed = seed),
            Intent::Replay(survey, seed) => {
                self.play_tools.options = <_>::default();
                self.play = Some(PlayPane::replay(*survey, seed));
            }
            Intent::Add(name, asset) => {
                let id = self.workspace.create(&name, asset)?;
                if self.workspace.project().root().is_some() {
                    self.save_now(&id)?;
                }
            }
            Intent::Recover { orphan, restore } => self.recover(&orphan, restore)?,
            Intent::Settle {
                id,
                keep_ours,
                then,
            } => self.settle_conflict(&id, keep_ours, then)?,
            Intent::SaveAnyway(id, then) => {
                self.save_now(&id).and_then(|()| self.attempt(*then))?
            }
            Intent::Take(paths) => self.take_files(&paths)?,
            Intent::Edit { id, label, asset } => {
                self.workspace.edit(&id, &label, asset, self.gesture)
            }
            Intent::Commit { id, label, asset } => self.commit(&id, &label, asset),
            Intent::Seek(id, step) => self.workspace.seek(&id, step),
            Intent::Create { name, asset, save } => self.create(&name, asset, save)?,
            Intent::SaveAs(id, name) => self.save_as(&id, &name)?,
            Intent::Rename(id, name) => self.rename(id, name)?,
            Intent::Delete(id) => self.delete(id)?,
            Intent::Resize { id, size, offset } => {
                let resized = self
                    .workspace
                    .library()
                    .find::<Prefab>(&id.name)
                    .map(|prefab| prefab.reframed(size, offset));
                resized
                    .into_iter()
                    .for_each(|prefab| self.commit(&id, "Resize", prefab.into()));
            }
            Intent::Paste(text) => {
                // Our own text stands for the clip that it was made from, which has all three layers.
                let own = self
                    .clipboard
                    .clone()
                    .filter(|clip| clip.to_text().lines().eq(text.lines()));
                self.painter
                    .choose(Ink::Stamp(own.map_or_else(|| Clip::from_text(&text), Ok)?));
            }
            Intent::SaveThen(ids, then) => self.save_then(ids, then)?,
            Intent::DiscardThen(ids, then) => {
                ids.iter().for_each(|id| self.workspace.discard(id));
                self.attempt(*then)?;
            }
            Intent::UsePath(purpose, path) => self.use_path(purpose, &path)?,
            Intent::Note(text) => self.dock.note(text),
            Intent::Fail(error) => return Err(error),
        }
        Ok(())
    }

    fn run_command(&mut self, command: Command) -> Result<()> {
        use Command::*;
        let (seed, tabs) = (
            self.tab().map_or(FIRST_SEED, |tab| tab.seed),
            self.tabs.len(),
        );
        match command {
            Palette => self.dialog = Some(Dialog::Palette(<_>::default())),
            Help => self.dialog = Some(Dialog::Help),
            ToggleGrid => self.settings.grid ^= true,
            ToggleLight => self.settings.light ^= true,
            ToggleAscii => {
                self.settings.style = if self.settings.style == MapStyle::Ascii {
                    MapStyle::Tiles
                } else {
                    MapStyle::Ascii
                }
            }
            Quit => self.quit(),
            Import => self.choose_path(Purpose::Import)?,
            Undo | Undelete if command == Undelete || self.has_just_deleted() => self
                .workspace
                .undelete()
                .and_then(|id| self.open(&id, None))?,
            ShowSurvey => self.dock.turn_to(Page::Survey),
            ShowTune => self.dock.turn_to(Page::Tune),
            New => {
                self.dialog = Some(Dialog::naming(
                    Naming::New(NewAsset::Quarter),
                    &self.workspace,
                ))
            }
            Open => self.choose_path(Purpose::Open)?,
            OpenProject => self.choose_path(Purpose::OpenProject)?,
            NewProject => self.choose_path(Purpose::NewProject)?,
            UseSheet => self.in_a_project(Intent::Command(UseSheet), |app| {
                app.choose_path(Purpose::UseSheet)
            })?,
            ExportSheet => self.choose_path(Purpose::ExportSheet)?,
            SaveRecording => self.choose_path(Purpose::SaveRecording)?,
            SaveAll => self.save_then(self.workspace.unsaved(), None)?,
            Export => self.dialog = Some(Dialog::export(self)),
            Close => self.close_tab(self.active),
            NextTab => self.select_tab((self.active + 1) % tabs),
            PreviousTab => self.select_tab((self.active + tabs - 1) % tabs),
            OpenAsLevel => self.open_as_level()?,
            // Short enough to read out to a colleague.
            RandomSeed => self.attempt(Intent::SetSeed(
                RandomState::new().hash_one(seed) % 1_000_000,
            ))?,
            PreviousSeed => self.attempt(Intent::SetSeed(seed.wrapping_sub(1)))?,
            NextSeed => self.attempt(Intent::SetSeed(seed.wrapping_add(1)))?,
            Fit => self.tabs[self.active].fit(),
            Play | PlayHere => {
                self.play = Some(PlayPane::start(
                    self.tabs[self.active]
                        .playable(self.workspace.library(), command == PlayHere)?,
                ))
            }
            Stop if self.play.as_mut().is_some_and(PlayPane::stop_aiming) => {}
            Stop => self.play = None,
            SiegePause | SiegeStep | ForceNext | CallPack | CallSpread => {
                if let Pane::Map(pane) = &mut self.tabs[self.active].pane {
                    pane.siege.run_command(command);
                }
            }
            Save | SaveAs | Duplicate | Rename | Delete | Undo | Redo => {
                self.run_document_command(command)?
            }
            _ => match &mut self.play {
                Some(play) => play.run_command(command),
                None => self.run_painter_command(command)?,
            },
        }
        Ok(())
    }

    fn has_just_deleted(&self) -> bool {
        self.workspace
            .last_deleted()
            .is_some_and(|(_, is_latest)| is_latest)
    }

    fn run_document_command(&mut self, command: Command) -> Result<()> {
        let Some(id) = self.active_id() else {
            return Ok(());
        };
        let step = self
            .workspace
            .history(&id)
            .map_or(0, |history| history.cursor());
        match command {
            Command::Save => self.save_then(vec![id], None)?,
            Command::Undo => self.workspace.seek(&id, step.saturating_sub(1)),
            Command::Redo => self.workspace.seek(&id, step + 1),
            Command::SaveAs => {
                self.dialog = Some(Dialog::naming(Naming::SaveAs(id), &self.workspace))
            }
            Command::Duplicate => {
                self.dialog = Some(Dialog::naming(Naming::Duplicate(id), &self.workspace))
            }
            Command::Rename => {
                self.dialog = Some(Dialog::naming(Naming::Rename(id), &self.workspace))
            }
            _ => self.dialog = Some(Dialog::delete(id, &self.workspace)),
        }
        Ok(())
    }

    fn open_prefab(&self) -> Option<(Id, std::sync::Arc<Prefab>)> {
        let id = self.active_id().filter(|id| id.kind == Kind::Prefab)?;
        self.workspace
            .library()
            .find::<Prefab>(&id.name)
            .map(|prefab| (id, prefab.clone()))
    }

    fn run_painter_command(&mut self, command: Command) -> Result<()> {
        let Some((id, prefab)) = self.open_prefab() else {
            return Ok(());
        };
        let painter = &mut self.painter;
        match command {
            Command::Tool(tool) => painter.tool = tool,
            Command::Layer(layer) => painter.choose_layer(layer),
            Command::Deselect => painter.cancel(),
            Command::SelectAll => {
                painter.tool = Tool::Select;
                painter.select(Some(!&BitGrid::new(prefab.size())));
            }
            Command::Copy | Command::Cut | Command::Clear => {
                if let Some(clip) = painter.copy(&prefab).filter(|_| command != Command::Clear) {
                    self.jobs.ctx.copy_text(clip.to_text());
                    self.clipboard = Some(clip);
                }
                if command != Command::Copy {
                    self.commit(&id, &command.label(), self.painter.cleared(&prefab).into());
                }
            }
            Command::Paste => {
                // Whatever is on the system's clipboard arrives as an event, and then takes over.
                self.jobs
                    .ctx
                    .send_viewport_cmd(egui::ViewportCommand::RequestPaste);
                self.clipboard
                    .clone()
                    .into_iter()
                    .for_each(|clip| painter.choose(Ink::Stamp(clip)));
            }
            Command::KeepStamp => {
                let clip = painter.copy(&prefab).or(painter.stamp().cloned());
                self.dialog =
                    clip.map(|clip| Dialog::naming(Naming::Stamp(Box::new(clip)), &self.workspace));
            }
            Command::Resize => self.dialog = Some(Dialog::resize(id, prefab.size())),
            Command::Nudge(direction) => {
                self.rearrange(&id, &prefab, Transform::default(), direction.offset())?
            }
            Command::FlipAcross => {
                self.rearrange(&id, &prefab, Transform::FLIP_ACROSS, Pos::default())?
            }
            Command::FlipDown => {
                self.rearrange(&id, &prefab, Transform::FLIP_DOWN, Pos::default())?
            }
            Command::Rotate => {
                self.rearrange(&id, &prefab, Transform::CLOCKWISE, Pos::default())?
            }
            Command::RotateBack => {
                self.rearrange(&id, &prefab, Transform::ANTICLOCKWISE, Pos::default())?
            }
            _ => {}
        }
        Ok(())
    }

    /// Turns or moves the selection; with none, turns what is on the brush.
    fn rearrange(&mut self, id: &Id, prefab: &Prefab, transform: Transform, by: Pos) -> Result<()> {
        if self.painter.selection(prefab).is_some() {
            let change = self.painter.rearrange(prefab, transform, by)?;
            self.commit(id, change.label, change.prefab.into());
        } else if !self.painter.turn_ink(transform) {
            self.dock.note(
                "There is nothing to turn: select some cells, or take up a stamp or a machine."
                    .to_owned(),
            );
        }
        Ok(())
    }

    pub(super) fn commit(&mut self, id: &Id, label: &str, asset: Asset) {
        self.workspace
            .edit(id, label, asset, self.gesture.advance());
        self.gesture.advance();
    }

    pub(super) fn select_tab(&mut self, index: usize) {
        self.active = index.min(self.tabs.len().saturating_sub(1));
        self.painter.leave_prefab();
    }

    pub(super) fn open(&mut self, id: &Id, at: Option<Pos>) -> Result<()> {
        self.workspace.library().asset(id)?;
        let index = self
            .tabs
            .iter()
            .position(|tab| tab.source.id() == Some(id))
            .unwrap_or(self.tabs.len());
        if index == self.tabs.len() {
            self.tabs.push(Tab::new(
                Source::Asset(id.clone()),
                FIRST_SEED,
                self.workspace.library(),
            ));
        }
        self.select_tab(index);
        if let (Pane::Paint(pane), Some(at)) = (&mut self.tabs[index].pane, at) {
            pane.go_to(at);
        }
        Ok(())
    }

    fn open_as_level(&mut self) -> Result<()> {
        let (tab, library) = (&self.tabs[self.active], self.workspace.library());
        let level = tab
            .source
            .level(&tab.source.blueprint(library)?, tab.seed, &<_>::default())?;
        let prefab = crate::generate::level_to_prefab(&level, library)?;
        let name = self.workspace.free_name(
            Kind::Prefab,
            &format!("{}-{}", tab.source.name().replace('.', "-"), level.seed),
        );
        if name.is_empty() {
            fail!(
                "no name could be made for a Level of \"{}\"",
                tab.source.name()
            );
        }
        self.create(&name, prefab.into(), false)
    }
}
