//! How each cue that is not a token's own motion looks.

use std::f32::consts::PI;

use egui::{Color32, FontId, Pos2, Rect, Vec2, pos2, vec2};

use super::cue::{Act, Cue};
use super::script::BLAST_FRONT;
use super::{Figure, GREAT_BLAST};
use crate::grid::Pos;
use crate::gui::canvas::{CanvasFrame, Pen, ease_out, middle, speckle};
use crate::gui::theme;

/// How many labels stand on one cell before another column begins.
const LABELS_A_COLUMN: u8 = 3;

pub struct Easel<'a> {
    pub frame: &'a CanvasFrame,
    pub pen: Pen,
    pub figures: &'a [Figure],
}

impl Easel<'_> {
    /// With `stays`, a cue that has ended leaves its mark. `drift` is how far its victim has moved on.
    /// `plates` are where the labels so far lie on the screen.
    pub fn draw(&self, cue: &Cue, age: f32, stays: bool, drift: Vec2, plates: &mut Vec<Rect>) {
        let pen = &self.pen;
        match cue.act {
            _ if age < 0.0 => {}
            Act::Label {
                at,
                ref text,
                colour,
                row,
            } => {
                let opacity = if stays {
                    1.0
                } else {
                    (3.0 * (1.0 - age)).clamp(0.0, 1.0)
                };
                // It jumps out of the token, and settles over its health unless it would hide another there.
                let above = middle(at) + drift - Vec2::Y;
                let hides = |figure: &Figure| middle(figure.at).distance(above) < 0.5;
                let height = if self.figures.iter().any(hides) {
                    -0.1
                } else {
                    0.58
                };
                let rise = if stays {
                    height * ease_out(3.0 * age)
                } else {
                    height + age
                };
                let (column, row) = (row / LABELS_A_COLUMN, row % LABELS_A_COLUMN);
                let tip = middle(at) + drift + vec2(f32::from(column), -rise);
                pen.callout(tip, text, row, colour.gamma_multiply(opacity), plates);
            }
            Act::Attack {
                from,
                to,
                is_shot,
                is_hostile,
            } => {
                let colour = if is_hostile {
                    theme::FAULT
                } else {
                    theme::FRIENDLY
                };
                match (middle(from), middle(to)) {
                    (from, to) if age < 1.0 && is_shot => self.shot(from, to, age, colour),
                    (from, to) if age < 1.0 => self.slash(from, to, age, colour),
                    (from, to) if stays => self.trace(from, to + drift, colour),
                    _ => {}
                }
            }
            Act::Blast { ref cells, .. } if age >= 1.0 && stays => {
                for &cell in cells {
                    pen.square(middle(cell), 1.0, theme::FLAME.gamma_multiply(0.12));
                }
            }
            Act::Throw { from, to } if age >= 1.0 && stays => {
                self.trace(middle(from), middle(to), theme::FRIENDLY)
            }
            _ if age >= 1.0 => {}
            Act::Throw { from, to } => self.throw(middle(from), middle(to), age),
            Act::Blast {
                centre,
                radius,
                ref cells,
            } => self.blast(centre, radius, cells, age, cue.length),
            Act::Sparks { at, colour } => pen.burst(middle(at), 0.9, 12, age, colour),
            Act::Death { at, ref icon, .. } => {
                pen.burst(middle(at), 1.1, 16, age, theme::of(icon.colour))
            }
            Act::Door { at, opened } => self.door(middle(at), if opened { age } else { 1.0 - age }),
            Act::Shimmer(at) => self.shimmer(middle(at), age),
            Act::Ripple { at, radius, colour } => {
                let faded = colour.gamma_multiply(0.8 * (1.0 - age));
                pen.ring(middle(at), radius * ease_out(age), 0.1, faded);
                pen.ring(middle(at), radius * age, 0.04, faded);
            }
            Act::Signal { from, to, colour } => {
                let head = middle(from).lerp(middle(to), ease_out(age));
                pen.dashes(
                    middle(from),
                    head,
                    0.06,
                    colour.gamma_multiply(1.0 - age * age),
                );
                pen.glow(head, 0.5, colour);
            }
            Act::FadeIn => self.wash(theme::OUTLINE.gamma_multiply(1.0 - age)),
            Act::Banner { ref title, colour } => self.banner(title, colour, age),
            Act::Step { .. }
            | Act::Lunge { .. }
            | Act::Flinch { .. }
            | Act::Arrival(_)
            | Act::Notice { .. } => {}
        }
    }

    fn wash(&self, colour: Color32) {
        self.frame
            .painter
            .rect_filled(self.frame.response.rect, 0.0, colour);
    }

    fn shot(&self, from: Pos2, to: Pos2, age: f32, colour: Color32) {
        let head = from.lerp(to, age);
        let heading = (to - from).normalized();
        let tail = head - heading * head.distance(from).min(1.3);
        self.pen
            .glow(from + heading * 0.45, 0.6 * (1.0 - age), theme::POINTER);
        self.pen
            .dashes(from + heading * 0.4, head, 0.04, colour.gamma_multiply(0.6));
        self.pen.glow(head, 0.55, colour.gamma_multiply(0.8));
        self.pen.line(tail, head, 0.15, colour);
        self.pen
            .line(tail.lerp(head, 0.4), head, 0.07, Color32::WHITE);
    }

    /// A cut across the victim, as the blow lands.
    fn slash(&self, from: Pos2, to: Pos2, age: f32, colour: Color32) {
        let sweep = (2.0 * age - 0.7).clamp(0.0, 1.0);
        let heading = (to - from).normalized();
        let across = (heading.rot90() + heading * 0.5) * 0.45;
        let (start, end) = (to - across, (to - across).lerp(to + across, sweep));
        self.pen.line(start, end, 0.16, colour);
        self.pen.line(start, end, 0.06, Color32::WHITE);
    }

    /// An arrow from attacker to victim. It keeps to its right, so that a blow and its answer both show.
    fn trace(&self, from: Pos2, to: Pos2, colour: Color32) {
        let heading = (to - from).normalized();
        let aside = heading.rot90() * -0.2;
        let tip = to - heading * 0.3 + aside;
        if from.distance(to) > 1.5 {
            self.pen.dashes(
                from + heading * 0.45 + aside,
                tip,
                0.05,
                colour.gamma_multiply(0.8),
            );
        } else {
            for (width, colour) in [(0.14, theme::OUTLINE), (0.07, colour)] {
                self.pen.line(
                    from + heading * 0.2 + aside,
                    tip - heading * 0.1,
                    width,
                    colour,
                );
            }
        }
        self.pen
            .arrowhead(tip + heading * 0.06, heading, 0.31, theme::OUTLINE);
        self.pen.arrowhead(tip, heading, 0.22, colour);
    }

    fn throw(&self, from: Pos2, to: Pos2, age: f32) {
        let height = 0.5 + 0.2 * from.distance(to);
        let in_air = |age: f32| from.lerp(to, age) - vec2(0.0, height * (age * PI).sin());
        self.pen
            .disc(from.lerp(to, age), 0.15, theme::OUTLINE.gamma_multiply(0.5));
        for behind in 1..6_u8 {
            let fade = f32::from(behind) / 6.0;
            let at = in_air((age - 0.25 * fade).max(0.0));
            self.pen.square(
                at,
                0.14 - 0.1 * fade,
                theme::HIGHLIGHT.gamma_multiply(1.0 - fade),
            );
        }
        self.pen.disc(in_air(age), 0.22, theme::POINTER);
        self.pen.disc(in_air(age), 0.17, theme::SMOKE);
    }

    /// Every cell that it reaches burns from white through flame to smoke, as the front passes.
    fn blast(&self, centre: Pos, radius: i32, cells: &[Pos], age: f32, length: f32) {
        let is_great = radius >= GREAT_BLAST;
        let hot = if is_great {
            theme::HUM
        } else {
            theme::HIGHLIGHT
        };
        let burn_time = length - BLAST_FRONT * radius as f32;
        let visible = self.frame.visible();
        for &cell in cells.iter().filter(|&&cell| visible.contains(cell)) {
            let burnt = (age * length - BLAST_FRONT * centre.range(cell) as f32) / burn_time;
            if burnt >= 0.0 {
                self.fire(middle(cell), burnt, hot);
            }
        }
        let (centre, reach) = (middle(centre), radius as f32 + 0.5);
        let left = 1.0 - age;
        self.pen
            .glow(centre, reach * 1.6, hot.gamma_multiply(0.8 * left * left));
        self.pen.ring(
            centre,
            reach * ease_out(2.0 * age),
            0.2 * left,
            theme::POINTER.gamma_multiply(left.powi(3)),
        );
        self.pen.burst(
            centre,
            reach * 1.5,
            14 * radius.clamp(1, 6) as u32,
            age,
            theme::HIGHLIGHT,
        );
        if is_great {
            for (wave, colour) in [(5.0, theme::PHASE), (3.0, theme::HUM)] {
                self.pen.ring(
                    centre,
                    reach * wave * age,
                    0.3 * left,
                    colour.gamma_multiply(0.8 * left),
                );
            }
            self.wash(Color32::WHITE.gamma_multiply(0.35 * left.powi(8)));
        }
    }

    /// One cell of a blast, as sixteen embers that each burn at a rate of their own.
    fn fire(&self, cell: Pos2, burnt: f32, hot: Color32) {
        for ember in 0..16 {
            let at = cell + vec2((ember % 4) as f32 - 1.5, (ember / 4) as f32 - 1.5) / 4.0;
            let spent = burnt * (1.0 + 0.9 * speckle(cell, ember));
            let colour = match spent {
                ..0.15 => Color32::WHITE.lerp_to_gamma(hot, spent / 0.15),
                ..0.45 => hot.lerp_to_gamma(theme::FLAME, (spent - 0.15) / 0.3),
                ..0.75 => theme::FLAME.lerp_to_gamma(theme::SMOKE, (spent - 0.45) / 0.3),
                _ => theme::SMOKE.gamma_multiply(((1.0 - spent) * 4.0).max(0.0)),
            };
            self.pen.square(at, 0.25, colour.gamma_multiply(0.85));
        }
    }

    /// Two leaves that slide apart, as `open` goes from 0 to 1.
    fn door(&self, at: Pos2, open: f32) {
        let width = 0.5 * (1.0 - ease_out(open));
        for side in [-1.0, 1.0] {
            let leaf = Rect::from_center_size(
                at + vec2(side * (0.5 - width / 2.0), 0.0),
                vec2(width, 1.0),
            );
            self.pen.rect(leaf, theme::DUST.gamma_multiply(0.85));
        }
    }

    /// Bands of a wall slip out of line, and dissolve.
    fn shimmer(&self, at: Pos2, age: f32) {
        self.pen
            .glow(at, 1.2, theme::PHASE.gamma_multiply(0.6 * (age * PI).sin()));
        for band in 0..8 {
            let left = (1.0 - age * (1.0 + speckle(at, band))).max(0.0);
            let slip = 0.25 * age * (age * 14.0 + band as f32 * 1.7).sin();
            let centre = at + vec2(slip, (band as f32 - 3.5) / 8.0);
            let colour = if band % 2 == 0 {
                theme::PHASE
            } else {
                theme::HUM
            };
            self.pen.rect(
                Rect::from_center_size(centre, vec2(left.sqrt(), 0.1)),
                colour.gamma_multiply(left),
            );
        }
    }

    fn banner(&self, title: &str, colour: Color32, age: f32) {
        let opacity = (8.0 * age).min(4.0 * (1.0 - age)).min(1.0);
        let (canvas, painter) = (self.frame.response.rect, &self.frame.painter);
        let colour = colour.gamma_multiply(opacity);
        let words = painter.layout_no_wrap(title.to_owned(), FontId::proportional(26.0), colour);
        // No wider than its words, so that it hides none of what it announces.
        let centre = pos2(canvas.center().x, canvas.top() + 28.0);
        let plate = Rect::from_center_size(centre, words.size() + vec2(56.0, 12.0));
        painter.rect_filled(plate, 0.0, theme::PLATE.gamma_multiply(0.9 * opacity));
        let rule = plate.shrink2(Vec2::X * plate.width() * 0.5 * (1.0 - ease_out(3.0 * age)));
        for y in [plate.top(), plate.bottom()] {
            painter.hline(rule.x_range(), y, (1.5, colour));
        }
        painter.galley(centre - words.size() / 2.0, words, colour);
    }
}
