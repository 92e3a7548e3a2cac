//! Watching a bot play, or a recorded run play back. Any action of the designer's takes over.

use egui::{Button, DragValue, Ui};

use crate::gui::command::Command;
use crate::gui::context::PaneContext;
use crate::gui::forms::choice_box;
use crate::play::Run;
use crate::survey::{Bot, BotStyle};

/// The longest gap between frames that is made up for, in seconds.
const LONGEST_CATCH_UP: f64 = 0.25;

pub struct Autoplay {
    pub watching: bool,
    style: BotStyle,
    /// Actions a second.
    speed: f64,
    /// The time of the last action.
    last_acted: f64,
    bot: Option<Bot>,
    /// It stops at the end of the recorded run, where otherwise a bot would go on.
    stops_at_end: bool,
}

impl Default for Autoplay {
    fn default() -> Self {
        Self {
            watching: false,
            style: BotStyle::Careful,
            speed: 12.0,
            last_acted: 0.0,
            bot: None,
            stops_at_end: false,
        }
    }
}

impl Autoplay {
    pub fn playing_back() -> Self {
        Self {
            watching: true,
            speed: 6.0,
            stops_at_end: true,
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
                Button::new(verb).selected(self.watching),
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

    /// Plays the actions that are due, and says whether there were any. It goes by the clock, since
    /// a frame may run twice.
    pub fn advance(&mut self, ui: &Ui, run: &mut Run) -> bool {
        let now = ui.input(|input| input.time);
        if run.game().outcome().is_some() {
            self.watching = false;
        }
        if !self.watching {
            self.last_acted = now;
            return false;
        }
        ui.ctx().request_repaint_after_secs(1.0 / self.speed as f32);
        // At a slow speed the limit stretches, or no action would ever fall due.
        let limit = LONGEST_CATCH_UP.max(1.0 / self.speed);
        let elapsed = (now - self.last_acted).min(limit);
        let due = (elapsed * self.speed + 1e-6) as usize;
        if due > 0 {
            self.last_acted = now;
        }
        self.bot.take_if(|bot| bot.style() != self.style);
        for _ in 0..due {
            if run.past().len() < run.length() {
                run.seek(run.past().len() + 1);
            } else if std::mem::take(&mut self.stops_at_end) {
                self.watching = false;
                break;
            } else {
                let bot = self.bot.get_or_insert_with(|| Bot::new(self.style));
                let action = bot.choose(run.game().view(false));
                _ = run.step(action);
            }
        }
        due > 0
    }
}
