//! The editor's state, and the layout of one frame.

use egui::{CentralPanel, Event, Frame, Panel, Ui, ViewportCommand};

use super::command::{Command, Scope};
use super::context::{Intent, Outbox, PaneContext};
use super::dialogs::{Dialog, SystemDialog};
use super::jobs::{Jobs, Task};
use super::panes::{Browser, Dock, PlayPane, PlayTools};
use super::settings::{SavedTab, Settings};
use super::tab::{Pane, Source, Tab};
use super::{chrome, theme};
use crate::content::{Id, Kind};
use crate::edit::{Clip, Gesture, Painter, Workspace};
use crate::project::Project;

/// The seed that a tab opens on.
pub const FIRST_SEED: u64 = 1;

pub struct App {
    pub workspace: Workspace,
    pub settings: Settings,
    pub tabs: Vec<Tab>,
    pub active: usize,
    pub painter: Painter,
    pub clipboard: Option<Clip>,
    pub play: Option<PlayPane>,
    pub play_tools: PlayTools,
    pub dialog: Option<Dialog>,
    pub ask_the_system: SystemDialog,
    pub jobs: Jobs,
    /// An export under way, which ends with a line for the log.
    pub exporting: Option<Task<String>>,
    pub gesture: Gesture,
    pub dock: Dock,
    pub quitting: bool,
    pub safety: super::safety::Safety,
    browser: Browser,
    /// The window's title, once the first frame has set it.
    title: Option<String>,
    /// What the status bar says, which panes that are drawn after it decide.
    status: Outbox,
}

