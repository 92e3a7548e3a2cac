//! Watching a siege: its playback, its test keys and its sweep.

use egui::{Align2, Button, Grid, RichText, ScrollArea, Ui, vec2};

use super::siege_art::{SiegePainter, SiegeSprites};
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
                TestCommand::Call(_) => None,
            })
            .unwrap_or_default()
    }

    pub fn run_command(&mut self, command: Command) {
        match command {
            Command::SiegePause => {
                if self.clock >= SPAN {
                    self.clock = 0.0;
                }
                self.playing = !self.playing;
            }
            Command::SiegeStep => {
                self.clock = (self.clock + STEP).min(SPAN);
                self.playing = false;
            }
            Command::CallPack => self.give_order(TestCommand::Call(WaveShape::Pack)),
            Command::CallSpread => self.give_order(TestCommand::Call(WaveShape::Spread)),
            _ => self.give_order(TestCommand::Force(self.forced().next())),
        }
    }

    fn give_order(&mut self, order: TestCommand) {
        let now = ticks(self.clock);
        // An order given in the past replaces the future that had followed.
        self.orders.retain(|(at, _)| *at <= now);
        self.orders.push((now, order));
        if matches!(order, TestCommand::Call(_)) {
            self.playing = true;
        }
    }

    /// Goes back to the start, and forgets every order.
    fn restart(&mut self) {
        self.orders.clear();
        self.shown = None;
        self.clock = 0.0;
    }

    pub fn toolbar(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, base: &SiegeSetup) {
        ui.horizontal_wrapped(|ui| self.playback_controls(ui, cx));
        ui.horizontal_wrapped(|ui| self.defender_controls(ui, base));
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
        let is_altered = !self.orders.is_empty() || self.settle > 0;
        if is_altered && ui.button("Start afresh").clicked() {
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
        SiegePainter { frame, defence }.draw(&mut self.sprites, cx);
        draw_status(frame, defence, now);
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
        let mut chosen = None;
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            Grid::new("sweep").striped(true).show(ui, |ui| {
                chosen = sweep_rows(ui, results);
            });
            ui.weak("Snakes that reached the egg / group casts. Click a case to watch it.");
        });
        if let Some(case) = chosen {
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

/// A row for each stand and a column for each set of powers. Gives the case that was clicked.
fn sweep_rows<'a>(ui: &mut Ui, results: &'a [SweepResult]) -> Option<&'a SiegeSetup> {
    let colours = theme::colours(ui);
    let (near, far) = results.split_at(results.len() / 2);
    ui.weak("Held");
    for result in near {
        ui.strong(powers_title(result.case.held));
    }
    let mut chosen = None;
    for row in [near, far] {
        ui.end_row();
        let stand = row[0].case.rules.defender.stand.variant().key();
        ui.strong(&stand);
        for result in row {
            let colour = if result.reached == 0 {
                colours.good
            } else {
                colours.error
            };
            let text = format!("{} / {}", result.reached, result.groups);
            let button = ui
                .button(RichText::new(text).color(colour))
                .accessible_name(format!("Replay {stand} {}", result.case.held));
            if button.clicked() {
                chosen.get_or_insert(&result.case);
            }
        }
    }
    chosen
}

fn powers_title(held: PowerSet) -> String {
    let names: Vec<_> = Power::ALL
        .into_iter()
        .filter(|&power| held.has(power))
        .map(|power| power.variant().key())
        .collect();
    if names.is_empty() {
        "none".to_owned()
    } else if names.len() == Power::ALL.len() {
        "all".to_owned()
    } else {
        names.join("+")
    }
}
