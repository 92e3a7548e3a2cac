//! The table of a sweep: every stand against every set of powers.

use egui::{Grid, RichText, ScrollArea, Ui};

use crate::content::field::Choice as _;
use crate::gui::theme;
use crate::siege::{Power, PowerSet, SiegeSetup, SweepResult};

/// Gives the case that was clicked.
pub fn show<'a>(ui: &mut Ui, results: &'a [SweepResult]) -> Option<&'a SiegeSetup> {
    let table = ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        let rows = Grid::new("sweep")
            .striped(true)
            .show(ui, |ui| sweep_rows(ui, results));
        ui.weak("Snakes that reached the egg / group casts. Click a case to watch it.");
        rows.inner
    });
    table.inner
}

/// A row for each stand and a column for each set of powers. Gives the case that was clicked.
fn sweep_rows<'a>(ui: &mut Ui, results: &'a [SweepResult]) -> Option<&'a SiegeSetup> {
    let colours = theme::colours(ui);
    let (near, far) = results.split_at(results.len() / 2);
    ui.weak("Held");
    for result in near {
        ui.strong(powers_title(result.case.held));
    }
    let mut chosen = None;
    for row in [near, far] {
        ui.end_row();
        let stand = row[0].case.rules.defender.stand.variant().key();
        ui.strong(&stand);
        for result in row {
            let colour = if result.reached == 0 {
                colours.good
            } else {
                colours.error
            };
            let text = format!("{} / {}", result.reached, result.groups);
            let button = ui
                .button(RichText::new(text).color(colour))
                .accessible_name(format!("Replay {stand} {}", result.case.held));
            if button.clicked() {
                chosen.get_or_insert(&result.case);
            }
        }
    }
    chosen
}

fn powers_title(held: PowerSet) -> String {
    let names: Vec<_> = Power::ALL
        .into_iter()
        .filter(|&power| held.has(power))
        .map(|power| power.variant().key())
        .collect();
    if names.is_empty() {
        "none".to_owned()
    } else if names.len() == Power::ALL.len() {
        "all".to_owned()
    } else {
        names.join("+")
    }
}