impl App {
    pub fn new(project: Project, settings: Settings, ask_the_system: SystemDialog) -> Self {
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
            ask_the_system,
            jobs: Jobs::default(),
            exporting: None,
            gesture: Gesture::default(),
            dock: Dock::default(),
            quitting: false,
            safety: <_>::default(),
            browser: Browser::default(),
            title: None,
            status: Outbox::default(),
        };
        app.restore_tabs();
        app.start_recovery();
        app
    }

    pub(super) fn project_folder(&self) -> Option<std::path::PathBuf> {
        self.workspace.project().root().and_then(|root| {
            std::fs::canonicalize(root)
                .or_else(|_| std::path::absolute(root))
                .ok()
        })
    }

    /// Opens the tabs that this project had last time, or else a map that shows it off.
    fn restore_tabs(&mut self) {
        let library = self.workspace.library();
        let saved = self.settings.tabs.iter().filter(|tab| {
            self.settings.project == self.project_folder() && library.contains(&tab.id)
        });
        self.tabs = saved
            .map(|tab| Tab::new(Source::Asset(tab.id.clone()), tab.seed, library))
            .collect();
        self.active = self
            .settings
            .active_tab
            .min(self.tabs.len().saturating_sub(1));
        let first = ["grove"]
            .into_iter()
            .chain(library.names(Kind::Preset))
            .map(|name| Id::new(Kind::Preset, name))
            .find(|id| library.contains(id));
        if let Some(id) = first.filter(|_| self.tabs.is_empty()) {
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
        (
            self.settings.tabs,
            self.settings.active_tab,
            self.settings.project,
        ) = (tabs.collect(), self.active, self.project_folder());
        if let Err(error) = self.settings.save() {
            self.dock
                .note(format!("The window's layout was not saved. {error}"));
        }
    }

    pub fn tab(&self) -> Option<&Tab> {
        self.tabs.get(self.active)
    }

    pub fn active_id(&self) -> Option<Id> {
        self.tab()?.source.id().cloned()
    }

    pub fn mode(&self) -> Scope {
        match self.tab().map(|tab| &tab.pane) {
            _ if self.play.is_some() => Scope::Playing,
            Some(Pane::Paint(_)) => Scope::Painting,
            _ => Scope::Editing,
        }
    }

    pub fn frame(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.dress_window(&ctx);
        for intent in self.read_input(&ctx) {
            self.carry_out(intent);
        }
        let mut out = Outbox::default();
        self.draw(ui, &mut out);
        let intents = std::mem::take(&mut out.intents);
        if !intents.is_empty()
            || (&out.hover, &out.figures) != (&self.status.hover, &self.status.figures)
        {
            ctx.request_repaint();
        }
        self.status = out;
        intents
            .into_iter()
            .for_each(|intent| self.carry_out(intent));
        if let Some(outcome) = self.exporting.as_ref().and_then(Task::finished) {
            self.exporting = None;
            self.carry_out(outcome.map_or_else(Intent::Fail, Intent::Note));
        }
        self.guard();
    }

    fn dress_window(&mut self, ctx: &egui::Context) {
        if self.title.is_none() {
            theme::install(ctx);
            self.jobs.ctx = ctx.clone();
        }
        ctx.set_theme(if self.settings.light {
            egui::Theme::Light
        } else {
            egui::Theme::Dark
        });
        self.settings.window = ctx.content_rect().size().into();
        let place = self
            .project_folder()
            .map_or("starter project".to_owned(), |folder| {
                crate::project::files::name(&folder)
            });
        let title = format!(
            "{}{place} - Undercroft",
            if self.workspace.unsaved().is_empty() {
                ""
            } else {
                "*"
            }
        );
        if self.title.replace(title.clone()).as_ref() != Some(&title) {
            ctx.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    /// Turns keys, clipboard events and the window's close button into intents.
    fn read_input(&mut self, ctx: &egui::Context) -> Vec<Intent> {
        let mut intents = Vec::new();
        if ctx.input(|input| input.viewport().close_requested()) && !self.quitting {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            intents.push(Intent::Command(Command::Quit));
        }
        let dropped: Vec<_> = ctx
            .input_mut(|input| std::mem::take(&mut input.raw.dropped_files))
            .iter()
            .map(|file| file.path().to_owned())
            .collect();
        if !dropped.is_empty() && self.dialog.is_none() {
            intents.extend([Intent::Command(Command::Stop), Intent::Take(dropped)]);
        }
        let (typing, mode) = (ctx.text_edit_focused(), self.mode());
        let listening = self.dialog.is_none() && !ctx.any_popup_open();
        for event in ctx.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pressed: true, .. } => _ = self.gesture.advance(),
                Event::Key {
                    pressed: true,
                    repeat: false,
                    ..
                } if !typing => _ = self.gesture.advance(),
                _ => {}
            }
            match (Command::asked_by(&event, mode), event) {
                (Some(command), _) if listening && (!typing || command.works_while_typing()) => {
                    // Or a button that has the focus would take the arrows and Enter as well.
                    ctx.memory_mut(|memory| memory.stop_text_input());
                    intents.push(Intent::Command(command));
                }
                (None, Event::Paste(text)) if listening && !typing && mode == Scope::Painting => {
                    intents.push(Intent::Paste(text))
                }
                _ => {}
            }
        }
        intents
    }

    fn draw(&mut self, ui: &mut Ui, out: &mut Outbox) {
        let possible: Vec<Command> = Command::all()
            .filter(|&command| self.can(command))
            .collect();
        let (seed, settings) = (
            self.tab().map_or(FIRST_SEED, |tab| tab.seed),
            self.settings.clone(),
        );
        let cx = &mut PaneContext {
            workspace: &self.workspace,
            settings: &settings,
            jobs: &self.jobs,
            seed,
            possible: &possible,
            out,
        };
        Panel::top("menus").show(ui, |ui| chrome::menu_bar(ui, cx));
        Panel::bottom("status").show(ui, |ui| {
            chrome::status_bar(ui, &self.status, self.dock.latest(), &mut self.exporting)
        });
        if let Some(play) = &mut self.play {
            play.show(ui, cx, &mut self.play_tools);
        } else {
            let sizes = &mut self.settings;
            let browser = Panel::left("browser")
                .default_size(sizes.browser_width)
                .size_range(140.0..=400.0);
            let open = self.tabs.get(self.active).and_then(|tab| tab.source.id());
            sizes.browser_width = browser
                .show(ui, |ui| self.browser.show(ui, cx, open))
                .response
                .rect
                .width();
            let inspector = Panel::right("inspector")
                .default_size(sizes.inspector_width)
                .size_range(310.0..=640.0);
            let shown = inspector.show(ui, |ui| {
                ui.take_available_space();
                self.tabs
                    .get_mut(self.active)
                    .into_iter()
                    .for_each(|tab| tab.inspector(ui, cx, &mut self.painter));
            });
            sizes.inspector_width = shown.response.rect.width();
            let is_tall = self
                .dock
                .is_tall(self.tabs.get(self.active).and_then(|tab| tab.source.id()));
            let room = ui.available_height();
            let dock = match is_tall {
                true => Panel::bottom("lab")
                    .default_size(room * 0.52)
                    .size_range(160.0..=room.max(300.0) - 100.0),
                false => Panel::bottom("dock")
                    .default_size(sizes.dock_height)
                    .size_range(60.0..=520.0),
            };
            let shown = dock.resizable(true).show(ui, |ui| {
                ui.take_available_space();
                self.dock.show(ui, cx, self.tabs.get_mut(self.active))
            });
            sizes.dock_height = if is_tall {
                sizes.dock_height
            } else {
                shown.response.rect.height()
            };
            CentralPanel::default().frame(Frame::NONE.fill(ui.visuals().panel_fill).inner_margin(4.0)).show(ui, |ui| {
                chrome::tab_bar(ui, cx, &self.tabs, self.active);
                match self.tabs.get_mut(self.active) {
                    Some(tab) => tab.centre(ui, cx, &mut self.painter, self.dock.problems()),
                    None => {
                        _ = ui.centered_and_justified(|ui| {
                            ui.weak("Open something from the list on the left, or press Ctrl+N to make something new.")
                        })
                    }
                }
            });
        }
        self.dialog = self
            .dialog
            .take()
            .and_then(|dialog| dialog.show(ui.ctx(), cx, self.ask_the_system));
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }
}
