//! The editor's state, and the steps of one frame.

use std::collections::VecDeque;
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};

use egui::{Event, Popup, Theme, Ui, UserAttentionType, ViewportCommand};

use super::command::{Command, Scope};
use super::context::Outbox;
use super::dialogs::{Dialog, SystemDialog};
use super::intent::{ExportOffer, Intent};
use super::jobs::{Jobs, Memo, Task};
use super::panes::{Browser, Dock, PlayPane, PlayTools};
use super::safety::Safety;
use super::settings::{SavedTab, Settings};
use super::source::Source;
use super::tab::Tab;
use super::{icons, theme};
use crate::content::{Id, Kind, Library};
use crate::edit::{Clip, Gesture, Painter, Workspace};
use crate::project::{Project, files};

/// The seed that a tab opens on.
pub const FIRST_SEED: u64 = 1;

/// Everything that the editor holds. Its methods are spread over the files of `gui`, by subject.
pub struct App {
    pub workspace: Workspace,
    pub settings: Settings,
    pub tabs: Vec<Tab>,
    /// The index of the tab on show.
    pub active: usize,
    pub painter: Painter,
    pub clipboard: Option<Clip>,
    /// A game in progress, on show or parked.
    pub play: Option<PlayPane>,
    pub play_tools: PlayTools,
    pub dialog: Option<Dialog>,
    pub system_file_dialog: SystemDialog,
    pub jobs: Jobs,
    /// An export under way, which ends with a line for the log.
    pub exporting: Option<Task<String>>,
    pub(super) export_offers: VecDeque<ExportOffer>,
    pub gesture: Gesture,
    pub dock: Dock,
    /// Nothing is left unsaved, so the window may close.
    pub quitting: bool,
    pub safety: Safety,
    pub(super) browser: Browser,
    /// The window's title, once the first frame has set it.
    title: Option<String>,
    /// What the title calls the project, by its folder, since finding out asks the disk.
    project_name: Memo<Option<PathBuf>, String>,
    /// What the status bar says, which panes that are drawn after it decide.
    pub(super) status: Outbox,
}

impl App {
    pub fn new(project: Project, settings: Settings, system_file_dialog: SystemDialog) -> Self {
        let mut app = Self {
            workspace: Workspace::new(project),
            settings,
            tabs: Vec::new(),
            active: 0,
            painter: Painter::default(),
            clipboard: None,
            play: None,
            play_tools: PlayTools::default(),
            dialog: None,
            system_file_dialog,
            jobs: Jobs::default(),
            exporting: None,
            export_offers: VecDeque::new(),
            gesture: Gesture::default(),
            dock: Dock::default(),
            quitting: false,
            safety: Safety::default(),
            browser: Browser::default(),
            title: None,
            project_name: Memo::default(),
            status: Outbox::default(),
        };
        app.restore_tabs();
        app.start_recovery();
        app
    }

    /// Offers a choice of project, unless one is open or there is something else to ask.
    pub fn welcome(&mut self) {
        if self.is_starter() && self.dialog.is_none() {
            self.dialog = Some(Dialog::Welcome);
        }
    }

    /// The project's folder as an absolute path. The starter has none.
    pub(super) fn project_folder(&self) -> Option<PathBuf> {
        self.workspace.project().root().and_then(absolute_folder)
    }

    /// Opens the tabs that this project had last time, or else a map that shows it off.
    fn restore_tabs(&mut self) {
        let library = self.workspace.library();
        if self.settings.project == self.project_folder() {
            for saved in &self.settings.tabs {
                if library.contains(&saved.id) {
                    let source = Source::Asset(saved.id.clone());
                    self.tabs.push(Tab::new(source, saved.seed, library));
                }
            }
        }
        let last_tab = self.tabs.len().saturating_sub(1);
        self.active = self.settings.active_tab.min(last_tab);
        if self.tabs.is_empty()
            && let Some(id) = opening_preset(library)
        {
            self.tabs
                .push(Tab::new(Source::Asset(id), FIRST_SEED, library));
        }
    }

    pub fn save_settings(&mut self) {
        let tabs = self.tabs.iter().filter_map(|tab| {
            Some(SavedTab {
                id: tab.source.id()?.clone(),
                seed: tab.seed,
            })
        });
        self.settings.tabs = tabs.collect();
        self.settings.active_tab = self.active;
        self.settings.set_project(self.project_folder());
        if let Err(error) = self.settings.save() {
            self.dock
                .log(format!("The window's layout was not saved. {error}"));
        }
    }

    /// The active tab.
    pub fn tab(&self) -> Option<&Tab> {
        self.tabs.get(self.active)
    }

    pub fn active_id(&self) -> Option<Id> {
        self.tab()?.source.id().cloned()
    }

    pub(super) fn active_seed(&self) -> u64 {
        self.tab().map_or(FIRST_SEED, |tab| tab.seed)
    }

