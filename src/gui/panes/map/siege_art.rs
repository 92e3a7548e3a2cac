//! One moment of a siege, drawn over its field.

use egui::{Align2, Color32, Pos2, Shape, Stroke, TextureHandle, TextureOptions, Vec2, pos2, vec2};

use crate::content::{Rgb, Sprite};
use crate::grid::Pos;
use crate::gui::canvas::{CanvasFrame, dots};
use crate::gui::context::PaneContext;
use crate::gui::jobs::Memo;
use crate::gui::theme;
use crate::schedule::{Ticks, seconds, ticks};
use crate::siege::{Cast, Defence, Form, Point, Power, SnakeState};

/// How long the mark of a fall lasts.
const FLASH: Ticks = 35;
/// How far up the screen a lifted snake rises, in cells.
const HEIGHT: f32 = 0.9;

/// The egg, the lich and the snake, by the revision of the assets.
#[derive(Default)]
pub struct SiegeSprites(Memo<u64, [TextureHandle; 3]>);

pub struct SiegeFrame<'a> {
    pub stage: &'a CanvasFrame,
    pub defence: &'a Defence,
}

impl SiegeFrame<'_> {
    fn at(&self, point: Point) -> Pos2 {
        let middle = self.defence.case.rules.radius + 2;
        self.stage.camera.cell(Pos::new(middle, middle)).center()
            + vec2(point.x as f32, point.y as f32) * self.cell()
    }

    fn cell(&self) -> f32 {
        self.stage.camera.zoom
    }

    fn line(&self, from: Pos2, to: Pos2, width: f32, colour: Color32) {
        self.stage.painter.line_segment(
            [from, to],
            Stroke::new((width * self.cell()).max(1.0), colour),
        );
    }

    fn disc(&self, at: Pos2, radius: f32, colour: Color32) {
        self.stage
            .painter
            .circle_filled(at, radius * self.cell(), colour);
    }

    fn ring(&self, at: Pos2, radius: f32, colour: Color32) {
        self.stage
            .painter
            .circle_stroke(at, radius * self.cell(), Stroke::new(1.5, colour));
    }

    fn sprite(
        &self,
        texture: &TextureHandle,
        at: Pos2,
        cells: f32,
        faces_left: bool,
        tint: Color32,
    ) {
        let (left, right) = if faces_left { (1.0, 0.0) } else { (0.0, 1.0) };
        let area = egui::Rect::from_center_size(at, Vec2::splat(cells * self.cell()));
        self.stage.painter.image(
            texture.id(),
            area,
            egui::Rect {
                min: pos2(left, 0.0),
                max: pos2(right, 1.0),
            },
            tint,
        );
    }

    pub fn draw(&self, art: &mut SiegeSprites, cx: &PaneContext<'_>) {
        let [egg, lich, snake] = &*art.0.get(cx.workspace.assets_revision(), || {
            [("egg", 0xf0e6c8), ("lich", 0xa890e0), ("snake", 0x68c860)].map(|(name, colour)| {
                let image = crate::draw::cut_out(
                    &cx.library()
                        .find::<Sprite>(name)
                        .cloned()
                        .unwrap_or_default(),
                    Rgb::hex(colour),
                );
                let texel = |pos| {
                    image.get(pos).map_or(Color32::TRANSPARENT, |[r, g, b, a]| {
                        Color32::from_rgba_unmultiplied(r, g, b, a)
                    })
                };
                cx.jobs.ctx.load_texture(
                    name,
                    dots(image.size(), 256, texel),
                    TextureOptions::NEAREST,
                )
            })
        });
        let field = &self.defence.field;
        self.ground();
        self.sprite(egg, self.at(Point::EGG), 1.2, false, Color32::WHITE);
        self.sprite(
            lich,
            self.at(field.defender),
            1.5,
            field.facing.rem_euclid(360.0) > 180.0,
            Color32::WHITE,
        );
        for it in field.snakes.values() {
            let mut at = self.at(it.at);
            match it.state {
                SnakeState::Lifted(height) => {
                    self.disc(at, 0.3, theme::PLATE.gamma_multiply(0.6));
                    at.y -= height as f32 * HEIGHT * self.cell();
                    self.line(
                        self.at(field.hand()),
                        at,
                        0.05,
                        theme::power(Power::Lift).gamma_multiply(0.5),
                    );
                    self.disc(at, 0.6, theme::power(Power::Lift).gamma_multiply(0.35));
                }
                SnakeState::Burning(_) => {
                    self.disc(at, 0.6, theme::power(Power::Fire).gamma_multiply(0.7))
                }
                SnakeState::Marked => self.ring(at, 0.6, theme::POINTER.gamma_multiply(0.35)),
                SnakeState::Free => {}
            }
            self.sprite(snake, at, 1.0, it.at.x > 0.0, Color32::WHITE);
        }
        self.defence.cast.iter().for_each(|cast| self.cast(cast));
        self.missiles();
        for fall in field
            .falls
            .iter()
            .rev()
            .take_while(|fall| field.now - fall.when < FLASH)
        {
            let age = (field.now - fall.when) as f32 / FLASH as f32;
            self.ring(
                self.at(fall.at),
                0.3 + age * 0.7,
                fall.by
                    .map_or(theme::FAULT, theme::power)
                    .gamma_multiply(1.0 - age),
            );
        }
    }

    /// The guarded ground, the newest wave's entrances, the leak, and the burning line.
    fn ground(&self) {
        let (defence, egg) = (self.defence, self.at(Point::EGG));
        let (rules, now) = (&defence.case.rules, defence.field.now);
        self.ring(
            egg,
            rules.defender.guard as f32,
            theme::POINTER.gamma_multiply(0.1),
        );
        for (wave, entrant) in defence
            .waves
            .last()
            .into_iter()
            .flat_map(|wave| wave.entrants.iter().map(move |it| (wave, it)))
        {
            let (colour, heading) = (
                theme::shape(wave.shape),
                Point::heading(entrant.bearing.into()),
            );
            let gate = self.at(heading * f64::from(rules.radius));
            self.stage.painter.extend(Shape::dashed_line(
                &[gate, egg],
                Stroke::new(1.0, colour.gamma_multiply(0.35)),
                4.0,
                6.0,
            ));
            self.disc(gate, 0.14, colour);
            if entrant.at > now || entrant.at == wave.at {
                let text = format!("{:.1} s", seconds(entrant.at));
                self.stage.caption(
                    self.at(heading * (f64::from(rules.radius) + 1.2)),
                    Align2::CENTER_CENTER,
                    &text,
                    11.0,
                    colour,
                );
            }
        }
        if let Some(breaks) = defence.leak {
            let left = (breaks - now) as f32 / ticks(rules.powers.leak).max(1) as f32;
            self.disc(
                egg,
                rules.powers.leak_reach as f32 * (1.0 - left),
                theme::power(Power::Leak).gamma_multiply(0.5),
            );
        }
        for &(at, out) in &defence.field.embers {
            let life = (out - now) as f32 / ticks(rules.powers.burn).max(1) as f32;
            self.disc(
                self.at(at),
                0.1 + 0.2 * life,
                theme::power(Power::Fire)
                    .lerp_to_gamma(theme::HIGHLIGHT, life * life)
                    .gamma_multiply(life),
            );
        }
    }

    fn cast(&self, cast: &Cast) {
        let (field, colour) = (&self.defence.field, theme::power(cast.power));
        let hand = self.at(field.hand());
        self.disc(hand, 0.2, colour);
        match &cast.form {
            Form::Volley => cast
                .rocks(field)
                .into_iter()
                .for_each(|rock| self.rock(self.at(rock))),
            _ if cast.clock < 0.0 => self.ring(hand, 0.25 - 2.0 * cast.clock as f32, colour),
            Form::Lift(Some(point)) => self.ring(
                self.at(*point) - vec2(0.0, HEIGHT * self.cell()),
                0.8,
                colour,
            ),
            &Form::Arc {
                bearing, radius, ..
            } => {
                let tip =
                    |aside: f64| self.at(field.defender + Point::heading(bearing + aside) * radius);
                self.stage.painter.add(Shape::convex_polygon(
                    vec![hand, tip(-4.0), tip(4.0)],
                    colour.gamma_multiply(0.65),
                    Stroke::NONE,
                ));
                self.line(hand, tip(0.0), 0.08, theme::HIGHLIGHT);
            }
            Form::Focus(focus, path) => {
                let corners: Vec<Pos2> = path
                    .iter()
                    .chain([focus])
                    .map(|&corner| self.at(corner))
                    .collect();
                corners
                    .windows(2)
                    .for_each(|leg| self.line(leg[0], leg[1], 0.1, colour.gamma_multiply(0.6)));
                self.disc(self.at(*focus), 0.22, Color32::WHITE);
                [0.42, 0.62]
                    .into_iter()
                    .for_each(|radius| self.ring(self.at(*focus), radius, colour));
            }
            Form::Missile | Form::Shots(_) | Form::Lift(None) => {}
        }
    }

    fn rock(&self, at: Pos2) {
        self.disc(at, 0.3, theme::PLATE);
        self.disc(at, 0.25, theme::power(Power::Rock));
    }

    fn missiles(&self) {
        for missile in &self.defence.field.missiles {
            let (from, at, colour) = (
                self.at(missile.origin),
                self.at(missile.at),
                theme::power(missile.power),
            );
            match missile.power {
                Power::Rock => self.rock(at),
                Power::Beam => {
                    self.line(from, at, 0.22, colour.gamma_multiply(0.6));
                    self.line(from, at, 0.07, Color32::WHITE);
                }
                _ => (0..4u8).for_each(|tail| {
                    self.disc(
                        at.lerp(from, 0.06 * f32::from(tail)),
                        0.3 - 0.06 * f32::from(tail),
                        colour,
                    )
                }),
            }
        }
    }
}
