//! The log of a run's latest events.

use egui::{Color32, RichText, ScrollArea, Ui};

use crate::gui::theme;
use crate::play::{Event, EventKind, Run};

const MOST_SHOWN: usize = 200;

/// Lists the events, and then why the last action was refused, if it was.
pub fn show(ui: &mut Ui, run: &Run, refusal: Option<&str>) {
    let played = run
        .past()
        .iter()
        .flat_map(|played| played.events.iter().map(|event| (played.turn + 1, event)));
    let opening = run
        .beginning()
        .opening_events()
        .iter()
        .map(|event| (0, event));
    let latest: Vec<(u32, &Event)> = opening.chain(played).rev().take(MOST_SHOWN).collect();
    let list = ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .stick_to_bottom(true);
    list.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        if latest.is_empty() {
            ui.weak("Move with the arrow keys, or click where to go. What happens is told here.");
        }
        for (turn, event) in latest.into_iter().rev() {
            let colour = colour_of(ui, event);
            ui.horizontal(|ui| {
                ui.label(RichText::new(format!("{turn:>4}")).monospace().weak());
                ui.colored_label(colour, event.to_string());
            });
        }
        if let Some(refusal) = refusal {
            ui.label(RichText::new(refusal).italics());
        }
    });
}

fn colour_of(ui: &Ui, event: &Event) -> Color32 {
    let colours = theme::colours(ui);
    match event.kind() {
        EventKind::Hurt | EventKind::Trap | EventKind::Lost | EventKind::Explosion => colours.error,
        EventKind::Alert
        | EventKind::Battle
        | EventKind::Wave
        | EventKind::Trigger
        | EventKind::Door
        | EventKind::Exit => colours.warning,
        EventKind::Travel => colours.mist,
        EventKind::Level | EventKind::Found | EventKind::Won | EventKind::Slain => colours.good,
        _ => ui.visuals().text_color(),
    }
}
