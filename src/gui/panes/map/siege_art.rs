//! One moment of a siege, drawn over its field.

use egui::{
    Align2, Color32, Pos2, Rect, Shape, Stroke, TextureHandle, TextureOptions, Vec2, pos2, vec2,
};

use crate::content::{Rgb, Sprite};
use crate::draw::cut_out;
use crate::grid::Pos;
use crate::gui::canvas::{CanvasFrame, dots};
use crate::gui::context::PaneContext;
use crate::gui::jobs::Memo;
use crate::gui::theme;
use crate::schedule::{Ticks, Wave, seconds, ticks};
use crate::siege::{Cast, CastForm, Point, Power, SiegeRun, SnakeState};

/// How long the mark of a fall lasts.
const FLASH: Ticks = 35;
/// How far up the screen a lifted snake rises, in cells.
const LIFT_HEIGHT: f32 = 0.9;

struct Textures {
    egg: TextureHandle,
    lich: TextureHandle,
    snake: TextureHandle,
}

/// The egg, the lich and the snake, by the revision of the assets.
#[derive(Default)]
pub struct SiegeSprites(Memo<u64, Textures>);

impl SiegeSprites {
    fn textures(&mut self, cx: &PaneContext<'_>) -> &Textures {
        self.0.get(cx.workspace.assets_revision(), || Textures {
            egg: load_sprite(cx, "egg", Rgb::hex(0xf0e6c8)),
            lich: load_sprite(cx, "lich", Rgb::hex(0xa890e0)),
            snake: load_sprite(cx, "snake", Rgb::hex(0x68c860)),
        })
    }
}

fn load_sprite(cx: &PaneContext<'_>, name: &str, colour: Rgb) -> TextureHandle {
    let sprite = cx
        .library()
        .find::<Sprite>(name)
        .cloned()
        .unwrap_or_default();
    let image = cut_out(&sprite, colour);
    let texel = |pos| match image.get(pos) {
        Some([r, g, b, a]) => Color32::from_rgba_unmultiplied(r, g, b, a),
        None => Color32::TRANSPARENT,
    };
    let texels = dots(image.size(), 256, texel);
    cx.jobs
        .ctx
        .load_texture(name, texels, TextureOptions::NEAREST)
}

/// Sprites are painted facing right, and mirrored to face left.
#[derive(Clone, Copy)]
enum Facing {
    Left,
    Right,
}

/// Draws a siege on a canvas. Widths, radii and sizes are in cells.
pub struct SiegePainter<'a> {
    pub frame: &'a CanvasFrame,
    pub defence: &'a SiegeRun,
}

