//! The play pane's part for a run that crosses maps.

use egui::{Button, ScrollArea, Ui};

use super::text::{effects_text, percent};
use super::widgets::{action_button, line, meter, notice};
use crate::content::{Feature, Time};
use crate::gui::context::PaneContext;
use crate::gui::intent::{Intent, Purpose};
use crate::gui::panes::section;
use crate::gui::theme;
use crate::play::{Action, JourneyView, View, Ware, spoken};
use crate::words::counted;

struct Offer {
    action: Action,
    name: String,
    price: String,
    /// What it does.
    effect: String,
}

/// Shows what a shop or the tower offers, if the party is at one, and gives what was clicked.
pub fn show_offers(
    ui: &mut Ui,
    cx: &mut PaneContext<'_>,
    view: View<'_>,
    journey: JourneyView<'_>,
) -> Option<Action> {
    let wares = (1..).zip(journey.wares()).map(|(number, ware)| Offer {
        action: Action::Buy(number),
        name: format!("Buy {}", spoken(&ware.name)),
        price: format!("{} {}", ware.price, ware.coin),
        effect: ware_text(view, &ware),
    });
    let jumps = journey.jumps().into_iter().map(|jump| Offer {
        action: jump.action,
        name: format!("Jump {}", jump.name),
        price: counted(jump.price, "ruby"),
        effect: String::new(),
    });
    let offers: Vec<Offer> = wares.chain(jumps).collect();
    if offers.is_empty() || view.ending().is_some() {
        return None;
    }
    let mut chosen = None;
    let height = ui.available_height() * 0.38;
    notice(ui, |ui| {
        ScrollArea::vertical().max_height(height).show(ui, |ui| {
            for Offer {
                action,
                name,
                price,
                effect,
            } in offers
            {
                let text = if effect.is_empty() {
                    name
                } else {
                    format!("{name}: {effect}")
                };
                let button = Button::new(&text).shortcut_text(price).wrap();
                if action_button(ui, button, &text, view.refusal(action)).clicked() {
                    chosen = Some(action);
                }
            }
            if let Some((price, refusal)) = journey.jump_to_saved_run() {
                let text = "Jump to a saved run…";
                let button = Button::new(text).shortcut_text(counted(price, "ruby"));
                if action_button(ui, button, text, refusal).clicked() {
                    cx.queue(Intent::ChoosePath(Purpose::JumpToRun));
                }
            }
        });
    });
    chosen
}

fn ware_text(view: View<'_>, ware: &Ware) -> String {
    match view.library().find::<Feature>(&ware.name) {
        Some(feature) if !ware.is_key => effects_text(&feature.effects),
        _ => "opens a way to another place".to_owned(),
    }
}

pub fn show_status(ui: &mut Ui, view: View<'_>, journey: JourneyView<'_>) {
    let progress = journey.progress();
    let party = view.party();
    let place = journey.place();
    let (day, hour) = journey.day_and_hour();
    section(
        ui,
        &format!("{}, a place of level {}", place.name, place.level),
    );
    let experience = format!("Level {} party, experience", progress.level);
    meter(
        ui,
        &experience,
        progress.points,
        journey.rules().level_points,
        theme::colours(ui).accent,
    );
    let still = if place.time == Time::Still {
        ", and time stands still"
    } else {
        ""
    };
    line(
        ui,
        format!(
            "Day {day}, hour {hour}{still} · {}",
            counted(party.rubies, "ruby")
        ),
    );
    let keys: Vec<String> = progress.keys.iter().map(|key| spoken(key)).collect();
    line(
        ui,
        if keys.is_empty() {
            "No keys found yet".to_owned()
        } else {
            format!("Carrying: {}", keys.join(", "))
        },
    );
    if party.relay_bonus > 0.0 {
        line(
            ui,
            format!(
                "The last garrison's relays add {} to hacking here",
                percent(party.relay_bonus)
            ),
        );
    }
    if journey.has_tower() {
        let tower = &progress.tower;
        line(
            ui,
            match tower.cleared {
                true => format!("A jump from the tower has a danger of {}%", tower.danger),
                false => "The tower has yet to be cleared".to_owned(),
            },
        );
    }
}
