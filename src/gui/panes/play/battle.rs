//! Formations on the map, and the board of a battle: its ranks, its clock and its mist.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Role, WidgetInfo, pos2, vec2};

use super::stage::{Figure, Figures};
use super::text::mist_text;
use crate::draw::{ArtSet, Icon};
use crate::gui::canvas::{CanvasFrame, WHOLE_TEXTURE, middle};
use crate::gui::theme;
use crate::level::Mist;
use crate::play::{BattleView, Ranks, View, Who};

/// The side of one fighter's picture, and of the square that it stands in, in points.
const PICTURE: f32 = 32.0;
const STAND: f32 = 40.0;
const MARGIN: f32 = 10.0;
/// The height of the clock and the words under the ranks.
const FOOT: f32 = 52.0;
const NARROWEST: f32 = 270.0;

/// Beside each squad whose number is known, a dot to a member, with the front rank towards the party.
pub fn draw_formations(frame: &CanvasFrame, view: View<'_>) {
    const GAP: f32 = 0.17;
    let (pen, visible) = (frame.pen(), frame.visible());
    for token in view.tokens().filter(|token| visible.contains(token.at)) {
        let Some((count @ 2.., formation)) = token.squad else {
            continue;
        };
        let forwards = (middle(view.party().at) - middle(token.at)).normalized();
        let widths = view.rank_widths(count, formation);
        for (rank, &width) in widths.iter().enumerate() {
            for file in 0..width {
                let across = (file as f32 - (width - 1) as f32 / 2.0) * GAP;
                let at = middle(token.at) - forwards * (0.55 + rank as f32 * GAP)
                    + forwards.rot90() * across;
                pen.disc(at, 0.1, theme::OUTLINE);
                pen.disc(
                    at,
                    0.065,
                    if rank == 0 {
                        theme::FAULT
                    } else {
                        theme::POINTER
                    },
                );
            }
        }
    }
}

/// What the board is drawn with.
pub struct Board<'a> {
    pub frame: &'a CanvasFrame,
    pub figures: &'a [Figure],
    pub pictures: &'a mut Figures,
    pub art_set: &'a ArtSet,
}

