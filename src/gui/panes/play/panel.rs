//! The panel beside the run. What never changes in height comes first, so that nothing jumps.

use egui::{CollapsingHeader, Frame, Panel, ScrollArea, Ui};

use super::text::{mist_text, percent};
use super::widgets::{line, meter};
use super::{PlayPane, PlayTools, actions, ending, journey, sightings};
use crate::gui::context::PaneContext;
use crate::gui::panes::section;
use crate::gui::theme;
use crate::play::{Sensors, View};
use crate::words::counted;

impl PlayPane {
    pub fn show_panel(&mut self, ui: &mut Ui, cx: &mut PaneContext<'_>, tools: &mut PlayTools) {
        let Some(session) = &self.session else { return };
        let run = session.run();
        let mut scrubbed_to = None;
        Panel::bottom("designer")
            .frame(Frame::NONE.inner_margin(2.0))
            .resizable(false)
            .show(ui, |ui| {
                CollapsingHeader::new("Designer's tools").show_unindented(ui, |ui| {
                    self.autoplay.controls(ui, cx, run);
                    scrubbed_to = tools.show(ui, cx, run, self.document.is_some());
                });
            });
        ui.add_space(4.0);
        self.map.show_minimap(ui);
        let view = run.game().players_view(tools.reveal);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            if view.ending().is_some() {
                return ending::show(ui, cx, session);
            }
            party(ui, view);
            crawl(ui, view);
            garrison(ui, view);
            for text in view.gimmick_lines() {
                line(ui, text);
            }
            if let Some(journey) = view.journey() {
                journey::show_status(ui, view, journey);
            }
            section(ui, "Actions");
            actions::show(ui, cx, view, self.aim.is_some());
            section(ui, "In sight");
            sightings::show(ui, view);
        });
        if let Some(step) = scrubbed_to {
            self.seek(step);
            ui.ctx().request_repaint();
        }
    }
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
    let mut parts = vec![
        format!("Attack {}", view.kit().attack + party.attack_bonus),
        format!("defence {}", party.defence),
        format!("{} gold", party.gold),
    ];
    if let Some(horde) = view.horde() {
        parts.push(format!("score {}", horde.score(false)));
    }
    parts.extend(view.essence().map(|essence| format!("{essence} essence")));
    if view.garrison().is_none() && view.security() > 0 {
        parts.push(format!("security {}", view.security()));
    }
    line(ui, parts.join(" · "));
    if view.has_keys_to_find() {
        let held = |(name, &count): (&String, &u32)| match count {
            1 => name.clone(),
            _ => format!("{name} × {count}"),
        };
        let keys: Vec<String> = view.keys().iter().map(held).collect();
        line(
            ui,
            if keys.is_empty() {
                "No keys".to_owned()
            } else {
                format!("Keys: {}", keys.join(", "))
            },
        );
    }
    let sensors = match view.sensors() {
        Sensors::Absent => return,
        Sensors::Scrambled { something: true } => {
            "Sensors are scrambled: something is in range".to_owned()
        }
        Sensors::Scrambled { something: false } => "Sensors are scrambled, and quiet".to_owned(),
        Sensors::Clear(blips) if blips.is_empty() => "Sensors show nothing out of sight".to_owned(),
        Sensors::Clear(blips) => format!(
            "Sensors show {} out of sight",
            counted(blips.len(), "hostile")
        ),
    };
    line(ui, sensors);
}

fn crawl(ui: &mut Ui, view: View<'_>) {
    let Some(crawl) = view.crawl() else { return };
    let rules = &crawl.rules;
    let colours = theme::colours(ui);
    for (name, exhaustion) in crawl.members().into_iter().zip(crawl.exhaustion) {
        meter(
            ui,
            &format!("{name}'s exhaustion"),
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
    match crawl.battle_seconds {
        Some(seconds) => line(ui, format!("In battle for {seconds} s, in {air}")),
        None => line(ui, format!("Standing in {air}")),
    }
}

fn garrison(ui: &mut Ui, view: View<'_>) {
    let Some(garrison) = view.garrison() else {
        return;
    };
    let assault = garrison.rules.assault_security.max(1);
    meter(
        ui,
        "Security",
        view.security(),
        assault,
        theme::colours(ui).error,
    )
    .on_hover_text("Once it is full, each alert sends an assault carrier.");
    meter(ui, "Hum", view.hum(), view.loudest_hum().max(1), theme::HUM)
        .on_hover_text("Relays and generators hum. Each cell walked shows how loud it was there.");
    line(
        ui,
        format!(
            "{} destroyed · score {}",
            counted(garrison.relays, "relay"),
            garrison.score
        ),
    );
    line(
        ui,
        match view.untried_exits() {
            1 => "1 exit is untried, and it will open".to_owned(),
            untried => format!(
                "{untried} untried exits, each locked {} of the time",
                percent(garrison.lock_chance())
            ),
        },
    );
}
