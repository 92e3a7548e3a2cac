//! The play pane's part for a run that crosses maps.

use egui::{Button, Ui};

use super::widgets::{action_button, meter};
use crate::content::Time;
use crate::gui::panes::section;
use crate::gui::theme;
use crate::play::{Action, JourneyView, View};

/// Shows where the journey stands, and gives the purchase or the jump that was clicked.
pub fn show(ui: &mut Ui, view: View<'_>, journey: JourneyView<'_>) -> Option<Action> {
    status(ui, view, journey);
    let mut chosen = None;
    let mut offer = |action: Action, name: String, price: String| {
        let button = Button::new(&name).shortcut_text(price);
        if action_button(ui, button, &name, view.refusal(action)).clicked() {
            chosen.get_or_insert(action);
        }
    };
    for (number, ware) in (1..).zip(journey.wares()) {
        offer(
            Action::Buy(number),
            format!("Buy {}", ware.name),
            format!("{} gold", ware.price),
        );
    }
    for jump in journey.jumps() {
        offer(
            jump.action,
            format!("Jump {}", jump.name),
            format!("{} rubies", jump.price),
        );
    }
    chosen
}

fn status(ui: &mut Ui, view: View<'_>, journey: JourneyView<'_>) {
    let progress = journey.progress();
    let party = view.party();
    let place = journey.place();
    let (day, hour) = journey.day_and_hour();
    section(ui, &format!("{}, level {}", place.name, place.level));
    meter(
        ui,
        &format!("Party level {}:", progress.level),
        progress.points,
        journey.rules().level_points,
        theme::colours(ui).accent,
    );
    let still = if place.time == Time::Still {
        ", standing still"
    } else {
        ""
    };
    ui.label(format!(
        "Day {day}, hour {hour}{still} · rubies {}",
        party.rubies
    ));
    if !progress.keys.is_empty() {
        let keys: Vec<_> = progress.keys.iter().cloned().collect();
        ui.label(format!("Carrying: {}.", keys.join(", ")));
    }
    if party.relay_bonus > 0.0 {
        ui.label(format!(
            "The last garrison's relays add {:.1}% to hacking here.",
            party.relay_bonus * 100.0
        ));
    }
    let beside_access_machine = journey
        .known_links()
        .any(|link| link.shut && link.at.range(party.at) <= 1);
    if beside_access_machine {
        ui.label(format!(
            "Hacking this access machine works {:.0}% of the time.",
            journey.access_chance() * 100.0
        ));
    }
    if journey.has_tower() {
        let state = if progress.tower.cleared {
            "cleared"
        } else {
            "held"
        };
        ui.weak(format!(
            "The tower is {state}; a jump's danger is {}%.",
            progress.tower.danger
        ));
    }
}
