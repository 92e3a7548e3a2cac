//! The play pane's part for a run that crosses maps.

use egui::{Button, Ui, vec2};

use crate::gui::panes::section;
use crate::gui::theme;
use crate::play::{Action, JourneyView, View};

/// Shows where the journey stands, and gives the purchase or the jump that was clicked.
pub fn show(ui: &mut Ui, view: View<'_>, journey: JourneyView<'_>) -> Option<Action> {
    let (progress, party, place, (day, hour)) = (
        journey.progress(),
        view.party(),
        journey.place(),
        journey.day_and_hour(),
    );
    section(ui, &format!("{}, level {}", place.name, place.level));
    super::panel::meter(
        ui,
        &format!("Party level {}:", progress.level),
        progress.points,
        journey.rules().level_points,
        theme::colours(ui).accent,
    );
    let still = if place.time == crate::content::Time::Still {
        ", standing still"
    } else {
        ""
    };
    ui.label(format!(
        "Day {day}, hour {hour}{still} · rubies {}",
        party.rubies
    ));
    if !progress.keys.is_empty() {
        ui.label(format!(
            "Carrying: {}.",
            progress.keys.iter().cloned().collect::<Vec<_>>().join(", ")
        ));
    }
    if party.relay_bonus > 0.0 {
        ui.label(format!(
            "The last garrison's relays add {:.1}% to hacking here.",
            party.relay_bonus * 100.0
        ));
    }
    if journey
        .known_links()
        .any(|way| way.shut && way.at.range(party.at) <= 1)
    {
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
    let wares = (1..).zip(journey.wares()).map(|(number, ware)| {
        (
            Action::Buy(number),
            format!("Buy {}", ware.name),
            format!("{} gold", ware.price),
        )
    });
    let jumps = journey
        .jumps()
        .into_iter()
        .map(|(action, name, price)| (action, format!("Jump {name}"), format!("{price} rubies")));
    let mut chosen = None;
    for (action, name, price) in wares.chain(jumps) {
        let button = Button::new(&name)
            .shortcut_text(price)
            .min_size(vec2(ui.available_width(), 0.0));
        let refusal = view
            .refusal(action)
            .map(|refusal| format!("Not now: {refusal}."));
        let response = ui
            .add_enabled(refusal.is_none(), button)
            .accessible_name(name)
            .on_disabled_hover_text(refusal.unwrap_or_default());
        chosen = chosen.or(response.clicked().then_some(action));
    }
    chosen
}
