//! Acts turns out. The game has already moved on when its cues begin, so no key ever waits for one.

mod cue;
mod effects;
mod figures;
mod script;

use egui::{Ui, Vec2, vec2};

use self::cue::Cue;
pub use self::cue::{Act, STEP};
pub use self::figures::{Figure, Figures, draw_health};
use crate::gui::canvas::{CanvasFrame, middle};
use crate::gui::settings::Pace;
use crate::play::{Event, Game};

/// A blast of this radius or more shakes the view and lights it up.
const GREAT_BLAST: i32 = 3;

#[derive(Default)]
pub struct Stage {
    /// The cues of the last action, with times from its beginning.
    cues: Vec<Cue>,
    /// Those of earlier actions that are still playing out.
    fading: Vec<Cue>,
    clock: f32,
    /// What is out of the party's sight is acted out too.
    pub reveals_all: bool,
    /// The time of the last frame, while anything moves.
    last_frame: Option<f64>,
}

impl Stage {
    /// Begins on an action's events. What an earlier one had yet to show is shown at once.
    pub fn play(&mut self, events: &[Event], game: &Game) {
        let clock = std::mem::take(&mut self.clock);
        self.fading.append(&mut self.cues);
        self.fading.retain(|cue| cue.end() > clock);
        for cue in &mut self.fading {
            cue.start = (cue.start - clock).min(0.0);
        }
        self.cues = script::write(events, game.players_view(self.reveals_all));
        if self.cues.iter().any(|cue| cue.act == Act::FadeIn) {
            self.fading.clear();
        }
    }

    /// Adds something to the action on show, from now.
    pub fn add(&mut self, act: Act) {
        self.cues.push(Cue::new(self.clock, act));
    }

    /// Runs the clock on to where nothing moves.
    pub fn finish(&mut self) {
        self.clock = self.end();
    }

    fn end(&self) -> f32 {
        self.all().map(Cue::end).fold(self.clock, f32::max)
    }

    #[cfg(test)]
    pub fn acts(&self) -> impl Iterator<Item = &Act> {
        self.cues.iter().map(|cue| &cue.act)
    }

    fn all(&self) -> impl Iterator<Item = &Cue> {
        self.fading.iter().chain(&self.cues)
    }

    /// Runs the clock on. It asks for another frame only while something moves.
    pub fn advance(&mut self, ui: &Ui, pace: Pace) {
        let now = ui.input(|input| input.time);
        let end = self.end();
        let elapsed = self.last_frame.map_or(0.0, |last| (now - last) as f32);
        self.clock = pace
            .factor()
            .map_or(end, |factor| (self.clock + elapsed * factor).min(end));
        self.last_frame = (self.clock < end).then_some(now);
        if self.last_frame.is_some() {
            ui.ctx().request_repaint();
        }
    }

    /// Whether a blow or a blast has yet to play out.
    pub fn is_fighting(&self) -> bool {
        self.cues
            .iter()
            .any(|cue| cue.act.holds_the_turn() && cue.end() > self.clock)
    }

    /// Whether a blast has yet to go off. Until then the map is shown as it was.
    pub fn awaits_blast(&self) -> bool {
        let first = self
            .cues
            .iter()
            .find(|cue| matches!(cue.act, Act::Blast { .. }));
        first.is_some_and(|cue| cue.start > self.clock)
    }

    /// How far a great blast has thrown the view, in cells.
    pub fn shake(&self) -> Vec2 {
        let jolt = |cue: &Cue| match cue.act {
            Act::Blast {
                radius: GREAT_BLAST..,
                ..
            } if (0.0..1.0).contains(&cue.age(self.clock)) => {
                let strength = 0.3 * (1.0 - cue.age(self.clock)).powi(3);
                vec2((self.clock * 71.0).sin(), (self.clock * 53.0).cos()) * strength
            }
            _ => Vec2::ZERO,
        };
        self.all()
            .map(jolt)
            .fold(Vec2::ZERO, |sum, jolt| sum + jolt)
    }

    /// How far the token that a cue follows has stepped since the cue began.
    fn drift(&self, cue: &Cue) -> Vec2 {
        let Some(followed) = cue.follows else {
            return Vec2::ZERO;
        };
        let way = |step: &Cue| match step.act {
            Act::Step { who, from, to } if who == followed && step.start > cue.start => {
                (middle(to) - middle(from)) * step.age(self.clock).clamp(0.0, 1.0)
            }
            _ => Vec2::ZERO,
        };
        self.cues
            .iter()
            .map(way)
            .fold(Vec2::ZERO, |sum, way| sum + way)
    }

    /// Draws all that is not a token. What the last action did stays marked until the next.
    pub fn draw_effects(&self, frame: &CanvasFrame, figures: &[Figure]) {
        let easel = effects::Easel {
            frame,
            pen: frame.pen(),
            figures,
        };
        // Words go over everything else.
        for is_text in [false, true] {
            for (cues, stays) in [(&self.fading, false), (&self.cues, true)] {
                // Labels that are fading do not push the new ones about.
                let mut plates = Vec::new();
                for cue in cues {
                    if matches!(cue.act, Act::Label { .. } | Act::Banner { .. }) == is_text {
                        easel.draw(
                            cue,
                            cue.age(self.clock),
                            stays,
                            self.drift(cue),
                            &mut plates,
                        );
                    }
                }
            }
        }
    }
}
