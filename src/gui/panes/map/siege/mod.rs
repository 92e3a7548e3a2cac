//! Watching and directing a siege: its playback, the designer's orders and its sweep.

mod art;
mod powers;
mod sweep;

use egui::{Align2, Button, Ui, vec2};

use self::art::{SiegePainter, SiegeSprites};
use crate::content::field::Choice as _;
use crate::content::{Stand, WaveShape};
use crate::gui::canvas::CanvasFrame;
use crate::gui::command::Command;
use crate::gui::context::PaneContext;
use crate::gui::forms::choice_box;
use crate::gui::jobs::Job;
use crate::gui::theme;
use crate::schedule::{Ticks, seconds, ticks};
use crate::siege::{
    Forced, Power, PowerSet, SiegeRun, SiegeSetup, SweepResult, TestCommand, sweep,
};

/// How much of a siege or of a wave schedule the timeline shows, in seconds.
pub const SPAN: f64 = 180.0;
const SPEEDS: [f64; 5] = [0.25, 0.5, 1.0, 4.0, 16.0];
/// How far one step goes, in seconds.
const STEP: f64 = 0.05;

/// The playback of a siege, and what the designer has changed about it.
pub struct SiegeView {
    /// The playhead, in seconds. It only says which tick to show, so its speed cannot change a run.
    pub clock: f64,
    playing: bool,
    speed: f64,
    /// A click on the field sends a wave from that side.
    is_directed: bool,
    /// The shape of that wave.
    shape: WaveShape,
    held: PowerSet,
    /// With none, the preset's own.
    stand: Option<Stand>,
    /// The time before the first wave.
    settle: Ticks,
    /// What the test keys asked for, in order of time.
    orders: Vec<(Ticks, TestCommand)>,
    /// The run as far as the playhead.
    shown: Option<SiegeRun>,
    whole_run: Job<(SiegeSetup, Vec<(Ticks, TestCommand)>), SiegeRun>,
    sweep: Job<SiegeSetup, Vec<SweepResult>>,
    sprites: SiegeSprites,
}

impl Default for SiegeView {
    fn default() -> Self {
        Self {
            clock: 0.0,
            playing: false,
            speed: 1.0,
            is_directed: false,
            shape: WaveShape::Pack,
            held: PowerSet::ALL,
            stand: None,
            settle: 0,
            orders: Vec::new(),
            shown: None,
            whole_run: Job::default(),
            sweep: Job::default(),
            sprites: SiegeSprites::default(),
        }
    }
}

impl SiegeView {
    /// The whole run, for the timeline.
    pub fn whole_run(&self) -> Option<&SiegeRun> {
        self.whole_run.value()
    }

    /// How bouts are forced at the playhead.
    fn forced(&self) -> Forced {
        self.orders
            .iter()
            .rev()
            .filter(|(at, _)| *at <= ticks(self.clock))
            .find_map(|(_, order)| match order {
                TestCommand::Force(forced) => Some(*forced),
                TestCommand::Call(..) => None,
            })
            .unwrap_or_default()
    }

    pub fn run_command(&mut self, command: Command) {
        match command {
            Command::Play => {
                self.is_directed = !self.is_directed;
                self.set_playing(self.is_directed);
            }
            Command::SiegePause => self.set_playing(!self.playing),
            Command::SiegeStep => {
                self.clock = (self.clock + STEP).min(SPAN);
                self.playing = false;
            }
            Command::CallPack => self.give_order(TestCommand::Call(WaveShape::Pack, None)),
            Command::CallSpread => self.give_order(TestCommand::Call(WaveShape::Spread, None)),
            _ => self.give_order(TestCommand::Force(self.forced().next())),
        }
    }

    fn set_playing(&mut self, playing: bool) {
        if playing && self.clock >= SPAN {
            self.clock = 0.0;
        }
        self.playing = playing;
    }

    fn give_order(&mut self, order: TestCommand) {
        if matches!(order, TestCommand::Call(..)) {
            self.set_playing(true);
        }
        let now = ticks(self.clock);
        // An order given in the past replaces the future that had followed.
        self.orders.retain(|(at, _)| *at <= now);
        self.orders.push((now, order));
    }

    /// Goes back to the start, and forgets every order.
    fn restart(&mut self) {
        self.orders.clear();
        self.shown = None;
        self.clock = 0.0;
    }

    pub fn toolbar(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, base: &SiegeSetup) {
        ui.horizontal_wrapped(|ui| self.playback_controls(ui, cx));
        ui.horizontal_wrapped(|ui| {
            self.defender_controls(ui, base);
            ui.separator();
            self.directing_controls(ui);
        });
    }

    fn playback_controls(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>) {
        let verb = if self.playing {
            "⏸ Pause"
        } else {
            "▶ Watch"
        };
        let pause = Button::new(verb).min_size(vec2(70.0, 0.0));
        cx.tool_button(ui, Command::SiegePause, pause);
        cx.tool_button(ui, Command::SiegeStep, Button::new("Step"));
        for speed in SPEEDS {
            ui.selectable_value(&mut self.speed, speed, format!("{speed}×"));
        }
        ui.separator();
        let bouts = Button::new(format!("Bouts: {}", self.forced()));
        cx.tool_button(ui, Command::ForceNext, bouts);
        cx.tool_button(ui, Command::CallPack, Button::new("Pack!"));
        cx.tool_button(ui, Command::CallSpread, Button::new("Spread!"));
    }

