//! Watching a bot play, or a recorded run play back. Any action of the designer's takes over.

use egui::{Button, DragValue, Ui};

use super::session::Session;
use crate::gui::command::Command;
use crate::gui::context::PaneContext;
use crate::gui::forms::choice_box;
use crate::play::{Action, Run};
use crate::survey::{Bot, BotStyle};

/// The longest gap between frames that is made up for, in seconds.
const LONGEST_CATCH_UP: f64 = 0.25;
/// Up to this many actions a second, each fight is seen out before the next action.
const WATCHABLE: f64 = 20.0;

pub struct Autoplay {
    pub watching: bool,
    style: BotStyle,
    /// Actions a second.
    speed: f64,
    /// The time of the last action.
    last_acted: f64,
    bot: Option<Bot>,
    /// What it says as it stops at the end of the recorded run. With none, a bot goes on from there.
    last_words: Option<&'static str>,
}

impl Default for Autoplay {
    fn default() -> Self {
        Self {
            watching: false,
            style: BotStyle::Careful,
            speed: 8.0,
            last_acted: 0.0,
            bot: None,
            last_words: None,
        }
    }
}

impl Autoplay {
    pub fn playing_back(last_words: &'static str) -> Self {
        Self {
            watching: true,
            speed: 6.0,
            last_words: Some(last_words),
            ..Self::default()
        }
    }

    pub fn controls(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, run: &Run) {
        ui.horizontal(|ui| {
            let verb = if self.watching {
                "⏸ Take over"
            } else if run.past().len() < run.length() {
                "▶ Play back"
            } else {
                "▶ Watch a bot"
            };
            cx.tool_button(
                ui,
                Command::WatchBot,
                Button::new(verb)
                    .selected(self.watching)
                    .min_size(egui::vec2(110.0, 0.0)),
            );
            choice_box(ui, "Bot", &mut self.style, 76.0);
            ui.add(
                DragValue::new(&mut self.speed)
                    .range(1.0..=200.0)
                    .speed(0.3)
                    .fixed_decimals(0)
                    .suffix("/s"),
            )
            .accessible_name("Actions a second");
        });
    }

    /// The designer has acted or gone back, so the bot's plans no longer hold.
    pub fn stop(&mut self) {
        self.watching = false;
        self.bot = None;
    }

    /// How many actions are due. It goes by the clock, since a frame may run twice.
    pub fn due(&mut self, ui: &Ui, session: &Session) -> usize {
        let now = ui.input(|input| input.time);
        if session.run().game().outcome().is_some() {
            self.watching = false;
        }
        if !self.watching {
            self.last_acted = now;
            return 0;
        }
        ui.ctx().request_repaint_after_secs(1.0 / self.speed as f32);
        if self.speed <= WATCHABLE && session.stage.is_fighting() {
            self.last_acted = self.last_acted.max(now - 1.0 / self.speed);
            return 0;
        }
        // At a slow speed the limit stretches, or no action would ever fall due.
        let limit = LONGEST_CATCH_UP.max(1.0 / self.speed);
        let elapsed = (now - self.last_acted).min(limit);
        let due = (elapsed * self.speed + 1e-6) as usize;
        if due > 0 {
            self.last_acted = now;
        }
        due
    }

    /// Plays the next recorded action back or, if there is none, gives the bot's.
    pub fn advance(&mut self, session: &mut Session) -> Option<Action> {
        let run = session.run();
        if !self.watching || run.game().outcome().is_some() {
            return None;
        }
        if !run.future().is_empty() {
            session.seek(run.past().len() + 1);
            return None;
        }
        if let Some(last_words) = self.last_words.take() {
            self.watching = false;
            session.remark = Some(last_words.to_owned());
            return None;
        }
        self.bot.take_if(|bot| bot.style() != self.style);
        let bot = self.bot.get_or_insert_with(|| Bot::new(self.style));
        Some(bot.choose(run.game().view(false)))
    }

    /// The bot's notes are of a map that has changed.
    pub fn forget(&mut self) {
        self.bot = None;
    }
}
