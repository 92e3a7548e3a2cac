//! Watching a siege: its playback, its test keys and its sweep.

use egui::{Align2, Button, Ui, vec2};

use super::siege_art::{SiegeFrame, SiegeSprites};
use crate::content::field::Choice as _;
use crate::content::{Stand, WaveShape};
use crate::gui::canvas::CanvasFrame;
use crate::gui::command::Command;
use crate::gui::context::PaneContext;
use crate::gui::forms::choice_box;
use crate::gui::jobs::Job;
use crate::gui::theme;
use crate::schedule::{Ticks, seconds, ticks};
use crate::siege::{Case, Defence, Forced, Held, Order, Power, Swept, sweep};

/// How much of a siege or of a wave schedule the timeline shows, in seconds.
pub const SPAN: f64 = 180.0;
const SPEEDS: [f64; 5] = [0.25, 0.5, 1.0, 4.0, 16.0];
/// How far one step goes, in seconds.
const STEP: f64 = 0.05;

pub struct SiegeView {
    /// The playhead, in seconds. It only says which tick to show, so its speed cannot change a run.
    pub clock: f64,
    playing: bool,
    speed: f64,
    held: Held,
    /// With none, the preset's own.
    stand: Option<Stand>,
    settle: Ticks,
    orders: Vec<(Ticks, Order)>,
    shown: Option<Defence>,
    whole: Job<(Case, Vec<(Ticks, Order)>), Defence>,
    sweep: Job<Case, Vec<Swept>>,
    art: SiegeSprites,
}

impl Default for SiegeView {
    fn default() -> Self {
        let (whole, sweep, art) = Default::default();
        Self {
            clock: 0.0,
            playing: false,
            speed: 1.0,
            held: Held::ALL,
            stand: None,
            settle: 0,
            orders: Vec::new(),
            shown: None,
            whole,
            sweep,
            art,
        }
    }
}

impl SiegeView {
    /// The whole run, for the timeline.
    pub fn whole(&self) -> Option<&Defence> {
        self.whole.value()
    }

    fn forced(&self) -> Forced {
        let given = self
            .orders
            .iter()
            .rev()
            .filter(|(at, _)| *at <= ticks(self.clock));
        given
            .into_iter()
            .find_map(|(_, order)| {
                if let Order::Force(forced) = order {
                    Some(*forced)
                } else {
                    None
                }
            })
            .unwrap_or_default()
    }

    pub fn run_command(&mut self, command: Command) {
        let order = match command {
            Command::SiegePause => {
                self.clock = if self.clock >= SPAN { 0.0 } else { self.clock };
                return self.playing ^= true;
            }
            Command::SiegeStep => {
                return (self.clock, self.playing) = ((self.clock + STEP).min(SPAN), false);
            }
            Command::CallPack => Order::Call(WaveShape::Pack),
            Command::CallSpread => Order::Call(WaveShape::Spread),
            _ => Order::Force(self.forced().next()),
        };
        // An order given in the past replaces the future that had followed.
        self.orders.retain(|(at, _)| *at <= ticks(self.clock));
        self.orders.push((ticks(self.clock), order));
        self.playing |= matches!(order, Order::Call(_));
    }

    pub fn toolbar(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, base: &Case) {
        ui.horizontal_wrapped(|ui| {
            cx.tool_button(
                ui,
                Command::SiegePause,
                Button::new(if self.playing {
                    "⏸ Pause"
                } else {
                    "▶ Watch"
                })
                .min_size(vec2(70.0, 0.0)),
            );
            cx.tool_button(ui, Command::SiegeStep, Button::new("Step"));
            SPEEDS.into_iter().for_each(|speed| {
                _ = ui.selectable_value(&mut self.speed, speed, format!("{speed}×"))
            });
            ui.separator();
            cx.tool_button(
                ui,
                Command::ForceNext,
                Button::new(format!("Bouts: {}", self.forced())),
            );
            cx.tool_button(ui, Command::CallPack, Button::new("Pack!"));
            cx.tool_button(ui, Command::CallSpread, Button::new("Spread!"));
            if (!self.orders.is_empty() || self.settle > 0) && ui.button("Start afresh").clicked() {
                (self.orders, self.settle, self.clock, self.shown) = (Vec::new(), 0, 0.0, None);
            }
        });
        ui.horizontal_wrapped(|ui| {
            let mut stand = self.stand.unwrap_or(base.rules.defender.stand);
            self.stand = choice_box(ui, "Stand", &mut stand, 120.0)
                .then_some(stand)
                .or(self.stand);
            for (power, held) in Power::ALL.into_iter().zip(&mut self.held.0) {
                ui.checkbox(held, power.variant().label)
                    .on_hover_text(power.variant().help);
            }
        });
    }

