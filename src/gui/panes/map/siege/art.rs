//! One moment of a siege, drawn over its field. It depends on the tick alone, so it can be scrubbed.

use std::f32::consts::TAU;

use egui::{Align2, Color32, Pos2, TextureHandle, TextureOptions, Vec2, vec2};

use crate::content::{Rgb, Sprite};
use crate::draw::cut_out;
use crate::grid::Pos;
use crate::gui::canvas::{CanvasFrame, Pen, Pose, ease_out, middle, translucent_image};
use crate::gui::context::PaneContext;
use crate::gui::jobs::Memo;
use crate::gui::theme;
use crate::schedule::{Ticks, Wave, seconds};
use crate::siege::{CastForm, Point, Power, SiegeRun, Snake, SnakeState};

/// How far up the screen a lifted snake rises, in cells.
pub const LIFT: Vec2 = vec2(0.0, -1.1);
pub const SNAKE: Rgb = Rgb::hex(0x68c860);
/// How long the lich takes to recover from the kick of a shot, in seconds.
const KICK: f32 = 0.16;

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
            snake: load_sprite(cx, "snake", SNAKE),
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
    let texels = translucent_image(image.size(), 256, |pos| image.get(pos).unwrap_or_default());
    cx.jobs
        .ctx
        .load_texture(name, texels, TextureOptions::NEAREST)
}

pub struct SiegePainter<'a> {
    frame: &'a CanvasFrame,
    pub pen: Pen,
    pub defence: &'a SiegeRun,
}

/// The direction of a bearing on the screen.
pub fn towards(bearing: f64) -> Vec2 {
    let Point { x, y } = Point::heading(bearing);
    vec2(x as f32, y as f32)
}

/// Sprites are painted facing right, and mirrored to face left.
fn facing(heading: Vec2, side: f32) -> Vec2 {
    vec2(side.copysign(heading.x), side)
}

impl<'a> SiegePainter<'a> {
    pub fn new(frame: &'a CanvasFrame, defence: &'a SiegeRun) -> Self {
        Self {
            frame,
            pen: frame.pen(),
            defence,
        }
    }

    pub fn draw(&self, sprites: &mut SiegeSprites, cx: &PaneContext<'_>) {
        let textures = sprites.textures(cx);
        let guard = self.defence.case.rules.defender.guard as f32;
        self.pen
            .ring(self.egg(), guard, 0.04, theme::POINTER.gamma_multiply(0.1));
        if let Some(wave) = self.defence.waves.last() {
            self.entrances(wave);
        }
        self.powers_on_the_ground();
        self.draw_egg(&textures.egg);
        self.lich(&textures.lich);
        for snake in self.defence.field.snakes.values() {
            self.snake(snake, &textures.snake);
        }
        self.powers_in_the_air();
    }

    pub fn egg(&self) -> Pos2 {
        let cells = self.defence.case.rules.radius + 2;
        middle(Pos::new(cells, cells))
    }

    /// Where a point of the field is on the map.
    pub fn place(&self, point: Point) -> Pos2 {
        self.egg() + vec2(point.x as f32, point.y as f32)
    }

    /// The bearing from the egg of a point on the map.
    pub fn bearing_of(&self, at: Pos2) -> i32 {
        let Vec2 { x, y } = at - self.egg();
        (Point {
            x: x.into(),
            y: y.into(),
        }
        .bearing()
        .round() as i32)
            .rem_euclid(360)
    }

    pub fn seconds_since(&self, tick: Ticks) -> f32 {
        seconds(self.defence.field.now - tick) as f32
    }

    fn gate(&self, bearing: i32, beyond: f32) -> Pos2 {
        self.egg() + towards(bearing.into()) * (self.defence.case.rules.radius as f32 + beyond)
    }

    /// Where a wave that the designer sends would come in.
    pub fn aim(&self, bearing: i32, colour: Color32) {
        let (gate, inwards) = (self.gate(bearing, 0.0), -towards(bearing.into()));
        self.pen.dashes(gate, self.egg(), 0.08, colour);
        self.pen.glow(gate, 1.6, colour.gamma_multiply(0.6));
        self.pen.arrowhead(gate + inwards, inwards, 1.2, colour);
    }

    fn entrances(&self, wave: &Wave) {
        let colour = theme::shape(wave.shape);
        for entrant in &wave.entrants {
            let gate = self.gate(entrant.bearing, 0.0);
            self.pen
                .dashes(gate, self.egg(), 0.03, colour.gamma_multiply(0.3));
            self.pen.disc(gate, 0.14, colour);
            if entrant.at > self.defence.field.now || entrant.at == wave.at {
                let outside = self.frame.camera.point(self.gate(entrant.bearing, 1.2));
                let text = format!("{:.1} s", seconds(entrant.at));
                self.frame
                    .caption(outside, Align2::CENTER_CENTER, &text, 11.0, colour);
            }
        }
    }

