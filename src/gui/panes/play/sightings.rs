//! The list of what is in sight, with what each thing does.

use egui::{Color32, ProgressBar, RichText, Sides, Ui};

use super::text::{machine_text, mark_text, token_text};
use crate::content::Stance;
use crate::gui::theme;
use crate::level::ObjectKind;
use crate::play::{Mark, Seen, View};

const MOST_SHOWN: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Hostile,
    Neither,
    Ally,
}

/// The order of the fields sorts hostiles first, and then the nearest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Sighting {
    side: Side,
    range: i32,
    text: String,
    hp: Option<(i32, i32)>,
}

pub fn show(ui: &mut Ui, view: View<'_>) {
    let sightings = sightings(view);
    for sighting in sightings.iter().take(MOST_SHOWN) {
        let colours = theme::colours(ui);
        let colour = match sighting.side {
            Side::Hostile => colours.error,
            Side::Neither => ui.visuals().text_color(),
            Side::Ally => colours.good,
        };
        let name = |ui: &mut Ui| _ = ui.colored_label(colour, &sighting.text);
        Sides::new()
            .shrink_left()
            .wrap()
            .height(16.0)
            .show(ui, name, |ui| {
                if let Some(hp) = sighting.hp {
                    health(ui, hp, colour);
                }
            });
    }
    if sightings.is_empty() {
        ui.weak("Only the terrain");
    } else if sightings.len() > MOST_SHOWN {
        ui.weak(format!("And {} more", sightings.len() - MOST_SHOWN));
    }
}

fn health(ui: &mut Ui, (hp, most): (i32, i32), colour: Color32) {
    let text = RichText::new(format!("{hp} / {most}"))
        .size(11.0)
        .color(ui.visuals().strong_text_color());
    let bar = ProgressBar::new(hp as f32 / most as f32)
        .desired_width(70.0)
        .desired_height(14.0);
    ui.add(
        bar.fill(colour.gamma_multiply(0.35))
            .corner_radius(2)
            .text(text),
    );
}

fn sightings(view: View<'_>) -> Vec<Sighting> {
    let party = view.party().at;
    let tokens = view.tokens().map(|token| Sighting {
        side: match token.stance {
            _ if token.hostile => Side::Hostile,
            Stance::Allied => Side::Ally,
            _ => Side::Neither,
        },
        range: token.at.range(party),
        text: token_text(&token),
        hp: Some(token.hp),
    });
    let machines = view.machines_in_sight().map(|(machine, hp)| Sighting {
        side: Side::Neither,
        range: machine.at().range(party),
        text: machine_text(view, &machine.name),
        hp: Some(hp),
    });
    let is_scenery = |mark: &Mark| matches!(mark, Mark::Start | Mark::Plain(ObjectKind::Debris, _));
    let marks = view
        .marks()
        .filter(|(at, mark)| view.seen(*at) == Seen::Now && !is_scenery(mark));
    let marks = marks.map(|(at, mark)| Sighting {
        side: Side::Neither,
        range: at.range(party),
        text: mark_text(view, at, &mark),
        hp: None,
    });
    let mut sightings: Vec<Sighting> = tokens.chain(machines).chain(marks).collect();
    sightings.sort();
    // A bank of machines is listed once.
    sightings.dedup_by(|one, other| {
        one.side == Side::Neither && (&one.text, one.hp) == (&other.text, other.hp)
    });
    sightings
}
