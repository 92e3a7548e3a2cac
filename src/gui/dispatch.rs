//! Carries out commands and intents. Every change to the editor's state goes through here.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};

use super::app::App;
use super::command::{Command, Scope};
use super::dialogs::Dialog;
use super::intent::{DialogRequest, Intent, Naming, Purpose};
use super::panes::{Attention, Page, PlayPane};
use super::source::Source;
use super::tab::{Pane, Tab};
use crate::content::Kind;
use crate::draw::MapStyle;
use crate::edit::NewAsset;
use crate::error::Result;
use crate::play::Options;

impl App {
    /// Whether a command would do something now.
    pub fn can(&self, command: Command) -> bool {
        use Command::*;
        if !self.shows(command.scope()) {
            return false;
        }
        let pane = self.tab().map(|tab| &tab.pane);
        let id = self.tab().and_then(|tab| tab.source.id());
        let kind = id.map(|id| id.kind);
        let history = id.and_then(|id| self.workspace.history(id));
        match command {
            Save | SaveAs | Duplicate | Rename | Delete => id.is_some(),
            SaveAll => !self.workspace.unsaved().is_empty(),
            Close => pane.is_some(),
            NextTab | PreviousTab => self.tabs.len() > 1,
            Undo => {
                history.is_some_and(|history| history.cursor() > 0)
                    || self.has_just_deleted()
                    || self.has_just_renamed()
            }
            UndoRename => self.workspace.last_rename().is_some(),
            Undelete => self.workspace.last_deleted().is_some(),
            Redo => history.is_some_and(|history| history.cursor() + 1 < history.labels().len()),
            ExportAgain => !self.remembered_exports().is_empty(),
            Export | ExportSheet | PlayHere => self.tab().is_some_and(Tab::is_playable),
            Play => self
                .tab()
                .is_some_and(|tab| tab.is_playable() || self.play.is_some()),
            Resume => self.play.is_some() && self.mode() != Scope::Playing,
            EditBeside => self.mode() == Scope::Playing,
            EndRun => self.play.is_some(),
            Retrace => self.play.as_ref().is_some_and(PlayPane::can_retrace),
            OpenAsLevel => matches!(pane, Some(Pane::Map(_))),
            UseSheet | ShowSurvey | ShowTune => kind == Some(Kind::Preset),
            RandomSeed | PreviousSeed | NextSeed => {
                matches!(kind, Some(Kind::Preset | Kind::Prefab | Kind::Palette))
            }
            HideUnused => self.workspace.project().is_from_starter(),
            ShowHidden => !self.workspace.project().hidden().is_empty(),
            Fit => pane.is_some(),
            SiegePause | SiegeStep | ForceNext | CallPack | CallSpread => {
                matches!(pane, Some(Pane::Map(map)) if map.siege_case().is_some())
            }
            Cut | Copy | Nudge(_) => self.has_selection(),
            Clear => self.has_selection() || self.has_selected_thing(),
            KeepStamp => self.has_selection() || self.painter.stamp().is_some(),
            Steer => matches!(pane, Some(Pane::Map(map)) if map.can_steer()),
            KeepCells | ReleaseCells | Reroll => {
                self.has_selection() && self.active_region().is_some()
            }
            MoreLikeThis => self.has_selection() || kind == Some(Kind::Prefab),
            Resize | TurnPrefab | TurnPrefabBack | FlipPrefab => kind == Some(Kind::Prefab),
            _ => true,
        }
    }

    /// Carries out an intent, and shows the error if it fails.
    pub fn carry_out(&mut self, intent: Intent) {
        if let Err(error) = self.try_carry_out(intent) {
            self.dock.log_error(&error);
            self.dialog = Some(Dialog::Failure(error));
        }
    }

