//! The panel beside the map: the party's state, its actions, and what is in sight.

use egui::{RichText, Ui};

use super::text::{mark_text, mist_text, token_text};
use super::widgets::meter;
use super::{actions, journey};
use crate::gui::context::PaneContext;
use crate::gui::panes::section;
use crate::gui::theme;
use crate::level::ObjectKind;
use crate::play::{Action, Mark, Seen, Sensors, View};

const MOST_SIGHTINGS: usize = 8;

/// A line under "In sight". The order of the fields sorts hostiles first, and then the nearest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Sighting {
    is_harmless: bool,
    range: i32,
    text: String,
}

/// Gives the purchase or the jump that was clicked. The other buttons queue commands.
pub fn show(ui: &mut Ui, cx: &mut PaneContext<'_>, view: View<'_>, aiming: bool) -> Option<Action> {
    section(ui, "Party");
    party(ui, view);
    let chosen = view
        .journey()
        .and_then(|journey_view| journey::show(ui, view, journey_view));
    garrison(ui, view);
    sensors(ui, view);
    section(ui, "Actions");
    actions::show(ui, cx, view, aiming);
    section(ui, "In sight");
    in_sight(ui, view);
    chosen
}

fn party(ui: &mut Ui, view: View<'_>) {
    let party = view.party();
    meter(
        ui,
        "Health",
        party.hp,
        party.max_hp,
        theme::colours(ui).good,
    );
    crawl(ui, view);
    let attack = view.kit().attack + party.attack_bonus;
    ui.weak(format!(
        "Attack {attack} · defence {} · gold {}",
        party.defence, party.gold
    ));
    let keys: Vec<String> = view
        .keys()
        .iter()
        .map(|(name, &count)| match count {
            1 => name.clone(),
            _ => format!("{name} × {count}"),
        })
        .collect();
    if !keys.is_empty() {
        ui.label(format!("Keys: {}", keys.join(", ")));
    }
    if let Some(horde) = view.horde() {
        let text = format!("Wave {} · {} essence", horde.wave, horde.essence);
        ui.label(RichText::new(text).size(16.0).strong());
    }
}

fn crawl(ui: &mut Ui, view: View<'_>) {
    let Some(crawl) = view.crawl() else { return };
    let rules = &crawl.rules;
    let colours = theme::colours(ui);
    for (name, exhaustion) in crawl.members().into_iter().zip(crawl.exhaustion) {
        let label = format!("{name}'s exhaustion");
        meter(
            ui,
            &label,
            exhaustion,
            rules.exhaustion_cap,
            colours.warning,
        );
    }
    meter(
        ui,
        "Temptation",
        crawl.temptation,
        rules.temptation_cap,
        colours.mist,
    );
    let air = mist_text(view.mist(view.party().at)).unwrap_or("clear air");
    ui.label(format!("Standing in {air}."));
    if let Some(seconds) = crawl.battle_seconds {
        let round = rules.round_seconds;
        let text = format!("In battle: {seconds} s. Each action is a round of {round} s.");
        ui.colored_label(colours.error, text);
    }
}

fn garrison(ui: &mut Ui, view: View<'_>) {
    let Some(garrison) = view.garrison() else {
        if view.security() > 0 {
            ui.label(format!("Security {}, and falling.", view.security()));
        }
        return;
    };
    section(ui, "Garrison");

    meter(
        ui,
        "Security, to an assault:",
        view.security(),
        garrison.rules.assault_security.max(1),
        theme::colours(ui).error,
    );

    meter(
        ui,
        "Hum",
        view.hum(),
        view.loudest_hum().max(1),
        theme::SELECTION,
    );
    ui.label(format!(
        "Hacking {}, of which {} from {} relays.",
        percent(view.kit().hacking + garrison.hacking_bonus()),
        percent(garrison.hacking_bonus()),
        garrison.relays
    ));

    let untried = view.untried_exits();
    let odds = if untried > 1 {
        format!(
            "the next locks {} of the time",
            percent(garrison.lock_chance())
        )
    } else {
        "it will open".to_owned()
    };
    ui.label(format!("Exits untried: {untried}; {odds}."));
    for at in &garrison.locked {
        ui.weak(format!("The exit at {at} is locked."));
    }
    ui.label(format!("Score {}.", garrison.score));
}

fn percent(share: f64) -> String {
    format!("{:.0}%", share.min(1.0) * 100.0)
}

fn sensors(ui: &mut Ui, view: View<'_>) {
    let reading = match view.sensors() {
        Sensors::Absent => return,
        Sensors::Scrambled { something: true } => {
            "Sensors are scrambled: something is in range.".to_owned()
        }
        Sensors::Scrambled { something: false } => "Sensors are scrambled, and quiet.".to_owned(),
        Sensors::Clear(blips) => format!("Sensors are clear: {} out of sight.", blips.len()),
    };
    ui.label(reading);
}

fn in_sight(ui: &mut Ui, view: View<'_>) {
    let party = view.party().at;
    let mut sightings = Vec::new();
    for token in view.tokens() {
        sightings.push(Sighting {
            is_harmless: !token.hostile,
            range: token.at.range(party),
            text: token_text(&token),
        });
    }
    for (at, mark) in view.marks() {
        let is_scenery = matches!(mark, Mark::Start | Mark::Plain(ObjectKind::Debris, _));
        if view.seen(at) == Seen::Now && !is_scenery {
            sightings.push(Sighting {
                is_harmless: true,
                range: at.range(party),
                text: mark_text(view, at, &mark),
            });
        }
    }
    sightings.sort();
    for sighting in sightings.iter().take(MOST_SIGHTINGS) {
        if sighting.is_harmless {
            ui.label(&sighting.text);
        } else {
            ui.colored_label(theme::colours(ui).error, &sighting.text);
        }
    }
    if sightings.is_empty() {
        ui.weak("Nothing.");
    } else if sightings.len() > MOST_SIGHTINGS {
        ui.weak(format!("And {} more.", sightings.len() - MOST_SIGHTINGS));
    }
}