    /// It rocks when a snake reaches it.
    fn draw_egg(&self, texture: &TextureHandle) {
        let bitten = self
            .defence
            .field
            .falls
            .iter()
            .rfind(|fall| fall.by.is_none());
        let shock = bitten.map_or(0.0, |fall| {
            (1.0 - 2.0 * self.seconds_since(fall.when)).max(0.0)
        });
        let pose = Pose {
            angle: 0.4 * shock * (20.0 * shock).sin(),
            tint: Color32::WHITE.lerp_to_gamma(theme::FAULT, shock),
            ..Pose::upright(self.egg(), Vec2::splat(1.3))
        };
        self.pen.picture(texture.id(), pose);
    }

    /// He leans the way that he faces, points there, and is thrown back by each shot.
    fn lich(&self, texture: &TextureHandle) {
        let field = &self.defence.field;
        let heading = towards(field.facing);
        let kick = field
            .last_shot
            .map_or(0.0, |shot| 1.0 - ease_out(self.seconds_since(shot) / KICK));
        let stand = self.place(field.defender);
        self.pen
            .ring(stand, 1.0, 0.05, theme::PHASE.gamma_multiply(0.35));
        self.pen
            .arrowhead(stand + heading * 1.4, heading, 0.4, theme::PHASE);
        let lean = if self.defence.cast.is_some() {
            0.18
        } else {
            0.0
        };
        let pose = Pose {
            angle: heading.x * (lean - 0.6 * kick),
            ..Pose::upright(stand - heading * 0.55 * kick, facing(heading, 1.8))
        };
        self.pen.picture(texture.id(), pose);
    }

    fn snake(&self, snake: &Snake, texture: &TextureHandle) {
        let at = self.place(snake.at);
        let mut pose = Pose::upright(at, facing(self.egg() - at, 1.15));
        match snake.state {
            SnakeState::Free | SnakeState::Marked => {
                // By the way that it has come, so that it writhes only while it moves.
                pose.angle = 0.16 * (7.0 * snake.at.length() as f32).sin();
                if snake.state == SnakeState::Marked {
                    self.pen
                        .ring(at, 0.7, 0.04, theme::POINTER.gamma_multiply(0.35));
                }
            }
            SnakeState::Burning(_) => {
                pose.angle = 0.35 * (30.0 * self.seconds_since(0)).sin();
                pose.tint = theme::FLAME;
                self.pen.picture(texture.id(), pose);
                return self.flames(at, 1.0);
            }
            SnakeState::Lifted(height) => {
                let (height, squeeze) = (height as f32, self.squeeze());
                let colour = theme::power(Power::Lift);
                self.pen.disc(at, 0.35, theme::OUTLINE.gamma_multiply(0.5));
                pose.centre += LIFT * height;
                self.pen.line(
                    self.place(self.defence.field.hand()),
                    pose.centre,
                    0.05,
                    colour.gamma_multiply(0.5),
                );
                self.pen.glow(pose.centre, 1.1, colour.gamma_multiply(0.7));
                if height >= 1.0 {
                    return self.knot(pose.centre, squeeze);
                }
                pose.angle = TAU * height * height;
            }
        }
        self.pen.picture(texture.id(), pose);
    }

    /// How far the lift under way has come to crushing its snakes, from 0 to 1.
    fn squeeze(&self) -> f32 {
        let powers = &self.defence.case.rules.powers;
        self.defence.cast.as_ref().map_or(1.0, |cast| {
            let length = if matches!(cast.form, CastForm::Lift(Some(_))) {
                powers.gather
            } else {
                powers.lift
            };
            (cast.clock / length.max(f64::EPSILON)).clamp(0.0, 1.0) as f32
        })
    }

    /// A snake tied in a trefoil, which turns, tightens and reddens.
    fn knot(&self, at: Pos2, squeeze: f32) {
        const BEADS: u8 = 44;
        let size = 0.3 - 0.14 * squeeze;
        let spin = egui::emath::Rot2::from_angle(4.0 * squeeze + at.x);
        let bead = |index: u8| {
            let along = 0.93 * TAU * f32::from(index) / f32::from(BEADS);
            let loops = vec2(
                along.sin() + 2.0 * (2.0 * along).sin(),
                along.cos() - 2.0 * (2.0 * along).cos(),
            );
            (at + spin * loops * size, (3.0 * along).sin() > 0.0)
        };
        let skin = theme::of(SNAKE).lerp_to_gamma(theme::FAULT, squeeze.powi(4));
        for is_over in [false, true] {
            let shade = if is_over {
                skin
            } else {
                skin.lerp_to_gamma(theme::OUTLINE, 0.3)
            };
            for (radius, colour) in [(0.15, theme::OUTLINE), (0.1, shade)] {
                for (point, _) in (0..BEADS).map(bead).filter(|&(_, over)| over == is_over) {
                    self.pen.disc(point, radius, colour);
                }
            }
        }
        let (head, _) = bead(BEADS);
        for (radius, colour) in [
            (0.22, theme::OUTLINE),
            (0.17, skin),
            (0.06, theme::HIGHLIGHT),
        ] {
            self.pen.disc(head, radius, colour);
        }
    }
}
