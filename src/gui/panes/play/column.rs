//! The run's column of the window: its goal, its map with any notices over that, and its log.

use egui::{
    Align, Button, CentralPanel, Event, Label, Layout, Panel, RichText, Sides, Ui, UiBuilder,
};

use super::map::Pointing;
use super::stage::STEP;
use super::text::link_advice;
use super::widgets::notice;
use super::{Attention, PlayPane, PlayTools, journey, log};
use crate::gui::canvas::CanvasFrame;
use crate::gui::command::Command;
use crate::gui::context::{Intent, PaneContext};
use crate::gui::icons::{self, Icon};
use crate::gui::theme;
use crate::play::{Action, Outcome};

/// With nothing acted out, a walk still takes this long over each step, so that it can be stopped.
const QUICKEST_STEP: f32 = 0.03;

impl PlayPane {
    /// Takes in edits, and does the steps of a walk or a bot that are due. It comes before any drawing.
    pub fn update(&mut self, ui: &Ui, cx: &mut PaneContext<'_>, tools: &mut PlayTools) {
        self.reveals_all = tools.reveal;
        if let Some(document) = &mut self.document {
            let moves = self.session.as_ref().map(super::Session::moves);
            document.follow(cx, &tools.options, &mut self.session);
            match (&self.session, document.error()) {
                (None, Some(error)) => {
                    *tools = PlayTools::default();
                    cx.queue(Intent::Command(Command::EndRun));
                    cx.queue(Intent::Fail(error.clone()));
                }
                (Some(session), _) if Some(session.moves()) != moves => {
                    self.autoplay.forget();
                    self.walk = None;
                }
                _ => {}
            }
        }
        let Some(session) = &mut self.session else {
            return;
        };
        session.stage.reveals_all = tools.reveal;
        for _ in 0..self.autoplay.due(ui, session) {
            if let Some(action) = self
                .session
                .as_mut()
                .and_then(|session| self.autoplay.advance(session))
            {
                self.perform(action);
            }
        }
        self.pace_walk(ui, cx);
        let Some(session) = &mut self.session else {
            return;
        };
        session.stage.advance(ui, cx.settings.pace);
        let library = match &self.document {
            Some(_) => cx.library(),
            None => session.run().game().setup().library(),
        };
        self.map.update(cx, session, tools, library);
    }

