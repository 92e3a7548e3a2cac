//! The party and the other tokens, each where its cues have brought it.

use std::collections::BTreeMap;
use std::f32::consts::{FRAC_PI_2, PI};

use egui::{Color32, Pos2, TextureHandle, Vec2, pos2, vec2};
use rustc_hash::FxHashMap;

use super::{Act, Stage};
use crate::draw::{ArtSet, Icon};
use crate::grid::{Pos, Rect};
use crate::gui::canvas::{CRISP, CanvasFrame, Pen, Pose, ease_out, middle, translucent_image};
use crate::gui::theme;
use crate::play::Who;

/// No picture of a token is kept at more texels a side than this.
const LARGEST_TEXTURE: i32 = 512;

/// A token as the game has it now.
pub struct Figure {
    pub who: Who,
    pub at: Pos,
    pub icon: Icon,
    /// Its health, and the most that it can have.
    pub hp: (i32, i32),
    pub is_friend: bool,
}

/// The pictures of tokens, in one art set.
#[derive(Default)]
pub struct Figures(FxHashMap<Icon, (TextureHandle, Rect)>);

/// How a token's cues have it differ from rest.
#[derive(Clone, Copy)]
struct Motion {
    offset: Vec2,
    scale: f32,
    angle: f32,
    tint: Color32,
    /// The health that it is about to lose, and so still shows.
    hp_owed: i32,
    /// A sign over its head, and how far that has popped up.
    sign: Option<(&'static str, f32)>,
}

impl Default for Motion {
    fn default() -> Self {
        Self {
            offset: Vec2::ZERO,
            scale: 1.0,
            angle: 0.0,
            tint: Color32::WHITE,
            hp_owed: 0,
            sign: None,
        }
    }
}

impl Stage {
    fn motions(&self) -> BTreeMap<Who, Motion> {
        let mut motions: BTreeMap<Who, Motion> = BTreeMap::new();
        let earlier = self.fading.iter().map(|cue| (cue, false));
        for (cue, stays) in earlier.chain(self.cues.iter().map(|cue| (cue, true))) {
            let age = cue.age(self.clock);
            let share = age.clamp(0.0, 1.0);
            let there_and_back = if share < 1.0 { (share * PI).sin() } else { 0.0 };
            match cue.act {
                Act::Step { who, from, to } if age < 1.0 => {
                    let hop = vec2(0.0, -0.1 * there_and_back);
                    motions.entry(who).or_default().offset +=
                        (middle(from) - middle(to)) * (1.0 - share) + hop;
                }
                Act::Lunge {
                    who,
                    from,
                    to,
                    is_shot,
                } => {
                    let reach = if is_shot { -0.14 } else { 0.5 };
                    let heading = (middle(to) - middle(from)).normalized();
                    motions.entry(who).or_default().offset +=
                        heading * reach * there_and_back.powi(2);
                }
                Act::Flinch { who, hp_lost } if age < 0.0 => {
                    motions.entry(who).or_default().hp_owed += hp_lost
                }
                Act::Flinch { who, hp_lost } if age < 1.0 => {
                    let motion = motions.entry(who).or_default();
                    let colour = if hp_lost < 0 {
                        theme::HEALING
                    } else {
                        theme::FAULT
                    };
                    motion.tint = colour.lerp_to_gamma(Color32::WHITE, share * share);
                    motion.offset.x += 0.09 * (share * 4.0 * PI).sin() * (1.0 - share);
                }
                Act::Arrival(who) if age < 1.0 => {
                    motions.entry(who).or_default().scale = ease_out(share)
                }
                Act::Death { who, .. } if age >= 0.0 => {
                    let motion = motions.entry(who).or_default();
                    motion.angle = FRAC_PI_2 * ease_out(share);
                    motion.offset.y += 0.15 * share;
                    let left = if stays { 0.4 } else { 0.0 };
                    motion.tint = theme::FAULT.gamma_multiply(egui::lerp(1.0..=left, share));
                }
                Act::Notice { who, sign } if age >= 0.0 && (stays || age < 1.0) => {
                    motions.entry(who).or_default().sign = Some((sign, ease_out(4.0 * share)));
                }
                _ => {}
            }
        }
        motions
    }

    /// Where the party is seen to be, on its way to a cell.
    pub fn party_point(&self, at: Pos) -> Pos2 {
        let lag = |cue: &super::Cue| match cue.act {
            Act::Step {
                who: Who::Party,
                from,
                to,
            } => (middle(from) - middle(to)) * (1.0 - cue.age(self.clock).clamp(0.0, 1.0)),
            _ => Vec2::ZERO,
        };
        self.all()
            .map(lag)
            .fold(middle(at), |point, lag| point + lag)
    }