impl SiegePainter<'_> {
    pub fn draw(&self, sprites: &mut SiegeSprites, cx: &PaneContext<'_>) {
        let textures = sprites.textures(cx);
        self.ground();
        self.sprite(
            &textures.egg,
            self.on_screen(Point::EGG),
            1.2,
            Facing::Right,
        );
        self.defender(&textures.lich);
        self.snakes(&textures.snake);
        if let Some(cast) = &self.defence.cast {
            self.cast(cast);
        }
        self.missiles();
        self.falls();
    }

    /// The guarded ground, the newest wave's entrances, the leak, and the burning line.
    fn ground(&self) {
        let defence = self.defence;
        let rules = &defence.case.rules;
        let now = defence.field.now;
        let egg = self.on_screen(Point::EGG);
        self.ring(
            egg,
            rules.defender.guard as f32,
            theme::POINTER.gamma_multiply(0.1),
        );
        if let Some(wave) = defence.waves.last() {
            self.entrances(wave);
        }
        if let Some(breaks_at) = defence.leak {
            let remaining = (breaks_at - now) as f32 / ticks(rules.powers.leak).max(1) as f32;
            let radius = rules.powers.leak_reach as f32 * (1.0 - remaining);
            self.disc(egg, radius, theme::power(Power::Leak).gamma_multiply(0.5));
        }
        for &(at, goes_out_at) in &defence.field.embers {
            let life = (goes_out_at - now) as f32 / ticks(rules.powers.burn).max(1) as f32;
            let colour = theme::power(Power::Fire)
                .lerp_to_gamma(theme::HIGHLIGHT, life * life)
                .gamma_multiply(life);
            self.disc(self.on_screen(at), 0.1 + 0.2 * life, colour);
        }
    }

    fn entrances(&self, wave: &Wave) {
        let radius = f64::from(self.defence.case.rules.radius);
        let egg = self.on_screen(Point::EGG);
        let colour = theme::shape(wave.shape);
        for entrant in &wave.entrants {
            let heading = Point::heading(entrant.bearing.into());
            let gate = self.on_screen(heading * radius);
            let stroke = Stroke::new(1.0, colour.gamma_multiply(0.35));
            let dashes = Shape::dashed_line(&[gate, egg], stroke, 4.0, 6.0);
            self.frame.painter.extend(dashes);
            self.disc(gate, 0.14, colour);
            if entrant.at > self.defence.field.now || entrant.at == wave.at {
                let outside = self.on_screen(heading * (radius + 1.2));
                let text = format!("{:.1} s", seconds(entrant.at));
                self.frame
                    .caption(outside, Align2::CENTER_CENTER, &text, 11.0, colour);
            }
        }
    }

    fn defender(&self, texture: &TextureHandle) {
        let field = &self.defence.field;
        let facing = if field.facing.rem_euclid(360.0) > 180.0 {
            Facing::Left
        } else {
            Facing::Right
        };
        self.sprite(texture, self.on_screen(field.defender), 1.5, facing);
    }

    fn snakes(&self, texture: &TextureHandle) {
        let field = &self.defence.field;
        for snake in field.snakes.values() {
            let mut at = self.on_screen(snake.at);
            match snake.state {
                SnakeState::Lifted(height) => {
                    self.disc(at, 0.3, theme::PLATE.gamma_multiply(0.6));
                    at.y -= height as f32 * LIFT_HEIGHT * self.cell_size();
                    let hand = self.on_screen(field.hand());
                    let colour = theme::power(Power::Lift);
                    self.line(hand, at, 0.05, colour.gamma_multiply(0.5));
                    self.disc(at, 0.6, colour.gamma_multiply(0.35));
                }
                SnakeState::Burning(_) => {
                    self.disc(at, 0.6, theme::power(Power::Fire).gamma_multiply(0.7));
                }
                SnakeState::Marked => self.ring(at, 0.6, theme::POINTER.gamma_multiply(0.35)),
                SnakeState::Free => {}
            }
            let facing = if snake.at.x > 0.0 {
                Facing::Left
            } else {
                Facing::Right
            };
            self.sprite(texture, at, 1.0, facing);
        }
    }

    fn cast(&self, cast: &Cast) {
        let field = &self.defence.field;
        let colour = theme::power(cast.power);
        let hand = self.on_screen(field.hand());
        self.disc(hand, 0.2, colour);
        // A cast winds up as a closing ring, but a volley shows its rocks from the start.
        if cast.clock < 0.0 && !matches!(cast.form, CastForm::Volley) {
            self.ring(hand, 0.25 - 2.0 * cast.clock as f32, colour);
            return;
        }
        match &cast.form {
            CastForm::Volley => {
                for rock in cast.rocks(field) {
                    self.rock(self.on_screen(rock));
                }
            }
            CastForm::Lift(Some(point)) => {
                let above = self.on_screen(*point) - vec2(0.0, LIFT_HEIGHT * self.cell_size());
                self.ring(above, 0.8, colour);
            }
            &CastForm::Arc {
                bearing, radius, ..
            } => {
                let tip = |aside: f64| {
                    self.on_screen(field.defender + Point::heading(bearing + aside) * radius)
                };
                self.frame.painter.add(Shape::convex_polygon(
                    vec![hand, tip(-4.0), tip(4.0)],
                    colour.gamma_multiply(0.65),
                    Stroke::NONE,
                ));
                self.line(hand, tip(0.0), 0.08, theme::HIGHLIGHT);
            }
            CastForm::Focus(focus, path) => self.focus(*focus, path, colour),
            CastForm::Missile | CastForm::Shots(_) | CastForm::Lift(None) => {}
        }
    }

    /// A focus, and the path that it has taken.
    fn focus(&self, focus: Point, path: &[Point], colour: Color32) {
        let focus = self.on_screen(focus);
        let mut corners: Vec<Pos2> = path.iter().map(|&corner| self.on_screen(corner)).collect();
        corners.push(focus);
        for leg in corners.windows(2) {
            self.line(leg[0], leg[1], 0.1, colour.gamma_multiply(0.6));
        }
        self.disc(focus, 0.22, Color32::WHITE);
        self.ring(focus, 0.42, colour);
        self.ring(focus, 0.62, colour);
    }

    fn missiles(&self) {
        for missile in &self.defence.field.missiles {
            let from = self.on_screen(missile.origin);
            let at = self.on_screen(missile.at);
            let colour = theme::power(missile.power);
            match missile.power {
                Power::Rock => self.rock(at),
                Power::Beam => {
                    self.line(from, at, 0.22, colour.gamma_multiply(0.6));
                    self.line(from, at, 0.07, Color32::WHITE);
                }
                _ => {
                    for tail in 0..4u8 {
                        let behind = 0.06 * f32::from(tail);
                        self.disc(at.lerp(from, behind), 0.3 - behind, colour);
                    }
                }
            }
        }
    }

    /// A fading ring where each snake has just fallen.
    fn falls(&self) {
        let field = &self.defence.field;
        let newest_first = field.falls.iter().rev();
        for fall in newest_first.take_while(|fall| field.now - fall.when < FLASH) {
            let age = (field.now - fall.when) as f32 / FLASH as f32;
            let colour = fall.by.map_or(theme::FAULT, theme::power);
            self.ring(
                self.on_screen(fall.at),
                0.3 + age * 0.7,
                colour.gamma_multiply(1.0 - age),
            );
        }
    }

    fn rock(&self, at: Pos2) {
        self.disc(at, 0.3, theme::PLATE);
        self.disc(at, 0.25, theme::power(Power::Rock));
    }

    fn on_screen(&self, point: Point) -> Pos2 {
        let middle = self.defence.case.rules.radius + 2;
        self.frame.camera.cell(Pos::new(middle, middle)).center()
            + vec2(point.x as f32, point.y as f32) * self.cell_size()
    }

    fn cell_size(&self) -> f32 {
        self.frame.camera.zoom
    }

    fn line(&self, from: Pos2, to: Pos2, width: f32, colour: Color32) {
        let stroke = Stroke::new((width * self.cell_size()).max(1.0), colour);
        self.frame.painter.line_segment([from, to], stroke);
    }

    fn disc(&self, at: Pos2, radius: f32, colour: Color32) {
        self.frame
            .painter
            .circle_filled(at, radius * self.cell_size(), colour);
    }

    fn ring(&self, at: Pos2, radius: f32, colour: Color32) {
        self.frame
            .painter
            .circle_stroke(at, radius * self.cell_size(), Stroke::new(1.5, colour));
    }

    fn sprite(&self, texture: &TextureHandle, at: Pos2, size: f32, facing: Facing) {
        let uv = match facing {
            Facing::Left => Rect::from_min_max(pos2(1.0, 0.0), pos2(0.0, 1.0)),
            Facing::Right => Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
        };
        let area = Rect::from_center_size(at, Vec2::splat(size * self.cell_size()));
        self.frame
            .painter
            .image(texture.id(), area, uv, Color32::WHITE);
    }
}
