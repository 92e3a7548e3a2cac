//! How each of the lich's powers looks, from its wind-up to the end of its victim.

use std::f32::consts::TAU;

use egui::{Color32, Pos2, Vec2, vec2};

use super::art::{LIFT, SNAKE, SiegePainter, towards};
use crate::gui::canvas::{ease_out, speckle};
use crate::gui::theme;
use crate::siege::{Cast, CastForm, Point, Power};

/// How long the end of a snake is on show, in seconds.
const FALL: f32 = 0.6;

impl SiegePainter<'_> {
    /// The leak, and the line that fire has left burning.
    pub(super) fn powers_on_the_ground(&self) {
        let powers = &self.defence.case.rules.powers;
        let share_left =
            |end, length: f64| -self.seconds_since(end) / (length as f32).max(f32::EPSILON);
        if let Some(breaks_at) = self.defence.leak {
            let radius = powers.leak_reach as f32 * (1.0 - share_left(breaks_at, powers.leak));
            let colour = theme::power(Power::Leak);
            self.pen
                .disc(self.egg(), radius, colour.gamma_multiply(0.45));
            self.pen.ring(self.egg(), radius, 0.1, colour);
        }
        for &(at, goes_out_at) in &self.defence.field.embers {
            self.flames(
                self.place(at),
                0.7 * share_left(goes_out_at, powers.burn).min(1.0),
            );
        }
    }

    pub(super) fn powers_in_the_air(&self) {
        if let Some(cast) = &self.defence.cast {
            self.cast(cast);
        }
        for missile in &self.defence.field.missiles {
            self.missile(
                missile.power,
                self.place(missile.origin),
                self.place(missile.at),
            );
        }
        self.falls();
    }

    /// Tongues that rise from a point. At a size of 1 they engulf a snake.
    pub(super) fn flames(&self, at: Pos2, size: f32) {
        self.pen
            .glow(at, 1.1 * size, theme::FLAME.gamma_multiply(0.4 * size));
        for tongue in 0..5 {
            let risen = (2.5 * self.seconds_since(0) + speckle(at, tongue)).fract();
            let offset = vec2(
                (speckle(at, tongue + 5) - 0.5) * (1.0 - risen),
                0.3 - 1.2 * risen,
            );
            let colour = theme::HIGHLIGHT.lerp_to_gamma(theme::FLAME, (1.6 * risen).min(1.0));
            self.pen.square(
                at + offset * size,
                size * 0.45 * (1.0 - 0.7 * risen),
                colour,
            );
        }
    }

    fn cast(&self, cast: &Cast) {
        let field = &self.defence.field;
        let colour = theme::power(cast.power);
        let hand = self.place(field.hand());
        self.pen.glow(hand, 0.7, colour);
        self.pen.disc(hand, 0.12, Color32::WHITE);
        match &cast.form {
            CastForm::Volley => self.orbit(&cast.rocks(field)),
            // Any other cast winds up as a closing ring.
            _ if cast.clock < 0.0 => {
                self.pen
                    .ring(hand, 0.25 - 2.0 * cast.clock as f32, 0.06, colour)
            }
            CastForm::Lift(Some(point)) => {
                self.pen.ring(self.place(*point) + LIFT, 1.0, 0.05, colour)
            }
            &CastForm::Arc {
                bearing,
                radius,
                way,
                ..
            } => self.sweep(bearing, radius as f32, way),
            CastForm::Focus(focus, path) => {
                let corners = path.iter().chain([focus]).map(|&corner| self.place(corner));
                self.pen.path(corners, 0.1, colour.gamma_multiply(0.6));
                let focus = self.place(*focus);
                self.pen.glow(focus, 1.2, colour);
                self.pen.disc(focus, 0.22, Color32::WHITE);
                for radius in [0.42, 0.62] {
                    self.pen.ring(focus, radius, 0.05, colour);
                }
            }
            CastForm::Missile | CastForm::Shots(_) | CastForm::Lift(None) => {}
        }
    }

    /// A jet of fire, with a fan that fades behind it.
    fn sweep(&self, bearing: f64, reach: f32, way: f64) {
        let field = &self.defence.field;
        let (stand, hand) = (self.place(field.defender), self.place(field.hand()));
        let tip = |behind: u8| stand + towards(bearing - way * 5.0 * f64::from(behind)) * reach;
        for slice in 0..8 {
            let heat = 1.0 - f32::from(slice) / 8.0;
            self.pen.polygon(
                &[hand, tip(slice), tip(slice + 1)],
                theme::FLAME.gamma_multiply(0.55 * heat * heat),
            );
        }
        for puff in 1..=12_u8 {
            let along = f32::from(puff) / 12.0;
            self.flames(hand.lerp(tip(0), along), 0.35 + 0.6 * along);
        }
    }

    fn orbit(&self, rocks: &[Point]) {
        let stand = self.place(self.defence.field.defender);
        for &rock in rocks {
            let arm = self.place(rock) - stand;
            for behind in 1..6_u8 {
                let fade = f32::from(behind) / 6.0;
                let at = stand + Vec2::angled(arm.angle() - 0.9 * fade) * arm.length();
                self.pen.disc(
                    at,
                    0.22 * (1.0 - fade),
                    theme::DUST.gamma_multiply(0.6 * (1.0 - fade)),
                );
            }
            self.rock(stand + arm);
        }
    }

    /// A lump that tumbles.
    fn rock(&self, at: Pos2) {
        let spin = 9.0 * self.seconds_since(0);
        let lump = |at: Pos2, size: f32| {
            [0.0, 0.17, 0.42, 0.6, 0.8].map(|turn| at + Vec2::angled(spin + TAU * turn) * size)
        };
        let colour = theme::power(Power::Rock);
        self.pen.polygon(&lump(at, 0.42), theme::OUTLINE);
        self.pen.polygon(&lump(at, 0.33), colour);
        self.pen.polygon(
            &lump(at - Vec2::splat(0.07), 0.16),
            colour.lerp_to_gamma(Color32::WHITE, 0.4),
        );
    }

    fn missile(&self, power: Power, from: Pos2, at: Pos2) {
        let colour = theme::power(power);
        let behind = |cells: f32| at + (from - at).normalized() * cells.min(from.distance(at));
        match power {
            Power::Rock => {
                self.pen
                    .line(behind(1.5), at, 0.14, theme::DUST.gamma_multiply(0.4));
                self.rock(at);
            }
            Power::Beam => {
                self.pen.line(from, at, 0.3, colour.gamma_multiply(0.6));
                self.pen.line(from, at, 0.1, Color32::WHITE);
                self.pen.glow(from, 0.8, colour);
                self.pen.glow(at, 0.9, colour);
            }
            _ => {
                for tail in [0.9, 0.45, 0.0] {
                    self.flames(behind(tail), 0.8 - 0.5 * tail);
                }
                self.pen.disc(at, 0.2, theme::HIGHLIGHT);
            }
        }
    }

    fn falls(&self) {
        let field = &self.defence.field;
        let newest_first = field.falls.iter().enumerate().rev();
        let aged = newest_first
            .map(|(index, fall)| (index as u32, fall, self.seconds_since(fall.when) / FALL));
        for (index, fall, age) in aged.take_while(|&(_, _, age)| age < 1.0) {
            let colour = fall.by.map_or(theme::FAULT, theme::power);
            let (at, reach, remains) = match fall.by {
                Some(Power::Lift) => (self.place(fall.at) + LIFT, 2.4, theme::of(SNAKE)),
                Some(Power::Fire) => (self.place(fall.at), 0.9, theme::SMOKE),
                Some(_) => (self.place(fall.at), 1.3, theme::of(SNAKE)),
                None => (self.egg(), 1.3, theme::FAULT),
            };
            self.pen.glow(
                at,
                reach * 0.6,
                colour.gamma_multiply(0.5 * (1.0 - age).powi(3)),
            );
            self.pen.ring(
                at,
                reach * 0.7 * ease_out(age),
                0.08,
                colour.gamma_multiply(1.0 - age),
            );
            // Snakes that are crushed together each throw their own pieces.
            self.pen
                .burst(at, reach, (12.0 * reach) as u32 + index % 8, age, remains);
        }
    }
}
