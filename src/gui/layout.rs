//! Lays out the window's panels, and hands each to what fills it.

use egui::{CentralPanel, Frame, Panel, Ui, UiBuilder};

use super::app::App;
use super::command::Command;
use super::context::{Outbox, PaneContext};
use super::panes::{Browser, Dock};
use super::settings::Settings;
use super::tab::Tab;
use super::{chrome, thumbnails};
use crate::edit::Painter;

impl App {
    /// Draws the whole window, and leaves what the panes ask for in `out`.
    pub(super) fn draw(&mut self, ui: &mut Ui, out: &mut Outbox) {
        let possible: Vec<Command> = Command::all()
            .filter(|&command| self.can(command))
            .collect();
        // The panes read a copy, since the panels write their sizes to the settings meanwhile.
        let settings = self.settings.clone();
        let cx = &mut PaneContext {
            workspace: &self.workspace,
            settings: &settings,
            jobs: &self.jobs,
            seed: self.active_seed(),
            possible: &possible,
            out,
        };
        Panel::top("menus").show(ui, |ui| chrome::menu_bar(ui, cx));
        Panel::bottom("status").show(ui, |ui| {
            chrome::status_bar(
                ui,
                &self.status,
                self.dock.last_log_line(),
                &mut self.exporting,
            )
        });
        if let Some(play) = &mut self.play {
            play.show(ui, cx, &mut self.play_tools);
        } else {
            let mut panels = EditingPanels {
                tabs: &mut self.tabs,
                active: self.active,
                painter: &mut self.painter,
                browser: &mut self.browser,
                dock: &mut self.dock,
                settings: &mut self.settings,
            };
            panels.show_browser(ui, cx);
            panels.show_inspector(ui, cx);
            panels.show_dock(ui, cx);
            panels.show_centre(ui, cx);
        }
        if let Some(dialog) = self.dialog.take() {
            self.dialog = dialog.show(ui.ctx(), cx, self.system_file_dialog);
        }
        thumbnails::update(cx);
    }
}

/// The parts of the app that the panels change, while a [`PaneContext`] borrows others.
struct EditingPanels<'a> {
    tabs: &'a mut [Tab],
    active: usize,
    painter: &'a mut Painter,
    browser: &'a mut Browser,
    dock: &'a mut Dock,
    /// Where the panels' sizes are remembered.
    settings: &'a mut Settings,
}

impl EditingPanels<'_> {
    fn show_browser(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>) {
        let open = self.tabs.get(self.active).and_then(|tab| tab.source.id());
        let panel = Panel::left("browser")
            .default_size(self.settings.browser_width)
            .size_range(140.0..=400.0);
        let shown = panel.show(ui, |ui| self.browser.show(ui, cx, open));
        self.settings.browser_width = shown.response.rect.width();
    }

    fn show_inspector(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>) {
        let panel = Panel::right("inspector")
            .default_size(self.settings.inspector_width)
            .size_range(310.0..=640.0);
        let shown = panel.show(ui, |ui| {
            ui.take_available_space();
            if let Some(tab) = self.tabs.get_mut(self.active) {
                // In a child of its own, a row that overflows cannot widen the panel.
                let mut child = ui.new_child(UiBuilder::new().max_rect(ui.max_rect()));
                tab.inspector(&mut child, cx, self.painter);
            }
        });
        self.settings.inspector_width = shown.response.rect.width();
    }

    fn show_dock(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>) {
        let open = self.tabs.get(self.active).and_then(|tab| tab.source.id());
        let is_tall = self.dock.is_tall(open);
        // The tall pages have a panel of their own, so that each height is remembered.
        let panel = if is_tall {
            let room = ui.available_height();
            Panel::bottom("lab")
                .default_size(room * 0.52)
                .size_range(160.0..=room.max(300.0) - 100.0)
        } else {
            Panel::bottom("dock")
                .default_size(self.settings.dock_height)
                .size_range(60.0..=520.0)
        };
        let shown = panel.resizable(true).show(ui, |ui| {
            ui.take_available_space();
            let tab = self.tabs.get_mut(self.active).map(Tab::for_dock);
            self.dock.show(ui, cx, tab);
        });
        if !is_tall {
            self.settings.dock_height = shown.response.rect.height();
        }
    }

    fn show_centre(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>) {
        const HINT: &str =
            "Open something from the list on the left, or press Ctrl+N to make something new.";
        let frame = Frame::NONE.fill(ui.visuals().panel_fill).inner_margin(4.0);
        CentralPanel::default().frame(frame).show(ui, |ui| {
            chrome::tab_bar(ui, cx, self.tabs, self.active);
            if let Some(tab) = self.tabs.get_mut(self.active) {
                tab.centre(ui, cx, self.painter, self.dock.problems());
            } else {
                ui.centered_and_justified(|ui| ui.weak(HINT));
            }
        });
    }
}