    fn directing_controls(&mut self, ui: &mut Ui) {
        let direct = Button::selectable(self.is_directed, "Direct")
            .shortcut_text(Command::Play.key_text(ui.ctx()));
        if ui
            .add(direct)
            .on_hover_text("Send waves by clicking on the field")
            .clicked()
        {
            self.run_command(Command::Play);
        }
        ui.add_enabled_ui(self.is_directed, |ui| {
            choice_box(ui, "Wave to send", &mut self.shape, 70.0)
        });
        let is_altered = !self.orders.is_empty() || self.settle > 0;
        if ui
            .add_enabled(is_altered, Button::new("Start afresh"))
            .clicked()
        {
            self.settle = 0;
            self.restart();
        }
    }

    fn defender_controls(&mut self, ui: &mut Ui, base: &SiegeSetup) {
        let mut stand = self.stand.unwrap_or(base.rules.defender.stand);
        if choice_box(ui, "Stand", &mut stand, 120.0) {
            self.stand = Some(stand);
        }
        for (power, held) in Power::ALL.into_iter().zip(&mut self.held.0) {
            ui.checkbox(held, power.variant().label)
                .on_hover_text(power.variant().help);
        }
    }

    /// Moves the playhead on, and draws the siege at that moment.
    pub fn show(&mut self, ui: &Ui, cx: &PaneContext<'_>, frame: &CanvasFrame, base: &SiegeSetup) {
        if self.playing {
            let elapsed = f64::from(ui.input(|input| input.stable_dt).min(0.25));
            self.clock = (self.clock + elapsed * self.speed).min(SPAN);
            self.playing = self.clock < SPAN;
            ui.ctx().request_repaint();
        }
        let case = self.adjusted_case(base);
        let key = (case.clone(), self.orders.clone());
        self.whole_run.request(cx.jobs, key, || {
            let mut defence = SiegeRun::new(case.clone());
            let orders = self.orders.clone();
            move |_| {
                defence.run_to(ticks(SPAN), &orders);
                Ok(defence)
            }
        });
        let now = ticks(self.clock);
        // A run only goes forwards, so scrubbing back starts it again.
        self.shown
            .take_if(|shown| shown.case != case || shown.field.now > now);
        let defence = self.shown.get_or_insert_with(|| SiegeRun::new(case));
        defence.run_to(now, &self.orders);
        let painter = SiegePainter::new(frame, defence);
        painter.draw(&mut self.sprites, cx);
        draw_status(frame, defence, now);
        if !self.is_directed {
            return;
        }
        let can_call = defence.can_call();
        let hint = match can_call {
            true => format!(
                "Click to send a wave from that side. {} stops directing.",
                Command::Play.key_text(ui.ctx())
            ),
            false => "Every snake of the stock is out. Wait for some to fall.".to_owned(),
        };
        let bottom = frame.response.rect.center_bottom() - vec2(0.0, 8.0);
        frame.caption(bottom, Align2::CENTER_BOTTOM, &hint, 14.0, theme::POINTER);
        if let Some(pointer) = frame.response.hover_pos().filter(|_| can_call) {
            let bearing = painter.bearing_of(frame.camera.on_map(pointer));
            painter.aim(bearing, theme::shape(self.shape));
            if frame.response.clicked() {
                self.give_order(TestCommand::Call(self.shape, Some(bearing)));
            }
        }
    }

    /// The preset's case, with what the toolbar and the sweep have changed.
    fn adjusted_case(&self, base: &SiegeSetup) -> SiegeSetup {
        let mut case = SiegeSetup {
            held: self.held,
            settle: self.settle,
            ..base.clone()
        };
        if let Some(stand) = self.stand {
            case.rules.defender.stand = stand;
        }
        case
    }

    /// The digest of the run as far as it has been watched.
    pub fn digest(&self) -> Option<u64> {
        self.shown.as_ref().map(SiegeRun::digest)
    }

    /// The dock's page of every stand against every set of powers. A click watches that case.
    pub fn sweep(&mut self, ui: &mut Ui, cx: &PaneContext<'_>, base: &SiegeSetup) {
        self.sweep.request(cx.jobs, base.clone(), || {
            let case = base.clone();
            move |_| Ok(sweep(&case))
        });
        let Some(results) = self.sweep.value() else {
            ui.spinner();
            return;
        };
        if let Some(case) = sweep::show(ui, results) {
            self.held = case.held;
            self.stand = Some(case.rules.defender.stand);
            self.settle = case.settle;
            self.restart();
            self.playing = true;
        }
    }
}

/// The time, the bout and the score, in a corner of the canvas.
fn draw_status(frame: &CanvasFrame, defence: &SiegeRun, now: Ticks) {
    let bout = match defence.bout() {
        Some(bout) => format!("Bout · {bout}"),
        None => "No bout".to_owned(),
    };
    let reached = defence.fallen(None);
    let taken = defence.field.falls.len() - reached;
    let text = format!(
        "{:.2} s\n{bout}\n{taken} taken, {reached} reached the egg",
        seconds(now)
    );
    let corner = frame.response.rect.left_top() + vec2(8.0, 6.0);
    frame.caption(corner, Align2::LEFT_TOP, &text, 13.0, theme::POINTER);
}
