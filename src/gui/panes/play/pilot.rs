//! Watching a bot play, or a recorded run play back. Any action of the designer's takes over.

use egui::{Button, DragValue, Ui};

use crate::gui::command::Command;
use crate::gui::context::PaneContext;
use crate::gui::forms::choice_box;
use crate::play::Run;
use crate::survey::{Bot, Style};

pub struct Pilot {
    pub watching: bool,
    style: Style,
    /// Actions a second.
    speed: f64,
    /// The time of the last action.
    last: f64,
    bot: Option<Bot>,
}

impl Default for Pilot {
    fn default() -> Self {
        Self {
            watching: false,
            style: Style::Careful,
            speed: 12.0,
            last: 0.0,
            bot: None,
        }
    }
}

impl Pilot {
    pub fn controls(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, run: &Run) {
        ui.horizontal(|ui| {
            let verb = match (self.watching, run.past().len() < run.length()) {
                (true, _) => "⏸ Take over",
                (false, true) => "▶ Play back",
                (false, false) => "▶ Watch a bot",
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
    pub fn stand_down(&mut self) {
        (self.watching, self.bot) = (false, None);
    }

    /// Plays the actions that are due, and says whether there were any. It goes by the clock, since a frame may run twice.
    pub fn advance(&mut self, ui: &Ui, run: &mut Run) -> bool {
        let now = ui.input(|input| input.time);
        self.watching &= run.game().outcome().is_none();
        if !self.watching {
            self.last = now;
            return false;
        }
        ui.ctx().request_repaint_after_secs(1.0 / self.speed as f32);
        let due = ((now - self.last)
            .min(0.25)
            .max((now - self.last).min(1.0 / self.speed))
            * self.speed
            + 1e-6) as usize;
        self.last = if due > 0 { now } else { self.last };
        self.bot.take_if(|bot| bot.style() != self.style);
        for _ in 0..due {
            if run.past().len() < run.length() {
                run.seek(run.past().len() + 1);
            } else {
                let action = self
                    .bot
                    .get_or_insert_with(|| Bot::new(self.style))
                    .choose(run.game().view(false));
                _ = run.step(action);
            }
        }
        due > 0
    }
}