    pub(super) fn try_carry_out(&mut self, intent: Intent) -> Result<()> {
        match intent {
            Intent::Command(command) if self.can(command) => self.run_command(command)?,
            Intent::Command(_) => {}
            Intent::Show(DialogRequest::Name(naming)) => self.ask_for_name(naming),
            Intent::Show(DialogRequest::Delete(id)) => self.ask_to_delete(id),
            Intent::Show(DialogRequest::Hide(id)) => self.ask_to_hide(Some(id)),
            Intent::Show(DialogRequest::Field(owner, name)) => {
                self.dialog = Some(Dialog::field(
                    owner,
                    name.as_deref(),
                    self.workspace.library(),
                ));
            }
            Intent::ChangeField(change) => self.change_field(change)?,
            Intent::Watch(run) => self.play = Some(PlayPane::watch(run.play()?)),
            Intent::Hide(ids) => self.hide(ids)?,
            Intent::TileWith(sheet) => self.tile_with(sheet)?,
            Intent::Open(id, at) => self.open(&id, at)?,
            Intent::OpenMap(title, level) => {
                let seed = level.seed;
                self.add_tab(Source::Map(title, level), seed);
            }
            Intent::SelectTab(index) => self.select_tab(index),
            Intent::CloseTab(index) => self.close_tab(index),
            Intent::SetSeed(seed) => self.set_seed(seed),
            Intent::Replay(survey, seed) => {
                self.set_seed(seed);
                self.play_tools.options = Options::default();
                self.play = Some(PlayPane::replay(*survey, seed));
            }
            Intent::Add(name, asset) => self.add(&name, asset)?,
            Intent::Recover { orphan, restore } => self.recover(&orphan, restore)?,
            Intent::ResolveConflict {
                id,
                keep_ours,
                then,
            } => self.resolve_conflict(&id, keep_ours, then)?,
            Intent::SaveAnyway(id, then) => {
                self.save_now(&id)?;
                self.try_carry_out(*then)?;
            }
            Intent::OpenOrImport(paths) => self.open_or_import(&paths)?,
            Intent::Edit { id, label, asset } => {
                let asset = self.as_stored(&id, asset);
                self.workspace.edit(&id, &label, asset, self.gesture)
            }
            Intent::Commit { id, label, asset } => self.commit(&id, &label, asset),
            Intent::Seek(id, step) => self.workspace.seek(&id, step),
            Intent::Create { name, asset, save } => self.create(&name, asset, save)?,
            Intent::SaveAs(id, name) => self.save_as(&id, &name)?,
            Intent::Rename(rename) => self.rename(rename)?,
            Intent::RenameAnyway(rename) => self.rename_now(&rename)?,
            Intent::Delete(id) => self.delete(id)?,
            Intent::Resize { id, size, offset } => self.resize_prefab(&id, size, offset),
            Intent::Paste(text) => self.paste_text(&text)?,
            Intent::SaveThen(ids, then) => self.save_then(ids, then)?,
            Intent::DiscardThen(ids, then) => {
                for id in &ids {
                    self.workspace.discard(id);
                }
                self.try_carry_out(*then)?;
            }
            Intent::ChoosePath(purpose) => self.choose_path(purpose)?,
            Intent::UsePath(purpose, path) => self.use_path(purpose, &path)?,
            Intent::ImportWhole(path, mapping) => self.import_whole(path, mapping)?,
            Intent::Note(text) => self.dock.log(text),
            Intent::Fail(error) => return Err(error),
        }
        Ok(())
    }