    /// Draws the fallen and then the living, and gives the cells that their pictures may touch.
    pub fn draw_figures(
        &self,
        frame: &CanvasFrame,
        figures: &[Figure],
        pictures: &mut Figures,
        art_set: &ArtSet,
    ) -> Vec<Pos> {
        let motions = self.motions();
        let fallen = self.all().filter_map(|cue| match &cue.act {
            Act::Death { who, at, icon } => Some((*who, *at, &**icon)),
            _ => None,
        });
        let living = figures
            .iter()
            .map(|figure| (figure.who, figure.at, &figure.icon));
        let visible = frame.visible().grown(2);
        let mut touched = Vec::new();
        for (who, at, icon) in fallen
            .chain(living)
            .filter(|&(_, at, _)| visible.contains(at))
        {
            let motion = motions.get(&who).copied().unwrap_or_default();
            let cells = pictures.draw(frame, art_set, icon, at, motion);
            touched.extend(cells.grown(i32::from(motion.offset != Vec2::ZERO)).cells());
        }
        touched.sort_unstable();
        touched.dedup();
        touched
    }

    /// Health over the wounded, and signs over the startled.
    pub fn draw_badges(&self, frame: &CanvasFrame, figures: &[Figure]) {
        let motions = self.motions();
        let pen = frame.pen();
        for figure in figures {
            let motion = motions.get(&figure.who).copied().unwrap_or_default();
            let head = middle(figure.at) + motion.offset - vec2(0.0, 0.5);
            let (hp, most) = figure.hp;
            draw_health(
                &pen,
                head,
                0.8,
                (hp + motion.hp_owed, most),
                figure.is_friend,
            );
            if let Some((sign, size)) = motion.sign {
                let at = head + vec2(-0.55, 0.35 - 0.2 * size);
                let colour = if sign == "!" {
                    theme::FAULT
                } else {
                    theme::HIGHLIGHT
                };
                pen.disc(at, 0.3 * size, theme::OUTLINE);
                pen.disc(at, 0.25 * size, colour);
                pen.text(at, sign, 0.45, theme::POINTER.gamma_multiply(size));
            }
        }
    }
}

impl Figures {
    /// An icon's picture, and the cells that it covers, counted from its own.
    pub fn texture(
        &mut self,
        ctx: &egui::Context,
        art_set: &ArtSet,
        icon: &Icon,
    ) -> (egui::TextureId, Rect) {
        if !self.0.contains_key(icon) {
            let (image, cells) = art_set.figure(icon);
            let texels = translucent_image(image.size(), LARGEST_TEXTURE, |pos| image[pos]);
            self.0.insert(
                icon.clone(),
                (ctx.load_texture("figure", texels, CRISP), cells),
            );
        }
        let (texture, cells) = &self.0[icon];
        (texture.id(), *cells)
    }

    /// Gives the cells that the picture covers at rest.
    fn draw(
        &mut self,
        frame: &CanvasFrame,
        art_set: &ArtSet,
        icon: &Icon,
        at: Pos,
        motion: Motion,
    ) -> Rect {
        let (texture, cells) = self.texture(frame.painter.ctx(), art_set, icon);
        let cells = Rect {
            min: cells.min + at,
            max: cells.max + at,
        };
        let pose = Pose {
            centre: middle(cells.min).lerp(middle(cells.max), 0.5) + motion.offset,
            size: vec2(cells.size().width as f32, cells.size().height as f32) * motion.scale,
            angle: motion.angle,
            tint: motion.tint,
        };
        frame.pen().picture(texture, pose);
        cells
    }

    pub fn draw_still(&mut self, frame: &CanvasFrame, art_set: &ArtSet, icon: &Icon, at: Pos) {
        self.draw(frame, art_set, icon, at, Motion::default());
    }
}

/// A bar centred on a point, if any health is missing. A friend's is green, and any other's red.
pub fn draw_health(pen: &Pen, at: Pos2, width: f32, (hp, most): (i32, i32), is_friend: bool) {
    if hp >= most {
        return;
    }
    let bar = egui::Rect::from_center_size(at, vec2(width, 0.1));
    let share = (hp as f32 / most as f32).max(if hp > 0 { 0.06 } else { 0.0 });
    pen.rect(bar.expand(0.04), theme::OUTLINE);
    pen.rect(bar, theme::WOUND);
    let left = egui::Rect {
        max: pos2(bar.left() + width * share, bar.bottom()),
        ..bar
    };
    pen.rect(
        left,
        if is_friend {
            theme::HEALING
        } else {
            theme::FLAME
        },
    );
}