impl Board<'_> {
    /// The party stands on the left, and each squad to its right with its front rank nearest.
    pub fn draw(&mut self, ui: &egui::Ui, battle: &BattleView) {
        let files = battle
            .foes
            .iter()
            .flat_map(|foe| &foe.ranks)
            .map(Vec::len)
            .max()
            .unwrap_or(1);
        let columns: f32 = battle
            .foes
            .iter()
            .map(|foe| foe.ranks.len() as f32 + 0.4)
            .sum();
        let size = vec2(
            ((columns + 1.4) * STAND).max(NARROWEST),
            files as f32 * STAND + FOOT,
        );
        let canvas = self.frame.response.rect;
        let area = Rect::from_min_size(
            pos2(
                canvas.center().x - size.x / 2.0,
                canvas.top() + 2.0 * MARGIN,
            ),
            size,
        );
        let painter = &self.frame.painter;
        painter.rect_filled(area.expand(MARGIN), 6.0, theme::PLATE.to_opaque());
        let ground = area.with_max_y(area.bottom() - FOOT);
        let thickness = match battle.mist {
            Mist::None => 0.0,
            Mist::Soft => 0.2,
            Mist::Hard => 0.45,
        };
        painter.rect_filled(
            ground,
            4.0,
            theme::of(self.art_set.mist_colour()).gamma_multiply(thickness),
        );

        let mut x = area.center().x - (columns + 0.4) * STAND / 2.0;
        if let Some(party) = self.figures.iter().find(|figure| figure.who == Who::Party) {
            self.fighter(
                &party.icon,
                pos2(x, ground.center().y),
                party.hp,
                theme::HEALING,
                true,
            );
        }
        x += 0.4 * STAND;
        for foe in &battle.foes {
            self.squad(foe, pos2(x + STAND, ground.center().y));
            x += (foe.ranks.len() as f32 + 0.4) * STAND;
        }

        let words = [clock_text(battle), mist_words(battle)];
        draw_clock(
            painter,
            battle,
            Rect::from_min_size(ground.left_bottom() + vec2(0.0, 6.0), vec2(size.x, 7.0)),
        );
        for (row, text) in words.iter().enumerate() {
            let at = pos2(area.center().x, ground.bottom() + 18.0 + 17.0 * row as f32);
            painter.text(
                at,
                Align2::CENTER_TOP,
                text,
                FontId::proportional(13.0),
                theme::POINTER,
            );
        }
        let response = ui.interact(area, ui.scope_id().with("battle"), egui::Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, words.join(". ")));
    }

    fn squad(&mut self, foe: &Ranks, front: Pos2) {
        let Some(figure) = self
            .figures
            .iter()
            .find(|figure| figure.who == Who::Actor(foe.id))
        else {
            return;
        };
        let icon = figure.icon.unbadged();
        for (rank, members) in foe.ranks.iter().enumerate() {
            for (file, &hp) in members.iter().enumerate() {
                let offset =
                    vec2(rank as f32, file as f32 - (members.len() - 1) as f32 / 2.0) * STAND;
                self.fighter(
                    &icon,
                    front + offset,
                    (hp, foe.full_hp),
                    theme::FLAME,
                    rank == 0 || foe.all_strike,
                );
            }
        }
    }

    /// One who waits in a back rank is dimmed.
    fn fighter(
        &mut self,
        icon: &Icon,
        at: Pos2,
        (hp, most): (i32, i32),
        colour: Color32,
        strikes: bool,
    ) {
        let painter = &self.frame.painter;
        let (texture, _) = self.pictures.texture(painter.ctx(), self.art_set, icon);
        let tint = Color32::WHITE.gamma_multiply(if strikes { 1.0 } else { 0.5 });
        let picture = Rect::from_center_size(at - vec2(0.0, 2.0), vec2(PICTURE, PICTURE));
        painter.image(texture, picture, WHOLE_TEXTURE, tint);
        let bar = Rect::from_min_size(picture.left_bottom() + vec2(0.0, 1.0), vec2(PICTURE, 3.0));
        painter.rect_filled(bar, 0.0, theme::WOUND);
        painter.rect_filled(
            bar.with_max_x(bar.left() + PICTURE * hp as f32 / most as f32),
            0.0,
            colour,
        );
    }
}

/// A bar that fills as the battle comes to a turn of the world, with a notch at each round.
fn draw_clock(painter: &Painter, battle: &BattleView, bar: Rect) {
    let x = |seconds: i32| bar.left() + bar.width() * seconds as f32 / battle.turn_seconds as f32;
    painter.rect_filled(bar, 2.0, theme::SMOKE);
    painter.rect_filled(
        bar.with_max_x(x(battle.seconds % battle.turn_seconds)),
        2.0,
        theme::HIGHLIGHT,
    );
    for seconds in (0..battle.turn_seconds)
        .step_by(battle.round_seconds as usize)
        .skip(1)
    {
        painter.vline(x(seconds), bar.y_range(), (2.0, theme::OUTLINE));
    }
}

fn clock_text(battle: &BattleView) -> String {
    let left = battle.turn_seconds - battle.seconds % battle.turn_seconds;
    let then = if battle.has_reinforcements {
        "other squads move"
    } else {
        "a turn ends"
    };
    format!("{} s of battle · {then} in {left} s", battle.seconds)
}

fn mist_words(battle: &BattleView) -> String {
    let name = |mist| mist_text(mist).unwrap_or("clear air");
    match battle.thickens {
        Some((mist, seconds)) => {
            format!("In {} · {} in {seconds} s", name(battle.mist), name(mist))
        }
        None => format!("In {}", name(battle.mist)),
    }
}