    /// Reads the input, draws the window, and carries out what was asked for.
    pub fn frame(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        let is_first_frame = self.title.is_none();
        self.sync_window(&ctx);
        let was_typing = ctx.text_edit_focused();
        let mut asked = self.read_input(&ctx);
        // A box hands over what was typed in it only as it is drawn, and a command such as Save has to wait for that.
        if !was_typing {
            for intent in asked.drain(..) {
                self.carry_out(intent);
            }
        }

        if is_first_frame {
            // Nothing can be drawn until the icon font has been loaded.
            return ctx.request_repaint();
        }
        let mut out = Outbox::default();
        self.draw(ui, &mut out);
        let mut intents = std::mem::take(&mut out.intents);
        intents.extend(asked);
        let status_changed = out.hover != self.status.hover || out.figures != self.status.figures;
        if !intents.is_empty() || status_changed {
            ctx.request_repaint();
        }
        self.status = out;
        for intent in intents {
            self.carry_out(intent);
        }

        self.report_finished_export();
        self.update_recovery();
        self.reload_changed_files();
        self.ask_about_conflicts();
        self.offer_next_export();
    }

    /// Gives the window its theme and its title, and notes its size.
    fn sync_window(&mut self, ctx: &egui::Context) {
        let is_first_frame = self.title.is_none();
        if is_first_frame {
            theme::install(ctx);
            icons::install(ctx);
            self.jobs.ctx = ctx.clone();
        }
        ctx.set_theme(if self.settings.light {
            Theme::Light
        } else {
            Theme::Dark
        });
        self.settings.window = ctx.content_rect().size().into();
        let title = self.window_title();
        if self.title.as_ref() != Some(&title) {
            self.title = Some(title.clone());
            ctx.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    fn window_title(&mut self) -> String {
        let root = self.workspace.project().root();
        let name = || match root.and_then(absolute_folder) {
            Some(folder) => files::name(&folder),
            None => "starter project".to_owned(),
        };
        let project = self.project_name.get(root.map(Path::to_owned), name);
        let is_saved = self.workspace.unsaved().is_empty();
        let mark = if is_saved { "" } else { "*" };
        format!("{mark}{project} - Undercroft")
    }

    /// Keeps the window open if it is told to close with unsaved edits, and brings it up to ask.
    fn answer_close_request(&mut self, ctx: &egui::Context) {
        if self.quitting || !ctx.input(|input| input.viewport().close_requested()) {
            return;
        }
        self.quit();
        if !self.quitting {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            ctx.send_viewport_cmd(ViewportCommand::Focus);
            // Wayland allows neither of those two.
            let attention = UserAttentionType::Informational;
            ctx.send_viewport_cmd(ViewportCommand::RequestUserAttention(attention));
        }
    }

    /// Turns keys, clipboard events and dropped files into intents.
    fn read_input(&mut self, ctx: &egui::Context) -> Vec<Intent> {
        let mut intents = Vec::new();
        let dropped = ctx.input_mut(|input| std::mem::take(&mut input.raw.dropped_files));
        if !dropped.is_empty() && self.dialog.is_none() {
            let paths = dropped.iter().map(|file| file.path().to_owned()).collect();
            intents.push(Intent::OpenOrImport(paths));
        }

        let typing = ctx.text_edit_focused();
        let is_list_open = Popup::is_any_open(ctx);
        for event in ctx.input(|input| input.events.clone()) {
            if starts_gesture(&event, typing) {
                self.gesture.advance();
            }
            if let Event::PointerButton {
                pos, pressed: true, ..
            } = event
                && self.dialog.is_none()
                && !is_list_open
            {
                self.attend_to_press(pos);
            }
            let mode = self.mode();
            // An open list or menu has a use for plain keys, such as letters, arrows and Esc.
            let is_plain_key = matches!(event, Event::Key { modifiers, .. } if !modifiers.command);
            if self.dialog.is_some() || (is_list_open && is_plain_key) {
                continue;
            }
            if let Some(command) = Command::asked_by(&event, mode) {
                if !typing || command.works_while_typing() {
                    // Or a button that has the focus would take the arrows and Enter as well.
                    ctx.memory_mut(|memory| memory.stop_text_input());
                    intents.push(Intent::Command(command));
                }
            } else if let Event::Paste(text) = event
                && !typing
                && mode == Scope::Painting
            {
                intents.push(Intent::Paste(text));
            }
        }
        intents
    }
}

impl eframe::App for App {
    /// Unlike `ui`, this runs while the window is minimised or covered too.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        self.answer_close_request(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }

    /// On macOS, Cmd+Q and logging out come straight here, with no close request to refuse.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        if let Err(error) = self.flush_drafts() {
            _ = writeln!(io::stderr(), "No recovery copy could be kept. {error}");
        }
        self.save_settings();
    }
}

fn absolute_folder(folder: &Path) -> Option<PathBuf> {
    std::fs::canonicalize(folder)
        .map(|real| files::plain(&real))
        .or_else(|_| std::path::absolute(folder))
        .ok()
}

/// The preset to show in a project that has no tabs to restore.
fn opening_preset(library: &Library) -> Option<Id> {
    std::iter::once("grove")
        .chain(library.names(Kind::Preset))
        .map(|name| Id::new(Kind::Preset, name))
        .find(|id| library.contains(id))
}

/// Whether the edits after an event belong to a new undo step.
fn starts_gesture(event: &Event, typing: bool) -> bool {
    match event {
        Event::PointerButton { pressed: true, .. } => true,
        Event::Key {
            pressed: true,
            repeat: false,
            ..
        } => !typing,
        _ => false,
    }
}
