//! Lays out the window's panels, and hands each to what fills it.

use egui::{CentralPanel, Frame, Panel, Ui, UiBuilder};

use super::app::App;
use super::canvas::middle;
use super::command::Command;
use super::context::{Outbox, PaneContext};
use super::panes::{Attention, Browser, Dock, PlayPane, PlayTools};
use super::settings::Settings;
use super::tab::Tab;
use super::{chrome, theme, thumbnails};
use crate::edit::Painter;

impl App {
    /// Draws the whole window, and leaves what the panes ask for in `out`.
    pub(super) fn draw(&mut self, ui: &mut Ui, out: &mut Outbox) {
        let possible: Vec<Command> = Command::all()
            .filter(|&command| self.can(command))
            .collect();
        // The panes read a copy, since the panels write their sizes to the settings meanwhile.
        let settings = self.settings.clone();
        let (shows_run, shows_document) = (self.shows_run(), self.shows_document());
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
                self.dock.status_line(),
                &mut self.exporting,
            )
        });
        let mut panels = Panels {
            tabs: &mut self.tabs,
            active: self.active,
            painter: &mut self.painter,
            browser: &mut self.browser,
            dock: &mut self.dock,
            play: self.play.as_mut().filter(|_| shows_run),
            play_tools: &mut self.play_tools,
            settings: &mut self.settings,
        };
        if let Some(play) = &mut panels.play {
            play.update(ui, cx, panels.play_tools);
        }
        if shows_document {
            panels.show_browser(ui, cx);
            panels.show_inspector(ui, cx);
            panels.show_run_beside(ui, cx);
            panels.show_dock(ui, cx);
            panels.show_centre(ui, cx);
        } else {
            panels.show_inspector(ui, cx);
            if let Some(play) = panels.play {
                CentralPanel::no_frame().show(ui, |ui| play.show(ui, cx));
            }
        }
        if let Some(dialog) = self.dialog.take() {
            self.dialog = dialog.show(ui.ctx(), cx, self.system_file_dialog);
        }
        thumbnails::update(cx);
    }
}

/// The parts of the app that the panels change, while a [`PaneContext`] borrows others.
struct Panels<'a> {
    tabs: &'a mut [Tab],
    active: usize,
    painter: &'a mut Painter,
    browser: &'a mut Browser,
    dock: &'a mut Dock,
    /// The run, if it is on show.
    play: Option<&'a mut PlayPane>,
    play_tools: &'a mut PlayTools,
    /// Where the panels' sizes are remembered.
    settings: &'a mut Settings,
}

impl Panels<'_> {
    fn show_browser(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>) {
        let open = self.tabs.get(self.active).and_then(|tab| tab.source.id());
        let panel = Panel::left("browser")
            .default_size(self.settings.browser_width)
            .size_range(140.0..=400.0);
        let shown = panel.show(ui, |ui| self.browser.show(ui, cx, open));
        self.settings.browser_width = shown.response.rect.width();
    }

    /// It belongs to whichever of the run and the document has the keys.
    fn show_inspector(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>) {
        let panel = Panel::right("inspector")
            .default_size(self.settings.inspector_width)
            .size_range(310.0..=640.0);
        let shown = panel.show(ui, |ui| {
            ui.take_available_space();
            // In a child of its own, a row that overflows cannot widen the panel.
            let mut child = ui.new_child(UiBuilder::new().max_rect(ui.max_rect()));
            match (&mut self.play, self.tabs.get_mut(self.active)) {
                (Some(play), _) if play.attention == Attention::Run => {
                    play.show_panel(&mut child, cx, self.play_tools)
                }
                (_, Some(tab)) => tab.inspector(&mut child, cx, self.painter),
                (_, None) => {}
            }
        });
        self.settings.inspector_width = shown.response.rect.width();
    }

    fn show_run_beside(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>) {
        let Some(play) = &mut self.play else { return };
        let room = ui.available_width();
        let panel = Panel::right("run")
            .frame(Frame::NONE)
            .default_size(room * 0.6)
            .size_range(200.0..=(room - 160.0).max(200.0));
        panel.show(ui, |ui| {
            ui.take_available_space();
            play.show(
                &mut ui.new_child(UiBuilder::new().max_rect(ui.max_rect())),
                cx,
            );
        });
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
        let frame = Frame::NONE.fill(ui.visuals().panel_fill).inner_margin(4.0);
        CentralPanel::default().frame(frame).show(ui, |ui| {
            chrome::tab_bar(ui, cx, self.tabs, self.active);
            if let Some(tab) = self.tabs.get_mut(self.active) {
                tab.follow_party(self.play.as_deref());
                let run_status = std::mem::take(&mut cx.out.figures);
                tab.centre(ui, cx, self.painter, self.dock.problems());
                if !run_status.is_empty() {
                    cx.out.figures = run_status;
                }
                if let Some(play) = &self.play {
                    mark_party(ui, tab, play);
                }
            } else {
                let hint = format!(
                    "Open something from the list on the left, or press {} to make something new.",
                    Command::New.key_text(ui.ctx())
                );
                ui.centered_and_justified(|ui| ui.weak(hint));
            }
        });
    }
}

/// Shows on a document where the party of a run stands, if it is there.
fn mark_party(ui: &Ui, tab: &mut Tab, play: &PlayPane) {
    if let (Some(run), Some(played)) = (play.run(), play.playable())
        && let Some(at) = tab.party_cell(run.game(), played)
        && let Some(pen) = tab.canvas().pen(ui)
    {
        // On a map that is drawn small, the mark is larger than its cell.
        let radius = (8.0 / tab.canvas().camera.zoom).max(0.55);
        pen.disc(middle(at), radius, theme::PLATE);
        pen.ring(middle(at), radius, 0.2 * radius, theme::HIGHLIGHT);
        pen.text(middle(at), "@", 0.6, theme::POINTER);
    }
}
