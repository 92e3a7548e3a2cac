//! The log of a run, grouped by turn.

use egui::{Color32, Label, RichText, ScrollArea, Ui};

use super::chronicle::{Line, Tone};
use crate::gui::theme;

/// Laying a line out takes time, so only the latest are, until the designer asks for more.
const PAGE: usize = 80;

pub fn show(ui: &mut Ui, lines: &[Line]) {
    let pages_id = ui.scope_id().with("pages");
    let pages = ui.data(|data| data.get_temp(pages_id)).unwrap_or(1_usize);
    let first = lines.len().saturating_sub(pages * PAGE);
    let list = ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .stick_to_bottom(true);
    let shown = list.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        if lines.is_empty() {
            ui.weak("Move with the arrow keys, or click where to go. What happens is told here.");
        }
        let wants_more = first > 0 && ui.button("Earlier turns").clicked();
        for group in lines[first..].chunk_by(|one, next| one.turn == next.turn) {
            ui.add_space(3.0);
            show_turn(ui, group);
        }
        wants_more
    });
    // Back at the bottom, the earlier pages are let go.
    let is_at_bottom =
        shown.state.clamped_offset().y + shown.inner_rect.height() >= shown.content_size.y - 1.0;
    let pages = match shown.inner {
        true => pages * 2,
        false if is_at_bottom => 1,
        false => pages,
    };
    ui.data_mut(|data| data.insert_temp(pages_id, pages));
}

fn show_turn(ui: &mut Ui, lines: &[Line]) {
    ui.horizontal_top(|ui| {
        ui.label(
            RichText::new(format!("{:>4}", lines[0].turn))
                .monospace()
                .weak(),
        );
        ui.vertical(|ui| {
            for line in lines {
                ui.add(
                    Label::new(RichText::new(&line.text).color(colour_of(ui, line.tone))).wrap(),
                );
            }
        });
    });
}

fn colour_of(ui: &Ui, tone: Tone) -> Color32 {
    let colours = theme::colours(ui);
    match tone {
        Tone::Plain => ui.visuals().text_color(),
        Tone::Routine => ui.visuals().weak_text_color(),
        Tone::Good => colours.good,
        Tone::Warning => colours.warning,
        Tone::Bad => colours.error,
        Tone::Aside => colours.mist,
    }
}
