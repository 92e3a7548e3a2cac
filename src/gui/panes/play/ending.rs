//! The end of a run: its figures, and what did the damage.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use egui::{Button, Color32, ProgressBar, RichText, Ui};

use super::session::Session;
use crate::gui::command::Command;
use crate::gui::context::PaneContext;
use crate::gui::panes::section;
use crate::gui::theme;
use crate::play::{Game, Outcome};
use crate::words::counted;

const MOST_CAUSES: usize = 6;

pub fn show(ui: &mut Ui, cx: &mut PaneContext<'_>, session: &Session) {
    let game = session.run().game();
    let colours = theme::colours(ui);
    let (title, colour) = match game.outcome() {
        Some(Outcome::Won) => ("The run is won", colours.good),
        _ => ("The run is lost", colours.error),
    };
    ui.add_space(4.0);
    ui.label(RichText::new(title).size(22.0).color(colour));
    ui.label(figures(game).join(" · "));
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        for (command, text) in [
            (Command::Restart, "Play again"),
            (Command::StepBack, "Step back"),
        ] {
            cx.button(
                ui,
                command,
                Button::new(text).shortcut_text(command.key_text(ui.ctx())),
            );
        }
    });
    section(ui, "What did the damage");
    if session.chronicle.damage.is_empty() {
        ui.weak("The party was never hurt.");
    }
    causes(ui, &session.chronicle.damage, colours.error);
    if !session.chronicle.temptation.is_empty() {
        section(ui, "What tempted the party");
        causes(ui, &session.chronicle.temptation, colours.mist);
    }
}

fn figures(game: &Game) -> Vec<String> {
    let view = game.view(false);
    let mut parts = vec![
        counted(game.turn(), "turn"),
        format!("{} slain", view.party().kills),
        format!("{} gold", view.party().gold),
    ];
    if let Some(journey) = view.journey() {
        let progress = journey.progress();
        parts.push(format!("level {}", progress.level));
        parts.push(counted(progress.visited.len(), "place"));
    }
    if let Some(horde) = view.horde() {
        let score = horde.score(game.outcome() == Some(Outcome::Won));
        parts.push(format!("reached wave {}", horde.wave));
        parts.push(format!("score {score}"));
        parts.push(format!("{} essence", horde.essence));
    }
    if let Some(garrison) = view.garrison() {
        parts.push(format!("{} destroyed", counted(garrison.relays, "relay")));
        parts.push(format!("score {}", garrison.score));
    }
    parts
}

/// A bar for each of the largest, as its share of the whole.
fn causes(ui: &mut Ui, amounts: &BTreeMap<String, i32>, colour: Color32) {
    let total: i32 = amounts.values().sum();
    let mut causes: Vec<(&str, i32)> = amounts
        .iter()
        .map(|(name, &amount)| (name.as_str(), amount))
        .collect();
    causes.sort_by_key(|&(_, amount)| Reverse(amount));
    if causes.len() > MOST_CAUSES {
        let rest = causes
            .drain(MOST_CAUSES - 1..)
            .map(|(_, amount)| amount)
            .sum();
        causes.push(("all else", rest));
    }
    for (name, amount) in causes {
        let text =
            RichText::new(format!("{name}: {amount}")).color(ui.visuals().strong_text_color());
        ui.add(
            ProgressBar::new(amount as f32 / total as f32)
                .fill(colour.gamma_multiply(0.45))
                .corner_radius(3)
                .text(text),
        );
    }
}