    /// Runs a command that [`Self::can`] has allowed.
    fn run_command(&mut self, command: Command) -> Result<()> {
        use Command::*;
        let seed = self.active_seed();
        let tab_count = self.tabs.len();
        match command {
            Palette => self.dialog = Some(Dialog::palette()),
            Help => self.dialog = Some(Dialog::Help),
            ToggleGrid => self.settings.grid = !self.settings.grid,
            ToggleLight => self.settings.light = !self.settings.light,
            ToggleAscii => self.toggle_ascii(),
            Quit => self.quit(),
            Import => self.choose_path(Purpose::Import)?,
            Undelete => self.undelete()?,
            Undo if self.has_just_deleted() => self.undelete()?,
            UndoRename => self.undo_rename()?,
            Undo if self.has_just_renamed() => self.undo_rename()?,
            ShowSurvey => self.dock.show_page(Page::Survey),
            ShowTune => self.dock.show_page(Page::Tune),
            New => {
                let library = self.workspace.library();
                let first = NewAsset::all().find(|template| template.lacks(library).is_none());
                self.ask_for_name(Naming::New(first.unwrap_or(NewAsset::Room)));
            }
            Welcome => self.dialog = Some(Dialog::Welcome),
            NewBlankProject => self.choose_path(Purpose::NewBlankProject)?,
            AddSheet => self.choose_path(Purpose::AddSheet)?,
            HideUnused => self.ask_to_hide(None),
            ShowHidden => self.hide(BTreeSet::new())?,
            Open => self.choose_path(Purpose::Open)?,
            OpenProject => self.choose_path(Purpose::OpenProject)?,
            NewProject => self.choose_path(Purpose::NewProject)?,
            UseSheet if self.is_starter() => self.offer_project(Intent::Command(UseSheet)),
            UseSheet => self.choose_path(Purpose::UseSheet)?,
            ExportSheet => self.choose_path(Purpose::ExportSheet)?,
            SaveRecording => self.choose_path(Purpose::SaveRecording)?,
            SaveAll => self.save_then(self.workspace.unsaved(), None)?,
            Export => self.open_export_dialog(),
            ExportAgain => self.export_again()?,
            Pack => self.open_pack_dialog(),
            Close => self.close_tab(self.active),
            NextTab => self.select_tab((self.active + 1) % tab_count),
            PreviousTab => self.select_tab((self.active + tab_count - 1) % tab_count),
            OpenAsLevel => self.open_as_level()?,
            // Short enough to read out to a colleague.
            RandomSeed => self.set_seed(RandomState::new().hash_one(seed) % 1_000_000),
            PreviousSeed => self.set_seed(seed.wrapping_sub(1)),
            NextSeed => self.set_seed(seed.wrapping_add(1)),
            Fit => self.tabs[self.active].fit(),
            Steer | KeepCells | ReleaseCells | Reroll | MoreLikeThis => {
                self.run_steering_command(command)?
            }
            Play | PlayHere => self.play(command == PlayHere)?,
            Resume => self.attend(Attention::Run),
            EndRun => self.play = None,
            Pace(pace) => self.settings.pace = pace,
            SiegePause | SiegeStep | ForceNext | CallPack | CallSpread => {
                if let Pane::Map(pane) = &mut self.tabs[self.active].pane {
                    pane.siege.run_command(command);
                }
            }
            Save | SaveAs | Duplicate | Rename | Delete | Undo | Redo => {
                self.run_document_command(command)?
            }
            _ if command.scope() == Scope::Playing => self.run_play_command(command),
            _ => self.run_painter_command(command)?,
        }
        Ok(())
    }

    fn run_document_command(&mut self, command: Command) -> Result<()> {
        let Some(id) = self.active_id() else {
            return Ok(());
        };
        let history = self.workspace.history(&id);
        let step = history.map_or(0, |history| history.cursor());
        match command {
            Command::Save => self.save_then(vec![id], None)?,
            Command::Undo => self.workspace.seek(&id, step.saturating_sub(1)),
            Command::Redo => self.workspace.seek(&id, step + 1),
            Command::SaveAs => self.ask_for_name(Naming::SaveAs(id)),
            Command::Duplicate => self.ask_for_name(Naming::Duplicate(id)),
            Command::Rename => self.ask_for_name(Naming::Rename(id)),
            Command::Delete => self.ask_to_delete(id),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn set_seed(&mut self, seed: u64) {
        if let Some(tab) = self.tabs.get_mut(self.active) {
            tab.seed = seed;
        }
    }

    fn toggle_ascii(&mut self) {
        self.settings.style = match self.settings.style {
            MapStyle::Ascii => MapStyle::Tiles,
            MapStyle::Tiles => MapStyle::Ascii,
        };
    }
}