    pub fn show(&mut self, ui: &Ui, cx: &PaneContext<'_>, stage: &CanvasFrame, base: &Case) {
        if self.playing {
            self.clock = (self.clock
                + f64::from(ui.input(|input| input.stable_dt).min(0.25)) * self.speed)
                .min(SPAN);
            self.playing = self.clock < SPAN;
            ui.ctx().request_repaint();
        }
        let (mut case, now) = (
            Case {
                held: self.held,
                settle: self.settle,
                ..base.clone()
            },
            ticks(self.clock),
        );
        case.rules.defender.stand = self.stand.unwrap_or(case.rules.defender.stand);
        self.whole
            .want(cx.jobs, (case.clone(), self.orders.clone()), || {
                let (mut defence, orders) = (Defence::new(case.clone()), self.orders.clone());
                move |_| {
                    defence.run_to(ticks(SPAN), &orders);
                    Ok(defence)
                }
            });
        self.shown
            .take_if(|shown| shown.case != case || shown.field.now > now);
        let defence = self.shown.get_or_insert_with(|| Defence::new(case));
        defence.run_to(now, &self.orders);
        SiegeFrame { stage, defence }.draw(&mut self.art, cx);
        let bout = defence
            .bout()
            .map_or("No bout".to_owned(), |bout| format!("Bout · {bout}"));
        let (reached, taken) = (
            defence.fallen(None),
            defence.field.falls.len() - defence.fallen(None),
        );
        let text = format!(
            "{:.2} s\n{bout}\n{taken} taken, {reached} reached the egg",
            seconds(now)
        );
        stage.caption(
            stage.response.rect.left_top() + vec2(8.0, 6.0),
            Align2::LEFT_TOP,
            &text,
            13.0,
            theme::POINTER,
        );
    }

    /// The digest of the run as far as it has been watched.
    pub fn digest(&self) -> Option<u64> {
        self.shown.as_ref().map(Defence::digest)
    }

    pub fn sweep(&mut self, ui: &mut Ui, cx: &PaneContext<'_>, base: &Case) {
        self.sweep.want(cx.jobs, base.clone(), || {
            let case = base.clone();
            move |_| Ok(sweep(&case))
        });
        let (Some(cases), colours) = (self.sweep.value(), theme::colours(ui)) else {
            return drop(ui.spinner());
        };
        let mut chosen = None;
        egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            egui::Grid::new("sweep").striped(true).show(ui, |ui| {
                let (near, far) = cases.split_at(cases.len() / 2);
                ui.weak("Held");
                for Swept { case, .. } in near {
                    let names: Vec<_> = Power::ALL
                        .into_iter()
                        .filter(|&power| case.held.has(power))
                        .map(|power| power.variant().key())
                        .collect();
                    ui.strong(match names.len() {
                        0 => "none".to_owned(),
                        6 => "all".to_owned(),
                        _ => names.join("+"),
                    });
                }
                for row in [near, far] {
                    ui.end_row();
                    let stand = row[0].case.rules.defender.stand.variant().key();
                    ui.strong(&stand);
                    for Swept {
                        case,
                        reached,
                        groups,
                    } in row
                    {
                        let text = egui::RichText::new(format!("{reached} / {groups}")).color(
                            if *reached == 0 {
                                colours.good
                            } else {
                                colours.error
                            },
                        );
                        chosen = chosen.or(ui
                            .button(text)
                            .accessible_name(format!("Replay {stand} {}", case.held))
                            .clicked()
                            .then_some(case));
                    }
                }
            });
            ui.weak("Snakes that reached the egg / group casts. Click a case to watch it.");
        });
        if let Some(case) = chosen {
            (self.held, self.stand, self.settle) =
                (case.held, Some(case.rules.defender.stand), case.settle);
            (self.orders, self.shown, self.clock, self.playing) = (Vec::new(), None, 0.0, true);
        }
    }
}