    fn pace_walk(&mut self, ui: &Ui, cx: &PaneContext<'_>) {
        let Some(walk) = &mut self.walk else { return };
        let now = ui.input(|input| input.time);
        let interval = cx
            .settings
            .pace
            .factor()
            .map_or(QUICKEST_STEP, |factor| STEP / factor);
        ui.ctx().request_repaint();
        if now - *walk.stepped_at.get_or_insert(now) >= f64::from(interval) {
            walk.stepped_at = Some(now);
            self.walk_on();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>) {
        self.area = Some(ui.max_rect());
        Panel::top("play-goal").show(ui, |ui| self.show_goal(ui, cx));
        let Some(session) = &self.session else {
            ui.centered_and_justified(|ui| ui.weak("Generating…"));
            return;
        };
        if cx.settings.shows_log {
            Panel::bottom("play-log")
                .resizable(true)
                .default_size(112.0)
                .show(ui, |ui| log::show(ui, &session.chronicle.lines));
        }
        self.is_pointing |= ui.input(|input| {
            input
                .events
                .iter()
                .any(|event| matches!(event, Event::PointerMoved(_)))
        });
        let pointing = match self.aim {
            Some(aim) => Pointing::Aiming(aim),
            None if self.is_pointing
                && self.attention == Attention::Run
                && self.walk.is_none()
                && !self.autoplay.watching =>
            {
                Pointing::AtAGoal
            }
            None => Pointing::Idly,
        };
        let shown =
            CentralPanel::no_frame().show(ui, |ui| self.map.show(ui, cx, session, pointing));
        let Some(frame) = shown.inner else { return };
        let moves = session.moves();
        if self.attention == Attention::Run {
            let game = session.run().game();
            let seed = game
                .journey_setup()
                .map_or(game.level().seed, |world| world.world_map.seed);
            cx.out.figures = format!(
                "{} · seed {seed} · turn {}",
                game.blueprint().name,
                game.turn()
            );
        }
        if let Some(action) = self.show_notices(ui, cx, &frame) {
            self.act(action);
        }
        self.handle_pointer(ui, &frame);
        if self
            .session
            .as_ref()
            .is_some_and(|session| session.moves() != moves)
        {
            ui.ctx().request_repaint();
        }
    }

    fn show_goal(&self, ui: &mut Ui, cx: &mut PaneContext<'_>) {
        let colours = theme::colours(ui);
        let (goal, turn) = self.run().map_or_else(Default::default, |run| {
            let game = run.game();
            let goal = match game.outcome() {
                Some(Outcome::Won) => "Won".to_owned(),
                Some(_) => "Lost".to_owned(),
                None => game.players_view(self.reveals_all).goal(),
            };
            (goal, format!("turn {}", game.turn()))
        });
        let has_keys = self.attention == Attention::Run;
        let colour = if has_keys {
            colours.accent
        } else {
            ui.visuals().weak_text_color()
        };
        let title = |ui: &mut Ui| {
            ui.add(Label::new(RichText::new(&goal).size(15.0).color(colour)).truncate());
        };
        Sides::new()
            .shrink_left()
            .height(24.0)
            .show(ui, title, |ui| {
                let fills = cx.settings.run_fills_window;
                let buttons = [
                    (Command::FillWindow, Icon::Maximize2, fills),
                    (Command::ToggleLog, Icon::ScrollText, cx.settings.shows_log),
                    (Command::FitRun, Icon::Scan, self.map.camera.fits),
                ];
                for (command, icon, is_on) in buttons {
                    cx.tool_button(ui, command, Button::selectable(is_on, icons::text(icon)));
                }
                ui.weak(turn);
            });
    }

    /// Notices lie over the map, so that none moves it. Gives the purchase or the jump that was clicked.
    fn show_notices(
        &self,
        ui: &mut Ui,
        cx: &mut PaneContext<'_>,
        frame: &CanvasFrame,
    ) -> Option<Action> {
        let session = self.session.as_ref()?;
        let view = session.run().game().players_view(self.reveals_all);
        let area = frame.response.rect.shrink(8.0);
        let colours = theme::colours(ui);

        let mut top = ui.new_child(
            UiBuilder::new()
                .max_rect(area)
                .layout(Layout::top_down(Align::Center)),
        );
        if let Some(document) = &self.document {
            if let Some(error) = document.error() {
                notice(&mut top, |ui| {
                    ui.colored_label(
                        colours.error,
                        format!("The edit is not in the run: {error}"),
                    )
                });
            } else if let Some(misfit) = document.misfit() {
                notice(&mut top, |ui| {
                    ui.colored_label(
                        colours.warning,
                        format!("The edit is not in the run: {misfit}."),
                    );
                    cx.button(ui, Command::Retrace, Button::new(Command::Retrace.label()));
                });
            }
        }
        let chosen = view
            .journey()
            .and_then(|journey| journey::show_offers(&mut top, cx, view, journey));

        let hint = if self.attention != Attention::Run {
            Some(format!(
                "Click here, or press {}, to play on.",
                Command::Resume.key_text(ui.ctx())
            ))
        } else if self.aim.is_some() {
            Some(
                "Aim with the pointer or the movement keys. Click or Enter throws, and Esc cancels."
                    .to_owned(),
            )
        } else {
            view.ending()
                .map(str::to_owned)
                .or_else(|| link_advice(ui.ctx(), view))
        };
        let mut bottom = ui.new_child(
            UiBuilder::new()
                .max_rect(area)
                .layout(Layout::bottom_up(Align::Center)),
        );
        for text in [hint.as_ref(), session.remark.as_ref()]
            .into_iter()
            .flatten()
        {
            let text = RichText::new(format!(" {text} "))
                .size(14.0)
                .color(theme::POINTER)
                .background_color(theme::PLATE);
            bottom.add(Label::new(text).wrap());
        }
        chosen
    }

    fn handle_pointer(&mut self, ui: &Ui, frame: &CanvasFrame) {
        if let (Some(aim), Some(at)) = (&mut self.aim, frame.hover)
            && ui.input(|input| input.pointer.is_moving())
        {
            *aim = at;
        }
        if self.ignores_click {
            self.ignores_click = ui.input(|input| input.pointer.any_down());
        } else if let Some(goal) = frame.clicked() {
            self.click(goal);
        } else if frame.response.secondary_clicked()
            && let Some(goal) = frame.hover
        {
            self.run_towards(goal);
        }
    }
}
